//! The split diagram: examples across and splits down, coloured by the part that each example plays.

use super::chart::{Align, Axis, Ink, Mark, Panel};
use super::stage::class_ink;
use crate::resample::{Part, RowLabels};

/// With more examples than this, the lines between them would be all that is seen.
const MOST_RULED: usize = 64;
const HALF_HEIGHT: f64 = 0.36;

/// One split's row.
pub struct Band<'a> {
    pub name: String,
    pub parts: &'a [Part],
    /// 1 at full strength; less for a split whose turn has yet to come.
    pub strength: f64,
}

/// The examples span x from 0 to 1, and band i stands at y = `first_row` + i.
pub struct Diagram {
    pub panel: Panel,
    pub first_row: usize,
}

/// The ink, the opacity and the name of a part.
pub fn look(part: Part) -> (Ink, f64, &'static str) {
    match part {
        Part::Unused => (Ink::Muted, 0.14, "unused"),
        Part::Train => (Ink::Fold, 0.38, "train"),
        Part::Copied => (Ink::Fold, 0.85, "train, drawn more than once"),
        Part::Test => (Ink::Holdout, 1.0, "test"),
        Part::Both => (Ink::Tight, 0.7, "train and test"),
    }
}

/// Each stretch of equal items, from x to x, with its item.
fn stretches<T: PartialEq + Copy>(items: &[T]) -> impl Iterator<Item = ([f64; 2], T)> {
    items.chunk_by(|a, b| a == b).scan(0, |start, stretch| {
        let from = std::mem::replace(start, *start + stretch.len());
        Some(([from, *start].map(|at| at as f64 / items.len() as f64), stretch[0]))
    })
}

fn cell([from, to]: [f64; 2], row: usize, half_height: f64, ink: Ink) -> Mark {
    Mark::block([from, row as f64 - half_height], [to, row as f64 + half_height], ink)
}

/// The rows above the splits that tell each example's class and group. Returns their names.
fn add_strips(panel: &mut Panel, labels: &RowLabels) -> Vec<String> {
    let mut names = Vec::new();
    if !labels.classes.is_empty() {
        let mark = |(span, class)| cell(span, 0, 0.22, class_ink(class as usize)).opacity(0.75);
        panel.marks.extend(stretches(&labels.classes).map(mark));
        names.push("Class".to_owned());
    }
    if !labels.groups.is_empty() {
        let inks = [Ink::Bound, Ink::Muted, Ink::Ideal, Ink::Text, Ink::Tight];
        let mut met = Vec::new();
        for (span, group) in stretches(&labels.groups) {
            let place = met.iter().position(|&other| other == group).unwrap_or(met.len());
            met.extend((place == met.len()).then_some(group));
            let ink = if labels.is_ordered { inks[place % inks.len()] } else { inks[0] };
            let opacity = if labels.is_ordered || place % 2 == 0 { 0.85 } else { 0.35 };
            panel.add(cell(span, names.len(), 0.22, ink).opacity(opacity));
        }
        names.push("Group".to_owned());
    }
    if labels.is_ordered {
        let row = names.len() as f64;
        panel.add(Mark::new(super::chart::Shape::Arrow([[0.0, row], [1.0, row]]), Ink::Muted));
        names.push("Time".to_owned());
    }
    names
}

/// `beside` is the room to leave on the right, as a share of the examples' own width. `below` names further rows.
pub fn diagram(bands: &[Band], labels: &RowLabels, beside: f64, below: &[&str]) -> Diagram {
    let mut panel = Panel::new(Axis::hidden().range(0.0, 1.0 + beside), Axis::hidden());
    let mut names = add_strips(&mut panel, labels);
    let first_row = names.len();
    for part in [Part::Train, Part::Copied, Part::Test, Part::Both, Part::Unused] {
        if bands.iter().any(|band| band.parts.contains(&part)) {
            let (ink, opacity, name) = look(part);
            panel.add(Mark::block([0.0; 2], [0.0; 2], ink).opacity(opacity).label(name));
        }
    }
    for (band, row) in bands.iter().zip(first_row..) {
        let mark =
            |(span, part)| cell(span, row, HALF_HEIGHT, look(part).0).opacity(look(part).1 * band.strength);
        panel.marks.extend(stretches(band.parts).map(mark));
        names.push(band.name.clone());
    }
    let (count, top, bottom) =
        (bands.first().map_or(0, |band| band.parts.len()), first_row as f64, names.len() as f64);
    let rule = |x: f64, width| Mark::line(vec![[x, top - 0.5], [x, bottom - 0.5]], Ink::Paper).size(width);
    if count <= MOST_RULED {
        panel.marks.extend((1..count).map(|at| rule(at as f64 / count as f64, 1.0).opacity(0.6)));
    }
    if !labels.is_ordered {
        panel.marks.extend(stretches(&labels.groups).skip(1).map(|(span, _)| rule(span[0], 2.0)));
    }
    names.extend(below.iter().map(|&name| name.to_owned()));
    panel.y = Axis::rows(names);
    Diagram { panel, first_row }
}

impl Diagram {
    /// A few words in the middle of a row.
    pub fn write(&mut self, row: usize, words: String) {
        self.panel.add(Mark::text([0.5, row as f64], Align::Centre, [0.0; 2], words, Ink::Muted));
    }
}
