// What the paper draws from Theorem 2, and the one lemma that the simulation does not bear out.

import { maths } from "../maths.js";
import { at, reading, unprinted } from "../readings.js";
import { line } from "./theorem.js";

const entropy = "lab=stability&problem=threshold&learner=entropy&lambda=0.1&noise=0.1&k=5&n=40&trials=5000";
const nearest = "problem=threshold&learner=knn&t=1&noise=0.1&trials=10000";

/** With two folds, N is n. @param {number} grid 0 for any threshold */
const erm = (grid) => `lab=stability&problem=threshold&learner=erm&grid=${grid}&noise=0&k=2&n=8&trials=50000`;

/** Without noise the refit gets the new example right, so δ is the first fit's true error. @param {number} size */
const delta = (size) => at(`n=${size}`, "error_rate");

/** @type {Pick<import("../types.js").Step, "choices" | "readings">} */
const doubling = {
  choices: ["It hardly changes", "It halves, like 1/N", "It falls much faster than 1/N"],
  readings: {
    small: reading("δ with 16 examples", delta(16), { ink: "holdout" }),
    large: reading("δ with 32 examples", delta(32), { ink: "holdout" }),
    fall: reading("First δ ÷ second δ", delta(16), { over: delta(32), cuts: [1.4, 2.8] }),
  },
};

/** @type {import("../types.js").Step[]} */
export const lemmas = [
  {
    id: "lemma-1",
    title: "Lemma 1: a bound on β",
    minutes: 5,
    prose: `<p>To use the theorem, we need to know ⟦β⟧. Suppose that replacing one example never changes any ⟦loss⟧ by more than
      b. Then β is at most b². This
      is the simplest case of the paper’s Lemma 1.</p>
      <p>The ⟦learner⟧ here is a weighted average of threshold classifiers. Its b depends on the number of training examples, N,
      and the strength of its
      ⟦regularisation⟧, λ.</p>`,
    formula: maths("β ≤ b^2, ~ ~ ~ b = 1 ÷ {2 λ N}"),
    before: { scenario: entropy, figure: "replace", controls: "n,lambda" },
    question: "How many times larger is the bound b² than the measured β?",
    choices: ["Less than 2 times", "Between 2 and 10 times", "More than 10 times"],
    after: { scenario: entropy, figure: "lemma-1", controls: "n,lambda" },
    readings: {
      beta: reading("Measured β", "beta"),
      bound: reading("The bound, b²", "lemma_1_bound"),
      factor: reading("b² ÷ β", "lemma_1_bound", { over: "beta", cuts: [2, 10] }),
    },
    answer: (
      it,
    ) => `The measured ⟦β⟧ is ${it.beta} and the bound is ${it.bound}, which is ${it.factor} times as large. The number b must cover the worst
      possible data set, replacement and test example. β is an average over typical ones.`,
    explore: "Double the fold size, n. Do β and b² fall by about the same factor?",
  },
  {
    id: "lemma-3",
    title: "Lemma 3: regularised learners",
    minutes: 4,
    prose: `<p>With ⟦regularisation⟧, ⟦β⟧ falls like 1/n² as the fold size, n, grows. ⟦var(gen_1)⟧ is roughly the ⟦variance⟧ of
      one example’s ⟦loss⟧ (its <b>volatility</b>),
      divided by n.</p>
      <p>We fit a straight line again. It cannot match the true curve, so the volatility stays above zero even without
      noise. ⟦Theorem 2⟧ then gives this bound, for a constant c.</p>`,
    formula: maths("ratio ≤ 1 + c ÷ {√n}"),
    before: { scenario: `lab=stability&${line}`, figure: "volatility", controls: "noise" },
    question: "We increase n from 8 to 32. How much of the gap between the bound and 1 remains?",
    choices: ["About a quarter", "About a half", "Almost all"],
    after: { scenario: `lab=variance&${line}&sweep=n&show=ratio`.replace("40000", "20000"), figure: "variance", controls: "k" },
    readings: {
      small: reading("Bound at n = 8", at("n=8", "ratio_theorem_2"), { ink: "bound" }),
      large: reading("Bound at n = 32", at("n=32", "ratio_theorem_2"), { ink: "bound" }),
      left: reading("Share of the gap that remains", at("n=32", "excess_theorem_2"), {
        over: at("n=8", "excess_theorem_2"),
        percent: true,
        cuts: [0.35, 0.75],
      }),
    },
    answer: (
      it,
    ) => `The bound on the ratio falls from ${it.small} to ${it.large}, so ${it.left} of the gap remains. Four times as much data halves the gap,
      as the formula predicts. With enough data, the ⟦folds⟧ of this ⟦learner⟧ behave like ⟦independent holdouts⟧.`,
    explore: "Compare the lines as n grows. Which gets close to 1 sooner, Theorem 2’s bound or the measured ratio?",
  },
  {
    id: "lemma-4",
    title: "Lemma 4: nearest neighbours",
    minutes: 4,
    prose: `<p>With the ⟦nearest neighbour⟧ rule, a new training example can completely change the predictions near it. With N
      training examples, only about 1/N of
      the test examples are that near. So ⟦β⟧ falls like 1/N. Drag the orange example to the other label: only the predictions
      near it change.</p>
      <p>⟦Theorem 2⟧ then gives a bound that grows with the number of ⟦folds⟧, k. Again, c is a constant.</p>`,
    formula: maths("ratio ≤ 1 + c √k"),
    before: { scenario: `lab=stability&${nearest}&k=5&n=3&seed=3`, figure: "replace", controls: "n,t" },
    question: "Now we take 200 examples, and use 40 folds instead of 10. What happens to the measured ratio?",
    choices: ["It hardly changes", "It doubles, like √k", "It is multiplied by four, like k"],
    after: { scenario: `lab=variance&${nearest}&k=10&n=20&hold=m&show=ratio`, figure: "variance", controls: "t" },
    readings: {
      ten: reading("Measured ratio, 10 folds", "ratio", { ink: "fold" }),
      forty: reading("Measured ratio, 40 folds", at("k=40&n=5", "ratio"), { ink: "fold" }),
      boundTen: reading("Bound, 10 folds", "ratio_theorem_2", { ink: "bound" }),
      boundForty: reading("Bound, 40 folds", at("k=40&n=5", "ratio_theorem_2"), { ink: "bound" }),
      growth: unprinted(at("k=40&n=5", "ratio"), { over: "ratio", cuts: [1.4, 2.8] }),
    },
    answer: (
      it,
    ) => `The measured ratio goes from ${it.ten} to ${it.forty}, while the bound grows from ${it.boundTen} to ${it.boundForty}. The lemma is correct,
      but it is only an upper bound. It does not say that the ratio must grow.`,
    explore: "Set the number of neighbours, t, to 5. Does the measured ratio move closer to 1?",
  },
  {
    id: "lemma-5",
    title: "Lemma 5: data without noise",
    minutes: 5,
    prose: `<p>Now the class is 1 exactly when x is above a threshold. The ⟦learner⟧ tries the multiples of 1/8, and chooses a
      threshold
      that has no ⟦training error⟧.</p>
      <p>Let δ (delta) be the chance that this threshold gets a new example wrong. The proof of Lemma 5 says that δ falls
      exponentially with the number of
      training examples, N. Then ⟦β⟧ does too.</p>`,
    formula: maths("δ ≤ e^{−c N}, ~ ~ ~ β ≤ 2 δ"),
    before: { scenario: `${erm(8)}&seed=37`, figure: "replace", controls: "n" },
    question: "What happens to δ between N = 16 and N = 32 training examples?",
    after: { scenario: erm(8), figure: "decay", controls: "grid" },
    ...doubling,
    answer: (
      it,
    ) => `δ falls from ${it.small} to ${it.large}, so it is divided by ${it.fall}. One training example close enough to the true threshold rules out
      every wrong threshold on that side. The chance of having no such example falls exponentially.`,
    explore: `Set the grid steps to 16, to allow multiples of 1/16. Does the fast fall start later? Then try 9. No multiple of 1/9 is
      the true threshold, so the lemma does not apply and the error stops falling.`,
  },
  {
    id: "thresholds",
    title: "Lemma 5 with every threshold",
    minutes: 6,
    prose: `<p>The paper states Lemma 5 for any set of classifiers with a finite ⟦VC dimension⟧. The set of <em>all</em>
      thresholds has VC dimension 1, so the lemma
      should apply to it.</p>
      <p>The ⟦learner⟧ now puts its threshold in the middle of the gap between the two classes.</p>`,
    formula: maths('"The proof says: " δ ≤ e^{−c N}'),
    before: { scenario: `${erm(0)}&seed=37`, figure: "replace", controls: "n" },
    question: "What happens to δ now, between N = 16 and N = 32?",
    after: { scenario: erm(0), figure: "decay", controls: "grid" },
    ...doubling,
    answer: (
      it,
    ) => `δ falls from ${it.small} to ${it.large}, so it is only divided by ${it.fall}. A gap always remains between the classes, and a new example can
      fall inside it. The simulation disagrees with the lemma as it is stated. The exponential fall needs a <em>finite</em> set
      of classifiers.`,
    explore: "With 0 grid steps, every threshold is allowed. Set the grid steps to 8. Does δ now fall below the dashed line?",
  },
];
