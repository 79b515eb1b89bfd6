/**
 * Nobody scrolls a television, so it is divided into regions that size their type to fit.
 *
 * The style sheets give a region its box, whatever it holds, and size its content in em. After each
 * redraw, a region whose box or words have changed finds the largest type at which all of it shows.
 * If that would be too small to read, it first breaks long words, and then sheds its spare parts.
 */

/** @import { Child, Props } from "../lib/dom.js" */
import { afterRedraw, h, redraw } from "../lib/dom.js";

/** Sizes are in rem, which on a television is a fixed share of the screen. */
const LEGIBLE = 0.8;
const SMALLEST = 0.3;
const STEP = 0.05;
/** With words broken, larger type would only break more of them. */
const TIGHT_GROWTH = 1.4;

/** What each region held, and in what box, when it was last fitted. @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

addEventListener("resize", redraw);

/**
 * @param {string} selector as for `h`
 * @param {Props & {most: number, least?: number}} props `most` is the largest type to use, and
 *   `least` the smallest before something is given up
 * @param {Child[]} children
 */
export function region(selector, { most, least = LEGIBLE, ...props }, ...children) {
  afterRedraw(fitAll);
  const sizes = { "data-most": most, "data-least": least };
  return h(`${selector}.region`, { ...props, ...sizes }, h("div", {}, children));
}

/**
 * The props of a part that its region can do without. The highest rank goes first, and equals go
 * together. An element of class `instead` shows once anything has gone.
 */
export const spare = (rank = 1) => ({ "data-spare": rank });

function fitAll() {
  const regions = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".region")]);
  // Twice, since a region that has shed its content may hand its room to one already fitted.
  for (const box of [...regions, ...regions]) {
    // All digits are equally wide, so a clock can tick without costing a search.
    const words = box.textContent?.replace(/\d/g, "0");
    const state = [box.clientWidth, box.clientHeight, box.querySelectorAll("*").length, words];
    if (fitted.get(box) !== String(state)) fit(box);
    fitted.set(box, String(state));
  }
}

/** @param {HTMLElement} box */
function fit(box) {
  const content = /** @type {HTMLElement} */ (box.firstElementChild);
  const spares = /** @type {HTMLElement[]} */ ([...box.querySelectorAll("[data-spare]")]);
  const least = Number(box.dataset.least);
  let most = Number(box.dataset.most);

  // Unlike scroll sizes, offset sizes ignore the transforms of an animation under way.
  const fitsAt = (/** @type {number} */ size) => {
    content.style.fontSize = `${size}rem`;
    return content.offsetWidth <= box.clientWidth && content.offsetHeight <= box.clientHeight;
  };
  const shedFrom = (/** @type {number} */ rank) => {
    for (const part of spares) part.hidden = rankOf(part) >= rank;
    box.toggleAttribute("data-shed", rank < Infinity);
  };

  shedFrom(Infinity);
  box.toggleAttribute("data-tight", false);
  if (!fitsAt(least)) {
    most = Math.min(most, least * TIGHT_GROWTH);
    box.toggleAttribute("data-tight", true);
    for (const rank of new Set(spares.map(rankOf).sort((a, b) => b - a))) {
      if (!fitsAt(least)) shedFrom(rank);
    }
  }
  fitsAt(largest(most, fitsAt));
}

/** @param {HTMLElement} part */
const rankOf = (part) => Number(part.dataset.spare);

/** A binary search over whole steps. @param {number} most @param {(size: number) => boolean} fitsAt */
function largest(most, fitsAt) {
  let [low, high] = [SMALLEST, most].map((size) => Math.round(size / STEP));
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fitsAt(middle * STEP)) low = middle;
    else high = middle - 1;
  }
  return low * STEP;
}
