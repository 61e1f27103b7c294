//! Scripts for the labs that simulate. They print a lab's estimates under their own names, from fewer trials.

use super::model::SklearnModel;
use super::{SavedTable, Script, filled, has_classes, problems, table};
use crate::learner::Scope;
use crate::metric::Loss;
use crate::problem::Domain;
use crate::scenario::params::{self, LEARNER};
use crate::study::Experiment;
use crate::validate::Validator;

/// scikit-learn takes about a second for each.
const MOST_TRIALS: u64 = 50;

/// Placeholders are the scenario's keys, unless `pieces` has them.
pub fn fill(experiment: &Experiment, template: &str, pieces: &[(&str, &str)]) -> String {
    filled(template, &|key| {
        pieces
            .iter()
            .find(|piece| piece.0 == key)
            .map_or(experiment.scenario.text(key), |piece| piece.1)
            .to_owned()
    })
}

pub fn framed(experiment: &Experiment, body: &str) -> String {
    let [trials, seed] = [experiment.trials.clamp(2, MOST_TRIALS), experiment.seed % (1 << 32)]
        .map(|number| number.to_string());
    fill(
        experiment,
        include_str!("scripts/simulation.py.in"),
        &[("trials", &trials), ("seed", &seed), ("body", body)],
    )
}

fn validators(experiment: &Experiment) -> &[Validator] {
    experiment.study.subject().map_or(&[], |subject| subject.validators)
}

/// `write` is given the learner with this prefix.
pub fn with_estimator<T>(experiment: &Experiment, prefix: &str, write: impl FnOnce(SklearnModel) -> T) -> T {
    let key = |key: &str| experiment.scenario.text(&format!("{prefix}{key}")).to_owned();
    let algorithm = experiment.supplied.algorithm(&key(LEARNER.key)).expect("a learner that was checked");
    let problem = experiment.study.subject().expect("a lab with a learner").problem;
    let domain = if problem.rows().is_some() { Domain::Table } else { Domain::Curve };
    let scope = Scope::new(domain, problem.width(), problem.classes(), 1, 1);
    write(SklearnModel { algorithm: &algorithm, scope, key: &key, standardises_target: false })
}

fn loss(experiment: &Experiment) -> &'static str {
    match (experiment.scenario.text(params::METRIC.key), validators(experiment)) {
        ("log_loss", _) => {
            "-np.log((fit.predict_proba(X) * (y[:, None] == fit.classes_)).sum(axis=1).clip(2.0**-52))"
        }
        ("brier", _) => {
            "(((fit.predict_proba(X) - (y[:, None] == fit.classes_)) ** 2).sum(axis=1) + ~np.isin(y, fit.classes_)) / \
             (2 if len(set(all_y)) == 2 else 1)"
        }
        ("mae", _) => "np.abs(fit.predict(X) - y)",
        _ if has_classes(experiment) => {
            "1 - (votes(fit.predict_proba(X)) * (y[:, None] == fit.classes_)).sum(axis=1)"
        }
        (_, [first, ..]) if matches!(first.loss, Loss::Insensitive(_)) => {
            "(np.abs(fit.predict(X) - y) - «epsilon»).clip(0)"
        }
        _ => "(fit.predict(X) - y) ** 2",
    }
}

/// A score of `predicted`, which has each row's vote for each class.
fn of_votes(metric: &str, labels: &str) -> String {
    format!(
        "metrics.{metric}_score(y.repeat(predicted.shape[1]), np.tile(np.unique(all_y), len(y)), \
         sample_weight=predicted.ravel(), labels={labels}, average=\"macro\", zero_division=0)"
    )
}

/// A metric that is not a mean, as an error.
fn pooled_error(metric: &str) -> String {
    match metric {
        "rmse" => "metrics.root_mean_squared_error(y, predicted)".to_owned(),
        "r2" => "1 - metrics.r2_score(y, predicted)".to_owned(),
        "balanced_error" => format!("1 - {}", of_votes("recall", "np.unique(y)")),
        "auc" => "1 - np.mean([metrics.roc_auc_score(y == label, score) for label, score in zip(«classes», predicted.T) \
                  if 0 < np.mean(y == label) < 1] or 0.5)".to_owned(),
        "average_precision" => "1 - np.mean([metrics.average_precision_score(y == label, score) \
                                for label, score in zip(«classes», predicted.T) if label in y] or 0)".to_owned(),
        _ => format!("1 - {}", of_votes(metric, "«scored»")),
    }
}

/// `losses` and `held_out`.
fn scoring(experiment: &Experiment) -> String {
    let Some(Loss::Linearised(metric, positive)) = validators(experiment).first().map(|it| it.loss) else {
        let loss = fill(experiment, loss(experiment), &[]);
        return fill(experiment, include_str!("scripts/scoring.py.in"), &[("loss", &loss)]);
    };
    let classes = match positive {
        Some(_) => format!("[{}]", table::text(experiment.scenario.text(params::POSITIVE.key))),
        None => "np.unique(all_y)".to_owned(),
    };
    let scored =
        if positive.is_some() { &classes } else { "np.union1d(y, np.unique(all_y)[predicted.any(axis=0)])" };
    let error =
        filled(&pooled_error(metric.name), &|key| if key == "scored" { scored } else { &classes }.to_owned());
    let predict = match metric.needs_probabilities {
        true => format!("fit.predict_proba(X) @ (fit.classes_[:, None] == {classes})"),
        false if has_classes(experiment) => {
            "votes(fit.predict_proba(X)) @ (fit.classes_[:, None] == np.unique(all_y))".to_owned()
        }
        false => "fit.predict(X)".to_owned(),
    };
    let combine = if metric.is_within_folds() {
        "    scored = [error(*fold)[0] for fold in folds if len(set(fold[0])) > 1]\n    \
         return [np.full(len(labels), np.mean(scored or 0.5)) for labels, _ in folds]"
    } else {
        "    return [error(*(np.concatenate(part) for part in zip(*folds)))[: len(fold[0])] for fold in folds]"
    };
    let pieces = [("predict", &*predict), ("error", &error), ("combine", combine)];
    fill(experiment, include_str!("scripts/pooled.py.in"), &pieces)
}

/// A whole script: `draw`, `losses` and `held_out`, and then the lab's own `trial`, which is a template.
pub fn on_problem(experiment: &Experiment, trial: &str, pieces: &[(&str, &str)]) -> Result<Script, String> {
    let saved = experiment.rows().map(|rows| SavedTable::new(&rows.table, &[]));
    let name = experiment.scenario.text(params::PROBLEM.key);
    let drawing = match experiment.rows().zip(saved.as_ref()) {
        Some((rows, saved)) => {
            let target = if rows.needs.standardised_target { "(y - y.mean()) / y.std()" } else { "y" };
            format!("\n{}{}", table::reading(rows, saved, &[]), table::preparation(rows, "StandardScaler"))
                + &fill(
                    experiment,
                    include_str!("scripts/rows.py.in"),
                    &[("target", target), ("groups", &table::groups_and_times(rows))],
                )
        }
        None => problems::drawing(experiment)
            .ok_or(format!("problem={name} has no counterpart in scikit-learn."))?,
    };
    let body = drawing + &scoring(experiment) + &fill(experiment, trial, pieces);
    Ok(Script { code: framed(experiment, &body), table: saved })
}
