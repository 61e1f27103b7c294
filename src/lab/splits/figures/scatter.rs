//! One scheme's score against the truth, trial by trial.

use super::{ink, study};
use crate::figure::prelude::*;
use crate::lab::splits::names::CORRELATION;

/// Below this correlation, the score explains less than a quarter of the variance of the true error.
const INFORMATIVE: f64 = 0.5;

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, run) = (study(context), context.main()?);
    let method = &study.methods[study.shown];
    let mut points = study.kept(run.tally(), study.shown);
    points.truncate(run.trials() as usize);
    let correlation = run.estimates().get(method.quantity(CORRELATION));
    let table = Table::of_numbers(["True error", "Estimate"], points.clone());
    let trials = counted(points.len() as u64, "trial");

    let truths = || points.iter().map(|point| point[0]);
    let (low, high) = (truths().fold(f64::MAX, f64::min), truths().fold(0.0, f64::max));
    let mut x = Axis::linear("⟦True error⟧ of the ⟦final model|refitted⟧");
    let is_constant = !points.is_empty() && high - low <= 1e-9 * high;
    if is_constant {
        x = x.including(0.0).including(2.0 * high);
    }
    let mut panel =
        Panel::new(x, Axis::linear(&format!("Estimate from {}", method.in_words)).including(low.min(high)));
    panel.legend = true;
    panel.add(
        Mark::line(vec![[0.0; 2], [4.0 * high; 2]], Ink::Ideal)
            .dashed()
            .loose()
            .label("estimate = true error"),
    );
    panel.add(Mark::dots(points, ink(study, study.shown)).size(2.6).opacity(0.45));
    let note = match correlation.position() {
        None if is_constant => "The ⟦true error⟧ has not varied".to_owned(),
        _ => format!("⟦Correlation⟧ {}", context.formatter.say(correlation)),
    };
    let summary = format!(
        "The estimate from {} against the ⟦true error⟧, in the first {trials}. {note}.",
        method.in_words
    );
    panel.note = note;
    let finding = match Outcome::of(run, correlation, INFORMATIVE) {
        _ if is_constant => {
            "Here the ⟦true error⟧ has been the same in every ⟦trial⟧, so the estimate has nothing to follow."
                .to_owned()
        }
        outcome => outcome.sentence(
            "Whether the estimate follows the true error here",
            "Here a higher estimate does tend to mean a higher ⟦true error⟧.",
            "Here the dots do not follow the line. The estimate describes the learner on average better than it \
             describes the model from one particular data set.",
        ),
    };
    Some(Figure::of(panel, summary).with_table(table).with_finding(finding))
}
