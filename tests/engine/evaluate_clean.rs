//! How often Your table warns about a table that has nothing wrong with it.

use super::evaluate_tables::{scored, warning_kinds};
use crate::random::{Purpose, Stream};
use std::collections::BTreeMap;

/// A column's name, and its cell from a Gaussian draw and a uniform one.
type Feature = (&'static str, fn(f64, f64) -> String);

/// Many of these resemble a column that deserves a warning.
const FEATURES: [Feature; 18] = [
    ("age", |z, _| format!("{:.0}", (45.0 + 12.0 * z).max(18.0))),
    ("weight", |z, _| format!("{:.1}", 75.0 + 12.0 * z)),
    ("income", |z, _| format!("{:.0}", 40_000.0 * libm::exp(0.5 * z))),
    ("salary", |z, _| format!("{:.0}", 60_000.0 + 30_000.0 * libm::erf(z / 2f64.sqrt()))),
    ("area", |z, _| format!("{:.0}", 2_000.0 + 400.0 * z)),
    ("pressure", |z, _| format!("{:.0}", 101_000.0 + 900.0 * z)),
    ("year_built", |z, _| format!("{:.0}", (1970.0 + 15.0 * z).min(2020.0))),
    ("reaction_time", |z, _| format!("{:.3}", libm::exp(0.3 * z))),
    ("month", |_, u| format!("{}", 1 + (12.0 * u) as u8)),
    ("rating", |z, _| format!("{:.0}", (3.0 + z).clamp(1.0, 5.0))),
    ("smoker", |z, _| (z > 0.5).to_string()),
    ("region", |_, u| ["north", "south", "east", "west"][(4.0 * u) as usize].to_owned()),
    ("town", |z, u| format!("town {}", (30.0 * u) as u8 / 2 * 2 + u8::from(z > 0.0))),
    ("dose", |z, u| if u < 0.15 { String::new() } else { format!("{z:.2}") }),
    ("a", |z, _| format!("{z:.4}")),
    ("b", |z, _| format!("{z:.4}")),
    ("c", |z, _| format!("{z:.2}")),
    ("d", |_, u| format!("{u:.3}")),
];

fn normal(stream: &mut Stream) -> f64 {
    (-2.0 * libm::log(stream.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * stream.uniform())
}

/// Independent rows, with correlated features of which the first two may matter.
fn clean_table(seed: u64) -> String {
    let stream = &mut Stream::new(seed, 0, Purpose::Examples);
    let (rows, signal) = ([30, 60, 100, 300, 1000][stream.below(5)], [0.0, 1.0, 3.0][stream.below(3)]);
    let (shared, cuts): (f64, &[f64]) =
        ([0.0, 0.5][stream.below(2)], [&[][..], &[], &[0.0], &[0.5], &[1.5], &[-0.5, 0.5]][stream.below(6)]);
    let mut order: Vec<u32> = (0..FEATURES.len() as u32).collect();
    stream.shuffle(&mut order, FEATURES.len());
    let features = Vec::from_iter(order.iter().take(3 + stream.below(10)).map(|&at| FEATURES[at as usize]));
    let mut text = features.iter().map(|it| format!("{},", it.0)).collect::<String>() + "target\n";
    for row in 0..rows {
        let common = shared.sqrt() * normal(stream);
        let draws = Vec::from_iter(features.iter().map(|_| common + (1.0 - shared).sqrt() * normal(stream)));
        text.extend(features.iter().zip(&draws).map(|(it, &z)| it.1(z, stream.uniform()) + ","));
        let y = (signal * (0.8 * draws[0] + 0.6 * draws[1]) + normal(stream)) / libm::hypot(signal, 1.0);
        // The first two rows make sure of two classes.
        let class = if row < 2 { row } else { cuts.iter().filter(|&&cut| y > cut).count() };
        text += &if cuts.is_empty() { format!("{y:.3}\n") } else { format!("class {class}\n") };
    }
    text
}

/// The share of the tables with any warning, and how many have each kind.
fn warned(tables: u64) -> (f64, BTreeMap<String, u64>) {
    let (mut count, mut kinds) = (0.0, BTreeMap::new());
    for seed in 0..tables {
        let result = scored(&clean_table(seed), "k=5&learners=&lambda=0.01");
        warning_kinds(&result).iter().for_each(|&kind| *kinds.entry(kind.to_owned()).or_default() += 1);
        count += f64::from(!warning_kinds(&result).is_empty());
    }
    (count / tables as f64, kinds)
}

#[test]
fn at_most_one_clean_table_in_twenty_gets_a_warning() {
    let (share, kinds) = warned(200);
    assert!(share <= 0.05, "{share} {kinds:?}");
}

#[test]
#[ignore = "a benchmark: tools/dev bench coverage"]
fn print_coverage_of_warnings() {
    let (share, kinds) = warned(2000);
    println!(
        "\n| Clean tables | With a warning | By kind |\n|---|---|---|\n| 2,000 | {:.1}% | {kinds:?} |",
        100.0 * share
    );
}
