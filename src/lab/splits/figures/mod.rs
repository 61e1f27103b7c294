//! The figures of the Splits lab.

mod curves;
mod headline;
mod new_points;
mod piles;
mod ranking;
mod scatter;
mod trial;
mod turns;

use crate::figure::prelude::*;
use crate::lab::splits::{Entrant, Splitting};

pub use headline::headline;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let swept = experiment.swept_key();
    let sweep = swept.map(|_| {
        FigureKind::new(
            "sweep",
            Place::Lead,
            &format!("Each scheme’s miss against {}", experiment.axis_name()),
            "Top: lower is better. Bottom: nearer zero is better. Bands are ⟦95% intervals|interval⟧.",
            curves::sweep,
        )
    });
    let ranking = FigureKind::new(
        "ranking",
        if swept.is_some() { Place::Wide } else { Place::Lead },
        "How far each scheme misses the truth",
        "The lowest measured miss is first. A dot left of the green line flatters the model; a long band depends on luck.",
        ranking::figure,
    );
    let learning_curve = FigureKind::new(
        "learning-curve",
        Place::Below,
        "Where each scheme really trains",
        "Each dot is a scheme’s mean score, at the number of different examples that its fits see. One on the green \
         ⟦learning curve⟧ is right about a smaller model. Above the dotted line it is pessimistic about yours; \
         below, it flatters.",
        curves::learning_curve,
    );
    let scatter = FigureKind::new(
        "scatter",
        Place::Below,
        "Does the score follow the truth?",
        "Each dot is one ⟦trial⟧. If a score told you how good your own model is, the dots would follow the diagonal.",
        scatter::figure,
    );
    let mut figures = vec![ranking, trial::kind(experiment), learning_curve, scatter];
    if let Some(sweep) = sweep {
        figures.insert(2, sweep);
        figures.swap(0, 2);
    }
    figures.extend([new_points::kind(), turns::holdouts()].map(|it| it.ignoring(&["k", "schemes"])));
    figures.extend([turns::folds(), piles::kind()]);
    figures
}

fn study<'a>(context: &Context<'a>) -> &'a Splitting {
    context.experiment.study_as().expect("this gallery shows only its own lab")
}

fn fits(entrant: &Entrant) -> String {
    counted(entrant.plan.fits() as u64, "fit")
}

/// Holdouts and k-fold have the colours that they have everywhere. The others take turns.
fn ink(study: &Splitting, entrant: usize) -> Ink {
    style(study, entrant).0
}

/// With how many others took that colour before.
fn style(study: &Splitting, entrant: usize) -> (Ink, usize) {
    const INKS: [Ink; 3] = [Ink::Bound, Ink::Tight, Ink::Text];
    let own = |entrant: &Entrant| match entrant.kind.name {
        "training" => Some(Ink::Muted),
        "holdout" => Some(Ink::Holdout),
        "kfold" => Some(Ink::Fold),
        _ => None,
    };
    let turn = study.entrants[..entrant].iter().filter(|other| own(other).is_none()).count();
    own(&study.entrants[entrant]).map_or((INKS[turn % INKS.len()], turn / INKS.len()), |ink| (ink, 0))
}

/// Backs a colour that is used again by a line style.
fn dashed_if_reused(mark: Mark, study: &Splitting, entrant: usize) -> Mark {
    match style(study, entrant).1 {
        0 => mark,
        1 => mark.dashed(),
        _ => mark.dotted(),
    }
}
