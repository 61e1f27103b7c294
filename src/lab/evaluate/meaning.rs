//! Which of two classes a single column of probabilities is about.

use crate::table::Column;

/// Standard errors by which the outcomes must favour a class to overrule the custom for 1, true and yes.
const DECISIVE: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Because {
    Told,
    Name,
    Outcomes,
    Custom,
}

/// The class, as a place in `classes`. `positive` has no say, so that changing it never inverts a prediction.
pub fn meant_class(column: &Column, target: &Column, classes: &[String]) -> (usize, Because) {
    let agreement = agreement(column, target, classes);
    let by_outcomes = (usize::from(agreement > 0.0), Because::Outcomes);
    let is_yes = |name: &String| ["1", "true", "yes"].contains(&name.to_lowercase().as_str());
    let suggested = named_class(column, classes).map(|class| (class, Because::Name));
    match suggested.or(classes.iter().position(is_yes).map(|class| (class, Because::Custom))) {
        // A name can mislead too: `p_not_died`, or `model_1`.
        Some(suggested) if suggested.0 == by_outcomes.0 || agreement.abs() < DECISIVE => suggested,
        _ => by_outcomes,
    }
}

/// The class whose name is in the column's, as in `p_died`. Of "paid" and "not paid", the longer match counts.
fn named_class(column: &Column, classes: &[String]) -> Option<usize> {
    let name = format!(" {} ", column.words().join(" "));
    let [first, second] = [0, 1].map(|class| {
        let words = classes[class].to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), " ");
        let words = format!(" {} ", words.trim());
        if name.contains(&words) { words.len() } else { 0 }
    });
    (first != second).then_some(usize::from(second > first))
}

/// By how many standard errors the Brier score is lower if the column is about the second class.
fn agreement(column: &Column, target: &Column, classes: &[String]) -> f64 {
    let second = if target.is_text() { 1.0 } else { classes[1].parse().unwrap_or(1.0) };
    let rows = column.excerpt.iter().zip(&target.excerpt).filter(|row| !(row.0 + row.1).is_nan());
    let gains: Vec<f64> = rows.map(|(p, &y)| if y == second { p - 0.5 } else { 0.5 - p }).collect();
    gains.iter().sum::<f64>() / crate::sample::dot(&gains, &gains).sqrt().max(f64::MIN_POSITIVE)
}
