/** Small pieces that several screens and games draw. */

/** @import { Notice, Player, Scene } from "../types.js" */
/** @import { Child, Props } from "../lib/dom.js" */
import { h, redrawIn } from "../lib/dom.js";
import { t, tell } from "../lib/words.js";
import { columns } from "./cramped.js";

const TOKEN_COLOURS = 8;

/** @param {string} title @param {Child[]} children */
export const panel = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => void} change @param {Props} [props] */
export function checkbox(label, checked, change, props) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => change(target.checked);
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange, ...props }), label);
}

/** An event handler that is given the field's text. @param {(text: string) => unknown} use */
export const withText =
  (use) =>
  (/** @type {{target: HTMLInputElement}} */ { target }) =>
    use(target.value);

/** @param {string} label @param {string} value @param {(name: string) => unknown} change @param {Props} [props] */
export const nameField = (label, value, change, props) =>
  field(
    label,
    h("input", {
      name: "name",
      value,
      oninput: withText(change),
      required: true,
      spellcheck: "false",
      autocomplete: "off",
      dir: "auto",
      ...props,
    }),
  );

/** A playing piece with the player's initial. @param {Player} player */
export function token({ id, name, bot }) {
  const initial = bot ? "⚙\ufe0e" : [...name][0].toUpperCase();
  return h("span.token", {
    class: `colour-${id % TOKEN_COLOURS}`,
    "data-initial": initial,
    "aria-hidden": true,
  });
}

/** The line under a name. @param {Player} player @param {(string | false | undefined)[]} own */
export function remarks({ bot, away }, ...own) {
  const all = [...own, bot && t("seat.bot", { level: bot }), away && t("seat.away")];
  // The space before each dot does not break, so that no line begins with one.
  return h("small", {}, all.filter(Boolean).join("\u00a0· "));
}

/** A token and a name, with any remarks under it. @param {Player} player @param {(string | false | undefined)[]} own */
export const nameplate = (player, ...own) =>
  h(
    "span.nameplate",
    { class: player.away && "away" },
    token(player),
    h("span", {}, h("bdi", {}, player.name), " ", remarks(player, ...own)),
  );

/** Each row opens with its heading. @param {string[]} titles @param {Child[][]} rows @param {(row: number) => unknown} [isMarked] */
export function plainGrid(titles, rows, isMarked) {
  const line = (/** @type {Child[]} */ [heading, ...cells], /** @type {number} */ row) =>
    h(
      "tr",
      { class: Boolean(isMarked?.(row)) && "marked" },
      h("th", { scope: "row" }, heading),
      cells.map((cell) => h("td", {}, cell)),
    );
  const headings = titles.map((title) => h("th", { scope: "col" }, title));
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line)));
}

/** On a narrow page, each row's heading moves above its figures. @type {typeof plainGrid} */
export const grid = (...table) => columns("div", {}, plainGrid(...table));

/**
 * The `mount` of the bar with this class. The style sheets get its height, in a variable of the same
 * name, and leave that much room, so that the bar covers nothing for good.
 * @param {string} name
 */
export function measuredAs(name) {
  const measurer = new ResizeObserver(() => {
    const height = document.querySelector(`.${name}`)?.clientHeight ?? 0;
    document.documentElement.style.setProperty(`--${name}`, `${height}px`);
  });
  return (/** @type {Element} */ element) => {
    measurer.disconnect();
    measurer.observe(element);
  };
}

/** What just happened, in a space that holds two lines even when it is empty. @param {Notice[]} notices */
export const news = (notices) => h("p.news", {}, tell(notices));

/** @param {number} ms */
export function minutesAndSeconds(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Asks for a redraw when the figure next changes. @param {number} deadline @param {number} now */
export function secondsUntil(deadline, now) {
  const left = deadline - now;
  if (left > 0) redrawIn((left % 1000) + 5);
  return Math.max(0, Math.ceil(left / 1000));
}

/** The time left, which keeps itself up to date. @param {number} deadline @param {Scene} scene */
export function countdown(deadline, { now, live }) {
  const left = live ? secondsUntil(deadline, now) * 1000 : deadline - now;
  return h("span.countdown", { role: "timer" }, minutesAndSeconds(left));
}
