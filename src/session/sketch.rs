//! A formula as the page's curve editor draws it.

use crate::problem::curve::Shape;
use crate::problem::formula::Spline;
use crate::problem::traced;
use crate::tally::power_of_ten;
use serde::Serialize;

/// A curve gets only so many handles if the spline through them is close to it.
const FEW_HANDLES: usize = 9;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sketch {
    pub points: Vec<[f64; 2]>,
    /// The points that can be dragged. `through` of their heights is this curve, or is close to it.
    pub handles: Vec<[f64; 2]>,
    /// The heights that are in view, from the lowest to the highest.
    pub range: [f64; 2],
}

impl Sketch {
    pub fn of(formula: &str) -> Result<Self, String> {
        let shape = Shape::read(formula)?;
        let ([(_, low), (_, high)], points) = (shape.extremes, shape.outline());
        let sampled = |count: usize| {
            let at = |x: f64| shape.formula.at(x, &mut Default::default());
            Spline::through(traced((-1.0, 1.0), count, at).iter().map(|point| point[1]).collect())
        };
        let is_close = |spline: &Spline| {
            points.iter().all(|&[x, y]| (spline.at(x) - y).abs() <= 0.02 * (high - low) + 1e-12 * y.abs())
        };
        let spline = (shape.formula.as_spline().cloned())
            .or_else(|| Some(sampled(FEW_HANDLES)).filter(is_close))
            .unwrap_or_else(|| sampled(Spline::MOST_VALUES));
        let handles = traced((-1.0, 1.0), spline.values.len(), |x| spline.at(x));
        Ok(Self { points, handles, range: range(low, high) })
    }
}

/// From −2 to 2 if that suits, so that the view seldom changes. Otherwise four round units that hold the curve.
fn range(low: f64, high: f64) -> [f64; 2] {
    let (size, span) = (high.max(-low), high - low);
    if size == 0.0 || (0.01..=2.0).contains(&size) {
        return [-2.0, 2.0];
    }
    let least = (span / 3.0).max(0.01 * size);
    let power = power_of_ten(libm::log10(least).floor());
    let unit =
        [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&unit| unit >= least).unwrap_or(10.0 * power);
    [-2.0, 2.0].map(|side| ((0.5 * (low + high) / unit).round() + side) * unit)
}
