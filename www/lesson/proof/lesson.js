// The lesson on Theorem 2's proof, with its exercises.

import { at, unprinted } from "../readings.js";
import { lemmas } from "./lemmas.js";
import { theorem } from "./theorem.js";

/** @type {import("../types.js").Lesson} */
export const proof = {
  name: "proof",
  title: "Why is k-fold so precise?",
  blurb: "The proof of the stability theorem, step by step",
  notes: `<p>This lesson is for a theory course. Students need conditional ⟦variance⟧ and the Cauchy–Schwarz inequality. The first seven steps prove
    ⟦Theorem 2⟧ of <cite>Cross-Validation and Mean-Square Stability</cite>, and make a complete lesson. The other five follow
    the paper’s lemmas.</p>
    <p><b>Two points to stress.</b> In step 2, our ⟦gen_1⟧ is the paper’s gen_2, and the reverse. This does not affect the
    result. Also, a
    simulation at a few sizes cannot prove what happens as N grows without end. Exercise 3 asks for an argument that supports
    the last step.</p>`,
  steps: [...theorem, ...lemmas],
  summary: [
    "The ⟦variance⟧ of ⟦gen_cv⟧ differs from that of independent ⟦folds⟧ only by a ⟦covariance⟧ term.",
    "Cauchy–Schwarz and Steele’s inequality bound this covariance by √(⟦β⟧·⟦var(gen_1)⟧/2). The first use of Cauchy–Schwarz is the loosest step.",
    "With ⟦regularisation⟧, the bound on the variance ratio tends to 1 as the fold size, n, grows. For ⟦nearest neighbours⟧, the bound grows like √k.",
    "Without noise, the error falls exponentially for a finite set of classifiers that contains the true one, but only like 1/N for the set of all thresholds.",
  ],
  exercises: [
    {
      title: "Which inequality is the loosest?",
      task: `The lab measures each line of the proof for one ⟦nearest neighbour⟧, and draws it as a bar. Divide each bar by the bar above it. Which inequality
        increases the bound by the largest factor?`,
      start: "lab=stability&problem=threshold&learner=knn&t=1&noise=0.1&k=4&n=10&trials=100000",
      readings: {
        inner: unprinted("rung_inner", { over: "cov_12" }),
        outer: unprinted("rung_outer", { over: "rung_inner" }),
        steele: unprinted("rung_steele", { over: "rung_outer" }),
        beta: unprinted("rung_beta", { over: "rung_steele" }),
      },
      answer: (
        it,
      ) => `The factors are ${it.inner} for the first use of Cauchy–Schwarz, ${it.outer} for the second, ${it.steele} for Steele’s inequality, and
        ${it.beta} for using ⟦β⟧ in place of ⟦γ⟧. The first use of Cauchy–Schwarz is the loosest.`,
    },
    {
      title: "An exact covariance",
      task: `A model predicts the mean of its N training values, which have ⟦variance⟧ σ². The ⟦loss⟧ is the squared error. Show that the ⟦covariance⟧ of two ⟦folds⟧ is
        4σ⁴/N², and that ⟦γ⟧ is twice as large. Check both in the lab, where N = 16 and σ² = 0.59.`,
      start: "lab=variance&problem=curve&learner=ridge&degree=0&lambda=0&noise=0.3&k=5&n=4&trials=100000",
      readings: { cov: unprinted("cov_12"), gamma: unprinted("gamma") },
      answer: (
        it,
      ) => `Subtract the true mean from every value. Then ⟦gen_1⟧ and gen_2 share one term, −2·(mean of ⟦fold⟧ 1)·(sum of fold 2)/N, and their other terms are
        uncorrelated. The ⟦covariance⟧ is the ⟦variance⟧ of the shared term, 4σ⁴/N² = 0.0054. Replacing a value y by y′ changes
        the loss at a test value z by
        −2z(y′ − y)/N, plus a term that does not depend on z. So ⟦γ⟧ = 8σ⁴/N² = 0.0109. The lab measures ${it.cov} and ${it.gamma}.`,
    },
    {
      title: "The bound for all thresholds",
      task: `There is no noise, and every threshold is allowed. Argue that the ⟦true error⟧ falls like 1/N, and ⟦β⟧ like 1/N². Does ⟦Theorem 2⟧’s bound on the ratio tend
        to 1 as n grows? Measure the bound and the ratio at n = 10 and n = 40.`,
      start: "lab=variance&problem=threshold&learner=erm&grid=0&noise=0&k=5&trials=100000&n=10",
      readings: {
        bound10: unprinted("ratio_theorem_2"),
        bound40: unprinted(at("n=40", "ratio_theorem_2")),
        ratio10: unprinted("ratio"),
        ratio40: unprinted(at("n=40", "ratio")),
      },
      answer: (
        it,
      ) => `The gap around the true threshold has a width of about 1/N, which gives the ⟦true error⟧. A replacement changes the gap with a chance of about 1/N,
        and then changes the ⟦loss⟧ for about 1/N of the test examples. So ⟦β⟧ falls like 1/N². ⟦var(gen_1)⟧ falls like 1/(nN),
        which is just as fast for a fixed k.
        The bound therefore does not tend to 1: it is ${it.bound10} and then ${it.bound40}. The measured ratios are ${it.ratio10} and ${it.ratio40}.`,
    },
  ],
};
