//! What release 0.1.0 wrote still opens, and means the same experiment. Its fixtures are never regenerated.

use super::marking::marked;
use super::{experiment, report};
use crate::figure::FigureKind;
use crate::marking::Verdict;
use crate::scenario::Query;
use crate::table::{self, store};
use serde_json::Value;

/// Some thousands of estimates are compared, so chance alone reaches 4 standard errors.
const ALLOWED_ERRORS: f64 = 5.5;

fn fixture(json: &str) -> Vec<Value> {
    serde_json::from_str(json).unwrap()
}

/// Loads the file that a scenario names, if it is someone's own.
fn supply_table(scenario: &str) {
    let query = Query::parse(scenario).unwrap();
    let Some((name, _)) = query.get("data").and_then(|data| data.split_once('~')) else { return };
    let file =
        std::fs::read_to_string(format!("{}/tests/fixtures/tables/{name}", env!("CARGO_MANIFEST_DIR")));
    store::put(table::read_for(name, &file.unwrap(), &query).ok().unwrap());
}

fn results() -> Vec<Value> {
    let results = fixture(include_str!("../fixtures/release-0.1.0/results.json"));
    results.iter().for_each(|result| supply_table(text(&result["scenario"])));
    results
}

fn links() -> Vec<Value> {
    fixture(include_str!("../fixtures/release-0.1.0/links.json"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
fn assert_keeps_keys(link: &str, released: &str) {
    let now = experiment(link).scenario;
    for (key, value) in Query::parse(released).unwrap().pairs {
        assert_eq!(now.text(&key), value, "{key} of {link}");
    }
}

#[test]
fn links_keep_their_keys_and_defaults() {
    for link in links() {
        assert_keeps_keys(text(&link["link"]), text(&link["scenario"]));
    }
    for saved in results().iter().chain(&links()) {
        let scenario = text(&saved["scenario"]);
        assert_keeps_keys(scenario, scenario);
        assert_eq!(experiment(scenario).scenario.notices, [""; 0], "{scenario}");
    }
}

#[test]
fn every_figure_name_opens() {
    for link in links() {
        let experiment = experiment(text(&link["scenario"]));
        for name in text(&link["figures"]).split(' ') {
            assert!(FigureKind::named(&experiment, name).is_ok(), "{name} of {}", link["scenario"]);
        }
    }
}

fn disagreements(then: &Value, now: &Value) -> Vec<String> {
    assert_eq!((then["x"].as_f64(), &then["trials"]), (now["x"].as_f64(), &now["trials"]));
    let trusted = |estimate: &Value| {
        estimate["value"].as_f64().zip(estimate["se"].as_f64()).filter(|_| estimate["caution"].is_null())
    };
    let disagrees = |(name, then): (&String, &Value)| {
        let Some(now) = now["estimates"].get(name) else { return Some(format!("{name} is gone")) };
        let (old, old_se) = trusted(then)?;
        let Some((new, new_se)) = now["value"].as_f64().zip(now["se"].as_f64()) else {
            return Some(format!("{name} was {then}, and is {now}"));
        };
        // A new caution says that neither error can be trusted.
        trusted(now)?;
        let allowed = ALLOWED_ERRORS * libm::hypot(old_se, new_se) + 1e-9 * old.abs() + 1e-14;
        ((new - old).abs() > allowed).then(|| format!("{name} was {then}, and is {now}"))
    };
    then["estimates"].as_object().unwrap().iter().filter_map(disagrees).collect()
}

#[test]
fn results_keep_their_names_and_agree_within_errors() {
    let mut faults = Vec::new();
    for then in results() {
        let scenario = text(&then["scenario"]);
        let now = serde_json::to_value(report(scenario, 2)).unwrap();
        let runs = |result: &Value| -> Vec<Value> {
            [result].into_iter().chain(result["points"].as_array().into_iter().flatten()).cloned().collect()
        };
        assert_eq!(runs(&then).len(), runs(&now).len(), "points of {scenario}");
        for (then, now) in runs(&then).iter().zip(&runs(&now)) {
            let at = |fault| format!("{scenario} at {}: {fault}", then["x"]);
            faults.extend(disagreements(then, now).into_iter().map(at));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_result_of_each_lab_is_confirmed() {
    let results = results();
    for lab in ["variance", "stability", "nfl", "intervals"] {
        let of_lab = |result: &&Value| text(&result["scenario"]).starts_with(&format!("lab={lab}&"));
        let mark = marked(results.iter().find(of_lab).unwrap());
        assert_eq!(mark.verdict, Verdict::Confirmed, "{mark:?}");
    }
}

#[test]
fn fingerprints_still_match_their_files() {
    for link in fixture(include_str!("../fixtures/release-0.1.0/table-links.json")) {
        supply_table(text(&link));
        assert_keeps_keys(text(&link), text(&link));
    }
}
