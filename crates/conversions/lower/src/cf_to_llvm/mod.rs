//! The `cf` dialect.

use mlirs::dialects::{cf, llvm};
use mlirs::pass::{Conversion, ConversionRewriter, ConversionStage, Matched, PatternResult};
use mlirs::{Attribute, BlockId, BranchOpInterface, InsertionPoint, OpId, OpKind, Type};
use smallvec::SmallVec;

use crate::building::RewriterExt;
use crate::llvm_common::types;
use crate::{BuildLlvm, LlvmOptions, LlvmRewriter, one_to_one};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion
        .add_pattern(branch::<cf::BranchOp, llvm::BrOp>)
        .add_pattern(branch::<cf::CondBranchOp, llvm::CondBrOp>)
        .add_pattern(branch::<cf::SwitchOp, llvm::SwitchOp>);
    conversion.add_pattern(assertion::<false>).in_stage(ConversionStage::ControlFlow);
}

/// The JIT's runtime can end a call whose assertion fails, and let the process go on.
pub(crate) fn add_jit_patterns(conversion: &mut Conversion<'_>) {
    conversion.add_pattern(assertion::<true>).in_stage(ConversionStage::ControlFlow);
}

fn branch<T: OpKind, Target: OpKind>(rewriter: &mut ConversionRewriter<'_>, op: Matched<T>) -> PatternResult {
    let view = rewriter.op(op.id());
    let blocks: SmallVec<[BlockId; 4]> = view.block().into_iter().chain(view.successors()).map(BlockId::from).collect();
    for block in blocks {
        convert_arguments(rewriter, block);
    }
    one_to_one(rewriter, op.id(), Target::op_name(), &[]);
    Ok(())
}

/// Lowers the types of the arguments of a block that is not an entry, with casts inside it and before each branch to it.
pub(crate) fn convert_arguments(rewriter: &mut ConversionRewriter<'_>, block: BlockId) {
    let view = rewriter.block(block);
    if view.is_entry() || view.arguments().types().all(|ty| rewriter.converted_type(ty) == ty) {
        return;
    }
    // Each branch, how many arguments it makes itself, and where the operands for the others start.
    let mut edges: Vec<(OpId, usize, usize)> = Vec::new();
    for edge in view.uses() {
        let Some(branch) = edge.user().interface::<dyn BranchOpInterface>() else { return };
        let passed = branch.successor_operands(edge.index());
        edges.push((edge.user().id(), passed.produced, passed.forwarded.range().start));
    }
    let first_passed = edges.iter().map(|&(_, produced, _)| produced).max().unwrap_or(0);
    let point = rewriter.insertion_point();
    for index in first_passed..view.arguments().len() {
        let argument = rewriter.block(block).argument(index);
        let ty = rewriter.converted_type(argument.ty());
        if ty == argument.ty() {
            continue;
        }
        rewriter.retype(argument.id(), ty);
        for &(branch, produced, start) in &edges {
            let position = start + index - produced;
            rewriter.set_insertion_point(InsertionPoint::Before(branch));
            let value = rewriter.cast(rewriter.operand(branch, position), ty);
            rewriter.set_operand(branch, position, value);
        }
    }
    rewriter.set_insertion_point(point);
}

fn assertion<const USES_RUNTIME: bool>(
    rewriter: &mut ConversionRewriter<'_>,
    op: Matched<cf::AssertOp>,
) -> PatternResult {
    let condition = op.view(rewriter).arg().id();
    let text = [op.view(rewriter).msg().as_bytes(), b"\0"].concat();
    let ty = types::array(Type::I8, text.len() as u64).expect("an array can hold bytes");
    let (global, name) =
        rewriter.add_symbol(|rewriter| llvm::GlobalOp::build(rewriter, ty, "assert_msg", llvm::Linkage::Private))?;
    llvm::GlobalOp::set_value(rewriter, global, Some(Attribute::string(&text)));
    llvm::GlobalOp::set_constant(rewriter, global, true);

    let rest = rewriter.split_at(op.id());
    let region = rewriter.region_of(rest);
    let failure = rewriter.append_block(region, &[]);
    llvm::CondBrOp::build(rewriter, condition, &[], &[], rest, failure);
    rewriter.enter(failure);
    let text = rewriter.address_of(name, types::pointer());
    if USES_RUNTIME {
        rewriter.call_external("mlirsAssertionFailed", &[text], None)?;
    } else {
        rewriter.call_external("puts", &[text], Some(Type::I32))?;
        // `abort` would lose buffered output, and `exit` would wait for the thread pool that may be running this.
        let every_stream = rewriter.null();
        rewriter.call_external("fflush", &[every_stream], Some(Type::I32))?;
        let status = rewriter.integer(Type::I32, 1);
        rewriter.call_external("_Exit", &[status], None)?;
    }
    llvm::UnreachableOp::build(rewriter);
    rewriter.erase_op(op.id());
    Ok(())
}
