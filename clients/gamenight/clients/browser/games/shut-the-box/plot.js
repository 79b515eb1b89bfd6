/** A turn's odds as plots, from the full box to the final score. */

/** @import { Odds, Turn } from "./types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { inPoints, oddsColumns, percent } from "./odds.js";

const PLOT = { left: 24, width: 252, top: 18, height: 62 };
/** The room that a label takes in a wide font, in the plot's units. */
const LETTER = { width: 7.2, height: 11 };
/** How far a label stands above a dot, and above the line. */
const LIFT = { dot: 8, line: 4 };

/** @param {Turn} turn */
export const isCutShort = ({ ending }) => ending !== "stuck" && ending !== "shut";

/** A turn that stopped between rolls has no move to take its odds to the score. @param {Turn} turn @returns {Odds[]} */
function course(turn) {
  const { score, moves, review } = turn;
  if (!isCutShort(turn) || moves.at(-1)?.closed.length === 0) return review.odds;
  const beat_chance = review.to_beat == null ? null : Number(score < review.to_beat);
  return [...review.odds, { shut_chance: 0, expected_score: score, beat_chance }];
}

/** The chance that mattered most, and the expected score. @param {Turn} turn */
export function plots(turn) {
  const odds = course(turn);
  const chances = odds.map(({ beat_chance, shut_chance }) => beat_chance ?? shut_chance);
  const scores = odds.map(({ expected_score }) => expected_score);
  return [
    plot(turn, oddsColumns(turn.review.to_beat)[0], chances, percent),
    plot(turn, t("box.expected-score"), scores, inPoints),
  ];
}

/** @param {Turn} turn @param {string} odds @param {number[]} values @param {(value: number) => string} format */
function plot(turn, odds, values, format) {
  const title = t("browser.box.by-move", { odds });
  const mistakes = turn.review.decisions.filter(({ mistake }) => mistake).map(({ move }) => move);
  const highest = Math.max(...values) || 1;
  const floor = PLOT.top + PLOT.height;
  const last = values.length - 1;
  const points = values.map((value, move) => ({
    x: PLOT.left + (move * PLOT.width) / Math.max(1, last),
    y: floor - (value / highest) * PLOT.height,
    label: format(value),
  }));
  const played = isCutShort(turn) ? points.slice(0, -1) : points;
  const labels = withRoom(points.map((point) => labelFor(point, points)));
  const tick = (/** @type {number} */ move) =>
    move === played.length ? t("box.end") : move || t("browser.box.start");
  const marks = points.map(({ x, y }, move) => [
    mistakes.includes(move)
      ? h("path.mistake", { d: `M${x - 4} ${y - 4}l8 8m0-8l-8 8` })
      : h("circle", { cx: x, cy: y, r: 3 }),
    labels[move] && h("text", { x: labels[move].x, y: labels[move].y }, labels[move].label),
    h("text.axis", { x, y: floor + 15 }, tick(move)),
  ]);
  const spoken = `${title}: ${points.map(({ label }) => label).join("; ")}`;
  return h(
    "figure.plot",
    {},
    h("figcaption", {}, title),
    h(
      "svg",
      { viewBox: "0 0 300 100", role: "img", "aria-label": spoken },
      h("polygon", { points: `${PLOT.left},${floor} ${line(points)} ${points[last].x},${floor}` }),
      h("polyline", { points: line(played) }),
      isCutShort(turn) && h("polyline.unplayed", { points: line(points.slice(-2)) }),
      marks,
    ),
  );
}

/** @typedef {{x: number, y: number, label: string}} Point */

/** @param {Point[]} points */
const line = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");

/**
 * Where a point's label goes: within the plot, and above all of the line that passes under it.
 * @param {Point} point @param {Point[]} points @returns {Point}
 */
function labelFor(point, points) {
  const half = (point.label.length * LETTER.width) / 2;
  const x = Math.min(Math.max(point.x, half), 2 * PLOT.left + PLOT.width - half);
  const dots = points.filter((other) => Math.abs(other.x - x) <= half).map(({ y }) => y - LIFT.dot);
  const edges = [x - half, x + half].map((edge) => lineAt(edge, points) - LIFT.line);
  return { x, y: Math.min(...dots, ...edges), label: point.label };
}

/** The line's height, which beyond its ends is that of the nearer one. @param {number} x @param {Point[]} points */
function lineAt(x, points) {
  const next = points.findIndex((point) => point.x >= x);
  if (next === 0) return points[0].y;
  if (next === -1) return points[points.length - 1].y;
  const [from, to] = [points[next - 1], points[next]];
  return from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

/** Leaves a gap for each label that would touch another. The two ends come first. @param {Point[]} labels */
function withRoom(labels) {
  /** @type {Point[]} */
  const kept = [];
  for (const each of [...labels.slice(-1), ...labels]) {
    const touches = (/** @type {Point} */ other) =>
      Math.abs(other.y - each.y) < LETTER.height &&
      Math.abs(other.x - each.x) < ((other.label.length + each.label.length) * LETTER.width) / 2;
    if (!kept.some(touches)) kept.push(each);
  }
  return labels.map((each) => (kept.includes(each) ? each : undefined));
}
