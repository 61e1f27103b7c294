//! Every contender's score: with its interval, and fold by fold.

use super::setup;
use crate::figure::Context;
use crate::figure::chart::{Align, Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::study::evaluate::{Evaluate, Placing, Ranking, Setup};

const DRAWN_FOLDS: usize = 200;

/// A row for each contender, those still being fitted last.
fn panel(ranking: &Ranking, setup: &Setup) -> Panel {
    let waiting = (0..setup.contenders.len()).filter(|&at| ranking.placing_of(at).is_none());
    let order = ranking.placings.iter().map(|placing| placing.contender).chain(waiting);
    let better = if setup.metric.higher_is_better { "higher" } else { "lower" };
    let x = Axis::linear(&format!("{} ({better} is better)", setup.metric.title));
    let x = if setup.metric.higher_is_better { x } else { x.including(0.0) };
    let names = Axis::rows(order.map(|at| setup.contenders[at].title.as_str()));
    Panel::new(if setup.in_percent() { x.percent() } else { x }, names)
}

fn ink(placing: &Placing) -> Ink {
    if placing.beaten { Ink::Muted } else { Ink::Fold }
}

pub fn ranking(context: &Context) -> Option<Figure> {
    let (setup, ranking) = (setup(context), context.view.ranking(context.experiment)?);
    let best = ranking.placings.first()?;
    let mut panel = panel(&ranking, setup);
    let mut rows = Vec::new();
    for (row, placing) in ranking.placings.iter().enumerate() {
        let point = Mark::point(row, &placing.estimate, ink(placing));
        panel.add(if row == 0 { point.bold() } else { point });
        let (low, high) = placing.estimate.interval().unwrap_or((f64::NAN, f64::NAN));
        panel.x.includes.extend([low, high].into_iter().filter(|end| end.is_finite()));
        let number = |number: Option<f64>| number.filter(|it| it.is_finite()).map_or("".into(), Cell::Number);
        let title = setup.contenders[placing.contender].title.as_str();
        rows.push(vec![
            title.into(),
            (&placing.estimate).into(),
            number(Some(low)),
            number(Some(high)),
            number(placing.p_value),
        ]);
    }
    for row in ranking.placings.len()..setup.contenders.len() {
        let at = [best.estimate.position().unwrap_or(0.0), row as f64];
        panel.add(Mark::text(at, Align::Left, [0.0; 2], "still to come", Ink::Muted));
    }
    panel.message = crate::figure::why_empty(ranking.placings.iter().map(|placing| &placing.estimate));
    let rounds =
        context.main().and_then(|run| Some(run.experiment.study_as::<Evaluate>()?.rounds(run.tally())));
    panel.note = rounds.and_then(|rounds| setup.picks_in_words(&rounds)).unwrap_or_default();
    let said = |placing: &Placing| {
        format!(
            "{}: {}",
            setup.contenders[placing.contender].title,
            setup.say(&context.voice, &placing.estimate)
        )
    };
    let listed = ranking.placings.iter().map(said).collect::<Vec<_>>().join("; ");
    let summary =
        format!("{} with its {} interval, the best first. {listed}.", setup.metric.title, setup.claim());
    let table = Table::new(&["Model", setup.metric.title, "Low", "High", "p against the best"], rows);
    Some(Figure::of(panel, summary).with_table(table))
}

pub fn folds(context: &Context) -> Option<Figure> {
    let (setup, ranking) = (setup(context), context.view.ranking(context.experiment)?);
    ranking.placings.first()?;
    let mut panel = panel(&ranking, setup);
    panel.x.label = format!("{} in each fold", setup.metric.title);
    let mut rows = Vec::new();
    for (row, placing) in ranking.placings.iter().enumerate() {
        let folds = placing.score.iter().flat_map(|score| score.alone.iter().take(DRAWN_FOLDS).enumerate());
        let folds: Vec<(usize, f64)> =
            folds.filter(|fold| fold.1.is_finite()).map(|(fold, &score)| (fold, score)).collect();
        // Equal scores are common, so each fold has a height of its own.
        let place = |&(fold, score): &(usize, f64)| {
            [score, row as f64 + 0.5 * ((fold as f64 * 0.618_034 + 0.5).fract() - 0.5)]
        };
        panel.add(Mark::dots(folds.iter().map(place).collect(), ink(placing)).opacity(0.6));
        let title = setup.contenders[placing.contender].title.as_str();
        rows.extend(
            folds.iter().map(|&(fold, score)| vec![title.into(), (fold as f64 + 1.0).into(), score.into()]),
        );
    }
    panel.message = crate::figure::why_empty(ranking.placings.iter().map(|placing| &placing.estimate));
    let summary = format!("Each model’s {} in each fold.", setup.metric_in_words());
    Some(Figure::of(panel, summary).with_table(Table::new(&["Model", "Fold", setup.metric.title], rows)))
}
