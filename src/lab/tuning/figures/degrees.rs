//! Choosing a degree on one data set: by its score, with the truth shown beside it, and inside each fold.

use super::study;
use crate::figure::lesson::{AGAIN, or_note, pair};
use crate::figure::prelude::*;
use crate::figure::turns::{self, MOST_FOLDS, Turns};
use crate::lab::tuning::{Fit, TuningScene};
use crate::study::example_fits::DataSet;
use crate::study::{Replay, Study};

const MOST_CANDIDATES: usize = 16;
/// Nominal nanoseconds. The trial is run on the page's own thread, in every frame.
const SLOWEST_TRIAL: f64 = 2e7;

pub fn choice() -> FigureKind {
    let caption =
        "Each ⟦degree⟧ is cross-validated on the same points. The ring marks the lowest ⟦CV score⟧.";
    FigureKind::new("degrees", Place::Aside, "Trying each degree in turn", caption, |context| {
        or_note(build(context, false))
    })
    .animated(10.0, &[AGAIN])
}

pub fn winner() -> FigureKind {
    let caption =
        "The ring marks the lowest ⟦CV score⟧. The arrow points to the ⟦true error⟧ of that ⟦degree⟧.";
    FigureKind::new("winner", Place::Aside, "CV score and true error on one data set", caption, |context| {
        or_note(build(context, true))
    })
}

pub fn nesting() -> FigureKind {
    let caption = "In each row, the shades of grey are the inner ⟦folds⟧, which choose the ⟦degree⟧. The orange fold \
                   only tests that choice.";
    FigureKind::new("nesting", Place::Aside, "Choosing a degree without the test fold", caption, |context| {
        or_note(nested(context))
    })
    .animated(10.0, &[AGAIN])
}

/// The run's first trial, so that every step of a lesson has the same data set.
fn first_trial(context: &Context) -> Option<(DataSet, TuningScene)> {
    let (study, experiment) = (study(context), context.experiment);
    let is_small = study.grid.values.len() <= MOST_CANDIDATES && experiment.study.cost() < SLOWEST_TRIAL;
    let query = (is_small && study.grid.param.key == "degree").then(|| experiment.scenario.run_query())?;
    let Study::Simulation(mut own) = Experiment::checked(&query, &experiment.supplied).ok()?.study else {
        return None;
    };
    let scene = own.replay(experiment.seed, &mut Replay::default()).ok()?;
    let scene = scene.get::<TuningScene>().filter(|scene| !scene.outer_fits.is_empty())?.clone();
    Some((
        DataSet { stage: scene.stage.clone(), examples: scene.examples.clone(), groups: Vec::new() },
        scene,
    ))
}

fn nested(context: &Context) -> Option<Figure> {
    let (study, (data, scene)) = (study(context), first_trial(context)?);
    let degrees = scene.outer.iter().map(|outer| study.grid.values[outer.pick]);
    let title = |(degree, fold)| format!("⟦Fold⟧ {fold}: degree {degree}");
    let (titles, inner_folds) = (degrees.zip(1..).map(title).collect(), study.inner.min(MOST_FOLDS));
    let (fits, mean, truth) = (scene.outer_fits, Some(scene.nested), scene.fits[scene.pick].truth);
    (fits.len() == study.folding.k)
        .then(|| turns::figure(context, Turns { data, fits, titles, inner_folds, mean, truth }))
}

fn build(context: &Context, with_truth: bool) -> Option<Figure> {
    let (data, TuningScene { fits, pick, .. }) = first_trial(context)?;
    let (degrees, best) = (&study(context).grid.values, &fits[pick]);
    let (tried, chosen) = (context.turn_or_last(fits.len()).0, context.phase > 0.9);
    let shown = if chosen { pick } else { tried };

    let top =
        fits.iter().fold(best.truth, |top, fit| top.max(fit.score)).min(4.0 * best.score.max(best.truth));
    let x = Axis::linear("⟦Degree⟧").including(degrees[0] - 0.4);
    let x = x.including(degrees[degrees.len() - 1] + 0.4).ticks(degrees.clone());
    let mut chart = Panel::new(x, Axis::linear("Error").range(0.0, 1.15 * top)).with_legend();
    let mut plot = |label: &str, ink, error: fn(&Fit) -> f64| {
        let points: Vec<_> = (0..=tried).map(|index| [degrees[index], error(&fits[index])]).collect();
        chart.add(Mark::line(points.clone(), ink).size(2.4).label(label));
        chart.add(Mark::dots(points, ink).size(3.4));
    };
    match with_truth {
        true => plot("⟦True error⟧", Ink::Ideal, |fit| fit.truth),
        false => plot("⟦Training error⟧", Ink::Muted, |fit| fit.training),
    }
    plot("⟦CV score⟧", Ink::Fold, |fit| fit.score);
    let (at, [score, truth]) =
        ([degrees[pick], best.score], [best.score, best.truth].map(|x| significant(x, 2)));
    if chosen {
        chart.add(Mark::rings(vec![at], Ink::Text).size(9.0));
    }

    let rows = degrees.iter().zip(&fits).map(|(&degree, fit)| [degree, fit.training, fit.score, fit.truth]);
    let table = Table::of_numbers(["Degree", "Training error", "Score", "True error"], rows);
    let summary = format!("On this data set ⟦degree⟧ {} has the lowest score, {score}", degrees[pick]);
    if with_truth {
        let real = [at[0], best.truth];
        chart.add(Mark::new(Shape::Arrow([at, real]), Ink::Text));
        // No line passes below the lowest point of both.
        let lowest = fits.iter().fold(at[1], |lowest, fit| lowest.min(fit.truth));
        let side = [Align::Left, Align::Centre, Align::Right][3 * pick / fits.len()];
        for (down, words, ink) in [
            (24.0, format!("Lowest CV score: {score}"), Ink::Fold),
            (44.0, format!("Its ⟦true error⟧: {truth}"), Ink::Ideal),
        ] {
            chart.add(Mark::text([at[0], lowest], side, [0.0, down], words, ink).size(15.0).bold());
        }
        return Some(Figure::of(chart, format!("{summary}. Its ⟦true error⟧ is {truth}.")).with_table(table));
    }
    let mut stage = data.panel(&[], "");
    stage.add(Mark::line(fits[shown].sketch.clone(), Ink::Fold).size(3.0));
    stage.note = format!("⟦Degree⟧ {}{}", degrees[shown], if chosen { " is chosen" } else { "" });
    Some(pair(context, [(1.0, stage), (1.2, chart)], summary + ".").with_table(table))
}
