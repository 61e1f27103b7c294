//! The engine behind kfold-lab. It has no public Rust interface: use the command line, the script or the element.
//!
//! `docs/architecture.md` describes the modules. Every number must have the same digits on every platform, so the
//! engine uses only plain arithmetic, square roots and `libm`.

// The command line uses only part of the engine, so it is the wasm build that finds dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
// Tests may check libm against the standard library.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod claims;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod draw;
mod figure;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod host;
mod lab;
mod learner;
mod marking;
mod metric;
mod problem;
mod python;
mod random;
mod resample;
mod sample;
mod scenario;
mod schedule;
#[cfg(any(target_arch = "wasm32", test))]
mod session;
mod step;
mod study;
mod supplied;
mod table;
mod tally;
mod validate;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod workbook;

#[cfg(test)]
#[path = "../tests/engine/mod.rs"]
mod tests;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main as command_line;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use web::report_panics;
