// What one trial costs on one worker in Chromium, as the sample grows to the limit.

import { learnerNames, rateOver, timeRun, within } from "../pages.js";
import { atMost, median, number, printTable } from "../report.js";

const SECONDS = 0.25;
const TIMEOUT_SECONDS = 8;
/** k and n: the usual size, ten times that, and both ends of the limit. */
const SIZES = [
  [10, 20],
  [10, 200],
  [10, 10_000],
  [100_000, 1],
];
const ROUNDS = 7;
const NEAR_LINEAR = ["ridge", "knn"];
const ONE_OUT = ["tree", "erm", "entropy", "memorise"];
/** The labs with m examples, and about their usual number. */
const PRACTICE = { splits: 50, tuning: 40, leaks: 30, compare: 60 };

export async function growth(site) {
  // One trial of a forest at the limit takes minutes.
  const names = (await learnerNames(site)).filter((name) => name !== "forest");
  let page;
  /** Microseconds a trial. Closing the page is the only way to stop a run that takes too long. */
  const cost = async (scenario) => {
    if (!page) {
      ({ page } = await site.newPage());
      await page.goto(site.blank);
      await page.evaluate(timeRun, ["trials=10000", 1]);
    }
    const time = (trials) => page.evaluate(timeRun, [`${scenario}&trials=${trials}`, 1]);
    const measure = async () => {
      // The first run also pays for starting up.
      const first = await time(1);
      if (first > 1000) return 1000 * first;
      return 1e6 / (await rateOver(SECONDS, time));
    };
    const micros = await within(TIMEOUT_SECONDS, measure());
    if (micros === Infinity) page = await page.close();
    return micros;
  };

  const costs = {};
  for (const name of names) {
    costs[name] = [];
    for (const [k, n] of SIZES) costs[name].push(await cost(`learner=${name}&k=${k}&n=${n}`));
  }
  const ratios = [];
  for (const name of NEAR_LINEAR) {
    // The three take turns, so that a busy host slows them alike.
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const each = (sizes) => cost(`learner=${name}&${sizes}`);
      const [usual, tenfold, single] = [await each("k=10&n=20"), await each("k=10&n=200"), await each("k=2000&n=1")];
      rounds.push([tenfold / usual, single / tenfold]);
    }
    ratios.push([name, "Ten times n", median(rounds.map(([growth]) => growth)), 12]);
    ratios.push([name, "Leave-one-out ÷ ten folds, m = 2,000", median(rounds.map(([, growth]) => growth)), 30]);
  }
  for (const name of ONE_OUT) {
    const rounds = [];
    for (let round = 0; round < 3; round++)
      rounds.push((await cost(`learner=${name}&k=10000&n=1`)) / (await cost(`learner=${name}&k=10&n=1000`)));
    ratios.push([name, "Leave-one-out ÷ ten folds, m = 10,000", median(rounds), 50]);
  }
  for (const [lab, m] of Object.entries(PRACTICE)) {
    ratios.push([`lab=${lab}`, `Ten times m = ${m}`, (await cost(`lab=${lab}&m=${10 * m}`)) / (await cost(`lab=${lab}&m=${m}`))]);
  }
  await page?.close();

  const cell = (micros) => (Number.isFinite(micros) ? number(micros) : `over ${TIMEOUT_SECONDS} s`);
  const sizes = SIZES.map(([k, n]) => `k = ${number(k)}, n = ${number(n)}`);
  printTable(
    ["µs a trial", ...sizes],
    names.map((name) => [`\`${name}\``, ...costs[name].map(cell)]),
  );
  printTable(
    ["Learner", "Comparison", "Measured", "Target", "Verdict"],
    ratios.map(([name, what, ratio, target]) => [
      `\`${name}\``,
      what,
      `${number(ratio)}×`,
      ...(target ? atMost(ratio, target, "×") : ["", ""]),
    ]),
  );
}
