//! Integer division, in 64 bits. That by a constant is a multiplication, after Granlund and Montgomery.

use cranelift_codegen::ir;
use regalloc2::{Operand, PRegSet, RegClass, VReg};

use super::instruction::digit::*;
use super::instruction::*;
use super::select::Selector;

impl Selector<'_> {
    pub(super) fn divide(&mut self, is_signed: bool, is_remainder: bool, a: ir::Value, b: ir::Value) -> VReg {
        let dividend = self.extend(a, is_signed);
        let Some(divisor @ 2..) = self.small_number(b) else {
            let divisor = self.extend(b, is_signed);
            let high = match is_signed {
                true => Opcode::legacy(0x99).step(8, Reg::Fixed(0), Place::None),
                false => move_number(Reg::Fixed(RDX), 0),
            };
            return self.on_register_pair(DIVIDE + u8::from(is_signed), [dividend, divisor], Some(high), is_remainder);
        };
        let quotient = match is_signed {
            true => self.signed_quotient(dividend, divisor as u32),
            false => self.unsigned_quotient(dividend, divisor as u32),
        };
        if !is_remainder {
            return quotient;
        }
        let multiple = self.multiply(quotient, divisor.into(), 8);
        self.on_registers(SUB, dividend, multiple)
    }

    /// An instruction that has its first operand in `rax`, and leaves results there and in `rdx`.
    fn on_register_pair(&mut self, digit: u8, [a, b]: [VReg; 2], before: Option<Step>, keeps_high: bool) -> VReg {
        let scratch = Reg::Fixed(SCRATCH);
        let last = Opcode::legacy(0xf7).step(8, Reg::Fixed(digit), scratch);
        let steps: Vec<Step> = [MOVE.step(8, scratch, b)].into_iter().chain(before).chain([last]).collect();
        let [kept, lost] = if keeps_high { [RDX, RAX] } else { [RAX, RDX] }.map(general);
        let result = self.new_register(RegClass::Int);
        let operands = [Operand::reg_fixed_def(result, kept), Operand::reg_fixed_use(a, general(RAX))];
        let clobbers = PRegSet::empty().with(lost);
        self.push(Instruction { clobbers, is_removable: true, ..Instruction::new(&steps, &operands) });
        result
    }

    /// The upper half of a product with the low 64 bits of `factor`.
    fn high_product(&mut self, is_signed: bool, a: VReg, factor: u128) -> VReg {
        let factor = self.integer_constant(factor as i64);
        self.on_register_pair(MULTIPLY + u8::from(is_signed), [factor, a], None, true)
    }

    fn unsigned_quotient(&mut self, dividend: VReg, divisor: u32) -> VReg {
        let bits = divisor.next_power_of_two().ilog2();
        if divisor.is_power_of_two() {
            return self.shift_by(SHIFT_RIGHT, 8, dividend, bits);
        }
        // The reciprocal has 65 bits. Its first adds the dividend, which is halved so as not to overflow.
        let product = self.high_product(false, dividend, (1 << (64 + bits)) / u128::from(divisor) + 1);
        let rest = self.on_registers(SUB, dividend, product);
        let rest = self.shift_by(SHIFT_RIGHT, 8, rest, 1);
        let sum = self.on_registers(ADD, rest, product);
        self.shift_by(SHIFT_RIGHT, 8, sum, bits - 1)
    }

    /// Shifting rounds down, so a negative dividend needs a correction.
    fn signed_quotient(&mut self, dividend: VReg, divisor: u32) -> VReg {
        let bits = divisor.next_power_of_two().ilog2();
        let sign = self.shift_by(SHIFT_RIGHT_SIGNED, 8, dividend, 63);
        if divisor.is_power_of_two() {
            let bias = self.shift_by(SHIFT_RIGHT, 8, sign, 64 - bits);
            let biased = self.on_registers(ADD, bias, dividend);
            return self.shift_by(SHIFT_RIGHT_SIGNED, 8, biased, bits);
        }
        let product = self.high_product(true, dividend, (1 << (63 + bits)) / u128::from(divisor) + 1);
        let sum = self.on_registers(ADD, product, dividend);
        let floor = self.shift_by(SHIFT_RIGHT_SIGNED, 8, sum, bits - 1);
        self.on_registers(SUB, floor, sign)
    }
}
