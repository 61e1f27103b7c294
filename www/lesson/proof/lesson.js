// The lesson on Theorem 2's proof, with its exercises.

import { listed, over, statistic, words } from "../measured.js";
import { lemmas } from "./lemmas.js";
import { theorem } from "./theorem.js";

const nearest = "lab=stability&problem=threshold&learner=knn&t=1&noise=0.1&k=4&n=10&trials=20000";
const mean = "problem=curve&learner=ridge&degree=0&lambda=0&noise=0.3&k=5&n=4&trials=100000";
const thresholds = "lab=variance&problem=threshold&learner=erm&grid=0&noise=0&k=5&trials=100000";

/** @type {import("../types.js").Lesson} */
export const proof = {
  name: "proof",
  title: "Why the folds nearly act alone",
  blurb: "Theorem 2’s proof, a line at a time",
  notes: `<p>For a theory course: students need conditional ⟦variance⟧ and Cauchy–Schwarz. The first seven steps prove ⟦Theorem 2⟧
    of <cite>⟦Cross-Validation⟧ and ⟦Mean-Square Stability⟧</cite>, and stand alone. The rest follow its lemmas.</p>
    <p><b>Two things to say aloud.</b> The printed proof swaps the roles of ⟦gen_1⟧ and gen_2 where it conditions, which does no
    harm. And a simulation at a few sizes is evidence about a limit, not a proof: exercise 3 supplies one.</p>`,
  steps: [...theorem, ...lemmas],
  exercises: [
    {
      title: "Where does the slack enter?",
      task: "For one ⟦nearest neighbour⟧, find the factor that each inequality of the proof gives away. Which costs most?",
      start: nearest,
      runs: [nearest],
      answer({ estimates }) {
        const rungs = ["cov_12", "rung_inner", "rung_outer", "rung_gamma", "rung_beta"].map((name) => estimates[name]);
        return words`Cauchy–Schwarz inside, then outside, Steele’s inequality and ⟦γ⟧ ≤ ⟦β⟧ cost factors of
          ${listed(rungs.slice(1).map((rung, index) => over(rung, rungs[index])))}.`;
      },
    },
    {
      title: "A bound that is reached",
      task: `The sample mean of N points with ⟦variance⟧ σ² is scored by squared ⟦loss⟧. Show that the ⟦covariance⟧ of two ⟦folds⟧ is
        4σ⁴/N² and that ⟦γ⟧ is twice that. Check both at N = 16, where σ² = 0.59.`,
      start: `lab=variance&${mean}`,
      runs: [`lab=variance&${mean}`],
      answer({ estimates: { cov_12, gamma } }) {
        const [cov, loss] = [cov_12, gamma].map((x) => statistic("in_units_of_sample_mean", x, 0.59, 16));
        return words`Centre the points. In ⟦gen_1⟧, only −2·(⟦fold⟧ 1’s mean)·(fold 2’s sum)/N is shared with gen_2, which has the
          same term, so the ⟦covariance⟧ is its ⟦variance⟧. In units of σ⁴/N², the covariance measures ${cov} and ⟦γ⟧ ${loss}.`;
      },
    },
    {
      title: "Thresholds never get there",
      task: `With no noise and every threshold allowed, show that the ⟦true error⟧ is of order 1/N and ⟦β⟧ of order 1/N². What does
        ⟦Theorem 2⟧ then allow as n grows? Measure the ratio at n = 10 and 40.`,
      start: `${thresholds}&n=10`,
      runs: [10, 40].map((n) => `${thresholds}&n=${n}`),
      answer: (...runs) => words`The gap round the true threshold is of order 1/N. A replacement changes it with chance of order
        1/N, and then moves the ⟦loss⟧ on about 1/N of the line. ⟦var(gen_1)⟧ is of order 1/(nN), as ⟦β⟧ is, so the bound levels off:
        ${listed(runs.map((run) => run.estimates.ratio_theorem_2))}. The ratios are ${listed(runs.map((run) => run.estimates.ratio))}.`,
    },
  ],
};
