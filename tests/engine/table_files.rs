//! Files as people save them give the same numbers as the clean file, or a message that names the cause.

use proptest::prelude::*;

use crate::problem::table::Population;
use crate::sample::Task;
use crate::table::{Kind, Selection, Table, Usage, check_size, decode, read};

const CLEAN: &str =
    "length,mass,espèce\n39.1,3750,Adélie\n46.5,4500.25,Gentoo\n-0.5,950,Adélie\n50,5700,Gentoo\n";

fn table(text: &str) -> Table {
    read("test.csv", text).unwrap_or_else(|message| panic!("{message}\n{text}"))
}

fn refusal(text: &str) -> String {
    read("test.csv", text).expect_err(text)
}

fn numbers(table: &Table, target: &str) -> (Vec<f64>, Vec<f64>) {
    let selection =
        Selection::new(table, table.find(target).expect(target), Usage::plain(Task::Either)).unwrap();
    let population = Population::new(table, &selection, false);
    (population.examples.x, population.examples.y)
}

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    CLEAN.lines().enumerate().map(|(at, line)| change(at, line) + "\n").collect()
}

fn european() -> String {
    CLEAN.replace(',', ";").replace('.', ",")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

macro_rules! saved_forms {
    ($($name:ident: $file:expr;)*) => {$(
        #[test]
        fn $name() {
            let (saved, clean) = (table(&decode(&Vec::<u8>::from($file))), table(CLEAN));
            assert_eq!(numbers(&saved, "ESPÈCE"), numbers(&clean, "espèce"));
            assert_eq!(saved.fingerprint, clean.fingerprint);
        }
    )*};
}

saved_forms! {
    semicolons_with_decimal_commas: european();
    semicolons_with_decimal_points: CLEAN.replace(',', ";");
    quoted_decimal_commas: european().lines().map(|line| format!("\"{}\"\n", line.replace(';', "\",\""))).collect::<String>();
    tabs: CLEAN.replace(',', "\t");
    byte_order_mark: format!("\u{feff}{CLEAN}");
    excel_unicode_text: utf16(&CLEAN.replace(',', "\t").replace('\n', "\r\n"), u16::to_le_bytes);
    big_endian_utf16: utf16(CLEAN, u16::to_be_bytes);
    windows_line_ends: CLEAN.replace('\n', "\r\n");
    old_mac_line_ends: CLEAN.replace('\n', "\r");
    no_last_line_end: CLEAN.trim_end();
    quotes: each_line(|_, line| format!("\"{}\"", line.replace(',', "\",\"")));
    spaces: each_line(|_, line| format!(" {} ", line.replace(',', " ,  ")));
    spaces_before_quotes: each_line(|_, line| format!("\"{}\"", line.replace(',', "\", \"")));
    capital_names: CLEAN.replace("length,mass,espèce", "Length,MASS,Espèce");
    capitals_in_one_label: CLEAN.replacen("Gentoo", "GENTOO", 1);
    wide_letters_in_one_label: CLEAN.replacen("Gentoo", "Ｇｅｎｔｏｏ", 1);
    separate_accents: CLEAN.replacen('é', "e\u{301}", 1).replace('è', "e\u{300}");
    title: format!("Penguins, by weight\n\n{CLEAN}");
    title_with_commas: format!("Penguins, by weight, spring\n{CLEAN}");
    comment_with_commas: format!("# made on 1 May, by hand, twice, in ink\n{CLEAN}");
    padded_title: format!("Penguins;;\n;;\n{}", european());
    export_details: format!("Exported,2024-03-01\nRows,4\n\n{CLEAN}");
    excel_separator_line: format!("sep=;\n{}", european());
    group_names_above: format!("size,size,kind\n{CLEAN}");
    units_below: CLEAN.replacen('\n', "\nmm,g,\n", 1);
    dashes_for_units: CLEAN.replacen('\n', "\n-,-,\n", 1);
    empty_rows: CLEAN.replace('\n', "\n\n,,\n  \n");
    footnote: format!("{CLEAN}Source: a field notebook\n");
    separator_at_line_end: CLEAN.replace('\n', ",\n");
    separator_after_data_only: each_line(|at, line| format!("{line}{}", if at == 0 { "" } else { "," }));
    r_row_numbers: each_line(|at, line| if at == 0 { format!("\"\",{line}") } else { format!("\"{at}\",{line}") });
    r_write_table: each_line(|at, line| if at == 0 { line.into() } else { format!("{at},{line}") });
    pandas_shuffled_index: each_line(|at, line| format!("{},{line}", ["", "7", "2", "9", "0"][at]));
    pandas_index_saved_twice: each_line(|at, line| if at == 0 { format!(",Unnamed: 0,{line}") } else { format!("{at},{at},{line}") });
    columns_reversed: each_line(|_, line| line.rsplit(',').collect::<Vec<_>>().join(","));
    thousands_commas: CLEAN.replace("3750", "\"3,750\"").replace("4500.25", "\"4,500.25\"");
    thousands_points: european().replace("3750", "3.750").replace("4500", "4.500");
    thousands_spaces: european().replace("3750", "3\u{a0}750").replace("4500", "4 500");
    exponents_and_signs: CLEAN.replace("3750", "3.75E+03").replace("-0.5", "−.5").replace("950", "$950");
    aligned_with_spaces: each_line(|_, line| format!("  {}", line.replace(',', "   ")));
    aligned_with_decimal_commas: european().replace(';', "  ");
    aligned_under_comments: format!("# made on 1 May, by hand\n# {}", CLEAN.replace(',', " "));
    spaces_and_one_tab: each_line(|_, line| line.replacen(',', "   ", 1).replace(',', "\t"));
    brackets_for_minus: CLEAN.replace("-0.5", "(0.5)");
    unit_in_every_cell: each_line(|at, line| if at == 0 { line.into() } else { line.replacen(',', " mm,", 1) });
    markdown: format!("```\n{}```\n", each_line(|_, line| format!("| {} |", line.replace(',', " | "))).replacen('\n', "\n|---|---|---|\n", 1));
}

#[test]
fn accents_in_an_old_encoding_keep_the_numbers_and_get_a_note() {
    let bytes: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    let saved = table(&decode(&bytes));
    assert_eq!(saved.fingerprint, table(CLEAN).fingerprint);
    assert!(saved.notes[0].contains("CSV UTF-8"));
}

#[test]
fn a_file_without_names_loses_no_row() {
    let saved = table(CLEAN.split_once('\n').unwrap().1);
    assert_eq!(numbers(&saved, "column 3"), numbers(&table(CLEAN), "espèce"));
}

#[test]
fn numbers_can_be_names() {
    for names in ["0,1,target", "2019,2020,target", "7,mass,target"] {
        let saved = table(&CLEAN.replace("length,mass,espèce", names));
        assert_eq!(numbers(&saved, "target"), numbers(&table(CLEAN), "espèce"), "{names}");
    }
}

#[test]
fn repeated_names_are_told_apart() {
    let saved = table("x,X,y\n1,5,2\n2,7,4\n4,6,5\n");
    assert_eq!(saved.find("X (column 2)"), Some(1));
}

#[test]
fn the_fingerprint_follows_the_numbers() {
    assert_ne!(table(&CLEAN.replace("39.1", "39.2")).fingerprint, table(CLEAN).fingerprint);
    assert_ne!(table(&CLEAN.replacen("Gentoo", "Adélie", 1)).fingerprint, table(CLEAN).fingerprint);
}

#[test]
fn a_row_is_dropped_only_for_a_gap_in_a_column_that_is_used() {
    let saved = table("x,z,note,y\n1,5,,2\nNA,6,a,3\n3,7,b,\n4,n/a,c,5\n5,8,NaN,7\n6,9,d,1\n");
    assert_eq!(Selection::new(&saved, 3, Usage::plain(Task::Either)).unwrap().rows, 3);
    assert_eq!(
        Selection::new(&saved, 3, Usage { omitted: vec![1], ..Usage::plain(Task::Either) }).unwrap().rows,
        4
    );
}

#[test]
fn columns_that_are_not_numbers_are_told_apart() {
    let saved = table(
        "x,day,clock,same,name,none,y\n1,2024-01-05,9:30,7,Al,,2\n2,01.02.2024,10:45,7,Bo,,3\n4,3 Mar 2024,11:00,7,Cy,,9\n",
    );
    let kinds: Vec<Kind> = saved.columns.iter().map(|column| column.kind).collect();
    use Kind::*;
    assert_eq!(kinds, [Numbers, Dates, Dates, Constant, Labels, Empty, Numbers]);
}

#[test]
fn two_numbers_are_classes_like_two_words() {
    let coded = table(&CLEAN.replace("Adélie", "1").replace("Gentoo", "0"));
    assert_eq!(numbers(&coded, "espèce"), numbers(&table(CLEAN), "espèce"));
}

#[test]
fn features_have_mean_zero_and_variance_one_at_any_scale() {
    for unit in ["", "e-200", "e25"] {
        let (features, _) = numbers(&table(&format!("x,y\n1{unit},a\n3{unit},b\n")), "y");
        assert!((features[0] + 1.0).abs() < 1e-12 && (features[1] - 1.0).abs() < 1e-12, "{features:?}");
    }
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    let cases: [(&str, &[&str]); 16] = [
        ("", &["empty"]),
        ("%PDF-1.7", &["PDF"]),
        ("[{\"x\": 1, \"y\": 2}]", &["JSON"]),
        ("<!doctype html><p>a, b</p>", &["web page"]),
        ("x\0,\0y\0\n\x001\0,\x002\0", &["binary"]),
        ("x\n1\n2\n", &["one column"]),
        ("x,y\n", &["two rows"]),
        ("x,y\n1,b\n1,b\n", &["No column holds numbers"]),
        (&CLEAN.replace("46.5", "about 46"), &["row 3", "“length”", "“about 46”"]),
        (&CLEAN.replace("39.1", "#DIV/0!").replace('\n', "\r\r"), &["row 3", "“length”"]),
        (&CLEAN.replace("950", "inf"), &["row 4", "“mass”"]),
        (&CLEAN.replace("950", "1e999"), &["row 4", "too large"]),
        (&CLEAN.replace("46.5", "46,5"), &["Row 3 has 4 cells", "3 columns"]),
        (&european().replace("46,5", "46.5"), &["row 3", "“length”", "decimal mark"]),
        ("x;y\n950;1\n1.250;2\n3.100;4\n", &["row 3", "“x”", "thousands"]),
        (&CLEAN.replacen("Gentoo", "\"Gentoo", 1), &["Row 3", "quotation mark"]),
    ];
    for (text, wanted) in cases {
        let message = refusal(text);
        assert!(wanted.iter().all(|part| message.contains(part)), "{text:?} gave {message}");
    }
}

#[test]
fn limits_are_inclusive_and_named() {
    let long =
        |rows: usize| (0..rows).fold("x,y\n".to_owned(), |text, row| text + &format!("{row},{}\n", row % 7));
    assert_eq!(table(&long(100_000)).rows, 100_000);
    assert!(read("", &long(100_001)).unwrap_err().contains("100,000"));
    let wide = |columns| ["c", "1", "2"].map(|cell| vec![cell; columns].join(",")).join("\n");
    assert_eq!(table(&wide(5000)).columns.len(), 5000);
    assert!(refusal(&wide(5001)).contains("limit is 5,000"));
    assert!(check_size(20 << 20).is_ok() && check_size((20 << 20) + 1).unwrap_err().contains("20 MB"));
}

proptest! {
    #![proptest_config(super::seeded(600))]

    #[test]
    fn any_way_of_saving_gives_back_the_numbers(
        rows in prop::collection::vec([-1e6..1e6f64, -1.0..1.0, 0.0..1e-9], 3..30),
        (separator, mark) in prop::sample::select(vec![(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", ".")]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r", "\n\n"]),
        quote in prop::sample::select(vec!["", "\"", " "]),
        title in prop::sample::select(vec!["", "Results\n", "# made on 1 May, by hand\n\n"]),
    ) {
        let line = |cells: [String; 3]| cells.map(|cell| format!("{quote}{cell}{quote}")).join(separator) + line_end;
        let body: String = rows.iter().map(|row| line(row.map(|value| value.to_string().replace('.', mark)))).collect();
        let saved = table(&format!("{title}{}{body}", line(["a", "b", "c"].map(String::from))));
        for (at, column) in saved.columns.iter().enumerate() {
            prop_assert_eq!(&column.values, &rows.iter().map(|row| row[at]).collect::<Vec<_>>());
        }
        prop_assert_eq!(saved.columns.len(), 3);
    }

    #[test]
    fn damaged_files_give_a_message_or_finite_numbers(
        edits in prop::collection::vec((0..CLEAN.len(), 0..6usize, "[,;\t\n\r\"0-9.eE%é\u{0} aN|-]{0,4}"), 1..8),
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for (at, removed, inserted) in edits {
            bytes.splice(at.min(bytes.len())..(at + removed).min(bytes.len()), inserted.bytes());
        }
        match read("", &decode(&bytes)) {
            Err(message) => prop_assert!(message.ends_with('.')),
            Ok(saved) => for target in saved.targets(&Usage::plain(Task::Either)) {
                let Ok(selection) = Selection::new(&saved, target, Usage::plain(Task::Either)) else { continue };
                let population = Population::new(&saved, &selection, false);
                prop_assert!(population.examples.x.iter().chain(&population.examples.y).all(|value| value.is_finite()));
            },
        }
    }
}
