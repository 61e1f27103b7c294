//! gen_1 and gen_cv, trial by trial.

use super::{folds, ideal, rows};
use crate::figure::histogram::{Histogram, reach};
use crate::figure::prelude::*;
use crate::problem::traced;
use crate::tally::{KEPT_TRIALS, names};

const BINS: usize = 61;

pub fn kind() -> FigureKind {
    let caption = "The histograms show each ⟦trial⟧’s estimate minus the ⟦true error⟧. Less spread is better. The \
        dashed curve is for ⟦independent folds⟧.";
    FigureKind::new("histograms", Place::Side, "Distance from the true error", caption, |context| {
        build(context, Layers::Ideal)
    })
}

pub fn holdout() -> FigureKind {
    let caption =
        "The histogram has one value from each ⟦trial⟧: the score of one ⟦holdout⟧ minus the ⟦true error⟧.";
    FigureKind::new(
        "holdout",
        Place::Aside,
        "How far one holdout is from the true error",
        caption,
        |context| build(context, Layers::Holdout),
    )
}

pub fn averaging() -> FigureKind {
    let caption = "Each ⟦trial⟧ gives one value to each histogram: the estimation error of one ⟦holdout⟧, and that \
                   of all the ⟦folds⟧ together.";
    FigureKind::new("averaging", Place::Aside, "Averaging the folds reduces the spread", caption, |context| {
        build(context, Layers::Folds)
    })
}

/// The last layer that is drawn. The lesson adds them one at a time.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Layers {
    Holdout,
    Folds,
    Ideal,
}

/// gen_2 has the distribution of gen_1, and steadies the range while trials are few.
fn misses_reach(run: &Run) -> f64 {
    reach(rows(run).iter().flat_map(|row| [row[0], row[1]]))
}

fn build(context: &Context, layers: Layers) -> Option<Figure> {
    // The lesson's sliders are meant to change the width, so its axis is that of one fixed split, or wider.
    let usual =
        context.experiment.scenario.run_query().with("k", "10").with("n", "20").with("trials", "2000");
    let usual = (layers < Layers::Ideal).then(|| context.view.detailed(&usual)).flatten();
    let run = context.main()?;
    let reach = misses_reach(run).max(usual.filter(|run| run.trials() > 0).map_or(0.0, misses_reach));
    let (rows, k) = (rows(run), folds(context.experiment));
    let column = |index: usize| rows.iter().map(move |row| row[index]);
    let [holdout, cv] = [0, 2].map(|index| Histogram::of(column(index), reach, BINS));

    let (count, trials) = (rows.len() as f64, counted(rows.len() as u64, "trial"));
    let with_folds = layers >= Layers::Folds;
    let variance =
        ideal(run.estimates(), if with_folds { k } else { 1.0 }).position().filter(|_| count >= 10.0);
    let bell = |variance: f64, x: f64| cv.normal_count(count, variance, x);
    // The axis leaves room for the next few doublings, so that the bars are seen to fill it.
    let room =
        libm::pow(4.0, (libm::log2(count.max(64.0)) / 2.0).ceil()).min(run.budget.min(KEPT_TRIALS) as f64);
    let height = |bin: usize| holdout.counts[bin].max(if with_folds { cv.counts[bin] } else { 0.0 });
    let tallest = (0..BINS).map(height).fold(1.0, f64::max);
    let expected = variance.map_or(8.0, |variance| bell(variance, 0.0).min(1.5 * tallest) * room / count);
    let y = Axis::hidden().range(0.0, 1.05 * tallest.max(expected));
    let x = Axis::linear(&format!("Estimate minus ⟦true error⟧, in {trials}")).range(-reach, reach);
    let mut panel = Panel::new(x, y).with_legend();
    panel.marks.extend(holdout.marks(Ink::Holdout, "One ⟦holdout⟧"));
    if with_folds {
        panel.marks.extend(cv.marks(Ink::Fold, &format!("⟦{k}-fold|k-fold⟧")));
    }
    if layers == Layers::Ideal {
        let curve =
            variance.map_or(Vec::new(), |variance| traced((-reach, reach), 161, |x| bell(variance, x)));
        let curve = curve.into_iter().filter(|point| point[1] > 2e-3 * tallest).collect();
        panel.add(Mark::line(curve, Ink::Ideal).dashed().size(1.8).label("⟦If independent⟧"));
    }

    let shares = |bin: usize| [&holdout, &cv].map(|histogram| Estimate::share(histogram.counts[bin], count));
    for bin in 0..BINS {
        let [one, all] = shares(bin);
        let text = Formatter::noted(|formatter| {
            let one = formatter.percent(&one);
            let second =
                if with_folds { format!("\n{k}-fold: {}", formatter.percent(&all)) } else { String::new() };
            format!("Share of trials near {}\nOne holdout: {one}{second}", significant(cv.centre(bin), 2))
        });
        panel.add(Mark::tip([cv.centre(bin), height(bin)], text));
    }
    let drawn = 1 + usize::from(with_folds);
    let rows = (0..BINS).map(|bin| (cv.centre(bin), shares(bin).into_iter().take(drawn).map(Cell::Estimate)));
    let table =
        Table::keyed(&["Centre of the bin", "Share for one holdout", "Share for k-fold"][..=drawn], rows);
    let say = |quantity| context.formatter.say(run.estimates().get(quantity));
    let one = say(names::VAR_GEN_1);
    let second = if with_folds {
        format!(", and {} for ⟦{k}-fold|k-fold⟧", say(names::VAR_GEN_CV))
    } else {
        String::new()
    };
    let summary = format!(
        "The estimate minus the true error, in {trials}. Its ⟦variance⟧ is {one} for one ⟦holdout⟧{second}."
    );
    Some(Figure::of(panel, summary).with_table(table))
}
