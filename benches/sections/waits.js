// How long a user waits for each learner's first result, for the learners' ranking, and for the claims' verdicts.

import { settled } from "../../tests/browser/support/browser.js";
import { installProbe, learnerNames, restingPage, within } from "../pages.js";
import { atMost, median, millis, number, printTable } from "../report.js";

const TABLE_LEARNERS = ["ridge", "svr", "logistic", "knn", "tree", "majority"];

export async function learners(site) {
  const cases = [
    ...(await learnerNames(site)).map((name) => [`learner=${name}`, 300]),
    ...TABLE_LEARNERS.map((name) => [`data=penguins&learner=${name}`, 500]),
  ];
  const { page } = await restingPage(site);
  const rows = [];
  for (const [scenario, target] of cases) {
    const times = [];
    for (const seed of [2, 3, 4]) times.push((await page.evaluate(timeFirstResult, `${scenario}&seed=${seed}`)) ?? Infinity);
    rows.push([`\`${scenario}\``, millis(median(times)), ...atMost(median(times), target, " ms")]);
  }
  await page.close();
  printTable(["Scenario", "Measured", "Target", "Verdict"], rows);
}

/** A result is an error rate with its standard error, and the lead figure drawn. */
function timeFirstResult(scenario) {
  const { probe } = window;
  const start = probe.open(scenario);
  const refusal = probe.find(".notice.error");
  if (refusal) throw new Error(`${scenario}: ${refusal.textContent}`);
  return probe.until(start, () => probe.pictured(start) && probe.lab().result.estimates.error_rate.se !== null, 3000);
}

export async function ranking(site) {
  const runs = [];
  for (const seed of [2, 3, 4]) {
    const { page } = await site.newPage({ init: installProbe });
    await page.goto(`${site.server.url}#seed=${seed}`);
    await settled(page);
    runs.push(await page.evaluate(timeRanking, (await learnerNames(site)).length - 1));
    await page.close();
  }
  const [time, widest] = ["time", "widest"].map((key) => Math.max(...runs.map((run) => run[key] ?? Infinity)));
  printTable(
    ["Slowest of three seeds", "Measured", "Target", "Verdict"],
    [
      ["Every bar within ±3%", millis(time), ...atMost(time, 5000, " ms")],
      ["The widest bar after 5 s", `±${number(100 * widest)}%`, ...atMost(100 * widest, 3, "%")],
    ],
  );
}

/** Reads the bars from the figure's description. The forest has none. */
async function timeRanking(bars) {
  const { probe } = window;
  const figure = probe.find('[data-figure="learners"]');
  const widest = () => {
    const found = [...figure.querySelector("canvas").ariaLabel.matchAll(/([\d.]+) ± (\d+(?:\.\d+)?)/g)];
    return found.length < bars ? Infinity : Math.max(...found.map(([, value, se]) => se / value));
  };
  const start = performance.now();
  figure.scrollIntoView();
  const time = await probe.until(start, () => widest() <= 0.03, 15_000);
  await probe.until(start, () => performance.now() - start > 5000);
  return { time, widest: widest() };
}

export async function claims(site) {
  const { page } = await site.newPage();
  const start = performance.now();
  await page.goto(`${site.server.url}#page=claims`);
  const done = page.locator('.claims[data-state="done"]').waitFor({ timeout: 0 });
  const seconds = await within(
    60,
    done.then(() => (performance.now() - start) / 1000),
  );
  await page.close();
  const measured = Number.isFinite(seconds) ? `${number(seconds)} s` : "over 60 s";
  printTable(["", "Measured", "Target", "Verdict"], [["Every claim's trials run", measured, ...atMost(seconds, 30, " s")]]);
}
