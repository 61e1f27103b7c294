// Changing the true curve on the page: by shape, by formula and by dragging.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, settled, useBrowser } from "./support/browser.js";
import { overflow, resultOf, value } from "./support/page.js";

const site = useBrowser();
const QUICK = "#k=2&n=5&trials=20";

async function openEditor(options) {
  const page = await site.open(QUICK, { reducedMotion: "reduce", ...options });
  await page.locator(".curve summary").click();
  return page;
}

const formula = async (page) => value(await resultOf(page), "f");
const heights = async (page) => (await formula(page)).slice("through(".length, -1).split(",").map(Number);

test("every lab with a curve offers it, and its panel still fits", async () => {
  const page = await site.open(QUICK);
  for (const lab of ["variance", "stability", "intervals", "splits", "tuning", "compare"]) {
    await page.goto(`${site.server.url}#lab=${lab}&problem=curve&trials=2`);
    await page.waitForFunction((lab) => document.querySelector("kfold-lab").result?.scenario.includes(`lab=${lab}`), lab);
    assert.ok(await page.locator(".curve summary").isVisible(), lab);
    assert.equal(await page.locator(".controls").evaluate((panel) => panel.scrollHeight - panel.clientHeight), 0, lab);
  }
  await page.goto(`${site.server.url}#problem=linear&trials=2`);
  await page.locator(".curve").waitFor({ state: "detached" });
});

test("a shape or a formula changes the curve, and a bad formula leaves it", async () => {
  const page = await openEditor();
  await page.locator(".curve-shapes").getByRole("button", { name: "Step" }).click();
  assert.equal(await formula(page), "sign(x)");
  const box = page.locator('[name="f"]');
  await box.fill("2X + 1");
  await box.press("Enter");
  const drawn = await page.locator(".curve-plot polyline").getAttribute("points");
  for (const bad of ["2x +", "1/x", "<img src=x onerror=alert(1)>"]) {
    await box.fill(bad);
    await box.press("Enter");
    assert.match(await page.locator(".curve .field-error").textContent(), /character \d|x = 0/);
    assert.deepEqual([await formula(page), await box.inputValue()], ["2x+1", bad]);
    assert.equal(await page.locator(".curve-plot polyline").getAttribute("points"), drawn);
  }
  const result = await settled(page);
  assert.deepEqual(await settled(await site.open(page.url())), result);
});

test("a drag with the mouse moves one point, and one Back undoes it", async () => {
  const page = await openEditor();
  const { x, y, width, height } = await page.locator(".curve-plot").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y - 40, { steps: 5 });
  await page.mouse.up();
  assert.deepEqual(await heights(page), [0, -0.71, -1, -0.71, 2, 0.71, 1, 0.71, 0]);
  await page.goBack();
  await page.waitForFunction(() => !document.querySelector("kfold-lab").result.scenario.includes("f=through"));
  assert.equal(await formula(page), null);
});

test("a finger drags the curve without scrolling the page", async () => {
  const page = await openEditor({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  const plot = page.locator(".curve-plot");
  await plot.scrollIntoViewIfNeeded();
  const [box, devtools] = [await plot.boundingBox(), await page.context().newCDPSession(page)];
  const at = (share) => [{ x: box.x + box.width / 4, y: box.y + share * box.height }];
  for (const [type, touchPoints] of [
    ["touchStart", at(0.75)],
    ["touchMove", at(0.5)],
    ["touchMove", at(0.25)],
    ["touchEnd", []],
  ]) {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.waitForFunction(() => /f=through%280,-0.71,(1|0\.9\d|1\.0\d),/.test(location.hash));
  assert.equal((await overflow(page)).x, 0);
});

test("the keyboard and a screen reader can move each point", async () => {
  const page = await openEditor();
  await page.getByRole("slider", { name: "Height of the curve at x = −1" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal((await heights(page))[2], -0.8);
  assert.equal(await page.getByRole("slider", { name: "x = −0.5" }).getAttribute("aria-valuetext"), "−0.8");
  await page.mouse.move(0, 0);
  await settled(page);
  assert.deepEqual(await accessFaults(page), []);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator('[name="f"]:focus').count(), 1);
});
