//! A caption's numbers are its scenario's or its figure's, and only a finished, sound comparison is called a tie.

use super::{Page, SOME_TRIALS};
use crate::figure::chart::Figure;
use crate::figure::{Context, FigureKind, Outcome};
use crate::scenario::unlinked;
use crate::tally::Estimate;
use crate::tests::work;

/// A number after one of these is a name.
const NAMED: [&str; 6] = ["lemma", "theorem", "equation", "fold", "model", "gen"];
/// These hold in any caption.
const UNIVERSAL: [&str; 3] = ["0", "1", "95"];
/// The numbers that are part of what a figure is, whatever the scenario.
const DEFINING: [(&str, &[&str]); 4] =
    [("theorem", &["64"]), ("examples", &["80"]), ("trial", &["0.632", "0.368"]), ("piles", &["150", "250"])];

/// Each number, with the word before it.
fn numbers(text: &str) -> Vec<(String, String)> {
    let text = unlinked(text).to_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !".,".contains(c));
    let words: Vec<_> = [""].into_iter().chain(words.map(|word| word.trim_matches(['.', ',']))).collect();
    let numbers = words.windows(2).map(|pair| (pair[0].to_owned(), pair[1].replace(',', "")));
    numbers
        .filter(|pair| pair.1.starts_with(|c: char| c.is_ascii_digit()) && pair.1.parse::<f64>().is_ok())
        .collect()
}

fn words_in(figure: &Figure) -> String {
    let mut words = vec![figure.summary.clone(), figure.finding.clone()];
    for (_, panel) in &figure.panels {
        words.extend([&panel.note, &panel.message, &panel.x.label, &panel.y.label].map(String::clone));
        words.extend(panel.marks.iter().map(|mark| mark.label.clone()));
    }
    words.join(" ")
}

/// Every run of a page here is unfinished or has too few trials for a sound error, so none can show a tie.
fn ties(text: &str) -> Vec<String> {
    let tie = Outcome::TooClose.undecided("");
    text.matches(&tie).map(|tie| format!("says “{tie}” without the evidence")).collect()
}

pub fn faults(page: &Page, kind: &FigureKind, figure: &Figure) -> Vec<String> {
    let (scenario, words) = (&page.session.experiment.scenario, words_in(figure));
    let total = scenario.number("k").zip(scenario.number("n")).map_or(0.0, |(k, n)| k * n);
    let known = numbers(&format!("{scenario} {total} {words} {}", figure.table().csv().replace(',', " ")));
    let is_fixed = |(before, number): &(String, String)| {
        !NAMED.contains(&before.as_str())
            && !UNIVERSAL.contains(&number.as_str())
            && !DEFINING.iter().any(|it| it.0 == kind.name && it.1.contains(&number.as_str()))
            && known.iter().all(|it| it.1 != *number)
    };
    let fixed = numbers(&format!("{}. {}", kind.title, kind.caption)).into_iter().filter(is_fixed);
    let fixed =
        fixed.map(|(_, number)| format!("the caption's {number} is in neither the scenario nor the figure"));
    fixed.chain(ties(&words)).collect()
}

pub fn headline_faults(page: &Page) -> Vec<String> {
    let headline = Context::new(&page.session.experiment, &page.view()).headline();
    ties(&format!("{} {}", headline.title, headline.detail))
        .iter()
        .map(|fault| format!("headline: {fault}"))
        .collect()
}

#[test]
fn only_a_finished_run_with_a_sound_error_is_too_close_to_call() {
    let outcomes = |limit| {
        let page = Page::open(&format!("lab=leaks&leak=scale&trials={SOME_TRIALS}"), limit);
        let view = page.view();
        let run = Context::new(&page.session.experiment, &view).main().unwrap();
        let (near, far) = (Estimate::new(0.1, 1.0), Estimate::new(9.0, 1.0));
        [near, far.clone().cautioned("heavy tails"), far].map(|estimate| Outcome::of(run, &estimate, 0.0))
    };
    assert_eq!(outcomes(SOME_TRIALS), [Outcome::TooClose, Outcome::Unreliable, Outcome::Above]);
    assert_eq!(outcomes(SOME_TRIALS - 1), [Outcome::Unfinished, Outcome::Unfinished, Outcome::Above]);
}

fn finished(scenario: &str, figure: &str) -> crate::session::Session {
    let mut session = crate::session::Session::default();
    assert_eq!(session.load(scenario).errors, []);
    session.show(vec![figure.to_owned(), "another".to_owned()], 1);
    work(&mut session);
    session.headline();
    work(&mut session);
    session
}

#[test]
fn a_caption_changes_with_the_outcome() {
    for (figure, one, other) in [
        ("trial", "lab=leaks&leak=oversample&trials=60", "copies=1"),
        ("trial", "lab=leaks&dim=100&trials=60", "keep=100"),
        ("scatter", "k=5&n=1&learner=parity&trials=2000", "n=4"),
        ("percentiles", "lab=nfl&trials=2000", "dist=cauchy"),
        ("map", "lab=nfl&b=p50&k=1&trials=20000", "k=34"),
    ] {
        let [here, there] = [one.to_owned(), format!("{one}&{other}")]
            .map(|it| finished(&it, figure).describe(figure).finding);
        assert!(here != there && !here.is_empty() && !there.is_empty(), "{one}, {other}: {here} {there}");
    }
}

#[test]
fn the_map_has_a_cell_for_the_present_scenario_with_the_headlines_numbers() {
    for (percentile, k) in [(100.0, 128.0), (100.0, 377.0), (0.0, 3.0), (75.0, 1.0)] {
        let page = Page::open(&format!("lab=nfl&b=p{percentile}&k={k}&trials=300000"), 300);
        let map = page.figure(page.kinds.iter().find(|kind| kind.name == "map").unwrap(), 1.0).unwrap();
        let estimates = page.session.result().estimates;
        let expected = estimates["c_minus_a"].over(&estimates["mse_a"]).scaled(100.0);
        assert!(
            map.table().rows.contains(&vec![percentile.into(), k.into(), (&expected).into()]),
            "p{percentile}, {k}"
        );
    }
}
