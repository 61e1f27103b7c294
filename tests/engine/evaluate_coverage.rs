//! How often the interval of `lab=evaluate` holds the true score of the model refitted on all the rows.

use super::experiment;
use crate::metric::Predictions;
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use crate::study::evaluate::{Evaluate, Fitted};
use crate::table::{read, store};

const FEATURES: usize = 5;
/// The truth is the score on this many fresh rows, and five more for each of the table's. Each is a group of its own.
const FRESH_ROWS: usize = 3_000;
/// The share of the variance of each feature, and of the noise, that a group has in common.
const SHARED: f64 = 0.7;

#[derive(Clone, Copy)]
struct Design {
    rows: usize,
    group_size: usize,
    classes: usize,
    /// The weight of the first feature, against Gaussian noise of deviation 1.
    signal: f64,
}

fn draw(design: Design, stream: &mut Stream) -> Sample {
    let mut normal =
        |_| (-2.0 * libm::log(stream.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * stream.uniform());
    let (mut sample, mut common) =
        (Sample { width: FEATURES, classes: design.classes, ..Sample::default() }, [0.0; FEATURES + 1]);
    for row in 0..design.rows {
        if row % design.group_size == 0 {
            common = std::array::from_fn(&mut normal);
        }
        let [x @ .., noise] = common.map(|part| SHARED.sqrt() * part + (1.0 - SHARED).sqrt() * normal(0));
        let y = design.signal * x[0] + noise;
        sample.x.extend(x);
        sample.y.push(if design.classes == 0 { y } else { f64::from(y > 0.0) });
    }
    sample
}

/// For each metric: its name, and the share of intervals that hold the truth.
fn coverage(design: Design, keys: &str, tables: u64) -> Vec<(&'static str, f64)> {
    let mut totals = Vec::new();
    let fresh = draw(
        Design { rows: FRESH_ROWS + 5 * design.rows, group_size: 1, ..design },
        &mut Stream::new(0, 0, Purpose::Replacement),
    );
    for trial in 0..tables {
        let sample = draw(design, &mut Stream::new(1, trial, Purpose::Examples));
        let line = |row: usize| {
            let cells: String = sample.input(row).iter().map(|x| format!("{x},")).collect();
            format!("{},{cells}{}\n", row / design.group_size, sample.y[row])
        };
        let data = store::put(
            read(
                "drawn",
                &(0..design.rows).fold("who,a,b,c,d,e,y\n".to_owned(), |text, row| text + &line(row)),
            )
            .unwrap(),
        );
        let group = if design.group_size > 1 { "group=who" } else { "omit=who" };
        let positive = if design.classes > 0 { "&positive=1" } else { "" };
        let mut run =
            experiment(&format!("lab=evaluate&data={data}&target=y&{group}{positive}&learners=&{keys}"));
        let tally = run.study.run(trial, 0..run.trials);
        let study = run.study_as::<Evaluate>().unwrap();

        let refit = Fitted::tuned(&study.setup, sample.all(), &[false; FEATURES], 2, trial).hypothesis;
        let said = refit.predictions(fresh.inputs());
        totals.resize(study.setup.metrics().count(), ("", 0.0));
        for (metric, total) in study.setup.metrics().zip(&mut totals) {
            let truth =
                metric.of(Predictions { said: &said, y: &fresh.y, positive: Some(1) }).unwrap_or(f64::NAN);
            let (low, high) = study.score(&tally, metric).unwrap().1.interval().unwrap_or((0.0, 0.0));
            *total = (metric.name, total.1 + f64::from((low..=high).contains(&truth)) / tables as f64);
        }
    }
    totals
}

#[test]
fn intervals_hold_the_truth_with_rows_or_groups() {
    const TABLES: u64 = 100;
    let least = 0.95 - 3.0 * (0.95 * 0.05 / TABLES as f64).sqrt();
    for (rows, group_size, classes, keys) in
        [(100, 1, 2, "learner=tree&depth=20"), (200, 5, 0, "learner=ridge")]
    {
        for (name, share) in coverage(Design { rows, group_size, classes, signal: 1.0 }, keys, TABLES) {
            assert!(share >= least, "{name} of {keys}: {share}");
        }
    }
}

fn table_row(design: Design, tables: u64) -> String {
    let Design { rows, group_size, classes, signal } = design;
    let learners = ["", "learner=knn&t=1", "learner=tree&depth=30", "learner=forest&trees=5"];
    let measured = learners.map(|keys| coverage(design, keys, tables));
    let usual = measured.each_ref().map(|metrics| format!("{:.1}%", 100.0 * metrics[0].1)).join(" | ");
    let (name, lowest) = measured.iter().flatten().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    let rows = if group_size > 1 {
        format!("{} groups of {group_size}", rows / group_size)
    } else {
        rows.to_string()
    };
    let (target, signal) =
        (if classes > 0 { "classes" } else { "numbers" }, if signal > 0.0 { "strong" } else { "none" });
    format!("| {rows} | {target} | {signal} | {tables} | {usual} | {:.1}% (`{name}`) |", 100.0 * lowest)
}

#[test]
#[ignore = "a benchmark: tools/dev bench coverage"]
fn print_coverage() {
    println!(
        "| Rows | Target | Signal | Tables | Linear | One neighbour | Deep tree | Forest | Lowest of any metric |"
    );
    println!("|{}", "---|".repeat(9));
    for (rows, group_size, tables) in [(100, 1, 400), (200, 5, 400), (1000, 1, 200)] {
        let designs = [(2, 0.0), (2, 2.0), (0, 0.0), (0, 2.0)].map(|(classes, signal)| Design {
            rows,
            group_size,
            classes,
            signal,
        });
        std::thread::scope(|scope| {
            for row in designs.map(|design| scope.spawn(move || table_row(design, tables))) {
                println!("{}", row.join().unwrap());
            }
        });
    }
}
