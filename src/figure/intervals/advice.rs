//! What the measurements mean for someone who cross-validates this learner on this data.

use super::diagnosis::{SLACK, diagnosis};
use super::{percent, study};
use crate::figure::Context;
use crate::figure::chart::{Figure, Ink, Mark, Panel, Shape, Table};
use crate::figure::enough_folds::{WORTHWHILE, enough, typical_misses};
use crate::scenario::{grouped, plain};
use crate::study::intervals::{Intervals, Method};
use crate::tally::{Estimate, Estimates, significant};

/// From this ratio on, the folds' correlation is worth naming.
const CORRELATED: f64 = 1.15;

fn worth(study: &Intervals, estimates: &Estimates) -> String {
    let (worth, k) = (estimates.get("holdouts_worth"), grouped(study.sizes().k as u64));
    let Some(ratio) = estimates.value("ratio") else {
        return "What the folds are worth is not known yet\nNothing has varied in any trial so far."
            .to_owned();
    };
    let meaning = if estimates.get("ratio").interval().is_some_and(|it| it.0 > CORRELATED) {
        format!(
            "They err together, so the score strays {} times as far as it would with independent folds.",
            significant(ratio.sqrt(), 2)
        )
    } else if estimates.get("ratio").interval().is_some_and(|it| it.1 < CORRELATED * CORRELATED) {
        "They act almost as if they were independent.".to_owned()
    } else {
        "More trials will tell whether they err together.".to_owned()
    };
    format!("Your {k} folds are worth {worth} holdouts\n{meaning}")
}

fn trust(study: &Intervals, estimates: &Estimates) -> String {
    let covered = |method| study.coverage(estimates, method);
    let gap = |method| covered(method).value.map_or(1.0, |share| (share - study.level).abs());
    let mut text = format!(
        "The usual {} interval holds in {} of trials\n{}",
        study.claim(),
        percent(covered(Method::FoldScores)),
        diagnosis(study, estimates, Method::FoldScores)
    );
    let other =
        if gap(Method::AllPairs) <= gap(Method::WithinFold) { Method::AllPairs } else { Method::WithinFold };
    if covered(other).se.is_some_and(|se| se < SLACK / 2.0) && gap(other) + SLACK < gap(Method::FoldScores) {
        text +=
            &format!(" Prefer {} interval, which holds in {}.", other.in_words(), percent(covered(other)));
    }
    text
}

fn folds(total: usize, points: &[(f64, Estimate)]) -> String {
    let (Some(at), [_, .., last]) = (enough(points), points) else {
        return format!(
            "No other k has been measured\nOnly those that divide m = {} and run quickly are tried.",
            grouped(total as u64)
        );
    };
    let (k, miss) = (plain(points[at].0), &points[at].1);
    let (title, other) = match at + 1 == points.len() {
        true => (format!("More folds still gain at k = {k}"), &points[at - 1]),
        false if miss.pair().is_none_or(|(miss, se)| se > WORTHWHILE * miss) => {
            (format!("No k beats {k} so far, but more trials are needed"), last)
        }
        false => (format!("Past k = {k}, more folds show no clear gain"), last),
    };
    format!(
        "{title}\nWith these {} examples the score typically misses the refitted model’s error by {miss}; at k = {}, by {}.",
        grouped(total as u64),
        plain(other.0),
        other.1
    )
}

pub fn figure(context: &Context) -> Option<Figure> {
    let study = study(context);
    let total = study.sizes().total();
    let misses = typical_misses(&context.other_splits(total));
    let estimates = context.main()?.estimates();

    let cards = [worth(study, estimates), trust(study, estimates), folds(total, &misses)];
    let usual = study.coverage(estimates, Method::FoldScores).interval();
    let falls_short = usual.is_some_and(|(_, high)| high < study.level - SLACK);
    let mut panel = Panel::diagram();
    for (index, card) in cards.iter().enumerate() {
        let top = 1.0 - index as f64 * 0.34;
        let size = if context.is_narrow() { 13.0 } else { 15.0 };
        let ink = if index == 1 && falls_short { Ink::Alarm } else { Ink::Fold };
        panel.add(Mark::new(Shape::Card([[0.0, top], [1.0, top - 0.31]]), ink).size(size).label(card));
    }
    let rows = misses.iter().map(|(k, miss)| vec![(*k).into(), miss.into()]);
    let table = Table::new(&["Folds, k", "Root mean squared miss of the refitted model’s error"], rows);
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
        assert!(folds(20, &points(0.001)[..2]).starts_with("More folds still gain at k = 5"));
        assert!(folds(20, &points(0.001)).starts_with("Past k = 5"));
        assert!(folds(20, &points(0.2)).contains("more trials are needed"));
        assert!(folds(7, &points(0.001)[..1]).starts_with("No other k"));
    }
}
