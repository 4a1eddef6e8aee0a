//! A module that carries the pipeline to run on it.

use std::io::{self, Write};

use mlirs_ir::{Diagnostic, ExternalResources, ExternalValue, Module, Name, Result};

use super::print_module::write_with_resources;
use crate::PrintOptions;

const OWNER: &str = "mlir_reproducer";

/// The `mlir_reproducer` section of a file.
#[derive(Clone, Debug)]
pub struct Reproducer {
    /// The text of the pipeline.
    pub pipeline: String,
    /// Whether it ran on one thread.
    pub disables_threading: bool,
    /// Whether the IR is verified after each pass.
    pub verifies_each: bool,
}

impl Reproducer {
    /// Takes the section out of the module that it was read with.
    pub fn take(module: &mut Module) -> Result<Self> {
        let (own, others): (Vec<_>, Vec<_>) =
            module.external_resources().iter().cloned().partition(|group| group.owner == OWNER);
        module.set_external_resources(others);
        let mut this = Self { pipeline: String::new(), disables_threading: false, verifies_each: true };
        for (key, value) in own.iter().flat_map(|group| &group.entries) {
            match (key.as_str(), value) {
                ("pipeline", ExternalValue::String(text)) => this.pipeline = text.to_string(),
                ("disable_threading", &ExternalValue::Bool(flag)) => this.disables_threading = flag,
                ("verify_each", &ExternalValue::Bool(flag)) => this.verifies_each = flag,
                _ => {
                    return Err(Diagnostic::error(format!("unknown '{OWNER}' resource key '{key}', or a wrong value")));
                }
            }
        }
        if this.pipeline.is_empty() {
            return Err(Diagnostic::error(format!("the input has no '{OWNER}' section with a pipeline")));
        }
        Ok(this)
    }

    /// Writes a valid module with this section, in place of any that it has.
    pub fn write(&self, module: &Module, options: &PrintOptions, writer: &mut (dyn Write + Send)) -> io::Result<()> {
        let entries = vec![
            (Name::new("pipeline"), ExternalValue::String(Name::new(&self.pipeline))),
            (Name::new("disable_threading"), ExternalValue::Bool(self.disables_threading)),
            (Name::new("verify_each"), ExternalValue::Bool(self.verifies_each)),
        ];
        let mut groups = module.external_resources().to_vec();
        groups.retain(|group| group.owner != OWNER);
        groups.push(ExternalResources { owner: Name::new(OWNER), entries });
        write_with_resources(module.root(), &options.readable(), &groups, writer)
    }
}
