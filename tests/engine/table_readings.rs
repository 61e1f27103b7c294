//! Tables that are easy to misread, each with others of its kind.

use crate::scenario::Query;
use crate::table::{Ambiguity, Column, Kind, Table, decode, read_for};

pub fn file(name: &str) -> String {
    let path = format!("{}/tests/fixtures/tables/{name}", env!("CARGO_MANIFEST_DIR"));
    decode(&std::fs::read(path).unwrap()).into_owned()
}

fn try_with(text: &str, keys: &str) -> Result<Table, Ambiguity> {
    read_for("test.csv", text, &Query::parse(keys).unwrap())
}

pub fn with(text: &str, keys: &str) -> Table {
    try_with(text, keys).unwrap_or_else(|ambiguity| panic!("{ambiguity:?}\n{text}"))
}

fn column<'a>(table: &'a Table, name: &str) -> &'a Column {
    &table.columns[table.find(name).expect(name)]
}

/// The keys that accept a ambiguity's first offer.
fn accepted(ambiguity: &Ambiguity) -> String {
    Query::from_pairs([(&*ambiguity.offers[0].key, &*ambiguity.offers[0].value)]).to_string()
}

/// A table whose first column holds these cells.
fn of_cells(cells: &[&str], separator: &str) -> String {
    let rows = cells.iter().enumerate().map(|(at, cell)| format!("\"{cell}\"{separator}{}\n", at * at));
    format!("x{separator}y\n{}", rows.collect::<String>())
}

#[test]
fn prices_have_the_plain_files_digits() {
    let plain = with(&file("plain-prices.csv"), "").fingerprint;
    for name in ["dollars.csv", "kronor.csv"] {
        assert_eq!(with(&file(name), "").fingerprint, plain, "{name}");
    }
    for german in [file("german-thousands.csv"), file("german-thousands.csv").replace(';', "\t")] {
        let ambiguity = try_with(&german, "").unwrap_err();
        assert!(ambiguity.with_keys().contains("Read it as 119109: add decimal=comma"), "{ambiguity:?}");
        assert_eq!(with(&german, "decimal=comma").fingerprint, plain);
        assert_eq!(with(&german, "decimal=point").columns[2].values[0], 119.109);
    }
}

#[test]
fn amounts_are_read_in_any_dress() {
    for (separator, cells) in [
        (",", ["1,19,109", "73,745", "-2,000"]),
        (",", ["₹1,19,109.00", "Rs. 73,745", "(Rs. 2,000)"]),
        (";", ["R$ 119.109", "R$ 73.745", "-R$ 2.000"]),
        (",", ["R$ 119.109,00", "R$ 73.745,00", "R$ -2.000,00"]),
        (";", ["119.109 €", "73.745 €", "-2.000 €"]),
        (";", ["119 109,- kr", "73 745,- kr", "−2 000,- kr"]),
        (";", ["CHF 119'109.-", "CHF 73'745.-", "CHF -2'000.-"]),
        ("\t", ["US$119,109", "US$73,745", "US$(2,000)"]),
        (",", ["119109 USD", "73745 USD", "-2000 USD"]),
        (",", ["119109kg", "73745kg", "-2000kg"]),
    ] {
        let table = with(&of_cells(&cells, separator), "");
        assert_eq!(table.columns[0].values, [119_109.0, 73_745.0, -2000.0], "{cells:?}");
    }
    for cells in
        [["P01", "P02", "P03"], ["RM1", "RM2", "RM3"], ["5 kg", "7 lb", "2 kg"], ["1st", "21st", "31st"]]
    {
        assert_eq!(with(&of_cells(&cells, ","), "").columns[0].kind, Kind::Labels, "{cells:?}");
    }
    assert!(with(&of_cells(&["$5", "€7", "$2"], ","), "").notes[0].contains("$ and €"));
}

#[test]
fn an_accountants_dash_is_zero_and_any_other_is_a_gap() {
    let table = with(&file("accounting.csv"), "");
    assert_eq!(column(&table, "rebate").values[..3], [250.0, 0.0, 500.0]);
    assert_eq!(column(&table, "change").values[..3], [0.0, 0.3, -0.27]);
    assert_eq!(
        column(&with(&file("accounting.csv"), &accepted(&table.ambiguities[0])), "rebate").missing(),
        8
    );
    assert_eq!(with(&of_cells(&["$ 5.00", "$ -", "$ (2.00)"], ","), "").columns[0].values, [5.0, 0.0, -2.0]);
    let plain = with(&of_cells(&["5", "-", "2"], ","), "");
    assert_eq!((plain.columns[0].missing(), accepted(&plain.ambiguities[0]).as_str()), (1, "dash=zero"));
}

#[test]
fn lost_letters_matter_only_in_cells_that_are_used() {
    let classes = with(&file("excel-ansi-classes.csv"), "");
    assert!(classes.check_legible([0, 2]).unwrap_err().contains("not UTF-8"));
    assert!(classes.check_legible([0, 1]).is_ok());
    let names = with(&file("excel-ansi.csv"), "");
    assert!(names.check_legible(0..3).is_ok() && names.notes[0].contains("CSV UTF-8"));
}

#[test]
fn numbers_can_be_taken_as_classes() {
    let table = with(&file("class-codes.csv"), "");
    assert_eq!(table.columns[2].class_names(), ["2", "5", "1"]);
    assert_eq!(table.columns[2].class_codes()[..4], [0.0, 1.0, 0.0, 2.0]);
    assert_eq!(table.columns[2].counts.iter().sum::<usize>(), 36);
}

#[test]
fn a_table_of_words_is_read_with_or_without_names() {
    let text = file("only-text.csv");
    let table = with(&text, "");
    assert_eq!((table.rows, table.columns[0].name.as_str()), (36, "soil"));
    let unnamed = text.split_once('\n').unwrap().1;
    for other in [unnamed, &format!("Plants, by soil, in May\n\n{text}"), &format!("Plants,,\n{text}")] {
        assert_eq!(with(other, "").fingerprint, table.fingerprint, "{other}");
    }
    assert_eq!(with(unnamed, "header=yes").rows, 35);
}

#[test]
fn na_among_codes_is_a_class_and_either_choice_can_be_undone() {
    let text = file("region-na.csv");
    let table = with(&text, "");
    assert_eq!((table.columns[2].missing(), table.columns[2].classes.len()), (0, 3));
    assert_eq!(with(&text, &accepted(&table.ambiguities[0])).columns[2].missing(), 12);
    let words = text.replace("EU", "Europe").replace("AS", "Asia");
    let gaps = with(&words, "");
    assert!(gaps.ambiguities[0].text.contains("12 cells"));
    assert_eq!(with(&words, &accepted(&gaps.ambiguities[0])).fingerprint, table.fingerprint);
}

#[test]
fn a_code_for_missing_is_pointed_out_and_can_be_declared() {
    let text = file("sentinel.csv");
    let table = with(&text, "");
    assert!(table.ambiguities[0].text.contains("−9999"));
    let declared = with(&text, &accepted(&table.ambiguities[0]));
    assert_eq!((declared.columns[0].missing(), declared.ambiguities.len()), (4, 0));
    for code in ["999", "-99", "99", "-1", "999.9"] {
        let text = text.replace("-9999.0", code).replace("5.91", code);
        let declared = with(&text, &accepted(&with(&text, "").ambiguities[0]));
        assert_eq!([0, 2].map(|at| declared.columns[at].missing()), [4, 0], "{code}");
    }
    assert!(with(&of_cells(&["12", "99", "57", "99", "80"], ","), "").ambiguities.is_empty());
}

#[test]
fn the_gaps_of_stata_and_of_excel_abroad_are_gaps() {
    for mark in [".a", ".z", "#NV", "#N/B", "#SAKNAS!", "#Н/Д", "\\N"] {
        assert_eq!(with(&file("stata-gaps.csv").replace(".a", mark), "").columns[0].missing(), 2, "{mark}");
    }
    let text = file("stata-gaps.csv").replace(".a", "#DIV/0!");
    assert_eq!(with(&text, &accepted(&try_with(&text, "").unwrap_err())).columns[0].missing(), 2);
}

#[test]
fn aligned_columns_and_units_are_numbers() {
    let aligned = with(&file("aligned.txt"), "");
    assert_eq!((aligned.rows, aligned.columns.len()), (36, 3));
    assert_eq!(aligned.fingerprint, with(&file("excel-ansi.csv"), "").fingerprint);
    let units = with(&file("units.csv"), "");
    assert_eq!([0, 1].map(|at| units.columns[at].values[0]), [0.4, 2500.0]);
}

#[test]
fn identifiers_are_told_from_measurements() {
    let text = file("sorted-ids.csv");
    let flagged = |text: &str| with(text, "").columns.iter().map(|it| it.identifier).collect::<Vec<_>>();
    assert_eq!(flagged(&text), [true, false, false]);
    assert!(flagged(&text.replacen("id", "nr", 1))[0]);
    assert!(flagged(&text.replacen("id", "PassengerId", 1).replace("\n12", "\n72"))[0]);
    assert!(!flagged(&text.replacen("id", "year", 1))[0]);
    assert_eq!(flagged(&file("plain-prices.csv")), [false; 3]);
}

#[test]
fn the_usual_target_is_the_one_that_people_mean() {
    for (names, wanted) in
        [("survived,pclass,age,class", 0), ("price,x,y,z", 0), ("x,z,w,y", 3), ("a,b,c,fold", 2)]
    {
        let table = with(&format!("{names}\n1,2,3,4\n0,5,1,2\n1,7,7,9\n"), "");
        assert_eq!(table.likeliest(&[0, 1, 2, 3], &[]), Some(wanted), "{names}");
    }
    let rows: String = (0..303).map(|row| format!("{},{},c{}\n", row % 7, row % 5, row % 101)).collect();
    let table = with(&format!("a,b,kind\n{rows}"), "");
    assert!(table.notes[0].contains("101"));
    assert_eq!((table.columns[2].kind, table.columns[2].values[102]), (Kind::FreeText, 1.0));
}

#[test]
fn dates_in_any_style_are_in_order() {
    for cells in [
        ["2023-12-31", "2024-02-29", "2024-03-01"],
        ["31/12/2023", "01/02/2024", "02/03/2024"],
        ["12/31/99", "2/1/00", "1/2/01"],
        ["02.01.2024", "01.02.2024", "01.03.2024"],
        ["Dec 31, 2023", "1 Feb 2024", "2024-03-01"],
        ["1/13/2024 12:05 AM", "1/13/2024 11:00 AM", "1/13/2024 1:00 PM"],
        ["2024-01-01T10:00:00+02:00", "2024-01-01T09:00:00Z", "2024-01-01T05:00:00.5-05:00"],
    ] {
        let dates =
            &with(&of_cells(&cells, ",").replace('\n', ",a\n").replacen(",a", ",z", 2), "").columns[0];
        assert_eq!((dates.kind, dates.unfit_order()), (Kind::Dates, None), "{cells:?}");
        assert!(dates.values.is_sorted_by(|a, b| a < b), "{cells:?}");
    }
    let text = "day,x,y\n01/02/2024,1,2\n02/01/2024,3,5\n";
    assert!(with(text, "").columns[0].unfit_order().unwrap().contains("dates=dmy"));
    assert!(with(text, "dates=mdy").columns[0].values.is_sorted());
}

#[test]
fn a_fingerprint_answers_only_a_question_that_the_file_leaves_open() {
    let german = file("german-thousands.csv");
    for mark in ["decimal=point", "decimal=comma"] {
        let fingerprint = with(&german, mark).fingerprint;
        let linked = with(&german, &format!("data=german.csv~{fingerprint}"));
        assert_eq!(linked.fingerprint, fingerprint);
        assert_ne!(with(&german, &accepted(&linked.ambiguities[0])).fingerprint, fingerprint);
    }
    assert!(try_with(&german, "data=german.csv~00000000").is_err());

    let text = file("region-na.csv");
    let misread = with(&text.replace("NA", ""), "").fingerprint;
    assert_eq!(with(&text, &format!("data=region-na.csv~{misread}")).columns[2].missing(), 0);
}
