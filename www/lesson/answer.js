// Fills in an answer with the numbers that the engine measures. No result is written into a lesson.

import { loadEngine } from "../engine/load.js";
import { runUntil } from "../engine/pool.js";
import { explained } from "../glossary/explain.js";
import { h } from "../ui/dom.js";

/**
 * An element that holds the lesson's own HTML, with its marked terms explained. Never give it a user's text.
 * @param {string} className @param {string} html
 */
export function written(className, html) {
  const element = Object.assign(h("div", { class: className }), { innerHTML: html });
  const seen = new Set();
  /** @param {Element} parent */
  const explain = (parent) => {
    for (const child of [...parent.childNodes]) {
      if (child instanceof Text) child.replaceWith(explained(child.data, seen));
      else if (child instanceof HTMLElement && !child.matches("a, .reading, .held")) explain(child);
    }
  };
  explain(element);
  return element;
}

/** The same request always gives the same digits, here and in the figure. @type {Map<string, import("../engine/types.js").Reading[]>} */
const finished = new Map();

/** @param {string} scenario @param {import("../engine/types.js").ReadingRequest[]} requests @param {AbortSignal} signal */
async function measure(scenario, requests, signal) {
  const key = JSON.stringify([scenario, requests]);
  const known = finished.get(key);
  if (known) return known;
  const loaded = await loadEngine();
  signal.throwIfAborted();
  const session = new loaded.engine.Session();
  session.load(scenario);
  session.quote(requests);
  const settled = () => {
    const { failure } = session.status();
    if (failure) throw new Error(failure);
    const readings = session.readings();
    return readings.every((reading) => reading.settled) ? readings : undefined;
  };
  const readings = await runUntil(loaded, session, settled, { signal });
  finished.set(key, readings);
  return readings;
}

/**
 * Runs the experiment, and fills `box` with the answer or with what went wrong.
 * @param {HTMLElement} box @param {string} scenario @param {import("./types.js").Answer} answer
 * @param {AbortSignal} signal stops the experiment
 * @param {(right: number | undefined) => string} [verdict] HTML that comes first, given the choice that the readings land in
 */
export async function showAnswer(box, scenario, { readings: requests, answer }, signal, verdict = () => "") {
  box.dataset.state = "running";
  box.replaceChildren(h("p", {}, "Running the experiment…"));
  try {
    const readings = await measure(scenario, Object.values(requests), signal);
    const texts = Object.keys(requests).map((name, index) => [name, `<b class="reading">${readings[index].text}</b>`]);
    const cautions = [...new Set(readings.flatMap(({ caution }) => caution ?? []))];
    const counts = readings.flatMap(({ above }) => above ?? []);
    const right = counts.length === readings.length ? counts.reduce((sum, count) => sum + count, 0) : undefined;
    box.replaceChildren(
      written("", `<p>${verdict(right)} ${answer(Object.fromEntries(texts))}</p>`),
      ...cautions.map((caution) => h("p", { class: "caution" }, explained(caution))),
    );
    box.dataset.state = "done";
  } catch (error) {
    box.replaceChildren(h("p", {}, `The experiment did not finish. ${/** @type {Error} */ (error).message}`));
    box.dataset.state = "failed";
  }
}
