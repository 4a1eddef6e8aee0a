//! Finding, on every core, the few ops of each function that the dry run has to see.

use std::ops::Range;

use hashbrown::HashSet;
use mlirs_ir::{Block, Fingerprint, Op, OpId, Region, parallel};

use crate::format::OpPlan;

/// The ops in the blocks of one isolated region that may hold something new.
struct Survey {
    ops: Vec<OpId>,
    /// By the slot of a block: its part of `ops`.
    blocks: Vec<Range<u32>>,
}

/// By the index of an arena.
#[derive(Default)]
pub(super) struct Surveys(Vec<Option<Survey>>);

/// The shells and types of the ops that one thread has listed. It takes functions in the order of the text.
type Listed = HashSet<Fingerprint>;

fn may_be_new(op: Op<'_>, listed: &mut Listed) -> bool {
    if op.has_regions() {
        return true;
    }
    if op.shell().is_plain()
        && op.results().types().all(|ty| ty.extent().is_plain())
        && op.operands().types().fold(true, |all, ty| all & ty.extent().is_plain())
    {
        return false;
    }
    let signature = Fingerprint::default().with_op(op);
    if listed.contains(&signature) {
        return false;
    }
    // Another like it is written the same, unless this one is a terminator that is left out.
    if !op.is_terminator() && op.name().is_registered() && OpPlan::of(op.context(), op.name()).is_cacheable {
        listed.insert(signature);
    }
    true
}

impl Survey {
    fn of(entry: Block<'_>, listed: &mut Listed) -> Self {
        let mut survey = Self { ops: Vec::new(), blocks: vec![0..0; entry.arena().block_slots()] };
        for block in std::iter::successors(Some(entry), |block| block.next()) {
            let start = survey.ops.len() as u32;
            survey.ops.extend(block.ops().filter(|&op| may_be_new(op, listed)).map(OpId::from));
            survey.blocks[block.slot()] = start..survey.ops.len() as u32;
        }
        survey
    }
}

impl Surveys {
    /// Of the functions directly in `root`.
    pub fn new(root: Op<'_>, threads: usize) -> Self {
        let functions =
            root.regions().flat_map(Region::ops).filter(|op| op.flags().is_function && op.flags().is_isolated);
        let entries: Vec<Block<'_>> = functions.filter_map(|op| op.regions().next()?.entry_block()).collect();
        let survey = |listed: &mut Listed, entry: Block<'_>| (entry.arena().index(), Survey::of(entry, listed));
        let mut by_arena = Vec::new();
        by_arena.resize_with(root.module().arena_count(), || None);
        for (arena, survey) in parallel::map(threads, entries, Listed::new, survey) {
            by_arena[arena] = Some(survey);
        }
        Self(by_arena)
    }

    /// The ops of `block` that the dry run has to see, if that is known.
    pub fn ops_of(&self, block: Block<'_>) -> Option<&[OpId]> {
        let survey =
            self.0.get(block.arena().index())?.as_ref().filter(|_| block.region().is_some_and(Region::is_isolated))?;
        let Range { start, end } = survey.blocks[block.slot()];
        Some(&survey.ops[start as usize..end as usize])
    }
}
