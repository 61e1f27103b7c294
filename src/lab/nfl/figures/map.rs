//! Where choosing helps and where it harms, over B's percentile and k.

use super::survey::{HOLDOUT, Survey, with_own};
use super::{INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::estimator::Estimator;
use crate::lab::nfl::measure::AgainstBetter;

const SIZES: [f64; 9] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0];
const PERCENTILES: [f64; 6] = [50.0, 60.0, 70.0, 80.0, 90.0, 100.0];
const KEY: [(Ink, &str); 3] = [(Ink::Alarm, "Harms"), (INK_C, "Helps"), (Ink::Muted, "Not known")];
/// Half the side of a cell, whose neighbours are 1 away.
const HALF: f64 = 0.47;

pub fn kind() -> FigureKind {
    let caption = "C’s error against that of the better of A and B, with one ⟦percentile⟧ as B. A cell is grey if its \
                   ⟦trials⟧ are too few to show which is lower.";
    FigureKind::new("map", Place::Below, "Where choosing helps, and where it harms", caption, build)
}

/// B's percentile and k, if the present scenario belongs on the map.
fn own_cell(context: &Context) -> Option<(f64, f64)> {
    let contest = contest(context.experiment);
    let Estimator::Percentiles(percentiles) = &contest.b else { return None };
    (percentiles.len() == 1 && contest.k() > 0).then(|| (percentiles[0], contest.k() as f64))
}

fn build(context: &Context) -> Option<Figure> {
    let (survey, own) =
        (Survey::new(context, &[HOLDOUT, ("b", "p50"), ("k", "32")], 0.012), own_cell(context));
    let sizes = with_own(&SIZES, own.map(|own| own.1));
    let mut percentiles = with_own(&PERCENTILES, own.map(|own| own.0));
    percentiles.reverse();
    let mut cells = Vec::new();
    for (&percentile, y) in percentiles.iter().zip(0..).collect::<Vec<_>>().into_iter().rev() {
        for (&k, x) in sizes.iter().zip(0..) {
            let run = survey.run(&[("b", &format!("p{}", plain(percentile))), ("k", &plain(k))]);
            cells.extend(run.map(|run| (percentile, k, [x, y].map(f64::from), AgainstBetter::of(run))));
        }
    }
    cells.first()?;

    let x = Axis::columns("Validation points, k", sizes.iter().map(|&k| plain(k)).collect());
    let y = Axis::rows(percentiles.iter().map(|&percentile| plain(percentile))).label("B’s ⟦percentile⟧");
    let mut panel = Panel::new(x, y);
    panel.marks.extend(KEY.map(|(ink, name)| Mark::block([0.0; 2], [0.0; 2], ink).opacity(0.5).label(name)));
    let mut table = Table::new(&["B’s percentile", "k", "C’s error less the better’s, in % of that"], []);
    let (mut counts, mut outline, mut finding) = ([0; 3], None, String::new());
    for (percentile, k, [x, y], AgainstBetter { measure, better, share, outcome, .. }) in cells {
        let change = share.scaled(100.0);
        let depth = (0.16 + 0.09 * libm::log1p(change.position().unwrap_or_default().abs())).min(0.62);
        let (verdict, depth, sign) = match outcome {
            Outcome::Above => (0, depth, Some("+")),
            Outcome::Below => (1, depth, Some("")),
            _ => (2, 0.12, None),
        };
        counts[verdict] += 1;
        panel.add(Mark::block([x - 0.5, y - 0.5], [x + 0.5, y + 0.5], Ink::Paper));
        panel.add(Mark::block([x - HALF, y - HALF], [x + HALF, y + HALF], KEY[verdict].0).opacity(depth));
        if let Some(sign) = sign.filter(|_| !context.is_narrow())
            && let Some(rounded) = context.formatter.rounded_percent(&share)
        {
            let text = format!("{sign}{}", rounded.trim_start_matches("about "));
            panel.add(Mark::text([x, y], Align::Centre, [0.0; 2], text, Ink::Text).size(12.0));
        }
        let tip = |formatter: &Formatter| {
            let (error, letter, share) = (measure.label(), better.letter(), formatter.percent(&share));
            format!("B = p{percentile}, k = {k}\n{error}\nC against {letter}: {share}")
        };
        panel.add(Mark::tip([x, y], Formatter::noted(tip)));
        table.rows.push(vec![percentile.into(), k.into(), (&change).into()]);
        if own == Some((percentile, k)) {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
            outline =
                Some(Mark::line(corners.map(|(dx, dy)| [x + dx * HALF, y + dy * HALF]).into(), Ink::Text));
            let here = outcome.sentence(
                "Whether choosing helps there",
                "Choosing harms there.",
                "Choosing helps there.",
            );
            finding = format!("The outlined cell is the present scenario. {here}");
        }
    }
    panel.marks.extend(outline);
    let [harms, helps, unknown] = counts;
    let summary = format!(
        "Choosing harms in {} and helps in {helps}. Its effect is not known in {unknown}.",
        counted(harms, "cell")
    );
    Some(Figure::of(panel, summary).with_table(table).with_finding(finding))
}
