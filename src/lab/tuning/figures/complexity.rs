//! The three errors against the flexibility of the model, and one trial's scores over them.

use super::{
    Measurements, PICK, SCORE, TRAINING, TRUTH, candidates_axis, ceiling, loss_name, scene, study, trial,
};
use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, TuningScene, names};
use crate::scenario::params::TUNE;

const CURVES: [Quantity; 3] = [names::TRAINING, names::CV, names::TRUE];

pub fn means(context: &Context) -> Option<Figure> {
    let (study, measured, best) =
        (study(context), Measurements::of(context)?, Tuning::best_fixed(context.main()?.tally()));
    let highest = CURVES.into_iter().filter_map(|name| measured.heights(name)).flatten().fold(0.0, f64::max);
    let mut panel = Panel::new(
        candidates_axis(study),
        Axis::linear(loss_name(study))
            .including(0.0)
            .including(ceiling(&measured.heights(names::TRUE)?, highest)),
    );
    let curve =
        |name: Quantity, ink| Mark::curve(measured.series(name), ink).label(name.label()).size(3.0).loose();
    panel.add(curve(names::TRAINING, TRAINING).dotted());
    panel.add(curve(names::TRUE, TRUTH).dashed());
    panel.add(curve(names::CV, SCORE));
    if let Some(pin) = context.pinned {
        let values = &study.grid.values;
        let run = context.view.full(&pin.experiment.scenario.run_query()).filter(|run| run.trials() > 0);
        let is_alike = pin.experiment.scenario.text(TUNE.key) == study.grid.param.key;
        let earlier = run.filter(|_| is_alike).map(|run| run.candidates());
        let placed = earlier.iter().flatten().filter_map(|(value, estimates)| {
            Some((values.iter().position(|it| it == value)? as f64, estimates.get(names::TRUE).clone()))
        });
        let label = pin.label(context.experiment, "\n").replacen("Pinned", "Pinned ⟦true error⟧", 1);
        let points: Vec<_> = placed.collect();
        panel.marks.extend(
            (!points.is_empty())
                .then(|| Mark::curve(points, Ink::Muted).size(1.5).dashed().label(label).loose()),
        );
    }
    let at = |place: usize| {
        let [training, cv, truth] = CURVES.map(|name| context.formatter.say(measured.0[place].1.get(name)));
        format!(
            "At {} the ⟦training error⟧ is {training}, the CV score {cv} and the ⟦true error⟧ {truth}.",
            study.name_of(place)
        )
    };
    let mut places = vec![0, best, measured.0.len() - 1];
    places.dedup();
    let summary = places.into_iter().map(at).collect::<Vec<_>>().join(" ");
    Some(Figure::of(panel, summary).with_table(measured.table(study, &CURVES)))
}

fn add_trial(panel: &mut Panel, context: &Context, number: u64, scene: &TuningScene) {
    let (study, turn) = (study(context), trial::turn(context, scene));
    let seen = scene.fits.iter().take(turn.map_or(usize::MAX, |turn| turn + 1));
    let points: Vec<Xy> = seen.zip(0..).map(|(fit, place)| [f64::from(place), fit.score]).collect();
    for (place, &at) in points.iter().enumerate() {
        panel.add(Mark::tip(
            at,
            format!("Trial {number}, {}\nCV score {}", study.name_of(place), significant(at[1], 3)),
        ));
    }
    // The axis grows a little for this data set's scores, but not for a wild one.
    let top = panel.y.includes.iter().copied().fold(0.0, f64::max);
    panel.y.includes.extend(scene.fits.iter().map(|fit| fit.score).filter(|&score| score < 1.5 * top));
    panel.add(Mark::line(points.clone(), PICK).size(1.3).label("CV score, one data set").loose());
    panel.add(Mark::dots(points.clone(), PICK).size(2.4).loose());
    let marked = points[turn.unwrap_or(scene.pick)];
    panel.add(Mark::rings(vec![marked], PICK).size(7.0).loose());
    if turn.is_none() {
        // It stands below the training error, except near the axis, where there is no room.
        let is_low = panel.y.includes.iter().any(|&top| marked[1] < 0.2 * top);
        panel.add(
            Mark::text(marked, Align::Centre, [0.0, if is_low { -18.0 } else { 32.0 }], "chosen", PICK)
                .bold(),
        );
        panel.y.includes.push(marked[1]);
    }
}

pub fn with_trial(context: &Context) -> Option<Figure> {
    let mut figure = means(context)?;
    let (number, scene) = scene(context)?;
    let panel = &mut figure.panels[0].1;
    // Labels at the ends of lines would move while the trial's line grows.
    panel.legend = true;
    add_trial(panel, context, number, scene);
    figure.summary +=
        &format!(" In ⟦trial⟧ {number}, cross-validation chooses {}.", study(context).name_of(scene.pick));
    let mut table = figure.table();
    table.columns.push(format!("CV score in ⟦trial⟧ {number}"));
    table.rows.iter_mut().zip(&scene.fits).for_each(|(row, fit)| row.push(fit.score.into()));
    Some(figure.with_table(table))
}
