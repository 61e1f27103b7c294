//! What the caller must know of a table to give an estimator the user's own cells.

use super::Examples;
use crate::problem::table::{Population, Rows};
use crate::sample::{Matrix, Scale};
use crate::table::{Column, Kind, Table};
use serde_json::{Value, json};

/// Columns go by their places. A class goes by the first row that has it.
pub fn roles(rows: &Rows) -> Value {
    let (table, selection, usage) = (&rows.table, &rows.selection, &rows.selection.usage);
    // An estimator can use more than the built-in learners can, such as dates and free text.
    let is_free = |&at: &usize| {
        let is_text = matches!(table.columns[at].kind, Kind::Labels | Kind::FreeText);
        at != selection.target
            && usage.duty(at).is_none()
            && !usage.omitted.contains(&at)
            && (usage.text || !is_text)
    };
    let free: Vec<usize> = (0..table.columns.len()).filter(is_free).collect();
    let is_identifier = |at: &&usize| {
        let column = &table.columns[**at];
        (column.identifier || column.kind == Kind::RowNumbers)
            && !selection.features.contains(at)
            && !usage.admitted.contains(at)
    };
    let codes = if selection.classes > 0 { rows.target().class_codes() } else { Vec::new() };
    let first_of = |class: usize| codes.iter().position(|&code| code == class as f64);
    json!({
        "fingerprint": table.fingerprint,
        "target": selection.target,
        "features": free,
        "identifiers": Vec::from_iter(free.iter().filter(is_identifier)),
        "class_rows": Vec::from_iter((0..selection.classes).map(first_of)),
    })
}

pub fn columns(table: &Table) -> Value {
    let column = |it: &Column| json!({ "name": it.name, "values": it.values, "labels": it.labels, "is_dates": it.kind == Kind::Dates });
    table.columns.iter().map(column).collect()
}

/// Made-up inputs as rows of the table. Each has three numbers for each column that the inputs come from: the
/// column's place, then its number or NaN, then for text a row whose cell is to be copied.
pub fn points(population: &Population, inputs: Matrix) -> Examples {
    let sources: Vec<(usize, &(usize, Scale))> = population.sources.iter().enumerate().collect();
    let by_column: Vec<_> = sources.chunk_by(|a, b| a.1.0 == b.1.0).collect();
    let row_with = |input: usize| population.examples.inputs().column(input).position(|value| value == 1.0);
    let rows: Vec<usize> = (0..sources.len()).map(|input| row_with(input).unwrap_or(0)).collect();
    let mut cells = Vec::new();
    for (x, own) in inputs.rows().flat_map(|x| by_column.iter().map(move |own| (x, own))) {
        // A column of text has a 0/1 input for each of its values, so it has at least two.
        let &(input, (column, scale)) =
            own.iter().max_by(|a, b| x[a.0].total_cmp(&x[b.0])).unwrap_or(&own[0]);
        let number = if own.len() == 1 { scale.restore(x[input]) } else { f64::NAN };
        cells.extend([*column as f64, number, f64::from(population.table_rows[rows[input]])]);
    }
    Examples { kind: "points", cells, width: 3 * by_column.len() }
}
