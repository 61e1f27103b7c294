//! The figures of the leaks lab.

mod effect;
mod scores;
mod trial;

use crate::figure::chart::Ink;
use crate::figure::{FigureKind, Gallery, NEXT_TRIAL, Place, Preset};
use crate::lab::leaks::{Design, Leak, Leaks};
use crate::scenario::link_to;
use crate::study::Experiment;

pub static GALLERY: Gallery = Gallery { lab: "leaks", figures, headline: effect::headline, presets: PRESETS };

const OUTSIDE: Ink = Ink::Alarm;
const INSIDE: Ink = Ink::Fold;

static PRESETS: &[Preset] = &[
    Preset {
        title: "Pure noise scores 1% error",
        text: "The example of The Elements of Statistical Learning, section 7.10.2: the best 100 of 5,000 useless inputs, \
               chosen on all 50 examples.",
        scenario: "lab=leaks&leak=select&m=50&dim=5000&keep=100&k=5&trials=2000",
    },
    Preset {
        title: "A copy in both halves",
        text: concat!(
            "⟦Oversampling⟧ first puts a ⟦held-out⟧ row’s twin in the training set. So do repeat visits: see ",
            link_to!("one patient in both halves", "lab=splits&problem=groups"),
            " and ",
            link_to!("tomorrow in the training set", "lab=splits&problem=series"),
            "."
        ),
        scenario: "lab=leaks&leak=oversample&k=5",
    },
    Preset {
        title: "Scaling leaks next to nothing",
        text: "The control. This step also sees the ⟦held-out⟧ rows, but not their labels.",
        scenario: "lab=leaks&leak=scale",
    },
];

fn design(experiment: &Experiment) -> Design {
    experiment.study_as::<Leaks>().expect("this gallery shows only its own lab").design
}

fn figures(experiment: &Experiment) -> Vec<FigureKind> {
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
