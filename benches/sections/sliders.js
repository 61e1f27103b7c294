// From a slider to a new picture, for every learner and every lab.

import { learnerNames, restingPage } from "../pages.js";
import { atMost, median, millis, printTable, quantile } from "../report.js";

const LABS = ["stability", "intervals", "nfl", "splits", "tuning", "leaks", "compare"];
const TABLE_LEARNERS = ["ridge", "svr", "knn", "tree"];

export async function sliders(site) {
  const cases = [
    ...(await learnerNames(site)).map((name) => [`learner=${name}`, ["logistic", "forest"].includes(name) ? 100 : 50]),
    ...LABS.map((lab) => [`lab=${lab}`, 50]),
    ...TABLE_LEARNERS.map((name) => [`data=penguins&learner=${name}`, 100]),
    ["lab=evaluate", 100],
  ];
  const { page } = await restingPage(site);
  const rows = [];
  for (const [scenario, target] of cases) {
    const times = (await page.evaluate(timeSliders, [scenario, 40])).map((time) => time ?? Infinity);
    const slow = quantile(times, 0.95);
    rows.push([`\`${scenario}\``, millis(median(times)), millis(slow), ...atMost(slow, target, " ms")]);
  }
  await page.close();
  printTable(["Slider to new picture", "Median", "95th percentile", "Target", "Verdict"], rows);
}

/** Runs in the page. The first three sliders take turns, each moving while the last move's results still stream. */
export async function timeSliders([scenario, moves]) {
  const { probe } = window;
  const opened = probe.open(scenario);
  await probe.until(opened, () => probe.pictured(opened));
  const times = [];
  for (let move = 0; move < moves; move++) {
    await new Promise((resolve) => setTimeout(resolve, 30 + (move % 17)));
    const ranges = [...probe.lab().shadowRoot.querySelectorAll('.field [type="range"]')];
    const shown = ranges.filter((range) => range.checkVisibility()).slice(0, 3);
    const range = shown[move % shown.length];
    const start = performance.now();
    range.stepUp(Math.floor(move / (2 * shown.length)) % 2 === 0 ? 1 : -1);
    range.dispatchEvent(new Event("input", { bubbles: true }));
    times.push(await probe.until(start, () => probe.pictured(start), 3000));
  }
  return times;
}
