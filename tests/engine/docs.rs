//! The manual names everything that a scenario or a Result can hold.

use super::{estimates, experiment};
use crate::lab::LABS;
use crate::learner::LEARNERS;
use crate::problem::PROBLEMS;
use crate::resample::SCHEMES;
use crate::scenario::params;

#[test]
fn every_public_name_is_documented() {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let manual: String =
        pages.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
    let mut names: Vec<String> = params::ALL.iter().map(|param| param.key.to_owned()).collect();
    names.extend(LEARNERS.iter().map(|kind| kind.name.to_owned()));
    names.extend(PROBLEMS.iter().map(|kind| kind.name.to_owned()));
    for lab in LABS {
        let scenario = format!("lab={}&trials=2", lab.name);
        let experiment = experiment(&scenario);
        names.extend(experiment.figures().iter().map(|figure| figure.name.to_owned()));
        names.extend(estimates(&scenario).0.into_iter().map(|named| named.name));
    }
    // What every scheme has is documented for one of them.
    let is_another_schemes = |name: &String| {
        let others = SCHEMES.iter().filter(|kind| kind.name != "kfold");
        others
            .filter_map(|kind| name.strip_suffix(kind.name))
            .any(|head| manual.contains(&format!("`{head}kfold`")))
    };
    names.retain(|name| !is_another_schemes(name));
    names.extend(SCHEMES.iter().map(|kind| kind.name.to_owned()));
    names.retain(|name| !["`", "="].iter().any(|end| manual.contains(&format!("`{name}{end}"))));
    assert!(names.is_empty(), "not in docs/: {names:?}");
}
