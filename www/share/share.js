// The Share dialog: a live preview of what is shared, and every way to hand it on.

import { h } from "../dom.js";
import { markFiles } from "../marking/dialog.js";
import { carriedTable } from "../table/files.js";
import { Saver, copyBox } from "./outlet.js";
import { pickers } from "./pickers.js";
import { qrButton } from "./qr.js";
import { saveResult } from "./result-file.js";
import css from "./share.css";
import { elementSnippet, iframeSnippet, link, offlineCopy, reachable, script } from "./snippets.js";

const LOCAL =
  "This address works only on this computer. For a class, put the one-file copy on a web server and share from there.";

/** @param {import("../lab.js").Lab} lab */
export function openShare(lab) {
  lab.shell.addStyle(css);
  let scenario = lab.page ? lab.link : lab.setup.scenario;
  const picker = lab.page ? undefined : pickers(lab, () => update());
  const choice = () => ({ scenario, ...picker?.chosen() });
  const preview = h("kfold-lab", { scenario });
  const boxes = { link: copyBox("Link"), iframe: copyBox("Iframe"), element: copyBox("Script and element") };
  const qr = h("div");

  function update() {
    const chosen = choice();
    boxes.link.set(link(chosen));
    boxes.iframe.set(iframeSnippet(chosen, document.title));
    boxes.element.set(elementSnippet(chosen));
    qr.replaceChildren(qrButton(lab, link(chosen)));
    const { figure, controls, theme = lab.dark ? "dark" : "light" } = chosen;
    for (const [name, value] of Object.entries({ figure, controls, theme })) {
      if (value === undefined) preview.removeAttribute(name);
      else preview.setAttribute(name, value);
    }
  }
  // What the preview shows is what is shared, even after its own sliders move.
  preview.addEventListener("progress", ({ detail }) => {
    if (detail.scenario === scenario) return;
    scenario = detail.scenario;
    update();
  });

  const saver = new Saver();
  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick) => h("button", { type: "button", onclick }, label);
  const file = h("input", { type: "file", accept: ".json,application/json", multiple: true, hidden: true });
  file.addEventListener("change", () => {
    dialog.close();
    markFiles(lab, [...(file.files ?? [])]);
  });
  const table = lab.page ? undefined : carriedTable(lab);
  const carry = h("input", { type: "checkbox" });
  const copy = () => offlineCopy(choice(), carry.checked ? table?.markup : undefined);
  const saves = h(
    "div",
    { class: "saves" },
    h("b", {}, "Files"),
    button("One-file copy, for offline", () => saver.text("kfold-lab.html", "text/html", copy())),
    table && h("label", { class: "tick" }, carry, `Put ${table.name} in the copy`),
    button("The script, to host yourself", () => saver.text("kfold-lab.js", "text/javascript", script())),
    !lab.page && button("Save the Result as JSON", () => saveResult(lab, saver)),
    button("Check saved Results…", () => file.click()),
    file,
  );
  const ways = h(
    "div",
    { class: "ways" },
    ...Object.values(boxes).map((box) => box.element),
    h("div", { class: "take-away" }, qr, saves),
    saver.element,
    table && h("p", { class: "aside" }, `A link does not hold your table: it asks its reader for ${table.name}.`),
    !reachable() && h("p", { class: "aside" }, LOCAL),
  );
  update();
  const shown = picker && h("div", { class: "shown" }, picker.element, h("div", { class: "preview" }, preview));
  const dialog = lab.shell.dialog("Share", h("div", { class: "share" }, shown, ways));
  dialog.classList.add(picker ? "share-lab" : "share-page");
}
