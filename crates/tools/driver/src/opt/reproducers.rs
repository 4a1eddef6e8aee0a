//! Writing the input together with its pipeline, for `--run-reproducer`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use mlirs::pass::{PassInfo, PassManager};
use mlirs::text::{PrintOptions, Reproducer};
use mlirs::{Diagnostic, Module, Op, Result};

use crate::args::{switch, valued};
use crate::output::Output;

pub(super) fn flags() -> [Arg; 4] {
    let file = |name, help| valued(name, "FILE", help).value_parser(value_parser!(PathBuf));
    [
        file("mlir-generate-reproducer", "Write the input and the pipeline to this file"),
        file("mlir-pass-pipeline-crash-reproducer", "The same, but only if a pass fails"),
        switch("mlir-pass-pipeline-local-reproducer", "Put in that file just the pass that fails, and its input"),
        switch("run-reproducer", "Run the pipeline that the input holds, before any other passes"),
    ]
}

pub(super) struct Reproducers {
    always: Option<PathBuf>,
    on_failure: Option<PathBuf>,
    is_local: bool,
    whole: Reproducer,
}

fn text(reproducer: &Reproducer, module: &Module, print: &PrintOptions) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    reproducer.write(module, print, &mut text).map_err(|error| Diagnostic::error(error.to_string()))?;
    Ok(text)
}

fn save(path: &Path, text: &[u8]) -> Result {
    Output::create(path)?.write_with(|out| out.write_all(text))
}

impl Reproducers {
    pub fn new(matches: &ArgMatches, manager: &PassManager, verifies_each: bool) -> Self {
        let pipeline = format!("{}({})", manager.anchor().unwrap_or("any"), manager.step_texts().join(", "));
        Self {
            always: matches.get_one("mlir-generate-reproducer").cloned(),
            on_failure: matches.get_one("mlir-pass-pipeline-crash-reproducer").cloned(),
            is_local: matches.get_flag("mlir-pass-pipeline-local-reproducer"),
            whole: Reproducer {
                pipeline,
                disables_threading: matches.get_flag("mlir-disable-threading"),
                verifies_each,
            },
        }
    }

    pub fn watches_passes(&self) -> bool {
        self.is_local && self.on_failure.is_some()
    }

    /// Returns what to save if the pipeline fails.
    pub fn before_pipeline(&self, module: &Module, print: &PrintOptions) -> Result<Vec<u8>> {
        if self.always.is_none() && self.on_failure.is_none() {
            return Ok(Vec::new());
        }
        let text = text(&self.whole, module, print)?;
        self.always.iter().try_for_each(|path| save(path, &text))?;
        Ok(text)
    }

    /// Returns what to save if this pass fails.
    pub fn before_pass(&self, pass: &PassInfo, op: Op<'_>, print: &PrintOptions) -> Result<Vec<u8>> {
        let nesting = std::iter::once(op).chain(op.ancestors());
        let pipeline = nesting.fold(pass.text(), |inner, op| format!("{}({inner})", op.name()));
        // Without `--verify-each`, an earlier pass may have left IR that has no custom form.
        let print = if op.module().verify().is_ok() { print.clone() } else { print.clone().generic(true) };
        text(&Reproducer { pipeline, ..self.whole.clone() }, op.module(), &print)
    }

    pub fn after_failure(&self, error: Diagnostic, text: &[u8]) -> Diagnostic {
        let Some(path) = &self.on_failure else { return error };
        match save(path, text) {
            Ok(()) => error.with_help(format!("reproducer generated at `{}`", path.display())),
            Err(failure) => error.followed_by(failure),
        }
    }
}
