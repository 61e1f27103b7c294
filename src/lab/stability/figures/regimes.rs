//! β against the size of the training set, for one learner of each kind.

use crate::figure::prelude::*;
use crate::scenario::Query;
use crate::scenario::params::{MAX_SEED, TRIALS};
use crate::tally::{log_log_slope, names};

/// Odd, so that a vote cannot tie.
const SIZES: [f64; 6] = [9.0, 19.0, 41.0, 81.0, 161.0, 321.0];
const TICKS: [f64; 6] = [10.0, 20.0, 40.0, 80.0, 160.0, 320.0];
/// The slope is fitted to the sizes from this one up.
const FITTED_FROM: f64 = 41.0;
const USUAL_SHARE: f64 = 0.25;

/// Each with its share of the trials: where a change is rare, it takes more to see one.
const REGIMES: [(&str, &str, Ink, f64); 4] = [
    ("Most common class", "learner=majority", Ink::Alarm, 1.0),
    ("3 neighbours", "learner=knn&t=3", Ink::Holdout, USUAL_SHARE),
    ("⟦Ridge⟧", "learner=ridge", Ink::Bound, USUAL_SHARE),
    ("Best threshold on a grid", "learner=erm&grid=32&noise=0", Ink::Ideal, 4.0),
];

pub fn kind() -> FigureKind {
    let caption = "The steeper a line, the faster that ⟦learner⟧ becomes ⟦stable⟧ as data is added. A slope of \
        −1 means that ⟦β⟧ falls as 1/N. The thick line is your learner.";
    FigureKind::new("regimes", Place::Side, "How fast β falls with more data", caption, build)
}

/// With two folds, N is n. Each size has its own seed, so that the errors in the fit are independent.
fn along<'a>(context: &'a Context, base: &Query, share: f64) -> Sweep<'a> {
    let trials = plain((context.experiment.trials as f64 * share).ceil().min(TRIALS.max));
    let base = base.clone().with("lab", "stability").with("k", "2").with("trials", &trials);
    Sweep::new(context, "n", "Training examples, N", &SIZES, |size| {
        let seed = (context.experiment.seed + size as u64) % MAX_SEED as u64;
        context.view.light(&base.clone().with("n", &plain(size)).with("seed", &seed.to_string()))
    })
}

fn build(context: &Context) -> Option<Figure> {
    let fixed = REGIMES.map(|(name, scenario, ink, share)| {
        (name, along(context, &Query::parse(scenario).unwrap_or_default(), share), ink)
    });
    let own =
        ("Your ⟦learner⟧", along(context, &context.experiment.scenario.run_query(), USUAL_SHARE), Ink::Fold);
    context.main()?;
    let settings =
        |sweep: &Sweep| Some(sweep.runs.last()?.1.experiment.scenario.run_query().without("trials"));
    let is_own = |sweep: &Sweep| settings(sweep) == settings(&own.1);

    let mut panel =
        Panel::new(own.1.x.clone().ticks(TICKS.into()), Axis::log("⟦β⟧ (log scale)")).with_legend();
    let is_listed = fixed.iter().any(|regime| is_own(&regime.1));
    for (name, sweep, ink) in fixed.iter().chain((!is_listed).then_some(&own)) {
        let betas = sweep.series(names::BETA);
        let label = match log_log_slope(&betas[betas.partition_point(|point| point.0 < FITTED_FROM)..]) {
            // A finite class falls exponentially, so it has no one slope.
            slope if slope.position().is_none() || *name == REGIMES[3].0 => (*name).to_owned(),
            slope => format!("{name}: slope {}", context.formatter.say(&slope)),
        };
        panel.add(Mark::curve(betas, *ink).bold().label(label).size(if is_own(sweep) { 3.0 } else { 1.4 }));
    }
    Some(Figure::of_curves(context, "⟦β⟧", panel))
}
