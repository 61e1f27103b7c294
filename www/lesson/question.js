// Predict, then reveal: the right choice is whichever the live run lands in.

import { h } from "../dom.js";
import { showAnswer, written } from "./answer.js";

export class Question {
  revealed = false;
  #step;
  #choices;
  #fieldset;
  #answer = h("div", { class: "answer", role: "status", tabindex: -1 });

  /** @param {import("./steps.js").Step} step @param {() => void} onReveal */
  constructor(step, onReveal) {
    this.#step = step;
    this.#choices = step.choices.map((text) => {
      const input = h("input", { type: "radio", name: `prediction-${step.id}` });
      return { input, label: h("label", {}, input, text) };
    });
    const legend = h("legend", {}, h("span", { class: "kicker" }, "Predict"), step.question);
    this.#fieldset = h("fieldset", {}, legend, ...this.#choices.map(({ label }) => label));
    const reveal = () => {
      this.revealed = true;
      this.#judge();
      this.#answer.focus({ preventScroll: true });
      button.remove();
      onReveal();
    };
    const button = h("button", { type: "button", class: "primary", onclick: reveal }, "Run the experiment");
    // Outside a form, Chromium keeps a shadow root's radio buttons, and all around them, after they are removed.
    this.element = h(
      "form",
      { class: "question", onsubmit: (event) => event.preventDefault() },
      this.#fieldset,
      button,
      this.#answer,
    );
  }

  #judge() {
    this.#fieldset.disabled = true;
    const picked = this.#choices.findIndex(({ input }) => input.checked);
    showAnswer(this.#answer, this.#step.runs, (results) => {
      const { right, text } = this.#step.answer(...results);
      if (right !== undefined) {
        const { label } = this.#choices[right];
        label.classList.add("right");
        label.append(h("span", { class: "mark" }, "✓ measured"));
      }
      return [written("", `<p><strong>${verdict(picked, right)}</strong> ${text}</p>`)];
    });
  }
}

/** @param {number} picked -1 for no prediction @param {number | undefined} right */
function verdict(picked, right) {
  if (right === undefined) return "Too close to call.";
  if (picked < 0) return "";
  return picked === right ? "As you predicted." : "Not what you predicted.";
}
