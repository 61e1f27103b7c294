//! Held-out predictions of a number, against the truth.

use super::{ModelRun, Round};
use crate::figure::Context;
use crate::figure::chart::{Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::scenario::{counted, grouped};

pub fn predictions(_: &Context, run: &ModelRun, round: &Round) -> Option<Figure> {
    let protocol = &run.protocol;
    let (name, points) = (&protocol.table.columns[protocol.target].name, &round.scatter);
    let (low, high) = points
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point[0]), high.max(point[0])));
    let mut panel = Panel::new(Axis::linear(&format!("Actual {name}")), Axis::linear("Predicted"));
    panel.add(Mark::line(vec![[low; 2], [high; 2]], Ink::Ideal).dashed().size(1.5));
    panel.add(
        Mark::dots(points.clone(), Ink::Fold).size(if points.len() > 300 { 1.8 } else { 2.5 }).opacity(0.45),
    );
    panel.note = run.model.title.clone();
    if points.len() < round.rows {
        panel.note += &format!(", {} of {}", grouped(points.len() as u64), counted(round.rows as u64, "row"));
    }
    let summary = format!(
        "{}: predicted against actual values of {name}, for {}.",
        run.model.title,
        counted(points.len() as u64, "row")
    );
    let table =
        Table::new(&["Actual", "Predicted"], points.iter().map(|point| point.map(Cell::Number).to_vec()));
    Some(Figure::of(panel, summary).with_table(table))
}
