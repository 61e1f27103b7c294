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
use crate::lab::splits::{ComparedScheme, Splitting};

pub use headline::headline;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let swept = experiment.swept_key();
    let sweep = swept.map(|_| {
        FigureKind::new(
            "sweep",
            Place::Lead,
            &format!("Distance from the true error against {}", experiment.axis_name()),
            "In the upper plot, lower is better. In the lower plot, a value below zero means that the estimate is too \
             optimistic. The bands, often very thin, are ⟦95% intervals|interval⟧.",
            curves::sweep,
        )
    });
    let has_632 = experiment.scenario.text("schemes").contains("b632");
    let mixed =
        if has_632 { " A ⟦.632⟧ method mixes the ⟦bootstrap⟧ with the training error." } else { "" };
    let ranking = FigureKind::new(
        "ranking",
        if swept.is_some() { Place::Wide } else { Place::Lead },
        "How far each method is from the true error",
        &format!(
            "The most accurate method is at the top. A dot left of the green line is too optimistic on \
                  average. A method with a wide band is unreliable on one data set.{mixed}"
        ),
        ranking::figure,
    );
    let learning_curve = FigureKind::new(
        "learning-curve",
        Place::Below,
        "Learning curve: fewer training examples, more error",
        "The green ⟦learning curve⟧ is the ⟦true error⟧ for each size of training set. Each dot is one method’s average \
         estimate, at the size that it trains on. A dot above the dotted line is too pessimistic about the model \
         trained on all m examples, and a dot below it is too optimistic.",
        curves::learning_curve,
    );
    let scatter = FigureKind::new(
        "scatter",
        Place::Below,
        "Does the estimate follow the true error?",
        "Each dot is one data set. If the estimate told you how good that data set’s model is, the dots would follow \
         the dashed line.",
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

#[inline(never)]
fn study<'a>(context: &Context<'a>) -> &'a Splitting {
    context.experiment.study_as().expect("this gallery shows only its own lab")
}

fn fits(method: &ComparedScheme) -> String {
    counted(method.plan.fits() as u64, "model")
}

/// Holdouts and k-fold have the colours that they have everywhere. The others take turns.
fn ink(study: &Splitting, method: usize) -> Ink {
    style(study, method).0
}

/// With how many others took that colour before.
fn style(study: &Splitting, method: usize) -> (Ink, usize) {
    const INKS: [Ink; 3] = [Ink::Bound, Ink::Tight, Ink::Text];
    let own = |method: &ComparedScheme| match method.kind.name {
        "training" => Some(Ink::Muted),
        "holdout" => Some(Ink::Holdout),
        "kfold" => Some(Ink::Fold),
        _ => None,
    };
    let turn = study.methods[..method].iter().filter(|other| own(other).is_none()).count();
    own(&study.methods[method]).map_or((INKS[turn % INKS.len()], turn / INKS.len()), |ink| (ink, 0))
}

/// Backs a colour that is used again by a line style.
fn dashed_if_reused(mark: Mark, study: &Splitting, method: usize) -> Mark {
    match style(study, method).1 {
        0 => mark,
        1 => mark.dashed(),
        _ => mark.dotted(),
    }
}
