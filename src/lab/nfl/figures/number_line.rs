//! A trial's points, estimates and decision on one axis, as they appear step by step.

use super::{INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::ChoiceScene;
use crate::lab::nfl::measure::Chooser;

#[derive(Clone, Copy)]
pub enum TrialStep {
    Sample,
    Estimates,
    Validation,
    Choice,
    Errors,
}

impl TrialStep {
    const ALL: [Self; 5] = [Self::Sample, Self::Estimates, Self::Validation, Self::Choice, Self::Errors];

    pub fn at(phase: f64) -> Self {
        Self::ALL[((phase * 5.0) as usize).min(4)]
    }

    /// From 0 to 1. Each step moves for most of its time, then rests so that it can be read.
    pub fn progress(self, phase: f64) -> f64 {
        eased(phase * 5.0 - f64::from(self as u8), 0.0, 0.7)
    }
}

/// Heights on the panel, which runs from 0 to 1.
const SAMPLE: f64 = 0.07;
const VALIDATION: f64 = 0.52;
const FLAGS: f64 = 0.78;

/// Half the axis. It depends on the scenario alone, so it holds still from trial to trial.
fn reach(experiment: &Experiment) -> f64 {
    match contest(experiment) {
        contest if contest.distribution.tail_index() < 10.0 => 8.0,
        contest if contest.n > 100 => 5.0,
        _ => 3.6,
    }
}

/// Points that fall one after another, and pile up where they would hide each other.
fn fallen(points: &[f64], reach: f64, [floor, room]: Xy, progress: f64) -> Vec<Xy> {
    let mut piles = [0.0; 61];
    let mut stack = |x: &f64| {
        let pile = &mut piles[(30.5 + 30.0 * (x / reach).clamp(-1.0, 1.0)) as usize];
        *pile += 1.0;
        *pile - 1.0
    };
    let levels: Vec<f64> = points.iter().map(&mut stack).collect();
    let rise = (room / piles.into_iter().fold(1.0, f64::max)).min(0.07);
    let place = |(index, (x, level)): (usize, (&f64, f64))| {
        let start = 0.65 * index as f64 / points.len() as f64;
        let time = ((progress - start) / (if points.len() == 1 { 1.0 } else { 0.35 })).min(1.0);
        (time > 0.0).then(|| [x.clamp(-reach, reach), 1.0 + time * time * (floor + rise * level - 1.0)])
    };
    points.iter().zip(levels).enumerate().filter_map(place).collect()
}

fn radius(count: usize) -> f64 {
    (22.0 / (count as f64).sqrt()).clamp(1.6, 4.5)
}

pub fn panel(experiment: &Experiment, scene: &ChoiceScene, phase: f64) -> Panel {
    let (contest, trial, reach) = (contest(experiment), &scene.trial, reach(experiment));
    let (outcome, seen) = (trial.outcome, |x: f64| x.clamp(-reach, reach));
    let mut panel = Panel::new(Axis::linear("").range(-reach, reach), Axis::hidden().range(0.0, 1.0));
    panel.legend = true;
    let [sampled, estimated, validated, chosen, scored] = TrialStep::ALL.map(|step| step.progress(phase));
    let halfway_decides = contest.halfway_decides();

    // Each estimator's flag and side face away from the other.
    let halfway = seen((outcome.a + outcome.b) / 2.0);
    let b_side = if outcome.b >= outcome.a { 1.0 } else { -1.0 };
    for (chooser, x, side) in [(Chooser::A, outcome.a, -b_side), (Chooser::B, outcome.b, b_side)] {
        let (inward, outward) =
            if side > 0.0 { (Align::Right, Align::Left) } else { (Align::Left, Align::Right) };
        if halfway_decides {
            panel
                .add(Mark::block([halfway, 0.0], [side * reach, FLAGS], chooser.ink()).opacity(0.1 * chosen));
            if (side * reach - seen(x)) * side > 0.3 * reach {
                let name = format!("{}’s side", chooser.letter());
                panel.add(
                    Mark::text([side * reach, FLAGS], inward, [-5.0 * side, 11.0], name, chooser.ink())
                        .opacity(chosen),
                );
            }
        }
        let top = [seen(x), FLAGS * estimated];
        panel.add(Mark::line(vec![[seen(x), 0.0], top], chooser.ink()).size(2.6).opacity(estimated));
        panel.add(Mark::dots(vec![top], chooser.ink()).size(4.5).opacity(estimated));
        let name = if x == seen(x) {
            chooser.name(experiment)
        } else {
            format!("{} at {}", chooser.letter(), significant(x, 3))
        };
        let flag = Mark::text(top, outward, [2.0 * side, -17.0], name, chooser.ink());
        panel.add(flag.bold().size(14.0).opacity(estimated));
        panel.add(Mark::tip(top, format!("{}\n{}", chooser.name(experiment), significant(x, 3))));
    }
    panel.add(Mark::line(vec![[0.0, 0.0], [0.0, 1.0]], Ink::Text).dotted().size(1.2).opacity(0.6));
    if halfway_decides {
        panel.add(
            Mark::line(vec![[halfway, 0.0], [halfway, FLAGS * chosen]], Ink::Text)
                .dashed()
                .size(1.4)
                .label("Halfway"),
        );
    }
    let sample = fallen(&trial.sample, reach, [SAMPLE, 0.3], sampled);
    panel.add(Mark::dots(sample, Ink::Muted).size(radius(trial.sample.len())).opacity(0.8).label("Sample"));

    let taken = seen(outcome.c());
    if contest.k() > 1 {
        let points = fallen(&trial.validation, reach, [VALIDATION - 0.14, 0.3], validated);
        panel.add(Mark::dots(points, INK_C).size(radius(trial.validation.len())).opacity(0.5));
    }
    if halfway_decides {
        let (from, shown) = (seen(scene.validation_mean), if contest.k() == 1 { validated } else { chosen });
        let tip = [from + chosen * (taken - from), VALIDATION];
        panel.add(Mark::new(Shape::Arrow([[from, VALIDATION], tip]), INK_C).size(2.2));
        let point =
            fallen(&[from], reach, [VALIDATION, 0.0], if contest.k() == 1 { shown } else { shown.ceil() });
        panel.add(Mark::dots(point.clone(), Ink::Paper).size(8.0));
        let name = if contest.k() == 1 { "Validation point" } else { "Validation mean" };
        panel.add(Mark::dots(point, INK_C).size(6.5).label(name));
    }
    panel.add(Mark::rings(vec![[taken, FLAGS]], INK_C).size(8.0).opacity(chosen));
    let ink = if outcome.is_fooled() { Ink::Alarm } else { INK_C };
    panel.add(Mark::block([0.0, 0.0], [scored * taken, 0.03], ink));

    let beyond = trial.sample.iter().chain(&trial.validation).any(|x| x.abs() > reach);
    panel.x.label =
        match (beyond, contest.n.max(contest.k()) > trial.sample.len().max(trial.validation.len())) {
            (true, _) => "The truth is 0. Points off the scale are drawn at its ends",
            (_, true) => "The truth is 0. Only the first points are drawn",
            _ => "The truth is 0, so an estimate is its own error",
        }
        .to_owned();
    panel
}
