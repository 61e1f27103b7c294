// Chromium and a server for a test file, and the steps that most tests share.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "./find-browser.js";
import { root, serve } from "./server.js";

export const launch = () => chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Call once at the top of a test file. Pages close after each test, which fails if one of them
 * threw or asked anything of another host.
 */
export function useBrowser() {
  const faults = [];
  const site = {
    /** Opens "#scenario" on the site, or any address. Takes Playwright's context options and `init` scripts. */
    async open(address = "", { init = [], ...options } = {}) {
      const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(Number(process.env.TIMEOUT ?? 180_000));
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("request", (request) => {
        if (!/^(blob:|data:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(`fetched ${request.url()}`);
      });
      for (const script of [init].flat()) await page.addInitScript(script);
      await page.goto(new URL(address, site.server.url).href);
      return page;
    },
    /** Opens a page of someone else's that holds `body` and loads kfold-lab.js. */
    host: (body, { headers, ...options } = {}) => site.open(site.server.add("host.html", hostPage(body), headers), options),
  };
  before(async () => {
    [site.browser, site.server] = await Promise.all([launch(), serve()]);
  });
  afterEach(async () => {
    await Promise.all(site.browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await site.browser.close();
    site.server.close();
  });
  return site;
}

export const hostPage = (body, script = "kfold-lab.js") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Notes</title>${body}<script src="${script}"></script>`;

/** Waits until the element has run and drawn everything, and gives its Result. */
export async function settled(page, selector = "kfold-lab") {
  const element = page.locator(selector).first();
  await element.locator('.app[data-state="done"]').waitFor({ state: "attached" });
  return element.evaluate((lab) => lab.result);
}

/** Sets the control with this scenario key, as a script on the host would. */
export const setControl = (page, key, value) =>
  page
    .locator(`[name="${key}"]`)
    .first()
    .evaluate((input, value) => {
      input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }, String(value));

/** What axe-core finds, one line for each element at fault. */
export async function accessFaults(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  const { violations } = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}

/** Saves target/screenshots/NAME.png. */
export const screenshot = (page, name, options) =>
  page.screenshot({ path: join(root, "target/screenshots", `${name}.png`), ...options });
