//! Tokens, values and groups, behind the C interface of MLIR's async runtime.
//!
//! Every function here that takes an object is unsafe in the same way: the caller must hold a reference to it.

use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{AcqRel, Relaxed, SeqCst};
use std::sync::atomic::{AtomicI64, AtomicUsize};
use std::thread::{self, Thread};

use smallvec::SmallVec;

use super::pool::{self, Task};
use super::{address, fail, lock, utilities};

static LIVE: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn live_objects() -> usize {
    LIVE.load(SeqCst)
}

pub(in crate::native) fn function(name: &str) -> Option<usize> {
    // MLIR's name for this one lacks a letter.
    if name == "mlirAsyncRuntimGetNumWorkerThreads" {
        return Some(address!(worker_count));
    }
    Some(match name.strip_prefix("mlirAsyncRuntime")? {
        "AddRef" => address!(add_references),
        "DropRef" => address!(drop_references),
        "CreateToken" => address!(create_token),
        "CreateValue" => address!(create_value),
        "CreateGroup" => address!(create_group),
        "AddTokenToGroup" => address!(add_to_group),
        "EmplaceToken" | "EmplaceValue" => address!(complete::<false>),
        "SetTokenError" | "SetValueError" => address!(complete::<true>),
        "IsTokenError" | "IsValueError" | "IsGroupError" => address!(is_error),
        "AwaitToken" | "AwaitValue" | "AwaitAllInGroup" => address!(block_on),
        "AwaitTokenAndExecute" | "AwaitValueAndExecute" | "AwaitAllInGroupAndExecute" => address!(resume_after),
        "GetValueStorage" => address!(storage),
        "Execute" => address!(execute),
        "GetNumWorkerThreads" => address!(worker_count),
        "PrintCurrentThreadId" => address!(print_thread),
        _ => return None,
    })
}

/// A token, value or group. It is ready when it waits for no more events: one for a token, one per member for a group.
struct Object {
    references: AtomicI64,
    state: Mutex<State>,
    /// A value's payload, in units that are aligned for any scalar.
    storage: Box<[UnsafeCell<u128>]>,
}

#[derive(Default)]
struct State {
    pending: i64,
    has_error: bool,
    /// How many members a group was made for, and how many it has.
    size: i64,
    members: i64,
    waiters: SmallVec<[Waiter; 1]>,
}

enum Waiter {
    Coroutine(Task),
    Thread(Thread),
    /// It holds a reference to the group.
    Group(*const Object),
}

// SAFETY: a group is only used through its lock and its atomic count.
unsafe impl Send for Waiter {}

impl Object {
    fn create(references: i64, pending: i64, storage: Box<[UnsafeCell<u128>]>) -> *const Self {
        LIVE.fetch_add(1, Relaxed);
        let state = Mutex::new(State { pending, size: pending, ..State::default() });
        Box::into_raw(Box::new(Self { references: references.into(), state, storage }))
    }

    /// Makes `waiter` wait, or gives it back if the object is ready, along with whether it failed.
    fn enlist(&self, waiter: Waiter) -> Option<(Waiter, bool)> {
        let mut state = lock(&self.state);
        if state.pending <= 0 {
            return Some((waiter, state.has_error));
        }
        state.waiters.push(waiter);
        None
    }
}

impl Waiter {
    /// Coroutines are queued rather than called, so that a long chain of them takes no stack.
    fn wake(self, has_error: bool) {
        match self {
            Self::Coroutine(task) => pool::schedule(task),
            Self::Thread(thread) => thread.unpark(),
            // SAFETY: the waiter owns the reference that this consumes.
            Self::Group(group) => unsafe { count_event(group, has_error) },
        }
    }
}

/// Counts one event that the object waits for, and consumes the reference that was kept for it.
unsafe fn count_event(object: *const Object, is_error: bool) {
    // SAFETY: the caller's reference keeps it alive.
    let mut state = lock(unsafe { &(*object).state });
    state.has_error |= is_error;
    state.pending -= 1;
    let waiters = if state.pending <= 0 { std::mem::take(&mut state.waiters) } else { SmallVec::new() };
    let has_error = state.has_error;
    drop(state);
    waiters.into_iter().for_each(|waiter| waiter.wake(has_error));
    // SAFETY: this is the caller's reference, and the object is not used again.
    unsafe { drop_references(object, 1) };
}

unsafe extern "C" fn add_references(object: *const Object, count: i64) {
    // SAFETY: the caller's reference keeps it alive.
    unsafe { &*object }.references.fetch_add(count, Relaxed);
}

unsafe extern "C" fn drop_references(object: *const Object, count: i64) {
    // SAFETY: the caller's references keep it alive until they are subtracted.
    if unsafe { &(*object).references }.fetch_sub(count, AcqRel) == count {
        // SAFETY: it came from `Box::into_raw`, and those were the last references.
        drop(unsafe { Box::from_raw(object.cast_mut()) });
        LIVE.fetch_sub(1, SeqCst);
    }
}

/// One reference is the creator's. The other is consumed when it becomes ready.
extern "C" fn create_token() -> *const Object {
    Object::create(2, 1, Box::default())
}

extern "C" fn create_value(size: usize) -> *const Object {
    let (units, mut storage) = (size.div_ceil(size_of::<u128>()), Vec::new());
    if storage.try_reserve_exact(units).is_err() {
        fail(&format!("cannot allocate an async value of {size} bytes"));
    }
    storage.resize_with(units, UnsafeCell::default);
    Object::create(2, 1, storage.into())
}

extern "C" fn create_group(size: i64) -> *const Object {
    Object::create(1, size.max(0), Box::default())
}

/// Returns the member's rank. A group that gets more members than its size waits for those too.
unsafe extern "C" fn add_to_group(member: *const Object, group: *const Object) -> i64 {
    // SAFETY: the caller's reference keeps it alive.
    let mut state = lock(unsafe { &(*group).state });
    let rank = state.members;
    state.members += 1;
    state.pending += i64::from(rank >= state.size);
    drop(state);
    // SAFETY: the caller holds references to both, and the new one goes to the waiter.
    let ready = unsafe {
        add_references(group, 1);
        (*member).enlist(Waiter::Group(group))
    };
    if let Some((waiter, has_error)) = ready {
        waiter.wake(has_error);
    }
    rank
}

unsafe extern "C" fn complete<const IS_ERROR: bool>(object: *const Object) {
    // SAFETY: it was created with a reference for this.
    unsafe { count_event(object, IS_ERROR) }
}

unsafe extern "C" fn is_error(object: *const Object) -> bool {
    // SAFETY: the caller's reference keeps it alive.
    lock(unsafe { &(*object).state }).has_error
}

/// An await outside a coroutine, which has no choice but to block.
unsafe extern "C" fn block_on(object: *const Object) {
    // SAFETY: the caller's reference keeps it alive.
    let object = unsafe { &*object };
    while object.enlist(Waiter::Thread(thread::current())).is_none() {
        pool::prepare_to_block();
        thread::park();
    }
}

unsafe extern "C" fn resume_after(
    object: *const Object,
    handle: *mut c_void,
    resume: unsafe extern "C" fn(*mut c_void),
) {
    // SAFETY: the caller's reference keeps it alive until the coroutine resumes, which is after this use.
    let ready = unsafe { &*object }.enlist(Waiter::Coroutine(Task { handle, resume }));
    if let Some((Waiter::Coroutine(task), _)) = ready {
        pool::run_soon(task);
    }
}

unsafe extern "C" fn storage(value: *const Object) -> *mut u128 {
    // SAFETY: the caller's reference keeps it alive.
    UnsafeCell::raw_get(unsafe { &*value }.storage.as_ptr())
}

unsafe extern "C" fn execute(handle: *mut c_void, resume: unsafe extern "C" fn(*mut c_void)) {
    pool::schedule(Task { handle, resume });
}

extern "C" fn worker_count() -> i64 {
    pool::worker_count() as i64
}

extern "C" fn print_thread() {
    // SAFETY: `pthread_self` has no preconditions.
    utilities::print(&format!("Current thread id: {}\n", unsafe { libc::pthread_self() }));
}
