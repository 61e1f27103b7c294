// How quickly a dragged curve is answered, and what a typed formula costs.

import { rateOver, restingPage, timeRun } from "../pages.js";
import { atLeast, atMost, median, millis, number, printTable, quantile } from "../report.js";

const DRAGGED = ["lab=variance", "lab=stability", "lab=intervals", "lab=splits", "lab=tuning"];
const MOVES = 60;
/** Each formula, and its target as a share of the default's speed. */
const TYPED = [["sin(pi*x)+0", 0.5], ["sign(x-0.3)"], ["through(0,1,-1,0.5,0,1,0,-1,0)"]];
const [ROUNDS, SECONDS] = [5, 0.3];

export async function curve(site) {
  await dragging(site);
  await typing(site);
}

async function dragging(site) {
  const { page } = await restingPage(site);
  await page.locator(".curve summary").click();
  const rows = [];
  for (const lab of DRAGGED) {
    await page.evaluate(async (scenario) => {
      const opened = window.probe.open(scenario);
      await window.probe.until(opened, () => window.probe.pictured(opened));
    }, `${lab}&problem=curve&learner=ridge`);
    const plot = page.locator(".curve-plot");
    await plot.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await plot.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    const times = [];
    for (let move = 0; move < MOVES; move++) {
      await page.evaluate(watchNextMove);
      // Each height is new, so that nothing is remembered from an earlier move.
      await page.mouse.move(x + width / 2, y + height * (0.1 + (0.8 * move) / MOVES));
      times.push((await page.evaluate(() => window.answered)) ?? Infinity);
    }
    await page.mouse.up();
    const slow = quantile(times, 0.95);
    rows.push([`\`${lab}\``, millis(median(times)), millis(slow), ...atMost(slow, 50, " ms")]);
  }
  await page.close();
  printTable(["Dragged curve to new picture", "Median", "95th percentile", "Target", "Verdict"], rows);
}

/** Runs in the page: times the next move of the pointer, up to a picture of the curve that it asks for. */
function watchNextMove() {
  const { probe } = window;
  const before = probe.lab().result.scenario;
  window.answered = new Promise((resolve) => {
    const time = () => {
      const start = performance.now();
      resolve(probe.until(start, () => probe.pictured(start) && probe.lab().result.scenario !== before, 3000));
    };
    addEventListener("pointermove", time, { capture: true, once: true });
  });
}

async function typing(site) {
  const { page } = await site.newPage();
  await page.goto(site.blank);
  const rate = (f) => rateOver(SECONDS, (trials) => page.evaluate(timeRun, [`f=${f}&trials=${trials}`, 1]), 20_000);
  const shares = TYPED.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    const usual = await rate("sin(pi*x)");
    for (const [index, [f]] of TYPED.entries()) shares[index].push((await rate(f)) / usual);
  }
  await page.close();
  printTable(
    ["Typed formula, one worker", "Speed ÷ the default's", "Target", "Verdict"],
    TYPED.map(([f, target], index) => {
      const share = median(shares[index]);
      return [`\`${f}\``, `${number(share)}×`, ...(target ? atLeast(share, target, "×") : ["", ""])];
    }),
  );
}
