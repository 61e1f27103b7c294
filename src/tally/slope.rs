//! The exponent of a power law.

use super::Estimate;

/// The slope of ln(value) against ln(x) by weighted least squares, for independent estimates. Where the points stray
/// from a line by more than their errors allow, the slope's error grows to match.
pub fn log_log_slope(points: &[(f64, Estimate)]) -> Estimate {
    let logged = |(x, estimate): &(f64, Estimate)| {
        let (value, se) = estimate.pair().filter(|&(value, se)| value > 0.0 && se > 0.0)?;
        Some([libm::log(*x), libm::log(value), (value / se) * (value / se)])
    };
    let caution = points.iter().find_map(|point| point.1.caution.clone());
    let points: Vec<[f64; 3]> = points.iter().filter_map(logged).collect();
    if points.len() < 3 {
        return Estimate::undefined("undefined: a slope needs three points");
    }
    let sum = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&[x, y, weight]| weight * term(x, y)).sum::<f64>()
    };
    let (mean_x, mean_y) = (sum(&|x, _| x) / sum(&|_, _| 1.0), sum(&|_, y| y) / sum(&|_, _| 1.0));
    let spread = sum(&|x, _| (x - mean_x) * (x - mean_x));
    let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
    let misfit = sum(&|x, y| libm::pow(y - mean_y - slope * (x - mean_x), 2.0)) / (points.len() - 2) as f64;
    Estimate { caution, ..Estimate::new(slope, (misfit.max(1.0) / spread).sqrt()) }
}
