// Works out an answer from live runs, in the shared pool.

import { loadEngine } from "../engine/load.js";
import { run } from "../engine/run.js";
import { explained } from "../glossary/explain.js";
import { h } from "../ui/dom.js";
import { said, useRuleOf } from "./measured.js";

/** Steps share scenarios, and a scenario always gives the same Result. @type {Map<string, import("../kfold-lab.js").Result>} */
const finished = new Map();

/** @param {string} scenario */
async function resultOf(scenario) {
  const result = finished.get(scenario) ?? (await run(scenario));
  finished.set(scenario, result);
  return result;
}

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
      else if (child instanceof HTMLElement && !child.matches("a, .measured, .held")) explain(child);
    }
  };
  explain(element);
  return element;
}

/**
 * Runs the scenarios and fills `box` with what `render` makes of them, or with what went wrong.
 * @param {HTMLElement} box
 * @param {string[]} scenarios
 * @param {(results: import("../kfold-lab.js").Result[]) => import("./measured.js").Words} render
 */
export async function showAnswer(box, scenarios, render) {
  box.dataset.state = "running";
  box.replaceChildren(h("p", {}, "Running the experiment…"));
  try {
    useRuleOf((await loadEngine()).engine);
    box.replaceChildren(written("", said(render(await Promise.all(scenarios.map(resultOf))))));
    box.dataset.state = "done";
  } catch (error) {
    box.replaceChildren(h("p", {}, `The experiment did not finish. ${/** @type {Error} */ (error).message}`));
    box.dataset.state = "failed";
  }
}
