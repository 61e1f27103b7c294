//! What is measured of each scheme.

/// The share of the true error by which a score may be off and still be near it.
pub const NEAR_WITHIN: f64 = 0.25;

crate::tally::quantities! { Family:
    SCORE = "score_{}", "Average estimate from {}";
    BIAS = "bias_{}", "Bias of {}";
    SPREAD = "spread_{}", "Spread of {}";
    RMSE = "rmse_{}", "Typical distance of {} from the true error";
    MSE = "mse_{}", "Mean squared distance of {} from the true error";
    NEAR = "near_{}", "How often {} is within 25% of the true error";
    CORRELATION = "correlation_{}", "Correlation of {} with the true error";
    FITS = "fits_{}", "Number of models trained for {}";
    SIZE = "size_{}", "Average number of distinct training examples per model, for {}";
}
