//! The answer to the lead figure's question, in words.

use super::{contest, efficiency, percentiles, reasons, student, theorem};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::{AgainstBetter, Chooser, Measure};
use crate::lab::nfl::names;

pub fn headline(context: &Context, run: &Run) -> Headline {
    let usual = |title: String| Headline::new(title, errors(context, run));
    let special = match context.alone.unwrap_or(context.experiment.scenario.text("show")) {
        "table" | "reasons" => reasons::headline(context, run),
        "percentiles" => percentiles::headline(context),
        "student" | "wrong-prior" => student::headline(context, run),
        "efficiency" => Some(efficiency::headline()),
        "theorem" | "tilt" => Some(theorem::headline(context)),
        "bridge" => Some(usual("Estimating an error rate well is not the same as choosing well.".to_owned())),
        _ => None,
    };
    special.unwrap_or_else(|| usual(verdict(context, run)))
}

/// Sets C against the better of A and B, by their paired difference.
pub fn verdict(context: &Context, run: &Run) -> String {
    let (formatter, AgainstBetter { measure, better, gap, share, outcome }) =
        (&context.formatter, AgainstBetter::of(run));
    let name = match better.in_words(context.experiment) {
        words if words.len() > 14 => better.letter().to_owned(),
        words => format!("the {words}"),
    };
    let subject =
        if measure == Measure::Capped { "With errors capped, CV" } else { "⟦Cross-validation⟧" };
    let by = |share: &Estimate| formatter.rounded_percent(share).unwrap_or_default();
    match outcome {
        _ if gap.pair() == Some((0.0, 0.0)) && run.trials() > 100 => {
            format!("{subject} has matched {name} in every ⟦trial⟧.")
        }
        Outcome::Above if share.position() >= Some(1.0) => {
            let times = formatter.rounded(&share.plus(&Estimate::exact(1.0))).unwrap_or_default();
            format!("{subject} is {times} times worse than just taking {name}.")
        }
        Outcome::Above => format!("{subject} is {} worse than just taking {name}.", by(&share)),
        Outcome::Below => format!("{subject} wins: it is {} better than {name}.", by(&share.scaled(-1.0))),
        _ => format!("{}{}.", outcome.undecided(&format!("Whether CV beats {name}")), formatter.heed(gap)),
    }
}

fn errors(context: &Context, run: &Run) -> String {
    let (measure, estimates) = (Measure::of([context.experiment]), run.estimates());
    let say = |estimate| context.formatter.say(estimate);
    let list = |measure: Measure| {
        Chooser::ALL
            .map(|chooser| {
                format!("{}\u{a0}{}", chooser.letter(), say(measure.get(estimates, chooser.error())))
            })
            .join(", ")
    };
    let rest = match (measure, contest(context.experiment).k()) {
        (Measure::Capped, _) => format!("Capped at 1: {}", list(measure)),
        (_, 0) => "C chooses by ⟦leave-one-out⟧".to_owned(),
        (_, k) => format!("C chooses on {}", counted(k as u64, "extra point")),
    };
    if measure.get(estimates, names::C).is_withheld() {
        let trials = counted(run.trials(), "trial");
        return format!("It takes more than {trials} to measure the errors. {rest}.");
    }
    format!("Mean squared errors: {}. {rest}.", list(Measure::Squared))
}
