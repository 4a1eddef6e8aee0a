//! Tests of the library. Whole programs are in the repository's `tests/run`.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "each test runs the code that it shows")]

mod api;
mod errors;
mod integers;
mod runtime;

use mlirs::jit::{Compiler, Executable};
use mlirs::prelude::*;

fn compile_with(compiler: &Compiler, text: &str) -> mlirs::Result<Executable> {
    let module = Module::parse(&Context::builder().built_in_dialects().build(), text).unwrap();
    unsafe { compiler.compile(&module) }
}

fn compile(text: &str) -> Executable {
    compile_with(&Compiler::new(), text).unwrap()
}
