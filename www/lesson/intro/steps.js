// The steps of the first lesson. No word is used before its step has explained it.

import { band, compare, minus, over, percent, words } from "../measured.js";
import { leaky, patients, scored, tuned } from "./scenarios.js";

const [holdout, folds] = [`${scored("holdout")}&test=0.2`, `${scored("holdout,kfold")}&test=0.2&k=5`];
const [stiff, bendy] = [6, 16].map((degree) => scored("training", degree));
const OFTEN = ["Under 60% of the time", "From 60% to 90%", "Over 90%"];
const penguins = "lab=evaluate&data=penguins&learner=logistic";

/** @type {import("../types.js").Step[]} */
export const steps = [
  {
    id: "training",
    title: "A model flatters itself",
    minutes: 6,
    prose: `<p>How well will a model do on data that it has never seen? Our model is a curve, fitted to 40 points to predict
      y from x. Each stick is a miss, and the average squared miss is the <em>error</em>.</p>
      <p>On its own points, that is the <b>⟦training error⟧</b>. On new points, it is the <b>⟦true error⟧</b>.</p>`,
    before: { scenario: stiff, figure: "new-points", controls: "noise" },
    question: "Let the curve bend much more. What happens?",
    choices: ["Both errors fall", "One falls and one rises", "Both errors rise"],
    after: { scenario: bendy, figure: "new-points", controls: "degree,noise" },
    runs: [stiff, bendy],
    answer({ estimates: less }, { estimates: more }) {
      const sides = ["score_training", "error_rate_refit"].map((name) => compare(more[name], less[name]));
      return {
        right: sides.includes("unclear") ? undefined : sides.filter((side) => side === "above").length,
        text: words`Averaged over thousands of fresh data sets, the ⟦training error⟧ goes from ${less.score_training} to
          ${more.score_training}, and the ⟦true error⟧ from ${less.error_rate_refit} to ${more.error_rate_refit}. The extra
          bends chase noise. (A ± says how exact an average is.)`,
      };
    },
    explore: "⟦Degree⟧ is how much the curve may bend. Which degree has the lowest ⟦true error⟧?",
  },
  {
    id: "holdout",
    title: "Hide a few points",
    minutes: 5,
    prose: `<p>In real life nobody sees the ⟦true error⟧. So hide 8 of the 40 points (orange), fit a curve to the rest, and measure
      its error on the hidden ones. They are a <b>⟦holdout⟧</b>, and that error is the <b>score</b>: lower is better.</p>
      <p>Each row of blocks hides a different 8.</p>`,
    before: { scenario: holdout, figure: "holdouts", controls: "degree" },
    question: "How often is one such score within 25% of the true error?",
    choices: OFTEN,
    after: { scenario: holdout, figure: "piles", controls: "m" },
    runs: [holdout],
    answer: ({ estimates: { near_holdout, error_rate_refit, score_holdout } }) => ({
      right: band(near_holdout, [0.6, 0.9]),
      text: words`Each dot repeats this on 40 fresh points, and ${percent(near_holdout)} land in the green band. Yet scores do not
        flatter: they average ${score_holdout}, and the ⟦true error⟧ ${error_rate_refit}. A ⟦holdout⟧ is honest, but noisy.`,
    }),
    explore: "How many examples does it take to pull the pile in?",
  },
  {
    id: "folds",
    title: "Let every point take a turn",
    minutes: 6,
    prose: `<p>Why test on only 8? Deal the 40 points into five <b>⟦folds⟧</b>. Hide each fold in turn, fit the rest, and score the
      hidden one. Then average the five scores.</p>
      <p>That is <b>⟦cross-validation⟧</b>. Every point is tested once, by a curve that never saw it.</p>`,
    before: { scenario: folds, figure: "turns", controls: "degree" },
    question: "We added no data. How often is this average within 25% of the true error?",
    choices: OFTEN,
    after: { scenario: folds, figure: "piles", controls: "k,m" },
    runs: [folds],
    answer: ({ estimates: { near_holdout, near_kfold } }) => ({
      right: band(near_kfold, [0.6, 0.9]),
      text: words`${percent(near_kfold)} of the time, against ${percent(near_holdout)} for one ⟦holdout⟧: lucky and unlucky ⟦folds⟧
        cancel. The five curves were only for scoring. The one that you keep is fitted to all 40 points.`,
    }),
    explore: "Try 2 ⟦folds⟧, 10 and 20. Does it keep getting better? People mostly use 5 or 10.",
  },
  {
    id: "degree",
    title: "Let the score choose",
    minutes: 6,
    prose: `<p>How much should the curve bend? Its <b>⟦degree⟧</b> sets that: 1 is a straight line. The ⟦training error⟧ would always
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
        text: words`⟦Degree⟧ ${String(favourite.x)} wins ${percent(favourite.estimates.picked)} of the time. The choice is shaky, but
          it pays: the winner’s ⟦true error⟧ averages ${estimates.error_picked}, against
          ${candidates[candidates.length - 1].estimates.true} for the bendiest curve.`,
      };
    },
    explore: "Add examples. Do bendier curves start to win?",
  },
  {
    id: "winner",
    title: "Part of winning is luck",
    minutes: 6,
    prose: `<p>Each score is the ⟦true error⟧ plus some luck. Take the lowest of twelve, and you have probably taken a lucky one.</p>
      <p>Green is what you could never see: the true error behind each score. Type another ⟦seed⟧ to draw 40 other points.</p>`,
    before: { scenario: tuned(), figure: "winner", controls: "seed" },
    question: "You report the winner’s score. On average, how much too good is it?",
    choices: ["Not at all", "By up to 25%", "By over 25%"],
    after: { scenario: tuned(), figure: "best-score", controls: "m,noise" },
    runs: [tuned()],
    answer: ({ estimates: { score_picked, error_picked, optimism_share } }) => ({
      right: band(optimism_share, [0, 0.25]),
      text: words`The winner scores ${score_picked}, and its ⟦true error⟧ is ${error_picked}: too good by ${percent(optimism_share)}.
        The hidden points helped to choose it, so they were not quite new to it.`,
    }),
    explore: "Take fewer examples, then more. When does luck matter most?",
  },
  {
    id: "nesting",
    title: "Hide points from the choice too",
    minutes: 6,
    prose: `<p>Hide a ⟦fold⟧ first. Choose the ⟦degree⟧ by cross-validating the grey points alone, and only then score that choice on
      the hidden fold. Do this for every fold.</p><p>Folds inside folds: this is <b>⟦nested cross-validation⟧</b>.</p>`,
    before: { scenario: tuned(), figure: "nesting", controls: "noise" },
    question: "On average, how does this nested score compare with the true error?",
    choices: ["Still too good", "Up to 25% too gloomy", "Far too gloomy"],
    after: { scenario: tuned(), figure: "curse", controls: "m,noise" },
    runs: [tuned()],
    answer({ estimates: { score_nested, error_picked, optimism_nested } }) {
      const gloom = over(minus(0, optimism_nested), error_picked);
      return {
        right: band(gloom, [0, 0.25]),
        text: words`It averages ${score_nested}, and the ⟦true error⟧ ${error_picked}. It errs on the safe side, as each choice had
          only 32 points. So choose and fit on all 40, and report the ⟦nested score⟧.`,
      };
    },
    explore: "Add examples. Do the three bars come together?",
  },
  {
    id: "leak",
    title: "A peek before the split",
    minutes: 6,
    prose: `<p>Now 40 rows each hold a coin flip to predict, and 1,000 inputs of pure noise. Any model must be wrong half the time.</p>
      <p>Keep the 20 inputs that best match the flips. On the left they are picked <em>outside</em> the ⟦folds⟧, so the hidden
      rows have a say: a <b>⟦leak⟧</b>. On the right they are picked after hiding.</p>`,
    before: { scenario: leaky(1000), figure: "trial", controls: "" },
    question: "Keep the leak, but pick from just 50 inputs. How often does the score say that the model is wrong?",
    choices: ["Under 20% of the time", "From 20% to 45%", "About half the time"],
    after: { scenario: leaky(50), figure: "scores", controls: "dim" },
    runs: [leaky(50), leaky(1000)],
    answer: ({ estimates: few }, { estimates: many }) => ({
      right: band(few.score_outside, [0.2, 0.45]),
      text: words`It says ${percent(few.score_outside)}, and with 1,000 inputs ${percent(many.score_outside)}. Picking inside the
        ⟦folds⟧ says ${percent(many.score_inside)}. Even a small peek flatters, so hide the fold before you learn anything.`,
    }),
    explore: "Add inputs, and watch the leaky red scores slide away from ⟦the truth⟧.",
  },
  {
    id: "groups",
    title: "Points that belong together",
    minutes: 5,
    prose: `<p>Now the 40 points are five visits from each of eight patients, one patient to a ring. This model just copies the
      nearest point that it has seen.</p><p>Look at a hidden point: the same patient’s other visits are right beside it.</p>`,
    before: { scenario: patients("kfold"), figure: "turns", controls: "spread" },
    question: "The model is for new patients. Now hide whole patients. What does the score do?",
    choices: ["It hardly changes", "It about doubles", "It more than triples"],
    after: { scenario: patients("kfold,grouped"), figure: "piles", controls: "spread" },
    runs: [patients("kfold,grouped")],
    answer: ({ estimates: { score_kfold, score_grouped, error_rate_refit } }) => ({
      right: band(over(score_grouped, score_kfold), [1.4, 3]),
      text: words`It goes from ${score_kfold} to ${score_grouped}, and the ⟦true error⟧ is ${error_rate_refit}. Hide what will be
        new in real life: a whole patient, a whole school, or the future.`,
    }),
    explore: "Lower the group offset, so that patients are more alike. Does the gap close?",
  },
  {
    id: "table",
    title: "Now with real data",
    minutes: 4,
    prose: `<p>Here is a real table of penguins. Four kinds of model try to tell each one’s sex, all on the same ⟦folds⟧. The
      ⟦baseline⟧ just gives the commonest answer.</p><p>The error is now the share of wrong answers, and each line spans its doubt.</p>`,
    before: { scenario: `${penguins}&target=sex`, figure: "ranking", controls: "" },
    question: "Now predict which of three islands a penguin lives on. How often is the model called logistic regression wrong?",
    choices: ["Under 15% of the time", "From 15% to 45%", "Over 45%"],
    after: { scenario: `${penguins}&target=island`, figure: "ranking", controls: "target" },
    runs: [`${penguins}&target=island`],
    answer: ({ estimates: { error } }) => ({
      right: band(error, [0.15, 0.45]),
      text: words`${percent(error)} of the time. Nobody knows the ⟦true error⟧ here, and the range is the doubt that comes of having
        only so many penguins. Beat the ⟦baseline⟧ first, and do not make much of a narrow win.`,
    }),
    explore: `<a href="#lab=evaluate">Open a table of your own</a>. It never leaves your browser.`,
  },
];
