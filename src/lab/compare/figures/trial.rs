//! One trial: the paired fold scores, their differences, and each test's verdict beside the truth.

use super::{INKS, letter, study};
use crate::figure::prelude::*;
use crate::lab::compare::{Compare, PairScene, Test, TestResult};

/// The phases at which the first run's folds have all come, then the other runs', then the verdicts.
const ENDS: [f64; 3] = [0.42, 0.58, 0.92];
/// Pixels at the right of the lower panel, for the verdicts.
const VERDICT_ROOM: f64 = 72.0;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let tied = if study(experiment).tie.is_some() {
        " Over many data sets, the true difference averages 0."
    } else {
        ""
    };
    let caption = format!(
        "Each test gives an interval for the difference, and finds a winner if the interval does not contain 0. \
         The green line is the true difference between the two models trained on this data set.{tied}"
    );
    FigureKind::new("trial", Place::Side, "The five tests on one data set", &caption, build)
        .animated(9.0, &[NEXT_TRIAL])
}

/// How far the `index`th of `count` has come, as they take turns between two phases.
fn arrival(phase: f64, [start, end]: [f64; 2], index: usize, count: usize) -> f64 {
    let turn = (end - start) / count as f64;
    eased(phase, start + turn * index as f64, start + turn * (index as f64 + 0.8))
}

fn in_words(verdict: &TestResult) -> String {
    verdict.winner.map_or("no winner".to_owned(), |winner| format!("{} wins", letter(winner)))
}

fn scores(scene: &PairScene, study: &Compare, phase: f64) -> Panel {
    let count = scene.scores.len();
    let label = if count < study.k {
        "First ⟦folds⟧ of the first repeat"
    } else {
        "⟦Fold⟧ of the first repeat"
    };
    let x = Axis::linear(label).range(0.4, count as f64 + 0.6).ticks(vec![1.0, count as f64]);
    let mut y = Axis::linear("Test error");
    y.includes = scene.scores.as_flattened().into();
    let mut panel = Panel::new(x, y);
    let radius = if count > 25 { 2.5 } else { 4.0 };
    let marks = |[a, b]: [Vec<_>; 2]| {
        [Mark::dots(a, INKS[0]).size(radius), Mark::rings(b, INKS[1]).size(radius + 0.5)]
    };
    let [a, b] = marks(Default::default());
    panel.marks.extend([a.label("A"), b.label("B")]);
    for (index, &[a, b]) in scene.scores.iter().enumerate() {
        let (x, come) = (index as f64 + 1.0, arrival(phase, [0.0, ENDS[0]], index, count));
        if come > 0.0 {
            panel.add(Mark::line(vec![[x, a], [x, a + come * (b - a)]], Ink::Muted).size(1.5).opacity(0.6));
            panel.marks.extend(marks([vec![[x, a]], vec![[x, b]]]).map(|mark| mark.opacity(come)));
            let [of_a, of_b] = [a, b].map(|score| significant(score, 3));
            panel.add(Mark::tip([x, a], format!("Fold {x}\nA: {of_a}\nB: {of_b}")));
        }
    }
    panel
}

fn verdicts(scene: &PairScene, study: &Compare, context: &Context) -> Panel {
    let ends = |verdict: &TestResult| [-1.0, 1.0].map(|side| verdict.centre + side * verdict.half_width);
    let drawn =
        scene.verdicts.iter().flat_map(ends).chain(scene.differences.iter().copied()).chain([scene.truth]);
    let (low, high) = drawn.fold((0.0, 0.0), |(low, high): (f64, f64), x| (low.min(x), high.max(x)));
    let span = if high > low { high - low } else { 1.0 };
    let right = high + span * (0.04 + VERDICT_ROOM / (context.width - 90.0 - VERDICT_ROOM).max(VERDICT_ROOM));
    let x = Axis::linear("Error of A minus error of B").range(low - 0.04 * span, right);
    let mut panel = Panel::new(x, Axis::rows(["Each ⟦fold⟧"].into_iter().chain(Test::ALL.map(Test::title))));
    panel.add(Mark::upright(0.0, Ink::Text).size(1.0));

    let (phase, first) = (context.phase, scene.scores.len());
    let later = scene.differences.len() - first;
    for (index, &difference) in scene.differences.iter().enumerate().rev() {
        let (come, radius, opacity) = match index.checked_sub(first) {
            None => (arrival(phase, [0.0, ENDS[0]], index, first), 2.8, 0.9),
            Some(index) => (arrival(phase, [ENDS[0], ENDS[1]], index, later), 1.8, 0.45),
        };
        let at = [difference, 0.6 * ((index as f64 * 0.618_034).fract() - 0.5)];
        let ink = if difference == 0.0 { Ink::Muted } else { INKS[usize::from(difference > 0.0)] };
        panel
            .marks
            .extend((come > 0.0).then(|| Mark::dots(vec![at], ink).size(radius).opacity(opacity * come)));
    }
    let truth = format!("true difference {}", significant(scene.truth, 2));
    panel.add(Mark::upright(scene.truth, Ink::Ideal).dashed().size(2.0).label(truth));
    for (test, verdict) in Test::ALL.into_iter().zip(&scene.verdicts) {
        let come = arrival(phase, [ENDS[1], ENDS[2]], test as usize, Test::ALL.len());
        if come == 0.0 {
            continue;
        }
        let ink = match verdict.winner {
            None => Ink::Muted,
            Some(_) if study.tie.is_some() => Ink::Alarm,
            Some(winner) => INKS[winner as usize],
        };
        let (row, grown) =
            (test as usize as f64 + 1.0, TestResult { half_width: come * verdict.half_width, ..*verdict });
        panel.add(Mark::line(ends(&grown).map(|x| [x, row]).into(), ink).size(3.0));
        panel.add(Mark::dots(vec![[verdict.centre, row]], ink).size(3.6));
        let words = Mark::text([right, row], Align::Right, [0.0, 0.0], in_words(verdict), ink).opacity(come);
        panel.add(words.bold_if(verdict.winner.is_some()));
        let [from, to] = ends(verdict).map(|x| significant(x, 3));
        panel.add(Mark::tip([verdict.centre, row], format!("{}\n{from} to {to}", test.title())));
    }
    panel
}

fn table(scene: &PairScene) -> Table {
    let row = |name: String, numbers: [Option<f64>; 4], verdict: Option<String>| {
        (name, numbers.map(Cell::from).into_iter().chain([verdict.into()]))
    };
    let folds = scene.scores.iter().zip(&scene.differences).zip(1..).map(|((&[a, b], &difference), fold)| {
        row(format!("⟦Fold⟧ {fold}"), [Some(difference), Some(a), Some(b), None], None)
    });
    let tests = Test::ALL.into_iter().zip(&scene.verdicts).map(|(test, it)| {
        row(test.title().into(), [Some(it.centre), None, None, Some(it.half_width)], Some(in_words(it)))
    });
    let truth = row("True difference".into(), [Some(scene.truth), None, None, None], None);
    Table::keyed(
        &["Fold or test", "A minus B", "A", "B", "Half-width of the interval", "Result"],
        folds.chain(tests).chain([truth]),
    )
}

fn build(context: &Context) -> Option<Figure> {
    let (trial, scene) = context.scene::<PairScene>()?;
    let study = study(context.experiment);
    let (mut scores, verdicts) = (scores(scene, study, context.phase), verdicts(scene, study, context));
    scores.note = format!("⟦Trial⟧ {}", trial + 1);
    let summary = format!(
        "In ⟦trial⟧ {}, the ⟦true error⟧ of A minus that of B is {}. {}.",
        trial + 1,
        significant(scene.truth, 3),
        Test::ALL
            .map(|test| format!("{}: {}", test.title(), in_words(&scene.verdicts[test as usize])))
            .join("; ")
    );
    let figure = match (context.width >= 700.0, context.height >= 280.0) {
        (true, _) => Figure::beside(vec![(1.0, scores), (1.3, verdicts)], summary),
        (false, true) => Figure::stacked(vec![(1.0, scores), (1.7, verdicts)], summary),
        (false, false) => Figure::of(verdicts, summary),
    };
    Some(figure.with_table(table(scene)))
}
