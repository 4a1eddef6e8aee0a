//! Keeping the descriptor of an unranked memref in one stack slot, however often a loop makes it.
//!
//! That is right only if the descriptor from one round is no longer in use when the next is written.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, async_, func, llvm, memref, scf};
use mlirs::pass::ConversionRewriter;
use mlirs::{
    BlockId, BranchOpInterface, InsertionPoint, Op, Region, RegionId, Type, UnrealizedConversionCastOp, Use, Value,
    ValueId,
};

pub(crate) fn is_function(op: Op<'_>) -> bool {
    op.is::<llvm::FuncOp>() || op.is::<func::FuncOp>()
}

/// Whether the regions of `op` run on its thread, and end before it does.
fn is_sequential(op: Op<'_>) -> bool {
    op.is::<scf::ForOp>()
        || op.is::<scf::WhileOp>()
        || op.is::<scf::IfOp>()
        || op.is::<scf::IndexSwitchOp>()
        || op.is::<scf::ExecuteRegionOp>()
}

pub(crate) fn is_unranked(ty: Type) -> bool {
    ty.is_memref() && ty.shape().is_none()
}

/// An entry block, which no loop repeats.
#[derive(Clone, Copy)]
pub(crate) struct SlotHome(BlockId);

impl SlotHome {
    /// Where the slot for the unranked memref `result` goes; `None` if its own op must make it. `content` is the value
    /// that decides what the slot holds, if one does.
    pub(crate) fn of(rewriter: &mut ConversionRewriter<'_>, result: ValueId, content: Option<ValueId>) -> Option<Self> {
        let mut facts = std::mem::take(rewriter.cache::<Facts>());
        let home = facts.home(rewriter.value(result), content.map(|content| rewriter.value(content)));
        *rewriter.cache() = facts;
        home.map(Self)
    }

    pub(crate) fn build<R>(
        self,
        rewriter: &mut ConversionRewriter<'_>,
        build: impl FnOnce(&mut ConversionRewriter<'_>) -> R,
    ) -> R {
        let point = rewriter.insertion_point();
        rewriter.set_insertion_point(InsertionPoint::Start(self.0));
        let built = build(rewriter);
        rewriter.set_insertion_point(point);
        built
    }
}

/// What the functions of the module may do with a descriptor that they are given.
#[derive(Clone, Copy)]
struct Callees {
    /// Put it in memory.
    may_store: bool,
    /// Start a task that reads it later.
    may_start_tasks: bool,
}

impl Callees {
    fn of(root: Op<'_>) -> Self {
        let is_lowered_unranked = |ty: Type| {
            let fields = ty.downcast::<llvm::StructType>().map_or(&[][..], |ty| ty.fields());
            matches!(fields, [rank, ranked] if rank.is_integer() && ranked.is::<llvm::PointerType>())
        };
        let mut callees = Self { may_store: false, may_start_tasks: false };
        for op in root.walk() {
            if op.is::<memref::StoreOp>() {
                callees.may_store |= is_unranked(op.operand(0).ty());
            } else if let Some(store) = op.downcast::<llvm::StoreOp>() {
                let is_spill = store.addr().defining_op().is_some_and(Op::is::<llvm::AllocaOp>);
                callees.may_store |= !is_spill && is_lowered_unranked(store.value().ty());
            } else {
                callees.may_start_tasks |=
                    op.is::<llvm::CoroBeginOp>() || op.name().namespace() == async_::DIALECT.name();
            }
        }
        callees
    }
}

#[derive(Default)]
struct Facts {
    callees: Option<Callees>,
    /// Splitting a block leaves these as they are.
    loop_headers: HashMap<RegionId, HashSet<BlockId>>,
}

impl Facts {
    fn home(&mut self, result: Value<'_>, content: Option<Value<'_>>) -> Option<BlockId> {
        let mut outer = result.block()?;
        let mut may_repeat = false;
        while let Some(parent) = outer.parent().filter(|&parent| is_sequential(parent)) {
            may_repeat = true;
            outer = parent.block()?;
        }
        let entry = outer.region()?.entry_block()?;
        may_repeat |= outer != entry && !self.loop_headers(outer.region()?).is_empty();
        let is_invariant = content.is_some_and(|content| content.block() == Some(entry));
        (may_repeat && (is_invariant || !self.may_be_kept(result))).then(|| entry.id())
    }

    /// Whether the address in `descriptor` may be read after its op has run again.
    fn may_be_kept(&mut self, descriptor: Value<'_>) -> bool {
        let mut seen = HashSet::new();
        let mut aliases = vec![descriptor];
        while let Some(alias) = aliases.pop() {
            if !alias.ty().is_int_or_index() && seen.insert(alias.id()) {
                for site in alias.uses() {
                    if self.may_keep(site, &mut aliases) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Adds to `aliases` the values through which a use passes the descriptor on.
    fn may_keep<'a>(&mut self, site: Use<'a>, aliases: &mut Vec<Value<'a>>) -> bool {
        let user = site.user();
        if user.is::<func::CallOp>() || user.is::<func::CallIndirectOp>() || user.is::<llvm::CallOp>() {
            let callees = *self.callees.get_or_insert_with(|| Callees::of(user.module().root()));
            // A task that outlives its call is known by the token or the value that the call gives.
            let gives_object = user.results().types().any(|ty| !ty.is_int_or_index_or_float());
            let has_store = user.operands().types().any(|ty| ty.element_type().is_some_and(is_unranked));
            return callees.may_store || has_store || (callees.may_start_tasks && gives_object);
        }
        if let Some(branch) = user.interface::<dyn BranchOpInterface>() {
            for (index, successor) in user.successors().enumerate() {
                let passed = branch.successor_operands(index);
                if passed.forwarded.range().contains(&site.index()) {
                    aliases.push(successor.argument(passed.produced + site.index() - passed.forwarded.range().start));
                    return successor.region().is_none_or(|region| self.loop_headers(region).contains(&successor.id()));
                }
            }
            return false;
        }
        if user.is::<func::ReturnOp>() || user.is::<llvm::ReturnOp>() || user.is::<llvm::MemcpyOp>() {
            return false;
        }
        if user.is::<llvm::LoadOp>() || user.is::<memref::DeallocOp>() || user.is::<memref::CopyOp>() {
            return false;
        }
        if user.name().namespace() == memref::DIALECT.name() && !user.is_terminator() && !user.results().is_empty() {
            aliases.extend(user.results().filter(|result| is_unranked(result.ty())));
            return false;
        }
        aliases.extend(user.results());
        !(user.is::<UnrealizedConversionCastOp>()
            || user.is::<arith::SelectOp>()
            || user.is::<llvm::SelectOp>()
            || user.is::<llvm::ExtractValueOp>()
            || user.is::<llvm::InsertValueOp>()
            || user.is::<llvm::GEPOp>())
    }

    fn loop_headers(&mut self, region: Region<'_>) -> &HashSet<BlockId> {
        self.loop_headers.entry(region.id()).or_insert_with(|| loop_headers(region))
    }
}

/// The targets of the edges that lead back in a depth-first search. A value gets round a loop only as an argument of one.
fn loop_headers(region: Region<'_>) -> HashSet<BlockId> {
    let mut headers = HashSet::new();
    let mut is_open = HashMap::new();
    let mut path = Vec::new();
    if let Some(entry) = region.entry_block() {
        is_open.insert(entry.id(), true);
        path.push((entry, entry.successors()));
    }
    while let Some((block, successors)) = path.last_mut() {
        let Some(next) = successors.next() else {
            is_open.insert(block.id(), false);
            path.pop();
            continue;
        };
        match is_open.get(&next.id()) {
            Some(true) => _ = headers.insert(next.id()),
            Some(false) => {}
            None => {
                is_open.insert(next.id(), true);
                path.push((next, next.successors()));
            }
        }
    }
    headers
}
