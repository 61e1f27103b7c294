//! The stability lab's headline and figures.

mod decay;
mod implications;
mod ladder;
mod notions;
mod redraw;
mod regimes;
mod replace;
mod rungs;
mod volatility;

use crate::figure::prelude::*;
use crate::lab::stability::Stability;
use crate::study::CrossValidation;
use crate::tally::names;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let mut figures = vec![
        replace::kind(experiment),
        ladder::kind(),
        regimes::kind().ignoring(&["k", "n"]),
        notions::kind(),
        implications::kind(),
        volatility::kind(experiment).ignoring(&["n"]),
        redraw::kind(),
        decay::kind().ignoring(&["k", "n"]),
    ];
    figures.extend(rungs::kinds());
    figures
}

fn model(experiment: &Experiment) -> &CrossValidation {
    &experiment.study_as::<Stability>().expect("a scenario of the stability lab").model
}

pub fn headline(context: &Context, run: &Run) -> Headline {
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
