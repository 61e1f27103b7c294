//! The tests' verdicts along a sweep, and against the true gap between the learners.

use super::{Truth, runs_along, study, styled};
use crate::figure::chart::{Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::figure::{Context, FigureKind, Outcome, Place, begun, series, why_alone};
use crate::lab::compare::{DIFFERENCE, ERROR_RATE_A, ERROR_RATE_B, PREFIXES, Test, Tie, Winner};
use crate::scenario::{Entry, plain};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, significant, sort_by_number};

pub fn along_sweep(experiment: &Experiment) -> FigureKind {
    let axis = experiment.axis_name();
    let caption = "The same experiment along one parameter, which you can choose under More. Bands are ⟦95% intervals|interval⟧.";
    FigureKind::new("power", Place::Below, &format!("Verdicts against {axis}"), caption, sweep)
}

pub fn along_gap(experiment: &Experiment) -> FigureKind {
    let moved = lever(experiment)
        .filter(|_| study(experiment).tie != Some(Tie::CoinFlips))
        .map_or(String::new(), |(entry, _)| {
            format!("Each point has a different value of {}. ", entry.param.key)
        });
    let caption = moved
        + "A good test stays low where the two ⟦learners⟧ are equally good, and its ⟦power⟧ climbs early. Bands are ⟦95% intervals|interval⟧.";
    FigureKind::new("gap", Place::Below, "Power as the gap grows", &caption, gap)
}

fn shares(label: &str) -> Axis {
    Axis::linear(label).percent().range(0.0, 1.0)
}

fn sweep(context: &Context) -> Option<Figure> {
    let (experiment, points) = (context.experiment, context.view.sweep(context.experiment));
    let (main, axis) = (context.main()?, experiment.axis()?.param);
    // Who is better may change on the way, and then only a verdict for either means the same throughout.
    let truth = Truth::of(main);
    let agrees = |point: &(f64, &Run)| match Truth::of(point.1) {
        Truth::Undecided(_) => truth != Truth::Tied,
        other => other == truth,
    };
    let truth = if begun(&points).all(agrees) { truth } else { Truth::Undecided(Outcome::Unfinished) };
    let label = truth.counted();
    let mut panel =
        Panel::new(Axis::swept(axis.label, points.iter().map(|point| point.0).collect()), shares(label));
    panel.add(Mark::upright(experiment.scenario.number(axis.key)?, Ink::Rule));
    if truth == Truth::Tied {
        let claimed = points.iter().map(|(x, run)| [*x, 1.0 - study(&run.experiment).level]);
        panel.add(Mark::line(claimed.collect(), Ink::Ideal).size(1.5).dashed().label("claimed"));
    }
    let name = |test: Test| test.says(truth.winner());
    panel
        .marks
        .extend(Test::ALL.map(|test| styled(Mark::curve(series(&points, name(test)), Ink::Text), test)));
    if let Some(pin) = context.pinned {
        let earlier = Mark::curve(pin.along(axis.key, name(Test::Corrected)), Ink::Muted);
        panel.add(earlier.size(1.5).bold().label(pin.label(experiment, "\n")));
    }
    // Curves that all end at 100% cannot be named at their ends.
    panel.legend = truth != Truth::Tied;
    panel.note = why_alone(experiment, &points).to_owned();
    let summary = format!(
        "{label}, against {}.{}",
        axis.key,
        from_end_to_end(context, &series(&points, name(Test::Corrected)))
    );
    Some(Figure::of(panel, summary))
}

fn from_end_to_end(context: &Context, curve: &[(f64, Estimate)]) -> String {
    let [first, .., last] = curve else { return String::new() };
    let [from, to] = [first, last]
        .map(|(x, share)| format!("{} at {}", context.formatter.percent(share), significant(*x, 3)));
    format!(" For the ⟦corrected test⟧ it goes from {from} to {to}.")
}

/// The setting that is moved to open a gap, and the learner that gains by that: B's first number, or else A's.
fn lever(experiment: &Experiment) -> Option<(&Entry, Winner)> {
    let of = |side: usize| {
        let mut movable = experiment.scenario.entries.iter().filter(|entry| !entry.param.sweep.is_empty());
        movable.find(|entry| entry.param.key.starts_with(PREFIXES[side]))
    };
    of(1).map(|entry| (entry, Winner::A)).or_else(|| Some((of(0)?, Winner::B)))
}

/// The runs from the one in which the moved learner does best to the end at which it does worst.
fn worsening<'a>(points: &[(f64, &'a Run)], gainer: Winner) -> Vec<(f64, &'a Run)> {
    let error = |point: &(f64, &Run)| {
        point.1.estimates().get([ERROR_RATE_B, ERROR_RATE_A][gainer as usize]).position().unwrap_or(0.0)
    };
    let points: Vec<_> = begun(points).copied().collect();
    let [first, .., last] = &points[..] else { return points };
    let best = (0..points.len())
        .fold(0, |best, at| if error(&points[at]) < error(&points[best]) { at } else { best });
    if error(first) > error(last) { points[..=best].into() } else { points[best..].into() }
}

fn gap(context: &Context) -> Option<Figure> {
    let lever = lever(context.experiment);
    let points = lever.map_or(Vec::new(), |(entry, _)| runs_along(context, entry.param.key));
    context.main()?;
    let gainer = lever.map_or(Winner::A, |lever| lever.1);
    let (own, other, sign) = if gainer == Winner::A { ("A", "B", -1.0) } else { ("B", "A", 1.0) };
    let lead = |run: &Run| run.estimates().get(DIFFERENCE).scaled(sign);
    let mut points: Vec<_> = worsening(&points, gainer);
    sort_by_number(&mut points, |point| lead(point.1).position().unwrap_or(0.0));
    let curve = |test: Test| -> Vec<_> {
        let at = |(_, run): &(f64, &Run)| {
            Some((lead(run).position()?, run.estimates().get(test.says(Some(gainer))).clone()))
        };
        points.iter().filter_map(at).collect()
    };

    let (x_label, y_label) =
        (format!("{other}’s ⟦true error⟧ less {own}’s"), format!("⟦Trials⟧ in which it picks {own}"));
    let mut panel = Panel::new(Axis::linear(&x_label).including(0.0), shares(&y_label));
    panel.add(Mark::upright(0.0, Ink::Ideal).dashed().label("no gap"));
    let is_fixed = study(context.experiment).tie == Some(Tie::CoinFlips);
    let Some((entry, _)) = lever.filter(|_| !is_fixed) else {
        panel.message = "No setting of these ⟦learners⟧ opens a gap here.".to_owned();
        let summary = panel.message.clone();
        return Some(Figure::of(panel, summary));
    };
    panel.marks.extend(Test::ALL.map(|test| styled(Mark::curve(curve(test), Ink::Text), test)));
    if let [first, .., last] = points[..] {
        panel.note = format!("{}: {} to {}", entry.param.key, plain(first.0), plain(last.0));
    }
    let row = |(x, run): &(f64, &Run)| {
        let shares = Test::ALL.map(|test| run.estimates().get(test.says(Some(gainer))).into());
        [Cell::from(*x), (&lead(run)).into()].into_iter().chain(shares).collect()
    };
    let columns = [&[entry.param.label, &x_label][..], &Test::ALL.map(Test::title)].concat();
    let summary =
        format!("{y_label}, against {x_label}.{}", from_end_to_end(context, &curve(Test::Corrected)));
    Some(Figure::of(panel, summary).with_table(Table::new(&columns, points.iter().map(row))))
}
