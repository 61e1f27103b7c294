//! Tables: reading a file into typed columns, and choosing the target and the features.

mod ambiguity;
mod amount;
mod built_in;
mod cell;
mod column;
mod dates;
mod findings;
mod names;
mod parse;
mod reading;
mod saved;
mod selection;
mod target;
mod text;
mod typed;
mod usage;
mod write;

pub use ambiguity::Ambiguity;
pub use built_in::{BUILT_IN, BuiltIn, Generation};
pub use column::{Column, Kind};
pub use findings::{Finding, Prediction};
#[cfg(test)]
pub use parse::read;
#[cfg(not(target_arch = "wasm32"))]
pub use parse::{MOST_BYTES, decode, file_text};
pub use parse::{check_size, read_for};
pub use reading::Reading;
pub use selection::{MOST_CELLS, Selection};
pub use text::{listing, quoted, shortened};
pub use typed::{Table, split_key};
pub use usage::Usage;
pub use write::{csv, escaped};
