//! One trial as a picture: where the learner sees each example, fold by fold.

use super::noise::Noise;
use super::trial::{Placement, Seen, Trial};
use super::{Design, Leak};
use crate::study::SHOWN_EXAMPLES;
use serde::{Deserialize, Serialize};

const SHOWN_FOLDS: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub at: [f64; 2],
    pub class: usize,
    /// How many times it is trained on.
    pub copies: usize,
    /// If it is held out, and followed.
    pub loss: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validation {
    /// The first folds, each with the first examples.
    pub folds: Vec<Vec<Row>>,
    /// For those folds, the losses of the rows followed, added up, and their number.
    pub counts: Vec<[f64; 2]>,
    pub score: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeakScene {
    pub outside: Validation,
    pub inside: Validation,
}

/// The kept inputs go to the two axes in turn, and are summed there. Where all are kept, the first two are shown.
fn rows(design: Design, noise: &Noise, seen: &Seen) -> Vec<Row> {
    let row =
        |(&label, &copies): (&f64, &usize)| Row { at: [0.0; 2], class: label as usize, copies, loss: None };
    let mut rows: Vec<Row> = noise.labels.y.iter().zip(&seen.copies).take(SHOWN_EXAMPLES).map(row).collect();
    let shown = if let Leak::Select { keep } = design.leak { keep } else { design.dim.min(2) };
    let scale = 1.0 / (shown.div_ceil(2) as f64).sqrt();
    for (place, &(input, factor)) in seen.inputs[..shown].iter().enumerate() {
        rows.iter_mut()
            .zip(noise.column(input))
            .for_each(|(row, x)| row.at[place % 2] += scale * f64::from(factor * x));
    }
    for &(example, loss) in
        seen.held_out.iter().filter(|it| it.0 < SHOWN_EXAMPLES && design.is_followed(it.0))
    {
        rows[example].loss = Some(loss);
    }
    rows
}

impl Design {
    /// Oversampling leaks only the rare class, so its picture follows those rows alone.
    fn is_followed(self, example: usize) -> bool {
        !matches!(self.leak, Leak::Oversample { rare, .. } if example >= rare)
    }
}

impl LeakScene {
    pub fn of(design: Design, trial: &mut Trial) -> Self {
        let [outside, inside] = [Placement::Outside, Placement::Inside].map(|placement| {
            let (mut folds, mut counts) = (Vec::new(), Vec::new());
            let score = trial.score(design, placement, &mut |noise, seen| {
                if folds.len() < SHOWN_FOLDS {
                    folds.push(rows(design, noise, seen));
                    let followed = || seen.held_out.iter().filter(|it| design.is_followed(it.0));
                    counts.push([followed().fold(0.0, |sum, it| sum + it.1), followed().count() as f64]);
                }
            });
            Validation { folds, counts, score }
        });
        Self { outside, inside }
    }
}
