//! What one fit says of its held-out rows: packed in a tally by a worker, and read back a round at a time.

use crate::metric::Predictions;
use crate::table::Finding;
use std::ops::Range;

/// What comes back with a fit's predictions.
#[derive(Default)]
pub struct Remarks {
    pub unconverged: bool,
    /// The tuned key's value in each fit.
    pub picked: Vec<f64>,
    /// Those of the picks that scored better than the next value, and did not only tie with it.
    pub won: Vec<f64>,
    /// The share of all the rows that each fit predicts to be positive, where fits may differ much in that.
    pub positive_rates: Vec<f64>,
    pub findings: Vec<Finding>,
}

/// The held-out rows of one or more folds.
#[derive(Default)]
pub struct HeldOut {
    /// Each one's row in the table.
    pub rows: Vec<f64>,
    /// Rows that share a number are not independent: a group, or a stretch of time.
    pub units: Vec<f64>,
    pub y: Vec<f64>,
    pub said: Vec<f64>,
    pub folds: Vec<Range<usize>>,
    pub remarks: Remarks,
}

/// The counts that open a fit's numbers: of rows, of predictions and of findings; then its convergence, its pick,
/// its pick again if that was no tie, and its positive rate.
const OPENING: usize = 7;
const ABSENT: f64 = -1.0;

fn length(fit: &[f64]) -> usize {
    OPENING + (3.0 * fit[0] + fit[1] + 2.0 * fit[2]) as usize
}

/// Each fit's numbers in a tally's rows.
pub fn fits(mut packed: &[f64]) -> impl Iterator<Item = &[f64]> {
    std::iter::from_fn(move || {
        packed.get(..OPENING).map(length).and_then(|length| packed.split_off(..length))
    })
}

pub fn findings(fit: &[f64]) -> Vec<Finding> {
    let pairs = fit[fit.len() - 2 * fit[2] as usize..].chunks(2);
    pairs.map(|pair| Finding::of_numbers([pair[0] as usize, pair[1] as usize])).collect()
}

impl HeldOut {
    pub fn pack(&self, packed: &mut Vec<f64>) {
        let Remarks { unconverged, picked, won, positive_rates, findings } = &self.remarks;
        packed.extend(
            [self.y.len(), self.said.len(), findings.len(), usize::from(*unconverged)]
                .map(|count| count as f64),
        );
        packed.extend([picked, won, positive_rates].map(|list| list.first().copied().unwrap_or(ABSENT)));
        [&self.rows, &self.units, &self.y, &self.said]
            .into_iter()
            .for_each(|list| packed.extend_from_slice(list));
        packed.extend(findings.iter().flat_map(|finding| finding.numbers().map(|number| number as f64)));
    }

    pub fn of<'a>(fits: impl Iterator<Item = &'a [f64]>) -> Self {
        let mut all = Self::default();
        for fit in fits.filter(|fit| fit[0] > 0.0) {
            let (count, mut rest) = (fit[0] as usize, &fit[OPENING..]);
            all.folds.push(all.y.len()..all.y.len() + count);
            let lists = [
                (&mut all.rows, count),
                (&mut all.units, count),
                (&mut all.y, count),
                (&mut all.said, fit[1] as usize),
            ];
            for (list, length) in lists {
                list.extend_from_slice(rest.split_off(..length).unwrap_or_default());
            }
            all.remarks.unconverged |= fit[3] > 0.0;
            let Remarks { picked, won, positive_rates, .. } = &mut all.remarks;
            for (list, &number) in [picked, won, positive_rates].into_iter().zip(&fit[4..]) {
                list.extend((number != ABSENT).then_some(number));
            }
        }
        all
    }

    /// One for numbers, or one for each class.
    pub fn outputs(&self) -> usize {
        self.said.len() / self.y.len().max(1)
    }

    /// Each row's predicted and actual value of one output. For a class, the actual value is 0 or 1.
    pub fn column(&self, output: usize) -> impl Iterator<Item = (f64, f64)> {
        let outputs = self.outputs();
        let actual = move |y: f64| if outputs == 1 { y } else { f64::from(y as usize == output) };
        self.all(None).each().map(move |(said, y)| (said[output], actual(y)))
    }

    pub fn predictions(&self, rows: Range<usize>, positive: Option<usize>) -> Predictions<'_> {
        let outputs = self.outputs();
        Predictions {
            predicted: &self.said[rows.start * outputs..rows.end * outputs],
            y: &self.y[rows],
            positive,
        }
    }

    /// The sum of the rows' terms in each unit that has a row.
    pub fn by_unit(&self, terms: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums =
            vec![None; self.units.iter().fold(0.0, |last: f64, &unit| last.max(unit)) as usize + 1];
        terms.zip(&self.units).for_each(|(term, &unit)| *sums[unit as usize].get_or_insert(0.0) += term);
        sums.into_iter().flatten().collect()
    }

    pub fn all(&self, positive: Option<usize>) -> Predictions<'_> {
        self.predictions(0..self.y.len(), positive)
    }
}
