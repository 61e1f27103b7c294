//! The schemes in order of their typical miss, with bias and spread apart.

use super::{fits, ink, study};
use crate::figure::prelude::*;
use crate::lab::splits::Entrant;
use crate::lab::splits::names::{BIAS, CORRELATION, FITS, MISS, SCORE, SPREAD};
use crate::lab::splits::ranking::SchemeRanking;

/// The height in pixels at which a row has room for two lines of its name.
const TALL_ROW: f64 = 34.0;

/// The bias as a dot, and the spread as a band on each side of it.
fn bias_and_spread(entrant: &Entrant, estimates: &Estimates, [y, half]: [f64; 2], ink: Ink) -> Vec<Mark> {
    let [bias, spread] = [BIAS, SPREAD].map(|family| estimates.get(entrant.quantity(family)));
    let Some((centre, reach)) = bias.position().zip(spread.position()) else { return Vec::new() };
    let (low, high) = bias.interval().unwrap_or((centre, centre));
    let tip = Formatter::noted(|formatter| {
        format!("{}\nbias {}\nspread {}", entrant.title, formatter.say(bias), formatter.say(spread))
    });
    let dot = if bias.remark().or(spread.remark()).is_some() { Mark::rings } else { Mark::dots };
    vec![
        Mark::block([centre - reach, y - half], [centre + reach, y + half], ink).opacity(0.25),
        Mark::line(vec![[low, y], [high, y]], ink).size(1.5).loose(),
        dot(vec![[centre, y]], ink).size(4.5),
        Mark::tip([centre, y], tip),
    ]
}

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, estimates, formatter) = (study(context), context.main()?.estimates(), &context.formatter);
    let (order, is_narrow) = (SchemeRanking::of(study, context.main()?).order, context.is_narrow());
    let entrants = || order.iter().map(|&entrant| &study.entrants[entrant]);
    let get = |entrant: &Entrant, family| estimates.get(entrant.quantity(family));
    let row_height = (context.height - 64.0) / order.len() as f64;
    let gap = if row_height > TALL_ROW && !is_narrow { "\n" } else { ", " };
    let name = |entrant: &Entrant| format!("{}{gap}{}", entrant.title, fits(entrant));
    let unnamed = || Axis::rows(vec![""; order.len()]);

    let rows = if is_narrow { unnamed() } else { Axis::rows(entrants().map(name)) };
    let heading = if is_narrow {
        "⟦Bias⟧ (dot) ± spread (band), and typical miss"
    } else {
        "⟦Bias⟧ (dot) ± spread (band)"
    };
    let mut parts = Panel::new(Axis::linear("Score − ⟦true error⟧").including(0.0), rows.label(heading));
    let total = unnamed().label("Typical miss");
    let mut whole = Panel::new(Axis::linear("√(⟦bias⟧² + spread²)").including(0.0), total);
    parts.add(Mark::upright(0.0, Ink::Ideal).size(2.0));
    for (row, (&place, entrant)) in order.iter().zip(entrants()).enumerate() {
        let (y, ink, miss) = (row as f64, ink(study, place), get(entrant, MISS));
        let half = (if is_narrow { 5.0 } else { 12.0 } / row_height).min(0.3);
        let drop = if is_narrow { 7.0 / row_height } else { 0.0 };
        parts.marks.extend(bias_and_spread(entrant, estimates, [y + drop, half], ink));
        if is_narrow {
            let above = |x, align, text| Mark::text([x, y], align, [0.0, -7.0], text, Ink::Text).size(12.0);
            parts.add(above(f64::MIN, Align::Left, name(entrant)));
            parts.add(above(f64::MAX, Align::Right, formatter.say(miss)));
        }
        whole.add(Mark::bar(row, miss, ink).bold_if(row == 0));
        let pinned = context.pinned.and_then(|pin| pin.estimates.get(entrant.quantity(MISS)).position());
        whole
            .marks
            .extend(pinned.map(|x| Mark::line(vec![[x, y - 1.3 * half], [x, y + 1.3 * half]], Ink::Muted)));
    }
    if context.pinned.is_some() {
        whole.y.label += " (| pinned)";
    }
    parts.message = why_empty(entrants().map(|entrant| get(entrant, MISS)));

    let listed =
        entrants().map(|entrant| format!("{}, {}", entrant.in_words, formatter.say(get(entrant, MISS))));
    let summary =
        format!("Each scheme’s typical miss, least first: {}.", listed.collect::<Vec<_>>().join("; "));
    let families = [MISS, BIAS, SPREAD, SCORE, CORRELATION, FITS];
    let rows =
        entrants().map(|entrant| (entrant.title.as_str(), families.map(|family| get(entrant, family))));
    let correlation = "⟦Correlation⟧ with ⟦the truth⟧";
    let columns = ["Scheme", "Typical miss", "⟦Bias⟧", "Spread", "Mean score", correlation, "Fits"];
    let panels = if is_narrow { vec![(1.0, parts)] } else { vec![(1.6, parts), (1.0, whole)] };
    Some(Figure::beside(panels, summary).with_table(Table::keyed(&columns, rows)))
}
