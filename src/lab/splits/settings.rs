//! The Splits lab's keys.

use super::{ComparedScheme, Splitting};
use crate::learner::knn;
use crate::problem::Sampling;
use crate::resample::{choose_schemes, scheme_keys};
use crate::scenario::params::{K, M, NOISE, PROBLEM, SCHEMES, SHOW};
use crate::scenario::{Form, Group, Param};
use crate::study::setup::asked_problem;
use crate::study::{Build, Metrics, Role, SimulationSetup, simulation, sizes};

const IN_DETAIL: Param = SHOW
    .described("Method in detail", "The method whose splits and estimates are drawn, one trial at a time.")
    .group(Group::Figure);

pub fn keys(form: &mut Form) -> Build {
    // Nearest neighbours show best what it means for rows to depend on each other.
    let is_dependent = asked_problem(form).is_some_and(|kind| !kind.independent);
    let role = if is_dependent { Role { preferred: &knn::KIND, ..Role::ONLY } } else { Role::ONLY };
    let (setup, problem) = SimulationSetup::keys(form, &[role], Sampling::Distinct);
    let is_on_table = problem.rows().is_some();
    let usual = if is_dependent || is_on_table { 100.0 } else { M.default };
    let examples = sizes::examples(form, M.default(usual), &*problem);

    let mut scope = sizes::scheme_scope(form, &*problem, examples);
    let kinds = form.within_dependence(|form| choose_schemes(form, &scope));
    scheme_keys(form, &kinds, &mut scope);
    let methods: Vec<_> = kinds.iter().map(|kind| ComparedScheme::new(kind, &scope)).collect();
    let smallest = methods.iter().map(|method| method.plan.smallest).min().unwrap_or(examples);
    let learner_scope = setup.scope(form, &*problem, examples, smallest);
    let scoring = setup.scoring_keys(form, &*problem, learner_scope, Metrics::All);

    let options: Vec<_> = methods.iter().map(|method| (method.kind.name, method.title.as_str())).collect();
    let usual = methods.iter().position(|method| method.plan.splits > 1).unwrap_or(methods.len() - 1);
    let shown = form.within(SCHEMES.key, |form| form.choice_or(IN_DETAIL, &options, usual));

    // The boxes come after the sliders, which can then share a row.
    form.list_after(SCHEMES.key, K.key);
    form.place(NOISE.key, Group::More);
    // The problem decides which scheme is right, so it is in sight. A table brings two controls of its own.
    if is_on_table {
        form.place(K.key, Group::More);
    } else {
        form.place(PROBLEM.key, Group::Main);
    }
    simulation(move |_| {
        let validator = scoring.build(&*problem).remove(0);
        Splitting { setup, problem, validator, scope, methods, shown, workspace: Default::default() }
    })
}
