//! The keys that say how a simulation on a table is scored: `metric` and `positive`.

use super::Experiment;
use crate::metric::{Loss, METRICS, Metric, RestsOn, SMALLEST_FOLD};
use crate::problem::Problem;
use crate::problem::table::Rows;
use crate::sample::Task;
use crate::scenario::params::{METRIC, POSITIVE, TARGET};
use crate::scenario::{Form, Param, in_sentence, option_named};
use crate::table::Column;
use std::cmp::Reverse;

/// The metrics that a lab offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Metrics {
    /// The papers' definitions need a loss for each example.
    Means,
    All,
}

impl Metrics {
    /// None for the learner's own loss. Only on a table is the true value of any metric known, from its rows.
    pub fn keys(self, form: &mut Form, problem: &dyn Problem) -> Option<Loss> {
        let rows = problem.as_kind::<Rows>()?;
        let is_offered = |metric: &&'static Metric| self == Self::All || metric.loss(None).is_additive();
        let metrics: Vec<_> = Metric::suiting(Task::of(problem.classes())).filter(is_offered).collect();
        let titles: Vec<String> = metrics.iter().map(|metric| metric.title_as_error()).collect();
        let mut options = vec![("own", "The learner’s usual loss")];
        options.extend(metrics.iter().zip(&titles).map(|(metric, title)| (metric.name, title.as_str())));
        form.within(TARGET.key, |form| {
            let metric = metrics[form.choice(METRIC.optional(), &options).checked_sub(1)?];
            let is_about_a_class = matches!(metric.rests_on, RestsOn::Positives | RestsOn::Predicted);
            let positive =
                is_about_a_class.then(|| positive_key(form, rows.target(), problem.classes(), None));
            Some(metric.loss(positive.flatten()))
        })
    }

    /// The fewest rows in a fold that the scenario's metric can score. It looks ahead, and declares no key.
    pub fn smallest_fold(form: &Form, problem: &dyn Problem) -> usize {
        match Self::All.keys(&mut form.draft(), problem) {
            Some(Loss::Linearised(metric, _)) if metric.is_within_folds() => SMALLEST_FOLD,
            _ => 1,
        }
    }
}

impl Experiment {
    /// Says what "error" means, where a simulation is scored by a metric that the user chose.
    pub fn metric_note(&self) -> Option<String> {
        self.study.simulation()?;
        let metric = METRICS.iter().find(|metric| metric.name == self.scenario.text(METRIC.key))?;
        Some(format!("Error is measured as {}.", in_sentence(&metric.title_as_error())))
    }
}

/// Of two classes the default is `meant`, or else the rarer. Of more it is none, which stands for macro averages.
pub fn positive_key(form: &mut Form, target: &Column, classes: usize, meant: Option<usize>) -> Option<usize> {
    let names = target.class_names();
    let rarest = (0..classes).min_by_key(|&class| (target.counts[class], Reverse(&names[class])));
    match classes {
        0 => None,
        1 | 2 => class_key(form, target, POSITIVE, None, meant.or(rarest)),
        _ => class_key(form, target, POSITIVE, Some(("macro", "Every class (macro average)")), None),
    }
}

/// A key that names one of the target's classes, or else has the value `other`, which is given with its label.
pub fn class_key(
    form: &mut Form,
    target: &Column,
    param: Param,
    other: Option<(&str, &str)>,
    default: Option<usize>,
) -> Option<usize> {
    let classes = target.class_names();
    let mut options: Vec<_> = classes.iter().map(|name| (name.as_str(), name.as_str())).collect();
    // A class may itself be called "macro".
    let is_class = |value: &str| classes.iter().any(|class| class.eq_ignore_ascii_case(value));
    options.extend(other.map(|(value, label)| (if is_class(value) { label } else { value }, label)));
    // The class 1 may have been written 1.0.
    let find = |typed: &str| match typed.parse::<f64>() {
        Ok(number) if !target.is_text() => option_named(&options, &number.to_string()),
        _ => option_named(&options, typed),
    };
    Some(form.choice_by(param, &options, default.unwrap_or(classes.len()), find))
        .filter(|&it| it < classes.len())
}
