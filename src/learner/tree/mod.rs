//! A decision tree of limited depth.

mod growth;
mod one_out;
mod runs;
mod trees;

use super::cost::{BRANCH, CALL, SORT, STEP};
use super::{Cost, Learner, LearnerKind, Scope, Sklearn, Trait};
use crate::learner::Fallible;
use crate::problem::{Domain, Hypothesis};
use crate::random::Stream;
use crate::sample::{Indices, Sample, Subset, Task};
use crate::scenario::params;
pub use growth::{Grower, ROUNDING, threshold_between};
use one_out::OneOut;
use runs::Runs;
pub use trees::{Node, Trees};

pub static KIND: LearnerKind = LearnerKind {
    name: "tree",
    title: "Decision tree",
    does: "Splits the examples in two by the value of one feature, and then splits each part again, up to \
           the chosen depth. In each final part it predicts the most common class or the mean value.",
    theory: "Kale, Kumar and Vassilvitskii prove nothing about trees. One changed example can move a split and \
             every split below it, so a tree is unstable. Their upper bound on the variance of cross-validation \
             holds for any learner, but for a tree it is too high to be useful.",
    domains: &[Domain::Threshold, Domain::Curve, Domain::Table],
    predicts: Task::Either,
    python: Sklearn {
        on_table: Some("DecisionTree(«depth»)"),
        at_zero: Some(("depth", "Dummy«Task»()")),
        ..Sklearn::new("DecisionTree«Task»(max_depth=«depth», random_state=0)")
    },
    traits: &[Trait::Unstable],
    keys: |form, _| _ = form.count(params::DEPTH),
    build: |values, scope| Box::new(Tree::new(values.count(params::DEPTH.key), scope)),
};

/// From this many examples, leaving one out is quicker by bounds than afresh.
const FEWEST_FOR_BOUNDS: usize = 256;

pub struct Tree {
    pub depth: usize,
    scope: Scope,
    grower: Grower,
    copies: Vec<u32>,
    /// On a line, the trees are turned into steps.
    on_line: (Trees, Vec<f64>),
    one_out: OneOut,
    runs: Runs,
    grows_over_runs: bool,
}

impl Tree {
    pub fn new(depth: usize, scope: Scope) -> Self {
        let (grower, copies, on_line, one_out, runs) = Default::default();
        Self { depth, scope, grower, copies, on_line, one_out, runs, grows_over_runs: false }
    }

    /// Makes a hypothesis of the trees that `grow` adds.
    pub fn plant(
        &mut self,
        hypothesis: &mut Hypothesis,
        grow: &mut dyn FnMut(&mut Grower, &mut Vec<u32>, &mut Trees),
    ) {
        let (on_table, (spare, cuts)) = (self.scope.domain == Domain::Table, &mut self.on_line);
        let trees = if on_table { hypothesis.other() } else { &mut *spare };
        trees.clear(self.scope.classes);
        grow(&mut self.grower, &mut self.copies, trees);
        if !on_table {
            spare.write_steps(cuts, hypothesis.steps());
        }
    }

    /// A forest's trees have no limit to their depth.
    fn is_alone_on_line(&self) -> bool {
        self.scope.domain != Domain::Table && self.depth != usize::MAX
    }

    fn uses_bounds(&self, examples: usize) -> bool {
        self.is_alone_on_line() && examples >= FEWEST_FOR_BOUNDS
    }

    fn inputs(&self, width: usize) -> usize {
        if self.depth == 0 { 1 } else { width }
    }
}

impl Learner for Tree {
    fn prepare(&mut self, sample: &Sample) {
        self.one_out.forget();
        self.grows_over_runs = self.is_alone_on_line() && self.runs.prepare(sample);
        if !self.grows_over_runs {
            self.grower.prepare(sample, self.inputs(sample.width));
        }
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let depth = self.depth;
        if let (Indices::AllBut(&[left_out]), true) = (train.indices, self.uses_bounds(train.sample.len())) {
            self.one_out.fit(train.sample, left_out, depth, hypothesis.steps());
        } else if self.grows_over_runs {
            self.runs.fit(train, depth, hypothesis.steps());
        } else {
            train.count(&mut self.copies);
            self.plant(hypothesis, &mut |grower, copies, trees| {
                grower.grow(train.sample, copies, depth, None, trees)
            });
        }
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let cells = examples * self.inputs(self.scope.width) as f64;
        let levels = (self.depth as f64).min(libm::log2(examples) + 2.0);
        let fitting = match left_out == 1.0 && self.uses_bounds(examples as usize) {
            true => CALL * (10.0 * levels + libm::pow(2.0, levels)),
            false if self.is_alone_on_line() => {
                let runs = if self.scope.classes == 0 { examples } else { 0.25 * examples };
                CALL * (1.0 + levels) + STEP * (left_out + runs * (2.0 + levels))
            }
            false => CALL * (1.0 + 4.0 * levels) + cells * STEP * (1.0 + 2.0 * levels),
        };
        Cost {
            preparing: cells * 2.0 * SORT,
            fitting,
            predicting: BRANCH * (2.0 + levels),
            integrating: CALL,
        }
    }
}
