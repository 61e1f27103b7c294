//! x is standard normal in `dim` dimensions; y = Σx/√dim + noise·ε, with ε standard normal.

use super::{Domain, Expansion, Hypothesis, Problem, ProblemKind, Stage, traced};
use crate::metric::Loss;
use crate::random::lanes::{LANES, LaneStream};
use crate::random::{Purpose, Stream};
use crate::sample::{Sample, dot, mean};
use crate::scenario::params;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};
use wide::f32x4;

pub static KIND: ProblemKind = ProblemKind {
    name: "linear",
    title: "Linear (Gaussian)",
    about: "y is a linear function of Gaussian inputs, plus Gaussian noise. This is the paper's own example, \
            yet its loss has no upper bound M, which the paper's definitions assume.",
    domain: Domain::Linear,
    independent: true,
    keys: |form, _| {
        let noise = form.number(params::NOISE.default(1.0).slider(0.0, 2.0, 0.01));
        Box::new(Linear { noise, dim: form.count(params::DIM) })
    },
};

pub struct Linear {
    pub dim: usize,
    pub noise: f64,
}

impl Linear {
    /// Every true weight.
    fn slope(&self) -> f64 {
        1.0 / (self.dim as f64).sqrt()
    }

    fn signal(&self, x: &[f64]) -> f64 {
        x.iter().sum::<f64>() * self.slope()
    }

    /// E[(h(x) − signal)²] for a model of no known form, on one fixed sample of inputs.
    fn sampled_distance(&self, fit: &Hypothesis) -> f64 {
        let mut sample = Sample::default();
        Self { noise: 0.0, ..*self }.draw(
            &mut Stream::new(0, u64::MAX, Purpose::Examples),
            4096,
            &mut sample,
        );
        mean(&fit.losses(&sample, Loss::Squared))
    }

    /// E[(h(x) − signal)²], from Gaussian integrals of one bump times the signal and of two bumps.
    fn kernel_distance(&self, expansion: &Expansion) -> f64 {
        let width = expansion.bandwidth * expansion.bandwidth;
        let seen = self.dim - expansion.ignored[0] - expansion.ignored[1];
        let shrink = |extra: f64| libm::pow(width / (width + extra), 0.5 * seen as f64);
        let bumps = || expansion.centres.chunks_exact(seen).zip(&expansion.weights);
        let (mut square, mut with_signal) = (0.0, 0.0);
        for (i, (a, weight)) in bumps().enumerate() {
            let size = dot(a, a);
            with_signal += weight * self.signal(a) * libm::exp(-size / (2.0 * width + 2.0));
            for (j, (b, other)) in bumps().take(i + 1).enumerate() {
                let (sizes, cross) = (size + dot(b, b), 2.0 * dot(a, b));
                let overlap = libm::exp(-0.25 * ((sizes - cross) / width + (sizes + cross) / (width + 2.0)));
                square += weight * other * overlap * if i == j { 1.0 } else { 2.0 };
            }
        }
        square * shrink(2.0) - 2.0 * with_signal * shrink(1.0) / (width + 1.0) + 1.0
    }
}

impl Problem for Linear {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, self.dim);
        let (mut lanes, slope) = (LaneStream::within(stream), self.slope());
        let mut vectors = vec![f32x4::ZERO; self.dim + 1];
        // One batch of normals serves as many examples as a vector has lanes.
        for (inputs, labels) in sample.x.chunks_mut(LANES * self.dim).zip(sample.y.chunks_mut(LANES)) {
            lanes.fill_gaussian(&mut vectors);
            let normals = bytemuck::cast_slice::<_, f32>(&vectors).chunks_exact(self.dim + 1);
            for ((x, y), normals) in inputs.chunks_exact_mut(self.dim).zip(labels).zip(normals) {
                x.iter_mut().zip(&normals[1..]).for_each(|(x, &normal)| *x = f64::from(normal));
                *y = x.iter().sum::<f64>() * slope + self.noise * f64::from(normals[0]);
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
                fit.weights.iter().map(|w| (w - self.slope()) * (w - self.slope())).sum()
            }
            fit => self.sampled_distance(fit),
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

    fn stage(&self) -> Stage {
        let reach = 3.2 * (1.0 + self.noise * self.noise).sqrt();
        Stage {
            x_label: "x along the true direction".into(),
            y_label: "y".into(),
            x_range: (-3.2, 3.2),
            y_range: (-reach, reach),
            truth: vec![[-3.2, -3.2], [3.2, 3.2]],
        }
    }

    fn place(&self, sample: &Sample, index: usize) -> [f64; 2] {
        [self.signal(sample.input(index)), sample.y[index]]
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        let (x, y) = example.example_mut(0);
        let shift = (to[0] - self.signal(x)) * self.slope();
        x.iter_mut().for_each(|x| *x += shift);
        *y = to[1];
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        traced((-3.2, 3.2), 41, |along| hypothesis.at(&vec![along * self.slope(); self.dim]))
    }
}
