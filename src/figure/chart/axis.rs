//! One side of a panel.

#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    Linear,
    /// Values of zero or less are left out.
    Log,
    /// Named rows from the top down, at 0, 1, 2 and so on. Only for y.
    Rows(Vec<String>),
}

#[derive(Clone, Debug)]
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
    pub fn linear(label: &str) -> Self {
        let (includes, ticks, names) = Default::default();
        let label = label.to_owned();
        Self { label, scale: Scale::Linear, range: None, includes, ticks, names, percent: false, bare: false }
    }

    pub fn log(label: &str) -> Self {
        Self { scale: Scale::Log, ..Self::linear(label) }
    }

    pub fn rows(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { scale: Scale::Rows(names.into_iter().map(Into::into).collect()), ..Self::linear("") }
    }

    /// Named places from left to right, at 0, 1, 2 and so on.
    pub fn columns(label: &str, names: Vec<String>) -> Self {
        let ticks = (0..names.len()).map(|place| place as f64).collect();
        Self { range: Some((-0.5, names.len() as f64 - 0.5)), ticks, names, ..Self::linear(label) }
    }

    pub fn hidden() -> Self {
        Self::linear("").bare()
    }

    /// For a swept parameter: logarithmic if its values span a wide range, with a tick at each.
    pub fn swept(label: &str, values: Vec<f64>) -> Self {
        let wide =
            values.first().zip(values.last()).is_some_and(|(&low, &high)| low > 0.0 && high > 12.0 * low);
        let axis = if wide { Self::log(label) } else { Self::linear(label) };
        Self { includes: values.clone(), ..axis }.ticks(values)
    }

    pub fn range(self, low: f64, high: f64) -> Self {
        Self { range: Some((low, high)), ..self }
    }

    pub fn including(mut self, value: f64) -> Self {
        self.includes.push(value);
        self
    }

    pub fn ticks(self, ticks: Vec<f64>) -> Self {
        Self { ticks, ..self }
    }

    /// Shows shares as percentages.
    pub fn percent(self) -> Self {
        Self { percent: true, ..self }
    }

    pub fn bare(self) -> Self {
        Self { bare: true, ..self }
    }
}
