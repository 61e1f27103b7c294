// The steps of the lesson on the two papers.

import { maths } from "../maths.js";
import { band, minus, over, percent, statistic, words } from "../measured.js";

export const ridge = "lab=variance&problem=curve&learner=ridge&degree=5&lambda=0.1&k=10&n=20&noise=0.3&trials=20000";
const stability = "lab=stability&problem=curve&learner=ridge&degree=5&lambda=0.1&k=10&n=20&noise=0.3";
const majority = "lab=variance&problem=threshold&learner=majority&k=10&n=21&noise=0.1&trials=20000";
const ridgeBars = "lab=intervals&problem=curve&learner=ridge&degree=5&lambda=0.1&k=10&n=20&noise=0.3&trials=20000";
const majorityBars = "lab=intervals&problem=threshold&learner=majority&k=10&n=21&noise=0.1&trials=20000";
const maximum = "lab=nfl&dist=gaussian&n=16&k=1&a=mean&b=p100&trials=1000000";
const median = "lab=nfl&dist=gaussian&n=16&k=16&a=mean&b=p50&trials=1000000";

/** How many independent holdouts the folds are worth. @param {import("../../kfold-lab.js").Result} result */
const worth = (result) => result.estimates.holdouts_worth;

/** @type {import("../types.js").Step[]} */
export const steps = [
  {
    id: "holdout",
    title: "One holdout is noisy",
    minutes: 5,
    prose: `<p>We fit a curve to 180 points and score it on 20 that it never saw. In a simulation we also know its
      ⟦true error⟧, so we can see how far the score misses. Each bar is one such miss.</p>`,
    formula: maths('gen_1 = "holdout score" − "true error"'),
    before: { scenario: ridge, figure: "trial", controls: "n,noise" },
    question: "How big is a typical miss, next to the error itself?",
    choices: ["Under 2% of it", "From 2% to 10% of it", "Over 10% of it"],
    after: { scenario: ridge, figure: "holdout", controls: "n,noise", headline: false },
    runs: [ridge, `${ridge}&seed=2`],
    answer(run, other) {
      const miss = statistic("standard_deviation", run.estimates.var_gen_1);
      const rate = other.estimates.error_rate;
      return {
        right: band(over(miss, rate), [0.02, 0.1]),
        text: words`The ⟦true error⟧ averages ${rate} and the ⟦holdout⟧ typically misses it by ${miss},
          which is ${percent(over(miss, rate))} of it. The histogram stacks up those misses.`,
      };
    },
    explore: "Raise the ⟦fold⟧ size. How many more points does it take to halve the width?",
  },
  {
    id: "folds",
    title: "Rotate the folds",
    minutes: 5,
    prose: `<p>Cut the same 200 points into ten ⟦folds⟧ and give each a turn as the ⟦holdout⟧. That makes ten models,
      ten scores and ten misses. ⟦Cross-validation⟧ averages them.</p>`,
    formula: maths("gen_cv = {gen_1 + gen_2 + … + gen_k} ÷ k"),
    before: { scenario: ridge, figure: "trial", controls: "k,n" },
    question: "We added no data. What does averaging do to the variance of the miss?",
    choices: ["Removes over half of it", "Removes less than half", "Makes it larger"],
    after: { scenario: ridge, figure: "averaging", controls: "k,n", headline: false },
    runs: [ridge],
    answer(run) {
      const left = over(run.estimates.ratio, 10);
      return {
        right: band(left, [0.5, 1]),
        text: words`The average keeps ${percent(left)} of one ⟦holdout⟧’s ⟦variance⟧. Blum, Kalai and Langford proved
          that it never keeps more than all of it, whatever the ⟦learner⟧.`,
      };
    },
    explore: "Go down to two ⟦folds⟧, then up to fifty. Which histogram changes more?",
  },
  {
    id: "surprise",
    title: "The surprise",
    minutes: 6,
    prose: `<p>Ten <em>independent</em> ⟦holdouts⟧, each with fresh data, would divide the ⟦variance⟧ by ten. Our ⟦folds⟧
      look far from independent: any two models share 160 of their 180 points. The ratio is 1 if that costs
      nothing.</p>`,
    formula: maths("ratio = {var(gen_cv)} ÷ {var(gen_1)/k}"),
    before: { scenario: ridge, figure: "averaging", controls: "k,n" },
    question: "How many independent holdouts are our ten folds worth?",
    choices: ["Fewer than three", "From three to seven", "More than seven"],
    after: { scenario: ridge, figure: "variance", controls: "k,n,noise" },
    runs: [ridge],
    answer: (run) => ({
      right: band(worth(run), [3, 7]),
      text: words`The ratio is ${run.estimates.ratio}, so the ⟦folds⟧ are worth ${worth(run)} independent
        ⟦holdouts⟧. Ten truly independent ones would need ten times the data.`,
    }),
    explore: "Can any slider pull the ⟦k-fold⟧ line away from the ideal one?",
  },
  {
    id: "covariance",
    title: "It comes down to covariance",
    minutes: 6,
    prose: `<p>The ⟦variance⟧ of an average has two parts. The first shrinks with every ⟦fold⟧. The second does not:
      it is the ⟦covariance⟧ between two folds’ misses, ⟦gen_1⟧ and gen_2.</p>`,
    formula: maths("var(gen_cv) = {var(gen_1)} ÷ k + {k − 1} ÷ k ~ cov"),
    before: { scenario: ridge, figure: "trial", controls: "k,n" },
    question: "The two models are nearly the same. How correlated are their misses?",
    choices: ["Below 0.1", "From 0.1 to 0.5", "Above 0.5"],
    after: { scenario: ridge, figure: "scatter", controls: "k,n" },
    runs: [ridge],
    answer(run) {
      const correlation = statistic("fold_correlation", run.estimates.ratio, 10);
      return {
        right: band(correlation, [0.1, 0.5]),
        text: words`The ⟦correlation⟧ is ${correlation}. A miss is mostly the luck of which points fell in the
          ⟦holdout⟧, and no two ⟦folds⟧ hold out the same point.`,
      };
    },
    explore: "Go down to two ⟦folds⟧ of five points. Does the cloud start to lean?",
  },
  {
    id: "stability",
    title: "Stability keeps it small",
    minutes: 7,
    prose: `<p>One ⟦fold⟧ can sway another’s miss only through the model. So replace one training point and watch
      the ⟦loss⟧ at a test point: the mean square of that change is ⟦β⟧. Kale, Kumar and Vassilvitskii proved that a
      small β forces a small ⟦covariance⟧.</p>`,
    formula: maths("cov^2 ≤ β ÷ 2 ~ var(gen_1)"),
    before: { scenario: stability, figure: "replace", controls: "n,lambda" },
    question: "Double the training set. How many times smaller does β get?",
    choices: ["Hardly smaller", "About two times", "About four times"],
    after: { scenario: stability, figure: "regimes", controls: "lambda,noise", headline: false },
    // β has a long tail, so its error needs more trials before it can be trusted.
    runs: [ridge, `${ridge.replace("&n=20", "&n=40")}&seed=2`].map((run) => run.replace("trials=20000", "trials=200000")),
    answer(small, large) {
      const fall = over(small.estimates.beta, large.estimates.beta);
      return {
        right: band(fall, [1.4, 2.8]),
        text: words`From 180 points to 360, ⟦β⟧ falls ${fall} times. One point has half the pull that it had,
          and β is a square. That is the law for large N: the figure’s slope is fitted to smaller sizes too, where β can fall faster.`,
      };
    },
    explore: "Compare the slopes. Whose ⟦β⟧ falls the slowest? That ⟦learner⟧ is next.",
  },
  {
    id: "break",
    title: "Break it",
    minutes: 6,
    prose: `<p>Here is the simplest ⟦learner⟧ of all: count the training labels and always predict the commoner one.
      The two labels are equally likely, so the count is often close.</p>`,
    before: { scenario: majority, figure: "trial", controls: "k,n" },
    question: "How many independent holdouts are ten folds worth now?",
    choices: ["Fewer than seven", "From seven to nine", "More than nine"],
    after: { scenario: `${majority}&show=ratio`, figure: "variance", controls: "learner,k,n" },
    runs: [majority, ridge],
    answer: (run, stable) => ({
      right: band(worth(run), [7, 9]),
      text: words`They are worth ${worth(run)}, against ${worth(stable)} for the curve. In a close count one
        point flips every prediction. A simple ⟦learner⟧ need not be a ⟦stable⟧ one.`,
    }),
    explore: "Choose the ⟦parity⟧ ⟦learner⟧, with one point a ⟦fold⟧. Can the ratio get any worse?",
  },
  {
    id: "error-bars",
    title: "Can you trust the ±?",
    minutes: 5,
    prose: `<p>The usual error bar treats the ⟦fold⟧ scores as independent. On the stage, each ⟦trial⟧’s ⟦95% interval|interval⟧
      for our curve is laid against ⟦the truth⟧.</p>`,
    formula: maths('score ± t × "sd of the fold scores" ÷ {√k}'),
    before: { scenario: ridgeBars, figure: "intervals", controls: "k,n" },
    question: "For the learner that counts labels, how often does that interval hold the truth?",
    choices: ["Under 90% of the time", "From 90% to 97%", "Over 97%"],
    after: { scenario: majorityBars, figure: "intervals", controls: "learner,k,n" },
    runs: [majorityBars, ridgeBars],
    answer: (run, stable) => ({
      right: band(run.estimates.cover_cv_t, [0.9, 0.97]),
      text: words`It holds in ${percent(run.estimates.cover_cv_t)} of ⟦trials⟧, against
        ${percent(stable.estimates.cover_cv_t)} for the curve. ⟦Folds⟧ that miss together also agree with each
        other, so their spread understates the miss.`,
    }),
    explore: "Does more data repair the interval? Do more ⟦folds⟧?",
  },
  {
    id: "choosing",
    title: "Choosing is not estimating",
    minutes: 5,
    prose: `<p>Zhu and Rohwer ask for the centre of a bell curve, from 16 points. A takes their mean. B takes their
      maximum, which is silly. C draws one more point and picks whichever of A and B lies nearer to it.</p>`,
    before: { scenario: maximum, figure: "choice", controls: "n,k" },
    question: "C has seen more data than A. How does its squared error compare?",
    choices: ["Smaller than A’s", "Up to twice A’s", "More than twice A’s"],
    after: { scenario: maximum, figure: "totals", controls: "n,k" },
    runs: [maximum],
    answer(run) {
      const a = run.estimates.mse_a;
      return {
        right: band(run.estimates.c_minus_a, [0, a]),
        text: words`A’s ⟦mean squared error⟧ is ${a} and C’s is ${run.estimates.mse_c}. C takes the maximum in
          ${percent(run.estimates.prefers_b)} of ⟦trials⟧, though it is the better guess in only
          ${percent(run.estimates.b_better)}. One noisy point overrules sixteen.`,
      };
    },
    explore: "Add validation points. How many does C need to come close to A?",
  },
  {
    id: "helps",
    title: "When choosing helps",
    minutes: 5,
    prose: `<p>Now give C a fair chance. B is the median, a sensible rival that is sometimes nearer than the mean,
      and C has 16 validation points to judge them by.</p>`,
    before: { scenario: median, figure: "choice", controls: "n,k" },
    question: "Where does C’s squared error land?",
    choices: ["Below both", "Between the two", "Above both"],
    after: { scenario: median, figure: "validation", controls: "n,k" },
    runs: [median, median.replace("n=16", "n=32")],
    answer(run, pooled) {
      const [a, b, c] = ["mse_a", "mse_b", "mse_c"].map((name) => run.estimates[name]);
      return {
        right: band(run.estimates.c_minus_a, [0, minus(b, a)]),
        text: words`The mean scores ${a}, the median ${b} and C ${c}. The plain mean of all 32 points
          scores ${pooled.estimates.mse_a}: if you know that the data are Gaussian, use that knowledge.
          Choosing is for when you do not.`,
      };
    },
    explore: "Enlarge the sample. Does C need more validation points to break even?",
  },
];
