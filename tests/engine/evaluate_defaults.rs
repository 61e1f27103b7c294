//! With only a table, Your table finds the right learners, metric, folds and warnings.

use super::evaluate::{finished, held_out_csv, table, value, wobble};
use super::evaluate_tables::{holds, key, placing, remedied, scenario, scored, warning_kinds};
use super::table_readings::file;
use super::{Link, TOLERANCE, experiment, work};
use crate::figure::{Context, FigureKind};
use crate::lab::evaluate::ValidationCurve;
use crate::metric::{AVERAGE_PRECISION, Predictions};
use serde_json::Value;

/// One quick learner, for tests that are not about the ranking.
const QUICK: &str = "learners=&lambda=0.001";

fn warning_text(result: &Value, kind: &str) -> String {
    let mut warnings = result["evaluation"]["warnings"].as_array().unwrap().iter();
    warnings.find(|it| it["kind"] == kind).unwrap()["text"].as_str().unwrap().to_owned()
}

fn best(result: &Value) -> f64 {
    result["evaluation"]["best"]["value"].as_f64().unwrap()
}

#[test]
fn a_rare_class_is_ranked_by_a_metric_that_sees_it() {
    let fraud = scored(&file("rare-fraud.csv"), "learners=tree");
    assert!(fraud["evaluation"]["metric"] == "auc" && holds(&fraud["evaluation"]["best"], 0.84), "{fraud}");
    assert!(placing(&fraud, "majority")["beaten"] == true && warning_kinds(&fraud).is_empty());

    let class = |row| {
        ["a", "b", "c"][[0.9, 1.3].iter().filter(|&&cut| 0.5 * wobble(row, 1) + wobble(row, 2) > cut).count()]
    };
    let three = table("x,y", 900, |row| format!("{},{}", wobble(row, 1), class(row)));
    assert_eq!(placing(&scored(&three, QUICK), "majority")["beaten"], true);
    // A link keeps its metric, and is offered a better one.
    assert_eq!(remedied(&three, &format!("{QUICK}&metric=error"), "rare")["evaluation"]["metric"], "auc");
    assert_eq!(experiment(scenario(&three, "k=900")).scenario.text("metric"), "balanced_error");
}

#[test]
fn signal_that_the_error_rate_hides_is_pointed_out() {
    let text = table("x,y", 1000, |row| {
        format!("{},{}", wobble(row, 1), 0.4 * wobble(row, 1) + wobble(row, 2) > 0.52)
    });
    assert_eq!(placing(&remedied(&text, QUICK, "rare"), "majority")["beaten"], true);
}

#[test]
fn average_precision_is_scikit_learns() {
    // The thresholds 0.9, 0.6 and 0.2 each find a third of the positives, with precisions of 1, 2/4 and 3/5.
    let predicted: Vec<f64> = [0.9, 0.7, 0.6, 0.6, 0.2, 0.1].iter().flat_map(|p| [1.0 - p, *p]).collect();
    let y = &[1.0, 0.0, 1.0, 0.0, 1.0, 0.0];
    let area = AVERAGE_PRECISION.of(Predictions { predicted: &predicted, y, positive: Some(1) });
    assert!((area.unwrap() - 0.7).abs() < 1e-12);
}

#[test]
fn the_threshold_moves_the_predicted_classes_and_refits_nothing() {
    let text = "y,p\n1,0.9\n1,0.4\n1,0.1\n0,0.35\n0,0.2\n0,0.05\n0,0.6\n0,0.02\n";
    let [usual, low] =
        [0.5, 0.3].map(|it| scored(text, &format!("target=y&predictions=p&k=2&threshold={it}")));
    assert_eq!(["recall", "precision", "error"].map(|name| value(&low, name)), [2.0 / 3.0, 0.5, 0.375]);
    for name in ["auc", "average_precision", "log_loss", "brier"] {
        assert_eq!(low["estimates"][name], usual["estimates"][name]);
    }
    let link = Link::from("lab=evaluate&data=moons&k=3&learners=tree&metric=recall");
    let mut session = link.session();
    work(&mut session);
    for threshold in ["0.01", "0.99"] {
        session.edit("threshold", threshold);
        assert!(session.next_job(20.0).is_none());
        let fresh = super::report(link.and(&format!("threshold={threshold}")), 1);
        assert_eq!(serde_json::json!(session.result()), serde_json::json!(fresh));
    }
}

#[test]
fn a_skewed_price_is_offered_its_logarithm() {
    let text = file("skewed-price.csv");
    let plain = scored(&text, "learners=&metric=r2");
    let logged = remedied(&text, "learners=&metric=r2", "tail");
    assert!(
        key(&logged, "transform") == "log" && value(&logged, "r2") > 0.9 && value(&plain, "r2") < 0.5,
        "{logged}"
    );
    assert_eq!(placing(&logged, "mean")["estimate"]["value"], placing(&plain, "mean")["estimate"]["value"]);
    assert!(scenario(&file("wide.csv"), "transform=log").checked().is_err());
}

#[test]
fn a_panel_is_noticed_and_can_be_split_both_ways() {
    let (text, keys) = (file("panel.csv"), "learner=forest&learners=&trees=20");
    let random = scored(&text, keys);
    assert!(
        warning_text(&random, "groups").contains("firm") && warning_text(&random, "time").contains("year")
    );
    let by_firm = remedied(&text, keys, "groups");
    assert!(holds(&by_firm["estimates"]["mse"], 3.8) && warning_kinds(&by_firm) == ["time"], "{by_firm}");
    let by_year = remedied(&text, keys, "time");
    assert!(holds(&by_year["estimates"]["mse"], 5.9) && warning_kinds(&by_year) == ["groups"], "{by_year}");
    let both = remedied(&text, &format!("{keys}&group=firm"), "time");
    assert!(value(&both, "mse") > value(&by_firm, "mse") && warning_kinds(&both).is_empty(), "{both}");
}

#[test]
fn a_panels_fits_see_neither_their_groups_nor_their_times() {
    // The baseline predicts the mean of its training rows. The last firm closes before the cut.
    let cells = |row: usize| (row / 6, row % 6, (row * row) as f64);
    let text = table("firm,year,x,y", 32, |row| {
        format!("f{},{},{},{}", row / 6, row % 6, wobble(row, 1), row * row)
    });
    let csv =
        finished(scenario(&text, "group=firm&order=year&k=3&learner=mean&learners="), held_out_csv).unwrap();
    let numbers = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    let tested: Vec<Vec<f64>> = csv.lines().skip(1).map(numbers).collect();
    assert_eq!(tested.len(), 10);
    for row in &tested {
        let firms =
            Vec::from_iter(tested.iter().filter(|it| it[2] == row[2]).map(|it| cells(it[0] as usize - 1).0));
        let training =
            Vec::from_iter((0..32).map(cells).filter(|it| it.1 < 4 && !firms.contains(&it.0)).map(|it| it.2));
        assert!(
            cells(row[0] as usize - 1).1 >= 4 && (row[5] - crate::sample::mean(&training)).abs() < 1e-9,
            "{row:?}"
        );
    }
}

#[test]
fn columns_that_add_up_to_the_target_are_named() {
    let text = file("sum-leak.csv");
    let said = warning_text(&scored(&text, QUICK), "giveaway");
    assert!(said.contains("walk_in") && said.contains("booked") && !said.contains("temp"), "{said}");
    assert!(value(&remedied(&text, QUICK, "giveaway"), "r2") < 0.1);
}

#[test]
fn an_identifier_under_another_name_is_offered_to_be_left_out() {
    let (text, keys) = (file("batch-ids.csv"), "learner=tree&learners=&depth=2");
    let with = scored(&text, keys);
    assert!(warning_text(&with, "identifier").contains("passage") && best(&with) < 0.15);
    let without = remedied(&text, keys, "identifier");
    assert!(best(&without) > 0.4 && warning_kinds(&without).is_empty(), "{without}");
}

#[test]
fn interpolated_rows_are_pointed_out() {
    assert!(warning_text(&scored(&file("made-up-rows.csv"), QUICK), "synthetic").contains("“yes”"));
}

#[test]
fn the_lasso_wins_on_a_wide_table() {
    let result = scored(&file("wide.csv"), "trees=10");
    assert!(
        result["evaluation"]["best"]["name"] == "lasso" && holds(&result["evaluation"]["best"], 0.39),
        "{result}"
    );
    // The penalty is in the target's units, so other units give the same model.
    let (head, rows) =
        file("wide.csv").split_once('\n').map(|it| (it.0.to_owned(), it.1.to_owned())).unwrap();
    let scaled = scored(&format!("{head}\n{}", rows.replace('\n', "e7\n")), "learner=lasso&learners=");
    assert!((value(&scaled, "mse") / 1e14 / best(&result) - 1.0).abs() < 0.1, "{scaled}");
}

#[test]
fn boosting_grows_to_a_number_of_leaves_unless_a_depth_is_asked_for() {
    for (keys, by_depth) in [("", false), ("depth=8", true), ("tune=depth", true), ("sweep=depth", true)] {
        let asked = experiment(&format!("lab=evaluate&data=engel&learner=boost&{keys}"));
        // A worker reads the run's own link.
        for read in [&asked, &experiment(&asked.scenario.run_query().to_string())] {
            let boost = &read.study.evaluation().unwrap().models[0];
            assert_eq!(boost.keys().get("depth").is_some(), by_depth, "{keys}");
        }
    }
}

#[test]
fn a_table_that_ends_in_names_offers_its_first_column_as_the_target() {
    let line = |row| {
        format!(
            "{},car {}",
            Vec::from_iter((1..7).map(|at| wobble(row, at).to_string())).join(","),
            row % 150
        )
    };
    let link = scenario(&table("mpg,a,b,c,d,e,name", 300, line), "");
    let refusal = link.at("lab=evaluate").opening_table(None).unwrap_err();
    assert!(refusal.offers.iter().any(|offer| offer.value == "mpg"));
}

#[test]
fn a_new_table_announces_only_what_the_user_chose() {
    let notices = |link: &str| Link::from(link).session().edit("data", "engel").notices.len();
    assert_eq!([notices("lab=evaluate"), notices("lab=evaluate&metric=f1")], [0, 1]);
}

#[test]
fn on_a_large_table_slow_work_is_skipped_unless_it_is_asked_for() {
    let names = Vec::from_iter((0..20).map(|at| format!("x{at}"))).join(",");
    let text = table(&names, 60_000, |row| {
        Vec::from_iter((0..20).map(|at| ((row * (at + 3)) % (97 + at)).to_string() + ".5")).join(",")
    });
    let large = scenario(&text, "");
    let models = |link: &Link| {
        let protocol = experiment(link).study.evaluation().unwrap().clone();
        (
            Vec::from_iter(protocol.models.iter().map(|it| (it.name.clone(), it.grids.len()))),
            protocol.savings(),
        )
    };
    let (usual, notes) = models(&large);
    assert!(
        usual.contains(&("boost".into(), 0)) && usual.iter().all(|it| it.0 != "knn") && notes.len() == 2,
        "{usual:?}"
    );
    assert_eq!(models(&large.at(&experiment(&large).scenario.to_string())).0, usual);
    let asked = models(&large.and("learners=knn,boost&leaves=auto")).0;
    assert!(asked.contains(&("boost".into(), 1)) && asked.iter().any(|it| it.0 == "knn"), "{asked:?}");

    // The next table gets its own defaults.
    let mut session = large.at(&experiment(&large).scenario.to_string()).session();
    session.edit("data", "engel");
    assert_eq!(
        session.experiment.scenario.to_string(),
        experiment("lab=evaluate&data=engel").scenario.to_string()
    );
}

#[test]
fn the_validation_curve_finds_the_degree_of_a_polynomial() {
    let line =
        |row| format!("{},{}", 100.0 + 50.0 * wobble(row, 1), 2.0 * wobble(row, 1).powi(2) + wobble(row, 2));
    let link = scenario(&table("x,y", 200, line), "learners=&lambda=0&repeats=4&sweep=degree");
    let checked = finished(&link, |experiment, view| {
        let curve = ValidationCurve::of(experiment, view)?;
        let figure =
            FigureKind::named(experiment, "validation").ok()?.figure(&Context::new(experiment, view));
        let choice = curve.choice?;
        assert_eq!(curve.values, Vec::from_iter((1..=10).map(f64::from)));
        assert_eq!(curve.points[choice.simplest].value, 2.0);
        for point in &curve.points {
            assert!((crate::sample::mean(&point.repeats) - point.estimate.position()?).abs() < 1e-12);
        }
        // The noise is uniform, with a variance of a third.
        let (lowest, se) = curve.points[choice.best].estimate.pair()?;
        assert!((lowest - 1.0 / 3.0).abs() < TOLERANCE * se && lowest < choice.limit);
        Some(figure?.table().columns.len())
    });
    assert!(checked >= Some(2 + 4));
}

#[test]
fn a_sweep_is_of_the_model_that_has_the_setting() {
    for keys in ["", "&learner=logistic&tune=lambda"] {
        let swept = finished(
            &format!("lab=evaluate&data=circles&k=2&learners=tree&sweep=depth{keys}"),
            |experiment, view| {
                let curve = ValidationCurve::of(experiment, view)?;
                Some((curve.model.name.clone(), curve.points[curve.choice?.best].value))
            },
        );
        assert!(swept.is_some_and(|(name, depth)| name == "tree" && depth > 2.0));
    }
}

#[test]
fn an_almost_perfect_ranking_leaves_room_for_one_badly_ranked_row() {
    let estimates = super::report(&format!("lab=evaluate&data=penguins&{QUICK}"), 2).estimates;
    let precision = &estimates[AVERAGE_PRECISION.name];
    let (value, (low, _)) = (precision.position().unwrap(), precision.interval().unwrap());
    assert!(value > 0.99 && low <= value - 1.0 / 344.0, "{precision:?}");
}
