//! Evaluation: substituting variables, applying operators, and making defs from classes.

mod dag;
mod fold;
mod list;
mod record;
mod resolve;
mod string;

pub(crate) use fold::Operation;
use foldhash::HashMap;
use mlirs_source::Diagnostic;
pub(crate) use resolve::{Resolver, Target};

use crate::error::Result;
use crate::limits::{MAX_EVALUATION_DEPTH, MAX_MEMORY_BYTES, MAX_STEPS};
use crate::sources::Sources;
use crate::store::{RecordData, RecordRef, Store, Symbol, Val};

/// How many steps pass between two checks of the limits on time and memory.
const STEPS_PER_CHECK: usize = 4096;

#[derive(Default)]
pub(crate) struct Evaluator {
    pub store: Store,
    pub sources: Sources,
    pub messages: Vec<Diagnostic>,
    /// The def of each `Class<…>` so far, since equal arguments give the same def.
    instances: HashMap<Val, Val>,
    regexes: HashMap<Symbol, regex_lite::Regex>,
    anonymous_count: u32,
    depth: usize,
    recursion: usize,
    steps: usize,
    next_check: usize,
    record_memory: usize,
}

impl Evaluator {
    /// Accounts for work, of which a step is about that of copying a few words.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < self.next_check {
            return Ok(());
        }
        self.next_check = self.steps + STEPS_PER_CHECK;
        MAX_STEPS.check(self.steps)?;
        MAX_MEMORY_BYTES.check(self.record_memory + self.store.values.memory() + self.store.symbols.memory())
    }

    pub fn add_record(&mut self, record: RecordData) -> Result<RecordRef> {
        self.spend_memory(record.memory())?;
        Ok(self.store.add_record(record))
    }

    pub fn spend_memory(&mut self, bytes: usize) -> Result<()> {
        self.record_memory += bytes;
        self.spend(bytes / 64 + 1)
    }

    /// Goes one level deeper. An error ends the evaluation, so only success has to come back up.
    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_EVALUATION_DEPTH.max {
            return Err(MAX_EVALUATION_DEPTH.exceeded());
        }
        self.spend(1)
    }
}
