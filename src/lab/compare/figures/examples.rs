//! How many examples it takes to tell the two apart, beside how their true errors fall.

use super::{INKS, TrueOrder, letter, study};
use crate::figure::prelude::*;
use crate::lab::compare::sample_size::{Needed, POWER, needed};
use crate::lab::compare::{ERROR_RATE_A, ERROR_RATE_B, Test, Winner};
use crate::scenario::params::M;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let caption = "A data set is large enough if the ⟦corrected test⟧ finds the better ⟦learner⟧ in 80% of ⟦trials⟧. The \
                   true difference also changes with the number of examples, so each size is simulated separately.";
    let unequal = concat!(
        " Try ",
        link_to!("two learners that differ", "lab=compare&problem=curve&m=100&k=5&repeats=3"),
        "."
    );
    let caption = caption.to_owned() + if study(experiment).tie.is_some() { unequal } else { "" };
    FigureKind::new(
        "examples",
        Place::Wide,
        "How many examples are needed to find the better learner?",
        &caption,
        build,
    )
}

/// A title, and a sentence under it.
fn answer(
    formatter: &Formatter,
    truth: TrueOrder,
    needed: &Needed,
    largest: f64,
    is_on_table: bool,
) -> (String, String) {
    let count = |size: f64| grouped(size as u64);
    let too_early = || ("Not clear yet".to_owned(), "The answer needs more ⟦trials⟧.".to_owned());
    let winner = match truth {
        TrueOrder::Better(winner) => letter(winner),
        TrueOrder::Tied => {
            let why = "A and B are equally good at every size, so any winner is a ⟦false alarm⟧.";
            return ("Neither is better".into(), why.into());
        }
        TrueOrder::Undecided(outcome) => {
            let why = match outcome {
                Outcome::TooClose => {
                    format!(
                        "The simulation found no clear difference with up to {} examples.",
                        count(largest)
                    )
                }
                Outcome::Unreliable => "The ⟦standard error⟧ at the largest size is unreliable.".to_owned(),
                _ => "The ⟦trials⟧ are still running.".to_owned(),
            };
            return (outcome.undecided("Which ⟦learner⟧ is better"), why);
        }
    };
    match needed {
        Needed::AtMost(size) => (
            format!("{} examples are enough", count(*size)),
            format!(
                "The test then finds {winner} better in at least 80% of trials. Fewer examples may also be enough."
            ),
        ),
        Needed::About(size, [from, to]) => formatter.rounded(size).map_or_else(too_early, |number| {
            let (number, [from, to]) = (number.trim_start_matches("about "), [*from, *to].map(count));
            // No ± is given, since the curve's bend between the two sizes may matter more than the sampling error.
            let detail = format!(
                "The test then finds {winner} better in 80% of trials. This is interpolated \
                           between {from} and {to} examples."
            );
            let is_rough = number.contains('*');
            (
                format!(
                    "{} {} examples",
                    if is_rough { "Very roughly" } else { "About" },
                    number.replace('*', "")
                ),
                detail,
            )
        }),
        Needed::MoreThan(size) => {
            let limit = if is_on_table {
                " The plot stops there, because each ⟦trial⟧ can use only half of the \
                           table."
            } else {
                ""
            };
            (
                format!("More than {} examples", count(*size)),
                format!(
                    "{winner} is better with {} examples, but the test often misses the difference.{limit}",
                    count(largest)
                ),
            )
        }
        Needed::Unknown => too_early(),
    }
}

fn build(context: &Context) -> Option<Figure> {
    let (study, sweep, main) = (study(context.experiment), Sweep::along(context, M.key)?, context.main()?);
    // The question is about having more examples, so the learner to find is the better one at the largest size where
    // that is known. The largest sizes get the fewest trials, which may be too few to tell.
    let truths: Vec<_> = sweep.begun().map(|(size, run)| (size, TrueOrder::of(run))).collect();
    let known = truths.iter().rfind(|point| !matches!(point.1, TrueOrder::Undecided(_)));
    let &(largest, mut truth) = known.or(truths.last())?;
    if known.is_none() && !sweep.runs.iter().all(|point| point.1.is_complete()) {
        truth = TrueOrder::Undecided(Outcome::Unfinished);
    }
    let powers = sweep.series(Test::Corrected.wins(truth.winner()));
    let needed = needed(&powers);
    let (title, mut detail) =
        answer(&context.formatter, truth, &needed, largest, context.experiment.is_on_table());
    if let Some(here) =
        TrueOrder::of(main).winner().filter(|&here| truth.winner().is_some_and(|there| there != here))
    {
        detail +=
            &format!(" With only {} examples, {} is better.", grouped(study.examples as u64), letter(here));
    }

    let mut errors = sweep.panel(Axis::linear("⟦True error⟧"));
    errors.add(sweep.curve(ERROR_RATE_A, INKS[0]).bold().label("A"));
    errors.add(sweep.curve(ERROR_RATE_B, INKS[1]).dashed().label("B"));

    let counted = truth.winner().map_or("⟦Corrected t⟧ finds a winner".into(), |it| {
        format!("⟦Corrected t⟧ finds {} better", letter(it))
    });
    let mut power = sweep.panel(Axis::linear(&counted).percent().range(0.0, 1.0));
    power.add(Mark::level(POWER, Ink::Ideal).dashed().label("80% power"));
    if let (Needed::About(size, _), TrueOrder::Better(_)) = (&needed, truth) {
        power.marks.extend(
            size.position().map(|size| Mark::line(vec![[size, 0.0], [size, POWER]], Ink::Ideal).size(1.5)),
        );
    }
    power.add(Mark::curve(powers, Ink::Text).size(2.4).bold());

    let mut card = Panel::diagram();
    let (size, inset) = if context.width >= 700.0 { (17.0, 0.15) } else { (14.0, 0.0) };
    card.add(
        Mark::card([0.0, 1.0 - inset], [1.0, inset], format!("{title}\n{detail}"), Ink::Fold).size(size),
    );

    let [says_a, says_b] = [Winner::A, Winner::B].map(|winner| Test::Corrected.wins(Some(winner)));
    let names = [ERROR_RATE_A, ERROR_RATE_B, says_a, says_b];
    let rows = sweep.begun().map(|(size, run)| (size, names.map(|name| run.estimates().get(name))));
    let columns =
        [M.label, "A’s ⟦true error⟧", "B’s ⟦true error⟧", "⟦Corrected t⟧ picks A", "⟦Corrected t⟧ picks B"];
    let summary = format!("{title}. {detail}");
    let figure = if context.width >= 700.0 {
        Figure::beside(vec![(3.0, errors), (3.4, power), (2.0, card)], summary)
    } else {
        let errors = (context.height >= 400.0).then_some((1.6, errors));
        Figure::stacked([(1.0, card)].into_iter().chain(errors).chain([(2.0, power)]).collect(), summary)
    };
    Some(figure.with_table(Table::keyed(&columns, rows)))
}
