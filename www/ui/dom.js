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

/** @param {Child} label @param {() => unknown} onclick @param {Parameters<typeof h>[1]} [attributes] */
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

const SUBSCRIPT = /\b(gen)_(cv|1|2|i)\b/g;
const ESTIMATE = /(\S*\d%? ± \d\S*)/;
/** As the engine's `link_to!` writes it: words, then a scenario. */
// eslint-disable-next-line no-control-regex
const LINK = /(\x02[^\x03]*\x03[^\x04]*\x04)/;

/** A glossary term, as src/scenario/term.rs describes: its words, and its name if that differs. */
export const TERM = /⟦([^⟧|]*)(?:\|([^⟧]*))?⟧/g;

/** The text with just the words of its terms. @param {string} text */
const unmarked = (text) => text.replace(TERM, "$1");

/** The engine's text in pieces, each either a link or what stands between two. @param {string} text */
export const splitLinks = (text) => text.split(LINK).map((source, index) => ({ source, isLink: index % 2 === 1 }));

/** @param {string} source */
const linkParts = (source) => source.slice(1, -1).split("\x03");

/** The engine's text with its links made, its subscripts set, and each estimate on one line with its error. @param {string} text */
export function typeset(text) {
  const fragment = new DocumentFragment();
  for (const { source, isLink } of splitLinks(unmarked(text))) {
    const [words, scenario] = isLink ? linkParts(source) : [source];
    const nodes = words.split(SUBSCRIPT).flatMap((part, index) => (index % 3 === 2 ? h("sub", {}, part) : withEstimates(part)));
    fragment.append(...(isLink ? [h("a", { href: `#${scenario}` }, ...nodes)] : nodes));
  }
  return fragment;
}

/** @param {string} words */
const withEstimates = (words) =>
  words.split(ESTIMATE).flatMap((part, index) => (index % 2 ? h("span", { class: "estimate" }, part) : part || []));

/** The text with just the words of its links. @param {string} text */
export const unlinked = (text) =>
  splitLinks(text)
    .map(({ source, isLink }) => (isLink ? linkParts(source)[0] : source))
    .join("");

/** The same text for a place that takes no markup, such as a screen reader. @param {string} text */
export const spoken = (text) => unmarked(unlinked(text)).replace(SUBSCRIPT, "$1 $2");

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Changes only the parts that differ, so that a link or a term keeps the focus while numbers stream beside it.
 * @param {Element} element @param {string} text @param {(text: string) => DocumentFragment} set
 */
export function setText(element, text, set = typeset) {
  if (shown.get(element) === text) return;
  shown.set(element, text);
  const [old, fresh] = [[...element.childNodes], [...set(text).childNodes]];
  if (old.length !== fresh.length) return element.replaceChildren(...fresh);
  const address = (/** @type {Node} */ node) => (node instanceof HTMLAnchorElement ? node.href : node.nodeName);
  old.forEach((node, index) => {
    if (node.textContent !== fresh[index].textContent || address(node) !== address(fresh[index])) node.replaceWith(fresh[index]);
  });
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

/** A table in a box that scrolls by keyboard too. @param {import("../engine/types.js").Table} table @param {string} label */
export function dataTable({ columns, rows }, label) {
  const head = h("tr", {}, ...columns.map((text) => (text ? h("th", { scope: "col" }, typeset(text)) : h("td"))));
  const body = rows.map((row) => h("tr", {}, ...row.map((text) => h("td", {}, typeset(text)))));
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, ...body));
  return h("div", { class: "table", tabindex: 0, role: "group", "aria-label": spoken(label) }, table);
}

/** One parsed sheet for each text, shared by every element. @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/** Adds style sheets to a shadow root, each once. @param {ShadowRoot} root @param {string[]} texts */
export function addStyles(root, ...texts) {
  for (const css of texts) {
    const sheet = sheets.get(css) ?? new CSSStyleSheet();
    if (!sheets.has(css)) sheet.replaceSync(css);
    sheets.set(css, sheet);
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}

/** @param {ShadowRoot} root @param {string[]} texts */
export function removeStyles(root, ...texts) {
  root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => !texts.some((css) => sheets.get(css) === sheet));
}

/** Colours the track up to the thumb. @param {HTMLInputElement} range */
export function showFill(range) {
  const [min, max] = [Number(range.min), Number(range.max)];
  range.style.setProperty("--fill", String(max > min ? (range.valueAsNumber - min) / (max - min) : 0));
}
