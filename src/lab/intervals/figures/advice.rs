//! What the measurements mean for someone who cross-validates this learner on this data.

use super::diagnosis::{SLACK, diagnosis};
use super::study;
use crate::figure::Context;
use crate::figure::chart::{Figure, Ink, Mark, Panel, Shape, Table};
use crate::figure::enough_folds::{advice, enough, typical_misses};
use crate::lab::intervals::{Intervals, Method};
use crate::scenario::{grouped, plain};
use crate::tally::{Estimate, Estimates, Formatter, Side, names};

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
    let gap = |method| covered(method).position().map_or(1.0, |share| (share - study.level).abs());
    if covered(Method::FoldScores).is_withheld() {
        return "How often the usual interval holds cannot be said\nIt takes more ⟦trials⟧.".to_owned();
    }
    let mut text = format!(
        "The usual {} interval holds in {} of ⟦trials⟧\n{}",
        study.claim(),
        formatter.percent(covered(Method::FoldScores)),
        diagnosis(study, estimates, Method::FoldScores)
    );
    let nearer = |best, method| if gap(method) < gap(best) { method } else { best };
    let other = [Method::WithinFold, Method::Nested].into_iter().fold(Method::AllPairs, nearer);
    if covered(other).against_other(covered(Method::FoldScores)) != Side::Unclear
        && gap(other) + SLACK < gap(Method::FoldScores)
    {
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
    let misses = typical_misses(&context.other_splits(total));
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
        panel.add(Mark::new(Shape::Card([[0.0, top], [1.0, top - 0.31]]), ink).size(size).label(card));
    }
    let own = [estimates.get(names::HOLDOUTS_WORTH), study.coverage(estimates, Method::FoldScores)];
    let rows = misses.iter().map(|(k, miss)| {
        let advised_on = own.map(|it| if *k == study.sizes().k as f64 { it.into() } else { "".into() });
        [(*k).into(), miss.into()].into_iter().chain(advised_on).collect()
    });
    let miss = "Root mean squared miss of the ⟦refitted model⟧’s error";
    let table = Table::new(&["Folds, k", miss, "Worth in holdouts", "Coverage of the usual interval"], rows);
    Some(Figure::of(panel, cards.map(|card| card.replace('\n', ". ")).join(" ")).with_table(table))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_k_must_gain_clearly_and_usefully() {
        let points = |se| {
            [(2.0, 1.3), (5.0, 1.03), (10.0, 1.0), (20.0, 1.01)].map(|(k, miss)| (k, Estimate::new(miss, se)))
        };
        assert_eq!(enough(&points(0.001)), Some(1));
        assert_eq!(enough(&points(0.2)), Some(0));
        assert!(
            folds(&Formatter::default(), 20, &points(0.001)[..2])
                .starts_with("More ⟦folds⟧ still gain at k = 5")
        );
        assert!(folds(&Formatter::default(), 20, &points(0.001)).starts_with("No clear gain past k = 5"));
        assert!(folds(&Formatter::default(), 20, &points(0.2)).contains("Too early"));
        assert!(folds(&Formatter::default(), 7, &points(0.001)[..1]).starts_with("No other k"));
    }
}
