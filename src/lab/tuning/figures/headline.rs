//! The tuning lab's answer in a sentence.

use super::study;
use crate::figure::prelude::*;
use crate::lab::tuning::names;
use crate::validate::Edge;

pub fn headline(context: &Context, run: &Run) -> Headline {
    let (study, formatter, get) = (study(context), &context.formatter, |name| run.estimates().get(name));
    let (optimism, share) = (get(names::OPTIMISM), get(names::OPTIMISM_SHARE));
    if optimism.is_withheld() {
        return Headline::too_early("Whether the best score is honest", run);
    }
    let subject = match study.tuned.candidates.len() {
        1 => "The only candidate’s score".to_owned(),
        count => format!("The best of {count} scores"),
    };
    let by = |sign: f64| {
        formatter.rounded_percent(&share.scaled(sign)).map_or(String::new(), |it| format!(" by {it}"))
    };
    let title = match Outcome::of(run, optimism, 0.0) {
        _ if share.position().is_none() => "No pick has made an error so far.".to_owned(),
        Outcome::Above => format!("{subject} understates the ⟦true error⟧{}.", by(1.0)),
        Outcome::Below => format!("{subject} overstates the ⟦true error⟧{}.", by(-1.0)),
        outcome => outcome.undecided("Whether the best score is ⟦biased⟧") + &formatter.heed(optimism) + ".",
    };
    let verdict = match get(names::OPTIMISM_NESTED).against(0.0) {
        Side::Above if study.folding.leaks => {
            concat!(": too low, since ", link_to!("random folds leak here", "lab=splits&problem=groups"))
        }
        Side::Above if study.problem.is_ordered() => {
            ": too low, since each fold resembles the rows just before it"
        }
        Side::Above => ", which is too low",
        Side::Below => ", which errs on the safe side",
        Side::Unclear => "",
    };
    let [score, error, nested] =
        [names::SCORE_PICKED, names::ERROR_PICKED, names::SCORE_NESTED].map(|it| formatter.say(get(it)));
    let detail = format!(
        "On average the pick scores {score} and its ⟦true error⟧ is {error}. The ⟦nested score⟧ averages {nested}{verdict}."
    );
    Headline { title, detail, caution: edge_of_grid(context, run) }
}

fn edge_of_grid(context: &Context, run: &Run) -> Option<String> {
    let (grid, candidates) = (&study(context).grid, run.candidates());
    let is_usual = |edge: &Edge| {
        candidates
            .iter()
            .any(|(value, it)| *value == edge.value && it.get(names::PICKED).against(0.5) == Side::Above)
    };
    let edge = Edge::of(&grid.param, &grid.values).into_iter().find(is_usual)?;
    Some(format!(
        "Most trials pick the {} value that was tried, so a better value may lie beyond it.",
        edge.end
    ))
}
