//! One trial: the same examples cross-validated twice, with the step fitted before the split and in a pipeline.

use super::noise::NoiseSample;
use super::{Leak, LeakDesign, Leaks};
use crate::learner::Fallible;
use crate::random::{Purpose, Stream};
use crate::resample::{KFold, Scheme, Splits};
use crate::sample::Sample;
use crate::validate::Validator;
use serde::{Deserialize, Serialize};

/// Where the step is fitted: on all the examples, or within each training set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepOrder {
    Outside,
    Inside,
}

impl StepOrder {
    pub const BOTH: [Self; 2] = [Self::Outside, Self::Inside];
}

/// For the common class and then the rare one: the rows held out, and how many were predicted wrongly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub wrong: [f64; 2],
    pub rows: [f64; 2],
}

impl Counts {
    /// Of the first rows that a validator held out.
    pub fn of(validator: &Validator, rows: usize) -> Self {
        let mut counts = Self::default();
        validator
            .held_out
            .y
            .iter()
            .zip(&validator.losses)
            .take(rows)
            .for_each(|(&y, &loss)| counts.add(y, loss));
        counts
    }

    pub fn add(&mut self, class: f64, loss: f64) {
        self.wrong[class as usize] += loss;
        self.rows[class as usize] += 1.0;
    }

    pub fn score(self, design: LeakDesign) -> f64 {
        let Self { wrong, rows } = self;
        match design.leak {
            Leak::Oversample { .. } => 0.5 * (wrong[0] / rows[0] + wrong[1] / rows[1]),
            _ => (wrong[0] + wrong[1]) / (rows[0] + rows[1]),
        }
    }
}

/// A trial's examples and folds.
#[derive(Default)]
pub struct Draw {
    pub noise: NoiseSample,
    /// Of the examples, and of the rows that oversampling them all makes.
    splits: [Splits; 2],
    oversampled: Sample,
}

impl Draw {
    pub fn redraw(&mut self, design: LeakDesign, seed: u64, trial: u64) {
        let rare = if let Leak::Oversample { rare, .. } = design.leak { Some(rare) } else { None };
        self.noise.draw(&mut Stream::new(seed, trial, Purpose::Examples), design.m, design.dim, rare);
        let (scheme, mut stream) = (KFold { k: design.k }, Stream::new(seed, trial, Purpose::Splitting));
        scheme.split(&self.noise.labels, &mut stream, &mut self.splits[0]);
        if rare.is_some() {
            self.oversampled.y.resize(design.rows(StepOrder::Outside), 0.0);
            scheme.split(&self.oversampled, &mut stream, &mut self.splits[1]);
        }
    }

    pub fn splits(&self, design: LeakDesign, order: StepOrder) -> &Splits {
        &self.splits[usize::from(design.rows(order) > design.m)]
    }
}

impl Leaks {
    /// Cross-validates the latest draw both ways, and gives the rows that each validator was given.
    pub fn cross_validate(&mut self, seed: u64, trial: u64) -> Fallible<[Sample; 2]> {
        let (examples, mut leaked) = (self.draw.noise.sample(), Sample::default());
        self.design.step().fit(examples.all(), &mut leaked);
        let samples = [leaked, examples];
        for ((validator, sample), order) in self.validators.iter_mut().zip(&samples).zip(StepOrder::BOTH) {
            validator.prepare(sample, seed, trial);
            validator.score(sample, self.draw.splits(self.design, order).iter())?;
        }
        Ok(samples)
    }

    /// The scores with the step outside the folds, and inside.
    pub fn scores(&mut self, seed: u64, trial: u64) -> Fallible<[f64; 2]> {
        self.draw.redraw(self.design, seed, trial);
        if let Some(fast) = &mut self.fast {
            return Ok(fast.scores(self.design, &self.draw));
        }
        self.cross_validate(seed, trial)?;
        Ok(self.validators.each_ref().map(|validator| Counts::of(validator, usize::MAX).score(self.design)))
    }
}
