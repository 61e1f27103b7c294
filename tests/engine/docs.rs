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

#[test]
fn every_link_between_pages_leads_to_a_heading() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let mut broken = Vec::new();
    for page in pages.chain([root.join("README.md"), root.join("CHANGELOG.md")]) {
        let text = std::fs::read_to_string(&page).unwrap_or_default();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let lines = std::fs::read_to_string(&target).unwrap_or_default();
            let has_heading = lines.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !link.contains("://") && !(target.exists() && (heading.is_empty() || has_heading)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
