//! How far does each way of splitting miss the true error of the model that is shipped?

mod estimates;
pub mod figures;
pub mod names;
mod presets;
mod scene;
mod script;
pub mod standing;
mod trial;

pub use scene::{SplitsScene, Turn, Viewed};

use crate::learner::Fallible;
use crate::learner::cost::{BRANCH, STEP};
use crate::learner::knn;
use crate::problem::{Groups, PROBLEMS, Problem, Sampling};
use crate::resample::{self, Plan, SCHEMES, SchemeKind, Setting};
use crate::scenario::{Group, Param, Reader, params};
use crate::study::{Family, Lab, Replay, Scene, Section, Simulation, Study, Subject, sizes};
use crate::tally::{Estimates, Quantity, Tally};
use crate::validate::{Lineup, Role, Validator};
use estimates::Records;
use std::ops::Range;
use trial::Workspace;

pub static LAB: Lab = Lab {
    name: "splits",
    title: "Splits",
    question: "How should I split?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: Section::Practice,
    default_trials: 2e4,
    family: Family::CrossValidation,
    axis: None,
    read: |reader| Study::Simulation(read(reader)),
};

/// This many trials keep a row, to be drawn: the truth, then each scheme's score.
const DRAWN_TRIALS: u64 = 400;

/// One of the schemes that are compared.
pub struct Entrant {
    pub kind: &'static SchemeKind,
    pub plan: Plan,
    /// The kind's own, with the scenario's k.
    pub title: String,
    pub in_words: String,
}

impl Entrant {
    fn new(kind: &'static SchemeKind, setting: &Setting) -> Self {
        let folds = setting.value(params::K).map_or("k-fold".to_owned(), |k| format!("{k}-fold"));
        let [title, in_words] = [kind.title, kind.in_words].map(|text| text.replace("k-fold", &folds));
        Self { kind, plan: (kind.plan)(setting), title, in_words }
    }

    pub fn quantity(&self, family: crate::tally::Family) -> Quantity {
        family.of(self.kind.name, self.kind.in_words)
    }
}

pub struct Splitting {
    pub lineup: Lineup,
    pub problem: Box<dyn Problem>,
    pub validator: Validator,
    pub setting: Setting,
    pub entrants: Vec<Entrant>,
    /// The one whose splits and scores are drawn.
    pub shown: usize,
    workspace: Workspace,
}

fn read(reader: &mut Reader) -> Box<dyn Simulation> {
    // Nearest neighbours show best what it means for rows to depend on each other.
    let typed = reader.typed(params::PROBLEM.key).unwrap_or_default();
    let is_dependent = PROBLEMS.iter().any(|kind| !kind.independent && kind.name.eq_ignore_ascii_case(typed));
    let role = if is_dependent { Role { preferred: &knn::KIND, ..Role::ONLY } } else { Role::ONLY };
    let lineup = Lineup::read(reader, &[role], Sampling::Distinct);
    let problem = lineup.read_problem(reader);
    let usual = if is_dependent || problem.rows().is_some() { 100.0 } else { params::M.default };
    let examples = sizes::read_examples(reader, params::M.default(usual), &*problem);
    let mut setting = Setting::new(&*problem, examples);
    if sizes::is_awaited(&*problem) {
        trust_link(reader, &mut setting);
    }
    let kinds = reader.within(owner(&*problem), |reader| resample::read_kinds(reader, &setting));
    resample::read_keys(reader, &kinds, &mut setting);
    let entrants: Vec<_> = kinds.iter().map(|kind| Entrant::new(kind, &setting)).collect();

    let smallest = entrants.iter().map(|entrant| entrant.plan.smallest).min().unwrap_or(examples);
    let scope = lineup.scope(&*problem, examples, smallest);
    let validator = lineup.read_validators(reader, &*problem, scope).remove(0);

    let options: Vec<_> =
        entrants.iter().map(|entrant| (entrant.kind.name, entrant.title.as_str())).collect();
    let usual = entrants.iter().position(|entrant| entrant.plan.splits > 1).unwrap_or(entrants.len() - 1);
    let show =
        params::SHOW.described("Watch", "The scheme whose splits and scores are drawn, trial by trial.");
    let shown =
        reader.within(params::SCHEMES, |reader| reader.choice_or(show.group(Group::Figure), &options, usual));
    arrange_controls(reader, problem.rows().is_some());
    Box::new(Splitting {
        lineup,
        problem,
        validator,
        setting,
        entrants,
        shown,
        workspace: Workspace::default(),
    })
}

/// The key whose change brings other schemes into play, and so restores the usual ones.
fn owner(problem: &dyn Problem) -> Param {
    match problem.rows() {
        None => params::PROBLEM,
        Some(_) if problem.is_ordered() => params::ORDER,
        Some(_) => params::GROUP,
    }
}

/// Until a link's file is opened, its schemes are taken to suit that file.
fn trust_link(reader: &Reader, setting: &mut Setting) {
    let names_column = |param: Param| !["", "none"].contains(&reader.scenario.text(param.key));
    setting.groups = names_column(params::GROUP).then_some(Groups { fewest: setting.examples, largest: 1 });
    setting.is_ordered = names_column(params::ORDER);
    setting.classes = 2 * usize::from(reader.typed(params::SCHEMES.key).is_some());
}

/// The problem decides which scheme is right, so it is in sight. A table brings two controls of its own.
fn arrange_controls(reader: &mut Reader, is_on_table: bool) {
    let entries = &mut reader.scenario.entries;
    let place = |param: Param| entries.iter().position(|entry| entry.param.key == param.key);
    // The boxes come after the sliders, which can then share a row.
    if let Some((schemes, k)) = place(params::SCHEMES).zip(place(params::K)) {
        entries[schemes..=k].rotate_left(1);
    }
    for param in entries.iter_mut().map(|entry| &mut entry.param) {
        if param.key == params::PROBLEM.key && !is_on_table {
            param.group = Group::Main;
        } else if param.key == params::NOISE.key || (param.key == params::K.key && is_on_table) {
            param.group = Group::More;
        }
    }
}

impl Splitting {
    /// The truth and one scheme's score, in each of the first trials.
    pub fn kept(&self, tally: &Tally, entrant: usize) -> Vec<[f64; 2]> {
        let rows = tally.rows.chunks_exact(1 + self.entrants.len());
        rows.map(|row| [row[0], row[1 + entrant]]).filter(|pair| !(pair[0] + pair[1]).is_nan()).collect()
    }
}

impl Simulation for Splitting {
    fn cost(&self) -> f64 {
        let (examples, validator) = (self.setting.examples, &self.validator);
        let splitting = |plan: &Plan| {
            let each = validator.split_cost(examples, examples - plan.training as usize);
            plan.rounds as f64 * (BRANCH * examples as f64 + plan.splits as f64 * each)
        };
        let mut plans: Vec<_> = self.entrants.iter().map(|entrant| &entrant.plan).collect();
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
        let (mut records, mut scores, mut rows) = (Records::new(self.entrants.len()), Vec::new(), Vec::new());
        for trial in trials {
            let truth = self.trial(seed, trial, &mut scores)?;
            records.push(truth, &scores);
            if trial < DRAWN_TRIALS {
                rows.push(truth);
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
        Some(Subject { problem: &*self.problem, validators, training: self.setting.examples })
    }

    fn about(&self) -> Vec<(&'static str, &'static str)> {
        let mut about = vec![(
            "What is measured",
            "A ⟦trial⟧ draws m examples and scores the ⟦learner⟧ by each scheme, as you would. ⟦The truth⟧ is the true \
             error of the model ⟦refitted⟧ on all m, the one that you would ship. ⟦Bias⟧ is the mean of score − truth, \
             spread is its standard deviation, and the typical miss joins them: √(bias² + spread²). Every ± is \
             one ⟦standard error⟧.",
        )];
        about.extend(self.lineup.about(&*self.problem));
        about.extend(self.entrants.iter().map(|entrant| (entrant.kind.title, entrant.kind.does)));
        about
    }
}
