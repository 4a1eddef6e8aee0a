//! Compiles the `llvm` dialect to machine code with Cranelift, and runs it with MLIR's async runtime.
//!
//! Use it as `mlirs::jit`. `docs/run.md` lists the hosts, and what can be compiled.

#![allow(unsafe_code, reason = "running generated code is this crate's job")]

mod compiler;
mod failure;
mod function;
mod kernel;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod native;
#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
#[path = "other_host.rs"]
mod native;
mod profile;
#[doc(hidden)]
pub mod program;

pub use compiler::{
    Compiler, Executable, InstructionSet, MAX_THREADS, live_async_objects, set_thread_count, wait_for_async_tasks,
};
pub use function::{Arguments, Function, Return, Scalar};
pub use kernel::{Element, Kernel, Tensor};
