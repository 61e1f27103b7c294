//! The keys for the sizes of a trial, which a table limits: m examples in k folds, or k folds of n.

use super::Metrics;
use crate::problem::{Groups, Problem};
use crate::resample::{EqualFolds, SchemeScope};
use crate::scenario::params::{DATA, GROUP, K, MAX_EXAMPLES, N, ORDER, SCHEME, SCHEMES};
use crate::scenario::{Form, Param};

const HALF: &str = "a trial draws at most half of the table, and the other rows give the true error";

/// The most examples that a table allows. Another table stands in for a file that a link is waiting for, and the
/// limits of that one must not change the link.
fn half_of_table(form: &Form, problem: &dyn Problem) -> Option<usize> {
    let is_limited = problem.estimates_truth() && form.scenario().awaited_file.is_none();
    problem.rows().filter(|_| is_limited).map(|rows| rows / 2)
}

/// `k` and `n`. With distinct rows k·n is at most half of the table, and the defaults shrink to fit.
pub fn equal_folds(form: &mut Form, problem: &dyn Problem) -> EqualFolds {
    if let Some(half) = half_of_table(form, problem) {
        let k = form.count(K.at_most(half as f64, HALF));
        return EqualFolds { k, n: form.count(N.at_most((half / k) as f64, HALF)) };
    }
    // A default that the awaited table may shrink must not be written into the link.
    let is_awaited = form.scenario().awaited_file.is_some();
    let [k, n] = [K, N].map(|it| Param { optional: is_awaited && form.typed(it.key).is_none(), ..it });
    let k = form.count(k);
    EqualFolds { k, n: form.count(n.max((MAX_EXAMPLES / k) as f64).because("k·n may be at most 100,000")) }
}

/// `param` is `params::M`, with the lab's own default and least value. A small table lowers the default.
pub fn examples(form: &mut Form, param: Param, problem: &dyn Problem) -> usize {
    let Some((half, rows)) = half_of_table(form, problem).zip(problem.rows()) else {
        return form.count(param);
    };
    if (half as f64) < param.min {
        let least = param.min;
        let why = format!("and a trial draws at least {least} examples from half of them");
        form.refuse(DATA.key, &format!("has only {rows} rows to use, {why}"));
    }
    form.count(param.at_most(param.min.max(half as f64), HALF))
}

/// What the schemes will meet. Until a link's file is opened, the schemes that it names are taken to suit that file.
pub fn scheme_scope(form: &Form, problem: &dyn Problem, examples: usize) -> SchemeScope {
    let mut scope = SchemeScope::new(problem, examples, Metrics::smallest_fold(form, problem));
    if form.scenario().awaited_file.is_some() {
        let names_column = |param: Param| !["", "none"].contains(&form.scenario().text(param.key));
        scope.groups = names_column(GROUP).then_some(Groups { fewest: examples, largest: 1 });
        scope.is_ordered = names_column(ORDER);
        scope.classes = 2 * usize::from(form.typed(SCHEMES.key).or(form.typed(SCHEME.key)).is_some());
    }
    scope
}
