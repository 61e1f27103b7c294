//! One data set, held out in several ways and then fold by fold.

use crate::figure::lesson::{AGAIN, or_note};
use crate::figure::prelude::*;
use crate::figure::turns::{MOST_FOLDS, Turns, figure};
use crate::resample::{Grouped, Holdout, KFold};
use crate::study::example_fits::ExampleFits;

const HOLDOUTS: u64 = 6;

pub fn holdouts() -> FigureKind {
    let caption = "Each row of blocks is one random split of the same points. Each block is one point.";
    FigureKind::new(
        "holdouts",
        Place::Aside,
        "Six different test sets from the same points",
        caption,
        |context| or_note(random_holdouts(context)),
    )
    .animated(10.0, &[AGAIN])
}

pub fn folds() -> FigureKind {
    let caption = "Each row of blocks uses a different ⟦fold⟧ as the ⟦test set⟧. Each block is one point.";
    FigureKind::new("turns", Place::Aside, "Each fold is the test set once", caption, |context| {
        or_note(k_fold(context))
    })
    .animated(10.0, &[AGAIN])
}

fn random_holdouts(context: &Context) -> Option<Figure> {
    let mut example = ExampleFits::first(context.experiment)?;
    let (count, share) = (example.sample.len(), context.experiment.scenario.number("test").unwrap_or(0.2));
    // 0.2 of 50 is a hair over 10 in floating point.
    let size = ((share * count as f64 - 1e-9).ceil() as usize).clamp(1, 3 * count / 4);
    let rounds: Vec<_> = (0..HOLDOUTS).map(|round| example.splits(&Holdout { size }, round)).collect();
    let (fits, _) = example.cross_validate(rounds.iter().map(|splits| splits.get(0)))?;
    let titles = (1..=HOLDOUTS).map(|number| format!("Split {number}")).collect();
    let (data, truth) = (example.data_set(), example.refit()?.1);
    Some(figure(context, Turns { data, fits, titles, inner_folds: 1, mean: None, truth }))
}

fn k_fold(context: &Context) -> Option<Figure> {
    let (scenario, mut example) = (&context.experiment.scenario, ExampleFits::first(context.experiment)?);
    let k = (scenario.number("k").unwrap_or(5.0) as usize).min(example.sample.len());
    let splits = match scenario.text("schemes") {
        _ if k > MOST_FOLDS => return None,
        "grouped" => example.splits(&Grouped { k, balanced: false }, 0),
        _ => example.splits(&KFold { k }, 0),
    };
    let (fits, mean) = example.cross_validate(splits.iter())?;
    let titles = (1..=fits.len()).map(|number| format!("⟦Fold⟧ {number}")).collect();
    let (data, truth) = (example.data_set(), example.refit()?.1);
    Some(figure(context, Turns { data, fits, titles, inner_folds: 1, mean: Some(mean), truth }))
}
