// Printing: every figure at rest and in light colours, even one that has never been on screen.

import { SLOW_MILLIS, tableRequestFor } from "../engine/slot.js";

/** The browser prints as soon as its handlers return, so there is no waiting for workers. */
const CATCH_UP_MILLIS = 400;

/** @param {import("../lab.js").Lab} lab @param {import("./painter.js").Painter} painter @param {() => void} showText */
export function handlePrinting(lab, painter, showText) {
  const prepare = () => {
    if (lab.page) return;
    painter.setPrinting(true);
    workHere(lab);
    showText();
    for (const card of painter.cards) card.draw(performance.now(), { phase: 1, dark: false, settled: true });
  };
  addEventListener("beforeprint", prepare, { signal: lab.signal });
  addEventListener("afterprint", () => painter.setPrinting(false), { signal: lab.signal });
}

/** Runs what there is time for on this thread. @param {Pick<import("../lab.js").Lab, "session" | "engine">} lab */
export function workHere({ session, engine }) {
  const deadline = performance.now() + CATCH_UP_MILLIS;
  while (performance.now() < deadline) {
    const job = session.nextJob(10);
    if (!job) return;
    // Only workers hold the values of someone's own table.
    if (job.millis > SLOW_MILLIS || tableRequestFor(job.scenario)) return session.retry(job.id);
    session.accept(engine.work(job));
  }
}
