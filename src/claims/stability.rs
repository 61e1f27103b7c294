//! The claims of "Cross-Validation and Mean-Square Stability".

use super::Criterion::{Above, AtMost, Below, Near};
use super::evidence::RunSoFar;
use super::{Claim, Evidence, Paper};
use crate::lab::stability::{Notion, Stability, Tail};
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::tally::{Estimate, names};

pub static PAPER: Paper = Paper {
    title: "Cross-Validation and Mean-Square Stability",
    authors: "Kale, Kumar and Vassilvitskii",
    claims: &[
        Claim {
            id: "decomposition",
            place: "Equation 1",
            statement: "The variance of k-fold is that of k independent holdouts, plus the covariance of two folds.",
            printed: "var(gen_cv) = var(gen_1)/k + (1 − 1/k)·cov",
            note: "The covariance comes from a separate experiment, so the identity is not true by construction.",
            link: "learner=majority&k=5&n=3",
            examine: decomposition,
        },
        Claim {
            id: "no-worse",
            place: "Equation 3",
            statement: "k-fold never varies more than one holdout (Blum, Kalai and Langford).",
            printed: "var(gen_cv) ≤ var(gen_1)",
            note: "The parity learner with folds of one example is the case in which the two can be equal.",
            link: "learner=parity&k=10&n=1",
            examine: no_worse,
        },
        Claim {
            id: "steele",
            place: "Theorem 1",
            statement: "Redrawing a training fold moves gen_1 no more than n single replacements would, added up.",
            printed: "var F ≤ (n/2)·E[(F − F′)²]",
            note: "Steele’s inequality, for the function that the proof applies it to.",
            link: "lab=stability&learner=knn&t=1&k=3&n=5",
            examine: steele,
        },
        Claim {
            id: "theorem-2",
            place: "Theorem 2",
            statement: "Mean-square stability β bounds how far k-fold falls short of independent holdouts.",
            printed: "var(gen_cv) ≤ var(gen_1)/k + (1 − 1/k)·√(β·var(gen_1)/2)",
            note: "The printed proof swaps gen_1 and gen_2 where it conditions on S and T, which does no harm.",
            link: "learner=ridge",
            examine: theorem_2,
        },
        Claim {
            id: "lemma-1",
            place: "Lemma 1, Remark 2",
            statement: "Uniform, weak-hypothesis and weak-L1 stability each imply mean-square stability.",
            printed: "β ≤ b² + M²δ and β ≤ M·b + M²δ",
            note: "A sampled maximum is only a lower bound on a supremum, so it can refute a uniform bound but \
                   not prove one. The loss is at most M = 1 here.",
            link: "lab=stability&learner=entropy&k=3&n=5",
            examine: lemma_1,
        },
        Claim {
            id: "lemma-2",
            place: "Lemma 2",
            statement: "Mean-square stability implies weak-error stability.",
            printed: "P(error rate moves by more than b) ≤ β/b²",
            note: "",
            link: "lab=stability&learner=entropy&k=3&n=5",
            examine: lemma_2,
        },
        Claim {
            id: "volatility",
            place: "Section 5",
            statement: "One holdout’s variance is the variance of a single loss, over n.",
            printed: "var(gen_1) = var(loss)/n",
            note: "We read it as the variance given the hypothesis, averaged. The last line printed there has the \
                   total variance, which is larger by the variance of the true error rate.",
            link: "lab=stability&learner=knn&t=1&k=3&n=5",
            examine: volatility,
        },
        Claim {
            id: "lemma-3",
            place: "Lemma 3",
            statement: "With noisy data, the folds of a uniformly stable learner come to act as independent.",
            printed: "ratio ≤ 1 + o(1)",
            note: "This is a limit. The evidence is from n = 10 to n = 300, at k = 3.",
            link: "learner=ridge&k=3&sweep=n&show=ratio",
            examine: lemma_3,
        },
        Claim {
            id: "lemma-4",
            place: "Lemma 4",
            statement: "For nearest neighbours, k folds are worth at least about √k holdouts.",
            printed: "ratio ≤ O(√k)",
            note: "This is an order of growth. The evidence is from k = 10 to k = 40, at m = 200.",
            link: "learner=knn&t=1&k=10&n=20&hold=m&show=ratio",
            examine: lemma_4,
        },
        Claim {
            id: "lemma-5",
            place: "Lemma 5",
            statement: "Without noise, ERM of finite VC dimension has exponentially small β, so its folds act as independent.",
            printed: "β = exp(−Ω(m)); ratio → 1",
            note: "This is a limit. The evidence is from n = 2 to n = 40, at k = 5.",
            link: "learner=erm&noise=0&k=5&sweep=n&show=ratio",
            examine: lemma_5,
        },
        Claim {
            id: "lemma-5-finite",
            place: "Lemma 5",
            statement: "Without noise, ERM over a finite class has exponentially small β.",
            printed: "β = exp(−Ω(m))",
            note: "This is a limit. The evidence is from N = 4 to N = 16, with five thresholds. var(gen_1) falls \
                   exponentially too, so the additive bound does not bring the ratio near 1.",
            link: "lab=stability&learner=erm&grid=4&noise=0&k=2&n=8",
            examine: lemma_5_finite,
        },
        Claim {
            id: "language",
            place: "Section 5.2",
            statement: "A language learner of unbounded VC dimension can also have exponentially small β.",
            printed: "β = exp(−Ω(m))",
            note: "The learner is our own instance, with β = 2·Σ p²(1 − p)^N. The simulation checks that formula, \
                   and the formula gives the decay from N = 25 to N = 400.",
            link: "lab=stability&learner=memorise",
            examine: language,
        },
        Claim {
            id: "loss-stability",
            place: "Section 6",
            statement: "Theorem 2’s second term can be tightened.",
            printed: "An open question",
            note: "Kumar, Lokshtanov, Vassilvitskii and Vattani (2013) bound the covariance by the loss stability \
                   γ. We check the sharper γ/2. Smooth learners all but reach it, hence the allowance of 10%.",
            link: "learner=ridge&show=ratio",
            examine: loss_stability,
        },
    ],
};

const RIDGE: &str = "learner=ridge&k=10&n=20";
const NEAREST: &str = "learner=knn&t=1&k=10&n=20";
const MAJORITY: &str = "learner=majority&k=5&n=3";
const SMALL_NEAREST: &str = "learner=knn&t=1&k=3&n=5";
const SMALL_ENTROPY: &str = "learner=entropy&k=3&n=5";
const TRIALS: f64 = 3e4;

/// Ridge's losses have long tails, so its standard errors need more trials before they can be trusted.
const RIDGE_TRIALS: f64 = 4e5;

/// Learners from stable to unstable, at k = 10, with their trials.
const LEARNERS: [(&str, &str, f64); 3] = [
    ("Ridge", RIDGE, RIDGE_TRIALS),
    ("1-NN", NEAREST, TRIALS),
    ("Majority", "learner=majority&k=10&n=5", TRIALS),
];

fn replacing<'a>(evidence: &Evidence<'a>, model: &str, trials: f64) -> RunSoFar<'a> {
    evidence.run(&format!("lab=stability&{model}"), trials)
}

/// The training sizes grow by one factor. The second fall in ln β is then that factor times the first for an
/// exponential, and equal to it for a power. The line between them is drawn at the geometric mean.
fn check_exponential(evidence: &mut Evidence, sizes: [u32; 3], beta: impl Fn(&Evidence, u32) -> Estimate) {
    let steepening = Estimate::combined(sizes.map(|size| beta(evidence, size)).each_ref(), |[a, b, c]| {
        let (first, second) = (libm::log(a / b), libm::log(b / c));
        let ratio = second / first;
        (ratio, [ratio / (first * a), (1.0 + ratio) / (first * b), 1.0 / (first * c)])
    });
    let [small, middle, large] = sizes;
    let what = format!(
        "The fall in ln β from N = {middle} to {large}, over that from {small} to {middle} (1 for a power law, {} for an exponential)",
        middle / small
    );
    evidence.check(what, steepening, Above((f64::from(middle) / f64::from(small)).sqrt()));
}

/// The share of replacements that change the loss by more than `size`, in one of the weak senses.
fn beyond(results: RunSoFar, notion: Notion, size: f64) -> Estimate {
    let run = results.0.filter(|run| run.trials() > 0);
    run.map_or_else(|| results.get(names::BETA), |run| Tail::of(run.tally(), notion).delta_at(size))
}

fn theory(model: &str) -> Option<crate::learner::Theory> {
    let experiment = Experiment::parse(&format!("lab=stability&{model}"), &Supplied::default()).ok()?;
    Some(experiment.study_as::<Stability>()?.model.theory())
}

fn closed_beta(model: &str) -> Estimate {
    let beta = theory(model).and_then(|theory| theory.closed_form(names::BETA));
    beta.map_or_else(|| Estimate::undefined("no closed form"), Estimate::exact)
}

fn decomposition(evidence: &mut Evidence) {
    let (folds, pairs) = (evidence.run(MAJORITY, 2e5), replacing(evidence, MAJORITY, 2e5));
    let parts = Estimate::weighted_sum([(0.2, folds.get(names::VAR_GEN_1)), (0.8, pairs.get(names::COV_12))]);
    let both = parts.over(&folds.get(names::VAR_GEN_CV));
    evidence.check("Right side over left, for majority at k = 5", both, Near { target: 1.0, share: 0.1 });
}

fn no_worse(evidence: &mut Evidence) {
    for (name, model, trials) in
        LEARNERS.into_iter().chain([("Parity at n = 1", "learner=parity&k=10&n=1", TRIALS)])
    {
        let ratio = evidence.run(model, trials).get(names::RATIO).scaled(0.1);
        evidence.check(format!("{name}: var(gen_cv)/var(gen_1)"), ratio, AtMost(1.0));
    }
}

fn steele(evidence: &mut Evidence) {
    for (name, model, trials) in [("1-NN", SMALL_NEAREST, 1e5), ("Majority", MAJORITY, 2e5)] {
        let share = replacing(evidence, model, trials).quotient(names::VAR_BY_TRAINING, names::STEELE_BOUND);
        evidence.check(format!("{name}: the variance over its bound"), share, AtMost(1.0));
    }
}

fn theorem_2(evidence: &mut Evidence) {
    for (name, model, trials) in LEARNERS {
        let share = evidence.run(model, trials).quotient(names::RATIO, names::RATIO_THEOREM_2);
        evidence.check(format!("{name}: var(gen_cv) over its bound"), share, AtMost(1.0));
    }
}

fn lemma_1(evidence: &mut Evidence) {
    let entropy = evidence.detailed(&format!("lab=stability&{SMALL_ENTROPY}"), 2e4);
    for (name, notion, size, base) in
        [("b² + δ", Notion::Hypothesis, 0.2, 0.04), ("b + δ", Notion::L1, 0.05, 0.05)]
    {
        let bound = beyond(entropy, notion, size).plus(&Estimate::exact(base));
        evidence.check(
            format!("Entropy: β over {name}, at b = {size}"),
            entropy.get(names::BETA).over(&bound),
            AtMost(1.0),
        );
    }
    let proven = theory(SMALL_ENTROPY).and_then(|theory| theory.uniform_stability);
    let largest = entropy.get(names::UNIFORM_LOWER_BOUND).position().zip(proven);
    let share =
        largest.map_or_else(|| entropy.get(names::BETA), |(seen, proven)| Estimate::exact(seen / proven));
    evidence.check("Entropy: the largest change seen, over its uniform bound", share, AtMost(1.0));
    // With folds of one example and a constant error rate, redrawing a fold is Remark 2's experiment.
    let remark =
        replacing(evidence, "learner=majority&k=4&n=1", 2e5).quotient(names::BETA, names::VAR_BY_TRAINING);
    evidence.check(
        "Majority: β over the loss’s variance in one example",
        remark,
        Near { target: 2.0, share: 0.1 },
    );
}

fn lemma_2(evidence: &mut Evidence) {
    const SIZE: f64 = 0.075;
    let entropy = evidence.detailed(&format!("lab=stability&{SMALL_ENTROPY}"), 2e4);
    let share =
        beyond(entropy, Notion::Error, SIZE).over(&entropy.get(names::BETA).scaled(1.0 / (SIZE * SIZE)));
    evidence.check(format!("Entropy: that probability over its bound, at b = {SIZE}"), share, AtMost(1.0));
    let jensen = entropy.quotient(names::ERROR_RATE_CHANGE, names::BETA);
    evidence.check("Entropy: the error rate’s mean squared change over β", jensen, AtMost(1.0));
}

fn volatility(evidence: &mut Evidence) {
    let single = replacing(evidence, SMALL_NEAREST, 1e5);
    let both = evidence
        .run(SMALL_NEAREST, 1e5)
        .get(names::VAR_GEN_1)
        .scaled(5.0)
        .over(&single.get(names::LOSS_VARIANCE));
    evidence.check(
        "1-NN: n·var(gen_1) over the variance given the hypothesis",
        both,
        Near { target: 1.0, share: 0.05 },
    );
    evidence.check(
        "1-NN: what the total variance adds, as a share",
        single.quotient(names::VAR_ERROR_RATE, names::VOLATILITY),
        Above(0.0),
    );
}

fn lemma_3(evidence: &mut Evidence) {
    let ratio = |evidence: &Evidence, learner: &str, n: u32| {
        evidence.run(&format!("{learner}&k=3&n={n}"), TRIALS).get(names::RATIO)
    };
    // More parameters need more examples to come as near to the limit.
    for (name, learner, n) in [
        ("Ridge on a curve", "learner=ridge", 300),
        ("Linear ridge", "problem=linear&dim=2", 100),
        ("Entropy", "learner=entropy", 100),
    ] {
        evidence.check(format!("{name}: the ratio at n = {n}"), ratio(evidence, learner, n), Below(1.1));
    }
    let fall = evidence.run("learner=ridge&k=3&n=10", 1e5).get(names::RATIO).minus(&ratio(
        evidence,
        "learner=ridge",
        300,
    ));
    evidence.check("Ridge on a curve: its fall from n = 10 to n = 300", fall, Above(0.0));
}

fn lemma_4(evidence: &mut Evidence) {
    let [ten, forty] =
        [NEAREST, "learner=knn&t=1&k=40&n=5"].map(|model| evidence.run(model, TRIALS).get(names::RATIO));
    evidence.check("1-NN: the ratio’s growth from k = 10 to k = 40", forty.over(&ten), AtMost(2.0));
    evidence.check("1-NN: the ratio at k = 10, against √k", ten, AtMost(10f64.sqrt()));
    evidence.check("1-NN: the ratio at k = 40, against √k", forty, AtMost(40f64.sqrt()));
}

fn lemma_5(evidence: &mut Evidence) {
    evidence.if_it_differs = "For thresholds on a line, of VC dimension 1, β falls only as a power of N and the ratio \
         stays well above 1. Theorem 2 itself stands, and so does the lemma for a finite class.";
    let model = |n: u32| format!("learner=erm&noise=0&k=5&n={n}");
    let folds = evidence.run(&model(40), TRIALS);
    evidence.check("Thresholds: the ratio at n = 40", folds.get(names::RATIO), Below(1.1));
    check_exponential(evidence, [8, 32, 128], |evidence, size| {
        replacing(evidence, &model(size / 4), 1e4).get(names::BETA)
    });
    evidence.check(
        "var(gen_cv) over Theorem 2’s bound",
        folds.quotient(names::RATIO, names::RATIO_THEOREM_2),
        AtMost(1.0),
    );
}

fn lemma_5_finite(evidence: &mut Evidence) {
    check_exponential(evidence, [4, 8, 16], |evidence, size| {
        replacing(evidence, &format!("learner=erm&grid=4&noise=0&k=2&n={size}"), 2.5e4 * f64::from(size))
            .get(names::BETA)
    });
}

fn language(evidence: &mut Evidence) {
    let model = |n: u32| format!("learner=memorise&k=2&n={n}");
    let measured = replacing(evidence, &model(20), TRIALS).get(names::BETA).over(&closed_beta(&model(20)));
    evidence.check("β over the formula, at N = 20", measured, Near { target: 1.0, share: 0.15 });
    check_exponential(evidence, [25, 100, 400], |_, size| closed_beta(&model(size)));
}

fn loss_stability(evidence: &mut Evidence) {
    let tighter =
        evidence.run(RIDGE, RIDGE_TRIALS).quotient(names::RATIO_LOSS_STABILITY, names::RATIO_THEOREM_2);
    evidence.check("Ridge: the bound from γ/2 over Theorem 2’s", tighter, Below(1.0));
    for (name, model, trials) in LEARNERS {
        let share = evidence.run(model, trials).quotient(names::RATIO, names::RATIO_LOSS_STABILITY);
        evidence.check(format!("{name}: var(gen_cv) over the bound from γ/2"), share, AtMost(1.1));
    }
}
