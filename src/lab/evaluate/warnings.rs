//! The mistakes that the other labs teach, where this table invites one.

use super::download::PLACES;
use super::given::Given;
use super::meaning::Because;
use super::model_run::ModelRun;
use super::{Leaderboard, Origin, Protocol, Warning};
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
pub fn warnings(leaderboard: &Leaderboard) -> Vec<Warning> {
    let protocol = &leaderboard.protocol;
    if let Some(warning) = downloaded_predictions(protocol) {
        // Any other warning would be about predicting one model's predictions from the others'.
        return vec![warning];
    }
    let failures = leaderboard.runs.iter().filter_map(ModelRun::failure_in_words);
    failures
        .map(|text| Warning::new("failure", text))
        .chain(leaderboard.findings().map(|finding| about(finding, leaderboard)))
        .chain(probabilities(protocol))
        .chain(long_tail(leaderboard))
        .chain(rare_class(protocol))
        .chain(leaderboard.runs.iter().filter_map(|run| edge_of_grid(run, &leaderboard.query)))
        .chain((0..protocol.table.columns.len()).filter_map(|at| identifier(protocol, at)))
        .chain(class_codes(protocol))
        .chain(protocol.table.ambiguities.iter().map(Warning::of_reading))
        .collect()
}

fn about(finding: Finding, leaderboard: &Leaderboard) -> Warning {
    let protocol = &leaderboard.protocol;
    let column = |at: usize| &protocol.table.columns[at];
    let name = |at: usize| quoted(&column(at).name);
    let groups = |at: usize| {
        format!(
            "The column {} seems to name {} of rows",
            name(at),
            counted(column(at).distinct as u64, "group")
        )
    };
    let folds = if protocol.folds.is_some() { "your folds" } else { "random folds" };
    match finding {
        Finding::Groups(at) => {
            let scores = both_ways(leaderboard, folds).unwrap_or_default();
            Warning::new(
                "groups",
                format!(
                    "{}, and {folds} put rows of one group in both training and test sets.{scores}",
                    groups(at)
                ),
            )
            .offer_keys("Keep each group in one fold", protocol.split_by(params::GROUP, at))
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
                name(protocol.target)
            );
            let warning = Warning::new("giveaway", text).see("lab=leaks");
            if protocol.features.len() > 1 {
                warning.offer("Leave it out", params::OMIT.key, &protocol.omitting(at))
            } else {
                warning
            }
        }
        Finding::TimeOrder(Some(at)) => Warning::new(
            "time",
            format!("The rows are in time order by {}, and {folds} train on the future.", name(at)),
        )
        .offer_keys("Train only on the past", protocol.split_by(params::ORDER, at))
        .see(TIME_LAB),
        Finding::TimeOrder(None) => {
            let text = format!(
                "{} changes little from row to row, as if the rows were in time order, and {folds} then train on \
                 the future. Add a column of times, and choose it under “Time order”.",
                name(protocol.target)
            );
            Warning::new("time", text).see(TIME_LAB)
        }
    }
}

/// The best learner's score with each group kept whole, against its score with the present `folds`.
fn both_ways(leaderboard: &Leaderboard, folds: &str) -> Option<String> {
    let (protocol, run) = (&leaderboard.protocol, leaderboard.grouped.as_ref()?);
    let grouped = run.placing(protocol.metric)?;
    let split = &leaderboard.evaluation.ranking.placing_of(&grouped.name)?.estimate;
    let (score, (low, high)) = grouped.estimate.position().zip(split.interval())?;
    let say = |estimate| protocol.say(&Formatter::default(), estimate).replace('*', "");
    let (metric, model) = (protocol.metric_in_words(), run.model.in_words());
    let start = format!(" With groups kept whole, the {metric} of {model} is");
    Some(if (low..=high).contains(&score) {
        format!("{start} about the same.")
    } else {
        format!("{start} {}, against {} with {folds}.", say(&grouped.estimate), say(split))
    })
}

/// A file in the form of a download, whose models have not been named.
fn downloaded_predictions(protocol: &Protocol) -> Option<Warning> {
    let names: Vec<&str> = protocol.table.columns.iter().map(|column| column.name.as_str()).collect();
    let rest =
        names.strip_prefix(&PLACES[..3]).filter(|_| protocol.models.iter().all(|it| !it.is_given()))?;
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
fn probabilities(protocol: &Protocol) -> impl Iterator<Item = Warning> {
    protocol.models.iter().filter_map(|model| {
        let Origin::Given(Given::Chance(_, class, because)) = model.origin else { return None };
        let why = match because {
            Because::Told => return None,
            Because::Name => "as its name suggests",
            Because::Outcomes => "because that fits the outcomes better",
            Because::Custom => "as is usual",
        };
        let (meant, other) = (quoted(&protocol.classes[class]), &protocol.classes[1 - class]);
        let text = format!("The column {} is taken as the probability of {meant}, {why}.", model.title);
        let label = format!("Take it as the probability of {}", quoted(other));
        Some(Warning::new("probabilities", text).offer(&label, params::PROBABILITY_OF.key, other))
    })
}

fn long_tail(leaderboard: &Leaderboard) -> Option<Warning> {
    let (protocol, tail) = (&leaderboard.protocol, leaderboard.long_tail()?);
    let text = format!(
        "Rare extreme values of {} can decide the {}, and this table may not contain them.",
        quoted(&protocol.table.columns[protocol.target].name),
        protocol.metric_in_words()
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

fn rare_class(protocol: &Protocol) -> Option<Warning> {
    let counts = &protocol.table.columns[protocol.target].counts;
    let (class, &count) =
        counts.iter().enumerate().min_by_key(|class| class.1).filter(|_| !protocol.classes.is_empty())?;
    let rows = counts.iter().sum::<usize>();
    ((count * counts.len()) as f64 / (rows as f64) < RARE && protocol.metric.name == "error").then(|| {
        let text = format!(
            "Class {} is rare ({count} of {}). A model can miss it every time and hardly raise its error rate.",
            quoted(&protocol.classes[class]),
            counted(rows as u64, "row")
        );
        Warning::new("rare", text).offer("Use balanced error", params::METRIC.key, "balanced_error").see(COPIES_LAB)
    })
}

/// Where most fits pick the smallest or the largest value, and the key allows a value beyond it.
fn edge_of_grid(run: &ModelRun, query: &Query) -> Option<Warning> {
    let model = &run.model;
    model.grids.iter().enumerate().find_map(|(index, grid)| {
        let fits = run.picks(index).count();
        let wins = |value| run.picks(index).filter(|pick| pick.value == value && !pick.is_tied).count();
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
        let (warning, label) = (Warning::new("grid", text), format!("Also try {}", plain(beyond)));
        let models = &run.protocol.models;
        // Only one setting of one model can have its values listed.
        Some(match query.get(params::TUNE.key) {
            Some(key) if key == grid.param.key && model.name == models[0].name => {
                warning.offer(&label, params::VALUES.key, &values)
            }
            Some(_) => warning,
            None => {
                let learners = Vec::from_iter(models.iter().filter(|it| it.learns()).map(|it| &*it.name)).join(",");
                let keys = [params::LEARNER, params::LEARNERS, params::TUNE, params::VALUES].map(|param| param.key);
                let values = [&model.name, &learners, &grid.param.key, &values].map(String::as_str);
                warning.offer_keys(&label, Query::from_pairs(keys.into_iter().zip(values)))
            }
        })
    })
}

fn identifier(protocol: &Protocol, at: usize) -> Option<Warning> {
    let usage = &protocol.source.selection.usage;
    if at == protocol.target || !usage.withholds_identifier(&protocol.table, at) {
        return None;
    }
    let text = format!(
        "The column {} looks like an identifier, so it is left out.",
        quoted(&protocol.table.columns[at].name)
    );
    let used = protocol.table.listed(&[&usage.admitted[..], &[at]].concat());
    Some(Warning::new("identifier", text).offer("Use it anyway", params::USE.key, &used))
}

fn class_codes(protocol: &Protocol) -> Option<Warning> {
    let target = &protocol.table.columns[protocol.target];
    (protocol.classes.is_empty() && target.may_be_class_codes()).then(|| {
        let text = format!(
            "The target {} has just {} whole numbers, and is predicted as a quantity.",
            quoted(&target.name),
            target.distinct
        );
        Warning::new("task", text).offer("Take them as classes", params::TASK.key, "classes")
    })
}
