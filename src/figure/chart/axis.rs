//! One side of a panel.

use crate::tally::{Estimate, Formatter};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Scale {
    #[default]
    Linear,
    /// Values of zero or less are left out.
    Log,
    /// Named rows from the top down, at 0, 1, 2 and so on. Only for y.
    Rows(Vec<String>),
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub scale: Scale,
    /// Without one, the axis fits the marks that are not loose.
    pub range: Option<(f64, f64)>,
    /// Values that a fitted range must hold.
    pub includes: Vec<f64>,
    /// Where to put ticks, if round numbers will not do. Those that would collide are dropped.
    pub ticks: Vec<f64>,
    /// What to call the ticks at 0, 1, 2 and so on, where the axis only puts things in order.
    pub names: Vec<String>,
    pub percent: bool,
    /// No ticks, grid or line. The label is still shown.
    pub bare: bool,
}

impl Axis {
    #[inline(never)]
    fn new(label: &str, scale: Scale) -> Self {
        Self { label: label.to_owned(), scale, ..Self::default() }
    }

    pub fn linear(label: &str) -> Self {
        Self::new(label, Scale::Linear)
    }

    pub fn log(label: &str) -> Self {
        Self::new(label, Scale::Log)
    }

    #[inline(never)]
    pub fn rows(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new("", Scale::Rows(names.into_iter().map(Into::into).collect()))
    }

    /// Named places from left to right, at 0, 1, 2 and so on.
    pub fn columns(label: &str, names: Vec<String>) -> Self {
        let ticks = (0..names.len()).map(|place| place as f64).collect();
        let mut axis = Self::linear(label).range(-0.5, names.len() as f64 - 0.5).ticks(ticks);
        axis.names = names;
        axis
    }

    pub fn hidden() -> Self {
        Self::linear("").bare()
    }

    /// For a swept parameter: logarithmic if its values span a wide range, with a tick at each.
    pub fn swept(label: &str, values: Vec<f64>) -> Self {
        let wide =
            values.first().zip(values.last()).is_some_and(|(&low, &high)| low > 0.0 && high > 12.0 * low);
        let mut axis = if wide { Self::log(label) } else { Self::linear(label) };
        axis.includes.clone_from(&values);
        axis.ticks(values)
    }

    pub fn label(mut self, label: &str) -> Self {
        self.label = label.to_owned();
        self
    }

    pub fn range(mut self, low: f64, high: f64) -> Self {
        self.range = Some((low, high));
        self
    }

    #[inline(never)]
    pub fn including(mut self, value: f64) -> Self {
        self.includes.push(value);
        self
    }

    pub fn ticks(mut self, ticks: Vec<f64>) -> Self {
        self.ticks = ticks;
        self
    }

    /// Shows shares as percentages.
    pub fn percent(mut self) -> Self {
        self.percent = true;
        self
    }

    /// An estimate in this axis's units.
    pub fn say(&self, formatter: &Formatter, estimate: &Estimate) -> String {
        if self.percent { formatter.percent(estimate) } else { formatter.say(estimate) }
    }

    pub fn bare(mut self) -> Self {
        self.bare = true;
        self
    }
}
