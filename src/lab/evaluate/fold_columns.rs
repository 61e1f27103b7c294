//! The folds of Your table, as columns to save beside the table.

use super::{Protocol, folds};
use crate::resample::Splits;
use crate::sample::Sample;
use crate::table::MOST_CELLS;

pub struct FoldColumns {
    /// The name of each repeat's column. The inner folds of its fold 3 are in that name with `_inner_3` added.
    pub outer: Vec<String>,
    pub all: Vec<(String, Vec<f64>)>,
}

/// For each row of the table, the fold that tests it, from 1. A row that is only trained on has 0, and a row
/// that is not in the sample has NaN.
fn numbers(splits: &Splits, sample: &Sample, rows: usize) -> Vec<f64> {
    let mut numbers = vec![f64::NAN; rows];
    sample.origin.iter().for_each(|&row| numbers[row as usize] = 0.0);
    for (split, fold) in splits.iter().zip(1..) {
        split.test.iter().for_each(|&at| numbers[sample.origin[at as usize] as usize] = f64::from(fold));
    }
    numbers
}

impl FoldColumns {
    pub fn of(protocol: &Protocol, seed: u64) -> Result<FoldColumns, String> {
        let table = &protocol.table;
        if protocol.tunes() && protocol.fits() * table.rows as u64 > MOST_CELLS as u64 {
            return Err(
                "With tuning, the saved table needs a column for every fold of every repeat, which would \
                        make it too large. Use fewer folds or repeats."
                    .to_owned(),
            );
        }
        let mut stem = "cv_fold".to_owned();
        while table.columns.iter().any(|column| column.name.to_lowercase().starts_with(&stem)) {
            stem.insert_str(0, "new_");
        }
        let mut columns = FoldColumns { outer: Vec::new(), all: Vec::new() };
        for repeat in 0..protocol.repeats {
            let name =
                if protocol.repeats > 1 { format!("{stem}_repeat_{}", repeat + 1) } else { stem.clone() };
            let (sample, _) = &protocol.sample(repeat);
            let splits = folds::outer(protocol, sample, seed, repeat);
            if splits.len() == 0 {
                return Err(
                    "The rows that have a target are all in one fold, so there is nothing to score.".into()
                );
            }
            columns.all.push((name.clone(), numbers(&splits, sample, table.rows)));
            for (fold, split) in splits.iter().enumerate().filter(|_| protocol.tunes()) {
                let (mut training, mut inner) = (Sample::default(), Splits::default());
                training.gather(sample, &sample.subset(split.train).rows());
                let stream = &mut folds::stream(protocol, seed, repeat, fold);
                folds::inner_scheme(protocol, training.len()).split(&training, stream, &mut inner);
                columns
                    .all
                    .push((format!("{name}_inner_{}", fold + 1), numbers(&inner, &training, table.rows)));
            }
            columns.outer.push(name);
        }
        Ok(columns)
    }
}
