// Trials a second: the shipped wasm, the native command and the Python peers, taking turns.

import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { drivers } from "../../tests/browser/support/drivers.js";
import { root } from "../../tests/browser/support/server.js";
import { rateOver, timeRun } from "../pages.js";
import { atLeast, median, number, printTable } from "../report.js";

const ROUNDS = 9;
const SECONDS = 0.4;
const PEERS = ["scikit-learn", "NumPy", "Numba"];

/** `fastest` and `sklearn` are targets: multiples of the fastest peer and of scikit-learn. */
const WORKLOADS = [
  { name: "Ridge", scenario: "problem=curve&learner=ridge&degree=5&lambda=0.1&k=10&n=20&noise=0.3", fastest: 5, sklearn: 1000 },
  { name: "Nearest neighbours", scenario: "problem=threshold&learner=knn&t=5&k=10&n=20&noise=0.1", fastest: 3 },
  { name: "No Free Lunch", scenario: "lab=nfl&n=16&k=1", fastest: 2.5 },
  { name: "SVR", scenario: "problem=curve&learner=svr&degree=5&lambda=0.1&epsilon=0.1&k=5&n=10&noise=0.3", sklearn: 100 },
];

export async function throughput(site) {
  const { page } = await site.newPage();
  await page.goto(site.blank);
  const { open, skip } = drivers.find(({ name }) => name === "Firefox");
  const firefox = skip ? undefined : await open();
  const python = startPeers();
  try {
    await firefox?.goto(site.blank);
    const ours = {
      Chromium: (scenario) => page.evaluate(timeRun, [scenario, 1]),
      "Two workers": (scenario) => page.evaluate(timeRun, [scenario, 2]),
      ...(firefox && { Firefox: (scenario) => firefox.evaluate(`(${timeRun})(${JSON.stringify([scenario, 1])})`) }),
      Native: (scenario) => timeNative(scenario, 1),
      "Native, two threads": (scenario) => timeNative(scenario, 2),
    };
    const rates = [];
    for (const { scenario } of WORKLOADS) rates.push(await race(scenario, ours, python));
    print(rates);
  } finally {
    python.stop();
    await Promise.all([firefox?.close(), page.close()]);
  }
}

/** Each runner's rate in each round; null for a peer that has no kernel. */
async function race(scenario, ours, python) {
  const rates = Object.fromEntries([...Object.keys(ours), ...PEERS].map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const peer of PEERS) rates[peer].push(await python.rate(peer, scenario));
    for (const [name, time] of Object.entries(ours)) {
      const run = (trials) => time(`${scenario}&trials=${trials}`);
      const trials = Math.ceil(SECONDS * (rates[name].at(-1) ?? 1000));
      // Idle workers are closed, so a short run starts them again before the clock does.
      await run(Math.ceil(trials / 10));
      rates[name].push(await rateOver(SECONDS, run, trials));
    }
  }
  return rates;
}

function timeNative(scenario, threads) {
  const start = performance.now();
  execFileSync(join(root, "target/release/kfold-lab"), ["run", scenario, "--json", "--threads", String(threads)]);
  return performance.now() - start;
}

function startPeers() {
  const child = spawn(process.env.PYTHON ?? "python3", [join(root, "benches/peers/serve.py")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async rate(peer, scenario) {
      child.stdin.write(`${JSON.stringify({ peer, scenario, seconds: SECONDS })}\n`);
      const { value, done } = await replies.next();
      if (done) throw new Error(`The ${peer} peer stopped`);
      return JSON.parse(value).rate;
    },
    stop: () => child.stdin.end(),
  };
}

function print(rates) {
  const runners = [...PEERS, "Chromium", "Firefox", "Native", "Two workers"];
  const cells = (rounds) => runners.map((runner) => (rounds[runner]?.[0] ? number(median(rounds[runner])) : "–"));
  printTable(
    ["Trials a second", ...runners],
    WORKLOADS.map(({ name }, index) => [name, ...cells(rates[index])]),
  );

  const rows = WORKLOADS.flatMap(({ name, fastest, sklearn }, index) => {
    const rounds = rates[index];
    const row = (what, above, below, target) => {
      const ratios = rounds[above].map((rate, round) => rate / Math.max(...below.map((runner) => rounds[runner][round])));
      const range = `${number(Math.min(...ratios))} to ${number(Math.max(...ratios))}`;
      return [name, what, `${number(median(ratios))}×`, range, ...(target ? atLeast(median(ratios), target, "×") : ["", ""])];
    };
    return [
      fastest && row("Chromium ÷ the fastest peer", "Chromium", PEERS, fastest),
      sklearn && row("Chromium ÷ scikit-learn", "Chromium", ["scikit-learn"], sklearn),
      row("Chromium ÷ native", "Chromium", ["Native"], 0.6),
      row("Two workers ÷ one", "Two workers", ["Chromium"], 1.7),
      row("Two native threads ÷ one", "Native, two threads", ["Native"]),
    ].filter(Boolean);
  });
  printTable(["Workload", "Comparison", "Median round", "All rounds", "Target", "Verdict"], rows);
}
