//! The experiment inside Theorem 2's proof: fold 2 is redrawn while everything else stands still.

use crate::sample::Indices;
use crate::study::example_fits::{ExampleFit, ExampleFits};

pub struct Redraw {
    /// Those that hold out fold 1 and fold 2.
    pub fits: [ExampleFit; 2],
    pub gen_1: f64,
    pub gen_2: f64,
}

impl Redraw {
    /// Each fold has `n` examples.
    pub fn next(example: &mut ExampleFits, n: u32) -> Option<Self> {
        let folds = [0, n].map(|start| (start..start + n).collect::<Vec<_>>());
        example.redraw(&folds[1]);
        let [first, second] = folds.map(|fold| example.fit(Indices::AllBut(&fold), &fold));
        let ((first, first_error), (second, second_error)) = first.zip(second)?;
        Some(Self {
            gen_1: first.score - first_error,
            gen_2: second.score - second_error,
            fits: [first, second],
        })
    }
}
