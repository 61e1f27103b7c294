//! The examples of docs/adding-a-learner.md, which must compile and do what the page says.

mod alternate;
mod centre;
mod cubed;
mod median;

use super::linear_learners::{ALL, fit, scope};
use crate::learner::Pipeline;
use crate::metric::Measure;
use crate::random::{Purpose, Stream};
use crate::resample::{SchemeScope, Splits};
use crate::sample::Sample;
use crate::scenario::Query;

#[test]
fn the_page_prints_these_files() {
    let page = include_str!("../../../docs/adding-a-learner.md");
    for code in [
        include_str!("median.rs"),
        include_str!("centre.rs"),
        include_str!("alternate.rs"),
        include_str!("cubed.rs"),
    ] {
        assert!(page.contains(code), "{code}");
    }
}

#[test]
fn the_examples_work() {
    let sample = Sample { width: 1, x: vec![0.0; 3], y: vec![9.0, 1.0, 2.0], ..Sample::default() };
    let median = (median::KIND.build)(Query::EMPTY, scope(&sample));
    assert_eq!(fit(&mut *Pipeline::of(vec![Box::new(centre::Centre)], median), &sample, ALL).at(&[0.0]), 2.0);

    let plan = (alternate::KIND.plan)(&SchemeScope::new(&*super::model("problem=curve").problem, 3, 1));
    let mut splits = Splits::default();
    plan.scheme.split(&sample, &mut Stream::new(0, 0, Purpose::Splitting), &mut splits);
    assert_eq!([splits.get(0).test, splits.get(1).test], [&[0, 2][..], &[1]]);

    let Measure::Mean(loss) = cubed::METRIC.measure else { panic!() };
    assert_eq!(loss.of(1.0, 3.0), 8.0);
}
