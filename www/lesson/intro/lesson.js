// The lesson for people who have never met cross-validation, with its exercises.

import { listed, percent, words } from "../measured.js";
import { scored } from "./scenarios.js";
import { steps } from "./steps.js";

const counts = [2, 5, 10];
const memory = "lab=splits&problem=threshold&noise=0.5&learner=knn&t=1&m=40&k=5&schemes=training,kfold&trials=5000";
const coins = "lab=tuning&problem=threshold&noise=0.5&learner=knn&tune=t&m=40&k=5&inner=4&trials=2000";
const noise = "lab=leaks&m=40&t=1&k=5&trials=1000";

/** @type {import("../types.js").Lesson} */
export const intro = {
  name: "intro",
  title: "What is cross-validation?",
  blurb: "Start here: no background needed",
  plain: true,
  notes: `<p>Students need only know what an average is. The first six steps keep to the same 40 points, and the first three
    stand alone as a short introduction.</p>
    <p><b>Two things to say aloud.</b> Only a simulation can show the ⟦true error⟧. And each opening picture is one data set, chosen
    to be clear, while each answer averages many: step 5’s ⟦seed⟧ shows how much one data set can differ.</p>`,
  steps,
  exercises: [
    {
      title: "A perfect memory",
      task: `The labels are coin flips, and the model copies its nearest training point. Say what its ⟦training error⟧ and its
        ⟦cross-validation⟧ score will be, then measure both.`,
      start: memory,
      runs: [memory],
      answer: ({ estimates }) => words`Each training point is its own nearest, so the ⟦training error⟧ is
        ${percent(estimates.score_training)}. ⟦Cross-validation⟧ says ${percent(estimates.score_kfold)}, as it should of a coin.`,
    },
    {
      title: "How many folds?",
      task: "With 40 points, measure how much too gloomy the score is with 2, 5 and 10 ⟦folds⟧. Explain the order.",
      start: `${scored("kfold")}&k=2`,
      runs: counts.map((k) => `${scored("kfold")}&k=${k}`),
      answer: (
        ...runs
      ) => words`The biases are ${listed(runs.map((run) => run.estimates.bias_kfold))}. The curves are fitted to 20,
        32 and 36 points, and a curve with fewer points is worse than the one that you keep.`,
    },
    {
      title: "A winner among losers",
      task: `On coin flips every model is wrong half the time. Choose the number of neighbours from 2 candidates, then from 15.
        What does the winner score, and what does ⟦nesting⟧ say?`,
      start: `${coins}&values=1,2`,
      runs: ["1,2", "1..15"].map((values) => `${coins}&values=${values}`),
      answer: (...runs) => words`The winner scores ${listed(runs.map((run) => percent(run.estimates.score_picked)))}: more
        candidates, more luck. The ⟦nested⟧ scores are ${listed(runs.map((run) => percent(run.estimates.score_nested)))}.`,
    },
    {
      title: "Which peek matters?",
      task: `Two steps are done before the split, on pure noise: picking 10 of 200 columns by the labels, and rescaling the columns.
        Predict which one spoils the score, then measure both.`,
      start: `${noise}&leak=select&dim=200&keep=10`,
      runs: [`${noise}&leak=select&dim=200&keep=10`, `${noise}&leak=scale&dim=200`],
      answer: (
        ...runs
      ) => words`They score ${listed(runs.map((run) => percent(run.estimates.score_outside)))}, where ⟦the truth⟧ is
        a half. Rescaling never looks at a label, so it has no answer to ⟦leak⟧.`,
    },
  ],
};
