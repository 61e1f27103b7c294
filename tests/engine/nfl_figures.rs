//! What the No Free Lunch lab's headlines and figures say.

use super::{assert_agrees, estimates, experiment, figure, on_run, work};
use crate::figure::chart::Shape;
use crate::figure::{Outcome, Place};
use crate::lab::nfl::analysis::{break_even, winners};
use crate::lab::nfl::measure::{AgainstBetter, Chooser, ErrorKind};
use crate::scenario::Input;
use crate::session::Session;
use crate::tally::Estimate;

fn showing(keys: &str, figures: &[&str]) -> Session {
    let mut session = Session::default();
    assert!(session.load(&format!("lab=nfl&{keys}")).errors.is_empty(), "{keys}");
    session.show(figures.iter().map(|&name| name.to_owned()).collect(), figures.len());
    work(&mut session);
    session
}

/// The numbers in a figure's CSV, row by row.
fn numbers(keys: &str, figure: &str) -> Vec<Vec<f64>> {
    let csv = showing(keys, &[figure]).csv(figure).unwrap();
    let row = |line: &str| line.split(',').filter_map(|field| field.parse().ok()).collect();
    csv.lines().skip(1).map(row).collect()
}

#[test]
fn show_puts_its_figure_first_with_companions_beside_it() {
    let default = experiment("lab=nfl");
    let Input::Choice(leads) = &default.scenario.entry("show").unwrap().input else { panic!("not a menu") };
    for lead in leads {
        let experiment = experiment(&format!("lab=nfl&show={}", lead.value));
        let figures = experiment.figures();
        assert_eq!(figures[0].name, lead.value);
        assert!(figures[0].place == Place::Lead && figures[1].place == Place::Side, "{}", lead.value);
        assert_eq!(experiment.scenario.run_query().to_string(), default.scenario.run_query().to_string());
    }
}

#[test]
fn the_verdict_follows_the_paired_difference() {
    for (keys, better, outcome, measure) in [
        ("", Chooser::A, Outcome::Above, ErrorKind::Squared),
        ("b=p50&k=3", Chooser::A, Outcome::Above, ErrorKind::Squared),
        ("a=p50&b=mean&k=3", Chooser::B, Outcome::Above, ErrorKind::Squared),
        ("b=p50&k=34", Chooser::A, Outcome::Below, ErrorKind::Squared),
        ("b=p50&k=4&trials=200", Chooser::A, Outcome::TooClose, ErrorKind::Squared),
        ("dist=cauchy&b=p50&trials=1e4", Chooser::B, Outcome::Above, ErrorKind::Capped),
    ] {
        on_run(&format!("lab=nfl&{keys}"), |run| {
            let found = AgainstBetter::of(run);
            assert_eq!(
                (found.better, found.outcome, ErrorKind::of([&run.experiment]) == measure),
                (better, outcome, true),
                "{keys}"
            );
        });
    }
}

#[test]
fn the_bayesian_beats_tuning_only_if_the_prior_is_right() {
    let side = |keys| {
        estimates(&format!("lab=nfl&dist=t&belief=0&trials=1e5&{keys}"))["capped_tuned_minus_bayes"]
            .against(0.0)
    };
    assert_eq!(["df=32", "df=1&k=4"].map(side), [crate::tally::Side::Above, crate::tally::Side::Below]);
}

#[test]
fn a_figure_that_stands_alone_brings_its_own_headline() {
    let title = |figures: &[&str]| showing("trials=2000", figures).headline().title;
    let (usual, own) = (title(&[]), [title(&["tilt"]), title(&["reasons"])]);
    assert!(title(&["tilt", "trial"]) == usual && !own.contains(&usual) && own[0] != own[1]);
}

#[test]
fn the_map_sets_c_against_b_when_b_is_the_better() {
    let cells = numbers("a=p75&b=p50&k=4&trials=5000", "map");
    assert!(cells.iter().find(|cell| cell[..2] == [50.0, 4.0]).unwrap()[2] > 0.0);
}

#[test]
fn the_tuning_that_a_headline_names_has_a_bar() {
    let scenario = "lab=nfl&b=p50&k=4&dist=t&df=1&belief=0&show=student&trials=2000";
    let (cells, run) = (figure(scenario, "choosers").table().rows.concat(), estimates(scenario));
    assert!(["capped_tuned", "capped_bayes"].iter().all(|name| cells.contains(&(&run[name]).into())));
}

#[test]
fn break_even_is_bracketed_where_the_references_put_it() {
    let bracket = |keys: &str| {
        let paired = figure(&format!("lab=nfl&{keys}"), "validation").panels.remove(1).1.marks.pop().unwrap();
        let Shape::Curve(gaps) = paired.shape else { panic!("the gaps are drawn last") };
        break_even(&gaps).map(|[before, _, after]| [before, after])
    };
    assert_eq!(
        ["b=p50", "b=p70", "b=mean&trials=100"].map(bracket),
        [Some([3.0, 4.0]), Some([13.0, 21.0]), None]
    );
}

#[test]
fn the_rivals_tie_at_the_priors_where_the_winner_changes() {
    let at = |prior: f64, keys: &str| estimates(&format!("lab=nfl&b=p50&k=2&dist=mix&prior={prior}&{keys}"));
    let found = winners([&at(0.0, "trials=4e5"), &at(1.0, "trials=4e5")]);
    assert_eq!(found.iter().map(|winner| winner.0).collect::<Vec<_>>(), [Chooser::A, Chooser::C, Chooser::B]);
    for ((_, prior), gap) in found[1..].iter().zip(["capped_c_minus_a", "capped_c_minus_b"]) {
        // Far fewer trials, so that the crossing's own error does not count.
        assert_agrees(gap, &at(prior.position().unwrap(), "seed=2&trials=4e4")[gap], 0.0, 0.0);
    }
}

#[test]
fn the_map_has_the_references_signs() {
    let cells = numbers("", "map");
    let change = |percentile, k| cells.iter().find(|cell| cell[..2] == [percentile, k]).unwrap()[2];
    assert!(change(50.0, 2.0) > 0.0 && change(50.0, 8.0) < 0.0);
    assert!(change(70.0, 16.0) > 0.0 && change(70.0, 32.0) < 0.0 && change(100.0, 64.0) > 0.0);
}

#[test]
fn each_percentile_is_drawn_in_its_own_place() {
    let rows = numbers("trials=2e4", "percentiles");
    assert_eq!(
        rows.iter().map(|row| row[0]).collect::<Vec<_>>(),
        (0..=100).map(f64::from).collect::<Vec<_>>()
    );
    for (percentile, exact) in [(0, 3.413_735), (30, 0.3309), (50, 0.0904), (70, 0.3309), (100, 3.413_735)] {
        assert_agrees("a percentile", &Estimate::new(rows[percentile][1], rows[percentile][2]), exact, 1e-4);
    }
}

#[test]
fn the_table_sets_the_paper_beside_only_its_own_experiment() {
    let first = &numbers("trials=1e5", "table")[0];
    assert_eq!([first[0], first[7], first[8], first[9]], [1.0, 1989.0, 26.0, 13.0]);
    assert_agrees("C takes B", &Estimate::new(first[1], first[2]), 2019.8, 1.1);
    // The row, three estimates with their errors, and then the number of trials.
    assert_eq!(numbers("n=15&trials=100", "table")[0][7..], [100.0]);
}

#[test]
fn heavy_tails_are_capped_and_called_infinite() {
    let keys = "dist=cauchy&b=p50&trials=1e4";
    assert!(numbers(keys, "choosers").iter().all(|row| row[0] < 1.0));
    let run = estimates(&format!("lab=nfl&{keys}"));
    assert!(run["mse_a"].is_infinite() && !run["mse_b"].is_infinite());
    let [a, b, c, anti] =
        ["a", "b", "c", "anti"].map(|whose| run[&format!("capped_{whose}")].position().unwrap());
    assert!((a + b - c - anti).abs() < 1e-6);
}

#[test]
fn each_efficiency_curve_nears_its_own_distributions_limit() {
    let largest = numbers("dist=cauchy&b=p50&trials=4000", "efficiency").pop().unwrap();
    let pi = std::f64::consts::PI;
    for (column, limit) in [(1, 2.0 / pi), (3, 8.0 / (pi * pi))] {
        assert_agrees(
            "efficiency at n = 257",
            &Estimate::new(largest[column], largest[column + 1]),
            limit,
            0.0,
        );
    }
}
