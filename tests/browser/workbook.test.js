// Workbooks give the command line's digits however the page is delivered, and a bad one leaves the table alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { settled, useBrowser } from "./support/browser.js";
import { native } from "./support/cli.js";
import { download, drop } from "./support/files.js";
import { button, resultOf, value } from "./support/page.js";
import { dist } from "./support/server.js";

const site = useBrowser();
const path = (name) => fileURLToPath(new URL(`../fixtures/workbooks/${name}`, import.meta.url));
const QUICK = "lab=evaluate&learners=&k=3";
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; style-src 'unsafe-inline'";

const untilScenario = (page, part) =>
  page.waitForFunction((part) => document.querySelector("kfold-lab").result?.scenario.includes(part), part);

async function openWorkbook(page, name) {
  await settled(page);
  await drop(page, name, readFileSync(path(name)));
  await untilScenario(page, name);
  return settled(page);
}

const element = (policy) => () =>
  site.host(`<kfold-lab scenario="${QUICK}"></kfold-lab>`, { headers: { "content-security-policy": policy } });

for (const [where, name, open] of [
  ["the site", "sales.xlsx", () => site.open(`#${QUICK}`)],
  ["the site, from disk", "sales.ods", () => site.open(`${pathToFileURL(join(dist, "index.html"))}#${QUICK}`)],
  ["an element under a security policy", "sales.xlsx", element(`${POLICY}; worker-src blob:`)],
  ["an element with no workers", "sales.ods", element(POLICY)],
]) {
  test(`${name} has the digits of its CSV in ${where}`, async () => {
    const { scenario, estimates } = await openWorkbook(await open(), name);
    assert.deepEqual(estimates, JSON.parse(native("run", scenario, "--data", path("sales.csv"), "--json")).estimates);
  });
}

test("a chosen sheet is in the link, and outlasts a broken workbook and a reload", async () => {
  const page = await site.open(`#${QUICK}`);
  await openWorkbook(page, "sales.xlsx");
  await page.getByRole("combobox", { name: "Sheet" }).first().selectOption("Plants & pots");
  await untilScenario(page, "sheet=Plants");
  const chosen = await settled(page);
  assert.equal(value(chosen, "target"), "kind");

  await drop(page, "cut.xlsx", readFileSync(path("sales.xlsx")).subarray(0, 4000));
  await page.locator(".table-status.error", { hasText: "damaged" }).waitFor();
  assert.deepEqual(await resultOf(page), chosen);
  await page.reload();
  assert.deepEqual(await settled(page), chosen);
});

test("a copy that the site saves reads workbooks too", async () => {
  const page = await site.open(`#${QUICK}`);
  await button(page, "Share").click();
  const copy = await download(page, "Save the page as one offline file");
  assert.equal(value(await openWorkbook(await site.open(pathToFileURL(copy.path).href), "sales.ods"), "target"), "price");
});

test("the one-file page of the build reads workbooks too", async () => {
  const page = await site.open(`${pathToFileURL(join(dist, "kfold-lab.html"))}#${QUICK}`);
  assert.equal(value(await openWorkbook(page, "sales.xlsx"), "target"), "price");
});
