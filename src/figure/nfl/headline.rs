//! The answer to the lead figure's question, in words.

use super::measure::{Measure, RIVALS};
use super::{contest, percentiles, reasons, student, theorem};
use crate::figure::{Context, Headline};
use crate::schedule::Run;
use crate::tally::significant;

pub fn headline(context: &Context, run: &Run) -> Headline {
    let special = match context.experiment.scenario.text("show") {
        "table" => reasons::headline(run),
        "percentiles" => percentiles::headline(context),
        "student" => student::headline(run),
        "theorem" => Some(theorem::headline(context)),
        "bridge" => Some(Headline {
            title: "Estimating an error rate well is not the same as choosing well.".to_owned(),
            detail: errors(context, run),
            caution: None,
        }),
        _ => None,
    };
    special.unwrap_or_else(|| Headline {
        title: verdict(context, run),
        detail: errors(context, run),
        caution: None,
    })
}

/// Sets C against the better of A and B, by their paired difference.
pub fn verdict(context: &Context, run: &Run) -> String {
    let (measure, estimates) = (Measure::of([context.experiment]), run.estimates());
    let better = measure.better(estimates);
    let name = match better.in_words(context.experiment) {
        words if words.len() > 14 => better.letter.to_owned(),
        words => format!("the {words}"),
    };
    let gap = measure.get(estimates, &better.gap());
    let share = gap.over(measure.get(estimates, better.key)).value.unwrap_or_default();
    let percent = significant(100.0 * share.abs(), if share.abs() < 0.1 { 1 } else { 2 });
    let subject = if measure == Measure::Capped { "With errors capped, CV" } else { "Cross-validation" };
    match gap.trusted_interval() {
        _ if gap.value == Some(0.0) && run.trials() > 100 => {
            format!("{subject} has matched {name} in every trial.")
        }
        Some((low, _)) if low > 0.0 && share >= 1.0 => {
            format!("{subject} is {} times worse than just taking {name}.", significant(1.0 + share, 2))
        }
        Some((low, _)) if low > 0.0 => format!("{subject} is {percent}% worse than just taking {name}."),
        Some((_, high)) if high < 0.0 => format!("{subject} wins: it is {percent}% better than {name}."),
        _ => format!("{subject} against {name} is too close to call so far."),
    }
}

fn errors(context: &Context, run: &Run) -> String {
    let (measure, estimates) = (Measure::of([context.experiment]), run.estimates());
    let list = |measure: Measure| {
        RIVALS
            .each_ref()
            .map(|rival| format!("{}\u{a0}{}", rival.letter, measure.get(estimates, rival.key)))
            .join(", ")
    };
    let rest = match (context.pinned, measure, contest(context.experiment).k()) {
        (Some(pin), ..) => {
            format!("{}: C {}", pin.label(context.experiment, " "), measure.get(&pin.estimates, "c"))
        }
        (_, Measure::Capped, _) => format!("Capped at 1: {}", list(measure)),
        (.., 0) => "C chooses by leave-one-out".to_owned(),
        (.., 1) => "C chooses on one extra point".to_owned(),
        (.., k) => format!("C chooses on {k} extra points"),
    };
    format!("Mean squared errors: {}. {rest}.", list(Measure::Squared))
}
