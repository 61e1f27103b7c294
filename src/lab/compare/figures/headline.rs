//! What the tests make of the two learners, in a sentence.

use super::{TrueOrder, letter, study};
use crate::figure::prelude::*;
use crate::lab::compare::{DIFFERENCE, Test, Tie, Winner};

/// A share of wrong verdicts that the headline mentions.
const WORTH_NAMING: f64 = 0.005;

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (study, estimates, formatter) = (study(context.experiment), run.estimates(), &context.formatter);
    if study.tie == Some(Tie::Identical) {
        let detail = "Their errors never differ, so there is nothing to test. Change one of the ⟦learners⟧.";
        return Headline::new("A and B are the same ⟦learner⟧, so no test finds a difference.", detail);
    }
    let truth = TrueOrder::of(run);
    let share = |test: Test| estimates.get(test.wins(truth.winner()));
    let shown = if truth == TrueOrder::Tied { Test::Repeated } else { Test::Corrected };
    if share(shown).is_withheld() {
        return Headline::too_early("How often the tests find a difference", run);
    }
    let how_often =
        || formatter.rounded_percent(share(shown)).unwrap_or_else(|| formatter.percent(share(shown)));
    let difference = estimates.get(DIFFERENCE);
    match truth {
        TrueOrder::Tied => Headline::new(
            format!(
                "A and B are equally good, yet a ⟦t-test⟧ on {} finds a winner {} of the time.",
                study.all_folds(),
                how_often()
            ),
            format!(
                "The repeated t-test raises a ⟦false alarm⟧ in {} of ⟦trials⟧, but its significance level is {}. \
                 The ⟦corrected test⟧ does so in {}.",
                formatter.percent(share(Test::Repeated)),
                study.claim(),
                formatter.percent(share(Test::Corrected))
            ),
        ),
        TrueOrder::Better(winner) => {
            let (loser, sign) = if winner == Winner::A { (Winner::B, -1.0) } else { (Winner::A, 1.0) };
            let (lead, wrong) =
                (formatter.say(&difference.scaled(sign)), estimates.get(shown.wins(Some(loser))));
            let also = match wrong.against(WORTH_NAMING) {
                Side::Above => {
                    format!(", and wrongly picks {} in {}", letter(loser), formatter.percent(wrong))
                }
                _ => String::new(),
            };
            let (winner, right) = (letter(winner), formatter.percent(share(shown)));
            Headline::new(
                format!(
                    "{winner} is better, and the ⟦corrected test⟧ detects the difference {} of the time.",
                    how_often()
                ),
                format!(
                    "With {} examples, {winner}’s ⟦true error⟧ is lower by {lead} on average. The test picks \
                     {winner} in {right} of ⟦trials⟧{also}.",
                    grouped(study.examples as u64)
                ),
            )
        }
        TrueOrder::Undecided(Outcome::TooClose) if context.experiment.is_on_table() => Headline::new(
            "On this table, neither learner is clearly better.",
            format!(
                "The true error of A minus that of B is {}, including the table’s own sampling error. The \
                 corrected test finds a difference in {} of trials.",
                formatter.say(difference),
                formatter.percent(share(Test::Corrected))
            ),
        ),
        TrueOrder::Undecided(outcome) => Headline::new(
            outcome.undecided("Which learner is better") + ".",
            format!(
                "The ⟦true error⟧ of A minus that of B is {}. The ⟦corrected test⟧ finds a difference in {} of \
                 ⟦trials⟧, and the repeated ⟦t-test⟧ in {}.",
                formatter.say(difference),
                formatter.percent(share(Test::Corrected)),
                formatter.percent(share(Test::Repeated))
            ),
        ),
    }
}
