//! A table stands for the population: an example is one of its rows.

pub mod boundary;
mod choosing;
mod columns;
mod plane;
mod population;
mod preview;

pub use choosing::{DISTINCT, REPLACEMENT, TableSource};
pub use population::Population;
pub use preview::Preview;

use super::{
    Class, Domain, Gap, Groups, Hypothesis, Needs, Problem, ProblemKind, Sampling, Stage, TrueError,
};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::{Sample, mean};
use crate::table::{Column, Selection, Table};
use plane::Plane;
use std::cell::OnceCell;
use std::sync::Arc;

pub static KIND: ProblemKind = ProblemKind {
    name: "table",
    title: "Table of data",
    about: "A trial draws its rows without replacement, and uses at most half of the table. The true error is the \
            mean loss on the rows that the trial did not draw, so it is itself an estimate.",
    domain: Domain::Table,
    independent: true,
    keys: |form, needs| Box::new(Rows::keys(form, needs)),
};

const ABOUT_CORRECTED: &str = "A trial draws its rows without replacement, and uses at most half of the table. The \
               true error is the mean loss on the rows that the trial did not draw, so it is itself an estimate. \
               That estimate adds some variance of its own, which would make variances too high and coverages too \
               low. The numbers and plots are corrected for this.";
const ABOUT_REPLACEMENT: &str = "The table is taken as the whole population: rows are drawn with replacement, and the \
                                 true error is the mean loss over all the rows. A held-out row can therefore be in the \
                                 training set too, which makes nearest neighbours, trees and forests look too good.";

pub struct Rows {
    pub source: TableSource,
    pub table: Arc<Table>,
    pub selection: Selection,
    pub needs: Needs,
    pub with_replacement: bool,
    /// Made on first use: the page's main thread has no values to make them from.
    population: OnceCell<Arc<Population>>,
    plane: OnceCell<Plane>,
}

impl Rows {
    pub fn target(&self) -> &Column {
        &self.table.columns[self.selection.target]
    }

    pub fn population(&self) -> &Arc<Population> {
        self.population
            .get_or_init(|| Population::shared(&self.table, &self.selection, self.needs.standardised_target))
    }

    fn plane(&self) -> &Plane {
        self.plane.get_or_init(|| Plane::new(self.population()))
    }

    /// Whole groups if there are any, but for the last. They keep the table's order, which is that of time.
    fn distinct_rows(&self, stream: &mut Stream, count: usize) -> Vec<u32> {
        let Population { examples, groups, .. } = &**self.population();
        let is_independent = self.needs.sampling == Sampling::Independent;
        let groups = if is_independent { &[] } else { &groups[..] };
        let (mut units, mut rows): (Vec<u32>, _) =
            ((0..if groups.is_empty() { examples.len() } else { groups.len() } as u32).collect(), Vec::new());
        for place in (0..units.len()).take(count) {
            stream.shuffle(&mut units[place..], 1);
            rows.extend(groups.get(units[place] as usize).map_or(&units[place..=place], Vec::as_slice));
            if rows.len() >= count {
                break;
            }
        }
        rows.truncate(count);
        if self.is_ordered() && !is_independent {
            rows = crate::tally::order_of(rows.iter().map(|&row| f64::from(row)))
                .map(|place| rows[place])
                .collect();
        }
        rows
    }

    fn gather(&self, rows: &[u32], sample: &mut Sample) {
        sample.gather(&self.population().examples, rows);
        if self.needs.sampling == Sampling::Independent {
            sample.groups.clear();
        }
    }

    /// A row counts as drawn if any of its group was, unless that leaves none.
    fn undrawn_rows(&self, drawn: &Sample) -> Vec<u32> {
        let Population { examples, groups, .. } = &**self.population();
        let mut is_left = vec![true; examples.len()];
        let listed =
            |is_left: &[bool]| (0..is_left.len() as u32).filter(|&row| is_left[row as usize]).collect();
        drawn.origin.iter().for_each(|&row| is_left[row as usize] = false);
        let by_row: Vec<u32> = listed(&is_left);
        if drawn.groups.is_empty() {
            return by_row;
        }
        let mut is_group_drawn = vec![false; groups.len()];
        drawn.groups.iter().for_each(|&group| is_group_drawn[group as usize] = true);
        is_left
            .iter_mut()
            .zip(&examples.groups)
            .for_each(|(left, &group)| *left = !is_group_drawn[group as usize]);
        if is_left.contains(&true) { listed(&is_left) } else { by_row }
    }
}

impl Problem for Rows {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        let rows = if self.with_replacement {
            (0..count).map(|_| stream.below(self.selection.rows) as u32).collect()
        } else {
            self.distinct_rows(stream, count)
        };
        self.gather(&rows, sample);
    }

    fn draw_cost(&self) -> f64 {
        10.0 + self.width() as f64
    }

    fn width(&self) -> usize {
        self.selection.inputs
    }

    fn classes(&self) -> usize {
        self.selection.classes
    }

    fn rows(&self) -> Option<usize> {
        Some(self.selection.rows)
    }

    /// A trial may draw the largest groups first.
    fn groups(&self, examples: usize) -> Option<Groups> {
        let sizes = &self.table.columns[self.selection.usage.group?].largest_counts;
        let size = |place: usize| sizes.get(place).or(sizes.last()).copied().unwrap_or(1);
        let (mut fewest, mut drawn) = (0, 0);
        while drawn < examples {
            (fewest, drawn) = (fewest + 1, drawn + size(fewest));
        }
        Some(Groups { fewest, largest: size(0) })
    }

    fn is_ordered(&self) -> bool {
        self.selection.usage.order.is_some()
    }

    fn error_rate(&self, hypothesis: &Hypothesis, loss: Loss) -> f64 {
        mean(&hypothesis.losses(&self.population().examples, loss))
    }

    fn true_error(&self, hypothesis: &Hypothesis, loss: Loss, drawn: &Sample) -> TrueError {
        if let Some(undrawn) = self.undrawn(drawn) {
            return TrueError::of_losses(&hypothesis.losses(&undrawn, loss));
        }
        let (losses, left) = (hypothesis.losses(&self.population().examples, loss), self.undrawn_rows(drawn));
        let unseen = left.iter().map(|&row| losses[row as usize]).sum::<f64>() / left.len() as f64;
        TrueError { unseen, ..TrueError::exactly(mean(&losses)) }
    }

    fn undrawn(&self, drawn: &Sample) -> Option<Sample> {
        self.estimates_truth().then(|| {
            let mut undrawn = Sample::default();
            self.gather(&self.undrawn_rows(drawn), &mut undrawn);
            undrawn
        })
    }

    fn integration_points(&self) -> Option<Sample> {
        Some(self.population().examples.clone())
    }

    fn estimates_truth(&self) -> bool {
        !self.with_replacement
    }

    fn gap(&self, a: &Hypothesis, b: &Hypothesis, loss: Loss) -> Option<Gap> {
        let examples = &self.population().examples;
        Some(Gap::between(&a.losses(examples, loss), &b.losses(examples, loss)))
    }

    fn loss_scale(&self) -> f64 {
        let in_own_units = self.classes() == 0 && !self.needs.standardised_target;
        if in_own_units { self.target().deviation * self.target().deviation } else { 1.0 }
    }

    fn about(&self) -> Option<&'static str> {
        let about = if self.with_replacement { ABOUT_REPLACEMENT } else { ABOUT_CORRECTED };
        (self.needs.sampling == Sampling::Independent).then_some(about)
    }

    fn credit(&self) -> Option<(&'static str, &'static str)> {
        let TableSource::BuiltIn(source) = self.source else { return None };
        Some((source.title, source.credit))
    }

    fn stage(&self) -> Stage {
        self.plane().stage(self)
    }

    fn place(&self, sample: &Sample, index: usize) -> [f64; 2] {
        self.plane().place(self.population(), sample.origin[index] as usize)
    }

    fn by_class(&self, sample: &Sample, examples: &mut dyn Iterator<Item = usize>) -> Vec<Class> {
        let names = self.target().class_names().into_iter().take(self.classes());
        let mut classes: Vec<Class> = names.map(|name| (name, Vec::new())).collect();
        if !classes.is_empty() {
            examples.for_each(|index| classes[sample.y[index] as usize].1.push(self.place(sample, index)));
        }
        classes
    }

    fn relocate(&self, sample: &mut Sample, to: [f64; 2]) {
        sample.set(0, &self.population().examples, self.plane().nearest_row(self.population(), to));
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        self.plane().sketch(self.population(), hypothesis)
    }
}
