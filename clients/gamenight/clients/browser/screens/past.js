/** What the pages about a room's past share. */

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Notice, Paged, RoundListing } from "../types.js" */
import { gameFile } from "../games.js";
import { h } from "../lib/dom.js";
import { date, speakOf, t, tell } from "../lib/words.js";
import { group } from "../visit.js";

/** A page's title, and the way back: to the room, unless it is given. @param {string} title @param {Child} [back] */
export function heading(title, back) {
  const href = group.isWatching ? "#watch" : "#";
  return h(
    "div.heading",
    {},
    h("h1", {}, h("bdi", {}, title)),
    back ?? h("a.button", { href }, t("browser.to-room")),
  );
}

/** @param {number} number @param {string} game */
export const titleOf = (number, game) => `${t("room.round", { number })} · ${t(`game.${game}`)}`;

/** @param {Paged} shown @param {(page: number) => unknown} turnTo */
export function pager({ page = 1, pages = 1 }, turnTo) {
  const turn = (/** @type {number} */ to, /** @type {string} */ label) =>
    h("button", { "aria-disabled": to < 1 || to > pages, onclick: () => turnTo(to) }, label);
  return (
    pages > 1 &&
    h(
      "div.pager",
      {},
      turn(page - 1, t("history.previous")),
      h("span.quiet", { "aria-live": "polite" }, t("history.page", { page, pages })),
      turn(page + 1, t("history.next")),
    )
  );
}

/** @param {Omit<RoundListing, "result"> & {result?: Notice}} round @param {Props} link where it leads */
export function roundCard({ number, game, players, ended_at, result }, link) {
  speakOf(players, {});
  return h(
    "li",
    {},
    h(
      "a.panel.game",
      link,
      h("img", { src: gameFile(game, "svg"), alt: "" }),
      h(
        "div",
        {},
        h("h2", {}, titleOf(number, game)),
        h("p", {}, result && tell([result])),
        h("p.quiet", {}, date(ended_at, { timeStyle: "short" })),
      ),
    ),
  );
}
