/**
 * Screens are functions from state to a tree of `h(...)`. A redraw changes only what differs, so
 * focus, scrolling and half-typed text survive it. A string only ever becomes a text node.
 */

/**
 * Attributes and `on…` handlers, and also `key` (identity among siblings), `vars` (CSS variables)
 * and `mount` (called once, with the element, when it is on the page).
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Tree
 * @typedef {Tree | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();
/** @type {() => Child} */
let page = () => null;
let queued = false;
let timer = 0;
let timerDue = Infinity;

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

function paint() {
  queued = false;
  clearTimeout(timer);
  timerDue = Infinity;
  const focused = document.activeElement;
  patchChildren(document.body, [page()]);
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    const heir = focused.isConnected ? focused : document.querySelector("main");
    heir?.focus({ preventScroll: true });
  }
}

/**
 * A child without a key is known by its place, which an absent sibling still holds.
 * @param {Child[]} children
 * @returns {[string, Tree | string][]}
 */
function keyed(children, path = "") {
  return children.flatMap((child, place) => {
    if (child == null || typeof child === "boolean") return [];
    if (Array.isArray(child)) return keyed(child, `${path}${place}/`);
    if (typeof child !== "object") return [[`${path}${place}`, String(child)]];
    return [[`${path}${child.tag}:${child.props.key ?? `#${place}`}`, child]];
  });
}

/** @param {Element} parent @param {Child[]} children */
function patchChildren(parent, children) {
  const wanted = new Map(keyed(children));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key && wanted.has(key)) kept.set(key, node);
    else if (key) node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    patch(node, key, child);
  }
}

/** @param {Element} parent @param {Tree | string} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {ChildNode} node @param {string} key @param {Tree | string} child */
function patch(node, key, child) {
  const before = drawn.get(node)?.props;
  drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  patchChildren(element, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (child.props[name] !== before?.[name]) setProp(element, name, child.props[name]);
  }
  if (!before) child.props.mount?.(element);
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
