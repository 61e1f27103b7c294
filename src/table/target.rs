//! Which columns can be the target, and which of them is most likely meant.

use super::column::{Column, Kind, MOST_CLASSES};
use super::text::{among, loose, quoted};
use super::typed::Table;
use super::usage::Usage;
use crate::sample::Task;

/// A classifier takes numbers for the codes of classes, unasked, if there are no more different ones than this.
const MOST_CODES: usize = 10;
/// The likeliest first. A passenger's `class` is no target beside `survived`.
const TARGETS: &str =
    "target label outcome survived species class y response diagnosis churn price saleprice";

impl Column {
    /// How many classes it has as the target, 0 for numbers; or why it cannot be, as the end of a sentence.
    pub fn as_target(&self, usage: &Usage) -> Result<usize, String> {
        let classes = match (self.kind, usage.task) {
            (Kind::Labels, Task::Numbers) => {
                return Err("holds text, so it cannot be predicted as a number".into());
            }
            (Kind::Numbers, Task::Numbers) => 0,
            (Kind::Numbers, Task::Classes) if self.distinct <= MOST_CLASSES => self.distinct,
            (Kind::Numbers, Task::Either)
                if usage.predicts == Task::Classes && self.distinct <= MOST_CODES =>
            {
                self.distinct
            }
            (Kind::Labels, _) | (Kind::Numbers, Task::Either) => self.classes.len(),
            (Kind::Numbers | Kind::FreeText, _) => {
                return Err(format!("has more than {MOST_CLASSES} different values, the limit for classes"));
            }
            (Kind::Dates | Kind::RowNumbers, _) => {
                return Err(format!("holds {}", self.unfit_feature(false).unwrap_or_default()));
            }
            (Kind::Constant | Kind::Empty, _) => {
                return Err(format!("is {}", self.unfit_feature(false).unwrap_or_default()));
            }
        };
        match (usage.predicts, classes) {
            (Task::Classes, 0) => Err("holds numbers, and this learner predicts classes".into()),
            (Task::Numbers, 1..) => Err("holds classes, and this learner predicts numbers".into()),
            _ => Ok(classes),
        }
    }
}

/// The one of `candidates` with the most customary name, else the last that is no identifier.
fn likeliest(columns: &[Column], candidates: &[usize]) -> Option<usize> {
    let names: Vec<&str> = columns.iter().map(|column| column.loose_name.as_str()).collect();
    let has = |name: &str| names.contains(&name);
    // Beside x and z, y is a coordinate, unless the three are all there is.
    let is_coordinate =
        has("x") && has("z") && columns.len() > 3 && names.last().is_some_and(|&last| last != "y");
    let mut customary = TARGETS.split(' ').filter(|&name| name != "y" || !is_coordinate);
    let named = customary.find_map(|name| candidates.iter().find(|&&at| names[at] == name));
    let is_plain = |&&at: &&usize| !columns[at].identifier && !among("fold folds split year", names[at]);
    named.or(candidates.iter().rfind(is_plain)).or(candidates.last()).copied()
}

impl Table {
    /// The columns that could be the target and still leave a feature.
    pub fn targets(&self, usage: &Usage) -> Vec<usize> {
        let is_fit = |at: usize| self.columns[at].unfit_feature(usage.text).is_none();
        let fit = (0..self.columns.len()).filter(|&at| is_fit(at)).count();
        let is_free = |at: usize| usage.duty(at).is_none();
        let suits = |&at: &usize| {
            is_free(at) && self.columns[at].as_target(usage).is_ok() && fit > usize::from(is_fit(at))
        };
        (0..self.columns.len()).filter(suits).collect()
    }

    /// The first of the preferred names among `targets`, else the one that is most likely meant.
    pub fn likeliest(&self, targets: &[usize], preferred: &[&str]) -> Option<usize> {
        let named =
            |name: &&str| targets.iter().copied().find(|&at| self.columns[at].loose_name == loose(name));
        preferred.iter().find_map(named).or_else(|| likeliest(&self.columns, targets))
    }

    /// The column that is most likely meant as the target, whether or not it can be predicted. Dates, row numbers
    /// and empty columns count only under a customary name.
    pub fn intended_target(&self, usage: &Usage) -> Option<usize> {
        let could_be = |&at: &usize| {
            let column = &self.columns[at];
            let has_values = !matches!(column.kind, Kind::Dates | Kind::RowNumbers | Kind::Empty);
            let is_free = usage.duty(at).is_none() && !usage.omitted.contains(&at);
            is_free && (has_values || among(TARGETS, &column.loose_name))
        };
        likeliest(&self.columns, &(0..self.columns.len()).filter(could_be).collect::<Vec<_>>())
    }
}

/// Says so if the column that would be the target has too many classes.
pub fn target_past_limit(columns: &[Column]) -> Option<String> {
    let could_be = |&at: &usize| matches!(columns[at].kind, Kind::Numbers | Kind::Labels | Kind::FreeText);
    let column = &columns[likeliest(columns, &(0..columns.len()).filter(could_be).collect::<Vec<_>>())?];
    (column.kind == Kind::FreeText).then(|| {
        let (name, classes) = (quoted(&column.name), column.distinct);
        format!(
            "The column {name} cannot be predicted, because it has {classes} different values. The limit is {MOST_CLASSES} classes."
        )
    })
}
