/** The view of Kenneth. Outside the open card, nothing is drawn differently for Kenneth. */

/** @import { GameView } from "../types.js" */
/** @import { KennethScene, Lobby, Over, Playing, Settings } from "./kenneth/types.js" */
import { t } from "../lib/words.js";
import { deckSummary } from "./kenneth/deck-editor.js";
import { reveal } from "./kenneth/reveal.js";
import { awaited, inPlay } from "./kenneth/round.js";

/** @type {GameView} */
export const view = {
  extras: deckSummary,

  /** @param {KennethScene<Playing | Over>} scene */
  round: ({ table, ...rest }) =>
    table.type === "kenneth.over" ? reveal({ ...rest, table }) : inPlay({ ...rest, table }),

  /** @param {Playing | Over} table @param {number} player */
  waitsFor: (table, player) => table.type === "kenneth.playing" && awaited(table) === player,

  /** @param {Settings} [settings] */
  rules(settings) {
    const alias = settings?.alias ?? t("game.kenneth");
    const keys = [
      "rules.kenneth",
      ...(settings?.rules === "classic" ? ["rules.kenneth.classic"] : []),
    ];
    return keys.flatMap((key) => t(key, { alias }).split("\n"));
  },

  /** @param {Lobby} lobby */
  totals: ({ totals }) => ({
    columns: [t("kenneth.points")],
    rows: [...totals]
      .sort((a, b) => b.points - a.points)
      .map(({ player, points }) => ({ player, figures: [points] })),
  }),
};
