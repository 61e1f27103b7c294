//! What doing the step before the split does to the score. The headline and the caption both follow from it.

use super::design;
use crate::figure::prelude::*;
use crate::lab::leaks::{INSIDE_MINUS_OUTSIDE, Leak, LeakDesign, SCORE_INSIDE, SCORE_OUTSIDE};

/// One percentage point.
const NEGLIGIBLE: f64 = 0.01;

enum Effect {
    /// Every input is kept, or no row is copied.
    NoStep,
    Negligible,
    /// The score inside the folds, against the score outside them.
    Measured(Outcome),
}

impl Effect {
    fn of(design: LeakDesign, run: &Run) -> Self {
        let gap = run.estimates().get(INSIDE_MINUS_OUTSIDE);
        match gap.within(-NEGLIGIBLE, NEGLIGIBLE) {
            _ if !design.has_step() => Self::NoStep,
            Some(true) => Self::Negligible,
            _ => Self::Measured(Outcome::of(run, gap, 0.0)),
        }
    }
}

fn why_no_leak(design: LeakDesign) -> &'static str {
    match design.leak {
        Leak::Select { .. } => "Every input is kept, so nothing can ⟦leak⟧.",
        _ => "No row is copied, so nothing can ⟦leak⟧.",
    }
}

/// The end of the caption under one trial.
pub fn finding(design: LeakDesign, run: &Run) -> String {
    let cause = match design.leak {
        Leak::Select { .. } => {
            "On the left, the test rows helped to choose the inputs, so the CV error is too low on average."
        }
        Leak::Oversample { .. } => {
            "On the left, the model trains on copies of test rows, so the CV error is too low on average."
        }
        Leak::Scale => {
            "On the left, the test rows helped to set the scales, so the CV error is lower on average."
        }
    };
    match Effect::of(design, run) {
        Effect::NoStep => why_no_leak(design).to_owned(),
        Effect::Negligible => {
            "On average, the two CV errors differ by less than one percentage point.".to_owned()
        }
        Effect::Measured(outcome) => outcome.sentence(
            "Whether the left side has the lower CV error on average",
            cause,
            "On average, the left side has the higher CV error here.",
        ),
    }
}

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (design, formatter, estimates) = (design(context.experiment), &context.formatter, run.estimates());
    let [outside, inside] = [SCORE_OUTSIDE, SCORE_INSIDE].map(|name| estimates.get(name));
    let step = match design.leak {
        Leak::Select { .. } => "Selecting features",
        Leak::Oversample { .. } => "⟦Oversampling⟧",
        Leak::Scale => "Standardising",
    };
    let title = match Effect::of(design, run) {
        Effect::NoStep => why_no_leak(design).to_owned(),
        Effect::Negligible => format!("{step} before splitting barely changes the CV error."),
        Effect::Measured(Outcome::Above) => {
            let score = formatter.rounded_percent(outside).unwrap_or_else(|| "almost no".to_owned());
            format!("{step} before splitting reports {score} error on pure noise.")
        }
        Effect::Measured(Outcome::Below) => format!("{step} before splitting raises the CV error here."),
        Effect::Measured(outcome) => {
            outcome.undecided(&format!("Whether {} before splitting ⟦leaks⟧", step.to_lowercase())) + "."
        }
    };
    if outside.is_withheld() {
        let trials = counted(run.trials(), "trial");
        return Headline::new(
            title,
            format!("The ⟦true error⟧ is 50%. Measuring the CV errors needs more than {trials}."),
        );
    }
    let [outside, inside] = [outside, inside].map(|score| formatter.percent(score));
    Headline::new(
        title,
        format!(
            "The ⟦true error⟧ is 50%. Cross-validation gives {outside} if the step comes before splitting, and {inside} if \
             it comes after."
        ),
    )
}
