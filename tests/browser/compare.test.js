// The Compare lab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { value } from "./support/page.js";

const site = useBrowser();

test("each learner has its own controls, and changing one brings the other along only if it must", async () => {
  const page = await site.open("#lab=compare&repeats=2&trials=200", { reducedMotion: "reduce" });
  const headline = page.locator(".headline");
  await settled(page);
  assert.match(await headline.innerText(), /2×10 folds finds a winner.*false alarms/s);

  await setControl(page, "b.inputs", "all");
  const unequal = await settled(page);
  assert.ok(unequal.estimates.difference.value > 0.3);
  assert.match(await headline.innerText(), /^B is better/);
  assert.doesNotMatch(await headline.innerText(), /alarm/);

  await setControl(page, "b.learner", "erm");
  const moved = await settled(page);
  assert.deepEqual([value(moved, "b.learner"), value(moved, "problem")], ["erm", "threshold"]);

  await setControl(page, "b.learner", "ridge");
  assert.equal((await settled(page)).scenario, unequal.scenario);
});
