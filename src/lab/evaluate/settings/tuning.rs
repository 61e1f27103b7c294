//! The keys that say which settings are chosen inside each training set, and from which values.

use super::defaults::Budget;
use crate::lab::evaluate::{Model, Protocol};
use crate::scenario::params::{DATA, INNER, LEARNER, TUNE, UNTUNED, VALUES};
use crate::scenario::{AUTO, Form, Group, Param, Scenario};
use crate::validate::Grid;

pub const NONE: &str = "none";

/// Gives a learner a grid for each of its `keys` that is `auto`, or that `tune` names.
pub fn grid_keys(form: &mut Form, protocol: &Protocol, model: &mut Model, keys: &Scenario, is_chosen: bool) {
    let listed = if is_chosen { tune_keys(form, keys) } else { None };
    if listed.is_some() {
        model.criterion = protocol.metric;
    }
    for entry in &keys.entries {
        let auto = || Grid::keys(&mut form.blank_draft(), VALUES, entry.param.clone());
        let listed = listed.clone().filter(|grid| grid.param.key == entry.param.key);
        model.grids.extend(listed.or_else(|| (entry.value == AUTO).then(auto)));
    }
}

/// `tune` and `values`, which tune the chosen learner over values of the user's own.
fn tune_keys(form: &mut Form, learner_keys: &Scenario) -> Option<Grid> {
    let numbers: Vec<_> = learner_keys.numbers().collect();
    let mut options = vec![(NONE, "Nothing")];
    options.extend(numbers.iter().map(|param| (&*param.key, &*param.label)));
    let help = "Tunes this setting of the model under “Main model”. In each training set, it picks the best of the \
                values that you list.";
    let group = if numbers.is_empty() { Group::Hidden } else { Group::More };
    let tune = TUNE.described("Tune", help).optional().group(group);
    let param = numbers[form.within(LEARNER.key, |form| form.choice(tune, &options)).checked_sub(1)?];
    form.place(TUNE.key, Group::Main);
    Some(form.within(TUNE.key, |form| Grid::keys(form, VALUES.group(Group::Main), param.clone())))
}

/// `untuned` and `inner`, once every model has its grids.
pub fn keys(form: &mut Form, protocol: &mut Protocol, ranked: &mut [Model], budget: &Budget) {
    let tuned = form.scenario().text(TUNE.key).to_owned();
    let untuned = form.within(DATA.key, |form| {
        untuned_key(form, &ranked[usize::from(ranked[0].keys().get(&tuned).is_some())..], budget)
    });
    for model in ranked.iter_mut().filter(|model| !model.grids.is_empty()) {
        if untuned.contains(&model.name) {
            model.untuned = model.grids.drain(..).map(|grid| grid.param.key).collect();
        } else {
            model.title = format!("Tuned {}", model.in_words());
        }
    }
    // The value of the key that `tune` names is not used, unless another learner has that key too.
    if ranked[1..].iter().all(|model| model.keys().get(&tuned).is_none()) {
        form.place(&tuned, Group::Hidden);
    }
    if ranked.iter().any(|model| !model.grids.is_empty()) {
        let most = protocol.training().max(2) as f64;
        let inner =
            Param { follows_default: true, ..INNER.at_most(most, "each inner fold needs a training row") };
        protocol.inner = form.count(inner);
        form.list_after(INNER.key, VALUES.key);
    }
}

/// By default, the models that would be slow to tune. An `auto` that the user typed is obeyed however slow it is.
fn untuned_key(form: &mut Form, models: &[Model], budget: &Budget) -> Vec<String> {
    let tunable: Vec<&Model> = models.iter().filter(|model| !model.grids.is_empty()).collect();
    let options: Vec<_> = tunable.iter().map(|it| (&*it.name, &*it.title)).collect();
    let slow: Vec<usize> = (0..tunable.len()).filter(|&at| !budget.can_tune(tunable[at])).collect();
    let is_asked = |at: usize| tunable[at].grids.iter().any(|grid| form.typed(&grid.param.key).is_some());
    let unasked: Vec<usize> = slow.iter().copied().filter(|&at| !is_asked(at)).collect();

    let group = if slow.is_empty() && form.typed(UNTUNED.key).is_none_or(str::is_empty) {
        Group::Hidden
    } else {
        Group::More
    };
    let (mut draft, supplied) = (form.draft(), form.supplied);
    let param = Param { follows_default: true, optional: slow.is_empty(), group, ..UNTUNED };
    let chosen =
        draft.set(param, &options, &unasked, |word| word == NONE || supplied.algorithm(word).is_some());
    let mut key = draft.into_scenario();
    // A link spells out `auto`, and must then still count as having the default.
    key.entries[0].is_default = chosen == slow;
    form.merge(key);
    chosen.into_iter().map(|at| tunable[at].name.clone()).collect()
}
