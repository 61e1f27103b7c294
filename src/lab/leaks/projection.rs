//! Many inputs on two axes. The labels play no part, so the picture cannot show classes that the inputs do not.

use crate::sample::dot;

/// Rounds of power iteration, unless they would take more than `MOST_PRODUCTS`. A picture needs no more.
const ROUNDS: usize = 24;
const MOST_PRODUCTS: usize = 4_000_000;

/// Takes away the mean and the part along `other`, and scales to a mean square of 1 if anything is left.
fn standardise(axis: &mut [f64], other: &[f64]) {
    let count = axis.len() as f64;
    let (mean, shared) = (axis.iter().sum::<f64>() / count, dot(axis, other) / count);
    axis.iter_mut().zip(other).for_each(|(x, other)| *x -= mean + shared * other);
    let deviation = (dot(axis, axis) / count).sqrt();
    axis.iter_mut().for_each(|x| *x = if deviation > 1e-9 { *x / deviation } else { 0.0 });
}

/// Each row's place along the first two principal components of `columns`. One or two columns are their own axes.
pub fn axes(columns: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let rows = columns[0].len();
    let mut axes = [vec![0.0; rows], vec![0.0; rows]];
    if columns.len() <= 2 {
        axes.iter_mut().zip(columns).for_each(|(axis, column)| axis.clone_from(column));
        return axes;
    }
    for (index, step) in [0.618_034, 0.414_214].into_iter().enumerate() {
        let mut axis: Vec<f64> = (0..rows).map(|row| (row as f64 * step).fract()).collect();
        standardise(&mut axis, &axes[0]);
        for _ in 0..(MOST_PRODUCTS / (rows * columns.len())).clamp(2, ROUNDS) {
            let mut next = vec![0.0; rows];
            for column in columns {
                let weight = dot(column, &axis);
                next.iter_mut().zip(column).for_each(|(sum, x)| *sum += weight * x);
            }
            standardise(&mut next, &axes[0]);
            axis = next;
        }
        axes[index] = axis;
    }
    axes
}
