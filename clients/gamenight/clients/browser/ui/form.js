/** A form of settings, which names the field that it cannot take. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Problem } from "../types.js" */
import { h } from "../lib/dom.js";
import { figure, t } from "../lib/words.js";
import { report } from "./problem.js";

const BLANK = /^[\s\p{Default_Ignorable_Code_Point}]*$/u;

/** A browser's own complaint names no field, and is in the browser's language. @param {() => unknown} save @param {Child} fields */
export function settingsForm(save, fields) {
  const onsubmit = (/** @type {{target: HTMLFormElement}} */ { target }) => {
    const faulty = [...target.querySelectorAll("input")].find(isFaulty);
    if (!faulty) return save();
    faulty.focus();
    return report(faultOf(faulty));
  };
  const button = h("button.primary", {}, t("word.save"));
  return h("form.stack", { novalidate: true, onsubmit }, fields, button);
}

/** @param {HTMLInputElement} input */
const isFaulty = ({ validity, required, value }) =>
  !validity.valid || (required && BLANK.test(value));

/** @param {HTMLInputElement} input @returns {Problem} */
function faultOf({ labels, type, min, max }) {
  const name = labels?.[0].textContent ?? "";
  return type === "number"
    ? { code: "form.number", details: { name, least: figure(+min), most: figure(+max) } }
    : { code: "form.empty", details: { name } };
}
