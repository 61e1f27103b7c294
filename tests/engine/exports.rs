//! What the product writes: CSV files and SVG pictures.

use super::Link;
use super::{seeded, work};
use crate::session::Session;
use crate::table;
use proptest::prelude::*;

fn showing(scenario: impl Into<Link>, figure: &str) -> Session {
    let mut session = scenario.into().session();
    session.show(vec![figure.to_owned()], 1);
    work(&mut session);
    session
}

/// The cells that a spreadsheet finds, if it splits lines at this separator.
fn cells(text: &str, separator: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    reader
        .into_records()
        .flat_map(|record| record.unwrap().iter().map(String::from).collect::<Vec<_>>())
        .collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_spreadsheet_finds_a_formula(text in "[-=+@a;,'\" \t\r\n]{0,8}") {
        let written = table::csv([["x", &text, "y"], [&text, "x", &text]]);
        for separator in *b",;\t" {
            for cell in cells(&written, separator) {
                prop_assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{cell:?} in {written:?}");
            }
        }
    }

    #[test]
    fn names_and_classes_read_back(text in "[-=+@b;,|]{0,5}b") {
        let (name, classes) = (format!("{text}x"), [format!("{text}c"), format!("{text}d")]);
        let rows = (0..20).map(|row| [format!("{}", 3 - 2 * row), classes[row as usize % 2].clone()]);
        let written = table::csv([["size".to_owned(), name.clone()]].into_iter().chain(rows));
        let read = table::read("written.csv", &written).unwrap();
        prop_assert_eq!((&read.columns[1].name, &read.columns[1].classes[..]), (&name, &classes[..]));
        prop_assert_eq!(read.columns[0].values[2], -1.0);
    }
}

#[test]
fn a_cell_with_a_semicolon_is_quoted_and_a_number_is_left_alone() {
    assert_eq!(table::csv([["a;=1+1", "a;b", "-1.5e-3", "-inf"]]), "\"a;'=1+1\",\"a;b\",-1.5e-3,'-inf\n");
}

#[test]
fn an_svg_holds_only_what_xml_allows() {
    let odd = "\u{ffff}\u{fffe}\u{1}<&>";
    let rows: String = (0..30).map(|row| format!("{},{}{odd}z\n", row * row, ["p", "q"][row % 2])).collect();
    let data = Link::to(table::read(&format!("f{odd}.csv"), &format!("x{odd}x,y{odd}y\n{rows}")).unwrap());
    let mut named = 0;
    for keys in ["lab=evaluate&learners=&k=2", "lab=variance&learner=knn&k=2&n=4&trials=20"] {
        let experiment = super::experiment(data.and(keys));
        for figure in experiment.figures() {
            let svg = showing(data.and(keys), figure.name).svg(figure.name, false).unwrap();
            let is_allowed = |c: char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
            assert!(svg.chars().all(is_allowed) && !svg.contains("<&"), "{}", figure.name);
            named += usize::from(svg.contains('\u{fffd}'));
        }
    }
    assert!(named > 0);
}

#[test]
fn an_export_counts_the_trials_of_the_runs_that_it_shows() {
    let mut session = showing("lab=nfl&trials=200000", "map");
    let [fewest, most] = session.source("map").unwrap().trials.unwrap();
    // Only the scenario's own cell comes from the main run.
    assert!(fewest < most && most == session.status().trials, "{fewest} to {most}");
    let (svg, csv) = (session.svg("map", false).unwrap(), session.csv("map").unwrap());
    assert!(svg.contains(&format!("{} to 200,000", crate::scenario::grouped(fewest))));
    assert!(csv.contains(&format!(",{fewest} to 200000,lab=nfl")));
    assert_eq!(showing("trials=300", "histograms").source("histograms").unwrap().trials, Some([300, 300]));
}

#[test]
fn an_export_links_to_a_web_address_and_to_no_other() {
    let mut session = showing("trials=30", "histograms");
    let address = format!("https://example.org/{}/", "long".repeat(60));
    session.page = format!("{address}?private=1#k=3");
    let svg = session.svg("histograms", false).unwrap();
    assert!(svg.contains(&format!("<a href=\"{address}#lab=variance&amp;")) && !svg.contains("private"));
    let printed: String = svg.lines().filter(|line| !line.starts_with('<')).collect();
    assert!(printed.contains(&address), "{printed}");
    for page in ["", "file:///home/me/kfold-lab.html", "javascript:alert(1)", "https://example.org/\"><b>"] {
        session.page = page.to_owned();
        assert!(session.source("histograms").unwrap().link.starts_with("lab=variance&"), "{page}");
        assert!(!session.svg("histograms", false).unwrap().contains("<a "), "{page}");
    }
}
