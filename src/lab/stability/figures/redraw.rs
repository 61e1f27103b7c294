//! The experiment inside Theorem 2's proof: fold 2 is redrawn while everything else stands still.

use crate::figure::lesson::sketchbook::{Sketchbook, or_note, setting};
use crate::figure::lesson::{pair, turn};
use crate::figure::prelude::*;
use crate::resample::Split;
use crate::sample::Indices;

const REDRAWS: usize = 24;

pub fn kind() -> FigureKind {
    let caption = "⟦Fold⟧ 2 (orange) is redrawn. It trains model 1, which wobbles, and tests model 2, which stands still. \
                   Each redraw leaves one dot.";
    FigureKind::new("redraw", Place::Aside, "Redrawing fold 2", caption, |context| or_note(build(context)))
        .animated(10.0, &[NEXT_TRIAL])
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, n) = (context.experiment, setting(context, "n", 0));
    let (size, trial) = (setting(context, "k", 0) * n, context.scene.map_or(0, |scene| scene.0));
    let mut book = Sketchbook::open(&experiment.scenario.run_query(), size, experiment.seed, trial)?;
    let folds = [0, n as u32].map(|start| (start..start + n as u32).collect::<Vec<_>>());
    let redraw = |_| {
        book.redraw(&folds[1]);
        folds.each_ref().map(|fold| book.fit(Split { train: Indices::AllBut(fold), test: fold }))
    };
    let redraws: Vec<_> = (0..REDRAWS).map(redraw).collect();
    let misses: Vec<_> =
        redraws.iter().map(|[first, second]| [second, first].map(|fit| fit.score - fit.truth)).collect();
    let (current, _) = turn(context.phase, REDRAWS);
    let [first, second] = &redraws[current];

    let mut stage = book.panel(Indices::AllBut(&folds.concat()));
    stage.legend = true;
    let earlier = redraws[..current]
        .iter()
        .map(|fits| Mark::line(fits[0].curve.clone(), Ink::Fold).size(1.0).opacity(0.25));
    stage.marks.extend(earlier);
    stage.add(Mark::line(first.curve.clone(), Ink::Fold).size(2.6).label("Model 1"));
    stage.add(Mark::line(second.curve.clone(), Ink::Text).dashed().label("Model 2"));
    stage.add(Mark::rings(book.points(&folds[0]), Ink::Text).size(4.0).label("⟦Fold⟧ 1"));
    stage.add(
        Mark::dots(second.tested.iter().map(|tested| tested.0).collect(), Ink::Holdout)
            .size(4.2)
            .label("⟦Fold⟧ 2"),
    );

    // One scale for both, so that the smaller spread looks smaller.
    let reach = 1.1 * misses.iter().flatten().fold(1e-9, |reach: f64, miss| reach.max(miss.abs()));
    let axis = |label| Axis::linear(label).range(-reach, reach);
    let mut cloud = Panel::new(axis("⟦gen_2⟧, by its test points"), axis("⟦gen_1⟧, by its model"));
    cloud.add(Mark::upright(0.0, Ink::Muted).size(1.0));
    cloud.add(Mark::dots(misses[..current].to_vec(), Ink::Fold).size(3.4).opacity(0.7));
    cloud.add(Mark::dots(vec![misses[current]], Ink::Holdout).size(4.6));
    let table = Table::new(&["gen_2", "gen_1"], misses.iter().map(|miss| miss.map(Into::into).into()));
    let summary =
        format!("⟦gen_1⟧ against gen_2 over {REDRAWS} redraws of ⟦fold⟧ 2, with the other folds held fixed.");
    Some(pair(context, [(1.3, stage), (1.0, cloud)], summary).with_table(table))
}
