// `tools/dev bench [section...]`: measures the built files and prints tables, of which docs/performance.md has the headlines.

import { cpus, loadavg } from "node:os";
import { openSite } from "./pages.js";
import { baseline } from "./sections/baseline.js";
import { boosting } from "./sections/boosting.js";
import { budgets } from "./sections/budgets.js";
import { curve } from "./sections/curve.js";
import { feel } from "./sections/feel.js";
import { growth } from "./sections/growth.js";
import { limits } from "./sections/limits.js";
import { practice } from "./sections/practice.js";
import { python } from "./sections/python.js";
import { sliders } from "./sections/sliders.js";
import { coverage, defaults, yourTable } from "./sections/table.js";
import { throughput } from "./sections/throughput.js";
import { claims, learners, ranking } from "./sections/waits.js";

const sections = {
  throughput: ["Throughput", throughput],
  practice: ["The practice labs", practice],
  baseline: ["Against an earlier build", baseline],
  budgets: ["Size and first plot", budgets],
  feel: ["What the user feels", feel],
  curve: ["Your own curve", curve],
  sliders: ["Sliders", sliders],
  ranking: ["The learners’ ranking", ranking],
  learners: ["Time to a first result", learners],
  growth: ["Growth", growth],
  limits: ["At the limits", limits],
  claims: ["The claims page", claims],
  python: ["The Python package", python],
  table: ["Your table", yourTable],
  boosting: ["Boosting on a large table", boosting],
  defaults: ["Your table’s defaults beside scikit-learn", defaults],
  coverage: ["How often your table’s interval holds", coverage],
};

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(sections, name))) {
  console.error(`The sections are ${Object.keys(sections).join(", ")}.`);
  process.exit(2);
}

const site = await openSite();
try {
  const load = loadavg()[0].toFixed(1);
  console.log(
    `${cpus()[0].model}, ${cpus().length} cores, Chromium ${site.browser.version()}; load average ${load} at the start.\n`,
  );
  for (const name of asked.length > 0 ? asked : Object.keys(sections)) {
    const [title, measure] = sections[name];
    console.log(`### ${title}\n`);
    await measure(site);
    console.error(`(${Math.round(process.uptime())} s so far)`);
  }
} finally {
  await site.close();
}
