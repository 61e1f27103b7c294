//! The values to try for one of a learner's hyperparameters.

use crate::scenario::{Flexibility, Form, OwnedParam, Param, listed_numbers, must_be, plain};
use crate::tally::sort_numbers;

const MOST_VALUES: usize = 200;

#[derive(Clone)]
pub struct Grid {
    pub param: OwnedParam,
    /// The simplest first.
    pub values: Vec<f64>,
}

/// An end of a grid that the parameter allows to move.
pub struct Edge {
    /// "smallest" or "largest".
    pub end: &'static str,
    pub value: f64,
    /// The next value to try.
    pub beyond: f64,
}

impl Edge {
    pub fn of(param: &OwnedParam, values: &[f64]) -> Vec<Edge> {
        let (least, most) =
            values.iter().fold((f64::MAX, 0.0), |(least, most), &it| (it.min(least), it.max(most)));
        let step = if param.whole { 2.0 } else { 10.0 };
        let edge = |(end, value, beyond): (&'static str, f64, f64)| {
            // Dividing by ten leaves stray digits.
            let beyond = if param.whole { beyond.floor() } else { format!("{beyond:.5e}").parse().ok()? };
            Some(Edge { end, value, beyond: beyond.clamp(param.min, param.max) })
                .filter(|it| it.beyond != value)
        };
        let ends = [("smallest", least, least / step), ("largest", most, most * step)];
        ends.into_iter().filter(|_| least < most).filter_map(edge).collect()
    }
}

impl Grid {
    /// Declares `list`, which is `params::VALUES`. After a mistake, the values that were allowed are kept.
    pub fn keys(form: &mut Form, list: Param, param: OwnedParam) -> Self {
        let mut values = Vec::new();
        form.parsed(list, |typed| {
            let unclear =
                || must_be("a list whose commas only separate numbers, such as 0.01, 0.1, 1000", typed);
            let words = listed_numbers(typed, param.whole).ok_or_else(unclear)?;
            let parsed = || words.iter().map(|word| param.parse(word));
            values.extend(parsed().flatten());
            sort_numbers(&mut values);
            values.dedup();
            let too_many = values.len() > MOST_VALUES;
            values.retain(|_| !too_many);
            match parsed().find_map(Result::err) {
                Some((complaint, _)) => Err(format!("must be a list, where {} {complaint}", param.key)),
                None if values.is_empty() => {
                    Err(must_be(&format!("a list of 1 to {MOST_VALUES} numbers, with commas"), typed))
                }
                None => Ok(()),
            }
        });
        if values.is_empty() {
            let usual = if param.candidates.is_empty() { &param.sweep } else { &param.candidates };
            values.extend(usual.iter().filter(|&&value| param.allows(value)));
            sort_numbers(&mut values);
        }
        if values.is_empty() {
            values.push(param.default.min(param.max).max(param.min));
        }
        form.record_text(list, &values.iter().map(|&value| plain(value)).collect::<Vec<_>>().join(","));
        match param.flexibility {
            Flexibility::Falls => values.reverse(),
            Flexibility::RisesWithZeroLast if values[0] == 0.0 => values.rotate_left(1),
            _ => {}
        }
        Self { param, values }
    }
}
