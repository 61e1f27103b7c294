// The dialog in which a table is dropped, picked or pasted, and then previewed.

import { Unsettled, ownTable } from "../engine/tables.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { ambiguityLine, offerButtons } from "./ambiguity.js";
import { accepting, openTable, reopenTable, tableFile } from "./files.js";
import { keptNote } from "./kept-note.js";
import { preview } from "./preview.js";

let pasted = 0;
const pastedName = () => (++pasted === 1 ? "Pasted table" : `Pasted table ${pasted}`);

/** @param {import("../model/lab.js").Lab} lab @param {File} [dropped] to open at once */
export function showTableDialog(lab, dropped) {
  const status = h("p", { class: "table-status", role: "status" });
  const shown = h("div");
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

  const picker = h("input", { type: "file", hidden: true, accept: ".csv,.tsv,.txt,.tab,.dat,.data,text/*" });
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
    button("Choose a CSV file…", () => picker.click(), { autofocus: true }),
    h("span", {}, "or drop one here,"),
    pad,
    picker,
    h("p", {}, "It never leaves this browser. Up to 20 MB, 100,000 rows and 200 columns."),
  );
  const done = button("Done", () => dialog.close(), { class: "primary" });
  const dialog = openDialog(
    lab.app,
    "Your own data",
    zone,
    status,
    shown,
    keptNote(lab, closed.signal, { ofAny: true }),
    h("div", { class: "table-done" }, done),
  );

  // Taking the text from the event spares the browser laying out megabytes of it.
  dialog.addEventListener("paste", (event) => {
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
    const focused = shown.querySelector(":focus")?.getAttribute("aria-label");
    const scrolled = shown.querySelector(".table")?.scrollTop ?? 0;
    const ambiguities = (ownTable(lab.setup.scenario)?.ambiguities ?? []).map((ambiguity) =>
      ambiguityLine(ambiguity, (offer) => reopenTable(lab, offer).catch((error) => report(error.message, true))),
    );
    shown.replaceChildren(...ambiguities, ...preview(lab.setup, edit));
    shown.querySelector(".table")?.scrollTo(0, scrolled);
    [...shown.querySelectorAll("input")].find((input) => input.getAttribute("aria-label") === focused)?.focus();
  }

  dialog.addEventListener("close", () => closed.abort());
  lab.on("setup", update, closed.signal);
  update();
  openFile(dropped);
}
