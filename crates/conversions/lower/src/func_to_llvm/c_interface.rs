//! `_mlir_ciface_NAME`, which takes memrefs, and gives a struct, through pointers.

use mlirs::dialects::{func, llvm};
use mlirs::pass::{ConversionRewriter, Matched};
use mlirs::{Attribute, Build, Dictionary, Name, OpId, OpState, Result, Type, ValueId};

use super::{Convention, attributes, create_call};
use crate::BuildLlvm;
use crate::building::RewriterExt;
use crate::llvm_common::types;

/// Adds the wrapper of `function`, which is `old` once lowered. It calls the function, or, if that is only declared,
/// the function calls it.
pub(super) fn add(rewriter: &mut ConversionRewriter<'_>, old: Matched<func::FuncOp>, function: OpId) -> Result {
    let (inputs, results) = old.view(rewriter).function_type().as_function().expect("a function has a function type");
    let result = Convention::Descriptors.packed_type(rewriter, results)?;
    let output = result.filter(|ty| ty.is::<llvm::StructType>());
    let c_result = result.filter(|_| output.is_none());
    let c_inputs = inputs.iter().map(|&ty| if ty.is_memref() { types::pointer() } else { rewriter.converted_type(ty) });
    let c_inputs: Vec<Type> = output.map(|_| types::pointer()).into_iter().chain(c_inputs).collect();

    let view = rewriter.view::<llvm::FuncOp>(function).expect("it is lowered");
    let parameters = view.signature().params();
    let mut state = OpState::new(llvm::FuncOp::op_name(), view.location());
    state.set_attribute("sym_name", Name::new([b"_mlir_ciface_", view.sym_name().as_bytes()].concat()));
    state.set_attribute("function_type", types::function(&c_inputs, c_result, false)?);
    for entry in view.discardable_attributes().entries() {
        state.set_attribute(entry.name, entry.value);
    }
    // Such attributes as `llvm.byval` and `llvm.signext` decide how C passes a value.
    if let Some(old) = old.view(rewriter).arg_attrs() {
        let mut new: Vec<Attribute> = output.map(|_| Dictionary::EMPTY.into()).into_iter().collect();
        for (&attributes, ty) in old.iter().zip(inputs) {
            new.push(attributes::with_lowered_types(rewriter, (!ty.is_memref()).then_some(attributes)).into());
        }
        if new.iter().any(|&attributes| attributes != Dictionary::EMPTY.into()) {
            state.set_attribute("arg_attrs", Attribute::array(&new));
        }
    }
    if let Some(attributes) = view.res_attrs_attr().filter(|_| c_result.is_some()) {
        state.set_attribute("res_attrs", attributes);
    }
    let wrapper = rewriter.create(&state);

    let returned = if rewriter.op(function).region(0).is_empty() {
        llvm::FuncOp::set_linkage(rewriter, function, llvm::Linkage::Private);
        let arguments = rewriter.enter_region(function, 0, parameters);
        let slot = output.map(|ty| rewriter.stack_slot(ty));
        let mut passed = Vec::from_iter(slot);
        for (value, ty) in Convention::Descriptors.gather(rewriter, &arguments, inputs).into_iter().zip(inputs) {
            passed.push(if ty.is_memref() { rewriter.spill(value) } else { value });
        }
        let returned = call(rewriter, wrapper, &passed, c_result);
        slot.zip(output).map(|(slot, ty)| rewriter.load(slot, ty)).or(returned)
    } else {
        let arguments = rewriter.enter_region(wrapper, 0, &c_inputs);
        let mut passed = Vec::new();
        for (&argument, &ty) in arguments[usize::from(output.is_some())..].iter().zip(inputs) {
            let value = if ty.is_memref() { rewriter.load(argument, rewriter.converted_type(ty)) } else { argument };
            passed.extend(Convention::Descriptors.spread(rewriter, value, ty));
        }
        match call(rewriter, function, &passed, result) {
            Some(value) if output.is_some() => {
                llvm::StoreOp::build(rewriter, value, arguments[0]);
                None
            }
            returned => returned,
        }
    };
    llvm::ReturnOp::build(rewriter, returned);
    Ok(())
}

fn call(
    rewriter: &mut ConversionRewriter<'_>,
    callee: OpId,
    arguments: &[ValueId],
    result: Option<Type>,
) -> Option<ValueId> {
    let mut state = OpState::new(llvm::CallOp::op_name(), rewriter.location());
    attributes::of_callee(rewriter.view(callee).expect("it is lowered"), &mut state);
    state.operands.extend_from_slice(arguments);
    state.result_types.extend(result);
    let call = create_call(rewriter, state);
    result.map(|_| rewriter.result(call))
}
