//! What each release wrote still opens, and means the same experiment. These fixtures are never regenerated.

use super::Link;
use super::marking::marked_with;
use super::report;
use crate::figure::FigureKind;
use crate::marking::{USUAL_SECONDS, Verdict};
use crate::scenario::Query;
use crate::study::Experiment;
use crate::table;
use serde_json::Value;
use std::collections::BTreeSet;

/// Some thousands of estimates are compared, so chance alone reaches 4 standard errors.
const ALLOWED_ERRORS: f64 = 5.5;

const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];

/// The keys of Your table whose defaults gave poor results. The links that a release wrote spell these keys out, and
/// keep their values. `epsilon` is a key of SVM regression, which is no longer among the default `learners`.
const CORRECTED_DEFAULTS: [&str; 7] = ["lambda", "t", "depth", "learners", "epsilon", "metric", "positive"];

fn read(path: &str) -> String {
    let bytes = std::fs::read(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The entries of this file in every release's folder.
fn fixture(name: &str) -> Vec<Value> {
    let entries = |release| serde_json::from_str::<Vec<Value>>(&read(&format!("release-{release}/{name}")));
    RELEASES.iter().flat_map(|release| entries(release).unwrap()).collect()
}

/// A scenario with the file that it names, if it names a user's own.
fn with_table(scenario: &str) -> Link {
    let query = Query::parse(scenario).unwrap();
    let Some((name, _)) = query.get("data").and_then(|data| data.split_once('~')) else {
        return scenario.into();
    };
    Link::to(table::read_for(name, &read(&format!("tables/{name}")), &query).ok().unwrap()).at(scenario)
}

fn experiment(scenario: &str) -> Experiment {
    super::experiment(with_table(scenario))
}

fn results() -> Vec<Value> {
    fixture("results.json")
}

fn links() -> Vec<Value> {
    fixture("links.json")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
fn assert_keeps_keys(link: &str, released: &str) {
    let now = experiment(link).scenario;
    for (key, value) in Query::parse(released).unwrap().pairs {
        let is_corrected = now.text("lab") == "evaluate"
            && CORRECTED_DEFAULTS.contains(&key.as_str())
            && !link.contains(&format!("&{key}="));
        // The default n shrinks until a trial's distinct rows fit in half of the table.
        let has_shrunk = key == "n" && !link.contains("&n=") && now.text("draw") == "distinct";
        assert!(
            is_corrected || has_shrunk || now.text(&key) == value,
            "{key} of {link} is {}, not {value}",
            now.text(&key)
        );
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

/// The main run, and each point of a sweep or candidate of tuning.
fn runs(result: &Value) -> Vec<&Value> {
    let parts = ["points", "candidates"].into_iter().filter_map(|list| result[list].as_array());
    [result].into_iter().chain(parts.flatten()).collect()
}

/// The fields that a Result had and has no more. A remark, or a warning, may rightly go.
fn lost_fields(then: &Value, now: &Value, path: &str) -> Vec<String> {
    match then {
        Value::Object(fields) => fields
            .iter()
            .filter(|field| !["caution", "reason"].contains(&field.0.as_str()))
            .flat_map(|(name, then)| match now.get(name) {
                Some(_) if name == "warnings" => Vec::new(),
                Some(now) => lost_fields(then, now, &format!("{path}/{name}")),
                None => vec![format!("{path}/{name} is gone")],
            })
            .collect(),
        Value::Array(items) => (items.iter().enumerate())
            .flat_map(|(index, then)| lost_fields(then, &now[index], &format!("{path}/{index}")))
            .collect(),
        _ => Vec::new(),
    }
}

/// The ranking of a table's models, in the form of a run's estimates.
fn ranked(result: &Value) -> Value {
    let models = result["evaluation"]["ranking"].as_array().into_iter().flatten();
    let named = models.map(|model| (text(&model["name"]).to_owned(), model["estimate"].clone()));
    serde_json::json!({ "estimates": named.collect::<serde_json::Map<_, _>>() })
}

#[test]
fn results_keep_their_fields_and_agree_within_errors() {
    let mut faults = Vec::new();
    for then in results() {
        let scenario = text(&then["scenario"]);
        // These releases drew a table's rows with replacement, in the labs that now have a choice.
        let draw =
            if experiment(scenario).scenario.entry("draw").is_some() { "&draw=replacement" } else { "" };
        let now = serde_json::to_value(report(with_table(&format!("{scenario}{draw}")), 2)).unwrap();
        assert_eq!(runs(&then).len(), runs(&now).len(), "points of {scenario}");
        let mut found = lost_fields(&then, &now, "");
        found.extend(disagreements(&ranked(&then), &ranked(&now)));
        for (then, now) in runs(&then).into_iter().zip(runs(&now)) {
            found.extend(
                disagreements(then, now).into_iter().map(|fault| format!("at {}, {fault}", then["x"])),
            );
        }
        faults.extend(found.into_iter().map(|fault| format!("{scenario} of {}: {fault}", then["version"])));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_result_is_contradicted_and_the_first_of_each_simulation_is_confirmed() {
    let mut checked = BTreeSet::new();
    for result in results() {
        let lab = experiment(text(&result["scenario"])).lab.name;
        let mark =
            marked_with(USUAL_SECONDS, &result.to_string(), &with_table(text(&result["scenario"])).supplied);
        assert_ne!(mark.verdict, Verdict::Contradicted, "{mark:?}");
        if checked.insert((text(&result["version"]).to_owned(), lab)) && lab != "evaluate" {
            assert_eq!(mark.verdict, Verdict::Confirmed, "{mark:?}");
        }
    }
    assert_eq!(checked.len(), 4 + 9);
}

#[test]
fn fingerprints_still_match_their_files_unless_those_were_misread() {
    let mut misread = Vec::new();
    for link in fixture("table-links.json") {
        let opened = with_table(text(&link)).read();
        let Some(name) = opened.awaited_file() else {
            assert_keeps_keys(text(&link), text(&link));
            continue;
        };
        let (scenario, notices) = with_table(text(&link)).opening_table(None).unwrap();
        assert!(!notices.is_empty() && experiment(&scenario).rows().is_some(), "{link}");
        misread.push(name.to_owned());
    }
    assert_eq!(misread, ["accounting.csv", "kronor.csv", "region-na.csv"]);
}
