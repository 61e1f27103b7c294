//! One trial's examples, with each candidate's fit in turn.

use super::{PICK, capitalised, scene, study};
use crate::figure::prelude::*;
use crate::lab::tuning::{Fit, TuningScene};

/// The candidates have their turns in this share of the animation, and the pick has the rest.
const TURNS: f64 = 0.8;

/// The candidate whose turn it is; None once all have had theirs.
pub fn turn(context: &Context, scene: &TuningScene) -> Option<usize> {
    context.turn(scene.fits.len(), TURNS).map(|turn| turn.0)
}

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, (number, scene)) = (study(context), scene(context)?);
    let (turn, last, points) =
        (turn(context, scene), scene.fits.len() - 1, stage::spread(&scene.stage, &scene.examples, 0));
    let mut panel = stage::panel(&scene.stage, points, &scene.classes, stage::radius(scene.examples.len()));
    let (shown, line) =
        (turn.unwrap_or(scene.pick), |place: usize, ink| Mark::line(scene.fits[place].sketch.clone(), ink));
    let Fit { score, truth, .. } = scene.fits[shown];
    let ([score, truth], name) = ([score, truth].map(|value| significant(value, 2)), study.name_of(shown));
    let title = if turn.is_some() { capitalised(&name) } else { format!("Chosen: {name}") };
    // With classes, the key has no room for lines.
    if !scene.classes.is_empty() {
        panel.add(line(shown, PICK).size(2.6));
        panel.note.clone_from(&title);
    } else {
        let end = |place: usize| line(place, Ink::Muted).size(1.3).label(capitalised(&study.name_of(place)));
        panel.marks.extend((turn.is_none() && shown != 0).then(|| end(0).dotted()));
        panel.marks.extend((turn.is_none() && shown != last).then(|| end(last)));
        panel.add(line(shown, PICK).size(2.6).label(&title));
        panel.note.extend(turn.map(|_| format!("CV score {score}, ⟦true error⟧ {truth}")));
    }
    if context.experiment.rows().is_none() {
        panel.y.label.clear();
    }
    let grid = &study.grid;
    let row = |(fit, &value): (&Fit, &f64)| [value, fit.training, fit.score, fit.truth];
    let columns = [&grid.param.label, "⟦Training error⟧", "CV score", "⟦True error⟧"];
    let table = Table::of_numbers(columns, scene.fits.iter().zip(&grid.values).map(row));
    let summary =
        format!("⟦Trial⟧ {number}. {title}. The CV score is {score}, and the ⟦true error⟧ is {truth}.");
    Some(Figure::of(panel, summary).with_table(table))
}
