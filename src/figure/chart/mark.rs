//! One thing drawn in a panel.

use super::Xy;
use crate::tally::Estimate;

/// A colour by its role, so that a quantity looks the same in every figure and both themes.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Paper,
    Text,
    Muted,
    Rule,
    /// Blue: cross-validation.
    Fold,
    /// Orange: one holdout.
    Holdout,
    /// Green: the ideal, or the truth.
    Ideal,
    /// Purple: a bound.
    Bound,
    /// Magenta: a tighter bound.
    Tight,
    /// Red: a mistake.
    Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Estimates along x with their 95% band, or a whisker for one that stands alone.
    Curve(Vec<(f64, Estimate)>),
    Line(Vec<Xy>),
    /// A filled polygon.
    Area(Vec<Xy>),
    /// The space between a lower and an upper line, which share their x. Its label stands inside it, if it fits.
    Layer([Vec<Xy>; 2]),
    /// The label, clear above the panel's layers, with a line that leads to this point.
    Callout(Xy),
    Dots(Vec<Xy>),
    Rings(Vec<Xy>),
    /// A bar along a row, as long as the estimate, with a whisker and its value in print.
    Bar {
        row: f64,
        from: f64,
        estimate: Estimate,
    },
    /// The same with a dot for the bar, which suits a logarithmic axis.
    Point {
        row: f64,
        estimate: Estimate,
    },
    /// A filled rectangle between two corners.
    Block([Xy; 2]),
    /// A tinted box that holds the label, wrapped, with its first line in bold.
    Card([Xy; 2]),
    /// A horizontal line across the panel.
    Level(f64),
    /// A vertical line across the panel, with the label at its top.
    Upright(f64),
    Arrow([Xy; 2]),
    /// The label, moved by `offset` pixels rightwards and downwards, and kept inside the figure.
    Text {
        at: Xy,
        align: Align,
        offset: Xy,
    },
    /// Invisible: shows the label on hover.
    Tip(Xy),
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    pub ink: Ink,
    pub dash: Dash,
    /// In pixels: a line's width, a dot's radius, or the height of type.
    pub size: f64,
    pub opacity: f64,
    pub bold: bool,
    /// Words first; a second line may give the symbol.
    pub label: String,
    /// Left out when the axes are fitted.
    pub loose: bool,
}

impl Mark {
    #[inline(never)]
    pub fn new(shape: Shape, ink: Ink) -> Self {
        let size = match shape {
            Shape::Text { .. } | Shape::Card(_) => 13.0,
            Shape::Dots(_) | Shape::Rings(_) => 3.0,
            Shape::Level(_) | Shape::Upright(_) | Shape::Arrow(_) => 1.5,
            _ => 2.0,
        };
        let (dash, label) = (Dash::Solid, String::new());
        Self { shape, ink, dash, size, opacity: 1.0, bold: false, label, loose: false }
    }

    pub fn curve(points: Vec<(f64, Estimate)>, ink: Ink) -> Self {
        Self::new(Shape::Curve(points), ink)
    }

    #[inline(never)]
    pub fn line(points: Vec<Xy>, ink: Ink) -> Self {
        Self::new(Shape::Line(points), ink)
    }

    pub fn layer(lower: Vec<Xy>, upper: Vec<Xy>, ink: Ink) -> Self {
        Self::new(Shape::Layer([lower, upper]), ink).loose()
    }

    #[inline(never)]
    pub fn dots(points: Vec<Xy>, ink: Ink) -> Self {
        Self::new(Shape::Dots(points), ink)
    }

    pub fn rings(points: Vec<Xy>, ink: Ink) -> Self {
        Self::new(Shape::Rings(points), ink)
    }

    pub fn block(a: Xy, b: Xy, ink: Ink) -> Self {
        Self::new(Shape::Block([a, b]), ink)
    }

    pub fn card(a: Xy, b: Xy, text: impl Into<String>, ink: Ink) -> Self {
        Self::new(Shape::Card([a, b]), ink).label(text)
    }

    #[inline(never)]
    pub fn bar(row: usize, estimate: &Estimate, ink: Ink) -> Self {
        Self::new(Shape::Bar { row: row as f64, from: 0.0, estimate: estimate.clone() }, ink)
    }

    pub fn point(row: usize, estimate: &Estimate, ink: Ink) -> Self {
        Self::new(Shape::Point { row: row as f64, estimate: estimate.clone() }, ink)
    }

    pub fn level(y: f64, ink: Ink) -> Self {
        Self::new(Shape::Level(y), ink)
    }

    pub fn upright(x: f64, ink: Ink) -> Self {
        Self::new(Shape::Upright(x), ink)
    }

    #[inline(never)]
    pub fn text(at: Xy, align: Align, offset: Xy, text: impl Into<String>, ink: Ink) -> Self {
        Self::new(Shape::Text { at, align, offset }, ink).label(text).loose()
    }

    pub fn tip(at: Xy, text: String) -> Self {
        Self::new(Shape::Tip(at), Ink::Text).label(text).loose()
    }

    #[inline(never)]
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub fn dashed(mut self) -> Self {
        self.dash = Dash::Dashed;
        self
    }

    pub fn dotted(mut self) -> Self {
        self.dash = Dash::Dotted;
        self
    }

    pub fn size(mut self, size: f64) -> Self {
        self.size = size;
        self
    }

    pub fn opacity(mut self, opacity: f64) -> Self {
        self.opacity = opacity;
        self
    }

    /// Bold type, or a curve that shows each of its points.
    pub fn bold(self) -> Self {
        self.bold_if(true)
    }

    pub fn bold_if(mut self, bold: bool) -> Self {
        self.bold = bold;
        self
    }

    pub fn loose(mut self) -> Self {
        self.loose = true;
        self
    }

    /// The estimate whose value is printed beside it.
    pub fn printed(&self) -> Option<&Estimate> {
        let (Shape::Bar { estimate, .. } | Shape::Point { estimate, .. }) = &self.shape else { return None };
        Some(estimate)
    }

    /// Whether it is a curve that shows a point whose standard error is in doubt.
    pub fn has_hollow_point(&self) -> bool {
        let Shape::Curve(points) = &self.shape else { return false };
        self.bold && points.iter().any(|(_, it)| it.position().is_some() && it.remark().is_some())
    }

    /// The label on one line.
    pub fn name(&self) -> String {
        self.label.replace('\n', ", ")
    }
}
