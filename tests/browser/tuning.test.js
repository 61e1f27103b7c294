// The tuning lab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { value } from "./support/page.js";

const site = useBrowser();

test("the candidates follow the learner and what is typed, and an empty list is refused", async () => {
  const page = await site.open("#lab=tuning&k=3&trials=20", { reducedMotion: "reduce" });
  assert.equal((await settled(page)).candidates.length, 13);

  await setControl(page, "learner", "knn");
  assert.equal(value(await settled(page), "tune"), "t");
  await setControl(page, "values", "1 9 3");
  const { candidates } = await settled(page);
  assert.deepEqual(
    candidates.map(({ x }) => x),
    [9, 3, 1],
  );
  assert.equal(candidates[2].estimates.training.value, 0);

  await setControl(page, "values", "");
  await page.locator('[name="values"][aria-invalid="true"]').waitFor();
  assert.equal(value(await settled(page), "values"), "1,3,9");
});
