//! The `sdy` dialect: Shardy's notes on how tensors are spread over devices, which JAX writes among `stablehlo` ops.
//!
//! They are read, kept and written. Whether a sharding fits its mesh and its tensor is not checked.

mod bytecode;
mod rules;
mod syntax;

use mlirs::bytecode::AttachEncoding;
use mlirs::pass::{AlwaysInline, AttachInliner};
use mlirs::text::{AttachOpSyntax, AttachSyntax};
use mlirs::{Dialect, Extension, Op, Result, Verify};

include!(concat!(env!("OUT_DIR"), "/sdy.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach_to_types(_: Dialect) {
    for definition in
        [TensorShardingAttr::definition(), TensorShardingPerValueAttr::definition(), OpShardingRuleAttr::definition()]
    {
        definition.cache_syntax();
    }
}

fn attach(dialect: Dialect) {
    for name in dialect.ops() {
        name.cache_syntax();
        name.cache_verifier();
    }
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_encoding(bytecode::Encoding);
}

fn verify_computation(op: Op<'_>) -> Result {
    let body = op.region(0);
    if body.arguments().len() != op.operands().len() {
        return Err(op.error("expects a block argument for each operand"));
    }
    let end = body.entry_block().and_then(|block| block.last_op());
    if end.is_none_or(|end| end.operands().len() != op.results().len()) {
        return Err(op.error("expects its body to return a value for each result"));
    }
    Ok(())
}

impl Verify for ManualComputationOp<'_> {
    fn verify(self) -> Result {
        verify_computation(*self)
    }
}

impl Verify for NamedComputationOp<'_> {
    fn verify(self) -> Result {
        verify_computation(*self)
    }
}
