//! One trial of the run, told in steps: the words, the number line, and the errors of all the trials.

use super::number_line::{self, TrialStep};
use super::{INK_C, choosers, contest};
use crate::figure::Action;
use crate::figure::prelude::*;
use crate::lab::nfl::ChoiceScene;
use crate::lab::nfl::measure::Chooser;

/// In pixels.
const BANNER: f64 = 44.0;
const WRONG: Action = Action { name: "fooled", label: "Next wrong choice" };

/// The second leaves out the errors, which a lesson asks its reader to predict.
pub fn kinds() -> [FigureKind; 2] {
    let caption = "A and B estimate the centre from the grey sample. ⟦Cross-validation⟧ (C) chooses the estimate \
                   with the better validation score, and the blue ring marks its choice. The arrow starts at the \
                   mean of the validation points. The bar on the axis runs from 0 to the choice.";
    let with_errors = |context: &Context| build(context, !context.is_narrow());
    [
        FigureKind::new("trial", Place::Aside, "One trial: A or B?", caption, with_errors),
        FigureKind::new("choice", Place::Aside, "How cross-validation makes one choice", caption, |it| {
            build(it, false)
        }),
    ]
    .map(|kind| kind.animated(9.0, &[NEXT_TRIAL, WRONG]))
}

/// A heading, and a sentence on the next line.
fn narration(experiment: &Experiment, scene: &ChoiceScene, step: TrialStep) -> String {
    let (contest, decision) = (contest(experiment), scene.points.decision);
    let (chosen, other, unused) =
        if decision.takes_b { ("B", "A", decision.a) } else { ("A", "B", decision.b) };
    let squared = |digits| [decision.c(), unused].map(|estimate| significant(estimate * estimate, digits));
    // Two different errors must not look like a tie.
    let [error, other_error] =
        (2..7).map(squared).find(|[one, other]| one != other).unwrap_or_else(|| squared(2));
    let text = match (step, contest.k() as u64) {
        (TrialStep::Sample, _) => format!(
            "Draw {}\nThe true centre is 0, but A and B do not know that.",
            counted(contest.n as u64, "point")
        ),
        (TrialStep::Estimates, _) => "Estimate the centre\nA and B each give one estimate.".to_owned(),
        (TrialStep::Validation, 0) => {
            "Leave out each point in turn\nThe point tests A and B, fitted without it.".to_owned()
        }
        (TrialStep::Validation, k) => {
            format!("Draw {}\nValidation data are as noisy as the sample.", counted(k, "validation point"))
        }
        (TrialStep::Choice, _) if decision.a == decision.b => {
            "C chooses A\nA and B are equal, and a tie goes to A.".to_owned()
        }
        (TrialStep::Choice, _) => {
            format!("C chooses {chosen}\n{other} does not have a better validation score.")
        }
        (TrialStep::Errors, _) => format!(
            "{chosen} was the {} choice\nSquared error: {error} for {chosen}, {other_error} for {other}.",
            if decision.is_wrong() { "wrong" } else { "right" }
        ),
    };
    scene.searched_in_vain.map_or(text, |count| {
        format!("No wrong choice found\nThe search covered {}.", counted(count, "trial"))
    })
}

fn build(context: &Context, with_errors: bool) -> Option<Figure> {
    let (index, scene) = context.scene::<ChoiceScene>()?;
    let (experiment, decision, step) =
        (context.experiment, scene.points.decision, TrialStep::at(context.phase));
    let words = |step| format!("⟦Trial⟧ {}: {}", grouped(index + 1), narration(experiment, scene, step));
    let ink = match step {
        TrialStep::Errors if decision.is_wrong() => Ink::Alarm,
        TrialStep::Errors | TrialStep::Choice => INK_C,
        _ => Ink::Muted,
    };
    let banner = Panel {
        marks: vec![Mark::card([0.0; 2], [1.0; 2], words(step), ink).size(15.0)],
        ..Panel::diagram()
    };
    // The shares are pixels, less what the axes take, so that the words keep their room in a low frame.
    let bars = context.main().filter(|_| with_errors).map(|run| (70.0, choosers::error_bars(run)));
    let spare = (context.height - BANNER - if bars.is_some() { 175.0 } else { 70.0 }).max(BANNER);
    let panels = [(BANNER, banner), (spare, number_line::panel(context, scene))].into_iter().chain(bars);

    let estimates = [decision.a, decision.b, decision.c()];
    let rows =
        Chooser::ALL.into_iter().zip(estimates).map(|(chooser, x)| (chooser.name(experiment), [x, x * x]));
    let table = Table::keyed(&["Estimator", "Estimate", "Squared error"], rows);
    let [a, b, _] = estimates.map(|estimate| significant(estimate, 3));
    let summary = format!("A is {a} and B is {b}. {}", words(TrialStep::Errors).replace('\n', ". "));
    Some(Figure::stacked(panels.collect(), summary).with_table(table))
}
