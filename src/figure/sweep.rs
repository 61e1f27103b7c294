//! Estimates along one setting, as curves with bands. The table and the text alternative follow from the marks.

use super::Context;
use super::chart::{Axis, Figure, Ink, Mark, Panel, Shape};
use crate::scenario::{Query, plain};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Quantity, significant};

/// A run with fewer trials than this would throw the axis about, so it waits, unless none has more.
const ENOUGH_TRIALS: u64 = 16;

pub struct Sweep<'a> {
    context: &'a Context<'a>,
    pub key: &'a str,
    pub x: Axis,
    /// Each with its value of the key.
    pub runs: Vec<(f64, &'a Run)>,
    note: &'static str,
}

impl<'a> Sweep<'a> {
    pub fn new(
        context: &'a Context<'a>,
        key: &'a str,
        label: &str,
        values: &[f64],
        run: impl Fn(f64) -> Option<&'a Run>,
    ) -> Self {
        let runs = values.iter().filter_map(|&value| Some((value, run(value)?))).collect();
        Self { context, key, x: Axis::swept(label, values.into()), runs, note: "" }
    }

    /// Short runs of `base`, with each of these values of the key.
    pub fn over(context: &'a Context<'a>, base: &Query, key: &'a str, label: &str, values: &[f64]) -> Self {
        Self::new(context, key, label, values, |value| {
            context.view.light(&base.clone().with(key, &plain(value)))
        })
    }

    /// Along the scenario's own axis. None until the main run has a trial.
    pub fn of(context: &'a Context<'a>) -> Option<Self> {
        Self::along(context, &context.experiment.axis()?.param.key)
    }

    /// Along the usual values of any key of the scenario.
    pub fn along(context: &'a Context<'a>, key: &str) -> Option<Self> {
        let (experiment, param) = (context.experiment, &context.experiment.scenario.entry(key)?.param);
        let (runs, note) = if experiment.axis().is_some_and(|axis| axis.param.key == key) {
            let runs = context.view.sweep(experiment);
            let note = why_alone(experiment, &runs);
            (runs, note)
        } else {
            let run = |(x, query): (f64, Query)| Some((x, context.view.light(&query)?));
            (experiment.along(key, None).into_iter().filter_map(run).collect(), "")
        };
        let x = Axis::swept(&param.label, runs.iter().map(|run| run.0).collect());
        context.main().map(|_| Self { context, key: &param.key, x, runs, note })
    }

    /// The runs that are worth drawing.
    #[inline(never)]
    pub fn begun(&self) -> impl Iterator<Item = (f64, &'a Run)> {
        let enough = self.runs.iter().map(|run| run.1.trials()).max().unwrap_or(0).clamp(1, ENOUGH_TRIALS);
        self.runs.iter().copied().filter(move |run| run.1.trials() >= enough)
    }

    pub fn series(&self, quantity: Quantity) -> Vec<(f64, Estimate)> {
        self.series_of(|run| run.estimates().get(quantity).clone())
    }

    pub fn series_of(&self, estimate: impl Fn(&Run) -> Estimate) -> Vec<(f64, Estimate)> {
        self.begun().map(|(x, run)| (x, estimate(run))).collect()
    }

    #[inline(never)]
    pub fn curve(&self, quantity: Quantity, ink: Ink) -> Mark {
        Mark::curve(self.series(quantity), ink)
    }

    /// A line through a value that each run's settings fix.
    pub fn line(&self, value: impl Fn(&Experiment) -> f64, ink: Ink) -> Mark {
        Mark::line(self.runs.iter().map(|(x, run)| [*x, value(&run.experiment)]).collect(), ink)
    }

    /// The pinned run's curve.
    pub fn pinned(&self, quantity: Quantity) -> Option<Mark> {
        let (pin, experiment) = (self.context.pinned?, self.context.experiment);
        let points =
            pin.points(self.key).into_iter().map(|(x, estimates)| (x, estimates.get(quantity).clone()));
        Some(Mark::curve(points.collect(), Ink::Muted).size(1.6).bold().label(pin.label(experiment, "\n")))
    }

    /// Its only mark so far is a line at the present setting.
    pub fn panel(&self, y: Axis) -> Panel {
        let here = self.context.experiment.scenario.number(self.key);
        let symbol = self.context.experiment.scenario.entry(self.key).and_then(|entry| entry.param.symbol());
        let label =
            |here| symbol.map_or("your setting".to_owned(), |symbol| format!("{symbol} = {}", plain(here)));
        let marks = here
            .map(|here| Mark::upright(here, Ink::Rule).size(2.0).label(label(here)))
            .into_iter()
            .collect();
        Panel { marks, note: self.note.to_owned(), ..Panel::new(self.x.clone(), y) }
    }
}

/// Why the experiment's sweep has only one point, or "" if it has more.
fn why_alone(experiment: &Experiment, runs: &[(f64, &Run)]) -> &'static str {
    let Some(axis) = experiment.axis().filter(|_| runs.len() == 1) else { return "" };
    let offered = experiment.along(&axis.param.key, experiment.held_total());
    if offered.iter().filter(|point| Experiment::checked(&point.1, &experiment.supplied).is_ok()).count() > 1
    {
        "Too slow to plot at this size"
    } else {
        "No other value is possible here"
    }
}

/// A dashed line that falls as 1/x from the curve's first point, to judge its slope by.
pub fn reciprocal(points: &[(f64, Estimate)], values: &[f64], label: &str) -> Option<Mark> {
    let (first, start) = points.first().and_then(|point| Some((point.0, point.1.position()?)))?;
    let line = values.iter().map(|&x| [x, start * first / x]).collect();
    Some(Mark::line(line, Ink::Muted).dashed().size(1.4).label(label))
}

impl Panel {
    /// What is drawn against what, and then the two ends of each bold curve.
    pub fn curves_in_words(&self, context: &Context, what: &str) -> String {
        let course = |mark: &Mark| {
            let Shape::Curve(points) = &mark.shape else { return None };
            let end = |(x, it): &(f64, Estimate)| {
                format!("{} at {}", self.y.say(&context.formatter, it), significant(*x, 4))
            };
            let mut known = points.iter().filter(|point| point.1.position().is_some());
            let ends: Vec<_> = [known.next(), known.next_back()].into_iter().flatten().map(end).collect();
            (!ends.is_empty()).then(|| format!(" {}: {}.", mark.name(), ends.join(", and ")))
        };
        let courses: String = self.marks.iter().filter(|mark| mark.bold).filter_map(course).collect();
        format!("{what}, against “{}”.{courses}", self.x.label)
    }
}

impl Figure {
    /// `what` names the quantity on y.
    pub fn of_curves(context: &Context, what: &str, panel: Panel) -> Self {
        let summary = panel.curves_in_words(context, what);
        Self::of(panel, summary)
    }
}
