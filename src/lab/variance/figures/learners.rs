//! Every learner, ranked by what its folds are worth.

use super::{folds, model};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place};
use crate::learner::{LEARNERS, LearnerKind, Trait};
use crate::tally::{names, sort_by_number};

pub fn kind() -> FigureKind {
    let caption = "Each ⟦learner⟧ at this k and n, on this problem if it suits and otherwise on its own, so this is no \
                   ranking of learners. ⟦Stability⟧ is enough for a long bar, but not needed: ⟦parity⟧ is unstable, yet its \
                   ⟦folds⟧ of two or more examples miss independently. Whiskers are ⟦95% intervals|interval⟧; * marks an unreliable one.";
    FigureKind::new("learners", Place::Wide, "Whose folds are worth the most?", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, k) = (context.experiment, folds(context.experiment));
    let run_of = |name| context.view.light(&experiment.edited("learner", name).ok()?.scenario.run_query());
    // A forest's trial is a hundred others', so its bar would be all whisker.
    let is_ranked = |kind: &&&LearnerKind| {
        !kind.has(Trait::Randomised) || kind.name == model(experiment).validator.kind.name
    };
    let mut runs: Vec<_> = LEARNERS.iter().filter(is_ranked).filter_map(|kind| run_of(kind.name)).collect();
    context.main()?;
    let left_out = LEARNERS.iter().filter(is_ranked).count() - runs.len();
    runs.retain(|run| run.trials() > 0);
    let worth =
        |run: &crate::schedule::Run| run.estimates().get(names::HOLDOUTS_WORTH).position().unwrap_or(0.0);
    sort_by_number(&mut runs, |run| -worth(run));

    let name = |run: &&crate::schedule::Run| {
        let model = model(&run.experiment);
        // A table may be too small for this n.
        let has_same_n = run.experiment.scenario.text("n") == experiment.scenario.text("n");
        let size = if has_same_n { String::new() } else { format!(", n = {}", model.sizes.n) };
        format!("{} ({}{size})", model.validator.kind.title, model.lineup.problem_kind.name)
    };
    let names: Vec<String> = runs.iter().map(name).collect();
    let mut panel =
        Panel::new(Axis::linear("⟦Independent holdouts⟧ that the ⟦folds⟧ are worth"), Axis::rows(&names));
    panel.add(Mark::upright(k, Ink::Ideal).dashed().label(format!("⟦If independent⟧: {k}")));
    let mut summary = Vec::new();
    for (row, run) in runs.iter().enumerate() {
        let bar = Mark::bar(row, run.estimates().get(names::HOLDOUTS_WORTH), Ink::Fold);
        let chosen = run.experiment.scenario.text("learner") == experiment.scenario.text("learner");
        panel.add(if chosen { bar.bold() } else { bar.opacity(0.45) });
        summary.push(format!(
            "{}: {}.",
            names[row],
            context.formatter.say(run.estimates().get(names::HOLDOUTS_WORTH))
        ));
    }
    if left_out > 0 {
        panel.note = format!("{left_out} left out: too slow at this size");
    }
    Some(Figure::of(panel, summary.join(" ")))
}
