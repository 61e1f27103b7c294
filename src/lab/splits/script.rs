//! This lab as a scikit-learn script.

use crate::python::Script;
use crate::python::simulation::{fill, on_problem, with_estimator};
use crate::scenario::params;
use crate::study::Experiment;

const SCHEMES: [(&str, &str); 13] = [
    ("training", "training"),
    ("holdout", "score(ShuffleSplit(1, test_size=«test», random_state=rng).split(X))"),
    ("kfold", "score(kfold(«k», y, groups, times))"),
    ("repeated", "score(RepeatedKFold(n_splits=«k», n_repeats=«repeats», random_state=rng).split(X))"),
    ("stratified", "score(stratified(«k», y, groups, times))"),
    ("loo", "score(LeaveOneOut().split(X))"),
    ("subsample", "score(ShuffleSplit(«draws», test_size=«test», random_state=rng).split(X))"),
    ("bootstrap", "bootstrap"),
    ("b632", "0.368 * training + 0.632 * bootstrap"),
    ("b632plus", "0.368 * training + 0.632 * bootstrap + plus(refit, X, y, training, bootstrap)"),
    ("grouped", "score(grouped(«k», y, groups, times))"),
    ("blocked", "score(blocked(«k», y, groups, times, gap=«gap»))"),
    ("forward", "score(forward(«k», y, groups, times, gap=«gap»))"),
];

/// What a scheme's score may mention: the lines that a trial then needs, and the function.
const SHARED: [(&str, &str, &str); 3] = [
    ("training", "    training = losses(refit, X, y).mean()\n", ""),
    ("bootstrap", "    bootstrap = out_of_bag(X, y)\n", include_str!("scripts/bootstrap.py.in")),
    ("plus(", "", include_str!("scripts/plus.py.in")),
];

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let mut scores = String::new();
    for name in experiment.scenario.text(params::SCHEMES.key).split(',') {
        let (_, score) = SCHEMES
            .iter()
            .find(|scheme| scheme.0 == name)
            .ok_or(format!("schemes={name} has no counterpart in scikit-learn."))?;
        scores += &format!("        \"{name}\": {},\n", fill(experiment, score, &[]));
    }
    let needed = || SHARED.iter().filter(|shared| scores.contains(shared.0));
    let (shared, helpers): (String, String) =
        needed().map(|shared| (shared.1, fill(experiment, shared.2, &[]))).unzip();
    let model = with_estimator(experiment, "", |estimator| estimator.expression(Vec::new()))?;
    let pieces = [("model", &*model), ("helpers", &helpers), ("shared", &shared), ("scores", &scores)];
    on_problem(experiment, include_str!("scripts/splits.py.in"), &pieces)
}
