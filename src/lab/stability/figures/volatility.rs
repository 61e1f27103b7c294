//! Definition 6: the loss's own variance, with noise and without.

use crate::figure::prelude::*;
use crate::figure::sweep::reciprocal;
use crate::tally::names;

const SIZES: [f64; 6] = [2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
/// Stands in where the scenario itself has no noise.
const SOME_NOISE: &str = "0.1";

pub fn kind() -> FigureKind {
    let caption = "“Volatility” is the paper’s name for this ⟦variance⟧. If it falls more slowly than the dashed \
                   line, the large ⟦folds⟧ of a very ⟦stable⟧ ⟦learner⟧ act as independent test sets (Lemma 3). It \
                   falls to zero only if there is no noise and the learner can fit the true curve exactly.";
    FigureKind::new("volatility", Place::Below, "The variance of one example’s loss", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let scenario = &context.experiment.scenario;
    let along = |noise: &str| {
        let trials = context.experiment.trials.div_ceil(8).to_string();
        let base = scenario.run_query().with("trials", &trials);
        let base = if noise.is_empty() { base } else { base.with("noise", noise) };
        Sweep::over(context, &base, "n", "", &SIZES).series(names::VOLATILITY)
    };
    let curves = match scenario.text("noise") {
        "" => vec![("This problem".to_owned(), along(""), Ink::Fold)],
        noise => {
            let noise = if noise == "0" { SOME_NOISE } else { noise };
            vec![
                (format!("Noise {noise}"), along(noise), Ink::Fold),
                ("No noise".to_owned(), along("0"), Ink::Holdout),
            ]
        }
    };
    context.main()?;
    let mut panel =
        Panel::new(Axis::swept("⟦Fold⟧ size, n", SIZES.into()), Axis::log("⟦Variance⟧ of the ⟦loss⟧"));
    panel.marks.extend(reciprocal(&curves[0].1, &SIZES, "Falling as 1/n"));
    panel.message = why_empty(curves.iter().flat_map(|curve| &curve.1).map(|point| &point.1));
    panel
        .marks
        .extend(curves.into_iter().map(|(label, points, ink)| Mark::curve(points, ink).bold().label(label)));
    Some(Figure::of_curves(context, "The variance of the loss", panel))
}
