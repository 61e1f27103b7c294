// Printing: every figure at rest and in light colours, even one that has never been on screen.

import { workHere } from "../engine/work-here.js";

/** @param {import("../model/lab.js").Lab} lab @param {import("./painter.js").Painter} painter @param {() => void} showText */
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
