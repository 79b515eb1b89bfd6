/** The view of Shut the Box. */

/** @import { GameView } from "../types.js" */
/** @import { Lobby, Table } from "./shut-the-box/types.js" */
import { t } from "../lib/words.js";
import { lesson, review } from "./shut-the-box/review.js";
import { round } from "./shut-the-box/round.js";

/** @type {GameView} */
export const view = {
  round,
  lesson,
  review,

  rules: () => t("rules.shut-the-box").split("\n"),

  /** @param {Table} table @param {number} player */
  waitsFor: (table, player) => table.type === "box.playing" && table.player === player,

  /** @param {Lobby} lobby */
  totals({ totals, settings }) {
    const shown = settings.stake || totals.some(({ chips }) => chips) ? 3 : 2;
    return {
      columns: [t("box.won"), t("box.shut"), t("box.chips")].slice(0, shown),
      rows: totals.map(({ player, won, shut, chips }) => ({
        player,
        figures: [won, shut, chips].slice(0, shown),
      })),
    };
  },
};
