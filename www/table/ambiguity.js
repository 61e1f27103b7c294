// Something that the reader assumed or cannot settle, with a button for each other choice.

import { button, h } from "../ui/dom.js";

/** @param {import("../engine/types.js").Offer[]} offers @param {(offer: import("../engine/types.js").Offer) => void} accept */
export const offerButtons = (offers, accept) =>
  offers.map((offer) => button(offer.label, () => accept(offer), { class: "chip" }));

/** @param {import("../engine/types.js").Ambiguity} ambiguity @param {Parameters<typeof offerButtons>[1]} accept */
export const ambiguityLine = ({ text, offers }, accept) =>
  h("p", { class: "table-ambiguity" }, text, ...offerButtons(offers, accept));
