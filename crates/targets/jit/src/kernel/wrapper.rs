//! A function of one C type, through which an entry point of any type is called.
//!
//! It is `i32 (ptr arguments, ptr results, ptr jump)`. Each lowered argument, and each scalar of the lowered result,
//! has a [`Slot`]. It returns 0, or 1 if it recovers and there was a `longjmp` to `jump`.

use mlirs_dialects_llvm::llvm::{self, ArrayType, FunctionType, PointerType, StructType};
use mlirs_ir::{Attribute, Build, Builder, InsertionPoint, Module, Name, OpId, Result, Type, ValueId};
use mlirs_lower::{BuildLlvm, BuildOps};

use super::signature::{Signature, find, is_buffer, scalar_count};

/// Room for the widest argument, a `complex<f64>`.
pub(super) type Slot = u128;

const SETJMP: &str = "_setjmp";

/// Adds the wrapper to a lowered module, and gives its name.
pub(super) fn add(module: &mut Module, signature: &Signature, recovers: bool) -> Result<String> {
    let op = find(module, &signature.name)?;
    let entry = op.downcast::<llvm::FuncOp>().ok_or_else(|| op.error("is the entry point, but is not a function"))?;
    let (parameters, result) = (entry.signature().params(), entry.signature().results().first().copied());
    let mut scalars = Vec::new();
    result.inspect(|&ty| flatten(ty, &mut Vec::new(), &mut scalars));
    let parameter_count = signature.inputs.iter().map(|&ty| if is_buffer(ty) { scalar_count(ty) } else { 1 });
    if parameters.len() != parameter_count.sum()
        || scalars.len() != signature.results.iter().copied().map(scalar_count).sum()
    {
        return Err(op.error("is the entry point, so it must pass memrefs as descriptors"));
    }
    let (callee, convention, location) = (entry.sym_name(), entry.c_conv(), op.location());
    let mut name = format!("{}.call", signature.name);
    while find(module, &name).is_ok() {
        name.push('_');
    }
    let lacks_setjmp = recovers && find(module, SETJMP).is_err();

    let pointer = Type::from(PointerType::opaque(0));
    let end = InsertionPoint::End(module.body().id());
    let builder = &mut Builder::new(module, end);
    builder.set_location(location);
    if lacks_setjmp {
        llvm::FuncOp::build(builder, SETJMP, FunctionType::get(Type::I32, &[pointer], false)?.into());
    }
    let wrapper =
        llvm::FuncOp::build(builder, name.as_str(), FunctionType::get(Type::I32, &[pointer; 3], false)?.into());
    let body = builder.module().op(wrapper).region(0).id();
    let start = builder.enter_new_block(body, &[pointer; 3]);
    let given = builder.module().block(start).arguments().ids();
    let zero = builder.integer(Type::I32, 0);
    if recovers {
        let status = call(builder, Name::new(SETJMP), &given[2..], Some(Type::I32));
        let status = builder.result(status);
        let has_jumped = llvm::ICmpOp::build(builder, llvm::ICmpPredicate::Ne, status, zero);
        let has_jumped = builder.result(has_jumped);
        let failed = builder.enter_new_block(body, &[]);
        llvm::ReturnOp::build(builder, Some(status));
        let rest = builder.enter_new_block(body, &[]);
        builder.set_insertion_point(InsertionPoint::End(start));
        llvm::CondBrOp::build(builder, has_jumped, &[], &[], failed, rest);
        builder.set_insertion_point(InsertionPoint::End(rest));
    }

    let mut arguments = Vec::new();
    for (index, &ty) in parameters.iter().enumerate() {
        let address = slot(builder, given[0], index);
        arguments.push(builder.load(address, ty));
    }
    let called = call(builder, callee, &arguments, result);
    llvm::CallOp::set_c_conv(builder, called, convention);
    for (index, (position, ty)) in scalars.into_iter().enumerate() {
        let whole = builder.result(called);
        let scalar = if position.is_empty() { whole } else { builder.extract(whole, &position, ty) };
        let address = slot(builder, given[1], index);
        llvm::StoreOp::build(builder, scalar, address);
    }
    llvm::ReturnOp::build(builder, Some(zero));
    Ok(name)
}

fn call(builder: &mut Builder<'_>, callee: Name, arguments: &[ValueId], result: Option<Type>) -> OpId {
    let op = llvm::CallOp::build(builder, result, arguments, &[]);
    builder.module_mut().set_attribute(op, "callee", Some(Attribute::symbol_ref(callee)));
    op
}

fn slot(builder: &mut Builder<'_>, slots: ValueId, index: usize) -> ValueId {
    let offset = builder.integer(Type::I64, (index * size_of::<Slot>()) as i64);
    let op = llvm::GEPOp::build(builder, builder.type_of(slots), slots, &[offset], &[i32::MIN], Type::I8);
    builder.result(op)
}

/// Lists the position and the type of each scalar in `ty`.
fn flatten(ty: Type, position: &mut Vec<i64>, scalars: &mut Vec<(Vec<i64>, Type)>) {
    let parts = match (ty.downcast::<StructType>(), ty.downcast::<ArrayType>()) {
        (Some(structure), _) => structure.fields().to_vec(),
        (_, Some(array)) => vec![array.element_type(); array.num_elements() as usize],
        _ => return scalars.push((position.clone(), ty)),
    };
    for (index, part) in (0..).zip(parts) {
        position.push(index);
        flatten(part, position, scalars);
        position.pop();
    }
}
