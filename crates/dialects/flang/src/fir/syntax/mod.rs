//! The syntax of `fir`'s ops, where an `assemblyFormat` cannot say it.

mod calls;
mod loops;
mod memory;
mod switches;
mod symbols;
mod values;

use mlirs::text::{OpParser, OpPrinter, Parser};
use mlirs::{AttrKind, Attribute, OpState, Result, Type, Values};

pub(super) use memory::DYNAMIC_STEP;
pub(super) use switches::compared_count;

const SEGMENTS: &str = "operandSegmentSizes";

/// Reads an attribute of the kind that `accepts` asks for.
fn attribute_where(p: &mut Parser<'_>, accepts: impl FnOnce(Attribute) -> bool) -> Result<Attribute> {
    let start = p.mark();
    let attribute = p.attribute()?;
    if accepts(attribute) { Ok(attribute) } else { Err(p.error_at(start, "invalid kind of attribute specified")) }
}

fn symbol_reference(p: &mut Parser<'_>) -> Result<Attribute> {
    attribute_where(p, |it| matches!(it.kind(), AttrKind::SymbolRef { .. }))
}

fn integer_attribute(p: &mut Parser<'_>) -> Result<Attribute> {
    attribute_where(p, |it| matches!(it.kind(), AttrKind::Integer { .. }))
}

/// Sets the unit attribute `name` if `keyword` is next.
fn parse_flag(p: &mut Parser<'_>, state: &mut OpState, keyword: &str, name: &str) {
    if p.eat(keyword) {
        state.set_attribute(name, Attribute::UNIT);
    }
}

/// Reads `: type`.
fn colon_type(p: &mut Parser<'_>) -> Result<Type> {
    p.expect(":")?;
    p.ty()
}

/// Reads `(%a, %b : i32, f32)`, if it is next, and gives the number of operands.
fn parse_typed_operands(p: &mut OpParser<'_>, state: &mut OpState) -> Result<usize> {
    if !p.eat("(") {
        return Ok(0);
    }
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect(")")?;
    p.resolve_all(state, &operands, &types)?;
    Ok(operands.len())
}

/// Writes `(%a, %b : i32, f32)`, unless there is no value.
fn print_typed_operands(p: &mut OpPrinter<'_>, values: Values<'_>) {
    if !values.is_empty() {
        p.text("(");
        p.operands(values);
        p.text(" : ");
        p.types(values.types());
        p.text(")");
    }
}
