// Keyboard, screen reader, reduced motion, both themes and a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, settled, useBrowser } from "./support/browser.js";
import { button, overflow, passFrames, pictures, resultOf, untilTrials, value } from "./support/page.js";

const site = useBrowser();
const labs = ["variance", "stability", "nfl", "intervals"].map((lab) => `lab=${lab}&trials=60`);
const pages = ["page=claims", "page=lesson", "page=teachers"];
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

for (const link of [...labs, ...pages, "trials=60&figure=histograms", "k=1&typo=1&trials=60"]) {
  test(`${link} passes axe-core in both themes, and fits a phone`, async () => {
    const page = await site.open(`#${link}`, { reducedMotion: "reduce" });
    await (link.startsWith("page") ? page.locator('[data-mode="page"] h1').waitFor() : settled(page));
    await page.locator("details.more").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`.site[data-theme="${colorScheme}"]`).waitFor();
      assert.deepEqual(await accessFaults(page), []);
    }
    await page.setViewportSize(phone.viewport);
    assert.equal((await overflow(page)).x, 0);
  });
}

test("each figure has a summary in words and a table, reached by keyboard", async () => {
  const page = await site.open("#trials=200");
  await settled(page);
  for (const figure of await page.locator("figure").all()) {
    assert.match(await figure.locator("canvas").getAttribute("aria-label"), /[.?] .*\d/);
    const opener = figure.getByRole("button", { name: "Description and data" });
    await opener.press("Enter");
    assert.ok((await page.locator("dialog tbody tr").count()) > 0);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.ok(await opener.evaluate((opener) => opener.matches(":focus")));
  }
  await button(page, "Description and data").click();
  assert.deepEqual(await accessFaults(page), []);
  await page.keyboard.press("Escape");
  await button(page, "Present").click();
  assert.deepEqual(await accessFaults(page), []);
});

test("Tab reaches every control", async () => {
  const page = await site.open("#trials=60");
  await settled(page);
  const controls = await page
    .locator(":is(a, button, input, select, summary, .term):visible:not(:disabled)")
    .evaluateAll((all) => {
      for (const control of all) control.addEventListener("focus", () => (control.dataset.reached = ""));
      return all.length;
    });
  for (let presses = 0; presses < controls + 3; presses++) await page.keyboard.press("Tab");
  assert.equal(await page.locator("[data-reached]").count(), controls);
});

test("the result is announced when it settles, and not while it streams", async () => {
  const page = await site.open("#trials=1e9");
  await untilTrials(page, 5000);
  const status = page.locator('.lab > [role="status"]');
  assert.equal(await status.textContent(), "");
  await button(page, "Pause").click();
  await status.filter({ hasText: /\d/ }).waitFor({ state: "attached" });
});

test("with reduced motion the animated figure stands still", async () => {
  const page = await site.open("#lab=nfl&trials=100", { reducedMotion: "reduce" });
  await settled(page);
  const before = await pictures(page);
  await passFrames(page, 30);
  assert.ok(JSON.stringify(await pictures(page)) === JSON.stringify(before));
});

test("on a phone, a tap moves a slider and reads a value", async () => {
  const page = await site.open("#trials=200", phone);
  await settled(page);
  await page.locator(".stage canvas").first().tap();
  assert.match(await page.locator(".tip:visible").textContent(), /\d/);
  await page.locator('.field:has([name="noise"]) [type="range"]').tap({ position: { x: 120, y: 15 } });
  assert.ok(value(await resultOf(page), "noise") > 0.3);
});
