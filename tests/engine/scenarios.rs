//! Scenarios as people paste, mistype and edit them.

use super::experiment;
use proptest::prelude::*;

fn canonical(text: &str) -> String {
    experiment(text).scenario.to_string()
}

fn refusal(text: &str) -> String {
    super::checked(text).err().unwrap_or_else(|| panic!("{text} was accepted"))
}

#[test]
fn links_spell_out_every_key_that_affects_the_numbers() {
    let expected = "lab=variance&learner=ridge&problem=curve&k=10&n=20&noise=0.3&kernel=none&degree=5&lambda=0.1&seed=1&trials=100000";
    assert_eq!(canonical(""), expected);
    assert_eq!(canonical(expected), expected);
    assert!(canonical("learner=knn").contains("problem=threshold&k=10&n=20&noise=0.1&t=3"));
    assert!(canonical("problem=language").contains("learner=memorise"));
}

#[test]
fn pasted_links_mean_what_the_clean_one_does() {
    let clean = canonical("learner=knn&k=5&noise=0.3&trials=100000");
    for pasted in [
        "?learner=knn&k=5&noise=0.3&trials=1e+5",
        "#learner=knn&amp;k=5&amp;noise=0,3",
        "  LEARNER = KNN & K = 5 & Noise = .3 & trials = 100 000 \n",
        "https://example.org/lab/?utm_source=mail#learner=knn&k=5&noise=0.30",
        "<learner=knn&#38;k=5.0&&noise=0%2C3&trials=100,000&>",
        "learner%3Dknn%26k%3D5%26noise%3D0.3",
        "“learner=knn&amp;amp;k=5&noise=3e-1”",
        "k=7&learner=knn&k=5&noise=0.3&figure=histograms&theme=dark",
    ] {
        assert_eq!(canonical(pasted), clean, "{pasted}");
    }
}

#[test]
fn ignored_keys_get_a_notice() {
    let notices = experiment("nosie=1&t=3&k=4&k=5&theme=dark").scenario.notices;
    assert_eq!(notices.len(), 3, "{notices:?}");
    assert!(notices[0].contains("nosie") && notices[1].contains(" t ") && notices[2].contains("“5”"));
}

#[test]
fn a_refusal_names_the_key_and_what_is_allowed() {
    for (text, start, allowed) in [
        ("k=1", "k must be", "from 2"),
        ("k=2.5", "k must be", "whole number"),
        ("n=20 50", "n must be", "not “20 50”"),
        ("k=5+10", "k must be", "whole number"),
        ("k=10000", "n must be", "not its default of 20"),
        ("k=", "k must be", "not empty"),
        ("noise=NaN", "noise must be", "from 0"),
        ("noise=-1", "noise must be", "from 0"),
        ("learner=knn&noise=0.6", "noise must be", "to 0.5"),
        ("learner=knn&k=2&n=3&t=4", "t must be", "to 3"),
        ("learner=boosting", "learner must be", "ridge, svr"),
        ("learner=parity&problem=curve", "problem must be", "threshold"),
        ("k=100&n=1001", "n must be", "100,000"),
        ("trials=1e11", "trials must be", "10,000,000,000"),
        ("trials=1.000", "trials is ambiguous", "1 or 1000"),
        ("degree=101", "degree must be", "to 100"),
        ("problem=linear&dim=101", "dim must be", "to 100"),
        ("sweep=learner", "sweep must be", "noise"),
        (&"x".repeat(8193), "The settings", "8 kB"),
    ] {
        let message = refusal(text);
        assert!(message.starts_with(start) && message.contains(allowed), "{message}");
    }
}

#[test]
fn a_refused_table_does_not_blame_the_columns_of_its_stand_in() {
    assert!(!refusal("data=engel&learner=logistic&target=foodexp").contains("species"));
}

#[test]
fn a_wrong_value_leaves_the_other_settings() {
    let scenario = super::Link::from("learner=knn&k=banana&n=7&noise=0.25").read().scenario;
    assert_eq!(scenario.mistakes.len(), 1);
    assert_eq!(["learner", "k", "n", "noise"].map(|key| scenario.text(key)), ["knn", "10", "7", "0.25"]);
}

#[test]
fn an_edit_brings_dependent_keys_along() {
    let edit = |from: &str, key, value| experiment(from).edited(key, value).map(|next| next.scenario);
    let knn = edit("problem=linear&k=4&noise=2", "learner", "knn").unwrap();
    assert_eq!(["problem", "k", "noise"].map(|key| knn.text(key)), ["threshold", "4", "0.1"]);
    assert_eq!(edit("k=10&n=20&hold=m", "k", "40").unwrap().text("n"), "5");
    let squeezed = edit("learner=knn&k=2&t=15", "n", "4").unwrap();
    assert!(squeezed.text("t") == "4" && squeezed.notices.len() == 1);
    assert_eq!(edit("", "k", "1").unwrap_err().key, "k");
}

#[test]
fn holding_m_reaches_leave_one_out() {
    let experiment = experiment("k=10&n=20&sweep=k&hold=m");
    let points = experiment.along("k", experiment.held_total());
    assert_eq!((points[0].0, points[points.len() - 1].0), (2.0, 200.0));
    assert!(points.iter().all(|(k, query)| k * query.get("n").unwrap().parse::<f64>().unwrap() == 200.0));
}

proptest! {
    #![proptest_config(super::seeded(2000))]

    #[test]
    fn any_text_reads_as_a_scenario_that_reads_back_unchanged(
        text in "((lab|learner|problem|k|n|noise|t|a|sweep|lambda|kernel|data|\\PC{0,3})[=%]?(nfl|knn|svr|table|gaussian|k|[-0-9.,e]{1,6}|\\PC{0,4})(&|&amp;|#|\\?)){0,7}"
    ) {
        let read = super::Link::from(&text).read();
        let written = read.scenario.to_string();
        prop_assert_eq!(super::Link::from(&written).read().scenario.to_string(), written);
    }
}

#[test]
fn a_set_is_read_in_any_order_and_written_in_one() {
    use crate::scenario::{Form, Param, Query};
    let read = |text: &str, fewest: f64| {
        let (query, supplied) = (Query::parse(text).unwrap(), Default::default());
        let mut form = Form::new(&query, &supplied);
        let options = [("cat", ""), ("dog", ""), ("eel", "")];
        let chosen = form.set(Param::new("pets", "", "").min(fewest), &options, &[1], |_| false);
        (chosen, form.scenario().text("pets").to_owned(), form.scenario().refusal())
    };
    assert_eq!(read("pets=EEL, cat,eel", 1.0), (vec![0, 2], "cat,eel".into(), None));
    assert_eq!(read("", 1.0).0, [1]);
    assert_eq!(read("pets=", 0.0), (vec![], String::new(), None));
    for wrong in ["pets=", "pets=cat,yak"] {
        assert!(read(wrong, 1.0).2.unwrap().starts_with("pets must be one or more of cat, dog or eel"));
    }
}

#[test]
fn every_link_in_a_note_opens_and_reads_as_plain_words() {
    use crate::scenario::{link_to, unlinked};
    assert_eq!(
        unlinked(concat!("See ", link_to!("this", "k=3"), " and ", link_to!("that", "n=2"), ".")),
        "See this and that."
    );
    let mut links = 0;
    for lab in crate::lab::LABS {
        let opening = experiment(&format!("lab={}", lab.name));
        let gallery = opening.lab;
        let figures = (gallery.figures)(&opening);
        let notes = gallery.presets.iter().map(|preset| preset.text);
        let about = opening.study.about().into_iter().map(|part| part.1);
        for text in
            notes.chain(about).map(str::to_owned).chain(figures.into_iter().map(|figure| figure.caption))
        {
            for scenario in text.split(['\u{3}', '\u{4}']).skip(1).step_by(2) {
                assert!(experiment(scenario).scenario.notices.is_empty(), "{scenario}");
                links += 1;
            }
        }
    }
    assert!(links > 0);
}
