// Predict, then reveal: the right choice is whichever the live run lands in.

import { explained } from "../glossary/explain.js";
import { h, typeset } from "../ui/dom.js";
import { showAnswer } from "./answer.js";
import { seeded } from "./links.js";
import { PREDICT, REVEAL } from "./progress.js";

/**
 * The question as it stands at one beat.
 * @param {import("./types.js").Step} step
 * @param {{ beat: number, picked?: number }} state
 * @param {{ seed?: string, signal: AbortSignal, onPick(index: number): void, onAnswer(): void }} options
 */
export function question(step, { beat, picked }, { seed, signal, onPick, onAnswer }) {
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
      h("kbd", { "aria-hidden": "true" }, String(index + 1)),
      h("span", {}, typeset(text)),
    ),
  );
  const legend = h("legend", {}, h("span", { class: "kicker" }, "Predict. "), explained(step.question));
  const answer = h("div", { class: "answer", role: "status" });
  /** @param {number | undefined} right */
  const verdict = (right) => {
    if (right === undefined) return "<strong>These trials are not enough to decide between the choices.</strong>";
    labels[right].classList.add("right");
    labels[right].append(h("span", { class: "mark" }, "✓ correct"));
    if (picked === undefined) return "";
    return `<strong>${picked === right ? "Your prediction was right." : "The result differs from your prediction."}</strong>`;
  };
  if (beat === REVEAL) showAnswer(answer, seeded(step.after.scenario, seed), step, signal, verdict).then(onAnswer);
  // Outside a form, Chromium keeps a shadow root's radio buttons, and all around them, after they are removed.
  return h(
    "form",
    { class: "question", onsubmit: (event) => event.preventDefault() },
    h("fieldset", { disabled: beat !== PREDICT }, legend, ...labels),
    answer,
  );
}
