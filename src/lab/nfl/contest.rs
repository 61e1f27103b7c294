//! What one No Free Lunch trial consists of.

use super::estimator::Estimator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    Gaussian,
    Cauchy,
    Student {
        df: f64,
    },
    /// A whole trial is Cauchy with probability `prior`, and otherwise Gaussian.
    Mix {
        prior: f64,
    },
}

impl Distribution {
    /// A point exceeds M with probability about M to minus this power.
    pub fn tail_index(self) -> f64 {
        match self {
            Self::Gaussian | Self::Mix { prior: 0.0 } => f64::INFINITY,
            Self::Cauchy | Self::Mix { .. } => 1.0,
            Self::Student { df } => df,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    Squared,
    Absolute,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChoiceMethod {
    Holdout { k: usize },
    LeaveOneOut,
}

/// A Bayesian who sees the sample and the validation points together, and knows the scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bayesian {
    /// Knows the mix's prior.
    Mix { prior: f64 },
    /// Believes in heavy tails to this degree, from 0 to 1, rightly or not.
    Student { belief: f64 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub n: usize,
    pub a: Estimator,
    pub b: Estimator,
    pub distribution: Distribution,
    pub score: Distance,
    pub selection: ChoiceMethod,
    pub bayesian: Option<Bayesian>,
}

impl Contest {
    /// The number of validation points.
    pub fn k(&self) -> usize {
        match self.selection {
            ChoiceMethod::Holdout { k } => k,
            ChoiceMethod::LeaveOneOut => 0,
        }
    }

    /// Whether C's choice depends only on which side of the line halfway between A and B the validation mean is.
    pub fn halfway_decides(&self) -> bool {
        self.k() == 1 || self.k() > 1 && self.score == Distance::Squared
    }

    /// Whether cross-validation also chooses t's degrees of freedom.
    pub fn tunes_degrees(&self) -> bool {
        matches!(self.bayesian, Some(Bayesian::Student { .. })) && self.k() > 0
    }

    /// Whether A, B and the data are those of the paper's counterexample, whatever k is.
    pub fn is_counterexample(&self) -> bool {
        self.n == 16
            && self.a == Estimator::Mean
            && self.b == Estimator::Percentiles(vec![100.0])
            && self.distribution == Distribution::Gaussian
            && self.halfway_decides()
    }
}
