//! Results depend neither on the size of the losses nor on the unit of the target, and rare events are owned up to.

use super::Link;
use super::{assert_agrees, estimates};
use crate::table::read;
use crate::tally::Estimates;
use proptest::prelude::*;

#[test]
fn a_tiny_loss_is_not_taken_for_rounding() {
    // From an independent simulation in NumPy.
    let smooth = estimates("lab=intervals&degree=12&lambda=0&noise=0&trials=2000");
    assert_agrees("coverage", &smooth["cover_cv_t"], 0.814, 0.012);
    let [usual, small, tiny] = ["1", "1e-6", "1e-9"].map(|noise| {
        let measured =
            estimates(&format!("lab=intervals&problem=linear&lambda=0&k=5&n=20&noise={noise}&trials=1000"));
        measured["cover_cv_t"].position().unwrap()
    });
    assert!(usual == small && usual == tiny && usual < 0.96, "{usual}, {small} and {tiny}");
}

#[test]
fn a_perfect_fit_leaves_only_rounding() {
    let measured = estimates("lab=intervals&problem=linear&lambda=0&k=5&n=20&noise=0&trials=200");
    assert!(measured["ratio"].position().is_none() && measured["cover_cv_t"].position() == Some(1.0));
}

#[test]
fn a_variance_far_below_its_mean_squared_is_positive() {
    let (value, se) =
        estimates("lab=stability&learner=entropy&lambda=1e6&trials=2000&seed=2")["var_error_rate"]
            .pair()
            .unwrap();
    assert!(value > 4.0 * se && se > 0.0 && value < 1e-15, "{value} ± {se}");
}

#[test]
fn rare_events_and_heavy_tails_that_a_run_has_missed_are_cautioned() {
    for (scenario, name) in [
        ("learner=entropy&lambda=0.002&trials=1000&seed=7", "beta"),
        ("lambda=0&degree=5&k=5&n=12&trials=3000&seed=38", "var_score"),
        ("lambda=1e-9&degree=3&k=5&n=3&trials=5000&seed=14", "error_rate"),
        ("lambda=0&degree=12&noise=0&k=5&n=20&trials=300", "error_rate"),
        ("learner=erm&grid=4&noise=0.05&k=5&n=40&trials=100", "error_rate"),
    ] {
        assert!(estimates(scenario)[name].is_cautioned(), "{name} of {scenario}");
    }
    assert!(!estimates("learner=majority&trials=100")["error_rate"].is_cautioned());
}

fn in_unit(lab: &str, power: i32) -> Estimates {
    let rows = (0..60).map(|row| format!("{},{}e{power}\n", row % 13, (row * row) % 17 + 3 * (row % 13)));
    let name = format!("unit{power}.csv");
    let table = read(&name, &rows.fold("x,y\n".to_owned(), |text, row| text + &row)).unwrap();
    estimates(Link::to(table).and(&format!("lab={lab}&target=y&learner=ridge&k=5&n=8&trials=200")))
}

proptest! {
    #![proptest_config(super::seeded(10))]

    #[test]
    fn results_scale_with_the_target(power in prop::sample::select(&[-60, -40, -9, 13, 40]), lab in prop::sample::select(&["variance", "stability", "intervals"])) {
        let (plain, scaled) = (in_unit(lab, 0), in_unit(lab, power));
        for named in plain.0.iter().filter(|named| named.estimate.pair().is_some()) {
            let is = |starts: &[&str]| starts.iter().any(|start| named.name.starts_with(start));
            let losses = match () {
                () if is(&["ratio", "holdouts", "cover", "zero"]) => 0,
                () if is(&["error_rate", "width", "bias", "mean_abs"]) && !is(&["error_rate_change"]) => 1,
                () => 2,
            };
            let expected = named.estimate.scaled(format!("1e{}", 2 * losses * power).parse().unwrap());
            let found = scaled.matching(named);
            let ((value, se), (other, other_se)) = (expected.pair().unwrap(), found.pair().unwrap_or_default());
            let agrees = (value - other).abs() <= 1e-6 * value.abs() && (se - other_se).abs() <= 1e-6 * se;
            prop_assert!(agrees && found.remark() == expected.remark(), "{}: {found:?}, expected {expected:?}", named.name);
        }
    }
}
