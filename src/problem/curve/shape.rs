//! A function of x on [−1, 1], with what exact true errors need to know of it. It serves for `f` and for `sd`.

use super::legendre::{self, MAX_FEATURES};
use super::piecewise::Piecewise;
use super::survey::{self, Survey};
use super::{RANGE, cos_pi, sin_pi};
use crate::problem::formula::Formula;
use crate::problem::traced;
use crate::tally::sort_by_number;
use std::f64::consts::FRAC_1_PI;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub const SINE: &str = "sin(pi*x)";
/// Most polynomials have no more weights than this, and are spared the longer projection.
const FEW_FEATURES: usize = 24;

#[derive(Debug)]
pub struct Shape {
    pub formula: Formula,
    /// None for sin(πx), which has closed forms.
    pieces: Option<Piecewise>,
    /// It is smooth between any two of these, which rise from −1 to 1.
    pub edges: Vec<f64>,
    /// The x at which it may jump or have a kink.
    pub breaks: Vec<f64>,
    /// The points (x, value) with the lowest and the highest value.
    pub extremes: [(f64, f64); 2],
    /// Over uniform x.
    pub mean: f64,
    pub variance: f64,
    projections: [OnceLock<Projection>; 2],
}

/// A shape as seen by polynomials.
#[derive(Debug)]
pub struct Projection {
    /// On the Legendre features.
    pub weights: Vec<f64>,
    /// At j, the mean square of what the first j features cannot fit.
    pub beyond: Vec<f64>,
}

impl Shape {
    /// An error is a complaint that can follow the name of the key. The last few answers are remembered, since every
    /// job and every slider move asks again.
    pub fn read(typed: &str) -> Result<Arc<Self>, String> {
        const MOST_KEPT: usize = 12;
        type Answer = Result<Arc<Shape>, String>;
        static RECENT: Mutex<Vec<(String, Answer)>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match recent.iter().position(|entry| entry.0 == typed) {
            Some(at) => recent.remove(at),
            None => (typed.to_owned(), Formula::parse(typed).and_then(Self::new).map(Arc::new)),
        };
        recent.truncate(MOST_KEPT - 1);
        recent.insert(0, entry);
        recent[0].1.clone()
    }

    fn new(formula: Formula) -> Result<Self, String> {
        let sine = Self {
            formula,
            pieces: None,
            edges: vec![-1.0, 1.0],
            breaks: Vec::new(),
            extremes: [(-0.5, -1.0), (0.5, 1.0)],
            mean: 0.0,
            variance: 0.5,
            projections: Default::default(),
        };
        if sine.formula.text == SINE {
            return Ok(sine);
        }
        let Survey { pieces, breaks, extremes } = survey::of(&sine.formula)?;
        let (edges, mean) = (pieces.edges(), 0.5 * pieces.integral_to(1.0));
        let squared = |&(x, weight): &(f64, f64)| weight * (pieces.at(x) - mean) * (pieces.at(x) - mean);
        let variance = legendre::composite_rule(&edges, 4).iter().map(squared).sum();
        Ok(Self { pieces: Some(pieces), edges, breaks, extremes, mean, variance, ..sine })
    }

    pub fn is_sine(&self) -> bool {
        self.pieces.is_none()
    }

    /// Whether a polynomial of modest degree matches it. A jump, a kink or a spline's knot prevents that.
    pub fn is_smooth(&self) -> bool {
        self.projection(FEW_FEATURES).beyond[FEW_FEATURES] <= 1e-20 * self.bound() * self.bound()
    }

    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        match &self.pieces {
            None => sin_pi(x),
            Some(pieces) => pieces.at(x),
        }
    }

    /// The integral from −1 to x of its distance from its mean.
    #[inline]
    pub fn centred_integral_to(&self, x: f64) -> f64 {
        match &self.pieces {
            None => -(cos_pi(x) + 1.0) * FRAC_1_PI,
            Some(pieces) => pieces.integral_to(x) - self.mean * (x + 1.0),
        }
    }

    /// Its largest size.
    pub fn bound(&self) -> f64 {
        self.extremes[1].1.max(-self.extremes[0].1)
    }

    /// Onto at least so many features.
    pub fn projection(&self, features: usize) -> &Projection {
        let is_long = features > FEW_FEATURES;
        self.projections[usize::from(is_long)].get_or_init(|| {
            let mut weights = vec![0.0; if is_long { MAX_FEATURES } else { FEW_FEATURES }];
            let rule = match self.pieces {
                None => legendre::gauss_rule(32).collect(),
                Some(_) => legendre::composite_rule(&self.edges, weights.len()),
            };
            // The sine's later weights are below rounding.
            let count = if self.is_sine() { FEW_FEATURES } else { weights.len() };
            for &(x, share) in &rule {
                let value = self.at(x);
                let terms = weights[..count].iter_mut().zip(legendre::series(x));
                terms.for_each(|(weight, term)| *weight += share * term * value);
            }
            let (inputs, mut fitted) = (rule.iter().map(|node| node.0).collect::<Vec<_>>(), Vec::new());
            legendre::evaluate(&weights, &inputs, &mut fitted);
            let squared =
                |(&(x, share), fit): (&(f64, f64), f64)| share * (self.at(x) - fit) * (self.at(x) - fit);
            let mut beyond = vec![rule.iter().zip(fitted).map(squared).sum::<f64>(); weights.len() + 1];
            (0..weights.len()).rev().for_each(|j| beyond[j] = beyond[j + 1] + weights[j] * weights[j]);
            Projection { weights, beyond }
        })
    }

    /// The mean square of its distance from the polynomial with these weights on the Legendre features.
    pub fn distance_to(&self, weights: &[f64]) -> f64 {
        let own = self.projection(weights.len());
        let within: f64 = weights.iter().zip(&own.weights).map(|(a, b)| (a - b) * (a - b)).sum();
        within + own.beyond[weights.len()]
    }

    /// Enough points to draw it, with both sides of every jump.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        let count = if self.is_sine() { 81 } else { (8 * self.edges.len()).clamp(160, 1600) + 1 };
        let mut points = traced(RANGE, count, |x| self.at(x));
        points.extend(self.breaks.iter().flat_map(|x| [x - 1e-9, x + 1e-9]).map(|x| [x, self.at(x)]));
        sort_by_number(&mut points, |point| point[0]);
        points
    }
}
