//! One saved Result being marked, as JavaScript sees it.

use super::data::ClassMarks;
use super::{failure, from_js, optional_to_js, supplied, to_js};
use crate::marking::{self, Assessment, Assignment, MarkedFile, USUAL_SECONDS};
use crate::scenario::Query;
use crate::schedule::{Schedule, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = checkResultSize)]
pub fn check_result_size(bytes: f64) -> Result<(), JsValue> {
    marking::check_size(bytes as u64).map_err(failure)
}

#[wasm_bindgen(js_name = markClass)]
pub fn mark_class(files: JsValue, assignment: &str) -> Result<JsValue, JsValue> {
    let given: Vec<MarkedFile> = from_js(files)?;
    let (mut files, mut mistake) = (given.clone(), None);
    if !assignment.is_empty() {
        match Query::parse(assignment).and_then(|query| Assignment::new(&query, &supplied())) {
            Ok(assignment) => {
                let class: Vec<_> =
                    given.iter().map(|file| (&*file.name, file.mark.seed.as_deref())).collect();
                for (at, file) in files.iter_mut().enumerate() {
                    file.mark = assignment.judge(file.mark.clone(), at, &class);
                }
            }
            Err(why) => mistake = Some(why),
        }
    }
    to_js(&ClassMarks { summary: marking::summary(&files), csv: marking::csv(&files), files, mistake })
}

#[wasm_bindgen]
pub struct Marking {
    schedule: Schedule,
    marking: Result<marking::Marking, Assessment>,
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
            schedule.extend(view.into_requests(), 1.0);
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
