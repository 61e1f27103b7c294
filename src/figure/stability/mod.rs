//! The stability lab's headline and figures.

mod implications;
mod ladder;
mod notions;
mod regimes;
mod replace;
mod volatility;

use super::{Context, Gallery, Headline, Preset};
use crate::learner::Model;
use crate::scenario::grouped;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::study::stability::Stability;
use crate::tally::significant;

pub static GALLERY: Gallery = Gallery {
    lab: "stability",
    figures: |_| {
        vec![
            replace::kind(),
            ladder::kind(),
            regimes::kind(),
            notions::kind(),
            implications::kind(),
            volatility::kind(),
        ]
    },
    headline,
    presets: &[
        Preset {
            title: "Regularised",
            text: "One example moves a ridge fit by about 1/N, so β falls as 1/N².",
            scenario: "lab=stability&learner=ridge&k=5&n=6",
        },
        Preset {
            title: "Local",
            text: "Nearest neighbours change completely, but only near the example: β falls as 1/N.",
            scenario: "lab=stability&learner=knn&t=1&k=5&n=6",
        },
        Preset {
            title: "Rarely, but everywhere",
            text: "A majority vote flips only when it is nearly tied, and then every loss flips: β falls as 1/√N.",
            scenario: "lab=stability&learner=majority&k=4&n=5",
        },
        Preset {
            title: "Break it",
            text: "Any one label can flip the parity learner, so β never falls.",
            scenario: "lab=stability&learner=parity&k=5&n=6",
        },
    ],
};

fn model(experiment: &Experiment) -> &Model {
    &experiment.study_as::<Stability>().expect("a scenario of the stability lab").model
}

fn headline(context: &Context, run: &Run) -> Headline {
    let size = grouped(model(context.experiment).sizes.training() as u64);
    let [beta, bound, covariance] = ["beta", "rung_beta", "cov_12"].map(|name| run.estimates().get(name));
    let Some(typical) = beta.sqrt().value else {
        return Headline {
            title: format!("Replacing one of {size} examples has changed no loss yet."),
            detail: "That is no proof that β is zero: changes may be rarer than one in this many trials."
                .to_owned(),
            caution: None,
        };
    };
    let digits = if beta.sqrt().se.is_some_and(|se| se < 0.03 * typical) { 2 } else { 1 };
    let pinned = context.pinned.map(|pin| format!("Pinned: β = {}.", pin.estimates.get("beta")));
    let proof = format!("Theorem 2 then caps two folds' covariance at {bound}; it is {covariance}.");
    Headline {
        title: format!(
            "Replacing one of {size} examples moves a loss by about {}.",
            significant(typical, digits)
        ),
        detail: format!("That is √β, where β = {beta}. {}", pinned.unwrap_or(proof)),
        caution: super::caution(beta),
    }
}
