// The snippets that put one step of a lesson in someone's notes or slides.

import css from "../share/share.css";
import { elementSnippet, iframeSnippet } from "../share/snippets.js";
import { copyBox } from "../ui/copy-and-save.js";
import { openDialog } from "../ui/dialog.js";
import { addStyles, h } from "../ui/dom.js";
import { stepLink } from "./links.js";

/** @param {import("../model/lab.js").Lab} lab @param {import("./types.js").Lesson} lesson @param {import("./types.js").Step} step */
export function showEmbed(lab, lesson, step) {
  addStyles(lab.root, css);
  const choice = { scenario: `${stepLink(lesson, step.id, lab.view.seed).slice(1)}&figure=step` };
  const boxes = Object.entries({ Iframe: iframeSnippet(choice, step.title), "Script and element": elementSnippet(choice) }).map(
    ([label, text]) => {
      const box = copyBox(label);
      box.set(text);
      return box.element;
    },
  );
  openDialog(lab.app, `Embed “${step.title}”`, h("div", { class: "ways" }, ...boxes));
}
