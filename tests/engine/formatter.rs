//! What may be printed of an estimate, and concluded from it.

use super::{estimates, experiment, work};
use crate::lab::LABS;
use crate::scenario::counted;
use crate::session::Session;
use crate::tally::{Estimate, Formatter, NEVER_SETTLES, Side};
use proptest::prelude::*;

fn finished(scenario: &str, figures: &[&str]) -> Session {
    let mut session = Session::default();
    assert!(session.load(scenario).errors.is_empty(), "{scenario}");
    session.show(figures.iter().map(|&name| name.to_owned()).collect(), figures.len());
    work(&mut session);
    session
}

/// Every lab's default and every preset, cut short.
#[test]
fn no_headline_gives_a_doubtful_number_without_its_caution() {
    let defaults = LABS.iter().map(|lab| experiment(&format!("lab={}", lab.name)));
    let with_presets = defaults.flat_map(|default| {
        let presets = default.lab.presets.iter().map(|preset| experiment(preset.scenario));
        presets.chain([default]).collect::<Vec<_>>()
    });
    let (mut cautioned, mut quoted) = (0, 0);
    for own in with_presets.filter(|own| own.scenario.entry("trials").is_some()) {
        let affordable = [1, 2, 9, 10, 29, 100]
            .into_iter()
            .filter(|&trials| trials == 1 || trials as f64 * own.study.cost() < 3e7);
        for trials in affordable {
            let scenario =
                own.scenario.query().without("sweep").with("trials", &trials.to_string()).to_string();
            let mut session = finished(&scenario, &[]);
            let headline = session.headline();
            let (words, caution) =
                (format!("{} {}", headline.title, headline.detail), headline.caution.unwrap_or_default());
            assert_eq!(words.contains('*'), caution.contains('*'), "{scenario}: {words} {caution}");
            assert!(
                ![" 1 trials", " 1 points", "  ", "NaN"].iter().any(|slip| words.contains(slip)),
                "{scenario}: {words}"
            );
            cautioned += usize::from(words.contains('*'));
            for named in session.result().estimates.0.iter().filter(|named| named.estimate.is_cautioned()) {
                let (value, se) = named.estimate.pair().unwrap_or_default();
                let bare = Formatter::default().say(&Estimate::new(value, se));
                if bare.contains('±') && words.contains(&format!(" {bare}")) {
                    quoted += 1;
                    assert!(
                        words.replace("\u{a0}*", "*").contains(&format!("{bare}*")),
                        "{} of {scenario}: {words}",
                        named.name
                    );
                }
            }
        }
    }
    assert!(cautioned > 20 && quoted > 5, "{cautioned} and {quoted}");
}

#[test]
fn a_number_that_means_nothing_is_withheld() {
    let wild = estimates("lab=intervals&lambda=0&degree=12&k=5&n=3&trials=200");
    assert!(wild["holdouts_worth"].is_withheld() && estimates("trials=3")["var_gen_cv"].is_withheld());
    let csv = finished("trials=3", &["levels"]).csv("levels").unwrap();
    assert!(csv.lines().count() == 6 && csv.lines().skip(1).all(|row| row.contains(",,,")), "{csv}");
}

#[test]
fn a_title_keeps_the_digits_that_are_known() {
    let formatter = Formatter::default();
    for (estimate, text) in [
        (Estimate::new(8.93, 0.03), Some("8.9")),
        (Estimate::new(8.93, 0.3), Some("about 8.9")),
        (Estimate::new(10.3, 0.6), Some("about 10")),
        (Estimate::new(8.93, 0.8), Some("about 9")),
        (Estimate::new(8.93, 0.03).cautioned("heavy tails"), Some("about 8.9*")),
        (Estimate::new(8.93, 6.0), None),
        (Estimate::new(8.93, 0.03).cautioned(NEVER_SETTLES), None),
        (Estimate::without_error(269_388.0, "one trial"), None),
    ] {
        assert_eq!(formatter.rounded(&estimate).as_deref(), text);
    }
    assert_eq!(formatter.take_notes(), ["* heavy tails"]);
    assert_eq!(formatter.rounded_percent(&Estimate::share(99_700.0, 1e5)).unwrap(), "99.7%");
    assert_eq!(
        formatter.with_interval(&Estimate::new(0.2134, 0.02).with_interval(0.171, 0.262), ""),
        "0.21 (0.17 to 0.26)"
    );
    assert_eq!([counted(1, "trial"), counted(2000, "trial")], ["1 trial", "2,000 trials"]);
}

#[test]
fn a_verdict_takes_four_sound_errors() {
    let sides = [1.0, 1.3, 2.7, 3.0].map(|value| Estimate::new(2.0, 0.2).against(value));
    assert_eq!(sides, [Side::Above, Side::Unclear, Side::Unclear, Side::Below]);
    assert_eq!(Estimate::new(2.0, 0.01).cautioned("heavy tails").against(0.0), Side::Unclear);
    // Nothing seen in a thousand trials rules out one in fifty, but not one in two hundred.
    assert_eq!(
        [0.02, 0.005].map(|share| Estimate::share(0.0, 1000.0).against(share)),
        [Side::Below, Side::Unclear]
    );
}

proptest! {
    #![proptest_config(super::seeded(12))]

    #[test]
    fn no_variance_is_negative(power in -3..7, seed in 1..100, lab in prop::sample::select(&["variance", "stability"])) {
        let measured = estimates(&format!("lab={lab}&learner=entropy&lambda=1e{power}&k=3&n=6&trials=200&seed={seed}"));
        let variances: Vec<_> = measured.0.iter().filter(|named| named.name.starts_with("var_")).collect();
        prop_assert!(variances.len() >= 3);
        prop_assert!(variances.iter().all(|named| named.estimate.position().is_none_or(|value| value >= 0.0)), "{variances:?}");
    }
}
