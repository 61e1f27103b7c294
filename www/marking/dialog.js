// The dialog that gives every saved Result its verdict. More files, and their tables, can be dropped on it.

import { openDialog } from "../ui/dialog.js";
import { addStyles, button, h, setText } from "../ui/dom.js";
import css from "./marking.css";
import { Row } from "./row.js";

/** @typedef {import("../model/lab.js").Lab} Lab */

/** For each lab whose dialog is open, the way to add files to it. @type {WeakMap<Lab, (files: File[]) => void>} */
const open = new WeakMap();

/** @param {File} file */
export const isResultFile = (file) => /\.json$/i.test(file.name) || file.type === "application/json";

/** @param {File} file */
const isTableFile = (file) => /\.(csv|tsv|tab|dat|txt)$/i.test(file.name);

/** A Result that was saved under another kind of name still begins as JSON does. @param {File} file */
async function isTable(file) {
  const opening = await file
    .slice(0, 8)
    .text()
    .catch(() => "{");
  return isTableFile(file) && !opening.includes("{");
}

/** @param {Lab} lab */
export const isMarking = (lab) => open.has(lab);

/** @param {Lab} lab @param {File[]} files */
export function markFiles(lab, files) {
  (open.get(lab) ?? showDialog(lab))(files);
}

/** @param {Row[]} rows @param {File[]} tables */
function summary(rows, tables) {
  const counts = ["confirmed", "contradicted", "not checked", "checking"].flatMap((verdict) => {
    const { length } = rows.filter(({ mark }) => (mark?.verdict ?? "checking") === verdict);
    return length > 0 ? `${length} ${verdict === "checking" ? "still running" : verdict}` : [];
  });
  const given = tables.length > 0 ? ` Tables at hand: ${tables.map(({ name }) => name).join(", ")}.` : "";
  return `${counts.join(", ")}.${given}`;
}

/** @param {Lab} lab */
function showDialog(lab) {
  addStyles(lab.root, css);
  const closing = new AbortController();
  /** @type {Row[]} */
  const rows = [];
  /** A Result that came by itself also opens, behind the dialog. @type {Row | undefined} */
  let alone;
  const status = h("p", { class: "marks-summary", role: "status" });
  const body = h("tbody");
  const batch = {
    tables: /** @type {File[]} */ ([]),
    signal: closing.signal,
    /** @param {Row} [row] */
    changed(row) {
      setText(status, summary(rows, batch.tables));
      if (row !== alone || !row?.mark?.scenario || row.mark.needsTime) return;
      // A run that lacked its table starts only when asked to.
      if (lab.setup.awaitedFile) lab.tablesChanged();
      lab.load(row.mark.scenario);
    },
  };

  /** @param {File[]} files */
  async function add(files) {
    const kinds = await Promise.all(files.map(isTable));
    const tables = files.filter((_, index) => kinds[index]);
    const added = files.filter((_, index) => !kinds[index]).map((file) => new Row(lab, file, batch));
    const waiting = rows.filter(({ mark }) => mark?.needsTable && tables.length > 0);
    batch.tables.push(...tables);
    if (added.length > 0) alone = added.length === 1 ? added[0] : undefined;
    // The newest come first, so that they are in sight.
    rows.unshift(...added);
    body.prepend(...added.map(({ element }) => element));
    dialog.scrollTo(0, 0);
    batch.changed();
    for (const row of [...added, ...waiting]) row.check();
  }

  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    add([...(picker.files ?? [])]);
    picker.value = "";
  });
  const more = button("Add Results or tables…", () => picker.click());
  const dialog = openDialog(
    lab.app,
    "Check saved Results",
    h("div", { class: "marks-head" }, status, more, picker),
    h("table", { class: "marks", "aria-label": "Each file’s verdict" }, body),
  );
  dialog.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && dialog.close());
  dialog.addEventListener("close", () => closing.abort());
  lab.signal.addEventListener("abort", () => closing.abort(), { signal: closing.signal });
  closing.signal.addEventListener("abort", () => open.delete(lab));
  open.set(lab, add);
  return add;
}
