//! Repeating an experiment along one parameter.

use super::{Experiment, Lab, Section};
use crate::scenario::params::{HOLD, K, LEARNER, N, SWEEP};
use crate::scenario::{Entry, Form, Group, Mistake, Param, Query, plain};
use crate::tally::sort_numbers;

/// The most values of k in a sweep at fixed m.
const MOST_DIVISORS: usize = 9;
/// Values of `sweep` and of `hold`.
const NOTHING: &str = "none";
const TOTAL: &str = "m";

pub fn keys(form: &mut Form, lab: &Lab) {
    let sweepable = form.scenario().numbers().filter(|param| !param.sweep.is_empty());
    let sweepable: Vec<_> = sweepable.map(|param| (param.key.clone(), param.label.clone())).collect();
    let mut options = vec![(NOTHING, "Nothing")];
    options.extend(sweepable.iter().map(|(key, label)| (key.as_str(), label.as_str())));
    let is_hidden = lab.axis.is_none() && lab.section == Section::Papers;
    let swept =
        options[form.choice(SWEEP.group(if is_hidden { Group::Hidden } else { Group::More }), &options)].0;
    if lab.section == Section::Table && swept != NOTHING {
        form.place(SWEEP.key, Group::Figure);
    }
    // Without a learner, k and n are not folds and their size.
    if [LEARNER, N].iter().all(|param| form.scenario().entry(param.key).is_some()) {
        // Where the lead figure has options of its own, one row has no room for all.
        let crowded =
            form.scenario().entries.iter().filter(|entry| entry.param.group == Group::Figure).count() > 1;
        let group = match (swept == NOTHING || swept == K.key, lab.axis) {
            (true, _) if crowded => Group::More,
            (true, Some(_)) => Group::Figure,
            _ => Group::Hidden,
        };
        let hold = Param { optional: swept != K.key, ..HOLD.group(group) };
        form.choice(hold, &[("n", "each fold adds data"), (TOTAL, "the total stays fixed")]);
    }
}

/// The values of k that split m evenly, thinned to a few from 2 up to leave-one-out.
fn divisors(total: usize) -> Vec<f64> {
    let all: Vec<f64> = (2..=total).filter(|&k| total.is_multiple_of(k)).map(|k| k as f64).collect();
    if all.len() <= MOST_DIVISORS {
        return all;
    }
    (0..MOST_DIVISORS).map(|i| all[(i * (all.len() - 1)).div_ceil(MOST_DIVISORS - 1)]).collect()
}

impl Experiment {
    /// The key that the scenario itself sweeps.
    pub fn swept_key(&self) -> Option<&str> {
        Some(self.scenario.text(SWEEP.key)).filter(|&key| key != NOTHING)
    }

    pub fn usual_axis(&self) -> Option<&'static str> {
        self.study.simulation().and_then(|it| it.axis()).or(self.lab.axis)
    }

    /// The parameter along which figures sweep.
    pub fn axis(&self) -> Option<&Entry> {
        self.scenario.entry(self.swept_key().or(self.usual_axis())?)
    }

    /// What a title calls it: its symbol, or else its label.
    pub fn axis_name(&self) -> String {
        let param = self.axis().map(|axis| &axis.param);
        param.map_or("the sample size".to_owned(), |param| {
            param.symbol().map_or_else(|| param.label.to_ascii_lowercase(), str::to_owned)
        })
    }

    /// m = k·n, if the scenario holds it fixed.
    pub fn held_total(&self) -> Option<usize> {
        let total = self.scenario.number(K.key)? * self.scenario.number(N.key)?;
        (self.scenario.text(HOLD.key) == TOTAL).then_some(total as usize)
    }

    /// While the total is held, an edit of k is also an edit of n.
    pub(super) fn keeping_total(&self, edit: &Query) -> Result<Query, Mistake> {
        let typed = edit.get(K.key).filter(|_| edit.get(N.key).is_none());
        let k = typed.and_then(|typed| self.scenario.entry(K.key)?.param.parse(typed).ok());
        let (Some(k), Some(total)) = (k.map(|k| k as usize), self.held_total()) else {
            return Ok(edit.clone());
        };
        let divides = |k: &usize| total.is_multiple_of(*k);
        if divides(&k) {
            return Ok(edit.clone().with(N.key, &(total / k).to_string()));
        }
        let nearest = [(2..k).rev().find(divides), (k..=total).find(divides)];
        let nearest = nearest.iter().flatten().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        let message =
            format!("“{}” must divide the {total} examples that are held fixed: try {nearest}.", K.label);
        Err(Mistake { key: K.key.into(), message })
    }

    /// The runs along `key`, in order and including this one. Some may be impossible, such as t > N.
    pub fn along(&self, key: &str, held_total: Option<usize>) -> Vec<(f64, Query)> {
        let Some(entry) = self.scenario.entry(key) else { return Vec::new() };
        let held_total = held_total.filter(|_| key == K.key);
        let mut values = held_total.map_or_else(|| entry.param.sweep.clone(), divisors);
        values.extend(self.scenario.number(key));
        sort_numbers(&mut values);
        values.dedup();
        let run = |value: f64| {
            let query = self.scenario.run_query().with(key, &plain(value));
            (
                value,
                held_total
                    .iter()
                    .fold(query, |query, &total| query.with(N.key, &plain(total as f64 / value))),
            )
        };
        values.into_iter().map(run).collect()
    }
}
