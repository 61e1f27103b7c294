//! Reads `data`: which table.

use super::{Rows, columns};
use crate::problem::{Needs, Sampling};
use crate::sample::Task;
use crate::scenario::{Choice, Group, Input, Query, Reader, params};
use crate::table::{BUILT_IN, BuiltIn, Kind, Reading, Table, Usage, quoted, split_key};
use std::sync::Arc;

#[derive(Clone)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    Own,
    /// Someone's own file of this name, which is not loaded. Another table stands in, and nothing runs.
    Awaited(String),
}

pub struct Found {
    source: Source,
    pub table: Arc<Table>,
    /// The value of `data`.
    key: String,
}

impl Found {
    fn built_in(source: &'static BuiltIn) -> Found {
        let table = source.cached(source.noise.unwrap_or(0.0));
        Found { source: Source::BuiltIn(source), table, key: source.name.into() }
    }

    fn typed(reader: &Reader) -> Option<Found> {
        let typed = reader.typed(params::DATA.key).unwrap_or(BUILT_IN[0].name);
        if let Some(source) = BUILT_IN.iter().find(|source| source.name.eq_ignore_ascii_case(typed)) {
            return Some(Found::built_in(source));
        }
        let awaited = Source::Awaited(split_key(typed)?.0.into());
        // Asked to read it in another way, the page must go back to the file.
        let is_read_so = |table: &Arc<Table>| {
            Reading::of(reader.query())
                .is_ok_and(|asked| asked == table.reading || asked == Reading::default())
        };
        Some(match reader.supplied.table(typed).cloned().filter(is_read_so) {
            Some(table) => Found { source: Source::Own, key: table.key(), table },
            None => Found { source: awaited, key: typed.into(), ..Found::built_in(&BUILT_IN[0]) },
        })
    }

    /// A generated set's coordinates are not worth predicting.
    pub fn targets(&self, usage: &Usage) -> Vec<usize> {
        let generated = matches!(self.source, Source::BuiltIn(source) if source.noise.is_some());
        let mut targets = self.table.targets(usage);
        targets.retain(|&at| !generated || self.table.columns[at].kind == Kind::Labels);
        targets
    }

    pub fn default_target(&self, usage: &Usage) -> Option<usize> {
        let preferred = if let Source::BuiltIn(source) = self.source { source.targets } else { &[] };
        self.table.likeliest(&self.targets(usage), preferred)
    }

    /// Why the column that someone's own table seems to be about cannot be predicted, if it cannot.
    pub fn unusable_target(&self, usage: &Usage) -> Option<String> {
        let column = &self.table.columns[self.table.intended_target(usage)?];
        let why = column.as_target(usage).err().filter(|_| matches!(self.source, Source::Own))?;
        Some(format!(
            "Column {} looks like the target, but it cannot be predicted: it {why}.",
            quoted(&column.name)
        ))
    }

    fn record(&self, reader: &mut Reader) {
        let choice = |value: &str, label: &str| Choice { value: value.into(), label: label.into() };
        let mut choices: Vec<Choice> =
            BUILT_IN.iter().map(|source| choice(source.name, source.title)).collect();
        for table in reader.supplied.tables() {
            if choices.iter().all(|choice| choice.value != table.key()) {
                choices.push(choice(&table.key(), &reader.supplied.label(table)));
            }
        }
        if let Source::Awaited(name) = &self.source {
            choices.push(choice(&self.key, name));
            let message = format!(
                "data is the file {}, which a link does not carry. Open it on the page, or pass it with --data.",
                quoted(name)
            );
            reader.refuse(params::DATA, message);
        }
        reader.record(params::DATA, self.key.clone(), Input::Choice(choices), false);
    }

    /// Records `data` and the keys that depend on it.
    fn read(mut self, reader: &mut Reader, needs: &Needs) -> Result<Rows, String> {
        self.record(reader);
        reader.within(params::DATA, |reader| match self.source {
            Source::BuiltIn(_) => {}
            Source::Own => self.table.reading.record(reader),
            Source::Awaited(_) => Reading::of(reader.query()).unwrap_or_default().record(reader),
        });
        let selection = reader.within(params::DATA, |reader| match self.source {
            Source::Awaited(_) => {
                for param in columns::KEYS {
                    let typed = reader.typed(param.key).unwrap_or_default().to_owned();
                    let absent = typed.is_empty();
                    reader.record(
                        param.group(Group::Hidden).optional(),
                        typed,
                        Input::Text(Vec::new()),
                        absent,
                    );
                }
                columns::read(&mut Reader::new(&Query::default()), &self, needs)
            }
            Source::BuiltIn(source @ &BuiltIn { noise: Some(noise), .. }) => {
                let help = "The standard deviation of the noise that blurs each point.";
                self.table =
                    source.cached(reader.number(params::NOISE.default(noise).described("Noise", help)));
                columns::read(reader, &self, needs)
            }
            _ => columns::read(reader, &self, needs),
        });
        let unsuited =
            |why| format!("data {} does not suit {}: {why}.", quoted(&self.table.name), needs.asked_by);
        let (selection, (population, plane)) = (selection.map_err(unsuited)?, Default::default());
        Ok(Rows {
            source: self.source,
            table: self.table,
            selection,
            needs: needs.clone(),
            with_replacement: false,
            population,
            plane,
        })
    }
}

impl Rows {
    pub fn read(reader: &mut Reader, needs: &Needs) -> Rows {
        read(reader, needs)
    }

    /// Whether the scenario's target, or else its table's usual one, holds classes.
    pub fn asks_for_classes(reader: &Reader, sampling: Sampling) -> bool {
        let needs =
            Needs { sampling, task: Task::Either, standardised_target: false, asked_by: String::new() };
        let selection = Found::typed(reader).map(|found| columns::read(&mut reader.trial(), &found, &needs));
        matches!(selection, Some(Ok(selection)) if selection.classes > 0)
    }
}

/// Where the table that was asked for cannot be used, the first built-in one stands in.
pub fn read(reader: &mut Reader, needs: &Needs) -> Rows {
    let (entries, mistakes) = (reader.scenario.entries.len(), reader.scenario.mistakes.len());
    let outcome = Found::typed(reader).map(|found| found.read(reader, needs));
    if let Some(Ok(rows)) = outcome {
        return rows;
    }
    reader.scenario.entries.truncate(entries);
    reader.scenario.mistakes.truncate(mistakes);
    if let Some(Err(message)) = outcome {
        reader.refuse(params::DATA, message);
    } else {
        let names = BUILT_IN.each_ref().map(|source| source.name).join(", ");
        reader.refuse_value(params::DATA, &format!("{names} or a file that you have loaded"));
    }
    let stand_in = |reader: &mut Reader| Found::built_in(&BUILT_IN[0]).read(reader, needs);
    reader.with_query(&Query::default(), stand_in).expect("the first table suits every learner")
}
