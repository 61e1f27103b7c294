// Building DOM. Text only ever goes in as text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element. `onclick` and the like add listeners; false and undefined leave an attribute or a child out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== false && child !== null && child !== undefined));
  return element;
}

const SUBSCRIPT = /(?<=\bgen)_(cv|1|2|i)\b/;
const ESTIMATE = /(\S*\d%? ± \d\S*)/;

/** The engine's text with its subscripts set, and each estimate on one line with its error. @param {string} text */
export function typeset(text) {
  const fragment = new DocumentFragment();
  const plain = (/** @type {string} */ words) =>
    words.split(ESTIMATE).map((part, index) => (index % 2 ? h("span", { class: "estimate" }, part) : part));
  fragment.append(...text.split(SUBSCRIPT).flatMap((part, index) => (index % 2 ? h("sub", {}, part) : plain(part))));
  return fragment;
}

/** The same text for a place that takes no markup, such as a screen reader. @param {string} text */
export const spoken = (text) => text.replace(new RegExp(SUBSCRIPT, "g"), " $1");

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** Leaves the element alone if it already says this. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (shown.get(element) === text) return;
  shown.set(element, text);
  element.replaceChildren(typeset(text));
}

/** Leaves the element alone if it already has this value. @param {Element} element @param {string} name @param {string} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Like replaceChildren, but a child that stays is not moved, so it keeps focus and a drag. @param {Element} parent @param {Element[]} children */
export function setChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** A table in a box that scrolls by keyboard too. @param {import("./engine/types.js").Table} table @param {string} label */
export function dataTable({ columns, rows }, label) {
  const head = h("tr", {}, ...columns.map((text) => (text ? h("th", { scope: "col" }, typeset(text)) : h("td"))));
  const body = rows.map((row) => h("tr", {}, ...row.map((text) => h("td", {}, typeset(text)))));
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, ...body));
  return h("div", { class: "table", tabindex: 0, role: "group", "aria-label": spoken(label) }, table);
}
