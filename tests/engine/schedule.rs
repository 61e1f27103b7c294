//! The digits depend on the scenario alone.

use super::{experiment, report};
use crate::schedule::{Job, RunRequest, Schedule, View};
use crate::tally::Estimates;
use proptest::prelude::*;

fn want(scenario: &str) -> RunRequest {
    RunRequest::main(&experiment(scenario).scenario.run_query())
}

fn planned(scenario: &str) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.plan(vec![(want(scenario), 1.0)]);
    schedule
}

fn finish(schedule: &mut Schedule, scenario: &str) -> Estimates {
    while let Some(job) = schedule.next_job(5.0) {
        schedule.accept(job.work(&Default::default()).unwrap());
    }
    schedule.run(&want(scenario)).unwrap().estimates().clone()
}

#[test]
fn any_number_of_threads_gives_the_same_digits() {
    for scenario in [
        "trials=20001",
        "learner=knn&trials=9999&sweep=n",
        "lab=stability&trials=777",
        "lab=nfl&trials=300001",
    ] {
        let [one, five] = [1, 5].map(|threads| serde_json::to_string(&report(scenario, threads)).unwrap());
        assert_eq!(one, five, "{scenario}");
    }
}

#[test]
fn a_stale_reply_is_dropped() {
    let mut schedule = planned("k=5");
    let stale = schedule.next_job(5.0).unwrap();
    schedule.plan(vec![(want("k=6"), 1.0)]);
    schedule.plan(vec![(want("k=5"), 1.0)]);
    assert!(!schedule.wants(stale.id));
    schedule.accept(stale.work(&Default::default()).unwrap());
    assert_eq!(schedule.run(&want("k=5")).unwrap().trials(), 0);
}

#[test]
fn more_trials_carry_on_from_those_done() {
    let mut schedule = planned("trials=1001");
    finish(&mut schedule, "trials=1001");
    schedule.plan(vec![(want("trials=5000"), 1.0)]);
    assert_eq!(schedule.run(&want("trials=5000")).unwrap().trials(), 1001);
    assert_eq!(finish(&mut schedule, "trials=5000"), super::estimates("trials=5000"));
}

#[test]
fn a_pause_shows_what_a_shorter_run_would() {
    let mut schedule = planned("trials=5000");
    for limit in [1, 2, 3, 77, 1234] {
        schedule.set_limit(limit);
        assert_eq!(finish(&mut schedule, "trials=5000"), super::estimates(&format!("trials={limit}")));
        assert!(schedule.is_idle() && !schedule.is_done());
    }
}

proptest! {
    #![proptest_config(super::seeded(60))]

    #[test]
    fn late_lost_and_paced_jobs_change_nothing(moves in prop::collection::vec((0..6u8, 0..3000usize), 0..80)) {
        let scenario = "learner=erm&k=3&n=4&trials=2999";
        let (mut schedule, mut out) = (planned(scenario), Vec::<Job>::new());
        for (action, number) in moves {
            match action {
                0..=2 => out.extend(schedule.next_job(number as f64 / 5000.0)),
                3 if !out.is_empty() => schedule.accept(out.remove(number % out.len()).work(&Default::default()).unwrap()),
                4 if !out.is_empty() => schedule.retry(out.remove(number % out.len()).id),
                _ => schedule.set_limit(number as u64),
            }
        }
        schedule.set_limit(u64::MAX);
        out.into_iter().rev().for_each(|job| schedule.accept(job.work(&Default::default()).unwrap()));
        prop_assert_eq!(finish(&mut schedule, scenario), super::estimates(scenario));
        prop_assert!(schedule.is_done());
    }
}

#[test]
fn a_sweep_gives_its_time_to_the_widest_bands() {
    let (experiment, mut schedule) = (experiment("sweep=k"), Schedule::default());
    let view = View::new(&schedule);
    view.sweep(&experiment);
    schedule.plan(view.into_requests().into_iter().map(|want| (want, 1.0)).collect());
    for _ in 0..150 {
        let job = schedule.next_job(3.0).unwrap();
        schedule.accept(job.work(&Default::default()).unwrap());
    }
    let view = View::new(&schedule);
    let width = |k: f64| {
        let (_, run) = *view.sweep(&experiment).iter().find(|point| point.0 == k).unwrap();
        run.estimates()["ratio"].pair().map(|(value, se)| se / value).unwrap()
    };
    // Even shares of time would leave the first band √5 times as wide as the second.
    assert!(width(50.0) < 1.25 * width(10.0), "{} against {}", width(50.0), width(10.0));
}

#[test]
fn a_slow_trial_is_announced_and_pausing_stops_it() {
    let slow = "learner=svr&k=100000&n=1&trials=3";
    assert!(super::experiment(slow).slowness().unwrap().contains("roughly"));
    for wide_or_deep in ["learner=svr&problem=linear&dim=100&n=10000", "learner=forest&problem=curve&n=2000"]
    {
        assert!(super::experiment(wide_or_deep).slowness().is_some(), "{wide_or_deep}");
    }
    assert_eq!(super::experiment("learner=svr").slowness(), None);

    let mut schedule = Schedule::default();
    schedule.plan(vec![(want(slow), 1.0)]);
    let job = schedule.next_job(20.0).unwrap();
    schedule.set_limit(0);
    assert!(!schedule.wants(job.id) && schedule.next_job(20.0).is_none() && schedule.is_idle());
    schedule.set_limit(1);
    let again = schedule.next_job(20.0).unwrap();
    assert!(schedule.wants(again.id) && again.millis == job.millis && schedule.next_job(20.0).is_none());
}
