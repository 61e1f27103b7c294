//! The table that is saved for a script, and the lines that read it and prepare its features.

use super::{list, literal};
use crate::problem::table::Rows;
use crate::table::{self, Table};
use serde::Serialize;

const LONGEST_STEM: usize = 40;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedTable {
    pub name: String,
    pub csv: String,
}

impl SavedTable {
    /// `folds` are columns to add. The name ends in a checksum of the text, so that a script cannot read a file
    /// that was saved with other folds or other names.
    pub fn new(table: &Table, folds: &[(String, Vec<f64>)]) -> SavedTable {
        let csv = table.csv(folds);
        let checksum =
            csv.bytes().fold(0x811c_9dc5_u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let stem = table.name.rsplit_once('.').map_or(&*table.name, |parts| parts.0);
        let words: Vec<&str> =
            stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").to_lowercase().chars().take(LONGEST_STEM).collect();
        let stem = if stem.is_empty() { "table" } else { &stem };
        SavedTable { name: format!("{stem}-{}-{checksum:08x}.csv", table.fingerprint), csv }
    }
}

/// A column's name or a cell's text as a Python string, spelt as it is in the saved table.
#[inline(never)]
pub fn text(text: &str) -> String {
    literal(&table::escaped(text))
}

/// Defines `table` and `y`. Classes stay text, and so do the columns in `more_text`.
pub fn reading(rows: &Rows, saved: &SavedTable, more_text: &[usize]) -> String {
    let (columns, selection, usage) = (&rows.table.columns, &rows.selection, &rows.selection.usage);
    let name = |at: usize| text(&columns[at].name);
    let categorical: Vec<usize> =
        selection.features.iter().copied().filter(|&at| columns[at].is_text()).collect();
    let as_text = (selection.classes > 0).then_some(selection.target).into_iter().chain(usage.group);
    let as_text: Vec<String> =
        as_text.chain(categorical.iter().chain(more_text).copied()).map(name).collect();
    let mut code = format!(
        "# kfold-lab saved this file. It holds the table as kfold-lab read it, and only empty cells count as \
         missing values.\ntable = pd.read_csv(\n    {},\n",
        literal(&saved.name)
    );
    if !as_text.is_empty() {
        code += &format!("    dtype=dict.fromkeys({}, str),\n", list(as_text));
    }
    code += "    keep_default_na=False,\n    na_values=\"\",\n)\n";

    let needed = selection.features.iter().copied().filter(|_| !usage.fills_gaps).chain([selection.target]);
    let with_gaps: Vec<String> = needed.filter(|&at| columns[at].missing() > 0).map(name).collect();
    let dropping =
        (!with_gaps.is_empty()).then(|| format!("table = table.dropna(subset={})\n", list(with_gaps)));
    let numbering = (!categorical.is_empty()).then(|| {
        format!(
            "for name in {}:\n    table[name] = pd.factorize(table[name])[0]  # each category gets a number, and a \
             missing value gets -1\n",
            list(categorical.into_iter().map(name))
        )
    });
    // The order of the categories settles a tree's ties, and it is taken from all the rows. But a gap that has
    // been numbered can no longer be dropped.
    code.extend(
        if usage.fills_gaps { [numbering, dropping] } else { [dropping, numbering] }.into_iter().flatten(),
    );
    code.extend(usage.order.map(|at| format!("table = table.sort_values({}, kind=\"stable\")\n", name(at))));
    code + &format!(
        "y = table[{}].to_numpy({})\n",
        name(selection.target),
        if selection.classes > 0 { "str" } else { "float" }
    )
}

/// Defines `all_groups` and `all_times`. Where no column gives them, each row has its own.
pub fn groups_and_times(rows: &Rows) -> String {
    let (columns, usage) = (&rows.table.columns, &rows.selection.usage);
    let numbered = |at: Option<usize>| {
        at.map_or("np.arange(len(y))".to_owned(), |at| {
            format!("pd.factorize(table[{}])[0]", text(&columns[at].name))
        })
    };
    let mut code = format!("all_groups, all_times = {}, {}\n", numbered(usage.group), numbered(usage.order));
    if usage.group.is_some_and(|at| columns[at].missing() > 0) {
        code += "all_groups = np.where(all_groups < 0, -1 - np.arange(len(y)), all_groups)  # a row with no group \
                 is its own group\n";
    }
    code
}

/// Defines `prepare`, which turns the features into inputs. `scaler` is the class that standardises numbers.
pub fn preparation(rows: &Rows, scaler: &str) -> String {
    let (columns, features) = (&rows.table.columns, rows.selection.ordered_features(&rows.table));
    let has = |is_text: bool| features.iter().any(|&at| columns[at].is_text() == is_text);
    let mut code = String::from("\n");
    if has(false) {
        code += &format!(
            "numbers = make_pipeline(SimpleImputer(strategy=\"median\", keep_empty_features=True), {scaler}())\n"
        );
    }
    if has(true) {
        code += "categories = OneHotEncoder(handle_unknown=\"ignore\", sparse_output=False)\n";
    }
    code += "prepare = make_column_transformer(  # in kfold-lab's order, which settles ties between a tree's splits\n";
    for alike in features.chunk_by(|&a, &b| columns[a].is_text() == columns[b].is_text()) {
        let step = if columns[alike[0]].is_text() { "categories" } else { "numbers" };
        code += &format!("    ({step}, {}),\n", list(alike.iter().map(|&at| text(&columns[at].name))));
    }
    code + ")\n"
}
