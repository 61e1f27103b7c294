// The Splits lab: its default beside a scikit-learn loop, and the wait for its headline.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../tests/browser/support/server.js";
import { rateOver, restingPage, timeRun } from "../pages.js";
import { atLeast, atMost, median, millis, number, printTable } from "../report.js";

const ROUNDS = 5;
const SECONDS = 0.5;

const peer = (...args) =>
  execFileSync(process.env.PYTHON ?? "python3", [join(root, "benches/peers/splits.py"), ...args], { encoding: "utf8" });

export async function splits(site) {
  peer("--check");
  const { page } = await site.newPage();
  await page.goto(site.blank);
  const { scenario } = await page.evaluate(() => KfoldLab.run("lab=splits&trials=1"));
  const run = (trials) => page.evaluate(timeRun, [`lab=splits&trials=${trials}`, 1]);
  const [theirs, ours, waits] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(Number(peer(scenario, String(SECONDS))));
    // Idle workers are closed, so a short run starts one again before the clock does.
    await run(500);
    ours.push(await rateOver(SECONDS, run, 2000));
  }
  await page.close();

  const resting = await restingPage(site);
  for (let round = 0; round < ROUNDS; round++) waits.push(await resting.page.evaluate(timeHeadline, `lab=splits&seed=${round + 1}`));
  await resting.page.close();
  const ratio = median(ours.map((rate, round) => rate / theirs[round]));
  printTable(
    ["The default", "Measured", "Target", "Verdict"],
    [
      ["scikit-learn, trials a second", number(median(theirs)), "", ""],
      ["Chromium, one worker", number(median(ours)), "", ""],
      ["Chromium ÷ scikit-learn", `${number(ratio)}×`, ...atLeast(ratio, 1000, "×")],
      ["Until the headline’s title last changes", millis(median(waits)), ...atMost(median(waits), 2000, " ms")],
    ],
  );
}

/** Runs in the page. */
async function timeHeadline(scenario) {
  const { probe } = window;
  const start = probe.open(scenario);
  let [title, changed] = ["", start];
  await probe.until(start, () => {
    const now = probe.find(".headline .title").textContent;
    if (now !== title) [title, changed] = [now, performance.now()];
    return probe.pictured(start) && probe.find(".app").dataset.state === "done";
  });
  return changed - start;
}
