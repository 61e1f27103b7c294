//! Someone's own table. Workers read it; the main thread keeps only its outline.

use super::{SUPPLIED, failure, from_js, to_js};
use crate::scenario::Query;
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::table::{self, Ambiguity, Table};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<(), JsValue> {
    table::check_size(bytes as u64).map_err(failure)
}

fn read(name: &str, text: &str, scenario: &str) -> Result<Table, Ambiguity> {
    table::read_for(name, text, &Query::parse(scenario)?)
}

/// Gives `{ Ok }` with the outline, which is everything but the values, or `{ Err }` with the reason.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(name: &str, text: &str, scenario: &str) -> Result<JsValue, JsValue> {
    to_js(&read(name, text, scenario))
}

/// Lets scenarios name the outlined table, by the value of `data` that this gives.
#[wasm_bindgen(js_name = storeTable)]
pub fn store_table(outline: JsValue) -> Result<String, JsValue> {
    from_js(outline).map(|table| SUPPLIED.with_borrow_mut(|supplied| supplied.add_table(table)))
}

/// Lets jobs run on this table, in place of the last.
#[wasm_bindgen(js_name = holdTable)]
pub fn hold_table(name: &str, text: &str, scenario: &str) -> Result<(), JsValue> {
    SUPPLIED.take();
    let table = read(name, text, scenario).map_err(|ambiguity| failure(ambiguity.text))?;
    SUPPLIED.with_borrow_mut(|supplied| supplied.add_table(table));
    Ok(())
}

/// The Python script for a scenario, with the table that it reads. `file` is empty, or the arguments of `holdTable`.
#[wasm_bindgen]
pub fn python(scenario: &str, file: Vec<String>) -> Result<JsValue, JsValue> {
    let mut supplied = Supplied::default();
    if let [name, text, reading] = &file[..] {
        supplied.add_table(read(name, text, reading).map_err(|ambiguity| failure(ambiguity.text))?);
    }
    to_js(
        &Experiment::parse(scenario, &supplied)
            .and_then(|experiment| crate::python::script(&experiment))
            .map_err(failure)?,
    )
}
