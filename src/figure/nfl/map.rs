//! Where choosing helps and where it harms, over B's percentile and k.

use super::measure::Measure;
use super::survey::{HOLDOUT, Survey};
use super::{INK_C, contest};
use crate::figure::chart::{Align, Axis, Figure, Ink, Mark, Panel, Table};
use crate::figure::{Context, FigureKind, Place};
use crate::scenario::counted;
use crate::study::nfl::estimator::Estimator;
use crate::tally::{Side, Voice};
use std::f64::consts::SQRT_2;

const SIZES: [f64; 9] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0];
const PERCENTILES: [f64; 6] = [50.0, 60.0, 70.0, 80.0, 90.0, 100.0];

pub fn kind() -> FigureKind {
    let caption = "C’s error against that of the better of A and B, with one percentile as B. A cell is grey while the \
                   difference is within four standard errors of zero.";
    FigureKind::new("map", Place::Below, "Where choosing helps, and where it harms", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let survey = Survey::new(context, &[HOLDOUT, ("b", "p50"), ("k", "32")], 0.012);
    let row = |percentile: f64| {
        SIZES.map(|k| (percentile, k, survey.run(&[("b", &format!("p{percentile}")), ("k", &k.to_string())])))
    };
    let cells = PERCENTILES.map(row);
    let cells: Vec<_> =
        cells.as_flattened().iter().filter_map(|&(percentile, k, run)| Some((percentile, k, run?))).collect();
    cells.first()?;
    let measure = Measure::of(cells.iter().map(|cell| &cell.2.experiment));

    let x = Axis::log("Validation points, k").range(1.0 / SQRT_2, 256.0 * SQRT_2).ticks(SIZES.into());
    let mut panel =
        Panel::new(x, Axis::linear("B’s percentile").range(45.0, 105.0).ticks(PERCENTILES.into()));
    let key = [(Ink::Alarm, "Harms"), (INK_C, "Helps"), (Ink::Muted, "Unclear")];
    panel
        .marks
        .extend(key.map(|(ink, name)| Mark::block([1.0, 50.0], [1.0, 50.0], ink).opacity(0.5).label(name)));
    let mut table = Table::new(&["B’s percentile", "k", "C’s error less the better’s, in % of that"], []);
    let mut counts = [0; 3];
    for (percentile, k, run) in cells {
        let better = measure.better(run.estimates());
        let gap = measure.get(run.estimates(), better.gap());
        let share = gap.over(measure.get(run.estimates(), better.error));
        let (change, side) = (share.scaled(100.0), gap.against(0.0));
        let percent = change.position().unwrap_or_default();
        let verdict = side as usize;
        counts[verdict] += 1;
        let depth =
            if side == Side::Unclear { 0.12 } else { (0.16 + 0.09 * libm::log1p(percent.abs())).min(0.62) };
        let corners = [[k / 1.385, percentile - 4.7], [k * 1.385, percentile + 4.7]];
        panel.add(Mark::block([k / SQRT_2, percentile - 5.0], [k * SQRT_2, percentile + 5.0], Ink::Paper));
        panel.add(Mark::block(corners[0], corners[1], key[verdict].0).opacity(depth));
        if side != Side::Unclear
            && !context.is_narrow()
            && let Some(rounded) = context.voice.rounded_percent(&share)
        {
            let text = format!(
                "{}{}",
                if side == Side::Above { "+" } else { "" },
                rounded.trim_start_matches("about ")
            );
            panel.add(Mark::text([k, percentile], Align::Centre, [0.0; 2], text, Ink::Text).size(12.0));
        }
        panel.add(Mark::tip(
            [k, percentile],
            Voice::noted(|voice| {
                format!(
                    "B = p{percentile}, k = {k}\nC’s error against {}’s: {}",
                    better.letter,
                    voice.percent(&share)
                )
            }),
        ));
        table.rows.push(vec![percentile.into(), k.into(), (&change).into()]);
    }
    let contest = contest(context.experiment);
    if let Estimator::Percentiles(list) = &contest.b
        && let [percentile] = list[..]
    {
        let corner =
            |(across, up): (f64, f64)| [contest.k() as f64 * libm::pow(1.385, across), percentile + 4.7 * up];
        let outline = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(corner);
        panel.add(Mark::line(outline.into(), Ink::Text));
    }
    let [harms, helps, unclear] = counts;
    let summary = format!(
        "Choosing harms in {}, helps in {helps}, and is unclear in {unclear}.",
        counted(harms, "cell")
    );
    Some(Figure::of(panel, summary).with_table(table))
}
