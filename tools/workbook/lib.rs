//! The workbook reader as a WebAssembly module of its own. www/table/workbook.js starts a new instance for each
//! file, so nothing is ever freed.

#![cfg(target_arch = "wasm32")]

// The source is in the main crate, which can then be packaged by itself.
#[path = "../../src/workbook/mod.rs"]
#[allow(dead_code, reason = "the page knows a workbook before it unpacks this module")]
mod workbook;

/// Makes room for the file.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// Gives the address of three numbers: where the text starts, its length, and 1 if it is a refusal.
///
/// # Safety
/// `start` must come from `reserve(length)`.
#[unsafe(no_mangle)]
unsafe extern "C" fn read(start: *const u8, length: usize) -> *const [usize; 3] {
    let outcome =
        workbook::text(unsafe { std::slice::from_raw_parts(start, length) }).map(|text| &*text.leak());
    let (Ok(text) | Err(text)) = outcome;
    Box::leak(Box::new([text.as_ptr() as usize, text.len(), usize::from(outcome.is_err())]))
}
