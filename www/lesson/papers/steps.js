// The steps of the lesson on the two papers.

import { maths } from "../maths.js";
import { at, reading, unprinted } from "../readings.js";

const CURVE = "problem=curve&learner=ridge&degree=5&lambda=0.1&k=10&n=20&noise=0.3&trials=20000";
const MAJORITY = "problem=threshold&learner=majority&k=10&n=21&noise=0.1&trials=20000";
export const ridge = `lab=variance&${CURVE}`;
const majority = `lab=variance&${MAJORITY}`;
const maximum = "lab=nfl&dist=gaussian&n=16&k=1&a=mean&b=p100&trials=1000000";
const median = "lab=nfl&dist=gaussian&n=16&k=16&a=mean&b=p50&trials=1000000";

/** With two folds, the training size N is n. β has a long tail, so it needs many trials. @param {number} size */
const beta = (size) => at(`lab=variance&k=2&n=${size}&trials=200000`, "beta");

/** @type {import("../types.js").Step[]} */
export const steps = [
  {
    id: "holdout",
    title: "One test set is noisy",
    minutes: 5,
    prose: `<p>We fit a curve to 180 examples, and score it on a ⟦test set⟧ of 20 other examples. A test set is also called a
      <b>⟦holdout⟧</b>. In a simulation, we also know the curve’s ⟦true error⟧.</p>
      <p>The score minus the true error is the <b>estimation error</b>, written ⟦gen_1⟧. Before you run the experiment, the
      right plot shows ten test sets, with an orange bar for each.</p>`,
    formula: maths('gen_1 = "test score" − "true error"'),
    before: { scenario: ridge, figure: "trial", controls: "n,noise" },
    question: "How large is a typical estimation error, compared with the true error?",
    choices: ["Less than 2% of the true error", "Between 2% and 10%", "More than 10%"],
    after: { scenario: ridge, figure: "holdout", controls: "n,noise" },
    readings: {
      spread: reading("Standard deviation of gen_1", "sd_gen_1", { ink: "holdout" }),
      truth: reading("Average true error", "error_rate", { ink: "ideal" }),
      share: reading("Standard deviation ÷ true error", "sd_gen_1", { over: "error_rate", percent: true, cuts: [0.02, 0.1] }),
    },
    answer: (it) => `The histogram shows ⟦gen_1⟧ for many simulated data sets. Its ⟦standard deviation⟧ is ${it.spread}, and the
      ⟦true error⟧ averages ${it.truth}. So one ⟦test set⟧ is typically wrong by ${it.share} of the quantity that it estimates.
      (A number after ± is one ⟦standard error⟧.)`,
    explore: "Increase n, the size of the test set. How large must n be to halve the standard deviation?",
  },
  {
    id: "folds",
    title: "Average over ten folds",
    minutes: 5,
    prose: `<p>Now we split the same 200 examples into k = 10 ⟦folds⟧ of n = 20 examples. Each fold is the ⟦test set⟧ once. This
      gives ten
      models and ten estimation errors, ⟦gen_1⟧, gen_2 and so on.</p>
      <p>⟦Cross-validation⟧ averages the ten scores. Its estimation error, ⟦gen_cv⟧, is the average of the ten errors.</p>`,
    formula: maths("gen_cv = {gen_1 + gen_2 + … + gen_k} ÷ k"),
    before: { scenario: ridge, figure: "trial", controls: "k,n" },
    question: "We have added no data. What does averaging do to the typical estimation error?",
    choices: ["It removes more than half", "It removes less than half", "It makes the error larger"],
    after: { scenario: ridge, figure: "averaging", controls: "k,n" },
    readings: {
      one: reading("Standard deviation of gen_1", "sd_gen_1", { ink: "holdout" }),
      all: reading("Standard deviation of gen_cv", "sd_gen_cv", { ink: "fold" }),
      left: unprinted("sd_gen_cv", { over: "sd_gen_1", cuts: [0.5, 1] }),
    },
    answer: (
      it,
    ) => `The ⟦standard deviation⟧ falls from ${it.one} for one ⟦test set⟧ to ${it.all} for ⟦cross-validation⟧. Blum, Kalai and
      Langford proved that averaging over the ⟦folds⟧ never increases it, for any ⟦learner⟧.`,
    explore: "Set the number of ⟦folds⟧, k, to 2 and then to 50. Each fold adds n examples. Which histogram changes more?",
  },
  {
    id: "surprise",
    title: "Are the folds independent?",
    minutes: 6,
    prose: `<p>Averaging ten <em>independent</em> ⟦holdouts⟧, each with its own new data, would divide the ⟦variance⟧ (var) by ten. Our
      ⟦folds⟧ are not independent: any two models share 160 of their 180 training examples.</p>
      <p>The <b>⟦variance ratio⟧</b> compares the two cases. The folds are worth (as precise as) k/ratio independent holdouts.</p>`,
    formula: maths("ratio = {var(gen_cv)} ÷ {var(gen_1)/k}"),
    before: { scenario: ridge, figure: "averaging", controls: "k,n" },
    question: "How many independent holdouts are our ten folds worth?",
    choices: ["Fewer than three", "Between three and seven", "More than seven"],
    after: { scenario: ridge, figure: "variance", controls: "k,n" },
    readings: {
      ratio: reading("Variance ratio", "ratio"),
      worth: reading("Equivalent number of independent holdouts", "holdouts_worth", { ink: "fold", cuts: [3, 7] }),
    },
    answer: (
      it,
    ) => `The variance ratio is ${it.ratio}, so our ⟦folds⟧ are worth ${it.worth} ⟦independent holdouts⟧. The blue line lies
      almost on the green line. Ten holdouts that were really independent would need ten times as much data.`,
    explore: "Reduce the fold size, n, to 3. Does the blue line move away from the green line?",
  },
  {
    id: "covariance",
    title: "The covariance of two folds",
    minutes: 6,
    prose: `<p>The ⟦variance⟧ of ⟦gen_cv⟧ is a sum of two terms. The first term is the variance that independent ⟦folds⟧ would
      give. The
      second term contains the ⟦covariance⟧ (cov) between the estimation errors of two folds, ⟦gen_1⟧ and gen_2.</p>
      <p>Averaging divides the variance of one fold by k, but it does not divide the covariance by k.</p>`,
    formula: maths("var(gen_cv) = {var(gen_1)} ÷ k + {k − 1} ÷ k ~ cov"),
    before: { scenario: ridge, figure: "trial", controls: "k,n" },
    question: "The models of two folds are almost the same. What is the correlation between their estimation errors?",
    choices: ["Below 0.1", "Between 0.1 and 0.5", "Above 0.5"],
    after: { scenario: ridge, figure: "scatter", controls: "k,n" },
    readings: { correlation: reading("Correlation of gen_1 and gen_2", "correlation", { cuts: [0.1, 0.5] }) },
    answer: (
      it,
    ) => `The ⟦correlation⟧ is only ${it.correlation}, so the dots form a cloud with no slope. An estimation error depends mostly on which
      examples are in the ⟦test set⟧, and two ⟦folds⟧ never share a test example.`,
    explore: "Use 2 ⟦folds⟧ of 10 examples, so that each model has little training data. Does the correlation rise?",
  },
  {
    id: "stability",
    title: "Stable learners",
    minutes: 7,
    prose: `<p>The examples in one ⟦fold⟧ affect another fold’s score only as training data. So we replace one training example, fit
      again, and measure the change in the ⟦loss⟧ (the error on one test example). The mean of the squared change is called
      <b>⟦β⟧</b> (beta).</p>
      <p>Theorem 2 of Kale, Kumar and Vassilvitskii says that a small β gives a small ⟦covariance⟧.</p>`,
    formula: maths("cov ≤ √{β ~ var(gen_1)/2}"),
    before: { scenario: `lab=stability&${CURVE}`, figure: "replace", controls: "n,lambda" },
    question: "We double the number of training examples. What happens to β for our curve?",
    choices: ["It hardly changes", "It falls to about a half", "It falls to about a quarter"],
    after: { scenario: `lab=stability&${CURVE}`, figure: "regimes", controls: "noise" },
    readings: {
      small: reading("Ridge: β with 160 examples", beta(160), { ink: "bound" }),
      large: reading("Ridge: β with 320 examples", beta(320), { ink: "bound" }),
      fall: unprinted(beta(160), { over: beta(320), cuts: [1.4, 2.8] }),
    },
    answer: (
      it,
    ) => `Our curve is fitted by ⟦ridge⟧ regression. Its ⟦β⟧ falls from ${it.small} to ${it.large}. With twice as much data, one
      example changes the ⟦loss⟧ about half as much, and β is the square of that change.`,
    explore: "Compare the slopes of the lines. For which ⟦learner⟧ does β fall most slowly? The next step uses that learner.",
  },
  {
    id: "break",
    title: "An unstable learner",
    minutes: 6,
    prose: `<p>Now each example has a class, 0 or 1. The <b>majority</b> ⟦learner⟧ (“Most common class”) ignores x, and always
      predicts the class that is more common
      in its training set.</p>
      <p>The two classes are equally likely, so their counts are often almost equal.</p>`,
    before: { scenario: majority, figure: "trial", controls: "k,n" },
    question: "How many independent holdouts are ten folds worth for this learner?",
    choices: ["Fewer than seven", "Between seven and nine", "More than nine"],
    after: { scenario: `${majority}&show=ratio`, figure: "variance", controls: "k,n" },
    readings: {
      ratio: reading("Variance ratio", "ratio"),
      worth: reading("Equivalent number of independent holdouts", "holdouts_worth", { ink: "fold", cuts: [7, 9] }),
    },
    answer: (
      it,
    ) => `The variance ratio is ${it.ratio}, so the ⟦folds⟧ are worth only ${it.worth} ⟦independent holdouts⟧. When the two counts are
      almost equal, one training example can change every prediction. A simple ⟦learner⟧ is not always a ⟦stable⟧ learner.`,
    explore: "Increase the number of ⟦folds⟧, k, to 40. Are four times as many folds worth four times as many holdouts?",
  },
  {
    id: "error-bars",
    title: "Can you trust the error bar?",
    minutes: 5,
    prose: `<p>The usual 95% ⟦confidence interval⟧ assumes that the k ⟦fold⟧ scores are independent. In its formula, s is the
      ⟦standard deviation⟧ of the fold scores, and t is about 2.3 for ten folds.</p>
      <p>Before you run the experiment, the picture shows this interval for our curve, on many simulated data sets. About 95% of
      the intervals should contain the ⟦true error⟧.</p>`,
    formula: maths('"CV score" ± t ~ s ÷ {√k}'),
    before: { scenario: `lab=intervals&${CURVE}`, figure: "intervals", controls: "k,n" },
    question: "For the majority learner, how often does this interval contain the true error?",
    choices: ["Less than 90% of the time", "Between 90% and 97% of the time", "More than 97% of the time"],
    after: { scenario: `lab=intervals&${MAJORITY}`, figure: "intervals", controls: "k,n" },
    readings: {
      covered: reading("Intervals that contain the true error, in all trials", "cover_cv_t", {
        percent: true,
        cuts: [0.9, 0.97],
      }),
    },
    answer: (
      it,
    ) => `Only ${it.covered} of the intervals contain the ⟦true error⟧. For this ⟦learner⟧, the ⟦fold⟧ scores tend to be too high or
      too low together. They then agree with each other, so s is small and the interval is too narrow.`,
    explore: "Increase the fold size, n, and then the number of ⟦folds⟧, k. Do 95% of the intervals now contain the true error?",
  },
  {
    id: "choosing",
    title: "Choosing can do harm",
    minutes: 5,
    prose: `<p>Zhu and Rohwer estimate the centre of a normal distribution from 16 points. Estimator <b>A</b> is the mean of the
      points.
      Estimator <b>B</b> is their maximum, which is a poor estimate.</p>
      <p>Estimator <b>C</b> uses a simple form of ⟦cross-validation⟧. It samples one extra point, and chooses whichever of A and
      B is closer to that point.</p>`,
    before: { scenario: maximum, figure: "choice", controls: "n,k" },
    question: "C uses more data than A. How does the mean squared error of C compare with that of A?",
    choices: ["It is smaller", "It is up to twice as large", "It is more than twice as large"],
    after: { scenario: maximum, figure: "totals", controls: "k" },
    readings: {
      a: reading("Mean squared error of A", "mse_a", { ink: "ideal" }),
      c: reading("Mean squared error of C", "mse_c", { ink: "fold" }),
      takesB: reading("How often C chooses B", "prefers_b", { percent: true, ink: "holdout" }),
      ratio: unprinted("mse_c", { over: "mse_a", cuts: [1, 2] }),
    },
    answer: (
      it,
    ) => `The ⟦mean squared error⟧ is ${it.a} for the mean (A), and ${it.c} for cross-validation (C). One validation point is very noisy,
      so C chooses the maximum (B) in ${it.takesB} of the ⟦trials⟧. Most of those choices add a large error.`,
    explore: "Increase the number of validation points, k. How many does C need to come within 10% of the error of A?",
  },
  {
    id: "helps",
    title: "When choosing helps",
    minutes: 5,
    prose: `<p>Now estimator <b>B</b> is the median of the 16 points. The median is a reasonable estimate, and is sometimes
      closer to the centre
      than the mean (<b>A</b>).</p>
      <p>Estimator <b>C</b> now has 16 extra validation points to choose between A and B.</p>`,
    before: { scenario: `${median}&seed=3`, figure: "choice", controls: "n,k" },
    question: "How does the mean squared error of C compare with those of A and B?",
    choices: ["It is below both", "It is between them", "It is above both"],
    after: { scenario: median, figure: "validation", controls: "n" },
    readings: {
      a: reading("Error of the mean (A)", "mse_a", { ink: "ideal" }),
      b: reading("Error of the median (B)", "mse_b", { ink: "holdout" }),
      c: reading("Error of cross-validation (C)", "mse_c", { ink: "fold" }),
      aboveA: unprinted("c_minus_a", { cuts: [0] }),
      aboveB: unprinted("c_minus_b", { cuts: [0] }),
    },
    answer: (
      it,
    ) => `The ⟦mean squared error⟧ is ${it.a} for the mean, ${it.b} for the median, and ${it.c} for cross-validation. Choosing helps when both
      candidates are reasonable and there are enough validation points. If you knew that the data were normal, the mean of both
      sets of points
      would be even better.`,
    explore: "Increase the sample size, n, to 64. Does C now need more validation points, or fewer, to beat A?",
  },
];
