//! Loading a `.td` gives back all that it allocates. This is a binary of its own, since it counts for the process.

#![allow(unsafe_code, reason = "an allocator is the only way to count what is live")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

struct Counting;

static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.fetch_add(layout.size() as isize, Relaxed);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size() as isize, Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn load(round: usize) {
    let td = format!(
        r#"include "mlir/IR/OpBase.td"
           def D{round} : Dialect {{ let name = "d{round}"; }}
           def : TypeDef<D{round}, "T{round}"> {{ let mnemonic = "t{round}"; }}
           def : Op<D{round}, "op{round}"> {{
             let arguments = (ins Type<CPred<"isGood{round}($_self)">>:$a, DefaultValuedAttr<I32Attr, "{round}">:$n);
             let assemblyFormat = "$a attr-dict `:` type($a)";
           }}"#
    );
    assert!(mlirs_ods::Loader::new().text("Test.td", &td).load().is_ok());
    assert!(mlirs_ods::Loader::new().text("Bad.td", &format!("{td} def broken")).load().is_err());
}

#[test]
fn loading_leaks_nothing() {
    load(0);
    let before = LIVE_BYTES.load(Relaxed);
    (1..=10).for_each(load);
    // The harness's own thread may allocate a little meanwhile.
    let kept = LIVE_BYTES.load(Relaxed) - before;
    assert!(kept < 1024, "{kept} bytes are still allocated");
}
