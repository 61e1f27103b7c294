// The steps of the first lesson. No word is used before its step has explained it.

import { band, compare, over, percent, through, words } from "../measured.js";
import { leaky, patients, scored, tuned } from "./scenarios.js";

const [holdout, folds] = [`${scored("holdout")}&test=0.2`, `${scored("holdout,kfold")}&test=0.2&k=5`];
const penguins = "lab=evaluate&data=penguins&learner=logistic";

/** @type {import("../types.js").Step[]} */
export const steps = [
  {
    id: "training",
    title: "A model flatters itself",
    minutes: 6,
    prose: `<p>Here are 40 points, and a curve fitted to predict y from x. Each stick is a miss. Square the misses and average
      them: that is the curve’s <em>error</em>.</p>
      <p>On its own points this is the <b>training error</b>. On new points it is the <b>true error</b>, the one that matters.</p>`,
    before: { scenario: scored("training"), figure: "new-points", controls: "noise" },
    question: "Let the curve bend twice as much. What happens?",
    choices: ["Both errors fall", "One falls and one rises", "Both errors rise"],
    after: { scenario: scored("training", 14), figure: "new-points", controls: "degree,noise" },
    runs: [scored("training"), scored("training", 14)],
    answer({ estimates: stiff }, { estimates: bendy }) {
      const sides = ["score_training", "error_rate_refit"].map((name) => compare(bendy[name], stiff[name]));
      return {
        right: sides.includes("unclear") ? undefined : sides.filter((side) => side === "above").length,
        text: words`Averaged over thousands of data sets, the training error goes from ${stiff.score_training} to
          ${bendy.score_training}, and the true error from ${stiff.error_rate_refit} to ${bendy.error_rate_refit}. The extra
          bends chase noise. (A ± says how exact an average is.)`,
      };
    },
    explore: "Degree is how much the curve may bend. Which degree has the lowest true error?",
  },
  {
    id: "holdout",
    title: "Hide a few points",
    minutes: 5,
    prose: `<p>In real life there are no new points, so nobody sees the true error. Instead, hide 8 of the 40, fit the curve to the
      other 32, and measure its error on the hidden ones. They are a <b>holdout</b>, and that error is its <b>score</b>.</p>
      <p>Which 8 get hidden is luck.</p>`,
    before: { scenario: holdout, figure: "holdouts", controls: "degree" },
    question: "How far is one such score from the true error, typically?",
    choices: ["Within 10% of it", "Off by 10% to 30%", "Off by over 30%"],
    after: { scenario: holdout, figure: "piles", controls: "m" },
    runs: [holdout],
    answer({ estimates: { rmse_holdout, error_rate_refit, score_holdout } }) {
      const miss = over(rmse_holdout, error_rate_refit);
      return {
        right: band(miss, [0.1, 0.3]),
        text: words`It is typically off by ${percent(miss)}. Yet it does not flatter: scores average ${score_holdout} and the
          true error ${error_rate_refit}, a little lower as the final curve gets all 40 points. A holdout is honest, but noisy.`,
      };
    },
    explore: "How many examples does it take to pull the pile in?",
  },
  {
    id: "folds",
    title: "Let every point take a turn",
    minutes: 6,
    prose: `<p>Why test on only 8? Deal the 40 points into five <b>folds</b>. Hide each fold in turn, fit the rest, and score the
      hidden one. Then average the five scores.</p>
      <p>That is <b>cross-validation</b>. Every point is tested once, by a curve that never saw it.</p>`,
    before: { scenario: folds, figure: "turns", controls: "degree" },
    question: "We added no data. How far off is the average, next to one holdout?",
    choices: ["Under a quarter as far", "About half as far", "Just as far"],
    after: { scenario: folds, figure: "piles", controls: "k,m" },
    runs: [folds],
    answer: ({ estimates: { rmse_holdout, rmse_kfold } }) => ({
      right: band(over(rmse_kfold, rmse_holdout), [0.25, 0.8]),
      text: words`The typical gap from the true error goes from ${rmse_holdout} to ${rmse_kfold}: lucky and unlucky folds
        cancel. The five curves were only for scoring. The one that you keep is fitted to all 40 points.`,
    }),
    explore: "Try 2 folds, 10 and 20. Does it keep getting better? People mostly use 5 or 10.",
  },
  {
    id: "degree",
    title: "Let the score choose",
    minutes: 6,
    prose: `<p>How much should the curve bend? Its <b>degree</b> sets that: 1 is a straight line. The training error would always
      ask for more.</p><p>So cross-validate every degree, and keep the one with the lowest score.</p>`,
    before: { scenario: tuned(), figure: "degrees", controls: "noise" },
    question: "Another 40 points could have another winner. How often does the commonest one win?",
    choices: ["Under 30% of the time", "From 30% to 80%", "Over 80%"],
    after: { scenario: tuned(), figure: "winners", controls: "m,noise" },
    runs: [tuned()],
    answer({ estimates, candidates = [] }) {
      const favourite = candidates.reduce((a, b) => ((b.estimates.picked.value ?? 0) > (a.estimates.picked.value ?? 0) ? b : a));
      return {
        right: band(favourite.estimates.picked, [0.3, 0.8]),
        text: words`Degree ${String(favourite.x)} wins ${percent(favourite.estimates.picked)} of the time. The choice is shaky, but
          it pays: the winner’s true error averages ${estimates.error_picked}, against
          ${candidates[candidates.length - 1].estimates.true} for the bendiest curve.`,
      };
    },
    explore: "Add examples. Do bendier curves start to win?",
  },
  {
    id: "winner",
    title: "Part of winning is luck",
    minutes: 6,
    prose: `<p>Each score is the true error plus some luck. Take the lowest of twelve, and you have probably taken a lucky one.</p>
      <p>Here the simulation shows what you could never see: the true error behind each score.</p>`,
    before: { scenario: tuned(), figure: "winner", controls: "seed" },
    question: "You report the winner’s score. On average, how much too good is it?",
    choices: ["Not at all", "By up to 25%", "By over 25%"],
    after: { scenario: tuned(), figure: "best-score", controls: "m,noise" },
    runs: [tuned()],
    answer: ({ estimates: { score_picked, error_picked, optimism_share } }) => ({
      right: band(optimism_share, [0, 0.25]),
      text: words`The winner scores ${score_picked}, and its true error is ${error_picked}: too good by ${percent(optimism_share)}.
        The hidden points helped to choose it, so they were not quite new to it.`,
    }),
    explore: "Take fewer examples, then more. When does luck matter most?",
  },
  {
    id: "nesting",
    title: "Hide points from the choice too",
    minutes: 6,
    prose: `<p>Hide a fold first. Choose the degree by cross-validating the grey points alone, and only then score that choice on
      the hidden fold. Do this for every fold.</p><p>Folds inside folds: this is <b>nested cross-validation</b>.</p>`,
    before: { scenario: tuned(), figure: "nesting", controls: "noise" },
    question: "On average, how does this nested score compare with the true error?",
    choices: ["Still too good", "Up to 25% too gloomy", "Far too gloomy"],
    after: { scenario: tuned(), figure: "curse", controls: "m,noise" },
    runs: [tuned()],
    answer({ estimates: { score_nested, error_picked, optimism_nested } }) {
      const gloom = through(over(optimism_nested, error_picked), (share) => -share);
      return {
        right: band(gloom, [0, 0.25]),
        text: words`It averages ${score_nested}, and the true error ${error_picked}. It errs on the safe side, as each choice had
          only 32 points. So choose and fit on all 40, and report the nested score.`,
      };
    },
    explore: "Add examples. Do the three bars come together?",
  },
  {
    id: "leak",
    title: "A peek before the split",
    minutes: 6,
    prose: `<p>Give 40 examples a coin flip to predict, from 1,000 columns of pure noise. Any model must be wrong half the time.</p>
      <p>Keep the 20 columns that best match the flips. Pick them on all 40, and the hidden fold has had a say: a <b>leak</b>.
      Pick them after hiding it, and it has not.</p>`,
    before: { scenario: leaky(1000), figure: "trial", controls: "" },
    question: "Pick from just 50 columns, on all 40 examples. How often does the score say that the model is wrong?",
    choices: ["Under 20% of the time", "From 20% to 45%", "About half the time"],
    after: { scenario: leaky(50), figure: "scores", controls: "dim" },
    runs: [leaky(50), leaky(1000)],
    answer: ({ estimates: few }, { estimates: many }) => ({
      right: band(few.score_outside, [0.2, 0.45]),
      text: words`It says ${percent(few.score_outside)}, and with 1,000 columns ${percent(many.score_outside)}. Picking inside the
        folds says ${percent(many.score_inside)}. Even a small peek flatters, so hide the fold before you learn anything.`,
    }),
    explore: "Add columns, and watch the leaky scores slide away from the truth.",
  },
  {
    id: "groups",
    title: "Points that belong together",
    minutes: 5,
    prose: `<p>Now the 40 points are eight patients, with five visits each. This model just copies the nearest point that it has
      seen. Look at a hidden point: the same patient’s other visits are right beside it.</p>`,
    before: { scenario: patients("kfold"), figure: "turns", controls: "spread" },
    question: "The model is for new patients. Now hide whole patients. What does the score do?",
    choices: ["It hardly changes", "It about doubles", "It more than triples"],
    after: { scenario: patients("kfold,grouped"), figure: "piles", controls: "spread" },
    runs: [patients("kfold,grouped")],
    answer: ({ estimates: { score_kfold, score_grouped, error_rate_refit } }) => ({
      right: band(over(score_grouped, score_kfold), [1.4, 3]),
      text: words`It goes from ${score_kfold} to ${score_grouped}, and the true error is ${error_rate_refit}. Hide what will be
        new in real life: a whole patient, a whole school, or the future.`,
    }),
    explore: "Make the patients more alike. Does the gap close?",
  },
  {
    id: "table",
    title: "Now with real data",
    minutes: 4,
    prose: `<p>Here is a real table of penguins. Several kinds of model try to name each one’s species, all on the same folds. The
      error is now the share of wrong answers, and each line shows how unsure that score is.</p>`,
    before: { scenario: `${penguins}&target=species`, figure: "ranking", controls: "" },
    question: "Now predict each penguin’s sex, where a guess is wrong half the time. How often is logistic regression wrong?",
    choices: ["Under 20% of the time", "From 20% to 40%", "Over 40%"],
    after: { scenario: `${penguins}&target=sex`, figure: "ranking", controls: "target" },
    runs: [`${penguins}&target=sex`],
    answer: ({ estimates: { error } }) => ({
      right: band(error, [0.2, 0.4]),
      text: words`${percent(error)} of the time. No simulation knows the truth here, so this ± is the doubt that comes of having
        only so many penguins. Where two models’ lines overlap a lot, do not make much of their order.`,
    }),
    explore: `<a href="#lab=evaluate">Open a table of your own</a>. It never leaves your browser.`,
  },
];
