//! The work-stealing pool that runs async tasks. There is one for the process, started by its first task.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicPtr, AtomicUsize, fence};
use std::sync::{Condvar, LazyLock, Mutex, Once};
use std::thread;

use crossbeam_deque::{Injector, Steal, Stealer, Worker};

use super::{fail, lock};

pub(super) const STACK_BYTES: usize = 32 << 20;
/// How often a worker looks for work before it sleeps. Waking it costs whoever makes the next task a system call.
const SEARCHES_BEFORE_SLEEP: usize = 32;
/// How many resumptions may nest on one stack, so that a loop of awaits does not overflow it.
const MAX_NESTED_TASKS: u32 = 32;

/// A suspended coroutine, and the function that resumes it.
pub(super) struct Task {
    pub(super) handle: *mut c_void,
    pub(super) resume: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: a suspended coroutine belongs to no thread.
unsafe impl Send for Task {}

impl Task {
    fn run(self) {
        // SAFETY: the program gave this pair to the runtime to be called once, which consuming the task ensures.
        unsafe { (self.resume)(self.handle) }
    }
}

struct Pool {
    /// The tasks from threads that are not workers.
    injector: Injector<Task>,
    stealers: Vec<Stealer<Task>>,
    /// The queues that wait for a thread to own them.
    vacant: Mutex<Vec<Worker<Task>>>,
    sleepers: AtomicUsize,
    sleep: Mutex<()>,
    has_work: Condvar,
}

/// Null until a task is queued, and again in the child of a `fork`, which has none of the threads.
static POOL: AtomicPtr<Pool> = AtomicPtr::new(std::ptr::null_mut());

fn pool() -> &'static Pool {
    // SAFETY: a pool that has been stored is never freed.
    unsafe { POOL.load(SeqCst).as_ref() }.unwrap_or_else(start_pool)
}

#[cold]
fn start_pool() -> &'static Pool {
    extern "C" fn forget_pool() {
        POOL.store(std::ptr::null_mut(), SeqCst);
        UNFINISHED.store(0, SeqCst);
    }
    static WATCH_FORKS: Once = Once::new();
    // SAFETY: the handler only stores to atomics.
    WATCH_FORKS.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(forget_pool)) });
    let queues: Vec<_> = (0..worker_count()).map(|_| Worker::new_lifo()).collect();
    let new = Box::leak(Box::new(Pool {
        injector: Injector::new(),
        stealers: queues.iter().map(Worker::stealer).collect(),
        vacant: Mutex::new(queues),
        sleepers: AtomicUsize::new(0),
        sleep: Mutex::new(()),
        has_work: Condvar::new(),
    }));
    if POOL.compare_exchange(std::ptr::null_mut(), new, SeqCst, SeqCst).is_ok() {
        pool().stealers.iter().for_each(|_| start_worker());
    }
    pool()
}

/// The tasks that are queued or running.
static UNFINISHED: AtomicUsize = AtomicUsize::new(0);
static IDLE_WAITERS: AtomicUsize = AtomicUsize::new(0);
static IDLE: (Mutex<()>, Condvar) = (Mutex::new(()), Condvar::new());

thread_local! {
    /// Owning a queue is what makes a thread a worker.
    static QUEUE: RefCell<Option<Worker<Task>>> = const { RefCell::new(None) };
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

/// Zero stands for the number of cores.
static THREAD_COUNT: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn set_thread_count(count: usize) {
    THREAD_COUNT.store(count.min(crate::MAX_THREADS), Relaxed);
}

pub(super) fn worker_count() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    match THREAD_COUNT.load(Relaxed) {
        0 => crate::MAX_THREADS.min(*CORES),
        count => count,
    }
}

/// Queues a task.
pub(super) fn schedule(task: Task) {
    let pool = pool();
    UNFINISHED.fetch_add(1, SeqCst);
    // An exit handler runs after its thread's queue is gone.
    let is_worker = QUEUE.try_with(|queue| queue.borrow().is_some()).unwrap_or(false);
    if is_worker {
        QUEUE.with_borrow(|queue| queue.as_ref().map(|queue| queue.push(task)));
    } else {
        pool.injector.push(task);
    }
    // Pairs with the fence in `sleep`: either the sleeper sees the task, or this sees the sleeper.
    fence(SeqCst);
    if pool.sleepers.load(SeqCst) > 0 {
        let _guard = lock(&pool.sleep);
        pool.has_work.notify_one();
    }
}

/// Runs a task on this thread, unless too many already nest here.
pub(super) fn run_soon(task: Task) {
    let nesting = NESTING.get();
    if nesting >= MAX_NESTED_TASKS {
        return schedule(task);
    }
    NESTING.set(nesting + 1);
    task.run();
    NESTING.set(nesting);
}

/// To be called before a thread blocks. A worker hands its queue to a new thread, and ends with its current task.
///
/// Running other tasks on the blocked stack instead could deadlock: one of them may wait for the task below it.
pub(super) fn prepare_to_block() {
    if let Ok(Some(queue)) = QUEUE.try_with(RefCell::take) {
        lock(&pool().vacant).push(queue);
        start_worker();
    }
}

/// Blocks until no task is queued or running.
pub(crate) fn wait_until_idle() {
    let guard = lock(&IDLE.0);
    IDLE_WAITERS.fetch_add(1, SeqCst);
    drop(IDLE.1.wait_while(guard, |()| UNFINISHED.load(SeqCst) > 0));
    IDLE_WAITERS.fetch_sub(1, SeqCst);
}

fn start_worker() {
    if let Err(error) = thread::Builder::new().name("mlirs-async".into()).stack_size(STACK_BYTES).spawn(work) {
        fail(&format!("the async runtime cannot start a thread: {error}"));
    }
}

fn work() {
    QUEUE.set(lock(&pool().vacant).pop());
    while let Some(task) = QUEUE.with_borrow(|queue| queue.as_ref().map(|queue| pool().next_task(queue))) {
        task.run();
        if UNFINISHED.fetch_sub(1, SeqCst) == 1 && IDLE_WAITERS.load(SeqCst) > 0 {
            let _guard = lock(&IDLE.0);
            IDLE.1.notify_all();
        }
    }
}

impl Pool {
    fn next_task(&self, queue: &Worker<Task>) -> Task {
        loop {
            for _ in 0..SEARCHES_BEFORE_SLEEP {
                match queue.pop().or_else(|| self.steal()) {
                    Some(task) => return task,
                    None => thread::yield_now(),
                }
            }
            self.sleep();
        }
    }

    /// Takes one task at a time: a batch in transit would be hidden from a worker that is about to sleep.
    fn steal(&self) -> Option<Task> {
        let from_workers = || self.stealers.iter().map(Stealer::steal).collect::<Steal<Task>>();
        self.injector.steal().or_else(from_workers).success()
    }

    fn sleep(&self) {
        let guard = lock(&self.sleep);
        self.sleepers.fetch_add(1, SeqCst);
        fence(SeqCst);
        if self.injector.is_empty() && self.stealers.iter().all(Stealer::is_empty) {
            drop(self.has_work.wait(guard));
        }
        self.sleepers.fetch_sub(1, SeqCst);
    }
}
