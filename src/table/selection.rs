//! Which columns and rows of a table an experiment uses. None of this needs the table's values.

use super::column::MOST_CLASSES;
use super::{Column, Kind, Table, loose, quoted};

/// What a learner can predict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Classes,
    Numbers,
    StandardisedNumbers,
    Either,
}

impl Task {
    pub fn of(learner: &str) -> Task {
        match learner {
            "logistic" | "majority" => Task::Classes,
            "ridge" => Task::Numbers,
            "svr" => Task::StandardisedNumbers,
            _ => Task::Either,
        }
    }
}

impl Column {
    /// Why this column cannot be a feature.
    pub fn unfit_feature(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Numbers => None,
            Kind::Labels | Kind::FreeText => Some("text"),
            Kind::Dates => Some("dates"),
            Kind::Constant => Some("constant"),
            Kind::Empty => Some("empty"),
            Kind::RowNumbers => Some("row numbers"),
        }
    }

    /// Why this column cannot be the target, as the end of a sentence.
    pub fn unfit_target(&self, task: Task) -> Option<String> {
        Some(match (self.kind, task, self.classes.len()) {
            (Kind::Numbers | Kind::Labels, Task::Classes, 0) => {
                "holds numbers, and this learner predicts classes".into()
            }
            (Kind::Numbers | Kind::Labels, Task::Numbers | Task::StandardisedNumbers, 2..) => {
                "holds classes, and this learner predicts numbers".into()
            }
            (Kind::Numbers | Kind::Labels, ..) => return None,
            (Kind::FreeText, ..) => format!("is text with more than {MOST_CLASSES} different values"),
            (Kind::Dates | Kind::RowNumbers, ..) => format!("holds {}", self.unfit_feature()?),
            (Kind::Constant | Kind::Empty, ..) => format!("is {}", self.unfit_feature()?),
        })
    }

    pub fn missing(&self) -> usize {
        self.gaps.iter().map(|bits| bits.count_ones() as usize).sum()
    }
}

impl Table {
    /// The columns that could be the target and still leave a feature.
    pub fn targets(&self, task: Task) -> Vec<usize> {
        let numeric = self.columns.iter().filter(|column| column.kind == Kind::Numbers).count();
        let suits = |column: &Column| {
            column.unfit_target(task).is_none() && (numeric > 1 || column.kind != Kind::Numbers)
        };
        (0..self.columns.len()).filter(|&at| suits(&self.columns[at])).collect()
    }

    /// The first of the preferred or customary names among `targets`, else the last of them.
    pub fn likeliest(&self, targets: &[usize], preferred: &[&str]) -> Option<usize> {
        let known: Vec<String> = targets.iter().map(|&at| loose(&self.columns[at].name)).collect();
        let mut names =
            preferred.iter().chain(&["target", "class", "label", "outcome", "species", "survived", "y"]);
        let named = names.find_map(|name| {
            let name = loose(name);
            known.iter().position(|known| *known == name)
        });
        named.map(|index| targets[index]).or(targets.last().copied())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub target: usize,
    /// In the order of the columns.
    pub features: Vec<usize>,
    /// How many rows are complete in the columns used.
    pub rows: usize,
    gaps: Vec<u32>,
}

impl Selection {
    pub fn new(table: &Table, target: usize, omitted: &[usize]) -> Result<Selection, String> {
        let is_feature =
            |at: &usize| *at != target && !omitted.contains(at) && table.columns[*at].kind == Kind::Numbers;
        let features: Vec<usize> = (0..table.columns.len()).filter(is_feature).collect();
        if features.is_empty() {
            return Err("no column of numbers is left to be a feature".into());
        }
        let used = || features.iter().chain([&target]).map(|&at| &table.columns[at]);
        let mut gaps = vec![0u32; table.rows.div_ceil(32)];
        for column in used() {
            gaps.iter_mut().zip(&column.gaps).for_each(|(all, own)| *all |= own);
        }
        let rows = table.rows - gaps.iter().map(|bits| bits.count_ones() as usize).sum::<usize>();
        match used().filter(|_| rows < 2).max_by_key(|column| column.missing()) {
            Some(emptiest) => Err(format!(
                "fewer than two rows are complete; column {} lacks {} cells",
                quoted(&emptiest.name),
                emptiest.missing()
            )),
            _ => Ok(Selection { target, features, rows, gaps }),
        }
    }

    /// Whether a column could be a feature and is not.
    pub fn omits(&self, table: &Table, column: usize) -> bool {
        table.columns[column].kind == Kind::Numbers
            && column != self.target
            && self.features.binary_search(&column).is_err()
    }

    pub fn keeps(&self, row: usize) -> bool {
        self.gaps[row / 32] >> (row % 32) & 1 == 0
    }
}
