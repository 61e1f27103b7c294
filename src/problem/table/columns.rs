//! Reads the keys that say what a table's columns are for.

use super::choosing::Found;
use crate::problem::{Needs, Sampling};
use crate::sample::Task;
use crate::scenario::{Choice, Group, Input, Param, Query, Reader, params};
use crate::table::{Column, Kind, Selection, Table, Usage, quoted};

/// Escaped, a longer list could take a scenario past its own limit.
const LONGEST_LIST: usize = 2_000;
const MOST_PREDICTIONS: usize = 50;
const NO_COLUMN: &str = "none";

/// Every key that `read` records.
pub const KEYS: [Param; 10] = [
    params::FOLDS,
    params::PREDICTIONS,
    params::TASK,
    params::TEXT,
    params::GAPS,
    params::GROUP,
    params::ORDER,
    params::TARGET,
    params::OMIT,
    params::USE,
];

/// The papers' labs were released with complete rows of numbers, so there a missing key means that.
pub fn read_usage(reader: &mut Reader, table: &Table, needs: &Needs) -> Usage {
    let tasks = [("auto", "As the column suggests"), ("classes", "Classes"), ("numbers", "Numbers")];
    let task = [Task::Either, Task::Classes, Task::Numbers][reader.choice(params::TASK, &tasks)];
    // No released link has a table without numbers, which was refused.
    let is_released =
        needs.sampling == Sampling::Independent && table.columns.iter().any(|it| it.kind == Kind::Numbers);
    let is_whole = needs.sampling == Sampling::Whole;
    let mut switch = |param: Param, options: &[(&str, &str)], matters: fn(&Column) -> bool| {
        if is_whole {
            // There is no choice, but the key goes with the table to the other labs.
            return reader.choice(param.group(Group::Hidden), &options[1..]) == 0;
        }
        let group = if table.columns.iter().any(matters) { param.group } else { Group::Hidden };
        reader.choice_or(Param { optional: is_released, group, ..param }, options, usize::from(!is_released))
            == 1
    };
    let text = switch(params::TEXT, &[("omit", "Left out"), ("use", "Features")], Column::is_text);
    let fills_gaps =
        switch(params::GAPS, &[("drop", "Drop the row"), ("fill", "Fill them")], |it| it.missing() > 0);
    let group = read_column(reader, table, params::GROUP, |column| match column.kind {
        Kind::Constant | Kind::Empty => Some("has no values that differ".into()),
        _ => None,
    });
    let unfit_folds = |column: &Column| match column.kind {
        Kind::Constant | Kind::Empty => Some("has no values that differ".into()),
        _ => (column.missing() > 0).then(|| "has rows with no fold".into()),
    };
    let folds = is_whole.then(|| read_column(reader, table, params::FOLDS, unfit_folds)).flatten();
    let unfit_order = |column: &Column| {
        column.unfit_order().or((column.missing() > 0).then(|| "has rows with no time".into()))
    };
    let is_split_twice = is_whole
        && group.or(folds).is_some()
        && read_column(&mut reader.trial(), table, params::ORDER, unfit_order).is_some();
    let order = if is_split_twice {
        reader.refuse(
            params::ORDER,
            "order cannot be used with group or folds: choose one way to split.".into(),
        );
        reader.with_query(&Query::default(), |reader| read_column(reader, table, params::ORDER, unfit_order))
    } else {
        read_column(reader, table, params::ORDER, unfit_order)
    };
    let predictions = if is_whole { read_predictions(reader, table) } else { Vec::new() };
    Usage { task, text, fills_gaps, group, order, folds, predictions, ..Usage::plain(needs.task) }
}

/// Each name is that of a column, or stands before a colon in one column for each class.
fn read_predictions(reader: &mut Reader, table: &Table) -> Vec<(String, Vec<usize>)> {
    let own = |at: usize| table.listed(&[at]);
    let given = |name: &str| {
        let stem = |at: usize| {
            own(at)
                .split_once(':')
                .map(|parts| parts.0.to_owned())
                .filter(|stem| stem.eq_ignore_ascii_case(name))
        };
        let columns: Vec<usize> = (0..table.columns.len()).filter(|&at| stem(at).is_some()).collect();
        let found = table
            .find(name)
            .map(|at| (own(at), vec![at]))
            .or_else(|| Some((stem(*columns.first()?)?, columns)));
        found
            .ok_or_else(|| format!("a list of columns, each of them {}", table.names(0..table.columns.len())))
    };
    reader.text(params::PREDICTIONS, "", &[], |typed| {
        let mut all: Vec<(String, Vec<usize>)> = Vec::new();
        for name in typed.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            all.extend(Some(given(name)?).filter(|next| !all.contains(next)));
        }
        let names = all.iter().map(|given| given.0.as_str()).collect::<Vec<_>>().join(",");
        if all.len() > MOST_PREDICTIONS {
            Err(format!("a list of at most {MOST_PREDICTIONS} columns"))
        } else {
            Ok((all, names))
        }
    })
}

/// A key that names one column, or none. `unfit` says why a column will not do, as the end of a sentence.
pub fn read_column(
    reader: &mut Reader,
    table: &Table,
    param: Param,
    unfit: fn(&Column) -> Option<String>,
) -> Option<usize> {
    let fit = || (0..table.columns.len()).filter(|&at| unfit(&table.columns[at]).is_none());
    let typed = reader.typed(param.key).unwrap_or_default();
    let found = table.find(typed).filter(|_| !typed.is_empty());
    let chosen = found.filter(|at| fit().any(|fit| fit == *at));
    if chosen.is_none() && !typed.is_empty() && !typed.eq_ignore_ascii_case(NO_COLUMN) {
        let why = found
            .and_then(|at| unfit(&table.columns[at]))
            .map_or(String::new(), |why| format!(", which {why}"));
        reader.refuse(
            param,
            format!("{} must be {}, not {}{why}.", param.key, table.names(fit()), quoted(typed)),
        );
    }
    let mut choices = choices_of(table, fit());
    choices.insert(0, Choice { value: NO_COLUMN.into(), label: "None".into() });
    let name = chosen.map_or(NO_COLUMN, |at| &table.columns[at].name);
    reader.record(param, name.to_owned(), Input::Choice(choices), chosen.is_none());
    chosen
}

fn choices_of(table: &Table, columns: impl Iterator<Item = usize>) -> Vec<Choice> {
    let name = |at: usize| table.columns[at].name.clone();
    columns.map(|at| Choice { value: name(at), label: name(at) }).collect()
}

/// The columns that a key lists. One that names none is refused.
pub fn read_list(
    reader: &mut Reader,
    table: &Table,
    param: Param,
    allowed: &dyn Fn(&Column) -> bool,
) -> Vec<usize> {
    let typed = reader.typed(param.key).unwrap_or_default();
    let names = typed.split(',').filter(|name| !name.trim().is_empty());
    let listed: Result<Vec<usize>, &str> = names.map(|name| table.find(name).ok_or(name)).collect();
    let listed =
        listed.and_then(
            |columns| if table.listed(&columns).len() > LONGEST_LIST { Err(typed) } else { Ok(columns) },
        );
    listed.unwrap_or_else(|unknown| {
        let names = table.names((0..table.columns.len()).filter(|&at| allowed(&table.columns[at])));
        reader.refuse(
            param,
            format!(
                "{} must be a short list of columns, each of them {names}, not {}.",
                param.key,
                quoted(unknown)
            ),
        );
        Vec::new()
    })
}

/// The columns chosen, with wrong values replaced; or why this table cannot be used at all.
pub fn read(reader: &mut Reader, found: &Found, needs: &Needs) -> Result<Selection, String> {
    let table = &*found.table;
    let usual = read_usage(reader, table, needs);
    let suitable = found.targets(&usual);
    let is_named = reader.typed(params::TARGET.key).is_some();
    let omitted = read_list(&mut reader.trial(), table, params::OMIT, &|_| true);
    let unusable = found.unusable_target(&Usage { omitted, ..usual.clone() }).filter(|_| !is_named);
    let Some(mut target) = found.default_target(&usual) else {
        let kind = if usual.predicts.and(usual.task) == Some(Task::Classes) { "classes" } else { "numbers" };
        return Err(match usual.predicts.and(usual.task) {
            None => {
                format!("task={} asks for what it cannot predict", reader.scenario.text(params::TASK.key))
            }
            _ if !usual.text && !found.targets(&Usage { text: true, ..usual }).is_empty() => {
                "its features are text, which needs text=use".into()
            }
            _ => format!("it has no column of {kind} to predict from the others"),
        });
    };
    let default_target = target;
    if let Some(why) = unusable {
        let others =
            table.names(found.targets(&Usage { predicts: Task::Either, ..usual.clone() }).into_iter());
        reader.refuse(
            params::TARGET,
            format!("{why} To predict another column, choose {others} as the target."),
        );
    }
    if let Some(typed) = reader.typed(params::TARGET.key) {
        let column = table.find(typed);
        if let Some(at) = column.filter(|at| suitable.contains(at)) {
            target = at;
        } else {
            let why = column.and_then(|at| table.columns[at].as_target(&usual).err());
            let why = why.map_or(String::new(), |why| format!(", which {why}"));
            let (allowed, typed) = (table.names(suitable.into_iter()), quoted(typed));
            reader.refuse(params::TARGET, format!("target must be {allowed}, not {typed}{why}."));
        }
    }
    let is_fit = |column: &Column| column.unfit_feature(usual.text).is_none();
    let [omitted, admitted] =
        [params::OMIT, params::USE].map(|param| read_list(reader, table, param, &is_fit));
    let culprit = if omitted.is_empty() { params::TARGET } else { params::OMIT };
    let selection =
        Selection::new(table, target, Usage { omitted, admitted, ..usual.clone() }).or_else(|why| {
            reader.refuse(culprit, format!("With this {}, {why}.", culprit.key));
            Selection::new(table, default_target, usual.clone())
        })?;

    let choices = choices_of(
        table,
        found.targets(&Usage { predicts: Task::Either, task: Task::Either, ..usual.clone() }).into_iter(),
    );
    let group = if choices.len() > 1 { params::TARGET.group } else { Group::Hidden };
    reader.record(
        params::TARGET.group(group),
        table.columns[selection.target].name.clone(),
        Input::Choice(choices),
        false,
    );
    for (param, named) in [(params::OMIT, &selection.usage.omitted), (params::USE, &selection.usage.admitted)]
    {
        let matters =
            |at: &usize| named.contains(at) && *at != selection.target && is_fit(&table.columns[*at]);
        let named: Vec<usize> = (0..table.columns.len()).filter(matters).collect();
        reader.record(param, table.listed(&named), Input::Text(Vec::new()), named.is_empty());
    }
    Ok(selection)
}
