//! Is A really better than B? Two learners share every fold, and five tests judge their differences.

pub mod figures;
mod pair;
mod presets;
pub mod sample_size;
mod script;
mod settings;
mod significance;
pub mod truth;

pub use pair::{PREFIXES, Tie};
pub use significance::{Differences, HALVINGS, Test, TestBattery, TestResult, Winner};

use crate::learner::Fallible;
use crate::learner::cost::{BRANCH, STEP};
use crate::problem::Problem;
use crate::random::{Purpose, Stream};
use crate::resample::{Scheme, Splits};
use crate::sample::{Sample, mean};
use crate::study::table_error::TableError;
use crate::study::{Lab, Replay, Rounding, Scene, Simulation, SimulationSetup, Subject};
use crate::tally::{Estimate, Estimates, Measured, SO_FAR, Tally, quantities, record};
use crate::validate::{Validator, split_in_folds};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "compare",
    title: "Compare",
    question: "Is A really better than B?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: crate::study::Section::Practice,
    default_trials: 1e4,
    axis: Some("m"),
    keys: settings::keys,
};

quantities! { Quantity:
    DIFFERENCE = "difference", "True error of A minus true error of B";
    ERROR_RATE_A = "error_rate_a", "True error of A";
    ERROR_RATE_B = "error_rate_b", "True error of B";
    SCORE_DIFFERENCE = "score_difference", "CV error of A minus CV error of B";
}

/// The most folds that a picture of one trial shows: of the first run, and of all.
const SHOWN_FOLDS: [usize; 2] = [50, 400];

record! { Errors { a, b, difference, score_difference } }
record! {
    /// One for each test.
    Wins { a, b }
}

pub struct Compare {
    setup: SimulationSetup,
    validators: Vec<Validator>,
    problem: Box<dyn Problem>,
    pub examples: usize,
    /// With k folds, and with two for the 5×2 test.
    schemes: [Box<dyn Scheme>; 2],
    pub k: usize,
    pub repeats: usize,
    pub level: f64,
    pub names: [String; 2],
    pub tie: Option<Tie>,
    sample: Sample,
    splits: Splits,
    differences: Differences,
}

impl Compare {
    /// The 5×2 test needs random halves, which rows in time order do not have.
    pub fn offers(&self, test: Test) -> bool {
        test != Test::FiveByTwo || self.schemes[1].is_random()
    }

    fn battery(&self) -> TestBattery {
        TestBattery::new(self.level, self.k, self.repeats)
    }

    /// Cross-validates both on the same fresh folds. Writes A's loss minus B's for each held-out row, and appends the
    /// mean of that in each fold.
    fn run_folds(
        &mut self,
        is_halving: bool,
        stream: &mut Stream,
        by_row: &mut Vec<f64>,
        by_fold: &mut Vec<f64>,
    ) -> Fallible {
        split_in_folds(&*self.schemes[usize::from(is_halving)], &self.sample, stream, &mut self.splits)?;
        for validator in &mut self.validators {
            validator.score(&self.sample, self.splits.iter())?;
        }
        let [a, b] = [0, 1].map(|side| &self.validators[side]);
        by_row.clear();
        by_row.extend(a.losses.iter().zip(&b.losses).map(|(a, b)| a - b));
        by_fold.extend(a.held_out.fold_means(by_row));
        Ok(())
    }

    /// Fits both to the whole sample, and gives their true errors.
    fn refit(&mut self, table_error: Option<&mut TableError>) -> Fallible<[f64; 2]> {
        for validator in &mut self.validators {
            validator.fit(self.sample.all())?;
        }
        let Some(undrawn) = self.problem.undrawn(&self.sample) else {
            return Ok([0, 1]
                .map(|side| &self.validators[side])
                .map(|it| self.problem.true_error(&it.hypothesis, it.loss, &self.sample).rate));
        };
        let truths = [0, 1].map(|side| mean(self.validators[side].losses_on(&undrawn)));
        if let Some(table_error) = table_error {
            table_error.start_trial(&undrawn);
            let [a, b] = [0, 1].map(|side| table_error.influence(&undrawn, &self.validators[side].losses));
            table_error.push([a - b, a, b]);
        }
        Ok(truths)
    }

    /// Leaves the trial's differences, and shows `first_run` the validators after the first k-fold run.
    fn trial(
        &mut self,
        seed: u64,
        trial: u64,
        battery: &TestBattery,
        table_error: Option<&mut TableError>,
        first_run: &mut dyn FnMut(&[Validator]),
    ) -> Fallible<(Errors, [TestResult; 5])> {
        self.problem.draw(&mut Stream::new(seed, trial, Purpose::Examples), self.examples, &mut self.sample);
        self.validators.iter_mut().for_each(|validator| validator.prepare(&self.sample, seed, trial));
        let [a, b] = self.refit(table_error)?;

        let mut differences = std::mem::take(&mut self.differences);
        let Differences { examples, folds, halves } = &mut differences;
        [&mut *examples, folds, halves].into_iter().for_each(Vec::clear);
        // The 2-fold runs come first, so that neither k nor the repeats change them.
        let mut stream = Stream::new(seed, trial, Purpose::Splitting);
        let (mut by_row, mut total, can_halve) = (Vec::new(), 0.0, self.offers(Test::FiveByTwo));
        for _ in (0..HALVINGS).filter(|_| can_halve) {
            self.run_folds(true, &mut stream, &mut by_row, halves)?;
        }
        for run in 0..self.repeats {
            self.run_folds(false, &mut stream, &mut by_row, folds)?;
            total += mean(&by_row);
            if run == 0 {
                examples.clone_from(&by_row);
                first_run(&self.validators);
            }
        }
        let verdicts = battery.verdicts(&differences, Rounding::on(&*self.problem).near(a + b));
        self.differences = differences;
        let score_difference = total / self.repeats as f64;
        Ok((Errors { a, b, difference: a - b, score_difference }, verdicts))
    }
}

impl Simulation for Compare {
    fn cost(&self) -> f64 {
        let (m, problem) = (self.examples, &*self.problem);
        let of_learner = |validator: &Validator| {
            let once =
                validator.preparing_cost(m) + validator.split_cost(m, 0) + validator.truth_cost(problem, m);
            once + self.repeats as f64 * validator.round_cost(m, self.k)
                + HALVINGS as f64 * validator.round_cost(m, 2)
        };
        let shared = problem.draw_cost() + (self.repeats + HALVINGS) as f64 * (BRANCH + STEP);
        self.validators.iter().map(of_learner).sum::<f64>() + m as f64 * shared
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (battery, mut errors, mut wins) =
            (self.battery(), Errors::recorder(), Test::ALL.map(|_| Wins::recorder()));
        let mut table_error = TableError::new(&*self.problem);
        for trial in trials {
            let (trial, verdicts) = self.trial(seed, trial, &battery, table_error.as_mut(), &mut |_| ())?;
            errors.push(trial);
            for (recorder, verdict) in wins.iter_mut().zip(verdicts) {
                let [a, b] = [Winner::A, Winner::B].map(|side| f64::from(verdict.winner == Some(side)));
                recorder.push(Wins { a, b });
            }
        }
        Ok(Tally {
            groups: wins
                .iter()
                .map(|test| test.finish())
                .chain([errors.finish()])
                .chain(table_error.map(|it| it.finish()))
                .collect(),
            rows: Vec::new(),
        })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let Errors { a, b, difference, score_difference } = Errors::means(tally);
        let rounding = Rounding::on(&*self.problem).near(a.value + b.value);
        // Only a tie makes anything constant for certain.
        let caution_constants = |mean: &Measured| {
            let estimate = mean.estimate();
            let is_constant = estimate.pair().is_some_and(|(_, se)| se <= rounding);
            match (is_constant, self.tie) {
                (false, _) => estimate,
                (true, Some(Tie::Identical | Tie::CoinFlips)) if mean.value.abs() <= rounding => {
                    Estimate::exact(0.0)
                }
                (true, Some(Tie::CoinFlips)) => Estimate::exact(mean.value),
                (true, _) => estimate.cautioned(SO_FAR),
            }
        };
        let mut estimates = Estimates::default();
        let truths = [(DIFFERENCE, difference), (ERROR_RATE_A, a), (ERROR_RATE_B, b)];
        for (index, (quantity, mean)) in truths.into_iter().enumerate() {
            estimates.add(quantity, TableError::added_to(caution_constants(&mean), tally, index));
        }
        estimates.add(SCORE_DIFFERENCE, caution_constants(&score_difference));
        for (test, Wins { a, b }) in Test::ALL.into_iter().zip(Wins::each(tally)) {
            for (winner, wins) in [(None, &a + &b), (Some(Winner::A), a), (Some(Winner::B), b)] {
                let undefined = || Estimate::undefined("undefined: the 5×2 test needs random halves");
                estimates.add(test.wins(winner), if self.offers(test) { wins.share() } else { undefined() });
            }
        }
        estimates
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        let (mut scores, battery) = (Vec::new(), self.battery());
        let (errors, verdicts) = self.trial(seed, request.trial, &battery, None, &mut |both| {
            let [a, b] = [0, 1].map(|side| both[side].held_out.fold_means(&both[side].losses));
            scores.extend(a.zip(b).map(<[f64; 2]>::from).take(SHOWN_FOLDS[0]));
        })?;
        let differences = self.differences.folds.iter().copied().take(SHOWN_FOLDS[1]).collect();
        Ok(Scene::new(PairScene { scores, differences, verdicts: verdicts.into(), truth: errors.difference }))
    }

    fn subject(&self) -> Option<Subject<'_>> {
        let training = self.examples - self.examples.div_ceil(self.k);
        Some(Subject { problem: &*self.problem, validators: &self.validators, training })
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let mut about = vec![
            (
                "What is measured",
                "Each ⟦trial⟧ draws a new data set of m examples, and cross-validates learners A and B on the same \
                 ⟦folds⟧. Five significance tests then decide whether one learner is better. The simulation also \
                 knows the ⟦true error⟧ of each learner when it is trained on all m examples, so it can check the \
                 tests. A number after ± is one ⟦standard error⟧, and every band is a ⟦95% interval|interval⟧.",
            ),
            (
                "The five tests",
                "The paired t-test uses the k differences between A and B from one run of k-fold. The repeated t-test \
                 uses the differences from all the ⟦repeats⟧ as if they were independent, although they come from the \
                 same examples. The ⟦corrected t-test|corrected test⟧ uses a larger variance for this reason (Nadeau \
                 and Bengio, 2003; Bouckaert and Frank, 2004). The ⟦5×2⟧ test runs 2-fold cross-validation five times, \
                 so its models train on half of the examples (Dietterich, 1998). The per-example test uses the \
                 loss of A minus the loss of B on each example, from one run of k-fold (Bayle, Bayle, Janson and \
                 Mackey, 2020).",
            ),
        ];
        about.extend(self.problem.rows().map(|_| TableError::ABOUT));
        about.extend(self.setup.about(&*self.problem));
        about
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairScene {
    /// A's and B's score on the folds of the first run.
    pub scores: Vec<[f64; 2]>,
    /// A's minus B's, on the folds of every run.
    pub differences: Vec<f64>,
    /// One for each of [`Test::ALL`].
    pub verdicts: Vec<TestResult>,
    /// The refitted A's true error minus B's.
    pub truth: f64,
}
