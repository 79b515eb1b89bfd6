/** Modal dialogs, which stack and are redrawn with the rest of the page. */

/** @import { Child } from "../lib/dom.js" */
import { h, redraw } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { clearProblem } from "./problem.js";

/**
 * @typedef {object} Dialog
 * @property {number} id
 * @property {() => string} title
 * @property {(close: () => void) => Child} body
 * @property {HTMLDialogElement} [element]
 */

/** @type {Dialog[]} */
let stack = [];
let opened = 0;

export const hasDialog = () => stack.length > 0;

/** @param {Dialog["title"]} title @param {Dialog["body"]} body */
export function openDialog(title, body) {
  stack.push({ id: ++opened, title, body });
  clearProblem();
}

export function closeDialogs() {
  [...stack].reverse().forEach(close);
}

/** Asks before something that cannot be undone, and leaves the dialogs below open. @param {string} question @param {string} verb @param {() => unknown} proceed */
export function askFirst(question, verb, proceed, refusal = t("word.cancel")) {
  const buttons = (/** @type {() => void} */ dismiss) => {
    const agree = () => {
      dismiss();
      return proceed();
    };
    return h(
      "div.buttons.settling.verdict",
      {},
      h("button", { onclick: dismiss }, refusal),
      h("button.primary", { onclick: agree }, verb),
    );
  };
  openDialog(() => question, buttons);
}

/** As `askFirst`, but a yes closes every dialog. @type {typeof askFirst} */
export function confirmFirst(question, verb, proceed, refusal) {
  const closeAndProceed = () => {
    closeDialogs();
    return proceed();
  };
  askFirst(question, verb, closeAndProceed, refusal);
}

/** @param {Child} onTop what has to stay in reach over every dialog */
export const dialogs = (onTop) => stack.map((dialog) => drawDialog(dialog, onTop));

/** @param {Dialog} dialog */
function close(dialog) {
  // Closing the element, rather than only removing it, hands the focus back.
  dialog.element?.close();
  stack = stack.filter((other) => other !== dialog);
  redraw();
}

/** @param {Dialog} dialog @param {Child} onTop */
function drawDialog(dialog, onTop) {
  const dismiss = () => close(dialog);
  const titleId = `dialog-${dialog.id}`;
  const mount = (/** @type {HTMLDialogElement} */ element) =>
    (dialog.element = element).showModal();
  return h(
    "dialog",
    { key: dialog.id, "aria-labelledby": titleId, mount, onclose: dismiss },
    h(
      "div.heading",
      {},
      h("h2", { id: titleId }, dialog.title()),
      h("button.bare", { "aria-label": t("browser.close"), onclick: dismiss }, "×"),
    ),
    h("div.stack", {}, dialog.body(dismiss)),
    dialog === stack.at(-1) && onTop,
  );
}
