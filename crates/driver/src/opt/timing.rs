//! `--mlir-timing`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use mlirs::pass::PassRecord;

/// The heading of a report, in mlir-opt's layout.
pub(super) fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{title:^79}\n{rule}\n")
}

/// Adds up the wall time of each phase.
pub(super) struct Timer {
    start: Instant,
    phases: Vec<(String, Duration)>,
}

impl Timer {
    pub fn new() -> Self {
        Self { start: Instant::now(), phases: Vec::new() }
    }

    pub fn time<T>(&mut self, phase: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(phase, start.elapsed());
        result
    }

    pub fn add(&mut self, phase: &str, time: Duration) {
        match self.phases.iter_mut().find(|(name, _)| name == phase) {
            Some((_, total)) => *total += time,
            None => self.phases.push((phase.to_owned(), time)),
        }
    }

    /// Adds the rows of a pipeline, before the output's. Those in a nested pipeline are indented.
    pub fn add_passes(&mut self, records: Vec<PassRecord>) {
        let place = self.phases.iter().position(|(name, _)| name == "Output").unwrap_or(self.phases.len());
        let row = |record: PassRecord| (format!("{}{}", "  ".repeat(record.depth), record.title), record.time);
        self.phases.splice(place..place, records.into_iter().map(row));
    }

    /// Prints the table to standard error, in mlir-opt's layout.
    pub fn report(mut self) {
        let total = self.start.elapsed();
        let outermost = self.phases.iter().filter(|(name, _)| !name.starts_with(' '));
        self.add("Rest", total.saturating_sub(outermost.map(|&(_, time)| time).sum()));
        self.add("Total", total);
        let mut text = banner("... Execution time report ...");
        text += &format!(
            "  Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----\n",
            total.as_secs_f64()
        );
        for (phase, time) in &self.phases {
            text += &format!("  {:8.4} ({:5.1}%)  {phase}\n", time.as_secs_f64(), 100.0 * time.div_duration_f64(total));
        }
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
