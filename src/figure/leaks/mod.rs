//! The figures of the leaks lab.

mod scores;
mod trial;

use super::chart::Ink;
use super::{Context, FigureKind, Gallery, Headline, NEXT_TRIAL, Place, Preset};
use crate::scenario::{counted, grouped, link_to};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::study::leaks::{Design, INSIDE_MINUS_OUTSIDE, Leak, Leaks, SCORE_INSIDE, SCORE_OUTSIDE, TRUTH};
use crate::tally::Side;

pub static GALLERY: Gallery = Gallery { lab: "leaks", figures, headline, presets: PRESETS };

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
            "Oversampling first puts a held-out row’s twin in the training set. So do repeat visits: see ",
            link_to!("one patient in both halves", "lab=splits&problem=groups"),
            " and ",
            link_to!("tomorrow in the training set", "lab=splits&problem=series"),
            "."
        ),
        scenario: "lab=leaks&leak=oversample&k=5",
    },
    Preset {
        title: "Scaling leaks next to nothing",
        text: "The control. This step also sees the held-out rows, but not their labels.",
        scenario: "lab=leaks&leak=scale",
    },
];

fn design(experiment: &Experiment) -> Design {
    experiment.study_as::<Leaks>().expect("this gallery shows only its own lab").design
}

fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let design = design(experiment);
    let caption = match design.leak {
        Leak::Select { .. } => {
            "Hollow and solid dots are the two classes, and mistakes are shaded. Left, held-out rows helped to \
             choose the inputs, so they land among their own class. Each axis sums half of the inputs kept."
        }
        Leak::Oversample { .. } => {
            "Solid dots are the rare class, a halo is its copies, and mistakes are shaded. Left, a held-out row sits \
             on its own copies, which are trained on. The axes are the first two inputs."
        }
        Leak::Scale => {
            "Hollow and solid dots are the two classes, and mistakes are shaded. Left, held-out rows helped to set \
             the scales, but their labels did not. The axes are the first two inputs."
        }
    };
    let axis = experiment.axis_name();
    vec![
        FigureKind::new("trial", Place::Lead, "Where the held-out rows leak in", caption, trial::figure)
            .animated((1.3 * design.k as f64).clamp(5.0, 13.0), &[NEXT_TRIAL]),
        FigureKind::new(
            "scores",
            Place::Side,
            "The score, trial after trial",
            "An honest score scatters round the truth.",
            scores::histograms,
        ),
        FigureKind::new(
            "leak-sweep",
            Place::Side,
            &format!("The mean score against {axis}"),
            "Bands are 95% intervals.",
            scores::sweep,
        ),
        FigureKind::new(
            "steps",
            Place::Wide,
            "Three steps, outside the folds and inside",
            "The chosen step has the settings above, and the others their usual ones. Whiskers are 95% intervals.",
            scores::steps,
        ),
    ]
}

fn headline(context: &Context, run: &Run) -> Headline {
    let (design, voice, estimates) = (design(context.experiment), &context.voice, run.estimates());
    let [outside, inside, gap] =
        [SCORE_OUTSIDE, SCORE_INSIDE, INSIDE_MINUS_OUTSIDE].map(|name| estimates.get(name));
    let step = match design.leak {
        Leak::Select { .. } => "Selecting",
        Leak::Oversample { .. } => "Oversampling",
        Leak::Scale => "Standardising",
    };
    let undecided = format!("Whether {} first flatters cannot be said so far.", step.to_lowercase());
    if outside.is_withheld() {
        let detail = format!("It takes more than {}. The truth is 50%.", counted(run.trials(), "trial"));
        return Headline::new(undecided, detail);
    }
    let flatters = gap.against(0.0) == Side::Above && outside.against(TRUTH) == Side::Below;
    let title = match voice.rounded_percent(outside) {
        Some(score) if flatters => format!("{step} before the split scores {score} error on pure noise."),
        None if flatters => format!("{step} before the split scores almost no error on pure noise."),
        _ if gap.within(-0.01, 0.01) == Some(true) => {
            format!("{step} before the split moves the score by under a point.")
        }
        _ => undecided,
    };
    let what = match design.leak {
        Leak::Select { keep } => {
            format!("Keeping {} of {}", grouped(keep as u64), counted(design.dim as u64, "input"))
        }
        _ => step.to_owned(),
    };
    let [outside, inside] = [outside, inside].map(|score| voice.percent(score));
    Headline::new(
        title,
        format!("{what} outside the folds gives {outside}, and inside them {inside}. The truth is 50%."),
    )
}
