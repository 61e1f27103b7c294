//! The variance lab's headline and figures.

mod convergence;
mod equation;
mod histograms;
mod learners;
mod levels;
mod presets;
mod sweep;
mod trial;
mod which_k;

use super::{Context, FigureKind, Gallery, Headline};
use crate::learner::Model;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::study::variance::{ROW, Variance};
use crate::tally::{Estimate, Estimates};

pub static GALLERY: Gallery = Gallery { lab: "variance", figures, headline, presets: presets::PRESETS };

fn figures(experiment: &Experiment) -> Vec<FigureKind> {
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

fn model(experiment: &Experiment) -> &Model {
    &experiment.study_as::<Variance>().expect("a scenario of the variance lab").model
}

fn folds(experiment: &Experiment) -> f64 {
    model(experiment).sizes.k as f64
}

/// var(gen_1)/k.
fn ideal(estimates: &Estimates, k: f64) -> Estimate {
    estimates.get("var_gen_1").scaled(1.0 / k)
}

/// gen_1, gen_2 and gen_cv of each kept trial.
fn rows(run: &Run) -> &[[f64; ROW]] {
    run.tally().rows.as_chunks().0
}

fn headline(context: &Context, run: &Run) -> Headline {
    let (k, estimates) = (folds(context.experiment), run.estimates());
    let (ratio, worth) = (estimates.get("ratio"), estimates.get("holdouts_worth"));
    let Some(value) = worth.value else {
        return Headline {
            title: format!("What {k} folds are worth is still undefined."),
            detail: format!("The ratio is {}.", ratio.remark().unwrap_or("undefined")),
            caution: None,
        };
    };
    let number = match worth.se {
        Some(se) if se < 0.2 && worth.caution.is_none() => format!("{value:.1}"),
        se if value < 3.0 || se.is_some_and(|se| se < 0.5) => format!("about {value:.1}"),
        _ => format!("about {value:.0}"),
    };
    let pinned = context.pinned.map_or(String::new(), |pin| {
        format!(" {}: {}.", pin.label(context.experiment, " "), pin.estimates.get("holdouts_worth"))
    });
    Headline {
        title: format!("{k} folds are worth {number} independent holdouts."),
        detail: format!("var(gen_cv) is {ratio} times var(gen_1)/k, so they are worth {worth}.{pinned}"),
        caution: super::caution(ratio),
    }
}
