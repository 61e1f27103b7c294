//! The keys of the lab on error bars.

use super::{Intervals, Method, Nested, Truth};
use crate::lab::variance::Variance;
use crate::scenario::Form;
use crate::scenario::params::{LAB, LEVEL, METHOD, NESTED, TRUTH};
use crate::study::Metrics;
use crate::study::{Build, CrossValidationSettings, simulation};

pub fn keys(form: &mut Form) -> Build {
    let mut nested = None;
    let settings = CrossValidationSettings::keys_with(form, Metrics::All, |form, sizes| {
        let why = "nested cross-validation needs k of at least 3 and n of at least 2";
        let param = if sizes.k < 3 || sizes.n < 2 { NESTED.at_most(0.0, why) } else { NESTED };
        let repeats = form.within(LAB.key, |form| form.count(param));
        nested = (repeats > 0).then(|| Nested::new(repeats, sizes));
        nested.as_ref().map_or(sizes.training(), Nested::training)
    });
    let level = form.number(LEVEL);
    let methods: Vec<_> =
        Method::offered(nested.is_some()).iter().map(|it| (it.name(), it.title())).collect();
    let method = Method::ALL[form.choice(METHOD, &methods)];
    let truth = Truth::ALL[form.choice(TRUTH, &[("folds", "Fold models"), ("refit", "Refitted model")])];
    simulation(move |_| Intervals { trials: Variance::new(settings.build()), nested, level, method, truth })
}
