//! Putting a copy of a callee's body in place of a call.

use hashbrown::HashMap;
use mlirs_ir::{
    Block, BlockId, Build, CallOpInterface, CallableOpInterface, InsertionPoint, Location, LocationKind, Mapping,
    Module, Op, OpId, OpState, Region, RegionId, SymbolTableCollection, Type, ValueId,
};

use super::interface::{InlinedCall, Inliner, inliner_of};
use super::legality::{allocations_by_dialect, returns};
use crate::Rewriter;

/// Puts locations under one call. A chain of call sites gets the call at its far end, and chains share their tails.
struct CallStack {
    call: Location,
    tails: HashMap<Location, Location>,
}

impl CallStack {
    fn stack(&mut self, location: Location) -> Location {
        let LocationKind::CallSite { callee: innermost, caller: mut tail } = location.kind() else {
            return Location::call_site(location, self.call);
        };
        let mut frames = Vec::new();
        let mut stacked = loop {
            match (self.tails.get(&tail), tail.kind()) {
                (Some(&known), _) => break known,
                (None, LocationKind::CallSite { callee, caller }) => {
                    frames.push((std::mem::replace(&mut tail, caller), callee))
                }
                (None, _) => break *self.tails.entry(tail).or_insert(Location::call_site(tail, self.call)),
            }
        };
        for (original, callee) in frames.into_iter().rev() {
            stacked = Location::call_site(callee, stacked);
            self.tails.insert(original, stacked);
        }
        Location::call_site(innermost, stacked)
    }
}

/// Gives the copied ops and arguments call-site locations, and returns the calls among the ops.
fn relocate(module: &mut Module, blocks: &[BlockId], call: Location) -> Vec<OpId> {
    let tops = || blocks.iter().map(|&block| module.block(block));
    let ops: Vec<Op<'_>> = tops().flat_map(Block::ops).flat_map(Op::walk).collect();
    let calls = ops.iter().filter(|op| op.has_interface::<dyn CallOpInterface>()).map(|op| op.id()).collect();
    if call == Location::UNKNOWN {
        return calls;
    }
    let nested = ops.iter().flat_map(|op| op.regions()).flat_map(Region::blocks);
    let arguments: Vec<ValueId> = tops().skip(1).chain(nested).flat_map(Block::arguments).map(ValueId::from).collect();
    let mut stack = CallStack { call, tails: HashMap::new() };
    for op in ops.into_iter().map(OpId::from).collect::<Vec<_>>() {
        module.set_location(op, stack.stack(module.op(op).location()));
    }
    for argument in arguments {
        module.set_argument_location(argument, stack.stack(module.value(argument).location()));
    }
    calls
}

/// `value` as a `ty`, by the cast of the call's dialect.
fn cast(rewriter: &mut Rewriter<'_>, call: OpId, value: ValueId, ty: Type) -> ValueId {
    let from = rewriter.value(value).ty();
    let name = (from != ty).then(|| inliner_of(rewriter.op(call))?.cast(rewriter.context(), from, ty));
    let Some(name) = name.flatten() else { return value };
    let mut state = OpState::new(name, rewriter.location());
    state.operands.push(value);
    state.result_types.push(ty);
    let cast = rewriter.create(&state);
    rewriter.result(cast)
}

/// Inlines a call that may be inlined, and returns the calls in the copy. For a callee that adds blocks, the ops after
/// the call have been moved to `continuation`.
pub(super) fn inline_call(
    module: &mut Module,
    symbols: &mut SymbolTableCollection,
    call: OpId,
    body: RegionId,
    continuation: Option<BlockId>,
) -> Vec<OpId> {
    let op = module.op(call);
    let (home, callable) =
        (op.block().expect("a call is in a block"), module.region(body).parent().expect("a body has an op"));
    let (region, next, location) =
        (home.region().expect("a block is in a region").id(), home.next().map(Block::id), op.location());
    let (home, callable_inliner, callable) = (home.id(), callable.dialect_hook::<Inliner>().cloned(), callable.id());
    let operands = op.interface::<dyn CallOpInterface>().map(|call| call.arg_operands().ids()).unwrap_or_default();

    module.clone_blocks(body, region, next, &mut Mapping::new());
    let copies = std::iter::successors(module.block(home).next(), |block| block.next()).map(Block::id);
    let blocks: Vec<BlockId> = copies.take_while(|&block| Some(block) != next).collect();
    let calls = relocate(module, &blocks, location);

    let rewriter = &mut Rewriter::before(module, call);
    let types: Vec<Type> = rewriter.block(blocks[0]).arguments().types().collect();
    let arguments = operands.into_iter().zip(types).map(|(value, ty)| cast(rewriter, call, value, ty)).collect();
    let returns = returns(blocks.iter().map(|&block| rewriter.block(block))).map(OpId::from).collect();
    let mut inlined = InlinedCall { call, callable, blocks, arguments, returns, symbols: std::mem::take(symbols) };
    if let Some(inliner) = callable_inliner {
        inliner.adapt(rewriter, &mut inlined);
    }
    *symbols = std::mem::take(&mut inlined.symbols);
    for allocations in allocations_by_dialect(inlined.blocks.iter().map(|&block| rewriter.block(block))) {
        if let Some(inliner) = rewriter.op(allocations[0]).dialect_hook::<Inliner>().cloned() {
            inliner.free_stack(rewriter, &inlined, &allocations);
        }
    }

    let results = match continuation {
        None => merge_single_block(rewriter, &inlined),
        Some(continuation) => join_blocks(rewriter, &inlined, continuation),
    };
    rewriter.set_location(location);
    let types: Vec<Type> = rewriter.op(call).results().types().collect();
    let results: Vec<ValueId> =
        results.into_iter().zip(types).map(|(value, ty)| cast(rewriter, call, value, ty)).collect();
    rewriter.replace_op(call, &results);
    calls
}

fn merge_single_block(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall) -> Vec<ValueId> {
    let (block, point) = (inlined.blocks[0], InsertionPoint::Before(inlined.call));
    let terminator = rewriter.block(block).last_op().expect("the block returns").id();
    rewriter.merge_block(block, point, &inlined.arguments);
    let results = rewriter.op(terminator).operands().ids();
    rewriter.erase_op(terminator);
    rewriter.set_insertion_point(point);
    results
}

fn join_blocks(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, continuation: BlockId) -> Vec<ValueId> {
    for &block in &inlined.blocks {
        let Some(terminator) = rewriter.block(block).last_op() else { continue };
        let inliner = inliner_of(terminator).filter(|inliner| inliner.is_return(terminator));
        let Some(name) = inliner.and_then(|inliner| inliner.branch(terminator.context())) else { continue };
        let mut state = OpState::new(name, terminator.location());
        state.operands.extend(terminator.operands().map(ValueId::from));
        state.successors.push(continuation);
        let terminator = terminator.id();
        rewriter.set_insertion_point(InsertionPoint::Before(terminator));
        rewriter.create(&state);
        rewriter.erase_op(terminator);
    }
    rewriter.merge_block(inlined.blocks[0], InsertionPoint::Before(inlined.call), &inlined.arguments);
    let types =
        rewriter.op(inlined.callable).interface::<dyn CallableOpInterface>().map_or(&[][..], |op| op.result_types());
    let location = rewriter.op(inlined.call).location();
    rewriter.set_insertion_point(InsertionPoint::Start(continuation));
    types.iter().map(|&ty| rewriter.add_argument(continuation, ty, location)).collect()
}
