//! Choosing by an information criterion: the lowest m·ln(training MSE) + c·df, where c is 2 for AIC and ln m for BIC.

use crate::validate::Scores;

/// Each candidate's AIC and BIC as exp(criterion/m), which keeps their order and has the units of a squared error.
#[derive(Default)]
pub struct Criteria(pub [Scores; 2]);

impl Criteria {
    pub fn start(&mut self, floor: f64) {
        for scores in &mut self.0 {
            scores.means.clear();
            scores.floor = floor;
        }
    }

    pub fn push(&mut self, training_mse: f64, degrees_of_freedom: f64, m: f64) {
        for (scores, penalty) in self.0.iter_mut().zip([2.0, libm::log(m)]) {
            scores.means.push(training_mse * libm::exp(penalty * degrees_of_freedom / m));
        }
    }

    /// What AIC and BIC choose. None unless all of `count` candidates have degrees of freedom.
    pub fn picks(&self, count: usize) -> Option<[usize; 2]> {
        (self.0[0].means.len() == count).then(|| self.0.each_ref().map(Scores::pick))
    }
}
