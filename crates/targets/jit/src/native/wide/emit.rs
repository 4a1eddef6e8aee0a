//! Laying out a function whose registers are known: its frame, its blocks, and then its constants.

use regalloc2::{Allocation, Edit, Inst, InstOrEdit, Output, PRegSet, RegClass};

use super::allocate::SLOT_BYTES;
use super::encode::encode;
use super::instruction::digit::{ADD, AND, CMP, SUB};
use super::instruction::*;
use crate::native::backend::{Code, Target};

const PAGE_BYTES: u32 = 4096;
/// The most instructions in a loop's test for it to be repeated at the loop's end, which saves a jump in each round.
const MAX_REPEATED: usize = 4;

struct Emitter<'a> {
    program: &'a Program,
    allocation: &'a Output,
    spill_offset: u32,
    /// The registers of the caller that the function changes.
    saved: Vec<u8>,
    bytes: Vec<u8>,
    /// Where a distance goes, and to which block.
    jumps: Vec<(usize, usize)>,
    /// Where a distance goes, where it counts from, and to which constant.
    constant_uses: Vec<(usize, usize, u32)>,
    references: Vec<(usize, Target, i64)>,
}

pub(super) fn emit(program: &Program, allocation: &Output, name: Target) -> Option<Code> {
    let spill_offset = program.frame_size.next_multiple_of(program.width);
    let frame_size = i32::try_from(spill_offset as usize + allocation.num_spillslots * SLOT_BYTES).ok()?;
    let moved = allocation.edits.iter().map(|(_, Edit::Move { to, .. })| to);
    let used =
        allocation.allocs.iter().chain(moved).filter_map(|place| place.as_reg()).fold(PRegSet::empty(), PRegSet::with);
    let mut emitter = Emitter {
        program,
        allocation,
        spill_offset,
        saved: CALLEE_SAVED.into_iter().filter(|&register| used.contains(general(register))).collect(),
        bytes: Vec::new(),
        jumps: Vec::new(),
        constant_uses: Vec::new(),
        references: Vec::new(),
    };
    emitter.prologue(frame_size);
    let order: Vec<usize> = (0..program.blocks.len()).filter(|&block| emitter.target(block) == block).collect();
    let mut starts = vec![0; program.blocks.len()];
    for (position, &block) in order.iter().enumerate() {
        starts[block] = emitter.bytes.len();
        emitter.block(block, order.get(position + 1).copied());
    }
    let Emitter { mut bytes, jumps, constant_uses, references, .. } = emitter;
    let mut distances: Vec<_> = jumps.into_iter().map(|(at, block)| (at, at + 4, starts[block])).collect();
    let mut places = vec![None; program.constants.len()];
    for (at, origin, constant) in constant_uses {
        let place = *places[constant as usize].get_or_insert_with(|| {
            let constant = &program.constants[constant as usize];
            bytes.resize(bytes.len().next_multiple_of(constant.len()), 0);
            bytes.extend(constant);
            bytes.len() - constant.len()
        });
        distances.push((at, origin, place));
    }
    for (at, origin, target) in distances {
        bytes[at..][..4].copy_from_slice(&i32::try_from(target as i64 - origin as i64).ok()?.to_le_bytes());
    }
    Some(Code { name, bytes, references, tables: Vec::new() })
}

impl Emitter<'_> {
    fn step(&mut self, mut step: Step, number: impl Fn(Reg) -> u8) {
        if self.program.width == 16 && step == zero_upper() {
            return;
        }
        if let Place::Slot(slot, offset) = step.place {
            let start = self.program.slot_offsets[slot.as_u32() as usize];
            step.place = Place::at(Reg::Fixed(RSP), (start as i32).wrapping_add(offset));
        }
        let Some(at) = encode(&step, number, &mut self.bytes) else { return };
        match step.place {
            Place::Code(target) => self.references.push((at, target, at as i64 - self.bytes.len() as i64)),
            Place::Constant(constant) => self.constant_uses.push((at, self.bytes.len(), constant)),
            _ => {}
        }
    }

    /// A step that names only fixed registers.
    fn fixed(&mut self, step: Step) {
        self.step(step, |register| if let Reg::Fixed(number) = register { number } else { 0 });
    }

    fn push_or_pop(&mut self, opcode: u32, register: u8) {
        let opcode = Opcode { encoding: Encoding::Short, ..Opcode::legacy(opcode) };
        self.fixed(opcode.step(4, Reg::Fixed(0), Reg::Fixed(register)));
    }

    fn prologue(&mut self, frame_size: i32) {
        let [stack, scratch] = [RSP, SCRATCH].map(Reg::Fixed);
        self.push_or_pop(0x50, RBP);
        self.fixed(MOVE.step(8, Reg::Fixed(RBP), stack));
        self.saved.clone().into_iter().for_each(|register| self.push_or_pop(0x50, register));
        // A large frame must not step over the guard page.
        let pages = frame_size as u32 / PAGE_BYTES;
        if pages > 0 {
            self.fixed(move_number(scratch, pages.into()));
            let start = self.bytes.len();
            self.fixed(with_constant(SUB, 8, stack, PAGE_BYTES as i32));
            self.fixed(STORE.step(8, scratch, Place::at(stack, 0)));
            self.fixed(with_constant(ADD, 8, scratch, -1));
            self.bytes.extend([0x70 | NOT_EQUAL, (start as isize - self.bytes.len() as isize - 2) as u8]);
        }
        self.fixed(with_constant(SUB, 8, stack, frame_size % PAGE_BYTES as i32));
        self.fixed(with_constant(AND, 8, stack, -(self.program.width as i32)));
    }

    fn epilogue(&mut self) {
        self.fixed(zero_upper());
        self.fixed(LEA.step(8, Reg::Fixed(RSP), Place::at(Reg::Fixed(RBP), -8 * self.saved.len() as i32)));
        self.saved.clone().into_iter().rev().chain([RBP]).for_each(|register| self.push_or_pop(0x58, register));
        self.bytes.push(0xc3);
    }

    /// How many instructions and moves a block has, up to a little over what may be repeated.
    fn length(&self, block: usize) -> usize {
        self.allocation.block_insts_and_edits(self.program, regalloc2::Block::new(block)).take(MAX_REPEATED + 1).count()
    }

    /// Where to go for a block. An edge that needs no moves is passed over.
    fn target(&self, block: usize) -> usize {
        let own = &self.program.blocks[block];
        if own.is_edge && self.length(block) == 1 { own.successors[0].index() } else { block }
    }

    fn jump(&mut self, condition: Option<Condition>, target: usize) {
        match condition {
            Some(condition) => self.bytes.extend([0x0f, 0x80 | condition]),
            None => self.bytes.push(0xe9),
        }
        self.jumps.push((self.bytes.len(), target));
        self.bytes.extend([0; 4]);
    }

    fn go_to(&mut self, target: usize, next: Option<usize>) {
        if Some(target) != next {
            self.jump(None, target);
        }
    }

    /// `next` is the block whose code follows.
    fn block(&mut self, block: usize, next: Option<usize>) {
        let program = self.program;
        for item in self.allocation.block_insts_and_edits(program, regalloc2::Block::new(block)) {
            match item {
                InstOrEdit::Edit(&Edit::Move { from, to }) => self.copy(from, to),
                InstOrEdit::Inst(instruction) => self.instruction(instruction),
            }
        }
        let last = |block: usize| program.instructions[program.blocks[block].instructions.end - 1].then;
        let successors = program.blocks[block].successors.iter().map(|successor| self.target(successor.index()));
        let successors: Vec<usize> = successors.collect();
        match (last(block), &successors[..]) {
            (Then::Jump, &[test])
                if test < block && matches!(last(test), Then::Branch(_)) && self.length(test) <= MAX_REPEATED =>
            {
                self.block(test, next);
            }
            (Then::Jump, &[target]) => self.go_to(target, next),
            (Then::Branch(condition), &[yes, no]) if Some(yes) == next => self.jump(Some(condition ^ 1), no),
            (Then::Branch(condition), &[yes, no]) => {
                self.jump(Some(condition), yes);
                self.go_to(no, next);
            }
            (Then::Switch, &[otherwise, ref cases @ ..]) => {
                for (&case, number) in cases.iter().zip(0..) {
                    self.fixed(with_constant(CMP, 4, Reg::Fixed(SCRATCH), number));
                    self.jump(Some(EQUAL), case);
                }
                self.go_to(otherwise, next);
            }
            (Then::Return, _) => self.epilogue(),
            _ => self.bytes.extend([0x0f, 0x0b]),
        }
    }

    fn instruction(&mut self, index: Inst) {
        let instruction = &self.program.instructions[index.index()];
        let allocations = self.allocation.inst_allocs(index);
        let number = |register: Reg| {
            let operand = match register {
                Reg::Fixed(number) => return number,
                Reg::Result => Some(0),
                Reg::Virtual(register) => instruction.operands.iter().position(|operand| operand.vreg() == register),
            };
            operand.and_then(|operand| allocations[operand].as_reg()).expect("it is in a register").hw_enc() as u8
        };
        instruction.steps.iter().for_each(|&step| self.step(step, number));
        if let Then::Call(target) = instruction.then {
            self.bytes.push(0xe8);
            self.references.push((self.bytes.len(), target, -4));
            self.bytes.extend([0; 4]);
        }
    }

    fn copy(&mut self, from: Allocation, to: Allocation) {
        let (register, other, is_store) = match to.as_reg() {
            Some(register) => (register, from, false),
            None => (from.as_reg().expect("no move is within memory"), to, true),
        };
        let place = match other.as_reg() {
            Some(other) => Reg::Fixed(other.hw_enc() as u8).into(),
            None => Place::at(Reg::Fixed(RSP), (self.spill_offset as usize + other.index() * SLOT_BYTES) as i32),
        };
        let (opcode, size) = match register.class() {
            RegClass::Int => (if is_store { STORE } else { MOVE }, 8),
            _ => (if is_store { VECTOR_STORE } else { VECTOR_LOAD }, self.program.width),
        };
        self.fixed(opcode.step(size, Reg::Fixed(register.hw_enc() as u8), place));
    }
}
