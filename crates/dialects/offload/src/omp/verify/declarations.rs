//! The regions of privatizers, reductions and mappers.

use mlirs::{Op, Region, Result, Type, quoted_types};

use super::super::{DataSharingClauseType, DeclareMapperInfoOp, DeclareReductionOp, PrivateClauseOp, YieldOp};
use crate::accomp::{is_common_address, pointee, require, require_at};

pub(super) fn mapper(op: Op<'_>) -> Result {
    let end = op.region(0).entry_block().and_then(|block| block.last_op());
    require(op, end.is_some_and(Op::is::<DeclareMapperInfoOp>), "expected terminator to be a DeclareMapperInfoOp")
}

pub(super) fn reduction(op: Op<'_>) -> Result {
    let Some(declaration) = op.downcast::<DeclareReductionOp>() else { return Ok(()) };
    let ty = declaration.type_();
    let yields_value = |region: Region<'_>, role: &str| {
        let fits = region.ops().filter(|end| end.is::<YieldOp>()).all(|end| end.operands().types().eq([ty]));
        require(op, fits, format_args!("expects {role} region to yield a value of the reduction type"))
    };
    yields_value(declaration.alloc_region(), "alloc")?;

    let init = declaration.initializer_region();
    let allocates = !declaration.alloc_region().is_empty();
    require(op, !init.is_empty(), "expects non-empty initializer region")?;
    match init.arguments().len() {
        1 => {
            require(op, !allocates, "expects two arguments to the initializer region when an allocation region is used")
        }
        2 => require(op, allocates, "expects one argument to the initializer region when no allocation region is used"),
        _ => Err(op.error("expects one or two arguments to the initializer region")),
    }?;
    let fits = init.arguments().types().all(|argument| argument == ty);
    require(op, fits, "expects initializer region argument to match the reduction type")?;
    yields_value(init, "initializer")?;

    let combiner = declaration.reduction_region();
    require(op, !combiner.is_empty(), "expects non-empty reduction region")?;
    let fits = combiner.arguments().types().eq([ty, ty]);
    require(op, fits, "expects reduction region with two arguments of the reduction type")?;
    yields_value(combiner, "reduction")?;

    atomic_combiner(op, declaration.atomic_reduction_region(), ty)?;
    let cleanup = declaration.cleanup_region();
    let fits = cleanup.is_empty() || cleanup.arguments().types().eq([ty]);
    require(op, fits, "expects cleanup region with one argument of the reduction type")
}

fn atomic_combiner(op: Op<'_>, region: Region<'_>, ty: Type) -> Result {
    if region.is_empty() {
        return Ok(());
    }
    let address = region.arguments().types().next().unwrap_or(Type::NONE);
    let fits = region.arguments().types().eq([address, address]);
    require(op, fits, "expects atomic reduction region with two arguments of the same type")?;
    let is_address = is_common_address(address) || address.implements("PointerLikeType");
    let fits = is_address && pointee(address).is_none_or(|held| held == ty);
    require(op, fits, "expects atomic reduction region arguments to be accumulators containing the reduction type")
}

pub(super) fn privatizer(op: Op<'_>) -> Result {
    let Some(privatizer) = op.downcast::<PrivateClauseOp>() else { return Ok(()) };
    let mut types = op.regions().flat_map(|region| region.arguments().types());
    let expected = types.next();
    if let Some(expected) = expected
        && let Some(other) = types.find(|&ty| ty != expected)
    {
        return Err(op
            .location()
            .error(format!("Region argument type mismatch: got '{other}' expected '{expected}'.")));
    }
    privatizer_region(op, privatizer.init_region(), "init", 2, expected)?;
    let copies = !privatizer.copy_region().is_empty();
    match privatizer.data_sharing_type() {
        DataSharingClauseType::Private => require_at(op, !copies, "`private` clauses do not require a `copy` region."),
        DataSharingClauseType::Firstprivate => {
            require_at(op, copies, "`firstprivate` clauses require at least a `copy` region.")
        }
    }?;
    privatizer_region(op, privatizer.copy_region(), "copy", 2, expected)?;
    privatizer_region(op, privatizer.dealloc_region(), "dealloc", 1, None)
}

fn privatizer_region(op: Op<'_>, region: Region<'_>, role: &str, arity: usize, result: Option<Type>) -> Result {
    let count = region.arguments().len();
    let fits = region.is_empty() || count == arity;
    require_at(op, fits, format_args!("`{role}`: expected {arity} region arguments, got: {count}"))?;
    for end in region.blocks().filter_map(|block| block.last_op()).filter(|end| !end.has_successors()) {
        require_at(end, end.is::<YieldOp>(), "expected exit block terminator to be an `omp.yield` op.")?;
        let yielded = end.operands().types();
        if yielded.clone().eq(result) {
            continue;
        }
        let found = if yielded.len() == 0 { "None".to_owned() } else { quoted_types(yielded).to_string() };
        return Err(end.location().error(match result {
            Some(ty) => format!("Invalid yielded value. Expected type: '{ty}', got: {found}"),
            None => "Did not expect any values to be yielded.".to_owned(),
        }));
    }
    Ok(())
}
