//! Where the time of a run went.

use std::fmt;
use std::time::Duration;

/// One place where a kernel is called.
#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) label: String,
    pub(crate) runs: u64,
    pub(crate) time: Duration,
}

/// It prints as a table, with the figures of a mean call of the entry point.
#[derive(Debug)]
pub struct Profile {
    lines: Vec<Line>,
    calls: u32,
    total: Duration,
}

impl Profile {
    pub(crate) fn new(mut lines: Vec<Line>, times: &[Duration]) -> Self {
        lines.sort_by_key(|line| std::cmp::Reverse(line.time));
        Self { lines, calls: times.len() as u32, total: times.iter().sum() }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |f: &mut fmt::Formatter<'_>, time: Duration, runs: &str, label: &str| {
            let milliseconds = time.as_secs_f64() * 1e3 / f64::from(self.calls);
            let share = 100.0 * time.div_duration_f64(self.total.max(Duration::from_nanos(1)));
            writeln!(f, "{milliseconds:10.3} {share:5.1}% {runs:>7}  {label}")
        };
        writeln!(f, "{:>10} {:>6} {:>7}  kernel", "ms", "share", "runs")?;
        for line in &self.lines {
            // A location is the user's text, and may hold anything.
            let label = line.label.replace(char::is_control, "?");
            row(f, line.time, &line.runs.div_ceil(self.calls.into()).to_string(), &label)?;
        }
        let in_kernels = self.lines.iter().map(|line| line.time).sum();
        row(f, self.total.saturating_sub(in_kernels), "", "the rest")?;
        row(f, self.total, "", "in all")
    }
}
