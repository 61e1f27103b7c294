//! The conditional variances in the proof of Theorem 2.
//!
//! Fold 1 and the folds after the second are held fixed while fold 2 is redrawn. Then gen_1 varies through
//! its training set, and gen_2 through its test set, with a conditional mean of zero. (The printed proof
//! swaps these two roles, which does no harm.)

use crate::learner::cost::CALL;
use crate::problem::Hypothesis;
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use crate::study::Model;
use crate::tally::record;
use crate::validate::Validator;

const REDRAWS: usize = 16;

record! {
    /// Given all but fold 2. All but the root are unbiased.
    pub Conditional {
        covariance,
        /// √(product of the two variances), with the correction.
        root,
        correction,
        by_training,
        by_test,
    }
}

#[derive(Default)]
pub struct Ladder {
    /// Fold 1 first; each redraw of fold 2 then takes its place.
    train: Sample,
    first: Sample,
    second: Sample,

    without_second: Hypothesis,
}

/// The mean and the mean square of the loss about its expectation.
fn centred(losses: &[f64], error_rate: f64) -> [f64; 2] {
    let offsets = losses.iter().map(|loss| loss - error_rate);
    offsets
        .fold([0.0; 2], |sums, offset| [sums[0] + offset, sums[1] + offset * offset])
        .map(|sum| sum / losses.len() as f64)
}

impl Ladder {
    pub fn cost(model: &Model) -> f64 {
        let scoring = model.sizes.n as f64 * (CALL + model.problem.draw_cost());
        (REDRAWS + 1) as f64 * (model.fit_cost() + scoring)
    }

    pub fn measure(&mut self, model: &mut Model, seed: u64, trial: u64) -> Conditional {
        let (mut stream, sizes) = (Stream::new(seed, trial, Purpose::Ladder), model.sizes);
        let (problem, validator) = (&*model.problem, &mut model.validator);
        let (loss, fit) = (validator.loss, |validator: &mut Validator, train: &Sample| {
            validator.prepare(train, seed, trial);
            validator.fit(train.all());
            problem.error_rate(&validator.hypothesis, validator.loss)
        });
        problem.draw(&mut stream, sizes.training(), &mut self.train);
        self.first.gather(&self.train, &(0..sizes.n as u32).collect::<Vec<_>>());
        let second_rate = fit(validator, &self.train);
        std::mem::swap(&mut self.without_second, &mut validator.hypothesis);

        let (mut gen_1, mut gen_2, mut by_test) = ([0.0; REDRAWS], [0.0; REDRAWS], [0.0; REDRAWS]);
        for redraw in 0..REDRAWS {
            problem.draw(&mut stream, sizes.n, &mut self.second);
            (0..sizes.n).for_each(|index| self.train.set(index, &self.second, index));
            let first_rate = fit(validator, &self.train);
            gen_1[redraw] = centred(validator.losses_on(&self.first), first_rate)[0];
            let [mean, mean_square] = centred(&self.without_second.losses(&self.second, loss), second_rate);
            (gen_2[redraw], by_test[redraw]) = (mean, mean_square / sizes.n as f64);
        }

        let count = REDRAWS as f64;
        let mean = gen_1.iter().sum::<f64>() / count;
        let offsets = gen_1.map(|value| value - mean);
        let covariance = offsets.iter().zip(gen_2).map(|(a, b)| a * b).sum::<f64>() / (count - 1.0);
        let (squares, tests) = (offsets.iter().map(|a| a * a).sum::<f64>(), by_test.iter().sum::<f64>());
        let variances = [squares / (count - 1.0), tests / count];

        // A root of unbiased variances is too low by order 1/REDRAWS. The jackknife removes that order.
        let root = variances[0].sqrt() * variances[1].sqrt();
        let without = |(offset, test): (&f64, f64)| {
            let by_training = (squares - offset * offset * count / (count - 1.0)) / (count - 2.0);
            by_training.max(0.0).sqrt() * ((tests - test) / (count - 1.0)).max(0.0).sqrt()
        };
        let correction =
            (count - 1.0) * (root - offsets.iter().zip(by_test).map(without).sum::<f64>() / count);
        let [by_training, by_test] = variances;
        Conditional { covariance, root: root + correction, correction, by_training, by_test }
    }
}
