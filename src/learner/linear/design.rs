//! The choice of features for a linear learner, and their matrix for one sample.

use super::KernelFeatures;
use crate::learner::cost::{CALL, EXPONENTIAL, PRODUCT, STEP};
use crate::learner::{Cost, Scope};
use crate::problem::curve::legendre;
use crate::problem::{Domain, Hypothesis};
use crate::sample::{Matrix, Sample, add_scaled};
use crate::scenario::params::{BANDWIDTH, DEGREE, KERNEL, PROBLEM};
use crate::scenario::{Form, Param, Query, must_be, option_named};
use crate::table::MOST_CELLS;

/// Off the curve, a kernel's matrix may have a column for each distinct example. This is the most that there may be.
const MAX_KERNEL_RANK: usize = 2_000;
/// The most cells in a matrix of kernel features.
const MAX_KERNEL_CELLS: f64 = 1e7;
/// Nodes of the quadrature behind a kernel fit's exact error.
const KERNEL_NODES: f64 = 32.0;

/// The most features that powers of a table's inputs may make.
const MAX_POWERS: usize = 5_000;
const POWERS: Param = DEGREE
    .described("Degree", "How many powers of each numeric column a linear model gets. 2 adds the squares.")
    .whole(1.0, 1.0, 20.0)
    .slider(1.0, 10.0, 1.0)
    .sweep(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0])
    .candidates(&[])
    .optional();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// So many Legendre polynomials of the curve's x.
    Legendre(usize),
    /// The inputs themselves, so many of them.
    Inputs(usize),
    /// Coordinates in the span of the examples, where so many inputs outnumber them. A penalty on ‖w‖² then gives
    /// the same fit as on the inputs.
    Span { inputs: usize, rank: usize },
    /// A Gaussian kernel, and about how many features it takes.
    Kernel { bandwidth: f64, rank: usize },
}

impl Basis {
    /// Gives whether a kernel is chosen. `no_kernel` is the reason if this learner cannot use one here.
    pub fn keys(form: &mut Form, scope: Scope, no_kernel: Option<&str>) -> bool {
        let (examples, is_on_curve) = (scope.examples as f64, scope.domain == Domain::Curve);
        let is_large =
            scope.distinct > MAX_KERNEL_RANK || examples * scope.distinct as f64 > MAX_KERNEL_CELLS;
        let too_large = "with more than 2,000 examples here: the kernel matrix would not fit in memory";
        let no_kernel = no_kernel.or((is_large && !is_on_curve).then_some(too_large));
        let options = [("none", "None"), ("gaussian", "Gaussian")];
        let find = |typed: &str| match (option_named(&options, typed)?, no_kernel) {
            (1, Some(reason)) => Err(must_be(&format!("none {reason}"), typed)),
            (index, _) => Ok(index),
        };
        let has_kernel = form.choice_by(KERNEL, &options, 0, find) == 1;
        // On the curve the rank is at most about 10 + 6/bandwidth.
        let narrowest = (600.0 / (MAX_KERNEL_CELLS / examples - 10.0)).ceil() / 100.0;
        let why = "with so many examples, a narrower kernel would not fit in memory";
        match (has_kernel, is_on_curve) {
            (false, false) => {}
            (false, true) => _ = Self::degree_key(form, scope),
            (true, false) => _ = form.number(BANDWIDTH.default(2.0)),
            (true, true) if narrowest > BANDWIDTH.min => {
                _ = form.number(BANDWIDTH.min(narrowest).because(why))
            }
            (true, true) => _ = form.number(BANDWIDTH),
        }
        has_kernel
    }

    /// Declares `degree` where the problem has one, and gives the most features that there can then be.
    pub fn degree_key(form: &mut Form, scope: Scope) -> usize {
        match scope.domain {
            // It belongs to the problem, so that it does not follow the user to a table.
            Domain::Curve => form.within(PROBLEM.key, |form| form.count(DEGREE)) + 1,
            _ => scope.width * Self::powers_key(form, scope),
        }
    }

    /// Declares `degree` on a table. It follows a learner's other keys, so that it is not the first to be tuned.
    pub fn powers_key(form: &mut Form, scope: Scope) -> usize {
        if scope.domain != Domain::Table {
            return 1;
        }
        let most = (MAX_POWERS.min(MOST_CELLS / scope.examples.max(1)) / scope.width.max(1)).max(1) as f64;
        let why = "a higher degree would give this table too many features";
        let param = if most < POWERS.max { POWERS.at_most(most, why) } else { POWERS };
        form.within(PROBLEM.key, |form| form.count(param))
    }

    pub fn new(values: &Query, scope: Scope) -> Self {
        let bandwidth = values.number(BANDWIDTH.key);
        match (bandwidth > 0.0, scope.domain == Domain::Curve) {
            (false, false) => Self::Inputs(scope.width),
            (false, true) => Self::Legendre(values.count(DEGREE.key) + 1),
            (true, false) => Self::Kernel { bandwidth, rank: scope.distinct },
            (true, true) => {
                Self::Kernel { bandwidth, rank: scope.examples.min(10 + (6.0 / bandwidth) as usize) }
            }
        }
    }

    /// The same fits with fewer features, for a learner whose penalty is ‖w‖².
    pub fn reduced(self, scope: Scope) -> Self {
        match self {
            Self::Inputs(inputs) if scope.domain == Domain::Table && inputs > scope.examples => {
                Self::Span { inputs, rank: scope.examples }
            }
            basis => basis,
        }
    }

    pub fn width(self) -> usize {
        match self {
            Self::Legendre(width) | Self::Inputs(width) => width,
            Self::Span { rank, .. } | Self::Kernel { rank, .. } => rank,
        }
    }

    /// κ, the largest ‖φ(x)‖ for x in [−1, 1].
    pub fn longest_on_line(self) -> f64 {
        if let Self::Kernel { .. } = self { 1.0 } else { self.width() as f64 }
    }

    /// All but the solver's own work.
    pub fn cost(self, examples: f64) -> Cost {
        let width = self.width() as f64;
        let (feature, predicting, integrating) = match self {
            Self::Kernel { .. } => (
                EXPONENTIAL + PRODUCT * width,
                EXPONENTIAL * width,
                EXPONENTIAL * width * (KERNEL_NODES + width),
            ),
            Self::Span { inputs, .. } => {
                (0.5 * PRODUCT * (inputs as f64 + width), PRODUCT * inputs as f64, CALL)
            }
            _ => (2.0 * STEP, STEP + PRODUCT * width, CALL + width),
        };
        Cost { preparing: examples * width * feature, fitting: 0.0, predicting, integrating }
    }
}

/// The features of every example of a sample. A kernel's span all the examples, held-out ones too,
/// which changes no fit: the optimum lies in the span of its own training examples anyway.
pub struct Design {
    pub basis: Basis,
    cells: Vec<f64>,
    width: usize,
    kernel: KernelFeatures,
}

impl Design {
    pub fn new(basis: Basis) -> Self {
        Self { basis, cells: Vec::new(), width: 0, kernel: KernelFeatures::default() }
    }

    pub fn fill(&mut self, sample: &Sample) {
        self.width = match self.basis {
            Basis::Inputs(_) => sample.width,
            Basis::Kernel { bandwidth, .. } => {
                self.kernel.factor(sample.inputs(), Some(bandwidth), &mut self.cells)
            }
            Basis::Span { .. } => self.kernel.factor(sample.inputs(), None, &mut self.cells),
            Basis::Legendre(width) => {
                self.cells.resize(sample.len() * width, 0.0);
                for (row, &x) in self.cells.chunks_exact_mut(width).zip(&sample.x) {
                    row.iter_mut().zip(legendre::series(x)).for_each(|(feature, term)| *feature = term);
                }
                width
            }
        };
    }

    pub fn matrix<'a>(&'a self, sample: &'a Sample) -> Matrix<'a> {
        if let Basis::Inputs(_) = self.basis {
            sample.inputs()
        } else {
            Matrix { cells: &self.cells, width: self.width }
        }
    }

    pub fn write(&self, sample: &Sample, weights: &[f64], intercept: f64, hypothesis: &mut Hypothesis) {
        match self.basis {
            Basis::Legendre(_) => weights.clone_into(hypothesis.polynomial()),
            Basis::Inputs(_) | Basis::Span { .. } => {
                let fit = hypothesis.linear();
                fit.intercept = intercept;
                fit.weights.clear();
                self.append_input_weights(sample, weights, &mut fit.weights);
            }
            Basis::Kernel { bandwidth, .. } => {
                let fit = hypothesis.kernel();
                (fit.bandwidth, fit.intercept) = (bandwidth, intercept);
                fit.centres.clear();
                fit.centres.extend(self.kernel.centres(sample.inputs()).flatten());
                weights.clone_into(&mut fit.weights);
                self.kernel.expand(self.matrix(sample), &mut fit.weights);
            }
        }
    }

    /// Appends the weight of each input, given the weight of each feature.
    pub fn append_input_weights(&self, sample: &Sample, weights: &[f64], all: &mut Vec<f64>) {
        let Basis::Span { .. } = self.basis else { return all.extend_from_slice(weights) };
        let (start, mut shares) = (all.len(), weights.to_vec());
        self.kernel.expand(self.matrix(sample), &mut shares);
        all.resize(start + sample.width, 0.0);
        self.kernel
            .centres(sample.inputs())
            .zip(shares)
            .for_each(|(x, it)| add_scaled(&mut all[start..], it, x));
    }
}
