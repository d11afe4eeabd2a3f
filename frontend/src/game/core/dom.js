// Builds elements from data. Strings only ever become text nodes or attribute values.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: never) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes `onclick` and its like are listeners. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  const translate = tag === "bdi" || tag === "code" ? "no" : null;
  return fill(assign(document.createElement(tag), { translate, ...attributes }), ...children);
}

const AROUND_A_NAME = /[\u2068\u2069]/g;

/**
 * Marks a name inside a sentence. In the page it becomes a `<bdi>`, which keeps its own direction,
 * and which a browser's translator leaves alone.
 * @param {string} name
 */
export const asName = (name) => `\u2068${name}\u2069`;

/**
 * Without the marks of `asName`, for text that leaves the page.
 * @param {string} text
 */
export const plain = (text) => text.replace(AROUND_A_NAME, "");

/**
 * @param {string} text
 * @returns {string | Element}
 */
function withNames(text) {
  const parts = text.split(AROUND_A_NAME);
  if (parts.length === 1) return text;
  return html(
    "span",
    {},
    parts.map((part, index) => (index % 2 ? html("bdi", {}, part) : part)),
  );
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * Sets attributes, listeners and `--custom` properties. Null removes an attribute; so does false,
 * except in ARIA, where it is a value.
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, String(value));
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, plain(String(value)));
    }
  }
  return element;
}

/**
 * Replaces an element's children. The keyboard's place survives: if a child with a `data-key` had
 * the focus, its successor with that key gets it.
 * @template {Element} Target
 * @param {Target} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const key = focusedKey(element);
  const leaves = /** @type {Leaf[]} */ (children.flat(2));
  element.replaceChildren(
    ...leaves
      .filter((leaf) => leaf != null && leaf !== false)
      .map((leaf) => (leaf instanceof Node ? leaf : withNames(String(leaf)))),
  );
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return element;
}

/** @param {Element} element */
function focusedKey(element) {
  const focused = document.activeElement;
  return element.contains(focused) ? focused?.getAttribute("data-key") : null;
}

/**
 * One of the page's fixed elements.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}
