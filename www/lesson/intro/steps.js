// The steps of the first lesson. No word is used before its step has explained it.

import { maths } from "../maths.js";
import { at, reading, unprinted } from "../readings.js";

/** Every step on the curve draws the same 40 points first. */
const DATA = "problem=curve&noise=0.5&m=40&seed=8&learner=ridge&lambda=0.03";

/** @param {string} schemes */
export const scored = (schemes, degree = 3) => `lab=splits&${DATA}&degree=${degree}&schemes=${schemes}&trials=5000`;
const [holdout, folds] = [`${scored("holdout")}&test=0.2`, `${scored("holdout,kfold")}&test=0.2&k=5`];
const tuned = `lab=tuning&${DATA}&tune=degree&values=1..12&k=5&inner=4&trials=3000`;
/** @param {number} features */
const leaky = (features) => `lab=leaks&leak=select&m=40&dim=${features}&keep=20&t=1&k=5&trials=500`;
/** @param {string} schemes */
const patients = (schemes) =>
  `lab=splits&problem=groups&noise=0.2&size=5&width=0.02&spread=0.5&m=40&learner=knn&t=1&k=5&seed=6&schemes=${schemes}&trials=5000`;
const penguins = "lab=evaluate&data=penguins&learner=logistic&learners=logistic&lambda=0.01";

const OFTEN = ["Less than 60% of the time", "Between 60% and 90% of the time", "More than 90% of the time"];
const OFTEN_CUTS = [0.6, 0.9];

/** @type {import("../types.js").Step[]} */
export const steps = [
  {
    id: "training",
    title: "Training error and true error",
    minutes: 6,
    prose: `<p>How well will a model predict new data? Our model is a curve that predicts y from x. We fit it to 40 training points.
      Its <b>error</b> is the average squared difference between the predicted y and the actual y.</p>
      <p>The error on the training points is the <b>⟦training error⟧</b>. The error on new points is the <b>⟦true error⟧</b>.
      The curve’s <b>⟦degree⟧</b> sets how flexible it is. Degree 1 is a straight line.</p>`,
    before: { scenario: scored("training"), figure: "new-points", controls: "noise" },
    question: "What happens if we raise the degree from 3 to 16?",
    choices: ["Both errors fall", "One error falls and the other rises", "Both errors rise"],
    after: { scenario: scored("training", 16), figure: "new-points", controls: "degree" },
    readings: {
      training3: reading("Average training error, degree 3", at("degree=3", "score_training")),
      training16: reading("Average training error, degree 16", at("degree=16", "score_training")),
      true3: reading("Average true error, degree 3", at("degree=3", "error_rate_refit"), { ink: "ideal" }),
      true16: reading("Average true error, degree 16", at("degree=16", "error_rate_refit"), { ink: "ideal" }),
      trainingRises: unprinted(at("degree=16", "score_training"), { over: at("degree=3", "score_training"), cuts: [1] }),
      trueRises: unprinted(at("degree=16", "error_rate_refit"), { over: at("degree=3", "error_rate_refit"), cuts: [1] }),
    },
    answer: (it) => `Averaged over many data sets, the ⟦training error⟧ falls from ${it.training3} to ${it.training16}, but the
      ⟦true error⟧ rises from ${it.true3} to ${it.true16}. The flexible curve follows the noise in its training points. This is
      called ⟦overfitting⟧. (The number after ⟦±|standard error⟧ shows how precise an average is.)`,
    explore: "Move the slider for the degree, and watch “True error here” in the picture. Which degrees give the lowest values?",
  },
  {
    id: "holdout",
    title: "Keep a test set",
    minutes: 5,
    prose: `<p>With real data, we cannot see the ⟦true error⟧, so we must estimate it. We set 8 of the 40 points aside as a
      <b>⟦test set⟧</b> (orange), and fit the curve to the other 32. The curve’s error on the test set is its <b>score</b>.
      A lower score is better.</p>
      <p>Six different test sets from the same 40 points can give six very different scores.</p>`,
    before: { scenario: holdout, figure: "holdouts", controls: "degree" },
    question: "How often is the score from one test set within 25% of the true error?",
    choices: OFTEN,
    after: { scenario: holdout, figure: "piles", controls: "m" },
    readings: {
      near: reading("Scores within 25% of the true error", "near_holdout", { percent: true, ink: "holdout", cuts: OFTEN_CUTS }),
    },
    answer: (
      it,
    ) => `We repeated the experiment on thousands of new data sets. Only ${it.near} of the scores are in the green band.
      The score from a small ⟦test set⟧ depends heavily on which points happen to be in that set.`,
    explore:
      "Increase the number of examples (points), m. How many does it take to put three quarters of the scores in the green band?",
  },
  {
    id: "folds",
    title: "Test on every point",
    minutes: 6,
    prose: `<p>We can test on more than 8 points. Split the 40 points into five equal parts, called <b>⟦folds⟧</b>. Use each fold
      once as the ⟦test set⟧, and fit a curve to the other four folds. Then average the five scores.</p>
      <p>This is 5-fold <b>⟦cross-validation⟧</b> (CV), and the average is the <b>⟦CV score⟧</b>. Every point is tested once, by a
      curve that was not fitted to that point.</p>`,
    before: { scenario: folds, figure: "turns", controls: "degree" },
    question: "We still have only 40 points. How often is the CV score within 25% of the true error?",
    choices: OFTEN,
    after: { scenario: folds, figure: "piles", controls: "k" },
    readings: {
      one: reading("One test set: scores within 25%", "near_holdout", { percent: true, ink: "holdout" }),
      all: reading("Cross-validation: scores within 25%", "near_kfold", { percent: true, ink: "fold", cuts: OFTEN_CUTS }),
    },
    answer: (it) => `The ⟦CV score⟧ is in the green band ${it.all} of the time, compared with ${it.one} for one ⟦test set⟧. In the
      average, easy ⟦folds⟧ and hard folds partly cancel out. The five curves are only used for scoring. The ⟦final model⟧ is
      fitted to all the points.`,
    explore: "Set the number of ⟦folds⟧, k, to 2, 5, 10 and 20. Where does the improvement almost stop? Most people use 5 or 10.",
  },
  {
    id: "degree",
    title: "Choose a model by its CV score",
    minutes: 5,
    prose: `<p>Which ⟦degree⟧ should we use? The ⟦training error⟧ cannot tell us, because it keeps falling as the degree rises.</p>
      <p>Instead, we calculate the ⟦CV score⟧ of every degree from 1 to 12, and choose the degree with the lowest score. This is
      called <b>model selection</b>, or <b>tuning</b>.</p>`,
    before: { scenario: tuned, figure: "degrees", controls: "noise" },
    question: "We repeat this on many data sets of 40 points. One degree is chosen most often. How often is it chosen?",
    choices: ["Less than 30% of the time", "Between 30% and 80% of the time", "More than 80% of the time"],
    after: { scenario: tuned, figure: "winners", controls: "m,noise" },
    readings: {
      most: reading("The most common choice", { name: "picked", candidate: "largest" }, { percent: true, cuts: [0.3, 0.8] }),
    },
    answer: (it) => `The longest bar shows that the most common ⟦degree⟧ is chosen on ${it.most} of the data sets. ⟦CV scores⟧ are
      only estimates, so another sample of points often leads to another choice. Still, very low and very high degrees are
      rarely chosen.`,
    explore: "Increase the number of examples, m, to 200. Is degree 5 chosen more often or less often?",
  },
  {
    id: "winner",
    title: "The lowest score is optimistic",
    minutes: 5,
    prose: `<p>By chance, each ⟦CV score⟧ is above or below the ⟦true error⟧. When we choose the lowest of twelve scores, we
      tend to choose a score that is too low by chance.</p>
      <p>The true error is drawn in green. Each ⟦seed⟧ gives a different set of 40 points.</p>`,
    before: { scenario: tuned, figure: "winner", controls: "seed" },
    question: "On average, how far is the lowest CV score below the true error of the chosen curve?",
    choices: ["It is not below the true error", "Up to 25% below", "More than 25% below"],
    after: { scenario: tuned, figure: "best-score", controls: "m" },
    readings: {
      score: reading("Lowest CV score", "score_picked"),
      truth: reading("True error", "error_picked"),
      gap: reading("Gap between the bars, as a share of the true error", "optimism_share", { percent: true, cuts: [0, 0.25] }),
    },
    answer: (
      it,
    ) => `The lowest ⟦CV score⟧ averages ${it.score}, and the ⟦true error⟧ of the chosen curve averages ${it.truth}. The
      score is ⟦optimistic⟧ by ${it.gap}. We used the test points to choose the ⟦degree⟧, so they no longer give a fair test of
      the chosen curve.`,
    explore: "Set the number of examples, m, to 20 and then to 200. When is the lowest score most ⟦optimistic⟧?",
  },
  {
    id: "nesting",
    title: "Nested cross-validation",
    minutes: 6,
    prose: `<p>For a fair test, the test points must not help to choose the ⟦degree⟧. So we first set one ⟦fold⟧ aside (orange). We
      choose the degree by cross-validation on the other points (grey). Then we test the chosen curve on the orange fold.</p>
      <p>We repeat this for every fold and average the scores. This is <b>⟦nested cross-validation⟧</b>.</p>`,
    before: { scenario: tuned, figure: "nesting", controls: "noise" },
    question: "On average, how does the nested score compare with the true error?",
    choices: ["It is still too low", "It is up to 25% too high", "It is more than 25% too high"],
    after: { scenario: tuned, figure: "curse", controls: "m" },
    readings: {
      nested: reading("Nested score", "score_nested"),
      truth: reading("True error", "error_picked"),
      ratio: unprinted("score_nested", { over: "error_picked", cuts: [1, 1.25] }),
    },
    answer: (
      it,
    ) => `The ⟦nested score⟧ averages ${it.nested}, and the ⟦true error⟧ averages ${it.truth}. The nested score is a little
      ⟦pessimistic⟧, because each of its curves is fitted to fewer points than the ⟦final model⟧. In practice, choose and fit the final
      model on all your data, and report the nested score.`,
    explore: "Increase the number of examples, m. Do the three bars get closer to each other?",
  },
  {
    id: "leak",
    title: "Data leakage",
    minutes: 6,
    prose: `<p>Now each of 40 examples has 1,000 random ⟦features⟧ (inputs), and a class that comes from a coin flip. The error is the
      share of wrong predictions. No model can do better than 50% on new examples.</p>
      <p>We keep the 20 features that best match the class. If we select them <em>before</em> splitting, the test examples affect
      the selection. This is <b>⟦data leakage⟧</b>. The correct way is to select them <em>after</em> splitting, using only each
      training set.</p>`,
    before: { scenario: leaky(1000), figure: "trial", controls: "" },
    question: "Suppose that there are 50 features instead of 1,000. We select 20 before splitting. What is the CV score?",
    choices: ["Below 20% error", "Between 20% and 45% error", "About 50% error"],
    after: { scenario: leaky(50), figure: "scores", controls: "dim" },
    readings: {
      outside: reading("Average score, selecting before splitting", "score_outside", {
        percent: true,
        ink: "alarm",
        cuts: [0.2, 0.45],
      }),
      inside: reading("Average score, selecting after splitting", "score_inside", { percent: true, ink: "fold" }),
    },
    answer: (
      it,
    ) => `With ⟦leakage⟧, the ⟦CV score⟧ averages ${it.outside}, although the model can only guess. Without leakage, the
      score averages ${it.inside}, which is correct. Every step that learns from the data must use only the training set.`,
    explore: "Increase the number of inputs (features) to 1,000. What happens to the red scores? Do the blue scores move?",
  },
  {
    id: "groups",
    title: "Data that come in groups",
    minutes: 5,
    prose: `<p>Now the 40 points come from eight patients, with five visits each. The model predicts the y of
      the nearest training point. We want to use this model on <em>new</em> patients.</p>
      <p>Each patient is one group. With random ⟦folds⟧, a test point usually has training points from the same patient right
      next to it.</p>`,
    before: { scenario: patients("kfold"), figure: "turns", controls: "spread" },
    question: "Now we keep all the visits of a patient in the same fold. What happens to the CV score?",
    choices: ["It hardly changes", "It roughly doubles", "It more than triples"],
    after: { scenario: patients("kfold,grouped"), figure: "piles", controls: "spread" },
    readings: {
      random: reading("Average score with random folds", "score_kfold", { ink: "fold" }),
      grouped: reading("Average score with grouped folds", "score_grouped", { ink: "bound" }),
      truth: reading("True error on new patients", "error_rate_refit", { ink: "ideal" }),
      ratio: unprinted("score_grouped", { over: "score_kfold", cuts: [1.4, 3] }),
    },
    answer: (it) => `The score rises from ${it.random} with random ⟦folds⟧ to ${it.grouped} with ⟦grouped folds|grouped⟧. The
      ⟦true error⟧ on new patients is ${it.truth}, so random folds were far too ⟦optimistic⟧. Test on the kind of data you will predict,
      such as new patients, new schools or later dates.`,
    explore:
      "Set the difference between groups to 0, so that all patients follow the same curve. Does the gap between the two scores get smaller?",
  },
  {
    id: "table",
    title: "Cross-validation on real data",
    minutes: 4,
    prose: `<p>Now we use real data: measurements of penguins. First we predict each penguin’s sex with a standard model,
      <b>⟦logistic regression⟧</b>. The <b>⟦baseline⟧</b> ignores the measurements and always predicts the most common class.</p>
      <p>Each dot is a ⟦CV score⟧. The line through the dot is a 95% ⟦confidence interval⟧ for the ⟦true error⟧.</p>`,
    before: { scenario: `${penguins}&target=sex`, figure: "ranking", controls: "" },
    question: "Now we predict which of three islands a penguin lives on. How often is ⟦logistic regression⟧ wrong?",
    choices: ["Less than 10% of the time", "Between 10% and 50% of the time", "More than 50% of the time"],
    after: { scenario: `${penguins}&target=island`, figure: "ranking", controls: "target" },
    readings: { error: reading("Logistic regression", "error", { percent: true, cuts: [0.1, 0.5] }) },
    answer: (
      it,
    ) => `⟦Logistic regression⟧ is wrong for ${it.error} of the penguins. The range in brackets is the ⟦confidence interval⟧.
      With real data, always check that a model does clearly better than the ⟦baseline⟧, as this model does.`,
    explore: "Choose species as the column to predict. Is the species easier to predict than the island?",
  },
  {
    id: "bias-variance",
    title: "Bias and variance",
    minutes: 6,
    prose: `<p>Why do simple curves and very flexible curves both predict badly? We fit curves to many different
      data sets of 40 points.</p>
      <p><b>⟦Bias|bias-variance⟧</b> is how far the <em>average</em> fitted curve is from the true curve.
      <b>⟦Variance|bias-variance⟧</b>
      is how much the fitted curve changes from one data set to another. The ⟦true error⟧ is the sum of three parts. No model
      can remove
      the first part, which is the noise in y.</p>`,
    formula: maths('"true error" = "noise" + bias^2 + "variance"'),
    before: { scenario: tuned.replace("1..12", "1,3"), figure: "fits", controls: "noise" },
    question: "Now we raise the degree to 12. Which is larger for this flexible curve?",
    choices: ["The variance", "They are about equal", "The squared bias"],
    after: { scenario: tuned, figure: "bias-variance", controls: "m" },
    readings: {
      bias1: reading("Bias², degree 1", { name: "bias2", candidate: "1" }, { ink: "holdout" }),
      variance1: reading("Variance, degree 1", { name: "variance", candidate: "1" }, { ink: "fold" }),
      bias12: reading("Bias², degree 12", { name: "bias2", candidate: "12" }, { ink: "holdout" }),
      variance12: reading("Variance, degree 12", { name: "variance", candidate: "12" }, { ink: "fold" }),
      ratio: unprinted({ name: "bias2", candidate: "12" }, { over: { name: "variance", candidate: "12" }, cuts: [0.5, 2] }),
    },
    answer: (it) => `The most flexible curve has a squared bias of only ${it.bias12}, but a variance of ${it.variance12}: it
      ⟦overfits⟧. The straight line has a squared bias of ${it.bias1} and a variance of ${it.variance1}: it ⟦underfits⟧.
      Cross-validation looks for the ⟦degree⟧ at which the sum is smallest.`,
    explore: "Increase the number of examples, m. For the straight line, which shrinks more: its squared bias or its variance?",
  },
];
