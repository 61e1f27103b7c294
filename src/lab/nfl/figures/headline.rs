//! The answer to the lead figure's question, in words.

use super::{contest, percentiles, reasons, theorem};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::{AgainstBetter, Chooser, ErrorKind};
use crate::lab::nfl::names::{BAYES, CAPPED_TUNED_MINUS_BAYES, TUNED};

pub fn headline(context: &Context, run: &Run) -> Headline {
    let usual =
        |title: &str| Headline::new(title, format!("{} {}", definitions(context), errors(context, run)));
    let special = match context.alone.unwrap_or(context.experiment.scenario.text("show")) {
        "table" | "reasons" => {
            reasons::sentence(context, run).map(|title| Headline::new(title, definitions(context)))
        }
        "percentiles" => percentiles::headline(context),
        "student" | "wrong-prior" => tuning(context, run),
        "efficiency" => Some(Headline::new(
            "The median does fairly well both with outliers and without them.",
            "For a large sample its ⟦efficiency⟧ is 2/π, or 64%, on Gaussian data, and 8/π², or 81%, on ⟦Cauchy⟧ data.",
        )),
        "theorem" | "tilt" => Some(theorem::headline(context)),
        "bridge" => Some(usual("⟦Cross-validation⟧ can estimate an error well and still choose badly.")),
        _ => None,
    };
    special.unwrap_or_else(|| usual(&verdict(context, run)))
}

/// Says what A, B and C are.
fn definitions(context: &Context) -> String {
    let contest = contest(context.experiment);
    let how = if contest.k() == 0 {
        "⟦leave-one-out⟧".to_owned()
    } else {
        counted(contest.k() as u64, "extra point")
    };
    let [a, b] = [&contest.a, &contest.b].map(|estimator| estimator.in_words());
    format!(
        "⟦Cross-validation⟧ (C) uses {how} to choose between the {a} (A) and the {b} (B) as an estimate of the centre."
    )
}

/// Sets C against the better of A and B, by their paired difference.
fn verdict(context: &Context, run: &Run) -> String {
    let AgainstBetter { better, gap, share, outcome, .. } = AgainstBetter::of(run);
    let words = better.in_words(context.experiment);
    let always = if words.len() > 15 {
        format!("always using {better:?}")
    } else {
        format!("always using the {words}")
    };
    let by = |sign| context.formatter.rounded_percent(&share.scaled(sign)).unwrap_or_default();
    let error = if matches!(ErrorKind::of([context.experiment]), ErrorKind::Capped) {
        "⟦capped error⟧"
    } else {
        "error"
    };
    match outcome {
        _ if gap.pair() == Some((0.0, 0.0)) && run.trials() > 100 => {
            format!("Choosing has given the same error as {always}, in every ⟦trial⟧.")
        }
        Outcome::Above => format!("Choosing hurts here: {} more {error} than {always}.", by(1.0)),
        Outcome::Below => format!("Choosing helps here: {} less {error} than {always}.", by(-1.0)),
        _ => {
            outcome.undecided(&format!("Whether choosing beats {always}"))
                + &context.formatter.footnote_mark(gap)
                + "."
        }
    }
}

fn errors(context: &Context, run: &Run) -> String {
    let list = |measure: ErrorKind| {
        let [a, b, c] =
            Chooser::ALL.map(|it| context.formatter.say(measure.get(run.estimates(), it.error())));
        format!("is {a} for A, {b} for B and {c} for C.")
    };
    let squared = format!("The ⟦mean squared error⟧ {}", list(ErrorKind::Squared));
    match ErrorKind::of([context.experiment]) {
        ErrorKind::Squared => squared,
        ErrorKind::Capped => {
            format!("{squared} We compare the ⟦capped error⟧, which {}", list(ErrorKind::Capped))
        }
    }
}

fn tuning(context: &Context, run: &Run) -> Option<Headline> {
    let gap = Some(run.estimates().get(CAPPED_TUNED_MINUS_BAYES)).filter(|gap| gap.position().is_some())?;
    let [tuned, bayes] = [TUNED, BAYES].map(|error| context.formatter.say(run.estimates().get(error.capped)));
    let title = Outcome::of(run, gap, 0.0).sentence(
        "Whether tuning beats the ⟦Bayesian⟧ estimator",
        "Here a ⟦Bayesian⟧ estimator beats tuning by ⟦cross-validation⟧.",
        "Here tuning by ⟦cross-validation⟧ beats a ⟦Bayesian⟧ estimator.",
    );
    let detail = format!(
        "Both estimate the centre of data from ⟦Student’s t⟧. The ⟦capped error⟧ is {tuned} when cross-validation \
         tunes the degrees of freedom, and {bayes} for the Bayesian estimator."
    );
    Some(Headline::new(title + &context.formatter.footnote_mark(gap), detail))
}
