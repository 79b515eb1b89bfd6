/** A chance as a plot, from before the first answer to after the last, always from 0 to 100%. */

import { h } from "../../lib/dom.js";
import { figure } from "../../lib/words.js";

const MARGIN = { left: 33, right: 10, top: 9, bottom: 17 };
/** The room that a number on the axis takes, in the plot's units. */
const TICK_WIDTH = 22;
const TICK_STEPS = [1, 2, 5, 10, 20, 50];

/** @param {number} chance */
export const percent = (chance) => figure(chance, { style: "percent", maximumFractionDigits: 0 });

/**
 * @param {string} title for those who cannot see it
 * @param {number[]} chances the first is from before any answer
 * @param {{width: number, height: number, dots: number[], ringed?: number}} looks `dots` and
 *   `ringed` are numbers of answers, from 1
 */
export function plot(title, chances, { width, height, dots, ringed }) {
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const floor = height - MARGIN.bottom;
  const spacing = (right - left) / (chances.length - 1);
  const x = (/** @type {number} */ answer) => left + answer * spacing;
  const y = (/** @type {number} */ chance) => floor - chance * (floor - MARGIN.top);
  const at = (/** @type {number} */ answer) => ({ cx: x(answer), cy: y(chances[answer]) });
  const line = chances.map((chance, answer) => `${x(answer)},${y(chance)}`).join(" ");
  const step = TICK_STEPS.find((each) => each * spacing >= TICK_WIDTH) ?? chances.length - 1;
  const level = (/** @type {number} */ chance) => [
    h("line", { x1: left, x2: right, y1: y(chance), y2: y(chance) }),
    h("text.axis.level", { x: left - 4, y: y(chance) + 3 }, percent(chance)),
  ];
  const tick = (/** @type {number} */ _, /** @type {number} */ answer) =>
    answer > 0 && answer % step === 0 && h("text.axis", { x: x(answer), y: floor + 14 }, answer);
  const spoken = `${title}: ${chances.map(percent).join("; ")}`;
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": spoken },
    [0, 0.5, 1].map(level),
    chances.map(tick),
    h("polygon", { points: `${left},${floor} ${line} ${right},${floor}` }),
    h("polyline", { points: line }),
    dots.map((answer) => h("circle", { ...at(answer), r: 2.6 })),
    ringed && h("circle.ringed", { ...at(ringed), r: 6 }),
  );
}
