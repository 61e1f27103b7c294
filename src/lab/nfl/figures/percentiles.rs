//! The error of each percentile on its own, against that of the mean.

use super::survey::{HOLDOUT, Survey};
use super::{INK_A, INK_B, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::estimator::Estimator;
use crate::lab::nfl::measure::Measure;
use crate::lab::nfl::names::{A, B};

pub fn kind() -> FigureKind {
    let caption = "Each dot is the error of one ⟦percentile⟧ of the sample, used as an estimate of the centre. The \
                   level line is the error of the sample’s mean.";
    FigureKind::new("percentiles", Place::Below, "Every percentile against the mean", caption, build)
}

/// An estimator's error, with the run that measured it.
type Measurement<'a> = (&'a Run, &'a Estimate);

struct Errors<'a> {
    measure: Measure,
    mean: Measurement<'a>,
    percentiles: Vec<(f64, Measurement<'a>)>,
}

impl<'a> Errors<'a> {
    /// A run measures two estimators, so the 101 percentiles and the mean take 51.
    fn of(context: &'a Context<'a>) -> Option<Self> {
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
        let (centre, main, contest) = (centre?, context.main()?, contest(context.experiment));
        let measure = Measure::of([&centre.experiment]);
        // The scenario's own A and B have the errors that the main run gives them.
        let error = |estimator: Estimator, run: &'a Run, whose| {
            let own = [(&contest.a, A), (&contest.b, B)].into_iter().find(|own| *own.0 == estimator);
            let (run, whose) = own.map_or((run, whose), |own| (main, own.1));
            (run, measure.get(run.estimates(), whose))
        };
        let lower = pairs.iter().map(|&(low, run)| (low, run, A));
        let upper = pairs.iter().rev().map(|&(low, run)| (100.0 - low, run, B));
        let all = lower.chain([(50.0, centre, B)]).chain(upper);
        let percentiles =
            all.map(|(at, run, whose)| (at, error(Estimator::Percentiles(vec![at]), run, whose)));
        Some(Self { measure, mean: error(Estimator::Mean, centre, A), percentiles: percentiles.collect() })
    }

    /// How many percentiles have an error that stands so to the mean's.
    fn count(&self, outcome: Outcome) -> usize {
        self.percentiles.iter().filter(|it| Outcome::between(it.1, self.mean) == outcome).count()
    }

    fn median(&self) -> Measurement<'a> {
        let middle = self.percentiles.iter().find(|percentile| percentile.0 == 50.0);
        middle.expect("the median is always measured").1
    }

    fn summary(&self, formatter: &Formatter) -> String {
        format!(
            "{}: {} for the mean, and {} for the median.",
            self.measure.label(),
            formatter.say(self.mean.1),
            formatter.say(self.median().1)
        )
    }
}

pub fn headline(context: &Context) -> Option<Headline> {
    let errors = Errors::of(context)?;
    let mean = format!("mean of {}", counted(contest(context.experiment).n as u64, "point"));
    let (all, so_far) =
        (errors.percentiles.len(), if errors.count(Outcome::Unfinished) > 0 { " so far" } else { "" });
    let title = match [Outcome::Above, Outcome::Below].map(|outcome| errors.count(outcome)) {
        [0, 0] => {
            let outcome = Outcome::between(errors.median(), errors.mean);
            outcome.undecided("Whether the mean beats the ⟦percentiles⟧") + "."
        }
        [beaten, _] if beaten == all => format!("The {mean} clearly beats every one of {all} ⟦percentiles⟧."),
        [beaten, 0] => format!("The {mean} clearly beats {beaten} of {all} ⟦percentiles⟧{so_far}."),
        [_, better] => format!("The {mean} clearly loses to {better} of {all} ⟦percentiles⟧{so_far}."),
    };
    Some(Headline::new(title, errors.summary(&context.formatter)))
}

fn build(context: &Context) -> Option<Figure> {
    let errors = Errors::of(context)?;
    let mut panel =
        Panel::new(Axis::linear("⟦Percentile⟧").range(-1.0, 101.0), Axis::log(errors.measure.label()));
    let summary = errors.summary(&context.formatter);
    let median = format!("Median: {}", context.formatter.say(errors.median().1));
    panel.add(Mark::upright(50.0, Ink::Muted).size(1.0).opacity(0.5).label(median));
    let curve = errors.percentiles.iter().map(|(at, error)| (*at, error.1.clone()));
    panel.add(Mark::curve(curve.collect(), INK_B).size(1.0).bold().label("One\n⟦percentile⟧"));
    let level = [0.0, 100.0].map(|at| (at, errors.mean.1.clone()));
    panel.add(Mark::curve(level.into(), INK_A).size(2.4).label("The mean"));
    let finding = Outcome::between(errors.median(), errors.mean).sentence(
        "Whether the mean beats the median",
        "Here the mean has a lower error than the median.",
        "Here the median has a lower error than the mean.",
    );
    Some(Figure::of(panel, summary).with_finding(finding))
}
