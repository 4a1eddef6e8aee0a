//! Accesses must agree with their global, and terminators with their function.

use mlirs::support::checks::first_difference;
use mlirs::{Attribute, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type, Verify};

use super::*;

/// The global that `reference` names, in the symbol table around `access` or else in the nearest outer one.
pub fn find_global<'a>(
    access: Op<'a>,
    reference: Attribute,
    symbols: &mut SymbolTableCollection,
) -> Option<GlobalOp<'a>> {
    let mut tables = access.ancestors().filter(|op| op.is_symbol_table());
    tables.find_map(|table| symbols.lookup_in(table, reference)?.downcast())
}

fn accessed<'a>(op: Op<'a>, symbols: &mut SymbolTableCollection) -> Result<(GlobalOp<'a>, Attribute)> {
    let reference = op.attribute("global").unwrap_or(Attribute::UNIT);
    let global =
        find_global(op, reference, symbols).ok_or_else(|| op.error(format_args!("undefined global: {reference}")))?;
    Ok((global, reference))
}

fn verify_load(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    let (global, reference) = accessed(op, symbols)?;
    if op.is::<GlobalLoadConstOp>() && global.is_mutable() {
        return Err(op.error(format_args!("cannot load as const from mutable global {reference}")));
    }
    let (held, loaded) = (global.type_(), op.result(0).ty());
    if held != loaded {
        return Err(op.error(format_args!("cannot load from global typed '{held}' as '{loaded}'")));
    }
    Ok(())
}

fn verify_store(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    let (global, reference) = accessed(op, symbols)?;
    if !global.is_mutable() {
        return Err(op.error(format_args!("cannot store to an immutable global {reference}")));
    }
    let (held, stored) = (global.type_(), op.operand(0).ty());
    if held != stored {
        return Err(op.error(format_args!("cannot store to a global typed '{held}' from '{stored}'")));
    }
    Ok(())
}

macro_rules! accesses {
    ($($view:ident => $verify:ident,)*) => {$(
        impl<'a> SymbolUserOpInterface<'a> for $view<'a> {
            fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
                $verify(**self, symbols)
            }
        }
    )*};
}

accesses! {
    GlobalLoadOp => verify_load,
    GlobalLoadConstOp => verify_load,
    GlobalLoadGraphOp => verify_load,
    GlobalStoreOp => verify_store,
    GlobalStoreGraphOp => verify_store,
}

impl Verify for GlobalOp<'_> {
    fn verify(self) -> Result {
        if !self.is_mutable() && self.value().is_none() {
            return Err(self.error("immutable global must have an initial value"));
        }
        Ok(())
    }
}

/// `verb` is what the terminator does, as in "return".
fn verify_terminator(op: Op<'_>, verb: &str) -> Result {
    let Some(function) = op.parent() else { return Ok(()) };
    let Some(name) = function.symbol_name() else { return Ok(()) };
    let signature = function.attribute("function_type").and_then(Attribute::as_type);
    let (_, results) = signature.and_then(Type::as_function).unwrap_or_default();
    let (given, wanted) = (op.operands().len(), results.len());
    if given != wanted {
        return Err(op.error(format_args!("has {given} operands, but enclosing function (@{name}) {verb}s {wanted}")));
    }
    match first_difference(op.operands().types(), results.iter().copied()) {
        Some((index, given, wanted)) => Err(op.location().error(format!(
            "type of {verb} operand {index} ('{given}') doesn't match function result type ('{wanted}') in function @{name}"
        ))),
        None => Ok(()),
    }
}

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        verify_terminator(*self, "return")
    }
}

impl Verify for OutputOp<'_> {
    fn verify(self) -> Result {
        verify_terminator(*self, "output")
    }
}
