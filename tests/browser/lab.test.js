// The site's lab: its first screen, its controls and its URL.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { overflow, pictures, resultOf, untilTrials, value } from "./support/page.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const hash = (page) => new URL(page.url()).hash.slice(1);

test("opens running, with the answer, figures and controls on the first screen", async () => {
  const page = await site.open();
  await untilTrials(page, 2000);
  await page.getByRole("heading", { level: 1, name: /10 folds are worth [\d.]+ independent holdouts/ }).waitFor();
  assert.match(hash(page), /^lab=variance&.*learner=ridge&.*k=10&n=20&noise=0.3&.*seed=1&trials=100000$/);
  assert.equal(await page.locator(".stage canvas").count(), 3);
  const parts = page.locator('.stage canvas, .transport, .presets, [name="learner"], [name="k"], [name="n"], [name="noise"]');
  for (const part of await parts.all()) {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= 0 && y + height <= 720, `${await part.evaluate((element) => element.outerHTML)} is cut off`);
  }
  assert.equal((await overflow(page)).x, 0);
});

for (const [start, keys] of [
  ["lab=variance&trials=300", ["k", "n", "noise"]],
  ["lab=nfl&trials=2000", ["n", "k"]],
]) {
  test(`each slider of ${start} changes the numbers, the pictures and the URL`, async () => {
    const page = await site.open(`#${start}`, still);
    for (const key of keys) {
      const before = await settled(page);
      const drawn = await pictures(page);
      await page.locator(`.field:has([name="${key}"]) [type="range"]`).press("ArrowRight");
      const after = await settled(page);
      assert.ok(Number(value(after, key)) > Number(value(before, key)), key);
      assert.notDeepEqual(after.estimates, before.estimates);
      assert.deepEqual(after, await page.evaluate((text) => KfoldLab.run(text), after.scenario));
      for (const [name, picture] of Object.entries(await pictures(page))) assert.ok(picture !== drawn[name], `${key}: ${name}`);
      assert.equal(hash(page), after.scenario);
    }
  });
}

test("a learner brings its own parameters, under More", async () => {
  const page = await site.open("#trials=50");
  await page.getByText("More", { exact: true }).click();
  assert.ok(await page.locator('[name="lambda"]').isVisible());
  await page.locator('[name="learner"]').selectOption("knn");
  assert.ok(await page.locator('[name="t"]').isVisible());
  assert.equal(await page.locator('[name="lambda"]').count(), 0);
});

test("a typed value may have a decimal comma, and a bad one is explained and changes nothing", async () => {
  const page = await site.open("#n=7&trials=50");
  const type = async (key, text) => {
    const box = page.locator(`.field:has([name="${key}"]) [type="text"]`);
    await box.fill(text);
    await box.press("Enter");
  };
  await type("noise", "0,45");
  const { scenario } = await resultOf(page);
  assert.match(scenario, /noise=0\.45/);
  await type("k", "1");
  assert.match(await page.locator('.field:has([name="k"]) .field-error').textContent(), /\bk\b.*2/);
  assert.equal((await settled(page)).scenario, scenario);
  await type("k", "4");
  assert.equal(await page.locator('[aria-invalid="true"]').count(), 0);
  assert.equal(value(await resultOf(page), "n"), "7");
});

test("a link's bad value and unknown key are shown as text, and the rest is kept", async () => {
  const page = await site.open("?K=1&amp;N=7&<b>utm</b>=x&trials=5e1");
  const result = await settled(page);
  assert.deepEqual([value(result, "n"), result.trials], ["7", 50]);
  assert.match(await page.locator(".notice.error").textContent(), /\bk\b/);
  assert.match(await page.locator(".notice:not(.error)").textContent(), /<b>utm<\/b>/);
});

test("one drag is one history entry, and Back, Forward and reload restore the scenario", async () => {
  const page = await site.open("#trials=100");
  const first = await settled(page);
  const entries = await page.evaluate(() => history.length);
  const { x, y, width, height } = await page.locator('.field:has([name="noise"]) [type="range"]').boundingBox();
  await page.mouse.move(x + 0.4 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.9 * width, y + height / 2, { steps: 12 });
  await page.mouse.up();
  const dragged = await settled(page);
  assert.notEqual(dragged.scenario, first.scenario);
  assert.equal(await page.evaluate(() => history.length), entries + 1);
  for (const [move, result] of [
    ["goBack", first],
    ["goForward", dragged],
    ["reload", dragged],
  ]) {
    await page[move]();
    await page.waitForFunction((text) => document.querySelector("kfold-lab").result?.scenario === text, result.scenario);
    assert.deepEqual(await settled(page), result);
  }
});

test("after a burst of changes the figures are those of the last scenario alone", async () => {
  const page = await site.open("#trials=400", still);
  for (const noise of [0.9, 0.1, 0.7, 0.2, 0.5]) await setControl(page, "noise", noise);
  const result = await settled(page);
  const fresh = await site.open(`#${result.scenario}`, still);
  assert.deepEqual(await settled(fresh), result);
  // Axes hold still through small changes, so the bitmaps may differ where what they plot does not.
  const summaries = (page) => page.locator(".stage canvas").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  assert.deepEqual(await summaries(page), await summaries(fresh));
});

test("every preset of every lab opens cleanly and is marked", async () => {
  const page = await site.open();
  await page.locator("nav").waitFor();
  const opened = await page.locator(".app").evaluate((app) =>
    [...app.querySelectorAll('nav a[href^="#lab="]')].flatMap((link) => {
      link.click();
      return [...app.querySelectorAll(".presets .chip")].map((chip) => {
        const title = chip.textContent;
        chip.click();
        const marked = app.querySelector('.chip[aria-pressed="true"]')?.textContent === title;
        return { title, clean: marked && !app.querySelector(".notice") && !app.querySelector(".preset-note").hidden };
      });
    }),
  );
  assert.ok(opened.length >= 20);
  assert.deepEqual(
    opened.filter(({ clean }) => !clean),
    [],
  );
});

test("a ratio that is undefined never reads as NaN", async () => {
  const page = await site.open("#learner=memorise&words=1&trials=200");
  const { estimates } = await settled(page);
  assert.equal(estimates.ratio.value, null);
  assert.doesNotMatch(await page.locator(".app").ariaSnapshot(), /NaN/);
});

test("canvases have a bitmap pixel for each device pixel, and show values under the pointer", async () => {
  const page = await site.open("#trials=300", { deviceScaleFactor: 2 });
  await settled(page);
  const canvas = page.locator(".stage canvas").first();
  assert.equal(await canvas.evaluate((canvas) => canvas.width / canvas.clientWidth), 2);
  await canvas.hover();
  assert.match(await page.locator(".tip:visible").textContent(), /\d/);
});

test("a point of the stability lab moves by pointer and by arrow keys", async () => {
  const page = await site.open("#lab=stability&trials=100", still);
  await settled(page);
  const canvas = page.locator("canvas.draggable").first();
  const picture = () => canvas.evaluate((canvas) => canvas.toDataURL());
  for (const move of [() => canvas.click({ position: { x: 150, y: 80 } }), () => canvas.press("ArrowRight")]) {
    const before = await picture();
    await move();
    await page.waitForFunction(([canvas, before]) => canvas.toDataURL() !== before, [await canvas.elementHandle(), before]);
  }
});
