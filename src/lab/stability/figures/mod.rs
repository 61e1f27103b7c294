//! The stability lab's headline and figures.

mod implications;
mod ladder;
mod notions;
mod regimes;
mod replace;
mod volatility;

use crate::figure::{Context, Gallery, Headline, Preset, lesson};
use crate::lab::stability::Stability;
use crate::scenario::grouped;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::study::Model;
use crate::tally::{Side, names};

pub static GALLERY: Gallery = Gallery {
    lab: "stability",
    figures: |experiment| {
        let own = [
            replace::kind(experiment),
            ladder::kind(),
            regimes::kind(),
            notions::kind(),
            implications::kind(),
            volatility::kind(experiment),
        ];
        own.into_iter().chain(lesson::of_stability()).collect()
    },
    headline,
    presets: &[
        Preset {
            title: "A penalty steadies the fit",
            text: "One example moves a ⟦ridge⟧ fit by about 1/N, so for large N ⟦β⟧ falls as 1/N². At these small sizes it falls somewhat faster.",
            scenario: "lab=stability&learner=ridge&k=5&n=6",
        },
        Preset {
            title: "Neighbours change only nearby",
            text: "⟦Nearest neighbours⟧ change completely, but only near the example: ⟦β⟧ falls as 1/N.",
            scenario: "lab=stability&learner=knn&t=1&k=5&n=6",
        },
        Preset {
            title: "A vote flips rarely, but everywhere",
            text: "A majority vote flips only when it is nearly tied, and then every ⟦loss⟧ flips: ⟦β⟧ falls as 1/√N.",
            scenario: "lab=stability&learner=majority&k=4&n=5",
        },
        Preset {
            title: "Parity never steadies",
            text: "Any one label can flip the ⟦parity⟧ ⟦learner⟧, so ⟦β⟧ never falls.",
            scenario: "lab=stability&learner=parity&k=5&n=6",
        },
    ],
};

fn model(experiment: &Experiment) -> &Model {
    &experiment.study_as::<Stability>().expect("a scenario of the stability lab").model
}

fn headline(context: &Context, run: &Run) -> Headline {
    let replacing = match model(context.experiment).sizes.training() {
        1 => "Replacing the only example".to_owned(),
        size => format!("Replacing one of {} examples", grouped(size as u64)),
    };
    let [beta, bound, covariance, ceiling] = [names::BETA, names::RUNG_BETA, names::COV_12, names::VAR_GEN_1]
        .map(|quantity| run.estimates().get(quantity));
    if beta.position().is_none() {
        let detail =
            "That is no proof that ⟦β⟧ is zero: changes may be rarer than one in this many ⟦trials⟧.";
        return Headline::new(format!("{replacing} has changed no ⟦loss⟧ yet."), detail);
    }
    let formatter = &context.formatter;
    let Some(typical) = formatter.rounded(&beta.sqrt()) else {
        return Headline::new(
            format!("{replacing} moves a ⟦loss⟧. By how much is still open."),
            format!("⟦β⟧ is {}.", formatter.say(beta)),
        );
    };
    let beta = formatter.say(beta);
    let vacuous = if bound.against_other(ceiling) == Side::Above { ", which is vacuous" } else { "" };
    let [bound, covariance] = [bound, covariance].map(|it| formatter.say(it));
    let rest =
        format!("⟦Theorem 2⟧ then caps two ⟦folds⟧' ⟦covariance⟧ at {bound}{vacuous}; it is {covariance}.");
    let typical = typical.trim_start_matches("about ");
    Headline::new(
        format!("{replacing} moves a ⟦loss⟧ by about {typical}."),
        format!("That is √⟦β⟧, where β = {beta}. {rest}"),
    )
}
