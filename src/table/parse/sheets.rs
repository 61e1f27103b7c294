//! Chooses a sheet from a workbook's text, whose form is given in src/workbook/mod.rs.

use crate::scenario::params::SHEET;
use crate::table::ambiguity::Ambiguity;
use crate::table::text::{listing, loose, quoted};
use crate::table::typed::Table;

const MOST_OFFERED: usize = 12;
/// A sheet with fewer rows than this, beside one ten times its size, is taken for a cover or for notes.
const FEWEST_ROWS: usize = 30;

struct Sheet<'a> {
    name: &'a str,
    is_hidden: bool,
    /// Or why it could not be unpacked.
    csv: Result<&'a str, &'a str>,
}

pub struct Workbook<'a>(Vec<Sheet<'a>>);

impl<'a> Workbook<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let sheet = |text: &'a str| {
            let mut parts = text.splitn(3, '\u{1e}');
            let (name, state, body) = (parts.next()?, parts.next()?, parts.next()?);
            let csv = if state == "refused" { Err(body) } else { Ok(body) };
            Some(Sheet { name, is_hidden: state == "hidden", csv })
        };
        text.strip_prefix('\u{1d}')?.split('\u{1d}').map(sheet).collect::<Option<_>>().map(Self)
    }

    /// The first sheet that seems to hold data.
    fn usual(&self) -> usize {
        let shown = || self.0.iter().enumerate().filter(|(_, sheet)| !sheet.is_hidden);
        let largest = shown().filter_map(|(_, sheet)| sheet.csv.ok()).map(str::len).max().unwrap_or(0);
        let holds_data = |csv: &str| {
            let rows = || csv.lines().filter(|line| !line.is_empty());
            let has_columns = rows().filter(|line| line.trim_matches(',').contains(',')).nth(2).is_some();
            has_columns && (csv.len() * 10 >= largest || rows().count() >= FEWEST_ROWS)
        };
        let first = shown().find(|(_, sheet)| sheet.csv.map_or(true, holds_data));
        first.or(shown().next()).map_or(0, |(at, _)| at)
    }

    fn find(&self, asked: &str) -> Option<usize> {
        let names = || self.0.iter().map(|sheet| sheet.name);
        let numbered = || asked.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.0.len());
        let alike = || names().position(|name| loose(name) == loose(asked));
        names().position(|name| name == asked).or_else(alike).or_else(numbered)
    }

    /// Reads the sheet that was asked for, or else the usual one. A refusal offers the others.
    pub fn read(
        &self,
        asked: &str,
        read: impl Fn(&str) -> Result<Table, Ambiguity>,
    ) -> Result<Table, Ambiguity> {
        let chosen = if asked.is_empty() { Some(self.usual()) } else { self.find(asked) };
        let others = || self.0.iter().enumerate().filter(|(at, _)| Some(*at) != chosen).map(|it| it.1.name);
        let offering = |refusal: Ambiguity| {
            let offer =
                |it: Ambiguity, name| it.offer(&format!("Use the sheet {}", quoted(name)), SHEET, name);
            others().take(MOST_OFFERED).fold(refusal, offer)
        };
        let Some(sheet) = chosen.map(|at| &self.0[at]) else {
            return Err(offering(
                format!("The workbook has no sheet {} with anything in it.", quoted(asked)).into(),
            ));
        };
        let outcome = sheet.csv.map_err(Ambiguity::from).and_then(read);
        if self.0.len() == 1 {
            return outcome;
        }
        let name = quoted(sheet.name);
        let mut table = outcome.map_err(|Ambiguity { text, offers }| {
            offering(Ambiguity { text: format!("The sheet {name} cannot be read. {text}"), offers })
        })?;
        let others = listing(others().map(quoted).collect());
        table.notes.insert(0, format!("The sheet {name} is used. The workbook also has {others}."));
        table.sheets = self.0.iter().map(|sheet| sheet.name.to_owned()).collect();
        table.sheet = Some(sheet.name.to_owned());
        Ok(table)
    }
}
