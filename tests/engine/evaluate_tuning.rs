//! Several tuned models in one ranking, and the learners that are ranked beside the user's own predictions.

use super::evaluate::{finished, held_out_csv, on};
use super::link::Link;
use super::table_readings::file;
use super::{experiment, report};
use crate::session::Session;
use serde_json::{Value, json};

const MOONS: &str = "lab=evaluate&data=moons&k=3&inner=2&learners=logistic,knn,tree&t=3&depth=3&lambda=0.1";

fn placing(scenario: &str, name: &str) -> Value {
    let ranking = json!(report(scenario, 2))["evaluation"]["ranking"].take();
    ranking.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["estimate"].clone()
}

fn ranked(session: &Session) -> Vec<String> {
    session.experiment.study.evaluation().unwrap().models.iter().map(|model| model.name.clone()).collect()
}

#[test]
fn auto_is_tune_with_the_usual_values_for_any_number_of_models() {
    let both = "lab=evaluate&data=engel&k=3&learners=knn,tree&t=auto&depth=AUTO";
    for (learner, key) in [("knn", "t"), ("tree", "depth")] {
        let alone = format!("lab=evaluate&data=engel&k=3&learner={learner}&learners=");
        assert_eq!(placing(both, learner), placing(&format!("{alone}&tune={key}"), learner));
        assert_eq!(placing(both, learner), placing(&alone, learner));
        assert_ne!(placing(both, learner), placing(&format!("{alone}&{key}=5"), learner));
    }
    let link = experiment(both).scenario.to_string();
    assert!(link.contains("depth=auto") && link == experiment(&link).scenario.to_string(), "{link}");
}

#[test]
fn listed_values_apply_to_the_chosen_learner_alone() {
    let scenario = experiment("lab=evaluate&data=engel&learners=svr&lambda=auto&tune=lambda&values=1,2");
    let models = &scenario.study.evaluation().unwrap().models;
    assert_eq!([0, 1].map(|at| models[at].grids[0].values.len()), [2, 9]);
}

#[test]
fn two_settings_of_one_model_are_chosen_together() {
    let start = "lab=evaluate&data=engel&k=3&inner=2&learner=svr&learners=&epsilon=auto";
    // A huge penalty is never chosen, so it leaves the choice of the other setting as it was.
    assert_eq!(
        placing(&format!("{start}&tune=lambda&values=0.1,1e6"), "svr"),
        placing(&format!("{start}&lambda=0.1"), "svr")
    );
}

#[test]
fn auto_is_refused_where_nothing_can_be_chosen() {
    for scenario in ["lab=evaluate&k=auto", "lab=evaluate&data=engel&kernel=auto", "lambda=auto"] {
        assert!(Link::from(scenario).checked().is_err(), "{scenario}");
    }
}

#[test]
fn auto_outlasts_other_edits_until_it_is_turned_off() {
    let mut session = Link::from(MOONS).session();
    for (key, value) in
        [("t", "auto"), ("lambda", "auto"), ("k", "4"), ("learner", "tree"), ("data", "circles")]
    {
        assert!(session.edit(key, value).errors.is_empty(), "{key}");
        assert_eq!(session.experiment.scenario.text("t"), "auto", "{key}");
    }
    session.edit("t", "5");
    let models = &session.experiment.study.evaluation().unwrap().models;
    assert_eq!(
        Vec::from_iter(models.iter().filter(|it| !it.grids.is_empty()).map(|it| &it.name)),
        ["logistic"]
    );
}

#[test]
fn naming_predictions_leaves_no_learner_in_the_ranking() {
    let csv = finished(on(&file("units.csv"), "k=3&learners=tree"), held_out_csv).unwrap();
    let target = csv.split(',').nth(3).unwrap();
    for edits in
        [&[][..], &[("learners", "knn,tree")], &[("learner", "knn")], &[("learner", "knn"), ("tune", "t")]]
    {
        let mut session = on(&csv, &format!("target={target}")).session();
        for (key, value) in edits.iter().chain([&("predictions", "tree")]) {
            assert!(session.edit(key, value).errors.is_empty(), "{key}");
        }
        assert_eq!(ranked(&session), ["tree", "mean"], "{edits:?}");
    }
}

#[test]
fn a_learner_can_still_be_asked_for_beside_predictions() {
    let text =
        (0..30).fold("x,p,y\n".to_owned(), |text, row| text + &format!("{}.5,{row}.1,{row}.2\n", row % 7));
    let mut session = on(&text, "target=y&predictions=p").session();
    assert!(session.edit("learners", "tree").errors.is_empty());
    assert_eq!(ranked(&session), ["p", "tree", "mean"]);
}
