// This build against an earlier one, taking turns in one browser. `BASELINE` is the path of that build's kfold-lab.js.

import { readFileSync } from "node:fs";
import { rateOver, timeRun } from "../pages.js";
import { atLeast, median, number, printTable } from "../report.js";

const ROUNDS = 5;
const SECONDS = 0.2;
/** No workload may take more than a tenth longer. */
const LEAST_RATIO = 0.91;
const CASES = [
  ...["ridge", "knn&t=5", "svr", "logistic", "tree", "entropy", "erm", "majority", "memorise"].map((name) => `learner=${name}`),
  "problem=linear",
  "learner=knn&problem=curve",
  ...["nfl", "stability", "intervals", "splits", "tuning", "leaks", "compare"].map((lab) => `lab=${lab}`),
  "lab=leaks&leak=oversample",
  "lab=tuning&learner=knn",
  ...["ridge", "svr", "knn", "tree"].map((learner) => `data=penguins&learner=${learner}&draw=replacement`),
];

export async function baseline(site) {
  if (!process.env.BASELINE) return console.log("Set BASELINE to an earlier build's kfold-lab.js.\n");
  site.server.add("baseline.js", readFileSync(process.env.BASELINE, "utf8"));
  const pages = [];
  for (const address of [site.server.add("baseline.html", '<!doctype html><script src="baseline.js"></script>'), site.blank]) {
    pages.push((await site.newPage()).page);
    await pages.at(-1).goto(address);
  }
  const rows = [];
  for (const scenario of CASES) {
    const rates = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [side, page] of pages.entries()) {
        const run = (trials) => page.evaluate(timeRun, [`${scenario}&trials=${trials}`, 1]);
        const trials = Math.ceil(SECONDS * (rates[side].at(-1) ?? 100));
        // Idle workers are closed, so a short run starts one again before the clock does.
        await run(Math.ceil(trials / 10));
        rates[side].push(await rateOver(SECONDS, run, trials));
      }
    }
    const ratio = median(rates[1].map((rate, round) => rate / rates[0][round]));
    const micros = rates.map((side) => number(1e6 / median(side)));
    rows.push([`\`${scenario}\``, ...micros, `${number(ratio)}×`, ...atLeast(ratio, LEAST_RATIO, "×")]);
  }
  await Promise.all(pages.map((page) => page.close()));
  printTable(["µs a trial", "Baseline", "This build", "As fast", "Target", "Verdict"], rows);
}
