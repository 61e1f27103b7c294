//! Choosing a hyperparameter by cross-validation: how good is the choice, and is its score optimistic?

mod bias_variance;
mod criteria;
mod estimates;
pub mod figures;
pub mod names;
mod presets;
mod script;
mod settings;
mod trial;

pub use trial::{Fit, OuterFold, TuningScene};

use crate::learner::{Fallible, Learner, lasso, ridge, stepwise};
use crate::metric::Loss;
use crate::problem::{Domain, Problem};
use crate::resample::Folding;
use crate::scenario::{counted, plain};
use crate::study::table_error::TableError;
use crate::study::{Lab, Replay, Scene, Section, Simulation, SimulationSetup, Subject};
use crate::tally::{Estimates, Tally};
use crate::validate::{Grid, Tuned, Validator};
use estimates::{Candidate, Chosen, CriterionError, CriterionPick};
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "tuning",
    title: "Tuning",
    question: "How should I tune a model?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: Section::Practice,
    default_trials: 2e4,
    axis: Some("m"),
    keys: settings::keys,
};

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
    /// Such as "degree 3", "λ = 0.1" or "30 trees".
    pub fn name_of(&self, candidate: usize) -> String {
        let grid = &self.grid;
        let value = plain(grid.values[candidate]);
        match (grid.param.symbol(), &*grid.param.key) {
            (Some(symbol), _) => format!("{symbol} = {value}"),
            (_, "keep") => counted(grid.values[candidate] as u64, "feature"),
            (_, "trees") => counted(grid.values[candidate] as u64, "tree"),
            (_, key) => format!("{key} {value}"),
        }
    }

    pub fn loss(&self) -> Loss {
        self.tuned.candidates.validators[0].loss
    }

    fn is_on_curve(&self) -> bool {
        self.setup.problem_kind.domain == Domain::Curve
    }

    /// Whether its fits, without a kernel, have one coefficient for each feature.
    fn has_weights(&self) -> bool {
        let is_linear = [ridge::KIND.name, lasso::KIND.name, stepwise::KIND.name]
            .contains(&self.setup.learners[0].name());
        is_linear && self.problem.classes() <= 2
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
        let count = self.tuned.candidates.len();
        let (mut choices, mut each) = (Chosen::recorder(), vec![Candidate::recorder(); count]);
        let (mut criterion_errors, mut criterion_picks) =
            (CriterionError::recorder(), vec![CriterionPick::recorder(); count]);
        let mut residuals = bias_variance::ResidualRecorder::new(&*self.problem, count, seed);
        let mut table_error = TableError::new(&*self.problem);
        for trial in trials {
            self.play(seed, trial, table_error.as_mut(), residuals.as_mut(), None)?;
            let trial::Trial { scores, training, truths, nested, criteria, .. } = &self.trial;
            let (pick, one_se) = (scores.pick(), scores.one_se_pick());
            choices.push(Chosen {
                score: scores.means[pick],
                error: truths[pick],
                nested: *nested,
                one_se: truths[one_se],
                oracle: truths.iter().copied().fold(f64::MAX, f64::min),
            });
            if let Some([aic, bic]) = criteria.picks(count) {
                criterion_errors.push(CriterionError { aic: truths[aic], bic: truths[bic] });
                for (at, picks) in criterion_picks.iter_mut().enumerate() {
                    picks.push(CriterionPick { aic: f64::from(at == aic), bic: f64::from(at == bic) });
                }
            }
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
        let mut tally = Tally { groups: vec![choices.finish(), criterion_errors.finish()], rows: Vec::new() };
        tally.groups.extend(each.iter().map(|it| it.finish()));
        tally.groups.extend(criterion_picks.iter().map(|it| it.finish()));
        tally.groups.extend(table_error.map(|it| it.finish()));
        if let Some(residuals) = residuals {
            residuals.finish(&mut tally);
        }
        Ok(tally)
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        self.estimates_of_choice(tally)
    }

    fn candidates(&self, tally: &Tally) -> Vec<(f64, Estimates)> {
        self.estimates_of_candidates(tally)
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
                "A ⟦candidate⟧ is one value of a ⟦hyperparameter⟧. Each ⟦trial⟧ draws m new examples and \
                 cross-validates every candidate on the same k ⟦folds⟧. The candidate with the lowest CV score is \
                 chosen and fitted to all m examples. The simulation knows the ⟦true error⟧ of this final model. A \
                 number after ± is one ⟦standard error⟧, and every shaded band around a line is a ⟦95% confidence \
                 interval|interval⟧.",
            ),
            (
                "Why the lowest score is optimistic",
                "Every CV score is partly luck, so the lowest of many scores tends to be lower than the ⟦true error⟧. This \
                 is called the winner’s curse. A second effect works the other way: the model of each ⟦fold⟧ trains on fewer \
                 examples than the final model, which raises the score. The ⟦optimism⟧ is the sum of both effects.",
            ),
            (
                "Which model to use, and which score to report",
                "Choose a candidate by its CV score, and fit it to all your examples. Report the ⟦nested score⟧, \
                 which tests the whole procedure on examples that did not help choose the model. If rows belong \
                 together, as one patient’s visits do, keep them in one fold. If rows are in time order, test only \
                 on later rows. If the data drift over time, even the nested score can be optimistic.",
            ),
        ];
        about.extend(self.problem.rows().map(|_| TableError::ABOUT));
        about.extend(self.setup.about(&*self.problem));
        about
    }
}
