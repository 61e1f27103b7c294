#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    kfold_engine::command_line(std::env::args_os().collect(), None).into()
}

// The page's module is this program, which passes on the library's exports. Cargo would not optimise a
// library of two crate types as a whole. `main` runs when the module starts, on the page and in each worker.
#[cfg(target_arch = "wasm32")]
fn main() {
    kfold_engine::report_panics();
}
