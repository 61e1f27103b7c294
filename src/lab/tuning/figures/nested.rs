//! Inner folds within outer ones, and the final model.

use super::{NESTED, PICK, SCORE, candidates_axis, scene, study};
use crate::figure::prelude::*;
use crate::figure::split_diagram::look;
use crate::lab::tuning::{OuterFold, Tuning, TuningScene, names};
use crate::resample::Part;

const SHOWN_INNER: usize = 5;
/// An inner split's height, where an outer one's is 1.
const INNER_ROW: f64 = 0.42;
/// Within a turn, the inner folds are done by here, and the winner is scored on the outer fold by here.
const CHOSEN: f64 = 0.55;
const SCORED: f64 = 0.75;

/// The outer fold that is opened up, and how far through its turn it is. At rest, the last one stays open.
#[derive(Clone, Copy)]
struct Moment {
    fold: usize,
    progress: f64,
}

fn diagram(context: &Context, study: &Tuning, scene: &TuningScene, now: Moment) -> Panel {
    let (k, inner, shown) = (study.folding.k as f64, study.inner as f64, study.inner.min(SHOWN_INNER));
    let height = scene.outer.len() as f64 + INNER_ROW * shown as f64 + 0.2;
    let mut panel = Panel::new(Axis::hidden().range(0.0, 1.0), Axis::hidden().range(-height, 0.0));
    let (_, trained, _) = look(Part::Train);
    let (width, mut top) = (if context.is_narrow() { 0.5 } else { 0.64 }, 0.0);
    // The rows are sorted by fold. The strips end at `width`, and words follow.
    let strip = |[top, bottom]: Xy, [from, to]: Xy, ink| {
        Mark::block([from * width, -top], [to * width, -bottom], ink)
    };
    let words = |y: f64, text: String, ink| Mark::text([width, -y], Align::Left, [8.0, 0.0], text, ink);
    for (fold, outer) in scene.outer.iter().enumerate() {
        let (from, to, band) = (fold as f64 / k, (fold + 1) as f64 / k, [top + 0.1, top + 0.9]);
        let faded = if fold > now.fold { 0.3 } else { 1.0 };
        for part in [[0.0, from], [to, 1.0]] {
            panel.add(strip(band, part, SCORE).opacity(trained * faded).label("Training"));
        }
        panel.add(strip(band, [from, to], PICK).opacity(faded).label("Outer test ⟦fold⟧"));
        let progress = if fold == now.fold { now.progress } else { f64::from(fold < now.fold) };
        if progress >= CHOSEN {
            let score = if progress >= SCORED {
                format!(": score {}", significant(outer.score, 2))
            } else {
                " chosen".into()
            };
            panel.add(words(top + 0.5, study.name_of(outer.pick) + &score, Ink::Text));
        }
        top += 1.0;
        if fold != now.fold {
            continue;
        }
        for split in 0..shown {
            let (band, start) = ([top + 0.05, top + INNER_ROW - 0.05], CHOSEN * split as f64 / shown as f64);
            let grown = 0.15 + 0.85 * eased(now.progress, start, start + 0.08);
            // The training part has a gap where the outer fold is.
            let [low, high] = [split, split + 1].map(|edge| edge as f64 / inner * (1.0 - 1.0 / k));
            for part in [[0.0, from], [to, 1.0]] {
                panel.add(strip(band, part, SCORE).opacity(trained * grown));
            }
            for part in [[low.min(from), high.min(from)], [low.max(from) + 1.0 / k, high.max(from) + 1.0 / k]]
            {
                panel.add(strip(band, part, NESTED).opacity(grown).label("Inner test ⟦fold⟧"));
            }
            top += INNER_ROW;
        }
        let text = format!("{} inner ⟦folds⟧", study.inner);
        panel.add(words(top - INNER_ROW * shown as f64 / 2.0, text, NESTED));
        top += 0.2;
    }
    if scene.outer.len() < study.folding.k {
        panel.x.label = format!("The first {} of {} outer ⟦folds⟧", scene.outer.len(), study.folding.k);
    }
    panel
}

fn inner_choice(study: &Tuning, scene: &TuningScene, now: Moment) -> Panel {
    let outer = &scene.outer[now.fold];
    let all = || {
        scene
            .outer
            .iter()
            .filter_map(|outer| Some(outer.inner_scores.first()?.max(2.0 * outer.inner_scores[outer.pick])))
    };
    let y = Axis::linear(&format!("Inner CV scores without ⟦fold⟧ {}", now.fold + 1));
    let mut panel = Panel::new(candidates_axis(study), y.range(0.0, 1.15 * all().fold(0.0, f64::max)));
    let points =
        |scores: &[f64]| -> Vec<Xy> { scores.iter().zip(0..).map(|(&y, x)| [f64::from(x), y]).collect() };
    for earlier in &scene.outer[..now.fold] {
        panel.add(Mark::line(points(&earlier.inner_scores), NESTED).size(1.0).opacity(0.25));
    }
    let (own, grown) = (points(&outer.inner_scores), eased(now.progress, 0.0, CHOSEN));
    let chosen = own.get(outer.pick).filter(|_| now.progress >= CHOSEN);
    panel.marks.extend(chosen.map(|&at| Mark::rings(vec![at], NESTED).size(7.0)));
    panel.add(Mark::dots(own.clone(), NESTED).size(2.4).opacity(grown));
    panel.add(Mark::line(own, NESTED).opacity(grown));
    panel
}

/// The headline gives means over all the trials, so each number here says whose it is.
fn conclusions(context: &Context, number: u64, scene: &TuningScene) -> [String; 2] {
    let study = study(context);
    let [nested, truth] = [scene.nested, scene.fits[scene.pick].truth].map(|value| significant(value, 2));
    let is_optimistic = context
        .main()
        .is_some_and(|run| run.estimates().get(names::OPTIMISM_NESTED).against(0.0) == Side::Above);
    let advice = if study.folding.leaks {
        "Do not trust this score: random ⟦folds⟧ split related examples."
    } else if is_optimistic {
        "Even this score is optimistic here."
    } else if study.problem.is_ordered() {
        "With data in time order, even this score can be optimistic."
    } else {
        "Report this score."
    };
    let mean =
        context.main().and_then(|run| context.formatter.rounded(run.estimates().get(names::SCORE_NESTED)));
    let mean = mean.map_or(String::new(), |mean| format!(" The mean over all ⟦trials⟧ is {mean}."));
    [
        format!("⟦Trial⟧ {number}’s ⟦nested score⟧ is {nested}\n{advice}{mean}"),
        format!(
            "⟦Trial⟧ {number}’s final model: {}\nFitted to all {} examples, it has a ⟦true error⟧ of {truth}.",
            study.name_of(scene.pick),
            study.m
        ),
    ]
}

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, (number, scene)) = (study(context), scene(context)?);
    let (fold, progress) = context.turn_or_last(scene.outer.len());
    let now = Moment { fold, progress };

    let (mut cards, texts, is_wide) =
        (Panel::diagram(), conclusions(context, number, scene), context.width >= 700.0);
    let summary = texts.join(" ").replace('\n', ". ");
    for ((text, ink), from) in texts.into_iter().zip([NESTED, SCORE]).zip([0.0, 0.52]) {
        let corners = if is_wide {
            [[0.01, 1.0 - from], [0.99, 0.52 - from]]
        } else {
            [[from, 0.0], [from + 0.48, 1.0]]
        };
        cards.add(Mark::card(corners[0], corners[1], text, ink).size(if is_wide { 15.0 } else { 13.0 }));
    }
    let row = |(fold, outer): (usize, &OuterFold)| {
        let value = study.grid.values[outer.pick];
        (fold as f64 + 1.0, [Some(value), outer.inner_scores.get(outer.pick).copied(), Some(outer.score)])
    };
    let columns = ["Outer ⟦fold⟧", "Chosen value", "Inner CV score", "Score on the outer ⟦fold⟧"];
    let table = Table::keyed(&columns, scene.outer.iter().enumerate().map(row));
    let diagram = diagram(context, study, scene, now);
    let figure = match (is_wide, context.width >= 900.0) {
        (true, true) => Figure::beside(
            vec![(2.4, diagram), (1.4, inner_choice(study, scene, now)), (1.0, cards)],
            summary,
        ),
        (true, false) => Figure::beside(vec![(2.6, diagram), (1.0, cards)], summary),
        _ => Figure::stacked(vec![(2.0, diagram), (1.0, cards)], summary),
    };
    Some(figure.with_table(table))
}
