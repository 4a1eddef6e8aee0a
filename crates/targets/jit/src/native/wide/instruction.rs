//! Machine code before it has registers.

use cranelift_codegen::ir::StackSlot;
use regalloc2::{Operand, PReg, PRegSet, RegClass, VReg};
use smallvec::SmallVec;

use crate::native::backend::Target;

pub(super) const RAX: u8 = 0;
pub(super) const RDX: u8 = 2;
pub(super) const RSP: u8 = 4;
pub(super) const RBP: u8 = 5;
/// The general register that is never allocated.
pub(super) const SCRATCH: u8 = 11;
pub(super) const CALLEE_SAVED: [u8; 5] = [3, 12, 13, 14, 15];
/// The one mask register in use. Nothing stays in it from one [`Instruction`] to the next.
pub(super) const K1: Reg = Reg::Fixed(1);

pub(super) const fn general(number: u8) -> PReg {
    PReg::new(number as usize, RegClass::Int)
}

pub(super) const fn vector(number: u8) -> PReg {
    PReg::new(number as usize, RegClass::Float)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reg {
    Virtual(VReg),
    /// What the instruction defines.
    Result,
    /// A register by its number, or the digit that extends an opcode.
    Fixed(u8),
}

impl From<VReg> for Reg {
    fn from(register: VReg) -> Self {
        Self::Virtual(register)
    }
}

/// What is in the ModRM byte's last field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// There is no ModRM byte.
    None,
    Reg(Reg),
    /// The index is shifted left by the number beside it.
    Memory {
        base: Reg,
        index: Option<(Reg, u8)>,
        offset: i32,
    },
    Slot(StackSlot, i32),
    /// An entry of [`Program::constants`].
    Constant(u32),
    Code(Target),
}

impl Place {
    pub(super) fn at(base: impl Into<Reg>, offset: i32) -> Self {
        Self::Memory { base: base.into(), index: None, offset }
    }
}

impl<R: Into<Reg>> From<R> for Place {
    fn from(register: R) -> Self {
        Self::Reg(register.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    Legacy,
    /// The register is in the opcode's low bits.
    Short,
    /// VEX, or EVEX where the size or a mask needs it.
    Vex,
    Evex,
}

/// The prefix that is part of an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Prefix {
    None,
    X66,
    F3,
    F2,
}

/// When the W bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wide {
    Never,
    InEvex,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Opcode {
    pub(super) encoding: Encoding,
    pub(super) prefix: Prefix,
    /// As in the manual, with its escape bytes: `0x8b`, `0x0f58`, `0x0f3840`.
    pub(super) bytes: u32,
    pub(super) wide: Wide,
}

impl Opcode {
    pub(super) const fn legacy(bytes: u32) -> Self {
        Self { encoding: Encoding::Legacy, prefix: Prefix::None, bytes, wide: Wide::Never }
    }

    pub(super) const fn vex(prefix: Prefix, bytes: u32) -> Self {
        Self { encoding: Encoding::Vex, prefix, bytes, wide: Wide::Never }
    }

    /// With the prefix that most vector instructions have.
    pub(super) const fn packed(bytes: u32) -> Self {
        Self::vex(Prefix::X66, bytes)
    }

    pub(super) fn evex(self) -> Self {
        Self { encoding: Encoding::Evex, ..self }
    }

    pub(super) fn wide_if(self, is_wide: bool) -> Self {
        if is_wide { Self { wide: Wide::Always, ..self } } else { self }
    }

    /// For lanes of so many bytes, where only EVEX has a bit for that.
    pub(super) fn for_lanes(self, bytes: u32) -> Self {
        if bytes == 8 { Self { wide: Wide::InEvex, ..self } } else { self }
    }

    /// `size` is the bytes of a general operand, or of a vector.
    pub(super) fn step(self, size: u32, reg: impl Into<Reg>, place: impl Into<Place>) -> Step {
        Step {
            opcode: self,
            size: size as u8,
            reg: reg.into(),
            second: Reg::Fixed(0),
            place: place.into(),
            immediate: Immediate::None,
            masking: Masking::None,
        }
    }
}

/// What tells the instructions of a group apart.
pub(super) mod digit {
    pub const ADD: u8 = 0;
    pub const OR: u8 = 1;
    pub const AND: u8 = 4;
    pub const SUB: u8 = 5;
    pub const XOR: u8 = 6;
    pub const CMP: u8 = 7;

    pub const NOT: u8 = 2;
    pub const NEGATE: u8 = 3;
    /// The signed forms of these two have the next digit.
    pub const MULTIPLY: u8 = 4;
    pub const DIVIDE: u8 = 6;

    pub const SHIFT_LEFT: u8 = 4;
    pub const SHIFT_RIGHT: u8 = 5;
    pub const SHIFT_RIGHT_SIGNED: u8 = 7;
}

pub(super) const MOVE: Opcode = Opcode::legacy(0x8b);
pub(super) const STORE: Opcode = Opcode::legacy(0x89);
pub(super) const LEA: Opcode = Opcode::legacy(0x8d);
pub(super) const VECTOR_LOAD: Opcode = Opcode::vex(Prefix::None, 0x0f10);
pub(super) const VECTOR_STORE: Opcode = Opcode::vex(Prefix::None, 0x0f11);

/// Code that is not compiled for AVX is slow while the upper halves of the registers are in use.
pub(super) fn zero_upper() -> Step {
    Opcode::vex(Prefix::None, 0x0f77).step(16, Reg::Fixed(0), Place::None)
}

/// `add`, `cmp` or another of their group, by its digit, with a constant.
pub(super) fn with_constant(digit: u8, size: u32, target: impl Into<Place>, number: i32) -> Step {
    let (opcode, immediate) = match size {
        1 => (0x80, Immediate::Byte(number as u8)),
        _ if i8::try_from(number).is_ok() => (0x83, Immediate::Byte(number as u8)),
        2 => (0x81, Immediate::Word(number as u16)),
        _ => (0x81, Immediate::Long(number)),
    };
    Opcode::legacy(opcode).step(size, Reg::Fixed(digit), target).with(immediate)
}

pub(super) fn move_number(target: Reg, number: i64) -> Step {
    let short = Opcode { encoding: Encoding::Short, ..Opcode::legacy(0xb8) };
    if let Ok(number) = u32::try_from(number) {
        return short.step(4, Reg::Fixed(0), target).with(Immediate::Long(number as i32));
    }
    match i32::try_from(number) {
        Ok(number) => Opcode::legacy(0xc7).step(8, Reg::Fixed(0), target).with(Immediate::Long(number)),
        Err(_) => short.step(8, Reg::Fixed(0), target).with(Immediate::Quad(number)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Immediate {
    None,
    Byte(u8),
    Word(u16),
    Long(i32),
    Quad(i64),
    /// A fourth vector operand.
    Reg(Reg),
}

/// What becomes of the lanes that [`K1`] leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Masking {
    None,
    Keep,
    Zero,
}

/// One instruction of the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) opcode: Opcode,
    pub(super) size: u8,
    pub(super) reg: Reg,
    /// The operand in a VEX or EVEX prefix.
    pub(super) second: Reg,
    pub(super) place: Place,
    pub(super) immediate: Immediate,
    pub(super) masking: Masking,
}

impl Step {
    pub(super) fn second(self, second: impl Into<Reg>) -> Self {
        Self { second: second.into(), ..self }
    }

    pub(super) fn with(self, immediate: Immediate) -> Self {
        Self { immediate, ..self }
    }

    pub(super) fn byte(self, byte: u8) -> Self {
        self.with(Immediate::Byte(byte))
    }

    pub(super) fn masked(self, masking: Masking) -> Self {
        Self { masking, ..self }
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = VReg> {
        let [first, second] = match self.place {
            Place::Reg(register) => [Some(register), None],
            Place::Memory { base, index, .. } => [Some(base), index.map(|index| index.0)],
            _ => [None; 2],
        };
        let last = if let Immediate::Reg(register) = self.immediate { Some(register) } else { None };
        let all = [Some(self.reg), Some(self.second), first, second, last].into_iter().flatten();
        all.filter_map(|register| if let Reg::Virtual(register) = register { Some(register) } else { None })
    }
}

pub(super) type Steps = SmallVec<[Step; 2]>;

/// A condition on the flags, as it is encoded.
pub(super) type Condition = u8;
pub(super) const EQUAL: Condition = 4;
pub(super) const NOT_EQUAL: Condition = 5;

/// What happens after the steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Then {
    #[default]
    Continue,
    Call(Target),
    Jump,
    /// To the first successor if it holds, and else to the second.
    Branch(Condition),
    /// To the successor after the first that has the number in the scratch register, and else to the first.
    Switch,
    Return,
    Trap,
}

/// Steps that the register allocator takes as one.
#[derive(Debug, Default)]
pub(super) struct Instruction {
    pub(super) steps: Steps,
    /// A result comes first.
    pub(super) operands: SmallVec<[Operand; 4]>,
    pub(super) clobbers: PRegSet,
    pub(super) then: Then,
    /// Whether it does nothing but define its result.
    pub(super) is_removable: bool,
}

impl Instruction {
    /// One with `operands`, and with one more for each other register that the steps read.
    pub(super) fn new(steps: &[Step], operands: &[Operand]) -> Self {
        let mut operands = SmallVec::from_slice(operands);
        for input in steps.iter().flat_map(Step::inputs) {
            if !operands.iter().any(|operand: &Operand| operand.vreg() == input) {
                operands.push(Operand::reg_use(input));
            }
        }
        Self { steps: steps.into(), operands, ..Self::default() }
    }
}

pub(super) struct Block {
    pub(super) instructions: std::ops::Range<usize>,
    pub(super) parameters: Vec<VReg>,
    /// For its one successor.
    pub(super) arguments: Vec<VReg>,
    pub(super) successors: SmallVec<[regalloc2::Block; 2]>,
    pub(super) predecessors: SmallVec<[regalloc2::Block; 2]>,
    /// Whether it only gives the moves on one way out of a branch a place.
    pub(super) is_edge: bool,
}

pub(super) struct Program {
    pub(super) blocks: Vec<Block>,
    pub(super) instructions: Vec<Instruction>,
    pub(super) register_count: usize,
    pub(super) constants: Vec<Vec<u8>>,
    /// The bytes of a vector register.
    pub(super) width: u32,
    /// How far above the stack pointer each stack slot is. The arguments of calls are below them.
    pub(super) slot_offsets: Vec<u32>,
    /// Where the slots end.
    pub(super) frame_size: u32,
}
