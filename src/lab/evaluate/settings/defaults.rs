//! What suits a real table: the learners that are ranked, the values that are tried, and what is too slow.
//! The other labs' defaults suit their tiny samples.

use crate::lab::evaluate::{Model, Protocol};
use crate::learner::Algorithm;
use crate::scenario::params::{DEGREE, DEPTH, INNER, K, LAMBDA, LEAVES, RATE, T};
use crate::scenario::{OwnedParam, Param, Query, plain};

/// These are `auto` unless the user gives a number.
pub const TUNED_KEYS: [Param; 4] = [LAMBDA, T, DEPTH, LEAVES];
/// Every learner that the user supplied is ranked too.
const RANKED: [&str; 7] = ["ridge", "logistic", LASSO, "knn", "tree", "forest", BOOST];
const LASSO: &str = "lasso";
const BOOST: &str = "boost";

/// As in scikit-learn and LightGBM.
const MOST_LEAVES: f64 = 31.0;

/// Nominal seconds for ten folds. Tuning may take twice as long as boosting does without any, within these limits.
const QUICK: [f64; 2] = [1.0, 10.0];
/// A learner that takes longer than this, and than three times what boosting does, is left out.
const SLOW: f64 = 30.0;
/// With fewer rows than this for each input, the penalty matters so much that it is worth a wait.
const ROWS_PER_INPUT: usize = 50;

fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The standard deviation of what the learners are fitted to. A logarithm has no units, and its deviation is near 1.
pub fn deviation(protocol: &Protocol) -> f64 {
    if protocol.classes.is_empty() && !protocol.fits_logarithm {
        protocol.source.target().deviation
    } else {
        1.0
    }
}

/// Large trees overfit few rows. For classes, it is the rows outside the commonest class that count.
fn usual_leaves(protocol: &Protocol) -> f64 {
    let rows = match protocol.source.target().largest_counts.first() {
        Some(&most) if protocol.classes.len() > 1 => {
            2 * protocol.rows.saturating_sub(most) / (protocol.classes.len() - 1)
        }
        _ => protocol.rows,
    };
    (0.65 * (rows as f64).sqrt()).round().clamp(8.0, MOST_LEAVES)
}

/// What a built-in learner's settings are when they are not tuned.
pub fn usual_values(algorithm: &Algorithm, protocol: &Protocol) -> Query {
    let Some(learner) = algorithm.built_in().map(|kind| kind.name) else { return Query::default() };
    // The penalty is added to the mean loss, so it must weaken as rows are added. This is scikit-learn's C = 1.
    let lambda =
        (0.5 / protocol.rows as f64).min(0.01) * if learner == LASSO { deviation(protocol) } else { 1.0 };
    let depth = if protocol.rows < 5_000 { 5.0 } else { 6.0 };
    let leaves = usual_leaves(protocol);
    // A hundred small trees fit a number closely only if they learn faster.
    let rate = if protocol.classes.is_empty() && leaves < 25.0 { 0.15 } else { RATE.default };
    let lambda = to_digits(lambda, 1).clamp(1e-6, LAMBDA.max);
    let neighbours = protocol.training().min(5) as f64;
    let values = [(LAMBDA, lambda), (T, neighbours), (DEPTH, depth), (LEAVES, leaves), (RATE, rate)];
    Query { pairs: values.iter().map(|(param, value)| (param.key.to_owned(), plain(*value))).collect() }
}

/// The values that tuning tries and that a sweep visits, in rising order.
pub fn values_to_try(learner: &str, param: &OwnedParam, has_classes: bool) -> Vec<f64> {
    let own = if param.candidates.is_empty() { &param.sweep } else { &param.candidates };
    let mut values = match (learner, param.key == LAMBDA.key) {
        ("ridge", true) => vec![1e-7, 1e-5, 1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0],
        (LASSO, true) if has_classes => own.clone(),
        // The lasso's own values follow the target's units. Its best value is sharp, and small if there is little noise.
        (LASSO, true) => {
            let smaller = [10.0, 3.0].map(|times| own[0] / times);
            let finer = own.iter().flat_map(|&value| [value, 1.45 * value]);
            smaller.into_iter().chain(finer).map(|value| to_digits(value, 2)).collect()
        }
        (_, true) => vec![1e-5, 1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 1.0, 10.0],
        (BOOST, _) if param.key == DEPTH.key => vec![1.0, 2.0, 3.0, 5.0],
        _ if param.key == LEAVES.key => vec![2.0, 4.0, 8.0, 16.0, MOST_LEAVES],
        _ if param.key == DEGREE.key => (1..=10).map(f64::from).collect(),
        _ => own.clone(),
    };
    values.retain(|&value| param.allows(value));
    values
}

/// Judges by ten folds and five inner ones, so that moving k never changes which models there are.
pub struct Budget {
    protocol: Protocol,
    boosting: f64,
}

impl Budget {
    /// `offered` have their usual values.
    pub fn new(protocol: &Protocol, offered: &[Model]) -> Self {
        let protocol = Protocol { k: K.default as usize, inner: INNER.default as usize, ..protocol.clone() };
        let mut budget = Self { protocol, boosting: 0.0 };
        budget.boosting = offered.iter().find(|it| it.name == BOOST).map_or(0.0, |it| budget.seconds(it));
        budget
    }

    fn seconds(&self, model: &Model) -> f64 {
        K.default * model.cost(&self.protocol) / 1e9
    }

    pub fn can_rank(&self, model: &Model) -> bool {
        // With many rows for each input, the lasso only repeats the other linear model.
        let most = if model.name == LASSO && !self.is_wide() {
            2.0 * QUICK[0]
        } else {
            SLOW.max(3.0 * self.boosting)
        };
        is_supplied(model) || self.seconds(model) <= most
    }

    fn is_wide(&self) -> bool {
        self.protocol.rows < ROWS_PER_INPUT * self.protocol.source.selection.inputs
    }

    pub fn can_tune(&self, model: &Model) -> bool {
        // Each class has weights of its own, so with many classes the wait is far longer.
        let needs_it = self.is_wide()
            && self.protocol.classes.len() <= 2
            && model.grids.iter().any(|grid| grid.param.key == LAMBDA.key);
        self.seconds(model) <= if needs_it { SLOW } else { (2.0 * self.boosting).clamp(QUICK[0], QUICK[1]) }
    }
}

fn is_supplied(model: &Model) -> bool {
    matches!(model.algorithm(), Some(Algorithm::Supplied(_)))
}

pub fn is_usually_ranked(model: &Model) -> bool {
    RANKED.contains(&model.name.as_str()) || is_supplied(model)
}

/// The linear model, whose scores are the Result's estimates unless the user names another.
pub fn is_usually_chosen(model: &Model) -> bool {
    RANKED[..2].contains(&model.name.as_str())
}
