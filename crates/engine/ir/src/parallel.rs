//! Ordered parallel work. Workers get a large stack, since they recurse as deep as regions nest.

use std::cell::Cell;
use std::sync::{LazyLock, Mutex};
use std::thread;

use crate::uniquer::lock;
use crate::{Context, Op, Region};

/// Enough for IR at the highest nesting limit, in a debug build. Untouched pages cost nothing.
pub const STACK_BYTES: usize = 256 << 20;

/// Below this many ops, starting threads costs more than it saves.
const MIN_PARALLEL_OPS: usize = 4096;

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// How many threads to give a job on `op_count` ops. Work inside parallel work stays on its thread.
pub fn thread_count(cx: &Context, op_count: usize) -> usize {
    if !cx.is_multithreaded() || op_count < MIN_PARALLEL_OPS || IS_WORKER.get() {
        return 1;
    }
    // Asking reads several files.
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// About how many ops are inside `op`, with no walk.
#[inline]
pub fn content_size(op: Op<'_>) -> usize {
    /// A guess for a region whose size is not kept.
    const USUAL_REGION: usize = 4;
    let size = |region: Region<'_>| match region.entry_block() {
        Some(entry) if region.is_isolated() => entry.arena().op_slots(),
        _ => USUAL_REGION,
    };
    if op.has_regions() { op.regions().map(size).sum() } else { 0 }
}

/// The one of `ops` that is so much of the work that threads do better to share its content, as in a model that is one
/// function.
pub fn bulk_of<'a>(ops: impl Iterator<Item = Op<'a>>) -> Option<Op<'a>> {
    let mut total = 0;
    let mut largest = (0, None);
    for op in ops {
        let size = content_size(op);
        total += size + op.shell().weight();
        if size > largest.0 {
            largest = (size, Some(op));
        }
    }
    largest.1.filter(|_| largest.0 >= MIN_PARALLEL_OPS && 3 * largest.0 > 2 * total)
}

/// Runs `work` on up to `threads` threads, this one among them, and waits for all.
pub fn broadcast(threads: usize, work: impl Fn() + Sync) {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_WORKER.set(self.0);
        }
    }
    if threads <= 1 {
        return work();
    }
    let worker = || {
        let _restore = Restore(IS_WORKER.replace(true));
        work();
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // Where a thread cannot start, the others do its share.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        }
        worker();
    });
}

/// Runs `main` on this thread, and `help` on up to `helpers` others meanwhile.
pub fn with_helpers<T>(helpers: usize, help: impl Fn() + Sync, main: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        for _ in 0..helpers {
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &help);
        }
        main()
    })
}

/// Runs `main` on this thread, and `side` on another if one can be started.
pub fn beside<T, U: Send>(main: impl FnOnce() -> T, side: impl FnOnce() -> U + Send) -> (T, Option<U>) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, side).ok();
        (main(), helper.map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    })
}

/// Maps `items` in parallel and keeps their order. Each thread has its own state, from `init`.
pub fn map<T: Send, S, R: Send>(
    threads: usize,
    items: Vec<T>,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let threads = threads.min(items.len());
    if threads <= 1 {
        let mut state = init();
        return items.into_iter().map(|item| work(&mut state, item)).collect();
    }
    let batch_size = (items.len() / (threads * 64)).max(1);
    let queue = Mutex::new((0usize, items.into_iter()));
    let done = Mutex::new(Vec::new());
    broadcast(threads, || {
        let mut state = init();
        loop {
            let (number, batch) = {
                let mut queue = lock(&queue);
                queue.0 += 1;
                (queue.0, queue.1.by_ref().take(batch_size).collect::<Vec<_>>())
            };
            if batch.is_empty() {
                break;
            }
            let results: Vec<R> = batch.into_iter().map(|item| work(&mut state, item)).collect();
            lock(&done).push((number, results));
        }
    });
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().flat_map(|(_, results)| results).collect()
}

impl<'a> Op<'a> {
    /// Maps the ops directly inside it, in parallel if it is the root of a large module, and keeps their order. Each
    /// thread has its own state, from `init`.
    pub fn map_children<S, R: Send>(
        self,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Op<'a>) -> R + Sync,
    ) -> Vec<R> {
        let threads =
            if self.parent().is_none() { thread_count(self.context(), self.module().op_capacity()) } else { 1 };
        map(threads, self.regions().flat_map(Region::ops).collect(), init, work)
    }
}
