//! The marks of glossary terms reach the page's sentences, and nothing else.

use super::Link;
use super::{seeded, work};
use crate::draw::Item;
use crate::figure::chart::{Axis, Figure, Panel};
use crate::lab::LABS;
use crate::scenario::{capitalised, marked_terms, unlinked, unmarked, without_term_brackets};
use crate::session::{Session, pictures::Look};
use crate::table;
use proptest::prelude::*;

fn has_mark(text: &str) -> bool {
    text.contains(['⟦', '⟧'])
}

#[test]
fn a_mark_gives_its_words_and_its_name() {
    let text = "⟦Folds⟧ are ⟦held back|holdout⟧, |x| apart.";
    assert_eq!(unmarked(text), "Folds are held back, |x| apart.");
    assert_eq!(marked_terms(text).collect::<Vec<_>>(), [("Folds", "Folds"), ("held back", "holdout")]);
    assert_eq!(
        ["⟦folds⟧ are", "⟦β⟧ is", "one ⟦fold⟧", ""].map(capitalised),
        ["⟦Folds⟧ are", "⟦β⟧ is", "One ⟦fold⟧", ""]
    );
    assert_eq!(unlinked("\u{2}⟦folds⟧\u{3}k=3\u{4}"), "folds");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn escaped_text_holds_no_term_and_keeps_its_length(text in "[⟦⟧|a ]{0,12}") {
        let escaped = without_term_brackets(&text);
        prop_assert_eq!(marked_terms(&escaped).count(), 0);
        prop_assert_eq!(unmarked(&escaped).chars().count(), text.chars().count());
    }
}

#[test]
fn a_label_is_drawn_plain_and_keeps_its_term() {
    let panel = Panel::new(Axis::linear("⟦Power⟧ of the test"), Axis::linear("Any power of N"));
    let mut figure = Figure::of(panel, "The ⟦power⟧ rises.".to_owned());
    figure.set_terms_aside();
    assert_eq!(figure.panels[0].1.x.label, "Power of the test");
    assert_eq!([&figure.summary, &figure.terms.summary], ["The power rises.", "The ⟦power⟧ rises."]);
    let terms = ["Power of the test", "Power of", "the test", "Any power of N"];
    assert_eq!(terms.map(|line| figure.terms.in_line(line)), [Some("Power"), Some("Power"), None, None]);
}

/// Runs the scenario with all its figures, and gives their names.
fn finish(session: &mut Session, scenario: &str) -> Vec<&'static str> {
    assert!(session.load(scenario).errors.is_empty(), "{scenario}");
    let figures = session.experiment.figures();
    let names: Vec<_> = figures.iter().map(|figure| figure.name).collect();
    session.show(names.iter().map(|&name| name.to_owned()).collect(), names.len());
    work(session);
    names
}

#[test]
fn no_picture_export_or_result_holds_a_mark() {
    let small = |lab| if lab == "evaluate" { "k=3&learners=tree" } else { "trials=20" };
    let defaults = LABS.iter().map(|lab| format!("lab={}&{}", lab.name, small(lab.name)));
    let others =
        ["lab=nfl&dist=t&trials=20", "lab=nfl&dist=mix&trials=20", "lab=evaluate&data=engel&trees=3"];
    for scenario in defaults.chain(others.map(String::from)) {
        let mut session = Session::default();
        for name in finish(&mut session, &scenario) {
            let look = Look { width: 600.0, height: 400.0, text_scale: 1.0, phase: 0.5 };
            let drawn = format!("{:?}", session.lay_out(name, look).unwrap().0.items);
            let described = session.describe(name);
            let table = described.table.rows.concat().concat() + &described.table.columns.concat();
            for text in [drawn, described.summary, described.finding, table, session.csv(name).unwrap()] {
                assert!(!has_mark(&text), "{name} of {scenario}: {text}");
            }
            assert!(!has_mark(&session.svg(name, false).unwrap()), "{name} of {scenario}");
        }
        assert!(!has_mark(&serde_json::to_string(&session.headline()).unwrap()), "{scenario}");
        assert!(!has_mark(&serde_json::to_string(&session.result()).unwrap()), "{scenario}");
    }
}

#[test]
fn a_drawn_title_of_a_scheme_names_its_term() {
    let mut session = Session::default();
    finish(&mut session, "lab=splits&schemes=kfold,loo&m=15&trials=20");
    let look = Look { width: 700.0, height: 400.0, text_scale: 1.0, phase: 1.0 };
    let mut items = session.lay_out("ranking", look).unwrap().0.items.iter();
    let middle = items.find_map(|item| match &item.0 {
        Item::Text { line, extent, .. } if line == "Leave-one-out" => {
            Some([extent.left.midpoint(extent.right), extent.top.midpoint(extent.bottom)])
        }
        _ => None,
    });
    assert_eq!(session.term_at("ranking", middle.unwrap()).as_deref(), Some("loo"));
}

#[test]
fn a_file_its_columns_and_its_classes_cannot_forge_a_mark() {
    let rows = (0..40).map(|row| format!("{},⟦{}|power⟧\n", row * 7 % 11, ["yes", "no"][row % 2]));
    let text: String = ["⟦x|power⟧,⟦y|power⟧\n".to_owned()].into_iter().chain(rows).collect();
    let link = Link::to(table::read("⟦marks|power⟧.csv", &text).unwrap());
    let key = link.key();
    let awaited = "data=⟦marks|power⟧.csv~00000000".to_owned();
    for scenario in [
        format!("lab=evaluate&data={key}&k=2&learners=tree"),
        format!("data={key}&k=2&n=5&trials=5"),
        awaited,
    ] {
        let mut session = Session::new(&link.supplied);
        let names = finish(&mut session, &scenario);
        let headline = session.marked_headline();
        let mut texts = vec![headline.title, headline.detail];
        texts.extend(names.iter().flat_map(|name| session.describe(name).marked));
        let experiment = &session.experiment;
        texts.extend(experiment.figures().into_iter().map(|figure| figure.caption));
        assert!(!texts.concat().contains("|power⟧"), "{texts:?}");
    }
    let named = crate::scenario::Query::parse(&format!("lab=evaluate&data={key}&target=⟦y|power⟧")).unwrap();
    assert!(crate::study::Experiment::checked(&named, &link.supplied).unwrap().rows().is_some());
}
