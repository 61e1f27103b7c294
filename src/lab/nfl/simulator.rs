//! Runs trials four at a time, one in each SIMD lane.

use super::{
    choice::{holdout_takes_b, leave_one_out_takes_b},
    contest::{ChoiceMethod, Contest, Distance, Distribution},
    estimator::Weights,
    points::{sort_lanes, sum},
};
use crate::random::lanes::{LANES, LaneSource, LaneStream};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// The decisions of four trials. The truth is 0, so an estimate is its own error.
#[derive(Clone, Copy, Default)]
pub struct Decisions {
    pub a: f32x4,
    pub b: f32x4,
    pub takes_b: f32x4,
}

impl Decisions {
    pub fn lane(&self, lane: usize) -> Decision {
        let [a, b] = [self.a, self.b].map(|lanes| f64::from(lanes.as_array()[lane]));
        Decision { a, b, takes_b: self.takes_b.to_bitmask() >> lane & 1 == 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub a: f64,
    pub b: f64,
    pub takes_b: bool,
}

impl Decision {
    pub fn c(&self) -> f64 {
        if self.takes_b { self.b } else { self.a }
    }

    /// C took the estimate that is farther from the truth.
    pub fn is_wrong(&self) -> bool {
        self.c().abs() > self.a.abs().min(self.b.abs())
    }
}

/// One trial in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialPoints {
    pub sample: Vec<f64>,
    pub validation: Vec<f64>,
    pub decision: Decision,
}

pub struct Simulator<'a> {
    contest: &'a Contest,
    source: LaneSource,
    weights: [Weights; 2],
    /// For leave-one-out: the weights for one point fewer.
    reduced: Option<[Weights; 2]>,
    sorts: bool,
    /// Squared scores depend on the validation points only through their mean, and the mean of k Gaussians
    /// is one Gaussian times this. Any k then costs the same.
    mean_scale: Option<f32>,
    /// The draw for that mean, then the sample.
    draws: Vec<f32x4>,
    validation: Vec<f32x4>,
}

fn draws_only_the_mean(contest: &Contest) -> bool {
    contest.distribution == Distribution::Gaussian && contest.halfway_decides()
}

impl<'a> Simulator<'a> {
    /// Nominal nanoseconds for one trial.
    pub fn cost(contest: &Contest) -> f64 {
        let n = contest.n as f64;
        let points = n + if draws_only_the_mean(contest) { 1.0 } else { contest.k() as f64 };
        let draw = if contest.distribution == Distribution::Gaussian { 1.2 } else { 8.0 };
        let weights = [&contest.a, &contest.b].map(|estimator| estimator.for_size(contest.n));
        let ranks: usize = weights.iter().map(Weights::ranks).sum();
        let leaves_one_out = contest.selection == ChoiceMethod::LeaveOneOut;
        let depth = f64::from(contest.n.ilog2() + 1);
        let sorting = if leaves_one_out || ranks > 0 { 0.1 * n * depth * depth } else { 0.0 };
        let estimating = (1.0 + 0.3 * ranks as f64) * if leaves_one_out { n } else { 1.0 };
        5.0 + points * draw + sorting + estimating
    }

    pub fn new(contest: &'a Contest, seed: u64) -> Self {
        let (n, k) = (contest.n, contest.k());
        let for_size = |n| [contest.a.for_size(n), contest.b.for_size(n)];
        let weights = for_size(n);
        let reduced = (contest.selection == ChoiceMethod::LeaveOneOut).then(|| for_size(n - 1));
        Self {
            contest,
            source: LaneSource::new(seed),
            sorts: reduced.is_some() || weights.iter().any(|weights| weights.ranks() > 0),
            weights,
            reduced,
            mean_scale: draws_only_the_mean(contest).then(|| 1.0 / (k as f32).sqrt()),
            draws: vec![f32x4::ZERO; n + 1],
            validation: vec![f32x4::ZERO; k],
        }
    }

    /// Runs trials 4·`group` to 4·`group` + 3.
    pub fn run(&mut self, group: u64) -> Decisions {
        let mut decisions = [Decisions::default()];
        self.run_from(group, &mut decisions);
        decisions[0]
    }

    /// Runs one group for each of the `decisions`.
    #[inline(never)]
    pub fn run_from(&mut self, first: u64, decisions: &mut [Decisions]) {
        // Seeding is a long chain of steps. In a loop of their own, several chains overlap.
        let mut streams: Vec<_> =
            (0..decisions.len()).map(|index| self.source.stream(first + index as u64)).collect();
        for (decisions, stream) in decisions.iter_mut().zip(&mut streams) {
            self.draw(stream);
            *decisions = self.decide();
        }
    }

    /// One lane's sample and validation points from the last run, which must have drawn each point.
    pub fn copy_points(&self, lane: usize, points: &mut Vec<f64>) {
        let all = self.draws[1..=self.contest.n].iter().chain(&self.validation);
        points.clear();
        points.extend(all.map(|x| f64::from(x.as_array()[lane])));
    }

    /// A trial of the run, with its sample in the order drawn.
    pub fn replay(&mut self, trial: u64) -> TrialPoints {
        let lane = (trial % LANES as u64) as usize;
        let mut stream = self.source.stream(trial / LANES as u64);
        self.draw(&mut stream);
        if let Some(scale) = self.mean_scale {
            // Gaussians' deviations from their mean are independent of it, so they can be drawn afterwards.
            stream.fill_gaussian(&mut self.validation);
            let points = &mut self.validation;
            let mean = sum(points) / points.len() as f32;
            points.iter_mut().for_each(|x| *x = *x - mean + self.draws[0] * scale);
        }
        let mut sample = Vec::new();
        self.copy_points(lane, &mut sample);
        let validation = sample.split_off(self.contest.n);
        TrialPoints { sample, validation, decision: self.decide().lane(lane) }
    }

    #[inline(always)]
    fn draw(&mut self, stream: &mut LaneStream) {
        if self.mean_scale.is_some() {
            stream.fill_gaussian(&mut self.draws);
        } else {
            self.draw_every_point(stream);
        }
    }

    #[inline(never)]
    fn draw_every_point(&mut self, stream: &mut LaneStream) {
        let distribution = self.contest.distribution;
        let coin = if let Distribution::Mix { .. } = distribution { stream.uniform() } else { f32x4::ZERO };
        for points in [&mut self.draws, &mut self.validation] {
            match distribution {
                Distribution::Gaussian => stream.fill_gaussian(points),
                Distribution::Cauchy => stream.fill_student(1.0, points),
                Distribution::Student { df } => stream.fill_student(df as f32, points),
                Distribution::Mix { prior } => {
                    let mut cauchy_points = points.clone();
                    stream.fill_gaussian(points);
                    stream.fill_student(1.0, &mut cauchy_points);
                    let is_cauchy = coin.simd_lt(f32x4::splat(prior as f32));
                    for (point, cauchy) in points.iter_mut().zip(cauchy_points) {
                        *point = is_cauchy.select(cauchy, *point);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn decide(&mut self) -> Decisions {
        let (score, for_mean) = (self.contest.score, self.draws[0]);
        let sample = &mut self.draws[1..=self.contest.n];
        if self.sorts {
            sort_lanes(sample);
        }
        let (a, b) = (self.weights[0].apply(sample), self.weights[1].apply(sample));
        let takes_b = match (self.mean_scale, &self.reduced) {
            (Some(scale), _) => holdout_takes_b(Distance::Squared, a, b, &[for_mean * scale]),
            (_, Some(reduced)) => leave_one_out_takes_b(score, reduced, sample),
            _ => holdout_takes_b(score, a, b, &self.validation),
        };
        Decisions { a, b, takes_b }
    }
}
