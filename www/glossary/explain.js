// Marks the glossary's terms in text, so that each explains itself on hover, focus or tap.

import { h, setText, splitLinks, typeset } from "../dom.js";
import { terms } from "./terms.js";

const ANY_TERM = new RegExp(terms.map(({ match }) => `(${match.source})`).join("|"), "gi");

/** @param {string} text */
export const termsIn = (text) =>
  [...text.matchAll(ANY_TERM)].map((found) => ({
    term: terms[found.findIndex((group, index) => index > 0 && group !== undefined) - 1],
    words: found[0],
    at: found.index,
  }));

/** Words that explain themselves as the term of this name. @param {string} name @param {import("../dom.js").Child[]} words */
export const termNode = (name, ...words) =>
  h("span", { class: "term", "data-term": name, tabindex: 0, role: "button" }, ...words);

/**
 * Like `typeset`, with each term marked where it first appears.
 * @param {string} text @param {Set<string>} seen the names of terms not to mark again; it gains those that are marked
 */
export function explained(text, seen = new Set()) {
  const fragment = new DocumentFragment();
  for (const { source, isLink } of splitLinks(text)) {
    let done = 0;
    for (const { term, words, at } of isLink ? [] : termsIn(source)) {
      if (seen.has(term.name)) continue;
      seen.add(term.name);
      fragment.append(typeset(source.slice(done, at)), termNode(term.name, typeset(words)));
      done = at + words.length;
    }
    fragment.append(typeset(source.slice(done)));
  }
  return fragment;
}

/** Like `setText`, with the terms marked. @param {Element} element @param {string} text */
export const setExplained = (element, text) => setText(element, text, explained);
