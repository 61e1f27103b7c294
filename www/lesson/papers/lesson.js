// The lesson on the two papers.

import { exercises } from "./exercises.js";
import { steps } from "./steps.js";

/** @type {import("../types.js").Lesson} */
export const papers = {
  name: "lesson",
  title: "What are ten folds worth?",
  blurb: "The two papers, in 50 minutes",
  notes: `<p>The lesson suits students who know what a ⟦variance⟧ and a ⟦holdout⟧ set are. Its first seven steps stand alone,
    and so do its last two.</p>
    <p><b>Two things to say aloud.</b> ⟦gen_cv⟧ is the score’s miss, so its variance is not the variance of the
    score. And the letters change in the last two steps: there n is the whole sample and k counts validation points.</p>`,
  steps,
  exercises,
};
