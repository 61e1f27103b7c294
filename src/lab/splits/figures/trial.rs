//! One trial: each split takes its turn, is fitted, and leaves its score beside the truth.

use super::study;
use crate::figure::Shortcut;
use crate::figure::prelude::*;
use crate::figure::split_diagram::{Band, diagram, look};
use crate::lab::splits::{SchemeView, SplitsScene, Splitting, Turn};
use crate::problem::Stage;
use crate::resample::{Part, SCHEMES};

/// Where the scores' own axis starts and ends, to the right of the examples.
const SCORES: [f64; 2] = [1.08, 1.5];
/// In pixels: the diagram's legend, the labels of the fits' axes, and a row that has room for its name.
const LEGEND: f64 = 44.0;
const STAGE_LABELS: f64 = 66.0;
const LEAST_ROW: f64 = 12.5;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let study: &Splitting = experiment.study_as().expect("this gallery shows only its own lab");
    let method = &study.methods[study.shown];
    let caption = format!(
        "This method {}{} Each row is one split, with its test error on the right. The vertical \
         green line is the ⟦true error⟧ of the model trained on all examples.{}",
        method.kind.does[..1].to_lowercase(),
        &method.kind.does[1..],
        stage::slice_remark(experiment)
    );
    let seconds = (1.1 * (method.plan.rounds * method.plan.splits) as f64 + 2.0).clamp(4.0, 13.0);
    let kind =
        FigureKind::new("trial", Place::Side, &format!("One data set: {}", method.in_words), &caption, build);
    FigureKind { shortcuts: shortcuts(experiment, study), ..kind.animated(seconds, &[NEXT_TRIAL]) }
}

/// The kinds of folds that every course draws. One that the data do not suit brings a problem that does, but never
/// takes the place of a table.
fn shortcuts(experiment: &Experiment, study: &Splitting) -> Vec<Shortcut> {
    let diagrams =
        [("kfold", "curve"), ("stratified", "threshold"), ("grouped", "groups"), ("forward", "series")];
    let shortcut = |(name, problem): (&str, &str)| {
        let kind = SCHEMES.iter().find(|kind| kind.name == name)?;
        let edit = match (kind.lacks)(&study.scope) {
            None if study.methods.iter().any(|it| it.kind.name == name) => format!("show={name}"),
            None => format!("schemes={},{name}&show={name}", experiment.scenario.text("schemes")),
            Some(_) if experiment.rows().is_some() || experiment.awaited_file().is_some() => return None,
            Some(_) => format!("problem={problem}&schemes=holdout,kfold,{name}&show={name}"),
        };
        Some(Shortcut { label: kind.label, edit, chosen: study.methods[study.shown].kind.name == name })
    };
    diagrams.into_iter().filter_map(shortcut).collect()
}

/// `current` is the split whose turn it is, and how far through it; None once all have had theirs.
fn fits(stage: &Stage, view: &SchemeView, current: Option<(usize, f64)>) -> Panel {
    let placed = stage::spread(stage, &view.examples, 0);
    let radius = stage::radius(placed.len()).max(2.0);
    let resting = if current.is_none() { placed.clone() } else { Vec::new() };
    let mut panel = stage::panel(stage, resting, &view.classes, radius);
    let Some((index, progress)) = current else {
        panel.marks.extend(
            stage::all_fits(view.turns.iter().map(|turn| &turn.fit))
                .map(|fit| fit.label("Each split’s model")),
        );
        return panel;
    };
    let turn = &view.turns[index];
    let playing = |part| placed.iter().zip(&turn.parts).filter(|it| *it.1 == part).map(|it| *it.0).collect();
    if view.classes.is_empty() {
        for part in [Part::Unused, Part::Train, Part::Copied, Part::Both, Part::Test] {
            let (ink, opacity, _) = look(part);
            let size = radius + if part == Part::Test { 1.2 } else { 0.0 };
            panel.add(Mark::dots(playing(part), ink).size(size).opacity((opacity + 0.12).min(1.0)));
        }
    } else {
        panel.add(Mark::rings(playing(Part::Test), Ink::Holdout).size(radius + 2.5));
    }
    panel.add(Mark::line(turn.fit.clone(), Ink::Fold).size(2.4).opacity(eased(progress, 0.1, 0.35)));
    panel
}

fn splits(study: &Splitting, view: &SchemeView, truth: f64, current: Option<(usize, f64)>) -> Panel {
    let plan = &study.methods[study.shown].plan;
    let (total, shown) = (plan.rounds * plan.splits, view.turns.len());
    let (now, progress) = current.unwrap_or((shown, 0.0));
    let bands = view.turns.iter().enumerate().map(|(index, turn)| Band {
        name: format!("Split {}", index + 1),
        parts: &turn.parts,
        strength: if index > now { 0.25 } else { 1.0 },
    });
    let bands: Vec<_> = bands.collect();
    let mut diagram = diagram(&bands, &view.labels, SCORES[1] - 1.0 + 0.03, &["Estimate", ""]);
    let (first, last) = (diagram.first_row as f64, diagram.first_row + shown);
    if total > shown {
        diagram.write(last, format!("from all {} splits", grouped(total as u64)));
    }
    let examples = study.scope.examples;
    let all = counted(examples as u64, "example");
    diagram.write(
        last + 1,
        if examples > view.examples.len() { format!("{} of {all}", view.examples.len()) } else { all },
    );

    let (panel, end) = (&mut diagram.panel, last as f64);
    let scores = view.turns.iter().filter_map(|turn| turn.score).chain(view.score).chain([1.25 * truth]);
    let highest = scores.fold(f64::MIN_POSITIVE, f64::max);
    let across = |score: f64| SCORES[0] + (SCORES[1] - SCORES[0]) * score / highest;
    let down = |x: f64, ink| Mark::line(vec![[x, first - 0.5], [x, end + 0.45]], ink);
    panel.add(down(SCORES[0], Ink::Rule).size(1.0));
    for (index, turn) in view.turns.iter().enumerate().take(now + 1) {
        let Some(score) = turn.score else { continue };
        let grown = if index < now { 1.0 } else { eased(progress, 0.4, 0.8) };
        let at = [across(grown * score), first + index as f64];
        panel.add(Mark::line(vec![[SCORES[0], at[1]], at], Ink::Holdout).size(1.5).opacity(0.5));
        panel.add(Mark::dots(vec![at], Ink::Holdout).size(3.5).opacity(grown));
        panel.add(Mark::tip(at, format!("Split {}\ntest error {}", index + 1, significant(score, 3))));
    }
    panel.add(down(across(truth), Ink::Ideal).size(2.0));
    let words = format!("true error {}", significant(truth, 3));
    panel.add(Mark::text([SCORES[1], end + 1.0], Align::Right, [0.0, 2.0], words, Ink::Ideal).bold());
    let score = |score: Option<f64>| score.map_or("none".to_owned(), |score| significant(score, 3));
    panel.note = match current {
        Some((index, _)) => format!("Test error in split {}: {}", index + 1, score(view.turns[index].score)),
        None => format!("Estimate: {}", score(view.score)),
    };
    if let (None, Some(score)) = (current, view.score) {
        let at = [across(score), end];
        panel.add(Mark::line(vec![[SCORES[0], end], at], Ink::Text).size(2.0));
        panel.add(Mark::dots(vec![at], Ink::Text).size(4.5));
        panel.add(Mark::tip(at, format!("The method’s estimate\n{}", significant(score, 3))));
    }
    diagram.panel
}

fn build(context: &Context) -> Option<Figure> {
    let (trial, scene) = context.scene::<SplitsScene>()?;
    let study = study(context);
    let whole = scene.views.get(study.shown)?;
    let is_wide = context.width > 1.7 * context.height && !context.is_narrow();
    let (share, room) = match context.height {
        height if is_wide => (0.56, height - LEGEND),
        height if height < 280.0 => (1.0, height - LEGEND),
        height => {
            let share = (0.33 + 0.033 * whole.turns.len() as f64).min(0.64);
            (share, share * (height - LEGEND - STAGE_LABELS))
        }
    };
    let mut view = whole.clone();
    view.turns.truncate(((room / LEAST_ROW) as usize).saturating_sub(2 + whole.labels.kinds()).max(1));
    let count = view.turns.len();
    let current = context.turn(count, count as f64 / (count as f64 + 1.5));

    let mut panels = vec![(share, splits(study, &view, scene.truth, current))];
    panels.extend((share < 1.0).then(|| (1.0 - share, fits(&scene.stage, &view, current))));
    let row = |(turn, i): (&Turn, u32)| (f64::from(i), [turn.score, view.score, Some(scene.truth)]);
    let columns = ["Split", "Test error", "Estimate", "True error"];
    let table = Table::keyed(&columns, whole.turns.iter().zip(1..).map(row));
    let summary = format!(
        "In ⟦trial⟧ {}, {} {}, and the ⟦true error⟧ is {}.",
        trial + 1,
        study.methods[study.shown].in_words,
        view.score
            .map_or("has no test examples".to_owned(), |score| format!("gives {}", significant(score, 3))),
        significant(scene.truth, 3)
    );
    Some(Figure::arranged(is_wide, panels, summary).with_table(table))
}
