//! One fit, against its own examples and against new ones.

use crate::figure::lesson::sketchbook::{Sketchbook, or_note};
use crate::figure::lesson::{AGAIN, pair};
use crate::figure::prelude::*;
use crate::sample::Indices;

pub fn kind() -> FigureKind {
    let caption =
        "One curve, twice: with the points that it was fitted to, and with new ones. Each stick is a miss.";
    FigureKind::new(
        "new-points",
        Place::Aside,
        "One curve, on its own points and on new ones",
        caption,
        |context| or_note(build(context)),
    )
    .animated(4.0, &[AGAIN])
}

fn build(context: &Context) -> Option<Figure> {
    let mut book = Sketchbook::first(context)?;
    let (own, fresh) = (book.fit_all(), book.fresh(book.sample.len()));
    let mut new = book.fit_for(Indices::AllBut(&[]), &fresh);
    new.tested.truncate((eased(context.phase, 0.3, 0.9) * fresh.len() as f64) as usize);
    let [training, truth] = [own.score, own.truth].map(|error| significant(error, 2));
    let sides = [
        (&own, Ink::Muted, "Its own points", format!("⟦Training error⟧ {training}")),
        (&new, Ink::Ideal, "New points", format!("⟦True error⟧ {truth}")),
    ];
    let panels = sides.map(|(fit, ink, points, error)| {
        let mut panel = book.panel(Indices::Listed(&[]));
        fit.draw(&mut panel, ink, 2.0 * context.phase);
        let corner = [-1.0, panel.y.range.map_or(0.0, |range| range.1)];
        panel.add(Mark::text(corner, Align::Left, [8.0, 10.0], points, ink).size(14.0));
        panel.add(Mark::text(corner, Align::Left, [8.0, 29.0], error, ink).size(15.0).bold());
        (1.0, panel)
    });
    let table = Table::new(&["Training error", "True error"], [vec![own.score.into(), own.truth.into()]]);
    let summary =
        format!("On this data set the ⟦training error⟧ is {training}, and the ⟦true error⟧ {truth}.");
    Some(pair(context, panels, summary).with_table(table))
}
