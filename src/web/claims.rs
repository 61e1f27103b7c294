//! The claims' runs, as JavaScript sees them.

use super::data::Standing;
use super::to_js;
use crate::claims::{HOW_VERDICTS_ARE_MADE, findings};
use crate::schedule::{Schedule, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Claims {
    schedule: Schedule,
    seed: u64,
}

job_source!(Claims, schedule);

#[wasm_bindgen]
impl Claims {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: f64) -> Self {
        let (mut schedule, seed) = (Schedule::default(), seed as u64);
        let view = View::new(&schedule);
        findings(&view, seed);
        // The top of the page is decided first.
        let in_order = view
            .into_requests()
            .into_iter()
            .zip(0..)
            .map(|(want, place)| (want, 50.0 / (50.0 + f64::from(place))));
        schedule.plan(in_order.collect());
        Self { schedule, seed }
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
