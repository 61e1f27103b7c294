//! Every button and link that the product offers does what it says, and none loses the user's table.

use super::table_readings::file;
use super::{seeded, work};
use crate::lab::LABS;
use crate::scenario::Query;
use crate::session::{Session, setup::Widget};
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::table::read;
use proptest::prelude::*;

/// Supplies a table, as the page does when a file is dropped, and gives its value of `data`.
fn supply(session: &mut Session, name: &str, text: &str) -> String {
    let mut supplied: Supplied = session.experiment.supplied.clone();
    let key = supplied.add_table(read(name, text).unwrap());
    session.supply(&supplied);
    key
}

fn drop_file(session: &mut Session, name: &str, text: &str) -> String {
    let key = supply(session, name, text);
    assert_eq!(session.open_table(&key, false, None).err(), None, "{name}");
    key
}

fn on(link: &str) -> Session {
    let mut session = Session::default();
    assert_eq!(session.load(link).errors, [], "{link}");
    session
}

fn set(session: &mut Session, edits: &str) {
    for (key, value) in Query::parse(edits).unwrap().pairs {
        assert_eq!(session.edit(&key, &value).errors, [], "{key}={value}");
    }
}

fn text<'a>(session: &'a Session, key: &str) -> &'a str {
    session.experiment.scenario.text(key)
}

fn scenario(session: &Session) -> String {
    session.experiment.scenario.to_string()
}

/// Forty rows with a group, a few whole numbers, a class and a number.
fn marks(columns: std::ops::Range<usize>) -> String {
    let row = |row: usize| {
        let cells = [
            format!("p{}", row % 10),
            format!("{}.5", row * 7 % 31),
            format!("{}.25", row * row % 17),
            format!("{}", row * 5 % 3),
            ["no", "yes"][row * 11 % 7 % 2].to_owned(),
            format!("{}.1", row * 13 % 29),
        ];
        cells[columns.clone()].join(",") + "\n"
    };
    let names = ["patient", "hours", "sleep", "grade", "passed", "mark"][columns.clone()].join(",");
    names + "\n" + &(0..40).map(row).collect::<String>()
}

/// Each choice of each menu: its key, its value, and whether its label warns that it will be refused.
fn choices(session: &Session) -> Vec<(String, String, bool)> {
    let mut all = Vec::new();
    for control in session.setup(Vec::new()).controls {
        let entry = session.experiment.scenario.entry(control.key).unwrap();
        if let Widget::Choice { choices } = control.widget {
            all.extend(choices.into_iter().map(|it| {
                let is_marked = it.label != entry.label_of(&it.value);
                (control.key.to_owned(), it.value, is_marked)
            }));
        }
    }
    all
}

/// The scenarios of the links in some text.
fn links(text: &str) -> Vec<String> {
    text.split('\u{3}').skip(1).map(|rest| rest.split('\u{4}').next().unwrap().to_owned()).collect()
}

/// The presets, and the links in their notes, in the captions and in the text about the lab.
fn standing_links(session: &Session) -> Vec<String> {
    let Experiment { lab, study, .. } = &session.experiment;
    let mut texts: Vec<String> = lab.presets.iter().map(|preset| preset.text.to_owned()).collect();
    texts.extend(study.about().iter().map(|about| about.1.to_string()));
    texts.extend((lab.figures)(&session.experiment).into_iter().map(|figure| figure.caption));
    lab.presets.iter().map(|preset| preset.scenario.to_owned()).chain(links(&texts.concat())).collect()
}

fn assert_choice_holds(session: &mut Session, (key, value, is_marked): &(String, String, bool)) {
    let (before, table) = (scenario(session), text(session, "data").to_owned());
    let errors = session.edit(key, value).errors;
    let case = format!("{key}={value} from {before}: {errors:?}");
    if errors.is_empty() {
        assert_eq!(text(session, key), value, "{case}");
    } else {
        assert!(*is_marked && scenario(session) == before, "{case}");
    }
    if table.contains('~') && !["data", "problem"].contains(&key.as_str()) {
        assert_eq!(text(session, "data"), table, "{case}");
    }
}

/// A link opens the scenario that it names. If that leaves the user's table, a notice leads back to it.
fn assert_link_holds(session: &mut Session, link: &str) {
    let (before, table) = (scenario(session), text(session, "data").to_owned());
    let query = Query::parse(link).unwrap();
    let named = Experiment::checked(&query, &session.experiment.supplied).unwrap();
    let lab = session.experiment.lab.name;
    let setup = session.follow(link);
    let (errors, notices) = (setup.errors, setup.notices.concat());
    assert_eq!((errors, session.experiment.lab.name), (vec![], named.lab.name), "{link}");
    if query.pairs.len() > 1 {
        assert_eq!(scenario(session), named.scenario.to_string(), "from {before}");
    }
    if table.contains('~') && text(session, "data") != table {
        let way_back = if lab == named.lab.name { links(&notices).concat() } else { format!("lab={lab}") };
        if !way_back.is_empty() || query.pairs.len() > 1 {
            assert_eq!(session.follow(&way_back).scenario, before, "after {link}");
        }
    }
}

#[test]
fn every_choice_preset_and_link_of_every_lab_holds() {
    for (lab, own) in LABS.iter().flat_map(|lab| [(lab, false), (lab, true)]) {
        let mut session = on(&format!("lab={}", lab.name));
        if own && session.experiment.lab_takes_tables() {
            drop_file(&mut session, "marks.csv", &marks(0..6));
            assert_eq!(session.experiment.lab.name, lab.name);
        } else if own {
            continue;
        }
        let (start, links) = (scenario(&session), standing_links(&session));
        for choice in choices(&session) {
            assert_choice_holds(&mut session, &choice);
            session.load(&start);
        }
        for link in links {
            assert_link_holds(&mut session, &link);
            session.load(&start);
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn they_hold_after_any_others_and_a_visit_to_another_lab_loses_nothing(
        lab in 0..LABS.len(),
        steps in prop::collection::vec((0..10, any::<prop::sample::Index>()), 10),
    ) {
        let mut session = on(&format!("lab={}", LABS[lab].name));
        drop_file(&mut session, "marks.csv", &marks(0..6));
        for (kind, index) in steps {
            let (menu, links) = (choices(&session), standing_links(&session));
            match kind {
                0 if !links.is_empty() => assert_link_holds(&mut session, index.get::<String>(&links)),
                1 => assert_link_holds(&mut session, &format!("lab={}", index.get(LABS).name)),
                2 => {
                    let (before, here) = (scenario(&session), session.experiment.lab.name);
                    session.follow(&format!("lab={}", index.get(LABS).name));
                    prop_assert_eq!(session.follow(&format!("lab={here}")).scenario, before);
                }
                _ => assert_choice_holds(&mut session, index.get(&menu)),
            }
        }
    }
}

#[test]
fn every_link_in_a_headline_or_a_warning_holds() {
    let mut offers = 0;
    for (text, keys) in [
        (marks(0..4), "target=grade"),
        (file("visits.csv"), ""),
        (file("sorted-ids.csv"), "use=id"),
        (file("tied-dates.csv"), ""),
        (file("panel.csv"), ""),
        (file("sum-leak.csv"), ""),
        (file("batch-ids.csv"), ""),
        (file("clinic.csv"), ""),
        (file("skewed-price.csv"), ""),
        (file("long-tail.csv"), ""),
        (file("never-predicted.csv"), "metric=error"),
        (marks(0..6).replace("hours", "sample_weight"), ""),
    ] {
        let start = || {
            let mut session = on("lab=evaluate");
            drop_file(&mut session, "own.csv", &text);
            set(&mut session, &format!("k=3&learners=tree&lambda=0.01&depth=3&{keys}"));
            work(&mut session);
            session
        };
        let mut session = start();
        let remedies: Vec<Query> =
            session.warnings().iter().flat_map(|it| &it.remedies).map(|it| it.1.clone()).collect();
        let warnings: String = session.warnings().iter().map(|it| it.linked(&session.experiment)).collect();
        let headline = session.marked_headline();
        for link in links(&(warnings + &headline.title + &headline.detail)) {
            let (mut session, query) = (start(), Query::parse(&link).unwrap());
            let table = self::text(&session, "data").to_owned();
            assert_link_holds(&mut session, &link);
            if query.get("data").is_some() {
                let is_taken =
                    |keys: &Query| keys.pairs.iter().all(|(key, value)| self::text(&session, key) == value);
                assert!(remedies.iter().any(is_taken) && self::text(&session, "data") == table, "{link}");
                offers += 1;
            }
        }
    }
    assert!(offers >= 16, "{offers}");
}

#[test]
fn no_choice_beside_a_shared_figure_takes_that_figure_away() {
    let has =
        |session: &Session, name: &str| session.setup(Vec::new()).figures.iter().any(|it| it.name == name);
    let mut left_out = 0;
    for link in LABS.iter().map(|lab| format!("lab={}", lab.name)).chain(["lab=nfl&dist=t".to_owned()]) {
        let shared = on(&link);
        let names: Vec<&str> = shared.setup(Vec::new()).figures.iter().map(|it| it.name).collect();
        for (key, value, _) in choices(&shared) {
            let mut reader = on(&link);
            reader.edit(&key, &value);
            for name in names.iter().filter(|name| !has(&reader, name)).take(1).chain(&names[..1]) {
                let is_offered = shared.keeps_figure(name, &key, &value);
                assert_eq!(is_offered, has(&reader, name), "{name} of {link} with {key}={value}");
                left_out += usize::from(!is_offered);
            }
        }
    }
    assert!(left_out > 0);
}

#[test]
fn a_corrected_copy_keeps_every_setting_that_it_can() {
    let mut session = on("lab=evaluate");
    drop_file(&mut session, "marks.csv", &marks(0..6));
    set(&mut session, "target=passed&omit=patient,mark&metric=auc&k=4&learner=knn&tune=t");
    let kept = |session: &Session| {
        ["target", "metric", "k", "learner", "tune"].map(|key| text(session, key).to_owned())
    };
    let before = kept(&session);
    drop_file(&mut session, "marks.csv", &marks(1..6));
    assert_eq!((kept(&session), text(&session, "omit")), (before, "mark"));
    let labels: Vec<String> =
        session.experiment.supplied.tables().iter().map(|it| session.experiment.supplied.label(it)).collect();
    assert_ne!(labels[0], labels[1]);
}

#[test]
fn another_table_or_a_preset_and_back_loses_nothing() {
    let mut session = on("lab=evaluate");
    let own = drop_file(&mut session, "marks.csv", &marks(0..6));
    set(&mut session, "target=passed&metric=auc&learner=knn&tune=t");
    let before = scenario(&session);
    set(&mut session, "data=engel");
    assert_eq!(session.edit("data", &own).scenario, before);
    drop_file(&mut session, "other.csv", &file("forty-rows.csv"));
    assert_eq!(session.edit("data", &own).scenario, before);
    session.follow(session.experiment.lab.presets[0].scenario);
    session.edit("data", &own);
    assert_eq!(["target", "metric"].map(|key| text(&session, key)), ["passed", "auc"]);
}

#[test]
fn every_learner_that_suits_is_ranked_after_a_reload_and_a_second_table() {
    let learners = |session: &Session| [text(session, "learner"), text(session, "learners")].join(",");
    let mut fresh = on("lab=evaluate");
    drop_file(&mut fresh, "marks.csv", &marks(0..6));
    assert!(learners(&fresh).contains("ridge"));
    let mut first = on("lab=evaluate");
    drop_file(&mut first, "classes.csv", &file("forty-rows.csv"));
    for is_kept in [true, false] {
        let mut reloaded = Session::default();
        if is_kept {
            reloaded.supply(&first.experiment.supplied);
        }
        reloaded.load(&scenario(&first));
        assert!(reloaded.edit("data", "engel").scenario.contains("ridge"), "{is_kept}");
        reloaded.load(&scenario(&first));
        drop_file(&mut reloaded, "marks.csv", &marks(0..6));
        assert_eq!(learners(&reloaded), learners(&fresh), "{is_kept}");
    }
}

#[test]
fn the_fourth_exercise_of_the_first_lesson_keeps_its_sizes_when_the_leak_is_switched() {
    let mut session = on("lab=leaks&m=40&t=1&k=5&trials=1000&leak=select&dim=200&keep=10");
    set(&mut session, "leak=scale");
    assert_eq!(scenario(&session), scenario(&on("lab=leaks&m=40&t=1&k=5&trials=1000&leak=scale&dim=200")));
}

#[test]
fn each_kind_of_folds_is_one_click_away_in_splits_and_keeps_a_table() {
    let shortcuts = |session: &Session| -> Vec<(String, bool)> {
        let figures = session.experiment.figures();
        figures.iter().flat_map(|figure| &figure.shortcuts).map(|it| (it.edit.clone(), it.chosen)).collect()
    };
    for (first, second) in (0..16).map(|pair| (pair / 4, pair % 4)) {
        let mut session = on("lab=splits");
        for button in [first, second] {
            let edit = shortcuts(&session).remove(button).0;
            assert_eq!(session.follow(&edit).errors, [], "{edit}");
            assert_eq!(text(&session, "show"), ["kfold", "stratified", "grouped", "forward"][button]);
            assert!(shortcuts(&session)[button].1);
        }
    }
    let mut session = on("lab=splits");
    let data = drop_file(&mut session, "marks.csv", &marks(0..6));
    for (edit, _) in shortcuts(&session) {
        assert_eq!(session.follow(&edit).errors, [], "{edit}");
        assert_eq!(text(&session, "data"), data);
    }
}

#[test]
fn a_tables_groups_go_with_it_to_every_lab_that_takes_tables() {
    for lab in ["variance", "stability", "splits", "tuning", "compare", "intervals"] {
        let mut session = on("");
        let key = supply(&mut session, "visits.csv", &file("visits.csv"));
        session.open_table(&key, true, None).unwrap();
        set(&mut session, "group=patient");
        session.follow(&format!("lab={lab}"));
        assert_eq!([text(&session, "data"), text(&session, "group")], [&key, "patient"], "{lab}");
    }
}
