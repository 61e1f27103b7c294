//! Every model's score: with its interval, and fold by fold.

use super::{ModelRun, leaderboard};
use crate::figure::Context;
use crate::figure::chart::{Align, Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::lab::evaluate::{Placing, Protocol, Ranking};

const DRAWN_FOLDS: usize = 200;

pub const CORRECTED: &str = "Best model, corrected score";

/// A row for each model, those still being fitted last. `first` may name a row above them.
fn panel(ranking: &Ranking, protocol: &Protocol, first: Option<&str>) -> Panel {
    let waiting = protocol.models.iter().filter(|model| ranking.placing_of(&model.name).is_none());
    let order = ranking.placings.iter().map(|placing| &placing.model).chain(waiting);
    let better = if protocol.metric.higher_is_better { "higher" } else { "lower" };
    let x = Axis::linear(&format!("{} ({better} is better)", protocol.metric_title()));
    let x = if protocol.metric.higher_is_better { x } else { x.including(0.0) };
    let names = Axis::rows(first.into_iter().chain(order.map(|model| model.title.as_str())));
    Panel::new(if protocol.in_percent() { x.percent() } else { x }, names)
}

fn ink(placing: &Placing) -> Ink {
    if placing.beaten { Ink::Muted } else { Ink::Fold }
}

pub fn ranking(context: &Context) -> Option<Figure> {
    let leaderboard = leaderboard(context)?;
    let (protocol, ranking) = (&leaderboard.protocol, &leaderboard.evaluation.ranking);
    let (top, corrected) = (ranking.placings.first()?, ranking.correction(protocol));
    let mut panel = panel(ranking, protocol, corrected.map(|_| CORRECTED));
    let models = ranking.placings.iter().map(|it| (it.model.title.as_str(), &it.estimate, Some(it)));
    let (mut rows, mut listed) = (Vec::new(), Vec::new());
    for (row, (title, estimate, placing)) in
        corrected.map(|it| (CORRECTED, it, None)).into_iter().chain(models).enumerate()
    {
        let point = Mark::point(row, estimate, placing.map_or(Ink::Text, ink));
        panel.add(if row == 0 { point.bold() } else { point });
        let (low, high) = estimate.interval().unwrap_or((f64::NAN, f64::NAN));
        panel.x.includes.extend([low, high].into_iter().filter(|end| end.is_finite()));
        let numbers =
            [Some(low), Some(high), placing.and_then(|it| it.p_value), placing.and_then(|it| it.p_adjusted)];
        let numbers =
            numbers.map(|number| number.filter(|it| it.is_finite()).map_or("".into(), Cell::Number));
        rows.push([title.into(), estimate.into()].into_iter().chain(numbers).collect());
        listed.push(format!("{title}: {}", protocol.say(&context.formatter, estimate)));
    }
    for row in ranking.placings.len()..protocol.models.len() {
        let at = [top.estimate.position().unwrap_or(0.0), row as f64];
        panel.add(Mark::text(at, Align::Left, [0.0; 2], "not finished yet", Ink::Muted));
    }
    panel.message = crate::figure::why_empty(ranking.placings.iter().map(|placing| &placing.estimate));
    let metric = protocol.metric_title();
    let summary =
        format!("{metric} with its {} interval, the best first. {}.", protocol.claim(), listed.join("; "));
    let table = Table::new(&["Model", &metric, "Low", "High", "p against the best", "Adjusted p"], rows);
    // The headline gives only the winner's caution.
    let other = ranking.placings.iter().find(|it| it.estimate.is_cautioned() && !top.estimate.is_cautioned());
    let finding =
        other.and_then(|it| Some(format!("* For {}, {}.", it.model.in_words(), it.estimate.remark()?)));
    let picks = leaderboard.run_of(&top.model).map(ModelRun::picks_in_words).unwrap_or_default();
    let savings = protocol.savings().into_iter().map(|it| it.linked(context.experiment));
    let finding = Vec::from_iter(picks.into_iter().chain(savings).chain(finding)).join(" ");
    Some(Figure::of(panel, summary).with_table(table).with_finding(finding))
}

pub fn folds(context: &Context) -> Option<Figure> {
    let leaderboard = leaderboard(context)?;
    let (protocol, ranking) = (&leaderboard.protocol, &leaderboard.evaluation.ranking);
    ranking.placings.first()?;
    let mut panel = panel(ranking, protocol, None);
    panel.x.label = format!("{} in each ⟦fold⟧", protocol.metric_title());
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
        let title = placing.model.title.as_str();
        rows.extend(
            folds.iter().map(|&(fold, score)| vec![title.into(), (fold as f64 + 1.0).into(), score.into()]),
        );
    }
    panel.message = crate::figure::why_empty(ranking.placings.iter().map(|placing| &placing.estimate));
    let summary = format!("Each model’s {} in each ⟦fold⟧.", protocol.metric_in_words());
    Some(
        Figure::of(panel, summary).with_table(Table::new(&["Model", "Fold", &protocol.metric_title()], rows)),
    )
}
