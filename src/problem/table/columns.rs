//! The keys that say what a table's columns are for.

use super::choosing::Found;
use crate::problem::{Needs, Sampling};
use crate::sample::Task;
use crate::scenario::params::{FOLDS, GAPS, GROUP, OMIT, ORDER, PREDICTIONS, TARGET, TASK, TEXT, USE};
use crate::scenario::{Form, Group, Input, Param, choices, must_be};
use crate::table::{Column, Kind, Selection, Table, Usage};

/// Escaped, a longer list could take a scenario past its own limit.
const LONGEST_LIST: usize = 2_000;
const MOST_PREDICTIONS: usize = 50;
const NO_COLUMN: &str = "none";

/// Every key that [`keys`] declares.
pub const KEYS: [Param; 10] = [FOLDS, PREDICTIONS, TASK, TEXT, GAPS, GROUP, ORDER, TARGET, OMIT, USE];

/// The papers' labs were released with complete rows of numbers, so there a missing key means that.
fn usage_keys(form: &mut Form, table: &Table, needs: &Needs) -> Usage {
    let tasks = [("auto", "Detect automatically"), ("classes", "Classes"), ("numbers", "Numbers")];
    let task = [Task::Either, Task::Classes, Task::Numbers][form.choice(TASK, &tasks)];
    // No released link has a table without numbers, which was refused.
    let is_released =
        needs.sampling == Sampling::Independent && table.columns.iter().any(|it| it.kind == Kind::Numbers);
    let is_whole = needs.sampling == Sampling::Whole;
    let mut switch = |param: Param, options: &[(&str, &str)], matters: fn(&Column) -> bool| {
        if is_whole {
            // There is no choice, but the key goes with the table to the other labs.
            return form.choice(param.group(Group::Hidden), &options[1..]) == 0;
        }
        let group = if table.columns.iter().any(matters) { param.group } else { Group::Hidden };
        form.choice_or(Param { optional: is_released, group, ..param }, options, usize::from(!is_released))
            == 1
    };
    let text = switch(TEXT, &[("omit", "Left out"), ("use", "Features")], Column::is_text);
    let fills_gaps = switch(GAPS, &[("drop", "Drop the row"), ("fill", "Fill them")], |it| it.missing() > 0);

    let unvarying = |column: &Column| {
        matches!(column.kind, Kind::Constant | Kind::Empty).then(|| "has no values that differ".to_owned())
    };
    let gaps =
        |column: &Column, what: &str| (column.missing() > 0).then(|| format!("has rows with no {what}"));
    let group = column_key(form, table, GROUP, None, unvarying);
    let unfit_folds = |column: &Column| unvarying(column).or(gaps(column, "fold"));
    let folds = is_whole.then(|| column_key(form, table, FOLDS, None, unfit_folds)).flatten();
    let clash =
        folds.map(|_| "cannot be used with your own folds, because those already say how to split the rows");
    let order = column_key(form, table, ORDER, clash, |it| it.unfit_order().or(gaps(it, "time")));
    let predictions = if is_whole { predictions_key(form, table) } else { Vec::new() };
    Usage { task, text, fills_gaps, group, order, folds, predictions, ..Usage::plain(needs.task) }
}

/// A key that names one column, or none. `unfit` says why a column will not do, as the end of a sentence.
/// `clash` is a complaint about naming any.
fn column_key(
    form: &mut Form,
    table: &Table,
    param: Param,
    clash: Option<&str>,
    unfit: impl Fn(&Column) -> Option<String>,
) -> Option<usize> {
    // The menu does not offer the target, though a link may name it here and get another target.
    let [target, named] = [TARGET, param].map(|it| form.typed(it.key).and_then(|name| table.find(name)));
    let is_fit = |&at: &usize| unfit(&table.columns[at]).is_none() && (target != Some(at) || named == target);
    let fit: Vec<usize> = (0..table.columns.len()).filter(is_fit).collect();
    let find = |typed: &str| {
        let found = table.find(typed).filter(|_| !typed.is_empty());
        match fit.iter().position(|&at| Some(at) == found) {
            Some(index) => clash.map_or(Ok(index + 1), |clash| Err(clash.to_owned())),
            None if typed.is_empty() || typed.eq_ignore_ascii_case(NO_COLUMN) => Ok(0),
            None => Err(not_among(table, &fit, typed, found.and_then(|at| unfit(&table.columns[at])))),
        }
    };
    let options: Vec<_> = [(NO_COLUMN, "None")].into_iter().chain(options_of(table, &fit)).collect();
    Some(fit[form.choice_by(param, &options, 0, find).checked_sub(1)?])
}

fn options_of<'a>(table: &'a Table, columns: &[usize]) -> Vec<(&'a str, &'a str)> {
    columns.iter().map(|&at| table.columns[at].name.as_str()).map(|name| (name, name)).collect()
}

fn not_among(table: &Table, allowed: &[usize], typed: &str, why: Option<String>) -> String {
    let why = why.map_or(String::new(), |why| format!(", which {why}"));
    must_be(&table.names(allowed.iter().copied()), typed) + &why
}

/// What `find` makes of each name in a key's list. A name that it does not know is a mistake, and is left out.
fn listed<T: PartialEq>(
    form: &mut Form,
    table: &Table,
    param: Param,
    is_suggested: impl Fn(&Column) -> bool,
    find: impl Fn(&str) -> Option<T>,
) -> Vec<T> {
    let names =
        form.typed(param.key).unwrap_or_default().split(',').map(str::trim).filter(|it| !it.is_empty());
    if let Some(unknown) = names.clone().find(|name| find(name).is_none()) {
        let allowed = table.names((0..table.columns.len()).filter(|&at| is_suggested(&table.columns[at])));
        form.refuse(param.key, &must_be(&format!("a list of columns, each of them {allowed}"), unknown));
    }
    let mut all = Vec::new();
    for found in names.filter_map(find) {
        if !all.contains(&found) {
            all.push(found);
        }
    }
    all
}

/// Each name is that of a column, or stands before a colon in one column for each class.
fn predictions_key(form: &mut Form, table: &Table) -> Vec<(String, Vec<usize>)> {
    let find = |name: &str| {
        let stem = |at: usize| {
            let whole = table.listed(&[at]);
            Some(whole.split_once(':')?.0.to_owned()).filter(|stem| stem.eq_ignore_ascii_case(name))
        };
        let columns: Vec<usize> = (0..table.columns.len()).filter(|&at| stem(at).is_some()).collect();
        let single = table.find(name).map(|at| (table.listed(&[at]), vec![at]));
        single.or_else(|| Some((stem(*columns.first()?)?, columns)))
    };
    let mut all = listed(form, table, PREDICTIONS, |_| true, find);
    if all.len() > MOST_PREDICTIONS {
        form.refuse(PREDICTIONS.key, &format!("must be a list of at most {MOST_PREDICTIONS} columns"));
        all.clear();
    }
    form.record_text(PREDICTIONS, &all.iter().map(|given| given.0.as_str()).collect::<Vec<_>>().join(","));
    all
}

/// The usual target, or else why the table has none.
fn default_target(found: &Found, usage: &Usage) -> Result<usize, String> {
    found.default_target(usage).ok_or_else(|| match usage.predicts.and(usage.task) {
        None if usage.task == Task::Classes => "“Type of target” is set to classes".into(),
        None => "“Type of target” is set to numbers".into(),
        _ if !usage.text && !found.targets(&Usage { text: true, ..usage.clone() }).is_empty() => {
            "its features are text, which needs text=use".into()
        }
        Some(Task::Classes) => "it has no column of classes to predict from the others".into(),
        Some(_) => "it has no column of numbers to predict from the others".into(),
    })
}

/// The columns chosen, with wrong values replaced; or why this table cannot be used at all.
pub fn keys(form: &mut Form, found: &Found, needs: &Needs) -> Result<Selection, String> {
    let table = &*found.table;
    let plain = usage_keys(form, table, needs);
    let default = default_target(found, &plain)?;
    let target = form.parsed(TARGET, |typed| {
        let (suitable, column) = (found.targets(&plain), table.find(typed));
        let why = || column.and_then(|at| table.columns[at].as_target(&plain).err());
        column.filter(|at| suitable.contains(at)).ok_or_else(|| not_among(table, &suitable, typed, why()))
    });
    let is_fit = |column: &Column| column.unfit_feature(plain.text).is_none();
    let [omitted, admitted] = [OMIT, USE].map(|param| {
        let mut columns = listed(form, table, param, is_fit, |name| table.find(name));
        if table.listed(&columns).len() > LONGEST_LIST {
            form.refuse(param.key, "must be a short list of columns");
            columns.clear();
        }
        columns
    });
    let usage = Usage { omitted, admitted, ..plain.clone() };
    if let Some(why) = found.unusable_target(&usage).filter(|_| form.typed(TARGET.key).is_none()) {
        let others =
            table.names(found.targets(&Usage { predicts: Task::Either, ..plain.clone() }).into_iter());
        form.refuse_with(
            TARGET.key,
            format!("{why} To predict another column, choose {others} as the target."),
        );
    }
    let culprit = if usage.omitted.is_empty() { TARGET } else { OMIT };
    let target = target.unwrap_or(default);
    let selection = Selection::new(table, target, usage).or_else(|why| {
        form.refuse(culprit.key, &format!("cannot have this value, because then {why}"));
        Selection::new(table, target, plain.clone())
            .or_else(|_| Selection::new(table, default, plain.clone()))
    })?;

    let offered = found.targets(&Usage { predicts: Task::Either, task: Task::Either, ..plain.clone() });
    let group = if offered.len() > 1 { TARGET.group } else { Group::Hidden };
    let menu = Input::Choice(choices(&options_of(table, &offered)));
    form.record(
        TARGET.group(group),
        table.columns[selection.target].name.clone(),
        menu,
        selection.target == default,
    );
    for (param, named) in [(OMIT, &selection.usage.omitted), (USE, &selection.usage.admitted)] {
        let matters =
            |at: &usize| named.contains(at) && *at != selection.target && is_fit(&table.columns[*at]);
        form.record_text(param, &table.listed(&(0..table.columns.len()).filter(matters).collect::<Vec<_>>()));
    }
    Ok(selection)
}
