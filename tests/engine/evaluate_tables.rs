//! Small tables of shapes that people really bring, each with a known right result under default settings.

use super::Link;
use super::evaluate::{finished, held_out_csv, on, value};
use super::table_readings::{file, with};
use super::{experiment, report};
use crate::figure::Context;
use crate::lab::evaluate::Leaderboard;
use crate::scenario::Query;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// With the default number of trees.
pub fn scenario(text: &str, keys: &str) -> Link {
    Link::to(with(text, keys)).and(&format!("lab=evaluate&{keys}"))
}

pub fn scored(text: &str, keys: &str) -> Value {
    serde_json::to_value(report(scenario(text, keys), 2)).unwrap()
}

pub fn placing<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["evaluation"]["ranking"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

pub fn holds(estimate: &Value, truth: f64) -> bool {
    (estimate["interval"][0].as_f64().unwrap()..=estimate["interval"][1].as_f64().unwrap()).contains(&truth)
}

pub fn warning_kinds(result: &Value) -> Vec<&str> {
    result["evaluation"]["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["kind"].as_str().unwrap())
        .collect()
}

/// The result behind the first link of the warning of this kind.
pub fn remedied(text: &str, keys: &str, kind: &str) -> Value {
    let linked = finished(scenario(text, keys), |experiment, view| {
        Leaderboard::of(experiment, view)?
            .evaluation
            .warnings
            .iter()
            .find(|it| it.kind == kind)
            .map(|it| it.linked(experiment))
    });
    serde_json::to_value(report(
        scenario(text, keys).at(linked.unwrap().split(['\u{3}', '\u{4}']).nth(1).unwrap()),
        2,
    ))
    .unwrap()
}

pub fn key(result: &Value, key: &str) -> String {
    Query::parse(result["scenario"].as_str().unwrap()).unwrap().get(key).unwrap_or_default().to_owned()
}

#[test]
fn a_class_that_is_never_predicted_leaves_a_real_interval() {
    let result = scored(&file("never-predicted.csv"), "metric=balanced_error&learners=");
    let estimate = &result["estimates"]["balanced_error"];
    assert!(holds(estimate, 0.479) && estimate["se"].as_f64().unwrap() > 0.0, "{estimate}");
}

#[test]
fn a_long_tail_is_told_from_the_target_and_absolute_error_is_offered() {
    let result = scored(&file("long-tail.csv"), "");
    assert!(result["evaluation"]["best"]["caution"].is_string() && warning_kinds(&result) == ["tail"]);
    assert!(["mse", "rmse", "r2"].iter().all(|name| result["estimates"][name]["caution"].is_string()));
    let offered = remedied(&file("long-tail.csv"), "", "tail");
    assert!(offered["evaluation"]["metric"] == "mae" && offered["evaluation"]["best"]["caution"].is_null());
}

#[test]
fn drift_is_cautioned() {
    let result = scored(&file("drift.csv"), "order=day&learners=");
    assert!(result["estimates"]["mse"]["caution"].is_string(), "{result}");
}

#[test]
fn a_lucky_winner_on_noise_is_corrected() {
    let found = &scored(&file("lucky-noise.csv"), "")["evaluation"];
    let (top, best) = (&found["ranking"][0], &found["best"]);
    let distance = best["value"].as_f64().unwrap() - top["estimate"]["value"].as_f64().unwrap();
    assert!(best["name"] == top["name"] && distance > 0.0 && found["flattery"] == distance, "{found}");
    assert!(holds(best, 0.5), "{best}");
}

#[test]
fn no_date_is_in_both_training_and_test() {
    let text = file("tied-dates.csv");
    let dates: Vec<&str> = text.lines().map(|line| line.split(',').next().unwrap()).collect();
    // A released link asks for ten folds, though there are only six dates.
    for keys in ["", "&k=10", "&k=2"] {
        let csv = finished(scenario(&text, &format!("order=date&learners={keys}")), held_out_csv).unwrap();
        let mut folds = BTreeMap::new();
        for cells in csv.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
            let (fold, count) =
                folds.entry(dates[cells[0].parse::<usize>().unwrap()]).or_insert((cells[2], 0));
            assert_eq!(*fold, cells[2]);
            *count += 1;
        }
        assert!(folds.values().all(|date| date.1 == 100) && !folds.contains_key(dates[1]), "{folds:?}");
    }
    let forest = scored(&text, "order=date&learner=forest&learners=");
    assert!(holds(&forest["estimates"]["mse"], 14.3) && value(&forest, "mse") > 10.0, "{forest}");
}

#[test]
fn the_default_penalty_lets_the_true_model_win() {
    let result = scored(&file("late-payers.csv"), "learners=tree,knn");
    assert!(
        result["evaluation"]["best"]["name"] == "logistic" && placing(&result, "majority")["beaten"] == true
    );
    // Other folds move the error by a few rows in 3,000.
    assert!((value(&result, "error") - 0.033).abs() < 0.002, "{result}");
    assert_eq!(key(&scored(&file("late-payers.csv"), "learners=&lambda=0.01"), "lambda"), "0.01");
}

#[test]
fn a_pick_at_the_edge_of_the_grid_is_reported_and_the_grid_can_grow() {
    let (text, keys) = (file("late-payers.csv"), "learners=&k=3&inner=2&metric=log_loss&tune=lambda");
    let wider = remedied(&text, &format!("{keys}&values=0.1,1"), "grid");
    assert_eq!(key(&wider, "values"), "0.01,0.1,1");
    // Both of these always predict the common class, and a tie says nothing of what lies beyond.
    let tied = scored(&text, "learners=&k=3&inner=2&tune=lambda&values=1,10");
    assert!(!warning_kinds(&tied).contains(&"grid"));
    let inside = scored(&file("clinic.csv"), "target=days&learner=ridge&learners=&tune=lambda&values=0,1000");
    assert!(!warning_kinds(&inside).contains(&"grid"));
}

#[test]
fn folds_of_two_rows_give_no_auc() {
    let result = scored(&file("forty-rows.csv"), "k=20&metric=auc");
    assert!(result["estimates"]["auc"]["value"].is_null() && result["evaluation"]["best"].is_null());
    assert!(holds(
        &scored(&file("forty-rows.csv"), "k=5&learner=forest&learners=")["estimates"]["auc"],
        0.87
    ));
}

#[test]
fn more_than_two_classes_give_macro_averages_unless_one_is_named() {
    let text = file("four-kinds.csv");
    let all = scored(&text, "metric=f1&learners=");
    assert!(holds(&all["estimates"]["f1"], 0.61) && holds(&all["estimates"]["auc"], 0.79), "{all}");
    let each = ["A", "B", "C", "D"].map(|class| scored(&text, &format!("learners=&positive={class}")));
    for name in ["auc", "precision", "recall", "f1"] {
        let mean = each.iter().map(|result| value(result, name)).sum::<f64>() / 4.0;
        assert!((value(&all, name) - mean).abs() < 1e-12, "{name}");
    }
    let named = finished(scenario(&text, "metric=f1&positive=D&learners="), |experiment, view| {
        Context::new(experiment, view).headline().title
    });
    assert!(named.contains("“D”"), "{named}");
}

#[test]
fn a_column_of_probabilities_keeps_its_meaning() {
    let text = file("own-probabilities.csv");
    let yes_lived = text.replace("\nlived", "\nyes").replace("\ndied", "\nno");
    let error = value(&scored(&text, "predictions=p_died"), "error");
    assert!((error - 0.23).abs() < 0.005, "{error}");
    for (text, name, classes) in [
        (&text, "p_died", ["died", "lived"]),
        (&text, "score", ["died", "lived"]),
        (&text, "p_not_lived", ["died", "lived"]),
        (&yes_lived, "risk", ["no", "yes"]),
    ] {
        for positive in
            [String::new(), format!("&positive={}", classes[0]), format!("&positive={}", classes[1])]
        {
            let result = scored(
                &text.replace("p_died", name),
                &format!("target=outcome&predictions={name}{positive}"),
            );
            assert!(
                value(&result, "error") == error && warning_kinds(&result) == ["probabilities"],
                "{name}{positive}"
            );
        }
    }
    let flipped = remedied(&text, "predictions=p_died", "probabilities");
    assert!((value(&flipped, "error") + error - 1.0).abs() < 1e-12 && warning_kinds(&flipped).is_empty());
}

#[test]
fn a_column_of_folds_does_not_hide_groups() {
    let (text, keys) = (file("patients-with-folds.csv"), "folds=fold&trees=10");
    assert_eq!(warning_kinds(&scored(&text, keys)), ["groups"]);
    let grouped = remedied(&text, keys, "groups");
    assert!(holds(&grouped["evaluation"]["best"], 0.51) && key(&grouped, "omit") == "fold", "{grouped}");
}

#[test]
fn class_codes_can_be_taken_as_classes() {
    let text = file("class-codes.csv");
    assert_eq!(warning_kinds(&scored(&text, "learners=")), ["task"]);
    for keys in ["", "metric=mae&learner=svr&tune=epsilon&k=3"] {
        let classes = remedied(&text, keys, "task");
        assert_eq!(key(&classes, "data"), key(&scored(&text, "learners="), "data"));
        assert!(classes["evaluation"]["metric"] == "error" && key(&classes, "target") == "variety");
    }
}

#[test]
fn every_learners_downloaded_predictions_read_back() {
    let (classes, numbers) = ("logistic,lasso,knn,tree,forest,boost", "ridge,lasso,knn,tree,forest,boost");
    for (name, keys, again, models) in [
        ("signs.csv", "target=y&folds=fold", "target=y", classes),
        ("signs.csv", "target=y&omit=fold&k=4&repeats=5", "target=y", classes),
        ("four-kinds.csv", "k=3&metric=auc", "target=kind&metric=auc", classes),
        ("long-class.csv", "k=3", "", classes),
        ("visits.csv", "group=patient&k=3&repeats=2", "target=outcome&group=group", classes),
        ("clinic.csv", "target=days&omit=fold&repeats=2", "target=days", numbers),
    ] {
        // The file does not show how tuned fits differed, which widens their intervals.
        let saved = scenario(&file(name), &format!("{keys}&lambda=0.01&t=5&depth=5&trees=10"));
        let (csv, ours) = (finished(&saved, held_out_csv).unwrap(), json!(report(&saved, 2)));
        let target = key(&ours, "target");
        let read_back = scored(&csv, &format!("folds=fold&predictions={models}&target={target}&{again}"));
        let numbers = |result: &Value| -> Vec<f64> {
            let text = format!(
                "{} {} {}",
                result["estimates"], result["evaluation"]["ranking"], result["evaluation"]["best"]
            );
            text.split([':', ',', '[', ']', '}']).filter_map(|part| part.parse().ok()).collect()
        };
        let (ours, read_back) = (numbers(&ours), numbers(&read_back));
        assert!(ours.len() > 40 && ours.len() == read_back.len(), "{name} {keys}");
        let differing = ours.iter().zip(&read_back).find(|(a, b)| (*a - *b).abs() > 1e-9);
        assert_eq!(differing, None, "{name} {keys}");
    }
}

#[test]
fn a_download_that_is_dropped_back_in_offers_to_be_scored() {
    for (name, keys) in
        [("visits.csv", "group=patient&k=3&repeats=2"), ("clinic.csv", "target=days&omit=fold")]
    {
        let saved = on(&file(name), keys);
        let offered = remedied(&finished(&saved, held_out_csv).unwrap(), "k=2&trees=2", "predictions");
        let value = |result: &Value| result["evaluation"]["best"]["value"].as_f64().unwrap();
        assert!((value(&offered) - value(&json!(report(&saved, 2)))).abs() < 1e-9, "{offered}");
        assert!(!warning_kinds(&offered).contains(&"groups"), "{offered}");
    }
}

#[test]
fn probabilities_that_rounding_took_past_one_are_read() {
    let text = "y,m:a,m:b\na,1.0000000000000007,0\nb,0.25,0.75\na,0.5,0.5\nb,0,1\n";
    assert_eq!(value(&scored(text, "target=y&predictions=m&k=2"), "error"), 0.125);
}

#[test]
fn the_splits_lab_keeps_dates_whole_too() {
    let keys = "order=date&learner=knn&t=1&m=120&k=10&trials=60&schemes=kfold,blocked,forward";
    let on_table = Link::to(with(&file("tied-dates.csv"), keys)).and(&format!("lab=splits&{keys}"));
    let estimates = report(&on_table, 2).estimates;
    // Each date has a level of its own, which only random folds can learn.
    let bias = |scheme: &str| estimates[format!("bias_{scheme}").as_str()].pair().unwrap();
    assert!(
        ["blocked", "forward"]
            .iter()
            .all(|it| bias(it).0 - bias("kfold").0 > 4.5 * (bias(it).1 + bias("kfold").1))
    );
    for m in [3, 4, 6] {
        let tiny = experiment(on_table.and(&format!("m={m}&k=2&t=1")));
        assert_eq!(report(on_table.at(&tiny.scenario.to_string()), 1).trials, 60);
    }
}
