//! Running a module as a whole program. This is for `mlirs run`, whose process exists to be handed to the module.

use std::convert::Infallible;
use std::fmt;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use mlirs_ir::{Diagnostic, Module, Result, Type};

use crate::kernel::signature::{Signature, find};
use crate::kernel::tensor::element_text;
pub use crate::profile::Profile;
use crate::{Compiler, Kernel, Tensor, native};

/// The entry point of a module that is yet to be lowered.
#[derive(Debug)]
pub struct Entry(Signature);

impl Entry {
    /// The function `name`, whose result must be spelled `expected` if that is given.
    pub fn find(module: &Module, name: &str, expected: Option<&str>) -> Result<Self> {
        let signature = Signature::of(module, name)?;
        let spelling = match signature.results[..] {
            [] => "void".to_owned(),
            [ty] if expected.is_some() && ty.is_int_or_index() => format!("i{}", ty.constant_width().unwrap_or(0)),
            ref types => types.iter().map(Type::to_string).collect::<Vec<_>>().join(", "),
        };
        match expected {
            Some(expected) if expected != spelling => {
                Err(find(module, name)?.error(format!("returns {spelling}, but --entry-point-result is {expected}")))
            }
            _ => Ok(Self(signature)),
        }
    }

    /// The types that it returns.
    pub fn result_types(&self) -> &[Type] {
        &self.0.results
    }
}

/// What an entry point returned. It prints a line for each result.
#[derive(Debug)]
pub struct Outcome {
    /// Those of the last call.
    pub results: Vec<Tensor<'static>>,
    /// How long it took to lower and compile the module.
    pub compile_time: Duration,
    /// How long the median call took.
    pub run_time: Duration,
    /// The time of each kernel, if the compiler was to [`profile`].
    pub profile: Profile,
    types: Vec<Type>,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (&ty, result) in self.types.iter().zip(&self.results) {
            match ty {
                Type::F32 => write_float(f, result.to_vec::<f32>().map_err(|_| fmt::Error)?[0].into())?,
                Type::F64 => write_float(f, result.to_vec::<f64>().map_err(|_| fmt::Error)?[0])?,
                _ if ty.is_shaped() => writeln!(f, "{result}")?,
                _ => writeln!(f, "{}", element_text(ty, result.bytes()))?,
            }
        }
        Ok(())
    }
}

/// As `mlir-runner` does.
fn write_float(f: &mut fmt::Formatter<'_>, value: f64) -> fmt::Result {
    if value.is_nan() {
        return writeln!(f, "nan");
    }
    if value.is_infinite() {
        return writeln!(f, "{}INF", if value < 0.0 { "-" } else { "" });
    }
    let text = format!("{value:.6e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    writeln!(f, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

/// Has a compiler time each kernel of the default schedule, or not.
pub fn profile(compiler: Compiler, profiles: bool) -> Compiler {
    Compiler { profiles, ..compiler }
}

/// Lowers and compiles the module, and calls `entry` on `inputs`, `calls` times and at least once. `compiled` is
/// called in between.
///
/// It returns only with an error from before the module ran. Otherwise the process ends through C's `exit`. If `entry`
/// returned, `finish` is called last, once the tasks, handlers and destructors have run and C's streams are flushed.
/// It says whether the run was a success.
pub fn run(
    compiler: Compiler,
    module: &mut Module,
    entry: Entry,
    inputs: &[Tensor<'_>],
    calls: u32,
    compiled: impl FnOnce(),
    finish: impl FnOnce(Result<Outcome>) -> bool + Send + 'static,
) -> Result<Infallible> {
    entry.0.check(inputs)?;
    let (sender, receiver) = mpsc::sync_channel(1);
    native::on_exit(move || {
        let Ok(outcome) = receiver.try_recv() else { return true };
        native::wait_until_idle();
        if native::has_lost_output() {
            return finish(Err(Diagnostic::error("cannot write the program's output")));
        }
        finish(outcome)
    });
    let start = Instant::now();
    if !inputs.is_empty() {
        native::start_team();
    }
    let compiler = compiler.symbol("abort", native::abort as *const _);
    // SAFETY: the user asked for this process to run the module, as they would ask a shell to run a program.
    let kernel = unsafe { Kernel::load(compiler, module, entry.0, false)? };
    let compile_time = start.elapsed();
    compiled();
    native::reset_signals();
    // SAFETY: as for loading it.
    unsafe { kernel.executable.image.start() };
    let outcome = call(&kernel, inputs, calls, compile_time);
    native::wait_until_idle();
    // The handler holds the receiver, so this cannot fail.
    let _ = sender.send(outcome);
    native::exit()
}

fn call(kernel: &Kernel, inputs: &[Tensor<'_>], calls: u32, compile_time: Duration) -> Result<Outcome> {
    let mut times = Vec::new();
    let mut results = Vec::new();
    for calls_left in (0..calls.max(1)).rev() {
        let call = kernel.invoke(inputs, calls_left == 0)?;
        times.push(call.time);
        results = call.results;
    }
    let profile = Profile::new(native::take_profile(), &times);
    times.sort_unstable();
    let run_time = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
    Ok(Outcome { results, compile_time, run_time, profile, types: kernel.signature.results.clone() })
}
