//! The tuning lab's answer in a sentence.

use super::study;
use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, names};
use crate::scenario::params::F;
use crate::validate::Edge;

/// These figures are about which candidate is best, and not about its score.
const ON_THE_CHOICE: [&str; 7] =
    ["bias-variance", "fits", "truths", "coefficients", "criteria", "picks", "curves"];

pub fn headline(context: &Context, run: &Run) -> Headline {
    let is_on_choice = context.alone.is_some_and(|figure| ON_THE_CHOICE.contains(&figure));
    if is_on_choice && study(context).tuned.candidates.len() > 1 {
        on_choice(context, run)
    } else {
        on_optimism(context, run)
    }
}

fn on_choice(context: &Context, run: &Run) -> Headline {
    let (study, best, candidates) = (study(context), Tuning::best_fixed(run.tally()), run.candidates());
    let (name, get) = (study.name_of(best), |quantity| candidates[best].1.get(quantity));
    if get(names::TRUE).is_withheld() {
        return Headline::too_early("Which candidate is best", run);
    }
    let detail = format!(
        "The mean ⟦true error⟧ at {name} is {}. ⟦Cross-validation⟧ chooses {name} in {} of ⟦trials⟧.",
        context.formatter.say(get(names::TRUE)),
        context.formatter.percent(get(names::PICKED))
    );
    let so_far = if run.is_complete() { "" } else { " so far" };
    // That figure has three curves.
    let case = match context.alone {
        Some("truths") if study.is_on_curve() => {
            format!("For f(x) = {}", context.experiment.scenario.text(F.key))
        }
        _ => "On average".to_owned(),
    };
    let title = format!("{case}, the ⟦true error⟧ is lowest at {name}{so_far}.");
    Headline { title, detail, caution: edge_of_grid(context, run) }
}

fn on_optimism(context: &Context, run: &Run) -> Headline {
    let (study, formatter, get) = (study(context), &context.formatter, |name| run.estimates().get(name));
    let (optimism, share) = (get(names::OPTIMISM), get(names::OPTIMISM_SHARE));
    let question = "Whether the lowest CV score is optimistic";
    if optimism.is_withheld() {
        return Headline::too_early(question, run);
    }
    let subject = match study.tuned.candidates.len() {
        1 => "The only candidate’s CV score".to_owned(),
        count => format!("The lowest of {count} CV scores"),
    };
    let by = |sign: f64| formatter.rounded_percent(&share.scaled(sign)).map_or(String::new(), |it| it + " ");
    let title = match Outcome::of(run, optimism, 0.0) {
        _ if share.position().is_none() => "No chosen model has made an error so far.".to_owned(),
        Outcome::Above => format!("{subject} is ⟦optimistic|optimism⟧: {}below the ⟦true error⟧.", by(1.0)),
        Outcome::Below => format!("{subject} is pessimistic: {}above the ⟦true error⟧.", by(-1.0)),
        outcome => outcome.undecided(question) + &formatter.footnote_mark(optimism) + ".",
    };
    let verdict = match get(names::OPTIMISM_NESTED).against(0.0) {
        Side::Above if study.folding.leaks => {
            concat!(
                ", which is optimistic because ",
                link_to!("random folds split related examples", "lab=splits&problem=groups")
            )
        }
        Side::Above if study.problem.is_ordered() => {
            ", which is optimistic because each test fold resembles the examples just before it"
        }
        Side::Above => ", which is optimistic",
        Side::Below => ", which is pessimistic",
        Side::Unclear => "",
    };
    let [score, error, nested] =
        [names::SCORE_PICKED, names::ERROR_PICKED, names::SCORE_NESTED].map(|it| formatter.say(get(it)));
    let detail = format!(
        "On average the chosen model’s CV score is {score} and its ⟦true error⟧ is {error}. The ⟦nested score⟧ is \
         {nested}{verdict}."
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
        "Most trials choose the {} value in “Values to try”, so a value outside that list may be better.",
        edge.end
    ))
}
