//! The rules of an edit, over random edits in every lab; and the cases that once broke them.

use super::experiment;
use super::link::Link;
use crate::lab::LABS;
use crate::random::{Purpose, Stream};
use crate::scenario::{Entry, Group, Input, Query, Slider, plain};
use crate::study::{Checked, Experiment, Settings};
use crate::table::{self, Table, split_key};

const EDITS: usize = 25;

fn table(name: &str, text: &str) -> Table {
    table::read(name, text).unwrap()
}

/// Visits of patients, with a column for each use. `grade` may be taken as numbers or as classes.
fn visits(rows: usize, without: &str) -> Table {
    let mut stream = Stream::new(7, 0, Purpose::Examples);
    let names = ["patient", "day", "dose", "weight", "guess", "grade", "outcome"];
    let mut lines = vec![names.map(String::from)];
    for row in 0..rows {
        let mut number = |most: usize| stream.below(most);
        lines.push([
            format!("P{}", row / 6),
            format!("2024-{:02}-{:02}", 1 + row / 28, 1 + row % 28),
            format!("{}.{}", number(9), number(100)),
            format!("{}.5", 50 + number(40)),
            format!("0.{}", 10 + number(80)),
            format!("{}", 10 * (1 + row % 7)),
            ["ill", "well"][number(2)].to_owned(),
        ]);
    }
    let kept = |line: &[String; 7]| {
        let cells = line.iter().zip(names).filter(|cell| cell.1 != without);
        cells.map(|cell| cell.0.as_str()).collect::<Vec<_>>().join(",") + "\n"
    };
    table("visits.csv", &lines.iter().map(kept).collect::<String>())
}

fn prices(rows: usize) -> Table {
    let lines = (0..rows).map(|row| format!("{}.3,{}.7\n", row * 7 % 31, row * 13 % 47 + row));
    table("prices.csv", &format!("size,price\n{}", lines.collect::<String>()))
}

/// A user who has opened a link.
struct User {
    settings: Settings,
    now: Experiment,
}

impl User {
    fn on(link: impl Into<Link>) -> Self {
        let (mut settings, now) = (Settings::default(), experiment(link));
        settings.adopt(&now.scenario);
        Self { settings, now }
    }

    /// Makes one edit, and gives its notices.
    #[track_caller]
    fn sets(&mut self, keys: &str) -> &[String] {
        self.now = self.settings.edit(&self.now, &Query::parse(keys).unwrap()).unwrap();
        &self.now.scenario.notices
    }

    fn opens(&mut self, table: Table) -> String {
        let key = self.now.supplied.add_table(table);
        self.sets(&format!("data={key}"));
        key
    }

    #[track_caller]
    fn sees(&self, keys: &str) {
        for (key, value) in Query::parse(keys).unwrap().pairs {
            assert_eq!(self.now.scenario.text(&key), value, "{key} of {}", self.now.scenario);
        }
    }
}

/// A value that the key's control offers.
fn offered(entry: &Entry, stream: &mut Stream) -> Option<String> {
    let param = &entry.param;
    let values: Vec<String> = match (&entry.input, param.slider) {
        (Input::Text(_), _) if param.key == "predictions" => vec!["".into(), "guess".into()],
        (Input::Choice(choices) | Input::Text(choices), _) => {
            choices.iter().map(|it| it.value.clone()).collect()
        }
        (Input::Set(choices), _) => {
            let some: Vec<_> = choices.iter().filter(|_| stream.below(2) == 0).map(|it| &*it.value).collect();
            Vec::from_iter((!some.is_empty()).then(|| some.join(",")))
        }
        (Input::Number, slider) => {
            let ends = if let Slider::Linear { min, max, .. } = slider { vec![min, max] } else { Vec::new() };
            ends.iter().chain(&param.sweep).filter(|&&it| param.allows(it)).map(|&it| plain(it)).collect()
        }
    };
    values.get(stream.below(values.len().max(1))).cloned()
}

/// Checks one accepted edit. `history` holds every value that has been on screen before.
fn assert_rules(
    before: &Experiment,
    after: &Experiment,
    key: &str,
    value: &str,
    history: &[(String, String)],
) {
    let (old, new) = (&before.scenario, &after.scenario);
    let case = format!("{key}={value} on {old} gave {new} {:?}", new.notices);
    assert_eq!(new.text(key), value, "{case}");
    if split_key(old.text("data")).is_some() && !["data", "problem"].contains(&key) {
        assert_eq!(new.text("data"), old.text("data"), "{case}");
    }
    let reopened = Experiment::checked(&new.query(), &after.supplied).expect(&case).scenario;
    assert_eq!(reopened.query(), new.query(), "{case}");

    let mut changes = 0;
    for entry in new.entries.iter().filter(|entry| entry.param.key != key) {
        let name = &entry.param.key;
        let Some(was) = old.entry(name).filter(|was| was.value != entry.value) else { continue };
        let has_new_owner =
            was.owners != entry.owners || entry.owners.iter().any(|it| old.text(it) != new.text(it));
        // To move k while the total is held is to move n.
        if (key, &**name) == ("k", "n") && before.held_total().is_some() {
            continue;
        }
        if entry.param.group == Group::Hidden && has_new_owner {
            continue;
        }
        // A number that no link holds was never set, and only follows its default.
        if entry.is_number() && !was.is_in_link() && !entry.is_in_link() {
            continue;
        }
        // Nor did the user choose the defaults that go with a table and its target.
        let is_default =
            was.is_default && entry.is_default && (entry.param.follows_default || !entry.is_number());
        if is_default && ["data", "target"].contains(&key) {
            continue;
        }
        changes += 1;
        let start = format!("“{}” is ", entry.param.label);
        assert!(new.notices.iter().any(|notice| notice.starts_with(&start)), "{name} is unannounced: {case}");

        let put_back = Checked::new(&new.query().with(name, &was.value), &after.supplied).scenario;
        let had_to = !put_back.mistakes.is_empty() || put_back.text(name) != was.value;
        // A number that comes back may get only part of the way.
        let came_back = history
            .iter()
            .any(|it| it.0 == *name && (it.1 == entry.value || entry.is_number() && it.1 != was.value));
        let followed_default = was.param.follows_default && was.is_default;
        assert!(
            had_to || came_back || has_new_owner || followed_default,
            "{name} need not have changed: {case}"
        );
    }
    assert_eq!(new.notices.len(), changes, "{case}");
    assert!(new.notices.iter().all(|notice| !notice.contains('=') && !notice.contains("““")), "{case}");
}

fn walk(link: &Link, seed: u64) {
    let (mut user, mut stream) = (User::on(link), Stream::new(seed, 0, Purpose::Splitting));
    let (mut history, mut accepted) = (Vec::new(), 0);
    for _ in 0..EDITS {
        let before = &user.now;
        history.extend(before.scenario.entries.iter().map(|it| (it.param.key.clone(), it.value.clone())));
        let controls: Vec<_> =
            before.scenario.entries.iter().filter(|it| it.param.group != Group::Hidden).collect();
        let entry = controls[stream.below(controls.len())];
        let (key, Some(value)) = (entry.param.key.clone(), offered(entry, &mut stream)) else { continue };
        match user.settings.edit(before, &Query::from_pairs([(&*key, &*value)])) {
            Ok(after) => {
                assert_rules(before, &after, &key, &value, &history);
                // The same edit again has nothing left to change.
                let again =
                    user.settings.clone().edit(&after, &Query::from_pairs([(&*key, &*value)])).unwrap();
                assert_eq!(again.scenario.query(), after.scenario.query(), "{key}={value} twice");
                (user.now, accepted) = (after, accepted + 1);
            }
            Err(refusal) => {
                // What a control offers is refused only for a table's sake, or for a limit that it names.
                let is_limited = before.rows().is_some()
                    || before.held_total().is_some()
                    || key.ends_with("kernel")
                    || key.ends_with("inputs");
                let case = format!("{key}={value} on {}: {refusal:?}", before.scenario);
                assert!(is_limited || key == "learner" && before.scenario.text("lab") == "leaks", "{case}");
                assert!(refusal.key == key && !refusal.message.starts_with(&key), "{case}");
            }
        }
    }
    assert!(accepted > EDITS / 3, "{link}");
}

fn walks() -> u64 {
    std::env::var("WALKS").map_or(3, |walks| walks.parse().unwrap())
}

#[test]
fn random_edits_keep_the_rules_in_every_lab() {
    for (lab, place) in LABS.iter().zip(0..) {
        (0..walks()).for_each(|seed| walk(&Link::from(&format!("lab={}", lab.name)), 1000 * place + seed));
    }
}

#[test]
fn random_edits_keep_the_rules_and_the_users_table() {
    let mut link = Link::to(visits(84, ""));
    link.supplied.add_table(prices(40));
    for (lab, place) in LABS.iter().zip(0..) {
        let link = link.and(&format!("lab={}", lab.name));
        if link.read().rows().is_some() {
            (0..walks()).for_each(|seed| walk(&link, 1000 * place + seed));
        }
    }
}

#[test]
fn taking_numbers_as_classes_keeps_the_table_and_the_target() {
    let link = Link::to(visits(84, ""));
    for keys in
        ["lab=evaluate&metric=mae&tune=lambda", "learner=ridge", "lab=compare", "lab=tuning&learner=svr"]
    {
        let mut user = User::on(link.and(keys).and("target=grade&task=numbers"));
        let before = user.now.scenario.query();
        assert!(!user.sets("task=classes").is_empty());
        user.sees(&format!("{link}&target=grade&task=classes"));
        user.sets("task=numbers");
        assert_eq!(user.now.scenario.query(), before);
    }
}

#[test]
fn no_learner_takes_the_users_table_away_in_an_edit_or_in_a_link() {
    let link = Link::to(prices(40));
    for learner in ["erm", "logistic", "majority", "memorise"] {
        assert_eq!(experiment(&link).edited("learner", learner).err().unwrap().key, "learner");
        for lab in ["variance", "splits", "evaluate"] {
            let opened = link.and(&format!("lab={lab}&learner={learner}")).read().scenario;
            assert!(opened.text("data") == link.key() && opened.refusal().is_some(), "{opened}");
        }
    }
}

#[test]
fn a_corrected_copy_keeps_all_but_the_column_that_has_gone() {
    let keys = "target=outcome&metric=auc&k=4&learner=tree&tune=depth&values=1,2";
    for (gone, left) in [("patient", "group=none&omit=dose,guess"), ("dose", "group=patient&omit=guess")] {
        let link = Link::to(visits(84, "")).and("lab=evaluate&group=patient&omit=dose,guess");
        let mut user = User::on(link.and(keys));
        user.opens(visits(84, gone));
        user.sees(&format!("{keys}&{left}"));
    }
}

#[test]
fn defaults_that_depend_on_the_table_are_not_taken_to_the_next_one() {
    let mut user = User::on(Link::to(visits(8, "")).and("lab=evaluate"));
    let key = user.opens(prices(500));
    let fresh = Link { text: format!("lab=evaluate&data={key}"), supplied: user.now.supplied.clone() };
    assert_eq!(user.now.scenario.query(), experiment(&fresh).scenario.query());
    user.sees("k=10&lambda=auto");
}

#[test]
fn tuning_outlasts_a_look_at_another_model_or_another_table() {
    let link = Link::to(prices(40));
    let mut user = User::on(link.and("lab=evaluate"));
    for edit in ["learner=svr", "tune=epsilon", "values=0.1,0.2", "detail=tree"] {
        user.sets(edit);
    }
    let before = user.now.scenario.query();
    user.sees("learner=svr&tune=epsilon");
    user.opens(visits(84, ""));
    user.sets(&link.text);
    assert_eq!(user.now.scenario.query(), before);
}

#[test]
fn naming_predictions_ranks_them_as_a_link_would() {
    let link = Link::to(visits(84, "")).and("lab=evaluate");
    let mut user = User::on(&link);
    let before = user.now.scenario.query();
    user.sets("predictions=guess");
    user.sees("learner=guess&learners=&detail=best");
    user.sets("predictions=");
    assert_eq!(user.now.scenario.query(), before);
    // Learners that the user has picked would train on the predictions' own columns, so they wait until those go.
    user.sets("learners=tree");
    user.sets("predictions=guess");
    user.sees("learners=");
    user.sets("predictions=");
    user.sees("learners=tree");
}

#[test]
fn a_classifier_that_makes_numbers_classes_is_kept() {
    let mut user = User::on(Link::to(visits(84, "")).and("lab=evaluate&target=grade&learner=logistic"));
    assert!(user.sets("k=3").is_empty());
}

#[test]
fn a_problem_that_suits_the_new_learner_stays() {
    let mut user = User::on("lab=compare");
    user.sets("b.learner=knn");
    user.sees("problem=curve");
    assert!(user.sets("a.learner=knn").is_empty());
    user.sees("problem=curve");
}

#[test]
fn switching_the_leak_changes_no_size() {
    let mut user = User::on("lab=leaks&leak=select&m=40&dim=200&keep=10&k=5&t=3");
    for leak in ["scale", "oversample", "select"] {
        assert!(user.sets(&format!("leak={leak}")).is_empty());
        user.sees("m=40&dim=200&k=5&t=3");
    }
    user.sees("keep=10");
}

#[test]
fn a_table_whose_target_cannot_be_predicted_is_refused_until_another_is_named() {
    let mut user = User::on("lab=evaluate");
    let lines: String = (0..30).map(|row| format!("{}.5,{}.1,yes\n", row * 7 % 11, row * 5 % 13)).collect();
    let key = user.now.supplied.add_table(table("same.csv", &format!("a,b,label\n{lines}")));
    assert!(user.now.edited("data", &key).is_err());
    user.sets(&format!("data={key}&target=b"));
}

#[test]
fn a_range_of_one_value_is_given_as_that_value() {
    let refusal = Link::to(visits(12, "")).and("lab=evaluate&group=patient&k=5").checked().err().unwrap();
    assert!(refusal.starts_with("k must be 2 ("), "{refusal}");
}
