//! The keys of Your table: the table, the score and the folds.

mod models;

use super::Protocol;
use super::given::Given;
use crate::metric::Metric;
use crate::problem::table::{Rows, Source};
use crate::problem::{Needs, Sampling};
use crate::sample::Task;
use crate::scenario::params::{
    self, DATA, K, LEVEL, METRIC, POSITIVE, PREDICTIONS, PROBABILITY_OF, REPEATS, TARGET,
};
use crate::scenario::{Form, Group, Input, OwnedParam, Param, option_named, plain};
use crate::study::{Build, Study};
use std::cmp::Reverse;
use std::rc::Rc;

/// The page keeps every held-out prediction, and three more numbers with each. This many for one model.
const MOST_KEPT: usize = 5_000_000;
const MOST_REPEATS: usize = 100;

pub fn keys(form: &mut Form) -> Build {
    let (task, asked_by) = models::task_asked(form);
    let rows =
        Rows::keys(form, &Needs { sampling: Sampling::Whole, task, standardised_target: false, asked_by });
    // Keys that were meant for another table cannot be checked against the one that stands in for it.
    let is_awaited = matches!(rows.source, Source::Awaited);
    let is_stand_in = is_awaited || form.scenario().mistake(DATA.key).is_some();
    let mut draft = if is_stand_in { form.blank_draft() } else { form.draft() };
    let protocol = protocol_keys(&mut draft, &Rc::new(rows));
    if is_awaited {
        form.within(DATA.key, keep_unchecked);
    } else {
        form.merge(draft.into_scenario());
    }
    Box::new(|_| Study::Evaluation(protocol.into()))
}

/// The keys must not be lost while a link waits for its file.
fn keep_unchecked(form: &mut Form) {
    let elsewhere =
        [params::SEED, params::SWEEP, params::HOLD, params::TRIALS, params::PROBLEM].map(|it| it.key);
    for param in params::ALL.iter().filter(|param| !elsewhere.contains(&param.key)) {
        if let Some(typed) = form.typed(param.key).filter(|_| form.scenario().entry(param.key).is_none()) {
            form.record(param.group(Group::Hidden), typed.to_owned(), Input::Text(Vec::new()), false);
        }
    }
}

fn protocol_keys(form: &mut Form, rows: &Rc<Rows>) -> Protocol {
    let (table, selection, usage) = (&rows.table, &rows.selection, &rows.selection.usage);
    let mut protocol = Protocol {
        source: rows.clone(),
        table: table.clone(),
        rows: selection.rows,
        target: selection.target,
        classes: rows.target().class_names().into_iter().take(selection.classes).collect(),
        positive: None,
        features: selection.features.clone(),
        group: usage.group,
        order: usage.order,
        folds: usage.folds,
        repeat: None,
        k: 0,
        repeats: 1,
        inner: 0,
        metric: form.within(TARGET.key, |form| metric_key(form, Task::of(selection.classes))),
        level: 0.0,
        models: Vec::new(),
        detail: None,
    };
    let given = form.within(TARGET.key, |form| given_keys(form, &protocol, &usage.predictions));
    let meant = given.iter().find_map(|given| given.1.meant_class());
    protocol.positive = form.within(TARGET.key, |form| positive_key(form, &protocol, meant));
    if !given.is_empty() {
        protocol.find_repeats();
    }
    fold_keys(form, &mut protocol);
    protocol.level =
        form.number(LEVEL.described("Confidence level", "For the intervals and the paired test."));
    protocol.models = models::keys(form, &protocol, selection, given).into_iter().map(Rc::new).collect();
    if protocol.tunes() {
        protocol.inner = models::inner_key(form, &protocol);
    }
    protocol.detail = models::detail_key(form, &protocol.models);
    protocol
}

fn metric_key(form: &mut Form, task: Task) -> &'static Metric {
    let metrics: Vec<&Metric> = Metric::suiting(task).collect();
    let options: Vec<_> = metrics.iter().map(|metric| (metric.name, metric.title)).collect();
    let help = "The score that ranks the models. The other scores are listed for the model in detail.";
    metrics[form.choice(METRIC.described("Rank by", help).group(Group::Main), &options)]
}

/// Each of `predictions` that can be scored, with its name.
fn given_keys(
    form: &mut Form,
    protocol: &Protocol,
    predictions: &[(String, Vec<usize>)],
) -> Vec<(String, Given)> {
    let has_probabilities = |(name, columns): &(String, Vec<usize>)| {
        matches!(Given::of(name, columns, Some(0), protocol), Ok(Given::Chance(..)))
    };
    let told = (predictions.iter().any(has_probabilities))
        .then(|| class_key(form, protocol, PROBABILITY_OF, Some(("auto", "As the column suggests")), None));
    let mut all = Vec::new();
    for (name, columns) in predictions {
        match Given::of(name, columns, told.flatten(), protocol) {
            Ok(given) => all.push((name.clone(), given)),
            Err(why) => form.refuse(PREDICTIONS.key, &format!("cannot be scored, because {why}")),
        }
    }
    all
}

/// Of two classes, the default is the one that the user's own probabilities are about, or else the rarer.
fn positive_key(form: &mut Form, protocol: &Protocol, meant: Option<usize>) -> Option<usize> {
    let (counts, classes) = (&protocol.table.columns[protocol.target].counts, &protocol.classes);
    let rarest = (0..classes.len()).min_by_key(|&class| (counts[class], Reverse(&classes[class])));
    match classes.len() {
        0 => None,
        1 | 2 => class_key(form, protocol, POSITIVE, None, meant.or(rarest)),
        _ => class_key(form, protocol, POSITIVE, Some(("macro", "Each in turn (macro average)")), None),
    }
}

/// A key that names one of the classes, or else has the value `other`, which is given with its label.
fn class_key(
    form: &mut Form,
    protocol: &Protocol,
    param: Param,
    other: Option<(&str, &str)>,
    default: Option<usize>,
) -> Option<usize> {
    let classes = &protocol.classes;
    let mut options: Vec<_> = classes.iter().map(|name| (name.as_str(), name.as_str())).collect();
    // A class may itself be called "macro".
    let is_class = |value: &str| classes.iter().any(|class| class.eq_ignore_ascii_case(value));
    options.extend(other.map(|(value, label)| (if is_class(value) { label } else { value }, label)));
    // The class 1 may have been written 1.0.
    let find = |typed: &str| match typed.parse::<f64>() {
        Ok(number) if !protocol.table.columns[protocol.target].is_text() => {
            option_named(&options, &number.to_string())
        }
        _ => option_named(&options, typed),
    };
    Some(form.choice_by(param, &options, default.unwrap_or(classes.len()), find))
        .filter(|&it| it < classes.len())
}

/// `k` and `repeats`, unless the table's columns decide them.
fn fold_keys(form: &mut Form, protocol: &mut Protocol) {
    let column = |at: usize| &protocol.table.columns[at];
    let kept = protocol.rows * (3 + protocol.classes.len().max(1));
    if kept > MOST_KEPT {
        let most = MOST_KEPT / protocol.rows - 3;
        form.refuse(TARGET.key, &format!("may have at most {most} classes in a table of this many rows"));
    }
    if let Some(folds) = protocol.folds {
        protocol.k = column(folds).distinct;
        return;
    }
    let (most, because) = match (protocol.group, protocol.order) {
        (Some(group), _) => (protocol.most_folds_by(group), "each fold needs a group"),
        (_, Some(_)) => (protocol.rows - 1, "each fold needs a row, and a past"),
        _ => (protocol.rows, "each fold needs a row"),
    };
    let k = K.described("Folds, k", "How many parts the rows are split into.").slider(2.0, 20.0, 1.0);
    // A default that one small table has lowered must not stay low for the next.
    let k = Param { follows_default: true, ..k.at_most(most.max(2) as f64, because) };
    let times =
        protocol.order.map(|order| (column(order).distinct - 1).max(2)).filter(|&it| it < protocol.rows - 1);
    protocol.k = match times {
        Some(most) => folds_of_tied_times(form, k, most),
        None => form.count(k),
    };
    if protocol.order.is_none() && protocol.repeat.is_none() {
        let most = (MOST_KEPT / kept).clamp(1, MOST_REPEATS) as f64;
        let help = "Fresh folds steady the score, but add no rows, so its interval stays as wide.";
        let repeats = REPEATS.default(1.0).at_most(most, "every held-out prediction is kept");
        protocol.repeats = form.count(repeats.described("Repeats", help).group(Group::More));
    }
}

/// Rows that share a time stay together, so an older link may ask for more folds than there are times to make.
fn folds_of_tied_times(form: &mut Form, k: Param, most: usize) -> usize {
    let narrowed = k.at_most(most as f64, "rows with the same time stay in one fold");
    let asked = form.typed(k.key).and_then(|typed| OwnedParam::from(k).parse(typed).ok());
    if asked.is_none_or(|asked| asked <= narrowed.max) {
        return form.count(narrowed);
    }
    form.notice(format!("Rows with the same time stay in one fold, so there can be only {most} folds."));
    form.record(narrowed, plain(narrowed.max), Input::Number, false);
    most
}
