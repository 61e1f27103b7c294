//! Why an interval falls short of its claim.

use crate::study::intervals::{Intervals, Method, Truth, coverage_name};
use crate::tally::Estimates;

/// A coverage this close to its level is as good as claimed.
pub const SLACK: f64 = 0.015;

/// Whether the interval holds as claimed and, if not, the likeliest cause, in one sentence.
pub fn diagnosis(study: &Intervals, estimates: &Estimates, method: Method) -> String {
    let Some((low, high)) = study.coverage(estimates, method).interval() else { return String::new() };
    let surely_above = |name: &str, level: f64| estimates.get(name).interval().is_some_and(|it| it.0 > level);
    let for_folds = estimates.value(&coverage_name(method, Truth::Folds)).unwrap_or(0.0);
    let ratio = estimates.value("ratio").unwrap_or(1.0);
    let lost_to_correlation = study.level - study.reach().gaussian_coverage(method, study.sizes(), ratio);
    let sentence = if low > study.level + SLACK {
        "It is wider than it needs to be."
    } else if high - low > 6.0 * SLACK && high >= study.level - SLACK {
        "It is too early to judge."
    } else if high >= study.level - SLACK {
        "That is close to what it claims."
    } else if study.truth == Truth::Refit && for_folds - high > (study.level - high) / 2.0 {
        "Refitting on all the data moves the truth."
    } else if surely_above("zero_width", (study.level - high) / 2.0) && method != Method::Holdout {
        "Often all folds score alike, leaving no width."
    } else if surely_above("ratio", 1.0) && lost_to_correlation > (study.level - high) / 2.0 {
        "The folds err together, so it is too narrow."
    } else {
        "The losses are too few, or too skewed, for its formula."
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
            ("learner=ridge&n=50", "close to what it claims"),
            ("learner=majority&n=21", "err together"),
            ("data=engel&n=5", "too skewed"),
            ("learner=erm&noise=0&n=5", "no width"),
            ("problem=linear&dim=30&k=2&n=50&method=all_pairs&truth=refit", "Refitting"),
        ] {
            let mut experiment = Experiment::parse(&format!("lab=intervals&{scenario}")).unwrap();
            let tally = experiment.study.run(1, 0..2000);
            let study = experiment.study_as::<Intervals>().unwrap();
            let said = diagnosis(study, &experiment.study.estimates(&tally), study.method);
            assert!(said.contains(cause), "{scenario}: {said}");
        }
    }
}
