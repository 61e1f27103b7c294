//! A histogram as marks and as a table.

use super::chart::{Ink, Mark, Shape, Table, Xy};
pub use crate::tally::histogram::{Histogram, reach};

impl Histogram {
    /// A tint under a stepped outline.
    pub fn marks(&self, ink: Ink, label: &str) -> [Mark; 2] {
        let step = |(bin, &count): (usize, &f64)| {
            [-0.5, 0.5].map(|side| [self.centre(bin) + side * self.bin_width(), count])
        };
        let steps = self.counts.iter().enumerate().flat_map(step);
        let outline: Vec<Xy> = [[self.middle - self.reach, 0.0]]
            .into_iter()
            .chain(steps)
            .chain([[self.middle + self.reach, 0.0]])
            .collect();
        [
            Mark::new(Shape::Area(outline.clone()), ink).opacity(0.35).label(label),
            Mark::line(outline, ink).size(1.2),
        ]
    }

    /// The centre of each bin, and then each histogram's count in it.
    pub fn table(columns: &[&str], histograms: &[Self]) -> Table {
        let row = |bin| (histograms[0].centre(bin), histograms.iter().map(move |it| it.counts[bin]));
        Table::keyed(columns, (0..histograms[0].counts.len()).map(row))
    }
}
