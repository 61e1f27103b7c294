//! A workbook gives the table that its CSV gives, and one that is broken or too large is refused.

use crate::scenario::Query;
use crate::table::{Ambiguity, Table, file_text, read, read_for};
use proptest::prelude::*;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/workbooks/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn open(bytes: &[u8], keys: &str) -> Result<Table, Ambiguity> {
    read_for("book", &file_text(bytes)?, &Query::parse(keys).unwrap())
}

#[track_caller]
fn assert_refused(bytes: &[u8], words: &str) {
    let why = open(bytes, "").expect_err(words).text;
    assert!(why.contains(words), "{why}");
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(rows: &str) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |to: &str, path: &str| {
        format!("<Relationships><Relationship Id='a' Type='{kind}/{to}' Target='{path}'/></Relationships>")
    };
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            &format!("<workbook xmlns:r='{kind}'><sheets><sheet name='A' r:id='a'/></sheets></workbook>"),
        ),
        (
            "xl/worksheets/sheet1.xml",
            &format!("<worksheet><dimension ref='A1:XFD1048576'/><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!("<table:table table:name='A'>{rows}</table:table>")),
    ])
}

const ROWS: &str = "<row><c><v>1.234</v></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>\
                    <row><c><v>950</v></c><c><v>0.12345678901234568</v></c></row>\
                    <row><c><v>2.125</v></c><c><v>7</v></c></row>";

/// LibreOffice saved all three files. They have dates, times, durations, booleans, percentages, formulas and #N/A.
#[test]
fn a_workbook_has_the_values_of_its_csv() {
    let outline = |table: &Table| -> Vec<_> {
        table
            .columns
            .iter()
            .map(|it| (it.name.clone(), it.kind, it.labels.clone(), format!("{:?}", it.values)))
            .collect()
    };
    let csv = open(&fixture("sales.csv"), "").unwrap();
    assert_eq!((csv.rows, csv.columns.len()), (40, 12));
    for name in ["sales.xlsx", "sales.ods"] {
        let book = open(&fixture(name), "").unwrap();
        assert_eq!((outline(&book), &book.fingerprint), (outline(&csv), &csv.fingerprint), "{name}");
        assert!(book.notes[0].contains("“Sales”") && book.ambiguities.is_empty());
    }
}

#[test]
fn a_sheet_is_picked_by_its_name_or_its_number() {
    for book in ["sales.xlsx", "sales.ods"].map(fixture) {
        for keys in ["sheet=Plants+%26+pots", "sheet=PLANTS%26POTS", "sheet=3"] {
            assert_eq!(open(&book, keys).unwrap().rows, 36, "{keys}");
        }
        for keys in ["sheet=absent", "sheet=Read+me", "sheet=0"] {
            assert!(
                open(&book, keys).unwrap_err().offers.iter().any(|offer| offer.value == "Sales"),
                "{keys}"
            );
        }
    }
}

#[test]
fn numbers_keep_their_digits_and_a_declared_range_is_ignored() {
    let table = open(&xlsx(ROWS), "decimal=comma&header=no").unwrap();
    assert_eq!(table.columns[0].values, [1.234, 950.0, 2.125]);
    assert_eq!(table.columns[1].values, [0.3, 0.12345678901234568, 7.0]);
}

#[test]
fn numbers_that_are_stored_as_text_are_read_as_in_a_csv_file() {
    let text = |text: &str| format!("<c t='str'><v>{text}</v></c>");
    let row = |(count, size): (&str, &str)| format!("<row>{}{}</row>", text(count), text(size));
    let table =
        open(&xlsx(&[("6.370", "2,5"), ("910", "3,25"), ("1.820", "4,5")].map(row).concat()), "").unwrap();
    assert_eq!(table.columns[0].values, [6370.0, 910.0, 1820.0]);
}

#[test]
fn a_refusal_names_its_cause() {
    assert_refused(
        &xlsx(&format!("{ROWS}<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>")),
        "XFD1048576",
    );
    assert_refused(&xlsx(&format!("{ROWS}<row><c><v>1</v></c><c><f>A4</f><v/></c></row>")), "B4");
    assert_refused(&xlsx(&format!("{ROWS}<row><c><v>1</v></c><c t='e'><v>#DIV/0!</v></c></row>")), "row 4");
    assert_refused(&xlsx(&" ".repeat(1_100_000)), "too large");
    assert_refused(&xlsx(""), "empty");
    assert_refused(&fixture("sales.xlsx")[..4000], "damaged");
    assert_refused(&zipped(&[("table.csv", "x,y")]), "zip archive");
    assert_refused(b"\xd0\xcf\x11\xe0", ".xls");
    assert_refused(b"\xd0\xcf\x11\xe0E\0n\0c\0r\0y\0p\0t\0e\0d\0", "password");
}

#[test]
fn repeats_in_an_ods_file_are_counted_before_they_are_made() {
    let repeated = |rows: u32, columns: u32, cell: &str| {
        ods(&format!(
            "<table:table-row table:number-rows-repeated='{rows}'>\
             <table:table-cell table:number-columns-repeated='{columns}' {cell}</table:table-cell></table:table-row>"
        ))
    };
    assert_refused(&repeated(1_000_000, 90, "office:value='1'>"), "million cells");
    assert_refused(&repeated(1000, 1000, "office:value-type='string'><text:s text:c='30000'/>"), "too large");
    assert_refused(&repeated(1_000_000, 16_000, ">"), "empty");
}

#[test]
fn arff_keeps_its_names_and_has_the_values_of_its_csv() {
    let head = "% A comment, with a comma\n@RELATION r\n\n@attribute 'leaf width' numeric\n@ATTRIBUTE\tsize REAL\n\
                @attribute kind {'a, b',c}\n@data\n";
    let csv = read("", "leaf width,size,kind\n1.125,0,\"a, b\"\n0,5,c\n3,,c\n").unwrap();
    for rows in
        ["1.125, 0, 'a, b'\n% more\n0,5,c % why\n3,?,\"c\"\n", "{0 1.125}\n{1 5, 2 c}\n{0 3,1 ?,2 'c'}"]
    {
        let arff = read("", &format!("{head}{rows}")).unwrap();
        assert_eq!(arff.csv(&[]), csv.csv(&[]));
        assert!(arff.notes.is_empty() && arff.ambiguities.is_empty());
    }
    assert!(read("", &format!("{head}1,2,c\n1,c\n")).unwrap_err().contains("Row 9"));
}

#[test]
fn sentences_are_not_a_table_but_spaced_labels_are() {
    for prose in [
        "Dear Sam, thank you for the letter\nIt rained all week, so we stayed in\nThe cat is well, and so am I\n",
        "However, it rained all week.\nHowever, we went out.\nLater, the sun came back.\nLater, we went home.\n",
    ] {
        assert!(read("", prose).unwrap_err().contains("sentences"), "{prose}");
    }
    for table in [
        "type of work, home town\nself employed, New York\nlocal government, San Jose\nself employed, San Jose\n",
        "what was said, stars\nit was very good, 5\nI did not like it, 1\nit was all right, 3\n",
    ] {
        assert_eq!(read("", table).unwrap().rows, 3);
    }
}

proptest! {
    #![proptest_config(super::seeded(300))]

    #[test]
    fn damaged_sheets_never_panic(at in 0..ROWS.len(), removed in 0..9usize, added in "[<>/='\"a-z0-9 .&-]{0,6}") {
        let mut rows = ROWS.to_owned();
        rows.replace_range(at..ROWS.len().min(at + removed), &added);
        if let Err(refusal) = open(&xlsx(&rows), "") {
            prop_assert!(refusal.text.ends_with('.'));
        }
    }
}
