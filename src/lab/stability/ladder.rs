//! The conditional variances in the proof of Theorem 2.
//!
//! Fold 1 and the folds after the second are held fixed while fold 2 is redrawn. Then gen_1 varies through
//! its training set, and gen_2 through its test set, with a conditional mean of zero. (The printed proof
//! swaps these two roles, which does no harm.)

use crate::learner::Fallible;
use crate::learner::cost::CALL;
use crate::problem::{Hypothesis, TrueError};
use crate::random::{Purpose, Stream};
use crate::sample::{Sample, mean};
use crate::study::CrossValidation;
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
    pub fn cost(model: &CrossValidation) -> f64 {
        let scoring = model.sizes.n as f64 * (CALL + model.problem.draw_cost());
        (REDRAWS + 1) as f64 * (model.fit_cost() + scoring)
    }

    pub fn measure(&mut self, model: &mut CrossValidation, seed: u64, trial: u64) -> Fallible<Conditional> {
        let (mut stream, sizes) = (Stream::new(seed, trial, Purpose::Ladder), model.sizes);
        let (problem, validator) = (&*model.problem, &mut model.validator);
        problem.draw(&mut stream, sizes.training(), &mut self.train);
        self.first.gather(&self.train, &(0..sizes.n as u32).collect::<Vec<_>>());
        if let Some(undrawn) = problem.undrawn(&self.train) {
            return self.measure_in_pairs(validator, &undrawn, &mut stream, [seed, trial]);
        }
        let (loss, fit) = (validator.loss, |validator: &mut Validator, train: &Sample| {
            validator.prepare(train, seed, trial);
            validator.fit(train.all())?;
            Ok(problem.error_rate(&validator.hypothesis, validator.loss))
        });
        let second_rate = fit(validator, &self.train)?;
        std::mem::swap(&mut self.without_second, &mut validator.hypothesis);

        let (mut gen_1, mut gen_2, mut by_test) = ([0.0; REDRAWS], [0.0; REDRAWS], [0.0; REDRAWS]);
        for redraw in 0..REDRAWS {
            problem.draw(&mut stream, sizes.n, &mut self.second);
            (0..sizes.n).for_each(|index| self.train.set(index, &self.second, index));
            let first_rate = fit(validator, &self.train)?;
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
        Ok(Conditional { covariance, root: root + correction, correction, by_training, by_test })
    }

    /// The same on a table. Fold 2 is redrawn in pairs that share no row, and the two fits of a pair are compared on
    /// the rows that neither drew. Half a squared difference is then an unbiased variance.
    fn measure_in_pairs(
        &mut self,
        validator: &mut Validator,
        undrawn: &Sample,
        stream: &mut Stream,
        [seed, trial]: [u64; 2],
    ) -> Fallible<Conditional> {
        let (n, mut rows) = (self.first.len(), undrawn.all().rows());
        // A fit's score on fold 1, and its loss on each undrawn row.
        let mut fit = |train: &Sample| {
            validator.prepare(train, seed, trial);
            validator.fit(train.all())?;
            Ok((mean(validator.losses_on(&self.first)), validator.losses_on(undrawn).to_vec()))
        };
        let at =
            |losses: &[f64], rows: &[u32]| rows.iter().map(|&row| losses[row as usize]).collect::<Vec<_>>();
        let without_second = fit(&self.train)?.1;
        let by_test = TrueError::of_losses(&without_second).variance * undrawn.len() as f64 / n as f64;

        let (mut variances, mut products) = ([0.0; REDRAWS / 2], 0.0);
        for variance in &mut variances {
            stream.shuffle(&mut rows, 2 * n);
            let (seconds, rest) = ([&rows[..n], &rows[n..2 * n]], &rows[2 * n..]);
            let [a, b] = seconds.map(|second| {
                second
                    .iter()
                    .enumerate()
                    .for_each(|(index, &row)| self.train.set(index, undrawn, row as usize));
                fit(&self.train)
            });
            let (a, b) = (a?, b?);
            let moved = TrueError::of_difference(&at(&a.1, rest), &at(&b.1, rest));
            let [gen_2, other_gen_2] = seconds.map(|second| mean(&at(&without_second, second)));
            *variance = 0.5 * moved.squared_distance(a.0 - b.0);
            products += 0.5 * (a.0 - b.0 - moved.rate) * (gen_2 - other_gen_2);
        }

        let (count, sum) = (variances.len() as f64, variances.iter().sum::<f64>());
        let root_of = |by_training: f64| by_training.max(0.0).sqrt() * by_test.sqrt();
        let without_one = variances.iter().map(|variance| root_of((sum - variance) / (count - 1.0)));
        let correction = (count - 1.0) * (root_of(sum / count) - without_one.sum::<f64>() / count);
        let root = root_of(sum / count) + correction;
        Ok(Conditional { covariance: products / count, root, correction, by_training: sum / count, by_test })
    }
}
