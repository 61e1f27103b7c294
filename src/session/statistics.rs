//! The statistics that lessons make of one or several runs' estimates. A constant is an estimate with no error.

use crate::tally::Estimate;

/// None if there is no statistic of this name with this many parts.
pub fn statistic(name: &str, parts: &[Estimate]) -> Option<Estimate> {
    let one = Estimate::exact(1.0);
    Some(match (name, parts) {
        ("sum", [a, b]) => a.plus(b),
        ("difference", [a, b]) => a.minus(b),
        ("product", [a, b]) => product(a, b),
        ("quotient", [a, b]) => a.over(b),
        ("standard_deviation", [variance]) => variance.sqrt(),
        // The variance ratio of k folds is 1 + (k − 1) times their correlation.
        ("fold_correlation", [ratio, k]) => ratio.minus(&one).over(&k.minus(&one)),
        ("excess_over_root_k", [ratio, k]) => ratio.minus(&one).over(&k.sqrt()),
        // The part of var(gen_cv) that is due to the covariance of two folds.
        ("covariance_term", [covariance, k]) => product(covariance, &k.minus(&one).over(k)),
        ("theorem_2_ratio", [beta, var_gen_1, k]) => {
            one.plus(&product(&k.minus(&one), &beta.over(&var_gen_1.scaled(2.0)).sqrt()))
        }
        // The square of that learner's uniform stability, 1/(2λN).
        ("entropy_beta_bound", [lambda, size]) => square(&Estimate::exact(0.5).over(&product(lambda, size))),
        // The unit is σ⁴/N², the squared variance of the mean of N points.
        ("in_units_of_sample_mean", [value, variance, size]) => value.over(&square(&variance.over(size))),
        // The p for which a value goes as Nᵖ, when N is multiplied by `growth`.
        ("power_law_exponent", [before, after, growth]) => log(&after.over(before)).over(&log(growth)),
        _ => return None,
    })
}

fn product(a: &Estimate, b: &Estimate) -> Estimate {
    Estimate::combined([a, b], |[a, b]| (a * b, [b, a]))
}

fn square(a: &Estimate) -> Estimate {
    product(a, a)
}

fn log(a: &Estimate) -> Estimate {
    Estimate::combined([a], |[a]| (libm::log(a), [1.0 / a]))
}
