import { compress } from "lzma1";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unpack } from "../../www/engine/lzma.js";

test("the unpacker gives back whatever the bundler's compressor was given", () => {
  const noise = createHash("shake256", { outputLength: 70_000 }).update("seed").digest();
  const text = readFileSync(new URL("../../package-lock.json", import.meta.url));
  for (const bytes of [Buffer.of(), Buffer.of(7), Buffer.alloc(5000), noise, Buffer.concat([noise, text, noise, text])]) {
    assert.ok(bytes.equals(unpack(Buffer.from(compress(bytes, 7)).toString("base64"), bytes.length)));
  }
});
