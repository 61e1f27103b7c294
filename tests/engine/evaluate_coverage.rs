//! How often the intervals of `lab=evaluate` hold the true score of the model refitted on all the rows.

use super::Link;
use super::evaluate_sources::{FEATURES, Rows, Source, Target, csv};
use super::evaluate_sources::{Rows::*, Target::*};
use super::{TOLERANCE, experiment};
use crate::cli::settle;
use crate::lab::evaluate::{Leaderboard, Model, Ranking, ScoreInterval};
use crate::metric::{Metric, Predictions};
use crate::problem::Hypothesis;
use crate::random::{Purpose, Stream};
use crate::schedule::{Schedule, View};
use crate::table::read;
use crate::tally::Estimate;
use std::collections::BTreeMap;
use std::rc::Rc;

const EVEN: Target = Target::Classes(&[0.0]);
const UNEVEN: Target = Target::Classes(&[0.52]);
const RARE: Target = Target::Classes(&[1.645]);
const THREE: Target = Target::Classes(&[-0.43, 0.43]);
const ONE_RARE_OF_THREE: Target = Target::Classes(&[0.0, 1.645]);

/// What happened to some intervals, over many tables.
#[derive(Clone, Copy, Default)]
struct Counts {
    estimates: f64,
    /// Those with no caution, and how many of them hold the truth.
    trusted: f64,
    held: f64,
    width: f64,
    first_order_width: f64,
    /// The true loss less the estimated one, and its square.
    optimism: f64,
    squared_optimism: f64,
}

impl Counts {
    fn of(metric: &Metric, estimate: &Estimate, first_order: ScoreInterval, truth: f64) -> Counts {
        let (value, (low, high)) = (estimate.position().unwrap(), estimate.interval().unwrap());
        let (trusted, optimism) =
            (!estimate.is_cautioned(), if metric.higher_is_better { value - truth } else { truth - value });
        Counts {
            estimates: 1.0,
            trusted: f64::from(trusted),
            held: f64::from(trusted && (low - 1e-12..=high + 1e-12).contains(&truth)),
            width: high - low,
            first_order_width: first_order.high.min(metric.range.1) - first_order.low,
            optimism,
            squared_optimism: optimism * optimism,
        }
    }

    fn plus(self, other: &Counts) -> Counts {
        Counts {
            estimates: self.estimates + other.estimates,
            trusted: self.trusted + other.trusted,
            held: self.held + other.held,
            width: self.width + other.width,
            first_order_width: self.first_order_width + other.first_order_width,
            optimism: self.optimism + other.optimism,
            squared_optimism: self.squared_optimism + other.squared_optimism,
        }
    }

    fn coverage(self) -> f64 {
        self.held / self.trusted
    }

    fn cautioned(self) -> f64 {
        1.0 - self.trusted / self.estimates
    }
}

/// The name under which the corrected winner is counted.
const BEST: &str = "best";

/// One cell of the grid.
#[derive(Default)]
struct Measured {
    /// By model and metric.
    counts: BTreeMap<(String, &'static str), Counts>,
    /// Tables in which some model is beaten, by the usual metric.
    beaten: f64,
}

impl Measured {
    fn total(&self, wanted: impl Fn(&str, &str) -> bool) -> Counts {
        let counts = self.counts.iter().filter(|((model, metric), _)| wanted(model, metric));
        counts.fold(Counts::default(), |total, it| total.plus(it.1))
    }

    /// Each metric over all the models.
    fn by_metric(&self) -> BTreeMap<&'static str, Counts> {
        let of =
            |wanted: &'static str| (wanted, self.total(|model, metric| model != BEST && metric == wanted));
        self.counts.keys().map(|key| of(key.1)).collect()
    }

    /// Against the first-order interval, averaged over the metrics.
    fn width(&self) -> f64 {
        let metrics = self.by_metric();
        metrics.values().map(|it| it.width / it.first_order_width).sum::<f64>() / metrics.len() as f64
    }

    fn add_table(&mut self, source: Source, keys: &str, trial: u64) {
        let stream = &mut Stream::new(7, trial, Purpose::Examples).named(&format!("{source:?}"));
        let [table, fresh] = source.draw(4_000 + 8 * source.count, stream);
        // A rare class may be missing altogether.
        if table.y.iter().all(|&y| y == table.y[0]) {
            return;
        }
        let data = Link::to(read("drawn", &csv(&table)).unwrap());
        let link = data.and(&format!("lab=evaluate&target=y&{}&trees=20&seed={trial}&{keys}", source.keys()));
        let (main, mut schedule) = (experiment(&link), Schedule::new(&data.supplied));
        settle(&mut schedule, 1, |view| Leaderboard::of(&main, view).is_some()).unwrap();
        let Leaderboard { protocol, runs, .. } = Leaderboard::of(&main, &View::new(&schedule)).unwrap();
        let refit = |model: &Rc<Model>| {
            let (mut fit, stream) = (Hypothesis::default(), &mut Stream::new(2, trial, Purpose::Fitting));
            let mut learner = model.learner(protocol, &[false; FEATURES], table.len()).unwrap();
            learner.prepare(&table);
            learner.fit(table.all(), stream, &mut fit).unwrap();
            fit.predictions(fresh.inputs())
        };
        let on_new_rows: Vec<_> = protocol.models.iter().map(refit).collect();
        for (place, metric) in protocol.metrics().enumerate() {
            let placings = runs.iter().map(|run| run.placing(metric).unwrap());
            let by_metric = link.and(&format!("metric={}", metric.name)).read();
            let ranking = Ranking::of(placings.collect(), by_metric.study.evaluation().unwrap());
            let own = ranking.placings.iter().map(|it| (it.name.as_str(), &it.estimate, &it.name));
            let best = ranking.best.as_ref().map(|best| (BEST, &best.estimate, &best.name));
            for (model, estimate, name) in own.chain(best) {
                let at = runs.iter().position(|run| run.model.name == *name).unwrap();
                let (predicted, positive) = (&on_new_rows[at], protocol.positive.map(|_| 1));
                let truth = metric.of(Predictions { predicted, y: &fresh.y, positive });
                let Some((score, truth)) = runs[at].placing(metric).unwrap().score.zip(truth) else {
                    continue;
                };
                let units = runs[at].rounds[0].diagnostics.behind(metric);
                let first_order = ScoreInterval::first_order(metric, &score, protocol.level, units);
                let counts = self.counts.entry((model.to_owned(), metric.name)).or_default();
                *counts = counts.plus(&Counts::of(metric, estimate, first_order, truth));
            }
            self.beaten += f64::from(place == 0 && ranking.placings.iter().any(|it| it.beaten));
        }
    }
}

fn measure(source: Source, keys: &str, tables: u64) -> Measured {
    let mut measured = Measured::default();
    (0..tables).for_each(|trial| measured.add_table(source, keys, trial));
    measured
}

/// Three standard errors of a share of so many tables.
fn margin(share: f64, tables: f64) -> f64 {
    3.0 * (share * (1.0 - share) / tables).sqrt()
}

/// The chance that no more than `held` of `count` intervals hold, if each does nine times in ten.
fn chance_of_so_few(held: f64, count: f64) -> f64 {
    let log_factorial = |n: f64| libm::lgamma(n + 1.0);
    let ways = |hits: f64| log_factorial(count) - log_factorial(hits) - log_factorial(count - hits);
    let chance = |hits: f64| (ways(hits) + hits * 0.9_f64.ln() + (count - hits) * 0.1_f64.ln()).exp();
    (0..=held as u32).map(f64::from).map(chance).sum()
}

#[test]
fn intervals_hold_the_truth_or_are_cautioned() {
    const TABLES: u64 = 80;
    for (count, rows, target, signal, keys) in [
        (100, Independent, Gaussian, 0.0, "learners="),
        (200, Independent, EVEN, 0.0, "learner=tree&learners="),
        (300, Independent, RARE, 0.5, "learners="),
        (150, Independent, THREE, 2.0, "learners="),
        (200, Groups(5), Gaussian, 1.0, "learners="),
        (100, Independent, LogNormal(1.0), 1.0, "learners="),
        (200, Series(0.0), Gaussian, 2.0, "learner=knn&learners="),
        (200, Series(0.9), Gaussian, 1.0, "learners="),
        (200, Drift(2.0), Gaussian, 1.0, "learners="),
    ] {
        let measured = measure(Source { count, rows, target, signal }, keys, TABLES);
        for (name, counts) in measured.counts.iter().filter(|it| it.1.trusted > 0.0) {
            assert!(
                chance_of_so_few(counts.held, counts.trusted) > 0.001,
                "{name:?} of {rows:?} {target:?}: {} of {}",
                counts.held,
                counts.trusted
            );
        }
    }
}

#[test]
fn macro_averages_hold_for_fits_that_each_ignore_a_class() {
    let noise = Source { count: 200, rows: Independent, target: THREE, signal: 0.0 };
    let measured = measure(noise, "learner=lasso&lambda=0.05&learners=tree&depth=1", 40);
    for (name, counts) in measured.counts.iter().filter(|it| ["f1", "precision"].contains(&it.0.1)) {
        assert!(
            chance_of_so_few(counts.held, counts.trusted) > 0.001,
            "{name:?}: {} of {}",
            counts.held,
            counts.trusted
        );
    }
}

#[test]
fn on_plain_tables_few_intervals_are_cautioned_or_widened() {
    const TABLES: u64 = 40;
    for target in [Gaussian, EVEN] {
        let measured =
            measure(Source { count: 100, rows: Independent, target, signal: 2.0 }, "trees=5", TABLES);
        let cautioned = measured.total(|_, _| true).cautioned();
        assert!(
            cautioned <= 0.1 + margin(0.1, TABLES as f64) && measured.width() <= 1.15,
            "{cautioned} {}",
            measured.width()
        );
    }
}

#[test]
fn on_noise_the_corrected_winner_is_unbiased_and_few_models_are_beaten() {
    const TABLES: f64 = 150.0;
    let measured = measure(
        Source { count: 100, rows: Independent, target: EVEN, signal: 0.0 },
        "trees=5",
        TABLES as u64,
    );
    let best = measured.total(|model, metric| (model, metric) == (BEST, "error"));
    let (bias, se) = (best.optimism / TABLES, best.squared_optimism.sqrt() / TABLES);
    assert!(bias.abs() <= TOLERANCE * se && best.coverage() >= 0.9 - margin(0.9, TABLES), "{bias} ± {se}");
    assert!(measured.beaten / TABLES <= 0.07 + margin(0.07, TABLES), "{}", measured.beaten);
}

/// Each kind of table, with its cells.
fn grid() -> Vec<(&'static str, Vec<(Source, &'static str)>)> {
    let cells = |counts: &[usize], rows: &[Rows], targets: &[Target], signals: &[f64], keys: &'static str| {
        let mut cells = Vec::new();
        for (&count, &rows) in counts.iter().flat_map(|count| rows.iter().map(move |rows| (count, rows))) {
            for &target in targets {
                cells.extend(signals.iter().map(|&signal| (Source { count, rows, target, signal }, keys)));
            }
        }
        cells
    };
    let (plain, usual, both) = (&[Independent][..], &[Gaussian, EVEN][..], &[0.0, 2.0][..]);
    let tuned = ["tune=lambda&learners=", "learner=knn&tune=t&learners="];
    vec![
        ("Plain numbers, 100 to 2,000 rows", cells(&[100, 400, 2000], plain, &[Gaussian], both, "")),
        (
            "Plain classes, 100 to 2,000 rows",
            [
                cells(&[100, 400, 2000], plain, &[EVEN], both, ""),
                cells(&[200], plain, &[UNEVEN, THREE], both, ""),
            ]
            .concat(),
        ),
        (
            "One neighbour and a deep tree",
            cells(&[100], plain, usual, both, "learner=knn&t=1&depth=30&learners=tree"),
        ),
        ("Tuned learners", tuned.map(|keys| cells(&[100], plain, usual, both, keys)).concat()),
        ("40 rows", cells(&[40], plain, usual, both, "")),
        (
            "A class of 5%",
            [
                cells(&[100, 600], plain, &[RARE], &[0.5, 2.0], ""),
                cells(&[400], plain, &[ONE_RARE_OF_THREE], &[1.0], ""),
            ]
            .concat(),
        ),
        ("40 groups of 5", cells(&[200], &[Groups(5)], usual, both, "")),
        (
            "Log-normal targets",
            cells(&[40, 200, 1000], plain, &[LogNormal(0.5), LogNormal(1.0), LogNormal(1.5)], &[1.0], ""),
        ),
        (
            "Student’s noise, 3 or 5 degrees of freedom",
            cells(&[40, 200, 1000], plain, &[Student(3), Student(5)], &[1.0], ""),
        ),
        ("Independent rows with `order`", cells(&[200], &[Series(0.0)], usual, both, "")),
        (
            "Autocorrelated noise",
            [
                cells(&[200, 2000], &[Series(0.5), Series(0.9)], &[Gaussian], &[1.0], "learners=tree"),
                cells(&[200], &[Series(0.9)], &[EVEN], &[1.0], ""),
            ]
            .concat(),
        ),
        (
            "Random walks and drift",
            cells(&[200], &[Walk(0.1), Walk(1.0), Drift(1.0), Drift(2.0)], &[Gaussian], &[1.0], ""),
        ),
    ]
}

#[test]
#[ignore = "a benchmark: tools/dev bench coverage"]
fn print_coverage() {
    println!(
        "| Tables | Cells | Cautioned | Lowest cell | Lowest metric | Lowest `best` | Widest |\n|{}",
        "---|".repeat(7)
    );
    let wanted = std::env::var("TABLES").unwrap_or_default();
    for (kind, cells) in grid().into_iter().filter(|row| row.0.contains(&wanted)) {
        let tables = |source: &Source| match source.count {
            ..=200 => 60,
            201..1000 => 30,
            _ => 16,
        };
        let measured: Vec<Measured> = std::thread::scope(|scope| {
            let threads: Vec<_> = cells
                .iter()
                .map(|(source, keys)| scope.spawn(|| measure(*source, keys, tables(source))))
                .collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        // Fewer intervals than this say little.
        let is_enough = |counts: &Counts| counts.trusted >= 100.0;
        let lowest = |all: &mut dyn Iterator<Item = Counts>| {
            let lowest = all.filter(is_enough).map(Counts::coverage).reduce(f64::min);
            lowest.map_or("–".to_owned(), |share| format!("{:.0}%", 100.0 * share))
        };
        let models = || measured.iter().map(|cell| cell.total(|model, _| model != BEST));
        println!(
            "| {kind} | {} | {:.0} to {:.0}% | {} | {} | {} | {:.2} |",
            cells.len(),
            100.0 * models().map(Counts::cautioned).fold(1.0, f64::min),
            100.0 * models().map(Counts::cautioned).fold(0.0, f64::max),
            lowest(&mut models()),
            lowest(&mut measured.iter().flat_map(|cell| cell.by_metric().into_values())),
            lowest(&mut measured.iter().map(|cell| cell.total(|model, _| model == BEST))),
            measured.iter().map(Measured::width).fold(0.0, f64::max),
        );
        for ((source, keys), cell) in cells.iter().zip(&measured) {
            let short = cell.counts.iter().filter(|it| it.1.coverage() < 0.9);
            let short: Vec<String> = short
                .map(|((model, metric), it)| format!("{model} {metric} {}/{}", it.held, it.trusted))
                .collect();
            let best = cell.total(|model, metric| model == BEST && ["error", "mse"].contains(&metric));
            let (all, beaten) = (cell.total(|model, _| model != BEST), cell.beaten / best.estimates);
            eprintln!(
                "{source:?} {keys}: holds {:.3}, cautioned {:.2}, width {:.2}, optimism of best {:.3}, beaten {beaten:.2}; under 90%: {}",
                all.coverage(),
                all.cautioned(),
                cell.width(),
                best.optimism / best.estimates,
                short.join(", ")
            );
        }
    }
}
