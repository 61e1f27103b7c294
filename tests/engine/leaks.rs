//! The leaks lab, against the reference values and against the ordinary learner on copied-out training sets.

use super::{assert_agrees, estimates, experiment, fitted, model};
use crate::lab::leaks::trial::{Placement, Trial};
use crate::lab::leaks::{Design, Leak, Leaks};
use crate::sample::{Sample, Scale};

/// Does the step on `seen`, and gives all the examples as it leaves them.
fn stepped(design: Design, columns: &[Vec<f64>], y: &[f64], seen: &[u32]) -> Sample {
    let part = |column: &[f64]| seen.iter().map(|&row| column[row as usize]).collect::<Vec<_>>();
    let standard =
        |column: &[f64]| column.iter().map(|&x| Scale::of(&part(column)).standardise(x)).collect::<Vec<_>>();
    let mut columns = columns.to_vec();
    match design.leak {
        Leak::Select { keep } => {
            let size = |column: &[f64]| {
                part(&standard(column)).iter().zip(part(y)).map(|(x, y)| x * y).sum::<f64>().abs()
            };
            columns.sort_by_cached_key(|column| std::cmp::Reverse(size(column).to_bits()));
            columns.truncate(keep);
        }
        Leak::Scale => columns = columns.iter().map(|column| standard(column)).collect(),
        Leak::Oversample { .. } => {}
    }
    let x = (0..y.len()).flat_map(|row| columns.iter().map(move |column| column[row])).collect();
    Sample { width: columns.len(), x, y: y.to_vec(), classes: 2, ..Sample::default() }
}

fn plain_score(design: Design, trial: &Trial, placement: Placement) -> f64 {
    let mut knn = model(&format!("data=moons&learner=knn&t={}", design.t));
    let columns: Vec<Vec<f64>> =
        (0..design.dim).map(|input| trial.noise.column(input).map(f64::from).collect()).collect();
    let (y, mut train, mut losses) = (&trial.noise.labels.y, Sample::default(), [Vec::new(), Vec::new()]);
    for split in trial.splits[usize::from(design.rows(placement) > design.m)].iter() {
        let kept = (0..design.rows(placement) as u32).filter(|row| !split.test.contains(row));
        let mut rows: Vec<u32> = kept.map(|row| design.example_of(row as usize) as u32).collect();
        let all: Vec<u32> = (0..design.m as u32).collect();
        let sample = stepped(design, &columns, y, if placement == Placement::Outside { &all } else { &rows });
        if placement == Placement::Inside {
            rows = rows.iter().flat_map(|&row| vec![row; design.copies_of(row as usize)]).collect();
        }
        train.gather(&sample, &rows);
        let each = fitted(&mut knn, &train).losses(&sample, knn.validator.loss);
        for example in split.test.iter().map(|&row| design.example_of(row as usize)) {
            losses[y[example] as usize].push(each[example]);
        }
    }
    let mean = |losses: &[f64]| losses.iter().sum::<f64>() / losses.len() as f64;
    if let Leak::Oversample { .. } = design.leak {
        0.5 * (mean(&losses[0]) + mean(&losses[1]))
    } else {
        mean(&losses.concat())
    }
}

#[test]
fn every_step_matches_the_plain_learner_on_copied_rows() {
    for settings in [
        "m=23&dim=61&keep=7&k=4",
        "m=18&dim=9&keep=9&k=18&t=4",
        "m=25&dim=30&keep=1&k=2&t=3",
        "leak=oversample&m=31&rare=0.2&copies=3&k=4&t=2",
        "leak=oversample&m=12&rare=0.1&copies=9&k=12&t=5&dim=1",
        "leak=oversample&m=20&copies=1",
        "leak=scale&m=17&dim=6&k=3&t=3",
    ] {
        let (design, mut trial) = (
            experiment(&format!("lab=leaks&{settings}")).study_as::<Leaks>().unwrap().design,
            Trial::default(),
        );
        for (index, placement) in (0..12).zip([Placement::Outside, Placement::Inside].into_iter().cycle()) {
            trial.draw(design, 5, index);
            let (fast, plain) =
                (trial.score(design, placement, &mut |_, _| ()), plain_score(design, &trial, placement));
            assert!((fast - plain).abs() < 1e-12, "{settings}, trial {index}: {fast}, {plain}");
        }
    }
}

#[test]
fn every_reference_case_agrees() {
    super::assert_practice_references("leaks", 0.25);
}

#[test]
fn with_fair_coins_an_honest_score_is_a_half() {
    for settings in ["leak=scale&m=20&t=3", "m=12&dim=40&keep=3&k=3&t=2"] {
        assert_agrees(
            settings,
            &estimates(&format!("lab=leaks&{settings}&trials=3000"))["score_inside"],
            0.5,
            0.0,
        );
    }
}

#[test]
fn an_impossible_setting_names_its_key() {
    for (settings, key) in [
        ("dim=10&keep=11", "keep"),
        ("dim=10001", "dim"),
        ("m=100000&dim=10000", "dim"),
        ("m=8&k=9", "k"),
        ("m=10&k=2&t=6", "t"),
        ("leak=oversample&m=20&rare=0.01", "rare"),
        ("leak=oversample&rare=1", "rare"),
        ("leak=oversample&m=90000&copies=5", "copies"),
        ("leak=impute", "leak"),
    ] {
        let message = super::checked(&format!("lab=leaks&{settings}")).err().unwrap();
        assert!(message.starts_with(&format!("{key} must be")), "{settings}: {message}");
    }
}
