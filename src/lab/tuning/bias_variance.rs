//! Each candidate's squared bias and variance, from its fits to all m examples.
//!
//! A fit's true squared error above the noise is known. The share of it that is bias is measured on *residuals*: the fit
//! minus the true function, at some inputs. Trials are dealt into batches, and each batch has inputs of its own. The mean
//! product of two different trials' residuals is unbiased for the squared bias, and the spread between the batches
//! gives a standard error that covers both the trials and the inputs.

use crate::problem::curve::legendre;
use crate::problem::linear::Linear;
use crate::problem::{Hypothesis, Problem};
use crate::random::{Purpose, Stream};
use crate::sample::{Sample, add_scaled, dot, zeroed};
use crate::tally::{Estimate, Moments, Tally};
use std::f64::consts::{FRAC_PI_2, PI};

/// The number of trials in a batch, and their means.
type BatchMeans<'a> = (f64, &'a [f64]);

const RECORD: &str = "Residuals";
const BATCHES: usize = 32;
/// Inputs in each batch.
const INPUTS: usize = 64;
/// On a curve, the fits of so many first trials are kept for a picture.
pub const KEPT_FITS: u64 = 24;
/// With fewer trials, a batch's products are too far from normal.
const FEW_TRIALS: u64 = 4 * BATCHES as u64;

/// Batches take turns, at first two trials each. The turns lengthen, so that a block of trials meets few batches.
fn batch_of(trial: u64) -> usize {
    (trial >> (trial / BATCHES as u64).max(2).ilog2()) as usize % BATCHES
}

/// Where the residuals of one batch are taken.
#[derive(Default)]
struct BatchInputs {
    /// With the true function for y.
    sample: Sample,
    /// The square root of each input's weight in a mean over x.
    scales: Vec<f64>,
    /// Each Legendre polynomial at all the inputs, as far as a fit has needed them.
    features: Vec<f64>,
}

impl BatchInputs {
    /// Inputs crowd towards the ends of a curve, where fits vary most. Each batch shifts them, in an order that keeps
    /// the first few batches evenly spread too.
    fn on_curve(problem: &dyn Problem, batch: usize) -> Self {
        let shift = ((batch.reverse_bits() >> (usize::BITS - BATCHES.ilog2())) as f64 + 0.5) / BATCHES as f64;
        let mut inputs = Self::default();
        inputs.sample.resize(INPUTS, 1);
        for (index, x) in inputs.sample.x.iter_mut().enumerate() {
            let (sine, cosine) = libm::sincos(PI * (index as f64 + shift) / INPUTS as f64);
            *x = -cosine;
            inputs.scales.push((FRAC_PI_2 * sine / INPUTS as f64).sqrt());
        }
        inputs.with_targets(problem)
    }

    fn drawn(problem: &dyn Problem, seed: u64, batch: usize) -> Self {
        let mut inputs = Self { scales: vec![(INPUTS as f64).sqrt().recip(); INPUTS], ..Self::default() };
        problem.draw(
            &mut Stream::new(seed, u64::MAX - 1 - batch as u64, Purpose::Examples),
            INPUTS,
            &mut inputs.sample,
        );
        inputs.with_targets(problem)
    }

    fn with_targets(mut self, problem: &dyn Problem) -> Self {
        self.sample.y = self.sample.inputs().rows().map(|x| problem.target(x).unwrap_or(0.0)).collect();
        self
    }

    fn predict(&mut self, fit: &Hypothesis, predictions: &mut Vec<f64>) {
        if let Hypothesis::Polynomial(weights) = fit {
            if self.features.len() < weights.len() * INPUTS {
                self.features = vec![0.0; weights.len().next_multiple_of(16) * INPUTS];
                for (input, &x) in self.sample.x.iter().enumerate() {
                    self.features[input..]
                        .iter_mut()
                        .step_by(INPUTS)
                        .zip(legendre::series(x))
                        .for_each(|(cell, term)| *cell = term);
                }
            }
            zeroed(predictions, INPUTS);
            let terms = weights.iter().zip(self.features.chunks_exact(INPUTS));
            return terms.for_each(|(&weight, feature)| add_scaled(predictions, weight, feature));
        }
        let Hypothesis::Steps(steps) = fit else { return fit.predict(self.sample.inputs(), predictions) };
        // The inputs are in order, so no search is needed.
        predictions.clear();
        for (&cut, &value) in steps.cuts.iter().chain([&f64::MAX]).zip(&steps.values) {
            let passed = self.sample.x[predictions.len()..].iter().take_while(|&&x| x <= cut).count();
            predictions.resize(predictions.len() + passed, value);
        }
    }
}

/// The numbers of one candidate in a batch: its error above the noise, its squared residuals, and the residuals.
fn stride(problem: &dyn Problem) -> usize {
    2 + INPUTS.max(problem.width() + 2)
}

/// Gathers one block of trials.
pub struct ResidualRecorder {
    seed: u64,
    noise_floor: f64,
    candidates: usize,
    /// For each batch: its trials, and their sums.
    batches: Vec<(u64, Vec<f64>)>,
    batch: usize,
    /// Those of `batch`, once a fit has needed them.
    inputs: Option<BatchInputs>,
    keeps_fits: bool,
    residuals: Vec<f64>,
    kept: Vec<f64>,
}

impl ResidualRecorder {
    /// None unless the problem's true function is known.
    pub fn new(problem: &dyn Problem, candidates: usize, seed: u64) -> Option<Self> {
        let (batch, inputs, keeps_fits, residuals, kept) = Default::default();
        let (noise_floor, batches) = (problem.noise_floor()?, vec![(0, Vec::new()); BATCHES]);
        Some(Self { seed, noise_floor, candidates, batches, batch, inputs, keeps_fits, residuals, kept })
    }

    pub fn start_trial(&mut self, problem: &dyn Problem, trial: u64) {
        if std::mem::replace(&mut self.batch, batch_of(trial)) != self.batch {
            self.inputs = None;
        }
        self.keeps_fits = trial < KEPT_FITS && problem.as_kind::<Linear>().is_none();
        let (trials, sums) = &mut self.batches[self.batch];
        *trials += 1;
        sums.resize(self.candidates * stride(problem), 0.0);
    }

    pub fn push(&mut self, problem: &dyn Problem, candidate: usize, fit: &Hypothesis, squared_error: f64) {
        let (linear, residuals) = (problem.as_kind::<Linear>(), &mut self.residuals);
        if let (Some(linear), Hypothesis::Linear(fit)) = (linear, fit) {
            linear.residuals(fit, residuals);
        } else {
            let inputs = self.inputs.get_or_insert_with(|| match linear {
                Some(_) => BatchInputs::drawn(problem, self.seed, self.batch),
                None => BatchInputs::on_curve(problem, self.batch),
            });
            inputs.predict(fit, residuals);
            if self.keeps_fits {
                self.kept.extend_from_slice(residuals);
            }
            for ((residual, y), scale) in residuals.iter_mut().zip(&inputs.sample.y).zip(&inputs.scales) {
                *residual = (*residual - y) * scale;
            }
        }
        let sums = &mut self.batches[self.batch].1[candidate * stride(problem)..];
        sums[0] += squared_error - self.noise_floor;
        sums[1] += dot(residuals, residuals);
        add_scaled(&mut sums[2..][..residuals.len()], 1.0, residuals);
    }

    /// The kept fits are the tally's rows.
    pub fn finish(self, tally: &mut Tally) {
        tally.rows = self.kept;
        for (trials, mut sums) in self.batches {
            sums.iter_mut().for_each(|sum| *sum /= trials as f64);
            tally.groups.push(Moments::of_means(RECORD, trials, sums));
        }
    }
}

/// For each batch that has trials: how many, and one candidate's means.
fn batches<'a>(problem: &dyn Problem, tally: &'a Tally, candidate: usize) -> Vec<(f64, &'a [f64])> {
    let begun = tally.groups_of(RECORD).map(Moments::plain_means).filter(|batch| batch.0 > 0);
    begun
        .map(|(trials, means)| (trials as f64, &means[candidate * stride(problem)..][..stride(problem)]))
        .collect()
}

/// The squared bias and the variance. They share any caution on `truth`, the candidate's true error.
/// `is_sampled` says that the true error is itself a mean over one fixed sample of inputs.
pub fn estimates(
    problem: &dyn Problem,
    tally: &Tally,
    candidate: usize,
    truth: &Estimate,
    is_sampled: bool,
) -> [Estimate; 2] {
    let mut batches = batches(problem, tally, candidate);
    let trials: f64 = batches.iter().map(|batch| batch.0).sum();
    let excess = batches.iter().map(|(count, means)| count * means[0]).sum::<f64>() / trials;
    batches.retain(|batch| batch.0 > 1.0);
    let paired: f64 = batches.iter().map(|batch| batch.0).sum();
    let variance =
        |&(count, means): &BatchMeans| (means[1] - dot(&means[2..], &means[2..])) * count / (count - 1.0);
    let mean = |of: &dyn Fn(&BatchMeans) -> f64| batches.iter().map(|it| it.0 * of(it)).sum::<f64>() / paired;
    let (squares, count) = (mean(&|batch| batch.1[1]).max(f64::MIN_POSITIVE), batches.len() as f64);
    let estimate = |part: &dyn Fn(&BatchMeans) -> f64| {
        let share = mean(part) / squares;
        // The delta method for excess·share, with a batch as one observation.
        let influence = |batch: &BatchMeans| {
            share * (batch.1[0] - excess) + excess * ((part(batch) - share * batch.1[1]) / squares)
        };
        // That sample's error is no larger than the error of the batches' own inputs.
        let sampling = |batch: &(f64, &[f64])| f64::from(is_sampled) * share * (batch.1[1] - batch.1[0]);
        let spread = mean(&|batch| {
            batch.0 * (influence(batch) * influence(batch) + sampling(batch) * sampling(batch))
        }) / paired;
        let estimate = Estimate::new(excess * share, (spread * count / (count - 1.0)).sqrt());
        match (truth.pair(), truth.remark()) {
            _ if batches.is_empty() => Estimate::undefined("undefined: it needs more trials"),
            (None, _) => Estimate::without_error(excess * share, "too few trials for a standard error"),
            (_, Some(caution)) => estimate.cautioned(caution),
            _ if trials < FEW_TRIALS as f64 => {
                estimate.cautioned("with so few trials, the standard error is only approximate")
            }
            _ => estimate,
        }
    };
    [estimate(&|batch| batch.1[1] - variance(batch)), estimate(&variance)]
}

/// On a curve: a candidate's fit in each of the first trials, of `count` candidates.
pub fn first_fits(
    problem: &dyn Problem,
    tally: &Tally,
    candidate: usize,
    count: usize,
) -> Vec<Vec<[f64; 2]>> {
    let fit = |(values, trial): (&[f64], u64)| {
        BatchInputs::on_curve(problem, batch_of(trial))
            .sample
            .x
            .into_iter()
            .zip(values)
            .map(|(x, &y)| [x, y])
            .collect()
    };
    tally.rows.chunks_exact(INPUTS).skip(candidate).step_by(count).zip(0..).map(fit).collect()
}

/// On a curve: the mean of a candidate's fits over all trials.
pub fn mean_fit(problem: &dyn Problem, tally: &Tally, candidate: usize) -> Vec<[f64; 2]> {
    let (batches, mut points) = (batches(problem, tally, candidate), vec![[0.0; 2]; INPUTS]);
    let trials: f64 = batches.iter().map(|batch| batch.0).sum();
    for (batch, (count, means)) in batches.into_iter().enumerate() {
        let BatchInputs { sample, scales, .. } = BatchInputs::on_curve(problem, batch);
        for (at, point) in points.iter_mut().enumerate() {
            add_scaled(point, count / trials, &[sample.x[at], sample.y[at] + means[2 + at] / scales[at]]);
        }
    }
    points
}
