//! The script for someone's own cross-validation: every contender, on folds of the same kind.

use super::model::Estimator;
use super::{filled, literal, table};
use crate::learner::Trait;

use crate::problem::table::Rows;
use crate::study::Experiment;
use crate::study::evaluate::{Contender, Evaluate, Given, Model, Setup};

/// scikit-learn's name for each metric's scorer, where it is not the same.
const SCORERS: [(&str, &str); 7] = [
    ("error", "accuracy"),
    ("balanced_error", "balanced_accuracy"),
    ("log_loss", "neg_log_loss"),
    ("mse", "neg_mean_squared_error"),
    ("rmse", "neg_root_mean_squared_error"),
    ("mae", "neg_mean_absolute_error"),
    ("r2", "r2"),
];

fn splitter(setup: &Setup, k: usize) -> String {
    let stratified = if setup.classes.is_empty() { "" } else { "Stratified" };
    match (setup.group, setup.order) {
        (None, Some(_)) => format!("TimeSeriesSplit({k})"),
        (group, _) => format!(
            "{stratified}{}KFold({k}, shuffle=True, random_state=rng)",
            if group.is_some() { "Group" } else { "" }
        ),
    }
}

fn scorer(setup: &Setup, positive: &str) -> String {
    let by_chance = |score: &str, sign: &str| {
        format!(
            "lambda fit, X, y: {sign}metrics.{score}(y == {positive}, fit.predict_proba(X)[:, list(fit.classes_).index({positive})])"
        )
    };
    match (SCORERS.iter().find(|scorer| scorer.0 == setup.metric.name), setup.metric.name) {
        (Some(scorer), _) => literal(scorer.1),
        (_, "auc") => by_chance("roc_auc_score", ""),
        (_, "brier") => by_chance("brier_score_loss", "-"),
        (_, name) => format!(
            "lambda fit, X, y: metrics.{name}_score(y == {positive}, fit.predict(X) == {positive}, zero_division=0)"
        ),
    }
}

/// Her own predictions, in the shape that a fit's would have. Gives the columns that they are in too.
fn given(given: &Given, setup: &Setup, rows: &Rows) -> (String, Vec<usize>) {
    let cells = |at: usize| format!("table[{}]", literal(&setup.table.columns[at].name));
    let frame = |chance: &dyn Fn(usize) -> String| {
        let columns = setup
            .classes
            .iter()
            .enumerate()
            .map(|(class, name)| format!("{}: {}", table::class(rows, name), chance(class)));
        format!("pd.DataFrame({{{}}})[np.unique(y)]", columns.collect::<Vec<_>>().join(", "))
    };
    match *given {
        Given::Numbers(at) => (cells(at), vec![at]),
        Given::Chance(at, meant, _) => {
            (frame(&|class| format!("{}{}", if class == meant { "" } else { "1 - " }, cells(at))), vec![at])
        }
        Given::Chances(ref columns) => (frame(&|class| cells(columns[class])), columns.clone()),
        Given::Classes(at, ref named) => {
            let names = setup.table.columns[at].class_names();
            let is = |class: usize| {
                let own = names
                    .iter()
                    .zip(named)
                    .filter(|it| *it.1 == class)
                    .map(|it| table::value(&setup.table, at, it.0));
                format!("1.0 * {}.isin([{}])", cells(at), own.collect::<Vec<_>>().join(", "))
            };
            (frame(&is), vec![at])
        }
    }
}

pub fn script(experiment: &Experiment, file: Option<&str>) -> Result<String, String> {
    let (setup, rows) = (
        &experiment.study_as::<Evaluate>().expect("the evaluate lab").setup,
        experiment.rows().expect("a loaded table"),
    );
    let positive = setup.positive.map(|class| table::class(rows, &setup.classes[class])).unwrap_or_default();
    let (mut candidates, mut models, mut columns) =
        (String::new(), String::new(), Vec::from_iter(setup.folds));
    for contender in &setup.contenders {
        let model = match &contender.model {
            Model::Given(own) => {
                let (expression, used) = given(own, setup, rows);
                columns.extend(used);
                expression
            }
            Model::Learner(kind, _) => {
                let key = |key: &str| contender.keys.get(key).unwrap_or_default().to_owned();
                let estimator = Estimator { kind, problem: rows, key: &key };
                let mut model = match &contender.tuning {
                    _ if contender.is_baseline() => estimator.expression(Vec::new())?,
                    None => estimator.expression(vec!["prepare".into()])?,
                    Some(tuning) => {
                        candidates =
                            format!("candidates = {}\n", estimator.candidates(tuning.key, &tuning.values)?);
                        format!(
                            "GridSearchCV(\n        Pipeline([(\"prepare\", prepare), (\"model\", candidates[0])]),\n        \
                             {{\"model\": candidates}},\n        scoring={},\n        cv={},\n    )",
                            scorer(setup, &positive),
                            splitter(setup, tuning.inner)
                        )
                    }
                };
                if kind.has(Trait::NeedsStandardTarget) {
                    model = format!("TransformedTargetRegressor({model}, transformer=StandardScaler())");
                }
                model
            }
        };
        models += &format!("    {}: {model},\n", literal(&contender.name));
    }

    let needs_groups = setup.group.is_some() && setup.chosen().tuning.is_some();
    let piece = |key: &str| match key {
        "positive" => positive.clone(),
        "given" if setup.contenders.iter().any(Contender::is_given) => {
            "    if not hasattr(model, \"fit\"):\n        return model.iloc[test]\n".into()
        }
        "fit groups" if needs_groups => format!(
            ", **({{\"groups\": groups[train]}} if model is models[{}] else {{}})",
            literal(&setup.chosen().name)
        ),
        _ => String::new(),
    };
    let scoring = if setup.classes.is_empty() {
        include_str!("scripts/values.py.in")
    } else {
        include_str!("scripts/classes.py.in")
    };
    let seeding = format!(
        "rng = np.random.RandomState({})  # its folds are not the page's, so scores differ by chance\n",
        experiment.seed % (1 << 32)
    );
    Ok(filled(include_str!("scripts/evaluate.py.in"), &|key| match (key, setup.folds) {
        ("reading", _) => {
            table::reading(rows, &columns, file)
                + if models.contains("=rng") || setup.folds.is_none() { &seeding } else { "" }
        }
        ("candidates", _) => candidates.clone(),
        ("models", _) => models.clone(),
        ("splitter", Some(at)) => {
            format!("LeaveOneGroupOut().split(table, y, table[{}])", literal(&setup.table.columns[at].name))
        }
        ("splitter", None) => format!("{}.split(table, y, groups)", splitter(setup, setup.k)),
        ("scoring", _) => filled(scoring, &piece),
        _ => setup.repeats.to_string(),
    }))
}
