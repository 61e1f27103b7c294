import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { dist } from "./support/server.js";

const BUDGET_KB = 1500;

test(`the one-file page is under ${BUDGET_KB} kB gzipped`, (context) => {
  const kilobytes = gzipSync(readFileSync(join(dist, "kfold-lab.html")), { level: 9 }).length / 1000;
  context.diagnostic(`${kilobytes} kB`);
  assert.ok(kilobytes < BUDGET_KB, `it is ${kilobytes} kB. Only a release build can pass`);
});
