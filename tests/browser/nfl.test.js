// The No Free Lunch lab and the claims page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";
import { button, holdWorkers, holdWorkersAgain, releaseWorkers, overflow, untilState, value } from "./support/page.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const canvas = (page, figure) => page.locator(`[data-figure="${figure}"] canvas`);

test("the animation plays, and a search stops on a trial that fools cross-validation", async () => {
  const page = await site.open("#lab=nfl&figure=trial&trials=2000");
  await settled(page);
  await button(page, "Next trial").click();
  await page.waitForFunction(
    (picture) => (window.pictures ??= new Set()).add(picture.toDataURL()).size >= 5,
    await canvas(page, "trial").elementHandle(),
  );

  await button(page, "Next trial where CV is fooled").click();
  const described = page.getByRole("img", { name: /Fooled: C took B/ });
  const [, a, b] = (await described.getAttribute("aria-label")).replaceAll("−", "-").match(/A is (\S+) and B is (\S+)\. /);
  assert.ok(Math.abs(b) > Math.abs(a), `${a}, ${b}`);
});

test("estimators are built from percentiles, and the link holds them", async () => {
  const page = await site.open("#lab=nfl&figure=totals&controls=a,b&trials=2000", still);
  const before = await settled(page);
  await page.getByRole("slider", { name: "B’s percentile" }).fill("70");
  const after = await settled(page);
  assert.equal(value(after, "b"), "p70");
  assert.ok(after.estimates.mse_b.value < before.estimates.mse_b.value / 5);

  await button(page, "Add a percentile to A").click();
  await button(page, "Add a percentile to A").click();
  await page.getByRole("slider", { name: "Percentile 2 of A" }).press("ArrowRight");
  await button(page, "Remove a percentile from B").click();
  await page.waitForURL(/a=p50,p26&b=mean/);
  await setControl(page, "b", "p10,p50,p90");
  assert.equal(await page.getByRole("slider", { name: "Percentile 3 of B" }).inputValue(), "90");
});

test("a preset brings its figure, and tilting the prior makes cross-validation win", async () => {
  const page = await site.open("#lab=nfl&trials=100", still);
  await button(page, "All targets tie (theorem)").click();
  await page.getByRole("heading", { name: /ties with guessing/ }).waitFor();
  await setControl(page, "tilt", 1);
  await page.getByText("CV 37.5%, Anti-CV 62.5%, Guessing 50%").first().waitFor();
  assert.equal(await page.locator(".stage figure").first().getAttribute("data-figure"), "theorem");
});

test("claims are decided as trials stream in, and each opens its experiment", async () => {
  const page = await site.open("#page=claims", { ...still, viewport: { width: 360, height: 740 }, init: holdWorkers });
  await page.getByRole("heading", { level: 1, name: /undecided/ }).waitFor();
  await releaseWorkers(page);
  await page.locator('.claims[data-state="done"]').waitFor({ timeout: 240_000 });
  const ids = (verdict) =>
    page.locator(`.claim[data-verdict="${verdict}"]`).evaluateAll((rows) => rows.map((row) => row.dataset.claim));
  assert.deepEqual(await ids("differs"), ["lemma-5", "nfl-maximum", "nfl-between", "nfl-loo"]);
  assert.equal((await ids("holds")).length, 22);

  const row = page.locator('[data-claim="nfl-mse"]');
  await row.getByText("All 6 checks").click();
  await row.getByRole("cell", { name: /of the printed 0.5646/ }).waitFor();
  assert.equal((await overflow(page)).x, 0);
  assert.deepEqual(await accessFaults(page), []);

  await holdWorkersAgain(page);
  await button(page, "Check again with a new seed").click();
  await page.getByRole("heading", { level: 1, name: /undecided/ }).waitFor();
  await row.getByRole("link").click();
  await untilState(page, "running");
  await releaseWorkers(page);
  await page.getByRole("heading", { level: 1, name: /times worse than just taking the mean/ }).waitFor();
});

test("in Present, the headline follows the figure on stage", async () => {
  const page = await site.open("#lab=nfl&trials=400");
  await button(page, "Present").click();
  const theorem = page.getByText("All 64 targets on six inputs", { exact: true }).first();
  for (let step = 0; step < 12 && !(await theorem.isVisible()); step++) await page.keyboard.press("ArrowRight");
  await page.getByRole("heading", { name: "Over all targets, cross-validation ties with guessing." }).waitFor();
});
