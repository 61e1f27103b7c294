import { compress } from "lzma1";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unpack } from "../../www/engine/lzma.js";
import { HEADER_BYTES, deal, gather, walk } from "../../www/engine/streams.js";

test("the unpacker gives back whatever the bundler's compressor was given", () => {
  const noise = createHash("shake256", { outputLength: 70_000 }).update("seed").digest();
  const text = readFileSync(new URL("../../package-lock.json", import.meta.url));
  for (const bytes of [Buffer.of(), Buffer.of(7), Buffer.alloc(5000), noise, Buffer.concat([noise, text, noise, text])]) {
    assert.ok(bytes.equals(unpack(Buffer.from(compress(bytes, 7)).toString("base64"), bytes.length)));
  }
});

test("a module is dealt into streams by role, and gathered again", () => {
  const [get, set, constant, add, call, end] = [0x20, 0x21, 0x41, 0x6a, 0x10, 0x0b];
  const body = [1, 9, 0x7f, get, 7, constant, 0x90, 3, add, set, 8, get, 8, get, 7, constant, 5, call, 0, end];
  const module = Buffer.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 10, body.length + 2, 1, body.length, ...body);
  const dealt = deal(module);
  assert.deepEqual([...dealt.subarray(HEADER_BYTES).slice(0, 9)], [get, constant, add, set, get, get, constant, call, end]);
  assert.ok(module.equals(gather(dealt, module.length, walk)));
});
