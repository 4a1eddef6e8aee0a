//! Atomic operations. All are sequentially consistent, which satisfies every ordering.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, AtomicRmwOp, InstBuilder};
use mlirs_dialects_llvm::llvm::{AtomicBinOp, AtomicCmpXchgOp, AtomicRMWOp};
use mlirs_ir::{Op, Value};
use smallvec::smallvec;

use super::memory::ACCESS;
use super::operations::{Checked, FloatOp, IntegerOp, ScalarOp, Sign};
use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::layout::Scalar;

/// No instruction is sure to be atomic on an address that is not aligned.
pub(super) fn check_alignment(scalar: Scalar, alignment: Option<i64>) -> Attempt {
    match alignment {
        Some(bytes) if bytes < i64::from(scalar.bits() / 8) => {
            Err(format!("{UNSUPPORTED}: it is atomic, but is aligned to only {bytes} bytes"))
        }
        _ => Ok(()),
    }
}

impl<'a> Translator<'a, '_> {
    pub(super) fn fence(&mut self) -> Attempt {
        self.b.ins().fence();
        Ok(())
    }

    pub(super) fn atomic_load(&mut self, scalar: Scalar, address: ir::Value) -> ir::Value {
        let bits = self.b.ins().atomic_load(scalar.machine_type().as_int(), ACCESS, address);
        self.reinterpret(bits, scalar.machine_type())
    }

    fn atomic_operand(&mut self, value: Value<'a>, alignment: Option<i64>) -> Attempt<Lane> {
        let lane = self.lane(value)?;
        check_alignment(lane.scalar, alignment)?;
        let fills_its_type = lane.scalar.bits() == lane.scalar.machine_type().bits();
        if fills_its_type { Ok(lane) } else { Err(format!("{UNSUPPORTED} for type '{}'", value.ty())) }
    }

    pub(super) fn compare_exchange(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let address = self.scalar(op.operand(0))?;
        let alignment = op.downcast::<AtomicCmpXchgOp>().ok_or(UNSUPPORTED)?.alignment();
        let (expected, new) = (self.atomic_operand(op.operand(1), alignment)?.value, self.scalar(op.operand(2))?);
        let old = self.b.ins().atomic_cas(ACCESS, address, expected, new);
        Ok(smallvec![old, self.b.ins().icmp(IntCC::Equal, old, expected)])
    }

    pub(super) fn atomic_update(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let update = op.downcast::<AtomicRMWOp>().ok_or(UNSUPPORTED)?;
        let kind = update.bin_op();
        let (address, operand) = (self.scalar(op.operand(0))?, self.atomic_operand(op.operand(1), update.alignment())?);
        let ty = operand.scalar.machine_type();
        let instruction = match kind {
            AtomicBinOp::Xchg => AtomicRmwOp::Xchg,
            AtomicBinOp::Add => AtomicRmwOp::Add,
            AtomicBinOp::Sub => AtomicRmwOp::Sub,
            AtomicBinOp::And => AtomicRmwOp::And,
            AtomicBinOp::Nand => AtomicRmwOp::Nand,
            AtomicBinOp::Or => AtomicRmwOp::Or,
            AtomicBinOp::Xor => AtomicRmwOp::Xor,
            AtomicBinOp::Max => AtomicRmwOp::Smax,
            AtomicBinOp::Min => AtomicRmwOp::Smin,
            AtomicBinOp::Umax => AtomicRmwOp::Umax,
            AtomicBinOp::Umin => AtomicRmwOp::Umin,
            _ => return self.update_by_retrying(op, kind, address, operand),
        };
        let bits = self.reinterpret(operand.value, ty.as_int());
        let old = self.b.ins().atomic_rmw(ty.as_int(), ACCESS, instruction, address, bits);
        Ok(smallvec![self.reinterpret(old, ty)])
    }

    fn update_by_retrying(
        &mut self,
        op: Op<'a>,
        kind: AtomicBinOp,
        address: ir::Value,
        operand: Lane,
    ) -> Attempt<Parts> {
        let (attempt, done, ty) = (self.b.create_block(), self.b.create_block(), operand.scalar.machine_type());
        self.b.ins().jump(attempt, &[]);
        self.b.switch_to_block(attempt);
        let old = self.atomic_load(operand.scalar, address);
        let new = self.updated(op, kind, Lane { value: old, ..operand }, operand)?;
        let (expected, new) = (self.reinterpret(old, ty.as_int()), self.reinterpret(new, ty.as_int()));
        let found = self.b.ins().atomic_cas(ACCESS, address, expected, new);
        let is_stored = self.b.ins().icmp(IntCC::Equal, found, expected);
        self.b.ins().brif(is_stored, done, &[], attempt, &[]);
        self.b.switch_to_block(done);
        Ok(smallvec![old])
    }

    fn updated(&mut self, op: Op<'a>, kind: AtomicBinOp, old: Lane, operand: Lane) -> Attempt<ir::Value> {
        let scalar_op = match kind {
            AtomicBinOp::Fadd => ScalarOp::Float(FloatOp::Add),
            AtomicBinOp::Fsub => ScalarOp::Float(FloatOp::Sub),
            AtomicBinOp::Fmax => ScalarOp::Float(FloatOp::MaxNumber),
            AtomicBinOp::Fmin => ScalarOp::Float(FloatOp::MinNumber),
            AtomicBinOp::Fmaximum => ScalarOp::Float(FloatOp::Maximum),
            AtomicBinOp::Fminimum => ScalarOp::Float(FloatOp::Minimum),
            AtomicBinOp::UsubSat => ScalarOp::Integer(IntegerOp::Saturating(Checked::Sub, Sign::Unsigned)),
            _ if !matches!(old.scalar, Scalar::Int(_)) => return Err(UNSUPPORTED.into()),
            _ => {
                let (zero, one) = (self.constant(old.scalar, 0), self.constant(old.scalar, 1));
                let (old, operand) = (old.value, operand.value);
                // Each takes the first value when the comparison holds.
                let (left, first, second) = match kind {
                    AtomicBinOp::UincWrap => (old, self.b.ins().iadd(old, one), zero),
                    AtomicBinOp::UdecWrap => {
                        let less = self.b.ins().isub(old, one);
                        (less, less, operand)
                    }
                    _ => (old, old, self.b.ins().isub(old, operand)),
                };
                let is_below = self.b.ins().icmp(IntCC::UnsignedLessThan, left, operand);
                return Ok(self.b.ins().select(is_below, first, second));
            }
        };
        self.scalar_op(scalar_op, op, &[old, operand], old.scalar)
    }
}
