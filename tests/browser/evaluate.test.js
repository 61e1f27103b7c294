// Your table: from the drop to the ranking, its warnings' links, the download, and stopping.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { accessFaults, settled, useBrowser } from "./support/browser.js";
import { native } from "./support/cli.js";
import { drop } from "./support/files.js";
import { holdWorkers, releaseWorkers, untilState } from "./support/page.js";
import { root } from "./support/server.js";

const site = useBrowser();
const path = (name) => join(root, "tests/fixtures/tables", name);

/** The Result, once its scenario matches. */
async function scored(page, wanted) {
  await page.waitForFunction((wanted) => new RegExp(wanted).test(document.querySelector("kfold-lab").result?.scenario), wanted);
  await page.waitForFunction(() => document.querySelector("kfold-lab").result.evaluation?.complete ?? true);
  return settled(page);
}

async function dropped(name) {
  const page = await site.open("#trials=20");
  await page.locator("canvas").first().waitFor();
  await drop(page, name, await readFile(path(name), "utf8"));
  return page;
}

test("a first table is ranked with no click, as on the command line, and its groups go with it", async () => {
  const page = await dropped("visits.csv");
  const result = await scored(page, "^lab=evaluate&data=visits");
  assert.deepEqual(result, JSON.parse(native("run", result.scenario, "--json", "--data", path("visits.csv"))));
  assert.equal(await page.locator("dialog[open]").count(), 0);
  assert.match(await page.locator(".warnings").textContent(), /patient/);
  assert.doesNotMatch(await page.locator(".screen").innerText(), /trial|±/i);
  assert.deepEqual(await accessFaults(page), []);

  await page.locator('.warnings a[href*="group=patient"]').click();
  const grouped = await scored(page, "group=patient");
  assert.ok(grouped.estimates.error.value > result.estimates.error.value && grouped.evaluation.warnings.length === 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download predictions").click()]);
  const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
  assert.ok(lines.length === 37 && lines[0].startsWith("row,repeat,fold,group,outcome,logistic:ill"));

  await page.locator(".table-panel").getByRole("link", { name: "Variance" }).click();
  await page.locator(".headline .caution", { hasText: "patient" }).waitFor();
  assert.match(page.url(), /lab=variance.*data=visits.*gaps=fill/);
});

test("what a file leaves open is settled by a click, and Back undoes it", async () => {
  const page = await dropped("german-thousands.csv");
  await page.getByRole("button", { name: "119109" }).click();
  await scored(page, "^lab=evaluate.*decimal=comma");

  await drop(page, "sentinel.csv", await readFile(path("sentinel.csv"), "utf8"));
  const taken = await scored(page, "data=sentinel");
  assert.doesNotMatch(taken.scenario, /decimal/);
  await page.locator('.warnings a[href*="missing="]').click();
  await page.locator(".warnings").waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "Columns, or another file" }).waitFor();
  assert.ok((await scored(page, "missing=-9999")).estimates.mse.value < taken.estimates.mse.value);
  await page.goBack();
  assert.deepEqual(await scored(page, "^(?!.*missing=)"), taken);
});

test("a likely identifier is left out until it is ticked", async () => {
  const page = await dropped("sorted-ids.csv");
  await scored(page, "data=sorted");
  await page.getByRole("button", { name: "Columns, or another file" }).click();
  await page.getByLabel("Use id as a feature").check();
  assert.equal((await scored(page, "use=id")).evaluation.warnings[0].kind, "giveaway");
});

test("a run can be stopped, and then goes on to the same Result as the script's", async () => {
  const page = await site.open("#lab=evaluate&data=engel&trees=10", { init: holdWorkers });
  await page.getByRole("button", { name: "Pause" }).click();
  await untilState(page, "paused");
  await releaseWorkers(page);
  await page.getByRole("button", { name: "Play" }).click();
  const result = await scored(page, "engel");
  assert.deepEqual(await page.evaluate((scenario) => KfoldLab.run(scenario, { workers: 1 }), result.scenario), result);
});
