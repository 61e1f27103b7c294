//! The error of each percentile on its own, against that of the mean.

use super::variants::{HOLDOUT, Variants};
use super::{INK_A, INK_B};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::ErrorKind;
use crate::lab::nfl::names::{A, B};

pub fn kind() -> FigureKind {
    let caption = "Each dot is the error of one ⟦percentile⟧ of the sample, used as an estimate of the centre. The \
        middle dot is the median. The flat line is the error of the mean. Lower is better.";
    FigureKind::new("percentiles", Place::Aside, "Every percentile compared with the mean", caption, build)
}

/// Its own run has the mean as A and the median as B.
fn variants<'a>(context: &'a Context) -> Variants<'a> {
    Variants::new(context, &[HOLDOUT, ("k", "1"), ("a", "mean"), ("b", "p50")], 0.02)
}

pub fn headline(context: &Context) -> Option<Headline> {
    let run = variants(context).run(&[])?;
    let measure = ErrorKind::of([&run.experiment]);
    let [mean, median] = [A, B].map(|error| measure.get(run.estimates(), error));
    let title = Outcome::between((run, median), (run, mean)).sentence(
        "Whether the mean beats the median",
        "Here the mean of all the points has a lower error than their median.",
        "Here the median of the points has a lower error than their mean.",
    );
    let [mean, median] = [mean, median].map(|error| context.formatter.say(error));
    Some(Headline::new(
        title,
        format!("{}: {mean} for the mean, and {median} for the median.", measure.label()),
    ))
}

fn build(context: &Context) -> Option<Figure> {
    // A run measures two estimators, so the 101 percentiles and the mean take 51.
    let variants = variants(context);
    let pair = |low: u32| variants.run(&[("a", &format!("p{low}")), ("b", &format!("p{}", 100 - low))]);
    let runs: Vec<_> = (0..50).map(pair).chain([variants.run(&[])]).collect();
    let (centre, Headline { title, detail, .. }) = (runs[50]?, headline(context)?);
    let measure = ErrorKind::of([&centre.experiment]);
    let error = |at: usize| {
        let (run, whose) = if at < 50 { (runs[at], A) } else { (runs[100 - at], B) };
        Some((at as f64, measure.get(run?.estimates(), whose).clone()))
    };
    let mut panel = Panel::new(Axis::linear("⟦Percentile⟧").range(-1.0, 101.0), Axis::log(measure.label()));
    panel.add(
        Mark::curve((0..=100).filter_map(error).collect(), INK_B).size(1.0).bold().label("⟦Percentiles⟧"),
    );
    let level = [0.0, 100.0].map(|at| (at, measure.get(centre.estimates(), A).clone()));
    panel.add(Mark::curve(level.into(), INK_A).size(2.4).label("The mean"));
    Some(Figure::of(panel, detail).with_finding(title))
}
