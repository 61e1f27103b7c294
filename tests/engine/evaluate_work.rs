//! What Your table fits, in which order, and what it keeps when a setting changes.

use super::evaluate::on;
use super::link::Link;
use super::table_readings::file;
use super::{report, work};
use crate::schedule::{Job, Work};
use crate::session::Session;
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;

const SMALL: &str = "lab=evaluate&data=engel&k=3&learners=ridge,knn,tree&lambda=0.01&t=5&depth=5";

fn finish(session: &mut Session, job: Job) {
    let reply = job.work(&session.experiment.supplied).unwrap();
    session.accept(reply);
}

/// Does all the jobs, and names the models that they fitted.
fn fitted(session: &mut Session) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    while let Some(job) = session.next_job(20.0) {
        let Work::Fits(batch) = &job.work else { panic!("{job:?}") };
        names.insert(session.experiment.study.evaluation().unwrap().models[batch.model].name.clone());
        finish(session, job);
    }
    names
}

fn assert_as_a_fresh_run(session: &Session) {
    let link = Link { text: session.result().scenario, supplied: session.experiment.supplied.clone() };
    assert_eq!(json!(session.result()), json!(report(link, 1)));
}

#[test]
fn a_change_refits_only_the_models_that_it_affects() {
    let mut session = Link::from(SMALL).session();
    assert_eq!(fitted(&mut session).len(), 4);
    for (key, value, refitted) in [
        ("t", "7", &["knn"][..]),
        ("lambda", "1", &["ridge"]),
        ("metric", "mae", &[]),
        ("level", "0.9", &[]),
        ("detail", "tree", &[]),
        ("learner", "tree", &[]),
        ("learners", "ridge,tree", &[]),
        ("learners", "ridge,knn,tree", &["knn"]),
        ("tune", "depth", &["tree"]),
        ("metric", "mse", &["tree"]),
        ("seed", "2", &["knn", "mean", "ridge", "tree"]),
    ] {
        session.edit(key, value);
        assert_eq!(Vec::from_iter(fitted(&mut session)), refitted, "{key}={value}");
        assert_as_a_fresh_run(&session);
    }
}

#[test]
fn a_fit_that_is_under_way_outlives_a_change_to_another_model() {
    let mut session = Link::from(SMALL).session();
    let jobs = Vec::from_iter(std::iter::from_fn(|| session.next_job(1000.0)));
    session.edit("t", "7");
    assert_eq!(jobs.iter().filter(|job| session.wants(job.id)).count(), 3);
    jobs.into_iter().for_each(|job| finish(&mut session, job));
    assert_eq!(Vec::from_iter(fitted(&mut session)), ["knn"]);
    assert_as_a_fresh_run(&session);
}

#[test]
fn cheap_models_are_ranked_before_a_slow_one_begins() {
    let mut session = Link::from(&format!("{SMALL}&learner=forest")).session();
    while session.result().evaluation.unwrap().ranking.placings.len() < 4 {
        let job = session.next_job(20.0).unwrap();
        finish(&mut session, job);
    }
    let drawn = session.describe("ranking").summary;
    assert!(session.status().trials == 0 && drawn.contains("Ridge") && !drawn.contains("forest"), "{drawn}");
}

#[test]
fn the_score_with_groups_is_part_of_the_run_and_a_sweep_fits_one_model() {
    let mut session = on(&file("visits.csv"), "k=3&learners=logistic").session();
    work(&mut session);
    assert!(session.result().evaluation.unwrap().complete);
    session.edit("metric", "brier");
    assert!(session.next_job(20.0).is_none());
    assert_as_a_fresh_run(&session);

    let mut session = Link::from(SMALL).session();
    work(&mut session);
    session.edit("sweep", "k");
    assert_eq!(Vec::from_iter(fitted(&mut session)), ["ridge"]);
}

proptest! {
    #![proptest_config(super::seeded(20))]

    #[test]
    fn late_and_lost_jobs_pauses_and_edits_change_no_digit(
        moves in prop::collection::vec((0..8u8, 0..100usize), 0..40)
    ) {
        let (mut session, mut out) = (Link::from(&format!("{SMALL}&repeats=2")).session(), Vec::<Job>::new());
        for (action, number) in moves {
            match action {
                0..=2 => out.extend(session.next_job(number as f64 / 100.0)),
                3 | 4 if !out.is_empty() => finish(&mut session, out.remove(number % out.len())),
                5 if !out.is_empty() => session.retry(out.remove(number % out.len()).id),
                6 => session.schedule.set_limit(if number < 30 { 1 } else { u64::MAX }),
                _ => drop(session.edit(["t", "depth"][number % 2], ["2", "5"][number / 2 % 2])),
            }
        }
        session.schedule.set_limit(u64::MAX);
        out.into_iter().rev().for_each(|job| finish(&mut session, job));
        work(&mut session);
        prop_assert!(session.status().done);
        assert_as_a_fresh_run(&session);
    }
}
