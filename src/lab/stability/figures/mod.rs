//! The stability lab's headline and figures.

mod decay;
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
        regimes::kind().ignoring(&["k", "n"]),
        ladder::kind(),
        notions::implications(),
        notions::kind(),
        volatility::kind().ignoring(&["n"]),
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
        1 => "Replacing the only training example".to_owned(),
        size => format!("Replacing one of {} training examples", grouped(size as u64)),
    };
    let beta = run.estimates().get(names::BETA);
    if beta.position().is_none() {
        let detail = "This does not prove that a change is impossible. Changes may be too rare to appear in this \
                      many ⟦trials⟧.";
        return Headline::new(format!("{replacing} has not changed any test ⟦loss⟧ yet."), detail);
    }
    let Some(typical) = context.formatter.rounded(&beta.sqrt()) else {
        return Headline::too_early("How much one training example matters", run);
    };
    Headline::new(
        format!("{replacing} changes a test ⟦loss⟧ by about {}.", typical.trim_start_matches("about ")),
        format!(
            "That is the square root of the mean squared change, ⟦β⟧ = {}. A ⟦learner⟧ with a small β is ⟦stable⟧, \
             and its ⟦folds⟧ are almost as good as independent test sets.",
            context.formatter.say(beta)
        ),
    )
}
