//! Instructions whose result is in a general register. The bits above an integer's own are arbitrary.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{self, InstructionData, Opcode as Ir, types};
use regalloc2::{RegClass, VReg};

use super::Callee;
use super::instruction::digit::*;
use super::instruction::*;
use super::select::Selector;
use super::vectors::float_prefix;

fn condition(condition: IntCC) -> Condition {
    match condition {
        IntCC::UnsignedLessThan => 2,
        IntCC::UnsignedGreaterThanOrEqual => 3,
        IntCC::Equal => EQUAL,
        IntCC::NotEqual => NOT_EQUAL,
        IntCC::UnsignedLessThanOrEqual => 6,
        IntCC::UnsignedGreaterThan => 7,
        IntCC::SignedLessThan => 12,
        IntCC::SignedGreaterThanOrEqual => 13,
        IntCC::SignedLessThanOrEqual => 14,
        IntCC::SignedGreaterThan => 15,
    }
}

impl Selector<'_> {
    pub(super) fn integer(&mut self, data: &InstructionData, arguments: &[ir::Value], ty: ir::Type) -> Option<VReg> {
        let size = ty.bytes().max(4);
        let lea = |this: &mut Self, place| this.pure(RegClass::Int, &[LEA.step(size, Reg::Result, place)]);
        Some(match (data.opcode(), arguments) {
            (Ir::Iadd | Ir::Imul | Ir::Band | Ir::Bor | Ir::Bxor, &[a, b])
                if self.number(a).is_some() && self.number(b).is_none() =>
            {
                return self.integer(data, &[b, a], ty);
            }
            (Ir::Iadd, &[a, b]) => {
                let base = self.register(a);
                let place = match self.small_number(b) {
                    Some(0) => return Some(base),
                    Some(offset) => Place::at(base, offset),
                    None => Place::Memory { base: base.into(), index: Some((self.register(b).into(), 0)), offset: 0 },
                };
                lea(self, place)
            }
            (Ir::Imul, &[a, b]) if let Some(factor) = self.number(b) => {
                let a = self.register(a);
                self.multiply(a, factor, size)
            }
            (Ir::Imul, &[a, b]) => self.two_registers(0x0faf, size, a, b),
            (Ir::Isub, &[a, b]) => self.arithmetic(SUB, size, a, b),
            (Ir::Band, &[a, b]) => self.arithmetic(AND, size, a, b),
            (Ir::Bor, &[a, b]) => self.arithmetic(OR, size, a, b),
            (Ir::Bxor, &[a, b]) => self.arithmetic(XOR, size, a, b),
            (opcode @ (Ir::Bnot | Ir::Ineg), &[a]) => {
                let a = self.register(a);
                self.invert(if opcode == Ir::Bnot { NOT } else { NEGATE }, size, a)
            }
            (Ir::Ishl, &[a, b]) => self.shift(SHIFT_LEFT, a, b),
            (Ir::Ushr, &[a, b]) => self.shift(SHIFT_RIGHT, a, b),
            (Ir::Sshr, &[a, b]) => self.shift(SHIFT_RIGHT_SIGNED, a, b),
            (opcode @ (Ir::Udiv | Ir::Urem | Ir::Sdiv | Ir::Srem), &[a, b]) => {
                self.divide(matches!(opcode, Ir::Sdiv | Ir::Srem), matches!(opcode, Ir::Urem | Ir::Srem), a, b)
            }
            (opcode @ (Ir::Popcnt | Ir::Clz | Ir::Ctz), &[a]) => self.count_bits(opcode, a),
            (Ir::Ireduce, &[a]) => self.register(a),
            (Ir::Uextend, &[a]) => self.extend(a, false),
            (Ir::Sextend, &[a]) => self.extend(a, true),
            (Ir::Icmp, &[a, b]) => {
                let (test, condition) = self.compare(data.cond_code()?, a, b);
                self.flag(test, condition)
            }
            (Ir::Select, &[choice, yes, no]) => {
                let (test, condition) = self.test(choice);
                let chosen = Opcode::legacy(0x0f40 | u32::from(condition)).step(size, Reg::Result, self.register(yes));
                let no = self.register(no);
                self.overwrite(no, &[test, chosen])
            }
            (Ir::Fcmp, &[a, b]) => {
                let mask = self.compare_floats(data.fp_cond_code()?, a, b);
                let bits = self.low_bits(mask, 4);
                self.overwrite(bits, &[with_constant(AND, 4, Reg::Result, 1)])
            }
            (Ir::Bitcast, &[a]) => {
                let a = self.register(a);
                self.low_bits(a, size)
            }
            (Ir::Extractlane, &[a]) => {
                let lane = self.extract(data, a)?;
                self.low_bits(lane, size)
            }
            (Ir::VallTrue, &[mask]) if self.ty(mask).bytes() == 64 => {
                debug_assert_eq!(self.ty(mask), types::I32X16);
                let bits = Opcode::vex(Prefix::None, 0x0f93).step(16, Reg::Result, K1);
                let steps = [self.load_mask(mask)?, bits];
                let bits = self.pure(RegClass::Int, &steps);
                self.flag(with_constant(CMP, 2, bits, -1), EQUAL)
            }
            (Ir::VallTrue, &[mask]) => {
                let size = self.ty(mask).bytes();
                let bits = Opcode::packed(0x0fd7).step(size, Reg::Result, self.register(mask));
                let bits = self.pure(RegClass::Int, &[bits]);
                self.flag(with_constant(CMP, size / 8, bits, -1), EQUAL)
            }
            // What is out of range is poison, so nothing needs to saturate.
            (Ir::FcvtToSintSat, &[a]) => {
                let float = self.register(a);
                self.truncate(self.ty(a), float)
            }
            (Ir::FcvtToUintSat, &[a]) => self.truncate_to_unsigned(a),
            (Ir::GetFramePointer, _) => lea(self, Place::at(Reg::Fixed(RBP), 0)),
            _ => match *data {
                InstructionData::StackAddr { stack_slot, offset, .. } => {
                    lea(self, Place::Slot(stack_slot, offset.into()))
                }
                InstructionData::FuncAddr { func_ref, .. } => {
                    let Callee::Function(target) = Callee::of(self.function, func_ref)? else { return None };
                    lea(self, Place::Code(target))
                }
                _ => return None,
            },
        })
    }

    fn truncate(&mut self, ty: ir::Type, float: VReg) -> VReg {
        self.pure(RegClass::Int, &[Opcode::vex(float_prefix(ty), 0x0f2c).wide_if(true).step(16, Reg::Result, float)])
    }

    /// What is too large for a signed integer converts to the top bit alone. The rest comes from a second conversion.
    fn truncate_to_unsigned(&mut self, value: ir::Value) -> VReg {
        let ty = self.ty(value);
        let float = self.register(value);
        let top = 2f32.powi(63);
        let top =
            self.pooled(if ty == types::F32 { top.to_le_bytes().into() } else { f64::from(top).to_le_bytes().into() });
        let less = self.apply(Opcode::vex(float_prefix(ty), 0x0f5c).step(16, Reg::Result, top).second(float));
        let [plain, rest] = [float, less].map(|float| self.truncate(ty, float));
        let is_large = self.shift_by(SHIFT_RIGHT_SIGNED, 8, plain, 63);
        let rest = self.on_registers(AND, rest, is_large);
        self.on_registers(OR, plain, rest)
    }

    fn count_bits(&mut self, opcode: Ir, value: ir::Value) -> VReg {
        let bits = self.ty(value).bits();
        let mut source = self.extend(value, false);
        if opcode == Ir::Ctz && bits < 64 {
            let beyond = self.integer_constant(1 << bits);
            source = self.on_registers(OR, source, beyond);
        }
        let bytes = match opcode {
            Ir::Popcnt => 0x0fb8,
            Ir::Ctz => 0x0fbc,
            _ => 0x0fbd,
        };
        let step = Opcode { prefix: Prefix::F3, ..Opcode::legacy(bytes) }.step(8, Reg::Result, source);
        let count = self.pure(RegClass::Int, &[step]);
        if opcode != Ir::Clz || bits == 64 {
            return count;
        }
        self.overwrite(count, &[with_constant(SUB, 4, Reg::Result, 64 - bits as i32)])
    }

    /// `add` or another of its group, in 64 bits.
    pub(super) fn on_registers(&mut self, digit: u8, a: VReg, b: VReg) -> VReg {
        self.overwrite(a, &[Opcode::legacy(u32::from(digit) << 3 | 3).step(8, Reg::Result, b)])
    }

    fn low_bits(&mut self, vector: VReg, size: u32) -> VReg {
        self.pure(RegClass::Int, &[Opcode::packed(0x0f7e).wide_if(size == 8).step(16, vector, Reg::Result)])
    }

    fn two_registers(&mut self, opcode: u32, size: u32, a: ir::Value, b: ir::Value) -> VReg {
        let step = Opcode::legacy(opcode).step(size, Reg::Result, self.register(b));
        let a = self.register(a);
        self.overwrite(a, &[step])
    }

    fn arithmetic(&mut self, digit: u8, size: u32, a: ir::Value, b: ir::Value) -> VReg {
        let Some(number) = self.small_number(b) else {
            return self.two_registers(u32::from(digit) << 3 | 3, size, a, b);
        };
        let a = self.register(a);
        self.overwrite(a, &[with_constant(digit, size, Reg::Result, number)])
    }

    fn invert(&mut self, digit: u8, size: u32, a: VReg) -> VReg {
        self.overwrite(a, &[Opcode::legacy(0xf7).step(size, Reg::Fixed(digit), Reg::Result)])
    }

    /// All ones if a byte is 1, and zero if it is 0.
    pub(super) fn spread_bit(&mut self, bit: ir::Value) -> VReg {
        let bit = self.extend(bit, false);
        self.invert(NEGATE, 8, bit)
    }

    pub(super) fn multiply(&mut self, a: VReg, factor: i64, size: u32) -> VReg {
        match i32::try_from(factor) {
            Ok(1) => a,
            Ok(2..) if factor.count_ones() == 1 => self.shift_by(SHIFT_LEFT, size, a, factor.ilog2()),
            Ok(factor) => self
                .pure(RegClass::Int, &[Opcode::legacy(0x69).step(size, Reg::Result, a).with(Immediate::Long(factor))]),
            Err(_) => {
                let factor = self.integer_constant(factor);
                self.overwrite(a, &[Opcode::legacy(0x0faf).step(size, Reg::Result, factor)])
            }
        }
    }

    /// An integer in 64 bits.
    pub(super) fn extend(&mut self, value: ir::Value, is_signed: bool) -> VReg {
        let register = self.register(value);
        let (opcode, size) = match (self.ty(value), is_signed) {
            (types::I8, false) => (0x0fb6, 4),
            (types::I16, false) => (0x0fb7, 4),
            (types::I32, false) => (MOVE.bytes, 4),
            (types::I8, true) => (0x0fbe, 8),
            (types::I16, true) => (0x0fbf, 8),
            (types::I32, true) => (0x63, 8),
            _ => return register,
        };
        self.pure(RegClass::Int, &[Opcode::legacy(opcode).step(size, Reg::Result, register)])
    }

    pub(super) fn shift_by(&mut self, digit: u8, size: u32, a: VReg, amount: u32) -> VReg {
        self.overwrite(a, &[Opcode::legacy(0xc1).step(size, Reg::Fixed(digit), Reg::Result).byte(amount as u8)])
    }

    fn shift(&mut self, digit: u8, a: ir::Value, amount: ir::Value) -> VReg {
        let ty = self.ty(a);
        let size = ty.bytes().max(4);
        let is_narrow = ty.bytes() < size && digit != SHIFT_LEFT;
        let a = if is_narrow { self.extend(a, digit == SHIFT_RIGHT_SIGNED) } else { self.register(a) };
        if let Some(amount) = self.number(amount) {
            return self.shift_by(digit, size, a, amount as u32 % ty.bits());
        }
        let prefix = match digit {
            SHIFT_LEFT => Prefix::X66,
            SHIFT_RIGHT => Prefix::F2,
            _ => Prefix::F3,
        };
        let step =
            Opcode::vex(prefix, 0x0f38f7).wide_if(size == 8).step(16, Reg::Result, a).second(self.register(amount));
        self.pure(RegClass::Int, &[step])
    }

    fn compare(&mut self, predicate: IntCC, a: ir::Value, b: ir::Value) -> (Step, Condition) {
        if self.number(a).is_some() && self.number(b).is_none() {
            return self.compare(predicate.swap_args(), b, a);
        }
        let size = self.ty(a).bytes();
        let a = self.register(a);
        let step = match self.small_number(b) {
            Some(number) => with_constant(CMP, size, a, number),
            None => Opcode::legacy(if size == 1 { 0x3a } else { 0x3b }).step(size, a, self.register(b)),
        };
        (step, condition(predicate))
    }

    /// A step that sets the flags, and the condition that then holds if the value is not zero.
    pub(super) fn test(&mut self, value: ir::Value) -> (Step, Condition) {
        if let Some(&InstructionData::IntCompare { cond, args: [a, b], .. }) = self.source(value) {
            return self.compare(cond, a, b);
        }
        (with_constant(CMP, self.ty(value).bytes(), self.register(value), 0), NOT_EQUAL)
    }

    fn flag(&mut self, test: Step, condition: Condition) -> VReg {
        let set = Opcode::legacy(0x0f90 | u32::from(condition)).step(1, Reg::Fixed(0), Reg::Result);
        self.pure(RegClass::Int, &[test, set])
    }
}
