// The dialog in which a table is dropped, picked or pasted, and then previewed.

import { Unsettled, ownTable } from "../engine/tables.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { ambiguityLine, offerButtons } from "./ambiguity.js";
import { TABLE_ENDINGS, accepting, openTable, reopenTable, tableFile } from "./files.js";
import { keptNote } from "./kept-note.js";
import { Preview } from "./preview.js";
import { sheetMenu } from "./sheet-menu.js";

let pasted = 0;
const pastedName = () => (++pasted === 1 ? "Pasted table" : `Pasted table ${pasted}`);

/** @param {import("../model/lab.js").Lab} lab @param {File} [dropped] to open at once */
export function showTableDialog(lab, dropped) {
  const status = h("p", { class: "table-status", role: "status" });
  const choices = h("div");
  const preview = new Preview(edit);
  /** @type {Blob | undefined} */
  let reading;
  const closed = new AbortController();
  // The opening page invites any table to be dropped on it, and a lesson has no lab in sight. Every other lab keeps a file.
  const { setup, site, view, page, engine } = lab;
  const isOpening = setup.lab === engine.labs()[0].name && !setup.table && !setup.awaitedFile;
  const rank = Boolean(dropped && site && !view.figure && (page || isOpening));

  /** @param {string} name @param {Blob} blob @param {string} [keys] that say how to read it */
  async function open(name, blob, keys = lab.setup.awaitedFile ? lab.setup.scenario : "") {
    reading = blob;
    report(`Reading ${name}…`);
    try {
      await openTable(lab, tableFile(lab, name, blob, keys), { rank });
      if (reading !== blob) return;
      report("");
      // The ranking, with any warnings, is behind the dialog.
      if (!lab.setup.simulates) dialog.close();
    } catch (error) {
      const message = `${name} was not loaded. ${/** @type {Error} */ (error).message}`;
      if (!dialog.open) return lab.notify(message);
      if (reading !== blob) return;
      report(message, true);
      const offers = error instanceof Unsettled ? error.offers : [];
      status.append(...offerButtons(offers, (offer) => open(name, blob, accepting(keys, offer))));
    }
  }

  /** @param {string} text */
  function report(text, error = false) {
    status.textContent = text;
    status.classList.toggle("error", error);
  }

  /** @param {File | undefined} file */
  const openFile = (file) => file && open(file.name, file);

  const picker = h("input", { type: "file", hidden: true, accept: `${TABLE_ENDINGS},.xls,text/*` });
  picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    picker.value = "";
  });
  const pad = h("textarea", { rows: 1, "aria-label": "Paste cells here", placeholder: "or paste cells here" });
  pad.addEventListener("input", () => {
    if (!pad.value.trim().includes("\n")) return;
    open(pastedName(), new Blob([pad.value]));
    pad.value = "";
  });
  const zone = h(
    "div",
    { class: "drop-zone" },
    button("Choose a file…", () => picker.click(), { autofocus: true }),
    h("span", {}, "or drop one here,"),
    pad,
    picker,
    h(
      "p",
      {},
      "You can use a CSV, Excel (.xlsx), OpenDocument (.ods) or ARFF file of up to 20 MB, 100,000 rows and 5,000 columns. The file stays on your computer.",
    ),
  );
  const done = button("Done", () => dialog.close(), { class: "primary" });
  const dialog = openDialog(
    lab.app,
    "Your own data",
    zone,
    status,
    sheetMenu(lab, closed.signal, (message) => report(message, Boolean(message))),
    choices,
    preview.element,
    keptNote(lab, closed.signal, { ofAny: true }),
    h("div", { class: "table-done" }, done),
  );

  // Taking the text from the event spares the browser laying out megabytes of it.
  dialog.addEventListener("paste", (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "search") return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    event.preventDefault();
    if (text.includes("\n") || !openFile(event.clipboardData?.files[0])) open(pastedName(), new Blob([text]));
  });
  dialog.addEventListener("drop", (event) => {
    if (openFile(event.dataTransfer?.files[0])) event.preventDefault();
  });

  /** @param {string} key @param {string} value */
  function edit(key, value) {
    const [refusal] = lab.set(key, value);
    report(refusal?.message ?? "", Boolean(refusal));
  }

  function update() {
    const ambiguities = (ownTable(lab.setup.scenario)?.ambiguities ?? []).map((ambiguity) =>
      ambiguityLine(ambiguity, (offer) => reopenTable(lab, offer).catch((error) => report(error.message, true))),
    );
    choices.replaceChildren(...ambiguities);
    preview.show(lab.setup);
  }

  dialog.addEventListener("close", () => closed.abort());
  lab.on("setup", update, closed.signal);
  update();
  openFile(dropped);
}
