// Every way of delivering the page, in three browsers, gives the command line's digits.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { hostPage } from "./support/browser.js";
import { nativeResult } from "./support/cli.js";
import { drivers } from "./support/drivers.js";
import { choices, resultsOfEveryChoice } from "./support/registries.js";
import { dist, serve } from "./support/server.js";

const scenario = "learner=knn&k=5&trials=1500";
const keys = `${scenario}&figure=histograms`;
const element = `<kfold-lab scenario="${scenario}" figure="histograms"></kfold-lab>`;

/** Resolves, once the page's lab is done, to its Result and whether it drew anything. */
const finished = `new Promise((resolve) => {
  const timer = setInterval(() => {
    const lab = document.querySelector("kfold-lab");
    if (!lab?.shadowRoot?.querySelector("[data-state=done]")) return;
    const canvas = lab.shadowRoot.querySelector("canvas");
    const drawn = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    clearInterval(timer);
    resolve(JSON.stringify({ result: lab.result, drawn }));
  }, 30);
})`;
const oneFile = readFileSync(join(dist, "kfold-lab.html"), "utf8");
const reporting = `${oneFile}<script>${finished}.then((report) => parent.postMessage(report, "*"))</script>`;
const framing = (attributes) =>
  `<!doctype html><script>report = new Promise((resolve) => (onmessage = ({ data }) => resolve(data)))</script>
   <iframe width="700" height="400" ${attributes}></iframe>`;
const quoted = (html) => html.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

/** Long enough for several blocks, and for a browser to recompile its hot loops. */
const sameDigits = [
  "trials=2000",
  "problem=linear&learner=ridge&lambda=0&trials=500",
  "learner=ridge&kernel=gaussian&k=4&n=5&trials=200",
  "learner=svr&k=5&n=10&trials=100",
  "learner=entropy&trials=500",
  "learner=tree&sweep=n&k=3&trials=100",
  "lab=stability&trials=300",
  "lab=nfl&trials=50000",
  "lab=nfl&dist=cauchy&b=p40,p60&trials=20000",
  "lab=intervals&data=penguins&learner=logistic&k=3&trials=20",
];

let home, elsewhere, folder, expected, ofEveryChoice;
before(async () => {
  const wrongTypes = { ".js": "text/plain", ".wasm": "text/plain" };
  [home, elsewhere] = await Promise.all([serve(), serve({ base: "/courses/ml%20101/", mime: wrongTypes })]);
  folder = mkdtempSync(join(tmpdir(), "kfold-lab-"));
  writeFileSync(join(folder, "alone.html"), oneFile);
  expected = Object.fromEntries([scenario, ...sameDigits].map((text) => [text, nativeResult(text)]));
  ofEveryChoice = resultsOfEveryChoice();
});
after(() => {
  home.close();
  elsewhere.close();
  rmSync(folder, { recursive: true });
});

const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'";
const pages = {
  "from disk": () => `${pathToFileURL(join(folder, "alone.html"))}#${keys}`,
  "as the site, from disk": () => `${pathToFileURL(join(dist, "index.html"))}#${keys}`,
  "as the site, with no workers and no inline scripts": () =>
    `${home.add("site.html", readFileSync(join(dist, "index.html")), { "content-security-policy": policy })}#${keys}`,
  "under a sub-path with wrong MIME types": () => `${elsewhere.url}#${keys}`,
  "as a script from another origin": () => home.add("cross.html", hostPage(element, `${elsewhere.url}kfold-lab.js`)),
  "under a policy that forbids workers": () => home.add("strict.html", hostPage(element), { "content-security-policy": policy }),
};
const frames = {
  "in a sandboxed frame": () => `sandbox="allow-scripts" src="${elsewhere.add("report.html", reporting)}#${keys}"`,
  "in a sandboxed srcdoc": () =>
    `sandbox="allow-scripts" srcdoc="${quoted(reporting.replace("<kfold-lab site>", `<kfold-lab site scenario="${keys}">`))}"`,
};

test("every lab and every learner is compared", () => {
  for (const key of ["lab", "learner"]) {
    const compared = ofEveryChoice.map(({ scenario }) => new URLSearchParams(scenario).get(key));
    assert.ok(choices("", key).length >= 4, key);
    for (const choice of choices("", key)) assert.ok(compared.includes(choice), choice);
  }
});

for (const { name, open, missing } of drivers) {
  describe(name, { skip: !process.env.CI && missing, timeout: 600_000 }, () => {
    let browser;
    before(async () => {
      assert.equal(missing, false);
      browser = await open();
    });
    after(() => browser?.close());
    const check = async (url, expression) => {
      await browser.goto(url);
      assert.deepEqual(JSON.parse(await browser.evaluate(expression)), { result: expected[scenario], drawn: true });
    };

    for (const [mode, url] of Object.entries(pages)) test(`runs ${mode}`, () => check(url(), finished));
    for (const [index, [mode, attributes]] of Object.entries(frames).entries()) {
      test(`runs ${mode}`, () => check(home.add(`frame-${index}.html`, framing(attributes())), "window.report"));
    }

    test("gives the command line's digits for every lab, learner and other choice", async () => {
      await browser.goto(home.add("blank.html", hostPage("")));
      for (const expected of ofEveryChoice) {
        const result = await browser.evaluate(`KfoldLab.run("${expected.scenario}").then(JSON.stringify)`);
        assert.deepEqual(JSON.parse(result), JSON.parse(JSON.stringify(expected)), expected.scenario);
      }
    });

    test("gives the command line's digits with any number of workers", async () => {
      await browser.goto(home.add("blank.html", hostPage("")));
      for (const text of sameDigits) {
        for (const workers of [1, 3]) {
          const result = await browser.evaluate(`KfoldLab.run("${text}", { workers: ${workers} }).then(JSON.stringify)`);
          assert.deepEqual(JSON.parse(result), JSON.parse(JSON.stringify(expected[text])), `${text} on ${workers}`);
        }
      }
    });
  });
}
