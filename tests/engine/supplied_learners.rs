//! A learner that is supplied at run time works wherever a built-in one would.

use super::link::Link;
use super::{assert_agrees, estimates, experiment, report};
use crate::learner::{Algorithm, Cost, Fallible, Learner, LearnerSpec, SuppliedLearner, ridge, tree};
use crate::problem::{Domain, Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, Subset, Task};
use crate::scenario::{Param, Query, params};
use crate::supplied::Supplied;
use std::sync::Arc;

/// A built-in learner whose type is hidden, so that no fast path knows it.
struct Foreign {
    learner: Box<dyn Learner>,
    hides_fits: bool,
}

struct Opaque(Hypothesis);

impl Predictor for Opaque {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let mut own = Vec::new();
        self.0.predict(inputs, &mut own);
        predictions.append(&mut own);
    }
}

impl Learner for Foreign {
    fn prepare(&mut self, sample: &Sample) {
        self.learner.prepare(sample);
    }

    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.learner.fit(train, stream, hypothesis)?;
        if self.hides_fits {
            *hypothesis = Hypothesis::Other(Box::new(Opaque(std::mem::take(hypothesis))));
        }
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        self.learner.cost(examples, left_out)
    }
}

/// `key` stands for the built-in learner's `own` key.
fn copy_of(algorithm: Algorithm, own: Param, key: &'static str, hides_fits: bool) -> SuppliedLearner {
    SuppliedLearner {
        name: "mine".into(),
        title: "My learner".into(),
        predicts: algorithm.predicts(),
        domains: algorithm.domains().into(),
        traits: Vec::new(),
        hyperparameters: vec![Param { key, ..own }.into()],
        factory: Box::new(move |values, scope| {
            let spec =
                LearnerSpec { algorithm: algorithm.clone(), scope, values: Query::default(), inputs: None };
            Box::new(Foreign { learner: spec.with(own.key, values.number(key)).build(), hides_fits })
        }),
    }
}

fn my_tree() -> SuppliedLearner {
    copy_of(Algorithm::BuiltIn(&tree::KIND), params::DEPTH, "max_depth", false)
}

fn with(learner: SuppliedLearner) -> Link {
    let mut link = Link::default();
    link.supplied.add_learner(learner).unwrap();
    link
}

#[test]
fn a_fit_of_no_known_form_has_the_bias_and_variance_of_the_known_one() {
    let link = with(copy_of(Algorithm::BuiltIn(&ridge::KIND), params::LAMBDA, "alpha", true));
    for keys in ["problem=linear&rho=0.5&active=2", "problem=curve&noise=0.5"] {
        let [mine, built_in] = ["learner=mine", "learner=ridge&tune=lambda"].map(|learner| {
            // With no degree among its keys, the copy fits degree 0 on the curve.
            let degree = if learner.contains("ridge") && keys.contains("curve") { "&degree=0" } else { "" };
            let scenario =
                format!("lab=tuning&{learner}&{keys}{degree}&values=0.01,1&k=2&inner=2&trials=200");
            report(link.at(&scenario), 1).candidates.unwrap()
        });
        for (mine, built_in) in mine.iter().zip(&built_in) {
            for name in ["bias2", "variance"] {
                assert_agrees(
                    &format!("{name} of {keys}"),
                    &mine.estimates[name],
                    built_in.estimates[name].position().unwrap(),
                    0.0,
                );
            }
        }
    }
}

#[test]
fn a_copy_of_a_built_in_learner_gives_its_estimates_in_every_lab() {
    let link = with(my_tree());
    for keys in [
        "lab=variance&problem=curve&k=3&n=6&learner=LEARNER&KEY=2",
        "lab=stability&data=engel&k=3&n=6&learner=LEARNER&KEY=2",
        "lab=intervals&k=3&n=6&learner=LEARNER",
        "lab=splits&problem=groups&m=20&k=2&learner=LEARNER&KEY=1",
        "lab=tuning&data=penguins&m=20&k=2&inner=2&learner=LEARNER&tune=KEY&values=1,3",
        "lab=compare&problem=curve&m=20&k=2&repeats=2&a.learner=LEARNER&a.KEY=1&b.learner=LEARNER&b.KEY=3",
    ] {
        let run = |name, key| {
            estimates(link.at(&keys.replace("LEARNER", name).replace("KEY", key)).and("trials=8"))
        };
        let (mine, built_in) = (run("mine", "max_depth"), run("tree", "depth"));
        let mut compared = 0;
        for named in &mine.0 {
            // Bounds from theory are known only for the built-in one.
            if let Some((own, other)) = named.estimate.position().zip(built_in[&named.name].position()) {
                assert!(
                    (own - other).abs() <= 1e-9 * other.abs() + 1e-12,
                    "{keys}: {} {own} {other}",
                    named.name
                );
                compared += 1;
            }
        }
        assert!(compared >= 4, "{keys}");
    }
}

#[test]
fn a_model_of_any_form_can_be_shown_half_of_the_inputs() {
    let link = with(copy_of(Algorithm::BuiltIn(&ridge::KIND), params::LAMBDA, "alpha", true));
    let keys =
        "lab=compare&problem=linear&dim=4&m=20&k=2&repeats=1&trials=40&a.inputs=second&b.learner=ridge";
    let [mine, built_in] =
        ["mine", "ridge"].map(|name| estimates(link.at(&format!("{keys}&a.learner={name}"))));
    assert_agrees("scores", &mine["score_difference"], built_in["score_difference"].pair().unwrap().0, 0.0);
    assert_agrees("true error", &mine["error_rate_a"], built_in["error_rate_a"].pair().unwrap().0, 0.0);
}

#[test]
fn it_is_ranked_and_tuned_on_a_table() {
    let link = with(my_tree());
    let score = |keys: &str, name: &str| {
        let result = report(link.at(&format!("lab=evaluate&data=engel&k=3&{keys}")), 2);
        let ranking = serde_json::to_value(result).unwrap()["evaluation"]["ranking"].take();
        let model = ranking.as_array().unwrap().iter().find(|model| model["name"] == name).unwrap();
        model["estimate"]["value"].as_f64().unwrap()
    };
    assert_eq!(score("learners=mine&depth=1", "mine"), score("learners=tree&depth=3", "tree"));
    assert_eq!(
        score("learners=&learner=mine&tune=max_depth&values=1,2", "mine"),
        score("learners=&learner=tree&tune=depth&values=1,2", "tree")
    );
}

#[test]
fn it_is_offered_only_where_it_suits_and_its_keys_are_checked() {
    let link = with(SuppliedLearner {
        predicts: Task::Numbers,
        domains: vec![Domain::Curve, Domain::Table],
        ..my_tree()
    });
    assert_eq!(experiment(link.at("learner=mine&sweep=max_depth")).scenario.text("problem"), "curve");
    assert!(!experiment(link.at("lab=evaluate&data=moons")).scenario.text("learners").contains("mine"));
    for (keys, key) in [("problem=linear", "problem"), ("max_depth=1.5", "max_depth"), ("data=moons", "data")]
    {
        assert!(link.at(&format!("learner=mine&{keys}")).checked().err().unwrap().starts_with(key));
    }
    assert!(Link::from("learner=mine").checked().is_err());
    assert!(crate::python::script(&experiment(link.at("lab=splits&learner=mine"))).is_err());
}

#[test]
fn one_that_a_scenario_could_not_name_is_refused() {
    let with_key = |param: Param| SuppliedLearner { hyperparameters: vec![param.into()], ..my_tree() };
    for learner in [
        SuppliedLearner { name: "ridge".into(), ..my_tree() },
        SuppliedLearner { name: "a, b".into(), ..my_tree() },
        SuppliedLearner { domains: Vec::new(), ..my_tree() },
        SuppliedLearner { predicts: Task::Numbers, ..my_tree() },
        with_key(params::K),
        with_key(Param { key: "C", ..params::DEPTH }),
        with_key(params::DEPTH.default(-1.0)),
    ] {
        assert!(Supplied::default().add_learner(learner).is_err());
    }
}

#[test]
fn it_is_freed_with_the_last_experiment_that_uses_it() {
    let link = with(my_tree());
    let Some(Algorithm::Supplied(learner)) = link.supplied.algorithm("mine") else { panic!("not supplied") };
    let used = experiment(link.at("lab=compare&a.learner=mine"));
    drop((link, used));
    assert_eq!(Arc::strong_count(&learner), 1);
}
