// Running jobs on the main thread, for printing.

import { SLOW_MILLIS } from "./slot.js";
import { ownTable } from "./tables.js";

/** The browser prints as soon as its handlers return, so there is no waiting for workers. */
const CATCH_UP_MILLIS = 400;

/** Runs what there is time for on this thread. @param {{ session: import("./types.js").Session, engine: import("./types.js").Engine }} lab */
export function workHere({ session, engine }) {
  const deadline = performance.now() + CATCH_UP_MILLIS;
  while (performance.now() < deadline) {
    const job = session.nextJob(10);
    if (!job) return;
    // Only workers hold the values of the user's own table.
    if (job.millis > SLOW_MILLIS || ownTable(job.scenario)) return session.retry(job.id);
    session.accept(engine.work(job));
  }
}
