//! The page has no panic hook, so a panic only traps. Its messages and places are dead weight, a twentieth of the module.

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

/// The standard library's ways into a panic. In a function's name, a hash follows the crate's.
const ENTRIES: [&str; 9] = [
    "]::panicking::",
    "]::option::unwrap_failed",
    "]::option::expect_failed",
    "]::result::unwrap_failed",
    "]::slice::index::slice_index_fail",
    "]::str::slice_error_fail",
    "]::cell::panic_already",
    "]::raw_vec::handle_error",
    "]::alloc::handle_alloc_error",
];

/// Makes each one trap at once, so that wasm-opt can drop the code that builds its message.
pub fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if function.name.as_ref().is_some_and(|name| ENTRIES.iter().any(|entry| name.contains(entry))) {
            let builder = function.kind.unwrap_local_mut().builder_mut();
            let mut body = builder.func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Zeroes each `core::panic::Location` and its file's name. One is four words: the name's address and length, a line
/// and a column.
pub fn blank_locations(module: &mut Module) {
    let Some(constants) = module.data.iter().map(|data| data.id()).next() else { return };
    let data = module.data.get_mut(constants);
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else { return };
    let bytes = data.value.clone();
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte])) as usize;
    for at in (0..bytes.len().saturating_sub(15)).step_by(4) {
        let Some(start) = word(at).checked_sub(base as usize) else { continue };
        let name = start..start + word(at + 4) + 1;
        if bytes.get(name.clone()).is_some_and(|name| name.ends_with(b".rs\0") && name.is_ascii()) {
            data.value[at..at + 16].fill(0);
            data.value[name].fill(0);
        }
    }
}
