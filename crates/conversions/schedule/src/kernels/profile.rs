//! Timing each call of a kernel, for `mlirs run --profile`.

use mlirs::dialects::llvm;
use mlirs::interfaces::structured::LoopNest;
use mlirs::lower::BuildLlvm;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, DYNAMIC, InsertionPoint, Op, OpId, Type};

use super::functions::Functions;

/// What `op` is, with the sizes of its loops and the type of its elements.
pub(super) fn describe(op: Op<'_>) -> String {
    let destination = op.operands().types().next_back().expect("it has a destination");
    let sizes =
        LoopNest::of(op).map_or_else(|| destination.shape().unwrap_or_default().to_vec(), |nest| nest.static_sizes(op));
    let sizes: String =
        sizes.iter().map(|&size| if size == DYNAMIC { "?x".into() } else { format!("{size}x") }).collect();
    format!("{} {sizes}{}", op.name(), destination.element_type_or_self())
}

/// Has the runtime add the time of `op` to that of a line of the profile: `what`, and the op's location.
pub(super) fn time(rewriter: &mut Rewriter<'_>, functions: &mut Functions, op: OpId, what: &str) {
    let location = rewriter.op(op).location();
    let place = location.position().map_or("an unknown place".into(), |position| position.to_string());
    let label = format!("{what} at {place}\0");
    rewriter.set_location(location);
    let ty = llvm::ArrayType::get(Type::I8, label.len() as u64).expect("an array holds bytes");
    let (_, global) = functions.add_symbol(rewriter, |rewriter| {
        let global = llvm::GlobalOp::build(rewriter, ty.into(), "profile.label", llvm::Linkage::Private);
        rewriter.module_mut().set_attribute(global, "value", Some(Attribute::string(&label)));
        global
    });

    rewriter.set_insertion_point(InsertionPoint::Before(op));
    let start = functions.call_runtime(rewriter, "mlirsProfileStart", &[], &[Type::I64]);
    let start = rewriter.result(start);
    rewriter.set_insertion_point(InsertionPoint::After(op));
    let label = rewriter.address_of(global, llvm::PointerType::opaque(0).into());
    functions.call_runtime(rewriter, "mlirsProfileStop", &[label, start], &[]);
}
