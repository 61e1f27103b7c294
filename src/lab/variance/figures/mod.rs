//! The variance lab's headline and figures.

mod convergence;
mod equation;
mod histograms;
mod learners;
mod levels;
mod sweep;
mod trial;
mod which_k;

use crate::figure::prelude::*;
use crate::lab::variance::{ROW, Variance};
use crate::study::CrossValidation;
use crate::study::statistics::ideal;
use crate::tally::names;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    vec![
        sweep::kind(experiment),
        histograms::kind(),
        trial::kind(experiment),
        convergence::kind(),
        levels::kind(),
        equation::decomposition(),
        equation::scatter(),
        learners::kind(),
        which_k::kind(experiment),
        histograms::holdout(),
        histograms::averaging(),
    ]
}

#[inline(never)]
fn model(experiment: &Experiment) -> &CrossValidation {
    &experiment.study_as::<Variance>().expect("a scenario of the variance lab").model
}

fn folds(experiment: &Experiment) -> f64 {
    model(experiment).sizes.k as f64
}

/// gen_1, gen_2 and gen_cv of each kept trial.
fn rows(run: &Run) -> std::borrow::Cow<'_, [[f64; ROW]]> {
    Variance::kept(run.tally())
}

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (k, estimates) = (folds(context.experiment), run.estimates());
    let (formatter, worth) = (&context.formatter, estimates.get(names::HOLDOUTS_WORTH));
    let Some(number) = formatter.rounded(worth) else {
        let why = worth.remark().unwrap_or_else(|| "the estimate is still too uncertain".to_owned());
        let title = match worth.position() {
            None => format!("What {k} ⟦folds⟧ are worth is still undefined."),
            Some(_) if worth.never_settles() => {
                format!("What {k} ⟦folds⟧ are worth cannot be measured here.")
            }
            Some(_) => format!("What {k} ⟦folds⟧ are worth is not clear yet."),
        };
        return Headline::new(title, format!("After {}: {why}.", counted(run.trials(), "trial")));
    };
    let [ratio, worth] = [estimates.get(names::RATIO), worth].map(|it| formatter.say(it));
    Headline::new(
        format!("{k} ⟦folds⟧ are worth {number} ⟦independent holdouts⟧."),
        format!(
            "The ⟦variance⟧ of k-fold is {ratio} times that of independent folds, so the folds are worth {worth}."
        ),
    )
}
