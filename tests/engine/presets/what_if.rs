//! The presets that change the problem: its noise, its inputs or its classes.

use super::{Check, above, below, between, value};
use crate::lab::evaluate::LAB;
use crate::tests::estimates;

pub const CHECKS: &[Check] = &[
    ("splits: When new data have other x values", |preset| {
        let [shifted, even] = ["trials=600", "shift=0&trials=600"].map(|changes| preset.with(changes));
        for bias in ["bias_holdout", "bias_kfold", "bias_loo"] {
            below(&shifted[bias], -0.25 * value(&shifted["error_rate_refit"]));
            above(&even[bias], -0.1 * value(&even["error_rate_refit"]));
        }
    }),
    ("intervals: Heavy tails and outliers", |preset| {
        let cover = |changes: &str| preset.with(&format!("{changes}&trials=3000"))["cover_cv_t"].clone();
        below(&cover(""), 0.75);
        below(&cover("outliers=0&tails=t"), 0.92);
        between(&cover("outliers=0"), 0.9, 0.98);
    }),
];

#[test]
fn on_a_rare_class_the_error_rate_hides_what_auc_shows() {
    let preset = LAB.presets.iter().find(|preset| preset.scenario.contains("rare=")).unwrap();
    let scores = |learner: &str| estimates(&format!("{}&learner={learner}&learners=", preset.scenario));
    assert!((value(&scores("majority")["error"]) - 0.05).abs() < 1e-9);
    for learner in ["logistic", "knn&t=15", "tree&depth=3"] {
        let scores = scores(learner);
        assert!(value(&scores["error"]) > 0.04 && value(&scores["auc"]) > 0.7, "{learner}");
    }
}
