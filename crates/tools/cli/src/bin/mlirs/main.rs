//! The `mlirs` command, as a program.

#[cfg(target_os = "linux")]
mod allocator;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

// `build.rs` says why. It is linked here, since a host of the library has an unwinder of its own.
#[cfg(static_unwinder)]
#[allow(unsafe_code, reason = "it declares nothing")]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    mlirs_cli::main(std::env::args_os().collect())
}
