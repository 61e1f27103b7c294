// How long a user waits for each learner's first result, and for the claims' verdicts.

import { learnerNames, restingPage, within } from "../pages.js";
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
