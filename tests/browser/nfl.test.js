// The No Free Lunch lab and the claims page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";
import { button, headline, holdWorkers, holdWorkersAgain, overflow, releaseWorkers, untilState, value } from "./support/page.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const canvas = (page, figure) => page.locator(`[data-figure="${figure}"] canvas`);

test("the animation plays, and a search stops on a trial in which cross-validation chooses wrongly", async () => {
  const page = await site.open("#lab=nfl&figure=trial&trials=2000");
  await settled(page);
  await button(page, "Next trial").click();
  await page.waitForFunction(
    (picture) => (window.pictures ??= new Set()).add(picture.toDataURL()).size >= 5,
    await canvas(page, "trial").elementHandle(),
  );

  await button(page, "Next wrong choice").click();
  const described = page.getByRole("img", { name: /B was the wrong choice/ });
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
  await page.locator(".presets .chip", { hasText: "theorem" }).click();
  await setControl(page, "tilt", 1);
  await page
    .getByText(/37\.5%.*62\.5%.*50%/)
    .first()
    .waitFor();
  assert.equal(await page.locator(".stage figure").first().getAttribute("data-figure"), "theorem");
});

test("claims are decided as trials stream in, and each opens its experiment", async () => {
  const page = await site.open("#page=claims", { ...still, viewport: { width: 360, height: 740 }, init: holdWorkers });
  await page.locator('.claim[data-verdict="undecided"]').first().waitFor();
  await releaseWorkers(page);
  await page.locator('.claims[data-state="done"]').waitFor({ timeout: 240_000 });
  const ids = (verdict) =>
    page.locator(`.claim[data-verdict="${verdict}"]`).evaluateAll((rows) => rows.map((row) => row.dataset.claim));
  assert.deepEqual(await ids("differs"), ["lemma-5", "nfl-maximum", "nfl-between", "nfl-loo"]);
  assert.equal((await ids("holds")).length, 22);

  const row = page.locator('[data-claim="nfl-mse"]');
  await row.locator("summary").click();
  await row
    .getByRole("cell", { name: /0\.5646/ })
    .first()
    .waitFor();
  assert.equal((await overflow(page)).x, 0);
  assert.deepEqual(await accessFaults(page), []);

  await holdWorkersAgain(page);
  await button(page, "Check again with a new seed").click();
  await page.locator('.claim[data-verdict="undecided"]').first().waitFor();
  await row.getByRole("link").click();
  await untilState(page, "running");
  await releaseWorkers(page);
  await page.waitForFunction(() => document.querySelector("kfold-lab").result.estimates.mse_c);
});

test("in Present, the headline follows the figure on stage", async () => {
  const page = await site.open("#lab=nfl&trials=400");
  await settled(page);
  const first = await headline(page);
  await button(page, "Present").click();
  const theorem = page.locator('.stage [data-figure="theorem"]');
  for (let step = 0; step < 12 && !(await theorem.isVisible()); step++) await page.keyboard.press("ArrowRight");
  const alone = await site.open("#lab=nfl&trials=400&figure=theorem");
  await Promise.all([settled(page), settled(alone)]);
  assert.equal(await headline(page), await headline(alone));
  assert.notEqual(await headline(page), first);
});

test("no choice that stands beside a shared figure takes the figure away", async () => {
  const page = await site.open("#lab=nfl&dist=t&trials=100&figure=student&controls=dist,a", still);
  await page.locator("canvas").waitFor();
  const offered = await page.locator('[name="dist"] option').evaluateAll((all) => all.map(({ value }) => value));
  assert.ok(offered.includes("t"));
  for (const choice of offered) {
    await setControl(page, "dist", choice);
    assert.equal(await page.locator('.stage [data-figure="student"]').count(), 1, choice);
    assert.equal(await page.locator(".notice").count(), 0, choice);
  }
});
