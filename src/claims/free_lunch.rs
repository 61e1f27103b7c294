//! The claims of "No Free Lunch for Cross Validation".

use super::Criterion::{Above, Below, Near};
use super::evidence::Case;
use super::{Claim, Criterion, Evidence, Paper};
use crate::lab::nfl::analysis::{MEDIAN_LIMITS, efficiency, over_prior};
use crate::lab::nfl::bayes::DEGREES;
use crate::lab::nfl::names::*;
use crate::lab::nfl::printed::{EQUATIONS, TABLE, TABLE_COLUMNS, TABLE_TRIALS};
use crate::lab::nfl::theorem::Strategy::{AntiCrossValidation, CrossValidation};
use crate::tally::Estimate;

pub static PAPER: Paper = Paper {
    title: "No Free Lunch for Cross Validation",
    authors: "Zhu and Rohwer",
    background: "This paper asks whether choosing by ⟦cross-validation⟧ is always better than not choosing. The task is \
        to estimate the centre of a distribution from n points. A and B are two estimators: unless a claim says \
        otherwise, A is the mean of 16 Gaussian points and B is their maximum. C is cross-validation: it draws k \
        extra validation points, and uses whichever of A and B is closer to them. “Error” means the \
        ⟦mean squared error⟧ of an estimate. The paper numbers its remarks, which we call items.",
    claims: &[
        Claim {
            id: "nfl-theorem",
            place: "Section 1",
            statement: "If all target functions are equally likely, no method predicts unseen labels better than guessing.",
            printed: "Every method is as good as random guessing",
            note: "We list all 64 ways to label six inputs, so the values are exact. A method that beats guessing \
                   on some targets loses just as much when their unseen labels are flipped.",
            examine: |evidence| {
                let (case, chance) =
                    (evidence.exact("lab=nfl&show=theorem"), Near { target: 0.5, share: 0.0 });
                let [opposite, uniform, tilted] =
                    [-1.0, 0.0, 1.0].map(|tilt| CrossValidation.expected_error(tilt));
                for (what, error, rule) in [
                    ("Error rate of cross-validation when all targets are equally likely", uniform, chance),
                    (
                        "Error rate of choosing the rule that scores worse",
                        AntiCrossValidation.expected_error(0.0),
                        chance,
                    ),
                    ("Error rate of cross-validation under a prior that suits it", tilted, Below(0.5)),
                    (
                        "Its average error rate under that prior and the opposite prior",
                        (tilted + opposite) / 2.0,
                        chance,
                    ),
                ] {
                    case.check_value(what, Estimate::exact(error), rule);
                }
            },
        },
        Claim {
            id: "nfl-mse",
            place: "Equations 1 and 2",
            statement: "Using one validation point to choose between the mean and the maximum gives nine times the \
                        error of always using the mean.",
            printed: "The errors are 0.0625 for A, 3.4137 for B and 0.5754 for C",
            note: "The paper’s two equations report two simulations of this experiment, so we allow for their \
                   sampling error.",
            examine: |evidence| {
                let case = evidence.run("lab=nfl&b=p100&k=1", PAPER_TRIALS);
                for (number, trials, [a, b, c]) in EQUATIONS {
                    for (letter, error, printed) in [('C', C, c), ('A', A, a), ('B', B, b)] {
                        let what = format!("Error of {letter}, for the paper’s equation {number}");
                        case.check_printed(&what, error.squared, [printed, trials, 1.0]);
                    }
                }
            },
        },
        Claim {
            id: "nfl-17-points",
            place: "Item 1",
            statement: "C uses 17 points, yet its error is larger than that of A, which uses only 16.",
            printed: "C is worse than A",
            note: "",
            examine: |evidence| against_mean(evidence, "p100", &[1], PAPER_TRIALS, Above(0.0)),
        },
        Claim {
            id: "nfl-median",
            place: "Item 2",
            statement: "When B is the median, C needs more than two validation points to beat the mean.",
            printed: "k > 2",
            note: "We check that two points are too few. We also look for the first k that is enough.",
            examine: |evidence| {
                against_mean(evidence, "p50", &[2, 1, 3], TRIALS, Above(0.0));
                against_mean(evidence, "p50", &[4], 4e6, Below(0.0));
            },
        },
        Claim {
            id: "nfl-t70",
            place: "Item 2",
            statement: "When B is the 70th percentile, C needs more than 16 validation points to beat the mean.",
            printed: "k > 16",
            note: "We check that 16 points are too few, and that 24 are enough.",
            examine: |evidence| {
                against_mean(evidence, "p70", &[16, 8, 1], TRIALS, Above(0.0));
                against_mean(evidence, "p70", &[24], TRIALS, Below(0.0));
            },
        },
        Claim {
            id: "nfl-maximum",
            place: "Item 3",
            statement: "When B is the maximum, C needs at least several hundred validation points to beat the mean.",
            printed: "k must be several hundred",
            note: "We take this to mean that 200 points are too few.",
            examine: |evidence| {
                evidence.if_it_differs.set("In our simulation C already wins at k = 200, by very little. The \
                               paper’s message still holds: even with a large validation set, the error of C is \
                               less than 1% below the error of the mean.");
                against_mean(evidence, "p100", &[200, 150, 64], TRIALS, Above(0.0));
            },
        },
        Claim {
            id: "nfl-table",
            place: "Item 4",
            statement: "When C chooses the maximum, the maximum is almost never the better estimate.",
            printed: "In 10,000 trials at k = 1, C chooses B 1,989 times, B is better 26 times, and both happen 13 times",
            note: "The paper’s counts come from one run of 10,000 ⟦trials⟧, so we allow for their sampling error.",
            examine: |evidence| {
                for (k, counts) in TABLE {
                    let trials = if k == 1.0 { PAPER_TRIALS } else { TRIALS };
                    let case = evidence.run(&format!("lab=nfl&b=p100&k={k}&show=table"), trials);
                    for ((quantity, heading), printed) in TABLE_COLUMNS.into_iter().zip(counts) {
                        let what = format!("{heading}: average count in 10,000 trials, at k = {k}");
                        case.check_printed(&what, quantity, [printed, TABLE_TRIALS, TABLE_TRIALS]);
                    }
                }
            },
        },
        Claim {
            id: "nfl-between",
            place: "Item 5",
            statement: "If A and B are both sensible estimators, the error of C usually lies between their errors \
                        unless k is very large.",
            printed: "C is between A and B",
            note: "We use the paper’s example. A averages the 40th and 60th ⟦percentiles⟧, and B averages the 10th, \
                50th and 90th. B is the better of the two.",
            examine: |evidence| {
                evidence.if_it_differs.set(
                    "In our simulation C is between A and B only at k = 1, and beats both from k = 2. It is still \
                     true that choosing does not always help.",
                );
                for (k, trials) in [(2, TRIALS), (8, TRIALS), (1, 2e6)] {
                    let case = evidence.run(&format!("lab=nfl&{PAIR}&k={k}&show=validation"), trials);
                    case.check(
                        &format!("Error of C minus error of B, at k = {k}"),
                        C_MINUS_B.squared,
                        Above(0.0),
                    );
                    case.check(
                        &format!("Error of C minus error of A, at k = {k}"),
                        C_MINUS_A.squared,
                        Below(0.0),
                    );
                }
            },
        },
        Claim {
            id: "nfl-average",
            place: "Item 6",
            statement: "Averaging can beat choosing: the mean of 101 points has a lower error than their best \
                        percentile, the median.",
            printed: "The mean is better than the median",
            note: "",
            examine: |evidence| {
                let [centre, sides] = ["b=p50", "a=p45&b=p55"]
                    .map(|it| evidence.run(&format!("lab=nfl&n=101&{it}&show=percentiles"), 2e4));
                let what = "Error of the mean divided by error of the median";
                centre.check_quotient(what, [A.squared, B.squared], Below(1.0));
                for (error, percentile) in [(A, 45), (B, 55)] {
                    let what =
                        format!("Error of the median divided by error of the {percentile}th percentile");
                    sides.check_value(
                        &what,
                        centre.get(B.squared).over(&sides.get(error.squared)),
                        Below(1.0),
                    );
                }
            },
        },
        Claim {
            id: "nfl-cauchy",
            place: "Item 7",
            statement: "The median does fairly well on both Gaussian and Cauchy data. Whether C beats the mean and \
                        the median depends on how often each kind of data occurs.",
            printed: "The median’s efficiency is 2/π = 0.6366 on Gaussian data and 8/π² = 0.8106 on Cauchy data",
            note: "The median’s ⟦efficiency⟧ is the lowest possible error divided by the median’s error, and we \
                   measure it at n = 201. We compare C with the mean and the median at n = 16 and k = 2. The mean \
                   has an infinite error on ⟦Cauchy⟧ data, so we count any squared error above 1 as 1. This is the \
                   ⟦capped error⟧.",
            examine: |evidence| {
                for (name, bound, target) in MEDIAN_LIMITS {
                    let case = evidence.run(&format!("lab=nfl&n=201&b=p50&dist={name}&show=prior"), 6e4);
                    let what = format!("Efficiency of the median on {name} data, at n = 201");
                    case.check_value(
                        &what,
                        efficiency(bound, 201.0, &case.get(B.squared)),
                        Near { target, share: 0.08 },
                    );
                }
                for (prior, other, gap, rule) in [
                    (0.0, "mean", C_MINUS_A, Above(0.0)),
                    (1.0, "median", C_MINUS_B, Above(0.0)),
                    (0.05, "mean", C_MINUS_A, Below(0.0)),
                    (0.05, "median", C_MINUS_B, Below(0.0)),
                ] {
                    let case =
                        evidence.run(&format!("lab=nfl&b=p50&k=2&dist=mix&prior={prior}&show=prior"), 1e5);
                    let what = format!(
                        "Error of C minus error of the {other}, when Cauchy data have probability {prior}"
                    );
                    case.check(&what, gap.capped, rule);
                }
            },
        },
        Claim {
            id: "nfl-student",
            place: "Item 8",
            statement: "Tuning a hyperparameter by cross-validation can help or hurt. A Bayesian estimator with \
                        the right prior does better.",
            printed: "The Bayesian estimator is better than cross-validation",
            note: "The tuned estimator assumes that the data follow ⟦Student’s t⟧, and cross-validation chooses its \
                   degrees of freedom: 1, 2, 4, 8, 16 or 32. We use n = 16 and k = 4, and count any squared error \
                   above 1 as 1 (the ⟦capped error⟧). The ⟦Bayesian⟧ estimator uses the same 20 points.",
            examine: |evidence| {
                let at = |k, df, belief, trials| {
                    evidence.run(
                        &format!("lab=nfl&b=p50&k={k}&dist=t&df={df}&belief={belief}&show=student"),
                        trials,
                    )
                };
                let cases = DEGREES.map(|df| at(4, df, 0.5, 1.2e5));
                let gap = over_prior(0.5, cases.iter().map(|case| case.get(CAPPED_TUNED_MINUS_BAYES)));
                let what = "Error of tuning minus error of the Bayesian estimator, averaged over the prior";
                cases[2].check_value(what, gap, Above(0.0));
                let what = "Error of tuning minus error of the mean";
                cases[1].check(&format!("{what}, at 2 degrees of freedom"), CAPPED_TUNED_MINUS_A, Below(0.0));
                let what = format!("{what}, at 32 degrees of freedom and k = 1");
                at(1, 32.0, 0.0, 1.6e6).check(&what, CAPPED_TUNED_MINUS_A, Above(0.0));
            },
        },
        Claim {
            id: "nfl-loo",
            place: "Item 9",
            statement: "Leave-one-out cross-validation can do harm in the same way as C.",
            printed: "Leave-one-out behaves like k = 1, with more noise",
            note: "We take this to mean that ⟦leave-one-out⟧ chooses the maximum at least a tenth as often as C \
                   does at k = 1.",
            examine: |evidence| {
                evidence.if_it_differs.set("Leave-one-out averages 16 scores, and almost never chooses the maximum. The \
                    paper’s message still holds when B is the median: choosing is then worse than always using the mean.");
                let case = evidence.run("lab=nfl&select=loo&show=choosers", TRIALS);
                let often =
                    case.get(PREFERS_B).over(&holdout(evidence, "p100", 1, PAPER_TRIALS).get(PREFERS_B));
                let what =
                    "How often leave-one-out chooses the maximum, divided by how often C does at k = 1";
                case.check_value(what, often, Above(0.1));
                let what = "Error of leave-one-out minus error of the mean, when B is the median";
                evidence.run("lab=nfl&b=p50&select=loo&show=choosers", 1e5).check(
                    what,
                    C_MINUS_A.squared,
                    Above(0.0),
                );
            },
        },
        Claim {
            id: "nfl-anti",
            place: "Item 10",
            statement: "Choosing the estimator with the worse validation score is even worse than cross-validation.",
            printed: "Anti-cross-validation is worse than C",
            note: "",
            examine: |evidence| {
                for (name, keys, trials) in [
                    ("when B is the maximum", "b=p100&k=1", PAPER_TRIALS),
                    ("when B is the median", "b=p50&k=1", TRIALS),
                    ("when B is the 70th percentile", "b=p70&k=1", TRIALS),
                    ("for the estimators of Item 5", &format!("{PAIR}&k=2"), TRIALS),
                ] {
                    let case = evidence.run(&format!("lab=nfl&{keys}&show=choosers"), trials);
                    let what = format!("Error of choosing the worse score minus error of C, {name}");
                    case.check_value(&what, case.get(ANTI.squared).minus(&case.get(C.squared)), Above(0.0));
                }
            },
        },
    ],
};

const PAPER_TRIALS: f64 = 8e6;
const TRIALS: f64 = 5e5;
const PAIR: &str = "a=p40,p60&b=p10,p50,p90";

fn holdout<'a>(evidence: &'a Evidence, b: &str, k: u32, trials: f64) -> Case<'a> {
    evidence.run(&format!("lab=nfl&b={b}&k={k}&show=validation"), trials)
}

fn against_mean(evidence: &Evidence, b: &str, sizes: &[u32], trials: f64, rule: Criterion) {
    for &k in sizes {
        let what = format!("Error of C minus error of the mean, at k = {k}");
        holdout(evidence, b, k, trials).check(&what, C_MINUS_A.squared, rule);
    }
}
