//! One trial of the run, told in steps: the words, the number line, and the totals that it joins.

use super::number_line::{self, TrialStep};
use super::{INK_C, banner, contest, totals};
use crate::figure::Action;
use crate::figure::prelude::*;
use crate::lab::nfl::ChoiceScene;
use crate::lab::nfl::measure::{Chooser, Measure};

const BANNER: f64 = 44.0;
const FOOLED: Action = Action { name: "fooled", label: "Next trial where CV is fooled" };

pub fn kind() -> FigureKind {
    let caption =
        "A real ⟦trial⟧ of the run. Its own errors (thin bars) join the running means (thick bars).";
    FigureKind::new("trial", Place::Below, "One trial", caption, |context| {
        build(context, !context.is_narrow())
    })
    .animated(9.0, &[NEXT_TRIAL, FOOLED])
}

/// Without the totals, which the lesson asks its reader to predict.
pub fn alone() -> FigureKind {
    let caption = "A real ⟦trial⟧ of the run: the sample, the two guesses, and the one that C takes.";
    FigureKind::new("choice", Place::Aside, "One choice", caption, |context| build(context, false))
        .animated(9.0, &[NEXT_TRIAL, FOOLED])
}

/// A heading and a sentence.
fn narration(experiment: &Experiment, scene: &ChoiceScene, step: TrialStep) -> (String, String) {
    let (contest, outcome) = (contest(experiment), scene.trial.outcome);
    let (taken, other) = if outcome.takes_b { ("B", "A") } else { ("A", "B") };
    let points = |count: usize, kind: &str| match count {
        1 => format!("One {kind}point falls"),
        _ => format!("{} {kind}points fall", grouped(count as u64)),
    };
    let (heading, sentence): (String, String) = match (step, contest.k()) {
        (TrialStep::Sample, _) => {
            (points(contest.n, ""), "Their true centre is 0, which nobody is told.".into())
        }
        (TrialStep::Estimates, _) => (
            "Two guesses at the centre".into(),
            format!("A is the {}, and B is the {}.", contest.a.in_words(), contest.b.in_words()),
        ),
        (TrialStep::Validation, 0) => {
            ("Each point is left out in turn".into(), "It scores the guesses made from the others.".into())
        }
        (TrialStep::Validation, k) => {
            (points(k, "validation "), "Fresh data, but just as noisy as the sample.".into())
        }
        (TrialStep::Choice, k) => (
            format!("C takes {taken}"),
            match k {
                _ if outcome.a == outcome.b => "The two are equal, and a tie goes to A.".into(),
                1 => format!("The point is on {taken}’s side of the halfway line."),
                _ if contest.halfway_decides() => {
                    format!("Their mean is on {taken}’s side of the halfway line.")
                }
                _ => format!("{other}’s total score is no better."),
            },
        ),
        (TrialStep::Errors, _) => {
            let passed_over = if outcome.takes_b { outcome.a } else { outcome.b };
            let [paid, spared] =
                [outcome.c(), passed_over].map(|error| significant(Measure::Squared.loss(error), 2));
            (
                format!("{}: C took {taken}", if outcome.is_fooled() { "Fooled" } else { "Not fooled" }),
                format!("Its squared error is {paid}; {other}’s is {spared}."),
            )
        }
    };
    match scene.searched_in_vain {
        Some(1) => (heading, "C was not fooled in this, the run’s last ⟦trial⟧.".into()),
        Some(searched) => (heading, format!("C was not fooled in the next {} ⟦trials⟧.", grouped(searched))),
        None => (heading, sentence),
    }
}

fn build(context: &Context, with_totals: bool) -> Option<Figure> {
    let (index, scene) = context.scene::<ChoiceScene>()?;
    let (experiment, outcome, step) = (context.experiment, scene.trial.outcome, TrialStep::at(context.phase));
    let title = format!("⟦Trial⟧ {}", grouped(index + 1));
    let (heading, sentence) = narration(experiment, scene, step);
    let ink = match step {
        TrialStep::Errors if outcome.is_fooled() => Ink::Alarm,
        TrialStep::Errors | TrialStep::Choice => INK_C,
        _ => Ink::Muted,
    };
    let words = banner(format!("{title} · {heading}\n{sentence}"), ink);

    let mut line = number_line::panel(experiment, scene, context.phase);
    if context.is_low() {
        // The flags need the legend's room.
        line.marks
            .iter_mut()
            .filter(|mark| matches!(mark.shape, Shape::Dots(_) | Shape::Line(_)))
            .for_each(|mark| mark.label.clear());
    }
    let errors = [outcome.a, outcome.b, outcome.c()];
    // The shares are pixels, less what the axes take, so that the words keep their room in a low frame.
    let spare = (context.height - BANNER - if with_totals { 100.0 } else { 70.0 }).max(BANNER);
    let mut panels = vec![(BANNER, words), (if with_totals { 0.58 * spare } else { spare }, line)];
    if with_totals {
        let losses = errors.map(|error| Measure::of([experiment]).loss(error));
        panels.push((0.42 * spare, totals::bars(context, losses, TrialStep::Errors.progress(context.phase))));
    }

    let row =
        |(chooser, error): (Chooser, f64)| (chooser.name(experiment), [error, Measure::Squared.loss(error)]);
    let table = Table::keyed(
        &["Estimator", "Estimate", "Squared error"],
        Chooser::ALL.into_iter().zip(errors).map(row),
    );
    let [a, b] = [outcome.a, outcome.b].map(|estimate| significant(estimate, 3));
    let (heading, sentence) = narration(experiment, scene, TrialStep::Errors);
    let summary = format!("{title}: A is {a} and B is {b}. {heading}. {sentence}");
    Some(Figure::stacked(panels, summary).with_table(table))
}
