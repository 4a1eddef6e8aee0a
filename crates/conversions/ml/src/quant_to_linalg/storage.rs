//! Giving every quantized value the type of its stored integers, and resolving the casts that lowering leaves.

use mlirs::dialects::quant::Storage;
use mlirs::dialects::tensor;
use mlirs::dialects::tosa::storage_type;
use mlirs::interfaces::affine::Map;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{
    Attribute, Block, Module, Op, OpId, Region, SharedBuilder, Type, UnrealizedConversionCastOp, Value, ValueId,
};

use crate::common::cast;
use crate::common::{Emitter, Scalar, generic};
use crate::sized::{Tensor, identity, mixed, stored};

fn unquantized(ty: Type) -> Type {
    if let Some((inputs, results)) = ty.as_function() {
        let each = |types: &[Type]| types.iter().copied().map(unquantized).collect::<Vec<_>>();
        return Type::function(&each(inputs), &each(results));
    }
    match Storage::of(ty.element_type_or_self()) {
        Some(_) if ty.is_shaped() => ty.with_element_type(storage_type(ty)).unwrap_or(ty),
        Some(_) => storage_type(ty),
        None => ty,
    }
}

/// Afterwards no value is quantized, and no cast stands between tensors that differ only in signedness.
pub(crate) fn use_storage_types(module: &mut Module, root: OpId) {
    let mut values = Vec::new();
    let mut signatures = Vec::new();
    let mut casts = Vec::new();
    for op in module.op(root).walk() {
        let own = op.regions().flat_map(Region::blocks).flat_map(Block::arguments).chain(op.results());
        values.extend(own.filter(|value| unquantized(value.ty()) != value.ty()).map(Value::id));
        if op.flags().is_function {
            signatures.extend(op.attribute("function_type").and_then(Attribute::as_type).map(|ty| (op.id(), ty)));
        }
        if source_of_cast(op).is_some() {
            casts.push(op.id());
        }
    }
    for value in values {
        module.set_type(value, unquantized(module.value(value).ty()));
    }
    for (function, ty) in signatures {
        module.set_attribute(function, "function_type", Some(unquantized(ty).into()));
    }
    for cast in casts.into_iter().rev() {
        resolve(module, cast);
    }
}

/// The operand of a cast that changes no bit.
fn source_of_cast(op: Op<'_>) -> Option<Value<'_>> {
    let is_single = op.is::<UnrealizedConversionCastOp>() && op.operands().len() == 1 && op.results().len() == 1;
    op.operands().first().filter(|source| is_single && stored(source.ty()) == stored(op.result(0).ty()))
}

fn resolve(module: &mut Module, id: OpId) {
    let op = module.op(id);
    if !op.is_used() {
        module.erase_op(id);
        return;
    }
    let (ty, location) = (op.result(0).ty(), op.location());
    let mut source = op.operand(0);
    while let Some(earlier) = source.defining_op().and_then(source_of_cast).filter(|_| source.ty() != ty) {
        source = earlier;
    }
    let (own, source) = (source.ty(), source.id());
    if own == ty {
        module.replace_op(id, &[source]);
    } else if ty.is_tensor() && ty.shape().is_some() {
        let mut rewriter = Rewriter::before(module, id);
        rewriter.set_location(location);
        let copy = reinterpret(&SharedBuilder::new(&mut rewriter), source, ty);
        module.replace_op(id, &[copy]);
    }
}

/// Copies a tensor element by element, since only a cast of scalars outlasts bufferization.
fn reinterpret(b: Emitter<'_>, source: ValueId, ty: Type) -> ValueId {
    let element = ty.element_type_or_self();
    let input = Tensor::of(b, source, element);
    let sizes = Mixed::operands(&mixed(&input.sizes));
    let empty = tensor::EmptyOp::build(&mut *b.borrow_mut(), ty, &sizes);
    let output = (b.borrow_mut().result(empty), Map::identity(input.rank()));
    generic(b, &[identity(&input)], &[output], |x| {
        let id = cast(&mut *b.borrow_mut(), x[0].id, element);
        vec![Scalar::of(b, id)]
    })[0]
}
