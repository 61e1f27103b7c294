// Turns the marked terms in a text into words that explain themselves on hover, focus or tap.

import { TERM, h, setText, splitLinks, typeset } from "../ui/dom.js";
import { termNamed } from "./terms.js";

/**
 * Like `typeset`, with each marked term explained where it first appears.
 * @param {string} text @param {Set<string>} seen the names of terms not to explain again; it gains those that are explained
 */
export function explained(text, seen = new Set()) {
  const fragment = new DocumentFragment();
  for (const { source, isLink } of splitLinks(text)) {
    let done = 0;
    for (const { 0: mark, 1: words, 2: name = words, index } of isLink ? [] : source.matchAll(TERM)) {
      const term = termNamed(name);
      if (!term || seen.has(term.name)) continue;
      seen.add(term.name);
      const node = h("span", { class: "term", "data-term": term.name, tabindex: 0, role: "button" }, typeset(words));
      fragment.append(typeset(source.slice(done, index)), node);
      done = index + mark.length;
    }
    fragment.append(typeset(source.slice(done)));
  }
  return fragment;
}

/** Like `setText`, with the terms explained. @param {Element} element @param {string} text */
export const setExplained = (element, text) => setText(element, text, explained);
