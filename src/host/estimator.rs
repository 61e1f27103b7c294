//! An estimator that lives in the caller's process, as a learner.

use super::tables;
use crate::learner::{Cost, Fallible, FitError, Learner, SuppliedLearner, Trait};
use crate::problem::table::Population;
use crate::problem::{Domain, Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, Subset, Task};
use crate::scenario::{Flexibility, OwnedParam, Param};
use crate::study::Experiment;
use serde::Deserialize;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

/// Costs fix the blocks, so they cannot be measured. These are typical of scikit-learn on a small sample.
const COST: Cost = Cost { preparing: 0.0, fitting: 1e6, predicting: 250.0, integrating: 5e5 };
/// Up to this many training examples, placing jumps to a cell adds at most about 0.1% to the variance of gen_cv.
const FEW_EXAMPLES: usize = 250;
const LARGEST_VALUE: f64 = 1e15;

/// The examples that an estimator is fitted to or asked about, one after another.
#[derive(Clone, Default, PartialEq)]
pub struct Examples {
    /// "inputs" for the numbers of a built-in problem, "rows" for places in a table, or "points" for the made-up
    /// rows that a picture needs. See [`tables::points`].
    pub kind: &'static str,
    pub cells: Vec<f64>,
    pub width: usize,
}

impl Examples {
    fn len(&self) -> usize {
        self.cells.len() / self.width.max(1)
    }
}

/// Its methods, and a model's, give None when they fail. The caller keeps the reason.
pub trait Fitter: Send + Sync {
    /// `value` is that of the estimator's hyperparameter, if it has one.
    fn fit(
        &self,
        estimator: usize,
        value: Option<f64>,
        seed: u32,
        x: &Examples,
        y: &[f64],
    ) -> Option<Box<dyn FittedModel>>;
}

pub trait FittedModel {
    /// For each example a number, or each class's probability.
    fn predict(&self, x: &Examples) -> Option<Vec<f64>>;
}

#[derive(Default, Deserialize)]
struct Hyperparameter {
    key: String,
    label: String,
    /// The candidates of a tuning run, or the points of a sweep.
    values: Vec<f64>,
    default: f64,
    whole: bool,
    /// The values only number some choices, such as kernels, so no others exist.
    numbers_choices: bool,
    larger_is_simpler: bool,
}

#[derive(Default, Deserialize)]
pub struct EstimatorSpec {
    pub name: String,
    pub title: String,
    /// None if the estimator does not say.
    is_classifier: Option<bool>,
    is_unstable: bool,
    needs_seed: bool,
    pub has_no_probabilities: bool,
    hyperparameter: Option<Hyperparameter>,
}

impl Hyperparameter {
    fn param(&self) -> OwnedParam {
        let least = self.values.iter().copied().fold(self.default, f64::min);
        let (min, max) = match self.numbers_choices {
            true => (1.0, self.values.len() as f64),
            false if least < 0.0 => (-LARGEST_VALUE, LARGEST_VALUE),
            false => (least.min(f64::from(self.whole)), LARGEST_VALUE),
        };
        let flexibility = if self.larger_is_simpler { Flexibility::Falls } else { Flexibility::Rises };
        let param = Param::new("", "", "").real(self.default, min, max).flexibility(flexibility);
        let (key, label, sweep) = (self.key.clone(), self.label.clone(), self.values.clone());
        OwnedParam { key, label, sweep, whole: self.whole, ..param.into() }
    }
}

impl EstimatorSpec {
    pub fn named(name: &str, key: &str) -> Self {
        let hyperparameter = Some(Hyperparameter { key: key.into(), ..Hyperparameter::default() });
        Self { name: name.into(), hyperparameter, ..Self::default() }
    }

    pub fn learner(&self, index: usize, context: Arc<JobContext>) -> SuppliedLearner {
        let predicts =
            self.is_classifier.map_or(Task::Either, |is| if is { Task::Classes } else { Task::Numbers });
        // Every label of the language problem is 1, so a classifier has nothing to learn there.
        let domains = [Domain::Curve, Domain::Linear, Domain::Threshold, Domain::Table];
        let traits = [
            (Trait::ReadsTable, true),
            (Trait::Unstable, self.is_unstable),
            (Trait::HasNoProbabilities, self.has_no_probabilities),
        ];
        let (key, needs_seed) = (self.hyperparameter.as_ref().map(|it| it.key.clone()), self.needs_seed);
        SuppliedLearner {
            name: self.name.clone(),
            title: self.title.clone(),
            predicts,
            domains: domains.into_iter().filter(|it| it.task().and(predicts).is_some()).collect(),
            traits: traits.into_iter().filter(|it| it.1).map(|it| it.0).collect(),
            hyperparameters: self.hyperparameter.iter().map(Hyperparameter::param).collect(),
            factory: Box::new(move |values, _| {
                let value = key.as_ref().map(|key| values.number(key));
                Box::new(PythonLearner {
                    context: context.clone(),
                    index,
                    value,
                    needs_seed,
                    expected: Rc::default(),
                })
            }),
        }
    }
}

/// What the estimators of one job work with. It is filled in once the job's experiment has been built from them.
#[derive(Default)]
pub struct JobContext(OnceLock<Opened>);

struct Opened {
    fitter: Arc<dyn Fitter>,
    /// In a simulation on a table.
    population: Option<Arc<Population>>,
}

impl JobContext {
    pub fn open(&self, fitter: Arc<dyn Fitter>, experiment: &Experiment) {
        let rows = experiment.rows().filter(|_| experiment.study.simulation().is_some());
        self.0.get_or_init(|| Opened { fitter, population: rows.map(|rows| rows.population().clone()) });
    }

    fn population(&self) -> Option<&Population> {
        self.0.get()?.population.as_deref()
    }

    /// Rows of a table go by their places, so that the estimator gets the user's own cells.
    fn examples(&self, examples: Subset) -> Examples {
        let (sample, rows, mut cells) = (examples.sample, examples.rows(), Vec::new());
        if sample.origin.is_empty() {
            sample.inputs().gather(&rows, &mut cells);
            return Examples { kind: "inputs", cells, width: sample.width };
        }
        let in_table = |origin: u32| self.population().map_or(origin, |it| it.table_rows[origin as usize]);
        cells.extend(rows.iter().map(|&row| f64::from(in_table(sample.origin[row as usize]))));
        Examples { kind: "rows", cells, width: 1 }
    }
}

struct PythonLearner {
    context: Arc<JobContext>,
    index: usize,
    value: Option<f64>,
    needs_seed: bool,
    expected: Rc<Examples>,
}

impl Learner for PythonLearner {
    fn prepare(&mut self, _: &Sample) {
        self.expected = Rc::default();
    }

    fn expect(&mut self, examples: &dyn Fn() -> Option<Sample>) {
        self.expected = Rc::new(examples().map(|it| self.context.examples(it.all())).unwrap_or_default());
    }

    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let y: Vec<f64> = train.rows().iter().map(|&row| train.sample.y[row as usize]).collect();
        // Inner folds come from this stream too. Leaving it alone gives an estimator the folds of a built-in learner.
        let seed = if self.needs_seed { (stream.bits() >> 33) as u32 } else { 0 };
        let x = self.context.examples(train);
        let model = self.context.0.get().and_then(|it| it.fitter.fit(self.index, self.value, seed, &x, &y));
        *hypothesis = Hypothesis::Other(Box::new(Fitted {
            model: model.ok_or_else(|| FitError("The estimator failed.".to_owned()))?,
            context: self.context.clone(),
            outputs: train.sample.outputs(),
            examples: y.len(),
            remembered: RefCell::new((self.expected.clone(), Vec::new())),
        }));
        Ok(())
    }

    fn cost(&self, _: f64, _: f64) -> Cost {
        COST
    }
}

struct Fitted {
    model: Box<dyn FittedModel>,
    context: Arc<JobContext>,
    outputs: usize,
    examples: usize,
    /// The largest batch so far, with its predictions. Until the first call, the batch that is expected, with none.
    remembered: RefCell<(Rc<Examples>, Vec<f64>)>,
}

impl Fitted {
    /// A call costs far more than a row does, so the expected batch goes with the first one and is never asked twice.
    fn ask(&self, examples: Examples, predictions: &mut Vec<f64>) {
        let (batch, known) = &mut *self.remembered.borrow_mut();
        let call = |x: &Examples| {
            let count = x.len() * self.outputs;
            // After a failure the job's reply is dropped, so any numbers will do.
            self.model.predict(x).filter(|it| it.len() == count).unwrap_or_else(|| vec![0.5; count])
        };
        if **batch == examples && !known.is_empty() {
            predictions.extend_from_slice(known);
        } else if known.is_empty()
            && **batch != examples
            && batch.kind == examples.kind
            && batch.width == examples.width
        {
            let mut both =
                call(&Examples { cells: [&examples.cells[..], &batch.cells].concat(), ..examples });
            *known = both.split_off(examples.len() * self.outputs);
            predictions.append(&mut both);
        } else if examples.len() > 0 {
            let answer = call(&examples);
            predictions.extend_from_slice(&answer);
            if answer.len() > known.len() {
                (*batch, *known) = (Rc::new(examples), answer);
            }
        }
    }
}

impl Predictor for Fitted {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let as_they_are = || Examples { kind: "inputs", cells: inputs.cells.to_vec(), width: inputs.width };
        let examples = self.context.population().map_or_else(as_they_are, |it| tables::points(it, inputs));
        self.ask(examples, predictions);
    }

    fn predict_examples(&self, examples: Subset, predictions: &mut Vec<f64>) -> bool {
        self.ask(self.context.examples(examples), predictions);
        true
    }

    fn needs_exact_jumps(&self) -> bool {
        self.examples > FEW_EXAMPLES
    }
}
