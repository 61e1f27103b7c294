//! Each mistake is noticed where it is planted, and none is seen in a clean table.

use super::table_readings::{file, with};
use crate::table::{BUILT_IN, Finding, Kind, Prediction, Table};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn findings_for(table: &Table, target: usize) -> Vec<Finding> {
    let is_feature =
        |&at: &usize| at != target && matches!(table.columns[at].kind, Kind::Numbers | Kind::Labels);
    let features: Vec<usize> = (0..table.columns.len()).filter(is_feature).collect();
    let has_classes = !table.columns[target].classes.is_empty();
    Prediction { table, target, has_classes, features: &features, group: None, order: None, folds: None }
        .findings()
}

/// With the last column as the target.
fn findings(text: &str) -> Vec<Finding> {
    let table = with(text, "");
    findings_for(&table, table.columns.len() - 1)
}

/// `line` makes a row from its number and from bell-shaped draws.
fn generated(names: &str, rows: usize, seed: u64, mut line: impl FnMut(usize, [f64; 4]) -> String) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut bell = |_| (0..3).map(|_| 2.0 * random.random::<f64>() - 1.0).sum();
    (0..rows).fold(format!("{names}\n"), |text, row| text + &line(row, std::array::from_fn(&mut bell)) + "\n")
}

#[test]
fn clean_tables_raise_nothing() {
    for source in &BUILT_IN {
        let table = source.table(source.usual());
        for target in source.targets {
            assert_eq!(findings_for(&table, table.find(target).unwrap()), [], "{target} of {}", source.name);
        }
        assert!(table.ambiguities.is_empty() && table.columns.iter().all(|column| !column.identifier));
    }
    for name in ["booleans", "class-codes", "only-text", "plain-prices", "units", "large-target"] {
        assert_eq!(findings(&file(&format!("{name}.csv"))), [], "{name}");
    }
    for seed in 0..60 {
        let text = generated(
            "age,town,dose,smokes,weight,ill",
            [30, 100, 600][seed as usize % 3],
            seed,
            |_, [a, b, c, d]| {
                let (age, town) = ((45.0 + 12.0 * a).round(), (6.0 + 2.0 * b) as u8 + b'a');
                format!(
                    "{age},{},{:.1},{},{:.1},{}",
                    town as char,
                    c,
                    d > 0.5,
                    70.0 + 5.0 * (a + d),
                    a + c + d > 0.0
                )
            },
        );
        let table = with(&text, "");
        assert_eq!([findings_for(&table, 4), findings_for(&table, 5)], [[], []], "seed {seed}");
        assert!(
            table.ambiguities.is_empty() && table.columns.iter().all(|column| !column.identifier),
            "seed {seed}"
        );
    }
}

#[test]
fn groups_are_noticed_by_name_or_by_likeness() {
    let visits = file("visits.csv");
    for text in
        [visits.clone(), visits.replace("patient", "wer"), visits.replace("patient", "wer").replace('P', "1")]
    {
        assert_eq!(findings(&text), [Finding::Groups(0)], "{text}");
    }
    let scattered = generated("subjectID,x,y", 600, 1, |row, [a, b, ..]| format!("{},{a},{b}", row % 150));
    assert_eq!(findings(&scattered), [Finding::Groups(0)]);
}

#[test]
fn copied_rows_are_counted() {
    let text = generated("a,b,y", 200, 1, |_, [a, b, c, _]| format!("{a:.2},{b:.2},{}", a + c > 0.0));
    let copies: String = text.lines().skip(1).take(30).map(|line| format!("{line}\n")).collect();
    assert_eq!(findings(&(text + &copies)), [Finding::Duplicates(30)]);
}

#[test]
fn a_feature_that_gives_the_target_away_is_named() {
    assert_eq!(findings(&file("sorted-ids.csv")), [Finding::Giveaway(0)]);
    let lines: [fn(f64, f64) -> String; 5] = [
        |a, y| format!("{a},{},{y}", y + 0.12 * (1000.0 * a).sin()),
        |a, y| format!("{a},{},{}", u8::from(y > 0.0), y > 0.0),
        |a, y| format!("{a},{y},{}", y > 0.0),
        |a, y| format!("{a},{},{y}", 3.0 - y * y * y),
        |a, y| {
            format!("{a},{},{}", if y > 0.0 { (a * 3.0).round().to_string() } else { String::new() }, y > 0.0)
        },
    ];
    for line in lines {
        assert_eq!(
            findings(&generated("a,b,y", 200, 1, |_, [a, b, ..]| line(a, a + b))),
            [Finding::Giveaway(1)]
        );
    }
}

#[test]
fn a_group_is_named_by_its_name_and_not_by_a_measurement_that_goes_with_it() {
    let line = |row: usize, [a, ..]: [f64; 4]| {
        let (shop, area) = (row / 6, 100 + row / 6 * 37 % 251);
        format!("S{shop},{},{area},{}", 2016 + row % 6, area as f64 + 60.0 * a)
    };
    assert!(findings(&generated("shop,year,area,sales", 300, 1, line)).contains(&Finding::Groups(0)));
}

#[test]
fn a_few_columns_that_determine_the_target_are_named() {
    let lines: [fn(f64, f64, f64) -> String; 3] = [
        |a, b, c| format!("{a},{:.2},{:.2},{c:.2}", 90.0 + 30.0 * b + c, 90.0 + 30.0 * b),
        |a, b, c| format!("{a},{},{},{}", b.exp(), 4.0 + c, b.exp() / (4.0 + c)),
        |a, b, c| format!("{a},{},{c},{}", if a > 1.0 { String::new() } else { b.to_string() }, 2.0 * b - c),
    ];
    for line in lines {
        let found = findings(&generated("a,b,c,y", 200, 1, |_, [a, b, c, _]| line(a, b, c)));
        assert_eq!(found, [Finding::Formula { columns: vec![1, 2], is_sum: false }]);
    }
}

#[test]
fn folds_weights_and_identifiers_are_no_features() {
    let with = |name: &str, cell: fn(usize, f64) -> f64| {
        let line = |row, [a, b, c, _]: [f64; 4]| {
            format!("{},{a},{}", cell(row, b), c + 3.0 * (row / 50 % 2) as f64 > 1.5)
        };
        let text = generated(&format!("{name},x,y"), 300, 1, line);
        findings(&text)
    };
    assert_eq!(with("Fold", |row, _| (row % 5) as f64), [Finding::Folds(0)]);
    assert_eq!(with("weight", |_, z| (0.3 * z).exp()), [Finding::Weights(0)]);
    assert_eq!(with("weight", |_, z| 70.0 + 10.0 * z), []);
    assert_eq!(
        with("ticket", |row, z| (5000.0 + 300.0 * row as f64 + 40.0 * z).round()),
        [Finding::Identifier(0)]
    );
}

#[test]
fn a_panel_is_noticed_under_any_names_and_in_any_order() {
    let text = generated("unit,wave,x,y", 120, 1, |row, [a, b, ..]| {
        let row = row * 37 % 120;
        format!("{},{},{a},{b}", 100 + row / 6, 2010 + row % 6)
    });
    assert_eq!(findings(&text), [Finding::Groups(0), Finding::TimeOrder(Some(1))]);
}

#[test]
fn time_order_is_noticed_with_or_without_dates() {
    let dated = generated("when,x,y", 100, 1, |row, [a, b, ..]| {
        format!("2024-{:02}-{:02},{a},{b}", 1 + row / 25, 1 + row % 25)
    });
    assert_eq!(findings(&dated), [Finding::TimeOrder(Some(0))]);
    let mut level = 0.0;
    let walk = generated("x,y", 300, 1, |_, [a, b, ..]| {
        level += b;
        format!("{a},{level}")
    });
    assert_eq!(findings(&walk), [Finding::TimeOrder(None)]);
}
