//! The `omp` dialect: the directives of OpenMP.

mod handles;
mod syntax;
mod verify;

use mlirs::pass::Rewriter;
use mlirs::support::rewrite::canonicalizers;
use mlirs::{Dialect, Extension, Op, OpId};

use crate::accomp::atomics::Atomics;
use crate::accomp::is_common_address;

include!(concat!(env!("OUT_DIR"), "/omp.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::func::DIALECT)
        .brings(&mlirs::dialects::llvm::DIALECT)
        .hooks(attach)
        .deferred()
}

fn attach(dialect: Dialect) {
    dialect.define_type_predicate("omp::PointerLikeType", is_common_address);
}

fn is_openmp(op: Op<'_>) -> bool {
    op.name().dialect() == Some(DIALECT.get())
}

fn is_wrapper(op: Op<'_>) -> bool {
    op.name().implements("LoopWrapperInterface")
}

fn atomics() -> Atomics {
    Atomics {
        read: AtomicReadOp::op_name(),
        write: AtomicWriteOp::op_name(),
        update: AtomicUpdateOp::op_name(),
        capture: AtomicCaptureOp::op_name(),
    }
}

canonicalizers! {
    AtomicUpdateOp => [simplify_update],
}

fn simplify_update(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let variable = op.operand(0).id();
    let clauses = ["hint", "memory_order"].map(|name| (name, op.attribute(name)));
    atomics().simplify_update(rewriter, id, |rewriter, value| {
        let write = AtomicWriteOp::build(rewriter, variable, value);
        for (name, attribute) in clauses {
            rewriter.modify(write, |module| module.set_attribute(write, name, attribute));
        }
    })
}
