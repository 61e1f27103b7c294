//! What was found in the table's values, in words.

use crate::lab::evaluate::wording::all_of;
use crate::lab::evaluate::{Leaderboard, Warning};
use crate::scenario::{Query, counted, params};
use crate::table::{Finding, quoted};
use crate::tally::Formatter;

const GROUPS_LAB: &str = "lab=splits&problem=groups&learner=knn&t=1&schemes=kfold,grouped";
const TIME_LAB: &str = "lab=splits&problem=series&learner=knn&schemes=kfold,blocked,forward";
const COPIES_LAB: &str = "lab=leaks&leak=oversample";

pub fn about(finding: Finding, leaderboard: &Leaderboard) -> Warning {
    let protocol = &leaderboard.protocol;
    let column = |at: usize| &protocol.table.columns[at];
    let name = |at: usize| quoted(&column(at).name);
    let groups = |at: usize| {
        format!(
            "The column {} seems to divide the rows into {}",
            name(at),
            counted(column(at).distinct as u64, "group")
        )
    };
    let leave_out = |warning: Warning, columns: &[usize]| {
        let label = if columns.len() > 1 { "Leave them out" } else { "Leave it out" };
        match protocol.features.len() > columns.len() {
            true => warning.offer(label, params::OMIT.key, &protocol.omitting(columns)),
            false => warning,
        }
    };
    let (folds, target) =
        (if protocol.folds.is_some() { "your folds" } else { "these folds" }, name(protocol.target));
    match finding {
        Finding::Groups(at) => {
            let scores = both_ways(leaderboard).unwrap_or_default();
            let text = format!(
                "{}, and {folds} put one group’s rows in both the training set and the test set.{scores}",
                groups(at)
            );
            Warning::new("groups", text)
                .offer_keys("Keep each group in one fold", protocol.split_by(params::GROUP, at))
                .see(GROUPS_LAB)
        }
        Finding::WholeGroups(at) => {
            let text = format!(
                "{}. The intervals treat rows as independent, so they may be too narrow.",
                groups(at)
            );
            Warning::new("groups", text).offer(
                "Adjust the intervals for the groups",
                params::GROUP.key,
                &column(at).name,
            )
        }
        Finding::SplitGroups(count) => {
            let groups = counted(count as u64, "group");
            let text =
                format!("Your folds split {groups}, so the scores may be too optimistic for new groups.");
            Warning::new("groups", text).see(GROUPS_LAB)
        }
        Finding::TimeOrder(Some(at)) => time_order(leaderboard, at, folds),
        Finding::TimeOrder(None) => {
            let text = format!(
                "The target {target} changes little from row to row, as if the rows were in time order. If they are, \
                 {folds} train on the future. Add a column of times, and choose it under “Time order”."
            );
            Warning::new("time", text).see(TIME_LAB)
        }
        Finding::Duplicates(count) => {
            let text = format!(
                "{count} rows repeat earlier rows exactly, so a test row may also be in the training set. If they are \
                 copies, remove them from the file."
            );
            Warning::new("duplicates", text).see(COPIES_LAB)
        }
        Finding::Interpolated(class) => {
            let text = format!(
                "Many rows of the class {} lie on a straight line between two other rows, like the artificial rows that \
                 SMOTE makes. Such rows leak into the test sets and make the scores optimistic. Use the table as it was \
                 before the oversampling.",
                quoted(&protocol.classes[class])
            );
            Warning::new("synthetic", text).see(COPIES_LAB)
        }
        Finding::Giveaway(at) => {
            let text = format!(
                "The column {} alone predicts {target} almost perfectly. Is this column known before the outcome? If not, \
                 it is a leak.",
                name(at)
            );
            leave_out(Warning::new("giveaway", text).see("lab=leaks"), &[at])
        }
        Finding::Formula { columns, is_sum } => {
            let text = format!(
                "The columns {} {} {target}. Are these columns known before the outcome? If not, they are a leak.",
                all_of(&columns.iter().map(|&at| name(at)).collect::<Vec<_>>()),
                if is_sum { "add up to" } else { "together determine" }
            );
            leave_out(Warning::new("giveaway", text).see("lab=leaks"), &columns)
        }
        Finding::Identifier(at) => {
            let text = format!(
                "The column {} looks like an identifier, but it is used as a feature. A model can learn from it which \
                 batch a row came from, and that will not help on new rows.",
                name(at)
            );
            leave_out(Warning::new("identifier", text), &[at])
        }
        Finding::Folds(at) => {
            let text =
                format!("The column {} seems to hold fold numbers, but it is used as a feature.", name(at));
            let warning = leave_out(Warning::new("folds", text), &[at]);
            let is_free = protocol.folds.or(protocol.order).is_none() && protocol.features.len() > 1;
            match is_free && column(at).missing() == 0 {
                true => warning.offer("Use these folds", params::FOLDS.key, &column(at).name),
                false => warning,
            }
        }
        Finding::Weights(at) => {
            let text = format!(
                "The column {} may hold sample weights, but it is used as a feature. Every row counts equally here.",
                name(at)
            );
            leave_out(Warning::new("weights", text), &[at])
        }
    }
}

fn time_order(leaderboard: &Leaderboard, at: usize, folds: &str) -> Warning {
    let protocol = &leaderboard.protocol;
    let times = &protocol.table.columns[at];
    let text = format!(
        "The column {} seems to say when each row was recorded, and {folds} use later rows to predict earlier ones.",
        quoted(&times.name)
    );
    let (warning, keys) = (Warning::new("time", text).see(TIME_LAB), protocol.split_by(params::ORDER, at));
    if times.missing() > 0 || times.unfit_order().is_some() {
        return warning;
    }
    let both = |finding| {
        let Finding::Groups(group) = finding else { return None };
        Some(Query::with_all(protocol.split_by(params::GROUP, group), &keys))
    };
    let both = leaderboard.findings().find_map(both);
    let warning = warning.offer_keys("Train only on the past", keys);
    both.into_iter()
        .fold(warning, |warning, keys| warning.offer_keys("Test on later rows of new groups", keys))
}

/// The best learner's score with each group kept whole, against its score with the present folds.
fn both_ways(leaderboard: &Leaderboard) -> Option<String> {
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
        format!("{start} {} instead of {}.", say(&grouped.estimate), say(split))
    })
}
