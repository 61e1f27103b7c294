//! The presets of Splits, Leaks, Compare and Error bars.

use super::{Check, above, below, between, exceeds, value};
use crate::study::Replay;
use crate::tests::{assert_agrees, experiment};

pub const CHECKS: &[Check] = &[
    ("splits: Training error is optimistic", |preset| {
        let run = preset.with("trials=500");
        let truth = value(&run["error_rate_refit"]);
        below(&run["score_training"], 0.2 * truth);
        above(&run["score_kfold"], 0.8 * truth);
    }),
    ("splits: Repeats help only a little", |preset| {
        let miss = |repeats| value(&preset.with(&format!("repeats={repeats}&trials=1000"))["rmse_repeated"]);
        let [once, five, twenty] = [1, 5, 20].map(miss);
        assert!(once - five > 2.0 * (five - twenty).abs() && twenty > 0.5 * once);
    }),
    ("splits: The .632 bootstrap can fail", |preset| {
        let run = preset.with("trials=1500");
        assert_agrees(".632", &run["score_b632"], 0.316, 0.0);
        above(&run["score_b632plus"], 0.46);
    }),
    ("splits: Leave-one-out can give 100% error", |preset| {
        let mut level = experiment(preset.0);
        let scene = level.study.replay(level.seed, &mut Replay::default()).unwrap();
        let scene = scene.get::<crate::lab::splits::SplitsScene>().unwrap();
        assert_eq!((scene.views[2].score, scene.truth), (Some(1.0), 0.5));
    }),
    ("splits: The same patient in training and test", |preset| {
        let run = preset.with("trials=300");
        let truth = value(&run["error_rate_refit"]);
        below(&run["score_kfold"], 0.5 * truth);
        above(&run["score_grouped"], 0.8 * truth);
    }),
    ("splits: Training on the future", |preset| {
        let run = preset.with("trials=1500");
        exceeds(&run["bias_blocked"], &run["bias_kfold"]);
        exceeds(&run["bias_forward"], &run["bias_blocked"]);
        below(&run["bias_forward"], 0.0);
    }),
    ("splits: A small k overestimates the error", |preset| {
        let run = preset.with("k=2&trials=200");
        above(&run["bias_kfold"], 0.0);
        exceeds(&run["bias_kfold"], &run["bias_loo"]);
    }),
    ("leaks: Almost no error on pure noise", |preset| {
        between(&preset.with("trials=400")["score_outside"], 0.005, 0.02)
    }),
    ("leaks: Copies in training and test", |preset| {
        above(&preset.with("trials=200")["inside_minus_outside"], 0.2)
    }),
    ("leaks: Standardising barely leaks", |preset| {
        between(&preset.with("trials=300")["inside_minus_outside"], -0.01, 0.01);
    }),
    ("compare: A winner where there is none", |preset| {
        above(&preset.with("trials=1000")["says_either_repeated_t"], 0.5)
    }),
    ("compare: More repeats, more false alarms", |preset| {
        let [once, often] = ["repeats=1&trials=1500", "trials=1500"].map(|it| preset.with(it));
        below(&once["says_either_repeated_t"], 0.12);
        above(&often["says_either_repeated_t"], 0.6);
        between(&often["says_either_corrected_t"], 0.02, 0.1);
    }),
    ("compare: A real difference, often missed", |preset| {
        let run = preset.with("trials=1500");
        below(&run["difference"], 0.0);
        below(&run["says_a_corrected_t"], 0.5);
    }),
    ("compare: The winner depends on the sample size", |preset| {
        below(&preset.with("trials=1000")["difference"], 0.0);
        above(&preset.with("m=100&trials=100")["difference"], 0.0);
    }),
    ("compare: Penguins", |preset| {
        let run = preset.with("trials=100");
        below(&run["error_rate_a"], 0.1);
        below(&run["error_rate_b"], 0.1);
    }),
    ("intervals: A stable learner", |preset| {
        let run = preset.with("trials=5000");
        below(&run["ratio"], 1.15);
        between(&run["cover_cv_t"], 0.92, 0.97);
        between(&run["cover_all_pairs"], 0.92, 0.97);
    }),
    ("intervals: An unstable learner", |preset| {
        let run = preset.with("trials=3000");
        above(&run["ratio"], 1.15);
        for method in ["cv_t", "all_pairs", "within_fold"] {
            below(&run[&format!("cover_{method}")], 0.935);
        }
    }),
    ("intervals: A tree on real data", |preset| {
        let run = preset.with("trials=2000");
        above(&run["ratio"], 1.0);
        below(&run["cover_cv_t"], 0.95);
    }),
    ("intervals: Rare large errors", |preset| below(&preset.with("trials=1000")["cover_cv_t"], 0.9)),
    ("intervals: The final model trains on more data", |preset| {
        let run = preset.with("trials=400");
        exceeds(&run["error_rate"], &run["error_rate_refit"]);
        exceeds(&run["cover_all_pairs"], &run["cover_all_pairs_refit"]);
    }),
    ("intervals: The nested interval", |preset| {
        let run = preset.with("trials=400");
        below(&run["cover_all_pairs_refit"], 0.9);
        assert_agrees("the nested coverage", &run["cover_nested_refit"], 0.9, 0.0);
        exceeds(&run["width_nested"], &run["width_all_pairs"]);
    }),
];
