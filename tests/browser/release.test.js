// The snippets and routes that release 0.1.0 handed out still open what they opened.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { settled, useBrowser } from "./support/browser.js";

const site = useBrowser();
const { snippets, pages, steps } = JSON.parse(readFileSync(new URL("../fixtures/release-0.1.0/page.json", import.meta.url)));

test("a released link, iframe and element show their scenario, figure and theme", async () => {
  const host = (markup) => site.open(site.server.add("notes.html", `<!doctype html>${markup}`));
  const { figure, theme, ...keys } = Object.fromEntries(new URLSearchParams(snippets.Link.split("#")[1]));
  for (const open of [
    () => site.open(snippets.Link),
    () => host(snippets["Script and element"]),
    async () => (await host(snippets.Iframe)).frameLocator("iframe"),
  ]) {
    const opened = await open();
    const now = new URLSearchParams((await settled(opened)).scenario);
    for (const [key, value] of Object.entries(keys)) assert.equal(now.get(key), value, key);
    assert.equal(await opened.locator("figure").getAttribute("data-figure"), figure);
    assert.equal(await opened.locator(".app").getAttribute("data-theme"), theme);
    assert.equal(await opened.locator(".notice").count(), 0);
  }
});

test("released pages open, and lesson steps by name and by number", async () => {
  const page = await site.open("#page=lesson", { reducedMotion: "reduce" });
  const open = async (keys) => {
    await page.locator(".app").first().waitFor();
    await page.evaluate((keys) => {
      // The page may have spelt this address out already, and then the browser would fire nothing.
      history.pushState(null, "", `#${keys}`);
      dispatchEvent(new HashChangeEvent("hashchange"));
    }, keys);
    assert.equal(await page.locator(".notice").count(), 0, keys);
    return page.locator("h1").first().textContent();
  };
  const titles = new Set();
  for (const [index, step] of steps.entries()) {
    const title = await open(`page=lesson&step=${step}`);
    assert.equal(await open(`page=lesson&step=${index + 1}`), title);
    titles.add(title);
  }
  for (const name of pages.filter((name) => name !== "lesson")) titles.add(await open(`page=${name}`));
  assert.equal(titles.size, steps.length + pages.length - 1);
});
