//! The frame of a coroutine around a function's body, and the ops that suspend or end it.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{async_, cf, func, scf};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, BlockId, Build, InsertionPoint, Op, OpId, Result, Type, ValueId};

use crate::building::RewriterExt;
use crate::{BuildOps, scf_to_cf};

pub(super) struct Coroutine {
    function: OpId,
    /// What the function returns at once and completes later: perhaps a token, then values.
    results: Vec<ValueId>,
    handle: ValueId,
    /// Marks every result as failed. It is made when first needed.
    failure: Option<BlockId>,
    /// Frees the frame when the body ends.
    cleanup: BlockId,
    /// Frees the frame of a suspended coroutine that is destroyed.
    destroy: BlockId,
    /// Returns to whoever started or resumed the coroutine.
    suspend: BlockId,
}

pub(super) fn ends_body(op: Op<'_>) -> bool {
    op.is::<async_::YieldOp>() || op.is::<async_::ReturnOp>()
}

pub(super) fn is_await(op: Op<'_>) -> bool {
    op.is::<async_::AwaitOp>() || op.is::<async_::AwaitAllOp>()
}

impl Coroutine {
    /// Makes a coroutine of a `func.func` whose body ends in `async.yield` or `async.return`. If it `is_task`, the body
    /// starts on the thread pool; if not, it runs in the caller until it first waits.
    pub(super) fn make(rewriter: &mut Rewriter<'_>, function: OpId, is_task: bool) -> Result {
        let points = expose_suspension_points(rewriter, function)?;
        rewriter.set_location(rewriter.op(function).location());
        let (mut coroutine, body) = Self::frame(rewriter, function);
        if is_task {
            coroutine.suspend_until(rewriter, None, body);
        } else {
            cf::BranchOp::build(rewriter, &[], body);
        }
        // From the bottom up, so that each op moves to a new block once.
        for op in points.into_iter().rev() {
            rewriter.start_at(op);
            match rewriter.op(op) {
                view if ends_body(view) => coroutine.finish(rewriter, op),
                view if is_await(view) => coroutine.wait(rewriter, op),
                _ => coroutine.check(rewriter, op),
            }
        }
        Ok(())
    }

    /// Leaves the rewriter at the end of the entry block, and also gives the block at which the body now starts.
    fn frame(rewriter: &mut Rewriter<'_>, function: OpId) -> (Self, BlockId) {
        let view = rewriter.view::<func::FuncOp>(function).expect("a coroutine is a function");
        let (_, types) = view.function_type().as_function().expect("a function has a function type");
        let region = rewriter.op(function).region(0);
        let (region, entry) = (region.id(), region.entry_block().expect("it has a body").id());
        let others = rewriter.op(function).attribute("passthrough").and_then(Attribute::as_array).unwrap_or_default();
        let passthrough = Attribute::array(&[others, &[Attribute::string("presplitcoroutine")]].concat());
        rewriter.modify(function, |module| module.set_attribute(function, "passthrough", Some(passthrough)));

        let body = rewriter.split_block(InsertionPoint::Start(entry));
        rewriter.enter(entry);
        let results: Vec<ValueId> = types.iter().map(|&ty| rewriter.make::<async_::RuntimeCreateOp>(&[], ty)).collect();
        let id = rewriter.make::<async_::CoroIdOp>(&[], async_::CoroIdType::get().into());
        let handle = rewriter.make::<async_::CoroBeginOp>(&[id], async_::CoroHandleType::get().into());
        let [cleanup, destroy, suspend] = [(); 3].map(|()| rewriter.append_block(region, &[]));
        for block in [cleanup, destroy] {
            rewriter.enter(block);
            async_::CoroFreeOp::build(rewriter, id, handle);
            cf::BranchOp::build(rewriter, &[], suspend);
        }
        rewriter.enter(suspend);
        async_::CoroEndOp::build(rewriter, handle);
        func::ReturnOp::build(rewriter, &results);
        rewriter.enter(entry);
        (Self { function, results, handle, failure: None, cleanup, destroy, suspend }, body)
    }

    /// Ends the current block. The pool goes on at `resume` once `awaited` is ready, or as soon as it can.
    fn suspend_until(&self, rewriter: &mut Rewriter<'_>, awaited: Option<ValueId>, resume: BlockId) {
        let state = rewriter.make::<async_::CoroSaveOp>(&[self.handle], async_::CoroStateType::get().into());
        match awaited {
            Some(awaited) => async_::RuntimeAwaitAndResumeOp::build(rewriter, awaited, self.handle),
            None => async_::RuntimeResumeOp::build(rewriter, self.handle),
        };
        async_::CoroSuspendOp::build(rewriter, state, self.suspend, resume, self.destroy);
    }

    fn failure(&mut self, rewriter: &mut Rewriter<'_>) -> BlockId {
        *self.failure.get_or_insert_with(|| {
            let point = rewriter.insertion_point();
            let location = rewriter.location();
            let block = rewriter.block_before(self.cleanup, &[]);
            rewriter.enter(block);
            rewriter.set_location(rewriter.op(self.function).location());
            // The token goes last: whoever waits for it may then look at the values.
            for &result in self.results.iter().rev() {
                async_::RuntimeSetErrorOp::build(rewriter, result);
            }
            cf::BranchOp::build(rewriter, &[], self.cleanup);
            rewriter.set_insertion_point(point);
            rewriter.set_location(location);
            block
        })
    }

    fn wait(&mut self, rewriter: &mut Rewriter<'_>, op: OpId) {
        let awaited = rewriter.operand(op, 0);
        rewriter.enter(rewriter.current_block());
        let rest = rewriter.split_block(InsertionPoint::Before(op));
        let (resume, failure) = (rewriter.block_before(rest, &[]), self.failure(rewriter));
        self.suspend_until(rewriter, Some(awaited), resume);
        rewriter.enter(resume);
        let has_failed = rewriter.make::<async_::RuntimeIsErrorOp>(&[awaited], Type::I1);
        cf::CondBranchOp::build(rewriter, has_failed, &[], &[], failure, rest);
        rewriter.start_at(op);
        replace_with_load(rewriter, op);
    }

    /// A failed assertion fails the results, not the process.
    fn check(&mut self, rewriter: &mut Rewriter<'_>, op: OpId) {
        let (condition, rest, failure) = (rewriter.operand(op, 0), rewriter.split_at(op), self.failure(rewriter));
        cf::CondBranchOp::build(rewriter, condition, &[], &[], rest, failure);
        rewriter.erase_op(op);
    }

    fn finish(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        let values = rewriter.operands(op);
        let (token, storages) = self.results.split_at(self.results.len() - values.len());
        for (value, &storage) in values.into_iter().zip(storages) {
            async_::RuntimeStoreOp::build(rewriter, value, storage);
            async_::RuntimeSetAvailableOp::build(rewriter, storage);
        }
        for &token in token {
            async_::RuntimeSetAvailableOp::build(rewriter, token);
        }
        cf::BranchOp::build(rewriter, &[], self.cleanup);
        rewriter.erase_op(op);
    }
}

/// Replaces an await whose operand is ready.
pub(super) fn replace_with_load(rewriter: &mut Rewriter<'_>, op: OpId) {
    let (awaited, ty) = (rewriter.operand(op, 0), rewriter.op(op).results().types().next());
    let loaded = ty.map(|ty| rewriter.make::<async_::RuntimeLoadOp>(&[awaited], ty));
    rewriter.replace_op(op, loaded.as_slice());
}

/// The ops that suspend or end the coroutine, once the `scf` ops around them are turned into branches. Those inside
/// any other op cannot leave it, so they block or stop the process as they do outside a coroutine.
fn expose_suspension_points(rewriter: &mut Rewriter<'_>, function: OpId) -> Result<Vec<OpId>> {
    let (mut points, mut structured, mut holders) = (Vec::new(), Vec::new(), HashSet::new());
    let mut walk = rewriter.op(function).walk();
    walk.next();
    while let Some(op) = walk.next() {
        if ends_body(op) || is_await(op) || op.is::<cf::AssertOp>() {
            points.push(op.id());
            let mut holder = op.parent();
            while let Some(outer) = holder.filter(|outer| outer.id() != function && holders.insert(outer.id())) {
                holder = outer.parent();
            }
        } else if op.has_regions() && scf_to_cf::can_lower(op) {
            structured.push(op.id());
        } else if op.has_regions() && !op.is::<scf::ReduceOp>() {
            walk.skip_content();
        }
    }
    // From the outside in and from the bottom up, so that no op is moved again and again.
    structured.retain(|op| holders.contains(op));
    let mut levels: HashMap<OpId, usize> = HashMap::new();
    for &op in &structured {
        let outer = rewriter.op(op).ancestors().find_map(|outer| levels.get(&outer.id()));
        levels.insert(op, outer.map_or(0, |level| level + 1));
    }
    structured.reverse();
    structured.sort_by_key(|op| levels[op]);
    for op in structured {
        scf_to_cf::lower(rewriter, op)?;
    }
    Ok(points)
}
