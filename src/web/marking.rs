//! One saved Result being marked, as JavaScript sees it.

use super::{failure, optional_to_js, supplied, to_js};
use crate::marking::{self, Mark, USUAL_SECONDS};
use crate::schedule::{Schedule, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = checkResultSize)]
pub fn check_result_size(bytes: f64) -> Result<(), JsValue> {
    marking::check_size(bytes as u64).map_err(failure)
}

#[wasm_bindgen]
pub struct Marking {
    schedule: Schedule,
    marking: Result<marking::Marking, Mark>,
}

job_source!(Marking, schedule);

#[wasm_bindgen]
impl Marking {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, in_full: bool) -> Self {
        let marking =
            marking::Marking::read(text, if in_full { f64::INFINITY } else { USUAL_SECONDS }, &supplied());
        let mut schedule = Schedule::new(&supplied());
        if let Ok(marking) = &marking {
            let view = View::new(&schedule);
            marking.mark(&view);
            schedule.extend(view.into_wants(), 1.0);
        }
        Self { schedule, marking }
    }

    pub fn progress(&self) -> f64 {
        self.schedule.progress()
    }

    pub fn mark(&self) -> Result<JsValue, JsValue> {
        match &self.marking {
            Ok(marking) => {
                optional_to_js(self.schedule.is_done().then(|| marking.mark(&View::new(&self.schedule))))
            }
            Err(mark) => to_js(mark),
        }
    }
}
