//! Each scheme's score on many data sets, piled up against the truth.

use crate::figure::lesson::AGAIN;
use crate::figure::prelude::*;
use crate::lab::splits::ranking::MethodRanking;
use crate::lab::splits::{Splitting, names};

const DATA_SETS: usize = 150;
const BIN: f64 = 0.05;
/// A larger share than this many bins is piled on the last.
const BINS: usize = 50;

pub fn kind() -> FigureKind {
    let caption = "Each dot is one of the first 150 data sets. In the green band, the score is within 25% of the \
                   ⟦true error⟧. Scores over 250% are drawn at 250%.";
    FigureKind::new("piles", Place::Aside, "The same experiment on many data sets", caption, build)
        .animated(4.0, &[AGAIN])
}

fn build(context: &Context) -> Option<Figure> {
    let (study, run) = (context.experiment.study_as::<Splitting>()?, context.main()?);
    let (count, ranked) = (DATA_SETS.min(run.trials() as usize), MethodRanking::of(study, run));
    let pile = |method: usize| {
        let mut heights = [0.0; BINS + 1];
        let drop = |share: f64| {
            let bin = ((share / BIN).round() as usize).min(BINS);
            heights[bin] += 1.0;
            [bin as f64 * BIN, heights[bin]]
        };
        ranked.shares_of_truth(method).take(count).map(drop).collect::<Vec<_>>()
    };
    let piles: Vec<_> = (0..study.methods.len()).map(pile).collect();
    // Each row has room for its tallest pile and its name.
    let room: Vec<f64> =
        piles.iter().map(|pile| 7.0 + pile.iter().fold(8.0, |top: f64, dot| top.max(dot[1]))).collect();
    let mut floor: f64 = room.iter().sum();
    let x = Axis::linear("Score as a percentage of the ⟦true error⟧");
    let x = x.percent().range(-BIN, (BINS + 1) as f64 * BIN).ticks(vec![0.0, 0.5, 1.0, 1.5, 2.0, 2.5]);
    let mut panel = Panel::new(x, Axis::hidden().range(0.0, floor));
    let radius =
        (0.5 * (context.height - 70.0) / floor).min(0.4 * context.width / BINS as f64).clamp(1.5, 5.5);
    let near = [[1.0 - names::NEAR_WITHIN, 0.0], [1.0 + names::NEAR_WITHIN, floor]];
    panel.add(Mark::block(near[0], near[1], Ink::Ideal).opacity(0.14));
    panel.add(Mark::upright(1.0, Ink::Ideal).size(2.5).label("← too low   |   too high →"));

    let (mut summary, mut rows) = (Vec::new(), Vec::new());
    for (place, (method, (pile, room))) in study.methods.iter().zip(piles.iter().zip(room)).enumerate() {
        let ink = super::ink(study, place);
        floor -= room;
        let fallen = pile.iter().take((context.phase * context.phase * count as f64).ceil() as usize);
        panel.add(Mark::level(floor, Ink::Rule));
        panel.add(
            Mark::dots(fallen.map(|[x, height]| [*x, floor + height - 0.4]).collect(), ink).size(radius),
        );
        let corner = [BINS as f64 * BIN, floor + 0.7 * room];
        panel.add(Mark::text(corner, Align::Right, [0.0, 0.0], &method.title, ink).size(15.0).bold());
        let (title, near) = (method.title.as_str(), run.estimates().get(method.quantity(names::NEAR)));
        let share = context.formatter.percent(near);
        summary.push(format!("{title} is within 25% of the ⟦true error⟧ in {share} of ⟦trials⟧."));
        rows.push((title, [near]));
    }
    Some(Figure::of(panel, summary.join(" ")).with_table(Table::keyed(&["Method", "Share within 25%"], rows)))
}
