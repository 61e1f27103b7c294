//! The numbers that a lesson quotes. A figure prints each of them, so an answer and its picture cannot differ.

use super::Context;
use super::chart::{Figure, Ink};
use crate::scenario::Query;
use crate::schedule::Run;
use crate::study::statistics;
use crate::tally::{Estimate, Formatter, Side};
use serde::{Deserialize, Serialize};

/// Where an estimate comes from.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct EstimateSource {
    /// An estimate of the Result, or a statistic of `src/study/statistics.rs`.
    pub name: String,
    /// The keys in which its run differs from the scenario.
    pub with: Option<String>,
    /// In Tuning, the value of the candidate that it is about, or "largest" for the largest over all candidates.
    pub candidate: Option<String>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ReadingRequest {
    /// Without a label it is only compared with its cuts, and never printed.
    pub label: Option<String>,
    pub of: EstimateSource,
    /// Divides it.
    pub over: Option<EstimateSource>,
    pub percent: Option<bool>,
    pub ink: Option<Ink>,
    /// The values that separate the choices of a question.
    pub cuts: Option<Vec<f64>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    pub text: String,
    /// How many of the cuts it is above. None if it is too close to one of them, or its error is cautioned.
    pub above: Option<usize>,
    pub caution: Option<String>,
    /// Its runs are complete.
    pub settled: bool,
}

/// A reading that stands above a figure's panels.
pub struct Readout {
    pub label: String,
    pub text: String,
    pub ink: Ink,
}

impl EstimateSource {
    /// The estimate, and whether it can still change.
    fn estimate(&self, context: &Context) -> (Estimate, bool) {
        let changes = self.with.as_deref().and_then(|keys| Query::parse(keys).ok()).unwrap_or_default();
        let run = context.view.full(&context.experiment.scenario.run_query().with_all(&changes));
        let estimate = run.filter(|run| run.has_begun()).and_then(|run| self.in_run(run));
        let is_running = run.is_some_and(|run| !run.is_complete());
        (estimate.unwrap_or(Estimate::undefined("not measured for these settings")), is_running)
    }

    fn in_run(&self, run: &Run) -> Option<Estimate> {
        let named = |estimates: &_| statistics::named(&self.name, &run.experiment, estimates);
        let Some(wanted) = &self.candidate else { return named(run.estimates()) };
        let candidates = run.candidates();
        let matching = candidates.iter().filter(|it| wanted == "largest" || wanted.parse() == Ok(it.0));
        matching.filter_map(|it| named(&it.1)).reduce(|a, b| if b.position() > a.position() { b } else { a })
    }
}

impl ReadingRequest {
    pub fn read(&self, context: &Context) -> Reading {
        let (mut estimate, mut is_running) = self.of.estimate(context);
        if let Some((divisor, also_running)) = self.over.as_ref().map(|over| over.estimate(context)) {
            (estimate, is_running) = (estimate.over(&divisor), is_running || also_running);
        }
        let formatter = Formatter::default();
        let text = match self.percent {
            _ if is_running && estimate.position().is_none() => "…".to_owned(),
            Some(true) => formatter.percent(&estimate),
            _ => formatter.say(&estimate),
        };
        let above = self.cuts.iter().flatten().map(|&cut| match estimate.against(cut) {
            Side::Unclear => None,
            side => Some(usize::from(side == Side::Above)),
        });
        Reading { text, above: above.sum(), caution: formatter.take_caution(), settled: !is_running }
    }
}

impl Figure {
    /// Adds a readout for each labelled reading that the figure does not print already.
    pub(super) fn print_readings(&mut self, requests: &[ReadingRequest], readings: Vec<Reading>) {
        for (request, Reading { text, .. }) in requests.iter().zip(readings) {
            let Some(label) = request.label.clone().filter(|_| !self.prints(&text)) else { continue };
            self.summary += &format!(" {label}: {text}.");
            self.readouts.push(Readout { label, text, ink: request.ink.unwrap_or(Ink::Text) });
        }
    }

    fn prints(&self, text: &str) -> bool {
        self.panels.iter().any(|(_, panel)| {
            let mut values = panel.marks.iter().filter_map(|mark| mark.printed());
            panel.note.ends_with(&format!(" {text}"))
                || values.any(|estimate| panel.x.say(&Formatter::default(), estimate) == text)
        })
    }
}
