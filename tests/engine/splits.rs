//! The Splits lab: its numbers, its refusals, and what its presets and headlines say.

use super::Link;
use super::{assert_agrees, assert_practice_references, estimates, experiment, work};
use crate::metric::{Loss, METRICS};
use crate::random::{Purpose, Stream};
use crate::sample::{Sample, Task};
use crate::session::Session;
use crate::study::Replay;
use crate::table::read;
use crate::tally::Side;

fn preset(title: &str) -> &'static str {
    experiment("lab=splits").lab.presets.iter().find(|it| it.title == title).unwrap().scenario
}

fn headline(scenario: &str) -> String {
    let mut session = Session::default();
    assert_eq!(session.load(scenario).errors, []);
    work(&mut session);
    let headline = session.headline();
    format!("{} {}", headline.title, headline.detail)
}

/// 40 patients with 3 visits each, whose y is their own.
fn visits() -> Link {
    let row = |row: usize| {
        let patient = row % 40;
        format!("p{patient},{row},{},{}.5\n", patient as f64 + 0.01 * (row / 40) as f64, patient * 17 % 40)
    };
    let text = "patient,day,x,y\n".to_owned() + &(0..120).map(row).collect::<String>();
    Link::to(read("visits.csv", &text).unwrap()).and("lab=splits&target=y&learner=knn&t=1")
}

#[test]
fn every_splits_reference_case_agrees() {
    assert_practice_references("splits", 0.25);
}

#[test]
fn a_schemes_digits_do_not_depend_on_which_others_run() {
    let scenario =
        "lab=splits&data=penguins&learner=forest&trees=2&m=12&k=3&repeats=2&draws=3&trials=12&schemes=";
    let names = [
        "training",
        "holdout",
        "kfold",
        "repeated",
        "stratified",
        "loo",
        "subsample",
        "bootstrap",
        "b632plus",
    ];
    let together = estimates(&format!("{scenario}{}", names.join(",")));
    for name in names {
        let (alone, name) = (estimates(&format!("{scenario}{name}")), format!("mse_{name}"));
        let [a, b] = [&alone, &together].map(|it| it[&name].position().unwrap());
        assert!((a - b).abs() <= 1e-12 * a, "{name}: {a} alone, {b} together");
    }
}

#[test]
fn spread_and_correlation_are_those_of_the_trials() {
    let mut experiment = experiment("lab=splits&schemes=kfold&m=30");
    let tally = experiment.study.run(1, 0..300).unwrap();
    let measured = experiment.study.estimates(&tally);
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        tally.rows.chunks(2).map(|row| of(row[1], row[0])).sum::<f64>() / 300.0
    };
    let (score, truth) = (mean(&|s, _| s), mean(&|_, t| t));
    let spread = mean(&|s, t| (s - t - score + truth).powi(2)).sqrt();
    let deviations = (mean(&|s, _| (s - score).powi(2)) * mean(&|_, t| (t - truth).powi(2))).sqrt();
    let correlation = mean(&|s, t| (s - score) * (t - truth)) / deviations;
    for (name, expected) in
        [("spread_kfold", spread), ("correlation_kfold", correlation), ("fits_kfold", 10.0)]
    {
        assert!((measured[name].position().unwrap() - expected).abs() < 1e-9, "{name}");
    }
}

#[test]
fn the_no_information_loss_is_the_mean_over_all_pairs() {
    let mut stream = Stream::new(3, 0, Purpose::Examples);
    let mut check = |loss: Loss, classes: usize, outputs: usize| {
        let target =
            |stream: &mut Stream| if classes > 0 { stream.below(classes) as f64 } else { stream.uniform() };
        let sample =
            Sample { classes, y: (0..25).map(|_| target(&mut stream)).collect(), ..Sample::default() };
        let predictions: Vec<f64> = (0..25 * outputs).map(|_| stream.uniform()).collect();
        let pairs =
            predictions.chunks(outputs).flat_map(|it| sample.y.iter().map(move |&y| loss.of_any(it, y)));
        let expected = pairs.sum::<f64>() / 625.0;
        assert!((loss.without_information(&predictions, &sample) - expected).abs() < 1e-12, "{loss:?}");
    };
    for (metric, loss) in
        METRICS.iter().map(|metric| (metric, metric.loss(None))).filter(|it| it.1.is_additive())
    {
        if metric.task == Task::Numbers { check(loss, 0, 1) } else { check(loss, 3, 3) }
    }
    check(Loss::Insensitive(0.2), 0, 1);
    check(Loss::ZeroOne, 2, 1);
}

#[test]
fn what_cannot_be_done_is_refused_by_its_key() {
    let (table, grouped) = (visits(), visits().and("group=patient&m=30"));
    for (scenario, words) in [
        ("lab=splits&schemes=kfold,grouped", "schemes cannot include grouped here"),
        ("lab=splits&schemes=stratified", "schemes cannot include stratified here: it needs classes"),
        ("lab=splits&problem=groups&schemes=forward", "schemes cannot include forward here"),
        ("lab=splits&problem=groups&size=20&m=20&schemes=grouped", "it needs two groups"),
        ("lab=splits&schemes=jackknife", "schemes must be one or more of training"),
        ("lab=splits&schemes=", "schemes must be one or more of training"),
        ("lab=splits&m=8&k=9", "k must be a whole number from 2 to 8"),
        ("lab=splits&problem=groups&m=21&size=5&k=6", "k must be a whole number from 2 to 5"),
        ("lab=splits&problem=series&m=10&k=10&t=1", "k must be a whole number from 2 to 9"),
        ("lab=splits&problem=series&m=12&k=3&gap=3&t=1", "gap must be a whole number from 0 to 2"),
        (
            "lab=splits&problem=series&m=12&k=3&gap=4&t=1&schemes=blocked",
            "gap must be a whole number from 0 to 3",
        ),
        ("lab=splits&m=10&test=0.95", "test must be a number from 0.001 to 0.9"),
        ("lab=splits&learner=knn&m=10&k=2&t=6", "t must be a whole number from 1 to 5"),
        ("problem=groups", "problem must be"),
        (&format!("{table}&m=61"), "m must be a whole number from 2 to 60"),
        (&format!("{table}&schemes=blocked"), "schemes cannot include blocked here"),
        (&format!("{grouped}&k=11"), "k must be a whole number from 2 to 10"),
    ] {
        let message = table.at(scenario).checked().err().unwrap_or_else(|| panic!("{scenario} was accepted"));
        assert!(message.contains(words), "{scenario}: {message}");
    }
}

#[test]
fn a_tables_columns_bring_the_schemes_that_respect_them() {
    let mut session = visits().session();
    for (key, value, schemes) in [
        ("group", "patient", "holdout,kfold,grouped"),
        ("order", "day", "holdout,kfold,grouped,blocked,forward"),
    ] {
        assert_eq!(session.edit(key, value).errors, []);
        assert_eq!(session.experiment.scenario.text("schemes"), schemes);
    }
    let measured = estimates(visits().and("group=patient&omit=day&trials=1000"));
    let truth = measured["error_rate_refit"].position().unwrap();
    assert_eq!(measured["score_kfold"].against(0.2 * truth), Side::Below);
    assert_eq!(measured["score_grouped"].against(0.8 * truth), Side::Above);
}

#[test]
fn a_link_keeps_its_schemes_while_it_waits_for_its_file() {
    let link = "lab=splits&data=absent.csv~0123abcd&group=patient&m=900&schemes=stratified,grouped&k=40";
    let waiting = super::Link::from(link).read();
    assert!(waiting.awaited_file().is_some());
    assert_eq!(
        ["m", "schemes", "k"].map(|key| waiting.scenario.text(key)),
        ["900", "stratified,grouped", "40"]
    );
}

#[test]
fn a_bootstrap_that_misses_nothing_leaves_the_other_schemes_their_trial() {
    let measured = estimates("lab=splits&learner=majority&m=2&draws=1&schemes=loo,bootstrap&trials=4000");
    // One label predicts the other half of the time.
    assert_agrees("the bootstrap", &measured["score_bootstrap"], 0.5, 0.0);
    let [loo, bootstrap] = ["score_loo", "score_bootstrap"].map(|name| measured[name].pair().unwrap().1);
    assert!((bootstrap / loo - 2f64.sqrt()).abs() < 0.1);
}

#[test]
fn the_picture_shows_the_trial_that_was_counted() {
    let mut experiment = experiment("lab=splits&problem=series&m=44&k=3&gap=2&schemes=blocked,forward");
    let rows = experiment.study.run(1, 5..6).unwrap().rows;
    let scene = experiment.study.replay(1, &mut Replay { trial: 5, ..Replay::default() }).unwrap();
    let scene = scene.get::<crate::lab::splits::SplitsScene>().unwrap();
    assert_eq!([scene.truth, scene.views[0].score.unwrap(), scene.views[1].score.unwrap()], rows[..]);
    let mean = scene.views[1].turns.iter().map(|turn| turn.score.unwrap()).sum::<f64>() / 3.0;
    assert!((mean - rows[2]).abs() < 1e-12);
}

#[test]
fn a_huge_gap_decides_though_extreme_trials_dominate() {
    use crate::figure::Outcome;
    super::evaluate::finished("lab=splits&m=10&schemes=holdout,b632plus", |experiment, view| {
        let Some(run) = view.detailed(&experiment.scenario.run_query()).filter(|run| run.is_complete())
        else {
            return;
        };
        let [holdout, bootstrap] = ["rmse_holdout", "rmse_b632plus"].map(|name| &run.estimates()[name]);
        assert!(
            holdout.is_cautioned() && Outcome::between((run, holdout), (run, bootstrap)) == Outcome::Above
        );
        let (value, se) = holdout.pair().unwrap();
        assert_eq!(Outcome::of(run, holdout, value - 6.0 * se), Outcome::Unreliable);
    });
}
