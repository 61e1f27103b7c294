//! Why an interval falls short of its claim.

use crate::lab::intervals::{Intervals, Method, Truth};
use crate::tally::{Estimates, Side, names};

/// A coverage this close to its level is as good as claimed.
pub const SLACK: f64 = 0.015;

/// Whether the interval holds as claimed and, if not, the likeliest cause, in one sentence.
pub fn diagnosis(study: &Intervals, estimates: &Estimates, method: Method) -> String {
    let (covered, level) = (study.coverage(estimates, method), study.level);
    let Some(share) = covered.position() else { return String::new() };
    let surely_above = |quantity, value: f64| estimates.get(quantity).against(value) == Side::Above;
    let half_the_shortfall = (level - share) / 2.0;
    let ratio = estimates.get(names::RATIO).position().unwrap_or(1.0);
    let lost_to_correlation = level - study.reach().gaussian_coverage(method, study.sizes(), ratio);
    let sentence = if covered.against(level + SLACK) == Side::Above {
        "It is wider than it needs to be."
    } else if covered.within(level - SLACK, level + SLACK) == Some(true) {
        "That is close to what it claims."
    } else if covered.against(level - SLACK) != Side::Below {
        match covered.against(level) {
            Side::Above => "That is more than it claims.",
            Side::Below => "That is less than it claims.",
            Side::Unclear => "It is too early to judge.",
        }
    } else if study.truth == Truth::Refit
        && surely_above(method.coverage(Truth::Folds), share + half_the_shortfall)
    {
        "Refitting on all the data moves ⟦the truth⟧."
    } else if surely_above(names::ZERO_WIDTH, half_the_shortfall) && method != Method::Holdout {
        "Often all ⟦folds⟧ score alike, leaving no width."
    } else if surely_above(names::RATIO, 1.0) && lost_to_correlation > half_the_shortfall {
        "The ⟦folds⟧ err together, so it is too narrow."
    } else if lost_to_correlation > half_the_shortfall {
        "That is less than it claims."
    } else {
        "The ⟦losses⟧ may be too few, or too skewed, for its formula."
    };
    sentence.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Experiment;

    #[test]
    fn the_diagnosis_names_the_main_cause() {
        for (scenario, cause) in [
            ("learner=ridge&n=50&trials=20000", "close to what it claims"),
            ("trials=300", "too early to judge"),
            ("learner=majority&n=21", "err together"),
            ("data=engel&n=5", "too skewed"),
            ("learner=erm&noise=0&n=5", "no width"),
            ("problem=linear&dim=30&k=2&n=50&method=all_pairs&truth=refit", "Refitting"),
        ] {
            let mut experiment =
                Experiment::parse(&format!("lab=intervals&{scenario}"), &Default::default()).unwrap();
            let trials = if scenario.contains("trials") { experiment.trials } else { 2000 };
            let tally = experiment.study.run(1, 0..trials).unwrap();
            let study = experiment.study_as::<Intervals>().unwrap();
            let said = diagnosis(study, &experiment.study.estimates(&tally), study.method);
            assert!(said.contains(cause), "{scenario}: {said}");
        }
    }
}
