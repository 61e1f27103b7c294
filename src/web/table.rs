//! The user's own tables. Workers read them; the main thread keeps only their outlines.

use super::data::TableFile;
use super::{HELD, OUTLINES, failure, from_js, to_js};
use crate::scenario::Query;
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::table::{self, Ambiguity, Table};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<(), JsValue> {
    table::check_size(bytes as u64).map_err(failure)
}

fn read(file: &TableFile) -> Result<Table, Ambiguity> {
    table::read_for(&file.name, &file.text, &Query::parse(&file.reading)?)
}

/// The table of this file, or nothing if the file is undefined.
fn supplied_by(file: JsValue) -> Result<Supplied, JsValue> {
    let mut supplied = Supplied::default();
    if let Some(file) = from_js(file)? {
        supplied.add_table(read(&file).map_err(|ambiguity| failure(ambiguity.text))?);
    }
    Ok(supplied)
}

/// Gives `{ Ok }` with the outline, which is everything but the values, or `{ Err }` with the reason.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(file: JsValue) -> Result<JsValue, JsValue> {
    to_js(&read(&from_js(file)?))
}

/// Lets scenarios name the outlined table, by the value of `data` that this gives.
#[wasm_bindgen(js_name = storeTable)]
pub fn store_table(outline: JsValue) -> Result<String, JsValue> {
    from_js(outline).map(|table| OUTLINES.with_borrow_mut(|outlines| outlines.add_table(table)))
}

#[wasm_bindgen(js_name = forgetTables)]
pub fn forget_tables() {
    OUTLINES.take();
}

/// Lets jobs run on this table, in place of the last.
#[wasm_bindgen(js_name = holdTable)]
pub fn hold_table(file: JsValue) -> Result<(), JsValue> {
    // There may be no memory for both.
    HELD.take();
    supplied_by(file).map(|supplied| HELD.set(supplied))
}

/// The Python script for a scenario, with the table that it reads.
#[wasm_bindgen]
pub fn python(scenario: &str, file: JsValue) -> Result<JsValue, JsValue> {
    let experiment = Experiment::parse(scenario, &supplied_by(file)?).map_err(failure)?;
    to_js(&crate::python::script(&experiment).map_err(failure)?)
}
