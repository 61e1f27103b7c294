//! What a learner returns: a fitted model, which gives values or probabilities.

use super::curve::legendre;
use crate::metric::{Loss, chance_of_predicting};
use crate::sample::{Matrix, Sample, Subset, dot};
use crate::tally::sort_by_number;
use std::any::Any;
use std::borrow::Cow;

/// A model of no known form is read at the centres of this many cells.
pub const CELLS: usize = 2048;

/// Those centres, as examples whose targets mean nothing.
pub fn grid(range: (f64, f64)) -> Sample {
    let centre = |cell: usize| range.0 + (range.1 - range.0) * (cell as f64 + 0.5) / CELLS as f64;
    Sample { width: 1, x: (0..CELLS).map(centre).collect(), y: vec![0.0; CELLS], ..Sample::default() }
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

    #[inline]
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
    pub intercept: f64,
    /// How many inputs it does not look at, at the start and at the end. The centres have only the others.
    pub ignored: [usize; 2],
}

impl Expansion {
    pub fn at(&self, x: &[f64]) -> f64 {
        let x = &x[self.ignored[0]..x.len() - self.ignored[1]];
        let bumps =
            self.centres.chunks_exact(x.len()).map(|centre| gaussian_kernel(centre, x, self.bandwidth));
        self.intercept + bumps.zip(&self.weights).map(|(bump, weight)| bump * weight).sum::<f64>()
    }
}

pub fn gaussian_kernel(a: &[f64], b: &[f64], bandwidth: f64) -> f64 {
    let distance: f64 = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum();
    libm::exp(-distance / (2.0 * bandwidth * bandwidth))
}

#[derive(Clone, Debug, Default)]
pub struct Affine {
    pub weights: Vec<f64>,
    pub intercept: f64,
}

impl Affine {
    #[inline]
    fn at(&self, x: &[f64]) -> f64 {
        self.intercept + dot(&self.weights, x)
    }
}

/// A fitted model of any form. Its true error is found from its predictions.
pub trait Predictor: Any {
    /// Appends, for each row of `inputs`, a number or each class's probability.
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>);

    /// The same from whole examples, for a model that reads a table's own rows. False if it needs only the inputs.
    fn predict_examples(&self, _examples: Subset, _predictions: &mut Vec<f64>) -> bool {
        false
    }

    /// Whether its true error is so small or so steady that its jumps must be placed more finely than a grid does.
    fn needs_exact_jumps(&self) -> bool {
        true
    }

    /// A linear model's weight for each feature.
    fn weights(&self) -> Option<&[f64]> {
        None
    }
}

/// The forms whose exact error some problem knows, and any other.
pub enum Hypothesis {
    Steps(Steps),
    /// Weights on the curve's Legendre features.
    Polynomial(Vec<f64>),
    Linear(Affine),
    Kernel(Expansion),
    /// A prediction for each item of a finite population, whose input is its number.
    Lookup(Vec<f64>),
    Other(Box<dyn Predictor>),
}

impl Default for Hypothesis {
    fn default() -> Self {
        Self::Lookup(Vec::new())
    }
}

impl Hypothesis {
    /// The value at one input.
    #[inline]
    pub fn at(&self, x: &[f64]) -> f64 {
        match self {
            Self::Steps(steps) => steps.at(x[0]),
            Self::Polynomial(weights) => legendre::series(x[0]).zip(weights).map(|(term, w)| term * w).sum(),
            Self::Linear(affine) => affine.at(x),
            Self::Kernel(expansion) => expansion.at(x),
            Self::Lookup(predictions) => predictions[x[0] as usize],
            Self::Other(_) => self.predictions(Matrix { cells: x, width: x.len() })[0],
        }
    }

    /// A linear model's weight for each feature, without the intercept.
    pub fn weights(&self) -> Option<&[f64]> {
        match self {
            Self::Polynomial(weights) | Self::Linear(Affine { weights, .. }) => Some(weights),
            Self::Other(predictor) => predictor.weights(),
            _ => None,
        }
    }

    pub fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        predictions.clear();
        self.append_predictions(inputs, predictions);
    }

    pub fn append_predictions(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        match self {
            Self::Other(predictor) => predictor.predict(inputs, predictions),
            Self::Polynomial(weights) => legendre::evaluate(weights, inputs.cells, predictions),
            Self::Steps(steps) => predictions.extend(inputs.rows().map(|x| steps.at(x[0]))),
            Self::Linear(affine) => predictions.extend(inputs.rows().map(|x| affine.at(x))),
            _ => predictions.extend(inputs.rows().map(|x| self.at(x))),
        }
    }

    pub fn predictions(&self, inputs: Matrix) -> Vec<f64> {
        let mut predictions = Vec::new();
        self.predict(inputs, &mut predictions);
        predictions
    }

    /// Prefer this to `predict` for real examples: a model from Python needs to know which rows of a table they are.
    pub fn predict_examples(&self, examples: &Sample, predictions: &mut Vec<f64>) {
        predictions.clear();
        if !matches!(self, Self::Other(predictor) if predictor.predict_examples(examples.all(), predictions))
        {
            self.append_predictions(examples.inputs(), predictions);
        }
    }

    pub fn losses(&self, examples: &Sample, loss: Loss) -> Vec<f64> {
        let (mut predictions, mut losses) = (Vec::new(), Vec::new());
        self.predict_examples(examples, &mut predictions);
        loss.of_each(&predictions, &examples.y, &mut losses);
        losses
    }

    /// Itself as steps over `range`, if it is steps or has no known form. One of no known form is read off a fine grid,
    /// which is made finer around each jump. With classes, a step's value is the chance that class 1 is predicted.
    pub fn as_steps(&self, range: (f64, f64)) -> Option<Cow<'_, Steps>> {
        const PARTS: usize = 8;
        const REFINEMENTS: usize = 3;
        let Self::Other(predictor) = self else {
            return if let Self::Steps(steps) = self { Some(Cow::Borrowed(steps)) } else { None };
        };
        let read = |inputs: Vec<f64>| -> Vec<[f64; 2]> {
            let predictions = self.predictions(Matrix { cells: &inputs, width: 1 });
            let value = |it: &[f64]| if let &[value] = it { value } else { chance_of_predicting(it, 1) };
            let values = predictions.chunks_exact(predictions.len() / inputs.len()).map(value);
            inputs.iter().zip(values).map(|(&x, value)| [x, value]).collect()
        };
        let mut points = read(grid(range).x);
        for _ in (0..REFINEMENTS).filter(|_| predictor.needs_exact_jumps()) {
            // A change beside a flat stretch is a jump. A smooth model changes everywhere, and needs no more points.
            let jumps = points
                .windows(4)
                .filter(|it| it[1][1] != it[2][1] && (it[0][1] == it[1][1] || it[2][1] == it[3][1]));
            let between = |it: &[[f64; 2]]| {
                let (from, width) = (it[1][0], it[2][0] - it[1][0]);
                (1..PARTS).map(move |part| from + width * part as f64 / PARTS as f64)
            };
            let inputs: Vec<f64> = jumps.flat_map(between).collect();
            if inputs.is_empty() {
                break;
            }
            points.extend(read(inputs));
            sort_by_number(&mut points, |point| point[0]);
        }
        let mut steps = Steps::default();
        steps.start(points[0][1]);
        points.windows(2).for_each(|pair| steps.step(0.5 * (pair[0][0] + pair[1][0]), pair[1][1]));
        Some(Cow::Owned(steps))
    }

    /// The predictor of this type to overwrite: the last one, if it was one too.
    pub fn other<P: Predictor + Default>(&mut self) -> &mut P {
        if !matches!(self, Self::Other(last) if (&**last as &dyn Any).is::<P>()) {
            *self = Self::Other(Box::new(P::default()));
        }
        let Self::Other(predictor) = self else { unreachable!() };
        (&mut **predictor as &mut dyn Any).downcast_mut().expect("just made sure")
    }
}

/// Each method hands a learner the buffers of one form to overwrite, so that refitting allocates nothing.
macro_rules! buffers {
    ($($method:ident: $variant:ident($content:ty)),*) => {
        impl Hypothesis {$(
            pub fn $method(&mut self) -> &mut $content {
                if !matches!(self, Self::$variant(_)) {
                    *self = Self::$variant(<$content>::default());
                }
                let Self::$variant(content) = self else { unreachable!() };
                content
            }
        )*}
    };
}

buffers!(steps: Steps(Steps), polynomial: Polynomial(Vec<f64>), linear: Linear(Affine), kernel: Kernel(Expansion), lookup: Lookup(Vec<f64>));
