// Turns a live run's estimates into words and verdicts. No result is written into the lesson.

/** @typedef {{ value: number, se: number }} Measured */

/**
 * An estimate that an answer needs.
 * @param {import("../kfold-lab.js").Result} result
 * @param {string} name
 * @returns {Measured}
 */
export function estimate(result, name) {
  const { value, se, reason } = result.estimates[name];
  if (value === null || se === null) throw new Error(`${name} is undefined: ${reason}`);
  return { value, se };
}

/** A smooth function of an estimate, with its error to first order. @param {Measured} x @param {(x: number) => number} f */
export const through = ({ value, se }, f) => ({ value: f(value), se: Math.abs(f(value + se) - f(value - se)) / 2 });

/** a / b, for estimates from runs with different seeds. @param {Measured} a @param {Measured} b */
export function quotient(a, b) {
  const value = a.value / b.value;
  return { value, se: Math.abs(value) * Math.hypot(a.se / a.value, b.se / b.value) };
}

/** The value and its standard error, to the error's first digit. @param {Measured} x */
export function quote({ value, se }, unit = "") {
  // Every trial gave the same value, and what is left of the error is rounding.
  if (se <= 1e-7 * Math.abs(value)) return `<b class="measured">${Number(value.toPrecision(6))}${unit}</b>`;
  const places = Math.max(0, -Math.floor(Math.log10(Number(se.toPrecision(1)))));
  return `<b class="measured">${value.toFixed(places).replace("-", "−")}${unit} ± ${se.toFixed(places)}${unit}</b>`;
}

/** @param {Measured} share */
export const percent = (share) =>
  quote(
    through(share, (x) => 100 * x),
    "%",
  );

/**
 * How many of the rising cuts lie below the estimate; undefined within three standard errors of one.
 * @param {Measured} x
 * @param {number[]} cuts
 */
export function band({ value, se }, cuts) {
  if (cuts.some((cut) => Math.abs(value - cut) <= 3 * se)) return undefined;
  return cuts.filter((cut) => cut < value).length;
}
