/**
 * Screens are functions from state to a tree of `h(...)`. A redraw changes only what differs, so
 * focus, scrolling and half-typed text survive it. A string only ever becomes text.
 *
 * A browser's translator replaces, merges and reorders what was drawn. So a redraw compares with
 * the last tree rather than the page: it leaves unchanged words alone, and draws changed ones anew.
 */
/** @import { Part, Shape } from "./outline.js" */

import { haveSameOutline, partsOf, wordsIn } from "./outline.js";
import { forgetScreen } from "./words.js";

/**
 * Attributes and `on…` handlers, and also `key` (identity among siblings), `vars` (CSS variables)
 * and `mount` (called once, with the element, when it is on the page).
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Tree
 * @typedef {Tree | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();
/** @type {WeakMap<Node, {parts: Part[], elements: Map<string, Element>}>} */
const contents = new WeakMap();
/** @type {() => Child} */
let page = () => null;
let queued = false;
let timer = 0;
let timerDue = Infinity;
/** @type {Set<() => void>} */
const measurers = new Set();

/**
 * @param {string} selector a tag and its classes, as in "button.primary"
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {Tree}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || undefined }, children };
}

/** @param {() => Child} draw */
export function show(draw) {
  page = draw;
  redraw();
}

/** Every event handler is followed by this. Other changes of state must call it. */
export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(paint);
}

/** For what changes with time. The wish lasts until the next redraw. @param {number} ms */
export function redrawIn(ms) {
  const due = performance.now() + ms;
  if (due >= timerDue) return;
  clearTimeout(timer);
  timerDue = due;
  timer = setTimeout(redraw, ms);
}

/** Has it called once, when this redraw is on the page and before the browser shows it. @param {() => void} measure */
export const afterRedraw = (measure) => measurers.add(measure);

function paint() {
  queued = false;
  clearTimeout(timer);
  timerDue = Infinity;
  const focused = document.activeElement;
  const parts = partsOf([page()]);
  forgetScreen();
  patchParts(document.body, parts);
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    const heir = focused.isConnected ? focused : document.querySelector("main");
    heir?.focus({ preventScroll: true });
  }
  for (const measure of measurers) measure();
  measurers.clear();
}

/** @param {Element} parent @param {Part[]} parts @param {boolean} [anew] even if nothing changed */
function patchParts(parent, parts, anew) {
  const before = contents.get(parent) ?? { parts: [], elements: new Map() };
  /** @type {Map<string, Element>} */
  const elements = new Map();
  const nodes = parts.map((part) => {
    if (typeof part === "string") return part;
    const element = before.elements.get(part.key) ?? create(parent, part.tag);
    elements.set(part.key, element);
    return element;
  });
  contents.set(parent, { parts, elements });

  // A translator moves words between the elements of a sentence, and may copy or lose one.
  const isSentence =
    parts.some((part) => typeof part === "string" && part.trim()) ||
    (parent !== document.body && parent.childElementCount !== before.elements.size);
  const isReworded = anew || (isSentence && wordsIn(parts) !== wordsIn(before.parts));
  const hasLost = [...elements.values()].some((element) => !element.isConnected);
  if (isReworded || hasLost || !haveSameOutline(parts, before.parts)) arrange(parent, nodes);
  parts.forEach((part, place) => {
    if (typeof part === "string") return;
    patch(/** @type {HTMLElement} */ (nodes[place]), part, isReworded);
  });
}

/** Moves no element that is in its place, since it would lose the focus. @param {Element} parent @param {(Element | string)[]} nodes */
function arrange(parent, nodes) {
  /** @type {Set<unknown>} */
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) {
    // Browsers and their extensions keep things of their own in the body.
    if (!wanted.has(node) && (parent !== document.body || drawn.has(node))) node.remove();
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(typeof node === "string" ? new Text(node) : node, next);
  }
}

/** @param {Element} parent @param {string} tag */
function create(parent, tag) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {HTMLElement} element @param {Shape} shape @param {boolean} anew */
function patch(element, shape, anew) {
  const before = drawn.get(element)?.props;
  const { props, parts } = shape;
  drawn.set(element, shape);
  patchParts(element, parts, anew);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before?.[name]) setProp(element, name, props[name]);
  }
  if (!before) props.mount?.(element);
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === "key" || name === "mount") return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), dispatch);
  } else if (name === "vars") {
    for (const each in value) element.style.setProperty(`--${each}`, value[each]);
  } else if (name === "value" || name === "checked") {
    // Writing a field's own text back to it would move the caret.
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

/** @this {Element} @param {Event} event */
function dispatch(event) {
  if (event.type === "submit") event.preventDefault();
  // Unlike `disabled`, this lets a button keep the focus while it has nothing to do.
  if (this.getAttribute("aria-disabled") === "true") return;
  const outcome = drawn.get(this)?.props[`on${event.type}`]?.(event);
  if (outcome instanceof Promise) outcome.finally(redraw);
  redraw();
}
