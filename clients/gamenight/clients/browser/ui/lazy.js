/** Code that is fetched when a screen first needs it, which keeps a first visit light. */

import { redraw } from "../lib/dom.js";
import { report } from "./problem.js";

export const reportNotLoaded = () => report({ code: "not-loaded" });

/**
 * A getter that gives undefined while it loads. A redraw follows.
 * @template T @param {() => Promise<T>} load @returns {() => T | undefined}
 */
export function lazy(load) {
  /** @type {T | undefined} */
  let loaded;
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return () => {
    loading ??= load()
      .then((value) => (loaded = value))
      .then(redraw, reportNotLoaded);
    return loaded;
  };
}
