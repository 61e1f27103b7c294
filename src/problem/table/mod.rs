//! A table stands for the population: an example is one of its rows, drawn with replacement.
//!
//! An example's input is its row's number, and a hypothesis lists a prediction for every row. For
//! classes that is the chance of naming the row's own class, and y is always 1.

mod boundary;
mod choosing;
mod plane;
mod preview;

pub use choosing::Source;
pub use plane::Plane;
pub use preview::Preview;

use super::{Class, Gap, Hypothesis, Problem, ProblemKind, Sample, Shape, Stage};
use crate::random::Stream;
use crate::table::{Column, Population, Selection, Table, Task};
use std::cell::OnceCell;
use std::sync::Arc;

pub static KIND: ProblemKind = ProblemKind {
    name: "table",
    title: "Table of data",
    about: "The table stands for the whole population, so the true error rate is exact: the mean loss over all \
            its rows. Examples are rows drawn with replacement. A held-out row may therefore be in the training \
            set too, which flatters nearest neighbours and deep trees as m nears the row count.",
    read: |reader| Box::new(choosing::read(reader)),
};

pub struct Rows {
    pub source: Source,
    pub table: Arc<Table>,
    pub selection: Selection,
    pub task: Task,
    /// Made on first use: the page's main thread has no values to make them from.
    population: OnceCell<Arc<Population>>,
    plane: OnceCell<Plane>,
}

impl Rows {
    pub fn target(&self) -> &Column {
        &self.table.columns[self.selection.target]
    }

    pub fn population(&self) -> &Population {
        self.population.get_or_init(|| self.table.population(&self.selection, self.task))
    }

    pub fn plane(&self) -> &Plane {
        self.plane.get_or_init(|| Plane::new(self.population()))
    }

    fn losses<'a>(&'a self, hypothesis: &'a Hypothesis) -> impl Iterator<Item = f64> + 'a {
        let Shape::Lookup(predictions) = &hypothesis.shape else {
            unreachable!("table learners list predictions")
        };
        let population = self.population();
        predictions.iter().enumerate().map(|(row, &said)| hypothesis.loss.of(said, population.y(row)))
    }
}

impl Problem for Rows {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        let population = self.population();
        sample.resize(count, 1);
        for (x, y) in sample.x.iter_mut().zip(&mut sample.y) {
            // A table has under 2¹⁷ rows, so the product fits and the bias is below one part in 10⁸.
            let row = (((stream.bits() >> 18) * population.rows as u64) >> 46) as usize;
            (*x, *y) = (row as f64, population.y(row));
        }
    }

    fn error_rate(&self, hypothesis: &Hypothesis) -> f64 {
        self.losses(hypothesis).sum::<f64>() / self.selection.rows as f64
    }

    fn gap(&self, a: &Hypothesis, b: &Hypothesis) -> Option<Gap> {
        let (mut gap, chance) = (Gap::default(), 1.0 / self.selection.rows as f64);
        self.losses(a).zip(self.losses(b)).for_each(|(a, b)| gap.add(chance, a - b));
        Some(gap)
    }

    fn loss_scale(&self) -> f64 {
        let in_own_units = self.target().classes.is_empty() && self.task != Task::StandardisedNumbers;
        if in_own_units { self.target().deviation * self.target().deviation } else { 1.0 }
    }

    fn credit(&self) -> Option<(&'static str, &'static str)> {
        let Source::BuiltIn(source) = self.source else { return None };
        Some((source.title, source.credit))
    }

    fn stage(&self) -> Stage {
        self.plane().stage(self)
    }

    fn place(&self, x: &[f64], _: f64) -> [f64; 2] {
        self.plane().place(self.population(), x[0] as usize)
    }

    fn classes(&self, examples: &mut dyn Iterator<Item = (&[f64], f64)>) -> Vec<Class> {
        let mut classes: Vec<Class> =
            self.target().classes.iter().map(|name| (name.clone(), Vec::new())).collect();
        if !classes.is_empty() {
            examples
                .for_each(|(x, y)| classes[self.population().class(x[0] as usize)].1.push(self.place(x, y)));
        }
        classes
    }

    fn relocate(&self, x: &mut [f64], y: &mut f64, to: [f64; 2]) -> bool {
        let row = self.plane().nearest_row(self.population(), to);
        (x[0], *y) = (row as f64, self.population().y(row));
        true
    }

    /// A list of predictions says nothing between the rows, so table learners draw their own fits.
    fn sketch(&self, _: &Hypothesis) -> Vec<[f64; 2]> {
        Vec::new()
    }
}
