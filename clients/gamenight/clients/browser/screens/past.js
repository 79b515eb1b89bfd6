/** What the pages about a room's past share. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { group } from "../visit.js";

/** A page's title, and the way back. @param {string} title */
export function heading(title) {
  const href = group.isWatching ? "#watch" : "#";
  return h(
    "div.heading",
    {},
    h("h1", {}, h("bdi", {}, title)),
    h("a.button", { href }, t("browser.to-room")),
  );
}

/** @param {number} number @param {string} game */
export const titleOf = (number, game) => `${t("room.round", { number })} · ${t(`game.${game}`)}`;
