//! The claims of "No Free Lunch for Cross Validation".

use super::Criterion::{Above, Below, Near};
use super::evidence::RunSoFar;
use super::{Claim, Criterion, Evidence, Paper};
use crate::lab::nfl::analysis::{MEDIAN_LIMITS, efficiency, over_prior};
use crate::lab::nfl::bayes::DEGREES;
use crate::lab::nfl::names;
use crate::lab::nfl::printed::{EQUATION_1, EQUATION_2, TABLE, TABLE_COLUMNS, TABLE_TRIALS};
use crate::lab::nfl::theorem::{Method, expected_error};
use crate::tally::Estimate;

pub static PAPER: Paper = Paper {
    title: "No Free Lunch for Cross Validation",
    authors: "Zhu and Rohwer",
    claims: &[
        Claim {
            id: "nfl-theorem",
            place: "Section 1",
            statement: "Under a uniform prior every method equals guessing, and a gain under one prior is a loss under another.",
            printed: "As good as random guessing",
            note: "Exact: all 64 Boolean targets on six inputs, scored off the training set.",
            link: "lab=nfl&show=theorem",
            examine: theorem,
        },
        Claim {
            id: "nfl-mse",
            place: "Equations 1 and 2",
            statement: "Choosing between the mean and the maximum of 16 points on one extra point is nine times worse than the mean.",
            printed: "A 0.0625, B 3.4137, C 0.5754",
            note: "Each printed value is allowed four standard errors of a run as long as the paper’s.",
            link: "lab=nfl",
            examine: equations,
        },
        Claim {
            id: "nfl-17-points",
            place: "Item 1",
            statement: "C sees 17 points, yet does not even keep what the first 16 knew.",
            printed: "C worse than A",
            note: "",
            link: "lab=nfl&show=validation",
            examine: |evidence| against_a(evidence, "p100", 1, PAPER_TRIALS, Above(0.0)),
        },
        Claim {
            id: "nfl-median",
            place: "Item 2",
            statement: "Against the median, choosing needs more than two validation points to beat the mean.",
            printed: "k > 2",
            note: "We read it as a necessary condition, and also look for the first k that is enough.",
            link: "lab=nfl&b=p50&k=2&show=validation",
            examine: median,
        },
        Claim {
            id: "nfl-t70",
            place: "Item 2",
            statement: "Against the 70th percentile, it needs more than sixteen.",
            printed: "k > 16",
            note: "We read it as a necessary condition.",
            link: "lab=nfl&b=p70&k=16&show=validation",
            examine: seventieth,
        },
        Claim {
            id: "nfl-maximum",
            place: "Item 3",
            statement: "Against the maximum, it needs at least several hundred.",
            printed: "k of several hundred",
            note: "We take that to mean that k = 200 is not enough.",
            link: "lab=nfl&k=144&show=validation",
            examine: maximum,
        },
        Claim {
            id: "nfl-table",
            place: "Item 4",
            statement: "When C takes the maximum, it is almost always for the wrong reason.",
            printed: "At k = 1, of 10,000: 1989, 26 and 13",
            note: "The printed table is one run of 10,000, and each count is allowed four of its standard errors.",
            link: "lab=nfl&show=table",
            examine: table,
        },
        Claim {
            id: "nfl-between",
            place: "Item 5",
            statement: "Between two sensible estimators, C mostly lands in between unless k is enormous.",
            printed: "C between A and B",
            note: "Tested on the paper’s own pair: p40,p60 against p10,p50,p90.",
            link: "lab=nfl&a=p40,p60&b=p10,p50,p90&k=2&show=validation",
            examine: between,
        },
        Claim {
            id: "nfl-average",
            place: "Item 6",
            statement: "The average of 101 percentiles, which is the mean, beats the best of them, the median.",
            printed: "Mean better than T50",
            note: "",
            link: "lab=nfl&n=101&b=p50&show=percentiles",
            examine: average,
        },
        Claim {
            id: "nfl-cauchy",
            place: "Item 7",
            statement: "The median is fairly efficient on Gaussian and Cauchy data alike, and whether C wins depends on the prior.",
            printed: "2/π = 0.6366 and 8/π² = 0.8106",
            note: "An efficiency is a limit, and the evidence is from n = 201. The winner is judged at n = 16 and \
                   k = 2 by the capped error, since the mean’s is infinite under Cauchy data.",
            link: "lab=nfl&dist=mix&prior=0.05&b=p50&k=2&show=prior",
            examine: cauchy,
        },
        Claim {
            id: "nfl-student",
            place: "Item 8",
            statement: "Choosing t’s degrees of freedom by CV can help or harm, and a Bayesian who knows the prior does better.",
            printed: "Bayes better than CV",
            note: "By the capped error, at n = 16 and k = 4, for one prior over 1, 2, 4 … 32 degrees of freedom. The \
                   Bayesian sees the same 20 points.",
            link: "lab=nfl&dist=t&b=p50&k=4&show=student",
            examine: student,
        },
        Claim {
            id: "nfl-loo",
            place: "Item 9",
            statement: "The examples cover leave-one-out too.",
            printed: "As for k = 1, with more noise",
            note: "We ask that it be fooled by the maximum at least a tenth as often as with one extra point.",
            link: "lab=nfl&select=loo&show=choosers",
            examine: leave_one_out,
        },
        Claim {
            id: "nfl-anti",
            place: "Item 10",
            statement: "Taking whichever scores worse is worse still.",
            printed: "Anti-CV worse than C",
            note: "",
            link: "lab=nfl&show=choosers",
            examine: anti,
        },
    ],
};

const PAPER_TRIALS: f64 = 8e6;
const TRIALS: f64 = 5e5;
const PAIR: &str = "a=p40,p60&b=p10,p50,p90";

fn holdout<'a>(evidence: &Evidence<'a>, b: &str, k: u32, trials: f64) -> RunSoFar<'a> {
    evidence.run(&format!("lab=nfl&b={b}&k={k}"), trials)
}

fn against_a(evidence: &mut Evidence, b: &str, k: u32, trials: f64, rule: Criterion) {
    evidence.check(
        format!("C’s error less A’s, at k = {k}"),
        holdout(evidence, b, k, trials).get(names::C_MINUS_A.squared),
        rule,
    );
}

fn theorem(evidence: &mut Evidence) {
    let error = |method, tilt| Estimate::exact(expected_error(method, tilt));
    let (cv, chance) = (Method::CrossValidation, Near { target: 0.5, share: 0.0 });
    evidence.check("CV’s error rate under the uniform prior", error(cv, 0.0), chance);
    evidence.check("Anti-CV’s", error(Method::AntiCrossValidation, 0.0), chance);
    evidence.check("CV’s under a tilted prior", error(cv, 1.0), Below(0.5));
    evidence.check(
        "The mean of that and CV’s under the opposite tilt",
        error(cv, 1.0).plus(&error(cv, -1.0)).scaled(0.5),
        chance,
    );
}

fn equations(evidence: &mut Evidence) {
    let ours = holdout(evidence, "p100", 1, PAPER_TRIALS);
    for equation in [EQUATION_2, EQUATION_1] {
        for (index, letter, name) in
            [(2, 'C', names::C.squared), (0, 'A', names::A.squared), (1, 'B', names::B.squared)]
        {
            let what = format!("{letter}’s error, against equation {}", equation.number);
            evidence.reproduce(what, ours, name, [equation.errors[index], equation.trials, 1.0]);
        }
    }
}

fn median(evidence: &mut Evidence) {
    [2, 1, 3].into_iter().for_each(|k| against_a(evidence, "p50", k, TRIALS, Above(0.0)));
    against_a(evidence, "p50", 4, 4e6, Below(0.0));
}

fn seventieth(evidence: &mut Evidence) {
    [16, 8, 1].into_iter().for_each(|k| against_a(evidence, "p70", k, TRIALS, Above(0.0)));
    against_a(evidence, "p70", 24, TRIALS, Below(0.0));
}

fn maximum(evidence: &mut Evidence) {
    evidence.if_it_differs = "Choosing already wins, narrowly, with fewer. The point stands: it takes several times \
         more validation points than sample points to gain a fraction of a percent.";
    [200, 150, 64].into_iter().for_each(|k| against_a(evidence, "p100", k, TRIALS, Above(0.0)));
}

fn table(evidence: &mut Evidence) {
    for (k, counts) in TABLE {
        let ours = holdout(evidence, "p100", k, if k == 1 { PAPER_TRIALS } else { TRIALS });
        for ((name, heading), printed) in TABLE_COLUMNS.into_iter().zip(counts) {
            evidence.reproduce(
                format!("{heading}, of 10,000 at k = {k}"),
                ours,
                name,
                [printed, TABLE_TRIALS, TABLE_TRIALS],
            );
        }
    }
}

fn between(evidence: &mut Evidence) {
    evidence.if_it_differs = "On that pair C is in between only at k = 1, and beats both from k = 2. It stands that \
         choosing is not sure to help.";
    for (k, trials) in [(2, TRIALS), (8, TRIALS), (1, 2e6)] {
        let results = evidence.run(&format!("lab=nfl&{PAIR}&k={k}"), trials);
        evidence.check(
            format!("C’s error less B’s, the better, at k = {k}"),
            results.get(names::C_MINUS_B.squared),
            Above(0.0),
        );
        evidence.check(
            format!("C’s error less A’s, the worse, at k = {k}"),
            results.get(names::C_MINUS_A.squared),
            Below(0.0),
        );
    }
}

fn average(evidence: &mut Evidence) {
    let [centre, sides] =
        ["b=p50", "a=p45&b=p55"].map(|pair| evidence.run(&format!("lab=nfl&n=101&{pair}"), 2e4));
    evidence.check(
        "The mean’s error over the median’s",
        centre.quotient(names::A.squared, names::B.squared),
        Below(1.0),
    );
    for (name, percentile) in [(names::A.squared, 45), (names::B.squared, 55)] {
        evidence.check(
            format!("The median’s over p{percentile}’s"),
            centre.get(names::B.squared).over(&sides.get(name)),
            Below(1.0),
        );
    }
}

fn cauchy(evidence: &mut Evidence) {
    for (name, bound, target) in MEDIAN_LIMITS {
        let error = evidence.run(&format!("lab=nfl&n=201&b=p50&dist={name}"), 6e4).get(names::B.squared);
        let efficiency = efficiency(bound, 201.0, &error);
        evidence.check(
            format!("The median’s efficiency on {name} data"),
            efficiency,
            Near { target, share: 0.08 },
        );
    }
    for (prior, rival, name, rule) in [
        (0.0, 'A', names::C_MINUS_A.capped, Above(0.0)),
        (1.0, 'B', names::C_MINUS_B.capped, Above(0.0)),
        (0.05, 'A', names::C_MINUS_A.capped, Below(0.0)),
        (0.05, 'B', names::C_MINUS_B.capped, Below(0.0)),
    ] {
        let lead = evidence.run(&format!("lab=nfl&b=p50&k=2&dist=mix&prior={prior}"), 1e5).get(name);
        evidence.check(format!("C’s error less {rival}’s, when Cauchy has probability {prior}"), lead, rule);
    }
}

fn student(evidence: &mut Evidence) {
    let runs = DEGREES.map(|df| evidence.run(&format!("lab=nfl&b=p50&k=4&dist=t&df={df}&belief=0.5"), 1.2e5));
    let leads = runs.map(|results| results.get(names::CAPPED_TUNED_MINUS_BAYES));
    let lead = over_prior(0.5, leads);
    evidence.check("CV’s error less the Bayesian’s, over the prior", lead, Above(0.0));
    evidence.check(
        "CV’s error less the mean’s, at 2 degrees of freedom",
        runs[1].get(names::CAPPED_TUNED_MINUS_A),
        Below(0.0),
    );
    let light_tails =
        evidence.run("lab=nfl&b=p50&k=1&dist=t&df=32&belief=0", 1.6e6).get(names::CAPPED_TUNED_MINUS_A);
    evidence.check("The same at 32 degrees of freedom and k = 1", light_tails, Above(0.0));
}

fn leave_one_out(evidence: &mut Evidence) {
    evidence.if_it_differs = "Real leave-one-out averages 16 scores, and all but never takes the maximum. The moral \
         stands against a closer rival: choosing between mean and median still loses to the mean.";
    let taken = evidence.run("lab=nfl&select=loo", TRIALS).get(names::PREFERS_B);
    let often = taken.over(&holdout(evidence, "p100", 1, PAPER_TRIALS).get(names::PREFERS_B));
    evidence.check("How often it takes the maximum, relative to k = 1", often, Above(0.1));
    let harm = evidence.run("lab=nfl&b=p50&select=loo", 1e5).get(names::C_MINUS_A.squared);
    evidence.check("Its error less the mean’s, against the median", harm, Above(0.0));
}

fn anti(evidence: &mut Evidence) {
    let pair = evidence.run(&format!("lab=nfl&{PAIR}&k=2"), TRIALS);
    let rivals =
        [("maximum", "p100", PAPER_TRIALS), ("median", "p50", TRIALS), ("70th percentile", "p70", TRIALS)];
    let cases =
        rivals.map(|(name, b, trials)| (format!("against the {name}"), holdout(evidence, b, 1, trials)));
    for (case, results) in cases.into_iter().chain([("on item 5’s pair".to_owned(), pair)]) {
        evidence.check(
            format!("Anti-CV’s error less C’s, {case}"),
            results.get(names::ANTI.squared).minus(&results.get(names::C.squared)),
            Above(0.0),
        );
    }
}
