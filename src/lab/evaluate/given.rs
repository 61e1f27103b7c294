//! Predictions that were made elsewhere, in columns of the table.

use super::Protocol;
use super::meaning::{Because, meant_class};
use crate::table::{Column, quoted};

#[derive(Clone)]
pub enum Given {
    Numbers(usize),
    /// A column, and the class that each of its values names.
    Classes(usize, Vec<usize>),
    /// A column, the one of two classes that it is the probability of, and how that is known.
    Chance(usize, usize, Because),
    /// A column of probabilities for each class.
    Chances(Vec<usize>),
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

impl Given {
    /// `columns` is the one that is called `name`, or all that are called `name:CLASS`. `told` is the class that
    /// the scenario says a single column of probabilities is about.
    pub fn of(
        name: &str,
        columns: &[usize],
        told: Option<usize>,
        protocol: &Protocol,
    ) -> Result<Given, String> {
        let (column, classes) = (|at: usize| &protocol.table.columns[at], &protocol.classes);
        let fault = |at: usize, why: &str| Err(format!("{} {why}", quoted(&column(at).name)));
        if let Some(&at) = columns.iter().find(|&&at| column(at).has_gaps_beside(column(protocol.target))) {
            return fault(at, "has empty cells. Every row that has a target needs a prediction");
        }
        // Long names that start alike are told apart only in full.
        let whole = column(protocol.target).whole_class_names();
        let named = |column: &Column| -> Option<Vec<usize>> {
            let names = Some(column.whole_class_names()).filter(|_| !column.class_names().is_empty())?;
            names.iter().map(|name| whole.iter().position(|class| same(class, name))).collect()
        };
        match *columns {
            [at] if classes.is_empty() && column(at).holds_numbers() => Ok(Given::Numbers(at)),
            [at, ..] if classes.is_empty() => fault(at, "is not one column of numbers, as the target is"),
            [at] => match named(column(at)) {
                Some(named) => Ok(Given::Classes(at, named)),
                None if classes.len() == 2 && column(at).holds_chances() => {
                    let guess = || meant_class(column(at), column(protocol.target), classes);
                    let (class, because) = told.map_or_else(guess, |class| (class, Because::Told));
                    Ok(Given::Chance(at, class, because))
                }
                None if classes.len() == 2 => {
                    fault(at, "holds neither the target’s classes nor probabilities from 0 to 1")
                }
                None => fault(
                    at,
                    &format!(
                        "does not hold the target’s classes. For probabilities, name a column “{name}:CLASS” for each"
                    ),
                ),
            },
            _ => {
                let of_class = |(class, whole): (&String, &String)| {
                    let is_its = |&at: &usize| {
                        column(at)
                            .name
                            .split_once(':')
                            .is_some_and(|parts| same(parts.1, class) || same(parts.1, whole))
                    };
                    let found = columns.iter().copied().find(is_its).filter(|&at| column(at).holds_chances());
                    found.ok_or_else(|| {
                        format!("{} must be a column of probabilities", quoted(&format!("{name}:{class}")))
                    })
                };
                classes.iter().zip(&whole).map(of_class).collect::<Result<_, _>>().map(Given::Chances)
            }
        }
    }

    pub fn meant_class(&self) -> Option<usize> {
        if let Given::Chance(_, class, _) = self { Some(*class) } else { None }
    }

    /// Its predictions for these rows of the table, in the form of a learner's.
    pub fn predictions(&self, rows: impl Iterator<Item = usize>, protocol: &Protocol) -> Vec<f64> {
        let column = |at: usize| &protocol.table.columns[at];
        let codes = if let Given::Classes(at, _) = self { column(*at).class_codes() } else { Vec::new() };
        let output = |row: usize, class: usize| match *self {
            Given::Chance(at, meant, _) if class != meant => 1.0 - column(at).values[row],
            Given::Numbers(at) | Given::Chance(at, ..) => column(at).values[row],
            Given::Classes(_, ref named) => f64::from(named[codes[row] as usize] == class),
            Given::Chances(ref columns) => column(columns[class]).values[row],
        };
        rows.flat_map(|row| (0..protocol.classes.len().max(1)).map(move |class| output(row, class))).collect()
    }
}
