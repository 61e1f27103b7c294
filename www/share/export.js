// Saving one figure: as a picture, as its numbers, or with the whole Result.

import { Saver } from "../ui/copy-and-save.js";
import { openDialog } from "../ui/dialog.js";
import { addStyles, button, h, spoken } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { fileName, saveResult } from "./result-file.js";
import css from "./share.css";

/** Enough for a full-width figure in print. */
const PNG_WIDTH = 2400;

/** @param {import("../model/lab.js").Lab} lab @param {string} figure */
export const exportButton = (lab, figure) => iconButton("download", "Export this figure", () => openExport(lab, figure));

/** @param {import("../model/lab.js").Lab} lab @param {string} figure */
function openExport(lab, figure) {
  addStyles(lab.root, css);
  const { session } = lab;
  // A host page does not open the settings in its address, so only the site's own address makes a link.
  session.setPage(lab.site ? location.href : "");
  const name = () => fileName(lab, figure, session.fewestTrials(figure));
  const title = lab.setup.figures.find(({ name }) => name === figure)?.title ?? figure;
  const saver = new Saver();
  const picture = h("img", { class: "export-preview", alt: spoken(title) });
  const unfinished = h("p", { class: "caution" }, "The run has not finished, so a saved file contains only the trials so far.");
  const dark = h("input", { type: "checkbox", checked: lab.dark, onchange: () => draw() });

  const draw = () => {
    const svg = session.svg(figure, dark.checked);
    picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    unfinished.hidden = session.status().done;
    return svg;
  };
  const savePng = async () => {
    draw();
    await picture.decode();
    const canvas = h("canvas", {
      width: PNG_WIDTH,
      height: Math.round((PNG_WIDTH * picture.naturalHeight) / picture.naturalWidth),
    });
    canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    saver.picture(`${name()}.png`, canvas);
  };
  /** @param {() => unknown} action */
  const attempt = async (action) => {
    try {
      await action();
    } catch (error) {
      saver.fail(/** @type {Error} */ (error).message);
    }
  };
  const buttons = Object.entries({
    SVG: () => saver.text(`${name()}.svg`, "image/svg+xml", draw()),
    PNG: savePng,
    CSV: () => saver.csv(`${name()}.csv`, session.csv(figure)),
    "Result as JSON": () => saveResult(lab, saver),
  }).map(([label, save]) => button(label, () => attempt(save)));

  const row = h(
    "div",
    { class: "save-row" },
    h("b", {}, "Save"),
    ...buttons,
    h("label", { class: "tick" }, dark, "Dark background"),
  );
  const dialog = openDialog(lab.app, "Export this figure", picture, unfinished, row, saver.element);
  const redraw = () => attempt(draw);
  lab.host.addEventListener("done", redraw);
  dialog.addEventListener("close", () => lab.host.removeEventListener("done", redraw));
  redraw();
}
