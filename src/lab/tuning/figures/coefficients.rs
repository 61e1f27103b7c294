//! One data set's CV curve, beside the path of each coefficient.

use super::{PICK, SCORE, candidates_axis, ceiling, growing, loss_name, note, scene, study};
use crate::figure::lesson::{is_wide, pair};
use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, TuningScene};
use crate::problem::linear::Linear;
use crate::tally::order_of;

/// The largest coefficients have these colours and their names. The others are grey.
const INKS: [Ink; 4] = [Ink::Holdout, Ink::Tight, Ink::Bound, Ink::Fold];

fn feature_name(study: &Tuning, scene: &TuningScene, index: usize) -> String {
    let same = |name: &String, columns: &[String]| columns.iter().filter(|it| *it == name).count();
    match scene
        .columns
        .get(index)
        .filter(|_| scene.fits.iter().all(|fit| fit.weights.len() == scene.columns.len()))
    {
        // A text column has one input for each of its values.
        Some(name) if same(name, &scene.columns) > 1 => {
            format!("{name}, value {}", same(name, &scene.columns[..=index]))
        }
        Some(name) => name.clone(),
        None if study.is_on_curve() => format!("term of degree {index}"),
        None => format!("input {}", index + 1),
    }
}

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, (number, scene)) = (study(context), scene(context)?);
    let count = scene.fits.iter().map(|fit| fit.weights.len()).max().unwrap_or(0);
    if count == 0 {
        return note("Coefficient paths need a linear model, such as ridge or lasso, with no kernel.");
    }
    let name = study.name_of(scene.pick);
    let choice = || Mark::upright(scene.pick as f64, Ink::Text).size(1.2).dashed();
    let is_stacked = !is_wide(context);

    let x = if is_stacked { candidates_axis(study).label("") } else { candidates_axis(study) };
    let all_scores: Vec<_> = scene.fits.iter().map(|fit| fit.score).collect();
    let top = ceiling(&all_scores, all_scores.iter().copied().fold(0.0, f64::max));
    let mut scores = Panel::new(
        x,
        Axis::linear(&format!("CV score: {}", loss_name(study).to_lowercase())).including(0.0).including(top),
    );
    let points = growing(context, scene.fits.iter().map(|fit| fit.score));
    scores.add(choice().label(format!("chosen: {name}")));
    scores.add(Mark::line(points.clone(), SCORE).size(2.6).loose());
    scores.add(Mark::dots(points, SCORE).loose());

    let weight = |place: usize, index: usize| scene.fits[place].weights.get(index).copied().unwrap_or(0.0);
    let all = || scene.fits.iter().flat_map(|fit| fit.weights.iter().copied());
    let y =
        Axis::linear("Coefficient").including(all().fold(0.0, f64::min)).including(all().fold(0.0, f64::max));
    let mut paths = Panel::new(candidates_axis(study), y);
    paths.add(if is_stacked { choice() } else { choice().label(format!("chosen: {name}")) });
    let active = study.problem.as_kind::<Linear>().map(|it| it.active).filter(|&active| active < count);
    let by_size: Vec<_> = order_of((0..count).map(|index| -weight(scene.pick, index).abs())).collect();
    for (rank, &index) in by_size.iter().enumerate().rev() {
        let line = |ink| {
            Mark::line(growing(context, (0..scene.fits.len()).map(|place| weight(place, index))), ink).loose()
        };
        let faint = line(Ink::Muted).size(1.1).opacity(0.55);
        paths.add(match (active, INKS.get(rank)) {
            (Some(active), _) if index < active => line(PICK).size(2.6).label("Inputs that matter"),
            (Some(_), _) => faint.label("Other inputs"),
            (None, Some(&ink)) => line(ink).size(2.4).label(feature_name(study, scene, index)),
            (None, None) => faint,
        });
    }

    let used =
        |range: std::ops::Range<usize>| range.filter(|&index| weight(scene.pick, index) != 0.0).count();
    let mut finding = format!("In ⟦trial⟧ {number}, cross-validation chooses {name}. ");
    finding += &match active {
        Some(active) => format!(
            "That model uses {} of the {active} inputs that matter, and {} of the other {}.",
            used(0..active),
            used(active..count),
            count - active
        ),
        None => format!(
            "In that model, the number of non-zero coefficients is {} out of {count}.",
            used(0..count)
        ),
    };
    let row = |(place, &value): (usize, &f64)| {
        (
            value,
            [scene.fits[place].score].into_iter().chain((0..count).map(move |index| weight(place, index))),
        )
    };
    let mut table =
        Table::keyed(&[&study.grid.param.label, "CV score"], study.grid.values.iter().enumerate().map(row));
    table
        .columns
        .extend((0..count).map(|index| format!("Coefficient of {}", feature_name(study, scene, index))));
    let summary = format!("The CV score and the {count} coefficients of each candidate.");
    Some(pair(context, [(1.0, scores), (1.35, paths)], summary).with_finding(finding).with_table(table))
}
