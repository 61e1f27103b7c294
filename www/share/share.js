// The Share dialog: a live preview of what is shared, and every way to hand it on.

import { loadEngine } from "../engine/load.js";
import { ownTable } from "../engine/tables.js";
import { markFiles } from "../marking/dialog.js";
import { Lab } from "../model/lab.js";
import { carriedTable } from "../table/files.js";
import { Saver, copyBox } from "../ui/copy-and-save.js";
import { openDialog } from "../ui/dialog.js";
import { addStyles, button, h, setAttribute } from "../ui/dom.js";
import { frameSize } from "./frame-size.js";
import { Pickers } from "./pickers.js";
import { qrButton } from "./qr.js";
import { saveResult } from "./result-file.js";
import css from "./share.css";
import { elementSnippet, iframeSnippet, link, offlineCopy, reachable, script } from "./snippets.js";

const LOCAL =
  "This address works only on this computer. For a class, put the one-file copy on a web server and share from there.";

/** @param {Lab} lab */
export function openShare(lab) {
  addStyles(lab.root, css);
  /** What is shared: the lab in the preview, once that has started. */
  let source = lab;
  const picker = lab.page ? undefined : new Pickers(lab, () => update());
  const choice = () => ({ scenario: lab.page ? lab.link : source.shown, ...picker?.chosen });
  const preview = h("kfold-lab", { scenario: choice().scenario });
  const boxes = { link: copyBox("Link"), iframe: copyBox("Iframe"), element: copyBox("Script and element") };
  const qr = h("div");

  function update() {
    const chosen = choice();
    boxes.link.set(link(chosen));
    boxes.element.set(elementSnippet(chosen));
    qr.replaceChildren(qrButton(lab, link(chosen)));
    const table = lab.page ? undefined : ownTable(source.setup.scenario) && source.setup.table?.name;
    carried.hidden = missing.hidden = !table;
    carriedName.textContent = `Put ${table} in the copy`;
    missing.textContent = `A link does not contain your table. Whoever opens the link is asked for ${table}.`;
    const { figure, controls, theme = lab.dark ? "dark" : "light" } = chosen;
    for (const [name, value] of Object.entries({ figure, controls, theme })) {
      if (value === undefined) preview.removeAttribute(name);
      else setAttribute(preview, name, value);
    }
    writeIframe();
  }
  const writeIframe = () => boxes.iframe.set(iframeSnippet(choice(), document.title, frameSize(preview)));
  /** What the preview shows is what is shared, whatever is done to it. */
  function followPreview() {
    const previewed = Lab.of(preview);
    if (!previewed || !picker) return;
    source = previewed;
    // The frame has to hold the headline and the caption, which change as results arrive.
    const story = source.root.querySelector(".story");
    if (story) new MutationObserver(writeIframe).observe(story, { childList: true, subtree: true });
    writeIframe();
    source.on("link", () => {
      picker.offer(source);
      update();
    });
    const showProgress = () => (unfinished.hidden = source.session.status().resultReady);
    source.on("activity", showProgress);
    showProgress();
  }

  const saver = new Saver();
  const file = h("input", { type: "file", accept: ".json,application/json", multiple: true, hidden: true });
  file.addEventListener("change", () => {
    dialog.close();
    markFiles(lab, [...(file.files ?? [])]);
  });
  const carry = h("input", { type: "checkbox" });
  const carriedName = h("span");
  const carried = h("label", { class: "tick" }, carry, carriedName);
  const missing = h("p", { class: "aside" });
  const unfinished = h(
    "p",
    { class: "caution", hidden: true },
    "The run has not finished, so a saved Result contains only the trials so far.",
  );
  const copy = () => offlineCopy(choice(), carry.checked && !lab.page ? carriedTable(source) : undefined);
  const saves = h(
    "div",
    { class: "saves" },
    h("b", {}, "Files"),
    !lab.page && button("Save the Result as JSON", () => saveResult(source, saver)),
    unfinished,
    button("Check saved Results…", () => file.click()),
    button("Save the page as one offline file", async () => saver.text("kfold-lab.html", "text/html", await copy())),
    carried,
    button("Save the JavaScript file for your own site", async () =>
      saver.text("kfold-lab.js", "text/javascript", await script()),
    ),
    file,
  );
  const ways = h(
    "div",
    { class: "ways" },
    ...Object.values(boxes).map((box) => box.element),
    h("div", { class: "take-away" }, qr, saves),
    saver.element,
    missing,
    !reachable() && h("p", { class: "aside" }, LOCAL),
  );
  update();
  const shown = picker && h("div", { class: "shown" }, picker.element, h("div", { class: "preview" }, preview));
  const dialog = openDialog(lab.app, "Share", h("div", { class: "share" }, shown, ways));
  dialog.classList.add(picker ? "share-lab" : "share-page");
  loadEngine().then(followPreview);
}
