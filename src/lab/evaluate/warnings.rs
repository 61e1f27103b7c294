//! The mistakes that the other labs teach, where this table invites one.

use super::download::PLACES;
use super::given::Given;
use super::meaning::Because;
use super::validation::Validation;
use super::{Model, Results, Setup, Warning};
use crate::metric::MAE;
use crate::scenario::{Query, counted, params, plain};
use crate::table::{Finding, quoted};
use crate::tally::Formatter;
use crate::validate::Edge;

/// A class is rare if it has less than this share of what an even split would give it.
const RARE: f64 = 0.2;
const GROUPS_LAB: &str = "lab=splits&problem=groups&learner=knn&t=1&schemes=kfold,grouped";
const TIME_LAB: &str = "lab=splits&problem=series&learner=knn&schemes=kfold,blocked,forward";
const COPIES_LAB: &str = "lab=leaks&leak=oversample";

/// The gravest first.
pub fn warnings(results: &Results) -> Vec<Warning> {
    let setup = &results.setup;
    if let Some(warning) = downloaded_predictions(setup) {
        // Any other warning would be about predicting one model's predictions from the others'.
        return vec![warning];
    }
    let failures = results.models.iter().filter_map(Validation::failure_in_words);
    failures
        .map(|text| Warning::new("failure", text))
        .chain(results.findings().map(|finding| about(finding, results)))
        .chain(probabilities(setup))
        .chain(long_tail(results))
        .chain(rare_class(setup))
        .chain(results.models.iter().filter_map(edge_of_grid))
        .chain(setup.identifiers.iter().map(|&at| identifier(setup, at)))
        .chain(class_codes(setup))
        .chain(setup.table.ambiguities.iter().map(Warning::of_reading))
        .collect()
}

fn about(finding: Finding, results: &Results) -> Warning {
    let setup = &results.setup;
    let column = |at: usize| &setup.table.columns[at];
    let name = |at: usize| quoted(&column(at).name);
    let groups = |at: usize| {
        format!(
            "The column {} seems to name {} of rows",
            name(at),
            counted(column(at).distinct as u64, "group")
        )
    };
    let folds = if setup.folds.is_some() { "your folds" } else { "random folds" };
    match finding {
        Finding::Groups(at) => {
            let scores = both_ways(results, folds).unwrap_or_default();
            Warning::new(
                "groups",
                format!(
                    "{}, and {folds} put rows of one group in both training and test sets.{scores}",
                    groups(at)
                ),
            )
            .offer_keys("Keep each group in one fold", setup.split_by(params::GROUP, at))
            .see(GROUPS_LAB)
        }
        Finding::WholeGroups(at) => {
            let text = format!(
                "{}. The intervals treat rows as independent, so they may be too narrow.",
                groups(at)
            );
            Warning::new("groups", text).offer("Allow for the groups", params::GROUP.key, &column(at).name)
        }
        Finding::SplitGroups(count) => {
            let groups = counted(count as u64, "group");
            Warning::new(
                "groups",
                format!("Your folds split {groups}, so the score may be too optimistic for new groups."),
            )
            .see(GROUPS_LAB)
        }
        Finding::Duplicates(count) => {
            let text = format!(
                "{count} rows repeat earlier ones exactly, so a held-out row may also be trained on. If they are copies, remove them."
            );
            Warning::new("duplicates", text).see(COPIES_LAB)
        }
        Finding::Giveaway(at) => {
            let text = format!(
                "The column {} alone predicts {} almost perfectly. Is this column known before the outcome? If not, it is a leak.",
                name(at),
                name(setup.target)
            );
            let warning = Warning::new("giveaway", text).see("lab=leaks");
            let omitted = setup.table.listed(&[&setup.omitted[..], &[at]].concat());
            if setup.features.len() > 1 {
                warning.offer("Leave it out", params::OMIT.key, &omitted)
            } else {
                warning
            }
        }
        Finding::TimeOrder(Some(at)) => Warning::new(
            "time",
            format!("The rows are in time order by {}, and {folds} train on the future.", name(at)),
        )
        .offer_keys("Train only on the past", setup.split_by(params::ORDER, at))
        .see(TIME_LAB),
        Finding::TimeOrder(None) => {
            let text = format!(
                "{} changes little from row to row, as if the rows were in time order, and {folds} then train on \
                 the future. Add a column of times, and choose it under “Time order”.",
                name(setup.target)
            );
            Warning::new("time", text).see(TIME_LAB)
        }
    }
}

/// The best learner's score with each group kept whole, against its score with the present `folds`.
fn both_ways(results: &Results, folds: &str) -> Option<String> {
    let (setup, validation) = (&results.setup, results.grouped.as_ref()?);
    let grouped = validation.placing(setup.metric)?;
    let split = &results.evaluation.ranking.placings.iter().find(|it| it.name == grouped.name)?.estimate;
    let (score, (low, high)) = grouped.estimate.position().zip(split.interval())?;
    let say = |estimate| setup.say(&Formatter::default(), estimate).replace('*', "");
    let (metric, model) = (setup.metric_in_words(), validation.model().in_words());
    let start = format!(" With groups kept whole, the {metric} of {model} is");
    Some(if (low..=high).contains(&score) {
        format!("{start} about the same.")
    } else {
        format!("{start} {}, against {} with {folds}.", say(&grouped.estimate), say(split))
    })
}

/// A file in the form of a download, whose models have not been named.
fn downloaded_predictions(setup: &Setup) -> Option<Warning> {
    let names: Vec<&str> = setup.table.columns.iter().map(|column| column.name.as_str()).collect();
    let rest =
        names.strip_prefix(&PLACES[..3]).filter(|_| setup.contenders.iter().all(|it| !it.is_given()))?;
    let grouped = rest.strip_prefix(&PLACES[3..]);
    let (target, columns) = grouped.unwrap_or(rest).split_first()?;
    let mut models: Vec<&str> = columns.iter().map(|name| name.split(':').next().unwrap_or(name)).collect();
    models.dedup();
    // The baseline is always fitted again.
    let baseline = models.iter().position(|name| ["majority", "mean", "baseline"].contains(name))?;
    models.remove(baseline);
    let (task, models) = (if columns[0].contains(':') { "classes" } else { "numbers" }, models.join(","));
    let keys = [
        (params::TARGET, *target),
        (params::TASK, task),
        (params::PREDICTIONS, &models),
        (params::FOLDS, "fold"),
    ];
    let keys = keys
        .into_iter()
        .chain(grouped.map(|_| (params::GROUP, "group")))
        .map(|(param, value)| (param.key, value));
    let text = "This file holds predictions that were downloaded from this page, but they are being used as features.";
    Some(
        Warning::new("predictions", text.to_owned())
            .offer_keys("Score the predictions", Query::from_pairs(keys)),
    )
}

/// A wrong guess would invert every prediction, so the guess is always stated.
fn probabilities(setup: &Setup) -> impl Iterator<Item = Warning> {
    setup.contenders.iter().filter_map(|contender| {
        let Model::Given(Given::Chance(_, class, because)) = contender.model else { return None };
        let why = match because {
            Because::Told => return None,
            Because::Name => "as its name suggests",
            Because::Outcomes => "because that fits the outcomes better",
            Because::Custom => "as is usual",
        };
        let (meant, other) = (quoted(&setup.classes[class]), &setup.classes[1 - class]);
        let text = format!("The column {} is taken as the probability of {meant}, {why}.", contender.title);
        let label = format!("Take it as the probability of {}", quoted(other));
        Some(Warning::new("probabilities", text).offer(&label, params::PROBABILITY_OF.key, other))
    })
}

fn long_tail(results: &Results) -> Option<Warning> {
    let (setup, tail) = (&results.setup, results.long_tail()?);
    let text = format!(
        "Rare extreme values of {} can decide the {}, and this table may not contain them.",
        quoted(&setup.table.columns[setup.target].name),
        setup.metric_in_words()
    );
    Some(match tail.defeats(&MAE) {
        true => Warning::new(
            "tail",
            text + " If the target is always positive, add a column with its logarithm and predict that.",
        ),
        false => Warning::new("tail", text + " The mean absolute error depends far less on them.").offer(
            "Rank by mean absolute error",
            params::METRIC.key,
            MAE.name,
        ),
    })
}

fn rare_class(setup: &Setup) -> Option<Warning> {
    let counts = &setup.table.columns[setup.target].counts;
    let (class, &count) =
        counts.iter().enumerate().min_by_key(|class| class.1).filter(|_| !setup.classes.is_empty())?;
    let rows = counts.iter().sum::<usize>();
    ((count * counts.len()) as f64 / (rows as f64) < RARE && setup.metric.name == "error").then(|| {
        let text = format!(
            "Class {} is rare ({count} of {}). A model can miss it every time and hardly raise its error rate.",
            quoted(&setup.classes[class]),
            counted(rows as u64, "row")
        );
        Warning::new("rare", text).offer("Use balanced error", params::METRIC.key, "balanced_error").see(COPIES_LAB)
    })
}

/// Where most fits pick the smallest or the largest value, and the key allows a value beyond it.
fn edge_of_grid(validation: &Validation) -> Option<Warning> {
    let model = validation.model();
    model.grids().iter().enumerate().find_map(|(index, grid)| {
        let fits = validation.picks(index).count();
        let wins = |value| validation.picks(index).filter(|pick| pick.value == value && !pick.is_tied).count();
        let mut edges = Edge::of(&grid.param, &grid.values).into_iter();
        let Edge { end, value, beyond } = edges.find(|edge| 2 * wins(edge.value) > fits)?;
        let text = format!(
            "In {} of {}, the best value of “{}” for {} was the {end} one tried, {}. A better value may lie beyond it.",
            wins(value),
            counted(fits as u64, "fold"),
            grid.param.label,
            model.in_words(),
            plain(value)
        );
        let values = Vec::from_iter(grid.values.iter().chain([&beyond]).map(|&value| plain(value))).join(",");
        Some(Warning::new("grid", text).offer(&format!("Also try {}", plain(beyond)), params::VALUES.key, &values))
    })
}

fn identifier(setup: &Setup, at: usize) -> Warning {
    let text = format!(
        "The column {} looks like an identifier, so it is left out.",
        quoted(&setup.table.columns[at].name)
    );
    let used = setup.table.listed(&[&setup.admitted[..], &[at]].concat());
    Warning::new("identifier", text).offer("Use it anyway", params::USE.key, &used)
}

fn class_codes(setup: &Setup) -> Option<Warning> {
    let target = &setup.table.columns[setup.target];
    (setup.classes.is_empty() && target.may_be_class_codes()).then(|| {
        let text = format!(
            "The target {} has just {} whole numbers, and is predicted as a quantity.",
            quoted(&target.name),
            target.distinct
        );
        Warning::new("task", text).offer("Take them as classes", params::TASK.key, "classes")
    })
}
