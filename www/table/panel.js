// The table's place among the controls: what is loaded, and the way to its dialog.

import { ownTable } from "../engine/tables.js";
import { addStyles, button, h, setText } from "../ui/dom.js";
import { showTableDialog } from "./dialog.js";
import { openAwaited } from "./files.js";
import { keptNote } from "./kept-note.js";
import { sheetMenu } from "./sheet-menu.js";
import style from "./table.css";

const LABS = { splits: "Splits", tuning: "Tuning", variance: "Variance", intervals: "Error bars" };

/** What was left out or skipped, since the ranking opens with no preview. @param {import("../engine/data.js").Preview} table */
function remarksOn({ columns, notes }) {
  const unused = columns.filter(({ role }) => role !== "target" && role !== "feature");
  const named = unused.slice(0, 12).map(({ name, role }) => `${name} (${role})`);
  const listed = named.join(", ") + (unused.length > named.length ? ` and ${unused.length - named.length} more` : "");
  return [...(listed ? [`These columns are not used as features: ${listed}.`] : []), ...notes].join(" ");
}

/** @param {import("../model/lab.js").Lab} lab */
export function tablePanel(lab) {
  const summary = h("p");
  const open = button("", () => showTableDialog(lab));
  const remarks = h("p", { class: "remarks", tabindex: 0 });
  const links = Object.entries(LABS).flatMap(([name, title], at) => [
    at > 0 ? ", " : "",
    h("a", { href: `#lab=${name}` }, title),
  ]);
  const labs = h("p", {}, "Use this table in: ", ...links);
  const element = h(
    "div",
    { class: "table-panel" },
    sheetMenu(lab, lab.signal),
    summary,
    remarks,
    open,
    keptNote(lab, lab.signal, { ofAny: false }),
    labs,
  );
  const update = () => {
    const { table, awaitedFile, controls, simulates } = lab.setup;
    const { figure, controls: listed } = lab.view;
    const wanted = listed === undefined ? !figure && !lab.presenting : /\bdata\b/.test(listed);
    element.hidden = !awaitedFile && !(wanted && controls.some(({ key }) => key.endsWith("learner")));
    summary.hidden = !table;
    setText(summary, table?.summary ?? "");
    const scored = simulates ? undefined : table;
    const own = Boolean(scored && ownTable(lab.setup.scenario));
    setText(remarks, scored ? remarksOn(scored) : "");
    remarks.hidden = remarks.textContent === "";
    labs.hidden = !own || !lab.site;
    const choose = own ? "Columns, or another file…" : table && simulates ? "Preview, or use your own…" : "Use your own data…";
    setText(open, awaitedFile ? "Open the file…" : choose);
    open.classList.toggle("primary", Boolean(awaitedFile || (scored && !own)));
    if (awaitedFile) openAwaited(lab).catch((error) => lab.notify(error.message));
  };
  addStyles(lab.root, style);
  lab.on("setup", update);
  return element;
}
