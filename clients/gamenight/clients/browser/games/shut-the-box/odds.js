/** Odds as figures. */

/** @import { Odds, Playing } from "./types.js" */
import { figure, t } from "../../lib/words.js";

/**
 * An estimate in points. Digit scores run to 15 figures, so large ones are rounded.
 * @param {number} points @param {Intl.NumberFormatOptions} [options]
 */
export function inPoints(points, options) {
  const size = Math.abs(points);
  if (size < 1e3) return figure(points, options);
  const notation = size < 1e6 ? "standard" : "compact";
  return figure(points, { ...options, notation, maximumFractionDigits: size < 1e6 ? 0 : 1 });
}

/** Before a roll, there are none unless the player can choose how many dice. @param {Playing} table */
export const hintsToShow = ({ dice, hints = [] }) => (dice || hints.length > 1 ? hints : []);

/** @param {number} chance */
export const percent = (chance) => figure(chance, { style: "percent" });

/** @param {number | null | undefined} toBeat */
export const oddsColumns = (toBeat) => [
  ...(toBeat == null ? [] : [t("box.beat-chance", { score: toBeat })]),
  t("box.shut-chance"),
  t("box.expected-score"),
];

/** In the order of `oddsColumns`. @param {Odds} odds */
export const oddsFigures = ({ beat_chance, shut_chance, expected_score }) => [
  ...(beat_chance == null ? [] : [percent(beat_chance)]),
  percent(shut_chance),
  inPoints(expected_score),
];
