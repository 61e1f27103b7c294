// The user's table after a reload: where it is kept, where it is not, and how it is forgotten.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessFaults, setControl, settled, useBrowser } from "./support/browser.js";
import { drop } from "./support/files.js";
import { button, value } from "./support/page.js";

const site = useBrowser();
const still = { reducedMotion: "reduce" };
const QUICK = "lab=intervals&k=3&n=4&trials=12";

const flats = (rows) =>
  ["size,rent", ...Array.from({ length: rows }, (_, i) => `${20.5 + ((i * 7) % 31)},${(i * i) % 17}`)].join("\n");
const note = (page) => page.locator(".table-panel .kept");
const asksForFile = (page) => button(page, "Open the file…").waitFor();
const ownTables = (page) => page.locator('[name="data"] option[value*="~"]').allTextContents();

/** Drops a file, and gives the Result on it. */
async function open(page, rows, name = "flats.csv") {
  await settled(page);
  await drop(page, name, flats(rows));
  await page.locator(".table-summary", { hasText: `${rows} rows` }).waitFor();
  await button(page, "Done").click();
  return settled(page);
}

/** How many tables the page's origin has stored. */
const stored = (page) =>
  page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const [found] = await indexedDB.databases();
    return found ? answer((await answer(indexedDB.open(found.name))).transaction("files").objectStore("files").count()) : 0;
  });

async function anotherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(address, site.server.url).href);
  return tab;
}

test("a reload keeps the table and says so, until it is forgotten", async () => {
  const page = await site.open(`#${QUICK}`, still);
  const result = await open(page, 30);
  await note(page).waitFor();
  assert.deepEqual(await accessFaults(page), []);
  await page.reload();
  assert.deepEqual(await settled(page), result);
  await asksForFile(await site.open(page.url(), still));

  await note(page).getByRole("button").click();
  await asksForFile(page);
  assert.deepEqual([await stored(page), await note(page).isVisible()], [0, false]);
  await page.reload();
  await asksForFile(page);
  assert.deepEqual(await open(page, 30), result);
});

test("versions of one file are told apart, in the same way after a reload", async () => {
  const page = await site.open(`#${QUICK}`, still);
  const first = await open(page, 30);
  for (const rows of [31, 32]) await open(page, rows);
  const menu = await ownTables(page);
  assert.equal(new Set(menu).size, 3);
  await note(page).filter({ hasText: "3" }).waitFor();
  await setControl(page, "data", "engel");
  await page.reload();
  await settled(page);
  assert.deepEqual(await ownTables(page), menu);
  await setControl(page, "data", value(first, "data"));
  assert.deepEqual((await settled(page)).estimates, first.estimates);
});

test("the next person at the computer is not shown the table, and it goes after a day", async () => {
  const page = await site.open(`#${QUICK}`, still);
  const result = await open(page, 30);
  await note(page).waitFor();
  const next = await anotherTab(page, `#${QUICK}&data=engel`);
  await settled(next);
  assert.deepEqual(await ownTables(next), []);
  await next.goto(page.url());
  await next.waitForFunction(
    (scenario) => document.querySelector("kfold-lab").result?.trials > 0 && location.hash.includes(scenario),
    result.scenario,
  );
  assert.deepEqual(await settled(next), result);

  await page.context().clock.setFixedTime(Date.now() + 25 * 3600 * 1000);
  const later = await anotherTab(page, page.url());
  await asksForFile(later);
  assert.equal(await stored(later), 0);
});

test("an element, a frame and a sandbox keep nothing, and do not say that they do", async () => {
  const framed = (sandbox) => `<iframe ${sandbox} src="index.html#${QUICK}" width="1250" height="700"></iframe>`;
  for (const body of [`<kfold-lab scenario="${QUICK}"></kfold-lab>`, framed(""), framed('sandbox="allow-scripts"')]) {
    const host = await site.host(body, still);
    const page = body.includes("iframe") ? host.frameLocator("iframe") : host;
    assert.equal((await open(page, 30)).trials, 12);
    assert.deepEqual([await stored(host), await page.locator(".kept:visible, .notice.error").count()], [0, 0], body);
  }
});

for (const [fault, init] of Object.entries({
  forbidden: () => Object.defineProperty(window, "indexedDB", { get: () => null.open }),
  full: () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      put.apply(this, args).onsuccess = () => this.transaction.abort();
    };
  },
})) {
  test(`where storage is ${fault}, the table works and a reload asks for it`, async () => {
    const page = await site.open(`#${QUICK}`, { ...still, init });
    assert.equal((await open(page, 30)).trials, 12);
    assert.equal(await page.locator(".kept:visible, .notice.error").count(), 0);
    await page.reload();
    await asksForFile(page);
  });
}
