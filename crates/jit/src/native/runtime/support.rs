//! What the compiler calls for operations that Cranelift lacks.

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use mlirs_ir::{Float, FloatFormat};

use super::fail;

pub(in crate::native) extern "C" fn divide<const IS_SIGNED: bool, const IS_REMAINDER: bool>(a: u128, b: u128) -> u128 {
    match (IS_SIGNED, IS_REMAINDER) {
        _ if b == 0 => fail("the program divided by zero"),
        (false, false) => a / b,
        (false, true) => a % b,
        (true, false) => (a as i128).wrapping_div(b as i128) as u128,
        (true, true) => (a as i128).wrapping_rem(b as i128) as u128,
    }
}

pub(in crate::native) extern "C" fn product_overflows<const IS_SIGNED: bool>(a: u128, b: u128) -> bool {
    if IS_SIGNED { (a as i128).checked_mul(b as i128).is_none() } else { a.checked_mul(b).is_none() }
}

pub(in crate::native) extern "C" fn wide_to_f32<const IS_SIGNED: bool>(value: u128) -> f32 {
    if IS_SIGNED { value as i128 as f32 } else { value as f32 }
}

pub(in crate::native) extern "C" fn wide_to_f64<const IS_SIGNED: bool>(value: u128) -> f64 {
    if IS_SIGNED { value as i128 as f64 } else { value as f64 }
}

pub(in crate::native) extern "C" fn f64_to_wide<const IS_SIGNED: bool>(value: f64) -> u128 {
    if IS_SIGNED { value as i128 as u128 } else { value as u128 }
}

pub(in crate::native) extern "C" fn power_f32(base: f32, exponent: i32) -> f32 {
    base.powi(exponent)
}

pub(in crate::native) extern "C" fn power_f64(base: f64, exponent: i32) -> f64 {
    base.powi(exponent)
}

const fn half_format(is_brain: bool) -> FloatFormat {
    if is_brain { FloatFormat::BF16 } else { FloatFormat::F16 }
}

pub(in crate::native) extern "C" fn widen<const IS_BRAIN: bool>(bits: u32) -> f64 {
    Float::from_bits(half_format(IS_BRAIN), bits.into()).to_f64()
}

pub(in crate::native) extern "C" fn narrow<const IS_BRAIN: bool>(value: f64) -> u16 {
    Float::from_f64(half_format(IS_BRAIN), value).bits() as u16
}

/// Zeroed memory on the heap.
struct Allocation {
    memory: *mut u8,
    layout: Layout,
}

impl Allocation {
    fn new(size: usize, alignment: usize) -> Self {
        let allocation = Layout::from_size_align(size.max(1), alignment).ok().and_then(|layout| {
            // SAFETY: the size is not zero.
            let memory = unsafe { alloc::alloc_zeroed(layout) };
            (!memory.is_null()).then(|| Self { memory, layout })
        });
        allocation.unwrap_or_else(|| fail(&format!("cannot allocate {size} bytes for the program")))
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.memory, self.layout) }
    }
}

/// Cranelift's frames have a fixed size, so each call of a function keeps its other allocas in a list on the heap.
pub(in crate::native) struct Alloca {
    previous: *mut Alloca,
    _allocation: Allocation,
}

pub(in crate::native) extern "C" fn push_alloca(
    list: &mut *mut Alloca,
    count: usize,
    size: usize,
    alignment: usize,
) -> *mut u8 {
    let allocation = Allocation::new(count.saturating_mul(size), alignment);
    let memory = allocation.memory;
    *list = Box::into_raw(Box::new(Alloca { previous: *list, _allocation: allocation }));
    memory
}

/// Frees the allocas that are newer than `keep`.
///
/// # Safety
/// The list was built by [`push_alloca`].
pub(in crate::native) unsafe extern "C" fn pop_allocas(list: &mut *mut Alloca, keep: *mut Alloca) {
    while *list != keep && !list.is_null() {
        // SAFETY: the list owns its nodes, and this one is unlinked at once.
        *list = unsafe { Box::from_raw(*list) }.previous;
    }
}

/// A thread-local global.
#[derive(Clone, Copy)]
pub(in crate::native) struct ThreadLocal {
    /// Unlike an address, it is never reused by a later module.
    id: usize,
    first_value: usize,
    size: usize,
    alignment: usize,
}

impl ThreadLocal {
    pub(in crate::native) fn new(first_value: usize, size: usize, alignment: usize) -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), first_value, size, alignment }
    }

    /// What [`thread_local_address`] takes.
    pub(in crate::native) fn arguments(self) -> [usize; 4] {
        [self.id, self.first_value, self.size, self.alignment]
    }
}

/// # Safety
/// `first_value` points to `size` bytes.
pub(in crate::native) unsafe extern "C" fn thread_local_address(
    id: usize,
    first_value: *const u8,
    size: usize,
    alignment: usize,
) -> *mut u8 {
    thread_local!(static COPIES: RefCell<HashMap<usize, Allocation>> = RefCell::default());
    let copy = || {
        let copy = Allocation::new(size, alignment);
        // SAFETY: both have `size` bytes, and the copy is new.
        unsafe { first_value.copy_to_nonoverlapping(copy.memory, size) };
        copy
    };
    let address = COPIES.try_with(|copies| copies.borrow_mut().entry(id).or_insert_with(copy).memory);
    address.unwrap_or_else(|_| fail("the program used a thread-local while its thread was ending"))
}

/// Reached by `llvm.unreachable` and the traps.
pub(in crate::native) extern "C" fn flush_before_trap() {
    super::flush_output();
}
