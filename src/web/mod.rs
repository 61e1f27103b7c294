//! What the wasm module exports. www/engine/types.d.ts gives the signatures.

/// Exports the methods by which the pool of workers carries the jobs of this field.
macro_rules! job_source {
    ($class:ident, $field:tt) => {
        #[wasm_bindgen]
        impl $class {
            #[wasm_bindgen(js_name = nextJob)]
            pub fn next_job(&mut self, millis: f64) -> Result<JsValue, JsValue> {
                super::optional_to_js(self.$field.next_job(millis))
            }

            pub fn accept(&mut self, reply: &[u8]) -> Result<(), JsValue> {
                postcard::from_bytes(reply).map(|reply| self.$field.accept(reply)).map_err(super::failure)
            }

            pub fn retry(&mut self, id: f64) {
                self.$field.retry(id as u64);
            }

            pub fn wants(&self, id: f64) -> bool {
                self.$field.wants(id as u64)
            }
        }
    };
}

mod allocator;
mod canvas;
mod claims;
mod data;
mod marking;
mod session;
mod table;

use crate::lab::LABS;
use crate::schedule::Job;
use crate::study::Experiment;
use crate::supplied::Supplied;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// What scenarios may name: every table of the user's, without its values.
    static OUTLINES: RefCell<Supplied> = RefCell::default();
    /// What jobs run on: one table, with its values. Where workers are forbidden, the main thread has both.
    static HELD: RefCell<Supplied> = RefCell::default();
}

fn supplied() -> Supplied {
    OUTLINES.with_borrow(Supplied::clone)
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
    postcard::to_allocvec(&from_js::<Job>(job)?.work(&HELD.with_borrow(Supplied::clone)).map_err(failure)?)
        .map_err(failure)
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
