//! What the tuning lab measures: of the whole choice, and of each candidate.

crate::tally::quantities! { Quantity:
    OPTIMISM = "optimism", "Optimism: the chosen model’s true error minus its CV score";
    SCORE_PICKED = "score_picked", "CV score of the chosen model";
    ERROR_PICKED = "error_picked", "True error of the chosen model, refitted on all m examples";
    SCORE_NESTED = "score_nested", "Nested CV score";
    OPTIMISM_NESTED = "optimism_nested", "The chosen model’s true error minus the nested CV score";
    OPTIMISM_SHARE = "optimism_share", "Optimism as a share of the true error";
    ERROR_ONE_SE = "error_one_se", "True error when the one-standard-error rule chooses";
    ERROR_AIC = "error_aic", "True error when AIC chooses";
    ERROR_BIC = "error_bic", "True error when BIC chooses";
    ERROR_FIXED = "error_fixed", "True error of the candidate that is best on average";
    ERROR_ORACLE = "error_oracle", "True error of the best candidate in each trial";
    GAIN_ONE_SE = "gain_one_se", "Drop in true error from using the one-standard-error rule, not the lowest CV score";
    GAIN_FIXED = "gain_fixed", "Drop in true error from always using the candidate that is best on average";
    NOISE_FLOOR = "noise_floor", "Noise: the squared error that no model can avoid";

    TRAINING = "training", "Training error";
    CV = "cv", "CV score";
    TRUE = "true", "True error";
    BIAS2 = "bias2", "Bias²";
    VARIANCE = "variance", "Variance";
    PICKED = "picked", "Chosen by the lowest CV score";
    PICKED_ONE_SE = "picked_one_se", "Chosen by the one-standard-error rule";
    PICKED_AIC = "picked_aic", "Chosen by AIC";
    PICKED_BIC = "picked_bic", "Chosen by BIC";
    OPTIMISM_SO_FAR = "optimism_so_far", "Optimism if this were the last candidate";
}
