//! One trial, twice: the folds take turns, with the step done before the split and within it.

use super::{INSIDE, OUTSIDE, design, effect};
use crate::figure::prelude::*;
use crate::lab::leaks::trial::Counts;
use crate::lab::leaks::{Dot, Leak, LeakDesign, LeakScene, Validation};

const CLASS_INKS: [Ink; 2] = [Ink::Ideal, Ink::Bound];
/// In units of a panel's height: the examples lie between 0 and 1, with the rows above them and the count below.
const ROWS: [f64; 2] = [1.1, 1.16];
const TOP: f64 = 1.33;
/// Pixels for each line of the count.
const LINE: f64 = 17.0;

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The rows as k folds, with a bracket under those that the step sees.
fn add_rows(panel: &mut Panel, is_outside: bool, design: LeakDesign, fold: usize) {
    let k = design.k;
    let edge = |fold: usize| 0.02 + 0.96 * fold as f64 / k as f64;
    let bracket = |from: f64, to: f64, ink| {
        let [low, high] = [ROWS[0] - 0.035, ROWS[0] - 0.012];
        Mark::line(vec![[from, high], [from, low], [to, low], [to, high]], ink)
    };
    let (from, to) = (edge(fold), edge(fold + 1));
    let (ink, sides) = (if is_outside { OUTSIDE } else { INSIDE }, [(edge(0), from), (to, edge(k))]);
    for (from, to) in sides.into_iter().filter(|side| side.0 < side.1) {
        panel.add(Mark::block([from, ROWS[0]], [to, ROWS[1]], Ink::Fold).opacity(0.3));
        panel.marks.extend((!is_outside).then(|| bracket(from, to, ink)));
    }
    panel.add(Mark::block([from, ROWS[0]], [to, ROWS[1]], Ink::Holdout));
    panel.marks.extend(
        (1..k).filter(|_| k <= 25).map(|fold| Mark::line(ROWS.map(|y| [edge(fold), y]).into(), Ink::Paper)),
    );
    panel.marks.extend(is_outside.then(|| bracket(edge(0), edge(k), ink)));
    let [title, rows] =
        if is_outside { ["Before splitting", "all rows"] } else { ["After splitting", "training rows"] };
    let step = match (design.leak, design.has_step()) {
        (Leak::Select { .. }, true) => format!("Selection uses {rows}"),
        (Leak::Select { .. }, false) => "Every input is kept".to_owned(),
        (Leak::Oversample { .. }, true) => format!("Copying uses {rows}"),
        (Leak::Oversample { .. }, false) => "No row is copied".to_owned(),
        (Leak::Scale, _) => format!("Scaling uses {rows}"),
    };
    panel.add(Mark::text([0.02, TOP], Align::Left, [0.0, 10.0], title, ink).size(15.0).bold());
    panel.add(Mark::text([0.02, ROWS[1]], Align::Left, [0.0, -11.0], step, Ink::Text));
}

fn add_examples(panel: &mut Panel, rows: &[Dot], place: &dyn Fn(&Dot) -> Xy, faint: bool, judged: f64) {
    let radius = (26.0 / (rows.len() as f64).sqrt()).clamp(1.6, 4.6);
    let of =
        |wanted: &dyn Fn(&Dot) -> bool| rows.iter().filter(|row| wanted(row)).map(place).collect::<Vec<_>>();
    for (class, ink) in CLASS_INKS.into_iter().enumerate() {
        let shape = if class == 0 { Mark::rings } else { Mark::dots };
        if !faint {
            panel.add(
                Mark::dots(of(&|row| row.class == class && row.copies > 1), ink)
                    .size(radius + 2.5)
                    .opacity(0.25),
            );
            panel.add(
                shape(of(&|row| row.class == class && row.loss.is_none()), ink).size(radius).opacity(0.7),
            );
        }
        panel.add(shape(of(&|row| row.class == class && row.loss.is_some()), ink).size(radius));
    }
    let losses: Vec<_> = rows.iter().filter_map(|row| Some((place(row), row.loss?))).collect();
    panel.marks.extend(stage::mistakes(&losses, radius + 4.5, 0.35 * judged));
    panel.marks.extend(
        (!faint).then(|| Mark::rings(of(&|row| row.loss.is_some()), Ink::Holdout).size(radius + 4.5)),
    );
}

/// The mistakes that make up the score: one line, or one for each class where the score is their mean.
fn count_lines(counts: Counts, by_class: bool, has_copies: bool) -> Vec<String> {
    let line = |name: &str, wrong: f64, rows: f64| format!("{name}{} of {rows} wrong", significant(wrong, 6));
    let Counts { wrong, rows } = counts;
    if by_class {
        vec![
            line(if has_copies { "Rare, with copies: " } else { "Rare: " }, wrong[1], rows[1]),
            line("Common: ", wrong[0], rows[0]),
        ]
    } else {
        vec![line("", wrong[0] + wrong[1], rows[0] + rows[1])]
    }
}

pub fn figure(context: &Context) -> Option<Figure> {
    let (trial, scene) = context.scene::<LeakScene>()?;
    let (design, sides) = (design(context.experiment), [&scene.outside, &scene.inside]);
    let position = context.phase / 0.85 * scene.outside.folds.len() as f64;
    let fold = Some(position as usize).filter(|&fold| fold < scene.outside.folds.len());
    let rows = sides.iter().flat_map(|side| side.folds.iter().flatten());
    let reach = 1.2 * rows.flat_map(|row| row.at).fold(1.0, |reach: f64, at| reach.max(at.abs()));
    let place = |row: &Dot| row.at.map(|at| 0.5 + 0.5 * at / reach);
    let is_rare = matches!(design.leak, Leak::Oversample { .. });
    let below = LINE * if is_rare { 3.0 } else { 2.0 } + 6.0;
    let bottom = -TOP * below / (context.height - below - 16.0).max(below);
    let panel = |(index, side): (usize, &&Validation)| {
        let mut panel = Panel::new(Axis::hidden().range(0.0, 1.0), Axis::hidden().range(bottom, TOP));
        panel.add(Mark::block([0.02, 0.0], [0.98, 1.0], Ink::Rule).opacity(0.3));
        let judged = eased(position.fract(), 0.3, 0.6);
        let counts = match fold {
            Some(fold) => {
                add_examples(&mut panel, &side.folds[fold], &place, false, judged);
                side.counts[..fold + usize::from(judged > 0.5)].last().copied().unwrap_or_default()
            }
            None => {
                side.folds.iter().for_each(|rows| add_examples(&mut panel, rows, &place, true, 1.0));
                side.total
            }
        };
        add_rows(&mut panel, index == 0, design, fold.unwrap_or(side.folds.len() - 1));
        let write = |line: usize, text: String| {
            let offset = [0.0, LINE * (line as f64 + 0.75)];
            Mark::text([0.5, 0.0], Align::Centre, offset, text, [OUTSIDE, INSIDE][index])
        };
        let mut lines = count_lines(counts, is_rare, index == 0 && design.has_step());
        lines.extend(fold.map(|fold| format!("so far, in fold {} of {}", fold + 1, design.k)));
        if fold.is_none() {
            panel.add(write(lines.len(), format!("CV error: {}", percent(side.score))).size(15.0).bold());
            let is_whole = side.folds.len() == design.k && side.folds[0].len() == design.m;
            let drawn = if is_whole { "Each dot is one test row" } else { "Some of the test rows" };
            panel.add(Mark::text([0.02, 1.0], Align::Left, [6.0, 11.0], drawn, Ink::Muted));
        }
        panel.marks.extend(lines.into_iter().enumerate().map(|(line, text)| write(line, text)));
        (1.0, panel)
    };
    let summary = format!(
        "In ⟦trial⟧ {}, the CV error is {} with the step done before splitting, and {} with the step done after \
         splitting. The ⟦true error⟧ is 50%.",
        trial + 1,
        percent(scene.outside.score),
        percent(scene.inside.score)
    );
    let row = |(name, side): (&str, &&Validation)| {
        let Counts { wrong, rows } = side.total;
        let numbers = [wrong[1], rows[1], wrong[0], rows[0], side.score];
        [name.into()].into_iter().chain(numbers.map(Into::into)).collect()
    };
    let [ones, zeros] = if is_rare { ["Rare", "Common"] } else { ["Solid", "Hollow"] }
        .map(|class| [format!("{class} rows wrong"), format!("{class} rows tested")]);
    let columns = ["The step", &ones[0], &ones[1], &zeros[0], &zeros[1], "CV error"];
    let table =
        Table::new(&columns, ["Before splitting", "After splitting"].into_iter().zip(&sides).map(row));
    let finding = context.main().map_or(String::new(), |run| effect::finding(design, run));
    let panels = sides.iter().enumerate().map(panel).collect();
    Some(Figure::beside(panels, summary).with_table(table).with_finding(finding))
}
