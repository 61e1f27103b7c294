// The npm tarball, as someone else's project would install and use it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { hostPage, settled, useBrowser } from "./support/browser.js";
import { root } from "./support/server.js";

const site = useBrowser();

const consumer = `
import "kfold-lab";
import type { Result } from "kfold-lab";

const lab = document.createElement("kfold-lab");
lab.setAttribute("scenario", "trials=200&figure=histograms");
lab.addEventListener("done", ({ detail }) => (document.title = String(detail.estimates.ratio.value)));
document.body.append(lab);
export const later: Promise<Result> = KfoldLab.run("trials=10", { workers: 1 });
// @ts-expect-error: the result is read-only
export const misuse = () => (lab.result = null);
`;

test("installs from npm pack, type-checks, and runs through a bundler", async (context) => {
  const project = mkdtempSync(join(tmpdir(), "kfold-lab-"));
  context.after(() => rmSync(project, { recursive: true }));
  const run = (...command) => execFileSync(command[0], command.slice(1), { cwd: project, encoding: "utf8" }).trim();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "app.ts"), consumer);
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", root)}`);
  run(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022,dom", "app.ts");

  const { outputFiles } = buildSync({ entryPoints: [join(project, "app.ts")], bundle: true, minify: true, write: false });
  site.server.add("app.js", outputFiles[0].text);
  const page = await site.open(site.server.add("app.html", hostPage("<body>", "app.js")));
  const { estimates } = await settled(page);
  assert.equal(await page.title(), String(estimates.ratio.value));
});
