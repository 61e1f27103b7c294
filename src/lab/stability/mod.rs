//! How much does a learner's loss change when one training example is replaced?

pub mod figures;
mod ladder;
mod notions;
mod presets;
mod redraw;
mod settings;

pub use notions::{DELTAS, Notion, Tail};

use crate::learner::Fallible;
use crate::problem::{Class, Stage, TrueError};
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use crate::study::gen_errors::LossEstimates;
use crate::study::replacement::{ADDED, REMOVED, Replacement};
use crate::study::{
    CrossValidation, DISJOINT_EVERY, Lab, Replay, SHOWN_EXAMPLES, Scene, Simulation, Subject,
};
use crate::tally::{Estimate, Estimates, KEPT_TRIALS, Measured, Tally, names, record};
use ladder::{Conditional, Ladder};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "stability",
    title: "Stability",
    question: "How much does one example matter?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: None,
    section: crate::study::Section::Papers,
    default_trials: 2e4,
    axis: None,
    keys: settings::keys,
};

const PROBES: usize = 256;
/// The proof's nested variances are measured on one trial in this many.
const LADDER_EVERY: u64 = 8;

record! { Replaced { beta, gamma, mean_abs, squared_move, spread, steele, error_rate } }
record! { Extreme { change } }
record! { Disjoint { var_error_rate } }

pub struct Stability {
    pub model: CrossValidation,
    replacement: Replacement,
    test: Sample,
    ladder: Ladder,
}

impl Stability {
    /// Each test example's loss before and after.
    fn test_losses(&self) -> impl Iterator<Item = (f64, f64)> {
        let validator = &self.model.validator;
        let [before, after] = [&self.replacement.before, &validator.hypothesis]
            .map(|fit| fit.losses(&self.test, validator.loss));
        before.into_iter().zip(after)
    }

    /// On a fresh fold: the loss's variance given the first fit, and Steele's term n/2·(gen − gen′)².
    fn score_test_fold(&self, error_rates: [f64; 2]) -> [f64; 2] {
        let (mut spread, mut shift, n) = (0.0, 0.0, self.test.len() as f64);
        for (before, after) in self.test_losses() {
            spread += (before - error_rates[0]) * (before - error_rates[0]);
            shift += (before - error_rates[0]) - (after - error_rates[1]);
        }
        [spread / n, 0.5 * shift * shift / n]
    }

    /// Half the squared difference between the true errors of fits to two training sets that share no row of the table.
    fn disjoint_fits(&mut self, seed: u64, trial: u64) -> Fallible<Disjoint> {
        let CrossValidation { validator, problem, sizes, .. } = &mut self.model;
        let mut stream = Stream::new(seed, trial, Purpose::Examples);
        problem.draw(&mut stream, 2 * sizes.training(), &mut self.test);
        let (undrawn, rows) = (problem.undrawn(&self.test).unwrap_or_default(), self.test.all().rows());
        let mut train = Sample::default();
        let [first, second] = <[&[u32]; 2]>::from(rows.split_at(sizes.training())).map(|half| {
            train.gather(&self.test, half);
            validator.prepare(&train, stream.bits(), 0);
            validator.fit(train.all())?;
            Ok(validator.losses_on(&undrawn).to_vec())
        });
        Ok(Disjoint {
            var_error_rate: 0.5 * TrueError::of_difference(&first?, &second?).squared_distance(0.0),
        })
    }

    /// Test examples for a picture, none of which was trained on.
    fn draw_probes(&mut self, stream: &mut Stream) {
        let Some(undrawn) = self.model.problem.undrawn(&self.replacement.examples) else {
            return self.model.problem.draw(stream, PROBES, &mut self.test);
        };
        let (mut rows, count) = (undrawn.all().rows(), PROBES.min(undrawn.len()));
        stream.shuffle(&mut rows, count);
        self.test.gather(&undrawn, &rows[..count]);
    }
}

impl Simulation for Stability {
    fn cost(&self) -> f64 {
        let sampled = self.model.sizes.n as f64 * self.model.problem.draw_cost();
        let disjoint = if self.model.problem.estimates_truth() { 2.0 * self.model.fit_cost() } else { 0.0 };
        Replacement::cost(&self.model, PROBES)
            + sampled
            + Ladder::cost(&self.model) / LADDER_EVERY as f64
            + disjoint / DISJOINT_EVERY as f64
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (mut each, mut largest, mut nested) =
            (Replaced::recorder(), Extreme::recorder(), Conditional::recorder());
        let (mut rows, mut disjoint) = (Vec::new(), Disjoint::recorder());
        for trial in trials {
            let mut stream = self.replacement.draw(&self.model, seed, trial);
            let change = self.replacement.measure(&mut self.model, &mut stream, PROBES)?;
            let ([beta, gamma], [before, after]) = (change.stabilities(), change.error_rates);
            let [spread, steele] = match change.loss_variance {
                // The undrawn rows give the expected values of both terms.
                Some(variance) => [variance, gamma / 2.0],
                None => {
                    self.model.problem.draw(&mut stream, self.model.sizes.n, &mut self.test);
                    self.score_test_fold(change.error_rates)
                }
            };
            let moved = before - after;
            let (mean_abs, squared_move) = (change.gap.mean_abs, moved * moved - change.move_variance);
            each.push(Replaced { beta, gamma, mean_abs, squared_move, spread, steele, error_rate: before });
            largest.push(Extreme { change: change.gap.max });
            if trial < KEPT_TRIALS {
                rows.extend([change.gap.max, change.gap.mean_abs, moved.abs()]);
            }
            if trial.is_multiple_of(LADDER_EVERY) {
                nested.push(self.ladder.measure(&mut self.model, seed, trial)?);
            }
            if self.model.problem.estimates_truth() && trial.is_multiple_of(DISJOINT_EVERY) {
                disjoint.push(self.disjoint_fits(seed, trial)?);
            }
        }
        Ok(Tally { groups: vec![each.finish(), largest.finish(), nested.finish(), disjoint.finish()], rows })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let Replaced { beta, gamma, mean_abs, squared_move, spread, steele, error_rate } =
            Replaced::means(tally);
        let Conditional { covariance, root, correction, by_training, by_test } = Conditional::means(tally);
        let var_gen_1 = &spread / self.model.sizes.n as f64;
        let rung = |variance: &Measured| (variance.sqrt() * var_gen_1.sqrt()).estimate();

        let var_error_rate = match self.model.problem.estimates_truth() {
            true => Disjoint::means(tally).var_error_rate.estimate(),
            false => error_rate.variance(),
        };

        let mut list = LossEstimates::new(&self.model, &error_rate);
        list.add(names::BETA, &beta, beta.estimate());
        list.add(names::GAMMA, &beta, gamma.estimate());
        list.add(names::MEAN_ABS_CHANGE, &beta, mean_abs.estimate());
        list.add(names::ERROR_RATE_CHANGE, &beta, squared_move.estimate());
        list.add_error(names::ERROR_RATE, &error_rate);
        list.add(names::VOLATILITY, &spread, spread.estimate().plus(&var_error_rate));
        list.add(names::LOSS_VARIANCE, &spread, spread.estimate());
        list.add(names::VAR_ERROR_RATE, &spread, var_error_rate);
        list.add(names::VAR_GEN_1, &spread, var_gen_1.estimate());
        list.add(names::COV_12, &by_training, covariance.estimate());
        list.add(names::VAR_BY_TRAINING, &by_training, by_training.estimate());
        list.add(names::STEELE_BOUND, &steele, steele.estimate());
        let uniform = Estimate::sampled_maximum(Extreme::means(tally).change.largest());
        list.estimates.add(names::UNIFORM_LOWER_BOUND, uniform);

        let mut inner = root.estimate();
        if correction.value.abs() > 0.1 * root.value {
            inner = inner.cautioned("changes are so rare that this square root is likely too low");
        }
        list.add(names::RUNG_INNER, &by_training, inner);
        list.add(names::RUNG_OUTER, &by_training, (by_training.sqrt() * by_test.sqrt()).estimate());
        list.add(names::RUNG_STEELE, &steele, rung(&steele));
        list.add(names::RUNG_GAMMA, &gamma, rung(&(&gamma / 2.0)));
        list.add(names::RUNG_BETA, &beta, rung(&(&beta / 2.0)));
        list.finish()
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        let mut stream = self.replacement.draw(&self.model, seed, request.trial);
        if let Some(to) = request.moved {
            const { assert!(ADDED == 0) };
            self.model.problem.relocate(&mut self.replacement.examples, to);
        }
        let change = self.replacement.measure(&mut self.model, &mut stream, PROBES)?;
        // Where the change was measured on a sample, the picture shows that very sample.
        match self.replacement.probes.len() {
            0 => self.draw_probes(&mut stream),
            _ => self.test.clone_from(&self.replacement.probes),
        }
        let (problem, examples) = (&self.model.problem, &self.replacement.examples);
        let (place, shown) = (|example| problem.place(examples, example), examples.len().min(SHOWN_EXAMPLES));
        let loss_change = |(probe, (before, after))| [problem.place(&self.test, probe)[0], after - before];
        let scene = Scene::new(ReplacementScene {
            stage: problem.stage(),
            others: (REMOVED + 1..shown).map(place).collect(),
            removed: place(REMOVED),
            added: place(ADDED),
            classes: problem.by_class(examples, &mut (0..shown).filter(|&example| example != REMOVED)),
            fits: [&self.replacement.before, &self.model.validator.hypothesis].map(|fit| problem.sketch(fit)),
            loss_changes: self.test_losses().enumerate().map(loss_change).collect(),
            error_rates: change.error_rates,
            mean_square: change.gap.mean_square,
        });
        Ok(scene.with_movable(place(ADDED)))
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.model.subject())
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let mut about = vec![(
            "What is measured",
            "A ⟦trial⟧ trains a model on N = k·n − n examples, replaces one of them with a new example, and trains \
             again. ⟦β⟧ is the mean squared change in the ⟦loss⟧ on a test example. ⟦γ⟧ is the same, after the \
             change in the ⟦true error⟧ is subtracted. When β is small, the scores of two ⟦folds⟧ cannot be \
             strongly correlated. The number after ± is one ⟦standard error⟧, and every band is a ⟦95% \
             interval|interval⟧.",
        )];
        about.extend(self.model.about());
        about
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplacementScene {
    pub stage: Stage,
    pub classes: Vec<Class>,
    pub others: Vec<[f64; 2]>,
    pub removed: [f64; 2],
    pub added: [f64; 2],
    /// Before and after.
    pub fits: [Vec<[f64; 2]>; 2],
    pub error_rates: [f64; 2],
    /// Fresh test examples: where each stands, and how its loss changed.
    pub loss_changes: Vec<[f64; 2]>,
    pub mean_square: f64,
}
