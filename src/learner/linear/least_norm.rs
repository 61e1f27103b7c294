//! Least squares of least norm, for fits that are singular or nearly so. It never forms ΦᵀΦ.

use crate::sample::{add_scaled, dot, zeroed};

/// A column that has shrunk to this share of the longest is rounding, not a new direction.
const NEGLIGIBLE: f64 = 1e-13;

#[derive(Default)]
pub struct LeastNorm {
    direction: Vec<f64>,
    /// The equations Rw = c that are left once the columns are orthogonal, one row each with c last.
    equations: Vec<f64>,
}

impl LeastNorm {
    /// Uses up `columns`: those of Φ and then y, each with the penalty's rows beneath.
    pub fn solve(&mut self, columns: &mut [f64], width: usize, weights: &mut Vec<f64>) {
        self.reduce_to_equations(columns, width, columns.len() / (width + 1));
        self.shortest_solution(width, weights);
    }

    /// Modified Gram–Schmidt, always on the longest column left.
    fn reduce_to_equations(&mut self, columns: &mut [f64], width: usize, height: usize) {
        self.equations.clear();
        let mut floor = 0.0;
        for _ in 0..width.min(height) {
            let lengths =
                columns.chunks_exact(height).take(width).map(|column| (dot(column, column), column));
            let Some((length, longest)) = lengths.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            if length <= floor {
                break;
            }
            floor = floor.max(length * NEGLIGIBLE * NEGLIGIBLE);
            self.direction.clear();
            self.direction.extend(longest.iter().map(|entry| entry / length.sqrt()));
            for column in columns.chunks_exact_mut(height) {
                let along = dot(column, &self.direction);
                add_scaled(column, -along, &self.direction);
                self.equations.push(along);
            }
        }
    }

    /// Makes the equations orthonormal. The shortest w is then each one's row times its right-hand side.
    fn shortest_solution(&mut self, width: usize, weights: &mut Vec<f64>) {
        zeroed(weights, width);
        for start in (0..self.equations.len()).step_by(width + 1) {
            let (done, rest) = self.equations.split_at_mut(start);
            let equation = &mut rest[..=width];
            for earlier in done.chunks_exact(width + 1) {
                let along = dot(&earlier[..width], equation);
                add_scaled(equation, -along, earlier);
            }
            let length = dot(&equation[..width], equation).sqrt();
            equation.iter_mut().for_each(|entry| *entry /= length);
            add_scaled(weights, equation[width], equation);
        }
    }
}
