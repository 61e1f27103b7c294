//! The keys of the lab on error bars.

use super::{Intervals, Method, Nested, Truth};
use crate::lab::variance::Variance;
use crate::scenario::params::{LAB, LEVEL, METHOD, NESTED, TRUTH};
use crate::scenario::{Form, Group, Param};
use crate::study::{Build, CrossValidationSettings, Metrics, simulation};

/// While the nested interval is the one that is chosen. A run leaves `method` out, so it needs this key spelt out.
const CHOSEN: Param = Param { optional: false, follows_default: true, ..NESTED.default(5.0).min(1.0) }
    .because("the nested interval is chosen");

pub fn keys(form: &mut Form) -> Build {
    let mut nested = None;
    let settings = CrossValidationSettings::keys_with(form, Metrics::All, |form, sizes| {
        let is_chosen =
            form.typed(METHOD.key).is_some_and(|it| it.eq_ignore_ascii_case(Method::Nested.name()));
        let param = match Method::Nested.exists_at(sizes) {
            false => NESTED.at_most(
                0.0,
                "nested cross-validation needs k of at least 3 folds, and n of at least 2 examples in each",
            ),
            true if is_chosen => CHOSEN,
            true => NESTED,
        };
        let repeats = form.within(LAB.key, |form| form.count(param));
        form.place(NESTED.key, if repeats > 0 { Group::More } else { Group::Hidden });
        nested = (repeats > 0).then(|| Nested::new(repeats, sizes));
        nested.as_ref().map_or(sizes.training(), Nested::training)
    });
    let level = form.number(LEVEL);
    let method = Method::ALL[form.choice(METHOD, &Method::ALL.map(|it| (it.name(), it.title())))];
    let truth = Truth::ALL
        [form.choice(TRUTH, &[("folds", "The CV models’ error"), ("refit", "The final model’s error")])];
    simulation(move |_| Intervals { trials: Variance::new(settings.build()), nested, level, method, truth })
}
