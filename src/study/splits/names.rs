//! What is measured of each scheme.

crate::tally::quantities! { Family:
    SCORE = "score_{}", "Mean score of {}";
    BIAS = "bias_{}", "Bias of {}";
    SPREAD = "spread_{}", "Spread of {}";
    MISS = "rmse_{}", "Typical miss of {}";
    MSE = "mse_{}", "Mean squared miss of {}";
    CORRELATION = "correlation_{}", "Correlation of {} with the truth";
    FITS = "fits_{}", "Fits needed for {}";
    SIZE = "size_{}", "Training size of {}";
}
