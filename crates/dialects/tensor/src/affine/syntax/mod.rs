//! The syntax of `affine`. It depends on which values are the same, so no op opts in to the syntax cache.

mod loops;
mod memory;
mod subscripts;

use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter, Operand};
use mlirs::{AffineMap, Attribute, Op, OpState, Result, Type, Values};

use super::{AffineApplyOp, AffineMaxOp, AffineMinOp};

/// Implements `CustomOpSyntax` for each op by two functions of the untyped op.
macro_rules! syntax {
    ($($view:ident => $parse:expr, $print:expr;)*) => {$(
        impl CustomOpSyntax for $view<'_> {
            fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
                $parse(p, state)
            }

            fn print(self, p: &mut OpPrinter<'_>) {
                $print(p, *self);
            }
        }
    )*};
}
use syntax;

syntax! {
    AffineApplyOp => parse_apply, print_applied_map;
    AffineMinOp => parse_extremum, print_applied_map;
    AffineMaxOp => parse_extremum, print_applied_map;
}

/// Reads an attribute that `kind` accepts.
fn attribute_of_kind<T>(p: &mut OpParser<'_>, kind: impl FnOnce(Attribute) -> Option<T>) -> Result<(Attribute, T)> {
    let mark = p.mark();
    let attribute = p.attribute()?;
    let content = kind(attribute).ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?;
    Ok((attribute, content))
}

/// Reads `(dims)[symbols]` into the operands of `state`, and returns how many of each there are.
fn parse_inputs(p: &mut OpParser<'_>, state: &mut OpState) -> Result<(u32, u32)> {
    let dims = p.operand_list(Delimiter::Paren)?;
    let symbols: Vec<Operand> = if p.is_at("[") { p.operand_list(Delimiter::Square)? } else { Vec::new() };
    p.resolve_all_as(state, &dims, Type::INDEX)?;
    p.resolve_all_as(state, &symbols, Type::INDEX)?;
    Ok((dims.len() as u32, symbols.len() as u32))
}

/// As [`parse_inputs`], for a map or a set, as `noun` calls it, that needs `expected` of them.
fn parse_inputs_of(p: &mut OpParser<'_>, state: &mut OpState, noun: &str, expected: (u32, u32)) -> Result {
    let found = parse_inputs(p, state)?;
    if found == expected {
        return Ok(());
    }
    let role = if found.0 == expected.0 { "symbol" } else { "dim" };
    Err(p.error_at(p.name_mark(), format!("{role} operand count and {noun} {role} count must match")))
}

fn print_inputs(p: &mut OpPrinter<'_>, operands: Values<'_>, dims: u32) {
    let dims = operands.len().min(dims as usize);
    p.text("(");
    p.operands(operands.slice(0..dims));
    p.text(")");
    if operands.len() > dims {
        p.text("[");
        p.operands(operands.after(dims));
        p.text("]");
    }
}

/// Reads a map and its operands. Returns whether they agree.
fn parse_applied_map(p: &mut OpParser<'_>, state: &mut OpState) -> Result<bool> {
    let (attribute, AffineMap { dims, symbols, .. }) = attribute_of_kind(p, Attribute::as_affine_map)?;
    state.set_attribute("map", attribute);
    let found = parse_inputs(p, state)?;
    p.attr_dict(state)?;
    Ok(found == (dims, symbols))
}

fn parse_apply(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    if !parse_applied_map(p, state)? {
        return Err(p.error_at(p.name_mark(), "dimension or symbol index mismatch"));
    }
    let count = state.attribute("map").and_then(Attribute::as_affine_map).map_or(1, |map| map.results.len());
    state.result_types.extend(std::iter::repeat_n(Type::INDEX, count));
    Ok(())
}

fn parse_extremum(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    state.result_types.push(Type::INDEX);
    parse_applied_map(p, state).map(drop)
}

fn print_applied_map(p: &mut OpPrinter<'_>, op: Op<'_>) {
    if let Some(attribute) = op.attribute("map") {
        p.text(" ");
        p.attribute(attribute);
        print_inputs(p, op.operands(), attribute.as_affine_map().map_or(0, |map| map.dims));
    }
    p.attr_dict(op, &["map"]);
}
