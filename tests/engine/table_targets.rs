//! A target that cannot be predicted is refused, and never swapped for another column.

use super::Link;
use super::experiment;
use crate::lab::LABS;
use crate::table::read;

fn table(name: &str, target: fn(usize) -> String) -> Link {
    let rows: String = (0..303)
        .map(|row| format!("{}.5,{},{}\n", row * 37 % 101, ["u", "v"][row * row % 7 % 2], target(row)))
        .collect();
    Link::to(read(&format!("{name}-{}.csv", target(1)), &format!("size,colour,{name}\n{rows}")).unwrap())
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
        for (table, more, cause) in &cases {
            let scenario = table.and(&format!("lab={}&text=use{more}", lab.name));
            let refusal = scenario.checked().err().unwrap_or_else(|| panic!("{scenario}"));
            assert!(refusal.contains(cause), "{scenario}: {refusal}");
            assert_eq!(experiment(scenario.and("task=auto&target=size")).scenario.text("target"), "size");
        }
    }
}

#[test]
fn a_learner_does_not_change_the_target_of_someones_own_table() {
    let table = table("label", |row| format!("c{}", row % 3));
    assert!(table.and("learner=ridge&text=use").checked().err().unwrap().contains("“label”"));
    let moved = experiment(table.at("data=engel&learner=ridge")).edited("data", &table.key()).unwrap();
    assert_eq!(moved.scenario.text("target"), "label");
}

#[test]
fn a_last_column_that_is_plainly_no_target_is_passed_over() {
    for (table, more) in [
        (table("seen", |row| format!("2024-01-{:02}", 1 + row % 28)), ""),
        (table("comment", |row| format!("remark {row}")), ""),
        (table("source", |_| "survey".into()), "&omit=source"),
    ] {
        assert_eq!(experiment(table.and(&format!("lab=evaluate{more}"))).scenario.text("target"), "colour");
    }
}

#[test]
fn the_page_refuses_it_too_and_offers_the_other_columns() {
    let table = table("label", |_| "yes".into());
    let page = table.at("lab=evaluate");
    let refusal = page.opening_table(None).err().unwrap();
    assert!(refusal.text.contains("constant") && refusal.offers.len() == 2, "{refusal:?}");
    for offer in refusal.offers {
        let opened = page.opening_table(Some(&offer.value)).unwrap();
        assert_eq!(experiment(table.at(&opened.0)).scenario.text("target"), offer.value);
    }
}
