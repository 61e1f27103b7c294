// The practice labs' defaults: against scikit-learn, and how soon their headlines settle.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../tests/browser/support/server.js";
import { rateOver, restingPage, timeRun } from "../pages.js";
import { atLeast, atMost, median, millis, number, printTable } from "../report.js";

const ROUNDS = 5;
const SECONDS = 1;

/** A headline has settled once what it quotes has no caution and a small standard error: for a share, half a point. */
const LABS = [
  { link: "lab=splits", quoted: "rmse_holdout", error: 0.001 },
  { link: "lab=tuning", quoted: "optimism_share" },
  ...[
    "learner=lasso&problem=linear&dim=20&active=3&rho=0.3&values=1,0.5,0.25,0.1,0.02&m=50&k=5",
    "learner=boost&tails=t&df=10&depth=1&rate=0.3&values=3,10,30,100&m=40&k=5",
  ].map((keys) => ({ link: `lab=tuning&${keys}`, quoted: "score_picked", target: 100 })),
  { link: "lab=compare", quoted: "says_either_repeated_t" },
  { link: "lab=leaks", quoted: "score_inside" },
  { link: "lab=leaks&m=50&dim=5000&keep=100&k=5", quoted: "score_inside", library: "numpy", target: 3 },
];

const peer = (...words) =>
  execFileSync(process.env.PYTHON ?? "python3", [join(root, "benches/peers/practice_serve.py"), ...words], { encoding: "utf8" });

export async function practice(site) {
  const { page } = await restingPage(site);
  const [speeds, waits] = [[], []];
  for (const { link, quoted, error = 0.005, library = "sklearn", target = 1000 } of LABS) {
    const { scenario } = await page.evaluate((link) => KfoldLab.run(`${link}&trials=1`), link);
    peer(library, scenario, "--check");
    const [ours, theirs, times] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      theirs.push(Number(peer(library, scenario, String(SECONDS))));
      ours.push(await rateOver(SECONDS, (trials) => page.evaluate(timeRun, [`${link}&trials=${trials}`, 1]), 1000));
    }
    for (let seed = 2; seed < 2 + ROUNDS; seed++) {
      times.push((await page.evaluate(timeHeadline, [`${link}&seed=${seed}`, quoted, error])) ?? Infinity);
    }
    await page.evaluate(() => window.probe.open("trials=1"));
    const ratio = median(ours.map((rate, round) => rate / theirs[round]));
    speeds.push([
      `\`${link}\``,
      library,
      number(median(theirs)),
      number(median(ours)),
      `${number(ratio)}×`,
      ...atLeast(ratio, target, "×"),
    ]);
    waits.push([`\`${link}\``, millis(median(times)), ...atMost(median(times), 2000, " ms")]);
  }
  await page.close();
  printTable(["Trials a second", "Peer", "Its rate", "One Chromium worker", "Median round", "Target", "Verdict"], speeds);
  printTable(["The headline settles", "Measured", "Target", "Verdict"], waits);
}

function timeHeadline([scenario, quoted, error]) {
  const { probe } = window;
  const start = probe.open(scenario);
  const isSettled = ({ se, caution } = {}) => se > 0 && se <= error && !caution;
  return probe.until(start, () => probe.pictured(start) && isSettled(probe.lab().result.estimates[quoted]), 10000);
}
