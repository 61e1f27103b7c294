//! The true error split into noise, bias² and variance, and the fits from which those come.

use super::{
    BIAS, Measurements, TRUTH, VARIANCE, add_heading, candidates_axis, capitalised, ceiling, is_in_a_row,
    note, study,
};
use crate::figure::prelude::*;
use crate::lab::tuning::bias_variance::{first_fits, mean_fit};
use crate::lab::tuning::names;
use crate::metric::Loss;
use crate::tally::argmin;

/// About so many points make a smooth line.
const POINTS: usize = 120;
/// The steps in which a layer darkens towards its top.
const SHADES: usize = 10;

/// A line through heights at 0, 1, 2 and so on, which never overshoots: between two of them it only rises or only falls.
fn smooth(heights: &[f64]) -> Vec<Xy> {
    let last = heights.len() - 1;
    if last == 0 {
        return (0..=POINTS).map(|at| [at as f64 / POINTS as f64 - 0.5, heights[0]]).collect();
    }
    let rise = |from: usize| heights[from.min(last - 1) + 1] - heights[from.min(last - 1)];
    let slope = |at: usize| match [rise(at.saturating_sub(1)), rise(at)] {
        [before, after] if before * after > 0.0 => 2.0 * before * after / (before + after),
        _ => 0.0,
    };
    let steps = POINTS.div_ceil(last);
    let point = |step: usize| {
        let (x, from) = (step as f64 / steps as f64, (step / steps).min(last - 1));
        let (t, rest) = (x - from as f64, 1.0 - (x - from as f64));
        let bend = t * rest * (rest * slope(from) - t * slope(from + 1));
        [x, heights[from] + t * t * (3.0 - 2.0 * t) * rise(from) + bend]
    };
    (0..=steps * last).map(point).collect()
}

fn add_layer(panel: &mut Panel, [lower, upper]: [&[Xy]; 2], ink: Ink, shades: usize, label: &str) {
    let from = |share: f64, ink| {
        let between = |(&[x, low], high): (&Xy, &Xy)| [x, low + share * (high[1] - low)];
        Mark::layer(lower.iter().zip(upper).map(between).collect(), upper.to_vec(), ink)
    };
    // Paper hides the grid behind the layer.
    panel.add(from(0.0, Ink::Paper));
    panel.marks.extend(
        (1..=shades).map(|shade| from((shade as f64 / (shades + 1) as f64).sqrt(), ink).opacity(0.03)),
    );
    let is_there = lower.iter().zip(upper).any(|(lower, upper)| upper[1] > lower[1]);
    panel.add(from(0.0, ink).opacity(if shades == 0 { 0.12 } else { 0.15 }).label(if is_there {
        label
    } else {
        ""
    }));
}

/// Each candidate's true squared error, and the place of the lowest.
fn squared_errors(context: &Context, measured: &Measurements, noise: &Estimate) -> (Vec<Estimate>, usize) {
    let total = |(_, it): &(f64, Estimates)| match study(context).loss() {
        Loss::Squared => it.get(names::TRUE).clone(),
        _ => noise.plus(it.get(names::BIAS2)).plus(it.get(names::VARIANCE)),
    };
    let totals: Vec<_> = measured.0.iter().map(total).collect();
    let best = argmin(totals.iter().map(|it| it.position().unwrap_or(f64::MAX)));
    (totals, best)
}

fn parts(formatter: &Formatter, candidate: &Estimates) -> String {
    let [bias, variance] = [names::BIAS2, names::VARIANCE].map(|name| formatter.say(candidate.get(name)));
    format!("bias² {bias}, variance {variance}")
}

pub fn stack(context: &Context) -> Option<Figure> {
    let (study, run, measured) = (study(context), context.main()?, Measurements::of(context)?);
    let (noise, formatter) = (run.estimates().get(names::NOISE_FLOOR), &context.formatter);
    let Some(floor) = noise.position() else {
        return note(
            "Bias and variance can be measured only on a curve or a linear problem, where the true function is known.",
        );
    };
    let (totals, best) = squared_errors(context, &measured, noise);
    let Some(biases) = measured.heights(names::BIAS2) else {
        return note("Bias and variance need at least two trials.");
    };
    let heights: Vec<f64> = totals.iter().map(Estimate::position).collect::<Option<_>>()?;
    let (top, last) = (smooth(&heights), heights.len() - 1);
    let mut middle = smooth(&biases.iter().map(|bias| floor + bias.max(0.0)).collect::<Vec<_>>());
    middle.iter_mut().zip(&top).for_each(|(middle, top)| middle[1] = middle[1].min(top[1]));
    let level = |y: f64| top.iter().map(|point| [point[0], y]).collect::<Vec<Xy>>();

    let highest = ceiling(&heights, heights.iter().copied().fold(0.0, f64::max));
    let (left, right) = (top[0][0], top[top.len() - 1][0]);
    let y = Axis::linear("⟦Mean squared error⟧").including(0.0).including(highest.max(1.4 * heights[best]));
    let margin = 0.012 * (right - left);
    let mut panel = Panel::new(candidates_axis(study).range(left - margin, right + margin), y);
    add_layer(&mut panel, [&level(0.0), &level(floor)], Ink::Muted, 0, "Noise variance\nirreducible error");
    add_layer(&mut panel, [&level(floor), &middle], BIAS, SHADES, "⟦Bias²⟧\n⟦underfitting⟧");
    add_layer(&mut panel, [&middle, &top], VARIANCE, SHADES, "⟦Variance|bias-variance⟧\n⟦overfitting⟧");
    panel.add(Mark::line(middle, BIAS).size(1.6).loose());
    panel.add(Mark::line(level(floor), Ink::Muted).size(1.0).loose());
    panel.add(Mark::line(top, TRUTH).size(3.0).loose());
    for (place, total) in totals.iter().enumerate() {
        let at = [place as f64, heights[place]];
        if place == best || context.width > 12.0 * last as f64 {
            let size = if place == best { 5.0 } else { 2.0 };
            panel.add(Mark::dots(vec![at], Ink::Paper).size(size + 2.8).loose());
            panel.add(Mark::curve(vec![(at[0], total.clone())], TRUTH).size(size).loose());
        }
        let tip = |formatter: &Formatter| {
            let (name, parts) = (capitalised(&study.name_of(place)), parts(formatter, &measured.0[place].1));
            format!("{name}: true error {}\n{parts}", formatter.say(total))
        };
        panel.add(Mark::tip(at, Formatter::noted(tip)));
    }

    let (name, lowest) = (study.name_of(best), Shape::Callout([best as f64, heights[best]]));
    panel.add(
        Mark::new(lowest, TRUTH)
            .label(format!("⟦True error⟧\n{} {name}", if last > 0 { "lowest at" } else { "at" })),
    );

    let finding = format!(
        "At {name} the true error is {}: noise variance {}, {}.",
        formatter.say(&totals[best]),
        formatter.say(noise),
        parts(formatter, &measured.0[best].1)
    );
    let row = |((value, it), total): (&(f64, Estimates), &Estimate)| {
        (*value, [noise, it.get(names::BIAS2), it.get(names::VARIANCE), total].map(Cell::from))
    };
    let columns = [&study.grid.param.label, "Noise", "Bias²", "Variance", "True squared error"];
    let table = Table::keyed(&columns, measured.0.iter().zip(&totals).map(row));
    let summary = format!("The ⟦true error⟧ is lowest at {name}.");
    Some(Figure::of(panel, summary).with_finding(finding).with_table(table))
}

pub fn fits(context: &Context) -> Option<Figure> {
    let (study, run, measured) = (study(context), context.main()?, Measurements::of(context)?);
    if !study.is_on_curve() {
        return note("The fits can be drawn only when the problem is a curve.");
    }
    let (problem, stage, last) = (&*study.problem, study.problem.stage(), measured.0.len() - 1);
    let best = squared_errors(context, &measured, run.estimates().get(names::NOISE_FLOOR)).1;
    let mut places = vec![0, if best == 0 || best == last { last / 2 } else { best }, last];
    places.dedup();
    let is_wide = is_in_a_row(context);
    // In pixels. The labels beside one plot take some room.
    let (labels, columns) = (90.0, if is_wide { places.len() as f64 } else { 1.0 });
    let width = (context.width - labels) / columns;
    let (mut panels, mut summary, mut table) = (Vec::new(), Vec::new(), Table::default());
    for &place in &places {
        let role = match place {
            _ if last == 0 => "",
            _ if place == best => ": lowest ⟦true error⟧",
            0 => ": the simplest",
            _ if place == last => ": the most flexible",
            _ => "",
        };
        let (name, candidate) = (capitalised(&study.name_of(place)), &measured.0[place].1);
        summary.push(format!("{name}: {}.", parts(&context.formatter, candidate)));
        // Blank lines make room for the numbers.
        let x =
            Axis::linear(if is_wide { "\n\n" } else { " " }).range(stage.x_range.0, stage.x_range.1).bare();
        let mut panel = Panel::new(x, Axis::hidden().range(stage.y_range.0, stage.y_range.1));
        add_heading(&mut panel, format!("{name}{role}"));
        for (line, (quantity, ink)) in
            [(names::BIAS2, BIAS), (names::VARIANCE, VARIANCE)].into_iter().enumerate()
        {
            let text = format!("{} = {}", quantity.label(), context.formatter.say(candidate.get(quantity)));
            let (x, align, down) = match (is_wide, line) {
                (false, 0) => (f64::MIN, Align::Left, 12.0),
                (false, _) => (f64::MAX, Align::Right, 12.0),
                _ => (0.0, Align::Centre, 12.0 + 18.0 * line as f64),
            };
            // On a phone the line also runs under the labels.
            let aside = if line == 1 && context.is_narrow() { labels } else { 0.0 };
            panel.add(Mark::text([x, f64::MIN], align, [aside, down], text, ink));
        }
        let is_labelled = place == places[if is_wide { places.len() - 1 } else { 0 }];
        let label = |text| if is_labelled { text } else { "" };
        let mean = mean_fit(problem, run.tally(), place);
        let truth = mean.iter().map(|&[x, _]| [x, problem.target(&[x]).unwrap_or(0.0)]).collect();
        panel.add(Mark::layer(truth, mean.clone(), BIAS).opacity(0.16));
        let line = |fit| Mark::line(fit, VARIANCE).size(1.1).opacity(0.3).label(label("Single fits"));
        panel.marks.extend(first_fits(problem, run.tally(), place, last + 1).into_iter().map(line));
        panel.add(Mark::line(mean.clone(), Ink::Paper).size(5.5).opacity(0.7));
        panel.add(Mark::line(mean.clone(), BIAS).size(3.0).label(label("Mean fit")));
        panel.add(Mark::line(stage.truth.clone(), TRUTH).size(2.2).dashed().label(label("True curve")));
        panels.push((if is_wide && is_labelled { 1.0 + labels / width } else { 1.0 }, panel));
        if place == 0 {
            table = Table::of_numbers(["x"], mean.iter().map(|point| [point[0]]));
        }
        table.columns.push(format!("Mean fit, {}", study.name_of(place)));
        table.rows.iter_mut().zip(mean).for_each(|(row, point)| row.push(point[1].into()));
    }
    Some(Figure::arranged(is_wide, panels, summary.join(" ")).with_table(table))
}
