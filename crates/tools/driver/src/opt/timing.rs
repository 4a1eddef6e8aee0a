//! `--mlir-timing`.

use std::cmp::Reverse;
use std::fmt::Write;
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches};
use mlirs::pass::PassRecord;

use crate::args::{switch, valued};
use crate::report::to_stderr;

pub(super) fn flags() -> [Arg; 3] {
    [
        switch("mlir-timing", "Report where the time went"),
        valued("mlir-timing-display", "SHAPE", "Nest the times, or sort them").value_parser(["tree", "list"]),
        valued("mlir-output-format", "FORMAT", "How to write the times").value_parser(["text", "json"]),
    ]
}

/// The heading of a report, in mlir-opt's layout.
pub(super) fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{}{title}\n{rule}\n", " ".repeat((80 - title.len()) / 2))
}

struct Row {
    depth: usize,
    name: String,
    time: Duration,
}

/// Adds up the wall time of each phase.
pub(super) struct Timer {
    start: Instant,
    rows: Vec<Row>,
}

impl Timer {
    pub fn new() -> Self {
        Self { start: Instant::now(), rows: Vec::new() }
    }

    pub fn time<T>(&mut self, phase: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(phase, start.elapsed());
        result
    }

    pub fn add(&mut self, phase: &str, time: Duration) {
        match self.rows.iter_mut().find(|row| row.depth == 0 && row.name == phase) {
            Some(row) => row.time += time,
            None => self.rows.push(Row { depth: 0, name: phase.to_owned(), time }),
        }
    }

    /// Adds the rows of a pipeline, before the output's.
    pub fn add_passes(&mut self, records: Vec<PassRecord>) {
        let place = self.rows.iter().position(|row| row.name == "Output").unwrap_or(self.rows.len());
        let row = |record: PassRecord| Row { depth: record.depth, name: record.title, time: record.time };
        self.rows.splice(place..place, records.into_iter().map(row));
    }

    /// Prints the times to standard error in mlir-opt's layout, if the flags ask for them.
    pub fn report(mut self, matches: &ArgMatches) {
        if !matches.get_flag("mlir-timing") {
            return;
        }
        let is = |flag: &str, value: &str| matches.get_one::<String>(flag).is_some_and(|given| given == value);
        let total = self.start.elapsed();
        let rest = total.saturating_sub(self.rows.iter().filter(|row| row.depth == 0).map(|row| row.time).sum());
        let is_list = is("mlir-timing-display", "list");
        if is_list {
            let rows = std::mem::take(&mut self.rows);
            self.add("root", total);
            rows.iter().for_each(|row| self.add(&row.name, row.time));
            self.rows.sort_by_key(|row| Reverse(row.time));
        }
        let nested_count = if is_list { 0 } else { self.rows.len() };
        self.add("Rest", rest);
        self.add("Total", total);
        to_stderr(&if is("mlir-output-format", "json") { self.json(total, nested_count) } else { self.table(total) });
    }

    fn table(&self, total: Duration) -> String {
        let mut text = banner("... Execution time report ...");
        let _ = writeln!(text, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64());
        text += "  ----Wall Time----  ----Name----\n";
        for Row { depth, name, time } in &self.rows {
            let share = 100.0 * time.div_duration_f64(total);
            let _ = writeln!(text, "  {:8.4} ({share:5.1}%)  {}{name}", time.as_secs_f64(), "  ".repeat(*depth));
        }
        text
    }

    /// Each of the first `nested_count` rows has a list of those inside it, which ends with an empty object.
    fn json(&self, total: Duration, nested_count: usize) -> String {
        let mut text = String::from("[\n");
        for (index, Row { depth, name, time }) in self.rows.iter().enumerate() {
            let share = 100.0 * time.div_duration_f64(total);
            let wall = format!("{{\"duration\": {:8.4}, \"percentage\": {share:5.1}}}", time.as_secs_f64());
            let name = name.replace('\\', "\\\\").replace('"', "\\\"");
            let _ = write!(text, "{}{{\"wall\": {wall}, \"name\": \"{name}\"", "  ".repeat(*depth));
            match self.rows.get(index + 1) {
                Some(next) if index < nested_count => {
                    text += ", \"passes\": [\n";
                    for closed in (next.depth..=*depth).rev() {
                        let _ = writeln!(text, "{}{{}}]}},", "  ".repeat(closed));
                    }
                }
                Some(_) => text += "},\n",
                None => text += "}\n",
            }
        }
        text + "]\n"
    }
}
