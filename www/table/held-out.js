// The way out of the Your table lab: its folds and held-out predictions, as a file.

import { h } from "../dom.js";
import { Saver } from "../share/copy-and-save.js";

/** @param {import("../lab.js").Lab} lab */
export function heldOutPanel(lab) {
  const saver = new Saver();
  const save = () => {
    const csv = lab.session.heldOutCsv();
    if (csv === undefined) return saver.fail("Some folds are still to be fitted. Let the run finish first.");
    const name = lab.setup.table?.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
    saver.csv(`${name}-held-out.csv`, csv);
  };
  const help = "A CSV file of each row’s fold, and of what every model predicted for it";
  const button = h("button", { type: "button", title: help, onclick: save }, "Download predictions");
  const element = h("div", { class: "table-tools" }, button, saver.element);
  const update = () => {
    element.hidden = lab.setup.simulates || !lab.setup.table || Boolean(lab.view.figure || lab.presenting);
    saver.element.replaceChildren();
  };
  lab.on("setup", update);
  update();
  return element;
}
