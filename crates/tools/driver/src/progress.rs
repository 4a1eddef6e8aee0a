//! A line on the terminal that says what a long run is doing.

use std::io::{self, IsTerminal};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::report::to_stderr;

/// Work shows its progress once it has taken this long.
const DELAY: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Hidden,
    Shown,
    Ended,
}

/// The progress line of some work.
#[derive(Default)]
pub struct Progress {
    state: Mutex<State>,
    ended: Condvar,
}

impl Progress {
    /// Does `work`, and shows what `describe` says while that takes long. A pipe or a file gets nothing.
    pub fn during<T>(describe: impl Fn() -> String + Send, work: impl FnOnce(&Self) -> T) -> T {
        let progress = &Self::default();
        if !io::stderr().is_terminal() {
            return work(progress);
        }
        std::thread::scope(|scope| {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || progress.show(describe));
            let _end = EndOnDrop(progress);
            work(progress)
        })
    }

    /// Clears the line for good, so that the rest of the work may print.
    pub fn end(&self) {
        if std::mem::replace(&mut *self.lock(), State::Ended) == State::Shown {
            to_stderr(CLEAR_LINE);
        }
        self.ended.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, describe: impl Fn() -> String) {
        let start = Instant::now();
        let mut state = self.lock();
        loop {
            let pause = if *state == State::Hidden { DELAY } else { INTERVAL };
            let waited = self.ended.wait_timeout_while(state, pause, |state| *state != State::Ended);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            if *state == State::Ended {
                return;
            }
            *state = State::Shown;
            to_stderr(&format!("{CLEAR_LINE}{} ({} s)\r", describe(), start.elapsed().as_secs()));
        }
    }
}

/// The scope waits for the thread, so a panic must end it too.
struct EndOnDrop<'a>(&'a Progress);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}
