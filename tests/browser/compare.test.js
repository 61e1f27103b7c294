// The Compare lab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { headline, value } from "./support/page.js";

const site = useBrowser();

test("each learner has its own controls, and changing one brings the other along only if it must", async () => {
  const page = await site.open("#lab=compare&repeats=2&trials=200", { reducedMotion: "reduce" });
  await settled(page);
  const equal = await headline(page);

  await setControl(page, "b.inputs", "all");
  const unequal = await settled(page);
  assert.ok(unequal.estimates.difference.value > 0.3);
  assert.notEqual(await headline(page), equal);

  await setControl(page, "b.learner", "majority");
  const moved = await settled(page);
  assert.deepEqual([value(moved, "b.learner"), value(moved, "problem")], ["majority", "table"]);

  await setControl(page, "b.learner", "ridge");
  assert.equal((await settled(page)).scenario, unequal.scenario);
});
