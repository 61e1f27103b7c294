//! The roles that a scenario gives to a table's columns.

use super::typed::Table;
use crate::sample::Task;

const IDENTIFIER: &str = "likely identifier";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// What the learners can predict, and what the scenario says that the target holds.
    pub predicts: Task,
    pub task: Task,
    /// Columns of text are features, and likely identifiers are not unless `admitted`.
    pub text: bool,
    /// Otherwise a row with a gap in a feature is dropped.
    pub fills_gaps: bool,
    pub omitted: Vec<usize>,
    pub admitted: Vec<usize>,
    pub group: Option<usize>,
    pub order: Option<usize>,
    pub folds: Option<usize>,
    /// Models fitted elsewhere: each one's name, with its column or with one for each class.
    pub predictions: Vec<(String, Vec<usize>)>,
}

impl Usage {
    /// Complete rows of numbers.
    pub fn plain(predicts: Task) -> Self {
        Self { predicts, ..Self::default() }
    }

    /// What a column is set aside for, if it is.
    pub fn duty(&self, at: usize) -> Option<&'static str> {
        let named = [(self.group, "group"), (self.order, "time order"), (self.folds, "folds")];
        let predicts = self.predictions.iter().any(|given| given.1.contains(&at));
        named
            .into_iter()
            .find(|duty| duty.0 == Some(at))
            .map(|duty| duty.1)
            .or(predicts.then_some("predictions"))
    }

    pub fn withholds_identifier(&self, table: &Table, at: usize) -> bool {
        self.exclusion(table, at) == Some(IDENTIFIER)
    }

    /// Why a column is no feature, whatever the target.
    pub fn exclusion(&self, table: &Table, at: usize) -> Option<&'static str> {
        let column = &table.columns[at];
        match column.unfit_feature(self.text) {
            _ if self.duty(at).is_some() => self.duty(at),
            None if self.omitted.contains(&at) => Some("omitted"),
            None if self.text && column.identifier && !self.admitted.contains(&at) => Some(IDENTIFIER),
            why => why,
        }
    }
}
