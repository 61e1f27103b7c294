//! What nearly every figure needs.

pub use super::chart::{Align, Axis, Cell, Figure, Ink, Mark, Panel, Shape, Table, Xy};
pub use super::{Context, FigureKind, Headline, NEXT_TRIAL, Outcome, Place, Sweep, eased, stage, why_empty};
pub(crate) use crate::scenario::link_to;
pub use crate::scenario::{counted, grouped, plain};
pub use crate::schedule::Run;
pub use crate::study::Experiment;
pub use crate::tally::{Estimate, Estimates, Formatter, Quantity, Side, significant};
