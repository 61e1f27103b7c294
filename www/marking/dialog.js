// The dialog that gives every saved Result its verdict. More files, and their tables, can be dropped on it.

import { TABLE_ENDINGS } from "../table/files.js";
import { Saver } from "../ui/copy-and-save.js";
import { openDialog } from "../ui/dialog.js";
import { addStyles, button, h, setText } from "../ui/dom.js";
import { Batch } from "./batch.js";
import css from "./marking.css";
import { Row } from "./row.js";

/** @typedef {import("../model/lab.js").Lab} Lab */

const ASSIGNMENT_HELP =
  "A file then fails if its settings differ in anything but the seed, if it has fewer trials, or if another file has the same seed.";

/** For each lab whose dialog is open, the way to add files to it. @type {WeakMap<Lab, (files: File[]) => void>} */
const open = new WeakMap();

/** @param {File} file */
export const isResultFile = (file) => /\.json$/i.test(file.name) || file.type === "application/json";

/** A Result that was saved under another kind of name still begins as JSON does. @param {File} file */
async function isTable(file) {
  if (!TABLE_ENDINGS.split(",").some((ending) => file.name.toLowerCase().endsWith(ending))) return false;
  const opening = file.slice(0, 8).text();
  return !(await opening.catch(() => "{")).includes("{");
}

/** @param {Lab} lab */
export const isMarking = (lab) => open.has(lab);

/** @param {Lab} lab @param {File[]} files */
export function markFiles(lab, files) {
  (open.get(lab) ?? showDialog(lab))(files);
}

/** @param {Lab} lab */
function showDialog(lab) {
  addStyles(lab.root, css);
  const closing = new AbortController();
  /** @type {Row[]} */
  const rows = [];
  /** A Result that came by itself also opens, behind the dialog. @type {Row | undefined} */
  let alone;
  /** @type {Row["mark"]} */
  let opened;
  let csv = "";
  const batch = new Batch(lab, closing.signal, update);

  const status = h("p", { class: "marks-summary", role: "status" });
  const bar = h("div");
  const progress = h("div", { class: "progress" }, bar);
  const body = h("tbody");
  const list = h("table", { class: "marks", "aria-label": "Each file’s verdict" }, body);
  const assignment = h("input", { type: "text", id: "assignment", spellcheck: "false", oninput: update });
  const assignmentNote = h("p", { role: "status" });
  const saver = new Saver();
  const download = button("Download the marks as CSV", () => saver.csv("kfold-lab-marks.csv", csv));
  const onlyProblems = h("input", {
    type: "checkbox",
    onchange: ({ target }) => list.classList.toggle("problems", target.checked),
  });
  const filter = h("label", {}, onlyProblems, " Hide confirmed files");
  const picker = h("input", { type: "file", multiple: true, hidden: true });

  function update() {
    const done = rows.flatMap((row) => (row.mark ? { row, name: row.name, mark: row.mark } : []));
    const marks = lab.engine.markClass(
      done.map(({ name, mark }) => ({ name, mark })),
      assignment.value.trim(),
    );
    done.forEach(({ row }, index) => row.show(marks.files[index].mark));
    csv = marks.csv;
    const isRunning = done.length < rows.length;
    const tables = batch.tables.length > 0 ? ` Tables added: ${batch.tables.map(({ name }) => name).join(", ")}.` : "";
    setText(status, (isRunning ? `Checked ${done.length} of ${rows.length} files…` : marks.summary) + tables);
    bar.style.setProperty("--fill", String(done.length / rows.length));
    progress.hidden = !isRunning;
    download.disabled = isRunning;
    filter.hidden = rows.length < 2;
    setText(assignmentNote, marks.mistake ? `This link cannot be used. ${marks.mistake}` : ASSIGNMENT_HELP);
    assignmentNote.className = marks.mistake ? "caution" : "";
    if (!alone?.mark?.scenario || alone.mark.needsTime || alone.mark === opened) return;
    opened = alone.mark;
    // A run that lacked its table starts only when asked to.
    if (lab.setup.awaitedFile) lab.tablesChanged();
    lab.load(alone.mark.scenario);
  }

  /** @param {File[]} files */
  async function add(files) {
    const kinds = await Promise.all(files.map(isTable));
    const tables = files.filter((_, index) => kinds[index]);
    const results = files.filter((file, index) => !kinds[index] && !rows.some((row) => row.isOf(file)));
    const added = results.map((file) => new Row(file, batch));
    const waiting = rows.filter(({ mark }) => mark?.needsTable && tables.length > 0);
    batch.tables.push(...tables);
    if (added.length > 0) alone = added.length === 1 && rows.length === 0 ? added[0] : undefined;
    // The newest come first, so that they are in sight.
    rows.unshift(...added);
    body.prepend(...added.map(({ element }) => element));
    dialog.scrollTo(0, 0);
    for (const row of [...added, ...waiting]) row.check();
    update();
  }

  picker.addEventListener("change", () => {
    add([...(picker.files ?? [])]);
    picker.value = "";
  });
  const useShown = () => {
    assignment.value = lab.setup.scenario;
    update();
  };
  const dialog = openDialog(
    lab.app,
    "Check saved Results",
    h(
      "div",
      { class: "marks-assignment" },
      h("label", { for: assignment.id }, "Link of the assignment (optional)"),
      assignment,
      !lab.page && button("Use the open experiment", useShown),
      assignmentNote,
    ),
    h(
      "div",
      { class: "marks-head" },
      status,
      filter,
      button("Add Results or tables…", () => picker.click()),
      download,
      picker,
    ),
    saver.element,
    progress,
    list,
  );
  dialog.addEventListener("close", () => closing.abort());
  // On the site, a class's marks stay here while a link opens in a new tab.
  dialog.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (rows.length > 1 && lab.site) event.stopPropagation();
    else dialog.close();
  });
  lab.signal.addEventListener("abort", () => closing.abort(), { signal: closing.signal });
  closing.signal.addEventListener("abort", () => open.delete(lab));
  open.set(lab, add);
  return add;
}
