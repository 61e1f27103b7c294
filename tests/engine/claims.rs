//! Verdicts are stable over seeds, and every kind of rule can fail.

use crate::claims::ClaimVerdict::{Differs, Holds, Undecided};
use crate::claims::{ClaimResult, ClaimVerdict, Criterion, Evidence, findings};
use crate::cli::settle;
use crate::lab::nfl::names::A;
use crate::schedule::{Schedule, View};
use crate::tally::Estimate;

const MANUAL: &str = include_str!("../../docs/claims.md");

fn settled(seed: u64) -> Vec<ClaimResult> {
    settle(&mut Schedule::default(), 2, |view| findings(view, seed)).unwrap()
}

#[test]
fn verdicts_are_those_of_an_independent_simulation() {
    assert_verdicts(1..=1);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn verdicts_are_the_same_over_ten_seeds() {
    assert_verdicts(1..=10);
}

fn assert_verdicts(seeds: std::ops::RangeInclusive<u64>) {
    let differing = ["lemma-5", "nfl-maximum", "nfl-between", "nfl-loo"];
    for seed in seeds {
        let findings = settled(seed);
        assert_eq!(findings.len(), 26);
        for finding in findings {
            let expected = if differing.contains(&finding.id) { Differs } else { Holds };
            assert_eq!(finding.verdict, expected, "seed {seed}: {finding:#?}");
            assert!(finding.scenario.starts_with("lab="), "{} has no experiment", finding.id);
            let (id, place, claim) = (finding.id, finding.place, finding.claim);
            let row = format!("| `{id}` | {place} | {claim} | {expected} |");
            assert!(MANUAL.contains(&row), "docs/claims.md lacks this row: {row}");
        }
    }
}

#[test]
fn nothing_that_needs_trials_is_decided_without_them() {
    let schedule = Schedule::default();
    let findings = findings(&View::new(&schedule), 1);
    let decided = findings.iter().filter(|finding| finding.verdict != Undecided);
    assert_eq!(decided.map(|finding| finding.id).collect::<Vec<_>>(), ["nfl-theorem"]);
}

#[test]
fn a_claim_links_to_the_settings_that_its_first_check_quotes() {
    let schedule = Schedule::default();
    let mut quoted = 0;
    for finding in findings(&View::new(&schedule), 7) {
        let scenario = super::experiment(&finding.scenario).scenario;
        assert_eq!(scenario.text("seed"), "7");
        for key in ["k", "n"] {
            let Some((_, rest)) = finding.checks[0].what.split_once(&format!("at {key} = ")) else {
                continue;
            };
            // Leave-one-out has no k, and is compared with a run that has.
            if scenario.entry(key).is_some() {
                assert_eq!(rest.split([' ', ',']).next(), Some(scenario.text(key)), "{}", finding.id);
                quoted += 1;
            }
        }
    }
    assert!(quoted >= 10, "{quoted}");
}

fn verdicts(examine: impl Fn(&Evidence)) -> Vec<ClaimVerdict> {
    let judge = |view: &View| {
        let evidence = Evidence::new(view, 1);
        examine(&evidence);
        evidence.checks.take().iter().map(|check| check.verdict).collect()
    };
    settle(&mut Schedule::default(), 2, judge).unwrap()
}

#[test]
fn each_rule_fails_a_false_claim_and_waits_on_a_close_one() {
    // The mean of 16 standard Gaussians has a mean squared error of 0.0625.
    let near = |target, share| Criterion::Near { target, share };
    for rules in [
        [0.07, 0.06, 0.0625].map(Criterion::AtMost),
        [0.07, 0.06, 0.0625].map(Criterion::Below),
        [0.06, 0.07, 0.0625].map(Criterion::Above),
        [near(0.0625, 0.05), near(1.0 / 17.0, 0.02), near(0.0625, 0.001)],
    ] {
        let found = verdicts(|evidence| {
            rules.iter().for_each(|&rule| evidence.run("lab=nfl", 1e6).check("", A.squared, rule));
        });
        assert_eq!(found, [Holds, Differs, Undecided], "{rules:?}");
    }
    let found = verdicts(|evidence| {
        for (printed, trials) in [(0.0627, 1e4), (0.0727, 1e4), (0.0625, 1e8)] {
            evidence.run("lab=nfl", 1e6).check_printed("", A.squared, [printed, trials, 1.0]);
        }
    });
    assert_eq!(found, [Holds, Differs, Undecided]);
}

#[test]
fn a_doubtful_standard_error_decides_nothing() {
    assert_eq!(Criterion::Above(0.0).judge(&Estimate::new(1.0, 0.01).cautioned("heavy tails")), Undecided);
}
