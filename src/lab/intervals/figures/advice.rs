//! What the measurements mean for someone who cross-validates this learner on this data.

use super::study;
use crate::figure::prelude::*;
use crate::lab::intervals::{Intervals, Method};
use crate::study::enough_folds::{advice, enough, typical_misses};
use crate::tally::names;

/// From this ratio on, the folds' correlation is worth naming.
const CORRELATED: f64 = 1.15;

fn worth(formatter: &Formatter, study: &Intervals, estimates: &Estimates) -> String {
    let (worth, ratio) = (estimates.get(names::HOLDOUTS_WORTH), estimates.get(names::RATIO));
    if worth.position().is_none() || worth.is_withheld() {
        return format!(
            "What the ⟦folds⟧ are worth cannot be said\nSo far: {}.",
            worth.remark().unwrap_or_default()
        );
    }
    let meaning = if ratio.against(CORRELATED) == Side::Above {
        let times = formatter.rounded(&ratio.sqrt()).unwrap_or_default();
        format!(
            "They err together, so the score strays {times} times as far as it would with ⟦independent folds⟧."
        )
    } else if ratio.against(CORRELATED * CORRELATED) == Side::Below {
        "They act almost as if they were independent.".to_owned()
    } else if let Some(caution) = ratio.remark() {
        format!("Take care: {caution}.")
    } else {
        "More ⟦trials⟧ will tell whether they err together.".to_owned()
    };
    format!(
        "Your {} ⟦folds⟧ are worth {} ⟦holdouts⟧\n{meaning}",
        grouped(study.sizes().k as u64),
        formatter.say(worth)
    )
}

fn trust(formatter: &Formatter, study: &Intervals, estimates: &Estimates) -> String {
    let covered = |method| study.coverage(estimates, method);
    if covered(Method::FoldScores).is_withheld() {
        return "How often the usual interval holds cannot be said\nIt takes more ⟦trials⟧.".to_owned();
    }
    let mut text = format!(
        "The usual {} interval holds in {} of ⟦trials⟧\n{}",
        study.claim(),
        formatter.percent(covered(Method::FoldScores)),
        study.diagnosis_in_words(estimates, Method::FoldScores)
    );
    if let Some(other) = study.better_method(estimates) {
        let caveat = if study.falls_short(covered(other)) { ", though that falls short too" } else { "" };
        text += &format!(
            " Prefer {} interval, which holds in {}{caveat}.",
            other.in_words(),
            formatter.percent(covered(other))
        );
    }
    text
}

fn folds(formatter: &Formatter, total: usize, points: &[(f64, Estimate)]) -> String {
    let (Some(at), [_, .., last]) = (enough(points), points) else {
        return format!(
            "No other k has been measured\nOnly those that divide m = {} and run quickly are tried.",
            grouped(total as u64)
        );
    };
    let (title, miss) = (advice(points, at), formatter.say(&points[at].1));
    let other = if at + 1 == points.len() { &points[at - 1] } else { last };
    format!(
        "{title}\nWith these {} examples the score typically misses the ⟦refitted model⟧’s error by {miss}; at k = {}, by {}.",
        grouped(total as u64),
        plain(other.0),
        formatter.say(&other.1)
    )
}

pub fn figure(context: &Context) -> Option<Figure> {
    let study = study(context);
    let total = study.sizes().total();
    let misses = typical_misses(&context.other_splits(total, "").series(names::MSE_REFIT));
    let estimates = context.main()?.estimates();

    let formatter = &context.formatter;
    let cards = [
        worth(formatter, study, estimates),
        trust(formatter, study, estimates),
        folds(formatter, total, &misses),
    ];
    let falls_short = study.falls_short(study.coverage(estimates, Method::FoldScores));
    let mut panel = Panel::diagram();
    for (index, card) in cards.iter().enumerate() {
        let top = 1.0 - index as f64 * 0.34;
        let size = if context.is_narrow() { 13.0 } else { 15.0 };
        let ink = if index == 1 && falls_short { Ink::Alarm } else { Ink::Fold };
        panel.add(Mark::card([0.0, top], [1.0, top - 0.31], card, ink).size(size));
    }
    let own = [estimates.get(names::HOLDOUTS_WORTH), study.coverage(estimates, Method::FoldScores)];
    let if_own = |k: f64, which: usize| (k == study.sizes().k as f64).then_some(own[which]);
    let rows = misses.iter().map(|(k, miss)| (*k, [Some(miss), if_own(*k, 0), if_own(*k, 1)]));
    let miss = "Root mean squared miss of the ⟦refitted model⟧’s error";
    let table =
        Table::keyed(&["Folds, k", miss, "Worth in holdouts", "Coverage of the usual interval"], rows);
    Some(Figure::of(panel, cards.map(|card| card.replace('\n', ". ")).join(" ")).with_table(table))
}
