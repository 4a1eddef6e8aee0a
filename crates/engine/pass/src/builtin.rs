//! What the builtin dialect's ops need from passes.

use hashbrown::HashSet;
use mlirs_ir::{Module, Op, OpId, Value, ValueId};

use crate::Folded;

pub(crate) const CAST: &str = "builtin.unrealized_conversion_cast";

pub(crate) fn is_cast(op: Op<'_>) -> bool {
    op.name().as_str() == CAST
}

/// A cast to the same types is its inputs; so is a cast that undoes another.
pub(crate) fn fold_cast(op: Op<'_>) -> Option<Folded> {
    let inputs = op.operands();
    if inputs.types().eq(op.results().types()) {
        return Some(Folded::results(inputs));
    }
    let inner = inputs.first()?.defining_op().filter(|&inner| is_cast(inner))?;
    let undoes = inner.results().eq(inputs) && inner.operands().types().eq(op.results().types());
    undoes.then(|| Folded::results(inner.operands()))
}

/// The earlier values, found through a chain of casts, that have the types of the results of `cast`.
pub(crate) fn origin(cast: Op<'_>) -> Option<Vec<ValueId>> {
    /// Casts in a graph region may form a cycle.
    const MAX_CAST_CHAIN: usize = 256;
    let chain = std::iter::successors(Some(cast), |op| {
        op.operands().first()?.defining_op().filter(|&inner| is_cast(inner) && inner.results().eq(op.operands()))
    });
    let inputs =
        chain.take(MAX_CAST_CHAIN).map(Op::operands).find(|inputs| inputs.types().eq(cast.results().types()))?;
    inputs.into_iter().all(|input| input.defining_op() != Some(cast)).then(|| inputs.ids())
}

/// Bypasses those of `casts` that cancel out, and erases those that no other op then depends on.
pub(crate) fn reconcile_casts(module: &mut Module, casts: &[OpId]) {
    for &cast in casts.iter().rev() {
        for (index, value) in origin(module.op(cast)).into_iter().flatten().enumerate() {
            module.replace_all_uses(module.op(cast).result(index).id(), value);
        }
    }
    let mut dead: HashSet<OpId> = casts.iter().copied().collect();
    let is_needed = |cast: &Op<'_>| cast.results().flat_map(Value::users).any(|user| !dead.contains(&user.id()));
    let mut needed: Vec<Op<'_>> = casts.iter().map(|&cast| module.op(cast)).filter(is_needed).collect();
    while let Some(op) = needed.pop() {
        if dead.remove(&op.id()) {
            needed.extend(op.operands().filter_map(Value::defining_op));
        }
    }
    let dead = || casts.iter().filter(|cast| dead.contains(*cast));
    dead().for_each(|&cast| module.set_operands(cast, &[]));
    dead().for_each(|&cast| module.erase_op(cast));
}
