//! Errors must carry over to results, and regions and libraries must be well formed.

use hashbrown::HashSet;
use mlirs::{
    AttrKind, Attribute, AttributeSite, CastOpInterface, NamedAttribute, Op, Result, SymbolTableCollection, Type,
    Verify,
};

use super::infer::can_be_error;
use super::*;

fn verify_errors_carry_over(op: Op<'_>, kind: &str) -> Result {
    if op.operands().types().any(can_be_error) && !can_be_error(op.result(0).ty()) {
        return Err(op.error(format_args!(
            "if at least one of the operands can hold error values then the result must be of type `{kind}` to propagate them"
        )));
    }
    Ok(())
}

macro_rules! errors_carry_over {
    ($($view:ident: $kind:literal,)*) => {$(
        impl Verify for $view<'_> {
            fn verify(self) -> Result {
                verify_errors_carry_over(*self, $kind)
            }
        }
    )*};
}

errors_carry_over! {
    AddOp: "size",
    DivOp: "size",
    GetExtentOp: "size",
    MulOp: "size",
    NumElementsOp: "size",
    RankOp: "size",
    BroadcastOp: "shape",
    ShapeOfOp: "shape",
}

impl Verify for AssumingAllOp<'_> {
    fn verify(self) -> Result {
        if self.inputs().is_empty() {
            return Err(self.error("no operands specified"));
        }
        Ok(())
    }
}

impl Verify for CstrBroadcastableOp<'_> {
    fn verify(self) -> Result {
        if self.shapes().len() < 2 {
            return Err(self.error("required at least 2 input shapes"));
        }
        Ok(())
    }
}

impl Verify for ReduceOp<'_> {
    fn verify(self) -> Result {
        let arguments: Vec<Type> = self.region().arguments().types().collect();
        let count = self.init_vals().len() + 2;
        if arguments.len() != count {
            return Err(self.error(format_args!("ReduceOp body is expected to have {count} arguments")));
        }
        if arguments[0] != Type::INDEX {
            return Err(self.error("argument 0 of ReduceOp body is expected to be of IndexType"));
        }
        let (size, class, source) = match self.shape().ty().is::<ShapeType>() {
            true => (*SizeType::get(), "SizeType", "a ShapeType"),
            false => (Type::INDEX, "IndexType", "an extent tensor"),
        };
        if arguments[1] != size {
            return Err(self.error(format_args!(
                "argument 1 of ReduceOp body is expected to be of {class} if the ReduceOp operates on {source}"
            )));
        }
        match self.init_vals().types().zip(&arguments[2..]).position(|(initial, &argument)| initial != argument) {
            Some(at) => Err(self.error(format_args!(
                "type mismatch between argument {} of ReduceOp body and initial value {at}",
                at + 2
            ))),
            None => Ok(()),
        }
    }
}

impl Verify for YieldOp<'_> {
    fn verify(self) -> Result {
        let Some(parent) = self.parent() else { return Ok(()) };
        if parent.results().len() != self.operands().len() {
            return Err(self.error("number of operands does not match number of results of its parent"));
        }
        if !parent.results().types().eq(self.operands().types()) {
            return Err(self.error("types mismatch between yield op and its parent"));
        }
        Ok(())
    }
}

// The constraints on their operands and results leave no wrong pair.
impl<'a> CastOpInterface<'a> for ToExtentTensorOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs.len() == outputs.len()
    }
}

impl<'a> CastOpInterface<'a> for SizeToIndexOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs.len() == outputs.len()
    }
}

/// `shape.lib` names the libraries of shape functions that serve a symbol table.
pub(super) fn libraries(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    if site != AttributeSite::Op || attribute.name != "shape.lib" {
        return Ok(());
    }
    let refuse = |message: String| Err(op.location().error(message));
    if !op.is_symbol_table() {
        return refuse("shape.lib attribute may only be on op implementing SymbolTable".into());
    }
    let is_reference = |value: Attribute| matches!(value.kind(), AttrKind::SymbolRef { .. });
    let mut symbols = SymbolTableCollection::new();
    let value = attribute.value;
    if is_reference(value) {
        return match symbols.lookup_in(op, value) {
            None => refuse(format!("shape function library {value} not found")),
            Some(found) if !found.is::<FunctionLibraryOp>() => {
                refuse(format!("{value} required to be shape function library"))
            }
            Some(_) => Ok(()),
        };
    }
    let Some(references) = value.as_array() else {
        return refuse("only SymbolRefAttr or array of SymbolRefAttrs allowed as shape.lib attribute".into());
    };
    let mut mapped = HashSet::new();
    for &reference in references {
        if !is_reference(reference) {
            return refuse("only SymbolRefAttr allowed in shape.lib attribute array".into());
        }
        let Some(library) = symbols.lookup_in(op, reference).and_then(Op::downcast::<FunctionLibraryOp>) else {
            return refuse(format!("{reference} does not refer to FunctionLibraryOp"));
        };
        let mapping = library.mapping_attr().and_then(Attribute::downcast::<mlirs::Dictionary>);
        for entry in mapping.map_or(&[][..], mlirs::Dictionary::entries) {
            if !mapped.insert(entry.name) {
                return refuse(format!(
                    "only one op to shape mapping allowed, found multiple for `\"{}\"`",
                    entry.name
                ));
            }
        }
    }
    Ok(())
}
