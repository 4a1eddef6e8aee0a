//! What clauses name must be declared, for the right types.

use mlirs::dialects::{func, llvm};
use mlirs::{Attribute, Op, OpView, Result, SymbolTableCollection, Type, Value};

use super::super::{CriticalDeclareOp, DataSharingClauseType, DeclareMapperOp, DeclareReductionOp, PrivateClauseOp};
use super::clauses::{IN_REDUCTION, REDUCTION, TASK_REDUCTION};
use crate::accomp::{items, operands, require, require_at};

fn find<'a, T: OpView<'a>>(op: Op<'a>, symbols: &mut SymbolTableCollection, reference: Attribute) -> Option<T> {
    symbols.lookup(op, reference)?.downcast()
}

/// The variables of a clause, each with its symbol.
fn pairs<'a>(op: Op<'a>, variables: &str, symbols: &str) -> impl Iterator<Item = (Value<'a>, Attribute)> + use<'a> {
    operands(op, variables).zip(items(op.attribute(symbols)).iter().copied())
}

pub(super) fn lock(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    let Some(name) = op.attribute("name") else { return Ok(()) };
    let is_declared = find::<CriticalDeclareOp>(op, symbols, name).is_some();
    require(op, is_declared, format_args!("expected symbol reference {name} to point to a critical declaration"))
}

pub(super) fn mapper(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    let Some(name) = op.attribute("mapper_id") else { return Ok(()) };
    require_at(op, find::<DeclareMapperOp>(op, symbols, name).is_some(), "invalid mapper id")
}

pub(super) fn reductions(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    let clauses = [REDUCTION, IN_REDUCTION, TASK_REDUCTION];
    for (variable, name) in clauses.into_iter().flat_map(|[variables, names, _]| pairs(op, variables, names)) {
        let Some(declaration) = find::<DeclareReductionOp>(op, symbols, name) else {
            return Err(op.error(format_args!("expected symbol reference {name} to point to a reduction declaration")));
        };
        let ty = variable.ty();
        let declared = declaration.atomic_reduction_region().arguments().types().next().unwrap_or(ty);
        require(
            op,
            declared == ty,
            format_args!("expected accumulator ('{ty}') to be the same type as reduction declaration ('{declared}')"),
        )?;
    }
    Ok(())
}

pub(super) fn privatizers(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    for (variable, name) in pairs(op, "private_vars", "private_syms") {
        let Some(privatizer) = find::<PrivateClauseOp>(op, symbols, name) else {
            return Err(op.location().error(format!("failed to lookup privatizer op with symbol: '{name}'")));
        };
        let ty = variable.ty();
        let declared = privatizer.regions().find_map(|region| region.arguments().types().next()).unwrap_or(ty);
        require_at(
            op,
            declared == ty,
            format_args!(
                "type mismatch between a {} variable and its privatizer op, var type: '{ty}' vs. privatizer op type: \
                 '{declared}'",
                privatizer.data_sharing_type()
            ),
        )?;
    }
    Ok(())
}

pub(super) fn simd_privatizers(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    for &name in items(op.attribute("private_syms")) {
        let Some(privatizer) = find::<PrivateClauseOp>(op, symbols, name) else {
            return Err(op.location().error(format!("Cannot find privatizer '{name}'")));
        };
        let copies = privatizer.data_sharing_type() == DataSharingClauseType::Firstprivate;
        require_at(op, !copies, "FIRSTPRIVATE cannot be used with SIMD")?;
    }
    Ok(())
}

fn parameter_types(function: Op<'_>) -> Option<&'static [Type]> {
    let signature = function.attribute("function_type")?.as_type()?;
    if function.is::<func::FuncOp>() {
        return Some(signature.as_function()?.0);
    }
    function.downcast::<llvm::FuncOp>()?;
    Some(signature.downcast::<llvm::FunctionType>()?.params())
}

pub(super) fn copy_functions(op: Op<'_>, symbols: &mut SymbolTableCollection) -> Result {
    for (variable, name) in pairs(op, "copyprivate_vars", "copyprivate_syms") {
        let ty = variable.ty();
        let message = match symbols.lookup(op, name).and_then(parameter_types) {
            None => format!("expected symbol reference {name} to point to a copy function"),
            Some([to, from]) if to != from => format!("expected copy function {name} arguments to have the same type"),
            Some(&[to, _]) if to != ty => format!(
                "expected copy function arguments' type ('{to}') to be the same as copyprivate variable's type ('{ty}')"
            ),
            Some([_, _]) => continue,
            Some(_) => format!("expected copy function {name} to have 2 operands"),
        };
        return Err(op.error(message));
    }
    Ok(())
}
