//! The glossary's terms in a figure. Their marks are set aside before it is drawn or exported.

use super::{Cell, Figure, Scale};
use crate::scenario::{marked_terms, unmarked};

#[derive(Default)]
pub struct MarkedTerms {
    /// The figure's summary and finding, with their marks.
    pub summary: String,
    pub finding: String,
    labels: Vec<LabelTerm>,
}

struct LabelTerm {
    label: String,
    words: String,
    name: String,
}

impl MarkedTerms {
    /// The name of the first term in a line that is drawn. That may be part of a label, or a label with its value.
    pub fn in_line(&self, line: &str) -> Option<&str> {
        let is_there = |term: &&LabelTerm| {
            line.contains(&term.words) && (term.label.contains(line) || line.starts_with(&term.label))
        };
        self.labels.iter().find(is_there).map(|term| term.name.as_str())
    }

    fn take_from(&mut self, text: &mut String) {
        if marked_terms(text).next().is_none() {
            return;
        }
        let label = unmarked(text).into_owned();
        self.labels.extend(marked_terms(text).map(|(words, name)| LabelTerm {
            label: label.clone(),
            words: words.to_owned(),
            name: name.to_owned(),
        }));
        *text = label;
    }
}

impl Figure {
    /// Moves the marks from the figure's text into its `terms`.
    pub fn set_terms_aside(&mut self) {
        let [summary, finding] = [&mut self.summary, &mut self.finding].map(|text| {
            let plain = unmarked(text).into_owned();
            std::mem::replace(text, plain)
        });
        let mut terms = MarkedTerms { summary, finding, labels: Vec::new() };
        let mut take = |text: &mut String| terms.take_from(text);
        for (_, panel) in &mut self.panels {
            panel.marks.iter_mut().for_each(|mark| take(&mut mark.label));
            [&mut panel.note, &mut panel.message].into_iter().for_each(&mut take);
            for axis in [&mut panel.x, &mut panel.y] {
                take(&mut axis.label);
                axis.names.iter_mut().for_each(&mut take);
                if let Scale::Rows(rows) = &mut axis.scale {
                    rows.iter_mut().for_each(&mut take);
                }
            }
        }
        for table in self.table.iter_mut() {
            table.columns.iter_mut().for_each(&mut take);
            for cell in table.rows.iter_mut().flatten() {
                if let Cell::Text(text) = cell {
                    take(text);
                }
            }
        }
        self.terms = terms;
    }
}
