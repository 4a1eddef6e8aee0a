//! The `func` dialect.

mod attributes;
mod c_interface;
mod convention;

use mlirs::dialects::{func, llvm};
use mlirs::pass::{Conversion, ConversionRewriter, ConversionStage, Failure, Matched, PatternResult};
use mlirs::{Attribute, Build, Location, Name, OpId, OpState, Type};

pub(crate) use self::convention::BARE_POINTERS;
use self::convention::Convention;
use crate::building::RewriterExt;
use crate::llvm_common::stack::is_unranked;
use crate::llvm_common::{forward_attributes, types, unranked};
use crate::{BuildLlvm, BuildOps, LlvmOptions, MemRefDescriptor, cf_to_llvm};

const C_INTERFACE: &str = "llvm.emit_c_interface";
const VARIADIC: &str = "func.varargs";

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion.add_pattern(function).in_stage(ConversionStage::Symbols);
    conversion
        .add_pattern(return_values)
        .add_pattern(address)
        .add_pattern(|rewriter, op: Matched<func::CallOp>| {
            let callee = op.view(rewriter).callee();
            call(rewriter, op.id(), Some(callee))
        })
        .add_pattern(|rewriter, op: Matched<func::CallIndirectOp>| call(rewriter, op.id(), None));
}

fn function(rewriter: &mut ConversionRewriter<'_>, op: Matched<func::FuncOp>) -> PatternResult {
    let view = op.view(rewriter);
    let (inputs, results) = view.function_type().as_function().expect("a function has a function type");
    for &ty in inputs.iter().chain(results) {
        rewriter.try_converted_type(ty)?;
    }
    let convention = Convention::of(rewriter, Some(*view));
    convention.check(*view, inputs.iter().chain(results).copied())?;
    let is_variadic = view.attribute(VARIADIC).and_then(Attribute::as_bool) == Some(true);
    let has_c_interface = view.attribute(C_INTERFACE).is_some() && convention == Convention::Descriptors;
    if is_variadic && has_c_interface {
        return Err(view.error("C interface for variadic functions is not supported yet.").into());
    }
    let parameters: Vec<Type> = inputs.iter().flat_map(|&ty| convention.parameter_types(rewriter, ty)).collect();
    let result = convention.packed_type(rewriter, results)?;

    let mut state = OpState::new(llvm::FuncOp::op_name(), view.location());
    state.set_attribute("sym_name", view.sym_name());
    state.set_attribute("function_type", types::function(&parameters, result, is_variadic)?);
    attributes::of_function(view, &mut state);
    attributes::of_signature(rewriter, *view, convention, inputs, results, &mut state)?;
    let old_body = view.body().id();
    let new = rewriter.create(&state);

    let body = rewriter.op(new).region(0).id();
    rewriter.move_blocks(old_body, body);
    if let Some(entry) = rewriter.region(body).entry_block() {
        let mut signature: Vec<(Type, Location)> = Vec::with_capacity(parameters.len());
        for argument in entry.arguments() {
            let types = convention.parameter_types(rewriter, argument.ty());
            signature.extend(types.into_iter().map(|ty| (ty, argument.location())));
        }
        let entry = entry.id();
        rewriter.replace_block_arguments(entry, &signature, |rewriter, new| convention.gather(rewriter, new, inputs));
    }
    if has_c_interface {
        c_interface::add(rewriter, op, new)?;
    }
    rewriter.erase_op(op.id());
    Ok(())
}

/// The function with this name, which must have been lowered.
fn lowered_function(rewriter: &mut ConversionRewriter<'_>, name: Name) -> PatternResult<OpId> {
    match rewriter.lookup_symbol(name)? {
        Some(function) if rewriter.op(function).is::<llvm::FuncOp>() => Ok(function),
        _ => Err(Failure::mismatch(format!("the function '{}' is not lowered", name.as_str()))),
    }
}

fn address(rewriter: &mut ConversionRewriter<'_>, op: Matched<func::ConstantOp>) -> PatternResult {
    let name = op.view(rewriter).value();
    let function = lowered_function(rewriter, name)?;
    let (inputs, results) = rewriter.result_type(op.id()).as_function().expect("it is a function");
    let has_memrefs = inputs.iter().chain(results).any(|ty| ty.is_memref());
    if has_memrefs && Convention::of(rewriter, Some(rewriter.op(function))) != Convention::of(rewriter, None) {
        let message =
            format!("cannot be lowered: an indirect call would not know that its callee has '{BARE_POINTERS}'");
        return Err(op.view(rewriter).error(message).into());
    }
    let address = rewriter.address_of(name, types::pointer());
    rewriter.replace_op(op.id(), &[address]);
    Ok(())
}

fn return_values(rewriter: &mut ConversionRewriter<'_>, op: Matched<func::ReturnOp>) -> PatternResult {
    let Some(function) = op.view(rewriter).parent().filter(|parent| parent.is::<llvm::FuncOp>()) else {
        return Err(Failure::mismatch("its function is not lowered"));
    };
    let convention = Convention::of(rewriter, Some(function));
    cf_to_llvm::convert_arguments(rewriter, rewriter.current_block());
    let types: Vec<Type> = op.view(rewriter).operands().types().collect();
    let mut values = rewriter.converted_operands(op.id());
    for (value, &ty) in values.iter_mut().zip(&types) {
        if is_unranked(ty) {
            *value = unranked::move_to_heap(rewriter, MemRefDescriptor::new(*value, ty))?;
        } else if convention.is_bare(ty) {
            *value = MemRefDescriptor::new(*value, ty).aligned_pointer(rewriter);
        }
    }
    let returned = match (convention.packed_type(rewriter, &types)?, &values[..]) {
        (None, _) => None,
        (Some(_), &[value]) => Some(value),
        (Some(ty), _) => Some(rewriter.pack(ty, &values)),
    };
    llvm::ReturnOp::build(rewriter, returned);
    rewriter.erase_op(op.id());
    Ok(())
}

fn call(rewriter: &mut ConversionRewriter<'_>, op: OpId, callee: Option<Name>) -> PatternResult {
    let function = callee.map(|name| lowered_function(rewriter, name)).transpose()?;
    let function = function.and_then(|function| rewriter.view::<llvm::FuncOp>(function));
    let convention = Convention::of(rewriter, function.as_deref().copied());
    let view = rewriter.op(op);
    let inputs: Vec<Type> = view.operands().types().skip(usize::from(callee.is_none())).collect();
    let results: Vec<Type> = view.results().types().collect();
    convention.check(view, inputs.iter().chain(&results).copied())?;

    let mut state = OpState::new(llvm::CallOp::op_name(), view.location());
    state.result_types.extend(convention.packed_type(rewriter, &results)?);
    forward_attributes(view, &mut state);
    attributes::of_signature(rewriter, view, convention, &inputs, &results, &mut state)?;
    if let Some(function) = function {
        attributes::of_callee(function, &mut state);
    }
    for operand in rewriter.operands(op) {
        let value = rewriter.converted(operand);
        state.operands.extend(convention.spread(rewriter, value, rewriter.type_of(operand)));
    }
    let call = create_call(rewriter, state);

    let mut values = Vec::with_capacity(results.len());
    for (index, &ty) in results.iter().enumerate() {
        let mut value = rewriter.result(call);
        if results.len() > 1 {
            value = rewriter.extract(value, &[index as i64], convention.result_type(rewriter, ty));
        }
        if is_unranked(ty) {
            value = unranked::move_to_stack(rewriter, value, rewriter.op(op).result(index).id())?;
        } else if convention.is_bare(ty) {
            value = convention::descriptor_at(rewriter, value, ty);
        }
        values.push(value);
    }
    rewriter.replace_op(op, &values);
    Ok(())
}

/// Makes an `llvm.call` that has no operand bundles.
fn create_call(rewriter: &mut ConversionRewriter<'_>, mut state: OpState) -> OpId {
    state.set_operand_segments(&[state.operands.len(), 0]);
    state.set_operand_list_sizes(1, &[]);
    rewriter.create(&state)
}

pub(crate) fn request_c_interface(module: &mut mlirs::Module, function: OpId) -> mlirs::Result {
    module.set_attribute(function, C_INTERFACE, Some(mlirs::Attribute::UNIT));
    Ok(())
}
