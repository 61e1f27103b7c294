//! How many examples it takes to tell the two apart, beside how their true errors fall.

use super::{INKS, Truth, letter, runs_along, study};
use crate::figure::chart::{Axis, Cell, Figure, Ink, Mark, Panel, Shape, Table};
use crate::figure::{Context, FigureKind, Outcome, Place, begun, series};
use crate::lab::compare::{ERROR_RATE_A, ERROR_RATE_B, Test, Winner};
use crate::scenario::params::M;
use crate::scenario::{grouped, link_to};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Formatter, Side};

/// The customary power of a study.
const POWER: f64 = 0.8;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let caption = "Enough means that the ⟦corrected test⟧ picks the better ⟦learner⟧ in 80% of ⟦trials⟧. The gap itself changes \
                   with m, so each size is simulated, and the answer is read off between two of them.";
    let unequal =
        concat!(" Try ", link_to!("two that differ", "lab=compare&problem=curve&m=100&k=5&repeats=3"), ".");
    let caption = caption.to_owned() + if study(experiment).tie.is_some() { unequal } else { "" };
    FigureKind::new("examples", Place::Wide, "How many examples tell them apart?", &caption, build)
}

#[derive(Debug, PartialEq)]
enum Needed {
    /// Even the smallest size that was tried is enough.
    AtMost(f64),
    /// Between these two sizes.
    About(Estimate, [f64; 2]),
    /// Even the largest is not.
    MoreThan(f64),
    Unknown,
}

/// Where the power last climbs past the mark, along a straight line in log m.
fn needed(powers: &[(f64, Estimate)]) -> Needed {
    let is_short = |point: &(f64, Estimate)| point.1.position().is_none_or(|power| power < POWER);
    let surely =
        |side| powers.iter().filter(move |point| point.1.against(POWER) == side).map(|point| point.0);
    let (shortfall, plenty) = (surely(Side::Below).next_back(), surely(Side::Above).next());
    match powers.iter().rposition(is_short).map(|last| &powers[last..]) {
        None => plenty.map_or(Needed::Unknown, Needed::AtMost),
        Some([(from, below), (to, above), ..]) => {
            let stretch = libm::log(to / from);
            let crossing = Estimate::combined([below, above], |[low, high]| {
                let share = (POWER - low) / (high - low);
                let size = from * libm::exp(share * stretch);
                (size, [1.0 - share, share].map(|weight| weight * size * stretch / (high - low)))
            });
            Needed::About(crossing, [*from, *to])
        }
        Some(_) => shortfall.map_or(Needed::Unknown, Needed::MoreThan),
    }
}

/// A title, and a sentence under it.
fn answer(
    formatter: &Formatter,
    truth: Truth,
    needed: &Needed,
    largest: f64,
    is_on_table: bool,
) -> (String, String) {
    let count = |size: f64| grouped(size as u64);
    let too_early = || {
        ("It cannot be said so far".to_owned(), "More ⟦trials⟧ lengthen the runs at each size.".to_owned())
    };
    let winner = match truth {
        Truth::Better(winner) => letter(winner),
        Truth::Tied => {
            return (
                "No number is enough".into(),
                "They are exactly as good at every m, so each verdict is a ⟦false alarm⟧.".into(),
            );
        }
        Truth::Undecided(outcome) => {
            let why = match outcome {
                Outcome::TooClose => {
                    format!("At no size up to {} examples could the simulation tell.", count(largest))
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
            format!("With them the test picks {winner} at least four times in five. Fewer may do too."),
        ),
        Needed::About(size, [from, to]) => formatter.rounded(size).map_or_else(too_early, |number| {
            let (number, [from, to]) = (number.trim_start_matches("about "), [*from, *to].map(count));
            // No ± is given, since the curve's bend between the two sizes may matter more than the sampling error.
            let detail = format!("Then the test picks {winner} four times in five. It is read off between the runs at {from} and {to}.");
            (format!("About {number} examples"), detail)
        }),
        Needed::MoreThan(size) => {
            let limit = if is_on_table { " A ⟦trial⟧ draws at most half of the table." } else { "" };
            (
                format!("More than {} examples", count(*size)),
                format!(
                    "{winner} is the better with {} examples, but the test too often misses that.{limit}",
                    count(largest)
                ),
            )
        }
        Needed::Unknown => too_early(),
    }
}

fn build(context: &Context) -> Option<Figure> {
    let (study, points) = (study(context.experiment), runs_along(context, M.key));
    let main = context.main()?;
    let ready: Vec<&(f64, &Run)> = begun(&points).collect();
    // The question is about having more examples, so the learner to find is the better one at the largest size where
    // that is known. The largest sizes get the fewest trials, which may be too few to tell.
    let truths: Vec<_> = ready.iter().map(|(size, run)| (*size, Truth::of(run))).collect();
    let known = truths.iter().rfind(|point| !matches!(point.1, Truth::Undecided(_)));
    let &(largest, mut truth) = known.or(truths.last())?;
    if known.is_none() && !points.iter().all(|point| point.1.is_complete()) {
        truth = Truth::Undecided(Outcome::Unfinished);
    }
    let powers = series(&points, Test::Corrected.says(truth.winner()));
    let needed = needed(&powers);
    let (title, mut detail) =
        answer(&context.formatter, truth, &needed, largest, context.experiment.is_on_table());
    if let Some(here) =
        Truth::of(main).winner().filter(|&here| truth.winner().is_some_and(|there| there != here))
    {
        detail += &format!(" With only {}, {} is the better.", grouped(study.examples as u64), letter(here));
    }

    let sizes = || Axis::swept(M.label, points.iter().map(|point| point.0).collect());
    let here = || Mark::upright(study.examples as f64, Ink::Rule);
    let mut errors = Panel::new(sizes(), Axis::linear("⟦True error⟧, ⟦refitted⟧"));
    let [a, b] = [ERROR_RATE_A, ERROR_RATE_B].map(|name| series(&points, name));
    errors.marks =
        vec![here(), Mark::curve(a, INKS[0]).bold().label("A"), Mark::curve(b, INKS[1]).dashed().label("B")];

    let counted = truth.winner().map_or("⟦Corrected t⟧ names a winner".into(), |it| {
        format!("⟦Corrected t⟧ picks {}", letter(it))
    });
    let mut power = Panel::new(sizes(), Axis::linear(&counted).percent().range(0.0, 1.0));
    power.marks = vec![here(), Mark::level(POWER, Ink::Ideal).dashed().label("enough")];
    if let (Needed::About(size, _), Truth::Better(_)) = (&needed, truth) {
        power.marks.extend(
            size.position().map(|size| Mark::line(vec![[size, 0.0], [size, POWER]], Ink::Ideal).size(1.5)),
        );
    }
    power.add(Mark::curve(powers, Ink::Text).size(2.4).bold());

    let mut card = Panel::diagram();
    let (size, inset) = if context.width >= 700.0 { (17.0, 0.15) } else { (14.0, 0.0) };
    card.add(
        Mark::new(Shape::Card([[0.0, 1.0 - inset], [1.0, inset]]), Ink::Fold)
            .size(size)
            .label(format!("{title}\n{detail}")),
    );

    let row = |(size, run): &&(f64, &Run)| {
        let names = [
            ERROR_RATE_A,
            ERROR_RATE_B,
            Test::Corrected.says(Some(Winner::A)),
            Test::Corrected.says(Some(Winner::B)),
        ];
        [Cell::from(*size)].into_iter().chain(names.map(|name| run.estimates().get(name).into())).collect()
    };
    let columns =
        [M.label, "A’s ⟦true error⟧", "B’s ⟦true error⟧", "⟦Corrected t⟧ picks A", "⟦Corrected t⟧ picks B"];
    let summary = format!("{title}. {detail}");
    let figure = if context.width >= 700.0 {
        Figure::beside(vec![(3.0, errors), (3.4, power), (2.0, card)], summary)
    } else {
        Figure::stacked(vec![(1.0, card), (2.0, power)], summary)
    };
    Some(figure.with_table(Table::new(&columns, ready.iter().map(row))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needed_at(powers: [f64; 3], se: f64) -> Needed {
        needed(
            &[100.0, 400.0, 1600.0]
                .into_iter()
                .zip(powers.map(|it| Estimate::new(it, se)))
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn the_size_is_read_off_where_the_power_last_passes_the_mark() {
        let Needed::About(size, [400.0, 1600.0]) = needed_at([0.85, 0.7, 0.9], 0.01) else { panic!() };
        let (value, se) = size.pair().unwrap();
        assert!((value - 800.0).abs() < 1e-9 && (se - 800.0 * 4f64.ln() * 0.05).abs() < 1e-9, "{size:?}");
    }

    #[test]
    fn a_bound_is_given_only_where_the_power_is_sure() {
        assert_eq!(needed_at([0.81, 0.9, 0.95], 0.01), Needed::AtMost(400.0));
        assert_eq!(needed_at([0.1, 0.5, 0.79], 0.01), Needed::MoreThan(400.0));
        assert_eq!(needed_at([0.7, 0.75, 0.79], 0.1), Needed::Unknown);
    }
}
