// Short ways to write the numbers that an answer needs. src/figure/reading.rs measures and prints them.

/** @typedef {import("../engine/types.js").EstimateSource} Source @typedef {import("../engine/types.js").ReadingRequest} Request */

/** An estimate of a run whose settings differ in these keys. @param {string} keys @param {string} name @returns {Source} */
export const at = (keys, name) => ({ name, with: keys });

/** @param {Source | string} estimate */
const source = (estimate) => (typeof estimate === "string" ? { name: estimate } : estimate);

/**
 * @param {string | undefined} label what the figure calls it @param {Source | string} estimate
 * @param {Omit<Request, "of" | "over"> & { over?: Source | string }} [options] @returns {Request}
 */
export const reading = (label, estimate, { over, ...options } = {}) => ({
  label,
  of: source(estimate),
  over: over === undefined ? undefined : source(over),
  ...options,
});

/** One that no figure prints: it decides between choices, or belongs to an exercise. @param {Source | string} estimate @param {Parameters<typeof reading>[2]} [options] */
export const unprinted = (estimate, options) => reading(undefined, estimate, options);
