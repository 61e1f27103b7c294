//! The claims' runs, as JavaScript sees them.

use super::data::Standing;
use super::{optional_to_js, reply_from, to_js};
use crate::claims::{HOW_VERDICTS_ARE_MADE, findings};
use crate::schedule::{Schedule, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Claims {
    schedule: Schedule,
    seed: u64,
}

#[wasm_bindgen]
impl Claims {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: f64) -> Self {
        let (mut schedule, seed) = (Schedule::new(&super::supplied()), seed as u64);
        let view = View::new(&schedule);
        findings(&view, seed);
        // The top of the page is decided first.
        let in_order = view
            .into_wants()
            .into_iter()
            .zip(0..)
            .map(|(want, place)| (want, 50.0 / (50.0 + f64::from(place))));
        schedule.plan(in_order.collect());
        Self { schedule, seed }
    }

    #[wasm_bindgen(js_name = nextJob)]
    pub fn next_job(&mut self, millis: f64) -> Result<JsValue, JsValue> {
        optional_to_js(self.schedule.next_job(millis))
    }

    pub fn accept(&mut self, reply: &[u8]) -> Result<(), JsValue> {
        reply_from(reply).map(|reply| self.schedule.accept(reply))
    }

    pub fn retry(&mut self, id: f64) {
        self.schedule.retry(id as u64);
    }

    pub fn wants(&self, id: f64) -> bool {
        self.schedule.wants(id as u64)
    }

    pub fn standing(&self) -> Result<JsValue, JsValue> {
        to_js(&Standing {
            findings: findings(&View::new(&self.schedule), self.seed),
            method: HOW_VERDICTS_ARE_MADE,
            progress: self.schedule.progress(),
            done: self.schedule.is_done(),
        })
    }
}
