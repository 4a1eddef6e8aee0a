//! What becomes of the attributes of functions and calls, and of their arguments and results.

use mlirs::dialects::memref::StridedLayout;
use mlirs::dialects::{func, llvm};
use mlirs::pass::ConversionRewriter;
use mlirs::{Attribute, Dictionary, NamedAttribute, Op, OpState, Result, Type};

use super::{Convention, VARIADIC};

/// Those that make sense of a pointer, and may be said of both of a memref's.
const OF_EITHER_POINTER: [&str; 4] = ["llvm.noalias", "llvm.noundef", "llvm.nocapture", "llvm.nofree"];

/// Those that hold only of the pointer through which the data is reached.
const OF_THE_ALIGNED_POINTER: [&str; 4] = ["llvm.nonnull", "llvm.readonly", "llvm.readnone", "llvm.writeonly"];

/// Those that hold of the first element, and so of the aligned pointer if the offset is zero.
const OF_THE_FIRST_ELEMENT: [&str; 3] = ["llvm.align", "llvm.dereferenceable", "llvm.dereferenceable_or_null"];

pub(super) fn of_function(function: func::FuncOp<'_>, state: &mut OpState) {
    for entry in function.discardable_attributes().entries() {
        match entry.name.as_str() {
            VARIADIC => {}
            "llvm.linkage" => state.set_attribute("linkage", entry.value),
            _ => state.set_attribute(entry.name, entry.value),
        }
    }
    if let Some(visibility) = function.sym_visibility_attr() {
        state.set_attribute("sym_visibility", visibility);
    }
}

/// What a direct call must repeat of its callee.
pub(super) fn of_callee(function: llvm::FuncOp<'_>, state: &mut OpState) {
    state.set_attribute("callee", Attribute::symbol_ref(function.sym_name()));
    if function.signature().var_arg() {
        state.set_attribute("var_callee_type", Type::from(function.signature()));
    }
    if let Some(convention) = function.c_conv_attr() {
        state.set_attribute("CConv", convention);
    }
}

/// What a function or a call, `op`, says of inlining and of each argument and result.
pub(super) fn of_signature(
    rewriter: &ConversionRewriter<'_>,
    op: Op<'_>,
    convention: Convention,
    inputs: &[Type],
    results: &[Type],
    state: &mut OpState,
) -> Result {
    if let Some(no_inline) = op.attribute("no_inline") {
        state.set_attribute("no_inline", no_inline);
    }
    if let Some(old) = op.attribute("arg_attrs").and_then(Attribute::as_array) {
        let mut new = Vec::new();
        for (index, &ty) in inputs.iter().enumerate() {
            let attributes = with_lowered_types(rewriter, old.get(index).copied());
            if convention == Convention::BarePointers || !ty.is_memref() {
                new.push(attributes.into());
                continue;
            }
            let end = new.len() + convention.parameter_types(rewriter, ty).len();
            new.extend(of_descriptor(op, attributes, ty)?.map(Attribute::from));
            new.resize(end, Dictionary::EMPTY.into());
        }
        state.set_attribute("arg_attrs", Attribute::array(&new));
    }
    // LLVM has no attributes for the fields of a struct. They are promises, which may be forgotten.
    if let (Some(&[old]), &[ty]) = (op.attribute("res_attrs").and_then(Attribute::as_array), results)
        && (convention == Convention::BarePointers || !ty.is_memref())
    {
        state.set_attribute("res_attrs", Attribute::array(&[with_lowered_types(rewriter, Some(old)).into()]));
    }
    Ok(())
}

/// `llvm.byval` and its like name a type.
pub(super) fn with_lowered_types(rewriter: &ConversionRewriter<'_>, attributes: Option<Attribute>) -> Dictionary {
    let mut entries = attributes.and_then(Attribute::downcast).unwrap_or(Dictionary::EMPTY).entries().to_vec();
    for entry in entries.iter_mut().filter(|entry| is_llvm(entry)) {
        if let Some(ty) = entry.value.as_type() {
            entry.value = rewriter.converted_type(ty).into();
        }
    }
    Dictionary::new(&entries)
}

fn is_llvm(entry: &NamedAttribute) -> bool {
    entry.name.as_bytes().starts_with(b"llvm.")
}

/// The attributes of the first two fields of a memref's descriptor.
fn of_descriptor(op: Op<'_>, attributes: Dictionary, memref: Type) -> Result<[Dictionary; 2]> {
    let layout = StridedLayout::of(memref);
    let mut first = Vec::new();
    let mut second = Vec::new();
    for &entry in attributes.entries() {
        let name = entry.name.as_str();
        let (is_on_first, is_on_second) = match &layout {
            // The pointer of an unranked memref leads to a descriptor, and not to the data.
            None if name == "llvm.noundef" || !is_llvm(&entry) => (false, true),
            _ if OF_THE_FIRST_ELEMENT.contains(&name) => (false, layout.as_ref().is_some_and(|it| it.offset == 0)),
            _ if OF_THE_ALIGNED_POINTER.contains(&name) => (false, layout.is_some()),
            _ if OF_EITHER_POINTER.contains(&name) || !is_llvm(&entry) => (layout.is_some(), layout.is_some()),
            _ => {
                return Err(
                    op.error(format!("cannot be lowered: '{name}' has no meaning for the descriptor of '{memref}'"))
                );
            }
        };
        first.extend(is_on_first.then_some(entry));
        second.extend(is_on_second.then_some(entry));
    }
    Ok([Dictionary::new(&first), Dictionary::new(&second)])
}
