//! Your table: its scores against scikit-learn's, its intervals, its ranking and its warnings.

use super::Link;
use super::table_readings::{file, with};
use super::{experiment, report};
use crate::cli::settle;
use crate::figure::Context;
use crate::lab::evaluate::Leaderboard;
use crate::random::{Purpose, Stream};
use crate::scenario::Query;
use crate::schedule::{Schedule, View};
use crate::study::Experiment;
use serde_json::Value;

pub fn on(text: &str, keys: &str) -> Link {
    Link::to(with(text, keys)).and(&format!("lab=evaluate&trees=10&{keys}"))
}

fn result(text: &str, keys: &str) -> Value {
    serde_json::to_value(report(on(text, keys), 2)).unwrap()
}

pub fn value(result: &Value, name: &str) -> f64 {
    result["estimates"][name]["value"].as_f64().unwrap_or_else(|| panic!("{name} of {result}"))
}

pub fn finished<T>(scenario: impl Into<Link>, look: impl Fn(&Experiment, &View) -> T) -> T {
    let experiment = experiment(scenario);
    settle(&mut Schedule::new(&experiment.supplied), 2, |view| look(&experiment, view)).unwrap()
}

pub fn held_out_csv(experiment: &Experiment, view: &View) -> Option<String> {
    Leaderboard::of(experiment, view)?.held_out_csv()
}

/// The download's rows, without its names.
fn held_out(text: &str, keys: &str) -> Vec<Vec<String>> {
    let csv = finished(on(text, keys), held_out_csv).unwrap();
    csv.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

fn warnings(text: &str, keys: &str) -> Vec<String> {
    let said = |it: &Value| format!("{}: {}", it["kind"].as_str().unwrap(), it["text"].as_str().unwrap());
    result(text, keys)["evaluation"]["warnings"].as_array().unwrap().iter().map(said).collect()
}

pub fn table(names: &str, rows: usize, line: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{names}\n"), |text, row| text + &line(row) + "\n")
}

/// Irregular, from −1 to 1.
pub fn wobble(row: usize, salt: usize) -> f64 {
    (Stream::new(salt as u64, row as u64, Purpose::Examples).signed_pair().0 * 1e4).round() / 1e4
}

#[test]
fn scores_match_scikit_learn() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("../fixtures/evaluate.json")).unwrap() {
        let ours = result(&file(case["data"].as_str().unwrap()), case["scenario"].as_str().unwrap());
        for (name, theirs) in case["values"].as_object().unwrap() {
            assert!((value(&ours, name) - theirs.as_f64().unwrap()).abs() < 1e-4, "{name} of {ours}");
            let interval = [0, 1].map(|end| ours["estimates"][name]["interval"][end].as_f64().unwrap());
            assert!(interval[0] < value(&ours, name) && value(&ours, name) < interval[1], "{name}");
        }
    }
}

#[test]
fn every_sample_table_is_ranked_or_refused_for_its_cause() {
    let names = "accounting booleans class-codes clinic dollars excel-ansi kronor large-target only-text region-na sentinel sorted-ids stata-gaps units visits";
    for name in names.split(' ') {
        let ours = result(&file(&format!("{name}.csv")), "k=3");
        let ranking = ours["evaluation"]["ranking"].as_array().unwrap();
        assert!(
            ranking.len() >= 5 && ranking.iter().all(|it| it["estimate"]["interval"].is_array()),
            "{ours}"
        );
    }
    let refusal = super::checked(on(&file("excel-ansi-classes.csv"), "")).err().unwrap();
    assert!(refusal.contains("not UTF-8"), "{refusal}");
}

#[test]
fn digits_do_not_depend_on_threads_or_on_who_is_chosen() {
    let scenario = on(&file("clinic.csv"), "repeats=2&omit=fold");
    let ranking = |keys: &str, threads| {
        serde_json::to_value(report(scenario.and(keys), threads)).unwrap()["evaluation"]["ranking"].clone()
    };
    assert_eq!(ranking("", 1), ranking("", 3));
    assert_eq!(ranking("", 1), ranking("&learner=forest", 2));
}

#[test]
fn each_row_is_held_out_once_with_its_group_and_after_its_past() {
    let rows = held_out(&file("visits.csv"), "group=patient&k=3&repeats=2&learners=");
    assert_eq!(rows.len(), 72);
    for row in &rows {
        let same = |column: usize| {
            rows.iter().filter(move |other| (&other[1], &other[column]) == (&row[1], &row[column]))
        };
        assert!(same(0).count() == 1 && same(3).count() == 4 && same(3).all(|other| other[2] == row[2]));
    }
    // The baseline's answer is the mean of what it was trained on.
    let falling = table("day,x,y", 12, |row| format!("{},{},{}", 2000 - row, wobble(row, 1), 11 - row));
    for row in held_out(&falling, "order=day&k=3&learner=mean&learners=") {
        let [fold, y, said] = [2, 4, 5].map(|at| row[at].parse::<f64>().unwrap());
        assert!((y / 3.0).floor() == fold && (said - (3.0 * fold - 1.0) / 2.0).abs() < 1e-9, "{row:?}");
    }
}

#[test]
fn the_users_own_column_may_hold_classes_or_probabilities() {
    let text = "y,p,said\n1,0.9,1\n1,0.8,1\n1,0.3,0\n1,0.7,1\n0,0.4,0\n0,0.6,1\n";
    let chances = result(text, "target=y&predictions=p,said&k=2");
    assert!(
        (value(&chances, "auc") - 0.75).abs() < 1e-12 && (value(&chances, "error") - 1.0 / 3.0).abs() < 1e-12
    );
    let classes = result(text, "target=y&predictions=said&positive=1&k=2");
    assert_eq!((value(&classes, "recall"), &classes["estimates"]["auc"]["value"]), (0.75, &Value::Null));
    for (text, why) in
        [(text.replace("0.9", "9"), "probabilities from 0 to 1"), (text.replace("0.9", ""), "empty cells")]
    {
        assert!(super::checked(on(&text, "target=y&predictions=p")).err().unwrap().contains(why));
    }
}

#[test]
fn the_error_is_that_of_a_mean_over_rows_or_over_groups() {
    let text = table("who,y,said", 200, |row| {
        format!("g{},{},{}", row / 5, row % 2, (row + usize::from(row < 50)) % 2)
    });
    for (keys, units) in [("", 200.0_f64), ("&group=who", 40.0)] {
        let error = &result(&text, &format!("target=y&predictions=said{keys}"))["estimates"]["error"];
        let expected = 1.2 * (0.25 * 0.75 / (units - 1.0)).sqrt();
        assert!(
            (error["se"].as_f64().unwrap() - expected).abs() < 1e-12 && error["caution"].is_null(),
            "{error}"
        );
    }
    let flawless = &result(
        &table("y,said", 100, |row| format!("{0},{0}", row % 2)),
        "target=y&predictions=said",
    )["estimates"]["error"];
    assert!(flawless["interval"][1].as_f64().unwrap() > 0.03 && flawless["se"].as_f64() > Some(0.0));
    assert!(
        result(&file("visits.csv"), "group=patient")["estimates"]["error"]["caution"]
            .as_str()
            .unwrap()
            .contains("groups")
    );
}

#[test]
fn each_metrics_influence_is_what_leaving_a_row_out_does() {
    use crate::metric::{METRICS, Predictions};
    for metric in METRICS {
        let is_classes = metric.task == crate::sample::Task::Classes;
        let y: Vec<f64> = (0..600)
            .map(|row| if is_classes { f64::from(wobble(row, 1) > 0.5) } else { wobble(row, 1) })
            .collect();
        let guess = |row: usize| 0.35 + 0.3 * y[row] + 0.3 * wobble(row, 2);
        let said: Vec<f64> = (0..600)
            .flat_map(|row| [1.0 - guess(row), guess(row)].into_iter().skip(usize::from(!is_classes)))
            .collect();
        let from = |first: usize| Predictions {
            predicted: &said[first * said.len() / 600..],
            y: &y[first..],
            positive: Some(1),
        };
        for row in 0..20 {
            let score = metric.of(from(row)).unwrap();
            let (change, term) =
                (score - metric.of(from(row + 1)).unwrap(), metric.influence(from(row), score)[0]);
            assert!((change - term).abs() <= 0.02 * change.abs() + 1e-6, "{}: {change} {term}", metric.name);
        }
    }
}

#[test]
fn the_paired_test_is_nadeau_and_bengios() {
    // The folds' differences are 1, 4, 9 and 16, so t = 7.5/√(43·(1/4 + 1/3)) on 3 degrees of freedom.
    let text = table("fold,y,a,b", 8, |row| format!("{},{row},{row},{}", row / 2, row + 1 + row / 2));
    let ranking = &result(&text, "target=y&folds=fold&predictions=a,b")["evaluation"]["ranking"];
    let second = ranking.as_array().unwrap().iter().find(|it| it["name"] == "b").unwrap();
    assert!(
        ranking[0]["name"] == "a" && (second["p_value"].as_f64().unwrap() - 0.23118).abs() < 1e-5,
        "{ranking}"
    );
}

#[test]
fn on_noise_nothing_wins_and_the_pick_is_flattered() {
    let noise = table("a,b,c,y", 150, |row| {
        format!("{},{},{},{}", wobble(row, 1), wobble(row, 2), wobble(row, 3), wobble(row, 4) > 0.0)
    });
    let headline = finished(on(&noise, ""), |experiment, view| Context::new(experiment, view).headline());
    assert!(
        ["ignoring the features", "than the baseline"].iter().any(|words| headline.title.contains(words))
            && result(&noise, "")["evaluation"]["flattery"].as_f64() > Some(0.0),
        "{}",
        headline.detail
    );
    assert_eq!(warnings(&noise, ""), [""; 0]);
    let clear =
        serde_json::to_value(report("lab=evaluate&data=circles&learner=knn&learners=logistic", 2)).unwrap();
    assert!(
        clear["evaluation"]["ranking"][0]["name"] == "knn" && clear["evaluation"]["flattery"] == 0.0,
        "{clear}"
    );
}

#[test]
fn a_flawless_model_beats_the_baseline_though_their_gap_never_varies() {
    let flawless = table("y,p", 100, |row| format!("{},{}", row % 2, 0.1 + 0.8 * (row % 2) as f64));
    for metric in ["error", "auc"] {
        let baseline = &result(&flawless, &format!("target=y&predictions=p&metric={metric}"))["evaluation"]["ranking"]
            [1];
        assert!(baseline["p_value"].is_null() && baseline["beaten"] == true, "{baseline}");
    }
}

#[test]
fn tuning_picks_inside_each_training_set() {
    let scored =
        |keys: &str| value(&result(&file("units.csv"), &format!("learner=ridge&learners=&{keys}")), "mse");
    assert_eq!(scored("tune=lambda&values=1000,0.01"), scored("lambda=0.01"));
    assert_eq!(scored("tune=lambda&values=1000"), scored("lambda=1000"));
    // A row's own target cannot move its prediction, though it moves the picks of the other folds.
    let text = table("x,y", 30, |row| format!("{},{}", wobble(row, 1), wobble(row, 1) + wobble(row, 2)));
    let moved = text.replacen(text.lines().nth(1).unwrap(), &format!("{},99", wobble(0, 1)), 1);
    let [before, after] = [text, moved].map(|text| {
        held_out(&text, "learner=knn&tune=t&learners=").into_iter().find(|row| row[0] == "1").unwrap()
    });
    assert!(before[3] != after[3] && before[4] == after[4]);
}

#[test]
fn auc_is_undefined_under_leave_one_out() {
    let ours = result(&file("region-na.csv"), "k=36&learners=&lambda=0.01&metric=auc");
    assert!(ours["estimates"]["auc"]["value"].is_null() && value(&ours, "error") < 0.5);
}

#[test]
fn mistakes_are_named_until_they_are_mended() {
    for (text, wanted, mended) in [
        (file("visits.csv"), "With groups kept whole", "group=patient"),
        (file("sorted-ids.csv"), "identifier:", "omit=id"),
        (file("sentinel.csv"), "−9999", "missing=-9999"),
        (file("class-codes.csv"), "task:", "task=classes&omit=length"),
        (file("clinic.csv"), "folds:", "folds=fold"),
    ] {
        assert!(warnings(&text, "").iter().any(|it| it.contains(wanted)), "{wanted}");
        assert_eq!(warnings(&text, mended), [""; 0]);
    }
    assert!(warnings(&file("sorted-ids.csv"), "use=id")[0].starts_with("giveaway"));
    assert!(warnings(&file("clinic.csv"), "folds=fold&group=age")[0].contains("Your folds split"));
}

#[test]
fn impossible_settings_name_their_key() {
    for (keys, wanted) in [
        ("group=patient&k=10", "k must be"),
        ("k=37", "each fold needs a row"),
        ("order=patient", "order must be"),
        ("positive=sick", "positive must be"),
        ("metric=mse", "metric must be"),
        ("learners=oracle", "learners must be"),
        ("tune=depth", "tune must be"),
        ("tune=lambda&values=-1", "values must be"),
        ("predictions=nowhere", "predictions must be"),
    ] {
        let refusal = super::checked(on(&file("visits.csv"), keys)).err().expect(keys);
        assert!(refusal.contains(wanted), "{keys}: {refusal}");
    }
    assert!(
        super::checked(on(&file("clinic.csv"), "order=fold&folds=fold"))
            .err()
            .unwrap()
            .contains("order cannot")
    );
    assert!(super::checked(on(&file("units.csv"), "learner=ridge&lambda=0")).is_ok());
}

#[test]
fn a_link_keeps_its_keys_while_its_file_is_awaited() {
    let link = "lab=evaluate&data=far.csv~0123abcd&target=z&missing=-1&learner=knn&t=9&group=g&positive=b&k=500&tune=t&values=1,9";
    let kept = super::Link::from(link).read().scenario.query();
    assert!(
        Query::parse(link).unwrap().pairs.iter().all(|(key, value)| kept.get(key) == Some(value)),
        "{kept}"
    );
}
