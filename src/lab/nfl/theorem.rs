//! The No Free Lunch theorem on a domain small enough to list every Boolean target.
//!
//! Six inputs lie in a row and the first four are the training set. One rule says that a label repeats
//! its left neighbour's, the other that it flips. Cross-validation holds out each training label that
//! has a left neighbour, keeps the rule that predicts more of them, and continues the row with it.

pub const INPUTS: usize = 6;
pub const SEEN: usize = 4;
pub const TARGETS: u32 = 1 << INPUTS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    CrossValidation,
    AntiCrossValidation,
    Guessing,
}

/// A labelling of the inputs, one bit each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target(u32);

impl Target {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TARGETS).map(Self)
    }

    pub fn label(self, input: usize) -> bool {
        self.0 >> input & 1 == 1
    }

    /// From 1 if each of these labels repeats its left neighbour's, to −1 if each flips it.
    fn smoothness(self, inputs: std::ops::Range<usize>) -> f64 {
        let step = |input| if self.label(input) == self.label(input - 1) { 1.0 } else { -1.0 };
        inputs.clone().map(step).sum::<f64>() / inputs.len() as f64
    }

    /// The strategy's expected error rate on the inputs outside the training set.
    pub fn error(self, strategy: Strategy) -> f64 {
        let repeat_scores_better = self.smoothness(1..SEEN) > 0.0;
        let flips = match strategy {
            Strategy::CrossValidation => !repeat_scores_better,
            Strategy::AntiCrossValidation => repeat_scores_better,
            Strategy::Guessing => return 0.5,
        };
        let prediction = |input: usize| self.label(SEEN - 1) ^ (flips && (input - SEEN).is_multiple_of(2));
        let wrong = (SEEN..INPUTS).filter(|&input| prediction(input) != self.label(input));
        wrong.count() as f64 / (INPUTS - SEEN) as f64
    }

    /// Its prior probability. A tilt of 0 is uniform; up to 1 favours targets whose test labels follow the
    /// rule that fits the training labels, and down to −1 those that follow the other rule.
    #[inline(never)]
    pub fn prior(self, tilt: f64) -> f64 {
        let persistence = self.smoothness(1..SEEN).signum() * self.smoothness(SEEN..INPUTS);
        (1.0 + tilt * persistence) / f64::from(TARGETS)
    }
}

impl Strategy {
    pub fn expected_error(self, tilt: f64) -> f64 {
        Target::all().map(|target| target.prior(tilt) * target.error(self)).sum()
    }
}

/// The prior probability of some targets together.
pub fn prior_mass(targets: &[Target], tilt: f64) -> f64 {
    targets.iter().map(|target| target.prior(tilt)).sum()
}
