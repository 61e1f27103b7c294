//! A trial's points, estimates and decision on one axis, as they appear step by step.

use super::{INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::ChoiceScene;
use crate::lab::nfl::measure::Chooser;
use crate::lab::nfl::simulator::TrialPoints;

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
const VALIDATION: f64 = 0.44;
const FLAGS: f64 = 0.78;

/// Points that fall one after another, and pile up where they would hide each other.
fn fallen(points: &[f64], reach: f64, floor: f64, progress: f64, ink: Ink) -> Mark {
    let mut piles = [0.0; 61];
    let mut stack = |x: &f64| {
        let pile = &mut piles[(30.5 + 30.0 * (x / reach).clamp(-1.0, 1.0)) as usize];
        std::mem::replace(pile, *pile + 1.0)
    };
    let (levels, count): (Vec<f64>, _) = (points.iter().map(&mut stack).collect(), points.len() as f64);
    let rise = (0.3 / piles.into_iter().fold(1.0, f64::max)).min(0.07);
    let place = |(index, (x, level)): (usize, (&f64, f64))| {
        let time = ((progress - 0.65 * index as f64 / count) / 0.35).min(1.0);
        (time > 0.0).then(|| [x.clamp(-reach, reach), 1.0 + time * time * (floor + rise * level - 1.0)])
    };
    let radius = (22.0 / count.sqrt()).clamp(1.6, 4.5);
    Mark::dots(points.iter().zip(levels).enumerate().filter_map(place).collect(), ink)
        .size(radius)
        .opacity(0.8)
}

pub fn panel(context: &Context, scene: &ChoiceScene) -> Panel {
    let (contest, TrialPoints { sample, validation, decision }) =
        (contest(context.experiment), &scene.points);
    // The axis depends on the scenario alone, so it holds still from trial to trial.
    let reach = if contest.distribution.tail_index() < 10.0 {
        8.0
    } else if contest.n > 100 {
        5.0
    } else {
        3.6
    };
    let seen = |x: f64| x.clamp(-reach, reach);
    let label = match sample.iter().chain(validation).any(|x| x.abs() > reach) {
        true => "Value (far points are drawn at the ends)",
        false if contest.n.max(contest.k()) > sample.len().max(validation.len()) => {
            "Value (only the first points are drawn)"
        }
        false => "Value (the true centre is 0)",
    };
    let mut panel =
        Panel::new(Axis::linear(label).range(-reach, reach), Axis::hidden().range(0.0, 1.0)).with_legend();
    let [sampled, estimated, validated, chosen, scored] =
        TrialStep::ALL.map(|step| step.progress(context.phase));
    // In a low frame the flags need the legend's room.
    let key = |name| if context.is_low() { "" } else { name };

    // Each estimator's flag and side face away from the other.
    let (halfway, b_side) =
        (seen((decision.a + decision.b) / 2.0), if decision.b >= decision.a { 1.0 } else { -1.0 });
    for (chooser, x, side) in [(Chooser::A, decision.a, -b_side), (Chooser::B, decision.b, b_side)] {
        let (ink, top) = (chooser.ink(), [seen(x), FLAGS * estimated]);
        let nearer = Mark::block([halfway, 0.0], [side * reach, FLAGS], ink).opacity(0.1 * chosen);
        panel.marks.extend(contest.halfway_decides().then_some(nearer));
        panel.add(Mark::line(vec![[seen(x), 0.0], top], ink).size(2.6).opacity(estimated));
        panel.add(Mark::dots(vec![top], ink).size(4.5).opacity(estimated));
        let is_named = x == seen(x) && chooser.in_words(context.experiment).len() <= 15;
        let name = if is_named {
            chooser.name(context.experiment)
        } else {
            format!("{chooser:?} = {}", significant(x, 3))
        };
        let outward = if side > 0.0 { Align::Left } else { Align::Right };
        panel.add(
            Mark::text(top, outward, [2.0 * side, -17.0], name, ink).bold().size(14.0).opacity(estimated),
        );
    }
    panel.add(Mark::line(vec![[0.0; 2], [0.0, FLAGS]], Ink::Text).dotted().size(1.2).opacity(0.6));
    panel.add(fallen(sample, reach, SAMPLE, sampled, Ink::Muted).label(key("Sample")));
    let name = if contest.k() == 0 { "" } else { key("Validation") };
    panel.add(fallen(validation, reach, VALIDATION, validated, INK_C).label(name));
    let taken = seen(decision.c());
    if contest.halfway_decides() {
        let line = vec![[halfway, 0.0], [halfway, FLAGS * chosen]];
        panel.add(Mark::line(line, Ink::Text).dashed().size(1.4).label(key("Halfway from A to B")));
        let from = seen(scene.validation_mean);
        let arrow = Shape::Arrow([[from, VALIDATION], [from + chosen * (taken - from), VALIDATION]]);
        panel.add(Mark::new(arrow, INK_C).size(2.2));
    }
    // The chosen flag stays on top where the two overlap.
    let ink = if decision.takes_b { Chooser::B } else { Chooser::A }.ink();
    panel.add(Mark::dots(vec![[taken, FLAGS]], ink).size(4.5).opacity(chosen));
    panel.add(Mark::rings(vec![[taken, FLAGS]], INK_C).size(8.0).opacity(chosen));
    panel.add(Mark::block(
        [0.0, 0.0],
        [scored * taken, 0.03],
        if decision.is_wrong() { Ink::Alarm } else { INK_C },
    ));
    panel
}
