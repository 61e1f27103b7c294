// Works out an answer from live runs, in the shared pool.

import { h } from "../dom.js";
import { run } from "../engine/run.js";

/** Steps share scenarios, and a scenario always gives the same Result. @type {Map<string, import("../kfold-lab.js").Result>} */
const finished = new Map();

/** @param {string} scenario */
async function resultOf(scenario) {
  const result = finished.get(scenario) ?? (await run(scenario));
  finished.set(scenario, result);
  return result;
}

/** An element that holds the lesson's own HTML. Never give it a user's text. @param {string} className @param {string} html */
export const written = (className, html) => Object.assign(h("div", { class: className }), { innerHTML: html });

/**
 * Runs the scenarios and fills `box` with what `render` makes of them, or with what went wrong.
 * @param {HTMLElement} box
 * @param {string[]} scenarios
 * @param {(results: import("../kfold-lab.js").Result[]) => Node[]} render
 */
export async function showAnswer(box, scenarios, render) {
  box.dataset.state = "running";
  box.replaceChildren(h("p", {}, "Running the experiment…"));
  try {
    box.replaceChildren(...render(await Promise.all(scenarios.map(resultOf))));
    box.dataset.state = "done";
  } catch (error) {
    box.replaceChildren(h("p", {}, `The experiment did not finish. ${/** @type {Error} */ (error).message}`));
    box.dataset.state = "failed";
  }
}
