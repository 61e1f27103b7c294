// Pause, step, pace, seed, more trials, pin and Present.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import {
  button,
  holdWorkers,
  holdWorkersAgain,
  releaseWorkers,
  resultOf,
  spy,
  untilQuiet,
  untilState,
  untilTrials,
  value,
} from "./support/page.js";

const site = useBrowser();

test("Pause stops all work, Step adds one trial, and Play goes on", async () => {
  const page = await site.open("#trials=1e9&figure=histograms", { init: spy });
  await untilTrials(page, 1000);
  await button(page, "Pause").click();
  await untilQuiet(page);
  const { trials } = await resultOf(page);
  await button(page, "Step one trial").click({ clickCount: 2 });
  await untilTrials(page, trials + 2);
  await untilQuiet(page);
  assert.equal((await resultOf(page)).trials, trials + 2);
  await button(page, "Play").click();
  await untilTrials(page, trials + 1000);
});

test("stepping and pacing keep a finished run, and playing it again ends on the same digits", async () => {
  const page = await site.open("#lab=nfl&trials=5000&figure=trial", { reducedMotion: "reduce" });
  const first = await settled(page);
  await button(page, "Step one trial").click();
  await page.waitForURL(/replay=2/);
  await setControl(page, "pace", 2);
  assert.deepEqual(await resultOf(page), first);
  await button(page, "Play again").click();
  await untilTrials(page, 10);
  assert.ok((await resultOf(page)).trials < 5000);
  await setControl(page, "pace", 5);
  assert.deepEqual(await settled(page), first);
});

test("at the slowest pace a trial is animated and then counted", async () => {
  const page = await site.open("#lab=nfl&trials=100");
  await settled(page);
  const { frames, trials } = await page.locator("kfold-lab").evaluate(async (lab) => {
    const pace = Object.assign(lab.shadowRoot.querySelector('[name="pace"]'), { value: 0 });
    for (const type of ["input", "change"]) pace.dispatchEvent(new Event(type, { bubbles: true }));
    lab.shadowRoot.querySelector('[aria-label="Play again"]').click();
    const frames = new Set();
    while (lab.result.trials === 0) {
      if (frames.size < 3) frames.add(lab.shadowRoot.querySelector(".stage canvas").toDataURL());
      await new Promise(requestAnimationFrame);
    }
    return { frames: frames.size, trials: lab.result.trials };
  });
  assert.equal(trials, 1);
  assert.ok(frames >= 3);
  await untilTrials(page, 2);
});

test("More trials and New seed change the scenario, and done fires once for each", async () => {
  const init = () => addEventListener("done", ({ detail }) => (window.finished ??= []).push(detail));
  const page = await site.open("#learner=knn&trials=30", { init });
  const results = [await settled(page)];
  for (const name of ["More trials", "New seed"]) {
    await button(page, name).click();
    results.push(await settled(page));
  }
  assert.deepEqual(
    results.map(({ trials }) => trials),
    [30, 300, 300],
  );
  assert.deepEqual(results[1], await page.evaluate(() => KfoldLab.run("learner=knn&trials=300")));
  assert.notEqual(value(results[2], "seed"), value(results[1], "seed"));
  await button(page, "Play again").click();
  await settled(page);
  assert.deepEqual(await page.evaluate(() => window.finished), results);
});

test("a finished page asks for no more frames or jobs", async () => {
  const page = await site.open("#trials=200", { init: spy });
  await settled(page);
  await untilQuiet(page);
});

test("a pinned run stays in the lead figure until it is unpinned", async () => {
  const page = await site.open("#trials=200");
  await settled(page);
  await button(page, "Pin result").click();
  await setControl(page, "noise", 0.9);
  await settled(page);
  const canvas = await page.locator(".stage canvas").first().elementHandle();
  const pinned = await canvas.evaluate((canvas) => canvas.toDataURL());
  await button(page, "Pin result").click();
  await page.waitForFunction(([canvas, pinned]) => canvas.toDataURL() !== pinned, [canvas, pinned]);
});

test("Present shows one large figure, and its keys play, step, turn and leave", async () => {
  const page = await site.open("#trials=1e9");
  await untilTrials(page, 100);
  const link = page.url();
  await button(page, "Present").click();
  await page.waitForFunction(() => document.fullscreenElement);
  const figure = () => page.locator("figure").getAttribute("data-figure");
  const first = await figure();
  assert.ok((await page.locator("canvas").boundingBox()).width > 1100);
  assert.ok(await page.locator(".title").evaluate((title) => parseFloat(getComputedStyle(title).fontSize) >= 36));
  await page.keyboard.press("Space");
  await untilState(page, "paused");
  const { trials } = await resultOf(page);
  await page.keyboard.press("s");
  await untilTrials(page, trials + 1);
  await page.keyboard.press("PageDown");
  assert.notEqual(await figure(), first);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await figure(), first);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".stage figure").count(), 3);
  assert.equal(page.url(), link);
});

test("a change that makes trials slow says so at once, in full ink", async () => {
  const page = await site.open("#learner=svr&problem=linear&dim=100&n=2&trials=2", { init: holdWorkers });
  await releaseWorkers(page);
  await page.waitForFunction(() => document.querySelector("kfold-lab").result?.trials > 0);
  await holdWorkersAgain(page);
  const box = page.locator('.field:has([name="n"]) input:not([type="range"])');
  await box.fill("10000");
  await box.press("Enter");
  await page.locator(".headline:not(.waiting) .detail", { hasText: /\d+ seconds/ }).waitFor();
});
