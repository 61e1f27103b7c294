//! One fit, against its own examples and against new ones.

use crate::figure::lesson::{AGAIN, or_note, pair};
use crate::figure::prelude::*;
use crate::study::example_fits::{ExampleFit, ExampleFits};

pub fn kind() -> FigureKind {
    let caption = "The blue curve is the same in both plots. Each vertical line is one point’s ⟦residual⟧.";
    let title = "One curve, on its training points and on new points";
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
        (&own, Ink::Muted, "training points", format!("⟦Training error⟧ here: {training}")),
        (&new, Ink::Ideal, "new points", format!("⟦True error⟧ here: {truth}")),
    ];
    let panels = sides.map(|(fit, ink, points, error)| {
        let mut panel = example.data_set().panel(&own.rows, "");
        fit.draw(&mut panel, ink, &error, 2.0 * context.phase);
        panel.x.label = format!("x of the {points}");
        (1.0, panel)
    });
    let table = Table::of_numbers(["Training error", "True error"], [[own.score, true_error]]);
    let summary =
        format!("On this data set the ⟦training error⟧ is {training}, and the ⟦true error⟧ is {truth}.");
    Some(pair(context, panels, summary).with_table(table))
}
