//! The ops that the greedy driver has yet to visit. Their order decides the output, and is MLIR's.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{Arena, Op, OpId, Region, RegionId};

use super::Listener;
use crate::slots::SlotSet;

/// Every change queues the ops around it, and a visit to one may read all that it holds. So that this is not quadratic,
/// an op that has been visited so often in vain waits until nothing else is queued.
const MAX_IDLE_VISITS: u8 = 32;

/// A change queues no more than this many of the ops around it. The next sweep visits the others.
const MAX_QUEUED_ANCESTORS: usize = 16;

pub(super) struct Worklist {
    scope: RegionId,
    /// Whether the scope is all of its arena.
    is_isolated: bool,
    arena: usize,
    stack: Vec<OpId>,
    queued: SlotSet,
    /// The queued ops that are inside an isolated op, where a pattern may have put them.
    queued_elsewhere: HashSet<OpId>,
    /// By slot, for the ops of the arena.
    idle_visits: Vec<u8>,
    idle_visits_elsewhere: HashMap<OpId, u8>,
    /// They count as queued.
    postponed: VecDeque<OpId>,
}

impl Worklist {
    pub fn new(scope: Region<'_>, arena: Arena<'_>) -> Self {
        Self {
            scope: scope.id(),
            is_isolated: scope.is_isolated(),
            arena: arena.index(),
            stack: Vec::with_capacity(arena.op_slots().min(1024)),
            queued: SlotSet::default(),
            queued_elsewhere: HashSet::new(),
            idle_visits: Vec::new(),
            idle_visits_elsewhere: HashMap::new(),
            postponed: VecDeque::new(),
        }
    }

    #[inline]
    fn mark(&mut self, op: OpId) -> bool {
        if op.arena_index() == self.arena { self.queued.insert(op.slot()) } else { self.queued_elsewhere.insert(op) }
    }

    #[inline]
    pub fn push(&mut self, op: OpId) {
        if self.mark(op) {
            self.stack.push(op);
        }
    }

    /// The op may have been erased.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<OpId> {
        let op = self.stack.pop().or_else(|| self.postponed.pop_front())?;
        if op.arena_index() == self.arena {
            self.queued.remove(op.slot());
        } else {
            self.queued_elsewhere.remove(&op);
        }
        Some(op)
    }

    /// Notes that a visit to an op that is wide or has regions changed nothing.
    pub fn note_idle(&mut self, op: OpId) {
        let visits = if op.arena_index() == self.arena {
            self.idle_visits.resize(self.idle_visits.len().max(op.slot() + 1), 0);
            &mut self.idle_visits[op.slot()]
        } else {
            self.idle_visits_elsewhere.entry(op).or_default()
        };
        *visits += 1;
        if *visits == MAX_IDLE_VISITS {
            *visits = 0;
            if self.mark(op) {
                self.postponed.push_back(op);
            }
        }
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// Queues an op that is in the scope, then the ops around it.
    #[inline]
    pub fn push_with_ancestors(&mut self, mut op: Op<'_>) {
        let before = self.stack.len();
        let is_in_scope = self.is_isolated && op.arena().index() == self.arena;
        let mut height = 0;
        while let Some(region) = op.parent_region() {
            if height <= MAX_QUEUED_ANCESTORS {
                self.push(op.id());
            } else if is_in_scope {
                return;
            }
            height += 1;
            match region.parent() {
                _ if region.id() == self.scope => return,
                Some(parent) => op = parent,
                None => break,
            }
        }
        while self.stack.len() > before {
            self.pop();
        }
    }
}

impl Listener for Worklist {
    fn op_inserted(&mut self, op: Op<'_>) {
        self.push_with_ancestors(op);
    }

    fn op_moved(&mut self, op: Op<'_>) {
        self.push_with_ancestors(op);
    }

    fn modifying_op(&mut self, op: Op<'_>) {
        self.push_with_ancestors(op);
    }

    /// A value that is left with one user or none may let its op fold or die.
    fn erasing_op(&mut self, op: Op<'_>) {
        // Another op may get its slot.
        if op.arena().index() == self.arena {
            self.queued.remove(op.slot());
            if let Some(visits) = self.idle_visits.get_mut(op.slot()) {
                *visits = 0;
            }
        }
        // A wide op may use one value many times; a bounded look keeps that linear, and at worst queues too much.
        const USES_TO_INSPECT: usize = 64;
        for operand in op.operands() {
            let Some(definition) = operand.defining_op() else { continue };
            let mut others = operand.users().take(USES_TO_INSPECT).filter(|&user| user != op);
            let first = others.next();
            if others.all(|user| Some(user) == first) {
                self.push_with_ancestors(definition);
            }
        }
    }
}
