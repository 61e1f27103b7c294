// The Splits lab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";
import { pictures, value } from "./support/page.js";

const site = useBrowser();

test("the schemes follow the problem and their boxes, and any of them can be shown in detail", async () => {
  const page = await site.open("#lab=splits&learner=knn&trials=300", { reducedMotion: "reduce" });
  await settled(page);
  const box = (name) => page.getByRole("checkbox", { name, exact: true });
  assert.equal(await box("Grouped").count(), 0);

  await setControl(page, "problem", "groups");
  await box("Leave-one-out").check();
  const result = await settled(page);
  assert.equal(value(result, "schemes"), "holdout,kfold,loo,grouped");
  assert.ok(result.estimates.bias_loo.value < -0.2);

  const before = await pictures(page);
  await setControl(page, "show", "loo");
  await settled(page);
  assert.notEqual((await pictures(page)).trial, before.trial);
  assert.deepEqual(await accessFaults(page), []);
});

test("each kind of folds is one click from the opening screen, also while presenting", async () => {
  const page = await site.open("#lab=splits&trials=100", { reducedMotion: "reduce" });
  await settled(page);
  const choose = async (name) => {
    await page.getByRole("button", { name, exact: true }).click();
    assert.equal(value(await settled(page), "show"), name.toLowerCase().split(" ")[0]);
  };
  await choose("Stratified");
  await page.locator('[data-figure="trial"]').getByRole("button", { name: "Present this figure" }).click();
  await choose("Grouped");
  await choose("Forward in time");
  assert.equal(await page.locator(".presenting figure").count(), 1);
});
