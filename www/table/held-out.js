// The way out of the Your table lab: its folds and held-out predictions, as a file.

import { Saver } from "../ui/copy-and-save.js";
import { button, h } from "../ui/dom.js";

/** @param {import("../model/lab.js").Lab} lab */
export function heldOutPanel(lab) {
  const saver = new Saver();
  const save = () => {
    const csv = lab.session.heldOutCsv();
    if (csv === undefined) return saver.fail("Some models are still being fitted. Wait until the ranking is complete.");
    const name = lab.setup.table?.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
    saver.csv(`${name}-held-out.csv`, csv);
  };
  const help = "Saves a CSV file with each row’s fold and every model’s prediction for that row";
  const element = h("div", { class: "table-tools" }, button("Download predictions", save, { title: help }), saver.element);
  lab.on("setup", () => {
    element.hidden = lab.setup.simulates || !lab.setup.table || Boolean(lab.view.figure || lab.presenting);
    saver.element.replaceChildren();
  });
  return element;
}
