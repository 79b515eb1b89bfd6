/** The view of Shut the Box. */

/** @import { GameView, Replay } from "../types.js" */
/** @import { Lobby, Playing, Summary } from "./shut-the-box/types.js" */
import { gameFile } from "../games.js";
import { t } from "../lib/words.js";
import { lazy, withSheet } from "../ui/lazy.js";
import { round } from "./shut-the-box/round.js";

const reviews = lazy(() =>
  withSheet(import("./shut-the-box/review.js"), gameFile("shut-the-box/review", "css")),
);

/** @type {GameView} */
export const view = {
  round,

  /** @param {Replay<Summary>} replay @param {string} [name] */
  lesson: (replay, name) => reviews()?.lesson(replay, name),

  /** @param {Replay<Summary>} replay @param {string} [name] */
  review: (replay, name) => reviews()?.review(replay, name),

  hasReview: () => true,

  rules: () => t("rules.shut-the-box").split("\n"),

  /** @param {Playing} table */
  turnAt: ({ player, deadline }) => ({ player, deadline }),

  /** @param {Lobby} lobby */
  totals({ totals, settings, pot, unlisted_chips: chips }) {
    const shown = settings.stake || pot || totals.some((total) => total.chips) ? 3 : 2;
    const ranked = [...totals].sort(
      (a, b) => b.won - a.won || b.shut - a.shut || b.chips - a.chips,
    );
    return {
      columns: [t("box.won"), t("box.shut"), t("box.chips")].slice(0, shown),
      rows: ranked.map(({ player, won, shut, chips }) => ({
        player,
        figures: [won, shut, chips].slice(0, shown),
      })),
      notes: [
        ...(pot ? [t("box.pot", { count: pot })] : []),
        ...(chips ? [t("box.unlisted", { chips })] : []),
      ],
    };
  },
};
