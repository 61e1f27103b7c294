//! One trial as a picture: where the learner sees each example, fold by fold.

use super::noise::Noise;
use super::trial::{Counts, Placement, Seen, Trial};
use super::{Design, projection};
use crate::study::SHOWN_EXAMPLES;
use serde::{Deserialize, Serialize};

const SHOWN_FOLDS: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub at: [f64; 2],
    pub class: usize,
    /// How many times it is trained on.
    pub copies: usize,
    /// The loss that the trial scored on it, if it is held out.
    pub loss: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validation {
    /// The first folds, each with the first examples.
    pub folds: Vec<Vec<Row>>,
    /// The counts so far, after each of those folds.
    pub counts: Vec<Counts>,
    /// The counts after all the folds, and the score that they make.
    pub total: Counts,
    pub score: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeakScene {
    pub outside: Validation,
    pub inside: Validation,
}

/// The first examples as the learner sees them in one fold's turn.
fn rows(noise: &Noise, seen: &Seen) -> Vec<Row> {
    let column = |&(input, factor): &(usize, f32)| {
        noise.column(input).take(SHOWN_EXAMPLES).map(|x| f64::from(factor * x)).collect()
    };
    let [across, up] = projection::axes(&seen.inputs.iter().map(column).collect::<Vec<_>>());
    let row = |example: usize| Row {
        at: [across[example], up[example]],
        class: noise.labels.y[example] as usize,
        copies: seen.copies[example],
        loss: seen.held_out.iter().find(|held_out| held_out.0 == example).map(|held_out| held_out.1),
    };
    (0..across.len()).map(row).collect()
}

/// Mirrors either axis if that brings the training rows nearer to their places in an earlier picture.
fn align(rows: &mut [Row], earlier: &[Row]) {
    for axis in 0..2 {
        let trained = rows.iter().zip(earlier).filter(|(row, _)| row.loss.is_none());
        if trained.map(|(row, earlier)| row.at[axis] * earlier.at[axis]).sum::<f64>() < 0.0 {
            rows.iter_mut().for_each(|row| row.at[axis] = -row.at[axis]);
        }
    }
}

impl LeakScene {
    pub fn of(design: Design, trial: &mut Trial) -> Self {
        let mut first = None;
        let [outside, inside] = [Placement::Outside, Placement::Inside].map(|placement| {
            let (mut folds, mut counts, mut total) = (Vec::new(), Vec::new(), Counts::default());
            let score = trial.score(design, placement, &mut |noise, seen| {
                total.add(noise, seen);
                if folds.len() < SHOWN_FOLDS {
                    let mut rows = rows(noise, seen);
                    let first = first.get_or_insert_with(|| rows.clone());
                    align(&mut rows, first);
                    folds.push(rows);
                    counts.push(total);
                }
            });
            Validation { folds, counts, total, score }
        });
        Self { outside, inside }
    }
}
