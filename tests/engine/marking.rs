//! Every part of a saved Result is checked, and no honest one is contradicted.

use super::{experiment, report};
use crate::cli::settle;
use crate::lab::LABS;
use crate::marking::Verdict::{Confirmed, Contradicted, NotChecked};
use crate::marking::{Assessment, Marking, USUAL_SECONDS, Verdict};
use crate::schedule::{Report, Schedule, VERSION, View};
use crate::supplied::Supplied;
use serde_json::{Value, json};

const SWEEP: &str = "learner=knn&k=3&n=4&sweep=k&hold=m&trials=600";

fn marked_in(seconds: f64, text: &str) -> Assessment {
    marked_with(seconds, text, &Supplied::default())
}

pub fn marked_with(seconds: f64, text: &str, supplied: &Supplied) -> Assessment {
    let run = |marking: Marking| settle(&mut Schedule::new(supplied), 2, |view| marking.mark(view)).unwrap();
    Marking::read(text, seconds, supplied).map_or_else(|mark| mark, run)
}

fn marked(saved: &Value) -> Assessment {
    marked_in(USUAL_SECONDS, &saved.to_string())
}

fn saved(scenario: &str) -> Value {
    serde_json::to_value(report(scenario, 2)).unwrap()
}

fn edited(saved: &Value, edit: impl FnOnce(&mut Value)) -> Value {
    let mut copy = saved.clone();
    edit(&mut copy);
    copy
}

fn remove(object: &mut Value, key: &str) {
    object.as_object_mut().unwrap().remove(key).unwrap();
}

/// Moves an estimate by this many standard errors.
fn shift(estimate: &mut Value, errors: f64) {
    estimate["value"] =
        json!(estimate["value"].as_f64().unwrap() + errors * estimate["se"].as_f64().unwrap());
}

fn inflate(estimate: &mut Value) {
    estimate["se"] = json!(100.0 * estimate["se"].as_f64().unwrap());
}

#[track_caller]
fn assert_marked(saved: &Value, verdict: Verdict, words: &str) {
    let mark = marked(saved);
    assert!(mark.verdict == verdict && mark.why.contains(words), "{mark:?}");
}

/// The JSON pointer of every number.
fn numbers(json: &Value, at: String) -> Vec<String> {
    match json {
        Value::Number(_) => vec![at],
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| numbers(item, format!("{at}/{index}")))
            .collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| numbers(item, format!("{at}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn in_every_lab_a_result_is_confirmed_and_none_of_its_numbers_can_change() {
    for lab in LABS {
        let honest = saved(&format!("lab={}&trials=3", lab.name));
        let marking = Marking::read(&honest.to_string(), USUAL_SECONDS, &Supplied::default())
            .unwrap_or_else(|mark| panic!("{mark:?}"));
        let mut schedule = Schedule::default();
        assert_eq!(
            settle(&mut schedule, 2, |view| marking.mark(view)).unwrap().verdict,
            Confirmed,
            "{}",
            lab.name
        );
        let places = numbers(&honest, String::new());
        assert!(places.len() > 4);
        for place in places {
            let number = honest.pointer(&place).unwrap().as_f64().unwrap();
            let forged =
                edited(&honest, |json| *json.pointer_mut(&place).unwrap() = json!(2.0 * number.abs() + 1.0));
            let marking = Marking::read(&forged.to_string(), USUAL_SECONDS, &Supplied::default());
            let mark = marking.map_or_else(|mark| mark, |marking| marking.mark(&View::new(&schedule)));
            assert_ne!(mark.verdict, Confirmed, "{place} of {}", lab.name);
        }
    }
}

#[test]
fn every_part_of_a_sweep_is_checked() {
    let honest = saved(SWEEP);
    assert_marked(&honest, Confirmed, "digit for digit");
    let contradicted =
        |words, edit: fn(&mut Value)| assert_marked(&edited(&honest, edit), Contradicted, words);
    contradicted("on ratio.", |json| shift(&mut json["estimates"]["ratio"], 0.5));
    contradicted("on cov_12 at 2.", |json| inflate(&mut json["points"][0]["estimates"]["cov_12"]));
    contradicted("point at 5", |json| json["points"][0]["x"] = json!(5));
    contradicted("point at 3", |json| json["points"][0]["x"] = json!(3));
    contradicted("at 2", |json| json["points"][0]["trials"] = json!(300));
    contradicted("missing the point at 12", |json| drop(json["points"].as_array_mut().unwrap().pop()));
    contradicted("missing the point", |json| remove(json, "points"));
    contradicted("point at 2", |json| json["scenario"] = json!("learner=knn&k=3&n=4&trials=600"));
    contradicted("missing beta.", |json| remove(&mut json["estimates"], "beta"));
    contradicted("produce: “luck”.", |json| json["estimates"]["luck"] = json!({ "value": 1, "se": 0 }));
    contradicted("produce: “candidates”.", |json| json["candidates"] = json!([]));
    contradicted("on ratio.", |json| json["estimates"]["ratio"]["caution"] = json!("none"));
    contradicted("claims 100,000 trials", |json| json["trials"] = json!(100_000));
    contradicted("claims 601 trials", |json| json["points"][1]["trials"] = json!(601));
    contradicted("do not produce", |json| json["trials"] = json!(0));
    contradicted("disagrees", |json| json["scenario"] = json!(format!("{SWEEP}&seed=2")));
}

#[test]
fn added_fields_do_not_count_against_an_honest_file() {
    let honest = saved(SWEEP);
    for extra in
        [json!("Ada"), json!(20_261_234), json!(true), Value::Null, json!([1]), json!({ "value": 7 })]
    {
        assert_marked(&edited(&honest, |json| json["student_id"] = extra), Confirmed, "digit for digit");
    }
    for place in ["/estimates", "/estimates/ratio", "/points/0"] {
        let noted = edited(&honest, |json| json.pointer_mut(place).unwrap()["question"] = json!(3));
        assert_marked(&noted, Confirmed, "digit for digit");
    }
}

#[test]
fn a_release_that_is_later_or_unknown_is_never_confirmed() {
    let nudged = edited(&saved(SWEEP), |json| shift(&mut json["estimates"]["ratio"], 0.5));
    for version in
        ["7.0.0", "0.30.0", "1", &format!("{VERSION}-rc.1"), &format!("{VERSION}.1"), "0.1.5", "0.0.1"]
    {
        assert_marked(&edited(&nudged, |json| json["version"] = json!(version)), NotChecked, version);
    }
}

#[test]
fn a_result_without_draw_is_checked_with_replacement() {
    let scenario = "data=penguins&target=sex&learner=knn&t=1&k=5&n=30&trials=300";
    let as_released = |draw: &str| {
        edited(&saved(&format!("{scenario}&draw={draw}")), |json| {
            (json["scenario"], json["version"]) = (json!(scenario), json!("0.1.0"));
            json.as_object_mut().unwrap().remove("warning");
        })
    };
    assert_marked(&as_released("replacement"), Confirmed, "within");
    assert_marked(&as_released("distinct"), Contradicted, "error_rate");
    let unwarned = edited(&saved(&format!("{scenario}&draw=replacement")), |json| remove(json, "warning"));
    assert_marked(&unwarned, Contradicted, "warning");
}

#[test]
fn a_number_that_has_been_corrected_does_not_contradict_an_earlier_release() {
    let old = edited(&saved("lab=evaluate&learner=tree&learners=knn"), |json| {
        json["version"] = json!("0.1.0");
        json["estimates"]["error"]["interval"] = json!([0.5, 0.5]);
        json["estimates"]["f1"]["value"] = json!(0.1);
        json["evaluation"]["flattery"] = json!(0.4);
    });
    assert_marked(&old, NotChecked, "corrected");
    assert_marked(&edited(&old, |json| json["trials"] = json!(1000)), NotChecked, "corrected");
    assert_marked(
        &edited(&old, |json| json["estimates"]["error"]["value"] = json!(0.9)),
        Contradicted,
        "error",
    );
}

#[test]
fn a_file_that_agrees_closely_is_neither_passed_nor_blamed() {
    for errors in [1e-8, 0.05] {
        let close = edited(&saved(SWEEP), |json| shift(&mut json["estimates"]["ratio"], errors));
        assert_marked(&close, NotChecked, "closely but not exactly");
    }
}

#[test]
fn a_file_saved_in_mid_run_is_checked_as_far_as_it_got() {
    let experiment = experiment(SWEEP);
    let mut schedule = Schedule::default();
    let view = View::new(&schedule);
    Report::of(&experiment, &view);
    schedule.extend(view.into_requests(), 1.0);
    let so_far =
        |schedule: &Schedule| serde_json::to_value(Report::of(&experiment, &View::new(schedule))).unwrap();
    assert_marked(&so_far(&schedule), NotChecked, "before its first trial");
    schedule.set_limit(77);
    while let Some(job) = schedule.next_job(1.0) {
        schedule.accept(job.work(&Default::default()).unwrap());
        assert_marked(&so_far(&schedule), Confirmed, "of 600");
    }
    assert_marked(&so_far(&schedule), Confirmed, "saved at trial 77 of 600");
}

#[test]
fn another_release_is_checked_within_errors_that_it_cannot_inflate() {
    let scenario = "learner=knn&k=3&n=4&trials=4000";
    let other_draws = saved(&format!("{scenario}&seed=2"));
    for version in [json!("0.1.0"), Value::Null] {
        let honest = edited(&other_draws, |json| {
            (json["scenario"], json["version"]) = (json!(scenario), version.clone())
        });
        assert_marked(&honest, if version.is_null() { NotChecked } else { Confirmed }, "within");
        let forged = edited(&honest, |json| shift(&mut json["estimates"]["ratio"], 15.0));
        assert_marked(&forged, Contradicted, "on ratio.");
        assert_marked(
            &edited(&forged, |json| inflate(&mut json["estimates"]["ratio"])),
            Contradicted,
            "ratio",
        );
        let doubted = |edit: fn(&mut Value)| assert_marked(&edited(&honest, edit), NotChecked, "ratio");
        doubted(|json| inflate(&mut json["estimates"]["ratio"]));
        doubted(|json| remove(&mut json["estimates"], "ratio"));
        doubted(|json| json["estimates"]["ratio"] = json!({ "value": null, "se": null }));
        doubted(|json| json["estimates"]["ratio"] = json!({ "value": 50, "se": 50, "caution": "rough" }));
        assert_marked(&edited(&honest, |json| json["estimates"] = json!({})), NotChecked, "beta");
    }
}

#[test]
fn no_estimate_can_be_deleted_from_a_confirmed_result_of_any_release() {
    let honest = saved("learner=knn&k=3&n=4&trials=200");
    for version in ["0.1.0", "0.2.0", VERSION] {
        let whole = edited(&honest, |json| json["version"] = json!(version));
        assert_eq!(marked(&whole).verdict, Confirmed);
        for name in honest["estimates"].as_object().unwrap().keys() {
            let cut = edited(&whole, |json| remove(&mut json["estimates"], name));
            assert_marked(&cut, if version == VERSION { Contradicted } else { NotChecked }, name);
        }
    }
}

#[test]
fn a_ranking_that_was_saved_before_its_sweep_had_finished_is_not_contradicted() {
    let unfinished = edited(&saved("lab=evaluate&data=engel&k=2&learners=&sweep=lambda"), |json| {
        (json["points"][0]["trials"], json["points"][0]["estimates"]) = (json!(1), json!({}));
    });
    assert_eq!(marked(&unfinished).verdict, NotChecked);
}

#[test]
fn a_file_too_long_to_run_is_sampled() {
    let honest = saved("lab=nfl&trials=400000");
    let seconds = 0.9 * 400_000.0 * experiment("lab=nfl").study.cost() / 1e9;
    let mark = marked_in(seconds, &honest.to_string());
    assert!(mark.verdict == NotChecked && mark.needs_time, "{mark:?}");
    let hostile = edited(&honest, |json| {
        (json["scenario"], json["trials"]) = (json!("lab=nfl&trials=1e10"), json!(1e10));
        json["estimates"]["mse_c"]["value"] = json!(0.01);
    });
    assert_eq!(marked_in(seconds, &hostile.to_string()).verdict, Contradicted);
    let slow = edited(&hostile, |json| {
        json["scenario"] = json!("learner=svr&problem=linear&k=100&n=1000&trials=1e10")
    });
    assert!(marked_in(seconds, &slow.to_string()).why.contains("too slow"));
}

#[test]
fn what_cannot_be_run_is_not_checked() {
    let honest = saved("trials=2");
    let with = |key: &str, value: Value| edited(&honest, |json| json[key] = value).to_string();
    for (text, words) in [
        (honest.to_string()[..99].to_owned(), "not complete JSON"),
        ("[".repeat(100_000), "not complete JSON"),
        ("null".to_owned(), "not a kfold-lab Result"),
        (with("trials", json!(-1)), "not a kfold-lab Result"),
        (with("points", json!([1])), "not a kfold-lab Result"),
        (with("format", json!(2)), "later version"),
        (with("scenario", json!("k=1")), "k must be"),
        (with("scenario", json!("trials=2&warp=9")), "warp"),
        (with("scenario", json!("data=mine.csv~00000000")), "mine.csv"),
    ] {
        let mark = marked_in(USUAL_SECONDS, &text);
        assert!(mark.verdict == NotChecked && mark.why.contains(words), "{mark:?}");
    }
}

#[test]
fn an_honest_estimate_whose_first_order_error_vanishes_is_not_contradicted() {
    let scenario = "learner=parity&k=3&n=1&trials=400";
    for seed in 1..40 {
        let other_draws = edited(&saved(&format!("{scenario}&seed={seed}")), |json| {
            (json["scenario"], json["version"]) = (json!(format!("{scenario}&seed=2")), json!("0.1.0"));
        });
        assert_ne!(marked(&other_draws).verdict, Contradicted, "{seed}");
    }
}
