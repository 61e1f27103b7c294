//! The Compare lab's keys.

use super::{Compare, PREFIXES, Tie, pair};
use crate::learner::{knn, ridge};
use crate::problem::Sampling;
use crate::resample::Folding;
use crate::scenario::{Form, Group, Param, params};
use crate::study::{Build, Metrics, Role, SimulationSetup, simulation, sizes};

const ROLES: [Role; 2] = [
    Role { prefix: PREFIXES[0], preferred: &ridge::KIND, ..Role::ONLY },
    Role { prefix: PREFIXES[1], preferred: &knn::KIND, ..Role::ONLY },
];
/// What a scenario that chooses neither a learner nor a problem compares: two that are exactly as good.
const OPENING: &[(&str, &str)] = &[
    ("problem", "linear"),
    ("dim", "10"),
    ("b.learner", "ridge"),
    ("a.inputs", "first"),
    ("b.inputs", "second"),
];
const CHOICES: [&str; 6] = ["a.learner", "b.learner", "a.inputs", "b.inputs", "problem", "data"];
/// Wide enough to find how many examples it takes.
const EXAMPLES: Param = params::M
    .default(60.0)
    .sweep(&[20.0, 30.0, 50.0, 70.0, 100.0, 150.0, 200.0, 300.0, 500.0, 700.0, 1000.0, 1500.0, 2000.0]);
const LEVEL: Param = params::LEVEL.described(
    "Confidence level",
    "At 0.95, a test should find a difference between equally good learners in only 5% of trials.",
);
/// The most controls in sight.
const IN_SIGHT: usize = 5;

pub fn keys(form: &mut Form) -> Build {
    if CHOICES.iter().all(|key| form.typed(key).is_none()) {
        form.prefer(OPENING);
    }
    let (setup, problem) = SimulationSetup::keys(form, &ROLES, Sampling::Distinct);
    if problem.rows().is_none() {
        form.keep_in_sight(ROLES.len());
    }
    let examples = sizes::examples(form, EXAMPLES, &*problem);
    let folding = Folding::keys(form, &sizes::scheme_scope(form, &*problem, examples), params::K);
    let (k, is_random) = (folding.k, folding.scheme(folding.k).is_random());
    let repeats = params::REPEATS.default(10.0).group(Group::Main);
    let most = if is_random { repeats.max } else { 1.0 };
    let repeats = form.count_narrowed(
        repeats,
        most,
        "this kind of folds is not random, so a repeat would give the same folds",
    );
    let level = form.number(LEVEL);
    // The 2-fold runs have the smallest training sets.
    let scope = setup.scope(form, &*problem, examples, examples / 2);
    let scoring = setup.scoring_keys(form, &*problem, scope, Metrics::All);
    form.keep_in_sight(IN_SIGHT);

    simulation(move |scenario| {
        let (names, tie) = (pair::names(&setup, scenario), Tie::of(&setup, scenario));
        let (validators, (sample, splits, differences)) = (scoring.build(&*problem), Default::default());
        Compare {
            setup,
            validators,
            problem,
            examples,
            schemes: [folding.scheme(k), folding.scheme(2)],
            k,
            repeats,
            level,
            names,
            tie,
            sample,
            splits,
            differences,
        }
    })
}
