// No two files of www/, and no two of its folders, depend on each other. Imports of types count too.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { test } from "node:test";
import { root } from "./support/server.js";

const www = join(root, "www");
const imports = readdirSync(www, { recursive: true })
  .filter((file) => /\.[jt]s$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(www, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => {
      const target = join(dirname(file), path);
      return [file, existsSync(join(www, target)) ? target : target.replace(/\.js$/, ".d.ts")];
    }),
  );

/** The edges that are left once every edge into a dead end has been taken away. */
function leadingToCycles(edges) {
  const sources = new Set(edges.map(([from]) => from));
  const left = edges.filter(([, to]) => sources.has(to));
  return left.length === edges.length ? left : leadingToCycles(left);
}

test("files do not import each other in a cycle", () => {
  assert.ok(imports.length > 200);
  assert.notDeepEqual(leadingToCycles([...imports, imports[0].toReversed()]), []);
  assert.deepEqual(leadingToCycles(imports), []);
});

test("nor do folders", () => {
  const folders = imports.map((edge) => edge.map((file) => file.split(sep)[0]));
  assert.deepEqual(leadingToCycles(folders.filter(([from, to]) => from !== to)), []);
});
