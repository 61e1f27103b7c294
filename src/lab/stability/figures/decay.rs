//! The two quantities of Lemma 5's argument, against the size of the training set.

use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, series, why_empty};
use crate::scenario::plain;
use crate::tally::names;

const SIZES: [f64; 4] = [4.0, 8.0, 16.0, 32.0];

pub fn kind() -> FigureKind {
    let caption = "On these axes a power law is straight, and an exponential bends ever further down. For a ⟦learner⟧ that \
                   makes no ⟦training error⟧, the ⟦true error⟧ is Lemma 5's δ.";
    FigureKind::new("decay", Place::Aside, "A power law, or an exponential?", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let base = context.experiment.scenario.run_query().with("k", "2");
    let run = |size: f64| Some((size, context.view.light(&base.clone().with("n", &plain(size)))?));
    let runs: Vec<_> = SIZES.into_iter().filter_map(run).collect();
    context.main()?;
    let [errors, betas] = [names::ERROR_RATE, names::BETA].map(|quantity| series(&runs, quantity));
    let mut panel =
        Panel::new(Axis::log("Training examples, N").ticks(SIZES.into()).range(3.6, 35.0), Axis::log(""));
    if let Some((size, start)) = errors.first().and_then(|first| Some((first.0, first.1.position()?))) {
        let power_law = SIZES.map(|other| [other, start * size / other]);
        panel.add(Mark::line(power_law.into(), Ink::Muted).dashed().size(1.4).label("Falling as 1/N"));
    }
    panel.message = why_empty(errors.iter().map(|point| &point.1));
    let said = errors.iter().map(|(size, error)| format!(" {} at N = {size}.", context.formatter.say(error)));
    let summary = format!("The ⟦true error⟧ is:{}", said.collect::<String>());
    panel.add(Mark::curve(errors, Ink::Holdout).size(2.6).bold().label("⟦True error⟧, δ"));
    panel.add(Mark::curve(betas, Ink::Fold).size(2.6).bold().label("⟦β⟧"));
    Some(Figure::of(panel, summary))
}
