//! One fit, against its own examples and against new ones.

use crate::figure::lesson::{AGAIN, or_note, pair};
use crate::figure::prelude::*;
use crate::study::example_fits::{ExampleFit, ExampleFits};

pub fn kind() -> FigureKind {
    let caption = "Both plots show the same fitted curve, first with its training points and then with new points. Each \
         vertical line is one prediction error.";
    let title = "Training points and new points";
    FigureKind::new("new-points", Place::Aside, title, caption, |it| or_note(build(it)))
        .animated(4.0, &[AGAIN])
}

fn build(context: &Context) -> Option<Figure> {
    let mut example = ExampleFits::first(context.experiment)?;
    let (own, true_error) = example.refit()?;
    let mut new = ExampleFit { tested: example.new_examples(), ..own.clone() };
    new.tested.truncate((eased(context.phase, 0.3, 0.9) * own.tested.len() as f64) as usize);
    let [training, truth] = [own.score, true_error].map(|error| significant(error, 2));
    let sides = [
        (&own, Ink::Muted, "Training points", format!("⟦Training error⟧ {training}")),
        (&new, Ink::Ideal, "New points", format!("⟦True error⟧ {truth}")),
    ];
    let panels = sides.map(|(fit, ink, points, error)| {
        let mut panel = example.data_set().panel(&own.rows);
        fit.draw(&mut panel, ink, 2.0 * context.phase);
        let corner = [-1.0, panel.y.range.map_or(0.0, |range| range.1)];
        panel.add(Mark::text(corner, Align::Left, [8.0, 10.0], points, ink).size(14.0));
        panel.add(Mark::text(corner, Align::Left, [8.0, 29.0], error, ink).size(15.0).bold());
        (1.0, panel)
    });
    let table = Table::of_numbers(["Training error", "True error"], [[own.score, true_error]]);
    let summary =
        format!("On this data set the ⟦training error⟧ is {training}, and the ⟦true error⟧ {truth}.");
    Some(pair(context, panels, summary).with_table(table))
}
