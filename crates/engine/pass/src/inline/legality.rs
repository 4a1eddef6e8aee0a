//! Whether one call can be inlined.

use mlirs_ir::{Block, CallOpInterface, CallableOpInterface, Dialect, Op, OpId, Region, SymbolTableCollection, Type};

use super::interface::{Inliner, inliner_of, is_definitive};
use crate::effects::own_effects;
use crate::stack::stack_allocations;

/// How deep inlining may nest regions.
const MAX_INLINED_DEPTH: usize = 128;

/// Why a call stays.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    /// Inlining would be wrong, or is not wanted.
    Declined,
    /// Only the dialect of this op could say whether it is safe, and that has no inliner.
    NoInliner(OpId),
}

/// What matters about a callee, whichever call it is for.
pub(super) struct Summary {
    pub size: usize,
    /// Whether it is more than one block that ends in a return.
    pub adds_blocks: bool,
    verdict: Result<(), Refusal>,
    depth: usize,
    allocations: Vec<Vec<OpId>>,
    /// The dialects of its ops.
    dialects: Vec<Dialect>,
}

fn is_return(terminator: Op<'_>) -> bool {
    inliner_of(terminator).is_some_and(|inliner| inliner.is_return(terminator))
}

pub(super) fn returns<'a>(blocks: impl Iterator<Item = Block<'a>>) -> impl Iterator<Item = Op<'a>> {
    blocks.filter_map(Block::last_op).filter(|&op| is_return(op))
}

/// The ops in `blocks` whose stack memory lasts until the function returns, in a list for each dialect.
pub(super) fn allocations_by_dialect<'a>(blocks: impl Iterator<Item = Block<'a>>) -> Vec<Vec<OpId>> {
    let mut dialects = Vec::new();
    let mut lists: Vec<Vec<OpId>> = Vec::new();
    for op in blocks.flat_map(Block::ops).flat_map(stack_allocations) {
        let dialect = op.name().dialect();
        if let Some(index) = dialects.iter().position(|&known| known == dialect) {
            lists[index].push(op.id());
        } else {
            dialects.push(dialect);
            lists.push(vec![op.id()]);
        }
    }
    lists
}

/// Whether the `.td` of an op in the callable's `body` shows that it means the same in another function.
fn is_movable<'a>(op: Op<'a>, body: Region<'a>) -> bool {
    if op.parent_region() != Some(body) {
        return op.is_terminator() || own_effects(op, &mut |_| {});
    }
    let may_return = op.is_terminator() && !op.has_successors();
    !may_return && !op.name().implements("HasParent") && own_effects(op, &mut |_| {})
}

impl Summary {
    pub fn new<'a>(callable: Op<'a>, body: Region<'a>, symbols: &mut SymbolTableCollection) -> Self {
        let adds_blocks = !body.single_block().and_then(|block| block.terminator()).is_some_and(is_return);
        let results = callable.interface::<dyn CallableOpInterface>().map_or(&[][..], |op| op.result_types());
        let can_return = |op: Op<'_>| {
            let can_branch = || inliner_of(op).and_then(|inliner| inliner.branch(op.context())).is_some();
            op.operands().types().eq(results.iter().copied()) && (!adds_blocks || can_branch())
        };
        let mut allows_call = |op: Op<'a>| {
            let callee = op.interface::<dyn CallOpInterface>().and_then(|call| call.resolve_callable_in(symbols));
            callee.is_none_or(|callee| {
                callee != callable && inliner_of(callee).is_none_or(|inliner| inliner.can_inline_callers(callee))
            })
        };
        let mut is_inlinable = is_definitive(callable)
            && !body.is_empty()
            && body.blocks().all(|block| block.terminator().is_some())
            && returns(body.blocks()).all(can_return);
        let mut unknown = None;
        let mut dialects = Vec::new();
        let (mut size, mut depth, mut open) = (0, 0, Vec::new());
        for op in body.walk() {
            size += 1;
            dialects.extend(op.name().dialect().filter(|dialect| !dialects.contains(dialect)));
            is_inlinable = is_inlinable && op.name().is_registered() && !op.flags().is_symbol && allows_call(op);
            match inliner_of(op) {
                Some(inliner) => is_inlinable = is_inlinable && inliner.can_inline_op(op),
                None if unknown.is_none() && !is_movable(op, body) => unknown = Some(op.id()),
                None => {}
            }
            if op.has_regions() {
                is_inlinable &= op.interface::<dyn CallableOpInterface>().is_none();
                while open.pop_if(|&mut holder| Some(holder) != op.parent()).is_some() {}
                open.push(op);
                depth = depth.max(open.len());
            }
        }
        let verdict = match unknown {
            _ if !is_inlinable => Err(Refusal::Declined),
            Some(op) => Err(Refusal::NoInliner(op)),
            None => Ok(()),
        };
        let allocations = allocations_by_dialect(body.blocks());
        // Freeing them may take a region.
        depth += usize::from(!allocations.is_empty());
        Self { size, adds_blocks, verdict, depth, allocations, dialects }
    }

    pub fn check<'a>(&self, call: Op<'a>, callable: Op<'a>, body: Region<'a>) -> Result<(), Refusal> {
        let require = |holds: bool| if holds { Ok(()) } else { Err(Refusal::Declined) };
        let inliner_for = |op: Op<'a>| {
            require(op.name().is_registered())?;
            inliner_of(op).ok_or(Refusal::NoInliner(op.id()))
        };
        let region = call.parent_region().ok_or(Refusal::Declined)?;
        let holder = region.parent().ok_or(Refusal::Declined)?;
        let inliner = inliner_for(call)?;
        require(!call.is_terminator() && inliner.can_inline_call(call, callable))?;
        self.verdict?;
        require(inliner_for(holder)?.can_inline_into(region, self.adds_blocks))?;
        let mut inliners = self.dialects.iter().filter_map(|&dialect| call.context().dialect_hook::<Inliner>(dialect));
        require(inliner_for(holder)?.can_inline_at(call, body) && inliners.all(|it| it.can_inline_at(call, body)))?;
        for allocations in &self.allocations {
            let allocator = inliner_for(call.module().op(allocations[0]))?;
            require(allocator.can_free_stack(call, allocations, self.adds_blocks))?;
        }
        let takes_blocks = || {
            let is_single =
                ["SingleBlock", "SingleBlockImplicitTerminator"].iter().any(|name| holder.name().implements(name));
            !is_single && !region.is_graph() && !holder.name().flags().needs_no_terminator
        };
        // Values that a body takes from around it, and the symbols that it names, must mean the same at the call.
        let keeps_values =
            || body.is_isolated() || callable.arena().index() == call.arena().index() && !callable.contains(call);
        let keeps_symbols = || {
            call.nearest_symbol_table() == callable.nearest_symbol_table()
                || body.walk().all(|op| op.symbol_references().is_empty())
        };
        let fits = |from: &mut dyn ExactSizeIterator<Item = Type>, to: &mut dyn ExactSizeIterator<Item = Type>| {
            from.len() == to.len()
                && from.zip(to).all(|(from, to)| from == to || inliner.cast(call.context(), from, to).is_some())
        };
        let has_fitting_types = || {
            let (as_call, as_callable) =
                (call.interface::<dyn CallOpInterface>()?, callable.interface::<dyn CallableOpInterface>()?);
            let arguments_fit = fits(&mut as_call.arg_operands().types(), &mut body.arguments().types());
            Some(arguments_fit && fits(&mut as_callable.result_types().iter().copied(), &mut call.results().types()))
        };
        require(!self.adds_blocks || takes_blocks())?;
        let max_depth = MAX_INLINED_DEPTH.min(call.context().nesting_limit() as usize / 2);
        require(self.depth == 0 || self.depth + call.ancestors().take(max_depth).count() <= max_depth)?;
        require(keeps_values() && has_fitting_types() == Some(true) && keeps_symbols())
    }
}
