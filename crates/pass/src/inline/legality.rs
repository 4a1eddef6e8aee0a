//! Whether one call can be inlined.

use mlirs_ir::{CallOpInterface, CallableOpInterface, Op, Region, Type};

use super::interface::{inliner_of, is_definitive};
use crate::is_pure;

/// How deep inlining may nest regions.
const MAX_INLINED_DEPTH: usize = 128;

/// What matters about a callee, whichever call it is for.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub size: usize,
    /// Whether it is more than one block that ends in a return.
    pub adds_blocks: bool,
    is_inlinable: bool,
    depth: usize,
}

fn is_return(terminator: Op<'_>) -> bool {
    inliner_of(terminator).is_some_and(|inliner| inliner.is_return(terminator))
}

pub(super) fn returns(body: Region<'_>) -> impl Iterator<Item = Op<'_>> {
    body.blocks().filter_map(|block| block.last_op()).filter(|&op| is_return(op))
}

impl Summary {
    /// `is_recursion` tells a call that goes back to `callable`.
    pub fn new<'a>(callable: Op<'a>, body: Region<'a>, mut is_recursion: impl FnMut(Op<'a>) -> bool) -> Self {
        let adds_blocks = !body.single_block().and_then(|block| block.terminator()).is_some_and(is_return);
        let results = callable.interface::<dyn CallableOpInterface>().map_or(&[][..], |op| op.result_types());
        let can_return = |op: Op<'_>| {
            let can_branch = || inliner_of(op).and_then(|inliner| inliner.branch(op.context())).is_some();
            op.operands().types().eq(results.iter().copied()) && (!adds_blocks || can_branch())
        };
        let mut is_inlinable = is_definitive(callable)
            && !body.is_empty()
            && body.blocks().all(|block| block.terminator().is_some())
            && returns(body).all(can_return);
        let (mut size, mut depth, mut open) = (0, 0, Vec::new());
        for op in body.walk() {
            size += 1;
            let is_plain = || !op.has_regions() && !op.is_terminator() && is_pure(op);
            is_inlinable = is_inlinable
                && inliner_of(op).map_or_else(is_plain, |inliner| inliner.can_inline_op(op))
                && !op.flags().is_symbol
                && !is_recursion(op);
            if op.has_regions() {
                is_inlinable &= op.interface::<dyn CallableOpInterface>().is_none();
                while open.pop_if(|&mut holder| Some(holder) != op.parent()).is_some() {}
                open.push(op);
                depth = depth.max(open.len());
            }
        }
        Self { size, adds_blocks, is_inlinable, depth }
    }

    pub fn allows<'a>(self, call: Op<'a>, callable: Op<'a>, body: Region<'a>) -> bool {
        let (Some(inliner), Some(region), Some(holder)) = (inliner_of(call), call.parent_region(), call.parent())
        else {
            return false;
        };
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
        self.is_inlinable
            && !call.is_terminator()
            && inliner.can_inline_call(call, callable)
            && inliner_of(holder).is_some_and(|inliner| inliner.can_inline_into(region, self.adds_blocks))
            && (!self.adds_blocks || takes_blocks())
            && (self.depth == 0 || self.depth + call.ancestors().count() <= MAX_INLINED_DEPTH)
            && keeps_values()
            && has_fitting_types() == Some(true)
            && keeps_symbols()
    }
}
