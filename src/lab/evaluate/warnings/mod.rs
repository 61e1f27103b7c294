//! The mistakes that the other labs teach, where this table invites one.

mod findings;
mod scores;

use super::download::PLACES;
use super::given::Given;
use super::meaning::Because;
use super::model_run::ModelRun;
use super::{Leaderboard, Origin, Protocol, Warning};
use crate::scenario::{Query, params};
use crate::table::quoted;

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
        .chain(leaderboard.findings().map(|finding| findings::about(finding, leaderboard)))
        .chain(probabilities(protocol))
        .chain(scores::long_tail(leaderboard))
        .chain(scores::rare_class(leaderboard))
        .chain(scores::edge_of_grid(leaderboard))
        .chain((0..protocol.table.columns.len()).filter_map(|at| identifier(protocol, at)))
        .chain(class_codes(protocol))
        .chain(protocol.table.ambiguities.iter().map(Warning::of_reading))
        .collect()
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

fn identifier(protocol: &Protocol, at: usize) -> Option<Warning> {
    let usage = &protocol.source.selection.usage;
    if at == protocol.target || !usage.withholds_identifier(&protocol.table, at) {
        return None;
    }
    let text = format!(
        "The column {} looks like an identifier, so it is not used as a feature.",
        quoted(&protocol.table.columns[at].name)
    );
    let used = protocol.table.listed(&[&usage.admitted[..], &[at]].concat());
    Some(Warning::new("identifier", text).offer("Use it anyway", params::USE.key, &used))
}

fn class_codes(protocol: &Protocol) -> Option<Warning> {
    let target = &protocol.table.columns[protocol.target];
    (protocol.classes.is_empty() && target.may_be_class_codes()).then(|| {
        let text = format!(
            "The target {} has only {} different whole numbers. They are predicted as amounts, but they may be codes for classes.",
            quoted(&target.name),
            target.distinct
        );
        Warning::new("task", text).offer("Take them as classes", params::TASK.key, "classes")
    })
}
