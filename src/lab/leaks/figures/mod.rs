//! The figures of the leaks lab.

mod effect;
mod scores;
mod trial;

use crate::figure::chart::Ink;
use crate::figure::{FigureKind, NEXT_TRIAL, Place};
use crate::lab::leaks::{Design, Leak, Leaks};
use crate::study::Experiment;

pub use effect::headline;

const OUTSIDE: Ink = Ink::Alarm;
const INSIDE: Ink = Ink::Fold;

fn design(experiment: &Experiment) -> Design {
    experiment.study_as::<Leaks>().expect("this gallery shows only its own lab").design
}

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let design = design(experiment);
    let dots = match design.leak {
        Leak::Oversample { copies: 1, .. } => "Solid dots are the rare class",
        Leak::Oversample { .. } => "Solid dots are the rare class, a halo marks copies",
        _ => "Hollow and solid dots are the two classes",
    };
    let axes = match design.inputs_used() {
        1 => "The horizontal axis is the only input in use.",
        2 => "The axes are the two inputs in use.",
        _ => "The axes are the first two principal components of the inputs in use.",
    };
    let is_balanced = matches!(design.leak, Leak::Oversample { .. });
    let score = if is_balanced { " The score is the mean of the two classes’ error rates." } else { "" };
    let caption = format!("{dots}, and mistakes are shaded red. {axes}{score}");
    let axis = experiment.axis_name();
    vec![
        FigureKind::new("trial", Place::Lead, "One trial, done in both ways", &caption, trial::figure)
            .animated((1.3 * design.k as f64).clamp(5.0, 13.0), &[NEXT_TRIAL]),
        FigureKind::new(
            "scores",
            Place::Side,
            "The score, trial after trial",
            "Each histogram counts the ⟦trials⟧ that gave each score. The dashed line is the ⟦true error⟧.",
            scores::histograms,
        ),
        FigureKind::new(
            "leak-sweep",
            Place::Side,
            &format!("The mean score against {axis}"),
            "Bands are ⟦95% intervals|interval⟧.",
            scores::sweep,
        ),
        FigureKind::new(
            "steps",
            Place::Wide,
            "Three steps, outside the folds and inside",
            "The chosen step has the settings above, and the others their usual ones. Whiskers are ⟦95% intervals|interval⟧.",
            scores::steps,
        ),
    ]
}
