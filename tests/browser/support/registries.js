// Scenarios that between them use every lab, learner, problem and other choice that the engine offers.

import { nativeResult } from "./cli.js";

const TRIALS = 12;
/** A sweep only repeats other scenarios. */
const PASSED_OVER = ["sweep"];

/** The Result, or the refusal. */
function attempt(scenario) {
  try {
    return { result: nativeResult(`${scenario}&trials=${TRIALS}`) };
  } catch (error) {
    if (error.status !== 2) throw error;
    return { refusal: error.stderr };
  }
}

/** A wrong value is answered with the right ones. */
export function choices(scenario, key) {
  const { refusal = "" } = attempt(`${scenario}&${key}=-`);
  const listed = refusal.match(new RegExp(`${key} must be ((?:[\\w-]+, )*[\\w-]+(?: or [\\w-]+)?)(?:, not | for )`));
  return listed?.[1].split(/, | or /) ?? [];
}

/** The command line's Results. Each choice is in one, and each learner is on each of its problems. */
export function resultsOfEveryChoice() {
  const [results, tried] = [[], new Set()];
  const isNew = (id) => !tried.has(id) && tried.add(id);
  const queue = choices("", "lab").map((lab) => [`lab=${lab}`, `lab=${lab}`]);
  for (const [id, scenario] of queue) {
    const { result } = tried.has(id) ? {} : attempt(scenario);
    if (!result) continue;
    tried.add(id);
    results.push(result);
    const keys = new URLSearchParams(result.scenario);
    for (const [key, value] of keys) {
      if (key === "lab" || PASSED_OVER.includes(key) || !Number.isNaN(Number(value))) continue;
      const name = ["problem", "kernel"].includes(key) ? `${keys.get("learner")} ${key}` : key;
      tried.add(`${name}=${value}`);
      if (!isNew(`${keys.get("lab")} ${name}`)) continue;
      const base = name === key ? scenario : `${scenario}&learner=${keys.get("learner")}`;
      queue.push(...choices(base, key).map((choice) => [`${name}=${choice}`, `${base}&${key}=${choice}`]));
    }
  }
  return results;
}
