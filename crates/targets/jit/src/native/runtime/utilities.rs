//! Printing, clocks and allocation, under the names that MLIR's runner libraries use.
//!
//! Output goes through C's `stdout`, so that it stays in order with the program's own `printf`.

use std::ffi::{c_char, c_void};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{address, support};

unsafe extern "C" {
    pub(in crate::native) static stdout: *mut libc::FILE;
}

pub(super) fn function(name: &str) -> Option<usize> {
    Some(match name {
        "printI64" => address!(print_i64),
        "printU64" => address!(print_u64),
        "printF32" => address!(print_f32),
        "printF64" => address!(print_f64),
        "printF16" => address!(print_half::<false>),
        "printBF16" => address!(print_half::<true>),
        "printString" => address!(print_string),
        "printOpen" => address!(print_open),
        "printClose" => address!(print_close),
        "printComma" => address!(print_comma),
        "printNewline" => address!(print_newline),
        "printFlops" => address!(print_flops),
        "rtclock" => address!(seconds),
        "nanoTime" | "_mlir_ciface_nanoTime" => address!(nanoseconds),
        "mlirAlloc" | "_mlir_memref_to_llvm_alloc" => address!(libc::malloc),
        "mlirAlignedAlloc" | "_mlir_memref_to_llvm_aligned_alloc" => address!(libc::aligned_alloc),
        "mlirFree" | "mlirAlignedFree" | "_mlir_memref_to_llvm_free" => address!(libc::free),
        "abort" => address!(flush_and_abort),
        _ => return None,
    })
}

pub(super) fn print(text: &str) {
    // SAFETY: the pointer and length are those of `text`, and `stdout` is always a stream.
    unsafe { libc::fwrite(text.as_ptr().cast::<c_void>(), 1, text.len(), stdout) };
}

pub(crate) fn flush_output() {
    // SAFETY: null means every open stream.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// A float as C's `%g` writes it.
pub(super) fn general(value: f64) -> String {
    let mut text = [0u8; 32];
    // SAFETY: the format takes one double, and no more than the buffer's size is written.
    let length = unsafe { libc::snprintf(text.as_mut_ptr().cast(), text.len(), c"%g".as_ptr(), value) };
    String::from_utf8_lossy(&text[..length as usize]).into_owned()
}

extern "C" fn print_i64(value: i64) {
    print(&value.to_string());
}

extern "C" fn print_u64(value: u64) {
    print(&value.to_string());
}

extern "C" fn print_f32(value: f32) {
    print_f64(value.into());
}

extern "C" fn print_f64(value: f64) {
    print(&general(value));
}

extern "C" fn print_half<const IS_BRAIN: bool>(bits: u16) {
    print_f64(support::widen::<IS_BRAIN>(bits.into()));
}

unsafe extern "C" fn print_string(text: *const c_char) {
    // SAFETY: the program passes a C string.
    unsafe { libc::fputs(text, stdout) };
}

extern "C" fn print_open() {
    print("( ");
}

extern "C" fn print_close() {
    print(" )");
}

extern "C" fn print_comma() {
    print(", ");
}

extern "C" fn print_newline() {
    print("\n");
}

extern "C" fn print_flops(flops: f64) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{:.6} GFLOPS", flops / 1e9);
}

extern "C" fn seconds() -> f64 {
    nanoseconds() as f64 / 1e9
}

extern "C" fn nanoseconds() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as i64)
}

/// A failed `cf.assert` prints and then aborts, and C's `abort` would lose the message in a pipe's buffer.
extern "C" fn flush_and_abort() -> ! {
    flush_output();
    std::process::abort()
}
