//! `--data`: someone's own table.

use crate::lab::evaluate;
use crate::problem::table::Preview;
use crate::scenario::Query;
use crate::supplied::Supplied;
use crate::table::{self, MOST_BYTES, Table, listing};
use std::path::{Path, PathBuf};

pub struct DataFile {
    path: PathBuf,
    text: String,
}

impl DataFile {
    pub fn open(path: &Path) -> Result<Self, String> {
        let text = super::read_file(path, MOST_BYTES)
            .and_then(|bytes| table::check_size(bytes.len() as u64).and_then(|()| table::file_text(&bytes)));
        Ok(Self { path: path.to_owned(), text: text.map_err(|why| format!("{}: {why}", path.display()))? })
    }

    pub fn read(&self, query: &Query) -> Result<Table, String> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let refusal = |why: table::Ambiguity| format!("{}: {}", self.path.display(), why.with_keys());
        table::read_for(&name, &self.text, query).map_err(refusal)
    }
}

/// The Python package reads its tables with this.
pub fn from_bytes(name: &str, bytes: &[u8], query: &Query) -> Result<Table, String> {
    table::read_for(name, &table::file_text(bytes)?, query).map_err(|ambiguity| ambiguity.with_keys())
}

/// Reads the file, and makes the scenario name it.
pub fn load(file: &DataFile, query: Query, supplied: &mut Supplied) -> Result<Query, String> {
    if query.get("problem").is_some_and(|problem| !problem.eq_ignore_ascii_case("table")) {
        return Err(
            "With --data, the examples come from your table. Remove problem=… from the scenario.".into()
        );
    }
    let table = file.read(&query)?;
    assumptions(&table, &query).iter().for_each(|assumption| eprintln!("kfold-lab: {assumption}"));
    Ok(table.reading.onto(query).with("data", &supplied.add_table(table)))
}

/// What the reader assumed and might have got wrong, and whether the scenario was made with other values.
pub fn assumptions(table: &table::Table, query: &Query) -> Vec<String> {
    let named = query.get("data").map(|key| table::split_key(key).map_or(key, |parts| parts.1));
    let differs = named.is_some_and(|named| !named.eq_ignore_ascii_case(&table.fingerprint)).then(|| {
        format!(
            "The values in {} differ from those of the table that the scenario names, so the results may \
                 differ too.",
            table.name
        )
    });
    let sheet = table.sheet.as_ref().filter(|_| query.get("sheet").is_none());
    let sheet = sheet.map(|sheet| format!("Reading the sheet “{sheet}”. To choose another, set sheet=NAME."));
    // That lab has the ambiguities among its warnings.
    let are_told = query.get("lab").is_some_and(|lab| lab.eq_ignore_ascii_case(evaluate::LAB.name));
    differs
        .into_iter()
        .chain(sheet)
        .chain(table.ambiguities.iter().filter(|_| !are_told).map(|it| it.with_keys()))
        .collect()
}

/// What was used, and what was left out and why.
pub fn remarks(preview: Preview) -> Vec<String> {
    let listed = |wanted: fn(&str) -> bool, with_role: bool| {
        let columns = preview.columns.iter().filter(|column| wanted(column.role));
        let names =
            columns.map(|it| if with_role { format!("{} ({})", it.name, it.role) } else { it.name.clone() });
        listing(names.collect())
    };
    let (target, features) =
        (listed(|role| role == "target", false), listed(|role| role == "feature", false));
    let left_out = listed(|role| !["target", "feature"].contains(&role), true);
    let from = if features.is_empty() { String::new() } else { format!(" from {features}") };
    let mut remarks =
        vec![format!("{}: {}", preview.name, preview.summary), format!("Predicting {target}{from}.")];
    remarks.extend(
        (!left_out.is_empty()).then(|| format!("These columns are not used as features: {left_out}.")),
    );
    let codes =
        format!("If the numbers in {target} are codes for classes, add task=classes to the scenario.");
    remarks.extend(preview.may_be_classes.then_some(codes));
    remarks.extend(preview.notes.into_iter().chain(preview.warning));
    remarks
}
