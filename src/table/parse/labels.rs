//! Reads a column of text: which spellings are one value, and whether NA is among them.

use std::collections::BTreeMap;

use super::context::{Cells, ParseContext};
use crate::scenario::{counted, params};
use crate::table::cell::Cell;
use crate::table::column::{Column, Kind, MOST_CLASSES};
use crate::table::text::{label_key, quoted, shortened, tidy};
use crate::table::write::unescaped;

/// Names that fit in a figure. Long labels that start alike get numbers, so that no two classes have one name.
fn short_names(labels: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for label in labels {
        let numbered = (2..).map(|number| format!("{} ({number})", shortened(label, 32)));
        let free = [shortened(label, 40)].into_iter().chain(numbered).find(|name| !names.contains(name));
        names.extend(free);
    }
    names
}

impl Column {
    pub(super) fn read_labels(&mut self, written: &Cells, cells: &[Cell], context: &mut ParseContext) {
        let kept = self.marks_that_are_labels(written, cells, context);
        let mut by_spelling: BTreeMap<&str, usize> = BTreeMap::new();
        let mut by_key: BTreeMap<String, usize> = BTreeMap::new();
        let mut merged = None;
        for (text, &cell) in written.iter().zip(cells) {
            if cell == Cell::Missing && !kept.contains(&text) {
                self.values.push(f64::NAN);
                continue;
            }
            let class = *by_spelling.entry(text).or_insert_with(|| {
                let (label, next) = (tidy(&unescaped(text)), by_key.len());
                let class = *by_key.entry(label_key(&label)).or_insert(next);
                if class == next {
                    self.labels.push(label);
                } else if self.labels[class] != label {
                    merged.get_or_insert((label, class));
                }
                class
            });
            self.values.push(class as f64);
        }
        self.illegible =
            written.iter().position(|text| text.contains('\u{fffd}')).map(|row| context.lines[row]);
        if by_key.len() > MOST_CLASSES {
            self.kind = Kind::FreeText;
            return;
        }
        self.classes = short_names(&self.labels);
        // Words that are all lost letters look alike, and need not be.
        let varies = by_key.len() > 1 || self.illegible.is_some();
        self.kind = if varies { Kind::Labels } else { Kind::Constant };
        if let Some((label, class)) = merged {
            let [name, label, class] = [&self.name, &label, &self.classes[class]].map(|text| quoted(text));
            context.notes.push(format!("In column {name}, {label} and {class} are read as the same value."));
        }
    }

    /// NA is a gap, unless it stands among codes like EU and AS, or the scenario says otherwise.
    fn marks_that_are_labels<'a>(
        &self,
        written: &'a Cells,
        cells: &[Cell],
        context: &mut ParseContext,
    ) -> Vec<&'a str> {
        let of_kind =
            |wanted: Cell| written.iter().zip(cells).filter(move |it| *it.1 == wanted).map(|it| it.0);
        let mut marks: Vec<(&str, usize)> = Vec::new();
        for text in of_kind(Cell::Missing).filter(|text| !text.is_empty()) {
            match marks.iter_mut().find(|mark| mark.0 == text) {
                Some(mark) => mark.1 += 1,
                None => marks.push((text, 1)),
            }
        }
        let among_codes = || {
            of_kind(Cell::Text).all(|text| text.len() == 2 && text.bytes().all(|b| b.is_ascii_uppercase()))
                || of_kind(Cell::Text).any(|text| matches!(text, "EU" | "EMEA" | "APAC" | "LATAM"))
        };
        let reading = context.reading;
        let [missing, literal] =
            [params::MISSING, params::LITERAL].map(|list| reading.marks(list, &self.name));
        let mut kept = Vec::new();
        for (mark, count) in marks.into_iter().filter(|mark| !missing.has_text(mark.0)) {
            let is_gap_elsewhere = context.gap_marks.iter().any(|gap| gap == mark);
            let is_code = mark == "NA" && among_codes();
            let mut tell = |taken: &str, other_list| {
                let (name, cells) = (quoted(&self.name), counted(count as u64, "cell"));
                let text = format!("In column {name}, {} is read as {taken} ({cells}).", quoted(mark));
                context.ambiguities.push(reading.offer_mark(text, other_list, mark));
            };
            if literal.has_text(mark) {
                kept.push(mark);
            } else if is_code && !is_gap_elsewhere {
                kept.push(mark);
                tell("an ordinary value", params::MISSING);
            } else if is_code || (!is_gap_elsewhere && mark.chars().all(char::is_alphabetic)) {
                tell("a missing value", params::LITERAL);
            }
        }
        kept
    }
}
