//! A program as `regalloc2` wants to see it.

use regalloc2::{
    Algorithm, Block, Inst, InstRange, MachineEnv, Operand, Output, PRegSet, RegClass, RegallocOptions, VReg,
};

use super::instruction::{CALLEE_SAVED, Program, RBP, RSP, SCRATCH, Then, general, vector};

/// The unit of `regalloc2`'s spill slots.
pub(super) const SLOT_BYTES: usize = 8;

/// The registers that a call may change, and that are allocated.
pub(super) fn caller_saved() -> [PRegSet; 2] {
    let is_free = |number: &u8| ![RSP, RBP, SCRATCH].contains(number) && !CALLEE_SAVED.contains(number);
    [(0..16).filter(is_free).map(general).fold(PRegSet::empty(), PRegSet::with), {
        (0..16).map(vector).fold(PRegSet::empty(), PRegSet::with)
    }]
}

pub(super) fn allocate(program: &Program) -> Option<Output> {
    let [integers, vectors] = caller_saved();
    let saved = CALLEE_SAVED.into_iter().map(general).fold(PRegSet::empty(), PRegSet::with);
    let machine = MachineEnv {
        preferred_regs_by_class: [integers, vectors, PRegSet::empty()],
        non_preferred_regs_by_class: [saved, PRegSet::empty(), PRegSet::empty()],
        scratch_by_class: [Some(general(SCRATCH)), None, None],
        fixed_stack_slots: Vec::new(),
    };
    let options =
        RegallocOptions { verbose_log: false, validate_ssa: cfg!(debug_assertions), algorithm: Algorithm::Ion };
    let output = regalloc2::run(program, &machine, &options);
    debug_assert!(output.is_ok(), "{:?}", output.as_ref().err());
    output.ok()
}

impl regalloc2::Function for Program {
    fn num_insts(&self) -> usize {
        self.instructions.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let range = &self.blocks[block.index()].instructions;
        InstRange::new(Inst::new(range.start), Inst::new(range.end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }

    fn is_ret(&self, instruction: Inst) -> bool {
        matches!(self.instructions[instruction.index()].then, Then::Return | Then::Trap)
    }

    fn is_branch(&self, instruction: Inst) -> bool {
        matches!(self.instructions[instruction.index()].then, Then::Jump | Then::Branch(_) | Then::Switch)
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, instruction: Inst) -> &[Operand] {
        &self.instructions[instruction.index()].operands
    }

    fn inst_clobbers(&self, instruction: Inst) -> PRegSet {
        self.instructions[instruction.index()].clobbers
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    fn spillslot_size(&self, class: RegClass) -> usize {
        if class == RegClass::Int { 1 } else { self.width as usize / SLOT_BYTES }
    }
}
