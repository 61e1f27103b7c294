// Modal dialogs.

import { h, typeset } from "./dom.js";
import { iconButton } from "./icons.js";

/**
 * Opens a dialog, which is removed when it closes.
 * @param {HTMLElement} parent @param {string} title @param {import("./dom.js").Child[]} content
 */
export function openDialog(parent, title, ...content) {
  const heading = h("div", { class: "dialog-head" }, h("h2", {}, typeset(title)));
  const dialog = h("dialog", { "aria-label": heading.textContent ?? "" }, heading, ...content);
  heading.append(iconButton("close", "Close", () => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
