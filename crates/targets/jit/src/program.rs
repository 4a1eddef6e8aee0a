//! Running a module as a whole program. This is for `mlirs run`, whose process exists to be handed to the module.

use std::convert::Infallible;
use std::fmt;
use std::sync::mpsc;

use mlirs_dialects_llvm::llvm::FuncOp;
use mlirs_ir::{Diagnostic, Module, Result, Type};

use crate::{Compiler, Executable, Function, Return, native};

/// What an entry point returned. It prints as in `mlir-runner`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// An `i32` or `i64`.
    Integer(i64),
    /// An `f32` or `f64`.
    Float(f64),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) if value.is_nan() => f.write_str("nan"),
            Self::Float(value) if value.is_infinite() => f.write_str(if value < 0.0 { "-INF" } else { "INF" }),
            Self::Float(value) => {
                let text = format!("{value:.6e}");
                let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
                write!(f, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
            }
        }
    }
}

/// Compiles the module and calls `entry`, whose result type must be spelled `expected` if that is given.
///
/// It returns only with an error from before the module ran. Otherwise the process ends through C's `exit`. If `entry`
/// returned, `finish` is called last, once the tasks, handlers and destructors have run and C's streams are flushed.
/// It says whether the run was a success.
pub fn run(
    compiler: Compiler,
    module: &Module,
    entry: &str,
    expected: Option<&str>,
    finish: impl FnOnce(Result<Option<Outcome>>) -> bool + Send + 'static,
) -> Result<Infallible> {
    let result = result_type(module, entry, expected)?;
    let (sender, receiver) = mpsc::sync_channel(1);
    native::on_exit(move || {
        let Ok(outcome) = receiver.try_recv() else { return true };
        native::wait_until_idle();
        if native::has_lost_output() {
            return finish(Err(Diagnostic::error("cannot write the program's output")));
        }
        finish(Ok(outcome))
    });
    let compiler = compiler.symbol("abort", native::abort as *const _);
    // SAFETY: the user asked for this process to run the module, as they would ask a shell to run a program.
    let executable = unsafe { compiler.load(module)? };
    let outcome = match result {
        None => call::<()>(&executable, entry).map(|()| None)?,
        Some(Type::I32) => Some(Outcome::Integer(call::<i32>(&executable, entry)?.into())),
        Some(Type::I64) => Some(Outcome::Integer(call(&executable, entry)?)),
        Some(Type::F32) => Some(Outcome::Float(call::<f32>(&executable, entry)?.into())),
        Some(_) => Some(Outcome::Float(call(&executable, entry)?)),
    };
    native::wait_until_idle();
    // The handler holds the receiver, so this cannot fail.
    let _ = sender.send(outcome);
    native::exit()
}

fn call<R: Return>(executable: &Executable, entry: &str) -> Result<R> {
    let function: Function<'_, (), R> = executable.function(entry)?;
    native::reset_signals();
    // SAFETY: as for loading it.
    unsafe {
        executable.image.start();
        Ok(function.call(()))
    }
}

fn result_type(module: &Module, entry: &str, expected: Option<&str>) -> Result<Option<Type>> {
    let Some(op) = module.body().ops().find(|op| op.symbol_name().is_some_and(|name| name == entry)) else {
        let error = Diagnostic::error(format!("entry point not found: the module defines no function '{entry}'"));
        return Err(error.with_help("name the function to run with -e"));
    };
    let function = op.downcast::<FuncOp>().filter(|_| !op.region(0).is_empty());
    let signature = function.ok_or_else(|| op.error("is the entry point, but is not an 'llvm.func' with a body"))?;
    let signature = signature.signature();
    if !signature.params().is_empty() || signature.var_arg() {
        return Err(op.error("is the entry point, so it cannot take arguments"));
    }
    let result = signature.results().first().copied();
    let spelling = result.map_or_else(|| "void".to_owned(), |ty| ty.to_string());
    match (result, expected) {
        (_, Some(expected)) if expected != spelling => {
            Err(op.error(format!("returns {spelling}, but --entry-point-result is {expected}")))
        }
        (None | Some(Type::I32 | Type::I64 | Type::F32 | Type::F64), _) => Ok(result),
        _ => Err(op.error(format!("is the entry point, so it must return void, i32, i64, f32 or f64, not {spelling}"))),
    }
}
