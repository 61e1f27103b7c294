//! The keys that say which table is used, and how its rows are drawn.

use super::{Rows, columns};
use crate::problem::{Needs, Sampling};
use crate::sample::Task;
use crate::scenario::params::{DATA, DRAW, K, N, NOISE, RARE};
use crate::scenario::{Form, Group, Input, Param, choices, must_be};
use crate::table::{BUILT_IN, BuiltIn, Generation, Kind, Reading, Table, Usage, quoted, split_key};
use std::sync::Arc;

/// The values of `draw`.
pub const DISTINCT: &str = "distinct";
pub const REPLACEMENT: &str = "replacement";

const RARE_CLASS: Param = RARE
    .described("Share of the smallest class", "At 0.05, only 5 in 100 rows are in the smallest class.")
    .group(Group::More)
    .slider(0.01, 0.5, 0.01)
    .optional();

#[derive(Clone, Copy)]
pub enum TableSource {
    BuiltIn(&'static BuiltIn),
    Own,
    /// The user's own file, which has not been supplied. Another table stands in, and nothing runs.
    Awaited,
}

pub struct Found {
    source: TableSource,
    pub table: Arc<Table>,
    /// The value of `data`.
    key: String,
}

impl Found {
    fn built_in(source: &'static BuiltIn) -> Found {
        let table = source.cached(source.usual());
        Found { source: TableSource::BuiltIn(source), table, key: source.name.into() }
    }

    fn typed(form: &Form) -> Option<Found> {
        let typed = form.typed(DATA.key).unwrap_or(BUILT_IN[0].name);
        if let Some(source) = BUILT_IN.iter().find(|source| source.name.eq_ignore_ascii_case(typed)) {
            return Some(Found::built_in(source));
        }
        split_key(typed)?;
        // Asked to read it in another way, the page must go back to the file.
        let is_read_so = |table: &Arc<Table>| {
            Reading::of(form.query()).is_ok_and(|asked| asked == table.reading || asked == Reading::default())
        };
        Some(match form.supplied.table(typed).cloned().filter(is_read_so) {
            Some(table) => Found { source: TableSource::Own, key: table.key(), table },
            None => {
                Found { source: TableSource::Awaited, key: typed.into(), ..Found::built_in(&BUILT_IN[0]) }
            }
        })
    }

    /// A generated set's coordinates are not worth predicting.
    pub fn targets(&self, usage: &Usage) -> Vec<usize> {
        let generated = matches!(self.source, TableSource::BuiltIn(source) if source.noise.is_some());
        let mut targets = self.table.targets(usage);
        targets.retain(|&at| !generated || self.table.columns[at].kind == Kind::Labels);
        targets
    }

    pub fn default_target(&self, usage: &Usage) -> Option<usize> {
        let preferred = if let TableSource::BuiltIn(source) = self.source { source.targets } else { &[] };
        self.table.likeliest(&self.targets(usage), preferred)
    }

    /// Why the column that the user's own table seems to be about cannot be predicted, if it cannot.
    pub fn unusable_target(&self, usage: &Usage) -> Option<String> {
        let column = &self.table.columns[self.table.intended_target(usage)?];
        let why = column.as_target(usage).err().filter(|_| matches!(self.source, TableSource::Own))?;
        Some(format!(
            "Column {} looks like the target, but it cannot be predicted: it {why}.",
            quoted(&column.name)
        ))
    }

    fn record(&self, form: &mut Form) {
        let own: Vec<_> =
            form.supplied.tables().iter().map(|table| (table.key(), form.supplied.label(table))).collect();
        let mut options: Vec<_> = BUILT_IN.iter().map(|source| (source.name, source.title)).collect();
        options.extend(own.iter().map(|(key, name)| (key.as_str(), name.as_str())));
        if options.iter().all(|option| option.0 != self.key) {
            options.extend(split_key(&self.key).map(|(name, _)| (self.key.as_str(), name)));
        }
        form.record(DATA, self.key.clone(), Input::Choice(choices(&options)), false);
    }

    /// `data` and the keys that it owns, or else a complaint about `data`.
    fn keys(mut self, form: &mut Form, needs: &Needs) -> Result<Rows, String> {
        self.record(form);
        let selection = form.within(DATA.key, |form| {
            match self.source {
                TableSource::BuiltIn(source @ &BuiltIn { noise: Some(noise), .. }) => {
                    let help = "The standard deviation of the noise that blurs each point.";
                    let (noise, even) =
                        (form.number(NOISE.default(noise).described("Noise", help)), source.even_share());
                    let rare = form.number(RARE_CLASS.real(even, 0.01, even));
                    self.table = source.cached(Generation { noise, rare: (rare < even).then_some(rare) });
                }
                TableSource::BuiltIn(_) => {}
                TableSource::Own => self.table.reading.record(form),
                TableSource::Awaited => {
                    // The keys cannot be checked until the file comes, and must not be lost meanwhile.
                    Reading::of(form.query()).unwrap_or_default().record(form);
                    for param in columns::KEYS {
                        let typed = form.typed(param.key).unwrap_or_default();
                        form.record_text(param.group(Group::Hidden).optional(), typed);
                    }
                    return columns::keys(&mut form.blank_draft(), &self, needs);
                }
            }
            columns::keys(form, &self, needs)
        });
        let unsuited =
            |why| format!("is {}, which does not suit {}: {why}", quoted(&self.table.name), needs.asked_by);
        let (selection, (population, plane)) = (selection.map_err(unsuited)?, Default::default());
        let Self { source, table, .. } = self;
        Ok(Rows {
            source,
            table,
            selection,
            needs: needs.clone(),
            with_replacement: false,
            population,
            plane,
        })
    }
}

impl Rows {
    /// Where the table that was asked for cannot be used, the first built-in one stands in.
    pub fn keys(form: &mut Form, needs: &Needs) -> Rows {
        let (mut draft, typed) = (form.draft(), form.typed(DATA.key).unwrap_or_default());
        let unknown = || {
            let names = BUILT_IN.each_ref().map(|source| source.name).join(", ");
            must_be(&format!("{names} or a file that you have loaded"), typed)
        };
        let asked = Found::typed(form).ok_or_else(unknown).and_then(|found| found.keys(&mut draft, needs));
        let mut rows = asked.unwrap_or_else(|complaint| {
            form.refuse(DATA.key, &complaint);
            draft = form.blank_draft();
            Found::built_in(&BUILT_IN[0])
                .keys(&mut draft, needs)
                .expect("the first table suits every learner")
        });
        form.merge(draft.into_scenario());
        if let (TableSource::Awaited, Some((name, _))) = (rows.source, split_key(typed)) {
            form.await_file(name);
        }
        if needs.sampling == Sampling::Independent {
            rows.with_replacement = form.within(DATA.key, |form| rows.draw_key(form));
        }
        rows
    }

    /// Whether rows are drawn with replacement. Older links have no `draw`, so without it their sizes decide.
    fn draw_key(&self, form: &mut Form) -> bool {
        let asked = |param: Param| form.typed(param.key).map(|_| form.draft().count(param));
        let examples = match (asked(K), asked(N)) {
            (k, Some(n)) => k.unwrap_or(K.default as usize).saturating_mul(n),
            (k, None) => k.unwrap_or(K.min as usize),
        };
        let options = [(DISTINCT, "Without replacement"), (REPLACEMENT, "With replacement")];
        match (self.source, self.selection.rows / 2) {
            (TableSource::Awaited, _) => {
                form.choice(Param { optional: form.typed(DRAW.key).is_none(), ..DRAW }, &options) == 1
            }
            // Two folds of one row need four rows.
            (_, 0 | 1) => form.choice(DRAW, &options[1..]) == 0,
            (_, half) => form.choice_or(DRAW, &options, usize::from(examples > half)) == 1,
        }
    }

    /// Whether the scenario's target, or else its table's usual one, holds classes.
    pub fn asks_for_classes(form: &Form, sampling: Sampling) -> bool {
        let needs = Needs {
            sampling,
            task: Task::Either,
            standardised_target: false,
            has_unknown_form: false,
            asked_by: String::new(),
        };
        let selection = Found::typed(form).map(|found| columns::keys(&mut form.draft(), &found, &needs));
        matches!(selection, Some(Ok(selection)) if selection.classes > 0)
    }
}
