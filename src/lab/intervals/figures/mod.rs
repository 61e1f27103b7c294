//! The figures of the error bars lab.

mod advice;
mod comparison;
mod labels;
mod ratio;
mod stack;

use super::diagnosis::{Diagnosis, SLACK, diagnosis};
use crate::figure::prelude::*;
use crate::lab::intervals::{Intervals, Method, Truth};
use crate::scenario::params::{METHOD, NESTED};

/// With fewer trials, a nested interval that falls well short could reach its level by luck.
const ENOUGH_TO_OFFER: u64 = 100;

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let axis = experiment.axis_name();
    vec![
        FigureKind::new(
            "intervals",
            Place::Lead,
            "Each trial’s interval, against the truth",
            "Each line is what one person would report. It should cross their green dot, which they never see.",
            stack::figure,
        ),
        FigureKind::new(
            "coverage",
            Place::Side,
            "How often each interval holds",
            "An honest interval reaches the dashed line. One that falls short of it is too narrow, or off centre.",
            comparison::coverage,
        ),
        FigureKind::new(
            "coverage-sweep",
            Place::Side,
            &format!("Coverage against {axis}"),
            "The same experiment along one parameter. Bands are ⟦95% intervals|interval⟧.",
            comparison::coverage_sweep,
        ),
        FigureKind::new(
            "widths",
            Place::Wide,
            "How wide each interval is",
            "The mean width from end to end, in units of the ⟦loss⟧. Narrow is better only while the ⟦coverage⟧ holds.",
            comparison::widths,
        ),
        FigureKind::new(
            "coverage-ratio",
            Place::Below,
            "Coverage against the correlation of the folds",
            "Each dot is a ⟦learner⟧ at these sizes, on this problem if it suits. A ⟦variance⟧ ratio above 1 means that \
             the ⟦folds⟧ err together. Skewed ⟦losses⟧ and refitting can lower the ⟦coverage⟧ too.",
            ratio::figure,
        ),
        FigureKind::new(
            "advice",
            Place::Below,
            "Advice for this data and learner",
            "Every number is measured for the settings above, and follows them.",
            advice::figure,
        ),
    ]
}

fn study<'a>(context: &Context<'a>) -> &'a Intervals {
    context.experiment.study_as().expect("this gallery shows only its own lab")
}

fn ink(method: Method) -> Ink {
    [Ink::Fold, Ink::Bound, Ink::Tight, Ink::Holdout, Ink::Text][method as usize]
}

/// A coverage from a handful of trials says nothing, and its band would hide the rest.
fn worth_drawing(context: &Context, run: &Run) -> bool {
    run.trials() >= context.main().map_or(0, |main| main.trials() / 2).min(100)
}

/// An axis that ends at 100%, and starts a round step below all these shares.
fn shares(label: &str, shown: impl Iterator<Item = f64>) -> Axis {
    let lowest = shown.fold(1.0, f64::min);
    let step = if lowest > 0.8 { 0.05 } else { 0.1 };
    Axis::linear(label).percent().range((((lowest - 0.02) / step).floor() * step).max(0.0), 1.0)
}

impl Intervals {
    fn claim(&self) -> String {
        format!("{}%", significant(100.0 * self.level, 4))
    }

    fn diagnosis_in_words(&self, estimates: &Estimates, method: Method) -> &'static str {
        match diagnosis(self, estimates, method) {
            None => "",
            Some(Diagnosis::TooWide) => "It is wider than it needs to be.",
            Some(Diagnosis::Holds) => "That is close to what it claims.",
            Some(Diagnosis::Above) => "That is more than it claims.",
            Some(Diagnosis::Below) => "That is less than it claims.",
            Some(Diagnosis::Unclear) => "It is too early to judge.",
            Some(Diagnosis::Refitting) => "Refitting on all the data moves ⟦the truth⟧.",
            Some(Diagnosis::NoWidth) => "Often all ⟦folds⟧ score alike, leaving no width.",
            Some(Diagnosis::Correlated) => "The ⟦folds⟧ err together, so it is too narrow.",
            Some(Diagnosis::Skewed) => "The ⟦losses⟧ may be too few, or too skewed, for its formula.",
        }
    }

    /// What the nested interval costs, or "" while it is off.
    fn price(&self, formatter: &Formatter, estimates: &Estimates) -> String {
        let Some(nested) = &self.nested else { return String::new() };
        let fits = format!("{} fits, not {}", grouped(nested.fits()), grouped(self.sizes().k as u64));
        match formatter.rounded(&Self::nested_widening(estimates)) {
            Some(times) => format!("The price: {times} times all-pairs’ width, and {fits}."),
            None => format!("The price: {fits}."),
        }
    }

    fn aim(&self) -> &'static str {
        match (self.truth, self.method) {
            (Truth::Refit, _) => "the ⟦refitted model⟧’s error",
            (Truth::Folds, Method::Holdout) => "its model’s error",
            (Truth::Folds, _) => "the ⟦fold⟧ models’ error",
        }
    }
}

/// What the nested interval would do for one that falls short. It is measured before it is offered.
fn cure(context: &Context, run: &Run) -> String {
    let study = study(context);
    let falls_short = study.falls_short(study.coverage(run.estimates(), study.method));
    if !falls_short || !run.is_complete() || context.alone.is_some() {
        return String::new();
    }
    let link = context.experiment.scenario.query().with(METHOD.key, Method::Nested.name());
    let link = if study.nested.is_some() { link } else { link.with(NESTED.key, "5") };
    let nested = Experiment::checked(&link, &context.experiment.supplied)
        .ok()
        .and_then(|it| context.view.light(&it.scenario.run_query()));
    let Some(nested) = nested.filter(|nested| nested.is_complete()) else { return String::new() };
    let covered = study.coverage(nested.estimates(), Method::Nested);
    if study.falls_short(covered) {
        " The ⟦nested interval⟧ falls short too.".to_owned()
    } else if covered.position() >= Some(study.level - SLACK) && nested.trials() >= ENOUGH_TO_OFFER {
        format!(concat!(" ", link_to!("Try nesting", "{}"), "."), link)
    } else {
        String::new()
    }
}

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (study, estimates) = (study(context), run.estimates());
    let covered = study.coverage(estimates, study.method);
    if !study.method.exists_at(study.sizes()) {
        let detail = "A ⟦variance⟧ within a ⟦fold⟧ takes two examples. Raise n, or choose another interval.";
        return Headline::new("This interval needs n of at least 2.", detail);
    }
    let (formatter, subject) = (&context.formatter, study.method.in_words());
    let Some(how_often) = formatter.rounded_percent(covered) else {
        return Headline::too_early(&format!("How often {subject} {} error bar holds", study.claim()), run);
    };
    let subject = crate::scenario::capitalised(subject);
    let diagnosis = match study.method {
        Method::Nested if study.falls_short(covered) => {
            "That is less than it claims, so ⟦nesting⟧ does not repair the interval here.".to_owned()
        }
        Method::Nested => study.price(formatter, estimates),
        method => study.diagnosis_in_words(estimates, method).to_owned() + &cure(context, run),
    };
    Headline::new(
        format!("{subject} {} error bar holds {how_often} of the time.", study.claim()),
        format!("It holds {} in {} of ⟦trials⟧. {diagnosis}", study.aim(), formatter.percent(covered)),
    )
}
