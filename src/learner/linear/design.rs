//! The choice of features for a linear learner, and their matrix for one sample.

use super::{KernelFeatures, Matrix};
use crate::learner::{Folds, Sizes};
use crate::problem::linear::Linear;
use crate::problem::{Hypothesis, Loss, Problem, Sample, dot};
use crate::scenario::{Input, Reader, choices, params};

/// The most examples for a kernel in several dimensions, whose matrix has full rank.
const MAX_KERNEL_EXAMPLES: usize = 2_000;
/// The most cells in a matrix of kernel features on a line.
const MAX_KERNEL_CELLS: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// The problem's own φ, with this many features.
    Own(usize),
    /// A Gaussian kernel, and about how many features it takes.
    Kernel { bandwidth: f64, rank: usize },
}

impl Basis {
    /// `no_kernel` gives the reason if this learner cannot use a kernel here.
    pub fn read(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes, no_kernel: Option<&str>) -> Self {
        let total = sizes.total();
        if let Some(linear) = problem.as_kind::<Linear>() {
            return Self::read_many_inputs(reader, linear.dim, sizes, no_kernel);
        }
        if !read_kernel(reader, no_kernel) {
            return Self::Own(reader.count(params::DEGREE) + 1);
        }
        // On a line the rank is at most about 10 + 6/bandwidth.
        let narrowest = (600.0 / (MAX_KERNEL_CELLS / total as f64 - 10.0)).ceil() / 100.0;
        let bandwidth = if narrowest > params::BANDWIDTH.min {
            params::BANDWIDTH
                .min(narrowest)
                .because("with so many examples, a narrower kernel would not fit in memory")
        } else {
            params::BANDWIDTH
        };
        let bandwidth = reader.number(bandwidth);
        Self::Kernel { bandwidth, rank: total.min(10 + (6.0 / bandwidth) as usize) }
    }

    /// For inputs that are their own features, `width` of them.
    pub fn read_many_inputs(
        reader: &mut Reader,
        width: usize,
        sizes: Sizes,
        no_kernel: Option<&str>,
    ) -> Self {
        let too_many =
            "when k·n is over 2,000 and there are several inputs: the kernel matrix would not fit in memory";
        if read_kernel(reader, no_kernel.or((sizes.total() > MAX_KERNEL_EXAMPLES).then_some(too_many))) {
            Self::Kernel { bandwidth: reader.number(params::BANDWIDTH.default(2.0)), rank: sizes.total() }
        } else {
            Self::Own(width)
        }
    }

    pub fn width(self) -> usize {
        match self {
            Self::Own(width) | Self::Kernel { rank: width, .. } => width,
        }
    }

    /// κ, the largest ‖φ(x)‖ for x in [−1, 1].
    pub fn longest_on_line(self) -> f64 {
        match self {
            Self::Own(width) => width as f64,
            Self::Kernel { .. } => 1.0,
        }
    }

    /// Nominal nanoseconds for one example's features, and for one hypothesis's error rate.
    pub fn costs(self) -> (f64, f64) {
        let width = self.width() as f64;
        match self {
            Self::Own(_) => (3.0 * width, 30.0 + width),
            Self::Kernel { .. } => (width * (15.0 + 0.2 * width), width * (400.0 + 12.0 * width)),
        }
    }
}

fn read_kernel(reader: &mut Reader, refusal: Option<&str>) -> bool {
    let options = [("none", "None"), ("gaussian", "Gaussian")];
    let wanted = reader.typed("kernel").is_some_and(|typed| typed.eq_ignore_ascii_case("gaussian"));
    if let (true, Some(reason)) = (wanted, refusal) {
        reader.refuse_value(params::KERNEL, &format!("none {reason}"));
        reader.record(params::KERNEL, "none".to_owned(), Input::Choice(choices(&options)), true);
        return false;
    }
    reader.choice(params::KERNEL, &options) == 1
}

/// The features of every example of a sample. A kernel's span all the examples, held-out ones too,
/// which changes no fit: the optimum lies in the span of its own training examples anyway.
pub struct Design {
    pub basis: Basis,
    loss: Loss,
    cells: Vec<f64>,
    width: usize,
    kernel: KernelFeatures,
}

fn inputs(sample: &Sample) -> Matrix<'_> {
    Matrix { cells: &sample.x, width: sample.width }
}

impl Design {
    pub fn new(basis: Basis, loss: Loss) -> Self {
        Self { basis, loss, cells: Vec::new(), width: 0, kernel: KernelFeatures::default() }
    }

    pub fn fill(&mut self, problem: &dyn Problem, sample: &Sample) {
        self.width = match self.basis {
            Basis::Kernel { bandwidth, .. } => {
                self.kernel.factor(inputs(sample), sample.len(), bandwidth, &mut self.cells)
            }
            Basis::Own(width) => {
                self.cells.resize(sample.len() * width, 0.0);
                problem.features(sample, width, &mut self.cells);
                width
            }
        };
    }

    pub fn matrix(&self) -> Matrix<'_> {
        Matrix { cells: &self.cells, width: self.width }
    }

    pub fn write(&self, sample: &Sample, weights: &[f64], hypothesis: &mut Hypothesis) {
        match self.basis {
            Basis::Own(_) => weights.clone_into(hypothesis.linear(self.loss)),
            Basis::Kernel { .. } => {
                self.kernel.expand(inputs(sample), self.matrix(), weights, hypothesis.kernel(self.loss))
            }
        }
    }

    /// Scores `weights` as the fit without fold `index`, from the features at hand.
    pub fn score(
        &self,
        problem: &dyn Problem,
        sample: &Sample,
        weights: &[f64],
        index: usize,
        folds: &mut Folds,
    ) {
        for example in folds.sizes.fold(index) {
            folds.losses[example] = self.loss.of(dot(weights, self.matrix().row(example)), sample.y[example]);
        }
        self.write(sample, weights, &mut folds.hypothesis);
        folds.close(index, problem.error_rate(&folds.hypothesis));
    }
}
