// Theorem 2's proof, a line at a time.

import { maths } from "../maths.js";
import { band, over, percent, plus, statistic, words } from "../measured.js";
import { held } from "./held.js";

/** A straight line fitted to a curve: small enough to see, and stable enough for the theorem to bite. */
export const line = "problem=curve&learner=ridge&degree=1&lambda=0.1&noise=0.3&k=5&n=8&trials=40000";
const folds = `lab=variance&${line}`;
const parts = `lab=stability&${line}`;
const parity = "lab=variance&problem=threshold&learner=parity&noise=0.1&k=5&n=8&trials=20000";

/** @param {string} figure */
const measuring = (figure) => ({ scenario: parts, figure, controls: "learner,n", headline: /** @type {const} */ (false) });
const redrawing = { scenario: parts, figure: "redraw", controls: "n,degree" };
const replacing = { scenario: parts, figure: "replace", controls: "n,degree" };

/**
 * The question of an inequality: how loose is it?
 * @param {string} figure @param {string} left @param {string} right the estimates of its sides @param {string} why
 * @returns {Pick<import("../types.js").Step, "question" | "choices" | "after" | "runs" | "answer">}
 */
const slack = (figure, left, right, why) => ({
  question: "The right side is how many times the left?",
  choices: ["Under 1.5", "From 1.5 to 3", "Over 3"],
  after: measuring(figure),
  runs: [parts],
  answer({ estimates }) {
    const times = over(estimates[right], estimates[left]);
    return {
      right: band(times, [1.5, 3]),
      text: words`The left side is ${estimates[left]} and the right ${estimates[right]}, or ${times} times it. ${why}`,
    };
  },
});

/** @type {import("../types.js").Step[]} */
export const theorem = [
  {
    id: "split",
    title: "Split the variance",
    minutes: 5,
    prose: `<p>⟦gen_i⟧ is ⟦fold⟧ i’s score less its model’s ⟦true error⟧, and ⟦gen_cv⟧ is their mean. Expand the ⟦variance⟧ of
      that mean. The first term is what ⟦independent holdouts⟧ would give, so only the ⟦covariance⟧ needs a bound.</p>`,
    formula: maths("var(gen_cv) = {var(gen_1)} ÷ k + {k − 1} ÷ k ~ cov(gen_1, gen_2)"),
    diagram: held("redrawn", "redrawn", "redrawn"),
    before: { scenario: folds, figure: "trial", controls: "k,n" },
    question: "Five folds of eight points, and a straight line. What share is the covariance’s term?",
    choices: ["Under a quarter", "From a quarter to a half", "Over a half"],
    after: { scenario: folds, figure: "decomposition", controls: "k,n", headline: false },
    runs: [folds, parts],
    answer({ estimates: { var_gen_cv } }, { estimates: { var_gen_1, cov_12 } }) {
      const second = statistic("covariance_term", cov_12, 5);
      const both = plus(over(var_gen_1, 5), second);
      return {
        right: band(over(second, var_gen_cv), [0.25, 0.5]),
        text: words`The left side is ${var_gen_cv}. A separate experiment puts the right at ${both}. The ⟦covariance⟧’s term is
          ${percent(over(second, var_gen_cv))} of the whole.`,
      };
    },
    explore: "Raise the ⟦fold⟧ size. Which term shrinks faster?",
  },
  {
    id: "condition",
    title: "Hold all but one fold still",
    minutes: 6,
    prose: `<p>Fix everything but ⟦fold⟧ 2, and call it F. Model 2 never sees fold 2, so it stands still while its test
      points change. Model 1 trains on fold 2, so it wobbles. The law of total ⟦covariance⟧ gives two terms.</p>`,
    formula: maths("cov(gen_1, gen_2) = E[cov(gen_1, gen_2 | F)]", "{} + cov(E[gen_1 | F], E[gen_2 | F])"),
    diagram: held("fixed", "redrawn", "fixed"),
    before: redrawing,
    question: "How much of the covariance is in the first term?",
    choices: ["Little or none", "About half", "Most or all"],
    after: measuring("total-covariance"),
    runs: [folds, parts],
    answer: ({ estimates: { cov_12: whole } }, { estimates: { cov_12: first } }) => ({
      right: band(over(first, whole), [1 / 3, 2 / 3]),
      text: words`The ⟦covariance⟧ is ${whole} and the first term ${first}. Theory says that they are equal: a fixed model’s
        score on fresh points is ⟦unbiased⟧, so E[⟦gen_2⟧ | F] = 0 and the second term vanishes.`,
    }),
    explore: "Choose another ⟦learner⟧. Do the two bars ever part by more than their errors?",
  },
  {
    id: "cauchy-schwarz",
    title: "Cauchy–Schwarz, inside",
    minutes: 5,
    prose: `<p>A ⟦covariance⟧ is at most the product of the two standard deviations. Each dot is one redraw of ⟦fold⟧ 2.
      The two sides would be equal if, for every F, the dots lay on a rising line.</p>`,
    formula: maths("E[cov(gen_1, gen_2 | F)]", "{} ≤ E[√{var(gen_1 | F) ~ var(gen_2 | F)}]"),
    diagram: held("fixed", "redrawn", "fixed"),
    before: redrawing,
    ...slack("inner-bound", "cov_12", "rung_inner", "The inequality pays for a correlation of 1, and the real one is far less."),
    explore: "Raise the ⟦fold⟧ size. Does this line get tighter or looser?",
  },
  {
    id: "average",
    title: "Cauchy–Schwarz, outside",
    minutes: 4,
    prose: `<p>Now let F vary too, and use the same inequality on the mean over F. Since ⟦gen_2⟧ averages zero for every F,
      its factor becomes the plain ⟦var(gen_1)⟧. What is left is how far ⟦fold⟧ 2 moves gen_1.</p>`,
    formula: maths("E[√{var(gen_1 | F) ~ var(gen_2 | F)}]", "{} ≤ √{E[var(gen_1 | F)] ~ var(gen_1)}"),
    diagram: held("redrawn", "redrawn", "redrawn"),
    before: redrawing,
    ...slack(
      "outer-bound",
      "rung_inner",
      "rung_outer",
      "They would be equal if the two variances kept one proportion for every F.",
    ),
    explore: "Find a ⟦learner⟧ for which this line is loose.",
  },
  {
    id: "steele",
    title: "One example at a time",
    minutes: 6,
    prose: `<p>⟦Stability⟧ speaks of one example, and we have redrawn n. Steele’s inequality bridges the gap: a ⟦variance⟧ is
      at most half the sum of what each input does alone. A prime marks the value after one replacement.</p>`,
    formula: maths("E[var(gen_1 | F)] ≤ n ÷ 2 ~ E[{(gen_1 − gen_1′)}^2]"),
    diagram: held("fixed", "one", "fixed"),
    before: replacing,
    ...slack(
      "steele-bound",
      "var_by_training",
      "steele_bound",
      "They are equal when the examples’ effects simply add, as a line’s nearly do. The bars carry both back into the last step’s root.",
    ),
    explore: "Choose ⟦nearest neighbours⟧, where one example can hide another.",
  },
  {
    id: "beta",
    title: "The n cancels",
    minutes: 6,
    prose: `<p>Fix the two models, and redraw their test ⟦fold⟧. ⟦gen_1⟧ − gen_1′ is a mean of n independent terms of mean
      zero, so its square is 1/n of one term’s, ⟦γ⟧. And γ is a ⟦variance⟧, so it is at most the mean square, ⟦β⟧.</p>`,
    formula: maths("n ÷ 2 ~ E[{(gen_1 − gen_1′)}^2] = γ ÷ 2", "γ ≤ β = E[{(loss − loss′)}^2]"),
    diagram: held("redrawn", "fixed", "fixed"),
    before: replacing,
    ...slack(
      "beta-bound",
      "gamma",
      "beta",
      "They differ by the squared change in the true error, which one example barely moves.",
    ),
    question: "β is how many times γ?",
    explore: "Read down the bars. Which line of the proof gave most away?",
  },
  {
    id: "theorem",
    title: "Theorem 2",
    minutes: 5,
    prose: `<p>Chain the lines, and divide by what ⟦independent holdouts⟧ would give. That ratio is never above k for any
      ⟦learner⟧, so the theorem says something only while ⟦β⟧ is below twice ⟦var(gen_1)⟧.</p>`,
    formula: maths("ratio = {var(gen_cv)} ÷ {var(gen_1)/k} ≤ 1 + (k − 1) √{β ÷ {2 ~ var(gen_1)}}"),
    diagram: held("redrawn", "redrawn", "redrawn"),
    before: { scenario: folds, figure: "variance", controls: "k,n" },
    question: "It bites for our line. What ratio does it allow the parity learner, which any one label flips?",
    choices: ["Under 2", "From 2 to 5", "Over 5: vacuous"],
    after: { scenario: parity, figure: "variance", controls: "learner,k,n", headline: false },
    runs: [folds, parity],
    answer: ({ estimates: stable }, { estimates: wild }) => ({
      right: band(wild.ratio_theorem_2, [2, 5]),
      text: words`The line’s ratio is ${stable.ratio}, and the theorem allows ${stable.ratio_theorem_2}. ⟦Parity⟧ is allowed
        ${wild.ratio_theorem_2}, yet measures ${wild.ratio}. ⟦Stability⟧ is sufficient, not necessary.`,
    }),
    explore: "Give ⟦parity⟧ one example a ⟦fold⟧. What are its folds worth now?",
  },
];
