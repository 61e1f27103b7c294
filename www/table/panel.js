// The table's place among the controls: what is loaded, and the way to its dialog.

import { h, setText } from "../dom.js";
import { tableRequestFor } from "../engine/slot.js";
import style from "../style/table.css";
import { showTableDialog } from "./dialog.js";
import { openCarried, reopenTable } from "./files.js";

/** @param {import("../lab.js").Lab} lab */
export function tablePanel(lab) {
  const summary = h("p");
  const button = h("button", { type: "button", onclick: () => showTableDialog(lab) });
  const element = h("div", { class: "table-panel" }, summary, button);
  const update = () => {
    const { table, awaitedFile, controls } = lab.setup;
    const { figure, controls: listed } = lab.view;
    const wanted = listed === undefined ? !figure && !lab.presenting : /\bdata\b/.test(listed);
    element.hidden = !awaitedFile && !(wanted && controls.some(({ key }) => key.endsWith("learner")));
    summary.hidden = !table;
    setText(summary, table?.summary ?? "");
    setText(
      button,
      awaitedFile
        ? "Open the file…"
        : table
          ? lab.setup.simulates
            ? "Preview, or use your own…"
            : "Columns, or your own file…"
          : "Use your own data…",
    );
    button.classList.toggle("primary", Boolean(awaitedFile));
    // A file that is already here is awaited too, if the link reads it in another way.
    if (awaitedFile)
      (tableRequestFor(lab.setup.scenario) ? reopenTable : openCarried)(lab).catch((error) => lab.notify(error.message));
  };
  lab.shell.addStyle(style);
  lab.on("setup", update);
  update();
  return element;
}
