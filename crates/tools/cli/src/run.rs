//! `mlirs run`: lowers a module, compiles it to machine code, and calls one of its functions.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use mlirs::jit::program::{Entry, Outcome};
use mlirs::jit::{self, Compiler, InstructionSet, Tensor};
use mlirs::{BuiltInDialects, Context, Diagnostic, Module, ReadModule, Result, Type};
use mlirs_driver::output::Output;
use mlirs_driver::progress::Progress;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input, load};

use crate::npy;

const INSTRUCTION_SETS: [(&str, InstructionSet); 4] = [
    ("sse2", InstructionSet::Sse2),
    ("sse4", InstructionSet::Sse4),
    ("avx2", InstructionSet::Avx2),
    ("avx512", InstructionSet::Avx512),
];

const TENSOR_DIALECTS: [&str; 13] = [
    "func",
    "stablehlo",
    "tensor",
    "linalg",
    "arith",
    "math",
    "affine",
    "bufferization",
    "memref",
    "scf",
    "cf",
    "vector",
    "llvm",
];

pub fn command() -> Command {
    let entry = Arg::new("entry").short('e').long("entry-point").alias("e").value_name("NAME").default_value("main");
    let result = Arg::new("result").long("entry-point-result").value_parser(["void", "i32", "i64", "f32", "f64"]);
    let libraries = Arg::new("shared-libs").long("shared-libs").value_name("FILES").value_delimiter(',');
    let level = Arg::new("level").short('O').value_parser(["0", "1", "2", "3"]).overrides_with("level");
    let inputs = Arg::new("argument").long("input").value_name("VALUE").value_parser(value_parser!(OsString));
    let inputs = inputs.action(ArgAction::Append).allow_hyphen_values(true);
    let outputs = Arg::new("result-file").long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
    let benchmark = Arg::new("benchmark").long("benchmark").value_name("N").value_parser(value_parser!(u32).range(1..));
    let threads = Arg::new("threads").long("threads").value_name("N");
    let threads = threads.value_parser(value_parser!(u16).range(1..=jit::MAX_THREADS as i64));
    let newest = Arg::new("instruction-set").long("instruction-set").value_name("NAME");
    let newest = newest.value_parser(INSTRUCTION_SETS.map(|(name, _)| name));
    Command::new("run")
        .about("Compile a module to machine code and run it, with your rights")
        .arg(args::input())
        .arg(entry.help("The function to call"))
        .arg(inputs.help("The next argument: a .npy file, 'dense<[1, 2]> : tensor<2xi32>' or '1.5 : f32'"))
        .arg(outputs.action(ArgAction::Append).help("The .npy file for the next result, which is then not printed"))
        .arg(benchmark.help("Call the function N times, and show the compile time and the median call"))
        .arg(args::switch("profile", "Show the time of each kernel, with its source location"))
        .arg(result.value_name("TYPE").help("What it must return; by default, whatever it does"))
        .arg(libraries.action(ArgAction::Append).value_parser(value_parser!(PathBuf)).help("Libraries to link against"))
        .arg(
            level
                .value_name("LEVEL")
                .help("0 skips the default schedule and the optimiser; the others are the default"),
        )
        .arg(newest.help("The newest instructions to compile to; by default, all that the processor has"))
        .arg(threads.help("How many threads run parallel loops and async tasks; by default, one for each core"))
        .arg(args::switch("check-async-leaks", "Fail if an async token, value or group is alive at the end"))
        .args(load::flags())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = execute(matches, &mut reporter);
    reporter.finish(outcome)
}

fn execute(matches: &ArgMatches, reporter: &mut Reporter) -> Result {
    let (builder, mut caveats) = load::with_dialects(Context::builder().built_in_dialects(), matches, reporter)?;
    let cx = builder.build();
    let file = input::map(input::path(matches))?;
    reporter.add_files([&file]);
    let inputs = read_inputs(&cx, &matches.get_many("argument").into_iter().flatten().collect::<Vec<_>>())?;
    let start = Instant::now();
    let module = Progress::during(|| "reading".into(), |_| Module::parse_source(&cx, &file));
    file.check_unchanged()?;
    let mut module = module?;
    caveats.inspect(&module, reporter)?;
    caveats.finish(reporter);

    let text = |name| matches.get_one::<String>(name).map(String::as_str);
    let name = text("entry").unwrap_or("main");
    let input_types = inputs.iter().map(type_of).collect::<Result<Vec<_>>>()?;
    mlirs::models::specialize_stablehlo(&mut module, name, &input_types)?;
    mlirs::models::specialize_tosa(&mut module, name, &input_types)?;
    let preparing = start.elapsed();
    let entry = Entry::find(&module, name, text("result"))?;
    let outputs: Vec<PathBuf> = matches.get_many("result-file").into_iter().flatten().cloned().collect();
    check_outputs(&outputs, entry.result_types())?;

    jit::set_thread_count(matches.get_one::<u16>("threads").map_or(0, |&count| count.into()));
    let libraries = matches.get_many::<PathBuf>("shared-libs").into_iter().flatten();
    let compiler = libraries.fold(Compiler::new(), Compiler::shared_library).optimize(text("level") != Some("0"));
    let shows_profile = matches.get_flag("profile");
    if shows_profile && text("level") == Some("0") {
        return Err(Diagnostic::error("--profile times the kernels of the default schedule, which -O0 skips"));
    }
    let compiler = jit::program::profile(compiler, shows_profile);
    let newest = INSTRUCTION_SETS.into_iter().find(|&(name, _)| Some(name) == text("instruction-set"));
    let compiler = newest.into_iter().map(|(_, set)| set).fold(compiler, Compiler::instruction_set);
    let calls = matches.get_one::<u32>("benchmark").copied();
    let ending = Ending {
        outputs,
        preparing,
        shows_times: calls.is_some(),
        shows_profile,
        checks_leaks: matches.get_flag("check-async-leaks"),
    };
    let finish = move |outcome: Result<Outcome>| {
        Reporter::new().finish(outcome.and_then(|outcome| ending.conclude(&outcome))) == ExitCode::SUCCESS
    };
    let run = |progress: &Progress| {
        jit::program::run(compiler, &mut module, entry, &inputs, calls.unwrap_or(1), || progress.end(), finish)
    };
    match Progress::during(|| "compiling".into(), run)? {}
}

fn type_of(input: &Tensor<'_>) -> Result<Type> {
    Type::tensor(&input.shape().iter().map(|&size| size as i64).collect::<Vec<_>>(), input.element_type(), None)
}

/// A program that takes files is a model, so another core sets up the dialects that it will be lowered through.
fn read_inputs(cx: &Context, inputs: &[&OsString]) -> Result<Vec<Tensor<'static>>> {
    std::thread::scope(|scope| {
        if inputs.iter().any(|input| is_npy(Path::new(input))) {
            let set_up = || TENSOR_DIALECTS.iter().filter_map(|name| cx.dialect(name)).count();
            let _ = std::thread::Builder::new().spawn_scoped(scope, set_up);
        }
        (1..).zip(inputs).map(|(number, input)| read_input(cx, number, input)).collect()
    })
}

fn is_npy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
}

/// A file if it is one, or is named as one; otherwise a literal.
fn read_input(cx: &Context, number: usize, input: &OsStr) -> Result<Tensor<'static>> {
    let path = Path::new(input);
    let tensor = match input.to_str().map(|text| mlirs::text::parse_attribute(cx, text)) {
        Some(Ok(attribute)) => Tensor::from_attribute(attribute),
        Some(Err(error)) if !is_npy(path) && !path.exists() => Err(Diagnostic::error(error.message())
            .with_help("an input is a .npy file, or a literal such as 'dense<[1, 2]> : tensor<2xi32>' or '1.5 : f32'")),
        _ => npy::read(path),
    };
    tensor.map_err(|error| error.prefixed(&format!("input {number}: ")))
}

/// Refuses now what could not be written after the run.
fn check_outputs(outputs: &[PathBuf], results: &[Type]) -> Result {
    if !outputs.is_empty() && outputs.len() != results.len() {
        let (expected, found) = (results.len(), outputs.len());
        return Err(Diagnostic::error(format!(
            "expected one --output for each result, so {expected}, but found {found}"
        )));
    }
    for (index, (path, ty)) in outputs.iter().zip(results).enumerate() {
        npy::type_string(if ty.is_shaped() { ty.element_type_or_self() } else { *ty })?;
        // Opening a pipe would already end its reader's input.
        if !path.exists() || path.is_file() || path.is_dir() {
            if outputs[..index].contains(path) {
                return Err(Diagnostic::error(format!("two results cannot both be written to '{}'", path.display())));
            }
            Output::create(path)?;
        }
    }
    Ok(())
}

/// What to do once the program has ended.
struct Ending {
    outputs: Vec<PathBuf>,
    /// The part of compiling that comes before the entry point's type is known: reading the module, and specialising it.
    preparing: Duration,
    shows_times: bool,
    shows_profile: bool,
    checks_leaks: bool,
}

impl Ending {
    fn conclude(&self, outcome: &Outcome) -> Result {
        if self.outputs.is_empty() {
            let mut stdout = BufWriter::new(io::stdout());
            let printed = write!(stdout, "{outcome}").and_then(|()| stdout.flush());
            printed.map_err(|error| Diagnostic::error(format!("cannot print the result: {error}")))?;
        }
        for (path, result) in self.outputs.iter().zip(&outcome.results) {
            npy::write(path, result)?;
        }
        if self.shows_profile {
            let _ = write!(io::stderr(), "{}", outcome.profile);
        }
        if self.shows_times {
            let [compile, run] = [self.preparing + outcome.compile_time, outcome.run_time].map(milliseconds);
            let _ = writeln!(io::stderr(), "compile: {compile} ms, run: {run} ms");
        }
        match jit::live_async_objects() {
            count @ 1.. if self.checks_leaks => {
                Err(Diagnostic::error(format!("async objects alive at the end: {count}")))
            }
            _ => Ok(()),
        }
    }
}

/// To at least three digits.
fn milliseconds(time: Duration) -> String {
    let value = time.as_secs_f64() * 1e3;
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(1.0, 6.0) as usize)
}
