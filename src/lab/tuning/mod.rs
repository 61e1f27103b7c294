//! Is the best score honest, and what does choosing by it cost?

pub mod figures;
pub mod names;
mod presets;
mod script;
mod settings;
mod trial;

pub use trial::{Fit, OuterFold, TuningScene};

use crate::learner::Fallible;
use crate::learner::{Learner, Theory};
use crate::problem::Problem;
use crate::resample::{EqualFolds, Folding};
use crate::scenario::plain;
use crate::study::table_error::TableError;
use crate::study::{Family, Lab, Replay, Rounding, Scene, Section, Simulation, SimulationSetup, Subject};
use crate::tally::{Estimate, Estimates, Measured, NEVER_SETTLES, Tally, order_of, record};
use crate::validate::{Grid, Tuned, Validator};
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "tuning",
    title: "Tuning",
    question: "Is the best score honest?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: Section::Practice,
    default_trials: 2e4,
    family: Family::CrossValidation,
    axis: Some("m"),
    keys: settings::keys,
};

const WILD: &str = "at λ = 0 with so few examples for the features, a loss has infinite variance, so the standard \
                    error cannot be trusted";

record! { Choice { score, error, nested, one_se, oracle } }
record! {
    /// One for each candidate.
    Candidate {
        training,
        cv,
        truth,
        picked,
        picked_one_se,
        /// The pick's true error less this one's.
        gain,
        optimism_so_far,
    }
}

pub struct Tuning {
    setup: SimulationSetup,
    pub problem: Box<dyn Problem>,
    pub grid: Grid,
    /// Its candidates are scored on the k folds, and it is itself cross-validated for the nested score.
    pub tuned: Tuned,
    pub m: usize,
    pub folding: Folding,
    pub inner: usize,
    trial: trial::Trial,
}

impl Tuning {
    /// "degree 3".
    pub fn name_of(&self, candidate: usize) -> String {
        let grid = &self.grid;
        let (symbol, value) = (grid.param.label.rsplit_once(", "), plain(grid.values[candidate]));
        symbol.map_or_else(
            || format!("{} {value}", grid.param.key),
            |(_, symbol)| format!("{symbol} = {value}"),
        )
    }

    /// The candidate with the lowest mean true error.
    pub fn best_fixed(tally: &Tally) -> usize {
        order_of(Candidate::each(tally).map(|candidate| candidate.truth.value)).next().unwrap_or(0)
    }

    fn outer_training(&self) -> usize {
        self.m - self.m.div_ceil(self.folding.k)
    }

    /// What theory says of a fit to so many examples.
    fn theory(&self, validator: &Validator, training: usize) -> Theory {
        validator.learner.theory(&*self.problem, EqualFolds { k: training + 1, n: 1 })
    }

    /// A mean loss of any of these fits, with theory's doubt about its tails if it has one.
    fn mean_loss(&self, mean: &Measured, validators: &[Validator], training: Range<usize>) -> Estimate {
        let is_wild = |validator: &Validator, size: usize| {
            self.theory(validator, size).heavy_tails == Some(NEVER_SETTLES)
        };
        let wild = validators.iter().any(|it| is_wild(it, training.start) || is_wild(it, training.end));
        if wild { mean.estimate().cautioned(WILD) } else { mean.estimate() }
    }

    /// Cautions each estimate that has not varied, except those that `is_fixed` knows to be constant.
    fn doubting_constants(&self, mut list: Estimates, is_fixed: impl Fn(&str) -> bool) -> Estimates {
        let of_truths = [
            names::ERROR_PICKED,
            names::ERROR_ONE_SE,
            names::ERROR_FIXED,
            names::ERROR_ORACLE,
            names::GAIN_ONE_SE,
            names::GAIN_FIXED,
            names::TRUE,
        ];
        let is_half =
            |name: &str| self.problem.is_coin_flips() && of_truths.iter().any(|it| it.name() == name);
        for named in list.0.iter_mut().filter(|named| !is_half(&named.name) && !is_fixed(&named.name)) {
            named.estimate = named.estimate.clone().cautioned_if_constant();
        }
        list
    }
}

impl Simulation for Tuning {
    fn cost(&self) -> f64 {
        let (m, problem, candidates) = (self.m, &*self.problem, &self.tuned.candidates);
        let refit =
            |it: &Validator| it.preparing_cost(m) + it.split_cost(m, 0) + it.truth_cost(problem, m) + 100.0;
        m as f64 * (problem.draw_cost() + 10.0 * (self.folding.k + candidates.len()) as f64)
            + candidates.scoring_cost(m, self.folding.k)
            + self.folding.k as f64 * self.tuned.cost(m as f64, (m / self.folding.k) as f64).fitting
            + candidates.validators.iter().map(refit).sum::<f64>()
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (mut choices, mut each) =
            (Choice::recorder(), vec![Candidate::recorder(); self.tuned.candidates.len()]);
        let mut table_error = TableError::new(&*self.problem);
        for trial in trials {
            self.play(seed, trial, table_error.as_mut(), None)?;
            let trial::Trial { scores, training, truths, nested, .. } = &self.trial;
            let (pick, one_se) = (scores.pick(), scores.one_se_pick());
            choices.push(Choice {
                score: scores.means[pick],
                error: truths[pick],
                nested: *nested,
                one_se: truths[one_se],
                oracle: truths.iter().copied().fold(f64::MAX, f64::min),
            });
            for (at, so_far) in scores.picks_so_far().enumerate() {
                each[at].push(Candidate {
                    training: training[at],
                    cv: scores.means[at],
                    truth: truths[at],
                    picked: f64::from(at == pick),
                    picked_one_se: f64::from(at == one_se),
                    gain: truths[pick] - truths[at],
                    optimism_so_far: truths[so_far] - scores.means[so_far],
                });
            }
        }
        Ok(Tally {
            groups: each
                .iter()
                .map(|it| it.finish())
                .chain([choices.finish()])
                .chain(table_error.map(|it| it.finish()))
                .collect(),
            rows: Vec::new(),
        })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let Choice { score, error, nested, one_se, oracle } = Choice::means(tally);
        let (best, all) = (Self::best_fixed(tally), &self.tuned.candidates.validators[..]);
        let fixed = Candidate::each(tally).nth(best).expect("one record for each candidate");
        let refitted = |mean: &Measured| self.mean_loss(mean, all, self.m..self.m);
        let in_folds = |mean: &Measured| self.mean_loss(mean, all, self.outer_training()..self.m);
        let mut list = Estimates::default();
        let with_table_error = |optimism| TableError::added_to_optimism(optimism, tally, all.len() + 1);
        // With one candidate nothing is chosen, so its score is the nested score.
        let optimism = refitted(&(&error - &score));
        list.add(names::OPTIMISM, if all.len() == 1 { with_table_error(optimism) } else { optimism });
        list.add(names::SCORE_PICKED, score.estimate());
        list.add(names::ERROR_PICKED, refitted(&error));
        list.add(names::SCORE_NESTED, in_folds(&nested));
        list.add(names::OPTIMISM_NESTED, with_table_error(in_folds(&(&error - &nested))));
        let share = refitted(&((&error - &score) / &error));
        let errs = error.value > Rounding::on(&*self.problem).near(0.0);
        list.add(
            names::OPTIMISM_SHARE,
            if errs { share } else { Estimate::undefined("undefined: no pick has erred") },
        );
        list.add(names::ERROR_ONE_SE, refitted(&one_se));
        let label = format!("{}, {}", names::ERROR_FIXED.label(), self.name_of(best));
        list.add_labelled(
            names::ERROR_FIXED,
            label,
            self.mean_loss(&fixed.truth, &all[best..=best], self.m..self.m),
        );
        list.add(names::ERROR_ORACLE, oracle.estimate());
        list.add(names::GAIN_ONE_SE, TableError::added_to(refitted(&(&error - &one_se)), tally, all.len()));
        list.add(names::GAIN_FIXED, TableError::added_to(refitted(&fixed.gain), tally, best));
        let is_gain = |name: &str| [names::GAIN_ONE_SE, names::GAIN_FIXED].iter().any(|it| it.name() == name);
        self.doubting_constants(list, |name| all.len() == 1 && is_gain(name))
    }

    fn candidates(&self, tally: &Tally) -> Vec<(f64, Estimates)> {
        let (all, part) = (&self.tuned.candidates.validators, self.outer_training());
        let estimates = |(at, means): (usize, Candidate<Measured>)| {
            let mut list = Estimates::default();
            list.add(names::TRAINING, means.training.estimate());
            list.add(names::CV, self.mean_loss(&means.cv, &all[at..=at], part..part));
            list.add(names::TRUE, self.mean_loss(&means.truth, &all[at..=at], self.m..self.m));
            list.add(names::PICKED, means.picked.share());
            list.add(names::PICKED_ONE_SE, means.picked_one_se.share());
            list.add(
                names::OPTIMISM_SO_FAR,
                self.mean_loss(&means.optimism_so_far, &all[at..=at], self.m..self.m),
            );
            let interpolates = self.theory(&all[at], self.m).interpolates;
            let list = self.doubting_constants(list, |name| interpolates && name == names::TRAINING.name());
            (self.grid.values[at], list)
        };
        Candidate::each(tally).enumerate().map(estimates).collect()
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        Ok(Scene::new(self.scene(seed, request.trial)?))
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(Subject {
            problem: &*self.problem,
            validators: &self.tuned.candidates.validators,
            training: self.m,
        })
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let mut about = vec![
            (
                "What is measured",
                "A ⟦trial⟧ draws m fresh examples, scores every candidate on the same k ⟦folds⟧, picks the lowest score \
                 and refits the pick on all m. The simulation knows that model’s ⟦true error⟧. Every ± is one standard \
                 error, and every band is a ⟦95% interval|interval⟧.",
            ),
            (
                "The winner’s curse",
                "Every score is partly luck, and the lowest of many is likely to be a lucky one. Against that, a ⟦fold⟧’s \
                 model has fewer examples than the ⟦refitted⟧ one, so its score tends to be high. The ⟦optimism⟧ is what \
                 is left of the two.",
            ),
            (
                "What to ship, and what to report",
                "Ship the candidate that scores best on all your examples, ⟦refitted⟧ on them all. Report the ⟦nested⟧ \
                 score. It scores the whole recipe, choosing included, on ⟦folds⟧ that had no say in the choice. The \
                 models fitted along the way are thrown out, and need not agree. With ⟦groups⟧ or time order, \
                 both the inner and the outer folds must respect them, as they do here by default.",
            ),
        ];
        about.extend(self.problem.rows().map(|_| TableError::ABOUT));
        about.extend(self.setup.about(&*self.problem));
        about
    }
}
