//! Tests of the library. Whole programs are in the repository's `tests/run`.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "each test runs the code that it shows")]

mod api;
mod convention;
mod errors;
mod integers;
mod kernel;
mod large;
mod runtime;

use mlirs::jit::{Compiler, Executable};
use mlirs::prelude::*;

fn parse(text: &str) -> Module {
    Module::parse(&Context::builder().built_in_dialects().build(), text).unwrap()
}

fn compile_with(compiler: &Compiler, text: &str) -> mlirs::Result<Executable> {
    unsafe { compiler.compile(&parse(text)) }
}

fn compile(text: &str) -> Executable {
    compile_with(&Compiler::new(), text).unwrap()
}
