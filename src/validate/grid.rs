//! The values to try for one of a learner's parameters. The learner's own reader says what it has and allows.

use crate::learner::{Learner, LearnerKind, Scope};
use crate::scenario::{Flexibility, Input, Param, Query, Reader, Scenario, listed_numbers, plain};
use crate::tally::sort_numbers;

const MOST_VALUES: usize = 200;

#[derive(Clone)]
pub struct Grid {
    pub param: Param,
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
    pub fn of(param: Param, values: &[f64]) -> Vec<Edge> {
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

/// What a learner makes of these keys.
fn reading(kind: &LearnerKind, scope: Scope, keys: &Query) -> Scenario {
    let mut reader = Reader::new(keys);
    (kind.read)(&mut reader, scope);
    reader.scenario
}

impl Grid {
    /// The numeric parameters that a learner reads, given its other keys.
    pub fn tunable(kind: &LearnerKind, scope: Scope, keys: &Query) -> Vec<Param> {
        let entries = reading(kind, scope, keys).entries.into_iter();
        entries.filter(|entry| matches!(entry.input, Input::Number)).map(|entry| entry.param).collect()
    }

    /// Reads `list`, which is `params::VALUES`, for one of those. After a mistake, the values that were sound go on.
    pub fn read(reader: &mut Reader, list: Param, param: Param) -> Self {
        let checked = |word: &str| {
            let query = Query::from_pairs([(param.key, word)]);
            let mut reader = Reader::new(&query);
            let value = reader.number(param);
            reader.scenario.refusal().map_or(Ok(value), Err)
        };
        let (mut values, mut fault) = (Vec::new(), None);
        let typed = reader.typed(list.key).map(|typed| listed_numbers(typed, param.whole));
        for word in typed.iter().flatten().flatten() {
            match checked(word) {
                Ok(value) => values.push(value),
                Err(why) => fault = fault.or(Some(why)),
            }
        }
        sort_numbers(&mut values);
        values.dedup();
        match (typed, fault) {
            (Some(None), _) => {
                reader
                    .refuse_value(list, "a list whose commas only separate numbers, such as 0.01, 0.1, 1000");
            }
            (_, Some(why)) => reader.refuse(list, format!("{} must be a list, where {why}", list.key)),
            (Some(_), _) if !(1..=MOST_VALUES).contains(&values.len()) => {
                reader.refuse_value(list, &format!("a list of 1 to {MOST_VALUES} numbers, with commas"));
                values.clear();
            }
            _ => {}
        }
        values.truncate(MOST_VALUES);
        if values.is_empty() {
            let usual = if param.candidates.is_empty() { param.sweep } else { param.candidates };
            values.extend(usual.iter().filter(|value| (param.min..=param.max).contains(value)));
        }
        if values.is_empty() {
            values.push(param.default.min(param.max).max(param.min));
        }
        let spelling: Vec<String> = values.iter().map(|&value| plain(value)).collect();
        reader.record(list, spelling.join(","), Input::Text(Vec::new()), false);
        match param.flexibility {
            Flexibility::Falls => values.reverse(),
            Flexibility::RisesWithZeroLast if values[0] == 0.0 => values.rotate_left(1),
            _ => {}
        }
        Self { param, values }
    }

    /// The learner with one of the values, and otherwise with `keys`.
    pub fn learner(&self, index: usize, kind: &LearnerKind, scope: Scope, keys: &Query) -> Box<dyn Learner> {
        (kind.read)(&mut Reader::new(&keys.clone().with(self.param.key, &plain(self.values[index]))), scope)
    }
}
