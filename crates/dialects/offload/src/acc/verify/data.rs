//! The ops of data clauses: each may come only from some clauses, with some modifiers.

use mlirs::{Attribute, Op, OpView, Result, SymbolTableCollection, Type};

use super::super::DataClause::*;
use super::super::{
    DataClause, DataClauseAttr, DataClauseModifier, DataClauseModifierAttr, ReductionOp, is_mappable, is_pointer_like,
};
use crate::accomp::{has_operands, operands, require, require_at};

pub(super) fn bounds(op: Op<'_>) -> Result {
    require_at(op, has_operands(op, "extent") || has_operands(op, "upperbound"), "expected extent or upperbound.")
}

fn is_from(op: Op<'_>, clauses: &[DataClause]) -> bool {
    let clause = op.attribute("dataClause").and_then(Attribute::downcast::<DataClauseAttr>);
    clause.is_none_or(|clause| clauses.contains(&clause.value()))
}

/// For an op that is the whole of its clause.
pub(super) fn intent(op: Op<'_>, noun: &str, clause: DataClause) -> Result {
    let fits = is_from(op, &[clause]);
    require_at(op, fits, format_args!("data clause associated with {noun} operation must match its intent"))
}

/// For an op that may be part of other clauses.
pub(super) fn origin(op: Op<'_>, noun: &str, clauses: &[DataClause]) -> Result {
    require_at(
        op,
        is_from(op, clauses),
        format_args!(
            "data clause associated with {noun} operation must match its intent or specify original clause this \
             operation was decomposed from"
        ),
    )
}

/// A compiler may add a copy for any clause.
pub(super) fn copyin_origin(op: Op<'_>) -> Result {
    if op.attribute("implicit").and_then(Attribute::as_bool) == Some(true) {
        return Ok(());
    }
    origin(op, "copyin", &[AccCopyin, AccCopyinReadonly, AccCopy, AccReduction])
}

pub(super) fn delete_origin(op: Op<'_>) -> Result {
    let clauses = [
        AccDelete,
        AccCreate,
        AccCreateZero,
        AccCopyin,
        AccCopyinReadonly,
        AccPresent,
        AccNoCreate,
        AccDeclareDeviceResident,
        AccDeclareLink,
    ];
    origin(op, "delete", &clauses)
}

fn host_type(op: Op<'_>) -> Type {
    operands(op, "var").types().next().unwrap_or(Type::NONE)
}

pub(super) fn variable(op: Op<'_>) -> Result {
    let ty = host_type(op);
    let names_address = is_pointer_like(ty) && op.attribute("varType").and_then(Attribute::as_type) == Some(ty);
    require_at(op, !names_address, "varType must capture the element type of var")
}

pub(super) fn same_types(op: Op<'_>) -> Result {
    let mut on_device = op.results().types().chain(operands(op, "accVar").types());
    require_at(op, on_device.all(|ty| ty == host_type(op)), "input and output types must match")
}

fn modifiers_of(op: Op<'_>) -> DataClauseModifier {
    let modifiers = op.attribute("modifiers").and_then(Attribute::downcast);
    modifiers.map_or(DataClauseModifier::empty(), DataClauseModifierAttr::value)
}

pub(super) fn modifiers(op: Op<'_>, allowed: DataClauseModifier) -> Result {
    let others = modifiers_of(op) - allowed;
    require_at(op, others == DataClauseModifier::empty(), format_args!("invalid data clause modifiers: {others}"))
}

pub(super) fn no_modifiers(op: Op<'_>) -> Result {
    require_at(op, modifiers_of(op) == DataClauseModifier::empty(), "no data clause modifiers are allowed")
}

/// A mappable type knows how to make a copy, though not how to reduce.
fn needs_recipe(op: Op<'_>) -> bool {
    op.is::<ReductionOp>() || !is_mappable(host_type(op))
}

pub(super) fn has_recipe(op: Op<'_>) -> Result {
    let fits = op.attribute("recipe").is_some() || !needs_recipe(op);
    require(op, fits, format_args!("recipe expected for {}", op.name().short_name()))
}

pub(super) fn recipe<'a, Recipe: OpView<'a>>(op: Op<'a>, symbols: &mut SymbolTableCollection) -> Result {
    let Some(name) = op.attribute("recipe").filter(|_| needs_recipe(op)) else { return Ok(()) };
    let is_declared = symbols.lookup(op, name).is_some_and(Op::is::<Recipe>);
    let kind = op.name().short_name();
    require(op, is_declared, format_args!("expected symbol reference {name} to point to a {kind} declaration"))
}
