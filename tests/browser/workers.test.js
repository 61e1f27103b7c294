// When workers die, are slow or are forbidden, and when there is no WebAssembly at all.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setControl, settled, useBrowser } from "./support/browser.js";
import { holdWorkers, releaseWorkers, spy, untilTrials, untilWorking } from "./support/page.js";

const site = useBrowser();
const slow = "problem=linear&dim=100&learner=svr&k=20&n=5000&trials=20";

for (const [how, kill] of [
  ["crashes", `worker.dispatchEvent(new ErrorEvent("error"))`],
  ["vanishes without a word", "worker.terminate()"],
]) {
  test(`a worker that ${how} is replaced, and the digits are the same`, async () => {
    const page = await site.host("", { init: spy });
    // In one step, or the idle pool could close between the two runs.
    const [expected, result] = await page.evaluate(`(async () => {
      const run = () => KfoldLab.run("trials=60000", { workers: 2 });
      const expected = await run();
      const [worker] = spy.workers;
      worker.addEventListener("message", () => ${kill}, { once: true });
      return [expected, await run()];
    })()`);
    assert.deepEqual(result, expected);
    assert.ok((await page.evaluate(() => window.spy.started)) > 2);
  });
}

test("a slow trial shows that it is working, and the next change cancels it", async () => {
  const page = await site.open(`#${slow}&figure=histograms&controls=n`, { init: [holdWorkers, spy] });
  await untilWorking(page);
  await page.waitForFunction(() => window.spy.messages >= 2);
  const busy = await page.evaluateHandle(() => [...window.spy.workers][0]);
  await setControl(page, "n", 2);
  assert.equal(await busy.evaluate((worker) => window.spy.workers.has(worker)), false);
  await releaseWorkers(page);
  assert.equal((await settled(page)).trials, 20);
});

test("without workers, a trial that would freeze the page gets a sentence, and a smaller one runs", async () => {
  const headers = { "content-security-policy": "worker-src 'none'" };
  const page = await site.host(`<kfold-lab scenario="${slow}" figure="histograms"></kfold-lab>`, { headers });
  await page.locator(".notice.error").waitFor();
  await setControl(page, "n", 2);
  await untilTrials(page, 20);
  assert.equal(await page.locator(".notice").count(), 0);
});

test("a browser that refuses a worker at once does not run its slow job on the page", async () => {
  const init = () =>
    (window.Worker = class {
      constructor() {
        throw new DOMException("refused", "SecurityError");
      }
    });
  const page = await site.open(`#${slow}&figure=histograms`, { init });
  await page.locator(".notice.error").waitFor();
});

test("a panic's message and place reach the console", async () => {
  // A job for a model that the ranking does not have indexes past the end of its list.
  const init = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.call === "work") message.args[0].work.Fits.model = 99;
      post.call(this, message);
    };
  };
  const page = await site.host("", { init });
  const logged = page.waitForEvent("console", (message) => message.type() === "error" && /panicked/.test(message.text()));
  await assert.rejects(page.evaluate(() => KfoldLab.run("lab=evaluate")));
  assert.match((await logged).text(), /\.rs:\d+:\d+:\s+\w/);
});

for (const [lacking, init] of [
  ["WebAssembly", () => delete window.WebAssembly],
  ["SIMD", () => (WebAssembly.compileStreaming = () => Promise.reject(new WebAssembly.CompileError("invalid opcode 0xfd")))],
]) {
  test(`a browser without ${lacking} gets a sentence`, async () => {
    const page = await site.open("", { init });
    await page.getByRole("alert").filter({ hasText: "WebAssembly" }).waitFor();
    await assert.rejects(
      page.evaluate(() => KfoldLab.run("")),
      /WebAssembly/,
    );
  });
}

test("KfoldLab.run rejects bad input with a message, and runs several scenarios at once", async () => {
  const page = await site.host("");
  await assert.rejects(
    page.evaluate(() => KfoldLab.run("k=1")),
    /\bk\b.*2/,
  );
  await assert.rejects(
    page.evaluate(() => KfoldLab.run({ k: 5 })),
    /scenario/,
  );
  await assert.rejects(
    page.evaluate(() => KfoldLab.run("", { workers: 0 })),
    /workers/,
  );
  const results = await page.evaluate(() => Promise.all([3, 5, 3].map((k) => KfoldLab.run(`k=${k}&trials=900`))));
  assert.deepEqual(results[0], results[2]);
  assert.notDeepEqual(results[0].estimates, results[1].estimates);
});
