//! The theorem itself: every Boolean target on six inputs, and what a tilted prior trades.

use super::INK_C;
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::{gain_over_guessing, prior_mass};
use crate::lab::nfl::theorem::{INPUTS, Method, SEEN, TARGETS, Target, expected_error};

const METHODS: [(Method, &str, Ink); 3] = [
    (Method::CrossValidation, "CV", INK_C),
    (Method::AntiCrossValidation, "Anti-CV", Ink::Alarm),
    (Method::Guessing, "Guessing", Ink::Muted),
];
/// Targets in a row.
const ACROSS: usize = 8;

pub fn targets() -> FigureKind {
    let caption = "Each strip is a target: four labels seen, two unseen. CV picks “labels repeat” or “labels alternate” on \
                   the first four. The bar under a target is its prior probability.";
    FigureKind::new("theorem", Place::Below, "All 64 targets on six inputs", caption, build_targets)
}

pub fn trade() -> FigureKind {
    let caption =
        "Exact, by enumeration. What a method gains under one tilt, it loses under the opposite one.";
    FigureKind::new("tilt", Place::Below, "Every gain is a loss elsewhere", caption, build_trade)
}

fn tilt(context: &Context) -> f64 {
    context.experiment.scenario.number("tilt").unwrap_or(0.0)
}

fn errors(tilt: f64) -> String {
    let errors = METHODS
        .map(|(method, name, _)| format!("{name} {}%", significant(100.0 * expected_error(method, tilt), 4)));
    format!("Exact error rates on the unseen inputs: {}.", errors.join(", "))
}

pub fn headline(context: &Context) -> Headline {
    let gain = 100.0 * gain_over_guessing(tilt(context));
    let points = significant(gain.abs(), 3);
    let title = match gain {
        1e-9.. => format!("CV gains {points} points here, and loses as many at the opposite tilt."),
        ..-1e-9 => format!("CV loses {points} points here, and gains as many at the opposite tilt."),
        _ => "Over all targets, ⟦cross-validation⟧ ties with guessing.".to_owned(),
    };
    Headline::new(title, errors(tilt(context)))
}

fn build_targets(context: &Context) -> Option<Figure> {
    let (tilt, mut panel, mut rows) = (tilt(context), Panel::diagram(), Vec::new());
    let (width, step) = (1.0 / ACROSS as f64, 1.0 / (f64::from(TARGETS) / ACROSS as f64 + 3.0 * 0.75));
    let (cell, mut top) = (width / (INPUTS as f64 + 1.6), 1.0);
    let groups = [
        (0.0, "CV gets both right", INK_C),
        (0.5, "One right, one wrong", Ink::Muted),
        (1.0, "Both wrong", Ink::Alarm),
    ];
    for (error, name, ink) in groups {
        let targets: Vec<_> =
            Target::all().filter(|target| target.error(Method::CrossValidation) == error).collect();
        let mass = significant(100.0 * prior_mass(&targets, tilt), 3);
        let heading = format!("{name}: {} targets, {mass}% of the prior", targets.len());
        panel.add(Mark::text([0.0, top - 0.33 * step], Align::Left, [0.0; 2], heading, ink).bold());
        top -= 0.75 * step;
        for (index, target) in targets.iter().enumerate() {
            let (left, high) = ((index % ACROSS) as f64 * width, top - (index / ACROSS) as f64 * step);
            let mut labels = String::new();
            for input in 0..INPUTS {
                let (x, ink) =
                    if input < SEEN { (input as f64, Ink::Text) } else { (input as f64 + 0.4, ink) };
                let square =
                    Mark::block([left + x * cell, high], [left + (x + 0.86) * cell, high - 0.45 * step], ink);
                panel.add(square.opacity(if target.label(input) { 0.9 } else { 0.14 }));
                labels +=
                    &format!("{}{}", if input == SEEN { " " } else { "" }, u8::from(target.label(input)));
            }
            let (prior, whole) = (target.prior(tilt), (INPUTS as f64 + 0.26) * cell);
            let length = whole * prior * f64::from(TARGETS) / 2.0;
            let (bar, middle) = (high - 0.55 * step, [left + whole / 2.0, high - 0.25 * step]);
            panel.add(Mark::block([left, bar], [left + length, high - 0.67 * step], Ink::Bound));
            panel.add(Mark::tip(middle, format!("{labels}\nPrior {}%", significant(100.0 * prior, 3))));
            rows.push((labels, [prior, error, target.error(Method::AntiCrossValidation)]));
        }
        top -= targets.len().div_ceil(ACROSS) as f64 * step;
    }
    let table = Table::keyed(&["Seen, then unseen labels", "Prior", "CV’s error rate", "Anti-CV’s"], rows);
    Some(Figure::of(panel, errors(tilt)).with_table(table))
}

fn build_trade(context: &Context) -> Option<Figure> {
    let tilt = tilt(context);
    let y = Axis::linear("Error rate on the unseen inputs").percent();
    let mut panel = Panel::new(Axis::linear("Tilt of the prior; 0 is uniform").range(-1.0, 1.0), y);
    panel.add(Mark::upright(tilt, Ink::Rule).size(2.0));
    for (method, name, ink) in METHODS {
        let line =
            [-1.0, -0.5, 0.0, 0.5, 1.0].map(|tilt| (tilt, Estimate::exact(expected_error(method, tilt))));
        let curve = Mark::curve(line.into(), ink).size(2.4).label(name);
        panel.add(if method == Method::Guessing { curve.dashed() } else { curve });
        panel.add(Mark::dots(vec![[tilt, expected_error(method, tilt)]], ink).size(5.5));
    }
    Some(Figure::of(panel, errors(tilt)))
}
