//! What a figure is made of. Positions are in the units of its data.
//!
//! In any text, `gen_cv`, `gen_i` and `gen_3` are set with subscripts.

mod axis;
mod mark;
mod table;
mod terms;

pub use axis::{Axis, Scale};
pub use mark::{Align, Dash, Ink, Mark, Shape};
pub use table::{Cell, Table};

pub type Xy = [f64; 2];

#[derive(Default)]
pub struct Figure {
    /// Each with its share of the room.
    pub panels: Vec<(f64, Panel)>,
    /// The panels stand in a row, not in a column.
    pub beside: bool,
    /// What it shows, for those who cannot see it.
    pub summary: String,
    /// The end of its caption: what this run shows, chosen by the outcome. It may be empty.
    pub finding: String,
    /// The notes on its starred numbers.
    pub caution: Option<String>,
    /// The numbers that a lesson quotes, unless a panel prints them.
    pub readouts: Vec<super::reading::Readout>,
    pub terms: terms::MarkedTerms,
    table: Option<Table>,
}

impl Figure {
    #[inline(never)]
    pub fn of(panel: Panel, summary: String) -> Self {
        Self::stacked(vec![(1.0, panel)], summary)
    }

    #[inline(never)]
    pub fn stacked(panels: Vec<(f64, Panel)>, summary: String) -> Self {
        Self { panels, summary, ..Self::default() }
    }

    /// A panel that only says why nothing is drawn in it.
    pub fn empty(panel: Panel, why: String) -> Self {
        Self::of(Panel { message: why.clone(), ..panel }, why)
    }

    pub fn beside(panels: Vec<(f64, Panel)>, summary: String) -> Self {
        Self::arranged(true, panels, summary)
    }

    /// In a row if `beside`, and otherwise in a column.
    pub fn arranged(beside: bool, panels: Vec<(f64, Panel)>, summary: String) -> Self {
        Self { beside, ..Self::stacked(panels, summary) }
    }

    /// Only a note on why the figure does not suit the scenario.
    pub fn note(why: &str) -> Self {
        Self::empty(Panel::diagram(), why.to_owned()).with_table(Table::new(&["Note"], [vec![why.into()]]))
    }

    /// Its numbers, where they are not simply those of its labelled curves, bars and points.
    #[inline(never)]
    pub fn with_table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    #[inline(never)]
    pub fn with_finding(self, finding: String) -> Self {
        Self { finding, ..self }
    }

    pub fn table(&self) -> Table {
        self.table.clone().unwrap_or_else(|| Table::of_marks(self.panels.iter().map(|panel| &panel.1)))
    }
}

#[derive(Default)]
pub struct Panel {
    pub x: Axis,
    pub y: Axis,
    /// Drawn in order.
    pub marks: Vec<Mark>,
    /// A few words at the top right.
    pub note: String,
    /// Stands in the middle, to say why little or nothing is drawn.
    pub message: String,
    /// Names lines in a legend, even where there is room beside their ends.
    pub legend: bool,
    /// A dot above or below the plot is shown as a triangle at its edge.
    pub shows_dots_beyond: bool,
}

impl Panel {
    #[inline(never)]
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, ..Self::default() }
    }

    /// A diagram on the unit square.
    #[inline(never)]
    pub fn diagram() -> Self {
        let side = || Axis::hidden().range(0.0, 1.0);
        Self::new(side(), side())
    }

    pub fn with_legend(self) -> Self {
        Self { legend: true, ..self }
    }

    /// Under all that it has so far.
    pub fn add_behind(&mut self, marks: impl IntoIterator<Item = Mark>) {
        self.marks.splice(0..0, marks);
    }

    #[inline(never)]
    pub fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }
}
