//! One scheme's score against the truth, trial by trial.

use super::{ink, study};
use crate::figure::prelude::*;
use crate::lab::splits::names::CORRELATION;

/// Below this correlation, the score explains less than a quarter of the variance of the true error.
const INFORMATIVE: f64 = 0.5;

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, run) = (study(context), context.main()?);
    let entrant = &study.entrants[study.shown];
    let mut points = study.kept(run.tally(), study.shown);
    points.truncate(run.trials() as usize);
    let correlation = run.estimates().get(entrant.quantity(CORRELATION));
    let table = Table::of_numbers(["True error", "Score"], points.clone());
    let trials = counted(points.len() as u64, "trial");

    let truths = || points.iter().map(|point| point[0]);
    let (low, high) = (truths().fold(f64::MAX, f64::min), truths().fold(0.0, f64::max));
    let mut x = Axis::linear("⟦True error⟧ of the ⟦refitted model⟧");
    let is_constant = !points.is_empty() && high - low <= 1e-9 * high;
    if is_constant {
        x = x.including(0.0).including(2.0 * high);
    }
    let mut panel =
        Panel::new(x, Axis::linear(&format!("Score by {}", entrant.in_words)).including(low.min(high)));
    panel.legend = true;
    panel
        .add(Mark::line(vec![[0.0; 2], [4.0 * high; 2]], Ink::Ideal).dashed().loose().label("score = truth"));
    panel.add(Mark::dots(points, ink(study, study.shown)).size(2.6).opacity(0.45));
    let note = match correlation.position() {
        None if is_constant => "⟦The truth⟧ has not varied".to_owned(),
        _ => format!("⟦Correlation⟧ {}", context.formatter.say(correlation)),
    };
    let summary =
        format!("The score by {} against the ⟦true error⟧, in the first {trials}. {note}.", entrant.in_words);
    panel.note = note;
    let finding = match Outcome::of(run, correlation, INFORMATIVE) {
        _ if is_constant => {
            "Here the ⟦true error⟧ has been the same in every ⟦trial⟧, so the score has nothing to follow."
                .to_owned()
        }
        outcome => outcome.sentence(
            "Whether they follow it here",
            "Here a higher score does tend to mean a higher ⟦true error⟧.",
            "Here they do not: the score says more about such models on average than about your own.",
        ),
    };
    Some(Figure::of(panel, summary).with_table(table).with_finding(finding))
}
