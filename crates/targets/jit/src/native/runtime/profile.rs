//! The time that each call of a kernel has taken, in a module that was scheduled with `profile`.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use super::{address, lock};
use crate::profile::Line;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
/// By the address of the label.
static LINES: Mutex<BTreeMap<usize, Line>> = Mutex::new(BTreeMap::new());

pub(super) fn function(name: &str) -> Option<usize> {
    Some(match name {
        "mlirsProfileStart" => address!(now),
        "mlirsProfileStop" => address!(stop),
        _ => return None,
    })
}

/// The lines so far, in the order of their labels in the module.
pub(crate) fn take_profile() -> Vec<Line> {
    std::mem::take(&mut *lock(&LINES)).into_values().collect()
}

extern "C" fn now() -> u64 {
    EPOCH.elapsed().as_nanos() as u64
}

unsafe extern "C" fn stop(label: *const c_char, start: u64) {
    let time = Duration::from_nanos(now().saturating_sub(start));
    let mut lines = lock(&LINES);
    let line = lines.entry(label.addr()).or_insert_with(|| {
        // SAFETY: the program gives a C string.
        let label = unsafe { CStr::from_ptr(label) }.to_string_lossy().into_owned();
        Line { label, runs: 0, time: Duration::ZERO }
    });
    line.runs += 1;
    line.time += time;
}
