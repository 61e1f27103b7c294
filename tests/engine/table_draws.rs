//! Tables in the papers' labs: averaged over tables, distinct rows give the values of the source that they came from.

use super::Link;
use super::{TOLERANCE, assert_agrees, estimates, experiment, report, work};
use crate::cli::settle;
use crate::figure::{Context, FigureKind};
use crate::lab::intervals::Intervals;
use crate::lab::variance::Variance;
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use crate::schedule::Schedule;
use crate::session::Session;
use crate::table::read;
use crate::tally::Estimates;
use crate::tally::mean_and_variance;

/// The keys for a table of fresh examples of a problem with one input.
fn table_from(source: &str, rows: usize, seed: u64) -> Link {
    let mut sample = Sample::default();
    super::model(source).problem.draw(&mut Stream::new(seed, 0, Purpose::Ladder), rows, &mut sample);
    let text: String = sample.x.iter().zip(&sample.y).map(|(x, y)| format!("{x:.9},{y:.9}\n")).collect();
    Link::to(read("drawn.csv", &format!("x,y\n{text}")).unwrap())
}

fn run(scenario: impl Into<Link>, seed: u64, trials: u64) -> Estimates {
    let mut study = experiment(scenario).study;
    let tally = study.run(seed, 0..trials).unwrap();
    study.estimates(&tally)
}

/// Each estimate's mean over tables agrees with the source's.
fn assert_tables_agree(problem: &str, keys: &str, [rows, tables, trials]: [u64; 3], names: &[&str]) {
    let source = run(&format!("{problem}&{keys}"), 1, 30_000);
    let of_table = |seed| {
        run(table_from(&format!("{problem}&learner=knn"), rows as usize, seed).and(keys), seed, trials)
    };
    let runs: Vec<Estimates> = (0..tables).map(of_table).collect();
    let mut faults = Vec::new();
    for &name in names {
        // A mean square that is undefined has been 0 in every trial.
        let (mean, variance) = mean_and_variance(
            &runs.iter().map(|run| run[name].position().unwrap_or(0.0)).collect::<Vec<_>>(),
        );
        let (expected, se) = source[name].pair().unwrap();
        let se = se.hypot((variance / tables as f64).sqrt());
        println!("{keys}, {rows} rows: {name} is {mean:.5}, and {expected:.5} at the source (± {se:.5})");
        faults.extend(((mean - expected).abs() > TOLERANCE * se).then_some(name));
    }
    assert!(faults.is_empty(), "{faults:?}");
}

const ONE_NEIGHBOUR: &str = "learner=knn&t=1&k=5&n=12";

#[test]
fn variances_agree_with_the_source() {
    let names = [
        "var_gen_1",
        "var_gen_cv",
        "cov_12",
        "error_rate",
        "beta",
        "gamma",
        "var_score",
        "bias_refit",
        "mse_refit",
    ];
    for rows in [120, 200] {
        assert_tables_agree("problem=curve", ONE_NEIGHBOUR, [rows, 200, 100], &names);
    }
    assert_tables_agree("problem=threshold", "learner=majority&k=5&n=7", [70, 200, 200], &names);
}

#[test]
fn stabilities_agree_with_the_source() {
    let names = [
        "beta",
        "gamma",
        "mean_abs_change",
        "error_rate_change",
        "loss_variance",
        "var_error_rate",
        "volatility",
        "var_gen_1",
        "cov_12",
        "var_by_training",
        "steele_bound",
    ];
    assert_tables_agree("problem=threshold", "lab=stability&learner=knn&t=1&k=3&n=5", [30, 300, 160], &names);
}

#[test]
fn coverages_agree_with_the_source() {
    let methods = ["cv_t", "all_pairs", "within_fold", "holdout", "nested"];
    let names: Vec<String> =
        methods.iter().flat_map(|it| [format!("cover_{it}"), format!("cover_{it}_refit")]).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    for rows in [120, 200] {
        assert_tables_agree(
            "problem=curve",
            &format!("lab=intervals&nested=1&{ONE_NEIGHBOUR}"),
            [rows, 80, 250],
            &names,
        );
    }
    // The folds of this learner are strongly correlated. Its other intervals fall short: see docs/labs.md.
    let names = ["cover_all_pairs", "cover_all_pairs_refit", "cover_within_fold", "cover_within_fold_refit"];
    assert_tables_agree(
        "problem=threshold",
        "lab=intervals&learner=majority&k=5&n=11",
        [110, 80, 250],
        &names,
    );
}

fn noise() -> Link {
    Link::to(read("noise.csv", include_str!("../fixtures/tables/noise.csv")).unwrap())
}

#[test]
fn noise_cannot_be_learnt() {
    for lab in ["intervals", "variance", "stability"] {
        let measured = estimates(noise().and(&format!("lab={lab}&learner=forest&trees=10&trials=40")));
        // The table has 150 rows.
        assert_agrees(lab, &measured["error_rate"], 0.5, 0.5 / 150f64.sqrt());
    }
}

#[test]
fn a_trial_draws_no_row_twice_and_ignores_groups() {
    let model = super::model("data=penguins&group=island&order=year");
    let mut sample = Sample::default();
    model.problem.draw(&mut Stream::new(1, 0, Purpose::Examples), model.sizes.total(), &mut sample);
    assert!(sample.groups.is_empty() && !sample.origin.is_sorted());
    let mut rows = [model.problem.undrawn(&sample).unwrap().origin, sample.origin].concat();
    rows.sort_unstable();
    assert_eq!(rows, (0..342).collect::<Vec<u32>>());
}

#[test]
fn pictures_show_the_corrected_values() {
    let keys = noise().and("learner=knn&t=1&k=5&n=15");
    let mut study = experiment(&keys).study;
    let tally = study.run(1, 0..2000).unwrap();
    let (rows, measured) = (Variance::kept(&tally), study.estimates(&tally));
    for (name, [a, b]) in [("var_gen_1", [0, 0]), ("var_gen_cv", [2, 2]), ("cov_12", [0, 1])] {
        let (mean, variance) = mean_and_variance(&rows.iter().map(|row| row[a] * row[b]).collect::<Vec<_>>());
        assert_agrees(name, &measured[name], mean, (variance / 2000.0).sqrt());
    }
    for shown in ["method=cv_t", "method=holdout", "method=all_pairs&truth=refit", "nested=1&method=nested"] {
        let mut experiment = experiment(keys.and(&format!("lab=intervals&level=0.8&{shown}")));
        let tally = experiment.study.run(1, 0..100).unwrap();
        let (study, measured) =
            (experiment.study_as::<Intervals>().unwrap(), experiment.study.estimates(&tally));
        let held = study.kept(&tally).iter().filter(|it| it.holds(study.truth, study.rounding())).count();
        // The same 100 trials, but the coverage is read off a grid of factors.
        let covered = study.coverage(&measured, study.method).position().unwrap();
        assert!((covered - held as f64 / 100.0).abs() < 0.03, "{shown}: {covered}, {held}");
    }
}

#[test]
fn sizes_fit_the_table_and_old_links_open() {
    // Engel's table has 235 rows.
    for (keys, wanted) in [
        ("", ["10", "11", "distinct"]),
        ("&k=50", ["50", "2", "distinct"]),
        ("&k=9&n=13", ["9", "13", "distinct"]),
        ("&k=2&n=59", ["2", "59", "replacement"]),
        ("&n=20", ["10", "20", "replacement"]),
        ("&k=118", ["118", "20", "replacement"]),
        ("&draw=replacement", ["10", "20", "replacement"]),
    ] {
        let scenario = experiment(&format!("data=engel{keys}")).scenario;
        assert_eq!(["k", "n", "draw"].map(|key| scenario.text(key)), wanted, "{keys}");
        assert_eq!(experiment(&scenario.to_string()).scenario.query(), scenario.query());
    }
    for (keys, key) in [("n=12", "n"), ("k=118", "k")] {
        let refusal = super::checked(&format!("data=engel&draw=distinct&{keys}")).err().unwrap();
        assert!(refusal.starts_with(&format!("{key} must be")), "{refusal}");
    }
}

#[test]
fn every_lab_runs_on_the_smallest_tables() {
    for (rows, lab) in (2..8).flat_map(|rows| ["variance", "stability", "intervals"].map(|lab| (rows, lab))) {
        let measured = estimates(table_from("problem=curve", rows, 1).and(&format!("lab={lab}&trials=40")));
        assert!(
            measured
                .0
                .iter()
                .filter_map(|named| named.estimate.pair())
                .all(|(value, se)| (value + se).is_finite())
        );
    }
}

#[test]
fn controls_and_new_files_never_fall_back_on_replacement() {
    let noise = noise();
    let sizes = |scenario: &str| {
        ["k", "n", "draw"].map(|key| experiment(noise.at(scenario)).scenario.text(key).to_owned()).join(" ")
    };
    let mut session = Session::default();
    for (key, value, wanted) in [
        ("data", "engel", "10 11 distinct"),
        ("k", "50", "50 2 distinct"),
        ("k", "5", "5 20 distinct"),
        ("draw", "replacement", "5 20 replacement"),
        ("n", "100", "5 100 replacement"),
        ("draw", "distinct", "5 23 distinct"),
    ] {
        assert_eq!(sizes(&session.edit(key, value).scenario), wanted, "{key}={value}");
    }
    assert_eq!(sizes(&noise.at("learner=tree&k=5").opening_table(None).unwrap().0), "5 15 distinct");
    // A link that waits for its file is settled when the file comes.
    for (keys, wanted) in [("", "10 7 distinct"), ("&n=5", "10 5 distinct"), ("&n=20", "10 20 replacement")] {
        let link = noise.at(&format!("learner=tree&data=a.csv~00000000{keys}"));
        assert_eq!(sizes(&link.opening_table(None).unwrap().0), wanted);
    }
}

#[test]
fn a_sweep_keeps_to_distinct_rows() {
    let points = report("data=engel&sweep=k&trials=20", 2).points.unwrap();
    assert_eq!(points.iter().map(|point| point.x).collect::<Vec<_>>(), [2.0, 3.0, 5.0, 7.0, 10.0]);
    for point in points {
        let [truth, unseen] =
            ["error_rate", "error_rate_unseen"].map(|name| point.estimates[name].position().unwrap());
        assert!((truth / unseen - 1.0).abs() < 1e-12);
    }
}

#[test]
fn the_headline_the_result_and_the_exports_speak_of_replacement() {
    for (draw, says) in [("replacement", true), ("distinct", false)] {
        let scenario = format!("data=engel&k=2&n=5&trials=40&draw={draw}");
        let (experiment, mut session) = (experiment(&scenario), Session::default());
        let kind = FigureKind::named(&experiment, "histograms").unwrap();
        let svg = settle(&mut Schedule::default(), 2, |view| {
            crate::draw::svg(&kind, &Context::new(&experiment, view), false, "")
        });
        session.load(&scenario);
        work(&mut session);
        let (headline, result) = (session.headline().caution, report(&scenario, 2).warning);
        for text in [headline, result, session.csv("histograms").ok(), svg.unwrap().ok()] {
            assert_eq!(text.unwrap_or_default().contains("held-out"), says, "{draw}");
        }
    }
}
