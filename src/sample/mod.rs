//! Examples, in buffers that are reused from trial to trial, and views of some of them.

mod exponential;
mod matrix;
mod scale;
mod subset;

pub use exponential::exp;
pub use matrix::{Matrix, add_scaled, dot, long_dot, mean, zeroed};
pub use scale::Scale;
pub use subset::{Indices, Subset};

/// What is to be predicted, or what a learner or a metric suits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Task {
    Classes,
    Numbers,
    #[default]
    Either,
}

impl Task {
    /// What both suit, if anything.
    pub fn and(self, other: Self) -> Option<Self> {
        if self == Self::Either {
            Some(other)
        } else {
            (other == self || other == Self::Either).then_some(self)
        }
    }

    pub fn of(classes: usize) -> Self {
        if classes == 0 { Self::Numbers } else { Self::Classes }
    }
}

/// Where time matters, the examples stand in its order.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Numbers in each input.
    pub width: usize,
    /// The inputs, one after another.
    pub x: Vec<f64>,
    /// Numbers, or classes counted from 0.
    pub y: Vec<f64>,
    /// Zero for numbers.
    pub classes: usize,
    /// Each example's group, if they come in groups.
    pub groups: Vec<u32>,
    /// Each example's place among the different times, if a column gives them. Examples may share a time.
    pub times: Vec<u32>,
    /// Each example's row, if they come from a table.
    pub origin: Vec<u32>,
}

impl Sample {
    pub fn len(&self) -> usize {
        self.y.len()
    }

    /// Numbers in a prediction that gives every class a probability.
    pub fn outputs(&self) -> usize {
        self.classes.max(1)
    }

    pub fn resize(&mut self, count: usize, width: usize) {
        self.width = width;
        self.x.resize(count * width, 0.0);
        self.y.resize(count, 0.0);
    }

    pub fn inputs(&self) -> Matrix<'_> {
        Matrix { cells: &self.x, width: self.width }
    }

    pub fn input(&self, index: usize) -> &[f64] {
        self.inputs().row(index)
    }

    pub fn example_mut(&mut self, index: usize) -> (&mut [f64], &mut f64) {
        (&mut self.x[index * self.width..][..self.width], &mut self.y[index])
    }

    /// Overwrites one example with one of `source`.
    pub fn set(&mut self, index: usize, source: &Sample, from: usize) {
        let (input, label) = self.example_mut(index);
        input.copy_from_slice(source.input(from));
        *label = source.y[from];
        if let Some(&row) = source.origin.get(from) {
            self.origin[index] = row;
        }
    }

    /// Becomes these examples of `source`.
    pub fn gather(&mut self, source: &Sample, rows: &[u32]) {
        self.gather_targets(source, rows);
        self.width = source.width;
        source.inputs().gather(rows, &mut self.x);
    }

    /// The same for everything but the inputs.
    pub fn gather_targets(&mut self, source: &Sample, rows: &[u32]) {
        fn pick<T: Copy>(into: &mut Vec<T>, from: &[T], rows: &[u32]) {
            into.clear();
            if !from.is_empty() {
                into.extend(rows.iter().map(|&row| from[row as usize]));
            }
        }
        self.classes = source.classes;
        pick(&mut self.y, &source.y, rows);
        pick(&mut self.groups, &source.groups, rows);
        pick(&mut self.times, &source.times, rows);
        pick(&mut self.origin, &source.origin, rows);
    }

    /// The first example at each different time, and then the end of the sample.
    pub fn time_edges(&self) -> Vec<usize> {
        let is_edge =
            |&at: &usize| at == 0 || self.times.get(at).is_none_or(|&time| time != self.times[at - 1]);
        (0..=self.len()).filter(is_edge).collect()
    }

    pub fn all(&self) -> Subset<'_> {
        self.subset(Indices::AllBut(&[]))
    }

    pub fn subset<'a>(&'a self, indices: Indices<'a>) -> Subset<'a> {
        Subset { sample: self, indices }
    }
}
