// Exercises on the two papers. Each model answer is worked out from live runs.

import { estimate, quote, quotient, through } from "../measured.js";
import { ridge } from "./steps.js";

const labelCount = "lab=variance&problem=threshold&learner=majority&n=21&noise=0.1&trials=20000";
const neighbour = "lab=variance&problem=threshold&learner=knn&t=1&k=10&noise=0.1&trials=20000";
const parity = "lab=variance&problem=threshold&learner=parity&k=10&n=1&noise=0.1&trials=20000";
const percentile = "lab=nfl&dist=gaussian&n=16&a=mean&b=p70&trials=1000000";
const folds = [4, 16, 64];
const validationSizes = [8, 16, 20, 24];

/** @type {import("../types.js").Exercise[]} */
export const exercises = [
  {
    title: "How loose is the theorem?",
    task: `From the table of numbers, work out the largest ratio that Theorem 2 allows, and the largest that loss
      stability allows. Compare both with the ratio that you measure.`,
    start: ridge,
    runs: [ridge],
    answer: (run) => `Divide each bound by var(gen<sub>1</sub>)/k. Theorem 2 allows ${quote(estimate(run, "ratio_theorem_2"))}
      and loss stability ${quote(estimate(run, "ratio_loss_stability"))}. The measured ratio is ${quote(estimate(run, "ratio"))}.`,
  },
  {
    title: "The worst learner",
    task: `The parity learner predicts 1 when it has seen an odd number of 1s. Measure its ratio with one example a
      fold, then with two. Explain the first result with no simulation.`,
    start: parity,
    runs: [parity, parity.replace("&n=1&", "&n=2&")],
    answer: (one, two) => `The ratio is ${quote(estimate(one, "ratio"))} with one example a fold and
      ${quote(estimate(two, "ratio"))} with two. With one, a fold is right exactly when the whole sample has an even
      number of 1s. So all the folds make the same miss, and averaging them gains nothing. With two, the fold’s own labels
      decide the sign of its miss, so the misses are uncorrelated although the learner is as unstable as ever.`,
  },
  {
    title: "A growth law",
    task: `Measure the majority learner’s ratio at ${folds.slice(0, -1).join(", ")} and ${folds.at(-1)} folds. Does its excess over 1 grow as log k, √k
      or k? How does the number of holdouts that the folds are worth grow?`,
    start: `${labelCount}&k=4&show=ratio`,
    runs: folds.map((k) => `${labelCount}&k=${k}`),
    answer(...runs) {
      const excess = runs.map((run, i) => through(estimate(run, "ratio"), (ratio) => (ratio - 1) / Math.sqrt(folds[i])));
      return `The ratios are ${runs.map((run) => quote(estimate(run, "ratio"))).join(", ")}. The excess, divided by √k, is
        ${excess.map((x) => quote(x)).join(", ")}. Theory has it level off at √2/π, so the folds are worth a number of
        holdouts that grows only as √k.`;
    },
  },
  {
    title: "Two rates of stability",
    task: `Measure β with folds of 20 and of 80, for ridge regression and for one nearest neighbour. If β falls as a
      power of the training size, find each power, and explain why they differ.`,
    start: `${neighbour}&n=20`,
    runs: [ridge, `${ridge.replace("&n=20", "&n=80")}&seed=2`, `${neighbour}&n=20`, `${neighbour}&n=80&seed=2`],
    answer(...runs) {
      const beta = runs.map((run) => estimate(run, "beta"));
      /** @param {number} i */
      const power = (i) => quote(through(quotient(beta[i + 1], beta[i]), (fall) => Math.log(fall) / Math.log(4)));
      return `The power is ${power(0)} for ridge and ${power(2)} for the neighbour. A new point moves ridge’s loss
        everywhere by about 1/N, which is then squared. It changes the neighbour’s loss by a whole unit, but only on
        about 1/N of the line.`;
    },
  },
  {
    title: "When does choosing pay?",
    task: `B is the 70th percentile of 16 Gaussian points and A is their mean. How many validation points does C need
      to beat A? Use the paired difference, and say why its error is smaller than that of C’s own score.`,
    start: `${percentile}&k=8`,
    runs: validationSizes.map((k) => `${percentile}&k=${k}`),
    answer: (...runs) => `C’s error less A’s is
      ${runs.map((run, i) => `${quote(estimate(run, "c_minus_a"))} at ${validationSizes[i]} points`).join(", ")}. C pays
      once this is negative. The difference is exactly zero whenever C takes A, so A’s own noise drops out of it.`,
  },
];
