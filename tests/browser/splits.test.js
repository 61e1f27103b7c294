// The Splits lab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";
import { value } from "./support/page.js";

const site = useBrowser();

test("the schemes follow the problem and their boxes, and any of them can be watched", async () => {
  const page = await site.open("#lab=splits&learner=knn&trials=300", { reducedMotion: "reduce" });
  await settled(page);
  const box = (name) => page.getByRole("checkbox", { name, exact: true });
  assert.equal(await box("Grouped").count(), 0);

  await setControl(page, "problem", "groups");
  await box("Leave-one-out").check();
  const result = await settled(page);
  assert.equal(value(result, "schemes"), "holdout,kfold,loo,grouped");
  assert.ok(result.estimates.bias_loo.value < -0.2);
  await page
    .getByText(/^Use grouped 10-fold here/)
    .first()
    .waitFor();

  await setControl(page, "show", "grouped");
  await page.getByRole("img", { name: /In trial 1, grouped 10-fold scores/ }).waitFor();
  assert.deepEqual(await accessFaults(page), []);
});
