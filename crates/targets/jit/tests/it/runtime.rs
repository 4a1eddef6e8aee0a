//! The async runtime, driven through its C interface.

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Barrier, LazyLock, Mutex};

use mlirs::jit::{live_async_objects, wait_for_async_tasks};

use crate::compile;

type Object = *mut c_void;
type Resume = extern "C" fn(*mut c_void);

macro_rules! runtime {
    ($($function:ident = $name:literal ($($argument:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        fn $function($($argument: $ty),*) -> $result {
            static ADDRESS: LazyLock<usize> = LazyLock::new(|| {
                let name = concat!("mlirAsyncRuntim", $name);
                let executable = compile(&format!("llvm.func @{name}()"));
                let address = executable.address(name).unwrap() as usize;
                // Dropping it would wait for the task that may be calling this.
                std::mem::forget(executable);
                address
            });
            unsafe { std::mem::transmute::<usize, extern "C" fn($($ty),*) -> $result>(*ADDRESS)($($argument),*) }
        }
    )*};
}
runtime! {
    token = "eCreateToken"() -> Object;
    value = "eCreateValue"(size: i64) -> Object;
    group = "eCreateGroup"(size: i64) -> Object;
    release = "eDropRef"(object: Object, count: i64) -> ();
    emplace = "eEmplaceToken"(object: Object) -> ();
    fail = "eSetValueError"(object: Object) -> ();
    has_failed = "eIsGroupError"(object: Object) -> bool;
    add = "eAddTokenToGroup"(member: Object, group: Object) -> i64;
    wait = "eAwaitToken"(object: Object) -> ();
    execute = "eExecute"(handle: Object, resume: Resume) -> ();
    after = "eAwaitTokenAndExecute"(object: Object, handle: Object, resume: Resume) -> ();
    workers = "GetNumWorkerThreads"() -> i64;
}

extern "C" fn emplace_handle(token: Object) {
    emplace(token);
}

/// The count of objects is the process's, so these tests take turns.
pub(crate) fn without_leaks(test: impl FnOnce()) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap();
    test();
    wait_for_async_tasks();
    assert_eq!(live_async_objects(), 0);
}

#[test]
fn a_million_tasks_leave_nothing_alive() {
    without_leaks(|| {
        let all = group(1_000_000);
        for rank in 0..1_000_000 {
            let done = token();
            execute(done, emplace_handle);
            assert_eq!(add(done, all), rank);
            release(done, 1);
        }
        wait(all);
        assert!(!has_failed(all));
        release(all, 1);
    });
}

#[test]
fn an_error_reaches_the_group() {
    without_leaks(|| {
        let (all, early, late) = (group(2), token(), value(8));
        assert_eq!(live_async_objects(), 3);
        emplace(early);
        assert_eq!([add(early, all), add(late, all)], [0, 1]);
        assert!(!has_failed(all));
        fail(late);
        wait(all);
        assert!(has_failed(all));
        [all, early, late].into_iter().for_each(|object| release(object, 1));
    });
}

#[test]
fn a_long_chain_of_awaits_takes_no_stack() {
    without_leaks(|| {
        let first = token();
        let last = (0..200_000).fold(first, |previous, _| {
            let next = token();
            after(previous, next, emplace_handle);
            release(previous, 1);
            next
        });
        emplace(first);
        wait(last);
        release(last, 1);
    });
}

#[test]
fn a_long_loop_of_ready_awaits_takes_no_stack() {
    static ROUNDS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn again(ready: Object) {
        if ROUNDS.fetch_add(1, Ordering::Relaxed) < 200_000 { after(ready, ready, again) } else { release(ready, 1) }
    }
    without_leaks(|| {
        let ready = token();
        emplace(ready);
        again(ready);
    });
    assert_eq!(ROUNDS.load(Ordering::Relaxed), 200_001);
}

#[test]
fn blocking_more_tasks_than_there_are_workers_does_not_deadlock() {
    extern "C" fn block(gate: Object) {
        wait(gate);
    }
    without_leaks(|| {
        let gate = token();
        (0..workers() + 2).for_each(|_| execute(gate, block));
        execute(gate, emplace_handle);
        wait_for_async_tasks();
        release(gate, 1);
    });
}

#[test]
fn tasks_that_one_worker_starts_are_stolen_by_all() {
    static MEETING: LazyLock<Barrier> = LazyLock::new(|| Barrier::new(workers() as usize));
    static MET: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn meet(_: Object) {
        MEETING.wait();
        MET.fetch_add(1, Ordering::Relaxed);
    }
    extern "C" fn start(nothing: Object) {
        (0..workers()).for_each(|_| execute(nothing, meet));
    }
    without_leaks(|| execute(std::ptr::null_mut(), start));
    assert_eq!(MET.load(Ordering::Relaxed), workers() as usize);
}
