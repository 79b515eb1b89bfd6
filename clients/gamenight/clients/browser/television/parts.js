/** Pieces that the frame and the games both draw on a television. */

/** @import { Player, TalkLine } from "../types.js" */
/** @import { Child, Props } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { token } from "../ui/parts.js";
import { lineInWords, talkSight } from "../ui/talk.js";
import { region, spare } from "./fit.js";

const LATEST_LINES = 8;
const CONFETTI = 70;
/** A tile is about this many times as wide as it is high. */
const TILE_SHAPE = 2.5;

/** A token and a name, on one line of a table. @param {Player} player @param {Child} [remark] */
export const named = (player, remark) =>
  h(
    "span.named",
    { class: player.away && "away" },
    token(player),
    h("span", {}, h("bdi", {}, player.name), remark && [" ", h("small", spare(), remark)]),
  );

/** A player on a card of their own. @param {Player} player @param {Props} props @param {Child} below @param {Child} [beside] */
export const tile = (player, props, below, beside) =>
  h(
    "li.tile",
    {
      key: player.id,
      ...props,
      class: [props.class, player.away && "away"].filter(Boolean).join(" "),
    },
    token(player),
    h("span", {}, h("bdi", {}, player.name), " ", below),
    beside,
  );

/** By default, in as many columns as keep the whole about square. @param {Child[]} all */
export const tiles = (all, columns = Math.ceil(Math.sqrt(all.length / TILE_SHAPE))) =>
  h("ol.tiles", { vars: { columns } }, all);

/** The newest line, and as many before it as can be read. @param {TalkLine[]} lines @param {number} most */
export function talkRegion(lines, most) {
  const latest = lines.slice(-LATEST_LINES);
  const draw = (/** @type {TalkLine} */ line, /** @type {number} */ place) => {
    const age = latest.length - 1 - place;
    return h("p", { key: line.seq, class: line.kind, ...(age && spare(age)) }, lineInWords(line));
  };
  return region(
    "section.board.conversation",
    { most, least: most * 0.7, "aria-label": t("browser.talk"), mount: talkSight.watch },
    latest.length ? latest.map(draw) : h("p.aside-note", {}, t("browser.no-talk")),
  );
}

/** It falls once, over the region that holds it. Multiples of irrational numbers scatter it evenly. */
export const confetti = () =>
  h(
    "div.confetti",
    { "aria-hidden": true },
    Array.from({ length: CONFETTI }, (_, piece) =>
      h("i", { vars: { across: (piece * Math.SQRT2) % 1, lag: (piece * Math.E) % 1 } }),
    ),
  );
