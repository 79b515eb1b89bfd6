/**
 * Turns a tree of `h(...)` into the parts to draw, without touching the page. Each element gets a
 * key, and whatever a browser must not translate is set apart.
 */
/** @import { Child, Props, Tree } from "./dom.js" */

import { isPhrase, splitAtNames } from "./words.js";

/**
 * @typedef {{key: string, tag: string, props: Props, parts: Part[]}} Shape
 * @typedef {Shape | string} Part
 */

const FIGURE = /^[^\p{L}\d]*\d\P{L}*$/u;
const TEXT_ONLY = ["option", "textarea", "text", "tspan", "title"];

/**
 * Flattens the children, and joins neighbouring strings. A child without a key is known by its
 * place, which an absent sibling still holds.
 * @param {Child[]} children @param {Part[]} parts
 */
export function partsOf(children, path = "", parts = []) {
  children.forEach((child, place) => {
    if (child == null || typeof child === "boolean") return;
    if (Array.isArray(child)) partsOf(child, `${path}${place}/`, parts);
    else if (typeof child === "object") parts.push(shapeOf(child, path, place));
    else parts.push(`${typeof parts.at(-1) === "string" ? parts.pop() : ""}${child}`);
  });
  return parts;
}

/**
 * Also says what is not to be translated: names, figures, and players' text in a `bdi`.
 * @param {Tree} tree @param {string} path @param {number} place @returns {Shape}
 */
function shapeOf({ tag, props, children }, path, place) {
  let isVerbatim = false;
  const parts = partsOf(children).map((part, index, all) => {
    if (typeof part !== "string") return part;
    isVerbatim ||= tag === "bdi" && !isPhrase(part);
    const pieces = splitAtNames(part);
    const hasName = pieces.length > 1;
    if (hasName && !TEXT_ONLY.includes(tag)) return sentence(pieces, index);
    isVerbatim ||= hasName || (all.length === 1 && FIGURE.test(part) && !props["aria-label"]);
    return part;
  });
  const key = `${path}${tag}:${props.key ?? `#${place}`}`;
  return { key, tag, props: isVerbatim ? { translate: "no", ...props } : props, parts };
}

/** Within a sentence Firefox overlooks `translate`, but it spares a `var`. @type {Props} */
const NAME = {
  translate: "no",
  mount: (/** @type {HTMLElement} */ { style }) => (style.fontStyle = "inherit"),
};

/**
 * One element holds it all, so that a flex box such as a button keeps it as one run of text.
 * @param {string[]} pieces words and names in turn @param {number} index @returns {Shape}
 */
function sentence(pieces, index) {
  const parts = pieces.map((piece, place) =>
    place % 2 ? { key: `${place}`, tag: "var", props: NAME, parts: [piece] } : piece,
  );
  return { key: `text-run:${index}`, tag: "text-run", props: {}, parts: parts.filter(Boolean) };
}

/** Without the figures, so that a clock does not undo the translation beside it. @param {Part[]} parts @returns {string} */
export const wordsIn = (parts) =>
  parts
    .map((part) => (typeof part === "string" ? part.replace(FIGURE, "") : wordsIn(part.parts)))
    .join();

/** Whether both have the same texts and the same elements, in the same order. @param {Part[]} parts @param {Part[]} others */
export const haveSameOutline = (parts, others) =>
  parts.length === others.length && parts.every((part, place) => isSame(part, others[place]));

/** @param {Part} part @param {Part} other */
const isSame = (part, other) =>
  typeof part === "string" || typeof other === "string" ? part === other : part.key === other.key;
