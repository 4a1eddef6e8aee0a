//! Tests of the `mlirs` binary, a module for each subcommand.

mod artifacts;
mod complex;
mod config;
mod dialect;
mod fmt;
mod loaded;
mod lowering;
#[cfg(all(feature = "lsp", unix))]
mod lsp;
mod manual;
mod nesting;
mod simd;
mod stablehlo;
mod streams;
mod tblgen;
mod tosa_graphs;
mod translate;
mod tutorial;

use std::io::Write;
use std::process::{Command, Stdio};

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Runs `mlirs` with `input` on its standard input.
fn mlirs(arguments: &[&str], input: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that refuses its flags does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
mod files;
mod opt;
mod run;
mod schedule;
