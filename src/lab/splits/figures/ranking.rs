//! The schemes in order of their RMSE, with bias and spread apart.

use super::{fits, ink, study};
use crate::figure::prelude::*;
use crate::lab::splits::ComparedScheme;
use crate::lab::splits::names::{BIAS, CORRELATION, FITS, RMSE, SCORE, SPREAD};
use crate::lab::splits::ranking::MethodRanking;

/// The height in pixels at which a row has room for two lines of its name.
const TALL_ROW: f64 = 34.0;

/// The bias as a dot, and the spread as a band on each side of it.
fn bias_and_spread(
    method: &ComparedScheme,
    estimates: &Estimates,
    [y, half]: [f64; 2],
    ink: Ink,
) -> Vec<Mark> {
    let [bias, spread] = [BIAS, SPREAD].map(|family| estimates.get(method.quantity(family)));
    let Some((centre, reach)) = bias.position().zip(spread.position()) else { return Vec::new() };
    let (low, high) = bias.interval().unwrap_or((centre, centre));
    let tip = Formatter::noted(|formatter| {
        format!("{}\nbias {}\nspread {}", method.title, formatter.say(bias), formatter.say(spread))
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
    let (ranked, is_narrow) = (MethodRanking::of(study, context.main()?), context.is_narrow());
    let order = &ranked.order;
    let methods = || order.iter().map(|&method| &study.methods[method]);
    let get = |method: &ComparedScheme, family| estimates.get(method.quantity(family));
    let row_height = (context.height - 64.0) / order.len() as f64;
    let gap = if row_height > TALL_ROW && !is_narrow { "\n" } else { ", " };
    let name = |method: &ComparedScheme| format!("{}{gap}{}", method.title, fits(method));
    let unnamed = || Axis::rows(vec![""; order.len()]);

    let rows = if is_narrow { unnamed() } else { Axis::rows(methods().map(name)) };
    let heading = if is_narrow {
        "⟦Bias⟧ (dot) ± spread (band), and typical distance"
    } else {
        "⟦Bias⟧ (dot) ± spread (band)"
    };
    let mut parts = Panel::new(Axis::linear("Estimate − ⟦true error⟧").including(0.0), rows.label(heading));
    let total = unnamed().label("Typical distance");
    let mut whole = Panel::new(Axis::linear("√(⟦bias⟧² + spread²)").including(0.0), total);
    parts.add(Mark::upright(0.0, Ink::Ideal).size(2.0));
    for (row, (&place, method)) in order.iter().zip(methods()).enumerate() {
        let (y, ink, miss) = (row as f64, ink(study, place), get(method, RMSE));
        let half = (if is_narrow { 5.0 } else { 12.0 } / row_height).min(0.3);
        let drop = if is_narrow { 7.0 / row_height } else { 0.0 };
        parts.marks.extend(bias_and_spread(method, estimates, [y + drop, half], ink));
        if is_narrow {
            let above = |x, align, text| Mark::text([x, y], align, [0.0, -7.0], text, Ink::Text).size(12.0);
            parts.add(above(f64::MIN, Align::Left, name(method)));
            parts.add(above(f64::MAX, Align::Right, formatter.say(miss)));
        }
        whole.add(Mark::bar(row, miss, ink).bold_if(row == 0));
        let pinned = context.pinned.and_then(|pin| pin.estimates.get(method.quantity(RMSE)).position());
        whole
            .marks
            .extend(pinned.map(|x| Mark::line(vec![[x, y - 1.3 * half], [x, y + 1.3 * half]], Ink::Muted)));
    }
    if context.pinned.is_some() {
        whole.y.label += " (line: pinned run)";
    }
    parts.message = why_empty(methods().map(|method| get(method, RMSE)));

    let listed = methods().map(|method| format!("{}, {}", method.in_words, formatter.say(get(method, RMSE))));
    let summary = format!(
        "Each method’s typical distance from the true error, smallest first: {}.",
        listed.collect::<Vec<_>>().join("; ")
    );
    let families = [RMSE, BIAS, SPREAD, SCORE, CORRELATION, FITS];
    let rows = methods().map(|method| (method.title.as_str(), families.map(|family| get(method, family))));
    let correlation = "⟦Correlation⟧ with the ⟦true error⟧";
    let columns =
        ["Method", "Typical distance", "⟦Bias⟧", "Spread", "Average estimate", correlation, "Models trained"];
    let panels = if is_narrow { vec![(1.0, parts)] } else { vec![(1.6, parts), (1.0, whole)] };
    let finding = match ranked.best() {
        best if order.len() < 2 || best != order[0] => String::new(),
        best if ranked.has_clear_best() => {
            format!("Here the most accurate is {}.", ranked.method(best).in_words)
        }
        _ => "Here no single method is clearly the most accurate.".to_owned(),
    };
    Some(Figure::beside(panels, summary).with_table(Table::keyed(&columns, rows)).with_finding(finding))
}
