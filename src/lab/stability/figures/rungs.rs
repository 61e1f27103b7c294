//! Theorem 2's proof as far as one of its lines, with the last two sides picked out, and Lemma 1's bound.

use crate::figure::prelude::*;
use crate::study::statistics::lemma_1_bound;
use crate::tally::names;

/// The first is measured by the variance lab, on examples of its own.
const RUNGS: [(Quantity, &str); 6] = [
    (names::COV_12, "cov(⟦gen_1⟧, gen_2)"),
    (names::COV_12, "Mean covariance given F"),
    (names::RUNG_INNER, "Cauchy–Schwarz given F"),
    (names::RUNG_OUTER, "Cauchy–Schwarz over F"),
    (names::RUNG_STEELE, "Steele’s inequality"),
    (names::RUNG_BETA, "√(⟦β⟧·⟦var(gen_1)⟧/2)"),
];

pub fn kinds() -> [FigureKind; 6] {
    let caption = "Each bar is one line of the proof, measured. In theory, each bar is at least as long as the one \
                   above it. Sampling error can make it slightly shorter.";
    let kind = |name, title, build| FigureKind::new(name, Place::Aside, title, caption, build);
    [
        kind("total-covariance", "The covariance, with and without conditioning", |it| build(it, 2)),
        kind("inner-bound", "The bound after the first Cauchy–Schwarz step", |it| build(it, 3)),
        kind("outer-bound", "The bound after the second Cauchy–Schwarz step", |it| build(it, 4)),
        kind("steele-bound", "The bound after Steele’s inequality", |it| build(it, 5)),
        kind("beta-bound", "The bound in terms of β", |it| build(it, 6)),
        FigureKind::new(
            "lemma-1",
            Place::Aside,
            "β and Lemma 1’s bound",
            "b is the largest change in a ⟦loss⟧ that theory allows. The axis is logarithmic.",
            lemma_1,
        ),
    ]
}

fn lemma_1(context: &Context) -> Option<Figure> {
    let beta = context.main()?.estimates().get(names::BETA);
    let bound =
        lemma_1_bound(context.experiment).unwrap_or(Estimate::undefined("not proven for this learner"));
    let rows = [("Measured ⟦β⟧", beta, Ink::Fold), ("The bound, b²", &bound, Ink::Bound)];
    Some(Figure::of_rows(
        context,
        Panel::rows(Axis::log("Mean squared change in a ⟦loss⟧"), Mark::point, rows),
    ))
}

fn build(context: &Context, count: usize) -> Option<Figure> {
    let folds = context.view.full(&context.experiment.scenario.run_query().with("lab", "variance"));
    let (own, folds) = (context.main()?, folds?);
    let row = |(row, &(quantity, name)): (usize, &(Quantity, &'static str))| {
        let ink = *[Ink::Bound, Ink::Fold].get(count - 1 - row).unwrap_or(&Ink::Muted);
        (name, if row == 0 { folds } else { own }.estimates().get(quantity), ink)
    };
    Some(Figure::of_rows(context, super::ladder::bars(RUNGS[..count].iter().enumerate().map(row))))
}
