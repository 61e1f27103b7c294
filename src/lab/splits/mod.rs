//! How far is each way of estimating the error from the true error of the final model?

mod estimates;
pub mod figures;
pub mod names;
mod presets;
pub mod ranking;
mod scene;
mod script;
mod settings;
mod trial;

pub use scene::{SchemeView, SplitsScene, Turn};

use crate::learner::Fallible;
use crate::learner::cost::{BRANCH, STEP};
use crate::problem::Problem;
use crate::resample::{Plan, SCHEMES, SchemeKind, SchemeScope};
use crate::scenario::params;
use crate::study::{Lab, Replay, Scene, Section, Simulation, SimulationSetup, Subject};
use crate::tally::{Estimates, Family, Quantity, Tally};
use crate::validate::Validator;
use estimates::Records;
use std::ops::Range;
use trial::Workspace;

pub static LAB: Lab = Lab {
    name: "splits",
    title: "Splits",
    question: "How should I split my data?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: Section::Practice,
    default_trials: 2e4,
    axis: None,
    keys: settings::keys,
};

/// This many trials keep a row, to be drawn: the truth, then each scheme's score.
const DRAWN_TRIALS: u64 = 400;

/// One of the schemes that are compared, with its keys.
pub struct ComparedScheme {
    pub kind: &'static SchemeKind,
    pub plan: Plan,
    /// The kind's own, with the scenario's k.
    pub title: String,
    pub in_words: String,
}

impl ComparedScheme {
    fn new(kind: &'static SchemeKind, scope: &SchemeScope) -> Self {
        let folds = scope.value(params::K).map_or("k-fold".to_owned(), |k| format!("{k}-fold"));
        let [title, in_words] = [kind.title, kind.in_words].map(|text| text.replace("k-fold", &folds));
        Self { kind, plan: (kind.plan)(scope), title, in_words }
    }

    #[inline(never)]
    pub fn quantity(&self, family: Family) -> Quantity {
        family.of(self.kind.name, self.kind.in_words)
    }
}

pub struct Splitting {
    pub setup: SimulationSetup,
    pub problem: Box<dyn Problem>,
    pub validator: Validator,
    pub scope: SchemeScope,
    pub methods: Vec<ComparedScheme>,
    /// The one whose splits and scores are drawn.
    pub shown: usize,
    workspace: Workspace,
}

impl Splitting {
    /// The truth and one scheme's score, in each of the first trials.
    pub fn kept(&self, tally: &Tally, method: usize) -> Vec<[f64; 2]> {
        let rows = tally.rows.chunks_exact(1 + self.methods.len());
        rows.map(|row| [row[0], row[1 + method]]).filter(|pair| !(pair[0] + pair[1]).is_nan()).collect()
    }
}

impl Simulation for Splitting {
    fn cost(&self) -> f64 {
        let (examples, validator) = (self.scope.examples, &self.validator);
        let splitting = |plan: &Plan| {
            let each = validator.split_cost(examples, examples - plan.training as usize);
            plan.rounds as f64 * (BRANCH * examples as f64 + plan.splits as f64 * each)
        };
        let mut plans: Vec<_> = self.methods.iter().map(|method| &method.plan).collect();
        plans.dedup_by_key(|plan| plan.source);
        examples as f64 * (self.problem.draw_cost() + STEP)
            + validator.preparing_cost(examples)
            + validator.split_cost(examples, 0)
            + examples as f64 * validator.learner.cost(examples as f64, 0.0).predicting
            + validator.truth_cost(&*self.problem, examples)
            + plans.into_iter().map(splitting).sum::<f64>()
            + (SCHEMES.len() * SCHEMES.len()) as f64 * STEP
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (mut records, mut scores, mut rows) = (Records::new(self.methods.len()), Vec::new(), Vec::new());
        for trial in trials {
            let truth = self.trial(seed, trial, &mut scores)?;
            records.push(truth, &scores);
            if trial < DRAWN_TRIALS {
                rows.push(truth.rate);
                rows.extend_from_slice(&scores);
            }
        }
        Ok(Tally { groups: records.finish(), rows })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        estimates::of(self, tally)
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        Ok(Scene::new(self.scene(seed, request.trial)?))
    }

    fn subject(&self) -> Option<Subject<'_>> {
        let validators = std::slice::from_ref(&self.validator);
        Some(Subject { problem: &*self.problem, validators, training: self.scope.examples })
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let mut about = vec![(
            "What is measured",
            "Each ⟦trial⟧ draws a new data set of m examples, and each method estimates the ⟦learner⟧’s error from it. \
             The simulation also knows the ⟦true error⟧ of the ⟦final model|refitted⟧, which is trained on all m \
             examples. A method’s ⟦bias⟧ is the average of estimate − true error, and its spread is the standard \
             deviation of that difference. Its typical distance from the true error is the root mean square, \
             √(bias² + spread²). A number after ± is one ⟦standard error⟧.",
        )];
        about.extend(self.setup.about(&*self.problem));
        about.extend(self.methods.iter().map(|method| (method.kind.title, method.kind.does)));
        about
    }
}
