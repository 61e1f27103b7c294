// The answer in words. It holds still while results stream, so that nothing under it jumps.

import { explained, setExplained } from "../glossary/explain.js";
import { lessons } from "../lesson/lessons.js";
import { Warnings } from "../table/warnings.js";
import { h, setText, unlinked } from "../ui/dom.js";

/** Every run is rough at first, so a caution waits this long unless the run has settled. */
const CAUTION_MILLIS = 1500;

/** The opening page's one plain line. */
export const introduction = () =>
  h(
    "p",
    { class: "introduction" },
    explained(
      "⟦Cross-validation⟧ tests a model on each part of the data in turn. This page measures how much its score varies. ",
    ),
    h("a", { href: lessons[0].address }, "New to this? Start here"),
  );

export class Headline {
  #title;
  #detail = h("p", { class: "detail" });
  #caution = h("p", { class: "caution" });
  #pinned = h("p", { class: "pinned" });
  #warnings = new Warnings();
  /** What the words on show are about. */
  #subject = "";
  #changedAt = 0;
  #width = 0;
  /** The lab and mode that the height was kept for. */
  #context = "";
  #lab;

  /** @param {import("../model/lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#title = h(lab.site ? "h1" : "p", { class: "title" });
    const words = h("div", {}, this.#title, this.#detail, this.#caution, this.#pinned, this.#warnings.element);
    this.element = h("div", { class: "headline", part: "headline" }, words);
    // It grows with its words but does not shrink, or a slider below it would move under the finger.
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      const kept = contentRect.width === this.#width ? parseFloat(this.element.style.minHeight) || 0 : 0;
      this.#width = contentRect.width;
      if (words.offsetHeight <= kept) return;
      // By the next frame the width may have changed again.
      requestAnimationFrame(() => (this.element.style.minHeight = `${words.offsetHeight}px`));
    });
    sizes.observe(words);
    lab.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** @param {string} context when this changes, the headline may shrink */
  scenarioChanged(context) {
    this.#changedAt = performance.now();
    if (context !== this.#context) this.element.style.minHeight = "";
    this.#context = context;
  }

  /** @param {number} trials @param {boolean} settled */
  update(trials, settled) {
    const { player, session, setup, view, presenting } = this.#lab;
    // Until the first results of a moving slider arrive, the last words stay, dimmed like the figures.
    const awaited = trials === 0 && !settled && player.playing && player.pace > 0 && this.#subject === setup.subject;
    const { title, detail, caution = "" } = session.headline();
    // A wait that comes with an explanation is a long one.
    const keep = awaited && !detail;
    this.element.classList.toggle("waiting", keep);
    if (keep) return;
    // Only a result stands in for the next one. The words of a wait are never dimmed.
    this.#subject = trials > 0 ? setup.subject : "";
    // One figure of one lab has nowhere to open a link.
    const words = (/** @type {string} */ text) => (view.figure || presenting ? unlinked(text) : text);
    setExplained(this.#title, words(title));
    setExplained(this.#detail, words(detail));
    this.#warnings.update(session.warnings(), !view.figure && !presenting);
    setText(this.#pinned, unlinked(session.pinSentence() ?? ""));
    const lasting = settled || this.#caution.textContent !== "" || performance.now() - this.#changedAt > CAUTION_MILLIS;
    setText(this.#caution, lasting ? words(caution) : "");
  }
}
