// "Copy as Python": the scenario as a scikit-learn script, with the table that it reads.

import { ownTable } from "../engine/tables.js";
import { callAside } from "../engine/thread.js";
import { Saver, copyBox } from "../ui/copy-and-save.js";
import { openDialog } from "../ui/dialog.js";
import { addStyles, button, h } from "../ui/dom.js";
import { fileName } from "./result-file.js";
import css from "./share.css";

/** @param {import("../model/lab.js").Lab} lab */
export function pythonPanel(lab) {
  const open = button("Copy as Python…", () => openPython(lab));
  const element = h("div", { class: "table-panel" }, open);
  lab.on("setup", () => (element.hidden = !lab.setup.hasPython || Boolean(lab.view.figure || lab.presenting)));
  return element;
}

/** @param {import("../model/lab.js").Lab} lab */
async function openPython(lab) {
  addStyles(lab.root, css);
  const { scenario } = lab.setup;
  const name = `${fileName(lab, "script")}.py`;
  const saver = new Saver();
  const waiting = h("p", { role: "status" }, "Writing the script…");
  openDialog(lab.app, "Do it yourself, in Python", waiting, saver.element).classList.add("python");
  try {
    // Only another thread can read the table's values without freezing the page.
    const file = ownTable(scenario)?.file;
    const script = /** @type {import("../engine/types.js").Script} */ (await callAside(lab.loaded, "python", scenario, file));
    waiting.replaceWith(...offer(script, name, saver));
  } catch (error) {
    waiting.remove();
    saver.fail(/** @type {Error} */ (error).message);
  }
}

/** @param {import("../engine/types.js").Script} script @param {string} name @param {Saver} saver */
function offer({ code, table }, name, saver) {
  const box = copyBox("A scikit-learn script for these settings");
  box.set(code);
  const hint = table
    ? `The script reads ${table.name}. Save both files in one folder, and run the script there. It needs pandas and scikit-learn.`
    : "The script needs scikit-learn.";
  const row = h(
    "div",
    { class: "save-row" },
    button("Save the script", () => saver.text(name, "text/x-python", code)),
    table && button("Save the table", () => saver.csv(table.name, table.csv)),
    h("span", { class: "aside" }, hint),
  );
  return [box.element, row];
}
