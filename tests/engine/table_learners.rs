//! Learners on tables, against scikit-learn (tests/fixtures/generate_tables.py) and against plain refits.

use super::Link;
use super::{all_numbers, assert_agrees, cross_validated, estimates, experiment, model, refit_each};
use crate::metric::chance_of_predicting;
use crate::problem::table::Rows;
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use crate::scenario::Query;
use crate::study::CrossValidation;
use crate::study::Experiment;
use crate::table::read;
use serde_json::Value;

fn cases() -> Vec<Value> {
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/tables.json")).unwrap();
    fixture["cases"].as_array().unwrap().clone()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|value| value.as_f64().unwrap()).collect()
}

/// A fit to these rows of the table: for every row, its loss and the number or the chance of its own class.
fn fitted(model: &mut CrossValidation, rows: Vec<f64>) -> (Vec<f64>, Vec<f64>) {
    let (population, mut train) =
        (model.problem.as_kind::<Rows>().unwrap().population().clone(), Sample::default());
    let table = &population.examples;
    train.gather(table, &rows.iter().map(|&row| row as u32).collect::<Vec<_>>());
    let fit = super::fitted(model, &train);
    let said = |(said, &y): (&[f64], &f64)| {
        if table.classes == 0 { said[0] } else { chance_of_predicting(said, y as usize) }
    };
    (
        fit.losses(table, model.validator.loss),
        fit.predictions(table.inputs()).chunks(table.outputs()).zip(&table.y).map(said).collect(),
    )
}

fn own(name: &str, text: &str) -> Link {
    Link::to(read(name, text).unwrap())
}

#[test]
fn predictions_equal_scikit_learns_on_fixed_splits() {
    for case in cases() {
        let scenario = case["scenario"].as_str().unwrap();
        let mut model = model(scenario);
        let (own_losses, said) = fitted(&mut model, numbers(&case["train"]));
        let [rows, predictions, losses] = ["rows", "predictions", "losses"].map(|key| numbers(&case[key]));
        for ((row, prediction), loss) in rows.into_iter().zip(predictions).zip(losses) {
            let close = |own: f64, theirs: f64| (own - theirs).abs() <= 1e-6 * theirs.abs().max(1.0);
            let own = own_losses[row as usize];
            assert!(close(own, loss), "{scenario}, row {row}: a loss of {own}, not {loss}");
            let own = said[row as usize];
            assert!(model.problem.classes() > 0 || close(own, prediction), "{scenario}, row {row}: {own}");
        }
    }
}

#[test]
fn estimates_agree_with_scikit_learns() {
    for case in cases() {
        let scenario =
            format!("lab=intervals&draw=replacement&trials=4000&{}", case["scenario"].as_str().unwrap());
        let measured = estimates(&scenario);
        for (name, reference) in case["estimates"].as_object().unwrap() {
            let reference = numbers(reference);
            assert_agrees(&format!("{name} of {scenario}"), &measured[name], reference[0], reference[1]);
        }
    }
}

#[test]
fn the_fast_path_for_neighbours_equals_plain_refits() {
    let grid =
        |rows: usize| (0..rows).map(|row| format!("{},{},{}\n", row % 7, row * row % 5, row % 3)).collect();
    let [tied, long] = [40, 1500].map(|rows| own("grid.csv", &["a,b,y\n".to_owned(), grid(rows)].concat()));
    for data in ["data=penguins".into(), "data=engel".into(), "data=moons".into(), tied, long] {
        let distinct =
            ["k=5&n=4&t=3&draw=distinct", "k=2&n=3&t=3&draw=distinct", "k=20&n=1&t=4&draw=distinct"];
        let replaced = [
            "k=5&n=8&t=3&draw=replacement",
            "k=30&n=1&t=4&draw=replacement",
            "k=3&n=200&t=1&draw=replacement",
        ];
        for sizes in distinct.into_iter().chain(replaced) {
            let mut model = model(data.and(&format!("learner=knn&{sizes}")));
            let (mut sample, splits) = (Sample::default(), model.sizes.splits());
            model.problem.draw(&mut Stream::new(1, 0, Purpose::Examples), model.sizes.total(), &mut sample);
            let (fast, plain) =
                (cross_validated(&mut model, &sample, &splits), refit_each(&mut model, &sample, &splits));
            for (fast, plain) in all_numbers(&fast).into_iter().zip(all_numbers(&plain)) {
                assert!((fast - plain).abs() <= 1e-10 * plain.max(1.0), "{data} {sizes:?}: {fast}, {plain}");
            }
        }
    }
}

#[test]
fn ties_share_their_votes() {
    // Row 1 lies midway between the other two.
    let data = own("line.csv", "x,y\n1,a\n2,a\n3,b\n");
    for (learner, train, chance) in [
        ("knn&t=1", vec![0.0, 2.0], 0.5),
        ("knn&t=1", vec![0.0, 0.0, 2.0], 1.0),
        ("knn&t=2", vec![0.0, 2.0, 2.0], 0.0),
        ("majority", vec![0.0, 2.0], 0.5),
        ("tree", vec![0.0, 2.0], 1.0),
    ] {
        let mut model = model(data.and(&format!("learner={learner}")));
        assert_eq!(fitted(&mut model, train).1[1], chance, "{learner}");
    }
}

#[test]
fn unregularised_ridge_recovers_a_line_and_falls_back_on_the_mean() {
    let mut model = model(own("exact.csv", "x,twin,y\n0,0,7\n1,1,9\n4,4,15\n9,9,25\n").and("lambda=0"));
    assert!((fitted(&mut model, vec![0.0, 1.0, 1.0]).1[3] - 25.0).abs() < 1e-9);
    assert_eq!(fitted(&mut model, vec![2.0, 2.0, 2.0]).1[3], 15.0);
}

/// With two examples the fit is their mean ± δ·(1 − κ)/(1 − κ + 2λ), where κ is the kernel between them.
#[test]
fn kernel_ridge_keeps_its_intercept() {
    let data = own("pair.csv", "x,y\n-1,90\n1,110\n-1,95\n1,100\n");
    let mut model = model(data.and("kernel=gaussian&bandwidth=2&lambda=0.1"));
    let apart = 1.0 - (-0.5f64).exp();
    let expected = 100.0 + 10.0 * apart / (apart + 0.2);
    assert!((fitted(&mut model, vec![0.0, 1.0]).1[1] - expected).abs() < 1e-9);
}

#[test]
fn a_class_that_training_lacks_does_not_change_a_logistic_fit() {
    let rows: String =
        (0..20).map(|row| format!("{},{}\n", row * 7 % 20, ["a", "b"][row * 7 % 20 / 9 % 2])).collect();
    // The third class's row is at the mean, so only the deviation differs, and λ makes up for that.
    let [two, three] = [("", 0.1), ("9.5,c\n", 0.1 * 21.0 / 20.0)].map(|(more, lambda)| {
        let data = own("classes.csv", &format!("x,y\n{rows}{more}"));
        fitted(
            &mut model(data.and(&format!("learner=logistic&metric=log_loss&lambda={lambda}"))),
            (0..20).map(f64::from).collect(),
        )
        .0
    });
    assert!(two.iter().zip(three).all(|(two, three)| (two - three).abs() < 1e-5));
}

#[test]
fn rows_that_were_not_drawn_do_not_flatter_one_neighbour() {
    // Labels that say nothing about x: a drawn row is its own neighbour, and any other is a guess.
    let mut stream = Stream::new(3, 0, Purpose::Examples);
    let rows: String =
        (0..300).map(|_| format!("{},{}\n", stream.below(99_999), ["a", "b"][stream.below(2)])).collect();
    let measured = estimates(
        own("noise.csv", &format!("x,y\n{rows}")).and("learner=knn&t=1&draw=replacement&trials=300"),
    );
    let [all, unseen] = ["error_rate", "error_rate_unseen"].map(|name| measured[name].pair().unwrap().0);
    assert!((unseen - 0.5).abs() < 4.5 * 0.5 / 300f64.sqrt() && all < 0.65 * unseen, "{all} {unseen}");
}

#[test]
fn a_small_table_takes_a_kernel_at_any_size_that_fits() {
    experiment("data=engel&kernel=gaussian&k=3&n=667");
    assert!(super::checked("problem=linear&kernel=gaussian&k=3&n=667").is_err());
}

#[test]
fn missing_keys_suit_the_keys_that_are_given() {
    for (scenario, learner, target) in [
        ("problem=table", "logistic", "species"),
        ("data=Engel", "ridge", "foodexp"),
        ("data=penguins&learner=svr", "svr", "body_mass_g"),
        ("data=penguins&target=Flipper Length MM", "ridge", "flipper_length_mm"),
        ("data=moons&learner=knn", "knn", "class"),
    ] {
        let read = experiment(scenario).scenario;
        assert_eq!(
            [read.text("problem"), read.text("learner"), read.text("target")],
            ["table", learner, target]
        );
        assert_eq!(experiment(&read.to_string()).scenario.to_string(), read.to_string());
    }
}

#[test]
fn impossible_choices_name_the_key_and_what_is_allowed() {
    for (scenario, wanted) in [
        ("data=iris", "data must be penguins, engel"),
        ("data=engel&learner=logistic", "no column of classes"),
        ("data=engel&learner=erm", "cannot use a table"),
        ("data=penguins&learner=ridge&target=sex", "not “sex”, which holds classes"),
        ("data=engel&target=rent", "target must be “income” or “foodexp”"),
        ("data=engel&omit=income", "no column of numbers is left"),
        ("data=penguins&omit=year,beak", "not “beak”"),
        ("data=sales.csv~0123abcd", "the file “sales.csv”"),
    ] {
        let message = super::checked(scenario).err().unwrap();
        assert!(message.contains(wanted), "{scenario}: {message}");
    }
}

#[test]
fn a_link_keeps_its_settings_while_it_waits_for_its_file() {
    let query = Query::parse("learner=svr&data=rents.csv~0123abcd&target=rent&omit=id&k=5").unwrap();
    let waiting = Experiment::read(&query, &Default::default()).edited("n", "7").unwrap();
    assert!(waiting.scenario.to_string().contains("k=5&n=7&data=rents.csv~0123abcd&target=rent&omit=id"));
}

#[test]
fn an_opened_file_takes_the_place_of_the_one_that_a_link_waits_for() {
    let copy = own("copy.csv", "rent,size,id\n5,1,1\n7,2,2\n8,4,3\n");
    let key = copy.key();
    let opened = |link: &str| copy.at(link).opening_table(None).unwrap();
    let link = format!("learner=svr&target=rent&omit=id&data={key}");
    assert_eq!(opened(&link.replace("copy", "first")).0, experiment(copy.at(&link)).scenario.to_string());
    let changed = opened("learner=svr&target=rent&omit=id&data=copy.csv~00000000");
    assert!(changed.0.contains("target=rent&omit=id") && !changed.1.is_empty());
    assert!(opened("lab=nfl").0.starts_with("lab=evaluate&data=copy.csv"));
    let simulated = opened("lab=intervals&learner=tree&k=3").0;
    assert!(
        simulated.contains("learner=tree&problem=table&k=3") && simulated.contains("text=use&gaps=fill"),
        "{simulated}"
    );
}

#[test]
fn edits_bring_a_learner_or_a_target_that_fits() {
    let edited = |from: &str, key, value| experiment(from).edited(key, value).map(|next| next.scenario);
    assert_eq!(edited("data=engel", "data", "moons").unwrap().text("learner"), "logistic");
    assert_eq!(edited("data=moons&learner=tree", "data", "engel").unwrap().text("learner"), "tree");
    assert_eq!(edited("data=penguins&learner=ridge", "target", "sex").unwrap().text("learner"), "logistic");
    assert_eq!(edited("data=penguins", "learner", "ridge").unwrap().text("target"), "body_mass_g");
    assert_eq!(edited("data=engel", "learner", "majority").unwrap_err().key, "learner");
    assert_eq!(edited("learner=ridge&k=4", "data", "penguins").unwrap().text("target"), "species");
    assert_eq!(edited("learner=svr", "data", "engel").unwrap().text("learner"), "svr");
    assert_eq!(edited("learner=erm", "data", "engel").unwrap().text("learner"), "ridge");
    assert_eq!(edited("data=engel", "learner", "erm").unwrap().text("data"), "");
}

#[test]
fn the_preview_counts_what_was_dropped_and_warns_of_copies() {
    let preview = experiment("data=penguins&learner=knn&omit=year&draw=replacement").preview().unwrap();
    assert_eq!(preview.summary, "342 rows (2 dropped for an empty or NA cell), 4 features, 3 classes.");
    let roles: Vec<&str> = preview.columns.iter().map(|column| column.role).collect();
    assert_eq!(roles, ["target", "text", "feature", "feature", "feature", "feature", "text", "omitted"]);
    assert!(preview.warning.unwrap().contains("41%"));
    assert_eq!(experiment("data=penguins&learner=knn&n=5").preview().unwrap().warning, None);
}
