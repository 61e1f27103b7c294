//! Reads `data`, `target` and `omit`: which table, and which of its columns.

use super::Rows;
use crate::scenario::{Choice, Group, Input, Reader, either, params};
use crate::table::{BUILT_IN, BuiltIn, Kind, Selection, Table, Task, quoted, shelf};
use std::sync::Arc;

/// Escaped, a longer list could take a scenario past its own limit.
const LONGEST_OMIT: usize = 2_000;
/// How many columns a message lists.
const MOST_LISTED: usize = 12;

#[derive(Clone)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    Own,
    /// Someone's own file of this name, which is not loaded. Another table stands in, and nothing runs.
    Awaited(String),
}

struct Found {
    source: Source,
    table: Arc<Table>,
    /// The value of `data`.
    key: String,
}

impl Found {
    fn built_in(source: &'static BuiltIn) -> Found {
        let table = shelf::built_in(source, source.noise.unwrap_or(0.0));
        Found { source: Source::BuiltIn(source), table, key: source.name.into() }
    }

    fn typed(reader: &Reader) -> Option<Found> {
        let typed = reader.typed("data").unwrap_or(BUILT_IN[0].name);
        if let Some(source) = BUILT_IN.iter().find(|source| source.name.eq_ignore_ascii_case(typed)) {
            return Some(Found::built_in(source));
        }
        let awaited = Source::Awaited(shelf::split_key(typed)?.0.into());
        Some(match shelf::find(typed) {
            Some(table) => Found { source: Source::Own, key: table.key(), table },
            None => Found { source: awaited, key: typed.into(), ..Found::built_in(&BUILT_IN[0]) },
        })
    }

    /// A generated set's coordinates are not worth predicting.
    fn targets(&self, task: Task) -> Vec<usize> {
        let generated = matches!(self.source, Source::BuiltIn(source) if source.noise.is_some());
        let mut targets = self.table.targets(task);
        targets.retain(|&at| !generated || self.table.columns[at].kind == Kind::Labels);
        targets
    }

    fn default_target(&self, task: Task) -> Option<usize> {
        let preferred = if let Source::BuiltIn(source) = self.source { source.targets } else { &[] };
        self.table.likeliest(&self.targets(task), preferred)
    }

    fn names(&self, columns: impl Iterator<Item = usize>) -> String {
        let mut names: Vec<String> = columns.map(|at| quoted(&self.table.columns[at].name)).collect();
        if names.len() > MOST_LISTED {
            names[MOST_LISTED - 1] = format!("{} more", names.len() + 1 - MOST_LISTED);
            names.truncate(MOST_LISTED);
        }
        either(&names.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

impl Rows {
    /// Whether the scenario's target, or else its table's usual one, holds classes.
    pub fn asks_for_classes(reader: &Reader) -> bool {
        Found::typed(reader).is_some_and(|found| {
            let typed = reader.typed("target").and_then(|name| found.table.find(name));
            let target = typed.or_else(|| found.default_target(Task::Either));
            target.is_some_and(|at| !found.table.columns[at].classes.is_empty())
        })
    }
}

pub fn read(reader: &mut Reader) -> Rows {
    let task = Task::of(reader.scenario.text("learner"));
    let (mut found, usual) = read_data(reader, task);
    let selection = reader.within(params::DATA, |reader| match found.source {
        Source::Awaited(_) => {
            for param in [params::TARGET, params::OMIT] {
                let typed = reader.typed(param.key).unwrap_or_default().to_owned();
                let absent = typed.is_empty();
                reader.record(param.group(Group::Hidden).optional(), typed, Input::Text(Vec::new()), absent);
            }
            usual
        }
        Source::BuiltIn(source @ &BuiltIn { noise: Some(noise), .. }) => {
            let help = "The standard deviation of the noise that blurs each point.";
            let noise = reader.number(params::NOISE.default(noise).described("Noise", help));
            found.table = shelf::built_in(source, noise);
            read_columns(reader, &found, task, usual)
        }
        _ => read_columns(reader, &found, task, usual),
    });
    // What is wrong with a stand-in's columns says nothing about the table that was asked for.
    let mistakes = &mut reader.scenario.mistakes;
    if mistakes.iter().any(|mistake| mistake.key == params::DATA.key) {
        mistakes.retain(|mistake| ![params::TARGET.key, params::OMIT.key].contains(&mistake.key));
    }
    let (population, plane) = Default::default();
    Rows { source: found.source, table: found.table, selection, task, population, plane }
}

/// The table, with columns that are sure to work.
fn read_data(reader: &mut Reader, task: Task) -> (Found, Selection) {
    let usable = |found: Found| {
        let (kind, hint) = if task == Task::Classes {
            ("classes", " (write three or more classes as words)")
        } else {
            ("numbers", "")
        };
        let lacking = format!("it has no column of {kind} to predict from the others{hint}");
        let selection = found.default_target(task).ok_or(lacking).and_then(|usual| {
            let typed = reader.typed("target").and_then(|name| found.table.find(name));
            let typed = typed.filter(|at| found.targets(task).contains(at));
            Selection::new(&found.table, usual, &[]).or_else(|why| {
                let omitted = omitted(reader, &found.table).unwrap_or_default();
                Selection::new(&found.table, typed.unwrap_or(usual), &omitted).map_err(|_| why)
            })
        });
        let (name, learner) = (quoted(&found.table.name), reader.scenario.text("learner"));
        let selection =
            selection.map_err(|why| format!("data {name} does not suit learner={learner}: {why}."))?;
        Ok((found, selection))
    };
    let stand_in = || usable(Found::built_in(&BUILT_IN[0])).expect("the first table suits every learner");
    let typed = Found::typed(reader).map(usable);
    let fallback = (!matches!(typed, Some(Ok(_)))).then(stand_in);
    let chosen: Option<(Found, Selection)> = match typed {
        Some(typed) => typed.map_err(|message: String| reader.refuse(params::DATA, message)).ok(),
        None => {
            let names = BUILT_IN.each_ref().map(|source| source.name).join(", ");
            reader.refuse_value(params::DATA, &format!("{names} or a file that you have loaded"));
            None
        }
    };
    let (found, selection) = chosen.or(fallback).expect("one of the two");

    let choice = |value: &str, label: &str| Choice { value: value.into(), label: label.into() };
    let mut choices: Vec<Choice> = BUILT_IN.iter().map(|source| choice(source.name, source.title)).collect();
    for table in shelf::own() {
        if choices.iter().all(|choice| choice.value != table.key()) {
            choices.push(choice(&table.key(), &table.name));
        }
    }
    if let Source::Awaited(name) = &found.source {
        choices.push(choice(&found.key, name));
        let message = format!(
            "data is the file {}, which a link does not carry. Open it on the page, or pass it with --data.",
            quoted(name)
        );
        reader.refuse(params::DATA, message);
    }
    reader.record(params::DATA, found.key.clone(), Input::Choice(choices), false);
    (found, selection)
}

fn read_columns(reader: &mut Reader, found: &Found, task: Task, usual: Selection) -> Selection {
    let (table, suitable) = (&found.table, found.targets(task));
    let mut target = usual.target;
    if let Some(typed) = reader.typed("target") {
        let column = table.find(typed);
        if let Some(at) = column.filter(|at| suitable.contains(at)) {
            target = at;
        } else {
            let why = column.and_then(|at| table.columns[at].unfit_target(task));
            let why = why.map_or(String::new(), |why| format!(", which {why}"));
            let (allowed, typed) = (found.names(suitable.into_iter()), quoted(typed));
            reader.refuse(params::TARGET, format!("target must be {allowed}, not {typed}{why}."));
        }
    }
    let omitted = omitted(reader, table).unwrap_or_else(|unknown| {
        let numeric = (0..table.columns.len()).filter(|&at| table.columns[at].kind == Kind::Numbers);
        let allowed = format!("a short list of columns, each of them {}", found.names(numeric));
        reader.refuse(params::OMIT, format!("omit must be {allowed}, not {}.", quoted(unknown)));
        Vec::new()
    });
    let selection = Selection::new(table, target, &omitted).unwrap_or_else(|why| {
        let param = if omitted.is_empty() { params::TARGET } else { params::OMIT };
        reader.refuse(param, format!("With this {}, {why}.", param.key));
        usual
    });

    let name = |at: usize| table.columns[at].name.clone();
    let choices: Vec<Choice> = found
        .targets(Task::Either)
        .into_iter()
        .map(|at| Choice { value: name(at), label: name(at) })
        .collect();
    let group = if choices.len() > 1 { params::TARGET.group } else { Group::Hidden };
    reader.record(params::TARGET.group(group), name(selection.target), Input::Choice(choices), false);
    let omitted: Vec<usize> = (0..table.columns.len()).filter(|&at| selection.omits(table, at)).collect();
    reader.record(params::OMIT, table.listed(&omitted), Input::Text(Vec::new()), omitted.is_empty());
    selection
}

/// The columns that `omit` lists, or the part of it that names none.
fn omitted<'a>(reader: &Reader<'a>, table: &Table) -> Result<Vec<usize>, &'a str> {
    let typed = reader.typed("omit").unwrap_or_default();
    let names = typed.split(',').filter(|name| !name.trim().is_empty());
    let columns: Vec<usize> = names.map(|name| table.find(name).ok_or(name)).collect::<Result<_, _>>()?;
    if table.listed(&columns).len() > LONGEST_OMIT { Err(typed) } else { Ok(columns) }
}
