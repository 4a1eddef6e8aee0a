//! `mlirs translate`: from the `llvm` dialect to LLVM IR.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::export::{LlvmIr, to_llvm_ir};
use mlirs::text::{ParseOptions, parse_module};
use mlirs::{BuiltInDialects, Context, Diagnostic, Module, Result, bytecode};
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input, load};

pub fn command() -> Command {
    Command::new("translate")
        .about("Write a module in the llvm dialect as LLVM IR")
        .args([args::input(), args::output()])
        .arg(args::switch("mlir-to-llvmir", "Write textual LLVM IR"))
        .arg(args::switch("allow-unregistered-dialect", "Accept attributes of dialects that are not known"))
        .arg(args::switch("mlir-disable-threading", "Use one thread"))
        .args(load::flags())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = translate(matches, &mut reporter);
    reporter.finish(outcome)
}

fn translate(matches: &ArgMatches, reporter: &mut Reporter) -> Result {
    if !matches.get_flag("mlir-to-llvmir") {
        return Err(Diagnostic::error("no translation is named").with_help("pass --mlir-to-llvmir"));
    }
    let context = load::with_dialects(Context::builder().built_in_dialects(), matches, reporter)?
        .allow_unregistered_dialects(matches.get_flag("allow-unregistered-dialect"))
        .multithreaded(!matches.get_flag("mlir-disable-threading"))
        .build();
    let file = input::map(input::path(matches))?;
    let ir = if bytecode::is_bytecode(file.bytes()) {
        let module = bytecode::read(&context, &file);
        file.check_unchanged()?;
        export(module?)?
    } else {
        let file = file.decoded()?;
        reporter.add_files([&file]);
        let parsed = parse_module(&context, &file, &ParseOptions::new());
        file.check_unchanged()?;
        let parsed = parsed?;
        parsed.warnings.iter().for_each(|warning| reporter.report(warning));
        let check = |module| export(module).map(drop);
        export(parsed.module)
            .map_err(|error| input::placed_in_input(error, &context, &file, ParseOptions::new(), check))?
    };
    ir.warnings().iter().for_each(|warning| reporter.report(warning));
    Output::for_argument(matches)?.write_with(|out| ir.write_to(out))
}

fn export(module: Module) -> Result<LlvmIr> {
    module.verify()?;
    let ir = to_llvm_ir(&module);
    // The process ends next, which frees the module sooner than dropping it does.
    std::mem::forget(module);
    ir
}
