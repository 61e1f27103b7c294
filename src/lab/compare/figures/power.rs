//! The tests' verdicts along a sweep, and against the true gap between the learners.

use super::{TrueOrder, study, styled};
use crate::figure::prelude::*;
use crate::lab::compare::{DIFFERENCE, ERROR_RATE_A, ERROR_RATE_B, PREFIXES, Test, Tie, Winner};
use crate::scenario::Entry;
use crate::tally::{argmin, sort_by_number};

pub fn along_sweep(experiment: &Experiment) -> FigureKind {
    let axis = experiment.axis_name();
    let caption = "The experiment is repeated for several values of one setting, and each line is one test. Bands \
                   are ⟦95% intervals|interval⟧.";
    FigureKind::new("power", Place::Below, &format!("The tests’ results against {axis}"), caption, sweep)
}

pub fn along_gap(experiment: &Experiment) -> FigureKind {
    let moved = varied_setting(experiment)
        .filter(|_| study(experiment).tie != Some(Tie::CoinFlips))
        .map_or(String::new(), |(entry, _)| {
            format!("Each point has a different value of the setting “{}”. ", entry.param.label)
        });
    let caption = moved
        + "A good test rarely finds a winner when the true difference is zero. A test’s ⟦power⟧ is how often it \
           finds a difference that is real. Bands are ⟦95% intervals|interval⟧.";
    FigureKind::new("gap", Place::Below, "Power against the true difference", &caption, gap)
}

fn shares(label: &str) -> Axis {
    Axis::linear(label).percent().range(0.0, 1.0)
}

fn sweep(context: &Context) -> Option<Figure> {
    let (sweep, main) = (Sweep::of(context)?, context.main()?);
    // Who is better may change on the way, and then only a verdict for either means the same throughout.
    let truth = TrueOrder::of(main);
    let agrees = |point: (f64, &Run)| match TrueOrder::of(point.1) {
        TrueOrder::Undecided(_) => truth != TrueOrder::Tied,
        other => other == truth,
    };
    let truth = if sweep.begun().all(agrees) { truth } else { TrueOrder::Undecided(Outcome::Unfinished) };
    let mut panel = sweep.panel(shares(truth.counted()));
    if truth == TrueOrder::Tied {
        panel.add(sweep.line(|it| 1.0 - study(it).level, Ink::Ideal).size(1.5).dashed().label("allowed"));
    }
    panel.marks.extend(Test::ALL.map(|test| styled(sweep.curve(test.wins(truth.winner()), Ink::Text), test)));
    panel.marks.extend(sweep.pinned(Test::Corrected.wins(truth.winner())));
    // Curves that all end at 100% cannot be named at their ends.
    panel.legend = truth != TrueOrder::Tied;
    Some(Figure::of_curves(context, truth.counted(), panel))
}

/// The setting that is moved to open a gap, and the learner that gains by that: B's first number, or else A's.
fn varied_setting(experiment: &Experiment) -> Option<(&Entry, Winner)> {
    let of = |side: usize| {
        let mut movable = experiment.scenario.entries.iter().filter(|entry| !entry.param.sweep.is_empty());
        movable.find(|entry| entry.param.key.starts_with(PREFIXES[side]))
    };
    of(1).map(|entry| (entry, Winner::A)).or_else(|| Some((of(0)?, Winner::B)))
}

/// The runs from the one in which the moved learner does best to the end at which it does worst.
fn worsening<'a>(sweep: &Sweep<'a>, gainer: Winner) -> Vec<(f64, &'a Run)> {
    let error = |point: &(f64, &Run)| {
        point.1.estimates().get([ERROR_RATE_B, ERROR_RATE_A][gainer as usize]).position().unwrap_or(0.0)
    };
    let points: Vec<_> = sweep.begun().collect();
    let [first, .., last] = &points[..] else { return points };
    let best = argmin(points.iter().map(error));
    if error(first) > error(last) { points[..=best].into() } else { points[best..].into() }
}

fn gap(context: &Context) -> Option<Figure> {
    let varied_setting = varied_setting(context.experiment);
    let sweep = varied_setting.and_then(|(entry, _)| Sweep::along(context, &entry.param.key));
    context.main()?;
    let gainer = varied_setting.map_or(Winner::A, |varied_setting| varied_setting.1);
    let (own, other, sign) = if gainer == Winner::A { ("A", "B", -1.0) } else { ("B", "A", 1.0) };
    let lead = |run: &Run| run.estimates().get(DIFFERENCE).scaled(sign);
    let mut points = sweep.map_or(Vec::new(), |sweep| worsening(&sweep, gainer));
    sort_by_number(&mut points, |point| lead(point.1).position().unwrap_or(0.0));
    let curve = |test: Test| -> Vec<_> {
        let at = |(_, run): &(f64, &Run)| {
            Some((lead(run).position()?, run.estimates().get(test.wins(Some(gainer))).clone()))
        };
        points.iter().filter_map(at).collect()
    };

    let (x_label, y_label) = (
        format!("⟦True error⟧ of {other} minus that of {own}"),
        format!("⟦Trials⟧ in which the test finds {own} better"),
    );
    let mut panel = Panel::new(Axis::linear(&x_label).including(0.0), shares(&y_label));
    panel.add(Mark::upright(0.0, Ink::Ideal).dashed().label("no difference"));
    let is_fixed = study(context.experiment).tie == Some(Tie::CoinFlips);
    let Some((entry, _)) = varied_setting.filter(|_| !is_fixed) else {
        return Some(Figure::empty(
            panel,
            "Here no setting makes one ⟦learner⟧ better than the other.".to_owned(),
        ));
    };
    panel.marks.extend(Test::ALL.map(|test| styled(Mark::curve(curve(test), Ink::Text), test)));
    if let [first, .., last] = points[..] {
        panel.note = format!("Setting “{}”: {} to {}", entry.param.label, plain(first.0), plain(last.0));
    }
    let row = |(x, run): &(f64, &Run)| {
        let shares = Test::ALL.map(|test| run.estimates().get(test.wins(Some(gainer))).into());
        [Cell::from(*x), (&lead(run)).into()].into_iter().chain(shares).collect()
    };
    let columns = [&[&*entry.param.label, &x_label][..], &Test::ALL.map(Test::title)].concat();
    Some(Figure::of_curves(context, &y_label, panel).with_table(Table::new(&columns, points.iter().map(row))))
}
