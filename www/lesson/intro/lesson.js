// The lesson for people who have never met cross-validation, with its exercises.

import { at, unprinted } from "../readings.js";
import { scored, steps } from "./steps.js";

const percent = { percent: true };

/** @type {import("../types.js").Lesson} */
export const intro = {
  name: "intro",
  title: "What is cross-validation?",
  blurb: "Start here. No background is needed.",
  notes: `<p>Students only need to know what an average is. The first six steps use the same 40 points, and the first three make a
    complete short introduction. The last step, on bias and variance, can also be taught straight after step 4.</p>
    <p><b>Two points to stress.</b> We can only show the ⟦true error⟧ because the data are simulated. Also, the first picture of most
    steps shows one data set, while the answer is an average over many. Change the ⟦seed⟧ in step 5 to show how much data sets
    differ.</p>`,
  steps,
  summary: [
    "The ⟦training error⟧ is ⟦optimistic⟧. Judge a model on data that it was not fitted to.",
    "⟦Cross-validation⟧ tests on every example once, so its score is more reliable than the score from one small ⟦test set⟧.",
    "If you choose a model by its ⟦CV score⟧, that score is optimistic too. Report the score from ⟦nested cross-validation⟧.",
    "To avoid ⟦data leakage⟧, every step that learns from data must use only the training set of each split.",
    "If the examples come in groups, and you will predict for new groups, keep each group in one ⟦fold⟧.",
    "A model that is too simple has a high ⟦bias|bias-variance⟧. A model that is too flexible has a high ⟦variance|bias-variance⟧.",
  ],
  exercises: [
    {
      title: "A model that memorises",
      task: `The classes are coin flips, and the model predicts the class of the nearest training point. Predict its ⟦training error⟧
        and its ⟦CV score⟧. Then find the mean of each in the lab, and explain the difference.`,
      start: "lab=splits&problem=threshold&noise=0.5&learner=knn&t=1&m=40&k=5&schemes=training,kfold&trials=5000",
      readings: { training: unprinted("score_training", percent), cv: unprinted("score_kfold", percent) },
      answer: (
        it,
      ) => `The nearest training point to a training point is that point itself, so the ⟦training error⟧ is ${it.training}.
        The ⟦CV score⟧ is ${it.cv}. This is correct, because no model can predict a coin flip.`,
    },
    {
      title: "How many folds?",
      task: `The bias of the ⟦CV score⟧ is its average minus the ⟦true error⟧ of the ⟦final model⟧. Measure this bias with 2, 5 and 10
        ⟦folds⟧. Why is it positive, and why does it shrink?`,
      start: `${scored("kfold")}&k=2`,
      readings: Object.fromEntries([2, 5, 10].map((k) => [`k${k}`, unprinted(at(`k=${k}`, "bias_kfold"))])),
      answer: (
        it,
      ) => `The bias is ${it.k2} with 2 ⟦folds⟧, ${it.k5} with 5 and ${it.k10} with 10. Cross-validation fits its curves to
        20, 32 and 36 points, but the ⟦final model⟧ uses all 40. A curve that is fitted to fewer points predicts less well, so
        the score
        is ⟦pessimistic⟧.`,
    },
    {
      title: "Choosing among useless models",
      task: `The classes are coin flips, so every model has a ⟦true error⟧ of 50%. The lab chooses the number of
        ⟦nearest neighbours⟧ from the values 1 and 2. Note the lowest ⟦CV score⟧ and the ⟦nested score⟧. Then change the values to
        <code>1..15</code>. Which score changes, and why?`,
      start: "lab=tuning&problem=threshold&noise=0.5&learner=knn&tune=t&m=40&k=5&inner=4&trials=2000&values=1,2",
      readings: {
        few: unprinted("score_picked", percent),
        many: unprinted(at("values=1..15", "score_picked"), percent),
        nestedFew: unprinted("score_nested", percent),
        nestedMany: unprinted(at("values=1..15", "score_nested"), percent),
      },
      answer: (
        it,
      ) => `The lowest ⟦CV score⟧ falls from ${it.few} to ${it.many}. With more candidates, it is more likely that one of them
        scores well by chance. The ⟦nested score⟧ is ${it.nestedFew} and then ${it.nestedMany}. It stays near 50%, because its test examples
        do not help to choose the model.`,
    },
    {
      title: "Which step leaks?",
      task: `The data are pure noise, so the ⟦true error⟧ is 50%. Before the split, the lab selects, from 200 ⟦features⟧, the 10 that best
        match the class. Note the ⟦CV score⟧. Then change the preprocessing step to standardising the inputs. Predict whether
        standardising before
        splitting also makes the score ⟦optimistic⟧, and check.`,
      start: "lab=leaks&m=40&t=1&k=5&trials=1000&leak=select&dim=200&keep=10",
      readings: { select: unprinted("score_outside", percent), scale: unprinted(at("leak=scale", "score_outside"), percent) },
      answer: (
        it,
      ) => `Selecting ⟦features⟧ before the split gives a score of ${it.select}, which is far too ⟦optimistic⟧. Standardising before
        the split gives ${it.scale}. Standardising does not use the classes, so it passes no information about the test classes to the model.`,
    },
  ],
};
