// One figure: its title, tools, canvas, caption and text alternative.

import { explained, setExplained } from "../glossary/explain.js";
import { exportButton } from "../share/export.js";
import { openDialog } from "../ui/dialog.js";
import { button, dataTable, h, setChildren, setText, spoken, typeset } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { Pointer } from "./pointer.js";

/** @typedef {import("../engine/types.js").FigureInfo} FigureInfo */

const SUMMARY_MILLIS = 1000;
/** Past this a bitmap costs memory and time, and looks no sharper. */
const MAX_RATIO = 4;

export class Card {
  canvas = h("canvas", { role: "img" });
  /** Where the lead figure's options go. */
  options = h("div", { class: "options" });
  /** The canvas is behind the session. */
  stale = true;
  /** The canvas does not yet show this scenario. */
  waiting = true;
  drawnAt = -Infinity;
  drawnPhase = 1;
  /** Only the part that changed was painted last time. */
  patched = false;
  /** The text alternative is behind the canvas. */
  undescribed = true;
  #describedAt = -Infinity;
  /** What the picture on the canvas is about. */
  #subject = "";
  #title = h("h2");
  #caption = h("span");
  /** The end of the caption, which depends on the results. */
  #finding = h("span", { class: "finding" });
  #actions = h("div", { class: "figure-actions" });
  #shortcuts = h("div", { class: "figure-actions shortcuts", role: "group", "aria-label": "What this figure shows" });
  #lab;
  #pointer;
  #plot;

  /** @param {import("../model/lab.js").Lab} lab @param {FigureInfo} info @param {boolean} visible @param {(figure: string) => void} onPresent */
  constructor(lab, info, visible, onPresent) {
    this.#lab = lab;
    this.visible = visible;
    this.info = info;
    this.#pointer = new Pointer(lab, this);
    const resume = button("Paused. Press to continue the run", () => lab.player.play(), { class: "resume" });
    const { marker, grip, tip } = this.#pointer;
    this.#plot = h("div", { class: "plot waiting" }, this.canvas, marker, grip, tip, resume);
    // The browser may drop a canvas's pixels, as when a laptop switches to a projector's graphics.
    this.canvas.addEventListener("contextrestored", () => {
      this.invalidate();
      lab.wake();
    });
    const present = iconButton("expand", "Present this figure", () => onPresent(info.name));
    present.classList.add("present");
    const tools = h(
      "div",
      { class: "tools" },
      iconButton("table", "Description and data", () => this.#showData()),
      exportButton(lab, info.name),
      present,
    );
    const head = h("div", { class: "figure-head" }, this.#title, this.#actions, tools);
    this.element = h(
      "figure",
      { class: "card", "data-figure": info.name },
      head,
      this.options,
      this.#shortcuts,
      this.#plot,
      h("figcaption", {}, h("p", { class: "caption" }, this.#caption, " ", this.#finding)),
    );
  }

  /** @param {FigureInfo} info */
  update(info) {
    if (this.#actions.childElementCount === 0 || JSON.stringify(info.actions) !== JSON.stringify(this.info.actions)) {
      this.#actions.replaceChildren(...info.actions.map((action) => this.#actionButton(action)));
    }
    this.#showShortcuts(info.shortcuts);
    this.info = info;
    this.element.dataset.place = info.place;
    setText(this.#title, info.title);
    setExplained(this.#caption, info.caption);
    // The last scenario's finding keeps its room, so that the plot holds still while a slider moves.
    this.#finding.style.visibility = "hidden";
    this.canvas.classList.toggle("draggable", info.draggable);
    if (info.draggable) this.canvas.tabIndex = 0;
    else this.canvas.removeAttribute("tabindex");
    // A faded picture stands in while a slider moves, but never for another lab, table, learner or axis.
    if (this.#subject !== this.#lab.setup.subject) this.#plot.classList.add("blank");
    this.#label("No results yet.");
    this.#pointer.hide();
    this.#describedAt = -Infinity;
    this.waiting = this.undescribed = true;
    this.invalidate();
  }

  /** Asks for a redraw in the next frame. */
  invalidate() {
    this.stale = true;
    this.drawnAt = -Infinity;
  }

  /** @param {number} now @param {{ phase: number, dark: boolean, settled: boolean }} look */
  draw(now, { phase, dark, settled }) {
    const { clientWidth: width, clientHeight: height } = this.#plot;
    this.stale = this.patched = false;
    this.drawnPhase = phase;
    if (width === 0 || height === 0) return;
    const slideScale = this.#plot.getBoundingClientRect().width / this.#plot.offsetWidth;
    const ratio = Math.min(devicePixelRatio * Math.max(Math.round(slideScale * 20) / 20, 1), MAX_RATIO);
    // Text in the plot grows with the text around it, which the style sheet sizes for the screen.
    const textScale = parseFloat(getComputedStyle(this.#plot).fontSize) / 14;
    // A picture at rest is painted whole, so that it never depends on those before it.
    const patch = (this.patched = (phase < 1 || !settled) && this.drawnAt > -Infinity);
    this.waiting = !this.#lab.session.draw(this.info.name, this.canvas, { width, height, ratio, dark, textScale, phase, patch });
    this.#plot.classList.toggle("waiting", this.waiting);
    if (this.waiting) return;
    this.#subject = this.#lab.setup.subject;
    this.#plot.classList.remove("blank");
    this.drawnAt = now;
    this.#pointer.refresh();
  }

  /** Brings the text alternative up to date: at once if `settled`, else now and then. @param {number} now @param {boolean} settled */
  describe(now, settled) {
    if (!settled && (this.waiting || now - this.#describedAt < SUMMARY_MILLIS)) return;
    const [summary, finding] = this.#lab.session.describe(this.info.name).marked;
    this.#label(summary);
    setExplained(this.#finding, finding);
    this.#finding.style.visibility = "";
    this.#describedAt = now;
    this.undescribed = false;
  }

  /** @param {string} summary */
  #label(summary) {
    const hint = this.info.draggable ? " Arrow keys move the point." : "";
    this.canvas.setAttribute("aria-label", spoken(`${this.info.title.replace(/[^?]$/, "$&.")} ${summary}${hint}`));
  }

  /** @param {FigureInfo["actions"][number]} action */
  #actionButton({ name, label }) {
    const onclick = () => {
      this.#lab.session.act(name);
      this.#lab.player.hold({ animate: true });
    };
    return button(typeset(label), onclick);
  }

  /** A button that stays keeps its element, and so the focus. @param {FigureInfo["shortcuts"]} shortcuts */
  #showShortcuts(shortcuts) {
    const old = [...this.#shortcuts.querySelectorAll("button")];
    const buttons = shortcuts.map(({ label, edit, chosen }) => {
      const element = old.find(({ textContent }) => textContent === label) ?? h("button", { type: "button" }, label);
      element.onclick = () => this.#lab.load(edit);
      element.setAttribute("aria-pressed", String(chosen));
      return element;
    });
    setChildren(this.#shortcuts, buttons);
    this.#shortcuts.hidden = buttons.length === 0;
  }

  #showData() {
    const { name, title, caption } = this.info;
    const { marked, table } = this.#lab.session.describe(name);
    const [summary, finding] = marked;
    const prose = [`${caption} ${finding}`.trim(), summary].map((text) => h("p", {}, explained(text)));
    openDialog(this.#lab.app, title, ...prose, dataTable(table, `Data of ${title}`));
  }
}
