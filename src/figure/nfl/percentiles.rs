//! The error of each percentile on its own, against that of the mean.

use super::measure::Measure;
use super::survey::{HOLDOUT, Survey};
use super::{INK_A, INK_B, contest};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Headline, Place};
use crate::scenario::counted;
use crate::study::nfl::names::{A, B};
use crate::tally::{Estimate, Side, Voice};

pub fn kind() -> FigureKind {
    let caption = "Of 101 sorted points each is a percentile, and their average is the mean. Mixing can beat the best \
                   ingredient with no fresh data.";
    FigureKind::new("percentiles", Place::Below, "Every percentile against the mean", caption, build)
}

struct Errors {
    measure: Measure,
    mean: Estimate,
    percentiles: Vec<(f64, Estimate)>,
}

impl Errors {
    /// A run measures two estimators, so the 101 percentiles and the mean take 51.
    fn of(context: &Context) -> Option<Self> {
        let seconds = if context.experiment.scenario.text("show") == "percentiles" { 0.02 } else { 0.004 };
        let survey = Survey::new(context, &[HOLDOUT, ("k", "1"), ("a", "mean"), ("b", "p50")], seconds);
        let centre = survey.run(&[]);
        let pair = |low: u32| {
            Some((
                f64::from(low),
                survey.run(&[("a", &format!("p{low}")), ("b", &format!("p{}", 100 - low))])?,
            ))
        };
        let pairs: Vec<_> = (0..50).filter_map(pair).collect();
        let (measure, centre) = (Measure::of([&centre?.experiment]), centre?.estimates());
        let lower = pairs.iter().map(|(low, run)| (*low, measure.get(run.estimates(), A).clone()));
        let upper =
            pairs.iter().rev().map(|(low, run)| (100.0 - low, measure.get(run.estimates(), B).clone()));
        let percentiles = lower.chain([(50.0, measure.get(centre, B).clone())]).chain(upper).collect();
        Some(Self { measure, mean: measure.get(centre, A).clone(), percentiles })
    }

    fn beaten(&self) -> usize {
        self.percentiles
            .iter()
            .filter(|percentile| percentile.1.against_other(&self.mean) == Side::Above)
            .count()
    }

    fn median(&self) -> &Estimate {
        &self.percentiles[self.percentiles.len() / 2].1
    }

    fn summary(&self, voice: &Voice) -> String {
        format!(
            "{}: {} for the mean, and {} for the median.",
            self.measure.label(),
            voice.say(&self.mean),
            voice.say(self.median())
        )
    }
}

pub fn headline(context: &Context) -> Option<Headline> {
    let errors = Errors::of(context)?;
    let (n, beaten, all) = (contest(context.experiment).n, errors.beaten(), errors.percentiles.len());
    let how_many = if beaten == all { "every one".to_owned() } else { beaten.to_string() };
    let title =
        format!("The mean of {} clearly beats {how_many} of {all} percentiles.", counted(n as u64, "point"));
    Some(Headline { title, detail: errors.summary(&context.voice), caution: None })
}

fn build(context: &Context) -> Option<Figure> {
    let errors = Errors::of(context)?;
    let mut panel =
        Panel::new(Axis::linear("Percentile").range(-1.0, 101.0), Axis::log(errors.measure.label()));
    let summary = errors.summary(&context.voice);
    panel
        .add(Mark::upright(50.0, Ink::Rule).label(format!("Median: {}", context.voice.say(errors.median()))));
    let level = vec![(0.0, errors.mean.clone()), (100.0, errors.mean)];
    panel.add(Mark::curve(errors.percentiles, INK_B).size(1.0).bold().label("One\npercentile"));
    panel.add(Mark::curve(level, INK_A).size(2.4).label("The mean"));
    Some(Figure::of(panel, summary))
}
