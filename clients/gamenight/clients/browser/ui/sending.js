/** Marks the control that was tapped for as long as the server owes an answer, whatever it sent. */

/** @import { Wait } from "../net/session.js" */
import { redraw, redrawIn } from "../lib/dom.js";

/** A quicker answer feels immediate, so a mark would only flicker. */
const UNNOTICED_MS = 100;
/** What is sent later than this after a tap was not sent by it. */
const CAUSED_WITHIN_MS = 1000;

/**
 * A dialog that closes on the tap takes its `control` with it, which leaves the `opener`.
 * @typedef {{control: Element, opener?: Element, at: number}} Tap
 */

/** @type {Tap | undefined} */
let latest;
/** How many controls have been tapped, buttons or not. */
export let taps = 0;
/** @type {WeakMap<Wait, Tap | undefined>} */
const causes = new WeakMap();
/** @type {Element[]} */
let marked = [];
/** The taps that wait for something over HTTP, rather than for a session. @type {Set<Wait>} */
export const fetches = new Set();

/** @template T @param {Promise<T>} request which a tap has just made */
export async function awaitedByTap(request) {
  const wait = { sentAt: performance.now() };
  fetches.add(wait);
  try {
    return await request;
  } finally {
    fetches.delete(wait);
    redraw();
  }
}

/** The Enter key clicks too, both on a button and in its form. @param {Event} event */
function noteTap({ target }) {
  if (!(target instanceof Element)) return;
  if (target.closest("a, button, input, select")) taps++;
  const control = target.closest("button");
  if (!control) return;
  const opener = control.closest("dialog") ? latest?.opener : control;
  latest = { control, opener, at: performance.now() };
}

/** For each redraw. @param {Wait[]} waits */
export function markTaps(waits) {
  for (const control of marked) control.removeAttribute("aria-busy");
  marked = waits.flatMap((wait) => controlToMark(wait) ?? []);
  for (const control of marked) control.setAttribute("aria-busy", "true");
}

/** @param {Wait} wait */
function controlToMark(wait) {
  const now = performance.now();
  if (!causes.has(wait)) {
    causes.set(wait, latest && now - latest.at < CAUSED_WITHIN_MS ? latest : undefined);
  }
  const tap = causes.get(wait);
  if (!tap || !hasPassed(tap.at + UNNOTICED_MS)) return undefined;
  return tap.control.isConnected ? tap.control : tap.opener;
}

/** If it has not, a redraw follows when it has. @param {number} time by `performance.now` */
export function hasPassed(time) {
  const left = time - performance.now();
  if (left > 0) redrawIn(Math.ceil(left));
  return left <= 0;
}

addEventListener("click", noteTap, { capture: true });
