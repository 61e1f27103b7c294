//! What if a step comes before the split? The inputs say nothing about the label, so the truth is exactly ½.

pub mod figures;
mod noise;
mod presets;
mod projection;
mod scene;
mod script;
mod settings;
mod simd;
pub mod trial;

pub use scene::{Dot, LeakScene, Validation};

use crate::learner::cost::STEP;
use crate::learner::knn::search::Search;
use crate::learner::{Fallible, LearnerSpec, Pipeline};
use crate::metric::Loss;
use crate::scenario::{link_to, params};
use crate::step::{Encode, Oversample, Select, SignedLabels, Step};
use crate::study::{Lab, Replay, Scene, Section, Simulation};
use crate::tally::{Estimates, KEPT_TRIALS, Tally, quantities, record};
use crate::validate::Validator;
use std::ops::Range;
use trial::{Draw, StepOrder};

pub static LAB: Lab = Lab {
    name: "leaks",
    title: "Leaks",
    question: "What if I preprocess before splitting?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: Section::Practice,
    default_trials: 5e3,
    axis: Some("dim"),
    keys: settings::keys,
};

pub const TRUTH: f64 = 0.5;
pub const LEAKS: [(&str, &str); 3] = [
    ("select", "Select features"),
    ("oversample", "Oversample a rare class"),
    ("scale", "Standardise inputs"),
];

quantities! { Quantity:
    SCORE_OUTSIDE = "score_outside", "CV error with the step done before splitting";
    SCORE_INSIDE = "score_inside", "CV error with the step done on each training set";
    INSIDE_MINUS_OUTSIDE = "inside_minus_outside", "The second CV error minus the first";
}

record! { Scores { outside, inside } }

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leak {
    Select {
        keep: usize,
    },
    /// The first `rare` examples are the rare class.
    Oversample {
        rare: usize,
        copies: usize,
    },
    Scale,
}

#[derive(Clone, Copy, Debug)]
pub struct LeakDesign {
    pub leak: Leak,
    pub m: usize,
    pub dim: usize,
    pub k: usize,
}

impl LeakDesign {
    pub fn step(self) -> Box<dyn Step> {
        match self.leak {
            Leak::Select { keep } => Box::new(Select { keep, inputs: self.dim }),
            Leak::Oversample { copies, .. } => Box::new(Oversample { copies }),
            Leak::Scale => Box::new(Encode { is_text: vec![false; self.dim] }),
        }
    }

    /// How many rows are split.
    pub fn rows(self, order: StepOrder) -> usize {
        match (self.leak, order) {
            (Leak::Oversample { rare, copies }, StepOrder::Outside) => self.m + rare * (copies - 1),
            _ => self.m,
        }
    }

    /// False if the step does nothing, so that doing it before the split cannot matter.
    pub fn has_step(self) -> bool {
        match self.leak {
            Leak::Select { keep } => keep < self.dim,
            Leak::Oversample { copies, .. } => copies > 1,
            Leak::Scale => true,
        }
    }

    /// How many inputs the learner sees.
    pub fn inputs_used(self) -> usize {
        if let Leak::Select { keep } = self.leak { keep } else { self.dim }
    }

    /// Rows past the first m are copies of the rare examples.
    pub fn example_of(self, row: usize) -> usize {
        match self.leak {
            Leak::Oversample { rare, .. } if row >= self.m => (row - self.m) % rare,
            _ => row,
        }
    }

    pub fn copies_of(self, example: usize) -> usize {
        match self.leak {
            Leak::Oversample { rare, copies } if example < rare => copies,
            _ => 1,
        }
    }
}

pub struct Leaks {
    pub design: LeakDesign,
    pub spec: LearnerSpec,
    /// For each [`StepOrder`]: the learner alone, and in a pipeline after the step.
    pub validators: [Validator; 2],
    pub fast: Option<simd::Neighbours>,
    draw: Draw,
}

impl Leaks {
    fn new(design: LeakDesign, spec: LearnerSpec) -> Self {
        let validators = [Vec::new(), vec![design.step()]].map(|mut steps| {
            steps.extend((spec.scope.classes == 0).then(|| Box::new(SignedLabels) as _));
            Validator::new(spec.algorithm.clone(), Pipeline::of(steps, spec.build()), Loss::ZeroOne)
        });
        let fast = validators[0].learner.as_kind().map(|search: &Search| simd::Neighbours::new(search.t));
        Self { design, spec, validators, fast, draw: Draw::default() }
    }
}

/// Each of the first trials' scores: outside, and inside.
pub fn kept_scores(tally: &Tally) -> &[[f64; 2]] {
    tally.rows.as_chunks().0
}

impl Simulation for Leaks {
    fn cost(&self) -> f64 {
        let LeakDesign { m, dim, k, .. } = self.design;
        let plain = |(validator, order): (&Validator, StepOrder)| {
            let rows = self.design.rows(order);
            (m * dim) as f64 * STEP + validator.preparing_cost(rows) + validator.round_cost(rows, k)
        };
        let scoring = match &self.fast {
            Some(fast) => fast.cost(self.design),
            None => self.validators.iter().zip(StepOrder::BOTH).map(plain).sum(),
        };
        (m * dim) as f64 * STEP + scoring
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (mut recorder, mut rows) = (Scores::recorder(), Vec::new());
        for trial in trials {
            let [outside, inside] = self.scores(seed, trial)?;
            recorder.push(Scores { outside, inside });
            if trial < KEPT_TRIALS {
                rows.extend([outside, inside]);
            }
        }
        Ok(Tally { groups: vec![recorder.finish()], rows })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let (Scores { outside, inside }, mut estimates) = (Scores::means(tally), Estimates::default());
        estimates.add(SCORE_OUTSIDE, outside.estimate().cautioned_if_constant());
        estimates.add(SCORE_INSIDE, inside.estimate().cautioned_if_constant());
        estimates.add(INSIDE_MINUS_OUTSIDE, (&inside - &outside).estimate());
        estimates
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        self.scene(seed, request.trial).map(Scene::new)
    }

    fn has_converged(&self) -> bool {
        self.validators.iter().all(|validator| validator.learner.has_converged())
    }

    fn axis(&self) -> Option<&'static str> {
        matches!(self.design.leak, Leak::Oversample { .. }).then_some(params::COPIES.key)
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let step = match self.design.leak {
            Leak::Select { .. } => (
                "Selecting features",
                "This step keeps the inputs that are most correlated with the label. Among many useless inputs, some \
                 are correlated with the label by chance. If the test rows helped to choose them, the chosen inputs \
                 also seem to work on the test rows.",
            ),
            Leak::Oversample { .. } => (
                "Oversampling",
                "This step repeats each row of the rare class. If it is done before splitting, copies of a test row \
                 end up in the training set. The CV error here is the average of the two classes’ error rates. Even \
                 without the leak it can be a little above 50%, because testing a row leaves its class with one \
                 training row fewer.",
            ),
            Leak::Scale => (
                "Standardising",
                "This step gives every input a mean of 0 and a standard deviation of 1. It does not use the labels, \
                 so almost nothing can ⟦leak⟧. Doing it on each training set is still the safe habit.",
            ),
        };
        vec![
            (
                "What is measured",
                "Each ⟦trial⟧ draws m examples whose inputs are pure noise. No model can do better than guessing, so \
                 the ⟦true error⟧ is exactly 50%. The ⟦learner⟧ is cross-validated twice. First the preprocessing step is \
                 done once on all the examples, before splitting. Then it is done separately on each training set. \
                 A number after ± is one ⟦standard error⟧.",
            ),
            step,
            (self.validators[0].algorithm.title(), self.validators[0].algorithm.does()),
            (
                "Other leaks",
                concat!(
                    "Information can also leak without any preprocessing. This happens when random folds put ",
                    link_to!("one patient in both training and test", "lab=splits&problem=groups"),
                    ", or ",
                    link_to!("future rows in the training set", "lab=splits&problem=series"),
                    "."
                ),
            ),
        ]
    }
}
