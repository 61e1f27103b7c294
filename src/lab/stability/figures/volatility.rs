//! Definition 6: the loss's own variance, with noise and without.

use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, series, why_empty};
use crate::scenario::plain;
use crate::study::Experiment;
use crate::tally::names;

const SIZES: [f64; 6] = [2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
/// Stands in where the scenario itself has no noise.
const SOME_NOISE: &str = "0.1";

pub fn kind(experiment: &Experiment) -> FigureKind {
    let caption = "Volatility is the ⟦variance⟧ of one example's ⟦loss⟧. Lemma 3 needs it to fall more slowly than 1/n. Noise \
                   guarantees that; without noise it may vanish as the ⟦learner⟧ improves.";
    let has_noise = experiment.scenario.entry("noise").is_some();
    let title = if has_noise { "Volatility, with noise and without" } else { "Volatility as the folds grow" };
    FigureKind::new("volatility", Place::Below, title, caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let scenario = &context.experiment.scenario;
    let along = |noise: &str| {
        let trials = context.experiment.trials.div_ceil(8).to_string();
        let base = scenario.run_query().with("trials", &trials);
        let base = if noise.is_empty() { base } else { base.with("noise", noise) };
        let run = |n: f64| Some((n, context.view.light(&base.clone().with("n", &plain(n)))?));
        series(&SIZES.into_iter().filter_map(run).collect::<Vec<_>>(), names::VOLATILITY)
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
    let volatility = context.main()?.estimates().get(names::VOLATILITY);
    let mut panel = Panel::new(Axis::swept("⟦Fold⟧ size, n", SIZES.into()), Axis::log("Volatility"));
    if let Some((n, start)) = curves[0].1.first().and_then(|first| Some((first.0, first.1.position()?))) {
        let slope = SIZES.map(|size| [size, start * n / size]);
        panel.add(Mark::line(slope.into(), Ink::Muted).dashed().size(1.4).label("Falling as 1/n"));
    }
    panel.message = why_empty(curves.iter().flat_map(|curve| &curve.1).map(|point| &point.1));
    let mut summary = format!("The volatility here is {}.", context.formatter.say(volatility));
    for (label, points, ink) in curves {
        if let [first, .., last] = &points[..] {
            summary += &format!(
                " {label}: from {} at n = {} to {} at n = {}.",
                context.formatter.say(&first.1),
                first.0,
                context.formatter.say(&last.1),
                last.0
            );
        }
        panel.add(Mark::curve(points, ink).bold().label(label));
    }
    Some(Figure::of(panel, summary))
}
