//! Which values may be the dimensions and symbols of a map.

use hashbrown::HashSet;
use mlirs::dialects::memref::{AllocOp, CastOp, DimOp, SubViewOp, ViewOp};
use mlirs::pass::{constant_value, is_pure};
use mlirs::support::checks::dynamic_count;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::defined_by;
use mlirs::{Block, DYNAMIC, Op, Region, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::*;

/// The most ops that one check looks through, so that a long chain of them does not take quadratic time.
const MAX_SOURCES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Dim,
    Symbol,
}

pub(super) fn starts_scope(op: Op<'_>) -> bool {
    !op.is::<AffineForOp>() && op.name().implements("AffineScope")
}

/// The region around `op` whose own values are all symbols.
pub(super) fn scope_of(op: Op<'_>) -> Option<Region<'_>> {
    let mut region = op.parent_region()?;
    loop {
        let owner = region.parent()?;
        if starts_scope(owner) {
            return Some(region);
        }
        region = owner.parent_region()?;
    }
}

/// The op whose region defines `value`.
pub(super) fn owner_of(value: Value<'_>) -> Option<Op<'_>> {
    value.block().and_then(Block::parent)
}

pub(super) fn is_top_level(value: Value<'_>) -> bool {
    owner_of(value).is_some_and(starts_scope)
}

/// The `affine.for` whose counter `value` is.
pub(super) fn loop_of(value: Value<'_>) -> Option<AffineForOp<'_>> {
    if value.is_argument() && value.index() == 0 { owner_of(value)?.downcast() } else { None }
}

fn is_counter(value: Value<'_>) -> bool {
    loop_of(value).is_some() || (value.is_argument() && owner_of(value).is_some_and(Op::is::<AffineParallelOp>))
}

/// Whether `value` may be a dimension of a map, in the scope where it is defined.
pub fn is_valid_dim(value: Value<'_>) -> bool {
    is_valid_where_defined(value, Role::Dim)
}

/// Whether `value` may be a symbol of a map, in the scope where it is defined.
pub fn is_valid_symbol(value: Value<'_>) -> bool {
    is_valid_where_defined(value, Role::Symbol)
}

fn is_valid_where_defined(value: Value<'_>, role: Role) -> bool {
    value.ty() == Type::INDEX
        && (is_top_level(value) || is_valid_in(value, role, value.defining_op().and_then(scope_of)))
}

/// Whether `value` is sure to be able to have `role` for the ops in `scope`.
pub(super) fn is_valid_in<'a>(value: Value<'a>, role: Role, scope: Option<Region<'a>>) -> bool {
    validity(value, role, scope) == Some(true)
}

/// Whether `value` is sure not to be able to.
pub(super) fn is_invalid_in<'a>(value: Value<'a>, role: Role, scope: Option<Region<'a>>) -> bool {
    validity(value, role, scope) == Some(false)
}

/// Whether `value` may have `role` for the ops in `scope`; `None` if it depends on too many ops to tell.
fn validity<'a>(value: Value<'a>, role: Role, scope: Option<Region<'a>>) -> Option<bool> {
    let mut pending: SmallVec<[(Value<'a>, Role); 8]> = smallvec![(value, role)];
    let mut seen = HashSet::new();
    while let Some((value, role)) = pending.pop() {
        if value.ty() != Type::INDEX {
            return Some(false);
        }
        if (role == Role::Dim && is_counter(value)) || is_in_or_above(value, scope) {
            continue;
        }
        let Some(op) = value.defining_op() else { return Some(false) };
        if constant_value(value).is_some() || !seen.insert((value.id(), role)) {
            continue;
        }
        if seen.len() > MAX_SOURCES {
            return None;
        }
        if op.is::<AffineApplyOp>() || op.is::<AffineDelinearizeIndexOp>() || op.is::<AffineLinearizeIndexOp>() {
            pending.extend(op.operands().map(|operand| (operand, role)));
        } else if is_size_query(op) {
            let Some(size) = dynamic_size(op) else { return Some(false) };
            pending.extend(size.map(|size| (size, Role::Symbol)));
        } else if op.is::<AffineMinOp>() || op.is::<AffineMaxOp>() || is_pure(op) {
            pending.extend(op.operands().map(|operand| (operand, Role::Symbol)));
        } else {
            return Some(false);
        }
    }
    Some(true)
}

fn is_in_or_above<'a>(value: Value<'a>, scope: Option<Region<'a>>) -> bool {
    let home = value.block().and_then(Block::region);
    let outer = |region: &Region<'a>| if region.is_isolated() { None } else { region.parent()?.parent_region() };
    std::iter::successors(scope, outer).any(|region| Some(region) == home)
}

pub(super) fn is_size_query(op: Op<'_>) -> bool {
    op.operands().len() == 2 && (op.is::<DimOp>() || op.name().implements("ShapedDimOpInterface"))
}

/// The value that a size depends on: `Some(None)` if it is fixed for the scope, and `None` if that is not known.
fn dynamic_size(query: Op<'_>) -> Option<Option<Value<'_>>> {
    let mut shaped = query.operand(0);
    if is_top_level(shaped) {
        return Some(None);
    }
    let position = usize::try_from(index_of(query.operand(1))?).ok()?;
    let mut casts = HashSet::new();
    while let Some(cast) = defined_by::<CastOp>(shaped).filter(|cast| casts.insert(cast.id())) {
        shaped = cast.operands().first().filter(|source| source.ty().shape().is_some())?;
    }
    let op = shaped.defining_op()?;
    let sizes = match op {
        _ if op.is::<AllocOp>() => op.operand_group(0),
        _ if op.is::<ViewOp>() || op.is::<SubViewOp>() => op.operand_group(2),
        _ => return None,
    };
    let shape = shaped.ty().shape()?;
    if *shape.get(position)? != DYNAMIC {
        return Some(None);
    }
    sizes.get(dynamic_count(shape[..position].iter().copied())).map(Some)
}
