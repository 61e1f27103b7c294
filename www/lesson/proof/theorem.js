// Theorem 2's proof, a line at a time.

import { maths } from "../maths.js";
import { at, reading, unprinted } from "../readings.js";
import { held } from "./held.js";

/** A straight line fitted to a curve: small enough to see, and stable enough for the theorem to say something. */
export const line = "problem=curve&learner=ridge&degree=1&lambda=0.1&noise=0.3&k=5&n=8&trials=40000";
const folds = `lab=variance&${line}`;
const parts = `lab=stability&${line}`;
const parity = "lab=variance&problem=threshold&learner=parity&noise=0.1&k=5&n=8&trials=20000";

/** @param {string} figure */
const measuring = (figure) => ({ scenario: parts, figure, controls: "learner,n" });
const redrawing = { scenario: parts, figure: "redraw", controls: "n,degree" };
const replacing = { scenario: parts, figure: "replace", controls: "" };

/**
 * How much an inequality loosens the bound on the covariance, which is the last two bars of its figure.
 * @param {string} figure @param {string} before @param {string} after the estimates of those bars @param {string} why
 * @returns {Pick<import("../types.js").Step, "choices" | "after" | "readings" | "answer">}
 */
const slack = (figure, before, after, why) => ({
  choices: ["Less than 1.5", "Between 1.5 and 3", "More than 3"],
  after: measuring(figure),
  readings: {
    before: reading("Blue bar", before),
    after: reading("Purple bar", after),
    factor: reading("Purple bar ÷ blue bar", after, { over: before, cuts: [1.5, 3] }),
  },
  answer: (it) =>
    `The value goes from ${it.before} (blue bar) to ${it.after} (purple bar), which is a factor of ${it.factor}. ${why}`,
});
const LOOSENS = "By what factor does this step increase our bound on the covariance?";

/** @type {import("../types.js").Step[]} */
export const theorem = [
  {
    id: "split",
    title: "Split the variance",
    minutes: 5,
    prose: `<p>We have k ⟦folds⟧ of n examples. Model i is trained without fold i. Its score on fold i, minus its ⟦true error⟧,
      is ⟦gen_i⟧. The mean
      of these k errors is ⟦gen_cv⟧.</p>
      <p>The ⟦variance⟧ of this mean has two terms. Independent folds would give only the first term, so we need a bound on the
      ⟦covariance⟧.</p>`,
    formula: maths("var(gen_cv) = {var(gen_1)} ÷ k + {k − 1} ÷ k ~ cov(gen_1, gen_2)"),
    before: { scenario: folds, figure: "trial", controls: "k,n" },
    question: "We fit a straight line, with 5 folds of 8 examples. What share of the variance is the covariance term?",
    choices: ["Less than a quarter", "Between a quarter and a half", "More than a half"],
    after: { scenario: folds, figure: "decomposition", controls: "k,n" },
    readings: {
      first: reading("First term", "ideal"),
      second: reading("Covariance term", "covariance_term"),
      total: reading("var(gen_cv)", "var_gen_cv"),
      share: reading("Covariance term ÷ var(gen_cv)", "covariance_term", {
        over: "var_gen_cv",
        percent: true,
        cuts: [0.25, 0.5],
      }),
    },
    answer: (
      it,
    ) => `The first term is ${it.first} and the ⟦covariance⟧ term is ${it.second}. Their sum, ⟦var(gen_cv)⟧, is ${it.total}. So the
      covariance term is only ${it.share} of the ⟦variance⟧. The proof explains why it is small.`,
    explore: "Increase the fold size, n. Which of the two terms shrinks faster?",
  },
  {
    id: "condition",
    title: "Fix every fold except one",
    minutes: 6,
    prose: `<p>Let F be all the examples outside ⟦fold⟧ 2. We fix F, and draw fold 2 again and again. Model 2 is not trained on
      fold 2, so only its test
      examples change. Model 1 is trained on fold 2, so that model changes.</p>
      <p>The law of total ⟦covariance⟧ gives two terms. E means an average, and “| F” means “given F”.</p>`,
    formula: maths("cov(gen_1, gen_2) = E[cov(gen_1, gen_2 | F)]", "{} + cov(E[gen_1 | F], E[gen_2 | F])"),
    diagram: held("fixed", "redrawn", "fixed"),
    before: redrawing,
    question: "How much of the covariance is in the first term?",
    choices: ["Less than a quarter", "Between a quarter and a half", "More than a half"],
    after: measuring("total-covariance"),
    readings: {
      whole: reading("The covariance", at("lab=variance", "cov_12")),
      first: reading("The first term", "cov_12"),
      share: reading("Purple bar ÷ blue bar", "cov_12", { over: at("lab=variance", "cov_12"), cuts: [0.25, 0.5] }),
    },
    answer: (
      it,
    ) => `The ⟦covariance⟧ is ${it.whole}, and the first term is ${it.first}. They differ only by sampling error. Given F, the second model is
      fixed, so its score on new examples is ⟦unbiased⟧. The mean of ⟦gen_2⟧ given F is therefore zero, and so is the second term.`,
    explore: "Change the fold size, n. Do the two bars stay equal, to within a few ⟦standard errors⟧?",
  },
  {
    id: "cauchy-schwarz",
    title: "Cauchy–Schwarz, given F",
    minutes: 5,
    prose: `<p>The Cauchy–Schwarz inequality says that a ⟦covariance⟧ is at most the product of the two ⟦standard deviations⟧.
      We apply it for each
      fixed F.</p>
      <p>Each redraw of ⟦fold⟧ 2 gives one pair of errors. The formula would be an equality if these pairs lay on a rising straight
      line for every F.</p>`,
    formula: maths("E[cov(gen_1, gen_2 | F)]", "{} ≤ E[√{var(gen_1 | F) ~ var(gen_2 | F)}]"),
    diagram: held("fixed", "redrawn", "fixed"),
    before: redrawing,
    question: "How many times larger is the formula’s second line than its first line?",
    ...slack(
      "inner-bound",
      "cov_12",
      "rung_inner",
      "The bound is exact only for a perfect ⟦correlation⟧ between ⟦gen_1⟧ and gen_2, but their actual correlation is weak.",
    ),
    explore: "Increase the fold size, n, to 32. Does the factor get larger or smaller?",
  },
  {
    id: "average",
    title: "Cauchy–Schwarz, over F",
    minutes: 4,
    prose: `<p>Another form of Cauchy–Schwarz moves the average over F inside the square root. The mean of ⟦gen_2⟧ is zero for
      every F, so E[var(gen_2 | F)] equals var(gen_2).
      By symmetry, this equals ⟦var(gen_1)⟧.</p>
      <p>One unknown factor remains, E[var(gen_1 | F)]. It measures how much ⟦fold⟧ 2 can change gen_1.</p>`,
    formula: maths("E[√{var(gen_1 | F) ~ var(gen_2 | F)}]", "{} ≤ √{E[var(gen_1 | F)] ~ var(gen_1)}"),
    diagram: held("redrawn", "redrawn", "redrawn"),
    before: redrawing,
    question: LOOSENS,
    ...slack(
      "outer-bound",
      "rung_inner",
      "rung_outer",
      "The two sides would be equal if the two ⟦variances⟧ had the same ratio for every F.",
    ),
    explore: "Choose ⟦nearest neighbours⟧ as the ⟦learner⟧. Is the factor still close to 1?",
  },
  {
    id: "steele",
    title: "Replace one example at a time",
    minutes: 6,
    prose: `<p>⟦Stability⟧ is about replacing one example, but we have replaced all n examples of ⟦fold⟧ 2. Steele’s inequality
      connects the two. It bounds
      a ⟦variance⟧ by half the sum of the mean squared changes from replacing each example alone.</p>
      <p>We write gen_1′ for ⟦gen_1⟧ after one replacement, and use this bound in step 4’s square root.</p>`,
    formula: maths("E[var(gen_1 | F)] ≤ n ÷ 2 ~ E[{(gen_1 − gen_1′)}^2]"),
    diagram: held("fixed", "one", "fixed"),
    before: replacing,
    question: LOOSENS,
    ...slack(
      "steele-bound",
      "rung_outer",
      "rung_steele",
      "Steele’s inequality is an equality when the effects of the examples simply add up. For a straight line, they almost do.",
    ),
    explore: "Choose ⟦nearest neighbours⟧, for which the effect of one example depends on the others. Does the factor rise?",
  },
  {
    id: "beta",
    title: "The fold size cancels",
    minutes: 6,
    prose: `<p>Keep the old model and the new model fixed. Then ⟦gen_1⟧ − gen_1′ is a mean of n independent terms, one for each
      test example. Each term
      has mean zero, and we call its mean square ⟦γ⟧ (gamma). The factor n now cancels.</p>
      <p>γ is the ⟦variance⟧ of the change in one example’s ⟦loss⟧. It is at most the mean square of that change, ⟦β⟧ (beta).</p>`,
    formula: maths("n ÷ 2 ~ E[{(gen_1 − gen_1′)}^2] = γ ÷ 2", "γ ≤ β = E[{(loss − loss′)}^2]"),
    diagram: held("redrawn", "fixed", "fixed"),
    before: replacing,
    question: "By what factor does using β in place of γ increase our bound on the covariance?",
    ...slack(
      "beta-bound",
      "rung_steele",
      "rung_beta",
      "⟦β⟧ exceeds ⟦γ⟧ by the mean squared change in the ⟦true error⟧, and one example hardly changes the true error.",
    ),
    explore: "Read the bars from top to bottom. Which step of the proof increases the bound by the largest factor?",
  },
  {
    id: "theorem",
    title: "Theorem 2",
    minutes: 5,
    prose: `<p>We put the bound on the ⟦covariance⟧ into the formula of step 1, and divide by the ⟦variance⟧ that independent
      ⟦folds⟧ would give. The result
      is ⟦Theorem 2⟧.</p>
      <p>Multiplying by var(gen_1)/k gives the bar “Bound from β”, which bounds ⟦var(gen_cv)⟧. That bound is only useful if it is below
      ⟦var(gen_1)⟧, which is a bound for every ⟦learner⟧.</p>`,
    formula: maths("ratio = {var(gen_cv)} ÷ {var(gen_1)/k} ≤ 1 + (k − 1) √{β/(2 ~ var(gen_1))}"),
    before: { scenario: folds, figure: "levels", controls: "k,n" },
    question:
      "The ⟦parity⟧ learner can change all its predictions when one example changes. How large will this bound be for that learner?",
    choices: ["Below half of var(gen_1)", "A little below var(gen_1)", "Above var(gen_1)"],
    after: { scenario: parity, figure: "levels", controls: "k,n" },
    readings: {
      bound: reading("Theorem 2’s bound", "bound_theorem_2"),
      one: reading("var(gen_1)", "var_gen_1"),
      measured: reading("var(gen_cv)", "var_gen_cv"),
      ideal: reading("Independent folds", "ideal"),
      ratio: unprinted("bound_theorem_2", { over: "var_gen_1", cuts: [0.5, 1] }),
    },
    answer: (
      it,
    ) => `The bound is ${it.bound}, which is above ⟦var(gen_1)⟧, ${it.one}. So the theorem tells us nothing here. Yet ⟦var(gen_cv)⟧ is only
      ${it.measured}, and independent ⟦folds⟧ would give ${it.ideal}. ⟦Stability⟧ is sufficient for a small variance, but it is not necessary.`,
    explore: "Set the fold size, n, to 1. Is var(gen_cv) still smaller than var(gen_1)?",
  },
];
