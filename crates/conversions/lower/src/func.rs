//! The `func` dialect, and the calling convention: a memref is passed field by field, and several results as a struct.

use crate::dialects::{func, llvm};
use mlirs_ir::{Attribute, Build, Dictionary, InsertionPoint, Name, OpId, Result, Type, TypeKind, ValueId};

use crate::emitter::Emitter;
use crate::memref::descriptor::{self, fields};
use crate::rules::{Rules, Stage};
use crate::runtime::function_type;
use crate::{cf, types};

const C_INTERFACE: &str = "llvm.emit_c_interface";

pub(crate) fn to_llvm(rules: &mut Rules) {
    rules.convert_at(Stage::Symbol, "func.func", function);
    rules.convert("func.return", return_values);
    rules.convert("func.call", call);
    rules.convert("func.call_indirect", call);
    rules.convert("func.constant", |e, op| {
        let name = e.view::<func::ConstantOp>(op).value();
        if e.lookup(name)?.is_some_and(|function| e.op(function).is::<llvm::FuncOp>()) {
            let address = e.address_of(name, types::pointer());
            e.replace(op, &[address]);
        }
        Ok(())
    });
}

/// The one type that a function returns for `results`.
fn packed_type(e: &Emitter<'_>, results: &[Type]) -> Result<Option<Type>> {
    let lowered: Vec<Type> = results.iter().map(|&ty| e.convert(ty)).collect();
    match lowered[..] {
        [] | [_] => Ok(lowered.first().copied()),
        _ => match types::structure(e.module.context(), &lowered) {
            None => Err(e.location.error("these results cannot be returned together in the llvm dialect")),
            packed => Ok(packed),
        },
    }
}

fn parameter_types(e: &Emitter<'_>, ty: Type) -> Vec<Type> {
    if ty.is_memref() { fields(ty).into_iter().map(|(_, ty)| ty).collect() } else { vec![e.convert(ty)] }
}

/// The arguments that stand for a lowered value whose type was `ty`.
fn spread(e: &mut Emitter<'_>, value: ValueId, ty: Type) -> Vec<ValueId> {
    match ty.is_memref() {
        true => fields(ty).into_iter().map(|(position, ty)| e.extract(value, &position, ty)).collect(),
        false => vec![value],
    }
}

/// One lowered value for each of `inputs`, from the parameters of a function.
fn gather(e: &mut Emitter<'_>, mut parameters: &[ValueId], inputs: &[Type]) -> Vec<ValueId> {
    let each = |&ty: &Type| {
        let (own, rest) = parameters.split_at(parameter_types(e, ty).len());
        parameters = rest;
        if ty.is_memref() { descriptor::build(e, ty, own) } else { own[0] }
    };
    inputs.iter().map(each).collect()
}

fn function(e: &mut Emitter<'_>, op: OpId) -> Result {
    let view = e.view::<func::FuncOp>(op);
    let (name, attributes) = (view.sym_name(), view.discardable_attributes());
    let (inputs, results) = view.function_type().as_function().expect("a function has a function type");
    if inputs.iter().chain(results).any(|&ty| e.try_convert(ty).is_none()) {
        return Ok(());
    }
    let is_variadic = attributes.get("func.varargs").and_then(Attribute::as_bool) == Some(true);
    let has_c_interface = attributes.get(C_INTERFACE).is_some();
    if is_variadic && has_c_interface {
        return Err(view.error("C interface for variadic functions is not supported yet."));
    }
    let parameters: Vec<Type> = inputs.iter().flat_map(|&ty| parameter_types(e, ty)).collect();
    let result = packed_type(e, results)?;
    let new = llvm::FuncOp::build(e, name, function_type(&parameters, result, is_variadic)?);
    copy_attributes(e, op, new, inputs, results);

    let body = e.op(new).region(0).id();
    e.module.move_blocks(e.op(op).region(0).id(), body);
    if let Some(entry) = e.module.region(body).entry_block().map(|block| block.id()) {
        let old = e.arguments(entry);
        let mut added = Vec::new();
        for (&argument, &ty) in old.iter().zip(inputs) {
            let location = e.module.value(argument).location();
            added.extend(parameter_types(e, ty).into_iter().map(|ty| e.module.add_argument(entry, ty, location)));
        }
        e.point = InsertionPoint::Start(entry);
        for (argument, value) in old.iter().copied().zip(gather(e, &added, inputs)) {
            let value = e.cast(value, e.ty(argument));
            e.module.replace_all_uses(argument, value);
        }
        e.module.retain_arguments(entry, |index| index >= old.len());
    }
    if has_c_interface {
        e.start_at(op);
        c_interface(e, new, inputs, &parameters, result)?;
    }
    e.module.erase_op(op);
    Ok(())
}

fn copy_attributes(e: &mut Emitter<'_>, op: OpId, new: OpId, inputs: &[Type], results: &[Type]) {
    for entry in e.op(op).discardable_attributes().entries() {
        match entry.name.as_str() {
            "func.varargs" => {}
            "llvm.linkage" => e.module.set_attribute(new, "linkage", Some(entry.value)),
            _ => e.module.set_attribute(new, entry.name, Some(entry.value)),
        }
    }
    let keeps_result = matches!(results, [ty] if !ty.is_memref());
    for name in ["sym_visibility", "no_inline"].into_iter().chain(keeps_result.then_some("res_attrs")) {
        e.module.set_attribute(new, name, e.op(op).attribute(name));
    }
    if let Some(old) = e.op(op).attribute("arg_attrs").and_then(Attribute::as_array) {
        // What is said of a memref is said of its pointers.
        let spread = old.iter().zip(inputs).flat_map(|(&attributes, &input)| {
            let applies = move |ty: Type| !input.is_memref() || ty.is::<llvm::PointerType>();
            parameter_types(e, input)
                .into_iter()
                .map(move |ty| if applies(ty) { attributes } else { Dictionary::EMPTY.into() })
        });
        let spread = Attribute::array(&spread.collect::<Vec<_>>());
        e.module.set_attribute(new, "arg_attrs", Some(spread));
    }
}

/// Adds `_mlir_ciface_NAME`, which takes memrefs, and gives a struct, through pointers. It calls the function, or, if
/// that is only declared, the function calls it.
fn c_interface(
    e: &mut Emitter<'_>,
    function: OpId,
    inputs: &[Type],
    parameters: &[Type],
    result: Option<Type>,
) -> Result {
    let name = e.view::<llvm::FuncOp>(function).sym_name();
    let c_name = Name::new([b"_mlir_ciface_", name.as_bytes()].concat());
    let output = result.filter(|ty| ty.is::<llvm::StructType>());
    let c_result = result.filter(|_| output.is_none());
    let c_inputs = inputs.iter().map(|&ty| if ty.is_memref() { types::pointer() } else { e.convert(ty) });
    let c_inputs: Vec<Type> = output.map(|_| types::pointer()).into_iter().chain(c_inputs).collect();
    let wrapper = llvm::FuncOp::build(e, c_name, function_type(&c_inputs, c_result, false)?);
    e.module.set_discardable_attributes(wrapper, e.op(function).discardable_attributes());

    let returned = if e.op(function).region(0).is_empty() {
        llvm::FuncOp::set_linkage(e.module, function, llvm::Linkage::Private);
        let entry = e.append_block(e.op(function).region(0).id(), parameters);
        e.enter(entry);
        let slot = output.map(|ty| {
            let one = e.integer(Type::I64, 1);
            e.alloca(ty, one)
        });
        let values = gather(e, &e.arguments(entry), inputs);
        let passed =
            values.into_iter().zip(inputs).map(|(value, ty)| if ty.is_memref() { e.spill(value) } else { value });
        let passed: Vec<ValueId> = slot.into_iter().chain(passed).collect();
        let call = e.llvm_call(Some(c_name), &passed, c_result);
        slot.zip(output)
            .map(|(slot, ty)| e.value("llvm.load", &[slot], ty))
            .or_else(|| c_result.map(|_| e.result(call)))
    } else {
        let entry = e.append_block(e.op(wrapper).region(0).id(), &c_inputs);
        e.enter(entry);
        let (arguments, mut passed) = (e.arguments(entry), Vec::new());
        for (&argument, &ty) in arguments[usize::from(output.is_some())..].iter().zip(inputs) {
            let value = if ty.is_memref() { e.value("llvm.load", &[argument], e.convert(ty)) } else { argument };
            passed.extend(spread(e, value, ty));
        }
        let call = e.llvm_call(Some(name), &passed, result);
        if output.is_some() {
            e.emit("llvm.store", &[e.result(call), arguments[0]], &[]);
        }
        c_result.map(|_| e.result(call))
    };
    llvm::ReturnOp::build(e, returned);
    Ok(())
}

fn is_unranked(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::UnrankedMemRef { .. })
}

fn return_values(e: &mut Emitter<'_>, op: OpId) -> Result {
    if !e.op(op).parent().is_some_and(|parent| parent.is::<llvm::FuncOp>()) {
        return Ok(());
    }
    cf::convert_arguments(e, e.module.block_at(e.point));
    let types: Vec<Type> = e.op(op).operands().types().collect();
    let mut values = e.lowered_operands(op);
    for (value, _) in values.iter_mut().zip(&types).filter(|(_, ty)| is_unranked(**ty)) {
        *value = descriptor::move_to_heap(e, *value)?;
    }
    let returned = packed_type(e, &types)?.map(|ty| if let [value] = values[..] { value } else { e.pack(ty, &values) });
    llvm::ReturnOp::build(e, returned);
    e.module.erase_op(op);
    Ok(())
}

fn call(e: &mut Emitter<'_>, op: OpId) -> Result {
    let callee = e.op(op).attribute("callee").and_then(Attribute::as_flat_symbol_ref);
    let mut variadic = None;
    if let Some(name) = callee {
        let Some(function) = e.lookup(name)?.and_then(|it| e.op(it).downcast::<llvm::FuncOp>()) else { return Ok(()) };
        variadic = Some(function.signature()).filter(|ty| ty.var_arg()).map(Type::from);
    }
    let mut arguments = Vec::new();
    for operand in e.operands(op) {
        let value = e.lowered(operand);
        arguments.extend(spread(e, value, e.ty(operand)));
    }
    let types: Vec<Type> = e.op(op).results().types().collect();
    let call = e.llvm_call(callee, &arguments, packed_type(e, &types)?);
    if let Some(ty) = variadic {
        e.module.set_attribute(call, "var_callee_type", Some(ty.into()));
    }
    let mut results = Vec::new();
    for (index, &ty) in (0..).zip(&types) {
        let value = if types.len() == 1 { e.result(call) } else { e.extract(e.result(call), &[index], e.convert(ty)) };
        results.push(if is_unranked(ty) { descriptor::move_to_stack(e, value)? } else { value });
    }
    e.replace(op, &results);
    Ok(())
}
