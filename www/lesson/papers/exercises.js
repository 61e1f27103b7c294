// Exercises on the two papers. Each model answer is worked out from live runs.

import { compare, listed, statistic, words } from "../measured.js";
import { ridge } from "./steps.js";

const labelCount = "lab=variance&problem=threshold&learner=majority&n=21&noise=0.1&trials=20000";
const neighbour = "lab=variance&problem=threshold&learner=knn&t=1&k=10&noise=0.1&trials=20000";
const parity = "lab=variance&problem=threshold&learner=parity&k=10&n=1&noise=0.1&trials=20000";
const percentile = "lab=nfl&dist=gaussian&n=16&a=mean&b=p70&trials=1000000";
const folds = [4, 16, 64];
const validationSizes = [8, 19, 20, 21, 22];

/** @type {import("../types.js").Exercise[]} */
export const exercises = [
  {
    title: "How loose is the theorem?",
    task: `From the table of numbers, work out the largest ratio that ⟦Theorem 2⟧ allows, and the largest that
      ⟦loss stability⟧ allows. Compare both with the ratio that you measure.`,
    start: ridge,
    runs: [ridge],
    answer({ estimates: { ratio, ratio_theorem_2, ratio_loss_stability } }) {
      const reading = {
        below: "That is clearly under both.",
        unclear:
          "That is too close to the second bound to call: ⟦ridge⟧ all but reaches it, so sampling error can put the measurement on either side.",
        above: "That is clearly over the second bound, so run more ⟦trials⟧ before you trust these errors.",
      }[compare(ratio, ratio_loss_stability)];
      return words`Divide each bound by ⟦var(gen_1)/k⟧. ⟦Theorem 2⟧ allows ${ratio_theorem_2} and ⟦loss stability⟧
        ${ratio_loss_stability}. The measured ratio is ${ratio}. ${reading}`;
    },
  },
  {
    title: "The worst learner",
    task: `The ⟦parity⟧ ⟦learner⟧ predicts 1 when it has seen an odd number of 1s. Measure its ratio with one example a
      ⟦fold⟧, then with two. Explain the first result with no simulation.`,
    start: parity,
    runs: [parity, parity.replace("&n=1&", "&n=2&")],
    answer: (one, two) => words`The ratio is ${one.estimates.ratio} with one example a ⟦fold⟧ and
      ${two.estimates.ratio} with two. With one, a fold is right exactly when the whole sample has an even
      number of 1s. So all the folds make the same miss, and averaging them gains nothing. With two, the fold’s own labels
      decide the sign of its miss, so the misses are uncorrelated although the ⟦learner⟧ is as ⟦unstable⟧ as ever.`,
  },
  {
    title: "A growth law",
    task: `Measure the majority ⟦learner⟧’s ratio at ${folds.slice(0, -1).join(", ")} and ${folds.at(-1)} ⟦folds⟧. Does its excess over 1 grow as log k, √k
      or k? How does the number of ⟦holdouts⟧ that the folds are worth grow?`,
    start: `${labelCount}&k=4&show=ratio`,
    runs: folds.map((k) => `${labelCount}&k=${k}`),
    answer(...runs) {
      const excess = runs.map((run, i) => statistic("excess_over_root_k", run.estimates.ratio, folds[i]));
      return words`The ratios are ${listed(runs.map((run) => run.estimates.ratio))}. The excess, divided by √k, is
        ${listed(excess)}. Theory has it level off at √2/π, so the ⟦folds⟧ are worth a number of
        ⟦holdouts⟧ that grows only as √k.`;
    },
  },
  {
    title: "Two rates of stability",
    task: `Measure ⟦β⟧ with ⟦folds⟧ of 20 and of 80, for ⟦ridge⟧ regression and for one ⟦nearest neighbour⟧. If β falls as a
      power of the training size, find each power, and explain why they differ.`,
    start: `${neighbour}&n=20`,
    runs: [ridge, `${ridge.replace("&n=20", "&n=80")}&seed=2`, `${neighbour}&n=20`, `${neighbour}&n=80&seed=2`],
    answer(...runs) {
      const beta = runs.map((run) => run.estimates.beta);
      /** @param {number} i */
      const power = (i) => statistic("power_law_exponent", beta[i], beta[i + 1], 4);
      return words`The power is ${power(0)} for ⟦ridge⟧ and ${power(2)} for the neighbour. A new point moves ridge’s ⟦loss⟧
        everywhere by about 1/N, which is then squared. It changes the neighbour’s loss by a whole unit, but only on
        about 1/N of the line. So theory gives −2 and −1, once N is large.`;
    },
  },
  {
    title: "When does choosing pay?",
    task: `B is the 70th ⟦percentile⟧ of 16 Gaussian points and A is their mean. How many validation points does C need
      to beat A? Use the paired difference, and say why its error is smaller than that of C’s own score.`,
    start: `${percentile}&k=8`,
    runs: validationSizes.map((k) => `${percentile}&k=${k}`),
    answer(...runs) {
      const gaps = runs.map((run) => run.estimates.c_minus_a);
      const first = validationSizes[gaps.findIndex((gap) => compare(gap, 0) === "below")];
      return words`${first ? `C’s first clear win is at ${first} points.` : "C has no clear win at these sizes."} Its error
        less A’s is ${listed(gaps.map((gap, i) => words`${gap} at ${String(validationSizes[i])}`))}. The difference is exactly
        zero whenever C takes A, so A’s own noise drops out of it.`;
    },
  },
];
