//! The claims of "Cross-Validation and Mean-Square Stability".

use super::Criterion::{Above, AtMost, Below, Near};
use super::evidence::Case;
use super::{Claim, Evidence, Paper};
use crate::lab::stability::{Notion, Stability, Tail};
use crate::learner::Theory;
use crate::schedule::View;
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::tally::Estimate;
use crate::tally::names::*;

pub static PAPER: Paper = Paper {
    title: "Cross-Validation and Mean-Square Stability",
    authors: "Kale, Kumar and Vassilvitskii",
    background: "This paper asks how precise a ⟦cross-validation⟧ score is. There are k ⟦folds⟧ of n examples, so there \
        are m = k·n examples in all, and each model is trained on N = m − n of them. ⟦gen_1⟧ is the score of fold 1 \
        minus the ⟦true error⟧ of the model that it tests, and ⟦gen_cv⟧ is the average of that difference over all the \
        folds. The ⟦variance ratio⟧ is var(gen_cv) divided by var(gen_1)/k. It is 1 when the folds are as good as k \
        independent test sets. ⟦β⟧ is the mean squared change in the ⟦loss⟧ when one training example is replaced, so \
        a ⟦stable⟧ ⟦learner⟧ has a small β.",
    claims: &[
        Claim {
            id: "decomposition",
            place: "Equation 1",
            statement: "The variance of k-fold is the variance that k independent test sets would have, plus a \
                        term for the covariance of two folds.",
            printed: "var(gen_cv) = var(gen_1)/k + (1 − 1/k)·cov(gen_1, gen_2)",
            note: "The ⟦covariance⟧ comes from a separate experiment, so the two sides are measured independently.",
            examine: |evidence| {
                let (folds, pairs) = (evidence.run(MAJORITY, 2e5), replacing(evidence, MAJORITY, 2e5));
                let sum = Estimate::weighted_sum([(0.2, folds.get(VAR_GEN_1)), (0.8, pairs.get(COV_12))]);
                let what = "The sum of the two terms divided by var(gen_cv), for the learner “Most common class” at k = 5";
                folds.check_value(what, sum.over(&folds.get(VAR_GEN_CV)), Near { target: 1.0, share: 0.1 });
            },
        },
        Claim {
            id: "no-worse",
            place: "Equation 3",
            statement: "k-fold never has a larger variance than one of its folds alone (Blum, Kalai and Langford).",
            printed: "var(gen_cv) ≤ var(gen_1)",
            note: "With one example in each fold, the two variances are equal for the ⟦parity⟧ learner, which \
                   predicts whether its training set has an odd number of 1s.",
            examine: |evidence| {
                let parity = ("the parity learner", "learner=parity&k=10&n=1", TRIALS);
                for (name, model, trials) in LEARNERS.into_iter().chain([parity]) {
                    let (case, what) = (evidence.run(model, trials), "var(gen_cv) divided by var(gen_1)");
                    case.check_value(
                        &format!("{what}, for {name}"),
                        case.get(RATIO).scaled(0.1),
                        AtMost(1.0),
                    );
                }
            },
        },
        Claim {
            id: "steele",
            place: "Theorem 1",
            statement: "The variance of gen_1 from redrawing one training fold is at most half the sum of the mean \
                        squared changes from replacing each of its examples alone.",
            printed: "var(F) ≤ (n/2)·E[(F − F′)²]",
            note: "This is Steele’s inequality. Here F is gen_1, and F′ is gen_1 after one training example is \
                   replaced. var(F) is the variance when only one training fold is drawn again.",
            examine: |evidence| {
                for (name, model, trials) in
                    [(NEAREST_NAME, SMALL_NEAREST, 1e5), ("the learner “Most common class”", MAJORITY, 2e5)]
                {
                    let what = format!("var(F) divided by its upper bound, for {name}");
                    replacing(evidence, model, trials).check_quotient(
                        &what,
                        [VAR_BY_TRAINING, STEELE_BOUND],
                        AtMost(1.0),
                    );
                }
            },
        },
        Claim {
            id: "theorem-2",
            place: "Theorem 2",
            statement: "The more stable the learner, the closer k-fold comes to the variance of k independent test sets.",
            printed: "var(gen_cv) ≤ var(gen_1)/k + (1 − 1/k)·√(β·var(gen_1)/2)",
            note: "One step of the paper’s proof swaps gen_1 and gen_2. This does not affect the theorem.",
            examine: |evidence| check_bound(evidence, "its upper bound", RATIO_THEOREM_2, 1.0),
        },
        Claim {
            id: "lemma-1",
            place: "Lemma 1, Remark 2",
            statement: "A learner has a small β if replacing one example rarely changes its loss by much.",
            printed: "β ≤ b² + M²δ and β ≤ M·b + M²δ",
            note: "δ is the share of replacements that change the loss by more than b, and M is the largest \
                   possible loss, which is 1 here. To find δ, the first bound compares b with the largest change \
                   over the test examples, and the second compares b with the average change. The learner predicts \
                   class 1 above a threshold on x. It picks the threshold at random, and prefers those with few \
                   training errors.",
            examine: |evidence| {
                let case = evidence.ask(ENTROPY, 2e4, View::detailed);
                for (name, notion, b, term) in
                    [("b²", Notion::Hypothesis, 0.2, 0.04), ("M·b", Notion::L1, 0.05, 0.05)]
                {
                    let bound = delta(&case, notion, b).plus(&Estimate::exact(term));
                    let what = format!("β divided by ({name} + M²δ), at b = {b}");
                    case.check_value(&what, case.get(BETA).over(&bound), AtMost(1.0));
                }
                let largest = case.get(UNIFORM_LOWER_BOUND).position().zip(theory(ENTROPY).uniform_stability);
                let share = largest.map_or(case.get(BETA), |(seen, proven)| Estimate::exact(seen / proven));
                case.check_value(
                    "The largest change seen, divided by its proven upper bound",
                    share,
                    AtMost(1.0),
                );
                // With folds of one example and a constant error rate, redrawing a fold is Remark 2's experiment.
                let vote = replacing(evidence, "learner=majority&k=4&n=1", 2e5);
                let what = "β divided by the variance of the loss as one example is redrawn, for the learner “Most \
                            common class”";
                vote.check_quotient(what, [BETA, VAR_BY_TRAINING], Near { target: 2.0, share: 0.1 });
            },
        },
        Claim {
            id: "lemma-2",
            place: "Lemma 2",
            statement: "If β is small, replacing one example rarely changes the true error by much.",
            printed: "P(the true error changes by more than b) ≤ β/b²",
            note: "This follows from Chebyshev’s inequality. The learner is the same as for Lemma 1.",
            examine: |evidence| {
                let (case, b) = (evidence.ask(ENTROPY, 2e4, View::detailed), 0.075);
                let share = delta(&case, Notion::Error, b).over(&case.get(BETA).scaled(1.0 / (b * b)));
                case.check_value(&format!("The probability divided by β/b², at b = {b}"), share, AtMost(1.0));
                let what = "The mean squared change in the true error, divided by β";
                case.check_quotient(what, [ERROR_RATE_CHANGE, BETA], AtMost(1.0));
            },
        },
        Claim {
            id: "volatility",
            place: "Section 5",
            statement: "The variance of one fold is the variance of a single example’s loss, divided by n.",
            printed: "var(gen_1) = var(loss)/n",
            note: "We take var(loss) to be the variance for a fixed model, averaged over models. The paper’s formula \
                uses the total variance, which also includes the variance of the true error.",
            examine: |evidence| {
                let (single, folds) =
                    (replacing(evidence, SMALL_NEAREST, 1e5), evidence.run(SMALL_NEAREST, 1e5));
                let share = folds.get(VAR_GEN_1).scaled(5.0).over(&single.get(LOSS_VARIANCE));
                let what = format!("var(gen_1) divided by var(loss)/n, for {NEAREST_NAME}");
                folds.check_value(&what, share, Near { target: 1.0, share: 0.05 });
                let what = "The variance of the true error, as a share of the total variance";
                single.check_quotient(what, [VAR_ERROR_RATE, VOLATILITY], Above(0.0));
            },
        },
        Claim {
            id: "lemma-3",
            place: "Lemma 3",
            statement: "For a very stable learner on noisy data, large folds are as good as independent test sets.",
            printed: "The variance ratio tends to 1 as n grows",
            note: "The lemma assumes ⟦uniform stability⟧: one replaced example never changes any loss by much. We \
                   cannot simulate infinite n, so we use k = 3 and n up to 300.",
            examine: |evidence| {
                let at = |learner, n, trials| {
                    evidence.run(&format!("{learner}&k=3&n={n}&sweep=n&show=ratio"), trials)
                };
                // More parameters need more examples to come as near to the limit.
                for (name, learner, n) in [
                    ("ridge regression on a curve", "learner=ridge", 300),
                    ("ridge regression on two inputs", "problem=linear&dim=2", 100),
                    ("entropy regularisation", "learner=entropy", 100),
                ] {
                    at(learner, n, TRIALS).check(
                        &format!("The variance ratio at n = {n}, for {name}"),
                        RATIO,
                        Below(1.1),
                    );
                }
                let (small, large) = (at("learner=ridge", 10, 1e5), at("learner=ridge", 300, TRIALS));
                let what = "The ratio at n = 10 minus the ratio at n = 300, for ridge regression on a curve";
                small.check_value(what, small.get(RATIO).minus(&large.get(RATIO)), Above(0.0));
            },
        },
        Claim {
            id: "lemma-4",
            place: "Lemma 4",
            statement: "For nearest neighbours, k folds are worth at least about √k independent test sets.",
            printed: "The variance ratio grows no faster than √k",
            note: "We split 200 examples into 10 folds and into 40 folds. Over that range, √k doubles.",
            examine: |evidence| {
                let [ten, forty] =
                    [NEAREST, "learner=knn&t=1&k=40&n=5&show=ratio"].map(|it| evidence.run(it, TRIALS));
                let what = format!(
                    "The variance ratio at k = 40 divided by the ratio at k = 10, for {NEAREST_NAME}"
                );
                forty.check_value(&what, forty.get(RATIO).over(&ten.get(RATIO)), AtMost(2.0));
                ten.check("The variance ratio at k = 10", RATIO, AtMost(10f64.sqrt()));
                forty.check("The variance ratio at k = 40", RATIO, AtMost(40f64.sqrt()));
            },
        },
        Claim {
            id: "lemma-5",
            place: "Lemma 5",
            statement: "Without noise, a learner that minimises training error has an exponentially small β, so \
                        large folds are as good as independent test sets.",
            printed: "β falls exponentially with m, and the variance ratio tends to 1",
            note: "The lemma covers any set of models with a finite ⟦VC dimension⟧. We use all thresholds on a line, \
                with k = 5 and n up to 40.",
            examine: |evidence| {
                evidence.if_it_differs.set(
                    "In our simulation β falls only as a power of N, and the ratio stays well above 1. Theorem 2 \
                     still holds. For a finite set of models, β does fall exponentially.",
                );
                let model = |n: u32| format!("learner=erm&noise=0&k=5&n={n}");
                let folds = evidence.run(&(model(40) + "&sweep=n&show=ratio"), TRIALS);
                folds.check("The variance ratio at n = 40", RATIO, Below(1.1));
                check_exponential([8, 32, 128], |size| measured_beta(evidence, &model(size / 4), 1e4));
                folds.check_quotient(
                    "var(gen_cv) divided by Theorem 2’s bound",
                    [RATIO, RATIO_THEOREM_2],
                    AtMost(1.0),
                );
            },
        },
        Claim {
            id: "lemma-5-finite",
            place: "Lemma 5",
            statement: "Without noise, a learner that minimises training error over a finite set of models has an \
                        exponentially small β.",
            printed: "β falls exponentially with m",
            note: "We use five thresholds. var(gen_1) also falls exponentially, so the variance ratio need not be near 1.",
            examine: |evidence| {
                let model = |n| format!("learner=erm&grid=4&noise=0&k=2&n={n}");
                check_exponential([4, 8, 16], |size| {
                    measured_beta(evidence, &model(size), 2.5e4 * f64::from(size))
                });
            },
        },
        Claim {
            id: "language",
            place: "Section 5.2",
            statement: "A learner that memorises sentences can have an exponentially small β, although its VC \
                        dimension has no limit.",
            printed: "β falls exponentially with m",
            note: "The task is to say whether a sentence belongs to a language, and the learner says yes only to \
                   sentences in its training set. In our own example, β = 2·Σ p²(1 − p)ᴺ and p is the probability \
                   of a sentence. The simulation checks this formula, and the formula shows how fast β falls.",
            examine: |evidence| {
                let model = |n: u32| format!("lab=stability&learner=memorise&k=2&n={n}");
                let formula = |n| Estimate::exact(theory(&model(n)).closed_form(BETA).unwrap_or(f64::NAN));
                let (case, what) = (evidence.run(&model(20), TRIALS), "β divided by the formula, at N = 20");
                case.check_value(what, case.get(BETA).over(&formula(20)), Near { target: 1.0, share: 0.15 });
                check_exponential([25, 100, 400], |size| (formula(size), evidence.exact(&model(size))));
            },
        },
        Claim {
            id: "loss-stability",
            place: "Section 6",
            statement: "The upper bound of Theorem 2 can be made tighter.",
            printed: "The paper leaves this as an open question",
            note: "Kumar, Lokshtanov, Vassilvitskii and Vattani (2013) proved that the covariance of two folds is \
                   at most the ⟦loss stability⟧ γ. This is like β, but the change in the true error is subtracted \
                   first. We check the tighter bound γ/2. The first check compares that bound with Theorem 2’s. \
                   The other three test that var(gen_cv) is below it, and allow 10% extra, because some learners \
                   almost reach it.",
            examine: |evidence| {
                let what = "The bound from γ/2 divided by Theorem 2’s bound, for ridge regression";
                let (_, ridge, trials) = LEARNERS[0];
                evidence.run(ridge, trials).check_quotient(
                    what,
                    [RATIO_LOSS_STABILITY, RATIO_THEOREM_2],
                    Below(1.0),
                );
                check_bound(evidence, "the bound from γ/2", RATIO_LOSS_STABILITY, 1.1);
            },
        },
    ],
};

const NEAREST_NAME: &str = "one nearest neighbour";
const NEAREST: &str = "learner=knn&t=1&k=10&n=20&show=ratio";
const MAJORITY: &str = "learner=majority&k=5&n=3";
const SMALL_NEAREST: &str = "learner=knn&t=1&k=3&n=5";
const ENTROPY: &str = "lab=stability&learner=entropy&k=3&n=5";
const TRIALS: f64 = 3e4;

/// From stable to unstable, at k = 10. Ridge's losses have long tails, so it needs more trials.
const LEARNERS: [(&str, &str, f64); 3] = [
    ("ridge regression", "learner=ridge&k=10&n=20&show=ratio", 4e5),
    (NEAREST_NAME, NEAREST, TRIALS),
    ("the learner “Most common class”", "learner=majority&k=10&n=5&show=ratio", TRIALS),
];

#[inline(never)]
fn replacing<'a>(evidence: &'a Evidence, model: &str, trials: f64) -> Case<'a> {
    evidence.run(&format!("lab=stability&{model}"), trials)
}

fn measured_beta<'a>(evidence: &'a Evidence, model: &str, trials: f64) -> (Estimate, Case<'a>) {
    let case = replacing(evidence, model, trials);
    (case.get(BETA), case)
}

fn check_bound(evidence: &Evidence, bound: &str, quantity: crate::tally::Quantity, most: f64) {
    for (name, model, trials) in LEARNERS {
        let what = format!("var(gen_cv) divided by {bound}, for {name}");
        evidence.run(model, trials).check_quotient(&what, [RATIO, quantity], AtMost(most));
    }
}

/// The training sizes grow by one factor. The second fall in ln β is then that factor times the first for an
/// exponential, and equal to it for a power. The line between them is drawn at the geometric mean.
fn check_exponential<'a>(sizes: [u32; 3], beta: impl Fn(u32) -> (Estimate, Case<'a>)) {
    let ([small, middle, large], betas) = (sizes, sizes.map(beta));
    let steepening = Estimate::combined(betas.each_ref().map(|it| &it.0), |[a, b, c]| {
        let (first, second) = (libm::log(a / b), libm::log(b / c));
        let ratio = second / first;
        (ratio, [ratio / (first * a), (1.0 + ratio) / (first * b), 1.0 / (first * c)])
    });
    let factor = f64::from(middle / small);
    let what = format!(
        "The fall in log β from N = {middle} to {large}, divided by its fall from N = {small} to {middle}. This is \
         1 for a power of N, and {factor} for an exponential"
    );
    betas[1].1.check_value(&what, steepening, Above(factor.sqrt()));
}

/// The share of replacements that change the loss by more than `size`, in one of the weak senses.
fn delta(case: &Case, notion: Notion, size: f64) -> Estimate {
    case.run.map_or(case.get(BETA), |run| Tail::of(run.tally(), notion).delta_at(size))
}

fn theory(scenario: &str) -> Theory {
    let experiment = Experiment::parse(scenario, &Supplied::default()).ok();
    experiment.and_then(|it| Some(it.study_as::<Stability>()?.model.theory())).unwrap_or_default()
}
