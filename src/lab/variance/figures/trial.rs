//! One trial: each fold takes its turn, and leaves its gen_i.

use super::{folds, model};
use crate::figure::prelude::*;
use crate::lab::variance::{FoldFit, FoldsScene};
use crate::tally::names;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let picture = match (experiment.rows(), || model(experiment).problem.stage()) {
        (Some(rows), _) if !rows.target().classes.is_empty() => " Mistakes are shaded red.".to_owned(),
        (None, stage) if !stage().truth.is_empty() => {
            format!(" The dashed line is the {}.", stage::truth_name(&stage()).to_lowercase())
        }
        _ => String::new(),
    };
    let caption = format!(
        "Each blue curve is a model trained without one ⟦fold⟧.{picture} Each bar, ⟦gen_i⟧, is a model’s score on \
         its fold minus its ⟦true error⟧, and their average is ⟦gen_cv⟧.{}",
        stage::slice_remark(experiment)
    );
    let seconds = (1.1 * folds(experiment)).clamp(4.0, 12.0);
    FigureKind::new("trial", Place::Side, "One trial, fold by fold", &caption, build)
        .animated(seconds, &[NEXT_TRIAL])
}

/// `current` is the fold whose turn it is, and how far through it; None once all have had theirs.
fn examples(scene: &FoldsScene, current: Option<(usize, f64)>) -> Panel {
    let placed = |index: usize| {
        let points: Vec<_> = scene.fitted[index].tested.iter().map(|tested| tested.at).collect();
        stage::spread(&scene.stage, &points, index * points.len())
    };
    let resting = (0..scene.fitted.len()).filter(|&index| current.is_none_or(|(at, _)| at != index));
    let training: Vec<_> =
        resting.flat_map(placed).chain(stage::spread(&scene.stage, &scene.others, 0)).collect();
    let radius = stage::radius(training.len());
    let mut panel = stage::panel(&scene.stage, training, &scene.classes, radius);
    // The caption names the true curve, since this small plot has no room for a legend.
    panel
        .marks
        .iter_mut()
        .filter(|mark| matches!(mark.shape, Shape::Line(_)))
        .for_each(|mark| mark.label.clear());
    let Some((index, progress)) = current else {
        panel.marks.extend(stage::all_fits(scene.fitted.iter().map(|fold| &fold.fit)));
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
    let least = (2.4 * spread).max(1e-12 * scene.fitted[0].error_rate).max(f64::MIN_POSITIVE);
    let reach = scene.fitted.iter().map(|fold| fold.gen_i().abs()).fold(least, f64::max);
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
            Mark::block([x - 0.36, 0.0], [x + 0.36, grown * fold.gen_i()], Ink::Holdout).opacity(opacity),
        );
        let [score, rate, miss] =
            [fold.score, fold.error_rate, fold.gen_i()].map(|value| significant(value, 3));
        panel.add(Mark::tip(
            [x, fold.gen_i()],
            format!("Fold {x}: mean loss {score}\nTrue error {rate}\ngen_{x} = {miss}"),
        ));
    }
    panel.note = match current {
        Some((index, _)) => format!("gen_{} = {}", index + 1, significant(scene.fitted[index].gen_i(), 2)),
        None => {
            panel.add(Mark::level(scene.gen_cv, Ink::Fold).size(2.6));
            format!("⟦gen_cv⟧ = {}", significant(scene.gen_cv, 2))
        }
    };
    panel
}

fn build(context: &Context) -> Option<Figure> {
    let (trial, scene) = context.scene::<FoldsScene>()?;
    let current = context.turn(scene.fitted.len(), 0.9);
    let spread =
        context.main().and_then(|run| run.estimates().get(names::VAR_GEN_1).position()).unwrap_or(0.0).sqrt();
    let (k, mut examples) = (folds(context.experiment), examples(scene, current));
    examples.note = match current {
        // The key to the classes needs the room.
        _ if context.is_narrow() && !scene.classes.is_empty() => String::new(),
        Some((index, _)) => format!("⟦Fold⟧ {} of {k} ⟦held out⟧", index + 1),
        None => format!("⟦Trial⟧ {}: every ⟦fold⟧’s fit", trial + 1),
    };
    let row =
        |(fold, i): (&FoldFit, u32)| [i.into(), fold.score, fold.error_rate, fold.gen_i(), scene.gen_cv];
    let columns = ["Fold", "Mean loss", "True error", "gen_i", "gen_cv"];
    let table = Table::of_numbers(columns, scene.fitted.iter().zip(1..).map(row));
    let [first, mean] = [scene.fitted[0].gen_i(), scene.gen_cv].map(|value| significant(value, 3));
    let summary = format!(
        "In ⟦trial⟧ {}, ⟦gen_1⟧ is {first}, and ⟦gen_cv⟧, the mean over {k} ⟦folds⟧, is {mean}.",
        trial + 1
    );
    let panels = vec![(1.75, examples), (1.0, misses(scene, current, k, spread))];
    Some(Figure::beside(panels, summary).with_table(table))
}
