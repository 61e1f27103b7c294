//! How often each test names a winner.

use super::{INKS, TrueOrder, study};
use crate::figure::prelude::*;
use crate::lab::compare::{Compare, Test, Tie, Winner};

/// A test that raises up to this many times the false alarms that it claims is near enough.
const TOLERATED: f64 = 1.5;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let study = study(experiment);
    let lesson = match study.tie {
        Some(Tie::Identical) => "",
        Some(Tie::Mirrored) => {
            " Both halves are equally useful, so any difference that a test finds is a ⟦false alarm⟧. A red bar is \
             far above the allowed share."
        }
        Some(Tie::CoinFlips) => " The labels are coin flips, so both learners are wrong half of the time.",
        None => concat!(
            " The repeated t-test finds more differences, but it also ",
            link_to!("finds them between equally good learners", "lab=compare&m=60"),
            "."
        ),
    };
    let title = if study.tie.is_some() {
        "How often each test raises a false alarm"
    } else {
        "How often each test finds the difference"
    };
    let caption = format!("Learner A: {}. Learner B: {}.{lesson}", study.names[0], study.names[1]);
    FigureKind::new("verdicts", Place::Lead, title, &caption, build)
}

fn row_name(study: &Compare, test: Test) -> String {
    let rests_on = match test {
        Test::Paired => format!("on {} ⟦folds⟧", grouped(study.k as u64)),
        Test::Repeated | Test::Corrected => format!("on {}", study.all_folds()),
        Test::FiveByTwo => "on 5×2 ⟦folds⟧".to_owned(),
        Test::AllPairs => format!("on {} examples", grouped(study.examples as u64)),
    };
    format!("{}\n{rests_on}", test.title())
}

fn build(context: &Context) -> Option<Figure> {
    let (study, run) = (study(context.experiment), context.main()?);
    let (truth, estimates, claimed) = (TrueOrder::of(run), run.estimates(), 1.0 - study.level);
    let row = |test: Test| {
        let share = estimates.get(test.wins(truth.winner()));
        let ink = match truth {
            TrueOrder::Tied if share.against(TOLERATED * claimed) == Side::Above => Ink::Alarm,
            TrueOrder::Better(winner) => INKS[winner as usize],
            _ => Ink::Muted,
        };
        (row_name(study, test), share, ink)
    };
    let x = Axis::linear(truth.counted()).percent().range(0.0, 1.0);
    let mut panel = Panel::rows(x, Mark::bar, Test::ALL.map(row));
    for (bar, test) in panel.marks.iter_mut().zip(Test::ALL) {
        bar.opacity = if bar.ink == Ink::Muted { 0.55 } else { 1.0 };
        // The headline quotes these.
        bar.bold = test == Test::Corrected || test == Test::Repeated && truth == TrueOrder::Tied;
    }
    if truth == TrueOrder::Tied {
        panel.add(Mark::upright(claimed, Ink::Ideal).dashed().label(format!("allowed {}", study.claim())));
    }
    let winners = [Some(Winner::A), Some(Winner::B), None];
    let rows = Test::ALL.map(|test| (test.title(), winners.map(|winner| estimates.get(test.wins(winner)))));
    let table = Table::keyed(&["Test", "Finds A better", "Finds B better", "Finds a difference"], rows);
    Some(Figure::of_rows(context, panel).with_table(table))
}
