// The table's place among the controls: what is loaded, and the way to its dialog.

import { h, setText } from "../dom.js";
import { tableRequestFor } from "../engine/slot.js";
import style from "../style/table.css";
import { showTableDialog } from "./dialog.js";
import { openCarried, reopenTable } from "./files.js";

const LABS = { splits: "Splits", tuning: "Tuning", variance: "Variance", intervals: "Error bars" };

/** What was left out or skipped, since no preview stands between her and the ranking. @param {import("../engine/data.js").Preview} table */
function remarksOn({ columns, notes }) {
  const unused = columns.filter(({ role }) => role !== "target" && role !== "feature");
  const listed = unused.map(({ name, role }) => `${name} (${role})`).join(", ");
  return [...(listed ? [`Not features: ${listed}.`] : []), ...notes].join(" ");
}

/** @param {import("../lab.js").Lab} lab */
export function tablePanel(lab) {
  const summary = h("p");
  const button = h("button", { type: "button", onclick: () => showTableDialog(lab) });
  const remarks = h("p", { class: "remarks", tabindex: 0 });
  const links = Object.entries(LABS).flatMap(([name, title], at) => [
    at > 0 ? ", " : "",
    h("a", { href: `#lab=${name}` }, title),
  ]);
  const labs = h("p", {}, "Simulate from it: ", ...links);
  const element = h("div", { class: "table-panel" }, summary, remarks, button, labs);
  const update = () => {
    const { table, awaitedFile, controls, simulates } = lab.setup;
    const { figure, controls: listed } = lab.view;
    const wanted = listed === undefined ? !figure && !lab.presenting : /\bdata\b/.test(listed);
    element.hidden = !awaitedFile && !(wanted && controls.some(({ key }) => key.endsWith("learner")));
    summary.hidden = !table;
    setText(summary, table?.summary ?? "");
    const scored = simulates ? undefined : table;
    const own = Boolean(scored && tableRequestFor(lab.setup.scenario));
    setText(remarks, scored ? remarksOn(scored) : "");
    remarks.hidden = remarks.textContent === "";
    labs.hidden = !own || !lab.site;
    const choose = own ? "Columns, or another file…" : table && simulates ? "Preview, or use your own…" : "Use your own data…";
    setText(button, awaitedFile ? "Open the file…" : choose);
    button.classList.toggle("primary", Boolean(awaitedFile || (scored && !own)));
    // A file that is already here is awaited too, if the link reads it in another way.
    if (awaitedFile)
      (tableRequestFor(lab.setup.scenario) ? reopenTable : openCarried)(lab).catch((error) => lab.notify(error.message));
  };
  lab.shell.addStyle(style);
  lab.on("setup", update);
  update();
  return element;
}
