//! What is measured of each scheme.

/// The share of the true error by which a score may miss and still be near it.
pub const NEAR_WITHIN: f64 = 0.25;

crate::tally::quantities! { Family:
    SCORE = "score_{}", "Mean score of {}";
    BIAS = "bias_{}", "Bias of {}";
    SPREAD = "spread_{}", "Spread of {}";
    MISS = "rmse_{}", "Typical miss of {}";
    MSE = "mse_{}", "Mean squared miss of {}";
    NEAR = "near_{}", "How often {} is within 25% of the truth";
    CORRELATION = "correlation_{}", "Correlation of {} with the truth";
    FITS = "fits_{}", "Fits needed for {}";
    SIZE = "size_{}", "Training size of {}";
}
