//! What the lessons' pictures of one small data set share.

use super::Action;
use super::prelude::*;
use crate::study::example_fits::{DataSet, ExampleFit};

pub const AGAIN: Action = Action { name: "next", label: "Play again" };

/// The figure, or else a note in its place if the scenario does not suit it.
pub fn or_note(figure: Option<Figure>) -> Option<Figure> {
    const NOTE: &str = "This picture is only drawn for up to 200 examples from a curve, and a ⟦learner⟧ that is \
                   quick to fit.";
    figure.or_else(|| Some(Figure::note(NOTE)))
}

pub fn is_wide(context: &Context) -> bool {
    context.width > 1.15 * context.height
}

/// Two panels side by side, or on a phone one above the other.
#[inline(never)]
pub fn pair(context: &Context, panels: [(f64, Panel); 2], summary: String) -> Figure {
    Figure::arranged(is_wide(context), panels.into(), summary)
}

impl DataSet {
    /// The axes, with all examples but the `hidden` ones in grey under this label, and a box round each group.
    pub fn panel(&self, hidden: &[u32], label: &str) -> Panel {
        let ((left, right), (bottom, top)) = (self.stage.x_range, self.stage.y_range);
        let x = Axis::linear("x").range(left, right).ticks(vec![-1.0, 0.0, 1.0]);
        let mut panel = Panel::new(x, Axis::linear("y").range(bottom, top)).with_legend();
        let shown = self.examples.iter().zip(0..).filter(|(_, row)| !hidden.contains(row));
        panel
            .add(Mark::dots(shown.map(|it| *it.0).collect(), Ink::Muted).size(3.6).opacity(0.8).label(label));
        let margins = [0.03 * (right - left), 0.025 * (top - bottom)];
        let frame = |group: &Vec<Xy>| {
            let [[x0, x1], [y0, y1]] = [0, 1].map(|side| {
                let places = || group.iter().map(|point| point[side]);
                [
                    places().fold(f64::MAX, f64::min) - margins[side],
                    places().fold(f64::MIN, f64::max) + margins[side],
                ]
            });
            Mark::line(vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]], Ink::Bound).size(1.4)
        };
        panel.marks.extend(self.groups.iter().map(|group| frame(group).label("One group")));
        panel
    }
}

impl ExampleFit {
    pub fn points(&self) -> Vec<Xy> {
        self.tested.iter().map(|tested| tested.0).collect()
    }

    /// The curve, and each tested example with a line for its residual, which grows as `progress` goes to 1.
    pub fn draw(&self, panel: &mut Panel, ink: Ink, label: &str, progress: f64) {
        panel.add_behind([Mark::line(self.curve.clone(), Ink::Fold).size(2.4)]);
        let grown = eased(progress, 0.15, 0.55);
        let stick = |&([x, y], prediction): &(Xy, f64)| vec![[x, y], [x, y + grown * (prediction - y)]];
        panel.marks.extend(self.tested.iter().map(|tested| Mark::line(stick(tested), ink).size(1.8)));
        panel.add(Mark::dots(self.points(), ink).size(4.2).label(label));
    }
}
