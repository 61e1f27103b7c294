//! Equation 1: var(gen_cv) = var(gen_1)/k + (1 − 1/k)·cov(gen_1, gen_2).

use super::{folds, ideal, rows};
use crate::figure::histogram::reach;
use crate::figure::prelude::*;
use crate::study::statistics::{correlation, covariance_term};
use crate::tally::names;

const MOST_CELLS: usize = 12;
const MOST_DOTS: usize = 1200;
/// A smaller correlation can hardly be seen in a scatter plot.
const VISIBLE: f64 = 0.15;

pub fn decomposition() -> FigureKind {
    let caption = "The ⟦variance⟧ of ⟦k-fold⟧ is the average of a k by k table of ⟦covariances⟧ between ⟦folds⟧. \
                   The green cells pair a fold with itself. The red cells pair two different folds, and would be \
                   zero if the folds were independent.";
    FigureKind::new("decomposition", Place::Below, "The variance has two parts", caption, build_decomposition)
}

pub fn scatter() -> FigureKind {
    let caption = "Each dot is one ⟦trial⟧. A cloud with no slope means that the two ⟦folds⟧ are almost independent. A \
                   cloud along the diagonal means that they are correlated.";
    FigureKind::new("scatter", Place::Below, "Are two folds correlated?", caption, build_scatter)
}

fn covariance_table(k: usize, correlation: &Estimate) -> Panel {
    let cells = k.min(MOST_CELLS);
    let label =
        if cells < k { format!("First {cells} ⟦folds⟧") } else { "Pairs of ⟦folds⟧".to_owned() };
    let mut panel = Panel::new(
        Axis::linear(&label).bare().range(0.0, cells as f64),
        Axis::hidden().range(cells as f64, 0.0),
    );
    let tint = 0.08 + 0.92 * correlation.position().unwrap_or(0.0).abs().min(1.0);
    for (row, column) in (0..cells * cells).map(|cell| ((cell / cells) as f64, (cell % cells) as f64)) {
        let (ink, opacity) = if row == column { (Ink::Ideal, 1.0) } else { (Ink::Alarm, tint) };
        panel
            .add(Mark::block([column + 0.05, row + 0.05], [column + 0.95, row + 0.95], ink).opacity(opacity));
    }
    panel
}

fn build_decomposition(context: &Context) -> Option<Figure> {
    let (estimates, k) = (context.main()?.estimates(), folds(context.experiment));
    let (own, shared) = (ideal(estimates, k), covariance_term(estimates, k));
    let total = estimates.get(names::VAR_GEN_CV);
    let rows = [
        ("⟦If independent⟧\nvar(gen_1)/k", &own, Ink::Ideal),
        ("+ ⟦Covariance⟧\nbetween folds", &shared, Ink::Alarm),
        ("= ⟦k-fold⟧\n⟦var(gen_cv)⟧", total, Ink::Fold),
    ];
    let mut parts = Panel::rows(Axis::linear("⟦Variance⟧"), Mark::bar, rows);
    parts.marks[1].shape =
        Shape::Bar { row: 1.0, from: own.position().unwrap_or(0.0), estimate: shared.clone() };
    let [total, own, shared] = [total, &own, &shared].map(|it| context.formatter.say(it));
    let summary = format!(
        "⟦var(gen_cv)⟧, {total}, is the variance of independent folds, {own}, plus the ⟦covariance⟧ term, {shared}."
    );
    let table = covariance_table(k as usize, &correlation(estimates, k));
    Some(if context.is_narrow() {
        Figure::stacked(vec![(1.0, table), (1.3, parts)], summary)
    } else {
        Figure::beside(vec![(1.0, table), (2.3, parts)], summary)
    })
}

fn build_scatter(context: &Context) -> Option<Figure> {
    let run = context.main()?;
    let pairs: Vec<_> = rows(run).iter().take(MOST_DOTS).map(|row| [row[0], row[1]]).collect();
    let reach = 1.25 * reach(pairs.iter().flatten().copied());
    let axis = |label| Axis::linear(label).range(-reach, reach);
    let mut panel =
        Panel::new(axis("⟦Fold⟧ 1: score minus ⟦true error⟧"), axis("⟦Fold⟧ 2: score minus ⟦true error⟧"));
    let correlation = correlation(run.estimates(), folds(context.experiment));
    let size = correlation.scaled(correlation.position().map_or(1.0, f64::signum));
    let finding = Outcome::of(run, &size, VISIBLE).sentence(
        "The strength of this ⟦correlation⟧",
        "Here the two ⟦folds⟧ are clearly correlated.",
        "Here the two ⟦folds⟧ are at most weakly correlated.",
    );
    let correlation = context.formatter.say(&correlation);
    panel.note = format!("⟦Correlation⟧ {correlation}");
    panel.add(Mark::upright(0.0, Ink::Rule).size(1.0));
    let summary = format!(
        "⟦gen_1⟧ against gen_2 in {}. Their ⟦correlation⟧ is {correlation}.",
        counted(pairs.len() as u64, "trial")
    );
    let table = Table::of_numbers(["gen_1", "gen_2"], pairs.clone());
    let opacity = (10.0 / (pairs.len() as f64).sqrt()).min(0.9);
    panel.add(Mark::dots(pairs, Ink::Holdout).size(2.4).opacity(opacity));
    Some(Figure::of(panel, summary).with_table(table).with_finding(finding))
}
