// A link as a QR code, small in the Share dialog and large for a room.

/*! Includes lean-qr, Copyright (c) 2021-2025 David Evans, MIT licence. */
import { generate } from "lean-qr";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const SMALL_PIXELS = 150;

/** Black on white in either theme, which every scanner reads. @param {string} link */
function code(link) {
  const canvas = h("canvas", { class: "qr", role: "img", "aria-label": "QR code of the link" });
  generate(link).toCanvas(canvas, { on: [0, 0, 0], off: [255, 255, 255] });
  return canvas;
}

/** @param {import("../model/lab.js").Lab} lab @param {string} link */
export function qrButton(lab, link) {
  const enlarge = () => openDialog(lab.app, "Scan to follow along", code(link)).classList.add("room");
  try {
    const small = code(link);
    // A whole number of pixels to each cell keeps a small code readable.
    small.style.width = `${small.width * Math.max(Math.round(SMALL_PIXELS / small.width), 1)}px`;
    return h("button", { type: "button", class: "qr-button", onclick: enlarge }, small, "Enlarge for the room");
  } catch {
    return h("p", {}, "This link is too long for a QR code.");
  }
}
