//! Lowering the built-in dialects to the `llvm` dialect. Use it as `mlirs::lower`.

mod arith;
mod async_;
mod cf;
mod complex;
mod emitter;
mod formula;
mod func;
mod math;
mod memref;
mod passes;
mod rules;
mod runtime;
mod scf;
mod types;

mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_llvm::*;
}

use mlirs_ir::{Module, Op, Result};
pub use passes::passes;

/// Lowers whatever is not yet in the `llvm` dialect. The module must be valid.
///
/// An op or a type that cannot be lowered is an error that names it, at its location. The module is then partly lowered.
pub fn to_llvm(module: &mut Module) -> Result {
    let root = module.root().id();
    if module.walk().all(is_lowered) {
        return Ok(());
    }
    if module.walk().any(async_::involves_async) {
        async_::lower(module, root)?;
    }
    passes::all_rules().apply(module, root)?;

    // A cast is only the symptom of another op that is left.
    let left = module.walk().filter(|&op| !is_lowered(op)).min_by_key(|&op| emitter::is_cast(op));
    let Some(op) = left else { return Ok(()) };
    let declared = ["function_type", "type"].into_iter().filter_map(|name| op.attribute(name)?.as_type());
    let declared = declared.flat_map(|ty| ty.as_function().map_or(vec![ty], |(ins, outs)| [ins, outs].concat()));
    let mut types = op.operands().types().chain(op.results().types()).chain(declared);
    Err(match types.find(|&ty| types::convert(op.context(), ty).is_none()) {
        Some(ty) => op.error(format!("cannot be lowered to the llvm dialect, which has no type for '{ty}'")),
        None => op.error("cannot be lowered to the llvm dialect"),
    })
}

fn is_lowered(op: Op<'_>) -> bool {
    op.name().namespace() == "llvm" || op.name().as_str() == "builtin.module"
}
