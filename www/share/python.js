// "Copy as Python": the scenario as a scikit-learn script, with the table that it reads.

import { h } from "../dom.js";
import { tableRequestFor } from "../engine/slot.js";
import { callAside } from "../engine/thread.js";
import { Saver, copyBox } from "./copy-and-save.js";
import { fileName } from "./result-file.js";
import css from "./share.css";

/** @param {import("../lab.js").Lab} lab */
export function pythonPanel(lab) {
  const button = h("button", { type: "button", onclick: () => openPython(lab) }, "Copy as Python…");
  const element = h("div", { class: "table-panel" }, button);
  const update = () => (element.hidden = !lab.setup.hasPython || Boolean(lab.view.figure || lab.presenting));
  lab.on("setup", update);
  update();
  return element;
}

/** @param {import("../lab.js").Lab} lab */
async function openPython(lab) {
  lab.shell.addStyle(css);
  const { scenario } = lab.setup;
  const name = `${fileName(lab, "script")}.py`;
  const saver = new Saver();
  const waiting = h("p", { role: "status" }, "Writing the script…");
  lab.shell.dialog("Do it yourself, in Python", waiting, saver.element).classList.add("python");
  try {
    // Only another thread can read the table's values without freezing the page.
    const file = tableRequestFor(scenario)?.args ?? [];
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
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => h("button", { type: "button", onclick }, label);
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
