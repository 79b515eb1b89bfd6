/** Odds as figures, and as a plot over a turn. */

/** @import { Odds, Review } from "./types.js" */
import { h } from "../../lib/dom.js";
import { figure, t } from "../../lib/words.js";

const PLOT = { left: 20, width: 260, top: 18, height: 62 };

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
  figure(expected_score),
];

/** The chance that mattered most and the expected score, move by move. @param {Review} review */
export function plots({ odds, to_beat, decisions }) {
  const mistakes = decisions.filter(({ mistake }) => mistake).map(({ move }) => move);
  const chances = odds.map(({ beat_chance, shut_chance }) => beat_chance ?? shut_chance);
  const scores = odds.map(({ expected_score }) => expected_score);
  return [
    plot(oddsColumns(to_beat)[0], chances, percent, mistakes),
    plot(t("box.expected-score"), scores, figure, mistakes),
  ];
}

/** @param {string} title @param {number[]} values @param {(value: number) => string} format @param {number[]} mistakes */
function plot(title, values, format, mistakes) {
  const highest = Math.max(...values) || 1;
  const floor = PLOT.top + PLOT.height;
  const points = values.map((value, move) => ({
    x: PLOT.left + (move * PLOT.width) / Math.max(1, values.length - 1),
    y: floor - (value / highest) * PLOT.height,
  }));
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const labels = values.map((value) => format(value));
  const marks = points.map(({ x, y }, move) => [
    mistakes.includes(move)
      ? h("path.mistake", { d: `M${x - 4} ${y - 4}l8 8m0-8l-8 8` })
      : h("circle", { cx: x, cy: y, r: 3 }),
    h("text", { x, y: y - 8 }, labels[move]),
    h("text.axis", { x, y: floor + 15 }, move || t("browser.box.start")),
  ]);
  return h(
    "figure.plot",
    {},
    h("figcaption", {}, title),
    h(
      "svg",
      { viewBox: "0 0 300 100", role: "img", "aria-label": `${title}: ${labels.join("; ")}` },
      h("polygon", { points: `${PLOT.left},${floor} ${line} ${points.at(-1)?.x},${floor}` }),
      h("polyline", { points: line }),
      marks,
    ),
  );
}
