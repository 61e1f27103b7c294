//! One example is replaced, and the hypothesis and its losses move.

use crate::figure::histogram::reach;
use crate::figure::prelude::*;
use crate::lab::stability::ReplacementScene;
use crate::problem::LABELS;
use crate::tally::names;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let caption = "Drag the orange example, and the model is trained again. In the lower plot each dot is a test example. \
        ⟦β⟧ is the mean square of these changes, averaged over many replacements.";
    let caption = caption.to_owned() + stage::slice_remark(experiment);
    let kind = FigureKind::new("replace", Place::Lead, "Replace one training example", &caption, build);
    FigureKind { draggable: true, ..kind.animated(2.5, &[NEXT_TRIAL]) }
}

fn between(a: Xy, b: Xy, share: f64) -> Xy {
    [0, 1].map(|i| a[i] + share * (b[i] - a[i]))
}

/// One of N examples moves a regression by about 1/N, which for large N is too little to see.
fn magnification(training: usize) -> Option<f64> {
    [1000.0, 300.0, 100.0, 30.0, 10.0].into_iter().find(|factor| training as f64 >= 5.0 * factor)
}

fn examples(scene: &ReplacementScene, moved: f64, training: usize) -> Panel {
    let radius = (34.0 / (scene.others.len() as f64).sqrt()).clamp(1.6, 3.6);
    let mut panel =
        stage::panel(&scene.stage, stage::spread(&scene.stage, &scene.others, 0), &scene.classes, radius);
    let x_label = std::mem::take(&mut panel.x.label);
    let [before, after] = &scene.fits;
    panel.add(Mark::line(before.clone(), Ink::Muted).size(4.0).opacity(0.5).label("Before"));
    let morphs = before.len() == after.len() && before.iter().zip(after).all(|(a, b)| a[0] == b[0]);
    let towards = |share| before.iter().zip(after).map(|(&a, &b)| between(a, b, share)).collect();
    if let Some(factor) = magnification(training).filter(|_| morphs && scene.stage.y_range != LABELS) {
        let magnified = Mark::line(towards(factor * moved), Ink::Tight).size(1.6);
        panel.add(magnified.label(format!("Change magnified {factor} times")));
    }
    let now = if morphs { towards(moved) } else { after.clone() };
    panel.add(Mark::line(now, Ink::Fold).size(2.2).opacity(if morphs { 1.0 } else { moved }).label("After"));

    let at = between(scene.removed, scene.added, moved);
    panel.add(Mark::line(vec![scene.removed, at], Ink::Holdout).dotted().size(1.2));
    panel.add(Mark::rings(vec![scene.removed], Ink::Holdout).size(5.5).label("Removed"));
    panel.add(Mark::dots(vec![at], Ink::Holdout).size(7.0).label("Added"));
    panel.add(Mark::dots(vec![at], Ink::Holdout).size(14.0).opacity(0.2));
    let [x, y] = at.map(|value| significant(value, 3));
    panel.add(Mark::tip(at, format!("The new example\n{x_label}: {x}\n{}: {y}", scene.stage.y_label)));
    panel
}

fn changes(scene: &ReplacementScene, moved: f64, typical: f64) -> Panel {
    // A wrong label costs 1, so no change is larger.
    let usual = (4.0 * typical).min(if scene.stage.y_range == LABELS { 1.0 } else { f64::MAX });
    let largest = scene.loss_changes.iter().map(|change| change[1].abs()).fold(usual, f64::max);
    let reach = reach([largest].into_iter());
    let x = Axis::linear(&scene.stage.x_label).range(scene.stage.x_range.0, scene.stage.x_range.1);
    let y = Axis::linear("Change in test ⟦loss⟧").ticks(vec![-reach, 0.0, reach]);
    let mut panel = Panel::new(x, y.including(-reach).including(reach));
    panel.note = format!("Root mean square in this trial: {}", significant(scene.mean_square.sqrt(), 2));
    let shown = scene.loss_changes.iter().map(|[x, change]| [*x, moved * change]);
    panel.add(Mark::dots(shown.collect(), Ink::Fold).size(2.0).opacity(0.6));
    if scene.mean_square == 0.0 {
        let middle = [(scene.stage.x_range.0 + scene.stage.x_range.1) / 2.0, 0.0];
        panel.add(Mark::text(
            middle,
            Align::Centre,
            [0.0, -16.0],
            "No ⟦loss⟧ changed in this trial",
            Ink::Muted,
        ));
    }
    panel
}

fn build(context: &Context) -> Option<Figure> {
    let (trial, scene) = context.scene::<ReplacementScene>()?;
    let moved = eased(context.phase, 0.2, 0.75);
    let typical =
        context.main().and_then(|run| run.estimates().get(names::BETA).position()).unwrap_or(0.0).sqrt();
    let [before, after] = scene.error_rates.map(|rate| significant(rate, 4));
    let summary = format!(
        "In ⟦trial⟧ {}, replacing one example changes the ⟦true error⟧ from {before} to {after}. The root mean square \
         change in a ⟦loss⟧ is {}.",
        trial + 1,
        significant(scene.mean_square.sqrt(), 2)
    );
    let table = Table::of_numbers([&scene.stage.x_label, "Change in loss"], scene.loss_changes.clone());
    let training = super::model(context.experiment).sizes.training();
    let panels = vec![(2.5, examples(scene, moved, training)), (1.0, changes(scene, moved, typical))];
    Some(Figure::stacked(panels, summary).with_table(table))
}
