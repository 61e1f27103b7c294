//! The keys of the models that Your table ranks.

use crate::lab::evaluate::Protocol;
use crate::lab::evaluate::given::Given;
use crate::lab::evaluate::model::{Model, Origin};
use crate::learner::{Algorithm, LearnerSpec, Scope, Trait};
use crate::problem::Domain;
use crate::sample::Task;
use crate::scenario::params::{
    DEPTH, DETAIL, INNER, LAMBDA, LEARNER, LEARNERS, PREDICTIONS, T, TARGET, TASK, TUNE, VALUES,
};
use crate::scenario::{AUTO, Form, Group, OwnedParam, Param, Query, Scenario, in_sentence, plain};
use crate::table::{Selection, Usage, quoted};
use crate::validate::Grid;
use std::rc::Rc;

/// What the baseline is called when it predicts numbers.
const MEAN: &str = "mean";
const NONE: &str = "none";
const BEST: (&str, &str) = ("best", "The best model");
/// Down to what suits the largest table.
const PENALTIES: [f64; 9] = [1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 1.0, 10.0];
const CHOSEN: Param = LEARNER
    .described("Model to tune", "The model that “Tune” applies to. A saved Result lists all of its scores.")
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

/// The chosen one first.
pub fn keys(
    form: &mut Form,
    protocol: &Protocol,
    selection: &Selection,
    given: Vec<(String, Given)>,
) -> Vec<Model> {
    let has_given = !given.is_empty();
    let mut all = offered(form, protocol, selection, given);
    let options: Vec<_> = all.iter().map(|it| (it.name.as_str(), it.title.as_str())).collect();
    // The choice of a classifier may be all that says that the target's numbers are classes.
    let unasked = Usage { predicts: Task::Either, ..selection.usage.clone() };
    let decides_task = protocol.table.columns[protocol.target].as_target(&unasked) != Ok(selection.classes);
    let chosen = Param { follows_default: !is_tuned(form) && !decides_task, ..CHOSEN };
    // Learners that were chosen before any predictions were named would now train on the columns that go with those,
    // such as the fold number. So naming predictions starts the choice of learners afresh.
    let (chosen, listed) = form
        .within(PREDICTIONS.key, |form| (form.choice(chosen, &options), learners_key(form, &all, has_given)));
    let mut ranked = vec![all.remove(chosen)];
    ranked.extend(all.into_iter().filter(|it| !it.learns() || listed.contains(&it.name)));

    let mut typed = form.query().clone();
    for (at, model) in ranked.iter_mut().enumerate() {
        let Origin::Learner(spec) = &mut model.origin else { continue };
        let keys = learner_keys(form, spec, &mut typed, at == 0);
        let listed = if at == 0 { tune_keys(form, &keys) } else { None };
        for entry in keys.entries {
            let auto = || Grid::keys(&mut form.blank_draft(), VALUES, tunable(&entry.param));
            let listed = listed.clone().filter(|grid| grid.param.key == entry.param.key);
            model.grids.extend(listed.or_else(|| (entry.value == AUTO).then(auto)));
        }
        if !model.grids.is_empty() {
            model.title = format!("Tuned {}", model.in_words());
        }
    }
    // The value of the key that `tune` names is not used, unless another learner has that key too.
    let tuned = form.scenario().text(TUNE.key).to_owned();
    if ranked[1..].iter().all(|model| model.keys().get(&tuned).is_none()) {
        form.place(&tuned, Group::Hidden);
    }
    ranked
}

/// The user's own predictions, the learners that suit the target, and the baseline.
fn offered(
    form: &Form,
    protocol: &Protocol,
    selection: &Selection,
    given: Vec<(String, Given)>,
) -> Vec<Model> {
    let new = |name: &str, title: &str, origin| Model {
        name: name.into(),
        title: title.into(),
        origin,
        grids: Vec::new(),
    };
    let mut all: Vec<_> =
        given.into_iter().map(|(name, it)| new(&name, &quoted(&name), Origin::Given(it))).collect();
    let classes = protocol.classes.len();
    let scope =
        Scope::new(Domain::Table, selection.inputs.max(1), classes, protocol.rows, protocol.training());
    for algorithm in form.supplied.algorithms().filter(|it| it.domains().contains(&Domain::Table)) {
        let is_taken = |name: &str| all.iter().any(|it| it.name == name);
        let spec =
            LearnerSpec { algorithm: algorithm.clone(), scope, values: Query::default(), inputs: None };
        if algorithm.has(Trait::Baseline) {
            let (usual, title) = if classes == 0 {
                (MEAN, "Baseline: the mean")
            } else {
                (algorithm.name(), "Baseline: majority")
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

/// By default all the learners are ranked, unless the user has given predictions to rank.
fn learners_key(form: &mut Form, all: &[Model], has_given: bool) -> Vec<String> {
    let options: Vec<_> = all.iter().filter(|it| it.learns()).map(|it| (&*it.name, &*it.title)).collect();
    let usual: Vec<usize> = (0..options.len()).filter(|_| !has_given).collect();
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

/// The other labs' defaults suit their tiny samples. These suit a real table.
fn defaults(scope: Scope) -> Query {
    // The penalty is added to the mean loss, so it must weaken as rows are added. This is scikit-learn's C = 1.
    let lambda = (0.5 / scope.examples as f64).min(0.01);
    let lambda = format!("{lambda:.0e}").parse().unwrap_or(lambda);
    let values = [(LAMBDA, lambda), (T, scope.training.min(5) as f64), (DEPTH, 5.0)];
    Query { pairs: values.iter().map(|(param, value)| (param.key.to_owned(), plain(*value))).collect() }
}

/// Fills in `spec`, and gives all of its keys. Built-in learners share their keys, and the first to have one declares
/// it. A supplied learner shares none: it takes them out of `typed` if it is the chosen one, and otherwise has its defaults.
fn learner_keys(form: &mut Form, spec: &mut LearnerSpec, typed: &mut Query, is_chosen: bool) -> Scenario {
    let is_built_in = matches!(spec.algorithm, Algorithm::BuiltIn(_));
    let defaults = if is_built_in { defaults(spec.scope) } else { Query::default() };
    let mut own = if is_built_in || is_chosen { typed.clone() } else { Query::default() };
    let mut automatic = Vec::new();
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
            "{} keeps its default {}, since {}",
            spec.algorithm.title(),
            mistake.key,
            mistake.message
        ));
        own = own.without(&mistake.key);
    };
    for entry in keys.entries.iter_mut().filter(|entry| entry.is_number()) {
        entry.param.instead_of_auto = entry.value.parse().ok();
        if automatic.contains(&entry.param.key) {
            (entry.value, entry.is_default) = (AUTO.to_owned(), false);
        }
    }
    let mut new = keys.clone();
    new.entries.retain(|it| form.scenario().entry(&it.param.key).is_none() && (is_built_in || is_chosen));
    for entry in &mut new.entries {
        entry.param.group = Group::More;
        // These defaults depend on the number of rows.
        if let Some(default) = defaults.get(&entry.param.key) {
            (entry.param.follows_default, entry.is_default) = (true, entry.value == default);
        }
        typed.pairs.retain(|pair| is_built_in || pair.0 != entry.param.key);
    }
    form.merge(new);
    keys
}

/// With the values that suit a real table.
fn tunable(param: &OwnedParam) -> OwnedParam {
    let candidates = if param.key == LAMBDA.key { PENALTIES.into() } else { param.candidates.clone() };
    OwnedParam { candidates, ..param.clone() }
}

/// `tune` and `values`, which tune the chosen learner over values of the user's own.
fn tune_keys(form: &mut Form, learner_keys: &Scenario) -> Option<Grid> {
    let numbers: Vec<_> = learner_keys.numbers().collect();
    let mut options = vec![(NONE, "Nothing")];
    options.extend(numbers.iter().map(|param| (&*param.key, &*param.label)));
    let help = "Chooses this setting inside each training set, from values that you list.";
    let group = if numbers.is_empty() { Group::Hidden } else { Group::More };
    let tune = TUNE.described("Tune", help).optional().group(group);
    let param = numbers[form.within(LEARNER.key, |form| form.choice(tune, &options)).checked_sub(1)?];
    Some(form.within(TUNE.key, |form| Grid::keys(form, VALUES, tunable(param))))
}

pub fn inner_key(form: &mut Form, protocol: &Protocol) -> usize {
    let inner =
        form.count(INNER.at_most(protocol.training().max(2) as f64, "each inner fold needs a training row"));
    form.list_after(INNER.key, VALUES.key);
    inner
}

/// A `learner` that is typed without `detail` is the one that its user wants to see.
pub fn detail_key(form: &mut Form, ranked: &[Rc<Model>]) -> Option<usize> {
    let mut options: Vec<_> = ranked.iter().map(|it| (it.name.as_str(), it.title.as_str())).collect();
    // A column of predictions may itself be called "best".
    let is_taken = options.iter().any(|it| it.0.eq_ignore_ascii_case(BEST.0));
    options.insert(0, (if is_taken { BEST.1 } else { BEST.0 }, BEST.1));
    form.choice_or(DETAIL, &options, usize::from(form.typed(LEARNER.key).is_some())).checked_sub(1)
}
