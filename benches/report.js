// Figures as Markdown.

export const number = (value) => value.toLocaleString("en-GB", { maximumSignificantDigits: 3 });

export const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values) => quantile(values, 0.5);

/** A figure that ran out of time is Infinity. */
export const millis = (value) => (Number.isFinite(value) ? `${number(value)} ms` : "timed out");

const verdict = (met) => (met ? "met" : "**missed**");

/** The cells for a target and its verdict. */
export const atLeast = (value, target, unit) => [`≥ ${number(target)}${unit}`, verdict(value >= target)];
export const atMost = (value, target, unit) => [`≤ ${number(target)}${unit}`, verdict(value <= target)];

export function printTable(columns, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([line(columns), `|${"---|".repeat(columns.length)}`, ...rows.map(line), ""].join("\n"));
}
