//! How often each test names a winner.

use super::{INKS, Truth, listed, study};
use crate::figure::chart::{Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::figure::{Context, FigureKind, Place};
use crate::lab::compare::{Compare, Test, Tie, Winner};
use crate::scenario::{grouped, link_to};
use crate::study::Experiment;
use crate::tally::Side;

/// A test that raises up to this many times the false alarms that it claims is near enough.
const TOLERATED: f64 = 1.5;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let study = study(experiment);
    let lesson = match study.tie {
        Some(Tie::Identical) => "",
        Some(Tie::Mirrored) => " Both halves matter equally.",
        Some(Tie::CoinFlips) => " The labels are coin flips, so both err half the time.",
        None => concat!(
            " Repeated t also ",
            link_to!("names winners where there are none", "lab=compare&m=60"),
            "."
        ),
    };
    let title = if study.tie.is_some() { "Each test’s false alarms" } else { "What each test says" };
    let caption = format!("A: {}. B: {}.{lesson}", study.names[0], study.names[1]);
    FigureKind::new("verdicts", Place::Lead, title, &caption, build)
}

fn row_name(study: &Compare, test: Test) -> String {
    let rests_on = match test {
        Test::Paired => format!("{} ⟦folds⟧, once", grouped(study.k as u64)),
        Test::Repeated => study.all_folds(),
        Test::Corrected => "same, widened".to_owned(),
        Test::FiveByTwo => "5 halvings".to_owned(),
        Test::AllPairs => format!("{} examples", grouped(study.examples as u64)),
    };
    format!("{}\n{rests_on}", test.title())
}

fn build(context: &Context) -> Option<Figure> {
    let (study, run) = (study(context.experiment), context.main()?);
    let (truth, estimates, claimed) = (Truth::of(run), run.estimates(), 1.0 - study.level);
    let share = |test: Test| estimates.get(test.says(truth.winner()));
    let x = Axis::linear(truth.counted()).percent().range(0.0, 1.0);
    let mut panel = Panel::new(x, Axis::rows(Test::ALL.map(|test| row_name(study, test))));
    if truth == Truth::Tied {
        panel.add(Mark::upright(claimed, Ink::Ideal).dashed().label(format!("claimed {}", study.claim())));
    }
    for test in Test::ALL {
        let ink = match truth {
            Truth::Tied if share(test).against(TOLERATED * claimed) == Side::Above => Ink::Alarm,
            Truth::Better(winner) => INKS[winner as usize],
            _ => Ink::Muted,
        };
        let bar =
            Mark::bar(test as usize, share(test), ink).opacity(if ink == Ink::Muted { 0.55 } else { 1.0 });
        let in_headline = test == Test::Corrected || test == Test::Repeated && truth == Truth::Tied;
        panel.marks.insert(0, if in_headline { bar.bold() } else { bar });
    }
    let row = |test: Test| {
        let shares =
            [Some(Winner::A), Some(Winner::B), None].map(|winner| estimates.get(test.says(winner)).into());
        [Cell::from(test.title())].into_iter().chain(shares).collect()
    };
    let table =
        Table::new(&["Test", "Calls A better", "Calls B better", "Names a winner"], Test::ALL.map(row));
    let summary = format!("{}. {}.", truth.counted(), listed(|test| context.formatter.percent(share(test))));
    Some(Figure::of(panel, summary).with_table(table))
}
