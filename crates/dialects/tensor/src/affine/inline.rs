//! Where a callee may go. At the top of a function every index is a symbol, but in the place of a call it may not be.

use hashbrown::HashSet;
use mlirs::pass::{DialectInliner, constant_value, is_memory_effect_free};
use mlirs::{CallOpInterface, Op, Region};

use super::access::Access;
use super::scope::{Role, is_valid_in, scope_of, starts_scope};
use super::{AffineApplyOp, ValueMap};

pub(super) struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_into(&self, _region: Region<'_>, adds_blocks: bool) -> bool {
        !adds_blocks
    }

    fn can_inline_at(&self, call: Op<'_>, body: Region<'_>) -> bool {
        let is_affine = |holder: Op<'_>| holder.name().dialect() == AffineApplyOp::op_name().dialect();
        call.parent().is_some_and(|holder| starts_scope(holder) || (is_affine(holder) && stays_valid(call, body)))
    }
}

/// Whether `body` only computes, loads and stores, with operands that keep their roles inside the loop around `call`.
fn stays_valid(call: Op<'_>, body: Region<'_>) -> bool {
    let Some(given) = call.interface::<dyn CallOpInterface>().map(|call| call.arg_operands()) else { return false };
    let scope = scope_of(call);
    let mut valid = HashSet::new();
    for (argument, operand) in body.arguments().zip(given) {
        let roles = [Role::Dim, Role::Symbol].into_iter().filter(|&role| is_valid_in(operand, role, scope));
        valid.extend(roles.map(|role| (argument.id(), role)));
    }
    for op in body.ops() {
        if let Some(access) = Access::of(op) {
            let ValueMap { map, operands } = access.subscripts();
            let role = |position| if position < map.dims { Role::Dim } else { Role::Symbol };
            if !operands.into_iter().enumerate().all(|(position, value)| valid.contains(&(value, role(position)))) {
                return false;
            }
            continue;
        }
        if op.has_regions() || !is_memory_effect_free(op) {
            return false;
        }
        let is_apply = op.is::<AffineApplyOp>();
        if is_apply {
            let ValueMap { map, operands } = ValueMap::of_op(op);
            if !operands[map.dims..].iter().all(|&value| valid.contains(&(value, Role::Symbol))) {
                return false;
            }
        }
        for result in op.results().filter(|&result| is_apply || constant_value(result).is_some()) {
            for role in [Role::Dim, Role::Symbol] {
                if op.operands().all(|operand| valid.contains(&(operand.id(), role))) {
                    valid.insert((result.id(), role));
                }
            }
        }
    }
    true
}
