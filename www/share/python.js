// "Copy as Python": the scenario as a scikit-learn script.

import { h } from "../dom.js";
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
function openPython(lab) {
  lab.shell.addStyle(css);
  const [box, saver] = [copyBox("A scikit-learn script for these settings"), new Saver()];
  let parts = [saver.element];
  try {
    const script = lab.session.python();
    box.set(script);
    const save = () => saver.text(`${fileName(lab, "script")}.py`, "text/x-python", script);
    const hint = "It needs numpy, pandas and scikit-learn. A table of your own goes in the folder that it is run from.";
    const row = h(
      "div",
      { class: "save-row" },
      h("button", { type: "button", onclick: save }, "Save the script"),
      h("span", { class: "aside" }, hint),
    );
    parts = [box.element, row, saver.element];
  } catch (error) {
    saver.fail(/** @type {Error} */ (error).message);
  }
  lab.shell.dialog("Do it yourself, in Python", ...parts).classList.add("python");
}
