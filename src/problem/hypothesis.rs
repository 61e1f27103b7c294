//! What a learner returns: a function of the input, and the loss by which it is judged.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Loss {
    #[default]
    Squared,
    /// The absolute error beyond a tube of this half-width.
    Insensitive(f64),
    /// The chance of a wrong label, where the prediction is the chance of saying 1.
    ZeroOne,
}

impl Loss {
    #[inline]
    pub fn of(self, prediction: f64, y: f64) -> f64 {
        let error = prediction - y;
        match self {
            Self::Squared => error * error,
            Self::Insensitive(epsilon) => (error.abs() - epsilon).max(0.0),
            Self::ZeroOne => error.abs(),
        }
    }
}

/// A step function: `values[i]` up to and including `cuts[i]`, and the last value beyond.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub cuts: Vec<f64>,
    pub values: Vec<f64>,
}

impl Steps {
    pub fn start(&mut self, value: f64) {
        self.cuts.clear();
        self.values.clear();
        self.values.push(value);
    }

    /// Takes `value` to the right of `cut`.
    pub fn step(&mut self, cut: f64, value: f64) {
        if self.values.last() != Some(&value) {
            self.cuts.push(cut);
            self.values.push(value);
        }
    }

    pub fn at(&self, x: f64) -> f64 {
        self.values[self.cuts.partition_point(|&cut| cut < x)]
    }

    /// Calls `visit(from, to, own value, other's value)` for each stretch of `range` where the two differ.
    pub fn differences(&self, other: &Steps, range: (f64, f64), mut visit: impl FnMut(f64, f64, f64, f64)) {
        let (mut i, mut j, mut from) = (0, 0, range.0);
        loop {
            let next = |steps: &Steps, index: usize| steps.cuts.get(index).copied().unwrap_or(f64::INFINITY);
            let (own, others) = (next(self, i), next(other, j));
            let to = own.min(others).min(range.1);
            if to > from && self.values[i] != other.values[j] {
                visit(from, to, self.values[i], other.values[j]);
            }
            if to >= range.1 {
                return;
            }
            i += usize::from(own <= to);
            j += usize::from(others <= to);
            from = to;
        }
    }

    pub fn outline(&self, range: (f64, f64)) -> Vec<[f64; 2]> {
        if self.cuts.len() > 500 {
            return super::traced(range, 1000, |x| self.at(x));
        }
        let edge = |i: usize| if i == 0 { range.0 } else { self.cuts.get(i - 1).copied().unwrap_or(range.1) };
        self.values
            .iter()
            .enumerate()
            .flat_map(|(i, &value)| [[edge(i), value], [edge(i + 1), value]])
            .collect()
    }
}

/// A weighted sum of Gaussian bumps.
#[derive(Clone, Debug, Default)]
pub struct Expansion {
    pub bandwidth: f64,
    /// One input for each weight, one after another.
    pub centres: Vec<f64>,
    pub weights: Vec<f64>,
}

impl Expansion {
    pub fn at(&self, x: &[f64]) -> f64 {
        let bumps =
            self.centres.chunks_exact(x.len()).map(|centre| gaussian_kernel(centre, x, self.bandwidth));
        bumps.zip(&self.weights).map(|(bump, weight)| bump * weight).sum()
    }
}

pub fn gaussian_kernel(a: &[f64], b: &[f64], bandwidth: f64) -> f64 {
    let distance: f64 = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum();
    libm::exp(-distance / (2.0 * bandwidth * bandwidth))
}

/// Two running sums in a fixed order: the compiler may use a vector for them, and the digits do not change.
#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_pairs, a_rest), (b_pairs, _)) = (a.as_chunks::<2>(), b[..a.len()].as_chunks::<2>());
    let mut sums = [0.0; 2];
    for (a, b) in a_pairs.iter().zip(b_pairs) {
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1]];
    }
    sums[0] + sums[1] + a_rest.first().map_or(0.0, |last| last * b[a.len() - 1])
}

#[derive(Clone, Debug)]
pub enum Shape {
    Steps(Steps),
    /// Weights on the problem's features.
    Linear(Vec<f64>),
    Kernel(Expansion),
    /// A prediction for each item of a finite population, whose input is its number.
    Lookup(Vec<f64>),
}

impl Shape {
    /// The prediction, where the features of `Linear` are the input itself.
    pub fn at(&self, x: &[f64]) -> f64 {
        match self {
            Self::Steps(steps) => steps.at(x[0]),
            Self::Linear(weights) => dot(weights, x),
            Self::Kernel(expansion) => expansion.at(x),
            Self::Lookup(predictions) => predictions[x[0] as usize],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub shape: Shape,
    pub loss: Loss,
}

impl Default for Hypothesis {
    fn default() -> Self {
        Self { shape: Shape::Linear(Vec::new()), loss: Loss::Squared }
    }
}

/// Each method hands a learner the buffers of one shape to overwrite, so that refitting allocates nothing.
macro_rules! buffers {
    ($($method:ident: $variant:ident($content:ty)),*) => {
        impl Hypothesis {$(
            pub fn $method(&mut self, loss: Loss) -> &mut $content {
                self.loss = loss;
                if !matches!(self.shape, Shape::$variant(_)) {
                    self.shape = Shape::$variant(<$content>::default());
                }
                let Shape::$variant(content) = &mut self.shape else { unreachable!() };
                content
            }
        )*}
    };
}

buffers!(steps: Steps(Steps), linear: Linear(Vec<f64>), kernel: Kernel(Expansion), lookup: Lookup(Vec<f64>));
