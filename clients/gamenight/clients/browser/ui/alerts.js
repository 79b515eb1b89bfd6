/** Calls for attention with the tab's title and the chime, unless the player has turned that off. */

import { redraw } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { allowChime, chime } from "./chime.js";

/** Something that is so for a while, such as a vote. It alerts when its key is new. @typedef {{key: string, text: string}} Alert */

/** @type {string[]} */
let known = [];
/** Whether an alert came while the tab was hidden. */
let missed = false;

export const alertsAreOn = () => device.get("cue", /** @type {boolean} */ (true));

/** @param {boolean} on */
export function setAlerts(on) {
  device.set("cue", on);
  if (!on) return;
  allowChime();
  chime();
}

/** @param {Alert[]} alerts the most pressing first @param {string} title the page's own */
export function raise(alerts, title) {
  const isNew = alerts.some(({ key }) => !known.includes(key));
  known = alerts.map(({ key }) => key);
  missed = document.hidden && (missed || isNew);
  const shown = alertsAreOn() ? alerts.at(0) : undefined;
  document.title = shown ? `${missed ? "● " : ""}${shown.text} · ${title}` : title;
  if (shown && isNew) chime();
}

addEventListener("click", () => alertsAreOn() && allowChime());
document.addEventListener("visibilitychange", redraw);
