//! The script for Your table: every model in the ranking, on the very folds that kfold-lab used.

use super::fold_columns::FoldColumns;
use super::given::Given;
use super::{Contender, Model, Setup};
use crate::learner::Trait;
use crate::metric::SMALLEST_FOLD;
use crate::python::model::Estimator;
use crate::python::{SavedTable, Script, filled, list, literal, table};
use crate::scenario::params::BANDWIDTH;
use crate::study::Experiment;

const GIVEN: &str = "    if isinstance(model, np.ndarray):  # predictions that were made elsewhere
        return model[test]
";
const UNKNOWN_FOLDS: &str = "    if isinstance(model, np.ndarray):  # predictions that were made elsewhere, on folds that we do not know
        tested = table[column].to_numpy() > 0
        return scores([(y[tested], model[tested])])
";
const TUNING: &str = r#"        chosen = tune(model, f"{column}_inner_{number}") if isinstance(model, list) else model
"#;
const POSITIVE_SHARE: &str =
    "        return right[positive].sum() / totals[positive].sum() if totals[positive].any() else np.nan";
const MACRO_SHARE: &str = r#"        """The macro average: a mean over the classes that occur, in which 0 / 0 counts as 0."""
        return np.mean((right / np.where(totals > 0, totals, 1))[rows + predicted > 0])"#;

/// The user's own predictions, as an array in the shape that a fit's would have.
fn given(given: &Given, setup: &Setup) -> String {
    let cells = |at: usize| format!("table[{}]", table::text(&setup.table.columns[at].name));
    let stacked = |column: &dyn Fn(usize) -> String| {
        format!("np.column_stack({}).astype(float).clip(0, 1)", list((0..setup.classes.len()).map(column)))
    };
    match *given {
        Given::Numbers(at) => format!("{}.to_numpy(float)", cells(at)),
        Given::Chance(at, meant, _) => {
            stacked(&|class| format!("{}{}", if class == meant { "" } else { "1 - " }, cells(at)))
        }
        Given::Chances(ref columns) => stacked(&|class| cells(columns[class])),
        Given::Classes(at, ref named) => stacked(&|class| {
            let names = setup.table.columns[at].whole_class_names();
            let own = names.iter().zip(named).filter(|it| *it.1 == class).map(|it| table::text(it.0));
            format!("{}.isin({})", cells(at), list(own))
        }),
    }
}

/// An estimator, a list of candidates to tune among, or an array of predictions.
fn model(contender: &Contender, setup: &Setup) -> Result<String, String> {
    let (algorithm, scope) = match &contender.model {
        Model::Given(own) => return Ok(given(own, setup)),
        Model::Learner(spec) => (&spec.algorithm, spec.scope),
    };
    let key = |key: &str| contender.keys().get(key).unwrap_or_default().to_owned();
    let estimator = Estimator {
        algorithm,
        scope,
        key: &key,
        standardises_target: algorithm.has(Trait::NeedsStandardTarget),
    };
    let steps = Vec::from_iter(contender.learns().then(|| "prepare".to_owned()));
    match &contender.tuning {
        None => estimator.expression(steps),
        Some(tuning) => {
            Ok(estimator.candidates(&tuning.param.key, &tuning.values, steps)?.replace('\n', "\n    "))
        }
    }
}

/// Defines `table`, `y`, and whichever of `classes`, `positive` and `prepare` are needed.
fn reading(setup: &Setup, saved: &SavedTable) -> String {
    let rows = &setup.source;
    let of_classes =
        |it: &Contender| if let Model::Given(Given::Classes(at, _)) = it.model { Some(at) } else { None };
    let mut code =
        table::reading(rows, saved, &setup.contenders.iter().filter_map(of_classes).collect::<Vec<_>>());
    if !setup.classes.is_empty() {
        let classes: Vec<String> =
            rows.target().whole_class_names().iter().map(|name| table::text(name)).collect();
        let positive = match setup.positive {
            Some(class) => format!("classes == {}", classes[class]),
            None => "np.full(len(classes), True)  # each class in turn".to_owned(),
        };
        code += &format!("classes = np.array({})\npositive = {positive}\n", list(classes));
    }
    if setup.contenders.iter().any(Contender::learns) {
        // Only a kernel's predictions depend on a column that is constant in the training rows.
        let has_kernel = setup.contenders.iter().any(|it| it.keys().get(BANDWIDTH.key).is_some());
        code += &table::preparation(rows, if has_kernel { "Standardise" } else { "StandardScaler" });
    }
    code
}

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let setup = experiment.study.evaluation().expect("a scenario of this lab");
    let mut models = String::new();
    for contender in &setup.contenders {
        if contender.has(Trait::Randomised) {
            models += "    # The next model draws other random numbers than kfold-lab's, so its scores differ by chance.\n";
        }
        models += &format!("    {}: {},\n", literal(&contender.name), model(contender, setup)?);
    }
    let folds = FoldColumns::of(setup, experiment.seed)?;
    let saved = SavedTable::new(&setup.table, &folds.all);

    let (has_given, tunes) = (setup.contenders.iter().any(Contender::is_given), setup.tunes());
    let classes_only: Vec<String> =
        setup.contenders.iter().filter(|it| it.names_classes_only()).map(|it| literal(&it.name)).collect();
    let piece = |key: &str| match key {
        "given" if has_given && setup.folds.is_some() => GIVEN.to_owned(),
        "smallest fold" => SMALLEST_FOLD.to_string(),
        "share" => if setup.positive.is_some() { POSITIVE_SHARE } else { MACRO_SHARE }.to_owned(),
        "halved" if setup.classes.len() == 2 => " / 2".to_owned(),
        "sign" if setup.metric.higher_is_better => "1 - ".to_owned(),
        "metric" => setup.metric.name.to_owned(),
        _ => String::new(),
    };
    let code = filled(include_str!("scripts/evaluate.py.in"), &|key| match key {
        "reading" => reading(setup, &saved),
        "models" => models.clone(),
        "in time" if setup.order.is_some() => " Each fold is predicted from its past.".to_owned(),
        "training" if setup.order.is_some() => "fold < number".to_owned(),
        "training" => "(fold > 0) & (fold != number)".to_owned(),
        "scoring" if setup.classes.is_empty() => filled(include_str!("scripts/values.py.in"), &piece),
        "scoring" => filled(include_str!("scripts/classes.py.in"), &piece),
        "unknown folds" if has_given && setup.folds.is_none() => UNKNOWN_FOLDS.to_owned(),
        "each split" if tunes => "number, (train, test) in enumerate(splits(column), 1)".to_owned(),
        "each split" => "train, test in splits(column)".to_owned(),
        "tuning" if tunes => TUNING.to_owned(),
        "model" => if tunes { "chosen" } else { "model" }.to_owned(),
        "tune" if tunes => filled(include_str!("scripts/tune.py.in"), &piece),
        "fold columns" => list(folds.outer.iter().map(|name| literal(name))),
        "classes only" if !classes_only.is_empty() => format!(
            "    if name in {}:  # predicted classes are not probabilities\n        repeats[{}] = np.nan\n",
            list(classes_only.clone()),
            list(setup.metrics().filter(|it| it.needs_probabilities).map(|it| literal(it.name)))
        ),
        _ => String::new(),
    });
    Ok(Script { code, table: Some(saved) })
}
