//! Tests that span the engine's modules. They are mounted inside the crate, which keeps its items private.

mod agreement;
mod bias_variance;
mod boosting;
mod boundary;
mod calibration;
mod claims;
mod closed_forms;
mod compare;
mod contracts;
mod curves;
mod decisions;
mod dependent_problems;
mod docs;
mod errors;
mod evaluate;
mod evaluate_clean;
mod evaluate_coverage;
mod evaluate_defaults;
mod evaluate_figures;
mod evaluate_sources;
mod evaluate_tables;
mod evaluate_tuning;
mod evaluate_work;
mod exponential;
mod exports;
mod extending;
mod failures;
mod figure_controls;
mod figures;
mod formatter;
mod formulas;
mod intervals;
mod lanes;
mod leaks;
mod learners;
mod linear_learners;
mod link;
mod marking;
mod nested;
mod nfl;
mod nfl_figures;
mod offers;
mod one_loop;
mod presets;
mod readings;
mod reconcile;
mod references;
mod release;
mod robustness;
mod rounding;
mod saved_tables;
mod scenarios;
mod schedule;
mod session;
mod settings;
mod simd;
mod splits;
mod splitters;
mod supplied_learners;
mod table_draws;
mod table_files;
mod table_findings;
mod table_learners;
mod table_readings;
mod table_targets;
mod table_verdicts;
mod terms;
mod tuning;
mod typescript;
mod workbooks;

use crate::cli::settle;
use crate::figure::chart::Figure;
use crate::figure::{Context, FigureKind};
use crate::problem::{Hypothesis, TrueError};
use crate::resample::Splits;
use crate::sample::Sample;
use crate::scenario::{Form, Query};
use crate::schedule::{Report, Run, Schedule, View};
use crate::session::Session;
use crate::study::Experiment;
use crate::study::{CrossValidation, CrossValidationSettings, Simulation, Study};
use crate::tally::{Estimate, Estimates};
use crate::validate::Folds;
use link::Link;
use proptest::test_runner::{Config, RngSeed};

/// Two values agree when they differ by at most this many combined standard errors.
pub const TOLERANCE: f64 = 4.5;

pub fn checked(scenario: impl Into<Link>) -> Result<Experiment, String> {
    scenario.into().checked()
}

pub fn simulation<S: Simulation>(scenario: &str) -> Box<S> {
    let Study::Simulation(simulation) = experiment(scenario).study else { panic!("not a simulation") };
    (simulation as Box<dyn std::any::Any>).downcast().unwrap()
}

/// Tests spell names out, as a program that reads a Result does.
impl std::ops::Index<&str> for Estimates {
    type Output = Estimate;
    fn index(&self, name: &str) -> &Estimate {
        &self.0.iter().find(|named| named.name == name).unwrap_or_else(|| panic!("no {name}")).estimate
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new(&Default::default())
    }
}

impl Session {
    pub fn headline(&mut self) -> crate::figure::Headline {
        self.look("", |_, context| context.headline())
    }
}

/// Most tests are of simulations.
impl std::ops::Deref for Study {
    type Target = dyn Simulation;
    fn deref(&self) -> &Self::Target {
        self.simulation().expect("a simulation")
    }
}

impl std::ops::DerefMut for Study {
    fn deref_mut(&mut self) -> &mut Self::Target {
        let Study::Simulation(simulation) = self else { panic!("not a simulation") };
        &mut **simulation
    }
}

pub fn experiment(scenario: impl Into<Link>) -> Experiment {
    let link = scenario.into();
    link.checked().unwrap_or_else(|message| panic!("{link}: {message}"))
}

pub fn model(scenario: impl Into<Link>) -> CrossValidation {
    let scenario = scenario.into();
    let query = Query::parse(&scenario.text).unwrap();
    let mut form = Form::new(&query, &scenario.supplied);
    let model = CrossValidationSettings::keys(&mut form).build();
    assert_eq!(form.finish().refusal(), None, "{scenario}");
    model
}

/// The scenario's simulation, as its own type.
pub fn study<S: crate::study::Simulation>(scenario: &str) -> Box<S> {
    let crate::study::Study::Simulation(simulation) = experiment(scenario).study else {
        panic!("{scenario}")
    };
    (simulation as Box<dyn std::any::Any>).downcast().unwrap_or_else(|_| panic!("{scenario}"))
}

/// A fit that has seen nothing but these examples.
pub fn fitted(model: &mut CrossValidation, train: &Sample) -> Hypothesis {
    model.validator.prepare(train, 0, 0);
    model.validator.fit(train.all()).unwrap();
    std::mem::take(&mut model.validator.hypothesis)
}

/// Validation by its definition: each training set is copied out, and fitted afresh.
pub fn refit_each(model: &mut CrossValidation, sample: &Sample, splits: &Splits) -> Folds {
    let (mut folds, mut train, loss) = (Folds::default(), Sample::default(), model.validator.loss);
    folds.start(sample.len());
    let undrawn = model.problem.undrawn(sample);
    let mut mean_losses = vec![0.0; undrawn.as_ref().map_or(0, Sample::len)];
    for split in splits.iter() {
        train.gather(sample, &sample.subset(split.train).rows());
        let fit = fitted(model, &train);
        let losses = fit.losses(sample, loss);
        split.test.iter().for_each(|&row| folds.losses[row as usize] = losses[row as usize]);
        folds.truths.push(model.problem.true_error(&fit, loss, sample));
        for (mean, own) in mean_losses.iter_mut().zip(undrawn.iter().flat_map(|rows| fit.losses(rows, loss)))
        {
            *mean += own / splits.len() as f64;
        }
    }
    folds.mean_truth_variance = undrawn.map_or(0.0, |_| TrueError::of_losses(&mean_losses).variance);
    folds.score_losses(splits);
    let refit = fitted(model, sample);
    folds.refit = model.problem.true_error(&refit, loss, sample);
    folds
}

pub fn cross_validated(model: &mut CrossValidation, sample: &Sample, splits: &Splits) -> Folds {
    let mut folds = Folds::default();
    model.validator.cross_validate(&*model.problem, sample, splits, [0, 0], &mut folds).unwrap();
    folds
}

/// Every number of an outcome, with −1 where there is none.
pub fn all_numbers(folds: &Folds) -> Vec<f64> {
    let truths = folds
        .truths
        .iter()
        .chain([&folds.refit])
        .flat_map(|truth| [truth.rate, truth.unseen, truth.variance]);
    let all =
        folds.losses.iter().chain(&folds.scores).copied().chain(truths).chain([folds.mean_truth_variance]);
    all.map(|number| if number.is_nan() { -1.0 } else { number }).collect()
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn report(scenario: impl Into<Link>, threads: usize) -> Report {
    let experiment = experiment(scenario);
    settle(&mut Schedule::new(&experiment.supplied), threads, |view| Report::of(&experiment, view)).unwrap()
}

/// What `look` makes of a scenario's finished run.
pub fn on_run<T>(scenario: &str, look: impl Fn(&Run) -> T) -> T {
    let experiment = experiment(scenario);
    let finished =
        |view: &View| Context::new(&experiment, view).main().filter(|run| run.is_complete()).map(&look);
    settle(&mut Schedule::default(), 2, finished).unwrap().unwrap()
}

/// One of a scenario's figures, once its runs have finished.
pub fn figure(scenario: &str, name: &str) -> Figure {
    let experiment = experiment(scenario);
    let kind = FigureKind::named(&experiment, name).unwrap();
    settle(&mut Schedule::default(), 2, |view| kind.figure(&Context::new(&experiment, view)))
        .unwrap()
        .unwrap()
}

/// Does a session's jobs until it has none.
pub fn work(session: &mut Session) {
    while let Some(job) = session.next_job(20.0) {
        session.accept(job.work(&session.schedule.supplied).unwrap());
    }
}

pub fn estimates(scenario: impl Into<Link>) -> Estimates {
    report(scenario, 2).estimates
}

#[track_caller]
pub fn assert_agrees(what: &str, estimate: &Estimate, expected: f64, expected_se: f64) {
    let (value, se) = estimate.pair().unwrap_or_else(|| panic!("{what}: {estimate:?}"));
    // The last term is for values that are exact but for rounding.
    let allowed = TOLERANCE * se.hypot(expected_se) + 1e-12 * expected.abs();
    assert!(
        (value - expected).abs() <= allowed,
        "{what}: {value} ± {se}, expected {expected} ± {expected_se}"
    );
}

/// Checks every case of a reference file, at `share` of its own number of trials.
pub fn assert_references(json: &str, share: f64) {
    assert_cases(serde_json::from_str(json).unwrap(), share);
}

/// The same for one lab's cases of practice.json.
pub fn assert_practice_references(lab: &str, share: f64) {
    let mut cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../fixtures/practice.json")).unwrap();
    cases.retain(|case| case["scenario"].as_str().unwrap().starts_with(&format!("lab={lab}&")));
    assert_cases(cases, share);
}

fn assert_cases(cases: Vec<serde_json::Value>, share: f64) {
    assert!(!cases.is_empty());
    for case in cases {
        let trials = (case["trials"].as_f64().unwrap() * share).round();
        let scenario = format!("{}&trials={trials}", case["scenario"].as_str().unwrap());
        let measured = estimates(&scenario);
        for (name, reference) in case["estimates"].as_object().unwrap() {
            let [value, se] = ["value", "se"].map(|field| reference[field].as_f64().unwrap());
            assert_agrees(&format!("{name} of {scenario}"), &measured[name], value, se);
        }
    }
}
