// Sorts a WebAssembly module's bytes into streams by their role, and back. Like beside like, they pack a tenth smaller.

/**
 * Gives the module's next byte, which belongs to this stream. With `recent`, the stream holds its place in that list.
 * With `kept`, it holds only those bits.
 * @typedef {(stream: number, recent?: Uint8Array, kept?: number) => number} Next
 */

const STREAMS = 16;
/** The length of each stream comes before them all. */
export const HEADER_BYTES = 4 * STREAMS;

/**
 * Visits each byte in order. Both directions share this walk, and the bundler checks that they agree.
 * Runs in a worker too, from its source text.
 * @param {number} size @param {Next} next
 * @param {() => number} peek Gives the opcode that follows the number which comes next.
 * @param {Uint8Array} module A function's length is not stored, since its blocks imply it. It is written here.
 */
export function walk(size, next, peek, module) {
  const [OPCODE, DATA, HEADER, LOCAL, SET, BRANCH, CALL, LOAD, STORE, INTEGER, OFFSET, ARGUMENT, LONG, FLOAT] = Array(14).keys();
  /** What a constant is, by the opcode after it. @type {Record<number, number>} */
  const USES = { 0x6a: OFFSET, 0x10: ARGUMENT, 0x20: ARGUMENT, 0x36: ARGUMENT, 0x41: ARGUMENT };
  const CODE_SECTION = 10;
  let at = 0;

  /** @type {Next} */
  const byte = (stream, recent, kept) => (at++ < size ? next(stream, recent, kept) : 0);

  const ascending = Uint8Array.from(Array(256).keys());
  const locals = new Uint8Array(256);

  /** A local is named by how lately it was used, so that the same code on other locals looks the same. @type {Next} */
  function local(stream) {
    const first = byte(stream, locals);
    for (let place = 0, moved = first, found = false; !found; place++) {
      const here = locals[place];
      locals[place] = moved;
      moved = here;
      found = here === first;
    }
    return first < 128 ? first : number(stream);
  }

  /** @param {number} stream @param {number} count */
  function bytes(stream, count) {
    for (; count > 0 && at < size; count--) byte(stream);
  }

  /** A number in LEB128. @type {Next} */
  function number(stream) {
    let value = 0;
    for (let shift = 0, part = 128; part >= 128; shift += 7) value |= ((part = byte(stream)) & 127) << shift;
    return value;
  }

  /** An alignment and an offset. @param {number} stream */
  function address(stream) {
    byte(OPCODE);
    number(stream);
  }

  function vector() {
    const opcode = number(OPCODE);
    if (opcode <= 11 || (opcode >= 84 && opcode <= 93)) address(opcode === 11 ? STORE : LOAD);
    if (opcode === 12 || opcode === 13) bytes(FLOAT, 16);
    if ((opcode >= 21 && opcode <= 34) || (opcode >= 84 && opcode <= 91)) byte(OPCODE);
  }

  function instructions() {
    for (let depth = 1; depth > 0 && at < size;) {
      const opcode = byte(OPCODE);
      depth += opcode === 0x0b ? -1 : Number(opcode >= 2 && opcode <= 4);
      if (opcode === 0x20) local(LOCAL);
      else if (opcode === 0x21 || opcode === 0x22) local(SET);
      else if (opcode === 0x41) number(USES[peek()] ?? INTEGER);
      else if (opcode >= 0x28 && opcode <= 0x3e) address(opcode < 0x36 ? LOAD : STORE);
      else if (opcode === 0x10) number(CALL);
      else if (opcode === 0x0c || opcode === 0x0d) number(BRANCH);
      else if (opcode === 0x0e) for (let left = number(BRANCH); left >= 0 && at < size; left--) number(BRANCH);
      else if (opcode === 0x42) number(LONG);
      else if (opcode === 0x43 || opcode === 0x44) bytes(FLOAT, opcode === 0x43 ? 4 : 8);
      else if (opcode === 0xfd) vector();
      else if ((opcode >= 2 && opcode <= 4) || opcode === 0x11 || opcode === 0xfc) number(OPCODE);
    }
  }

  bytes(DATA, 8);
  while (at < size) {
    const [section, length] = [byte(DATA), number(DATA)];
    if (section !== CODE_SECTION) bytes(DATA, length);
    for (let functions = section === CODE_SECTION ? number(DATA) : 0; functions > 0 && at < size; functions--) {
      let place = at;
      while (byte(HEADER, undefined, 128) >= 128);
      const start = at;
      for (let left = 2 * number(HEADER); left > 0 && at < size; left--) number(HEADER);
      locals.set(ascending);
      instructions();
      for (let left = at - start; place < start; left >>= 7) module[place++] = (left & 127) | (place < start ? 128 : 0);
    }
  }
}

/** @param {Uint8Array} module */
export function deal(module) {
  const streams = Array.from({ length: STREAMS }, () => /** @type {number[]} */ ([]));
  let at = 0;
  /** @type {Next} */
  const next = (stream, recent, kept = 255) => {
    streams[stream].push(recent?.indexOf(module[at]) ?? module[at] & kept);
    return module[at++];
  };
  walk(module.length, next, () => module[at + 1 + module.subarray(at).findIndex((byte) => byte < 128)], module.slice());
  const header = new Uint8Array(Uint32Array.from(streams, ({ length }) => length).buffer);
  return Uint8Array.from([[...header], ...streams].flat());
}

/**
 * Undoes `deal`. Runs in a worker too, from its source text, so it is handed what it needs.
 * @param {Uint8Array} dealt @param {number} size The length of the module. @param {typeof walk} visit
 */
export function gather(dealt, size, visit) {
  let start = dealt.length - size;
  const cursors = new Uint32Array(dealt.buffer, 0, start / 4).map((length) => (start += length) - length);
  const module = new Uint8Array(size);
  let at = 0;
  /** @type {Next} */
  const next = (stream, recent) => {
    const stored = dealt[cursors[stream]++];
    return (module[at++] = recent ? recent[stored] : stored);
  };
  visit(size, next, () => dealt[cursors[0]], module);
  return module;
}
