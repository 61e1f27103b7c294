//! One trial: each fold takes its turn, and leaves its gen_i.

use super::{folds, model};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel, Table};
use crate::figure::{Context, FigureKind, NEXT_TRIAL, Place, eased, stage};
use crate::lab::variance::{FoldFit, FoldsScene};
use crate::study::Experiment;
use crate::tally::{names, significant};

pub fn kind(experiment: &Experiment) -> FigureKind {
    let picture = match experiment.rows() {
        Some(rows) if !rows.target().classes.is_empty() => {
            "(orange rings) while the rest give a boundary (blue). Mistakes are shaded red"
        }
        None if !model(experiment).problem.stage().truth.is_empty() => {
            "(orange) while the rest are fitted (blue); the truth is dashed"
        }
        _ => "(orange) while the rest are fitted (blue)",
    };
    let caption = format!(
        "Each ⟦fold⟧ in turn is ⟦held out⟧ {picture}. ⟦gen_i⟧ is the fold's mean ⟦loss⟧ minus the fit's ⟦true error⟧, and \
         ⟦gen_cv⟧ is their mean.{}",
        stage::slice_remark(experiment)
    );
    let seconds = (1.1 * folds(experiment)).clamp(4.0, 12.0);
    FigureKind::new("trial", Place::Side, "One trial, fold by fold", &caption, build)
        .animated(seconds, &[NEXT_TRIAL])
}

fn gen_i(fold: &FoldFit) -> f64 {
    fold.score - fold.error_rate
}

/// `current` is the fold whose turn it is, and how far through it; None once all have had theirs.
fn examples(scene: &FoldsScene, current: Option<(usize, f64)>) -> Panel {
    let mut panel = stage::panel(&scene.stage);
    let placed = |index: usize| {
        let points: Vec<_> = scene.fitted[index].tested.iter().map(|tested| tested.at).collect();
        stage::spread(&scene.stage, &points, index * points.len())
    };
    let resting = (0..scene.fitted.len()).filter(|&index| current.is_none_or(|(at, _)| at != index));
    let training: Vec<_> =
        resting.flat_map(placed).chain(stage::spread(&scene.stage, &scene.others, 0)).collect();
    let radius = (24.0 / (training.len() as f64).sqrt()).clamp(1.3, 3.2);
    panel.marks.splice(0..0, stage::examples(training, &scene.classes, radius));
    let Some((index, progress)) = current else {
        let fits =
            scene.fitted.iter().map(|fold| Mark::line(fold.fit.clone(), Ink::Fold).size(1.5).opacity(0.5));
        panel.marks.extend(fits);
        return panel;
    };
    let (fold, grown) = (&scene.fitted[index], eased(progress, 0.15, 0.55));
    panel.add(Mark::line(fold.fit.clone(), Ink::Fold).size(2.4));
    if !scene.classes.is_empty() {
        let losses: Vec<_> = fold.tested.iter().map(|tested| (tested.at, tested.loss)).collect();
        panel.marks.extend(stage::mistakes(&losses, radius + 5.5, 0.55 * grown));
        panel.add(Mark::rings(placed(index), Ink::Holdout).size(radius + 2.5));
        return panel;
    }
    for (&[x, y], tested) in placed(index).iter().zip(&fold.tested).filter(|it| it.1.loss > 0.0) {
        panel.add(Mark::line(vec![[x, y], [x, y + grown * (tested.prediction - y)]], Ink::Holdout).size(1.2));
    }
    panel.add(Mark::dots(placed(index), Ink::Holdout).size(radius + 1.2));
    panel
}

fn misses(scene: &FoldsScene, current: Option<(usize, f64)>, k: f64, spread: f64) -> Panel {
    let shown = scene.fitted.len() as f64;
    let reach = scene
        .fitted
        .iter()
        .map(|fold| gen_i(fold).abs())
        .fold(2.4 * spread, f64::max)
        .max(1e-12 * scene.fitted[0].error_rate)
        .max(f64::MIN_POSITIVE);
    let x = Axis::linear(if shown < k { "First ⟦folds⟧" } else { "⟦Fold⟧, i" })
        .range(0.3, shown + 0.7)
        .ticks(vec![1.0, shown]);
    let mut panel = Panel::new(x, Axis::linear("").including(-reach).including(reach));
    panel.add(Mark::level(0.0, Ink::Muted).size(1.0));
    let (reached, progress) = current.unwrap_or((scene.fitted.len(), 0.0));
    for (index, fold) in scene.fitted.iter().enumerate().take(reached + 1) {
        let (x, grown) =
            (index as f64 + 1.0, if index < reached { 1.0 } else { eased(progress, 0.45, 0.85) });
        let opacity = if index == reached || current.is_none() { 1.0 } else { 0.55 };
        panel.add(
            Mark::block([x - 0.36, 0.0], [x + 0.36, grown * gen_i(fold)], Ink::Holdout).opacity(opacity),
        );
        let [score, rate, miss] =
            [fold.score, fold.error_rate, gen_i(fold)].map(|value| significant(value, 3));
        panel.add(Mark::tip(
            [x, gen_i(fold)],
            format!("Fold {x}: mean loss {score}\nTrue error {rate}\ngen_{x} = {miss}"),
        ));
    }
    panel.note = match current {
        Some((index, _)) => format!("gen_{} = {}", index + 1, significant(gen_i(&scene.fitted[index]), 2)),
        None => {
            panel.add(Mark::level(scene.gen_cv, Ink::Fold).size(2.6));
            format!("⟦gen_cv⟧ = {}", significant(scene.gen_cv, 2))
        }
    };
    panel
}

fn build(context: &Context) -> Option<Figure> {
    let (trial, scene) = context.scene::<FoldsScene>()?;
    let position = context.phase / 0.9 * scene.fitted.len() as f64;
    let current = Some((position as usize, position.fract())).filter(|(at, _)| *at < scene.fitted.len());
    let spread =
        context.main().and_then(|run| run.estimates().get(names::VAR_GEN_1).position()).unwrap_or(0.0).sqrt();
    let (k, mut examples) = (folds(context.experiment), examples(scene, current));
    examples.note = match current {
        // The key to the classes needs the room.
        _ if context.is_narrow() && !scene.classes.is_empty() => String::new(),
        Some((index, _)) => format!("⟦Fold⟧ {} of {k} ⟦held out⟧", index + 1),
        None => format!("⟦Trial⟧ {}: every ⟦fold⟧'s fit", trial + 1),
    };
    let row = |(index, fold): (usize, &FoldFit)| {
        [index as f64 + 1.0, fold.score, fold.error_rate, gen_i(fold), scene.gen_cv].map(Into::into).into()
    };
    let table = Table::new(
        &["Fold", "Mean loss", "True error", "gen_i", "gen_cv"],
        scene.fitted.iter().enumerate().map(row),
    );
    let [first, mean] = [gen_i(&scene.fitted[0]), scene.gen_cv].map(|value| significant(value, 3));
    let summary = format!(
        "In ⟦trial⟧ {}, ⟦gen_1⟧ is {first}, and ⟦gen_cv⟧, the mean over {k} ⟦folds⟧, is {mean}.",
        trial + 1
    );
    Some(
        Figure::beside(vec![(1.75, examples), (1.0, misses(scene, current, k, spread))], summary)
            .with_table(table),
    )
}
