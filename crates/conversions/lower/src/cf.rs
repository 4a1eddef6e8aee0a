//! The `cf` dialect.

use crate::dialects::llvm;
use mlirs_ir::{Attribute, BlockId, BranchOpInterface, InsertionPoint, OpId, Result, Type};

use crate::arith::renamed;
use crate::emitter::Emitter;
use crate::rules::{Rules, Stage};
use crate::types;

pub(crate) fn to_llvm(rules: &mut Rules) {
    for (name, target) in [("cf.br", "llvm.br"), ("cf.cond_br", "llvm.cond_br"), ("cf.switch", "llvm.switch")] {
        rules.convert(name, move |e, op| {
            let branch = e.op(op);
            for block in branch.block().into_iter().chain(branch.successors()).map(BlockId::from).collect::<Vec<_>>() {
                convert_arguments(e, block);
            }
            e.start_at(op);
            let new = renamed(e, op, target);
            e.replace_with(op, new);
            Ok(())
        });
    }
    rules.convert_at(Stage::Splitting, "cf.assert", assertion);
}

/// Lowers the types of the arguments of a block that is not an entry, with casts inside it and before each branch to it.
pub(crate) fn convert_arguments(e: &mut Emitter<'_>, block: BlockId) {
    let point = e.point;
    for index in 0..e.module.block(block).arguments().len() {
        let view = e.module.block(block);
        let (argument, old) = (view.argument(index).id(), view.argument(index).ty());
        let Some(new) = e.try_convert(old).filter(|&new| new != old && !view.is_entry()) else { continue };
        let passed = view.uses().map(|edge| {
            let operands = edge.user().interface::<dyn BranchOpInterface>()?.successor_operands(edge.index());
            Some((edge.user().id(), operands.forwarded.range().start + index.checked_sub(operands.produced)?))
        });
        let Some(passed) = passed.collect::<Option<Vec<_>>>() else { continue };
        let uses: Vec<_> = view.argument(index).uses().map(|it| (it.user().id(), it.index())).collect();
        e.module.set_type(argument, new);
        e.point = InsertionPoint::Start(block);
        let as_before = e.cast(argument, old);
        uses.into_iter().for_each(|(user, position)| e.module.set_operand(user, position, as_before));
        for (branch, position) in passed {
            e.point = InsertionPoint::Before(branch);
            let value = e.cast(e.operand(branch, position), new);
            e.module.set_operand(branch, position, value);
        }
    }
    e.point = point;
}

fn assertion(e: &mut Emitter<'_>, op: OpId) -> Result {
    let message = e.op(op).attribute("msg").and_then(Attribute::as_bytes).unwrap_or_default();
    let text = [message, b"\0"].concat();
    let ty = types::array(Type::I8, text.len() as u64).expect("an array can hold bytes");
    let (global, name) = e.add_symbol(|e| llvm::GlobalOp::build(e, ty, "assert_msg", llvm::Linkage::Private))?;
    e.module.set_attribute(global, "value", Some(Attribute::string(&text)));
    llvm::GlobalOp::set_constant(e.module, global, true);

    let (condition, rest) = (e.operand(op, 0), e.split_at(op));
    let failure = e.append_block(e.region_of(rest), &[]);
    llvm::CondBrOp::build(e, condition, &[], &[], rest, failure);
    e.enter(failure);
    let text = e.address_of(name, types::pointer());
    e.call("puts", &[text], Some(Type::I32))?;
    // `abort` would lose buffered output, and `exit` would wait for the thread pool that may be running this.
    let every_stream = e.value("llvm.mlir.zero", &[], types::pointer());
    e.call("fflush", &[every_stream], Some(Type::I32))?;
    let status = e.integer(Type::I32, 1);
    e.call("_Exit", &[status], None)?;
    llvm::UnreachableOp::build(e);
    e.module.erase_op(op);
    Ok(())
}
