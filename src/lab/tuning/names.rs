//! What the tuning lab measures: of the whole choice, and of each candidate.

crate::tally::quantities! { Quantity:
    OPTIMISM = "optimism", "Optimism of the best score: the pick’s true error less its score";
    SCORE_PICKED = "score_picked", "The best score, which is the pick’s";
    ERROR_PICKED = "error_picked", "True error of the pick, refitted on all m";
    SCORE_NESTED = "score_nested", "Nested score";
    OPTIMISM_NESTED = "optimism_nested", "Optimism of the nested score";
    OPTIMISM_SHARE = "optimism_share", "Optimism of the best score, as a share of the true error";
    ERROR_ONE_SE = "error_one_se", "True error under the one-standard-error rule";
    ERROR_FIXED = "error_fixed", "True error of the best fixed choice";
    ERROR_ORACLE = "error_oracle", "True error of the oracle, the truly best candidate of each trial";
    GAIN_ONE_SE = "gain_one_se", "What the one-standard-error rule saves over the lowest score";
    GAIN_FIXED = "gain_fixed", "What the best fixed choice saves over the lowest score";

    TRAINING = "training", "Training error";
    CV = "cv", "CV score";
    TRUE = "true", "True error";
    PICKED = "picked", "Picked by the lowest score";
    PICKED_ONE_SE = "picked_one_se", "Picked by the one-standard-error rule";
    OPTIMISM_SO_FAR = "optimism_so_far", "Optimism, had the list ended here";
}
