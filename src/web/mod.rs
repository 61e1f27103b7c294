//! What the wasm module exports. www/engine/types.d.ts gives the signatures.

mod canvas;
mod claims;
mod data;
mod estimate;
mod marking;
mod session;
mod table;

use crate::lab::LABS;
use crate::schedule::{Job, Reply};
use crate::study::Experiment;
use crate::supplied::Supplied;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// What this page or worker has been given. The page has only the outlines of tables, and a worker their values.
    static SUPPLIED: RefCell<Supplied> = RefCell::default();
}

fn supplied() -> Supplied {
    SUPPLIED.with_borrow(Supplied::clone)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
}

/// Sends a panic's message and place to the console. By itself, the browser reports only "unreachable".
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| console_error(&format!("kfold-lab {panic}"))));
}

fn failure(message: impl ToString) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

/// Plain objects and nulls, as JSON would have them.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    value.serialize(&Serializer::json_compatible()).map_err(failure)
}

fn optional_to_js(value: Option<impl Serialize>) -> Result<JsValue, JsValue> {
    value.as_ref().map_or(Ok(JsValue::UNDEFINED), to_js)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    serde_wasm_bindgen::from_value(value).map_err(failure)
}

/// A reply crosses between threads as bytes: as objects, each of its numbers would cost a call into JavaScript.
#[wasm_bindgen]
pub fn work(job: JsValue) -> Result<Vec<u8>, JsValue> {
    postcard::to_allocvec(&from_js::<Job>(job)?.work(&supplied()).map_err(failure)?).map_err(failure)
}

fn reply_from(bytes: &[u8]) -> Result<Reply, JsValue> {
    postcard::from_bytes(bytes).map_err(failure)
}

/// Short enough to read out to a room.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsValue> {
    Ok(2 + getrandom::u32().map_err(failure)? % 999_998)
}

/// The browser's own formatter takes longer to start than the first plot can spare.
#[wasm_bindgen]
pub fn grouped(count: f64) -> String {
    crate::scenario::grouped(count as u64)
}

#[wasm_bindgen]
pub fn check(text: &str) -> Result<(), JsValue> {
    Experiment::parse(text, &supplied()).map(drop).map_err(failure)
}

#[wasm_bindgen]
pub fn opening(saved: &str, search: &str) -> String {
    crate::session::opening(saved, search)
}

#[wasm_bindgen]
pub fn labs() -> Result<JsValue, JsValue> {
    let tab = |lab: &&crate::study::Lab| data::Tab {
        name: lab.name,
        title: lab.title,
        question: lab.question,
        section: lab.section,
    };
    to_js(&LABS.iter().map(tab).collect::<Vec<_>>())
}
