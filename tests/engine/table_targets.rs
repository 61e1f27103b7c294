//! A target that cannot be predicted is refused, and never swapped for another column.

use super::experiment;
use crate::lab::LABS;
use crate::study::Experiment;
use crate::table::{read, store};

fn table(name: &str, target: fn(usize) -> String) -> String {
    let rows: String = (0..303)
        .map(|row| format!("{}.5,{},{}\n", row * 37 % 101, ["u", "v"][row * row % 7 % 2], target(row)))
        .collect();
    store::put(read(&format!("{name}-{}.csv", target(1)), &format!("size,colour,{name}\n{rows}")).unwrap())
}

#[test]
fn every_lab_refuses_an_unusable_target_and_names_the_cause() {
    let cases = [
        (table("label", |_| "yes".into()), "", "constant"),
        (table("kind", |_| "1".into()), "", "constant"),
        (table("label", |row| format!("c{}", row % 101)), "", "100"),
        (table("kind", |row| format!("c{}", row % 101)), "", "100"),
        (table("kind", |row| format!("{}", row % 101)), "&task=classes", "100"),
        (table("label", |row| format!("c{}", row % 3)), "&task=numbers", "text"),
        (table("target", |row| format!("2024-01-{:02}", 1 + row % 28)), "", "dates"),
    ];
    for lab in LABS.iter().filter(|lab| experiment(&format!("lab={}", lab.name)).lab_takes_tables()) {
        for (key, more, cause) in &cases {
            let scenario = format!("lab={}&data={key}&text=use{more}", lab.name);
            let refusal = Experiment::parse(&scenario).err().unwrap_or_else(|| panic!("{scenario}"));
            assert!(refusal.contains(cause), "{scenario}: {refusal}");
            assert_eq!(
                experiment(&format!("{scenario}&task=auto&target=size")).scenario.text("target"),
                "size"
            );
        }
    }
}

#[test]
fn a_learner_does_not_change_the_target_of_someones_own_table() {
    let key = table("label", |row| format!("c{}", row % 3));
    assert!(
        Experiment::parse(&format!("data={key}&learner=ridge&text=use")).err().unwrap().contains("“label”")
    );
    let moved = experiment("data=engel&learner=ridge").edited("data", &key).unwrap();
    assert_eq!(moved.scenario.text("target"), "label");
}

#[test]
fn a_last_column_that_is_plainly_no_target_is_passed_over() {
    for (key, more) in [
        (table("seen", |row| format!("2024-01-{:02}", 1 + row % 28)), ""),
        (table("comment", |row| format!("remark {row}")), ""),
        (table("source", |_| "survey".into()), "&omit=source"),
    ] {
        assert_eq!(experiment(&format!("lab=evaluate&data={key}{more}")).scenario.text("target"), "colour");
    }
}

#[test]
fn the_page_refuses_it_too_and_offers_the_other_columns() {
    let (key, page) = (table("label", |_| "yes".into()), experiment(""));
    let refusal = page.with_table(&key, true, None).err().unwrap();
    assert!(refusal.text.contains("constant") && refusal.offers.len() == 2, "{refusal:?}");
    for offer in refusal.offers {
        let opened = page.with_table(&key, true, Some(&offer.value)).unwrap();
        assert_eq!(experiment(&opened.scenario).scenario.text("target"), offer.value);
    }
}
