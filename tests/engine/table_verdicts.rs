//! A verdict about true errors on a table allows for the table's own sampling error.

use super::Link;
use super::experiment;
use crate::random::{Purpose, Stream};
use crate::table::read;
use crate::tally::mean_and_variance;
use crate::tally::{Estimate, Estimates, Side};

/// Three uniform inputs, and two classes. With chance `signal` the class says whether the first two inputs have the same
/// sign, which no straight line can follow. Otherwise it is a coin flip. Each group repeats one example `size` times.
fn table(seed: u64, rows: usize, signal: f64, size: usize) -> Link {
    let mut stream = Stream::new(seed, 0, Purpose::Ladder);
    let group = |group: usize| {
        let [a, b, c] = [0; 3].map(|_| stream.signed_pair().0);
        let class = if stream.uniform() < signal { a * b > 0.0 } else { stream.uniform() < 0.5 };
        format!("g{group},{a:.6},{b:.6},{c:.6},{}\n", ["no", "yes"][usize::from(class)]).repeat(size)
    };
    let text: String = (0..rows / size).map(group).collect();
    let link = Link::to(read("generated.csv", &format!("unit,a,b,c,y\n{text}")).unwrap());
    link.and(if size > 1 { "group=unit" } else { "omit=unit" })
}

fn runs(keys: &str, tables: u64, trials: u64, table: impl Fn(u64) -> Link) -> Vec<Estimates> {
    let run = |seed| {
        let mut study = experiment(table(seed).and(keys)).study;
        let mut tally = study.run(seed, 0..trials / 2).unwrap();
        tally.merge(&study.run(seed, trials / 2..trials).unwrap());
        study.estimates(&tally)
    };
    (0..tables).map(run).collect()
}

/// The share of tables with a verdict, and the root mean square of the standard errors over the spread between tables.
fn verdicts(runs: &[Estimates], name: &str) -> (f64, f64) {
    let each: Vec<&Estimate> = runs.iter().map(|run| &run[name]).collect();
    let (values, errors): (Vec<f64>, Vec<f64>) = each.iter().map(|it| it.pair().unwrap()).unzip();
    let (mean, variance) = mean_and_variance(&values);
    let ratio = (errors.iter().map(|se| se * se).sum::<f64>() / runs.len() as f64 / variance).sqrt();
    let share = each.iter().filter(|it| it.against(0.0) != Side::Unclear).count() as f64 / runs.len() as f64;
    println!(
        "{name}: mean {mean:.4}, spread {:.4}, se over spread {ratio:.2}, verdicts {share:.3}",
        variance.sqrt()
    );
    (share, ratio)
}

const COMPARE: &str = "lab=compare&k=2&repeats=1&a.learner=knn&b.learner=tree";

#[test]
fn no_learner_is_truly_better_on_noise() {
    for (trials, size) in [(30, 1), (150, 1), (100, 4)] {
        let runs = runs(COMPARE, 40, trials, |seed| table(seed, 160, 0.0, size));
        let (share, ratio) = verdicts(&runs, "difference");
        assert!(share <= 0.05 && (0.8..2.0).contains(&ratio), "{share} {ratio}");
    }
}

#[test]
fn a_real_difference_is_found() {
    let runs = runs("lab=compare&k=2&repeats=1&a.learner=knn&b.learner=majority", 30, 100, |seed| {
        table(seed, 200, 0.8, 1)
    });
    let (share, ratio) = verdicts(&runs, "difference");
    assert!(share >= 0.9 && (0.7..1.6).contains(&ratio), "{share} {ratio}");
}

#[test]
fn no_way_of_tuning_is_truly_better_on_noise() {
    let runs =
        runs("lab=tuning&learner=knn&values=1,5,15&k=3&inner=2", 30, 150, |seed| table(seed, 160, 0.0, 1));
    for name in ["gain_fixed", "gain_one_se", "optimism_nested"] {
        assert!(verdicts(&runs, name).0 <= 0.07, "{name}");
    }
}

#[test]
fn the_nested_score_is_not_called_biased_by_an_accident_of_the_table() {
    // Few rows and many trials, so that the table's error is well above the simulation's.
    let runs =
        runs("lab=tuning&learner=knn&values=1&m=12&k=2&inner=2", 30, 4000, |seed| table(seed, 24, 0.0, 1));
    let (share, ratio) = verdicts(&runs, "optimism_nested");
    assert!(share <= 0.07 && ratio > 0.8, "{share} {ratio}");
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn calibration_of_verdicts_on_tables() {
    for (a, b) in [("logistic", "knn"), ("knn", "tree")] {
        for (rows, signal) in [(150, 0.0), (600, 0.0), (150, 0.5), (150, 0.8), (600, 0.5)] {
            print!("{a} and {b}, {rows} rows, signal {signal}. ");
            let keys = format!("lab=compare&k=2&repeats=1&a.learner={a}&b.learner={b}");
            let share =
                verdicts(&runs(&keys, 60, 400, |seed| table(100 + seed, rows, signal, 1)), "difference").0;
            assert!(signal > 0.0 || share <= 0.03);
        }
    }
    let runs =
        runs("lab=tuning&learner=knn&values=1,5,15&k=5&inner=2", 20, 4000, |seed| table(seed, 150, 0.0, 1));
    for name in ["gain_fixed", "gain_one_se", "optimism_nested"] {
        assert!(verdicts(&runs, name).0 <= 0.05, "{name}");
    }
}
