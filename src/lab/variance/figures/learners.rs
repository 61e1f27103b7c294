//! Every learner, ranked by what its folds are worth.

use super::{folds, model};
use crate::figure::prelude::*;
use crate::learner::Trait;
use crate::problem::Domain;
use crate::tally::{names, sort_by_number};

pub fn kind() -> FigureKind {
    let caption = "Each ⟦learner⟧ uses your k, and your n unless its row gives another. A long bar means that its \
                   ⟦folds⟧ are almost independent, and not that it predicts well. The black lines are ⟦95% \
                   intervals|interval⟧. “Odd or even” predicts class 1 if an odd number of training labels are 1. \
                   “Randomised threshold” picks at random, but favours thresholds with few errors. “Memoriser” \
                   predicts that a sentence is valid only if that sentence is in its training set.";
    FigureKind::new("learners", Place::Wide, "What the folds are worth for each learner", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, k) = (context.experiment, folds(context.experiment));
    let run_of =
        |name: &str| context.view.light(&experiment.edited("learner", name).ok()?.scenario.run_query());
    // A forest's trial is a hundred others', so its bar would be all whisker.
    let own = model(experiment).validator.algorithm.name();
    let ranked = || experiment.supplied.algorithms().filter(|it| !it.has(Trait::Slow) || it.name() == own);
    let mut runs: Vec<_> = ranked().filter_map(|it| run_of(it.name())).collect();
    context.main()?;
    let left_out = ranked().count() - runs.len();
    runs.retain(|run| run.trials() > 0);
    sort_by_number(&mut runs, |run| -run.estimates().get(names::HOLDOUTS_WORTH).position().unwrap_or(0.0));
    let is_same = |run: &Run, key| run.experiment.scenario.text(key) == experiment.scenario.text(key);
    let row = |run: &&Run| {
        let model = model(&run.experiment);
        // A table may be too small for this n.
        let size = if is_same(run, "n") { String::new() } else { format!(", n = {}", model.sizes.n) };
        let data = match model.setup.problem_kind.domain {
            Domain::Table => run.experiment.scenario.entry("data").map_or("a table", |data| data.shown()),
            Domain::Curve => "a curve",
            Domain::Linear => "linear data",
            Domain::Threshold => "two classes",
            Domain::Language => "sentences",
        };
        let name = format!("{} on {data}{size}", model.validator.algorithm.title());
        (name, run.estimates().get(names::HOLDOUTS_WORTH).clone(), Ink::Fold)
    };
    let x = Axis::linear("⟦Independent holdouts⟧ that the ⟦folds⟧ are worth");
    let mut panel = Panel::rows(x, Mark::bar, runs.iter().map(row));
    for (bar, run) in panel.marks.iter_mut().zip(&runs) {
        (bar.bold, bar.opacity) = if is_same(run, "learner") { (true, 1.0) } else { (false, 0.45) };
    }
    panel.add_behind([Mark::upright(k, Ink::Ideal).dashed().label(format!("⟦If independent⟧: {k}"))]);
    panel.note.extend((left_out > 0).then(|| format!("Too slow to include at this size: {left_out}")));
    Some(Figure::of_rows(context, panel))
}
