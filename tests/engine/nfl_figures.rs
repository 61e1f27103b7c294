//! What the No Free Lunch lab's headlines and figures say.

use super::{assert_agrees, estimates, experiment, work};
use crate::figure::Place;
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

fn summary(keys: &str, figure: &str) -> String {
    showing(keys, &[figure]).describe(figure).summary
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
fn the_headline_follows_the_paired_difference() {
    for (keys, words) in [
        ("", "is 9.2 times worse than just taking the mean"),
        ("b=p50&k=3", "about 2.0% worse than just taking the mean"),
        ("a=p50&b=mean&k=3", "about 2.0% worse than just taking the mean"),
        ("b=p50&k=34", "better than the mean"),
        ("b=p50&k=4&trials=200", "too close to call"),
        ("select=loo&trials=1e4", "has matched the mean in every trial"),
        ("dist=cauchy&b=p50&trials=1e4", "With errors capped"),
        ("show=theorem&trials=1", "ties with guessing"),
        ("show=theorem&tilt=-1&trials=1", "loses 12.5 points"),
        ("show=student&dist=t&df=32&belief=0&trials=1e5", "the Bayesian beats"),
        ("show=student&dist=t&df=1&belief=0&k=4&trials=1e5", "cross-validation beats"),
    ] {
        let title = showing(keys, &[]).headline().title;
        assert!(title.contains(words), "{keys}: {title}");
    }
}

#[test]
fn break_even_is_bracketed_where_the_references_put_it() {
    assert_eq!(summary("b=p50", "validation"), "C loses to A at k = 3, and beats it at k = 4.");
    assert_eq!(summary("b=p70", "validation"), "C loses to A at k = 13, and beats it at k = 21.");
    assert!(summary("b=mean&trials=100", "validation").contains("between 0 and 0"));
}

#[test]
fn the_rivals_tie_at_the_priors_where_the_winner_changes() {
    let text = summary("b=p50&k=2&dist=mix", "prior");
    assert!(text.contains("A wins, C from") && text.contains("B from"), "{text}");
    for (winner, gap) in [("C from ", "capped_c_minus_a"), ("B from ", "capped_c_minus_b")] {
        let percent: f64 = text.split(winner).nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        // Far fewer trials than the figure's, so that the crossing's own error does not count.
        let tie =
            estimates(&format!("lab=nfl&b=p50&k=2&dist=mix&prior={}&seed=2&trials=4e4", percent / 100.0));
        assert_agrees(gap, &tie[gap], 0.0, 0.0);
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
    assert_eq!([first[0], first[3], first[6], first[9]], [1.0, 1989.0, 26.0, 13.0]);
    assert_agrees("C takes B", &Estimate::new(first[1], first[2]), 2019.8, 1.1);
    // The row, three estimates with their errors, and then the number of trials.
    assert_eq!(numbers("n=15&trials=100", "table")[0][7..], [100.0]);
}

#[test]
fn heavy_tails_are_capped_and_called_infinite() {
    let keys = "dist=cauchy&b=p50&trials=1e4";
    assert!(summary(keys, "choosers").contains(", and infinite uncapped. Always B"));
    assert!(numbers(keys, "choosers").iter().all(|row| row[0] < 1.0));
    let run = estimates(&format!("lab=nfl&{keys}"));
    let [a, b, c, anti] =
        ["a", "b", "c", "anti"].map(|whose| run[&format!("capped_{whose}")].position().unwrap());
    assert!((a + b - c - anti).abs() < 1e-6);
}
