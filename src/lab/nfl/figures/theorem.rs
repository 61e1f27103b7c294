//! The theorem itself: every Boolean target on six inputs, and what a tilted prior trades.

use super::INK_C;
use crate::figure::prelude::*;
use crate::lab::nfl::theorem::{INPUTS, SEEN, Strategy, TARGETS, Target, prior_mass};

const STRATEGIES: [(Strategy, &str, Ink); 3] = [
    (Strategy::CrossValidation, "CV", INK_C),
    (Strategy::AntiCrossValidation, "Anti-CV", Ink::Alarm),
    (Strategy::Guessing, "Guessing", Ink::Muted),
];
const GROUPS: [(f64, &str, Ink); 3] = [
    (0.0, "Both predictions right", INK_C),
    (0.5, "One prediction right", Ink::Muted),
    (1.0, "Both predictions wrong", Ink::Alarm),
];
/// Targets in a row, and the squares of room that each takes.
const ACROSS: usize = 8;
const WIDTH: f64 = INPUTS as f64 + 1.6;

pub fn kinds() -> [FigureKind; 2] {
    let of_targets = "Each strip is one target function: four training labels, then two test labels. A dark square is \
        the label 1. ⟦Cross-validation⟧ chooses the rule “labels repeat” or “labels alternate”, and predicts the test \
        labels with it. The purple bar is the target’s ⟦prior⟧ probability.";
    let of_tilt = "Whatever a method gains under one ⟦prior⟧, it loses under the opposite prior. CV is \
        ⟦cross-validation⟧, and anti-CV chooses the rule with the worse score.";
    [
        FigureKind::new("theorem", Place::Aside, "All 64 ways to label six inputs", of_targets, targets),
        FigureKind::new("tilt", Place::Aside, "No method wins under every prior", of_tilt, along_tilt),
    ]
}

fn tilt(context: &Context) -> f64 {
    context.experiment.scenario.number("tilt").unwrap_or(0.0)
}

pub fn headline(context: &Context) -> Headline {
    let title = match tilt(context) {
        1e-9.. => "⟦Cross-validation⟧ beats guessing only because this ⟦prior⟧ suits it.",
        ..-1e-9 => "Under this ⟦prior⟧, ⟦cross-validation⟧ is worse than guessing.",
        _ => "If all targets are equally likely, ⟦cross-validation⟧ is no better than guessing.",
    };
    let [cv, anti, guess] = STRATEGIES.map(|it| significant(100.0 * it.0.expected_error(tilt(context)), 4));
    let detail = format!(
        "The exact error rate on the test labels is {cv}% for cross-validation, {anti}% for choosing the rule with \
         the worse score, and {guess}% for guessing."
    );
    Headline::new(title, detail)
}

fn targets(context: &Context) -> Option<Figure> {
    let (tilt, mut rows, mut top) = (tilt(context), Vec::new(), 0.0);
    let height = f64::from(TARGETS) / ACROSS as f64 + 0.75 * GROUPS.len() as f64;
    let mut panel =
        Panel::new(Axis::hidden().range(0.0, ACROSS as f64 * WIDTH), Axis::hidden().range(height, 0.0));
    for (error, name, ink) in GROUPS {
        let targets: Vec<_> =
            Target::all().filter(|it| it.error(Strategy::CrossValidation) == error).collect();
        let heading = format!("{name}: probability {}%", significant(100.0 * prior_mass(&targets, tilt), 3));
        panel.add(Mark::text([0.0, top + 0.33], Align::Left, [0.0; 2], heading, ink).bold());
        top += 0.75;
        for (index, target) in targets.iter().enumerate() {
            let (left, y) = ((index % ACROSS) as f64 * WIDTH, top + (index / ACROSS) as f64);
            let mut labels = String::new();
            for input in 0..INPUTS {
                let (x, ink) = if input < SEEN {
                    (left + input as f64, Ink::Text)
                } else {
                    (left + input as f64 + 0.4, ink)
                };
                let opacity = if target.label(input) { 0.9 } else { 0.14 };
                panel.add(Mark::block([x, y], [x + 0.86, y + 0.45], ink).opacity(opacity));
                labels +=
                    &format!("{}{}", if input == SEEN { " " } else { "" }, u8::from(target.label(input)));
            }
            let length = INPUTS as f64 * target.prior(tilt) * f64::from(TARGETS) / 2.0;
            panel.add(Mark::block([left, y + 0.55], [left + length, y + 0.67], Ink::Bound));
            rows.push((labels, [target.prior(tilt), error, target.error(Strategy::AntiCrossValidation)]));
        }
        top += targets.len().div_ceil(ACROSS) as f64;
    }
    let columns = [
        "Training labels, then test labels",
        "Prior probability",
        "Error rate of CV",
        "Error rate of anti-CV",
    ];
    Some(Figure::of(panel, headline(context).detail).with_table(Table::keyed(&columns, rows)))
}

fn along_tilt(context: &Context) -> Option<Figure> {
    let x = Axis::linear("How much the prior favours labels that keep their rule").range(-1.0, 1.0);
    let mut panel = Panel::new(x, Axis::linear("Error rate on the test labels").percent());
    panel.add(Mark::upright(tilt(context), Ink::Rule).size(2.0));
    for (strategy, name, ink) in STRATEGIES {
        let line =
            [-1.0, -0.5, 0.0, 0.5, 1.0].map(|tilt| (tilt, Estimate::exact(strategy.expected_error(tilt))));
        panel.add(Mark::curve(line.into(), ink).size(2.4).label(name));
    }
    Some(Figure::of(panel, headline(context).detail))
}
