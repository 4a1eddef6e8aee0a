//! The language server of `mlirs lsp`, for a program that has dialects of its own compiled in.
//!
//! ```no_run
//! use mlirs::{BuiltInDialects, Context};
//!
//! fn main() -> std::process::ExitCode {
//!     mlirs_lsp::serve(Context::builder().built_in_dialects())
//! }
//! ```
//!
//! It is two processes. The *server* speaks the protocol and holds the open texts, and never reads them as IR. The
//! *worker* does that, a job at a time, and holds nothing that cannot be made again. So the server can end it: when an
//! edit makes a long job useless, and now and then to give back its memory. If it crashes, only that job is lost.

mod analysis;
mod files;
mod job;
mod program;
mod server;
mod text;
mod uri;

use std::process::ExitCode;

use mlirs::ContextBuilder;

/// Set for the worker.
const WORKER_VARIABLE: &str = "MLIRS_LSP_WORKER";

/// Serves an editor on standard input and output until it leaves. Return the status from `main`.
///
/// The worker is this program again, with the same arguments, so it must come to this call again and print nothing.
pub fn serve(context: ContextBuilder) -> ExitCode {
    let outcome = match std::env::var_os(WORKER_VARIABLE) {
        Some(_) => mlirs_driver::stack::with_large_stack(|| analysis::work(context.clone())),
        None => server::run(),
    };
    outcome.unwrap_or(ExitCode::FAILURE)
}
