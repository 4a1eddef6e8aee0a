//! Lowers each tuple to one value for each element, across functions, calls, branches and loops.

use mlirs::pass::{Conversion, ConversionRewriter, ConversionTarget, Failure, Matched, PatternResult, TypeConverter};
use mlirs::prelude::*;
use mlirs::{Result, TupleType};

include!(concat!(env!("OUT_DIR"), "/tuples.rs"));

/// Leaves no tuple in `module`, or says which op keeps one and why.
pub fn flatten(module: &mut Module) -> Result {
    let mut types = TypeConverter::new();
    types.add_expansion(|types, ty| Some(types.expand_all(ty.downcast::<TupleType>()?.types())));
    let mut target = ConversionTarget::new();
    target.illegal(&[DIALECT.name()]).otherwise_legal_if(|op, types| types.is_legal(op));

    let mut conversion = Conversion::new(target, types);
    conversion.add_pattern(make).add_pattern(get).add_structural_patterns();
    conversion.apply_full(module, module.root().id())
}

/// The parts of a tuple are the parts of its elements.
fn make(rewriter: &mut ConversionRewriter<'_>, op: Matched<MakeOp>) -> PatternResult {
    let view = op.view(rewriter);
    if TupleType::get(&view.elements().types().collect::<Vec<_>>()) != tuple_type(view.result()) {
        return Err(Failure::mismatch("its operands are not the elements of its result"));
    }
    let parts = rewriter.converted_operands(op.id());
    rewriter.replace_op_with_parts(op.id(), &parts);
    Ok(())
}

/// An element is the run of parts that follows those of the elements before it.
fn get(rewriter: &mut ConversionRewriter<'_>, op: Matched<GetOp>) -> PatternResult {
    let view = op.view(rewriter);
    let elements = tuple_type(view.tuple()).types();
    let position = view.position() as usize;
    if elements.get(position) != Some(&view.result().ty()) {
        return Err(Failure::mismatch(format!("the tuple has no such element at position {}", view.position())));
    }
    let start = rewriter.types().expand_all(&elements[..position])?.len();
    let count = rewriter.expanded_type(elements[position])?.len();
    let parts = rewriter.converted_operands(op.id());
    rewriter.replace_op_with_parts(op.id(), &parts[start..start + count]);
    Ok(())
}

fn tuple_type(value: Value<'_>) -> TupleType {
    value.ty().downcast().expect("the verifier has checked it")
}
