// The size of the one-file copy, and a first visit on a slow line and a slow processor.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { dist } from "../../tests/browser/support/server.js";
import { installProbe } from "../pages.js";
import { atMost, median, millis, number, printTable } from "../report.js";

const LINE = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };

export async function budgets(site) {
  const kilobytes = gzipSync(readFileSync(join(dist, "kfold-lab.html")), { level: 9 }).length / 1000;
  const elsewhere = [];
  const times = [];
  for (let visit = 0; visit < 11; visit++) {
    const { page, devtools } = await site.newPage({ slowdown: 4, init: installProbe });
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(site.server.url) && elsewhere.push(request.url()),
    );
    await page.addInitScript(() => (window.firstPlot = window.probe.until(0, () => window.probe.pictured(0))));
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", LINE);
    await page.goto(site.server.url);
    times.push((await page.evaluate(() => window.firstPlot)) ?? Infinity);
    await page.close();
  }
  printTable(
    ["Budget", "Measured", "Target", "Verdict"],
    [
      ["`kfold-lab.html`, gzipped", `${number(kilobytes)} kB`, ...atMost(kilobytes, 1500, " kB")],
      ["First live plot at 9 Mbit/s and 60 ms, slowed 4×", millis(median(times)), ...atMost(median(times), 2000, " ms")],
      ["Requests to other hosts", elsewhere.length, ...atMost(elsewhere.length, 0, "")],
    ],
  );
}
