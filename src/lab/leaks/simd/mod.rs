//! The fast path for nearest neighbours: the step and the search in single precision, with no example copied.

mod selection;

use super::noise::NoiseSample;
use super::trial::{Counts, Draw, StepOrder};
use super::{Leak, LeakDesign};
use crate::learner::cost::{BRANCH, CALL, PRODUCT, STEP};
use crate::learner::knn::index::{Neighbour, neighbour, prune};
use crate::learner::knn::search::poll;
use crate::metric::Loss;
use crate::random::lanes::LANES;
use crate::sample::{Sample, Scale};
use selection::Selector;
use wide::f32x4;

/// So many vectors of distances are summed at once, in registers.
const STRIP: usize = 8;

/// The vectors in a column of this many examples.
fn height(examples: usize) -> usize {
    examples.div_ceil(LANES).next_multiple_of(STRIP)
}

#[derive(Default)]
pub struct Neighbours {
    t: usize,
    selector: Selector,
    /// The inputs that the step kept, each with the factor that it gave them.
    inputs: Vec<(usize, f32)>,
    /// Those inputs one after another, each for all the examples.
    columns: Vec<f32x4>,
    /// How many times each example is in the training set.
    copies: Vec<usize>,
    nearest: Vec<Neighbour>,
    distances: Vec<f32x4>,
}

impl Neighbours {
    pub fn new(t: usize) -> Self {
        Self { t, ..Self::default() }
    }

    /// The scores with the step outside the folds, and inside.
    pub fn scores(&mut self, design: LeakDesign, draw: &Draw) -> [f64; 2] {
        if let Leak::Select { keep } = design.leak {
            self.selector.measure(&draw.noise, draw.splits(design, StepOrder::Inside), keep);
        }
        StepOrder::BOTH.map(|order| self.score(design, draw, order))
    }

    fn score(&mut self, design: LeakDesign, draw: &Draw, order: StepOrder) -> f64 {
        let (labels, mut counts) = (&draw.noise.labels, Counts::default());
        for (fold, split) in draw.splits(design, order).iter().enumerate() {
            let held_out = || split.test.iter().map(|&row| design.example_of(row as usize));
            self.copies.clear();
            self.copies.extend((0..design.m).map(|example| design.copies_of(example)));
            for example in held_out() {
                self.copies[example] = if order == StepOrder::Outside { self.copies[example] - 1 } else { 0 };
            }
            if order == StepOrder::Inside && !matches!(design.leak, Leak::Oversample { .. }) {
                self.step(design, &draw.noise, Some(fold));
            } else if fold == 0 {
                self.step(design, &draw.noise, None);
            }
            held_out().for_each(|example| counts.add(labels.y[example], self.loss(labels, example)));
        }
        counts.score(design)
    }

    /// Does the step on one fold's training examples, or on them all.
    fn step(&mut self, design: LeakDesign, noise: &NoiseSample, fold: Option<usize>) {
        let Self { selector, inputs, copies, .. } = self;
        let mut values = Vec::new();
        let mut factor = |input: usize| {
            let seen = noise.column(input).zip(&*copies).filter(|it| fold.is_none() || *it.1 > 0);
            values.clear();
            values.extend(seen.map(|it| f64::from(it.0)));
            // Moving all the examples alike changes no distance, so only the deviation matters.
            (1.0 / Scale::of(&values).deviation) as f32
        };
        match design.leak {
            Leak::Select { .. } => selector.kept(fold, design.dim, inputs),
            Leak::Scale => *inputs = (0..design.dim).map(|input| (input, factor(input))).collect(),
            Leak::Oversample { .. } => *inputs = (0..design.dim).map(|input| (input, 1.0)).collect(),
        }
        self.gather(noise);
    }

    fn gather(&mut self, noise: &NoiseSample) {
        let height = height(noise.len());
        self.columns.resize(self.inputs.len() * height, f32x4::ZERO);
        for (column, &(input, factor)) in self.columns.chunks_exact_mut(height).zip(&self.inputs) {
            bytemuck::cast_slice_mut(column)
                .iter_mut()
                .zip(noise.column(input))
                .for_each(|(cell, x): (&mut f32, _)| *cell = factor * x);
        }
    }

    fn loss(&mut self, labels: &Sample, example: usize) -> f64 {
        let (height, t) = (height(labels.len()), self.t);
        self.distances.resize(height, f32x4::ZERO);
        for (strip, distances) in self.distances.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let mut sums = [f32x4::ZERO; STRIP];
            for column in self.columns.chunks_exact(height) {
                let own = f32x4::splat(column[example / LANES].as_array()[example % LANES]);
                for (sum, &x) in sums.iter_mut().zip(&column.as_chunks::<STRIP>().0[strip]) {
                    *sum += (x - own) * (x - own);
                }
            }
            *distances = sums;
        }
        self.nearest.clear();
        let mut reach = f64::MAX;
        for (row, (&squared, &copies)) in
            bytemuck::cast_slice::<_, f32>(&self.distances).iter().zip(&self.copies).enumerate()
        {
            if f64::from(squared) <= reach && copies > 0 {
                self.nearest.push(neighbour(squared, row as u32));
                if self.nearest.len() >= 2 * t {
                    reach = prune(&mut self.nearest, t);
                }
            }
        }
        prune(&mut self.nearest, t);
        let mut votes = [0.0; 2];
        poll(labels, t, &self.nearest, |row| self.copies[row], &mut votes);
        Loss::ZeroOne.of_any(&votes, labels.y[example])
    }

    /// Nominal nanoseconds for both scores.
    pub fn cost(&self, design: LeakDesign) -> f64 {
        let held_out = design.m + design.rows(StepOrder::Outside);
        let [held_out, kept, m, dim, k, t] =
            [held_out, design.inputs_used(), design.m, design.dim, design.k, self.t].map(|it| it as f64);
        let step = match design.leak {
            Leak::Select { .. } => 2.0 * PRODUCT * dim + kept * (m + 10.0 * BRANCH),
            Leak::Scale => 6.0 * STEP * m * dim,
            Leak::Oversample { .. } => 0.0,
        };
        k * (step + STEP * m) + held_out * (m * (STEP + 0.5 * PRODUCT * kept) + CALL * (2.0 + t))
    }
}
