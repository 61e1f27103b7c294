#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    kfold_engine::command_line()
}

// Trunk builds every target of the package, this one included.
#[cfg(target_arch = "wasm32")]
fn main() {}
