#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    kfold_engine::command_line()
}

// The page's module is this program, which only passes on the library's exports. Cargo would not optimise a
// library of two crate types as a whole.
#[cfg(target_arch = "wasm32")]
fn main() {
    use kfold_engine as _;
}
