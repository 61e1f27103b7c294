//! The engine behind kfold-lab. It has no public Rust interface: use the command line, the script or the element.
//!
//! Dependencies point one way:
//! web, cli → draw → figure → claims → schedule → study → learner → problem → table, tally, random, scenario.
//!
//! Everything from `schedule` down gives the same digits on every platform, so it uses only plain
//! arithmetic, square roots and `libm`.

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod learner;
mod problem;
mod random;
mod scenario;
mod schedule;
mod study;
mod table;
mod tally;

#[cfg(test)]
#[path = "../tests/engine/mod.rs"]
mod tests;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main as command_line;
