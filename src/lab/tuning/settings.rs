//! The Tuning lab's keys.

use super::Tuning;
use crate::learner::{LearnerSpec, lasso, ridge, stepwise};
use crate::problem::{Domain, Sampling, curve, linear};
use crate::resample::Folding;
use crate::scenario::params::{
    ACTIVE, DEGREE, DEPTH, DIM, EPSILON, INNER, K, LAMBDA, LEARNER, M, NOISE, PROBLEM, TUNE, VALUES,
};
use crate::scenario::{Form, Group, Param, Scenario};
use crate::study::{Build, Metrics, Role, SimulationSetup, simulation, sizes};
use crate::validate::{Candidates, Grid, Tuned, Validator};

/// The other labs' defaults have so little noise and so large a λ that no candidate would overfit.
const CURVE_DEFAULTS: &[(&str, &str)] = &[(NOISE.key, "0.5"), (LAMBDA.key, "0.01"), (DEGREE.key, "12")];
/// Learners that select features need some features that do not matter.
const SELECTION_ON_CURVE: &[(&str, &str)] = &[(NOISE.key, "0.5"), (DEGREE.key, "8")];
const SELECTION_ON_LINEAR: &[(&str, &str)] = &[(DIM.key, "15"), (ACTIVE.key, "3")];
/// With smaller ones, a few extreme fits decide every mean.
const CURVE_PENALTIES: [f64; 8] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 3.0];
/// One split already fits well, so only a tree with none underfits.
const DEPTHS_ON_ONE_INPUT: [f64; 9] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0];
/// Two folds, each of which can be split in two again.
const EXAMPLES: Param = M.min(4.0).because("nested folds split the examples twice");
const CANDIDATES: Param = VALUES.group(Group::Main).described(
    VALUES.label,
    "The candidate values, with commas between them. 0..12 means every whole number from 0 to 12.",
);
const ROLES: [Role; 1] = [Role { is_tuned: true, ..Role::ONLY }];
const MOST_IN_SIGHT: usize = 5;

pub fn keys(form: &mut Form) -> Build {
    let (ahead, _) = SimulationSetup::keys(&mut form.draft(), &ROLES, Sampling::Distinct);
    let (learner, problem) = (ahead.learners[0].name(), ahead.problem_kind.name);
    let selects = [lasso::KIND.name, stepwise::KIND.name].contains(&learner);
    form.prefer(match (problem == curve::KIND.name, selects) {
        (true, true) => SELECTION_ON_CURVE,
        (true, false) if learner == ridge::KIND.name => CURVE_DEFAULTS,
        (true, false) => &CURVE_DEFAULTS[..1],
        (false, true) if problem == linear::KIND.name => SELECTION_ON_LINEAR,
        _ => &[],
    });
    let (setup, problem) = SimulationSetup::keys(form, &ROLES, Sampling::Distinct);
    let usual = if problem.rows().is_some() { 60.0 } else { 30.0 };
    let m = sizes::examples(form, EXAMPLES.default(usual), &*problem);
    let schemes = sizes::scheme_scope(form, &*problem, m);
    let folding = Folding::keys(form, &schemes, K.group(Group::More));
    let part = m - m.div_ceil(folding.k);
    let inner = form.count(INNER.at_most(
        (part / schemes.smallest_fold).max(2) as f64,
        "each outer training set is too small for more inner folds",
    ));
    let scope = setup.scope(form, &*problem, m, part - part.div_ceil(inner));

    let draft = form.within(LEARNER.key, |form| form.draft());
    let (spec, learner_keys) = LearnerSpec::check(draft, &setup.learners[0], scope);
    let grid = grid_keys(form, &learner_keys, scope.domain, selects);
    form.merge(learner_keys.without(&grid.param.key));
    // A loss that moved with the tuned value would let the widest tube win whatever the data.
    let metric =
        Metrics::All.keys(form, &*problem).or((grid.param.key == EPSILON.key).then(|| scope.usual_loss()));
    form.keep_in_sight(MOST_IN_SIGHT);

    simulation(move |_| {
        let specs: Vec<_> = grid.values.iter().map(|&value| spec.with(&grid.param.key, value)).collect();
        let candidates = Candidates::new(specs.len(), scope, move |index| {
            let learner = specs[index].build();
            let loss = metric.or(learner.own_loss()).unwrap_or(scope.usual_loss());
            Validator::new(spec.algorithm.clone(), learner, loss)
        });
        let tuned = Tuned::new(candidates, folding.scheme(inner), inner);
        Tuning { setup, problem, grid, tuned, m, folding, inner, trial: Default::default() }
    })
}

/// `tune` and `values`, which stand next to the learner and the problem.
fn grid_keys(form: &mut Form, learner_keys: &Scenario, domain: Domain, selects: bool) -> Grid {
    let tunable: Vec<_> = learner_keys.numbers().collect();
    let options: Vec<_> = tunable.iter().map(|param| (&*param.key, &*param.label)).collect();
    let mut param =
        tunable[form.within(LEARNER.key, |form| form.choice(TUNE.group(Group::Main), &options))].clone();
    if param.key == LAMBDA.key && domain == Domain::Curve && !selects {
        param.candidates = CURVE_PENALTIES.into();
    } else if param.key == DEPTH.key && domain != Domain::Table {
        param.candidates = DEPTHS_ON_ONE_INPUT.into();
    }
    // Values that were meant for a hyperparameter that the learner lacks are no use.
    let mut draft =
        if form.scenario().mistake(TUNE.key).is_some() { form.blank_draft() } else { form.draft() };
    let grid = draft.within(TUNE.key, |form| Grid::keys(form, CANDIDATES, param));
    form.merge(draft.into_scenario());
    form.list_after(TUNE.key, PROBLEM.key);
    form.list_after(VALUES.key, TUNE.key);
    grid
}
