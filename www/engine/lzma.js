// Unpacks the engine. LZMA makes it a quarter smaller than the gzip that browsers can unpack themselves.
// The libraries for this are either too slow for the first plot, or compile a second WebAssembly module.

/**
 * Runs in a worker too, from its source text.
 * @param {string} base64 A whole .lzma file, written with the default properties.
 * @param {number} size The length of its contents.
 */
export function unpack(base64, size) {
  // Where each model's probabilities start, for the format's default of 3 literal bits and 2 position bits.
  const [IS_MATCH, IS_REPEAT, IS_LONG_REPEAT, SLOT, LOW_DISTANCE, ALIGNED] = [0, 48, 96, 144, 400, 528];
  const [LENGTH, REPEAT_LENGTH, LITERAL, MODELS] = [544, 866, 1188, 1188 + 8 * 768];
  const FIRST_BYTE = 14;

  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const out = new Uint8Array(size);
  const odds = new Uint16Array(MODELS).fill(1024);
  // The range, the code and the next byte. In a typed array, numbers of 32 bits are never boxed.
  const coder = Int32Array.of(-1, new DataView(packed.buffer).getInt32(FIRST_BYTE), FIRST_BYTE + 4);

  /**
   * A number of `count` bits, the highest first, each with a model of its own for the bits before it.
   * @param {number} models @param {number} count
   * @param {number} guide A likely byte, which picks other models for as long as it is right; or −1.
   */
  function number(models, count, guide) {
    let range = coder[0];
    let code = coder[1];
    let node = 1;
    for (let place = count - 1; place >= 0; place--) {
      const expected = (guide >> place) & 1;
      const model = models + node + ((256 << expected) & ~(guide >> 31));
      const chance = odds[model];
      const bound = Math.imul(range >>> 11, chance);
      // All ones for a 1. Masks are used because no processor could predict a branch on these bits.
      const mask = ~((((code >>> 1) - (bound >>> 1) - (~code & bound & 1)) | 0) >> 31);
      code = (code - (bound & mask)) | 0;
      range = (bound + ((range - bound - bound) & mask)) | 0;
      odds[model] = chance - ((chance - (2017 & ~mask)) >> 5);
      if (range >>> 24 === 0) {
        range <<= 8;
        code = (code << 8) | packed[coder[2]++];
      }
      node = (node << 1) - mask;
      guide |= mask ^ -expected;
    }
    coder[0] = range;
    coder[1] = code;
    return node - (1 << count);
  }

  /** A number whose bits are as likely 0 as 1. @param {number} count */
  function plain(count) {
    let value = 0;
    for (; count > 0; count--) {
      coder[0] >>>= 1;
      const mask = ~(((coder[1] - coder[0]) | 0) >> 31);
      coder[1] -= coder[0] & mask;
      value = (value << 1) - mask;
      if (coder[0] >>> 24 === 0) {
        coder[0] <<= 8;
        coder[1] = (coder[1] << 8) | packed[coder[2]++];
      }
    }
    return value;
  }

  /** @param {number} model */
  const bit = (model) => number(model - 1, 1, -1);

  /** A number with its lowest bit first. @param {number} models @param {number} count */
  function reversed(models, count) {
    let value = 0;
    for (let bits = number(models, count, -1); count > 0; count--, bits >>= 1) value = 2 * value + (bits & 1);
    return value;
  }

  /** @param {number} models @param {number} phase */
  function length(models, phase) {
    if (!bit(models)) return 2 + number(models + 2 + 8 * phase, 3, -1);
    return bit(models + 1) ? 18 + number(models + 66, 8, -1) : 10 + number(models + 34 + 8 * phase, 3, -1);
  }

  /** @param {number} count The length of the match. */
  function distance(count) {
    const slot = number(SLOT + 64 * Math.min(count - 2, 3), 6, -1);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + base + reversed(LOW_DISTANCE + base - slot, bits);
    return 1 + base + (plain(bits - 4) << 4) + reversed(ALIGNED, 4);
  }

  const recent = Int32Array.of(1, 1, 1, 1);

  /** Copies earlier bytes, and returns how many. @param {number} at @param {number} state @param {number} rank */
  function match(at, state, rank) {
    const isShort = rank === 1 && !bit(IS_LONG_REPEAT + 4 * state + (at & 3));
    const count = isShort ? 1 : length(rank ? REPEAT_LENGTH : LENGTH, at & 3);
    const back = rank ? recent[rank - 1] : distance(count);
    for (let place = rank ? rank - 1 : 3; place > 0; place--) recent[place] = recent[place - 1];
    recent[0] = back;
    for (let to = at; to < at + count; to++) out[to] = out[to - back];
    return count;
  }

  // States below 7 follow a literal. A match's rank is 0 for a new distance, or else which recent one it repeats.
  for (let at = 0, state = 0; at < size;) {
    if (bit(IS_MATCH + 4 * state + (at & 3))) {
      let rank = 0;
      while (rank < 4 && bit(IS_REPEAT + 4 * state + rank)) rank++;
      const count = match(at, state, rank);
      at += count;
      state = state < 7 ? (count === 1 ? 9 : rank ? 8 : 7) : rank ? 11 : 10;
    } else {
      out[at] = number(LITERAL + 768 * (at && out[at - 1] >> 5), 8, state < 7 ? -1 : out[at - recent[0]]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    }
  }
  return out;
}
