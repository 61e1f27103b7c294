//! The table that is saved for a Python script. tests/browser/python.test.js runs the scripts.

use super::Link;
use super::table_readings::{file, with};
use super::{experiment, seeded};
use crate::python::{SavedTable, script};
use crate::table::{Kind, Table};
use proptest::prelude::*;

fn saved(table: Table, keys: &str) -> SavedTable {
    script(&experiment(Link::to(table).and(keys))).unwrap().table.unwrap()
}

#[test]
fn every_fixture_reads_back_with_the_same_names_and_values() {
    let folder = std::fs::read_dir(format!("{}/tests/fixtures/tables", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for name in folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let table = with(&file(&name), "decimal=comma");
        let again = with(&table.csv(&[]), "decimal=point&literal=NA");
        assert_eq!((again.rows, again.columns.len()), (table.rows, table.columns.len()), "{name}");
        for (old, new) in table.columns.iter().zip(&again.columns) {
            let bits = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
            assert_eq!((&old.name, &old.labels), (&new.name, &new.labels), "{name}");
            assert_eq!(bits(&old.values), bits(&new.values), "{} of {name}", old.name);
        }
    }
}

#[test]
fn numbers_gaps_classes_and_dates_each_have_one_spelling() {
    let long = "Strongly agree with the statement as it was put";
    let text = format!(
        "A title\n\"when\nit was\";size;answer;at;\n\
         31/12/99;1,20E-05;{long} first;9:30 PM;\n\
         01/02/24;NA;{long} last ;0:05;\n\
         29/02/24;-1.200,5;{} FIRST;;\n\
         ;3;=1+1;12:00;\n",
        long.to_uppercase()
    );
    let table = with(&text, "");
    assert_eq!(
        table.csv(&[]),
        format!(
            "when it was,size,answer,at\n1999-12-31,1.2e-5,{long} first,21:30:00\n2024-02-01,,{long} last,00:05:00\n\
             2024-02-29,-1200.5,{long} first,\n,3,'=1+1,12:00:00\n"
        )
    );
    assert_ne!(table.columns[2].classes[0], table.columns[2].classes[1]);
    let zoned = with("t,x,y\n2024-03-01T00:30:00+01:00,1,2\n2024-03-01 00:00:00.25,2,5\n", "").csv(&[]);
    assert_eq!(zoned, "t,x,y\n2024-02-29T23:30:00.000000,1,2\n2024-03-01T00:00:00.250000,2,5\n");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_iso_date_is_saved_as_it_is(year in 1000..9999, month in 1..=12, day in 1..=28, hour in 0..24) {
        let text = format!("t,x,y\n{year}-{month:02}-{day:02}T{hour:02}:59:01,1,2\n2000-02-29T00:00:00,2,5\n");
        let table = with(&text, "");
        prop_assert_eq!((table.columns[0].kind, table.csv(&[])), (Kind::Dates, text));
    }
}

#[test]
fn a_file_with_other_folds_has_another_name() {
    let [first, again, other] = ["seed=1", "seed=1&learner=knn", "seed=2"]
        .map(|keys| saved(with(&file("forty-rows.csv"), ""), &format!("lab=evaluate&{keys}")));
    assert!(first.name.starts_with(&format!("test-{}-", with(&file("forty-rows.csv"), "").fingerprint)));
    assert_eq!((&first.name, &first.csv), (&again.name, &again.csv));
    assert!(first.name != other.name && first.csv != other.csv);
}

#[test]
fn a_saved_table_stays_in_the_folder_and_keeps_a_column_called_cv_fold() {
    let rows: String = (0..12).map(|row| format!("{},{}\n", row % 5, row * row)).collect();
    let table = crate::table::read("../.\"x\".csv", &format!("cv_fold,y\n{rows}")).unwrap();
    let SavedTable { name, csv } = saved(table, "lab=evaluate&k=2");
    assert!(name.starts_with("x-") && csv.starts_with("cv_fold,y,new_cv_fold,"), "{name}\n{csv}");
}
