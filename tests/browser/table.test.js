// Someone's own table: dropping, picking and pasting it, its preview, and links that need it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";

const site = useBrowser();
const QUICK = "k=3&n=5&trials=40&figure=histograms&controls=data,learner";

const flats = Array.from({ length: 30 }, (_, i) => [20.5 + ((i * 7) % 31), 1 + (i % 4), 300.25 + 11 * i + ((i * i) % 17)]);
const CLEAN = ["größe,rooms,rent", ...flats.map((row) => row.join(","))].join("\n");
const EUROPEAN = ["Flats to let", "", ...CLEAN.split("\n")].join("\r\n").replaceAll(",", ";").replaceAll(".", ",");

/** Drops a file on the page, or on the dialog if one is open. */
async function drop(page, name, content, repeats = 1) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text, repeats]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text.repeat(repeats)], name));
      return transfer;
    },
    [name, content, repeats],
  );
  await page.locator(".app, dialog").last().dispatchEvent("drop", { dataTransfer });
}

/** The Result, once the preview names this table. */
async function loaded(page, name) {
  await page.locator(".table-summary strong", { hasText: name }).waitFor();
  return settled(page);
}

const roles = (page) => page.locator(".columns tbody tr").evaluateAll((rows) => rows.map((row) => row.className));

test("a dropped file is previewed, and gives the same digits however it was saved", async () => {
  const page = await site.open(`#${QUICK}`);
  await settled(page);
  await drop(page, "flats.csv", CLEAN);
  const clean = await loaded(page, "flats.csv");
  assert.match(clean.scenario, /data=flats\.csv~[0-9a-f]{8}&text=use&gaps=fill&target=rent/);
  assert.ok(clean.estimates.error_rate.value > 0);
  assert.deepEqual(await roles(page), ["feature", "feature", "target"]);
  assert.deepEqual(await accessFaults(page), []);

  await drop(page, "european.csv", `\ufeff${EUROPEAN}`);
  assert.deepEqual((await loaded(page, "european.csv")).estimates, clean.estimates);

  const buffer = Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le");
  await page.locator("dialog input[type=file]").setInputFiles({ name: "unicode.txt", mimeType: "text/plain", buffer });
  assert.deepEqual((await loaded(page, "unicode.txt")).estimates, clean.estimates);
  assert.equal(await page.locator(".columns tbody th").first().textContent(), "größe");

  await page.getByLabel("Paste cells here").fill(CLEAN.replaceAll(",", "\t"));
  assert.deepEqual((await loaded(page, "Pasted table")).estimates, clean.estimates);
});

test("the preview changes the target and the features", async () => {
  const page = await site.open(`#data=penguins&${QUICK}`);
  await page.getByRole("button", { name: "Preview, or use your own" }).click();
  assert.match(await page.locator(".table-summary").textContent(), /\b342\b.*\b2\b/);
  await page.getByLabel("Use year as a feature").uncheck();
  await page.getByLabel("Predict body_mass_g").check();
  assert.match((await settled(page)).scenario, /learner=ridge&.*target=body_mass_g&omit=year/);
});

test("what is not a table is refused by name, and the last table stays", async () => {
  const page = await site.open(`#${QUICK}`);
  await settled(page);
  await drop(page, "flats.csv", CLEAN);
  const before = await loaded(page, "flats.csv");
  const refusal = (text) => page.locator(".table-status.error", { hasText: text }).waitFor();
  await drop(page, "book.xlsx", "PK\x03\x04\x14\x00");
  await refusal("book.xlsx");
  await drop(page, "ragged.csv", `${CLEAN}\n1,2,3,4`);
  await refusal(/ragged\.csv.*\b32\b/);
  await drop(page, "huge.csv", "0".repeat(21), 1 << 20);
  await refusal("huge.csv");
  assert.deepEqual(await loaded(page, "flats.csv"), before);
});

test("a link to someone's own file asks for it, and keeps its settings", async () => {
  const author = await site.open(`#learner=knn&t=2&${QUICK}`);
  await settled(author);
  await drop(author, "flats & rents.csv", CLEAN);
  const original = await loaded(author, "flats & rents.csv");

  const reader = await site.open(`#${original.scenario}&figure=histograms`);
  await reader.locator(".detail", { hasText: "flats & rents.csv" }).waitFor();
  await reader.getByRole("button", { name: "Open the file" }).click();
  await drop(reader, "flats & rents.csv", EUROPEAN);
  assert.deepEqual(await loaded(reader, "flats & rents.csv"), original);

  await reader.locator("dialog .kept button").click();
  // The note goes once the browser has deleted the table. A reload before that would undo the deletion.
  await reader.locator("dialog .kept").waitFor({ state: "hidden" });
  await reader.reload();
  await reader.getByRole("button", { name: "Open the file" }).waitFor();
  await drop(reader, "flats & rents.csv", `${CLEAN}\n50,2,999`);
  await reader.locator(".notice:not(.error)").waitFor();
});

test("column names stay text, and a renamed column reaches the workers", async () => {
  const page = await site.open(`#${QUICK}`);
  await settled(page);
  await drop(page, "flats.csv", CLEAN);
  const before = await loaded(page, "flats.csv");
  await drop(page, "flats.csv", CLEAN.replace("rent", "<b>rent</b>"));
  await page.getByRole("rowheader", { name: "<b>rent</b>" }).waitFor();
  assert.deepEqual((await settled(page)).estimates, before.estimates);
});

test("the one-file copy can carry the table", async () => {
  const author = await site.open("#lab=intervals&k=3&n=5&trials=40");
  await settled(author);
  await drop(author, "flats.csv", CLEAN.replace("rooms", "</script>"));
  const original = await loaded(author, "flats.csv");
  await author.keyboard.press("Escape");
  await author.getByRole("button", { name: "Share" }).click();
  await author.getByLabel("Put flats.csv in the copy").check();
  const [download] = await Promise.all([
    author.waitForEvent("download"),
    author.getByRole("button", { name: "one offline file" }).click(),
  ]);
  const reader = await site.open(site.server.add("copy.html", await readFile(await download.path(), "utf8")));
  await reader.waitForFunction(() => document.querySelector("kfold-lab").result?.trials === 40);
  assert.deepEqual(await settled(reader), original);
});

test("printing in mid-run leaves someone's own table to the workers, which alone hold its values", async () => {
  const page = await site.open("#learner=knn&k=3&n=5&trials=1e9&figure=histograms");
  await page.locator("canvas").waitFor();
  await drop(page, "flats.csv", CLEAN);
  await page.locator(".table-summary strong", { hasText: "flats.csv" }).waitFor();
  const gained = await page.locator("kfold-lab").evaluate((lab) => {
    const before = lab.result.trials;
    dispatchEvent(new Event("beforeprint"));
    return lab.result.trials - before;
  });
  assert.equal(gained, 0);
});

test("a target that cannot be predicted is refused, and another can be chosen", async () => {
  const page = await site.open(`#${QUICK}`);
  await settled(page);
  await drop(page, "flats.csv", CLEAN.replaceAll("\n", ",let\n").replace(",let", ",label") + ",let");
  await page.locator(".table-status.error", { hasText: "label" }).waitFor();
  await page.getByRole("button", { name: "rent" }).click();
  assert.match((await loaded(page, "flats.csv")).scenario, /target=rent&draw=distinct/);
});

test("n shrinks to fit a table, and drawing with replacement is announced", async () => {
  const page = await site.open("#data=engel&trials=40");
  assert.match((await settled(page)).scenario, /k=10&n=11&.*draw=distinct/);
  await setControl(page, "k", 50);
  assert.match((await settled(page)).scenario, /k=50&n=2&.*draw=distinct/);
  await setControl(page, "draw", "replacement");
  const { warning } = await settled(page);
  await page.locator(".headline .caution", { hasText: warning }).waitFor();
});

test("a file that is opened in Tuning stays there, and a preset leads back to it", async () => {
  const page = await site.open("#lab=tuning&k=2&inner=2&values=1,2&trials=12", { reducedMotion: "reduce" });
  await page.getByRole("button", { name: "Use your own data" }).click();
  await page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "flats.csv", mimeType: "text/csv", buffer: Buffer.from(CLEAN) });
  const result = await loaded(page, "flats.csv");
  assert.match(result.scenario, /^lab=tuning&.*data=flats/);
  await page.keyboard.press("Escape");
  await page.locator(".presets .chip").first().click();
  await page.locator(".notice a").click();
  assert.deepEqual(await settled(page), result);
});
