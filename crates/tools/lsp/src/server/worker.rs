//! The worker's process, as the server sees it.

use std::collections::HashMap;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;

use super::Event;
use super::documents::Documents;
use crate::job::{self, Job, Update};
use crate::text::difference;

/// Types and attributes stay for the life of a process, so a worker is replaced once it has been sent this much text…
const MAX_BYTES: usize = 16 << 20;
/// …for which each job counts as this much.
const JOB_BYTES: usize = 32 << 10;
/// A worker that has large documents is kept for at least this many times their size, as a new one must be sent them.
const MIN_ROUNDS: usize = 4;

/// Dropping it ends the process.
pub struct Worker {
    process: Child,
    /// Tells its events from those of an earlier worker.
    pub number: u64,
    /// The revision and text that it has of each document.
    revisions: HashMap<String, (u64, String)>,
    bytes: usize,
}

impl Worker {
    pub fn start(program: &Path, number: u64, events: Sender<Event>) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(std::env::args_os().skip(1)).env(crate::WORKER_VARIABLE, "1");
        // If the program is Python, this is how it finds its environment.
        #[cfg(unix)]
        if let Some(name) = std::env::args_os().next() {
            std::os::unix::process::CommandExt::arg0(&mut command, name);
        }
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut worker = Self { process, number, revisions: HashMap::new(), bytes: 0 };
        let mut output = BufReader::new(worker.process.stdout.take().expect("it is piped"));
        std::thread::Builder::new().spawn(move || {
            while let Some(outcome) = job::receive(&mut output) {
                let _ = events.send(Event::Worker(number, Some(outcome)));
            }
            let _ = events.send(Event::Worker(number, None));
        })?;
        Ok(worker)
    }

    /// Sends a job, with the documents that the worker lacks. If it has died, an event says so.
    pub fn send(&mut self, mut job: Job, documents: &Documents) {
        let closed = self.revisions.extract_if(|uri, _| documents.get(uri).is_none());
        job.documents.extend(closed.map(|(uri, _)| (uri, None)));
        for (uri, document) in documents.iter() {
            if *uri != job.uri && !document.language.defines_dialects() {
                continue;
            }
            let (revision, sent) = self.revisions.entry(uri.clone()).or_default();
            if std::mem::replace(revision, document.revision) != document.revision {
                let (span, text) = difference(sent, &document.text);
                sent.replace_range(span.clone(), text);
                // A small edit may make a large constant anew.
                self.bytes += text.len().max(document.text.len() / 8);
                job.documents
                    .push((uri.clone(), Some(Update { language: document.language, span, text: text.into() })));
            }
        }
        self.bytes += JOB_BYTES;
        let _ = job::send(self.process.stdin.as_mut().expect("it is piped"), &job);
    }

    pub fn is_worn(&self, documents: &Documents) -> bool {
        let open: usize = documents.iter().map(|(_, document)| document.text.len()).sum();
        self.bytes > MAX_BYTES.max(MIN_ROUNDS * open)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
