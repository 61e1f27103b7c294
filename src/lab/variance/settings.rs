//! The Variance lab's keys.

use super::{SIMD_STABILITY_EVERY, Variance};
use crate::scenario::{Form, params};
use crate::study::{Build, CrossValidationSettings, simulation};
use crate::validate::simd;

pub fn keys(form: &mut Form) -> Build {
    let settings = CrossValidationSettings::keys(form);
    form.choice(params::SHOW, &[("variance", "Variances"), ("ratio", "Ratio")]);
    simulation(|_| {
        let model = settings.build();
        match simd::pick(&*model.validator.learner, &*model.problem, model.sizes) {
            None => Variance::new(model),
            simd => Variance { simd, stability_every: SIMD_STABILITY_EVERY, ..Variance::new(model) },
        }
    })
}
