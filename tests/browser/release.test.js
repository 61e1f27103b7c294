// The snippets and routes that each release handed out still open what they opened.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { settled, useBrowser } from "./support/browser.js";

const site = useBrowser();
const fixture = (release) => JSON.parse(readFileSync(new URL(`../fixtures/release-${release}/page.json`, import.meta.url)));
const first = fixture("0.1.0");
const releases = {
  "0.1.0": { snippets: [first.snippets], pages: first.pages, lessons: { lesson: first.steps } },
  "0.2.0": fixture("0.2.0"),
};

const host = (markup) => site.open(site.server.add("notes.html", `<!doctype html>${markup}`));
const embeds = (snippets) => [() => host(snippets["Script and element"]), async () => (await host(snippets.Iframe)).frames()[1]];
const close = (opened) => (opened.page?.() ?? opened).close();

async function checkSnippets(snippets) {
  const { figure, theme, controls, pin, replay, ...keys } = Object.fromEntries(new URLSearchParams(snippets.Link.split("#")[1]));
  const openLink = () => site.open(snippets.Link);
  for (const open of [openLink, ...embeds(snippets)]) {
    const opened = await open();
    const now = new URLSearchParams((await settled(opened)).scenario);
    for (const [key, value] of Object.entries(keys)) assert.equal(now.get(key), value, key);
    if (figure) assert.equal(await opened.locator("figure").getAttribute("data-figure"), figure);
    if (theme) assert.equal(await opened.locator(".app").getAttribute("data-theme"), theme);
    const names = await opened.locator(".fields [name]").evaluateAll((inputs) => inputs.map(({ name }) => name));
    if (controls) assert.equal(names.join(), controls);
    if (pin) assert.notEqual(await opened.locator(".pinned").textContent(), "");
    if (replay && open === openLink) assert.match(opened.url(), new RegExp(`&replay=${replay}&`));
    assert.equal(await opened.locator(".notice").count(), 0);
    await close(opened);
  }
}

async function checkPages(pages, lessons) {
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
  for (const [lesson, steps] of Object.entries(lessons)) {
    const titles = new Set([await open(`page=${lesson}&step=teachers`)]);
    for (const [index, step] of steps.entries()) {
      const title = await open(`page=${lesson}&step=${step}`);
      assert.equal(await open(`page=${lesson}&step=${index + 1}`), title);
      titles.add(title);
    }
    assert.equal(titles.size, steps.length + 1, lesson);
  }
  const titles = new Set();
  for (const name of pages) titles.add(await open(`page=${name}`));
  assert.equal(titles.size, pages.length);
}

for (const [release, { snippets, pages, lessons, step }] of Object.entries(releases)) {
  describe(`release ${release}`, () => {
    for (const shared of snippets) {
      const keys = new URLSearchParams(shared.Link.split("#")[1]);
      const what = `${keys.get("figure") ?? "every figure"} of lab=${keys.get("lab")}`;
      test(`a link, an iframe and an element show ${what}`, () => checkSnippets(shared));
    }

    test("pages open, and lesson steps by name and by number", () => checkPages(pages, lessons));

    if (!step) return;
    test("an embedded lesson step opens by itself", async () => {
      for (const open of embeds(step)) {
        const opened = await open();
        await opened.locator(".lesson.alone").waitFor();
        const current = await opened.locator('.steps [aria-current="step"]').getAttribute("href");
        assert.ok(step.Iframe.includes(current.replace("&", "&amp;")), current);
        assert.equal(await opened.locator(".notice").count(), 0);
      }
    });
  });
}
