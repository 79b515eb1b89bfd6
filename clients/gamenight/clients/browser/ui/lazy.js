/** Code and styles that are fetched when first needed, which keeps a first visit light. */

import { redraw } from "../lib/dom.js";
import { loadChapter } from "../lib/words.js";
import { backOff, base, knock } from "../net/http.js";
import { report, retract } from "./problem.js";
import { reloadIfHarmless } from "./reload.js";
import { awaitedByTap, taps } from "./sending.js";

/** So many failures in a row, with the server answering after each, are not the network's. */
const HOPELESS = 3;
const LOADING_AGAIN = { code: "loading-again" };
const NOT_LOADED = { code: "not-loaded" };

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} href */
export function loadSheet(href) {
  const loading =
    sheets.get(href) ??
    new Promise((onload, fail) => {
      const link = document.createElement("link");
      const onerror = () => {
        link.remove();
        sheets.delete(href);
        fail(new Error(`${href} did not load`));
      };
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  sheets.set(href, loading);
  return loading;
}

/** @template T @param {Promise<T>} module @param {string} sheet */
export const withSheet = async (module, sheet) =>
  (await Promise.all([module, loadSheet(sheet)]))[0];

/**
 * A module with the style sheet and the chapter of the catalogue that have this name.
 * @template T @param {Promise<T>} module @param {string} name
 */
export const withChapter = async (module, name) =>
  (await Promise.all([module, loadSheet(`${base}/static/css/${name}.css`), loadChapter(name)]))[0];

/**
 * Loads again until it works. Many browsers remember a failed import for the page's life. A new
 * address would not reach the imports beneath it, so there only a reload helps.
 * @template T @param {() => Promise<T>} load @returns {Promise<T>}
 */
export async function keepTrying(load) {
  let failuresWhileUp = 0;
  for (let attempt = 0; ; attempt++) {
    try {
      const loaded = await load();
      if (attempt) [LOADING_AGAIN, NOT_LOADED].forEach(retract);
      return loaded;
    } catch {
      if (attempt === 1) report(LOADING_AGAIN);
    }
    failuresWhileUp = (await knock()) ? failuresWhileUp + 1 : 0;
    // A reload that has begun must not be counted, or begun, again.
    if (failuresWhileUp >= HOPELESS && reloadIfHarmless()) return new Promise(() => {});
    if (failuresWhileUp === HOPELESS) report(NOT_LOADED);
    await new Promise((resume) => setTimeout(resume, backOff(attempt)));
  }
}

/**
 * For a tap that opens something. If the player has tapped another control meanwhile, they have moved on.
 * @template T @param {() => Promise<T>} load @param {(loaded: T) => unknown} open
 */
export async function openOnceLoaded(load, open) {
  const tap = taps;
  const loaded = await awaitedByTap(keepTrying(load));
  if (tap === taps) await open(loaded);
}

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
    loading ??= keepTrying(load)
      .then((value) => (loaded = value))
      .then(redraw);
    return loaded;
  };
}
