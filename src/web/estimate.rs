//! The one rule for estimates, for scripts that put a Result into words.

use super::data::Said;
use super::{from_js, to_js};
use crate::tally::{Estimate, Formatter};
use wasm_bindgen::prelude::*;

/// Each estimate as text, and the caution that must stand with them. With the unit "%" it is a share.
#[wasm_bindgen]
pub fn say(estimates: JsValue, units: Vec<String>) -> Result<JsValue, JsValue> {
    let formatter = Formatter::default();
    let say = |(index, estimate)| match units.get(index).map_or("", String::as_str) {
        "%" => formatter.percent(estimate),
        unit => formatter.say_in(estimate, unit),
    };
    let estimates = from_js::<Vec<Estimate>>(estimates)?;
    let texts = estimates.iter().enumerate().map(say).collect();
    to_js(&Said { texts, caution: formatter.take_caution() })
}

/// "above", "below" or "unclear". A plain number is an estimate whose `se` is 0.
#[wasm_bindgen]
pub fn compare(estimate: JsValue, other: JsValue) -> Result<JsValue, JsValue> {
    to_js(&from_js::<Estimate>(estimate)?.against_other(&from_js(other)?))
}

#[wasm_bindgen]
pub fn statistic(name: &str, parts: JsValue) -> Result<JsValue, JsValue> {
    let found = crate::session::statistic(name, &from_js::<Vec<Estimate>>(parts)?);
    to_js(&found.ok_or_else(|| super::failure(format!("There is no statistic {name} of that many parts.")))?)
}
