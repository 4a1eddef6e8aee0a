//! `mlirs._native`: the part of the Python package that is written in Rust.
//!
//! MLIR's bindings hand out pointers. Here each tree of ops is a `Store`, which holds a [`mlirs::Module`], and Python
//! holds handles into it, which are checked at each use and follow what they name when it moves. A detached op is a
//! store of its own. A use that an arena cannot hold, since it crosses stores or isolated regions, is a `Link` until a
//! move brings its two ends together.

mod affine;
mod attributes;
mod block;
mod builder;
mod callbacks;
mod classes;
mod context;
mod create;
mod definitions;
mod dense;
mod describe;
mod direct;
mod errors;
mod getter;
mod gil;
mod handle;
mod holders;
mod infer;
mod insertion;
mod jit;
mod job;
mod links;
mod lists;
mod location;
mod operation;
mod passes;
mod recycle;
mod recycle_views;
mod rewrite;
mod scope;
mod setup;
mod snapshot;
mod stack;
mod store;
mod subclass;
mod text;
mod transfer;
mod types;
mod value;

use std::ffi::OsString;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the `mlirs` command, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    drop(std::panic::take_hook());
    let status = py.detach(|| mlirs_cli::main(words));
    let _ = std::io::Write::flush(&mut std::io::stdout());
    (0..=u8::MAX).find(|&code| ExitCode::from(code) == status).unwrap_or(1)
}

// `Gil` rests on the GIL, so a free-threaded interpreter must turn it on.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        affine::{Expr, affine_map_attr, integer_set_attr},
        attributes::{
            Attribute, array_attr, dictionary_attr, float_attr, integer_attr, opaque_attr, strided_attr, string_attr,
            symbol_ref_attr, type_attr, unit_attr,
        },
        block::{Block, BlockList, OperationList, Region},
        builder::{Builder, accepts, fill_structured_op, types_of},
        classes::{forget_classes, use_casters},
        context::Context,
        definitions::{dialect_instance, literal_struct, named_struct, new_struct, set_struct_body, struct_body},
        dense::{Bytes, dense_array_attr, dense_attr, dense_from_bytes, dense_resource_attr, dense_strings_attr},
        describe::{describe_dialect, describe_op, dialect_names},
        insertion::InsertionPoint,
        jit::{Executable, Kernel},
        job::{after_fork, before_fork},
        lists::{OpAttributeMap, ValueList},
        location::Location,
        operation::{OpView, OperationBase},
        passes::PassManager,
        recycle_views::view_class,
        rewrite::PatternSet,
        run_command,
        setup::{add_hook, add_pass, load_dialects},
        text::{parse_attribute, parse_op, parse_type},
        types::{
            complex_type, function_type, integer_type, keyword_type, memref_type, opaque_type, tensor_type, tuple_type,
            vector_type,
        },
        value::Value,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // A panic becomes an exception that has its message.
        std::panic::set_hook(Box::new(|_| {}));
        super::snapshot::Snapshot::define(module)?;
        super::block::define_classes(module)?;
        super::recycle_views::define_class(module)?;
        super::types::define_class(module)?;
        super::lists::define_classes(module)?;
        super::operation::define_classes(module)?;
        super::value::define_classes(module)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
