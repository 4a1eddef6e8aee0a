//! The frame of a coroutine around a function's body, and the ops that suspend or end it.

use crate::dialects::{async_, cf, func};
use hashbrown::HashSet;
use mlirs_ir::{Attribute, BlockId, InsertionPoint, Op, OpId, Result, Type, ValueId};

use crate::emitter::Emitter;
use crate::scf;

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

fn ends_body(op: Op<'_>) -> bool {
    op.is::<async_::YieldOp>() || op.is::<async_::ReturnOp>()
}

pub(super) fn is_await(op: Op<'_>) -> bool {
    op.is::<async_::AwaitOp>() || op.is::<async_::AwaitAllOp>()
}

impl Coroutine {
    /// Makes a coroutine of a `func.func` whose body ends in `async.yield` or `async.return`. If it `is_task`, the body
    /// starts on the thread pool; if not, it runs in the caller until it first waits.
    pub(super) fn make(e: &mut Emitter<'_>, function: OpId, is_task: bool) -> Result {
        let points = expose_suspension_points(e, function)?;
        e.location = e.op(function).location();
        let (mut coroutine, body) = Self::frame(e, function);
        if is_task {
            coroutine.suspend_until(e, None, body);
        } else {
            cf::BranchOp::build(e, &[], body);
        }
        // From the bottom up, so that each op moves to a new block once.
        for op in points.into_iter().rev() {
            e.start_at(op);
            match e.op(op) {
                view if ends_body(view) => coroutine.finish(e, op),
                view if is_await(view) => coroutine.wait(e, op),
                _ => coroutine.check(e, op),
            }
        }
        Ok(())
    }

    /// Leaves the emitter at the end of the entry block, and also gives the block at which the body now starts.
    fn frame(e: &mut Emitter<'_>, function: OpId) -> (Self, BlockId) {
        let view = e.view::<func::FuncOp>(function);
        let (_, types) = view.function_type().as_function().expect("a function has a function type");
        let region = e.op(function).region(0);
        let (region, entry) = (region.id(), region.entry_block().expect("it has a body").id());
        let others = e.op(function).attribute("passthrough").and_then(Attribute::as_array).unwrap_or_default();
        let passthrough = Attribute::array(&[others, &[Attribute::string("presplitcoroutine")]].concat());
        e.module.set_attribute(function, "passthrough", Some(passthrough));

        let body = e.module.split_block(InsertionPoint::Start(entry));
        e.enter(entry);
        let results: Vec<ValueId> = types.iter().map(|&ty| e.value("async.runtime.create", &[], ty)).collect();
        let id = e.value("async.coro.id", &[], async_::CoroIdType::get().into());
        let handle = e.value("async.coro.begin", &[id], async_::CoroHandleType::get().into());
        let [cleanup, destroy, suspend] = [(); 3].map(|()| e.append_block(region, &[]));
        for block in [cleanup, destroy] {
            e.enter(block);
            async_::CoroFreeOp::build(e, id, handle);
            cf::BranchOp::build(e, &[], suspend);
        }
        e.enter(suspend);
        async_::CoroEndOp::build(e, handle);
        func::ReturnOp::build(e, &results);
        e.enter(entry);
        (Self { function, results, handle, failure: None, cleanup, destroy, suspend }, body)
    }

    /// Ends the current block. The pool goes on at `resume` once `awaited` is ready, or as soon as it can.
    fn suspend_until(&self, e: &mut Emitter<'_>, awaited: Option<ValueId>, resume: BlockId) {
        let state = e.value("async.coro.save", &[self.handle], async_::CoroStateType::get().into());
        match awaited {
            Some(awaited) => async_::RuntimeAwaitAndResumeOp::build(e, awaited, self.handle),
            None => async_::RuntimeResumeOp::build(e, self.handle),
        };
        async_::CoroSuspendOp::build(e, state, self.suspend, resume, self.destroy);
    }

    fn failure(&mut self, e: &mut Emitter<'_>) -> BlockId {
        *self.failure.get_or_insert_with(|| {
            let (point, location, block) = (e.point, e.location, e.block_before(self.cleanup, &[]));
            (e.point, e.location) = (InsertionPoint::End(block), e.op(self.function).location());
            // The token goes last: whoever waits for it may then look at the values.
            for &result in self.results.iter().rev() {
                async_::RuntimeSetErrorOp::build(e, result);
            }
            cf::BranchOp::build(e, &[], self.cleanup);
            (e.point, e.location) = (point, location);
            block
        })
    }

    fn wait(&mut self, e: &mut Emitter<'_>, op: OpId) {
        let awaited = e.operand(op, 0);
        e.enter(e.module.block_at(e.point));
        let rest = e.module.split_block(InsertionPoint::Before(op));
        let (resume, failure) = (e.block_before(rest, &[]), self.failure(e));
        self.suspend_until(e, Some(awaited), resume);
        e.enter(resume);
        let has_failed = e.value("async.runtime.is_error", &[awaited], Type::I1);
        cf::CondBranchOp::build(e, has_failed, &[], &[], failure, rest);
        e.start_at(op);
        replace_with_load(e, op);
    }

    /// A failed assertion fails the results, not the process.
    fn check(&mut self, e: &mut Emitter<'_>, op: OpId) {
        let (condition, rest, failure) = (e.operand(op, 0), e.split_at(op), self.failure(e));
        cf::CondBranchOp::build(e, condition, &[], &[], rest, failure);
        e.module.erase_op(op);
    }

    fn finish(&self, e: &mut Emitter<'_>, op: OpId) {
        let values = e.operands(op);
        let (token, storages) = self.results.split_at(self.results.len() - values.len());
        for (value, &storage) in values.into_iter().zip(storages) {
            async_::RuntimeStoreOp::build(e, value, storage);
            async_::RuntimeSetAvailableOp::build(e, storage);
        }
        for &token in token {
            async_::RuntimeSetAvailableOp::build(e, token);
        }
        cf::BranchOp::build(e, &[], self.cleanup);
        e.module.erase_op(op);
    }
}

/// Replaces an await whose operand is ready.
pub(super) fn replace_with_load(e: &mut Emitter<'_>, op: OpId) {
    let (awaited, ty) = (e.operand(op, 0), e.op(op).results().types().next());
    let loaded = ty.map(|ty| e.value("async.runtime.load", &[awaited], ty));
    e.module.replace_op(op, loaded.as_slice());
}

/// The ops that suspend or end the coroutine, once the `scf` ops around them are turned into branches. Those inside
/// any other op cannot leave it, so they block or stop the process as they do outside a coroutine.
fn expose_suspension_points(e: &mut Emitter<'_>, function: OpId) -> Result<Vec<OpId>> {
    let (mut points, mut structured, mut holders) = (Vec::new(), Vec::new(), HashSet::new());
    let mut walk = e.op(function).walk();
    walk.next();
    while let Some(op) = walk.next() {
        if ends_body(op) || is_await(op) || op.is::<cf::AssertOp>() {
            points.push(op.id());
            let mut holder = op.parent();
            while let Some(outer) = holder.filter(|outer| outer.id() != function && holders.insert(outer.id())) {
                holder = outer.parent();
            }
        } else if op.has_regions() && scf::can_lower(op) {
            structured.push(op.id());
        } else if op.has_regions() && op.name().as_str() != "scf.reduce" {
            walk.skip_content();
        }
    }
    structured.into_iter().rev().filter(|op| holders.contains(op)).try_for_each(|op| scf::lower(e, op))?;
    Ok(points)
}
