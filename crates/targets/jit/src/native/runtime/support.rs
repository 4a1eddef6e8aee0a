//! What the compiler calls for operations that Cranelift lacks.

use std::ops::{Div, Mul};

use mlirs_ir::{Float, FloatFormat, WideInt};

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

/// By repeated squaring, in the order that a C compiler's runtime has.
pub(in crate::native) extern "C" fn power<T>(mut base: T, exponent: i64) -> T
where
    T: Copy + From<f32> + Mul<Output = T> + Div<Output = T>,
{
    let one = T::from(1.0);
    let mut product = one;
    let mut bits = exponent.unsigned_abs();
    while bits != 0 {
        if bits & 1 == 1 {
            product = product * base;
        }
        base = base * base;
        bits >>= 1;
    }
    if exponent < 0 { one / product } else { product }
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

/// Going through `f64` would round twice.
pub(in crate::native) extern "C" fn wide_to_bf16<const IS_SIGNED: bool>(value: u128) -> u16 {
    Float::from_integer(FloatFormat::BF16, &WideInt::from_le_bytes(128, &value.to_le_bytes()), IS_SIGNED).0.bits()
        as u16
}

/// `a * b + c` for operands whose product is exact. It is rounded to odd, so rounding it again is like rounding once.
pub(in crate::native) extern "C" fn half_fma(a: f64, b: f64, c: f64) -> f64 {
    let product = a * b;
    let sum = product + c;
    // Knuth's two-sum gives what the addition lost.
    let of_c = sum - product;
    let lost = (product - (sum - of_c)) + (c - of_c);
    if !sum.is_finite() || lost == 0.0 || sum.to_bits() & 1 == 1 {
        return sum;
    }
    if lost > 0.0 { sum.next_up() } else { sum.next_down() }
}

pub(in crate::native) extern "C" fn destroy_coroutine() {
    fail("the program destroyed a suspended coroutine, which is not supported");
}

/// A debugger or a handler may let the program go on.
pub(in crate::native) extern "C" fn debug_trap() {
    super::flush_output();
    // SAFETY: `raise` has no preconditions.
    unsafe { libc::raise(libc::SIGTRAP) };
}

/// Reached by `llvm.unreachable` and the traps.
pub(in crate::native) extern "C" fn flush_before_trap() {
    super::flush_output();
}
