// KfoldLab.run: a scenario's Result with no page.

import { loadEngine } from "./load.js";
import { MAX_WORKERS, runUntil } from "./pool.js";

/** @type {typeof KfoldLab.run} */
export async function run(scenario = "", options) {
  const workers = options?.workers;
  if (typeof scenario !== "string") throw new TypeError('The scenario must be a string, such as "k=10&n=20".');
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MAX_WORKERS)) {
    throw new RangeError(`workers must be a whole number from 1 to ${MAX_WORKERS}.`);
  }
  const loaded = await loadEngine();
  loaded.engine.check(scenario);
  const session = new loaded.engine.Session();
  for (const notice of session.load(scenario).notices) console.warn(`kfold-lab: ${notice}`);
  const result = () => {
    const { resultReady, failure } = session.status();
    if (failure) throw new Error(`A fit failed, so the run has stopped. ${failure}`);
    return resultReady ? session.result() : undefined;
  };
  return runUntil(loaded, session, result, { workers });
}
