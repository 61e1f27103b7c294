//! A table's own sampling error: how much a mean over trials would differ on another table from the same source.
//!
//! No number of trials reduces it. It is estimated by the jackknife over the table's rows, with no new fits. A row's
//! influence has two parts: how the value differs between the trials that drew the row and those that did not, and the
//! row's own loss in the trials that left it undrawn. The jackknife is right where the difference between two learners
//! is real. Where the features say nothing, it overstates the variance by up to a factor of two.

use crate::problem::Problem;
use crate::problem::table::Rows;
use crate::sample::{Sample, dot};
use crate::tally::{Estimate, Moments, Tally, quantile};
use std::ops::Sub;

const RECORD: &str = "TableError";
/// Influences are summed within this many blocks of rows. A prime does not fall in step with a pattern in the rows.
const BLOCKS: usize = 61;
/// A verdict needs the interval of this level, for the table's error, to leave out the value that it is set against.
const LEVEL: f64 = 0.99;

type ByBlock = [f64; BLOCKS];

/// A value that one trial measured on its undrawn rows, with each block's part in it.
#[derive(Clone, Copy)]
pub struct Influence {
    value: f64,
    as_test_rows: ByBlock,
}

impl Sub for Influence {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let as_test_rows = std::array::from_fn(|block| self.as_test_rows[block] - other.as_test_rows[block]);
        Self { value: self.value - other.value, as_test_rows }
    }
}

/// The sums over trials for one value. With c for `TableError::drawn`, a trial's u is value·c + `as_test_rows`, and its
/// estimate of the blocks' influences is u − mean value·c.
#[derive(Clone, Copy)]
struct InfluenceSums {
    value: f64,
    u: ByBlock,
    as_test_rows: ByBlock,
    u_squared: f64,
    u_times_c: f64,
}

impl InfluenceSums {
    const ZERO: Self =
        Self { value: 0.0, u: [0.0; BLOCKS], as_test_rows: [0.0; BLOCKS], u_squared: 0.0, u_times_c: 0.0 };
    const FIELDS: usize = 3 + 2 * BLOCKS;

    fn flattened(&self) -> impl Iterator<Item = f64> {
        [self.value, self.u_squared, self.u_times_c].into_iter().chain(self.u).chain(self.as_test_rows)
    }
}

/// What the trials so far say of the table's sampling variance.
struct Variances {
    jackknife: f64,
    /// The simulation's standard error in `jackknife`.
    roughness: f64,
    of_test_rows: f64,
}

/// Gathers one block of trials.
pub struct TableError {
    /// Each row's block, and its share of its group. A group stays in one block, and so does a stretch of time.
    rows: Vec<(usize, f64)>,
    /// The groups, or else the rows, in each block.
    units: ByBlock,
    /// Losses are counted in this unit, so that their squares stay in range.
    scale: f64,
    /// In the latest trial: how many more units each block gave to the sample than expected, over `undrawn_share`.
    drawn: ByBlock,
    undrawn_share: f64,
    trials: u64,
    /// Sums over trials.
    total_drawn: ByBlock,
    total_squared_drawn: f64,
    total_undrawn_share: f64,
    values: Vec<InfluenceSums>,
}

impl TableError {
    pub const ABOUT: (&str, &str) = (
        "The table’s own sampling error",
        "Your table is one sample from its source, and another sample would give other true errors. Where two true \
         errors are compared, the ± includes this sampling error. More trials do not reduce it, but more rows do.",
    );

    /// None unless the examples are rows of a table.
    pub fn new(problem: &dyn Problem) -> Option<Self> {
        let population = problem.as_kind::<Rows>()?.population();
        let count = population.examples.len();
        let place = |row: usize| match population.examples.groups.get(row) {
            Some(&group) => (group as usize % BLOCKS, 1.0 / population.groups[group as usize].len() as f64),
            None if problem.is_ordered() => (row * BLOCKS / count, 1.0),
            None => (row % BLOCKS, 1.0),
        };
        let (rows, mut units): (Vec<_>, _) = ((0..count).map(place).collect(), [0.0; BLOCKS]);
        rows.iter().for_each(|&(block, share)| units[block] += share);
        Some(Self {
            rows,
            units,
            scale: problem.loss_scale(),
            drawn: [0.0; BLOCKS],
            undrawn_share: 1.0,
            trials: 0,
            total_drawn: [0.0; BLOCKS],
            total_squared_drawn: 0.0,
            total_undrawn_share: 0.0,
            values: Vec::new(),
        })
    }

    pub fn start_trial(&mut self, undrawn: &Sample) {
        let mut left = [0.0; BLOCKS];
        undrawn
            .origin
            .iter()
            .map(|&row| self.rows[row as usize])
            .for_each(|(block, share)| left[block] += share);
        self.undrawn_share = left.iter().sum::<f64>() / self.units.iter().sum::<f64>();
        self.drawn = std::array::from_fn(|block| self.units[block] - left[block] / self.undrawn_share);
    }

    /// Of a true error, from the losses on the trial's undrawn rows.
    pub fn influence(&self, undrawn: &Sample, losses: &[f64]) -> Influence {
        let (count, mut as_test_rows) = (losses.len() as f64, [0.0; BLOCKS]);
        let mean = losses.iter().sum::<f64>() / count;
        for (&row, loss) in undrawn.origin.iter().zip(losses) {
            as_test_rows[self.rows[row as usize].0] += loss - mean;
        }
        let weight = 1.0 / (count * self.undrawn_share * self.scale);
        Influence { value: mean / self.scale, as_test_rows: as_test_rows.map(|sum| sum * weight) }
    }

    /// Of a true error minus a score on the drawn rows.
    pub fn optimism(&self, truth: Influence, score: f64) -> Influence {
        Influence { value: truth.value - score / self.scale, ..truth }
    }

    /// Ends a trial. Every trial gives the same values in the same order.
    pub fn push(&mut self, values: impl IntoIterator<Item = Influence>) {
        let add = |sums: &mut ByBlock, terms: &ByBlock| {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term)
        };
        for (index, Influence { value, as_test_rows }) in values.into_iter().enumerate() {
            self.values.resize(self.values.len().max(index + 1), InfluenceSums::ZERO);
            let u: ByBlock = std::array::from_fn(|block| value * self.drawn[block] + as_test_rows[block]);
            let sums = &mut self.values[index];
            sums.value += value;
            sums.u_squared += dot(&u, &u);
            sums.u_times_c += dot(&u, &self.drawn);
            add(&mut sums.u, &u);
            add(&mut sums.as_test_rows, &as_test_rows);
        }
        add(&mut self.total_drawn, &self.drawn);
        self.total_squared_drawn += dot(&self.drawn, &self.drawn);
        self.total_undrawn_share += self.undrawn_share;
        self.trials += 1;
    }

    pub fn finish(&self) -> Moments {
        let blocks = self.units.iter().filter(|&&units| units > 0.0).count() as f64;
        let sums = [self.total_undrawn_share, self.total_squared_drawn].into_iter().chain(self.total_drawn);
        let means = sums
            .chain(self.values.iter().flat_map(InfluenceSums::flattened))
            .map(|sum| sum / self.trials.max(1) as f64);
        Moments::of_means(RECORD, self.trials, [self.scale, blocks].into_iter().chain(means).collect())
    }

    /// Adds the table's error to the estimate of the value that was pushed at `index`. Off a table, nothing changes.
    pub fn added_to(estimate: Estimate, tally: &Tally, index: usize) -> Estimate {
        Self::added_to_largest(estimate, tally, index, 1)
    }

    /// The same for the largest of `count` values. Any of them could be large by an accident of the table, so they share
    /// the chance of a wrong verdict (Bonferroni).
    pub fn added_to_largest(estimate: Estimate, tally: &Tally, index: usize, count: usize) -> Estimate {
        // The part from the test rows alone is soon precise, and is usually between half and all of the variance. Twice
        // that part stands in until there are enough trials for the jackknife.
        Self::add(estimate, tally, index, count, |Variances { jackknife, roughness, of_test_rows }| {
            let doubt = if roughness > 0.0 { roughness / of_test_rows } else { 0.0 };
            let trust = 1.0 / (1.0 + doubt * doubt);
            trust * jackknife.max(of_test_rows) + (1.0 - trust) * 2.0 * of_test_rows
        })
    }

    /// The same for an `optimism`. A row's effects on the score and on the truth mostly cancel, so the test rows' part
    /// is no guide, and the jackknife is taken at the top of its own error.
    pub fn added_to_optimism(estimate: Estimate, tally: &Tally, index: usize) -> Estimate {
        Self::add(estimate, tally, index, 1, |it| it.jackknife.max(0.0) + it.roughness)
    }

    fn add(
        estimate: Estimate,
        tally: &Tally,
        index: usize,
        count: usize,
        choose: fn(Variances) -> f64,
    ) -> Estimate {
        let Some((trials @ 2.., &[scale, blocks, undrawn_share, c_squared, ref rest @ ..])) =
            tally.groups_of(RECORD).next().map(Moments::plain_means)
        else {
            return estimate;
        };
        let (c, values) = rest.split_at(BLOCKS);
        let &[value, u_squared, u_times_c, ref by_block @ ..] =
            &values[index * InfluenceSums::FIELDS..][..InfluenceSums::FIELDS]
        else {
            unreachable!("a value has more than three fields")
        };
        let (trials, (u, as_test_rows)) = (trials as f64, by_block.split_at(BLOCKS));

        // The squares of the mean influences also hold simulation error, which is taken out.
        let influences: Vec<f64> = u.iter().zip(c).map(|(u, c)| u - value * c).collect();
        let squares = dot(&influences, &influences);
        let simulation =
            (u_squared - value * (2.0 * u_times_c - value * c_squared) - squares).max(0.0) / (trials - 1.0);
        let variance = choose(Variances {
            jackknife: squares - simulation,
            roughness: simulation * (2.0 / blocks).sqrt(),
            of_test_rows: dot(as_test_rows, as_test_rows) * undrawn_share * undrawn_share,
        });

        let freedom = (blocks.round() - 1.0).max(1.0);
        let error = scale * (variance * blocks / freedom).sqrt();
        estimate
            .with_fixed_error(error, quantile::student(1.0 - (1.0 - LEVEL) / count as f64, freedom as usize))
    }
}
