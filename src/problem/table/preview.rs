//! What an experiment makes of its table, in words: for the page's preview and the command line.

use super::{Rows, TableSource};
use crate::problem::Sampling;
use crate::sample::Task;
use crate::scenario::params::{OMIT, USE};
use crate::scenario::{counted, grouped, sentences};
use crate::table::quoted;
use crate::tally::significant;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    pub name: String,
    pub summary: String,
    /// The target is taken as numbers, which could be codes.
    pub may_be_classes: bool,
    pub columns: Vec<ColumnUse>,
    /// Dropped rows, and what the reader skipped or assumed.
    pub notes: Vec<String>,
    pub warning: Option<String>,
    pub credit: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ColumnUse {
    pub name: String,
    /// "target", "feature", or why it is left out.
    pub role: &'static str,
    pub missing: usize,
    pub opening: Vec<String>,
    /// The key and the value that would switch this feature off or on.
    pub toggled: Option<(&'static str, String)>,
}

impl Rows {
    /// What the headline, the Result and the exports must say where rows are drawn with replacement.
    pub fn replacement_note(&self, training: usize) -> Option<String> {
        let copies = 1.0 - libm::pow(1.0 - 1.0 / self.selection.rows as f64, training as f64);
        self.with_replacement.then(|| {
            format!(
                "Rows are drawn with replacement, so {}% of the held-out rows are also in the training set. \
                 This can make a learner look better than it is.",
                significant(100.0 * copies, 2)
            )
        })
    }

    /// What the draws do not allow for: lost rows, groups, time, or held-out rows among the `training` ones.
    pub fn warning(&self, training: usize) -> Option<String> {
        let usage = &self.selection.usage;
        let dependence = usage.group.map(|at| (at, "groups")).or(usage.order.map(|at| (at, "order")));
        let dependence = dependence.map(|(at, what)| {
            format!(
                "This lab draws rows as if they were independent, so it ignores the {what} of {}.",
                quoted(&self.table.columns[at].name)
            )
        });
        let (kept, all) = (self.selection.rows, self.table.rows);
        let loss = (!usage.fills_gaps && 2 * kept < all).then(|| {
            let (kept, all) = (grouped(kept as u64), grouped(all as u64));
            format!("Only {kept} of the table’s {all} rows are complete, and they may not be typical. To use every \
                     row, set “Missing values” to “Fill them” (gaps=fill).")
        });
        let drawn = sentences([dependence, self.replacement_note(training)]);
        sentences([loss, drawn.filter(|_| self.needs.sampling == Sampling::Independent)])
    }

    pub fn preview(&self, warning: Option<String>) -> Preview {
        let (table, selection) = (&self.table, &self.selection);
        let columns = table.columns.iter().enumerate().map(|(at, column)| {
            let role = if at == selection.target {
                "target"
            } else {
                selection.usage.exclusion(table, at).unwrap_or("feature")
            };
            let usage = &selection.usage;
            let is_withheld = usage.text && column.identifier && !usage.omitted.contains(&at);
            let (key, listed) =
                if is_withheld { (USE.key, &usage.admitted) } else { (OMIT.key, &usage.omitted) };
            let can_toggle = at != selection.target
                && usage.duty(at).is_none()
                && column.unfit_feature(usage.text).is_none();
            let toggled = can_toggle.then(|| {
                let mut others: Vec<usize> = listed.iter().copied().filter(|&other| other != at).collect();
                others.extend((others.len() == listed.len()).then_some(at));
                (key, table.listed(&others))
            });
            let (name, opening) = (column.name.clone(), column.opening.clone());
            ColumnUse { name, role, missing: column.missing(), opening, toggled }
        });

        let task = match selection.classes {
            0 => "regression".to_owned(),
            classes => format!("{classes} classes"),
        };
        let dropped = match table.rows - selection.rows {
            0 => String::new(),
            dropped if selection.usage.fills_gaps => {
                format!(" ({} dropped for having no target)", grouped(dropped as u64))
            }
            dropped => format!(" ({} dropped for an empty or NA cell)", grouped(dropped as u64)),
        };
        let (rows, features) =
            (counted(selection.rows as u64, "row"), counted(selection.features.len() as u64, "feature"));
        Preview {
            name: table.name.clone(),
            summary: format!("{rows}{dropped}, {features}, {task}."),
            may_be_classes: selection.classes == 0
                && selection.usage.task == Task::Either
                && self.target().may_be_class_codes(),
            columns: columns.collect(),
            notes: table.notes.clone(),
            warning,
            credit: if let TableSource::BuiltIn(source) = self.source { Some(source.credit) } else { None },
        }
    }
}
