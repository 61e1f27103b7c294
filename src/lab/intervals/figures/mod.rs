//! The headline and the figures of the error bars lab.

mod advice;
mod comparison;
mod stack;

use super::allowance::Allowance;
use super::diagnosis::diagnosis;
use crate::figure::prelude::*;
use crate::lab::intervals::{Intervals, Method, Truth};
use crate::tally::names::RATIO;

/// From this variance ratio on, the errors are too far from Gaussian for the allowance on a table to be accurate.
const STRONGLY_CORRELATED: f64 = 1.5;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let [by_sweep, widths] = comparison::sweeps(experiment);
    vec![stack::kind(), comparison::coverage(), by_sweep, widths, comparison::learners(), advice::kind()]
}

fn study<'a>(context: &Context<'a>) -> &'a Intervals {
    study_of(context.experiment)
}

#[inline(never)]
fn study_of(experiment: &Experiment) -> &Intervals {
    experiment.study_as().expect("a scenario of this lab")
}

impl Intervals {
    fn promise(&self) -> String {
        format!("{}%", significant(100.0 * self.level, 4))
    }

    /// Why the chosen interval cannot be made, if it cannot.
    fn obstacle(&self) -> Option<&'static str> {
        let is_nested = self.method == Method::Nested;
        (!self.method.exists_at(self.sizes())).then_some(match is_nested {
            true => "The ⟦nested interval⟧ needs at least 3 ⟦folds⟧ of at least 2 examples.",
            false => "This interval needs at least 2 examples in each ⟦fold⟧.",
        })
    }
}

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (study, estimates, formatter) = (study(context), run.estimates(), &context.formatter);
    if let Some(obstacle) = study.obstacle() {
        return Headline::new(obstacle, "Raise k or n, or choose another interval.");
    }
    let (covered, interval) = (study.coverage(estimates, study.method), study.method.in_words());
    let interval = format!("{interval} {} interval", study.promise());
    let Some(how_often) = formatter.rounded_percent(covered) else {
        return Headline::too_early(&format!("How often {interval} contains the ⟦true error⟧"), run);
    };
    let whose = match (study.truth, study.method) {
        (Truth::Refit, _) => "the ⟦final model|refit⟧",
        (Truth::Folds, Method::Holdout) => "the tested model",
        (Truth::Folds, _) => "the k models tested in CV, on average",
    };
    let title = format!("{interval} contains the ⟦true error⟧ {how_often} of the time.");
    let detail = format!(
        "This share is called the ⟦coverage⟧. It is {} for the true error of {whose}. {}",
        formatter.percent(covered),
        diagnosis(study, estimates, study.method).sentence()
    );
    let is_rough = Allowance::factor(run.tally(), study.method, study.truth) < 0.9
        && estimates.get(RATIO).against(STRONGLY_CORRELATED) == Side::Above;
    let caution = "The true error is estimated from the rest of the table. With folds that are this strongly \
        correlated, the coverage can be wrong by several percentage points.";
    Headline {
        title: crate::scenario::capitalised(&title),
        detail,
        caution: is_rough.then(|| caution.to_owned()),
    }
}
