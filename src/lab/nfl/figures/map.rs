//! Where choosing helps and where it hurts, over B's percentile and k.

use super::variants::{HOLDOUT, Variants, with_own};
use super::{INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::estimator::Estimator;
use crate::lab::nfl::measure::AgainstBetter;

const SIZES: [f64; 9] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0];
const PERCENTILES: [f64; 6] = [50.0, 60.0, 70.0, 80.0, 90.0, 100.0];
const KEY: [(Ink, &str); 3] = [(Ink::Alarm, "Hurts"), (INK_C, "Helps"), (Ink::Muted, "Too close to tell")];
/// Half the side of a cell, whose neighbours are 1 away.
const HALF: f64 = 0.47;

pub fn kind() -> FigureKind {
    let caption = "In each row, B is a different ⟦percentile⟧ of the sample. A cell shows how much higher (+) or \
                   lower (−) the error is when ⟦cross-validation⟧ chooses, compared with always using whichever of \
                   A and B has the lower average error.";
    FigureKind::new("map", Place::Aside, "Where choosing helps, and where it hurts", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let contest = contest(context.experiment);
    let own = match &contest.b {
        Estimator::Percentiles(list) if list.len() == 1 && contest.k() > 0 => {
            Some((list[0], contest.k() as f64))
        }
        _ => None,
    };
    let variants = Variants::new(context, &[HOLDOUT, ("b", "p50"), ("k", "32")], 0.012);
    let (percentiles, sizes) = (with_own(&PERCENTILES, own.unzip().0), with_own(&SIZES, own.unzip().1));
    let x = Axis::columns("Validation points, k", sizes.iter().map(|&k| plain(k)).collect());
    let y =
        Axis::rows(percentiles.iter().map(|&percentile| plain(percentile))).label("Rows: B’s ⟦percentile⟧");
    let mut panel = Panel::new(x, y);
    panel.marks.extend(KEY.map(|(ink, name)| Mark::block([0.0; 2], [0.0; 2], ink).opacity(0.3).label(name)));
    let mut table = Table::new(&["B’s percentile", "k", "Change in error from choosing, in %"], []);
    let (mut counts, mut finding) = ([0; 3], String::new());
    for cell in 0..percentiles.len() * sizes.len() {
        let (row, column) = (cell / sizes.len(), cell % sizes.len());
        let (percentile, k, [x, y]) = (percentiles[row], sizes[column], [column as f64, row as f64]);
        let Some(run) = variants.run(&[("b", &format!("p{}", plain(percentile))), ("k", &plain(k))]) else {
            continue;
        };
        let AgainstBetter { better, share, outcome, .. } = AgainstBetter::of(run);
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
        let tip = |it: &Formatter| format!("Error of C compared with {better:?}\n{}", it.percent(&share));
        panel.add(Mark::tip([x, y], Formatter::noted(tip)));
        table.rows.push(vec![percentile.into(), k.into(), (&change).into()]);
        if own == Some((percentile, k)) {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
            panel.add(Mark::line(corners.map(|(dx, dy)| [x + dx * HALF, y + dy * HALF]).into(), Ink::Text));
            let here = outcome.sentence(
                "Whether choosing helps there",
                "Choosing hurts there.",
                "Choosing helps there.",
            );
            finding = format!("The outlined cell has your settings. {here}");
        }
    }
    let [hurts, helps, unknown] = counts;
    let summary = format!(
        "Choosing hurts in {} and helps in {helps}. Its effect is not known in {unknown}.",
        counted(hurts, "cell")
    );
    (!table.rows.is_empty()).then(|| Figure::of(panel, summary).with_table(table).with_finding(finding))
}
