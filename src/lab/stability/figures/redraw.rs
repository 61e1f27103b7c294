//! The two models and their generalisation errors, as fold 2 is redrawn.

use crate::figure::lesson::{or_note, pair};
use crate::figure::prelude::*;
use crate::lab::stability::redraw::Redraw;
use crate::study::example_fits::ExampleFits;

const REDRAWS: usize = 24;

pub fn kind() -> FigureKind {
    let caption = "Model 1 is trained on ⟦fold⟧ 2, and model 2 is tested on fold 2. Each redraw of fold 2 adds one dot.";
    FigureKind::new("redraw", Place::Aside, "Redrawing fold 2", caption, |context| or_note(build(context)))
        .animated(10.0, &[NEXT_TRIAL])
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, sizes) = (context.experiment, super::model(context.experiment).sizes);
    let trial = context.scene.map_or(0, |scene| scene.0);
    let mut example =
        ExampleFits::open(&experiment.scenario.run_query(), sizes.total(), experiment.seed, trial)?;
    let redraws: Vec<_> =
        (0..REDRAWS).map(|_| Redraw::next(&mut example, sizes.n as u32)).collect::<Option<_>>()?;
    let misses: Vec<_> = redraws.iter().map(|it| [it.gen_2, it.gen_1]).collect();
    let (current, _) = context.turn_or_last(REDRAWS);
    let [first, second] = &redraws[current].fits;

    let mut stage = example.data_set().panel(&[&first.rows[..], &second.rows].concat(), "");
    let earlier = |it: &Redraw| Mark::line(it.fits[0].curve.clone(), Ink::Fold).size(1.0).opacity(0.25);
    stage.marks.extend(redraws[..current].iter().map(earlier));
    stage.add(Mark::line(first.curve.clone(), Ink::Fold).size(2.6).label("Model 1"));
    stage.add(Mark::line(second.curve.clone(), Ink::Text).dashed().label("Model 2"));
    stage.add(Mark::rings(first.points(), Ink::Text).size(4.0).label("⟦Fold⟧ 1"));
    stage.add(Mark::dots(second.points(), Ink::Holdout).size(4.2).label("⟦Fold⟧ 2"));

    // One scale for both, so that the smaller spread looks smaller.
    let reach = 1.1 * misses.iter().flatten().fold(1e-9, |reach: f64, miss| reach.max(miss.abs()));
    let axis = |label| Axis::linear(label).range(-reach, reach);
    let mut cloud = Panel::new(axis("⟦gen_2⟧"), axis("⟦gen_1⟧"));
    cloud.add(Mark::upright(0.0, Ink::Muted).size(1.0));
    cloud.add(Mark::dots(misses[..current].to_vec(), Ink::Fold).size(3.4).opacity(0.7));
    cloud.add(Mark::dots(vec![misses[current]], Ink::Holdout).size(4.6));
    let table = Table::of_numbers(["gen_2", "gen_1"], misses);
    let summary =
        format!("⟦gen_1⟧ against gen_2 over {REDRAWS} redraws of ⟦fold⟧ 2, with the other folds held fixed.");
    Some(pair(context, [(1.3, stage), (1.0, cloud)], summary).with_table(table))
}
