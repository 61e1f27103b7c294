// Predict, then reveal: the right choice is whichever the live run lands in.

import { h } from "../ui/dom.js";
import { showAnswer } from "./answer.js";
import { PREDICT, REVEAL } from "./progress.js";

/** @param {number} index */
export const letter = (index) => "ABCD"[index];

/**
 * The question as it stands at one beat.
 * @param {import("./types.js").Step} step
 * @param {{ beat: number, picked?: number }} state
 * @param {{ onPick(index: number): void, onAnswer(): void }} listeners
 */
export function question(step, { beat, picked }, { onPick, onAnswer }) {
  /** @param {number} index */
  const pick = (index) => {
    labels.forEach((label, other) => label.classList.toggle("picked", other === index));
    onPick(index);
  };
  const labels = step.choices.map((text, index) =>
    h(
      "label",
      { class: index === picked && "picked" },
      h("input", { type: "radio", name: `prediction-${step.id}`, checked: index === picked, onchange: () => pick(index) }),
      h("b", { class: "letter", "aria-hidden": "true" }, letter(index)),
      text,
    ),
  );
  const legend = h("legend", {}, h("span", { class: "kicker" }, "Predict. "), step.question);
  const answer = h("div", { class: "answer", role: "status" });
  if (beat === REVEAL) {
    showAnswer(answer, step.runs, (results) => {
      const { right, text } = step.answer(...results);
      if (right !== undefined) {
        labels[right].classList.add("right");
        labels[right].append(h("span", { class: "mark" }, "✓ measured"));
      }
      return [`<strong>${verdict(picked, right)}</strong> `, ...text];
    }).then(onAnswer);
  }
  // Outside a form, Chromium keeps a shadow root's radio buttons, and all around them, after they are removed.
  return h(
    "form",
    { class: "question", onsubmit: (event) => event.preventDefault() },
    h("fieldset", { disabled: beat !== PREDICT }, legend, ...labels),
    answer,
  );
}

/** @param {number | undefined} picked @param {number | undefined} right */
function verdict(picked, right) {
  if (right === undefined) return "These trials do not settle the question.";
  if (picked === undefined) return "";
  return picked === right ? "As you predicted." : "Not what you predicted.";
}
