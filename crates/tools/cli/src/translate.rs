//! `mlirs translate`: from the `llvm` dialect to LLVM IR.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::export::{LlvmIr, to_llvm_ir};
use mlirs::{BuiltInDialects, Context, Diagnostic, Module, Result};
use mlirs_driver::batch::Batch;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, load};

pub fn command() -> Command {
    Command::new("translate")
        .about("Write a module in the llvm dialect as LLVM IR")
        .args([args::input(), args::output()])
        .arg(args::switch("mlir-to-llvmir", "Write textual LLVM IR"))
        .arg(args::switch("allow-unregistered-dialect", "Accept attributes of dialects that are not known"))
        .arg(args::switch("mlir-disable-threading", "Use one thread"))
        .args(load::flags())
        .args(Batch::flags())
        .args(Reporter::flags())
        // These change only how MLIR is printed, which this translation does not do.
        .args(
            ["mlir-print-debuginfo", "mlir-print-local-scope", "mlir-print-op-generic"]
                .map(|name| args::switch(name, "").hide(true)),
        )
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::for_flags(matches);
    let outcome = translate(matches, &mut reporter);
    reporter.finish(outcome)
}

fn translate(matches: &ArgMatches, reporter: &mut Reporter) -> Result {
    if !matches.get_flag("mlir-to-llvmir") {
        return Err(Diagnostic::error("no translation is named").with_help("pass --mlir-to-llvmir"));
    }
    let (builder, mut caveats) = load::with_dialects(Context::builder().built_in_dialects(), matches, reporter)?;
    let builder = builder
        .allow_unregistered_dialects(matches.get_flag("allow-unregistered-dialect"))
        .multithreaded(!matches.get_flag("mlir-disable-threading"));
    let outcome = Batch::run(matches, reporter, |batch, chunk| {
        let cx = builder.clone().build();
        let module = batch.read(&cx, chunk)?;
        let ir =
            export(&module).map_err(|error| batch.placed_in_input(error, &cx, chunk, |it| export(it).map(drop)))?;
        caveats.inspect(&module, batch.reporter)?;
        // The output keeps a write error until it is committed.
        let _ = ir.write_to(&mut batch.output);
        batch.discard(module);
        Ok(())
    });
    caveats.finish(reporter);
    outcome
}

fn export(module: &Module) -> Result<LlvmIr> {
    module.verify()?;
    to_llvm_ir(module)
}
