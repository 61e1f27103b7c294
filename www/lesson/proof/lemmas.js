// What the paper draws from Theorem 2, and the one lemma that the simulation does not bear out.

import { maths } from "../maths.js";
import { band, compare, minus, over, percent, statistic, times, words } from "../measured.js";
import { held } from "./held.js";
import { line } from "./theorem.js";

const entropy = "lab=stability&problem=threshold&learner=entropy&lambda=0.1&noise=0.1&k=5&n=40&trials=5000";
const nearest = "problem=threshold&learner=knn&t=1&noise=0.1&trials=10000";

/** With two folds, N is n. @param {number} grid 0 for any threshold @param {number} size */
const erm = (grid, size) => `problem=threshold&learner=erm&grid=${grid}&noise=0&k=2&n=${size}&trials=50000&seed=${size}`;
/** @param {number} grid */
const doublings = (grid) => [8, 16, 32].map((size) => `lab=stability&${erm(grid, size)}`);

/**
 * Without noise the refit gets the new example right, so δ is the first fit's true error.
 * @param {import("../../kfold-lab.js").Result[]} runs
 */
function falls(runs) {
  const [small, middle, large] = runs.map((run) => run.estimates.error_rate);
  const [first, second] = [over(small, middle), over(middle, large)];
  return { first, second, steepening: over(second, first) };
}
/** A power law falls alike at each doubling. The second fall of an exponential is the square of the first. */
const STEEPER = 1.5;

/** @type {import("../types.js").Step[]} */
export const lemmas = [
  {
    id: "lemma-1",
    title: "Where β comes from",
    minutes: 5,
    prose: `<p>Lemma 1 borrows ⟦β⟧ from older notions. If a replacement moves no ⟦loss⟧ by more than b, except with chance δ,
      and no loss exceeds M, then β is bounded. For this ⟦learner⟧, a weighted vote of thresholds, b = 1/(2⟦λ⟧N) and δ = 0.</p>`,
    formula: maths("β ≤ b^2 + M^2 δ"),
    diagram: held("redrawn", "one", "fixed"),
    before: { scenario: entropy, figure: "replace", controls: "n,lambda" },
    question: "Put b² for β in Theorem 2. What ratio does it allow five folds?",
    choices: ["Under 2", "From 2 to 5", "Over 5: vacuous"],
    after: { scenario: entropy, figure: "implications", controls: "learner,n", headline: false },
    runs: [entropy],
    answer({ estimates: { beta, var_gen_1 } }) {
      const bound = statistic("entropy_beta_bound", 0.1, 160);
      const allowed = statistic("theorem_2_ratio", bound, var_gen_1, 5);
      return {
        right: band(allowed, [2, 5]),
        text: words`⟦β⟧ is ${beta} and b² is ${over(bound, beta)} times that, which allows
          ${allowed}. Here M is 1. For ⟦ridge⟧ regression M is huge, and the lemma is true but vacuous at such sizes.`,
      };
    },
    explore: "Choose ⟦ridge⟧ regression, and set what Lemma 1 allows beside the measured ⟦β⟧.",
  },
  {
    id: "lemma-3",
    title: "Lemma 3: regularised learners",
    minutes: 4,
    prose: `<p>⟦Regularisation⟧ makes b of order 1/m, where m = kn. Noise keeps one ⟦loss⟧’s ⟦variance⟧, its volatility, away
      from zero. So ⟦β⟧ falls faster than ⟦var(gen_1)⟧, and the ⟦folds⟧ come to act alone.</p>`,
    formula: maths("β = O(1/m^2), ~ ~ var(gen_1) = Ω(1/n)", "ratio ≤ 1 + O(1/√n)"),
    diagram: held("redrawn", "one", "fixed"),
    before: { scenario: `lab=stability&${line}`, figure: "volatility", controls: "noise,degree" },
    question: "Give our line four times the data. What is left of the bound’s excess over 1?",
    choices: ["About a quarter", "About half", "Nearly all"],
    after: {
      scenario: `lab=variance&${line}&sweep=n&show=ratio`.replace("40000", "10000"),
      figure: "variance",
      controls: "k,noise",
    },
    runs: [`lab=variance&${line}`, `lab=variance&${line}&seed=2`.replace("&n=8", "&n=32")],
    answer({ estimates: small }, { estimates: large }) {
      const [before, after] = [small, large].map(({ ratio_theorem_2 }) => minus(ratio_theorem_2, 1));
      return {
        right: band(over(after, before), [0.35, 0.75]),
        text: words`The bound goes from ${small.ratio_theorem_2} to ${large.ratio_theorem_2}, keeping
          ${percent(over(after, before))} of its excess. The ratio itself goes from ${small.ratio} to ${large.ratio}.`,
      };
    },
    explore: "Which nears 1 faster, the bound or the measurement?",
  },
  {
    id: "lemma-4",
    title: "Lemma 4: nearest neighbours",
    minutes: 4,
    prose: `<p>A new example changes its neighbours’ predictions completely, but only on about 1/m of the line. So ⟦β⟧ is of
      order 1/m, and the theorem promises only that k ⟦folds⟧ are worth about √k ⟦holdouts⟧.</p>`,
    formula: maths("β = O(1/m)", "ratio ≤ O(√k)"),
    diagram: held("redrawn", "one", "fixed"),
    before: { scenario: `lab=stability&${nearest}&k=5&n=3&seed=3`, figure: "replace", controls: "n,t" },
    question: "Split 200 examples into 40 folds, not 10. What happens to the measured ratio?",
    choices: ["It hardly moves", "It doubles, as √k does", "It grows fourfold"],
    after: { scenario: `lab=variance&${nearest}&k=10&n=20&hold=m&show=ratio`, figure: "variance", controls: "t,noise" },
    runs: [`lab=variance&${nearest}&k=10&n=20`, `lab=variance&${nearest}&k=40&n=5&seed=2`],
    answer: ({ estimates: ten }, { estimates: forty }) => ({
      right: band(over(forty.ratio, ten.ratio), [1.4, 2.8]),
      text: words`It goes from ${ten.ratio} to ${forty.ratio}, while the bound goes from ${ten.ratio_theorem_2} to
        ${forty.ratio_theorem_2}. An order of growth is a ceiling, not a forecast.`,
    }),
    explore: "Do more neighbours bring the bound down?",
  },
  {
    id: "lemma-5",
    title: "Lemma 5: no noise",
    minutes: 5,
    prose: `<p>Pick a threshold that makes no ⟦training error⟧. The paper argues in three links. δ is the chance that a new
      example changes the ⟦loss⟧ at that very example: here, that the old threshold gets it wrong.</p>`,
    formula: maths('"1. " δ = e^{−Ω(m)}', '"2. " β ≤ 2 δ', '"3. " cov ≤ √{β ~ var(gen_1)/2}'),
    diagram: held("redrawn", "one", "fixed"),
    before: { scenario: `lab=stability&${erm(8, 8)}`, figure: "replace", controls: "n,grid" },
    question: "Allow only nine thresholds. Double the data twice. How does δ’s second fall compare with its first?",
    choices: ["Smaller", "The same: a power law", "Larger"],
    after: { scenario: `lab=stability&${erm(8, 8)}`, figure: "decay", controls: "grid", headline: false },
    runs: doublings(8),
    answer(...runs) {
      const { first, second, steepening } = falls(runs);
      return {
        right: band(steepening, [1 / STEEPER, STEEPER]),
        text: words`From 8 examples to 16, δ falls ${first} times; from 16 to 32, ${second} times. One example between the
          true threshold and its neighbour settles the matter for good, and the chance of having none falls exponentially.`,
      };
    },
    explore: "Make the grid finer. How much data does the steep fall now need?",
  },
  {
    id: "thresholds",
    title: "Which link breaks?",
    minutes: 6,
    prose: `<p>The lemma is stated for any class of finite ⟦VC dimension⟧. So allow every threshold on the line, a class of
      dimension 1. The ⟦learner⟧ takes the middle of the gap between the two labels.</p>`,
    formula: maths('"1. " δ = e^{−Ω(m)}', '"2. " β ≤ 2 δ', '"3. " cov ≤ √{β ~ var(gen_1)/2}'),
    diagram: held("redrawn", "one", "fixed"),
    before: { scenario: `lab=stability&${erm(0, 8)}`, figure: "replace", controls: "n" },
    question: "Its folds never come to act alone. Which link fails?",
    choices: ["Link 1: δ is tiny", "Link 2: so β is too", "Link 3: Theorem 2"],
    after: { scenario: `lab=stability&${erm(0, 8)}`, figure: "decay", controls: "grid", headline: false },
    runs: doublings(0),
    answer(...runs) {
      const { first, second, steepening } = falls(runs);
      const { beta, error_rate, cov_12, rung_beta } = runs[2].estimates;
      const twice = times(2, error_rate);
      const fails = [
        compare(steepening, STEEPER) === "below",
        ...[minus(beta, twice), minus(cov_12, rung_beta)].map((gap) => compare(gap, 0) === "above"),
      ];
      return {
        right: fails.includes(true) ? fails.indexOf(true) : undefined,
        text: words`δ falls ${first} times, then ${second}: as 1/m, since a gap always remains for a new example to land in.
          At 32 examples link 2 reads ${beta} ≤ ${twice}, and link 3 ${cov_12} ≤ ${rung_beta}. The lemma needs a finite class.`,
      };
    },
    explore: "Move the grid off 0, and watch δ leave the dashed line.",
  },
];
