//! Memory goes back. This is a process of its own, with one test, since it counts and frees what every thread shares.
#![allow(unsafe_code)]

mod round;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use mlirs::prelude::*;

static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);

struct Counting;

// SAFETY: it passes everything on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.fetch_add(layout.size() as isize, Relaxed);
        // SAFETY: as the caller promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size() as isize, Relaxed);
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(address, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that twenty rounds add, once three have warmed everything up.
fn growth(first: u64, after_each: impl Fn()) -> isize {
    let run = |numbers: std::ops::Range<u64>| {
        for number in numbers {
            round::round(first + number);
            after_each();
        }
        LIVE_BYTES.load(Relaxed)
    };
    let warm = run(0..3);
    run(3..23) - warm
}

fn reclaim() -> bool {
    // SAFETY: no other thread uses mlirs, and the callers hold no handle.
    unsafe { mlirs::reclaim() }
}

#[test]
fn rounds_of_load_parse_transform_and_drop_give_their_memory_back() {
    // The table alone has 2,400 bytes, and the dialect far more.
    assert!(growth(100, || {}) < 20 * 600);

    let cx = Context::builder().build();
    assert!(!reclaim());
    drop(cx);

    assert_eq!(growth(200, || assert!(reclaim())), 0);
}
