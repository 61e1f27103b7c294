//! What one split does with each example, for a picture.

use super::Split;
use crate::sample::Sample;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Unused,
    Train,
    /// Trained on more than once.
    Copied,
    Test,
    Both,
}

/// What a diagram tells of the examples themselves: a number for each.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RowLabels {
    pub classes: Vec<u32>,
    pub groups: Vec<u32>,
    pub is_ordered: bool,
}

impl RowLabels {
    pub fn of(sample: &Sample, rows: &[u32], is_ordered: bool) -> Self {
        let rows = || rows.iter().map(|&row| row as usize);
        let classes = rows().filter(|_| sample.classes > 0).map(|row| sample.y[row] as u32).collect();
        Self {
            classes,
            groups: rows().filter_map(|row| sample.groups.get(row).copied()).collect(),
            is_ordered,
        }
    }

    /// How many of the three it tells.
    pub fn kinds(&self) -> usize {
        usize::from(!self.classes.is_empty())
            + usize::from(!self.groups.is_empty())
            + usize::from(self.is_ordered)
    }
}

impl Split<'_> {
    /// The part that each of `rows` plays.
    pub fn parts(self, sample: &Sample, rows: &[u32]) -> Vec<Part> {
        let (mut copies, mut is_tested) = (Vec::new(), vec![false; sample.len()]);
        sample.subset(self.train).count(&mut copies);
        self.test.iter().for_each(|&row| is_tested[row as usize] = true);
        let part = |&row: &u32| match (copies[row as usize], is_tested[row as usize]) {
            (0, false) => Part::Unused,
            (0, true) => Part::Test,
            (1, false) => Part::Train,
            (_, false) => Part::Copied,
            (_, true) => Part::Both,
        };
        rows.iter().map(part).collect()
    }
}
