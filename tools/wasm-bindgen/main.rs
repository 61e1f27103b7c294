//! The part of the `wasm-bindgen` command that Trunk uses here. It builds in a fraction of the
//! full command's time, and Cargo.lock keeps it at the version of the crate.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--version") {
        println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
        return Ok(());
    }
    let option = |prefix: &str| {
        let value = arguments.iter().find_map(|argument| argument.strip_prefix(prefix));
        value.ok_or(format!("missing {prefix}"))
    };
    let input = arguments.iter().find(|argument| !argument.starts_with("--"));
    Bindgen::new()
        .input_path(input.ok_or("missing the input file")?)
        .out_name(option("--out-name=")?)
        .no_modules(true)?
        .generate(option("--out-dir=")?)?;
    Ok(())
}
