//! x is Gaussian in `dim` dimensions, with unit variances and correlation `rho` between any two inputs.
//! y = (x₁ + … + x_active)/√active + noise·ε, with ε standard normal.

use super::{
    Affine, Domain, Expansion, Hypothesis, Problem, ProblemKind, Sampling, Stage, TrueError, traced,
};
use crate::metric::Loss;
use crate::random::lanes::{LANES, LaneStream};
use crate::random::{Purpose, Stream};
use crate::sample::{Matrix, Sample, dot, mean};
use crate::scenario::params;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};
use wide::f32x4;

pub static KIND: ProblemKind = ProblemKind {
    name: "linear",
    title: "Linear (Gaussian)",
    about: "y is a linear function of Gaussian inputs, plus Gaussian noise. Kale, Kumar and Vassilvitskii use \
            this example, although its loss has no upper limit and their definitions assume one.",
    domain: Domain::Linear,
    independent: true,
    keys: |form, needs| {
        let noise = form.number(params::NOISE.default(1.0).slider(0.0, 2.0, 0.01));
        let dim = form.count(params::DIM);
        let active = form.count(params::ACTIVE.at_most(dim as f64, "that is the number of dimensions"));
        // Below −1/(dim − 1), the sum of the inputs would have a negative variance.
        let lowest = (-1e6 / (dim.max(2) - 1) as f64).ceil() / 1e6;
        let has_undrawn = needs.has_unknown_form && needs.sampling == Sampling::Independent;
        Box::new(Linear { noise, dim, active, rho: form.number(params::RHO.min(lowest)), has_undrawn })
    },
};

const FEWEST_TESTS: usize = 4096;

pub struct Linear {
    pub dim: usize,
    /// Only so many of the first inputs matter.
    pub active: usize,
    pub rho: f64,
    pub noise: f64,
    /// The papers' labs treat a model of no known form as they do any model on a table.
    has_undrawn: bool,
}

impl Linear {
    /// The true weight of an input.
    pub fn weight(&self, input: usize) -> f64 {
        if input < self.active { self.slope() } else { 0.0 }
    }

    fn slope(&self) -> f64 {
        1.0 / (self.active as f64).sqrt()
    }

    fn signal(&self, x: &[f64]) -> f64 {
        x[..self.active].iter().sum::<f64>() * self.slope()
    }

    /// The variance of so many inputs along (1, …, 1). In every direction across that, it is 1 − ρ.
    fn variance_along(&self, inputs: usize) -> f64 {
        (1.0 + (inputs - 1) as f64 * self.rho).max(0.0)
    }

    /// The covariance of one input with the signal.
    fn covariance(&self, input: usize) -> f64 {
        (1.0 - self.rho) * self.weight(input) + self.rho * self.active as f64 * self.slope()
    }

    /// The mean of (v·x)² over the inputs x, which is vᵀΣv.
    pub fn mean_square(&self, vector: impl Iterator<Item = f64>) -> f64 {
        let (sum, squares) = vector.fold((0.0, 0.0), |(sum, squares), it| (sum + it, squares + it * it));
        ((1.0 - self.rho) * squares + self.rho * sum * sum).max(0.0)
    }

    /// Numbers that are linear in the fit, and whose squares add up to its mean squared distance from the signal.
    pub fn residuals(&self, fit: &Affine, residuals: &mut Vec<f64>) {
        residuals.clear();
        residuals.extend(fit.weights.iter().enumerate().map(|(input, weight)| weight - self.weight(input)));
        let (shared, across) = (mean(residuals), (1.0 - self.rho).sqrt());
        residuals.iter_mut().for_each(|it| *it = across * (*it - shared));
        residuals.extend([shared * (self.dim as f64 * self.variance_along(self.dim)).sqrt(), fit.intercept]);
    }

    /// New examples for the true errors of a trial. They are keyed by its first example, so every trial has others.
    fn test_sample(&self, drawn: &Sample, noise: f64) -> Sample {
        let [seed, trial] = [&drawn.x, &drawn.y].map(|numbers| numbers.first().map_or(0, |it| it.to_bits()));
        let (mut sample, count) = (Sample::default(), FEWEST_TESTS.max(3 * drawn.len()));
        Self { noise, ..*self }.draw(&mut Stream::new(seed, trial, Purpose::Examples), count, &mut sample);
        sample
    }

    /// E[(h(x) − signal)²] for a model of no known form. Without the noise, the sample's error is far smaller.
    fn sampled_distance(&self, fit: &Hypothesis, drawn: &Sample) -> TrueError {
        TrueError::of_losses(&fit.losses(&self.test_sample(drawn, 0.0), Loss::Squared))
    }

    /// E[(h(x) − signal)²], from Gaussian integrals of one bump times the signal and of two bumps.
    fn kernel_distance(&self, expansion: &Expansion) -> f64 {
        let width = expansion.bandwidth * expansion.bandwidth;
        let seen = self.dim - expansion.ignored[0] - expansion.ignored[1];
        let (across, along) = (1.0 - self.rho, self.variance_along(seen));
        // For Σ of the inputs that it sees: |I + times·Σ/width|^(−1/2), and aᵀ(width·I + times·Σ)⁻¹b from a·b and
        // from the product of a's and b's parts along (1, …, 1).
        let shrink = |times: f64| {
            libm::pow(width / (width + times * across), 0.5 * (seen - 1) as f64)
                * (width / (width + times * along)).sqrt()
        };
        let form = |times: f64, whole: f64, parts: f64| {
            (whole - parts) / (width + times * across) + parts / (width + times * along)
        };
        let part_along = |vector: &[f64]| vector.iter().sum::<f64>() / (seen as f64).sqrt();
        let covariances: Vec<f64> =
            (expansion.ignored[0]..).take(seen).map(|it| self.covariance(it)).collect();
        let centres = expansion.centres.chunks_exact(seen).zip(&expansion.weights);
        let bumps: Vec<_> = centres
            .map(|(centre, weight)| (centre, dot(centre, centre), part_along(centre), weight))
            .collect();
        let (mut square, mut with_signal) = (0.0, 0.0);
        for (i, &(a, size, part, weight)) in bumps.iter().enumerate() {
            let pull = form(1.0, dot(&covariances, a), part_along(&covariances) * part);
            with_signal += weight * pull * libm::exp(-0.5 * form(1.0, size, part * part));
            for (j, &(b, other_size, other_part, other)) in bumps[..=i].iter().enumerate() {
                let (sizes, cross, parts) = (size + other_size, 2.0 * dot(a, b), part + other_part);
                let overlap =
                    libm::exp(-0.25 * ((sizes - cross) / width + form(2.0, sizes + cross, parts * parts)));
                square += weight * other * overlap * if i == j { 1.0 } else { 2.0 };
            }
        }
        square * shrink(2.0) - 2.0 * with_signal * shrink(1.0) + self.variance_along(self.active)
    }

    /// The half-width of a picture's range of the signal.
    fn reach(&self) -> f64 {
        3.2 * self.variance_along(self.active).max(1e-6).sqrt()
    }
}

impl Problem for Linear {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, self.dim);
        let (mut lanes, slope) = (LaneStream::within(stream), self.slope());
        let (across, along) = ((1.0 - self.rho).sqrt(), self.variance_along(self.dim).sqrt());
        let mut vectors = vec![f32x4::ZERO; self.dim + 1];
        // One batch of normals serves as many examples as a vector has lanes.
        for (inputs, labels) in sample.x.chunks_mut(LANES * self.dim).zip(sample.y.chunks_mut(LANES)) {
            lanes.fill_gaussian(&mut vectors);
            let normals = bytemuck::cast_slice::<_, f32>(&vectors).chunks_exact(self.dim + 1);
            for ((x, y), normals) in inputs.chunks_exact_mut(self.dim).zip(labels).zip(normals) {
                x.iter_mut().zip(&normals[1..]).for_each(|(x, &normal)| *x = f64::from(normal));
                if self.rho != 0.0 {
                    let shared = (along - across) * mean(x);
                    x.iter_mut().for_each(|x| *x = across * *x + shared);
                }
                *y = x[..self.active].iter().sum::<f64>() * slope + self.noise * f64::from(normals[0]);
            }
        }
    }

    fn draw_cost(&self) -> f64 {
        3.0 * (self.dim + 1) as f64
    }

    fn width(&self) -> usize {
        self.dim
    }

    fn error_rate(&self, hypothesis: &Hypothesis, loss: Loss) -> f64 {
        let distance = match hypothesis {
            Hypothesis::Kernel(expansion) => self.kernel_distance(expansion),
            Hypothesis::Linear(fit) => {
                let (slope, (active, idle)) = (self.slope(), fit.weights.split_at(self.active));
                let misses = active.iter().map(|weight| weight - slope).chain(idle.iter().copied());
                self.mean_square(misses) + fit.intercept * fit.intercept
            }
            fit => self.sampled_distance(fit, &Sample::default()).rate,
        };
        let variance = distance + self.noise * self.noise;
        // A linear hypothesis's error is Gaussian. The form refuses a kernel with this loss.
        let Loss::Insensitive(epsilon) = loss else { return variance };
        if variance == 0.0 {
            return 0.0;
        }
        let z = epsilon / variance.sqrt();
        (FRAC_2_PI * variance).sqrt() * libm::exp(-0.5 * z * z) - epsilon * libm::erfc(z * FRAC_1_SQRT_2)
    }

    fn true_error(&self, hypothesis: &Hypothesis, loss: Loss, drawn: &Sample) -> TrueError {
        match (self.undrawn(drawn), hypothesis) {
            (Some(undrawn), _) => TrueError::of_losses(&hypothesis.losses(&undrawn, loss)),
            (None, Hypothesis::Other(_)) => {
                let TrueError { rate, variance, .. } = self.sampled_distance(hypothesis, drawn);
                TrueError { variance, ..TrueError::exactly(rate + self.noise * self.noise) }
            }
            _ => TrueError::exactly(self.error_rate(hypothesis, loss)),
        }
    }

    fn undrawn(&self, drawn: &Sample) -> Option<Sample> {
        self.has_undrawn.then(|| self.test_sample(drawn, self.noise))
    }

    fn estimates_truth(&self) -> bool {
        self.has_undrawn
    }

    fn noise_floor(&self) -> Option<f64> {
        Some(self.noise * self.noise)
    }

    fn target(&self, x: &[f64]) -> Option<f64> {
        Some(self.signal(x))
    }

    fn about(&self) -> Option<&'static str> {
        (self.active < self.dim || self.rho != 0.0).then_some(
            "y is a linear function of the inputs that matter, plus Gaussian noise. Any other inputs have a true \
             weight of 0. The inputs are Gaussian, and every two of them have the same correlation, ρ.",
        )
    }

    fn stage(&self) -> Stage {
        let side = self.reach();
        let reach = 3.2 * (self.variance_along(self.active).max(1e-6) + self.noise * self.noise).sqrt();
        Stage {
            x_label: "true value of y, without noise".into(),
            y_label: "y".into(),
            x_range: (-side, side),
            y_range: (-reach, reach),
            truth: vec![[-side, -side], [side, side]],
        }
    }

    fn place(&self, sample: &Sample, index: usize) -> [f64; 2] {
        [self.signal(sample.input(index)), sample.y[index]]
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        let (x, y) = example.example_mut(0);
        let shift = (to[0] - self.signal(x)) * self.slope();
        x[..self.active].iter_mut().for_each(|x| *x += shift);
        *y = to[1];
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        // At each signal, the inputs take the values that they have there on average.
        let variance = self.variance_along(self.active).max(1e-6);
        let inputs =
            |signal: f64| (0..self.dim).map(|it| signal * self.covariance(it) / variance).collect::<Vec<_>>();
        let places = traced((-self.reach(), self.reach()), 41, |_| 0.0);
        let cells: Vec<f64> = places.iter().flat_map(|place| inputs(place[0])).collect();
        let values = hypothesis.predictions(Matrix { cells: &cells, width: self.dim });
        places.iter().zip(values).map(|(place, value)| [place[0], value]).collect()
    }
}
