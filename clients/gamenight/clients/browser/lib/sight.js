/** Tells whether some part of the page is on screen, for what must not be scrolled out of mind. */

import { redraw } from "./dom.js";

/** The header covers the top of the page. */
const MARGIN = "-52px 0px 0px";
/** Rounding keeps an element that is wholly in sight from measuring exactly 1. */
const NEARLY_ALL = 0.95;

export class Sight {
  /** @type {Map<Element, boolean>} */
  #seen = new Map();
  #observer = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio } of entries)
        this.#seen.set(target, intersectionRatio >= NEARLY_ALL);
      redraw();
    },
    { rootMargin: MARGIN, threshold: NEARLY_ALL },
  );

  #isSeenAtFirst;

  /** @param {boolean} isSeenAtFirst what to assume of a new element until it has been measured */
  constructor(isSeenAtFirst) {
    this.#isSeenAtFirst = isSeenAtFirst;
  }

  /** The `mount` of each element that belongs to the part. @param {Element} element */
  watch = (element) => {
    this.#seen.set(element, this.#isSeenAtFirst);
    this.#observer.observe(element);
    redraw();
  };

  get isInView() {
    const elements = this.#onPage();
    return elements.length > 0 && elements.every((element) => this.#seen.get(element));
  }

  scrollIntoView() {
    this.#onPage()[0]?.scrollIntoView();
  }

  #onPage() {
    for (const element of this.#seen.keys()) {
      if (element.isConnected) continue;
      this.#observer.unobserve(element);
      this.#seen.delete(element);
    }
    return [...this.#seen.keys()];
  }
}
