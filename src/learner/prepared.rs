//! A learner on a table's raw cells. Gaps, scales and text values are learnt inside each training set.

use super::cost::{SORT, STEP};
use super::{Cost, Learner};
use crate::metric::Loss;
use crate::problem::{Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Encoder, Matrix, Sample, Scale, Subset};

/// Rows are encoded and predicted this many at a time, which bounds the memory that it takes.
const BATCH: usize = 2048;

pub struct Prepared {
    learner: Box<dyn Learner>,
    is_text: Vec<bool>,
    standardises_target: bool,
    encoded: Sample,
}

impl Prepared {
    /// `is_text` has a flag for each column.
    pub fn new(learner: Box<dyn Learner>, is_text: Vec<bool>, standardises_target: bool) -> Self {
        Self { learner, is_text, standardises_target, encoded: Sample::default() }
    }
}

#[derive(Default)]
struct Pipeline {
    encoder: Encoder,
    target: Option<Scale>,
    hypothesis: Hypothesis,
}

impl Predictor for Pipeline {
    fn predict(&self, cells: Matrix, predictions: &mut Vec<f64>) {
        let (mut inputs, target) = (Vec::new(), self.target.unwrap_or(Scale::UNIT));
        for batch in cells.cells.chunks(BATCH * cells.width) {
            self.encoder.encode(batch.chunks_exact(cells.width), &mut inputs);
            let said = self.hypothesis.predictions(Matrix { cells: &inputs, width: self.encoder.width() });
            predictions.extend(said.into_iter().map(|value| target.restore(value)));
        }
    }
}

impl Learner for Prepared {
    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) {
        let (pipeline, rows, sample) = (hypothesis.other::<Pipeline>(), train.rows(), train.sample);
        let encoded = &mut self.encoded;
        pipeline.encoder = Encoder::learn(sample.inputs(), &rows, &self.is_text);
        pipeline.encoder.encode(rows.iter().map(|&row| sample.input(row as usize)), &mut encoded.x);
        (encoded.width, encoded.classes) = (pipeline.encoder.width(), sample.classes);
        encoded.y = rows.iter().map(|&row| sample.y[row as usize]).collect();
        pipeline.target = self.standardises_target.then(|| Scale::of(&encoded.y));
        if let Some(scale) = pipeline.target {
            encoded.y.iter_mut().for_each(|y| *y = scale.standardise(*y));
        }
        self.learner.prepare(encoded);
        self.learner.fit(encoded.all(), stream, &mut pipeline.hypothesis);
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (size, columns) = (examples - left_out, self.is_text.len() as f64);
        let inner = self.learner.cost(size, 0.0);
        let fitting = size * columns * 2.0 * SORT + inner.preparing + inner.fitting;
        Cost { preparing: 0.0, fitting, predicting: inner.predicting + columns * STEP, ..inner }
    }

    fn own_loss(&self) -> Option<Loss> {
        self.learner.own_loss().filter(|_| !self.standardises_target)
    }

    fn has_converged(&self) -> bool {
        self.learner.has_converged()
    }
}
