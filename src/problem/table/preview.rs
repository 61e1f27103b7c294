//! What an experiment makes of its table, in words: for the page's preview and the command line.

use super::{Rows, Source};
use crate::scenario::grouped;
use serde::Serialize;

/// From this chance that a held-out row was also trained on, learners that remember rows get a warning.
const FLATTERING: f64 = 0.25;

#[derive(Serialize)]
pub struct Preview {
    pub name: String,
    pub summary: String,
    pub columns: Vec<ColumnUse>,
    /// Dropped rows, and what the reader skipped or assumed.
    pub notes: Vec<String>,
    pub warning: Option<String>,
    pub credit: Option<&'static str>,
}

#[derive(Serialize)]
pub struct ColumnUse {
    pub name: String,
    /// "target", "feature", or why it is left out.
    pub role: &'static str,
    pub missing: usize,
    pub opening: Vec<String>,
    /// The value of `omit` that would switch this feature off or on.
    pub toggled: Option<String>,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

impl Rows {
    /// For a learner that remembers rows, when held-out rows are often among the `training` ones too.
    pub fn warning(&self, learner: &str, training: usize) -> Option<String> {
        let copies = 1.0 - libm::pow(1.0 - 1.0 / self.selection.rows as f64, training as f64);
        let flattered = match learner {
            "knn" => "nearest neighbours",
            "tree" => "a deep tree",
            _ => return None,
        };
        (copies > FLATTERING).then(|| {
            format!(
                "Rows are drawn with replacement, so {:.0}% of those held out were also trained on. That flatters \
                 {flattered}: lower k or n.",
                100.0 * copies
            )
        })
    }

    pub fn preview(&self, learner: &str, training: usize) -> Preview {
        let (table, selection) = (&self.table, &self.selection);
        let all = 0..table.columns.len();
        let columns = table.columns.iter().enumerate().map(|(at, column)| {
            let role = match column.unfit_feature() {
                _ if at == selection.target => "target",
                Some(why) => why,
                None if selection.omits(table, at) => "omitted",
                None => "feature",
            };
            let toggled = matches!(role, "feature" | "omitted").then(|| {
                let omitted = all.clone().filter(|&other| selection.omits(table, other) != (other == at));
                table.listed(&omitted.collect::<Vec<_>>())
            });
            let (name, opening) = (column.name.clone(), column.opening.clone());
            ColumnUse { name, role, missing: column.missing(), opening, toggled }
        });

        let task = match self.target().classes.len() {
            0 => "regression".to_owned(),
            classes => format!("{classes} classes"),
        };
        let dropped = match table.rows - selection.rows {
            0 => String::new(),
            dropped => format!(" ({} dropped for an empty or NA cell)", grouped(dropped as u64)),
        };
        let (rows, features) = (counted(selection.rows, "row"), counted(selection.features.len(), "feature"));
        Preview {
            name: table.name.clone(),
            summary: format!("{rows}{dropped}, {features}, {task}."),
            columns: columns.collect(),
            notes: table.notes.clone(),
            warning: self.warning(learner, training),
            credit: if let Source::BuiltIn(source) = self.source { Some(source.credit) } else { None },
        }
    }
}
