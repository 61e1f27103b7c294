//! The keys of the models that Your table ranks.

use super::defaults::{self, Budget, TUNED_KEYS};
use super::tuning::{self, NONE};
use crate::lab::evaluate::Protocol;
use crate::lab::evaluate::given::Given;
use crate::lab::evaluate::model::{Model, Origin};
use crate::learner::{Algorithm, LearnerSpec, Scope, Trait};
use crate::metric::{BRIER, MSE};
use crate::problem::Domain;
use crate::sample::Task;
use crate::scenario::params::{
    DEPTH, DETAIL, LEARNER, LEARNERS, LEAVES, PREDICTIONS, SWEEP, TARGET, TASK, TUNE,
};
use crate::scenario::{AUTO, Form, Group, OwnedParam, Param, Query, Scenario, in_sentence};
use crate::table::{Usage, quoted};
use std::rc::Rc;

/// What the baseline is called when it predicts numbers.
const MEAN: &str = "mean";
const BEST: (&str, &str) = ("best", "The best model");
const CHOSEN: Param = LEARNER
    .described("Main model", "The model that “Tune” applies to. A saved Result lists all of its scores.")
    .group(Group::More);

/// What the target must hold for the value of `learner`, and who asks for that. With the user's own predictions,
/// that value may name a column.
pub fn task_asked(form: &Form) -> (Task, String) {
    let has_predictions = form.typed(PREDICTIONS.key).is_some_and(|typed| !typed.is_empty());
    let name = form.typed(LEARNER.key).filter(|_| !has_predictions).unwrap_or_default();
    match form.supplied.algorithm(name) {
        Some(algorithm) => (algorithm.predicts(), in_sentence(algorithm.title())),
        None if name.eq_ignore_ascii_case(MEAN) => (Task::Numbers, "the mean".into()),
        None => (Task::Either, "this lab".into()),
    }
}

fn is_tuned(form: &Form) -> bool {
    form.typed(TUNE.key).is_some_and(|typed| !typed.eq_ignore_ascii_case(NONE))
}

/// Boosting's trees are grown to a number of leaves, unless the user gives, tunes or sweeps a depth.
fn is_depth_asked(form: &Form) -> bool {
    form.typed(DEPTH.key).is_some_and(|typed| !typed.eq_ignore_ascii_case(AUTO))
        || [TUNE, SWEEP].iter().any(|param| form.typed(param.key) == Some(DEPTH.key))
}

/// Fills in the protocol's models, the chosen one first.
pub fn keys(form: &mut Form, protocol: &mut Protocol, given: Vec<(String, Given)>) {
    let has_given = !given.is_empty();
    let mut all = offered(form, protocol, given);
    let budget = Budget::new(protocol, &all);
    let is_usual = |model: &&Model| !has_given && model.learns() && defaults::is_usually_ranked(model);
    let (usual, slow): (Vec<&Model>, Vec<_>) =
        all.iter().filter(is_usual).partition(|it| budget.can_rank(it));
    // Learners that were chosen before any predictions were named would now train on the columns that go with those,
    // such as the fold number. So naming predictions starts the choice of learners afresh.
    let (chosen, listed) = form.within(PREDICTIONS.key, |form| {
        (learner_key(form, protocol, &all, has_given), learners_key(form, &all, &usual))
    });
    // Those that the user has left out are no news.
    if usual.iter().all(|it| listed.contains(&it.name)) {
        let is_left_out = |it: &&&Model| !listed.contains(&it.name) && it.name != all[chosen].name;
        protocol.left_out = slow.iter().filter(is_left_out).map(|&it| Rc::new(it.clone())).collect();
    }
    let mut ranked = vec![all.remove(chosen)];
    ranked.extend(all.into_iter().filter(|it| !it.learns() || listed.contains(&it.name)));

    let mut typed = form.query().clone();
    for (at, model) in ranked.iter_mut().enumerate() {
        let Origin::Learner(spec) = &mut model.origin else { continue };
        let keys = learner_keys(form, protocol, spec, &mut typed, at == 0);
        tuning::grid_keys(form, protocol, model, &keys, at == 0);
    }
    tuning::keys(form, protocol, &mut ranked, &budget);
    protocol.models = ranked.into_iter().map(Rc::new).collect();
}

/// By default the chosen model is the user's first, or one that has the swept setting, or else the linear one.
fn learner_key(form: &mut Form, protocol: &Protocol, all: &[Model], has_given: bool) -> usize {
    let options: Vec<_> = all.iter().map(|it| (it.name.as_str(), it.title.as_str())).collect();
    let linear = all.iter().position(|it| !has_given && defaults::is_usually_chosen(it)).unwrap_or(0);
    let is_swept = |at: &usize| form.typed(SWEEP.key).is_some_and(|key| all[*at].keys().get(key).is_some());
    let default = [linear].into_iter().chain(0..all.len()).find(is_swept).filter(|_| !has_given);
    // The choice of a classifier may be all that says that the target's numbers are classes.
    let selection = &protocol.source.selection;
    let unasked = Usage { predicts: Task::Either, ..selection.usage.clone() };
    let decides_task = protocol.source.target().as_target(&unasked) != Ok(selection.classes);
    let param = Param { follows_default: !is_tuned(form) && !decides_task, ..CHOSEN };
    form.choice_or(param, &options, default.unwrap_or(linear))
}

/// The user's own predictions, the learners that suit the target, and the baseline.
fn offered(form: &Form, protocol: &Protocol, given: Vec<(String, Given)>) -> Vec<Model> {
    // A choice by the error rate is noisy, and one by AUC can pick a penalty that ruins the probabilities.
    let criterion = if protocol.classes.is_empty() { &MSE } else { &BRIER };
    let new = |name: &str, title: &str, origin| Model {
        name: name.into(),
        title: title.into(),
        origin,
        grids: Vec::new(),
        criterion,
        untuned: Vec::new(),
    };
    let mut all: Vec<_> =
        given.into_iter().map(|(name, it)| new(&name, &quoted(&name), Origin::Given(it))).collect();
    let classes = protocol.classes.len();
    let scope = Scope::new(
        Domain::Table,
        protocol.source.selection.inputs.max(1),
        classes,
        protocol.rows,
        protocol.training(),
    );
    let scope = Scope { deviation: defaults::deviation(protocol), ..scope };
    for algorithm in form.supplied.algorithms().filter(|it| it.domains().contains(&Domain::Table)) {
        let is_taken = |name: &str| all.iter().any(|it| it.name == name);
        let usual = defaults::usual_values(&algorithm, protocol);
        let (spec, _) = LearnerSpec::check(form.draft_for(&usual), &algorithm, scope);
        if algorithm.has(Trait::Baseline) {
            let (usual, title) = if classes == 0 {
                (MEAN, "Baseline: the mean")
            } else {
                (algorithm.name(), "Baseline: most common class")
            };
            // The user's own column may have the baseline's usual name.
            all.push(new(if is_taken(usual) { "baseline" } else { usual }, title, Origin::Learner(spec)));
        } else if algorithm.suits(Domain::Table, Task::of(classes))
            && !protocol.features.is_empty()
            && !is_taken(algorithm.name())
        {
            all.push(new(algorithm.name(), algorithm.title(), Origin::Learner(spec)));
        }
    }
    all
}

fn learners_key(form: &mut Form, all: &[Model], usual: &[&Model]) -> Vec<String> {
    let options: Vec<_> = all.iter().filter(|it| it.learns()).map(|it| (&*it.name, &*it.title)).collect();
    let usual: Vec<usize> =
        (0..options.len()).filter(|&at| usual.iter().any(|it| it.name == options[at].0)).collect();
    // The baseline is always ranked, and a list may have been made for another target.
    let supplied = form.supplied;
    let is_moot = |word: &str| {
        [NONE, MEAN].iter().any(|name| name.eq_ignore_ascii_case(word))
            || supplied.algorithm(word).is_some_and(|it| it.domains().contains(&Domain::Table))
    };
    let group = if options.is_empty() { Group::Hidden } else { Group::More };
    let param = Param { follows_default: true, group, ..LEARNERS };
    let chosen = form
        .within(TASK.key, |form| form.within(TARGET.key, |form| form.set(param, &options, &usual, is_moot)));
    chosen.into_iter().map(|at| options[at].0.to_owned()).collect()
}

/// Fills in `spec`, and gives all of its keys. Built-in learners share their keys, and the first to have one declares
/// it. A supplied learner shares none: it takes them out of `typed` if it is the chosen one, and otherwise has its defaults.
fn learner_keys(
    form: &mut Form,
    protocol: &Protocol,
    spec: &mut LearnerSpec,
    typed: &mut Query,
    is_chosen: bool,
) -> Scenario {
    let is_built_in = matches!(spec.algorithm, Algorithm::BuiltIn(_));
    let mut defaults = defaults::usual_values(&spec.algorithm, protocol);
    let by_depth = is_depth_asked(form);
    if by_depth {
        defaults = defaults.with(LEAVES.key, "0");
    }
    let mut own = if is_built_in || is_chosen { typed.clone() } else { Query::default() };
    let is_usually_tuned = |key: &str| {
        is_built_in && TUNED_KEYS.iter().any(|param| param.key == key) && !(by_depth && key == LEAVES.key)
    };
    let left_out =
        TUNED_KEYS.iter().filter(|param| is_usually_tuned(param.key) && own.get(param.key).is_none());
    let mut automatic: Vec<String> = left_out.map(|param| param.key.to_owned()).collect();
    let mut keys = loop {
        let query = defaults.clone().with_all(&own);
        let keys;
        (*spec, keys) = LearnerSpec::check(form.draft_for(&query), &spec.algorithm, spec.scope);
        // The learner is checked at its default, and is given each value in turn when it is tuned.
        let is_auto =
            |it: &&OwnedParam| own.get(&it.key).is_some_and(|typed| typed.eq_ignore_ascii_case(AUTO));
        let auto = keys.numbers().find(is_auto);
        if let Some(param) = auto {
            own = own.without(&param.key);
            automatic.push(param.key.clone());
            continue;
        }
        // A value that was meant for an earlier learner need not suit this one.
        let is_for_another = |key: &str| form.scenario().entry(key).is_some() && own.get(key).is_some();
        let Some(mistake) = keys.mistakes.iter().find(|it| is_for_another(&it.key)) else { break keys };
        form.notice(format!(
            "{} uses its usual value of {}, because {}",
            spec.algorithm.title(),
            mistake.key,
            mistake.message
        ));
        own = own.without(&mistake.key);
    };
    for entry in keys.entries.iter_mut().filter(|entry| entry.is_number()) {
        entry.param.instead_of_auto = entry.value.parse().ok();
        if is_built_in {
            entry.param.candidates =
                defaults::values_to_try(spec.algorithm.name(), &entry.param, spec.scope.classes > 0);
            entry.param.sweep.clone_from(&entry.param.candidates);
        }
        if automatic.contains(&entry.param.key) {
            (entry.value, entry.is_default) = (AUTO.to_owned(), false);
        }
    }
    let mut new = keys.clone();
    new.entries.retain(|it| form.scenario().entry(&it.param.key).is_none() && (is_built_in || is_chosen));
    for entry in &mut new.entries {
        entry.param.group = Group::More;
        // These defaults depend on the table.
        if let Some(usual) = defaults.get(&entry.param.key) {
            let default = if is_usually_tuned(&entry.param.key) { AUTO } else { usual };
            (entry.param.follows_default, entry.is_default) = (true, entry.value == default);
        }
        typed.pairs.retain(|pair| is_built_in || pair.0 != entry.param.key);
    }
    form.merge(new);
    keys
}

/// A `learner` that is typed without `detail` is the one that its user wants to see.
pub fn detail_key(form: &mut Form, ranked: &[Rc<Model>]) -> Option<usize> {
    let mut options: Vec<_> = ranked.iter().map(|it| (it.name.as_str(), it.title.as_str())).collect();
    // A column of predictions may itself be called "best".
    let is_taken = options.iter().any(|it| it.0.eq_ignore_ascii_case(BEST.0));
    options.insert(0, (if is_taken { BEST.1 } else { BEST.0 }, BEST.1));
    form.choice_or(DETAIL, &options, usize::from(form.typed(LEARNER.key).is_some())).checked_sub(1)
}
