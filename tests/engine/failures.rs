//! A fit that fails reaches the user as a message. It stops a simulation, and costs a ranking only that model.

use super::link::Link;
use super::{experiment, work};
use crate::cli::{Failure, all_fitted, settle};
use crate::learner::{Cost, Fallible, FitError, Learner, SuppliedLearner};
use crate::marking::{Marking, USUAL_SECONDS, Verdict};
use crate::problem::{Domain, Hypothesis};
use crate::random::Stream;
use crate::sample::{Subset, Task};
use crate::scenario::Query;
use crate::schedule::{Report, Schedule, View};

const MESSAGE: &str = "The matrix is singular.";

/// A tree, except on this share of its training sets.
struct Fragile(Box<dyn Learner>, f64);

impl Learner for Fragile {
    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        if stream.uniform() < self.1 {
            return Err(FitError(MESSAGE.to_owned()));
        }
        self.0.prepare(train.sample);
        self.0.fit(train, stream, hypothesis)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        self.0.cost(examples, left_out)
    }
}

fn failing(share: f64, scenario: &str) -> Link {
    let mut link = Link::from(scenario);
    let learner = SuppliedLearner {
        name: "fragile".into(),
        title: "Fragile".into(),
        predicts: Task::Numbers,
        domains: vec![Domain::Curve, Domain::Table],
        traits: Vec::new(),
        hyperparameters: Vec::new(),
        factory: Box::new(move |_, scope| {
            let tree = (crate::learner::tree::KIND.build)(&Query::from_pairs([("depth", "2")]), scope);
            Box::new(Fragile(tree, share))
        }),
    };
    link.supplied.add_learner(learner).unwrap();
    link
}

#[test]
fn a_simulation_stops_at_the_same_trial_on_any_number_of_threads() {
    let link = failing(0.002, "learner=fragile&k=2&n=5&trials=1e6");
    let experiment = experiment(&link);
    let stopped_at = [1, 4].map(|threads| {
        let mut schedule = Schedule::new(&link.supplied);
        let failure = settle(&mut schedule, threads, |view| Report::of(&experiment, view)).err();
        assert!(matches!(&failure, Some(Failure::Work(why)) if why.contains(MESSAGE)), "{failure:?}");
        Report::of(&experiment, &View::new(&schedule)).trials
    });
    assert!(stopped_at[0] == stopped_at[1] && (1..10_000).contains(&stopped_at[0]), "{stopped_at:?}");
}

#[test]
fn the_page_shows_the_message_and_hands_out_no_more_jobs() {
    for lab in ["variance", "stability", "splits", "intervals"] {
        let mut session = failing(1.0, &format!("lab={lab}&learner=fragile&trials=20")).session();
        session.show(session.experiment.figures().iter().map(|it| it.name.to_owned()).collect(), 3);
        session.head_start();
        work(&mut session);
        let status = session.status();
        assert!(status.done && status.trials == 0 && status.failure.as_deref() == Some(MESSAGE), "{lab}");
        assert_eq!(session.headline().detail, MESSAGE, "{lab}");
    }
}

#[test]
fn the_other_models_of_a_ranking_carry_on() {
    let scenario = "lab=evaluate&data=engel&k=5&learner=ridge&learners=tree";
    let without = serde_json::to_value(super::report(scenario, 1)).unwrap();
    for (share, keys) in [(1.0, ""), (0.5, "&detail=fragile")] {
        let mut session = failing(share, &format!("{scenario},fragile{keys}")).session();
        work(&mut session);
        let result = serde_json::to_value(session.result()).unwrap();
        let (evaluation, status) = (&result["evaluation"], session.status());
        assert!(status.done && status.failure.is_none() && evaluation["complete"] == true);
        let (failed, others) = evaluation["ranking"].as_array().unwrap().split_last().unwrap();
        assert!(failed["name"] == "fragile" && failed["estimate"]["value"].is_null());
        assert_eq!(others, without["evaluation"]["ranking"].as_array().unwrap());
        assert_eq!(evaluation["best"], without["evaluation"]["best"]);
        assert!(session.warnings()[0].kind == "failure" && session.warnings()[0].text.contains(MESSAGE));
        assert_eq!(session.describe("predictions").summary.contains(MESSAGE), !keys.is_empty());
        assert!(session.held_out_csv().unwrap().starts_with("row,repeat,fold,foodexp,ridge,tree,mean"));
        assert!(matches!(all_fitted(&session.schedule), Err(Failure::Work(why)) if why.contains(MESSAGE)));
    }
}

#[test]
fn a_result_whose_new_run_fails_is_not_contradicted() {
    let scenario = "learner=fragile&k=2&n=5&trials=20";
    let (saved, link) = (super::report(failing(0.0, scenario), 1), failing(1.0, scenario));
    let marking =
        Marking::read(&serde_json::json!(saved).to_string(), USUAL_SECONDS, &link.supplied).unwrap();
    let mut schedule = Schedule::new(&link.supplied);
    assert!(settle(&mut schedule, 1, |view| marking.mark(view)).is_err());
    let mark = marking.mark(&View::new(&schedule));
    assert!(mark.verdict == Verdict::NotChecked && mark.why.contains(MESSAGE), "{mark:?}");
}
