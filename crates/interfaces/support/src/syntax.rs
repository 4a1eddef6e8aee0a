//! Pieces of syntax that the ops of several dialects share.

use mlirs::text::{Argument, OpParser, OpPrinter, Operand};
use mlirs::{Op, OpName, OpState, Result, Type};

/// The attribute that says how operands fall into groups, which custom syntax makes plain.
pub const SEGMENTS: &str = "operandSegmentSizes";

/// `operands`, if there are `count` of them.
pub fn exactly(p: &OpParser<'_>, count: usize, operands: Vec<Operand>) -> Result<Vec<Operand>> {
    if operands.len() == count {
        return Ok(operands);
    }
    Err(p.error_at(operands.first().map_or(p.mark(), |first| first.mark()), format!("expected {count} operands")))
}

/// Reads a region into `state`, and ends it with `terminator` if it has none.
pub fn terminated_region(
    p: &mut OpParser<'_>,
    state: &mut OpState,
    arguments: &[Argument],
    terminator: OpName,
) -> Result {
    let region = p.region(arguments)?;
    p.ensure_terminator(region, terminator, state.location);
    state.regions.push(region);
    Ok(())
}

/// Reads a type that `fits`; `kind` is the name of such types.
pub fn type_of_kind(p: &mut OpParser<'_>, kind: &str, fits: impl FnOnce(Type) -> bool) -> Result<Type> {
    let (mark, ty) = (p.mark(), p.ty()?);
    if fits(ty) {
        return Ok(ty);
    }
    Err(p.error_at(mark, format!("invalid kind of type specified: expected {kind}, but found '{ty}'")))
}

/// Writes ` -> (types)`, with the brackets even for one type, unless `op` has no result.
pub fn print_bracketed_results(p: &mut OpPrinter<'_>, op: Op<'_>) {
    if !op.results().is_empty() {
        p.text(" -> (");
        p.types(op.results().types());
        p.text(")");
    }
}

/// Implements `OpAsmOpInterface` for each op by the name that its first result is printed with.
#[macro_export]
macro_rules! result_names {
    ($($($path:ident)::+: $name:literal,)+) => {$(
        impl<'a> $crate::__engine::OpAsmOpInterface<'a> for $($path)::+<'a> {
            fn asm_result_names(&self, names: &mut dyn $crate::__engine::AsmNames<'a>) {
                names.value((**self).result(0), $name);
            }
        }
    )+};
}
