/** Code and styles that are fetched when first needed, which keeps a first visit light. */

import { redraw } from "../lib/dom.js";
import { loadChapter } from "../lib/words.js";
import { base } from "../net/http.js";
import { report } from "./problem.js";

export const reportNotLoaded = () => report({ code: "not-loaded" });

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} href */
export function loadSheet(href) {
  const loading =
    sheets.get(href) ??
    new Promise((onload, onerror) => {
      const sheet = { rel: "stylesheet", href, onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), sheet));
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
