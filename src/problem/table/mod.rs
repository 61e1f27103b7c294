//! A table stands for the population: an example is one of its rows.

mod boundary;
mod choosing;
mod columns;
mod plane;
mod population;
mod preview;

pub use choosing::Source;
pub use population::Population;
pub use preview::Preview;

use super::{
    Class, Domain, Gap, Groups, Hypothesis, Needs, Problem, ProblemKind, Sampling, Stage, TrueError,
};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::table::{Column, Selection, Table};
use plane::Plane;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

pub static KIND: ProblemKind = ProblemKind {
    name: "table",
    title: "Table of data",
    about: "The table stands for the whole population, so the true error is exact: the mean loss over all \
            its rows. Examples are rows drawn with replacement. A held-out row may therefore be in the training \
            set too, which flatters nearest neighbours and deep trees as m nears the row count.",
    domain: Domain::Table,
    independent: true,
    read: |reader, needs| Box::new(choosing::read(reader, needs)),
};

const ABOUT_DISTINCT: &str = "A trial draws m different rows, at most half of the table, and the truth is the mean \
                              loss on the rows that it did not draw. So this truth is itself an estimate.";

pub struct Rows {
    pub source: Source,
    pub table: Arc<Table>,
    pub selection: Selection,
    pub needs: Needs,
    /// Made on first use: the page's main thread has no values to make them from.
    population: OnceCell<Arc<Population>>,
    plane: OnceCell<Plane>,
    /// Scratch space: each row's prediction, and its loss.
    scored: RefCell<[Vec<f64>; 2]>,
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
        if self.selection.usage.order.is_some() {
            rows = crate::tally::order_of(rows.iter().map(|&row| f64::from(row)))
                .map(|place| rows[place])
                .collect();
        }
        rows
    }
}

impl Problem for Rows {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        let examples = &self.population().examples;
        if self.needs.sampling == Sampling::Distinct {
            return sample.gather(examples, &self.distinct_rows(stream, count));
        }
        sample.gather(examples, &(0..count).map(|_| stream.below(examples.len()) as u32).collect::<Vec<_>>());
        sample.groups.clear();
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
        self.true_error(hypothesis, loss, &Sample::default()).overall
    }

    /// A row counts as seen if any of its group was drawn, unless that leaves none.
    fn true_error(&self, hypothesis: &Hypothesis, loss: Loss, drawn: &Sample) -> TrueError {
        const SEEN: f64 = -1.0;
        let (population, [predictions, losses]) = (self.population(), &mut *self.scored.borrow_mut());
        hypothesis.predict(population.examples.inputs(), predictions);
        loss.of_each(predictions, &population.examples.y, losses);
        let overall = losses.iter().sum::<f64>() / losses.len() as f64;
        let mean_unseen = |losses: &[f64]| {
            let add = |(sum, count): (f64, f64), &loss: &f64| {
                (sum + loss.max(0.0), count + f64::from(loss != SEEN))
            };
            let (sum, count) = losses.iter().fold((0.0, 0.0), add);
            sum / count
        };
        drawn.origin.iter().for_each(|&row| losses[row as usize] = SEEN);
        let by_row = mean_unseen(losses);
        for members in drawn.groups.iter().map(|&group| &population.groups[group as usize]) {
            if losses[members[members.len() - 1] as usize] != SEEN {
                members.iter().for_each(|&row| losses[row as usize] = SEEN);
            }
        }
        let by_group = (!drawn.groups.is_empty()).then(|| mean_unseen(losses)).filter(|mean| !mean.is_nan());
        TrueError { overall, unseen: by_group.unwrap_or(by_row) }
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
        (self.needs.sampling == Sampling::Distinct).then_some(ABOUT_DISTINCT)
    }

    fn credit(&self) -> Option<(&'static str, &'static str)> {
        let Source::BuiltIn(source) = self.source else { return None };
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
