//! Keeping what is known about aliasing true, and in force, when a function is inlined.

use hashbrown::{HashMap, HashSet};
use mlirs::pass::{InlinedCall, Rewriter, constant_value};
use mlirs::{Attribute, BlockId, BranchOpInterface, CallOpInterface, Edit, Op, OpId, Value, ValueId};

use super::super::{
    AddrSpaceCastOp, AddressOfOp, AliasScopeAttr, AliasScopeDomainAttr, AllocaOp, AtomicCmpXchgOp, AtomicRMWOp, CallOp,
    GEPOp, ICmpOp, NoAliasScopeDeclOp, PointerType, SelectOp, StoreOp,
};
use super::argument_attribute;

const ALIAS: &str = "alias_scopes";
const NO_ALIAS: &str = "noalias_scopes";
const ACCESS_GROUPS: &str = "access_groups";

/// The search for what a pointer is based on gives up after this many values.
const MAX_POINTER_SOURCES: usize = 64;

/// Each access lists every scope, so only this many `noalias` arguments get one.
const MAX_SCOPES: usize = 64;

fn list(op: Op<'_>, name: &str) -> &'static [Attribute] {
    op.attribute(name).and_then(Attribute::as_array).unwrap_or_default()
}

fn append(rewriter: &mut Rewriter<'_>, op: OpId, name: &str, items: &[Attribute]) {
    if !items.is_empty() {
        let joined = Attribute::array(&[list(rewriter.op(op), name), items].concat());
        rewriter.edit(op).set_attribute(op, name, Some(joined));
    }
}

fn fresh_id() -> Attribute {
    Attribute::distinct(Attribute::UNIT)
}

fn is_access(op: Op<'_>) -> bool {
    (!op.operands().is_empty() || op.is::<CallOp>()) && op.name().implements("AliasAnalysisOpInterface")
}

pub(super) fn update(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall) {
    let ops = inlined.blocks.iter().flat_map(|&block| rewriter.block(block).ops()).flat_map(Op::walk);
    let (declarations, accesses): (Vec<OpId>, Vec<OpId>) = (ops
        .filter(|&op| op.is::<NoAliasScopeDeclOp>() || is_access(op)))
    .map(OpId::from)
    .partition(|&op| rewriter.op(op).is::<NoAliasScopeDeclOp>());
    renew_scopes(rewriter, &declarations, &accesses);
    add_argument_scopes(rewriter, inlined, &accesses);
    for name in [ALIAS, NO_ALIAS, ACCESS_GROUPS] {
        let of_call = list(rewriter.op(inlined.call), name);
        accesses.iter().for_each(|&op| append(rewriter, op, name, of_call));
    }
}

/// A scope holds within one run of a function, so each copy of the function needs its own.
fn renew_scopes(rewriter: &mut Rewriter<'_>, declarations: &[OpId], accesses: &[OpId]) {
    let (mut domains, mut scopes) = (HashMap::new(), HashMap::new());
    let mut renew = |old: Attribute| {
        let Some(scope) = old.downcast::<AliasScopeAttr>() else { return old };
        *scopes.entry(scope).or_insert_with(|| {
            let new_domain = || AliasScopeDomainAttr::get(fresh_id(), scope.domain().description());
            let domain = *domains.entry(scope.domain()).or_insert_with(new_domain);
            AliasScopeAttr::get(fresh_id(), domain, scope.description()).map_or(old, Attribute::from)
        })
    };
    for &op in declarations {
        let scope = rewriter.op(op).attribute("scope").map(&mut renew);
        rewriter.edit(op).set_attribute(op, "scope", scope);
    }
    for (op, name) in accesses.iter().flat_map(|&op| [(op, ALIAS), (op, NO_ALIAS)]) {
        let renewed: Vec<Attribute> = list(rewriter.op(op), name).iter().copied().map(&mut renew).collect();
        if !renewed.is_empty() {
            rewriter.edit(op).set_attribute(op, name, Some(Attribute::array(&renewed)));
        }
    }
}

/// The pointers through which an op reaches memory.
fn addresses(op: Op<'_>) -> Vec<Value<'_>> {
    let operands = match op.interface::<dyn CallOpInterface>() {
        Some(call) => call.arg_operands(),
        None if op.is::<StoreOp>() => op.operands().after(1),
        None if op.is::<AtomicRMWOp>() || op.is::<AtomicCmpXchgOp>() => op.operands().slice(0..1),
        None => op.operands(),
    };
    operands.filter(|operand| operand.ty().element_type_or_self().is::<PointerType>()).collect()
}

/// The arguments of `entry`, the allocas and the globals that an op may access; `None` if it may access something else.
fn sources(op: Op<'_>, entry: BlockId) -> Option<Vec<ValueId>> {
    let (mut pending, mut seen, mut sources) = (addresses(op), HashSet::new(), Vec::new());
    while let Some(value) = pending.pop() {
        match value.defining_op() {
            _ if !seen.insert(value) => {}
            _ if seen.len() > MAX_POINTER_SOURCES => return None,
            Some(op) if op.is::<GEPOp>() || op.is::<AddrSpaceCastOp>() => pending.push(op.operand(0)),
            Some(op) if op.is::<SelectOp>() => pending.extend(op.operands().after(1)),
            Some(op) if op.is::<AllocaOp>() || op.is::<AddressOfOp>() => sources.push(value.id()),
            Some(_) if constant_value(value).is_some() => {}
            Some(_) => return None,
            None if value.block()?.id() == entry => sources.push(value.id()),
            None if value.block()?.is_entry() => return None,
            None => {
                for edge in value.block()?.uses() {
                    let passed = edge.user().interface::<dyn BranchOpInterface>()?.successor_operands(edge.index());
                    pending.push(passed.forwarded.get(value.index().checked_sub(passed.produced)?)?);
                }
            }
        }
    }
    Some(sources)
}

/// Whether a pointer, or one that is based on it, may be left where a later call can find it.
fn escapes(pointer: Value<'_>) -> bool {
    let (mut pending, mut seen) = (vec![pointer], HashSet::new());
    while let Some(pointer) = pending.pop() {
        for user in pointer.users().filter(|user| !user.is::<ICmpOp>()) {
            if user.is::<GEPOp>() || user.is::<AddrSpaceCastOp>() || user.is::<SelectOp>() {
                pending.extend(user.results().filter(|&result| seen.insert(result)));
            } else if user.is_terminator()
                && user.results().is_empty()
                && user.parent_region() == pointer.block().and_then(|it| it.region())
            {
                let arguments = user.successors().flat_map(|block| block.arguments());
                pending.extend(arguments.filter(|&argument| argument.ty() == pointer.ty() && seen.insert(argument)));
            } else {
                let count = |values: &mut dyn Iterator<Item = Value<'_>>| {
                    values.filter(|value| value.id() == pointer.id()).count()
                };
                let is_only_address = count(&mut addresses(user).into_iter()) == count(&mut user.operands());
                if !is_access(user) || user.is::<CallOp>() || !is_only_address {
                    return true;
                }
            }
        }
    }
    false
}

/// Turns the promise of each `noalias` argument into a scope.
fn add_argument_scopes(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, accesses: &[OpId]) {
    let (callable, entry) = (rewriter.op(inlined.callable), inlined.blocks[0]);
    let is_promised = |argument: &Value<'_>| argument_attribute(callable, argument.index(), "llvm.noalias").is_some();
    let promised: Vec<Value<'_>> = rewriter.block(entry).arguments().filter(is_promised).take(MAX_SCOPES).collect();
    if promised.is_empty() {
        return;
    }
    let domain = AliasScopeDomainAttr::get(fresh_id(), callable.symbol_name());
    let scope = |argument: Value<'_>| {
        Some((argument.id(), escapes(argument), AliasScopeAttr::get(fresh_id(), domain, None).ok()?))
    };
    let scopes: Vec<(ValueId, bool, AliasScopeAttr)> = promised.into_iter().filter_map(scope).collect();
    rewriter.set_location(rewriter.op(inlined.call).location());
    for &(.., scope) in &scopes {
        NoAliasScopeDeclOp::build(rewriter, scope);
    }
    for &op in accesses {
        let Some(sources) = sources(rewriter.op(op), entry) else { continue };
        let is_call = rewriter.op(op).is::<CallOp>();
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for &(argument, has_escaped, scope) in &scopes {
            if sources.contains(&argument) {
                inside.push(*scope);
            } else if !is_call || !has_escaped {
                outside.push(*scope);
            }
        }
        append(rewriter, op, NO_ALIAS, &outside);
        if !is_call && inside.len() == sources.len() {
            append(rewriter, op, ALIAS, &inside);
        }
    }
}
