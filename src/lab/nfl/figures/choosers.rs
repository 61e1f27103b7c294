//! Every way of getting one answer from A and B, side by side.

use super::survey::{HOLDOUT, Survey};
use super::{INK_A, INK_B, INK_BAYES, INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::Measure;
use crate::lab::nfl::names;

pub fn kind() -> FigureKind {
    let caption = "Anti-CV takes whichever scores worse. ⟦Leave-one-out⟧ uses no extra points. ∞ marks a mean squared \
                   error that is infinite until it is capped.";
    FigureKind::new("choosers", Place::Below, "Other ways to choose, or not to", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let contest = contest(context.experiment);
    let leaves_one_out = contest.k() == 0;
    let other_way = Survey::new(context, &[if leaves_one_out { HOLDOUT } else { ("select", "loo") }], 0.1);
    let (other, main) = (other_way.run(&[]).filter(|_| contest.n > 1), context.main());
    let [holdout, loo] = if leaves_one_out { [other, main] } else { [main, other] };
    let (measure, k) = (Measure::of([&main?.experiment]), contest.k().max(1));
    let on_extra_points = format!("CV on {}", counted(k as u64, "extra point"));
    let mut rows = vec![
        ("Always A", main, names::A, INK_A),
        ("Always B", main, names::B, INK_B),
        (&on_extra_points, holdout, names::C, INK_C),
        ("⟦Leave-one-out⟧ CV", loo, names::C, INK_C),
        ("Anti-CV", main, names::ANTI, Ink::Alarm),
        ("Average of both", main, names::AVERAGE, Ink::Muted),
    ];
    if contest.tunes_degrees() {
        // The headline is about this other use of cross-validation, so the two are named by what they choose.
        rows.truncate(2);
        rows.extend([
            ("CV picks A or B", main, names::C, Ink::Muted),
            ("CV tunes df", main, names::TUNED, INK_C),
        ]);
    }
    rows.extend(contest.bayesian.map(|_| ("⟦Bayesian⟧", main, names::BAYES, INK_BAYES)));
    let rows = rows.into_iter().filter_map(|(name, run, whose, ink)| {
        let estimates = run?.estimates();
        let infinite = if Measure::Squared.get(estimates, whose).is_infinite() { " (∞)" } else { "" };
        Some((format!("{name}{infinite}"), measure.get(estimates, whose), ink))
    });
    Some(Figure::of_rows(context, Panel::rows(Axis::linear(measure.label()), Mark::bar, rows)))
}
