// KfoldLab.run: a scenario's Result with no page.

import { loadEngine } from "./load.js";
import { Client, MAX_WORKERS } from "./pool.js";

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
  /** @type {Client | undefined} */
  let client;
  try {
    for (const notice of session.load(scenario).notices) console.warn(`kfold-lab: ${notice}`);
    return await new Promise((resolve, reject) => {
      const onReply = () => session.status().resultReady && resolve(session.result());
      const onFailure = (/** @type {string} */ message) => reject(new Error(message));
      client = new Client(loaded, session, { workers, jobMillis: 40, onReply, onFailure });
      onReply();
    });
  } finally {
    client?.stop();
    session.free();
  }
}
