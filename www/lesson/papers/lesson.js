// The lesson on the two papers, with its exercises.

import { at, unprinted } from "../readings.js";
import { ridge, steps } from "./steps.js";

const threshold = "lab=variance&problem=threshold&noise=0.1&trials=20000";

/** One estimate at each value of a key, named by both, as `k4`. @param {string} name @param {string} key @param {number[]} values */
const along = (name, key, values) =>
  Object.fromEntries(values.map((value) => [key + value, unprinted(at(`${key}=${value}`, name))]));

/** @type {import("../types.js").Lesson} */
export const papers = {
  name: "lesson",
  title: "What are ten folds worth?",
  blurb: "The two papers, in 50 minutes",
  notes: `<p>Students should know what a ⟦variance⟧ and a ⟦test set⟧ are. The first seven steps follow <cite>Cross-Validation and Mean-Square
    Stability</cite>, by Kale, Kumar and Vassilvitskii. The last two follow <cite>No Free Lunch for Cross-Validation</cite>, by
    Zhu and Rohwer.
    You can teach either part without the other.</p>
    <p><b>Two points to stress.</b> ⟦gen_cv⟧ is the ⟦CV score⟧ minus the ⟦true error⟧, so its variance differs from the variance
    of the score
    itself. Also, the letters change meaning in the last two steps: there, n is the size of the sample, and k is the number of
    validation points.</p>`,
  steps,
  summary: [
    "The score from one small ⟦test set⟧ is noisy. Averaging over k ⟦folds⟧ never increases that noise.",
    "For a ⟦stable⟧ ⟦learner⟧, k folds are worth almost k ⟦independent holdouts⟧, although their training sets overlap.",
    "For an unstable learner, the folds’ errors can be correlated. The usual ⟦confidence interval⟧ is then too narrow.",
    "Choosing a model by validation can do harm when there are few validation points and one candidate is very poor.",
  ],
  exercises: [
    {
      title: "How tight is Theorem 2?",
      task: `⟦Theorem 2⟧ says that the variance ratio is at most 1 + (k − 1)·√(β ÷ (2·var(gen_1))). Find ⟦β⟧ and ⟦var(gen_1)⟧ in the lab, and
        calculate this bound for k = 10. Compare the bound with the measured ratio.`,
      start: ridge.replace("trials=20000", "trials=200000"),
      readings: Object.fromEntries(["beta", "var_gen_1", "ratio_theorem_2", "ratio"].map((name) => [name, unprinted(name)])),
      answer: (
        it,
      ) => `⟦β⟧ is ${it.beta} and ⟦var(gen_1)⟧ is ${it.var_gen_1}, so the bound is ${it.ratio_theorem_2}. The measured ratio is
        ${it.ratio}. The theorem holds, but the ⟦folds⟧ are closer to independent than it guarantees.`,
    },
    {
      title: "The worst possible learner",
      task: `The ⟦parity⟧ ⟦learner⟧ predicts class 1 if its training set has an odd number of 1s, and class 0 otherwise. Measure its variance
        ratio with n = 1 example in each ⟦fold⟧, and then with n = 2. Explain the first result without a simulation.`,
      start: `${threshold}&learner=parity&k=10&n=1`,
      readings: along("ratio", "n", [1, 2]),
      answer: (
        it,
      ) => `The ratio is ${it.n1} with n = 1, and ${it.n2} with n = 2. With n = 1, a ⟦fold⟧’s prediction is correct exactly when the
        whole data set has an even number of 1s. All the folds then have the same estimation error, so averaging does not help.
        With n = 2, a fold’s estimation error is 0 if its two classes differ.
        Otherwise it is equally likely to be +½ or −½, whatever the other folds’ errors are, so the errors are uncorrelated.`,
    },
    {
      title: "How the ratio grows with k",
      task: `Measure the variance ratio of the majority ⟦learner⟧ with 4, 16 and 64 ⟦folds⟧, and subtract 1 from each. Does the result grow
        like √k or like k? How does the number of ⟦independent holdouts⟧ that the folds are worth grow?`,
      start: `${threshold}&learner=majority&n=21&k=4&show=ratio`,
      readings: along("excess", "k", [4, 16, 64]),
      answer: (
        it,
      ) => `The ratio minus 1 is ${it.k4}, ${it.k16} and ${it.k64}. Each time that k is multiplied by 4, this number roughly doubles,
        so it grows like √k. The ⟦folds⟧ are worth k ÷ ratio ⟦independent holdouts⟧, which therefore also grows only like √k.`,
    },
    {
      title: "The stability of nearest neighbours",
      task: `Measure ⟦β⟧ for one ⟦nearest neighbour⟧ with ⟦folds⟧ of n = 20 and n = 40 examples. By what factor does β fall? For ⟦ridge⟧
        regression, doubling the data divided β by about 4. Explain the difference.`,
      start: `${threshold}&learner=knn&t=1&k=10&n=20`,
      readings: { ...along("beta", "n", [20, 40]), fall: unprinted("beta", { over: at("n=40", "beta") }) },
      answer: (
        it,
      ) => `⟦β⟧ falls from ${it.n20} to ${it.n40}, which is a factor of ${it.fall}. Let N be the number of training examples. For the
        nearest neighbour, a new example changes the ⟦loss⟧ by 1, but only for about 1/N of the test examples, so β is about
        1/N. For ⟦ridge⟧
        regression, a new example changes every loss by about 1/N, so β is about 1/N².`,
    },
    {
      title: "When does choosing help?",
      task: `Estimator A is the mean of 16 normal points, B is their 70th ⟦percentile⟧, and C chooses between A and B. Measure the error of C
        minus the error of A, with 8, 16 and 32 validation points. Between which two sizes does C start to beat A?`,
      start: "lab=nfl&dist=gaussian&n=16&a=mean&b=p70&trials=1000000&k=8",
      readings: along("c_minus_a", "k", [8, 16, 32]),
      answer: (
        it,
      ) => `The difference is ${it.k8} with 8 validation points, ${it.k16} with 16, and ${it.k32} with 32. C beats A when the difference
        is negative, so C starts to beat A between 16 and 32 validation points.`,
    },
  ],
};
