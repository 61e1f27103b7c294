//! β against the size of the training set, for one learner of each kind.

use super::model;
use crate::figure::prelude::*;
use crate::scenario::Query;
use crate::scenario::params::{MAX_SEED, TRIALS};
use crate::tally::{log_log_slope, names};

/// Odd, so that a vote cannot tie.
const SIZES: [f64; 6] = [9.0, 19.0, 41.0, 81.0, 161.0, 321.0];
/// The slope is fitted to the sizes from this one up.
const FITTED_FROM: f64 = 41.0;
const USUAL_SHARE: f64 = 0.25;

/// Each with its share of the trials: where a change is rare, it takes more to see one.
const REGIMES: [(&str, &str, Ink, f64); 4] = [
    ("Majority", "learner=majority", Ink::Alarm, 1.0),
    ("Neighbours", "learner=knn", Ink::Holdout, USUAL_SHARE),
    ("⟦Ridge⟧", "learner=ridge", Ink::Bound, USUAL_SHARE),
    ("Finite class", "learner=erm&grid=32&noise=0", Ink::Ideal, 4.0),
];

pub fn kind() -> FigureKind {
    let caption = "For large N, theory gives slopes of −½ for a majority vote, −1 for ⟦nearest neighbours⟧ and −2 for a ⟦regularised⟧ ⟦learner⟧; \
                   a finite class without noise falls faster than any power. Slopes are fitted from N = 41 up, \
                   which is not yet large: they can be steeper.";
    FigureKind::new("regimes", Place::Below, "How fast β falls with more data", caption, build)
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
        ("This ⟦learner⟧", along(context, &context.experiment.scenario.run_query(), USUAL_SHARE), Ink::Fold);
    context.main()?;
    let settings =
        |sweep: &Sweep| Some(sweep.runs.last()?.1.experiment.scenario.run_query().without("trials"));
    let is_own = |sweep: &Sweep| settings(sweep) == settings(&own.1);
    let title = model(context.experiment).validator.algorithm.title();

    let mut panel = Panel::new(own.1.x.clone(), Axis::log("⟦Mean-square stability⟧, β"));
    let (mut summary, is_listed) = (Vec::new(), fixed.iter().any(|regime| is_own(&regime.1)));
    for (name, sweep, ink) in fixed.iter().chain((!is_listed).then_some(&own)) {
        let betas = sweep.series(names::BETA);
        let slope = match log_log_slope(&betas[betas.partition_point(|point| point.0 < FITTED_FROM)..]) {
            _ if *name == REGIMES[3].0 => "no power law".to_owned(),
            slope if slope.position().is_some() => format!("slope {}", context.formatter.say(&slope)),
            _ => "no slope yet".to_owned(),
        };
        summary.push(format!("{}: {slope}.", if *ink == Ink::Fold { title } else { name }));
        let label = if context.is_narrow() { format!("{name}, {slope}") } else { format!("{name}\n{slope}") };
        panel.add(Mark::curve(betas, *ink).bold().label(label).size(if is_own(sweep) { 3.0 } else { 1.6 }));
    }
    Some(Figure::of(panel, summary.join(" ")))
}
