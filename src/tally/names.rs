//! The quantities of cross-validation and stability, which several labs and the learners' theory share.

super::quantities! { Quantity:
    RATIO = "ratio", "Variance ratio: var(gen_cv) divided by var(gen_1)/k";
    HOLDOUTS_WORTH = "holdouts_worth", "Number of independent holdouts with the same variance";
    VAR_GEN_1 = "var_gen_1", "Variance of one holdout, var(gen_1)";
    VAR_GEN_CV = "var_gen_cv", "Variance of k-fold, var(gen_cv)";
    COV_12 = "cov_12", "Covariance of two folds, cov(gen_1, gen_2)";
    ERROR_RATE = "error_rate", "True error of a model tested in CV";
    ERROR_RATE_REFIT = "error_rate_refit", "True error of the final model, trained on all the examples";
    ERROR_RATE_UNSEEN = "error_rate_unseen", "Mean loss of a model tested in CV on the rows that the trial did not draw";
    BETA = "beta", "β, the mean squared change in a loss when one training example is replaced";
    GAMMA = "gamma", "γ, the same as β after the change in the true error is subtracted";
    BOUND_THEOREM_2 = "bound_theorem_2", "Estimated upper bound on var(gen_cv), from β (Theorem 2)";
    BOUND_LOSS_STABILITY = "bound_loss_stability", "Estimated upper bound on var(gen_cv), from γ";
    RATIO_THEOREM_2 = "ratio_theorem_2", "Estimated upper bound on the variance ratio, from β (Theorem 2)";
    RATIO_LOSS_STABILITY = "ratio_loss_stability", "Estimated upper bound on the variance ratio, from γ";
    VAR_SCORE = "var_score", "Variance of the CV score itself";
    BIAS_REFIT = "bias_refit", "Bias of the CV score for the final model";
    MSE_REFIT = "mse_refit", "Mean squared error of the CV score for the final model";
    ZERO_WIDTH = "zero_width", "How often all folds have the same score, so the usual interval has no width";
    MEAN_ABS_CHANGE = "mean_abs_change", "Mean size of the change in a loss when one training example is replaced";
    ERROR_RATE_CHANGE = "error_rate_change", "Mean squared change in the true error when one training example is replaced";
    VOLATILITY = "volatility", "Volatility: the loss's total variance";
    LOSS_VARIANCE = "loss_variance", "The loss's variance for a fixed model";
    VAR_ERROR_RATE = "var_error_rate", "Variance of the true error";
    VAR_BY_TRAINING = "var_by_training", "Variance of gen_1 as one training fold is redrawn";
    STEELE_BOUND = "steele_bound", "Steele’s upper bound on the row above (sampling error can put it slightly below)";
    UNIFORM_LOWER_BOUND = "uniform_lower_bound", "Largest possible change in a loss (uniform stability)";
    RUNG_INNER = "rung_inner", "Upper bound on the covariance, after step 1 of Theorem 2’s proof";
    RUNG_OUTER = "rung_outer", "Upper bound on the covariance, after step 2 of that proof";
    RUNG_STEELE = "rung_steele", "Upper bound on the covariance, after step 3 of that proof";
    RUNG_GAMMA = "rung_gamma", "Theorem 2’s bound on the covariance, with γ in place of β: √(γ·var(gen_1)/2)";
    RUNG_BETA = "rung_beta", "Theorem 2's bound on the covariance: √(β·var(gen_1)/2)";
}

super::quantities! { Family:
    COVER = "cover_{}", "How often {} interval contains the error of the models tested in CV";
    COVER_REFIT = "cover_{}_refit", "How often {} interval contains the error of the final model";
    WIDTH = "width_{}", "Mean width of {} interval";
}
