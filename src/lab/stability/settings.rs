//! The Stability lab's keys.

use super::Stability;
use crate::scenario::Form;
use crate::study::{Build, CrossValidationSettings, simulation};

pub fn keys(form: &mut Form) -> Build {
    let settings = CrossValidationSettings::keys(form);
    simulation(|_| {
        let (replacement, test, ladder) = Default::default();
        Stability { model: settings.build(), replacement, test, ladder }
    })
}
