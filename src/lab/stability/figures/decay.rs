//! The two quantities of Lemma 5's argument, against the size of the training set.

use crate::figure::prelude::*;
use crate::figure::sweep::reciprocal;
use crate::tally::names;

const SIZES: [f64; 4] = [4.0, 8.0, 16.0, 32.0];

pub fn kind() -> FigureKind {
    let caption = "Both axes are logarithmic, so a power of N is a straight line, and an exponential bends down. δ \
                   is the ⟦true error⟧ of the chosen threshold.";
    FigureKind::new("decay", Place::Aside, "How fast the true error and β fall", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let base = context.experiment.scenario.run_query().with("k", "2");
    let sweep = Sweep::over(context, &base, "n", "", &SIZES);
    context.main()?;
    let x = Axis::log("Training examples, N").ticks(SIZES.into()).range(3.6, 35.0);
    let (mut panel, errors) = (Panel::new(x, Axis::log("")), sweep.series(names::ERROR_RATE));
    panel.marks.extend(reciprocal(&errors, &SIZES, "Falling as 1/N"));
    panel.message = why_empty(errors.iter().map(|point| &point.1));
    if context.experiment.scenario.number("grid").is_some_and(|grid| grid % 2.0 == 1.0) {
        panel.note = "An odd grid lacks the true threshold".to_owned();
    }
    panel.add(Mark::curve(errors, Ink::Holdout).size(2.6).bold().label("⟦True error⟧ (δ)"));
    panel.add(sweep.curve(names::BETA, Ink::Fold).size(2.6).bold().label("⟦β⟧"));
    Some(Figure::of_curves(context, "The ⟦true error⟧ and ⟦β⟧", panel))
}
