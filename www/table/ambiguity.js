// Something that the reader assumed or cannot settle, with a button for each other choice.

import { h } from "../dom.js";

/** @param {import("./files.js").Offer[]} offers @param {(offer: import("./files.js").Offer) => void} accept */
export const offerButtons = (offers, accept) =>
  offers.map((offer) => h("button", { type: "button", class: "chip", onclick: () => accept(offer) }, offer.label));

/** @param {import("./files.js").Ambiguity} ambiguity @param {Parameters<typeof offerButtons>[1]} accept */
export const ambiguityLine = ({ text, offers }, accept) =>
  h("p", { class: "table-ambiguity" }, text, ...offerButtons(offers, accept));
