/**
 * Columns keep their words whole, so long names can make them too wide for a phone. How long that is
 * depends on the font and the language, so it is measured. A part that does not fit gets the
 * attribute `data-cramped`, for which its style sheet has a layout with fewer columns.
 */

/** @import { Child, Props } from "../lib/dom.js" */
import { afterRedraw, h, redraw } from "../lib/dom.js";

/** What each part held, and at what width, when it was last measured. @type {WeakMap<Element, string>} */
const measured = new WeakMap();

addEventListener("resize", redraw);

/** As `h`, for a part with such a second layout. @param {string} selector @param {Props} props @param {Child[]} children */
export function columns(selector, props, ...children) {
  afterRedraw(measureAll);
  return h(`${selector}.columns`, props, children);
}

function measureAll() {
  for (const part of document.querySelectorAll(".columns")) {
    const state = `${part.clientWidth}/${part.textContent}`;
    if (measured.get(part) === state) continue;
    measured.set(part, state);
    part.toggleAttribute("data-cramped", false);
    part.toggleAttribute("data-cramped", part.scrollWidth > part.clientWidth);
  }
}
