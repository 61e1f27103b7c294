//! The scenario's own A, B and C: their errors, their estimates, and other ways to get one answer from A and B.

use super::variants::{HOLDOUT, Variants};
use super::{INK_A, INK_B, INK_BAYES, INK_C, contest};
use crate::figure::histogram::{Histogram, reach};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::{Chooser, ErrorKind};
use crate::lab::nfl::printed::EQUATIONS;
use crate::lab::nfl::{kept_decisions, names};
use crate::scenario::Query;
use crate::tally::names::{VAR_GEN_1, VAR_GEN_CV};

/// Heavy tails reach further, but the peak of a histogram is what there is to see.
const WIDEST: f64 = 4.0;

/// A bar for each of A, B and C.
pub fn error_bars(run: &Run) -> Panel {
    let measure = ErrorKind::of([&run.experiment]);
    let row = |it: Chooser| (it.name(&run.experiment), measure.get(run.estimates(), it.error()), it.ink());
    let x = Axis::linear(&format!("{} in {}", measure.label(), counted(run.trials(), "trial"))).bare();
    let mut panel = Panel::rows(x, Mark::bar, Chooser::ALL.map(row));
    // Otherwise a plot above these bars would be narrowed to line up with them.
    panel.y.bare = true;
    panel
}

pub fn totals() -> FigureKind {
    let caption = "Each line is an average over the ⟦trials⟧ so far, and its band is a ⟦95% interval|interval⟧. \
                   Lower is better.";
    FigureKind::new("totals", Place::Aside, "The errors as trials are added", caption, |context| {
        let (run, contest) = (context.main()?, contest(context.experiment));
        let (measure, steps) = (ErrorKind::of([context.experiment]), run.steps());
        let x = Axis::log("⟦Trials⟧").range(1.0, (run.budget as f64).max(100.0));
        let mut panel = Panel::new(x, Axis::log(measure.label())).with_legend();
        for (chooser, printed) in Chooser::ALL.into_iter().zip(EQUATIONS[0].2) {
            let now = measure.get(run.estimates(), chooser.error()).position();
            panel.y.includes.extend(now.into_iter().flat_map(|now| [0.5 * now, 1.6 * now]));
            let curve =
                steps.iter().map(|step| (step.0 as f64, measure.get(step.1, chooser.error()).clone()));
            panel.add(
                Mark::curve(curve.collect(), chooser.ink()).label(chooser.name(context.experiment)).loose(),
            );
            let level = Mark::level(printed, Ink::Text).dotted().size(1.2);
            panel.marks.extend((contest.is_counterexample() && contest.k() == 1).then_some(level));
        }
        let has_levels = panel.marks.len() > Chooser::ALL.len();
        let finding = if has_levels { "The dotted lines are the values that the paper reports." } else { "" };
        Some(Figure::of(panel, error_bars(run).rows_in_words(context)).with_finding(finding.to_owned()))
    })
}

pub fn landings() -> FigureKind {
    let caption = "A good estimator has a narrow histogram around 0. In each ⟦trial⟧, C gives the estimate of A or of B.";
    FigureKind::new("landings", Place::Aside, "Histograms of the estimates", caption, |context| {
        let trials: Vec<_> = kept_decisions(context.main()?.tally()).map(|it| [it.a, it.b, it.c()]).collect();
        let reach = reach(trials.iter().flat_map(|&[a, b, _]| [a, b])).min(WIDEST);
        let histograms = [0, 1, 2].map(|whose| Histogram::of(trials.iter().map(|it| it[whose]), reach, 81));
        let x = format!("Estimate in {} (the true centre is 0)", counted(trials.len() as u64, "trial"));
        let x = Axis::linear(&x).range(-reach, reach);
        let mut panel = Panel::new(x, Axis::linear("⟦Trials⟧"));
        for (chooser, histogram) in Chooser::ALL.into_iter().zip(&histograms) {
            let [tint, outline] = histogram.marks(chooser.ink(), &chooser.name(context.experiment));
            panel.marks.extend([tint.opacity(if chooser == Chooser::C { 0.45 } else { 0.15 }), outline]);
        }
        let summary =
            format!("Histograms of the three estimates in {}.", counted(trials.len() as u64, "trial"));
        Some(
            Figure::of(panel, summary)
                .with_table(Histogram::table(&["Estimate", "A", "B", "C"], &histograms)),
        )
    })
}

pub fn kind() -> FigureKind {
    let caption = "Each bar is one way to get a single estimate from A and B. Shorter is better. CV means \
        ⟦cross-validation⟧, and anti-CV chooses the estimator with the worse score.";
    FigureKind::new("choosers", Place::Aside, "Other ways to use A and B", caption, |context| {
        let contest = contest(context.experiment);
        let other =
            Variants::new(context, &[if contest.k() == 0 { HOLDOUT } else { ("select", "loo") }], 0.1);
        let (other, main) = (other.run(&[]).filter(|_| contest.n > 1), context.main());
        let [holdout, loo] = if contest.k() == 0 { [other, main] } else { [main, other] };
        let measure = ErrorKind::of([&main?.experiment]);
        let on_extra_points = format!("CV on {}", counted(contest.k().max(1) as u64, "extra point"));
        let rows = [
            ("Always A", main, names::A, INK_A),
            ("Always B", main, names::B, INK_B),
            (&on_extra_points, holdout, names::C, INK_C),
            ("⟦Leave-one-out⟧ CV", loo, names::C, INK_C),
            (
                if contest.k() == 0 { "Anti-CV, leave-one-out" } else { "Anti-CV" },
                main,
                names::ANTI,
                Ink::Alarm,
            ),
            ("Average of A and B", main, names::AVERAGE, Ink::Muted),
            ("⟦Student’s t⟧, tuned", main.filter(|_| contest.tunes_degrees()), names::TUNED, INK_C),
            ("⟦Bayesian⟧", contest.bayesian.and(main), names::BAYES, INK_BAYES),
        ];
        let rows =
            rows.map(|(name, run, whose, ink)| Some((name, measure.get(run?.estimates(), whose), ink)));
        Some(Figure::of_rows(
            context,
            Panel::rows(Axis::linear(measure.label()), Mark::bar, rows.into_iter().flatten()),
        ))
    })
}

pub fn bridge() -> FigureKind {
    let caption = "The top bars show how much the estimated error of one model varies. The bottom bars show the \
                   errors of A, of B, and of ⟦cross-validation⟧’s choice between them. Shorter bars are better.";
    FigureKind::new(
        "bridge",
        Place::Aside,
        "Estimating an error, and choosing by that estimate",
        caption,
        |context| {
            let ridge = format!("learner=ridge&k=10&n=20&seed={}&trials=20000", context.experiment.seed);
            let folds =
                context.view.light(&Query::parse(&ridge).ok()?).filter(|run| run.trials() > 0)?.estimates();
            let rows = [
                ("One ⟦holdout⟧", folds.get(VAR_GEN_1), INK_B),
                ("⟦10-fold|k-fold⟧", folds.get(VAR_GEN_CV), INK_C),
            ];
            let x = Axis::linear("⟦Variance⟧ of the estimated error of ⟦ridge⟧ regression").bare();
            let (mut estimating, mut choosing) =
                (Panel::rows(x, Mark::bar, rows), error_bars(context.main()?));
            (estimating.y.label, choosing.y.label) =
                ("Estimating an error".to_owned(), "Choosing an estimator".to_owned());
            let summary = [&estimating, &choosing].map(|panel| panel.rows_in_words(context)).join(" ");
            Some(Figure::stacked(vec![(2.0, estimating), (3.0, choosing)], summary))
        },
    )
}
