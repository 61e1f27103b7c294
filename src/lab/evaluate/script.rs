//! The script for Your table: every model in the ranking, on the very folds that kfold-lab used.

use super::fold_columns::FoldColumns;
use super::given::Given;
use super::{Model, Origin, Protocol};
use crate::learner::Trait;
use crate::metric::SMALLEST_FOLD;
use crate::python::model::SklearnModel;
use crate::python::{SavedTable, Script, filled, list, literal, table};
use crate::scenario::params::{BANDWIDTH, THRESHOLD};
use crate::step::LARGEST_LOGARITHM;
use crate::study::Experiment;
use std::rc::Rc;

const GIVEN: &str = "    if isinstance(model, np.ndarray):  # predictions that were made elsewhere
        return model[test]
";
const UNKNOWN_FOLDS: &str = "    if isinstance(model, np.ndarray):  # predictions that were made elsewhere, on folds that we do not know
        tested = table[column].to_numpy() > 0
        return [(y[tested], model[tested])]
";
const TUNING: &str = r#"        chosen = tune(model, f"{column}_inner_{number}", tuned_by[name]) if isinstance(model, list) else model
"#;
const DECIDE: &str = "    # This makes the positive class the likelier one exactly where its probability is above the threshold.
    decided = probabilities + np.where(positive, 0.5 - threshold, threshold - 0.5)
";
const POSITIVE_SHARE: &str =
    "        return right[positive].sum() / totals[positive].sum() if totals[positive].any() else np.nan";
const MACRO_SHARE: &str = r#"        """The macro average: a mean over the classes that occur, in which 0 / 0 counts as 0."""
        return np.mean((right / np.where(totals > 0, totals, 1))[rows + predicted > 0])"#;

/// The user's own predictions, as an array in the shape that a fit's would have.
fn given(given: &Given, protocol: &Protocol) -> String {
    let cells = |at: usize| format!("table[{}]", table::text(&protocol.table.columns[at].name));
    let stacked = |column: &dyn Fn(usize) -> String| {
        format!("np.column_stack({}).astype(float).clip(0, 1)", list((0..protocol.classes.len()).map(column)))
    };
    match *given {
        Given::Numbers(at) => format!("{}.to_numpy(float)", cells(at)),
        Given::Chance(at, meant, _) => {
            stacked(&|class| format!("{}{}", if class == meant { "" } else { "1 - " }, cells(at)))
        }
        Given::Chances(ref columns) => stacked(&|class| cells(columns[class])),
        Given::Classes(at, ref named) => stacked(&|class| {
            let names = protocol.table.columns[at].whole_class_names();
            let own = names.iter().zip(named).filter(|it| *it.1 == class).map(|it| table::text(it.0));
            format!("{}.isin({})", cells(at), list(own))
        }),
    }
}

/// An estimator, a list of candidates to tune among, or an array of predictions.
fn expression_of(model: &Model, protocol: &Protocol) -> Result<String, String> {
    let (algorithm, scope) = match &model.origin {
        Origin::Given(own) => return Ok(given(own, protocol)),
        Origin::Learner(spec) => (&spec.algorithm, spec.scope),
    };
    let key = |key: &str| model.keys().get(key).unwrap_or_default().to_owned();
    let estimator = SklearnModel {
        algorithm,
        scope,
        key: &key,
        standardises_target: algorithm.has(Trait::NeedsStandardTarget),
    };
    let steps = Vec::from_iter(model.learns().then(|| "prepare".to_owned()));
    if model.grids.is_empty() {
        return estimator.expression(steps);
    }
    Ok(estimator.candidates(&model.grids, steps)?.replace('\n', "\n    "))
}

/// Defines `table`, `y`, and whichever of `classes`, `positive` and `prepare` are needed.
fn reading(protocol: &Protocol, saved: &SavedTable) -> String {
    let rows = &protocol.source;
    let of_classes =
        |it: &Rc<Model>| if let Origin::Given(Given::Classes(at, _)) = it.origin { Some(at) } else { None };
    let mut code =
        table::reading(rows, saved, &protocol.models.iter().filter_map(of_classes).collect::<Vec<_>>());
    if !protocol.classes.is_empty() {
        let classes: Vec<String> =
            rows.target().whole_class_names().iter().map(|name| table::text(name)).collect();
        let positive = match protocol.positive {
            Some(class) => format!("classes == {}", classes[class]),
            None => "np.full(len(classes), True)  # each class in turn".to_owned(),
        };
        code += &format!("classes = np.array({})\npositive = {positive}\n", list(classes));
    }
    if protocol.models.iter().any(|it| it.learns()) {
        // Only a kernel's predictions depend on a column that is constant in the training rows.
        let has_kernel = protocol.models.iter().any(|it| it.keys().get(BANDWIDTH.key).is_some());
        code += &table::preparation(rows, if has_kernel { "Standardise" } else { "StandardScaler" });
    }
    code
}

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let protocol = experiment.study.evaluation().expect("a scenario of this lab");
    let mut models = String::new();
    for model in &protocol.models {
        let differs = model.algorithm().and_then(|it| it.built_in()).map_or("", |kind| kind.python.differs);
        if !differs.is_empty() {
            models += &format!(
                "    # The next model {differs}, so its scores differ a little.
"
            );
        }
        models += &format!("    {}: {},\n", literal(&model.name), expression_of(model, protocol)?);
    }
    let folds = FoldColumns::of(protocol, experiment.seed)?;
    let saved = SavedTable::new(&protocol.table, &folds.all);

    let (has_given, tunes) = (protocol.models.iter().any(|it| it.is_given()), protocol.tunes());
    let classes_only: Vec<String> =
        protocol.models.iter().filter(|it| it.has_no_probabilities()).map(|it| literal(&it.name)).collect();
    let has_threshold = protocol.threshold != THRESHOLD.default;
    let tuned = protocol.models.iter().filter(|it| !it.grids.is_empty());
    let criteria =
        Vec::from_iter(tuned.map(|it| format!("{}: {}", literal(&it.name), literal(it.criterion.name))));
    let piece = |key: &str| match key {
        "given" if has_given && protocol.folds.is_some() => GIVEN.to_owned(),
        "smallest fold" => SMALLEST_FOLD.to_string(),
        "share" => if protocol.positive.is_some() { POSITIVE_SHARE } else { MACRO_SHARE }.to_owned(),
        "halved" if protocol.classes.len() == 2 => " / 2".to_owned(),
        "higher is better" => {
            list(protocol.metrics().filter(|it| it.higher_is_better).map(|it| literal(it.name)))
        }
        "fitted target" => if protocol.fits_logarithm { "np.log(y)" } else { "y" }.to_owned(),
        "threshold argument" if has_threshold => ", threshold=0.5".to_owned(),
        "decide" if has_threshold => DECIDE.to_owned(),
        "decided" => if has_threshold { "decided" } else { "probabilities" }.to_owned(),
        _ => String::new(),
    };
    let code = filled(include_str!("scripts/evaluate.py.in"), &|key| {
        match key {
        "reading" => reading(protocol, &saved),
        "models" => models.clone(),
        "criteria" if tunes => format!("tuned_by = {{{}}}\n", criteria.join(", ")),
        "in time" if protocol.is_forward() => " Each fold is predicted from its past.".to_owned(),
        "in time" if protocol.is_panel() => {
            " Earlier rows have fold number 0 and are only used for training. Each model is trained without the \
             groups that it is tested on.".to_owned()
        }
        "training" if protocol.is_forward() => "fold < number".to_owned(),
        "training" if protocol.is_panel() => {
            let groups = table::text(&protocol.table.columns[protocol.group.unwrap_or_default()].name);
            format!(
                "(fold == 0) & ~table[{groups}].isin(table[{groups}][fold == number].dropna()).to_numpy()"
            )
        }
        "logarithm" if protocol.fits_logarithm => format!(
            "    if name in {}:  # these are fitted to the logarithm, and scored in the target's own units\n        \
             folds = held_out(model, column, np.log(y))\n        \
             return scores([(np.exp(actual), np.exp(predicted.clip(max={LARGEST_LOGARITHM}))) for actual, predicted in folds])\n",
            list(protocol.models.iter().filter(|it| it.learns()).map(|it| literal(&it.name)))
        ),
        "threshold" if has_threshold && classes_only.is_empty() => {
            format!(", threshold={}", protocol.threshold)
        }
        "threshold" if has_threshold => {
            format!(", 0.5 if name in {} else {}", list(classes_only.clone()), protocol.threshold)
        }
        "training" => "(fold > 0) & (fold != number)".to_owned(),
        "scoring" if protocol.classes.is_empty() => filled(include_str!("scripts/values.py.in"), &piece),
        "scoring" => filled(include_str!("scripts/classes.py.in"), &piece),
        "unknown folds" if has_given && protocol.folds.is_none() => UNKNOWN_FOLDS.to_owned(),
        "each split" if tunes => "number, (train, test) in enumerate(splits(column), 1)".to_owned(),
        "each split" => "train, test in splits(column)".to_owned(),
        "tuning" if tunes => TUNING.to_owned(),
        "model" => if tunes { "chosen" } else { "model" }.to_owned(),
        "tune" if tunes => filled(include_str!("scripts/tune.py.in"), &piece),
        "fold columns" => list(folds.outer.iter().map(|name| literal(name))),
        "classes only" if !classes_only.is_empty() => format!(
            "    if name in {}:  # predicted classes are not probabilities\n        repeats[{}] = np.nan\n",
            list(classes_only.clone()),
            list(protocol.metrics().filter(|it| it.needs_probabilities).map(|it| literal(it.name)))
        ),
        _ => String::new(),
    }
    });
    Ok(Script { code, table: Some(saved) })
}
