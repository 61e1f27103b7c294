//! The papers' k folds of n examples. The examples are independent, so they need no shuffling.

use super::Splits;

#[derive(Clone, Copy, Debug)]
pub struct EqualFolds {
    pub k: usize,
    pub n: usize,
}

impl EqualFolds {
    /// m, the examples in a trial.
    pub fn total(self) -> usize {
        self.k * self.n
    }

    /// N, the examples that each fit sees.
    pub fn training(self) -> usize {
        self.total() - self.n
    }

    pub fn fold(self, index: usize) -> std::ops::Range<usize> {
        index * self.n..(index + 1) * self.n
    }

    pub fn splits(self) -> Splits {
        let mut splits = Splits::default();
        splits.start(self.total());
        (0..self.k).for_each(|index| splits.add_all_but(self.fold(index), self.fold(index)));
        splits
    }
}
