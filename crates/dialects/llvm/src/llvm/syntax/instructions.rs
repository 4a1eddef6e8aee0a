//! Comparisons, allocation, indices, and the types that follow from others.

use mlirs::text::{CustomOpSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, OpState, Result, Type};
use smallvec::SmallVec;

use super::super::types::is_vector;
use super::super::verify::field_type;
use super::super::{
    AllocaOp, FCmpOp, FCmpPredicate, GEPIndicesDirective, GEPOp, ICmpOp, ICmpPredicate,
    InsertExtractValueElementTypeDirective, PointerType, ShuffleTypeDirective, is_compatible_type,
};
use super::{empty_fastmath, slot, store, unit};

fn parse_comparison(p: &mut OpParser<'_>, state: &mut OpState, predicate: fn(&str) -> Option<u64>) -> Result {
    let mark = p.mark();
    let name = match p.optional_string() {
        Some(name) => name,
        None => p.attribute()?.as_name().ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?,
    };
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    p.attr_dict(state)?;
    p.expect(":")?;
    let (type_mark, ty) = (p.mark(), p.ty()?);
    p.resolve_all_as(state, &[lhs, rhs], ty)?;
    let predicate = predicate(name.as_str())
        .ok_or_else(|| p.error_at(mark, format!("'{name}' is an incorrect value of the 'predicate' attribute")))?;
    if !ty.is_signless_integer() && !is_compatible_type(ty) {
        return Err(p.error_at(type_mark, "expected LLVM dialect-compatible type"));
    }
    state.result_types.push(if is_vector(ty) { ty.with_element_type(Type::I1)? } else { Type::I1 });
    store(p, state, [("predicate", Some(Attribute::integer(Type::I64, predicate as i64)))])
}

fn print_comparison(p: &mut OpPrinter<'_>, op: mlirs::Op<'_>, predicate: &str, elided: &str) {
    p.text(" \"");
    p.text(predicate);
    p.text("\" ");
    p.operands(op.operands());
    p.attr_dict(op, &["predicate", elided]);
    p.text(" : ");
    p.ty(op.operand(0).ty());
}

impl CustomOpSyntax for ICmpOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_comparison(p, state, |name| name.parse().ok().map(ICmpPredicate::value))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_comparison(p, *self, self.predicate().as_str(), "");
    }
}

impl CustomOpSyntax for FCmpOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_comparison(p, state, |name| name.parse().ok().map(FCmpPredicate::value))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_comparison(p, *self, self.predicate().as_str(), empty_fastmath(self.fastmath_flags()));
    }
}

impl CustomOpSyntax for AllocaOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let is_argument = p.eat("inalloca");
        let count = p.operand()?;
        p.expect("x")?;
        let element = p.ty()?;
        p.attr_dict(state)?;
        p.expect(":")?;
        let (mark, ty) = (p.mark(), p.ty()?);
        if let Some(slot) = slot(state, "alignment")
            && let Some(alignment) = state.properties[slot]
        {
            let alignment =
                alignment.as_wide_int().ok_or_else(|| p.error_at(p.name_mark(), "expected integer alignment"))?;
            state.properties[slot].take_if(|_| alignment.is_zero());
        }
        let Some((&[count_type], &[result])) = ty.as_function() else {
            return Err(p.error_at(mark, "expected trailing function type with one argument and one result"));
        };
        p.resolve_all_as(state, &[count], count_type)?;
        state.result_types.push(result);
        let element = result.is::<PointerType>().then(|| element.into());
        store(p, state, [("inalloca", unit(is_argument)), ("elem_type", element)])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(if self.inalloca() { " inalloca " } else { " " });
        p.operand(self.array_size());
        p.text(" x ");
        p.ty(self.elem_type());
        p.attr_dict(*self, &["elem_type", "inalloca", if self.alignment() == Some(0) { "alignment" } else { "" }]);
        p.text(" : ");
        p.functional_type([self.array_size().ty()], [self.res().ty()]);
    }
}

impl OpDirective for GEPIndicesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut indices = SmallVec::<[i32; 8]>::new();
        p.separated(|p| {
            let constant = if p.is_at_value() { None } else { p.optional_integer()? };
            if constant.is_none() {
                arguments.push_operand(0, p.operand()?);
            }
            indices.push(constant.unwrap_or(GEPOp::DYNAMIC_INDEX));
            Ok(())
        })?;
        arguments.set_attribute(1, Attribute::i32_array(&indices));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(indices) = arguments.attribute(1).and_then(Attribute::as_dense_array) else { return };
        let mut values = arguments.values(0);
        p.separated(indices.integers(), |p, index| {
            match (index == GEPOp::DYNAMIC_INDEX.into()).then(|| values.next()).flatten() {
                Some(value) => p.operand(value),
                None => p.integer(index),
            }
        });
    }
}

/// The type at `ty` and the numbers at 2, which the format has read before the directive.
fn referenced(
    p: &OpParser<'_>,
    arguments: &ParsedArguments<'_>,
    ty: usize,
) -> Result<(Type, mlirs::DenseArray<'static>)> {
    let numbers = arguments.attribute(2).and_then(Attribute::as_dense_array);
    let both = arguments.types(ty).first().copied().zip(numbers);
    both.ok_or_else(|| p.error_at(p.name_mark(), "invalid kind of attribute specified"))
}

impl OpDirective for InsertExtractValueElementTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let (container, position) = referenced(p, arguments, 1)?;
        arguments.push_type(0, field_type(container, position).map_err(|message| p.error(message))?);
        Ok(())
    }

    fn print(_p: &mut OpPrinter<'_>, _arguments: PrintedArguments<'_>) {}
}

impl OpDirective for ShuffleTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let (source, mask) = referenced(p, arguments, 0)?;
        if !is_vector(source) {
            return Err(p.error("expected an LLVM compatible vector type"));
        }
        let result =
            Type::scalable_vector(&[mask.len() as i64], &[source.is_scalable_vector()], source.element_type_or_self());
        arguments.push_type(1, p.locate(p.name_mark(), result)?);
        Ok(())
    }

    fn print(_p: &mut OpPrinter<'_>, _arguments: PrintedArguments<'_>) {}
}
