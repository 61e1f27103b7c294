//! `--data`: someone's own table.

use crate::lab::evaluate;
use crate::problem::table::Preview;
use crate::scenario::Query;
use crate::supplied::Supplied;
use crate::table::{self, MOST_BYTES};
use std::path::Path;

pub fn read(path: &Path, query: &Query) -> Result<table::Table, String> {
    let bytes = super::read_file(path, MOST_BYTES).map_err(|error| error.to_string())?;
    table::check_size(bytes.len() as u64)?;
    from_bytes(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes, query)
}

/// The Python package reads its tables with this too.
pub fn from_bytes(name: &str, bytes: &[u8], query: &Query) -> Result<table::Table, String> {
    table::read_for(name, &table::decode(bytes), query).map_err(|ambiguity| ambiguity.with_keys())
}

/// Reads the file, and makes the scenario name it.
pub fn load(path: &Path, query: Query, supplied: &mut Supplied) -> Result<Query, String> {
    if query.get("problem").is_some_and(|problem| !problem.eq_ignore_ascii_case("table")) {
        return Err("With --data, problem must be table or be left out.".into());
    }
    let table = read(path, &query).map_err(|message| format!("{}: {message}", path.display()))?;
    assumptions(&table, &query).iter().for_each(|assumption| eprintln!("kfold-lab: {assumption}"));
    Ok(query.with("data", &supplied.add_table(table)))
}

/// What the reader assumed and might have got wrong, and whether the scenario was made with other values.
pub fn assumptions(table: &table::Table, query: &Query) -> Vec<String> {
    let named = query.get("data").map(|key| table::split_key(key).map_or(key, |parts| parts.1));
    let differs = named.is_some_and(|named| !named.eq_ignore_ascii_case(&table.fingerprint)).then(|| {
        format!("The values in {} differ from those that the scenario was made with. The file is used as it is now read.", table.name)
    });
    // That lab has the ambiguities among its warnings.
    let are_told = query.get("lab").is_some_and(|lab| lab.eq_ignore_ascii_case(evaluate::LAB.name));
    differs
        .into_iter()
        .chain(table.ambiguities.iter().filter(|_| !are_told).map(|it| it.with_keys()))
        .collect()
}

/// What was used, and what was left out and why.
pub fn remarks(preview: Preview) -> Vec<String> {
    let listed = |wanted: fn(&str) -> bool, with_role: bool| {
        let columns = preview.columns.iter().filter(|column| wanted(column.role));
        let names =
            columns.map(|it| if with_role { format!("{} ({})", it.name, it.role) } else { it.name.clone() });
        names.collect::<Vec<_>>().join(", ")
    };
    let (target, features) =
        (listed(|role| role == "target", false), listed(|role| role == "feature", false));
    let left_out = listed(|role| !["target", "feature"].contains(&role), true);
    let mut remarks = vec![
        format!("{}: {}", preview.name, preview.summary),
        format!("Predicting {target} from {features}."),
    ];
    remarks.extend((!left_out.is_empty()).then(|| format!("Left out: {left_out}.")));
    remarks.extend(
        preview.may_be_classes.then(|| "If the target’s numbers are classes, add task=classes.".to_owned()),
    );
    remarks.extend(preview.notes.into_iter().chain(preview.warning));
    remarks
}
