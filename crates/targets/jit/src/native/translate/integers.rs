//! Integer arithmetic at any width up to 128 bits.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, types};
use mlirs_dialects_llvm::llvm::{ICmpOp, ICmpPredicate};
use mlirs_ir::Op;

use super::operations::Sign::{Signed, Unsigned};
use super::operations::{Checked, IntegerOp, Sign};
use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::layout::Scalar;
use crate::native::runtime::{address, support};
use crate::native::{Attempt, constants};

/// The bits of the machine type that an integer of this width leaves unused.
fn padding(width: u32) -> i64 {
    (Scalar::Int(width).machine_type().bits() - width).into()
}

impl<'a> Translator<'a, '_> {
    /// From one machine type to another.
    pub(super) fn resize(&mut self, value: ir::Value, ty: ir::Type, is_signed: bool) -> ir::Value {
        match self.type_of(value).bits().cmp(&ty.bits()) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.b.ins().ireduce(ty, value),
            std::cmp::Ordering::Less if is_signed => self.b.ins().sextend(ty, value),
            std::cmp::Ordering::Less => self.b.ins().uextend(ty, value),
        }
    }

    /// Clears the bits above `width`.
    pub(super) fn wrap(&mut self, value: ir::Value, width: u32) -> ir::Value {
        if padding(width) == 0 {
            return value;
        }
        let mask = self.constant(Scalar::Int(width), u128::MAX);
        self.b.ins().band(value, mask)
    }

    /// Moves the top bit of `width` to the top of the machine type.
    fn align_left(&mut self, value: ir::Value, width: u32) -> ir::Value {
        if padding(width) == 0 { value } else { self.b.ins().ishl_imm_u(value, padding(width)) }
    }

    /// Fills the machine type, with the sign if `is_signed`.
    fn extend(&mut self, value: ir::Value, width: u32, is_signed: bool) -> ir::Value {
        if !is_signed || padding(width) == 0 {
            return value;
        }
        let left = self.align_left(value, width);
        self.b.ins().sshr_imm_u(left, padding(width))
    }

    pub(super) fn convert_integer(&mut self, lane: Lane, width: u32, is_signed: bool) -> Attempt<ir::Value> {
        let Scalar::Int(own) = lane.scalar else { return Err(format!("{UNSUPPORTED} with these types")) };
        let extended = self.extend(lane.value, own, is_signed);
        let resized = self.resize(extended, Scalar::Int(width).machine_type(), is_signed);
        Ok(if is_signed || width < own { self.wrap(resized, width) } else { resized })
    }

    pub(super) fn compare(&mut self, condition: IntCC, a: ir::Value, b: ir::Value, width: u32) -> ir::Value {
        let is_signed = condition != condition.unsigned();
        let (a, b) = (self.extend(a, width, is_signed), self.extend(b, width, is_signed));
        self.b.ins().icmp(condition, a, b)
    }

    pub(super) fn integer_op(
        &mut self,
        kind: IntegerOp,
        op: Op<'a>,
        lanes: &[Lane],
        result: u32,
    ) -> Attempt<ir::Value> {
        let width = lanes[0].scalar.bits();
        let is_uniform = lanes.iter().all(|lane| lane.scalar == lanes[0].scalar);
        let value = match (kind, lanes) {
            (IntegerOp::Convert(sign), &[a]) => {
                return self.convert_integer(a, result, sign == Signed);
            }
            (IntegerOp::MaskPointer, &[pointer, mask]) => {
                let mask = self.convert_integer(mask, width, false)?;
                self.b.ins().band(pointer.value, mask)
            }
            _ if !is_uniform => return Err(format!("{UNSUPPORTED} with these types")),
            (IntegerOp::Compare, &[a, b]) if let Some(compare) = op.downcast::<ICmpOp>() => {
                self.compare(condition(compare.predicate()), a.value, b.value, width)
            }
            (IntegerOp::Order(sign), &[a, b]) => {
                let less = less_than(sign);
                let (above, below) =
                    (self.compare(less, b.value, a.value, width), self.compare(less, a.value, b.value, width));
                let order = self.b.ins().isub(above, below);
                self.convert_integer(Lane { value: order, scalar: Scalar::Int(8) }, result, true)?
            }
            (_, &[a]) => self.unary(kind, a.value, width)?,
            (_, &[a, b]) => self.binary(kind, a.value, b.value, width)?,
            (IntegerOp::FunnelLeft | IntegerOp::FunnelRight, &[high, low, amount]) => {
                self.funnel_shift(kind == IntegerOp::FunnelLeft, [high.value, low.value, amount.value], width)
            }
            _ => return Err(UNSUPPORTED.into()),
        };
        Ok(value)
    }

    fn unary(&mut self, kind: IntegerOp, a: ir::Value, width: u32) -> Attempt<ir::Value> {
        let value = match kind {
            IntegerOp::CountOnes => self.b.ins().popcnt(a),
            IntegerOp::LeadingZeros => {
                let zeros = self.b.ins().clz(a);
                self.b.ins().iadd_imm_s(zeros, -padding(width))
            }
            IntegerOp::TrailingZeros => {
                let mask = self.constant(Scalar::Int(width), u128::MAX);
                let beyond = self.b.ins().bnot(mask);
                let bounded = self.b.ins().bor(a, beyond);
                self.b.ins().ctz(bounded)
            }
            IntegerOp::ReverseBytes if width == 8 => a,
            IntegerOp::ReverseBytes if !width.is_multiple_of(8) => return Err("needs a whole number of bytes".into()),
            IntegerOp::ReverseBytes => {
                let left = self.align_left(a, width);
                self.b.ins().bswap(left)
            }
            IntegerOp::ReverseBits => {
                let left = self.align_left(a, width);
                self.b.ins().bitrev(left)
            }
            IntegerOp::Abs => {
                let (zero, negated) = (self.constant(Scalar::Int(width), 0), self.b.ins().ineg(a));
                let is_negative = self.compare(IntCC::SignedLessThan, a, zero, width);
                self.b.ins().select(is_negative, negated, a)
            }
            _ => return Err(UNSUPPORTED.into()),
        };
        Ok(self.wrap(value, width))
    }

    fn binary(&mut self, kind: IntegerOp, a: ir::Value, b: ir::Value, width: u32) -> Attempt<ir::Value> {
        let value = match kind {
            IntegerOp::And => return Ok(self.b.ins().band(a, b)),
            IntegerOp::Or => return Ok(self.b.ins().bor(a, b)),
            IntegerOp::Xor => return Ok(self.b.ins().bxor(a, b)),
            IntegerOp::Add => self.b.ins().iadd(a, b),
            IntegerOp::Sub => self.b.ins().isub(a, b),
            IntegerOp::Mul => self.b.ins().imul(a, b),
            IntegerOp::Divide(sign) => self.divide(sign == Signed, false, a, b, width),
            IntegerOp::Remainder(sign) => self.divide(sign == Signed, true, a, b, width),
            IntegerOp::ShiftLeft | IntegerOp::ShiftRight(_) => self.shift(kind, a, b, width),
            IntegerOp::Min(sign) => {
                let is_less = self.compare(less_than(sign), a, b, width);
                self.b.ins().select(is_less, a, b)
            }
            IntegerOp::Max(sign) => {
                let is_less = self.compare(less_than(sign), a, b, width);
                self.b.ins().select(is_less, b, a)
            }
            IntegerOp::Saturating(kind, sign) => self.saturating(kind, sign, a, b, width)?,
            _ => return Err(UNSUPPORTED.into()),
        };
        Ok(self.wrap(value, width))
    }

    /// The result is not wrapped.
    fn shift(&mut self, kind: IntegerOp, value: ir::Value, amount: ir::Value, width: u32) -> ir::Value {
        let amount = if width > 64 { self.resize(amount, types::I64, false) } else { amount };
        let value = self.extend(value, width, kind == IntegerOp::ShiftRight(Signed));
        match kind {
            IntegerOp::ShiftLeft => self.b.ins().ishl(value, amount),
            IntegerOp::ShiftRight(Unsigned) => self.b.ins().ushr(value, amount),
            _ => self.b.ins().sshr(value, amount),
        }
    }

    /// The result is not wrapped.
    fn divide(&mut self, is_signed: bool, is_remainder: bool, a: ir::Value, b: ir::Value, width: u32) -> ir::Value {
        let (a, b) = (self.extend(a, width, is_signed), self.extend(b, width, is_signed));
        match (is_signed, is_remainder, width > 64) {
            (false, false, false) => self.b.ins().udiv(a, b),
            (false, true, false) => self.b.ins().urem(a, b),
            (true, false, false) => self.b.ins().sdiv(a, b),
            (true, true, false) => self.b.ins().srem(a, b),
            (false, false, true) => self.helper(address!(support::divide::<false, false>), &[a, b], types::I128),
            (false, true, true) => self.helper(address!(support::divide::<false, true>), &[a, b], types::I128),
            (true, false, true) => self.helper(address!(support::divide::<true, false>), &[a, b], types::I128),
            (true, true, true) => self.helper(address!(support::divide::<true, true>), &[a, b], types::I128),
        }
    }

    fn funnel_shift(&mut self, is_left: bool, [high, low, amount]: [ir::Value; 3], width: u32) -> ir::Value {
        let [zero, full] = [0, width.into()].map(|bits| self.constant(Scalar::Int(width), bits));
        let amount = match width.is_power_of_two() {
            true => self.b.ins().band_imm_u(amount, i64::from(width - 1)),
            false => self.divide(false, true, amount, full, width),
        };
        let rest = self.b.ins().isub(full, amount);
        let (left, right, unshifted) = if is_left { (amount, rest, high) } else { (rest, amount, low) };
        let (high, low) = (
            self.shift(IntegerOp::ShiftLeft, high, left, width),
            self.shift(IntegerOp::ShiftRight(Unsigned), low, right, width),
        );
        let (joined, is_zero) = (self.b.ins().bor(high, low), self.b.ins().icmp(IntCC::Equal, amount, zero));
        let value = self.b.ins().select(is_zero, unshifted, joined);
        self.wrap(value, width)
    }

    /// The result, and whether it overflowed.
    fn overflowing(
        &mut self,
        kind: Checked,
        sign: Sign,
        a: ir::Value,
        b: ir::Value,
        width: u32,
    ) -> Attempt<(ir::Value, ir::Value)> {
        let is_signed = sign == Signed;
        if kind == Checked::ShiftLeft {
            let shifted = self.binary(IntegerOp::ShiftLeft, a, b, width)?;
            let back = self.binary(IntegerOp::ShiftRight(sign), shifted, b, width)?;
            return Ok((shifted, self.b.ins().icmp(IntCC::NotEqual, back, a)));
        }
        // At the top of the machine type, an integer overflows when the machine type does.
        let a = self.align_left(a, width);
        let b = if kind == Checked::Mul { self.extend(b, width, is_signed) } else { self.align_left(b, width) };
        let (value, flag) = match (kind, sign) {
            (Checked::Add, Unsigned) => self.b.ins().uadd_overflow(a, b),
            (Checked::Add, Signed) => self.b.ins().sadd_overflow(a, b),
            (Checked::Sub, Unsigned) => self.b.ins().usub_overflow(a, b),
            (Checked::Sub, Signed) => self.b.ins().ssub_overflow(a, b),
            (Checked::Mul, Unsigned) if width <= 64 => self.b.ins().umul_overflow(a, b),
            (Checked::Mul, Signed) if width <= 64 => self.b.ins().smul_overflow(a, b),
            (Checked::Mul, Unsigned) => (
                self.b.ins().imul(a, b),
                self.helper(address!(support::product_overflows::<false>), &[a, b], types::I8),
            ),
            (Checked::Mul, Signed) => {
                (self.b.ins().imul(a, b), self.helper(address!(support::product_overflows::<true>), &[a, b], types::I8))
            }
            _ => return Err(UNSUPPORTED.into()),
        };
        Ok((if padding(width) == 0 { value } else { self.b.ins().ushr_imm_u(value, padding(width)) }, flag))
    }

    fn saturating(&mut self, kind: Checked, sign: Sign, a: ir::Value, b: ir::Value, width: u32) -> Attempt<ir::Value> {
        let (scalar, (value, has_overflowed)) = (Scalar::Int(width), self.overflowing(kind, sign, a, b, width)?);
        let limit = match (kind, sign) {
            (Checked::Sub, Unsigned) => self.constant(scalar, 0),
            (_, Unsigned) => self.constant(scalar, u128::MAX),
            // A signed result overflows in the direction of the first operand's sign.
            _ => {
                let largest = constants::mask(width) >> 1;
                let [zero, smallest, largest] = [0, !largest, largest].map(|bits| self.constant(scalar, bits));
                let is_negative = self.compare(IntCC::SignedLessThan, a, zero, width);
                self.b.ins().select(is_negative, smallest, largest)
            }
        };
        Ok(self.b.ins().select(has_overflowed, limit, value))
    }

    pub(super) fn with_overflow(&mut self, kind: Checked, sign: Sign, op: Op<'a>) -> Attempt<Parts> {
        let (mut values, mut flags) = (Parts::new(), Parts::new());
        for (a, b) in self.lanes(op.operand(0))?.into_iter().zip(self.parts(op.operand(1))?) {
            let (value, flag) = self.overflowing(kind, sign, a.value, b, a.scalar.bits())?;
            values.push(value);
            flags.push(flag);
        }
        values.extend(flags);
        Ok(values)
    }
}

pub(super) fn less_than(sign: Sign) -> IntCC {
    if sign == Signed { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan }
}

pub(super) fn condition(predicate: ICmpPredicate) -> IntCC {
    match predicate {
        ICmpPredicate::Eq => IntCC::Equal,
        ICmpPredicate::Ne => IntCC::NotEqual,
        ICmpPredicate::Slt => IntCC::SignedLessThan,
        ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
        ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
        ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
        ICmpPredicate::Ult => IntCC::UnsignedLessThan,
        ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
        ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
        ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
    }
}
