//! The figures of the leaks lab.

mod effect;
mod scores;
mod trial;

use crate::figure::prelude::*;
use crate::lab::leaks::{Leak, LeakDesign, Leaks};

pub use effect::headline;

const OUTSIDE: Ink = Ink::Alarm;
const INSIDE: Ink = Ink::Fold;

fn design(experiment: &Experiment) -> LeakDesign {
    experiment.study_as::<Leaks>().expect("this gallery shows only its own lab").design
}

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let design = design(experiment);
    let dots = match design.leak {
        Leak::Oversample { copies: 1, .. } => "Solid dots are the rare class",
        Leak::Oversample { .. } => {
            "Solid dots are the rare class. During the animation, a purple glow marks rows that have copies"
        }
        _ => "Hollow and solid dots are the two classes",
    };
    let axes = match design.inputs_used() {
        1 => "The horizontal axis is the only input in use.",
        2 => "The plot shows the two inputs in use.",
        _ => "The plot is a two-dimensional view (PCA) of the inputs that the learner uses.",
    };
    let is_balanced = matches!(design.leak, Leak::Oversample { .. });
    let score =
        if is_balanced { " The CV error is the average of the two classes’ error rates." } else { "" };
    let caption = format!("{dots}. Wrong predictions are shaded red. {axes}{score}");
    let axis = experiment.axis_name();
    vec![
        FigureKind::new(
            "trial",
            Place::Lead,
            "One data set, cross-validated in both ways",
            &caption,
            trial::figure,
        )
        .animated((1.3 * design.k as f64).clamp(5.0, 13.0), &[NEXT_TRIAL]),
        FigureKind::new(
            "scores",
            Place::Side,
            "CV error on many data sets",
            "The histograms count how many data sets gave each CV error.",
            scores::histograms,
        ),
        FigureKind::new(
            "leak-sweep",
            Place::Side,
            &format!("Average CV error against {axis}"),
            "The flat dashed line is the ⟦true error⟧. Thin bands are ⟦95% intervals|interval⟧.",
            scores::sweep,
        ),
        FigureKind::new(
            "steps",
            Place::Wide,
            "Three preprocessing steps, before and after splitting",
            "Your chosen step uses your settings, and the other two use their defaults. The thin lines are ⟦95% \
             intervals|interval⟧.",
            scores::steps,
        ),
    ]
}
