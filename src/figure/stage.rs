//! The panel on which one trial's examples and fits are drawn.

use super::chart::{Axis, Ink, Mark, Panel, Xy};
use crate::problem::table::Rows;
use crate::problem::{Class, LABELS, Stage};
use crate::scenario::params::{OUTLIERS, TAILS};
use crate::study::Experiment;

/// Its axes, these examples in the background, and the truth that the learner is after.
pub fn panel(stage: &Stage, points: Vec<Xy>, classes: &[Class], radius: f64) -> Panel {
    let x = Axis::linear(&stage.x_label).range(stage.x_range.0, stage.x_range.1);
    let y = Axis::linear(&stage.y_label).range(stage.y_range.0, stage.y_range.1);
    let mut panel =
        Panel::new(x, if holds_labels(stage) { y.ticks(vec![0.0, 1.0]) } else { y }).with_legend();
    panel.shows_dots_beyond = true;
    panel.marks = examples(points, classes, radius);
    let truth = Mark::line(stage.truth.clone(), Ink::Ideal).dashed().size(1.5).label(truth_name(stage));
    panel.marks.extend((!stage.truth.is_empty()).then_some(truth));
    panel
}

/// The radius of a dot, among so many.
pub fn radius(count: usize) -> f64 {
    (24.0 / (count as f64).sqrt()).clamp(1.3, 3.2)
}

/// Every fit at once, for when all have had their turn.
pub fn all_fits<'a>(fits: impl Iterator<Item = &'a Vec<Xy>>) -> impl Iterator<Item = Mark> {
    fits.map(|fit| Mark::line(fit.clone(), Ink::Fold).size(1.5).opacity(0.5))
}

const INKS: [Ink; 4] = [Ink::Ideal, Ink::Tight, Ink::Text, Ink::Bound];

pub fn class_ink(class: usize) -> Ink {
    INKS[class % INKS.len()]
}

/// The examples in the background: grey, or else each class in a colour and a shape of its own.
fn examples(points: Vec<Xy>, classes: &[Class], radius: f64) -> Vec<Mark> {
    if classes.is_empty() {
        return vec![Mark::dots(points, Ink::Muted).size(radius).opacity(0.5)];
    }
    let mark = |(index, (name, points)): (usize, &Class)| {
        let shape = if (index + index / INKS.len()).is_multiple_of(2) { Mark::dots } else { Mark::rings };
        let name = if classes.len() <= 2 * INKS.len() { name } else { "" };
        shape(points.clone(), class_ink(index)).size(radius + 0.3).opacity(0.75).label(name)
    };
    classes.iter().enumerate().map(mark).collect()
}

/// Shades each held-out example whose loss is not zero. A tied vote is partly wrong, and is shaded more lightly.
pub fn mistakes(losses: &[(Xy, f64)], radius: f64, opacity: f64) -> [Mark; 2] {
    [(false, 1.0), (true, 0.5)].map(|(is_tied, strength)| {
        let wrong = losses.iter().filter(|(_, loss)| *loss > 0.0 && (*loss < 1.0) == is_tied);
        Mark::dots(wrong.map(|it| it.0).collect(), Ink::Alarm).size(radius).opacity(strength * opacity)
    })
}

/// The end of a caption, if the stage cannot show everything: a table has more features, or the noise reaches too far.
pub fn slice_remark(experiment: &Experiment) -> &'static str {
    let sliced =
        |rows: &Rows| rows.selection.features.len() > 1 + usize::from(!rows.target().classes.is_empty());
    if experiment.rows().is_some_and(sliced) {
        if experiment.rows().is_some_and(|rows| rows.target().classes.is_empty()) {
            " The line is only approximate, because the model also uses features that are not shown."
        } else {
            " Lines are boundaries between the predicted classes. The lines are approximate, because the model \
             also uses features that are not shown. For that reason, a tree’s boundaries can look slanted."
        }
    } else if [OUTLIERS, TAILS]
        .iter()
        .any(|it| experiment.scenario.entry(it.key).is_some_and(|it| !it.is_default))
    {
        " Any example outside the picture is shown as a triangle."
    } else {
        ""
    }
}

pub fn truth_name(stage: &Stage) -> &'static str {
    if holds_labels(stage) { "Chance of label 1" } else { "True curve" }
}

fn holds_labels(stage: &Stage) -> bool {
    stage.y_range == LABELS
}

/// Labels of 0 and 1 are spread out a little, so that examples do not hide each other.
#[inline(never)]
pub fn spread(stage: &Stage, points: &[Xy], first_index: usize) -> Vec<Xy> {
    let reach = if holds_labels(stage) { 0.24 } else { 0.0 };
    let nudge = |index: usize| reach * (((first_index + index) as f64 * 0.618_034).fract() - 0.5);
    points.iter().enumerate().map(|(index, [x, y])| [*x, y + nudge(index)]).collect()
}
