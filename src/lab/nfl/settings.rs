//! The No Free Lunch lab's scenario keys.

use super::Nfl;
use super::contest::{Bayesian, ChoiceMethod, Contest, Distance, Distribution};
use super::estimator::Estimator;
use crate::scenario::params::{self, MAX_EXAMPLES};
use crate::scenario::{Form, Input, Param, choices, must_be};
use crate::study::{Build, simulation};

const LIMIT: &str = "n + k may be at most 100,000";

const SAMPLE_SIZE: Param = params::N
    .described("Sample size, n", "The number of points from which A and B estimate the centre.")
    .default(16.0)
    .slider(1.0, 101.0, 1.0)
    .sweep(&[2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0]);

const VALIDATION_SIZE: Param = params::K
    .described(
        "Validation points, k",
        "The number of extra points that cross-validation uses to choose between A and B.",
    )
    .whole(1.0, 1.0, MAX_EXAMPLES as f64)
    .stops(&[
        1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 21.0, 27.0, 34.0, 55.0, 89.0, 144.0, 233.0,
        377.0,
    ])
    .sweep(&[1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 21.0, 34.0, 55.0, 89.0, 144.0, 233.0, 377.0]);

const ESTIMATORS: [(&str, &str); 6] = [
    ("mean", "The mean"),
    ("p50", "The median"),
    ("p70", "The 70th percentile"),
    ("p100", "The maximum"),
    ("p40,p60", "The mean of two percentiles"),
    ("p10,p50,p90", "The mean of three percentiles"),
];

/// The figures that can lead the page, by name.
const LEADS: [(&str, &str); 10] = [
    ("trial", "One trial"),
    ("validation", "Errors against k"),
    ("map", "Where choosing helps"),
    ("table", "How often B is chosen"),
    ("percentiles", "Every percentile"),
    ("choosers", "Other ways to choose"),
    ("prior", "Gaussian or Cauchy"),
    ("student", "Tuning Student’s t"),
    ("theorem", "The theorem"),
    ("bridge", "Estimating or choosing"),
];

pub fn keys(form: &mut Form) -> Build {
    let contest = contest_keys(form);
    let lead = form.choice(params::SHOW.described("Show", "The figure that is shown first."), &LEADS);
    if LEADS[lead].0 == "theorem" {
        form.number(params::TILT);
    }
    simulation(|_| Nfl { contest, tails: Default::default() })
}

fn contest_keys(form: &mut Form) -> Contest {
    // The sizes come first in a link, but their ranges depend on the selection.
    let leaves_one_out = form.typed("select").is_some_and(|typed| typed.eq_ignore_ascii_case("loo"));
    let (n, selection) = if leaves_one_out {
        let size = SAMPLE_SIZE.min(2.0).because("leave-one-out needs two points");
        (form.count(size), ChoiceMethod::LeaveOneOut)
    } else {
        let n = form.count(SAMPLE_SIZE.max((MAX_EXAMPLES - 1) as f64).because(LIMIT));
        let k = form.count(VALIDATION_SIZE.max((MAX_EXAMPLES - n) as f64).because(LIMIT));
        (n, ChoiceMethod::Holdout { k })
    };
    let [a, b] = [(params::A, "mean"), (params::B, "p100")].map(|(param, default)| {
        let parse =
            |typed: &str| typed.to_lowercase().parse::<Estimator>().map_err(|why| must_be(&why, typed));
        let estimator =
            form.parsed(param, parse).unwrap_or_else(|| parse(default).expect("a default is valid"));
        let value = estimator.to_string();
        form.record(param, value.clone(), Input::Text(choices(&ESTIMATORS)), value == default);
        estimator
    });
    let (distribution, bayesian) = distribution_keys(form);
    let scores = [("squared", "Squared distance"), ("absolute", "Absolute distance")];
    let score = [Distance::Squared, Distance::Absolute][form.choice(params::SCORE, &scores)];
    form.choice(params::SELECT, &[("holdout", "k extra points"), ("loo", "Leave-one-out")]);
    Contest { n, a, b, distribution, score, selection, bayesian }
}

fn distribution_keys(form: &mut Form) -> (Distribution, Option<Bayesian>) {
    let options =
        [("gaussian", "Gaussian"), ("cauchy", "Cauchy"), ("t", "Student’s t"), ("mix", "Gaussian or Cauchy")];
    match options[form.choice(params::DIST, &options)].0 {
        "gaussian" => (Distribution::Gaussian, None),
        "cauchy" => (Distribution::Cauchy, None),
        "t" => (
            Distribution::Student { df: form.number(params::DF) },
            Some(Bayesian::Student { belief: form.number(params::BELIEF) }),
        ),
        _ => {
            let prior = form.number(params::PRIOR);
            (Distribution::Mix { prior }, Some(Bayesian::Mix { prior }))
        }
    }
}
