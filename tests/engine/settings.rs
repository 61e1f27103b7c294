//! A setting changes only when the viewer changes it or is told, and a link holds what she sees.

use super::work;
use crate::lab::LABS;
use crate::scenario::Input;
use crate::session::{Session, opening, setup::Widget};

fn on(link: &str) -> Session {
    let mut session = Session::default();
    assert_eq!(session.load(link).errors, []);
    session
}

/// Makes each edit, and gives the last one's notices.
fn edit(session: &mut Session, edits: &str) -> String {
    let mut told = String::new();
    for (key, value) in edits.split('&').filter_map(|edit| edit.split_once('=')) {
        let setup = session.edit(key, value);
        assert_eq!(setup.errors, [], "{key}={value}");
        told = setup.notices.join(" ");
    }
    told
}

fn scenario(session: &Session) -> String {
    session.experiment.scenario.to_string()
}

fn link(session: &Session) -> String {
    let keys = session.screen_keys();
    keys.iter()
        .fold(session.experiment.scenario.query(), |link, (key, value)| link.with(key, value))
        .to_string()
}

fn finish(session: &mut Session, figure: &str) -> (String, Option<String>) {
    session.show(vec![figure.to_owned()], 1);
    work(session);
    assert!(session.status().done);
    (session.csv(figure).unwrap(), session.pin_sentence())
}

#[test]
fn a_round_trip_through_any_menu_of_any_lab_brings_everything_back() {
    let starts = LABS.iter().map(|lab| format!("lab={}", lab.name));
    let own = [
        "noise=0.7&lambda=2&degree=9&sweep=lambda",
        "data=engel&learner=tree&depth=5",
        "data=penguins&target=sex",
    ];
    let mut trips = 0;
    for start in starts.chain(own.map(String::from)) {
        let mut session = on(&start);
        let (before, entries) = (scenario(&session), session.experiment.scenario.entries.clone());
        for entry in &entries[1..] {
            let Input::Choice(choices) = &entry.input else { continue };
            for choice in choices {
                session.edit(&entry.param.key, &choice.value);
            }
            assert_eq!(
                session.edit(&entry.param.key, &entry.value).scenario,
                before,
                "{start}: {}",
                entry.param.key
            );
            trips += 1;
        }
    }
    assert!(trips > 20);
}

#[test]
fn a_rival_that_gave_way_comes_back_with_its_problem() {
    for detour in ["erm", "logistic"] {
        let mut session = on("lab=compare&noise=0.7");
        let before = scenario(&session);
        edit(&mut session, &format!("b.learner={detour}&b.learner=ridge"));
        assert_eq!(scenario(&session), before, "{detour}");
    }
}

#[test]
fn passing_a_learner_that_needs_a_table_leaves_no_table_behind() {
    let mut session = on("");
    assert!(edit(&mut session, "noise=0.7&learner=logistic").contains("“Problem” is now"));
    assert!(edit(&mut session, "learner=svr").contains("“Problem” is back to"));
    assert!(scenario(&session).contains("problem=curve&k=10&n=20&noise=0.7"));
}

#[test]
fn a_table_and_its_target_come_back_and_she_is_told() {
    let mut session = on("");
    edit(&mut session, "data=penguins&target=sex");
    assert!(edit(&mut session, "learner=ridge").contains("“Predict” is now “body_mass_g”"));
    assert!(edit(&mut session, "learner=erm").contains("“Problem” is now"));
    edit(&mut session, "k=4&learner=tree");
    assert!(scenario(&session).contains("data=penguins&target=sex"));
}

#[test]
fn a_value_that_was_squeezed_comes_back() {
    let mut session = on("learner=knn&k=2&t=15");
    assert!(edit(&mut session, "n=4").contains("is now 4"));
    assert!(edit(&mut session, "n=30").contains("is back to 15"));
}

#[test]
fn a_held_total_is_never_changed_by_k() {
    let mut session = on("hold=m");
    assert!(
        session.edit("k", "7").errors[0].message.ends_with("200 examples that are held fixed: try 5 or 8.")
    );
    assert_eq!(edit(&mut session, "k=8"), "");
    assert_eq!(session.experiment.held_total(), Some(200));
}

#[test]
fn the_menu_marks_what_a_learner_would_do_to_the_table() {
    let label = |link: &str, learner: &str| {
        let mut session = Session::default();
        let controls = session.load(link).controls;
        let menu = &controls.iter().find(|control| control.key == "learner").unwrap().widget;
        let Widget::Choice { choices } = menu else { panic!("no menu") };
        choices.iter().find(|choice| choice.value == learner).unwrap().label.clone()
    };
    for learner in ["logistic", "erm"] {
        assert!(label("data=engel", learner).ends_with("(not for this table)"));
        assert!(!label("", learner).contains("table"));
    }
    assert!(label("data=penguins", "ridge").ends_with("(another target)"));
    assert!(!label("data=engel", "tree").contains('('));
}

#[test]
fn her_table_goes_with_her_from_lab_to_lab_until_she_puts_it_down() {
    let mut session = on("k=4");
    edit(&mut session, "data=penguins&target=sex");
    let left = scenario(&session);
    for lab in LABS.iter().rev() {
        let opened = session.follow(&format!("lab={}", lab.name)).scenario;
        assert_eq!(
            opened.contains("data=penguins&") && opened.contains("&target=sex"),
            session.experiment.lab_takes_tables(),
            "{opened}"
        );
    }
    assert_eq!(scenario(&session), left);
    session.follow("lab=stability&learner=knn");
    assert!(!session.follow("lab=nfl").scenario.contains("data="));
    assert!(!session.follow("lab=stability").scenario.contains("data="));
}

#[test]
fn a_page_leaves_the_lab_behind_it_as_it_was() {
    let mut session = on("k=3&trials=50");
    finish(&mut session, "histograms");
    session.follow("page=claims&seed=9");
    assert_eq!((session.experiment.scenario.text("k"), session.status().trials), ("3", 50));
}

#[test]
fn a_link_brings_back_the_pin_even_one_made_before_its_first_trial() {
    for (edits, named) in [
        ("k=3&n=4&noise=0.5", "(k = 4, n = 5, Noise: 0.3)"),
        ("hold=m", "(As k grows: each fold adds data)"),
        ("learner=majority", "(Learner: Ridge regression, Problem: Curve)"),
        ("data=engel", "(Problem: Curve)"),
    ] {
        let mut session = on("k=4&n=5&trials=24");
        session.pin();
        edit(&mut session, edits);
        let seen = finish(&mut session, "variance");
        assert!(seen.1.as_ref().unwrap().starts_with(&format!("Pinned {named}: 4 folds")), "{:?}", seen.1);
        assert_eq!(finish(&mut on(&link(&session)), "variance"), seen);
    }
}

#[test]
fn a_pinned_curve_is_drawn_only_on_its_own_axis() {
    let points = |edits: &str| {
        let mut session = on("k=4&n=5&trials=24");
        session.pin();
        edit(&mut session, edits);
        finish(&mut session, "variance");
        let table = session.describe("variance").table;
        let column = table.columns.iter().position(|name| name.starts_with("Pinned")).unwrap();
        table.rows.iter().filter(|row| row.get(column).is_some_and(|cell| !cell.is_empty())).count()
    };
    assert!(points("noise=0.5") > 5);
    assert_eq!([points("hold=m"), points("sweep=n"), points("k=5")], [1, 1, 1]);
}

#[test]
fn a_link_brings_back_the_chosen_trial_and_a_wrong_one_is_ignored() {
    let mut session = on("lab=nfl&trials=500");
    finish(&mut session, "trial");
    assert!(!link(&session).contains("replay"));
    (0..2).for_each(|_| {
        session.act("fooled");
        work(&mut session);
    });
    let seen = finish(&mut session, "trial");
    assert!(session.status().trial > 1 && seen.0.contains(&format!("replay={}", session.status().trial + 1)));
    assert_eq!(finish(&mut on(&link(&session)), "trial"), seen);
    for wrong in ["replay=0", "replay=501", "replay=2,nan,1", "pin=lab%3Dvariance", "pin=n%3D-1", "pin=what"]
    {
        assert!(
            session.load(&format!("lab=nfl&trials=500&{wrong}")).notices[0].ends_with("so it was ignored."),
            "{wrong}"
        );
        assert!(session.screen_keys().is_empty());
    }
}

#[test]
fn a_hosts_query_does_not_take_away_a_saved_scenario() {
    assert_eq!(opening("k=4&figure=trial", "embed=1&utm_source=x"), "k=4&figure=trial");
    assert_eq!(opening("k=4&seed=1", "seed=7&embed=1"), "k=4&seed=7");
    assert_eq!(opening("k=4", "lab=nfl"), "lab=nfl");
    assert_eq!(opening("", "k=3&typo=1"), "k=3&typo=1");
}
