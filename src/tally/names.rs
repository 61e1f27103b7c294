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
    BETA = "beta", "Mean-square stability, β";
    GAMMA = "gamma", "Loss stability, γ";
    BOUND_THEOREM_2 = "bound_theorem_2", "Theorem 2's bound on var(gen_cv)";
    BOUND_LOSS_STABILITY = "bound_loss_stability", "Loss-stability bound on var(gen_cv)";
    RATIO_THEOREM_2 = "ratio_theorem_2", "Theorem 2's upper bound on the variance ratio";
    RATIO_LOSS_STABILITY = "ratio_loss_stability", "Loss-stability upper bound on the variance ratio";
    VAR_SCORE = "var_score", "Variance of the CV score itself";
    BIAS_REFIT = "bias_refit", "Bias of the CV score for the final model";
    MSE_REFIT = "mse_refit", "Mean squared error of the CV score for the final model";
    ZERO_WIDTH = "zero_width", "How often all folds have the same score, so the usual interval has no width";
    MEAN_ABS_CHANGE = "mean_abs_change", "Mean size of the change in loss";
    ERROR_RATE_CHANGE = "error_rate_change", "Mean squared change in the true error";
    VOLATILITY = "volatility", "Volatility: the loss's total variance";
    LOSS_VARIANCE = "loss_variance", "The loss's variance for a fixed model";
    VAR_ERROR_RATE = "var_error_rate", "Variance of the true error";
    VAR_BY_TRAINING = "var_by_training", "Variance of gen_1 as one training fold is redrawn";
    STEELE_BOUND = "steele_bound", "Steele's bound on that variance";
    UNIFORM_LOWER_BOUND = "uniform_lower_bound", "Uniform stability";
    RUNG_INNER = "rung_inner", "Bound on the covariance after the first use of Cauchy–Schwarz";
    RUNG_OUTER = "rung_outer", "Bound on the covariance after the second use of Cauchy–Schwarz";
    RUNG_STEELE = "rung_steele", "Bound on the covariance after Steele's inequality";
    RUNG_GAMMA = "rung_gamma", "Bound on the covariance from γ: √(γ·var(gen_1)/2)";
    RUNG_BETA = "rung_beta", "Theorem 2's bound on the covariance: √(β·var(gen_1)/2)";
}

super::quantities! { Family:
    COVER = "cover_{}", "How often {} interval contains the error of the models tested in CV";
    COVER_REFIT = "cover_{}_refit", "How often {} interval contains the error of the final model";
    WIDTH = "width_{}", "Mean width of {} interval";
}
