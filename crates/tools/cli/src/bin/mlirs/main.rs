//! The `mlirs` command, as a program.

#[cfg(target_os = "linux")]
mod allocator;

use std::io::{self, Write};
use std::process::ExitCode;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

// `build.rs` says why. It is linked here, since a host of the library has an unwinder of its own.
#[cfg(static_unwinder)]
#[allow(unsafe_code, reason = "it declares nothing")]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

fn main() -> ExitCode {
    let status = mlirs_cli::main(std::env::args_os().collect());
    // The only exit handler is the allocator's, which gives back page by page what the system takes back anyway.
    // A build that counts for `.ci/profile-guided` has one more, which writes the counts.
    if !cfg!(writes_profile) && status == ExitCode::SUCCESS && io::stdout().flush().is_ok() {
        signal_hook::low_level::exit(0);
    }
    status
}
