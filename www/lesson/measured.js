// Turns a live run's estimates into words and verdicts, by the engine's one rule. No result is written into a lesson.

/**
 * @typedef {import("../kfold-lab.js").Estimate & { unit?: string }} Estimate
 * @typedef {(string | Estimate)[]} Words text whose estimates are still to be said
 */

/** @type {import("../engine/types.js").Engine} */
let engine;

/** Call before any answer is worked out. @param {typeof engine} loaded */
export function useRuleOf(loaded) {
  engine = loaded;
}

/** @param {Estimate | number} x @returns {Estimate} */
const exact = (x) => (typeof x === "number" ? { value: x, se: 0 } : x);

/**
 * The engine works out every statistic and its standard error: src/session/statistics.rs lists them.
 * @param {string} name @param {(Estimate | number)[]} parts
 */
export const statistic = (name, ...parts) => engine.statistic(name, parts.map(exact));

/** @param {string} name */
const operator = (name) => (/** @type {Estimate | number} */ a, /** @type {Estimate | number} */ b) => statistic(name, a, b);
export const [plus, minus, times, over] = ["sum", "difference", "product", "quotient"].map(operator);

/** @param {Estimate} x @param {Estimate | number} other */
export const compare = (x, other) => engine.compare(x, exact(other));

/** How many of the rising cuts lie below the estimate; undefined if that is undecided. @param {Estimate} x @param {(Estimate | number)[]} cuts */
export function band(x, cuts) {
  const sides = cuts.map((cut) => compare(x, cut));
  return sides.includes("unclear") ? undefined : sides.filter((side) => side === "above").length;
}

/** @param {Estimate} share @returns {Estimate} */
export const percent = (share) => ({ ...share, unit: "%" });

/** A template whose values may be estimates. @param {TemplateStringsArray} texts @param {(string | Estimate | Words)[]} values @returns {Words} */
export const words = (texts, ...values) => texts.flatMap((text, index) => [text, values[index] ?? ""]).flat();

/** @param {(Estimate | Words)[]} items @returns {Words} */
export const listed = (items) =>
  items.flatMap((item, index) => [index === 0 ? "" : index < items.length - 1 ? ", " : " and ", item]).flat();

/** The words as HTML, followed by any caution that their estimates carry. @param {Words} parts */
export function said(parts) {
  const estimates = parts.filter((part) => typeof part !== "string");
  const units = estimates.map(({ unit = "" }) => unit);
  const { texts, caution } = engine.say(estimates, units);
  const html = parts.map((part) => (typeof part === "string" ? part : `<b class="measured">${texts.shift()}</b>`));
  return `<p>${html.join("")}</p>${caution ? `<p class="caution">${caution}</p>` : ""}`;
}
