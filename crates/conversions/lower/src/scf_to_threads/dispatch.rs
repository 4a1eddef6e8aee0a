//! Handing an outlined loop to the runtime, with the values that it uses in a struct.

use mlirs::dialects::llvm;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, InsertionPoint, Module, OpId, Result, SymbolTable, Type, ValueId};

use super::outline::start_of;
use super::{Grains, RUNTIME_FUNCTION};
use crate::building::RewriterExt;
use crate::llvm_common::types;
use crate::{BuildLlvm, BuildOps};

/// The range comes before the captured values.
const RANGE_ARGUMENTS: usize = 2;

/// Rewrites the call of each outlined loop, in a module that is now in the `llvm` dialect.
pub(crate) fn dispatch(module: &mut Module, grains: &Grains) -> Result {
    if grains.is_empty() {
        return Ok(());
    }
    let table = SymbolTable::new(module.root());
    let calls = module.walk().of::<llvm::CallOp>();
    let calls = calls.filter_map(|call| Some((call.id(), grains.get_key_value(&call.callee()?)?)));
    let calls: Vec<_> = calls.collect();
    let end = InsertionPoint::End(module.body().id());
    let rewriter = &mut Rewriter::new(module, end);
    let pointer = types::pointer();
    let runtime_type = types::function(&[pointer, pointer, Type::I64, Type::I64], None, false)?;
    llvm::FuncOp::build(rewriter, RUNTIME_FUNCTION, runtime_type);
    for (call, (&name, &grain)) in calls {
        rewriter.start_at(call);
        let operands = rewriter.operands(call);
        let captures = &operands[RANGE_ARGUMENTS..];
        let fields: Vec<Type> = captures.iter().map(|&value| rewriter.type_of(value)).collect();
        // Packed, so that it is the same in any data layout.
        let record: Type = llvm::StructType::literal(rewriter.context(), &fields, true)?.into();
        let caller = rewriter.op(call).parent().expect("a call is in a function").id();
        let slot = rewriter.at(start_of(rewriter, caller), |rewriter| rewriter.stack_slot(record));
        for (at, &value) in captures.iter().enumerate() {
            let address = field(rewriter, slot, record, at);
            llvm::StoreOp::build(rewriter, value, address);
        }
        let body = rewriter.address_of(name, pointer);
        let grain = rewriter.integer(Type::I64, grain as i64);
        rewriter.call(Some(RUNTIME_FUNCTION.into()), &[body, slot, operands[1], grain], None);
        rewriter.erase_op(call);
        receive(rewriter, table.get(name).expect("the loop's function has been lowered"), record)?;
    }
    Ok(())
}

fn field(rewriter: &mut Rewriter<'_>, base: ValueId, record: Type, at: usize) -> ValueId {
    let op = llvm::GEPOp::build(rewriter, types::pointer(), base, &[], &[0, at as i32], record);
    rewriter.result(op)
}

/// Has the function load its captured values from a `record`.
fn receive(rewriter: &mut Rewriter<'_>, function: OpId, record: Type) -> Result {
    let entry = rewriter.op(function).region(0).entry_block().expect("the function has a body").id();
    let arguments = rewriter.arguments(entry);
    let base = rewriter.add_argument(entry, types::pointer(), rewriter.location());
    rewriter.set_insertion_point(start_of(rewriter, function));
    for (at, &argument) in arguments[RANGE_ARGUMENTS..].iter().enumerate() {
        let address = field(rewriter, base, record, at);
        let value = rewriter.load(address, rewriter.type_of(argument));
        rewriter.replace_all_uses(argument, value);
    }
    rewriter.retain_arguments(entry, |at| at < RANGE_ARGUMENTS || at == arguments.len());
    let ty = Attribute::from(types::function(&[Type::I64, Type::I64, types::pointer()], None, false)?);
    rewriter.modify(function, |module| module.set_attribute(function, "function_type", Some(ty)));
    Ok(())
}
