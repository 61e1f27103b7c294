//! One trial: the same examples cross-validated twice, with the step before the split and within it.

use super::noise::Noise;
use super::selection::Selector;
use super::{Design, Leak};
use crate::learner::knn::index::{Neighbour, neighbour, prune};
use crate::learner::knn::search::poll;
use crate::metric::Loss;
use crate::random::lanes::LANES;
use crate::random::{Purpose, Stream};
use crate::resample::{KFold, Scheme, Splits};
use crate::sample::{Sample, Scale};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// So many vectors of distances are summed at once, in registers.
const STRIP: usize = 8;

/// The vectors in a column of this many examples.
fn height(examples: usize) -> usize {
    examples.div_ceil(LANES).next_multiple_of(STRIP)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    Outside,
    Inside,
}

/// What the learner sees of the examples in one fold's turn.
#[derive(Default)]
pub struct Seen {
    /// The inputs that the step kept, each with the factor that it gave them.
    pub inputs: Vec<(usize, f32)>,
    /// Those inputs one after another, each for all the examples.
    columns: Vec<f32x4>,
    /// How many times each example is in the training set.
    pub copies: Vec<usize>,
    /// Each row held out: its example, and its loss.
    pub held_out: Vec<(usize, f64)>,
    nearest: Vec<Neighbour>,
    distances: Vec<f32x4>,
}

impl Seen {
    fn gather(&mut self, noise: &Noise) {
        let height = height(noise.len());
        self.columns.resize(self.inputs.len() * height, f32x4::ZERO);
        for (column, &(input, factor)) in self.columns.chunks_exact_mut(height).zip(&self.inputs) {
            bytemuck::cast_slice_mut(column)
                .iter_mut()
                .zip(noise.column(input))
                .for_each(|(cell, x): (&mut f32, _)| *cell = factor * x);
        }
    }

    fn hold_out(&mut self, labels: &Sample, t: usize, example: usize) {
        let height = height(labels.len());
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
        self.held_out.push((example, Loss::ZeroOne.of_any(&votes, labels.y[example])));
    }
}

/// For the common class and then the rare one: the rows held out, and how many were predicted wrongly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub wrong: [f64; 2],
    pub rows: [f64; 2],
}

impl Counts {
    pub fn add(&mut self, noise: &Noise, seen: &Seen) {
        for &(example, loss) in &seen.held_out {
            let class = noise.labels.y[example] as usize;
            self.wrong[class] += loss;
            self.rows[class] += 1.0;
        }
    }

    pub fn score(self, design: Design) -> f64 {
        let Self { wrong, rows } = self;
        match design.leak {
            Leak::Oversample { .. } => 0.5 * (wrong[0] / rows[0] + wrong[1] / rows[1]),
            _ => (wrong[0] + wrong[1]) / (rows[0] + rows[1]),
        }
    }
}

#[derive(Default)]
pub struct Trial {
    pub noise: Noise,
    /// Of the examples, and of the rows that oversampling them all makes.
    pub splits: [Splits; 2],
    oversampled: Sample,
    selector: Selector,
    seen: Seen,
}

impl Trial {
    pub fn draw(&mut self, design: Design, seed: u64, trial: u64) {
        let rare = if let Leak::Oversample { rare, .. } = design.leak { Some(rare) } else { None };
        self.noise.draw(&mut Stream::new(seed, trial, Purpose::Examples), design.m, design.dim, rare);
        let (scheme, mut stream) = (KFold { k: design.k }, Stream::new(seed, trial, Purpose::Splitting));
        scheme.split(&self.noise.labels, &mut stream, &mut self.splits[0]);
        match design.leak {
            Leak::Select { keep } => self.selector.measure(&self.noise, &self.splits[0], keep),
            Leak::Oversample { .. } => {
                self.oversampled.y.resize(design.rows(Placement::Outside), 0.0);
                scheme.split(&self.oversampled, &mut stream, &mut self.splits[1]);
            }
            Leak::Scale => {}
        }
    }

    /// Does the step on the examples that have copies, or on them all.
    fn step(&mut self, design: Design, fold: Option<usize>) {
        let Self { noise, selector, seen: Seen { inputs, copies, .. }, .. } = self;
        let mut values = Vec::new();
        let mut factor = |input: usize| {
            values.clear();
            values.extend(
                noise
                    .column(input)
                    .zip(&*copies)
                    .filter(|it| fold.is_none() || *it.1 > 0)
                    .map(|it| f64::from(it.0)),
            );
            // Moving all the examples alike changes no distance, so only the deviation matters.
            (1.0 / Scale::of(&values).deviation) as f32
        };
        match design.leak {
            Leak::Select { .. } => selector.kept(fold, design.dim, inputs),
            Leak::Scale => *inputs = (0..design.dim).map(|input| (input, factor(input))).collect(),
            Leak::Oversample { .. } => *inputs = (0..design.dim).map(|input| (input, 1.0)).collect(),
        }
        self.seen.gather(&self.noise);
    }

    /// The score. `visit` sees each fold's turn.
    pub fn score(
        &mut self,
        design: Design,
        placement: Placement,
        visit: &mut dyn FnMut(&Noise, &Seen),
    ) -> f64 {
        let which = usize::from(design.rows(placement) > design.m);
        let mut counts = Counts::default();
        for fold in 0..design.k {
            let held_out =
                || self.splits[which].get(fold).test.iter().map(|&row| design.example_of(row as usize));
            self.seen.copies.clear();
            self.seen.copies.extend((0..design.m).map(|example| design.copies_of(example)));
            for example in held_out() {
                self.seen.copies[example] =
                    if placement == Placement::Outside { self.seen.copies[example] - 1 } else { 0 };
            }
            if placement == Placement::Inside && !matches!(design.leak, Leak::Oversample { .. }) {
                self.step(design, Some(fold));
            } else if fold == 0 {
                self.step(design, None);
            }
            self.seen.held_out.clear();
            for &row in self.splits[which].get(fold).test {
                self.seen.hold_out(&self.noise.labels, design.t, design.example_of(row as usize));
            }
            counts.add(&self.noise, &self.seen);
            visit(&self.noise, &self.seen);
        }
        counts.score(design)
    }
}
