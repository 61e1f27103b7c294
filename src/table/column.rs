//! One column of a table: its kind, its values, and a summary of them.

use serde::{Deserialize, Serialize};

use crate::tally::order_of;

/// Text with more different values than this is a name or a remark, not a class.
pub const MOST_CLASSES: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Numbers,
    Labels,
    FreeText,
    Dates,
    Constant,
    #[default]
    Empty,
    RowNumbers,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// The name in the form that is compared. Every edit looks up names many times, in thousands of columns.
    pub(super) loose_name: String,
    pub kind: Kind,
    /// The classes, in order of first appearance, if the column is labels or has just two numbers. Long
    /// names are shortened for display.
    pub classes: Vec<String>,
    /// Each different text in full, in order of first appearance. Only the workers hold those of free text.
    #[serde(default, skip_serializing_if = "are_too_many")]
    pub labels: Vec<String>,
    /// One bit for each row whose cell is missing; empty if none is.
    pub gaps: Vec<u32>,
    /// The standard deviation of a column of numbers.
    pub deviation: f64,
    /// The first few cells, as written.
    pub opening: Vec<String>,
    /// Its least and greatest values.
    pub range: (f64, f64),
    /// How many different values it has.
    pub distinct: usize,
    /// How many rows have each value, in order of first appearance, if there are few enough to be classes.
    pub counts: Vec<usize>,
    /// The greatest hundred of those counts, in falling order, however many values there are.
    pub largest_counts: Vec<usize>,
    /// Those values, in a column of numbers.
    pub(super) codes: Vec<f64>,
    /// The values of evenly spaced rows, if they could be probabilities or two classes. They let the page's main
    /// thread tell which class a column of probabilities is about.
    pub excerpt: Vec<f64>,
    /// It seems to name rows rather than describe them.
    pub identifier: bool,
    /// The first line on which some bytes were not UTF-8.
    pub(super) illegible: Option<usize>,
    /// Why its dates cannot be put in order.
    pub(super) unordered: Option<String>,
    /// Numbers, seconds for dates, or for text each value's place in order of first appearance; NaN where
    /// missing. Only the workers hold these.
    #[serde(skip)]
    pub values: Vec<f64>,
}

fn are_too_many(labels: &[String]) -> bool {
    labels.len() > MOST_CLASSES
}

impl Column {
    pub fn is_text(&self) -> bool {
        self.kind == Kind::Labels
    }

    /// Why this column cannot be a feature.
    pub fn unfit_feature(&self, text: bool) -> Option<&'static str> {
        match self.kind {
            Kind::Numbers => None,
            Kind::Labels | Kind::FreeText if !text => Some("text"),
            Kind::Labels => None,
            Kind::FreeText => Some("text with too many values"),
            Kind::Dates => Some("dates"),
            Kind::Constant => Some("constant"),
            Kind::Empty => Some("empty"),
            Kind::RowNumbers => Some("row numbers"),
        }
    }

    #[inline(never)]
    pub fn missing(&self) -> usize {
        self.gaps.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Each row's value as its place in order of first appearance (NaN for a gap), and how many rows have each.
    pub(super) fn coded(&self) -> (Vec<f64>, Vec<usize>) {
        // The sort is stable, so each run of equal values starts at the first row that has it.
        let mut first = vec![0; self.values.len()];
        let mut run = (f64::NAN, 0);
        for row in order_of(self.values.iter().copied()) {
            if self.values[row] != run.0 {
                run = (self.values[row], row);
            }
            first[row] = run.1;
        }
        let (mut codes, mut counts) = (vec![f64::NAN; first.len()], Vec::new());
        for row in (0..first.len()).filter(|&row| !self.values[row].is_nan()) {
            codes[row] = if first[row] == row { counts.len() as f64 } else { codes[first[row]] };
            counts.resize(counts.len().max(codes[row] as usize + 1), 0);
            counts[codes[row] as usize] += 1;
        }
        (codes, counts)
    }

    /// The names of the classes, if labels or numbers are taken as such. Empty if there are too many.
    pub fn class_names(&self) -> Vec<String> {
        if self.codes.is_empty() {
            self.classes.clone()
        } else {
            self.codes.iter().map(f64::to_string).collect()
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.values.iter().all(|value| value.is_nan() || value.fract() == 0.0)
    }

    pub fn holds_numbers(&self) -> bool {
        self.kind == Kind::Numbers || !self.codes.is_empty()
    }

    pub fn holds_chances(&self) -> bool {
        // Enough for sums in single precision.
        const ROUNDING: f64 = 1e-6;
        self.holds_numbers() && self.range.0 >= -ROUNDING && self.range.1 <= 1.0 + ROUNDING
    }

    /// Whether it lacks a cell in a row where the other has one.
    pub fn has_gaps_beside(&self, other: &Column) -> bool {
        self.gaps.iter().enumerate().any(|(at, own)| own & !other.gaps.get(at).unwrap_or(&0) != 0)
    }

    /// A few whole numbers, each many times over.
    pub fn may_be_class_codes(&self) -> bool {
        let is_few =
            (3..=10).contains(&self.codes.len()) && self.counts.iter().sum::<usize>() >= 4 * self.codes.len();
        is_few && self.codes.iter().all(|code| code.fract() == 0.0)
    }

    /// Each row's place in `class_names`, or its group's number; NaN for a gap.
    pub fn class_codes(&self) -> Vec<f64> {
        self.coded().0
    }

    /// Why this column cannot put the rows in time order, as the end of a sentence.
    pub fn unfit_order(&self) -> Option<String> {
        match self.kind {
            Kind::Numbers | Kind::Dates | Kind::RowNumbers => self.unordered.clone(),
            _ => Some("holds neither dates nor numbers that vary".into()),
        }
    }
}
