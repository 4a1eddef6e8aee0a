//! The threads that share the iterations of a parallel loop with its caller.
//!
//! There is one team for the process, and it works on one loop at a time. A loop that finds it busy, as a nested one
//! does, runs on its caller's thread. The caller never waits for a helper that has not started.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use smallvec::SmallVec;

use super::address;
use super::heap::SharedHeap;
use super::pool::{STACK_BYTES, worker_count};

/// More shares than threads even out iterations of unequal cost.
const SHARES_PER_THREAD: usize = 8;
/// How long a thread looks for what it waits for, before it sleeps. Waking takes longer than many loops do.
const PATIENCE: Duration = Duration::from_micros(300);
const SPINS_BEFORE_YIELD: u32 = 32;

/// In [`DOOR`], above the count of the helpers that are inside.
const OPEN: u64 = 1 << 16;
/// In [`DOOR`], the unit of the loop's number.
const NEXT_LOOP: u64 = 1 << 17;

/// Whoever holds it has the team.
static HELPERS: Mutex<Vec<Thread>> = Mutex::new(Vec::new());
static DOOR: AtomicU64 = AtomicU64::new(0);
/// Valid for as long as a helper is inside.
static JOB: AtomicPtr<Job<'static>> = AtomicPtr::new(std::ptr::null_mut());

pub(in crate::native) fn function(name: &str) -> Option<usize> {
    (name == "mlirsParallelFor").then(|| address!(run_compiled))
}

/// The iterations that one thread starts on. So the next loop of the same size finds its data in the same cache.
#[repr(align(128))]
struct Segment {
    next: AtomicUsize,
    end: usize,
}

struct Job<'a> {
    body: &'a (dyn Fn(Range<usize>) + Sync),
    share: usize,
    segments: &'a [Segment],
}

impl Job<'_> {
    fn work(&self, member: usize) {
        let Some((before, own)) = self.segments.split_at_checked(member).filter(|(_, own)| !own.is_empty()) else {
            return;
        };
        for segment in own.iter().chain(before) {
            while segment.next.load(Relaxed) < segment.end {
                let begin = segment.next.fetch_add(self.share, Relaxed);
                if begin < segment.end {
                    (self.body)(begin..segment.end.min(begin + self.share));
                }
            }
        }
    }
}

/// Starts helpers until the team has `wanted` threads. Each calls `prepare` first.
fn grow(helpers: &mut Vec<Thread>, wanted: usize, prepare: fn()) {
    while helpers.len() + 1 < wanted {
        let member = helpers.len() + 1;
        let builder = thread::Builder::new().name("mlirs-loop".into()).stack_size(STACK_BYTES);
        let life = move || {
            prepare();
            help(member);
        };
        // Where a thread cannot start, the others do its share.
        let Ok(started) = builder.spawn(life) else { break };
        helpers.push(started.thread().clone());
    }
}

/// Starts one helper, which gets ready for the first loop while the caller compiles it.
pub(crate) fn start_team() {
    if let Ok(mut helpers) = HELPERS.try_lock() {
        grow(&mut helpers, worker_count().min(2), mlirs_contract::prepare);
    }
}

/// Calls `body` on ranges that together are `0..count`. No thread is troubled for fewer than `grain` iterations.
pub(in crate::native) fn for_each_range(count: usize, grain: usize, body: &(dyn Fn(Range<usize>) + Sync)) {
    if count == 0 {
        return;
    }
    let wanted = worker_count().min(count / grain.max(1));
    let Some(mut helpers) = (wanted > 1).then(|| HELPERS.try_lock().ok()).flatten() else { return body(0..count) };
    grow(&mut helpers, wanted, || ());
    let threads = wanted.min(helpers.len() + 1);
    let bound = |member: usize| count / threads * member + member.min(count % threads);
    let segments = (0..threads).map(|member| Segment { next: bound(member).into(), end: bound(member + 1) });
    let segments: SmallVec<[Segment; 8]> = segments.collect();
    let share = count.div_ceil(threads * SHARES_PER_THREAD).max(grain / 2);
    let job = Job { body, share, segments: &segments };

    JOB.store((&raw const job).cast_mut().cast(), Relaxed);
    DOOR.fetch_add(NEXT_LOOP + OPEN, Release);
    helpers[..threads - 1].iter().for_each(Thread::unpark);
    job.work(0);
    DOOR.fetch_sub(OPEN, Relaxed);
    wait(|| DOOR.load(Acquire).is_multiple_of(OPEN), || thread::sleep(PATIENCE / 4));
}

fn help(member: usize) {
    let mut last_loop = 0;
    loop {
        let enter = || {
            let is_new = |door: u64| door & OPEN != 0 && door / NEXT_LOOP != last_loop;
            let entered = DOOR.fetch_update(Acquire, Relaxed, |door| is_new(door).then_some(door + 1));
            entered.map(|door| last_loop = door / NEXT_LOOP).is_ok()
        };
        wait(enter, thread::park);
        // SAFETY: the caller stored the job before it opened the door, and keeps it until all have left.
        unsafe { (*JOB.load(Relaxed)).work(member) };
        DOOR.fetch_sub(1, Release);
    }
}

fn wait(mut is_over: impl FnMut() -> bool, sleep: impl Fn()) {
    let mut since = None;
    loop {
        for _ in 0..SPINS_BEFORE_YIELD {
            if is_over() {
                return;
            }
            std::hint::spin_loop();
        }
        if since.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            thread::yield_now();
        } else {
            sleep();
            since = None;
        }
    }
}

/// An outlined loop, which takes a range and what it has captured.
pub(super) type Body = unsafe extern "C" fn(usize, usize, *const c_void);

unsafe extern "C" fn run_compiled(body: Body, captures: *const c_void, count: usize, grain: usize) {
    let heap = SharedHeap::of_caller();
    let captures = captures.expose_provenance();
    for_each_range(count, grain, &|range| {
        // SAFETY: the program gave this pair to be called on any thread.
        unsafe { heap.run(body, range, std::ptr::with_exposed_provenance(captures)) }
    });
    heap.finish();
}
