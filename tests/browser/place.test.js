// A picture belongs to one scenario, a setting stays as it was set, and Back and reload return to the same place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { termNamed } from "../../www/glossary/terms.js";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { button, holdWorkers, resultOf, untilState, untilTrials, value } from "./support/page.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const field = (page, key) => page.locator(`.field:has([name="${key}"])`);
const untilScenario = (page, part) =>
  page.waitForFunction((part) => document.querySelector("kfold-lab").result?.scenario.includes(part), part);

test("the last picture stands in for a slider's next, but never for another table's or learner's", async () => {
  const page = await site.open("#data=engel&learner=tree&k=2&n=9&trials=20", still);
  await settled(page);
  const shown = () =>
    page.locator(".stage canvas").evaluateAll((all) => all.filter((it) => getComputedStyle(it).opacity > 0).length);
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await setControl(page, "n", 8);
  await page.locator(".headline.waiting").waitFor();
  assert.equal(await shown(), 3);
  for (const change of [() => setControl(page, "data", "moons"), () => page.goto(`${site.server.url}#data=own.csv~0123abcd`)]) {
    await change();
    await page.locator(".headline:not(.waiting)").waitFor();
    assert.equal(await shown(), 0);
  }
});

test("a menu that refuses a choice says why, and one that moves another setting says so", async () => {
  const page = await site.open("#data=engel&trials=20", still);
  const learner = page.locator('[name="learner"]');
  await learner.selectOption("logistic");
  assert.equal(await learner.inputValue(), "ridge");
  await field(page, "learner").locator(".field-error:not(:empty)").waitFor();
  await learner.selectOption("erm");
  await field(page, "learner").locator(".field-news:not(:empty)").waitFor();
  await learner.selectOption("tree");
  await page.getByRole("button", { name: /^In practice/ }).press("ArrowDown");
  await page.getByRole("link", { name: /^Error bars/ }).press("Enter");
  assert.match((await resultOf(page)).scenario, /^lab=intervals&.*data=engel/);
});

test("Back and reload keep the theme, the pin, a preset's note and the place on the page", async () => {
  const page = await site.open("#lab=stability", still);
  await page.locator(".presets .chip").first().click();
  await setControl(page, "trials", 20);
  await button(page, "Pin result").click();
  await setControl(page, "k", 3);
  await settled(page);
  const pinned = await page.locator(".pinned").textContent();
  assert.match(pinned, /k = \d+/);
  await setControl(page, "n", 4);
  await button(page, "Switch between light and dark").click();
  await page.goBack();
  await page.locator(".pinned", { hasText: pinned }).waitFor();
  await page.evaluate(() => scrollTo(0, 500));
  await page.waitForFunction(() => history.state.kfoldLab.scroll === 500);
  await page.reload();
  await settled(page);
  await page.waitForFunction(() => scrollY === 500);
  assert.equal(await page.locator(".app").getAttribute("data-theme"), "dark");
  assert.equal(await page.locator(".pinned").textContent(), pinned);
  const title = await page.locator(".presets .chip").first().textContent();
  assert.ok((await page.locator(".preset-note:visible").textContent()).includes(title));
});

test("Claims keeps its seed, its run and its place while an experiment is opened", async () => {
  const page = await site.open("#page=claims", { ...still, init: holdWorkers });
  await button(page, "Check again with a new seed").click();
  const seed = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("seed");
  const row = page.locator(".claim").nth(8);
  await row.locator("summary").click();
  await row.getByRole("link").scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await row.getByRole("link").click();
  assert.equal(value(await resultOf(page), "seed"), seed);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.goBack();
  await row.locator("details[open]").waitFor();
  await page.waitForFunction((top) => top > 0 && scrollY === top, top);
  await page.locator(".claims .count", { hasText: seed }).waitFor();
});

test("a paused run's bar agrees with its count, and the figures below offer to go on", async () => {
  const page = await site.open("#trials=1e9", still);
  await untilTrials(page, 10);
  await button(page, "Pause").click();
  await untilState(page, "paused");
  assert.equal(await page.getByRole("progressbar").getAttribute("aria-valuenow"), "0");
  await page.locator(".gallery .resume").first().click();
  await untilState(page, "running");
});

test("a new scenario attribute leaves no pin and no pace behind", async () => {
  const page = await site.host('<kfold-lab scenario="trials=20"></kfold-lab>', still);
  await settled(page);
  await button(page, "Pin result").click();
  await setControl(page, "pace", 1);
  await page.locator("kfold-lab").evaluate((lab) => lab.setAttribute("scenario", "k=3&trials=20"));
  await untilScenario(page, "k=3");
  assert.equal(await button(page, "Pin result").getAttribute("aria-pressed"), "false");
  assert.equal(await page.locator('[name="pace"]').getAttribute("aria-valuetext"), "Full speed");
});

test("the first arrow key moves the example from where it is, and the link keeps it there", async () => {
  const page = await site.open("#lab=stability&trials=20", still);
  await settled(page);
  const at = (page) => page.locator(".grip:visible").boundingBox();
  const before = await at(page);
  await page.locator("canvas.draggable").press("ArrowLeft");
  await page.waitForURL(/replay=1,/);
  await settled(page);
  const after = await at(page);
  assert.ok(Math.hypot(after.x - (before.x - 12), after.y - before.y) < 2, JSON.stringify([before, after]));
  await page.reload();
  await settled(page);
  assert.ok(Math.abs((await at(page)).x - after.x) < 2);
  assert.equal(await page.locator("canvas.draggable").evaluate((canvas) => getComputedStyle(canvas).touchAction), "auto");
});

test("a term explains itself on hover, on focus and on a tap, and the total is in sight", async () => {
  const page = await site.open("#trials=200", { ...still, hasTouch: true });
  await settled(page);
  const [term, tip] = [page.locator('.title [data-term="fold"]'), page.getByRole("tooltip")];
  for (const ask of ["hover", "focus", "tap"]) {
    await term[ask]();
    assert.ok((await tip.textContent()).includes(termNamed("fold").text));
    await page.keyboard.press("Escape");
    await tip.waitFor({ state: "detached" });
  }
  const numbers = async () => (await field(page, "k").locator(".field-note").textContent()).match(/\d+/g);
  assert.deepEqual(await numbers(), ["200", "20"]);
  await setControl(page, "hold", "m");
  assert.deepEqual(await numbers(), ["200"]);
  await page.locator(".introduction a").click();
  assert.match(page.url(), /#page=/);
});
