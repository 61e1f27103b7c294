//! The standard library's allocator, with less code at each of the thousands of places that call it. Freeing takes no
//! size, and running out of memory ends the program here, so that no caller tests for it.

use dlmalloc::Dlmalloc;
use std::alloc::{GlobalAlloc, Layout, handle_alloc_error};
use std::cell::UnsafeCell;
use std::ptr::NonNull;

struct Allocator(UnsafeCell<Dlmalloc>);

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(UnsafeCell::new(Dlmalloc::new()));

// SAFETY: an instance of the module has one thread, and shares no memory.
unsafe impl Sync for Allocator {}

#[inline(never)]
fn allocate(layout: Layout, ask: impl FnOnce(&mut Dlmalloc, Layout) -> *mut u8) -> NonNull<u8> {
    // SAFETY: `Dlmalloc` never calls the global allocator, so this is the only reference.
    NonNull::new(ask(unsafe { &mut *ALLOCATOR.0.get() }, layout))
        .unwrap_or_else(|| handle_alloc_error(layout))
}

// SAFETY: each method asks of `Dlmalloc` just what was asked of it.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocate(layout, |heap, layout| unsafe { heap.malloc(layout.size(), layout.align()) }).as_ptr()
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        allocate(layout, |heap, layout| unsafe { heap.calloc(layout.size(), layout.align()) }).as_ptr()
    }

    #[inline(never)]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { (*self.0.get()).realloc(pointer, layout.size(), layout.align(), size) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
        unsafe { (*self.0.get()).c_free(pointer) }
    }
}
