//! The figures of the error bars lab.

mod advice;
mod comparison;
mod diagnosis;
mod labels;
mod ratio;
mod stack;

use crate::figure::chart::{Axis, Ink, Mark};
use crate::figure::{Context, FigureKind, Headline, Place};
use crate::lab::intervals::{Intervals, Method, Truth};
use crate::scenario::params::{METHOD, NESTED};
use crate::scenario::{counted, grouped, link_to};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Estimates, Formatter, Side, significant};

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

/// The method's colour, backed by a line style.
fn styled(mark: Mark, method: Method) -> Mark {
    match method {
        Method::AllPairs => mark.dashed(),
        Method::WithinFold => mark.dotted(),
        Method::FoldScores | Method::Holdout | Method::Nested => mark,
    }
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

    fn falls_short(&self, covered: &Estimate) -> bool {
        covered.against(self.level - diagnosis::SLACK) == Side::Below
    }

    /// What the nested interval costs, or "" while it is off.
    fn price(&self, formatter: &Formatter, estimates: &Estimates) -> String {
        let Some(nested) = &self.nested else { return String::new() };
        let fits = format!("{} fits, not {}", grouped(nested.fits()), grouped(self.sizes().k as u64));
        let ratio = estimates.get(Method::Nested.width()).over(estimates.get(Method::AllPairs.width()));
        match formatter.rounded(&ratio) {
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
    } else if covered.position() >= Some(study.level - diagnosis::SLACK) && nested.trials() >= ENOUGH_TO_OFFER
    {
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
        let title = format!("How often {subject} {} error bar holds cannot be said so far.", study.claim());
        return Headline::new(title, format!("It takes more than {}.", counted(run.trials(), "trial")));
    };
    let subject = crate::scenario::capitalised(subject);
    let diagnosis = match study.method {
        Method::Nested if study.falls_short(covered) => {
            "That is less than it claims, so ⟦nesting⟧ does not repair the interval here.".to_owned()
        }
        Method::Nested => study.price(formatter, estimates),
        method => diagnosis::diagnosis(study, estimates, method) + &cure(context, run),
    };
    Headline::new(
        format!("{subject} {} error bar holds {how_often} of the time.", study.claim()),
        format!("It holds {} in {} of ⟦trials⟧. {diagnosis}", study.aim(), formatter.percent(covered)),
    )
}
