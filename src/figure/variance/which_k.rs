//! The CV score itself as an estimate of the refitted model's error, along k at fixed m. Not the paper's quantity.

use super::model;
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::enough_folds::{enough, typical_misses};
use crate::figure::{Context, FigureKind, Place, series, why_empty};
use crate::study::Experiment;
use crate::tally::{Estimate, Z_95};

pub fn kind(experiment: &Experiment) -> FigureKind {
    let caption = format!(
        "Not the paper's quantity. Here the same m = {} examples are split in different ways, and the CV score is judged \
         as an estimate of the error of the model refitted on all of them. Small k trains on fewer examples, so it \
         tends to be pessimistic.",
        model(experiment).sizes.total()
    );
    FigureKind::new(
        "which-k",
        Place::Wide,
        "Beyond the paper: which k, and is leave-one-out noisier?",
        &caption,
        build,
    )
}

/// Whether `a` is clearly above `b`. The runs share their examples, so adding their variances is cautious.
fn exceeds(a: &Estimate, b: &Estimate) -> bool {
    a.pair().zip(b.pair()).is_some_and(|(a, b)| a.0 - b.0 > Z_95 * a.1.hypot(b.1))
}

fn on_folds(misses: &[(f64, Estimate)]) -> String {
    match enough(misses).filter(|_| misses.len() > 1) {
        Some(at) if at + 1 == misses.len() => format!("More folds still gain at k = {}", misses[at].0),
        Some(at) => format!("No clear gain past k = {}", misses[at].0),
        None => "No two values of k measured".to_owned(),
    }
}

fn on_leave_one_out(variances: &[(f64, Estimate)], total: f64) -> String {
    let defined = variances.iter().filter_map(|point| Some((point.1.interval()?.1, point)));
    let steadiest = defined.min_by(|a, b| a.0.total_cmp(&b.0)).map(|least| least.1);
    match variances.last().filter(|last| last.0 == total && last.1.se.is_some()).zip(steadiest) {
        None => "Leave-one-out not measured".to_owned(),
        Some((last, steadiest)) if exceeds(&last.1, &steadiest.1) => {
            format!("Leave-one-out is noisier than k = {}", steadiest.0)
        }
        Some(_) => "Leave-one-out is not clearly noisier".to_owned(),
    }
}

fn build(context: &Context) -> Option<Figure> {
    let total = model(context.experiment).sizes.total();
    let along = context.experiment.along("k", Some(total));
    let points = context.other_splits(total);
    context.main()?;
    let [errors, variances, biases] =
        ["mse_refit", "var_score", "bias_refit"].map(|name| series(&points, name));
    let advice = [on_folds(&typical_misses(&points)), on_leave_one_out(&variances, total as f64)];
    let x = || {
        Axis::swept(
            &format!("Folds, k ({total} is leave-one-out)"),
            along.iter().map(|point| point.0).collect(),
        )
    };

    let mut spread = Panel::new(x(), Axis::linear("").including(0.0));
    spread.message = why_empty(errors.iter().map(|point| &point.1));
    spread.add(Mark::curve(variances, Ink::Muted).dashed().bold().label("Variance of the score"));
    spread.add(Mark::curve(errors, Ink::Fold).bold().label("Mean squared error"));
    let mut bias = Panel::new(x(), Axis::linear(""));
    bias.add(Mark::level(0.0, Ink::Muted).size(1.0));
    bias.add(Mark::curve(biases, Ink::Alarm).bold().label("Bias"));
    let summary = format!("By mean squared error: {}. By variance: {}.", advice[0], advice[1]);
    [bias.note, spread.note] = advice;
    (spread.legend, bias.legend) = (true, true);
    let arrange = if context.is_narrow() { Figure::stacked } else { Figure::beside };
    Some(arrange(vec![(1.4, spread), (1.0, bias)], summary))
}
