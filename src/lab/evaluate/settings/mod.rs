//! The keys of Your table: the table, the score and the folds.

mod defaults;
mod models;
mod scoring;
mod tuning;

use super::Protocol;
use crate::metric::ERROR;
use crate::problem::table::{Rows, TableSource};
use crate::problem::{Needs, Sampling};
use crate::scenario::params::{self, DATA, GROUP, K, LEVEL, ORDER, REPEATS, SHOW, SWEEP, TARGET};
use crate::scenario::{Form, Group, Input, Param};
use crate::study::{Build, Study};
use std::rc::Rc;

/// The page keeps every held-out prediction, and three more numbers with each. This many for one model.
const MOST_KEPT: usize = 5_000_000;
const MOST_REPEATS: usize = 100;

pub fn keys(form: &mut Form) -> Build {
    let (task, asked_by) = models::task_asked(form);
    let rows = Rows::keys(
        form,
        &Needs {
            sampling: Sampling::Whole,
            task,
            standardised_target: false,
            has_unknown_form: false,
            asked_by,
        },
    );
    // Keys that were meant for another table cannot be checked against the one that stands in for it.
    let is_awaited = matches!(rows.source, TableSource::Awaited);
    let is_stand_in = is_awaited || form.scenario().mistake(DATA.key).is_some();
    let mut draft = if is_stand_in { form.blank_draft() } else { form.draft() };
    let protocol = protocol_keys(&mut draft, &Rc::new(rows));
    if is_awaited {
        form.within(DATA.key, keep_unchecked);
    } else {
        form.merge(draft.into_scenario());
        show_dependence(form, &protocol);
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

/// Brings the controls for groups and time into sight if the table seems to have either.
fn show_dependence(form: &mut Form, protocol: &Protocol) {
    let others =
        || protocol.table.columns.iter().enumerate().filter(|it| it.0 != protocol.target).map(|it| it.1);
    let has_groups = protocol.group.is_some() || others().any(|it| it.suggests_groups(protocol.table.rows));
    let has_times = protocol.order.is_some() || others().any(|it| it.suggests_times() && it.distinct >= 5);
    for (param, matters) in [(ORDER, has_times), (GROUP, has_groups)] {
        form.list_after(param.key, params::METRIC.key);
        form.place(param.key, if matters { Group::Main } else { param.group });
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
        threshold: params::THRESHOLD.default,
        fits_logarithm: false,
        features: selection.features.clone(),
        group: usage.group,
        order: usage.order,
        folds: usage.folds,
        repeat: None,
        k: 0,
        repeats: 1,
        inner: 0,
        metric: &ERROR,
        level: 0.0,
        models: Vec::new(),
        left_out: Vec::new(),
        detail: None,
    };
    let given = form.within(TARGET.key, |form| scoring::keys(form, &mut protocol));
    if !given.is_empty() {
        protocol.find_repeats();
    }
    fold_keys(form, &mut protocol);
    protocol.level = form.number(LEVEL.described(
        "Confidence level",
        "How often the intervals should contain the true score. The test between models uses it too.",
    ));
    models::keys(form, &mut protocol, given);
    protocol.detail = models::detail_key(form, &protocol.models);
    if form.typed(SWEEP.key).is_some_and(|key| form.scenario().entry(key).is_some()) {
        let help =
            "With two folds, each fold’s line shows what a single test set of half the rows would give.";
        let lines = [("repeats", "One for each repeat"), ("folds", "One for each fold")];
        form.choice(SHOW.described("Thin lines", help).group(Group::Figure), &lines);
    }
    protocol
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
        (_, Some(_)) => (protocol.rows - 1, "each fold needs a row, and earlier rows to train on"),
        _ => (protocol.rows, "each fold needs a row"),
    };
    let k = K.described("Folds, k", "How many parts the rows are split into.").slider(2.0, 20.0, 1.0);
    // A default that one small table has lowered must not stay low for the next.
    let k = Param { follows_default: true, ..k.at_most(most.max(2) as f64, because) };
    // A link may ask for more folds than there are times to make.
    let times =
        protocol.order.filter(|_| protocol.is_forward()).map(|order| (column(order).distinct - 1).max(2));
    protocol.k = form.count_narrowed(
        k,
        times.map_or(k.max, |most| most as f64),
        "rows with the same time stay in one fold",
    );
    if !protocol.is_forward() && protocol.repeat.is_none() {
        let most = (MOST_KEPT / kept).clamp(1, MOST_REPEATS) as f64;
        let help = "How many times the rows are split into new folds. The score is the mean. Repeats add no rows, \
                    so the interval stays as wide.";
        let repeats = REPEATS.default(1.0).at_most(most, "more would give too many predictions to store");
        protocol.repeats = form.count(repeats.described("Repeats", help).group(Group::More));
    }
}
