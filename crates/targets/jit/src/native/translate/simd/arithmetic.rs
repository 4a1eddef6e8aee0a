//! Ops that do the same to each lane, and reductions.

use cranelift_codegen::ir::condcodes::{CondCode, FloatCC, IntCC};
use cranelift_codegen::ir::{self, InstBuilder, types};
use mlirs_dialects_llvm::llvm::{FCmpOp, FastmathFlags, FastmathFlagsAttr, ICmpOp};
use mlirs_ir::Op;

use super::lanes::Source;
use super::{MASK, Vector};
use crate::native::Attempt;
use crate::native::layout::Scalar;
use crate::native::translate::operations::Sign::{Signed, Unsigned};
use crate::native::translate::operations::{FloatOp, IntegerOp, ScalarOp};
use crate::native::translate::{Lane, Translator, floats, integers};
use crate::native::wide::Intrinsic;

const INDEX: Scalar = Scalar::Int(64);
/// Above the position of any lane.
const FAR: i64 = 1 << 24;

impl<'a> Translator<'a, '_> {
    pub(super) fn lanewise(
        &mut self,
        kind: ScalarOp,
        op: Op<'a>,
        operands: &[Vector],
        result: Scalar,
    ) -> Attempt<Option<Vector>> {
        let first = &operands[0];
        if operands.iter().any(|operand| operand.scalar != first.scalar) {
            return Ok(None);
        }
        let is_integer = matches!(first.scalar, Scalar::Int(_));
        let kind = match kind {
            ScalarOp::Float(FloatOp::FromInteger(sign) | FloatOp::ToInteger(sign)) => {
                return Ok(self.convert(first, result, sign));
            }
            ScalarOp::Float(FloatOp::Convert) => return Ok(self.convert(first, result, Signed)),
            ScalarOp::Float(kind) if !is_integer => return Ok(self.float_lanes(kind, op, operands, result)),
            ScalarOp::Integer(kind) if is_integer => kind,
            _ => return Ok(None),
        };
        if let Some(sources) = operands.iter().map(Vector::uniform).collect::<Option<Vec<_>>>() {
            let lane = |source| Lane { value: self.scalar_of(first.scalar, source), scalar: first.scalar };
            let lanes: Vec<Lane> = sources.into_iter().map(lane).collect();
            let value = self.scalar_op(ScalarOp::Integer(kind), op, &lanes, result)?;
            return Ok(Some(Vector::repeated(result, self.source_of(value), first.lanes.len())));
        }
        Ok(self.integer_lanes(kind, op, operands, result))
    }

    fn integer_lanes(&mut self, kind: IntegerOp, op: Op<'a>, operands: &[Vector], result: Scalar) -> Option<Vector> {
        let scalar = operands[0].scalar;
        let is_in_register = |operand: &Vector| matches!(operand.lanes[0], Source::Register(..));
        match (kind, operands) {
            (IntegerOp::Add, [zero, other] | [other, zero]) if zero.uniform() == Some(Source::Constant(0)) => {
                return Some(other.clone());
            }
            (IntegerOp::Convert(sign), [source]) => return self.convert(source, result, sign),
            (IntegerOp::Compare, [a, b]) if let Some(mask) = self.compare_positions(op, a, b) => return Some(mask),
            // These are the distances of a strided access, which are wanted one by one.
            (IntegerOp::Mul, _) if scalar == INDEX && !operands.iter().any(is_in_register) => return None,
            (IntegerOp::Add, _) if scalar == INDEX && operands.iter().any(is_scattered) => return None,
            (IntegerOp::ShiftLeft | IntegerOp::ShiftRight(_), [source, amounts]) => {
                return self.shift_lanes(kind, source, amounts);
            }
            (IntegerOp::And | IntegerOp::Or | IntegerOp::Xor, _) => {}
            _ if scalar == MASK => return None,
            _ => {}
        }
        let is_native = scalar != INDEX || self.unit.has_avx512();
        let can_multiply = scalar != Scalar::Int(8) && (is_native || !self.unit.is_wide());
        let operands: Vec<&Vector> = operands.iter().collect();
        self.map_registers(&operands, result, |this, inputs, ty| {
            Some(match (kind, inputs) {
                (IntegerOp::Compare, &[a, b]) => {
                    this.b.ins().icmp(integers::condition(op.downcast::<ICmpOp>()?.predicate()), a, b)
                }
                _ if result != scalar => return None,
                (IntegerOp::And, &[a, b]) => this.b.ins().band(a, b),
                (IntegerOp::Or, &[a, b]) => this.b.ins().bor(a, b),
                (IntegerOp::Xor, &[a, b]) => this.b.ins().bxor(a, b),
                (IntegerOp::Add, &[a, b]) => this.b.ins().iadd(a, b),
                (IntegerOp::Sub, &[a, b]) => this.b.ins().isub(a, b),
                (IntegerOp::Mul, &[a, b]) if can_multiply => this.b.ins().imul(a, b),
                (IntegerOp::Abs, &[a]) if is_native => this.b.ins().iabs(a),
                (IntegerOp::Min(Signed), &[a, b]) if is_native => this.b.ins().smin(a, b),
                (IntegerOp::Min(Unsigned), &[a, b]) if is_native => this.b.ins().umin(a, b),
                (IntegerOp::Max(Signed), &[a, b]) if is_native => this.b.ins().smax(a, b),
                (IntegerOp::Max(Unsigned), &[a, b]) if is_native => this.b.ins().umax(a, b),
                (IntegerOp::Min(sign) | IntegerOp::Max(sign), &[a, b]) => {
                    let is_less = this.b.ins().icmp(integers::less_than(sign), a, b);
                    if kind == IntegerOp::Min(sign) { this.choose(is_less, a, b) } else { this.choose(is_less, b, a) }
                }
                (IntegerOp::Abs, &[a]) => {
                    let zero = this.filled(ty, 0);
                    let is_negative = this.b.ins().icmp(IntCC::SignedLessThan, a, zero);
                    let negated = this.b.ins().isub(zero, a);
                    this.choose(is_negative, negated, a)
                }
                _ => return None,
            })
        })
    }

    /// The mask of a transfer's bounds compares each lane's position with one `index`. That fits in half the bits.
    fn compare_positions(&mut self, op: Op<'a>, positions: &Vector, limit: &Vector) -> Option<Vector> {
        let condition = integers::condition(op.downcast::<ICmpOp>()?.predicate());
        let is_position = |lane: &Source| matches!(*lane, Source::Constant(at) if at < FAR as u64);
        if positions.scalar != INDEX || condition == condition.unsigned() || !positions.lanes.iter().all(is_position) {
            return None;
        }
        let mut limit = self.scalar_of(INDEX, limit.uniform()?);
        for (bound, beyond) in [(FAR, IntCC::SignedGreaterThan), (-1, IntCC::SignedLessThan)] {
            let bound = self.word(bound as u64);
            let is_beyond = self.b.ins().icmp(beyond, limit, bound);
            limit = self.b.ins().select(is_beyond, bound, limit);
        }
        let limit = self.b.ins().ireduce(types::I32, limit);
        let positions = Vector { scalar: Scalar::Int(32), lanes: positions.lanes.clone() };
        let limits = Vector::repeated(positions.scalar, Source::Scalar(limit), positions.lanes.len());
        self.map_registers(&[&positions, &limits], MASK, |this, x, _| Some(this.b.ins().icmp(condition, x[0], x[1])))
    }

    fn shift_lanes(&mut self, kind: IntegerOp, source: &Vector, amounts: &Vector) -> Option<Vector> {
        let bits = source.scalar.bits();
        if bits < 16 || bits == 64 && kind == IntegerOp::ShiftRight(Signed) && !self.unit.has_avx512() {
            return None;
        }
        if let Some(Source::Constant(amount)) = amounts.uniform() {
            let amount = (amount % u64::from(bits)) as i64;
            return self.map_registers(&[source], source.scalar, |this, x, _| {
                let amount = this.b.ins().iconst(types::I32, amount);
                Some(match kind {
                    IntegerOp::ShiftLeft => this.b.ins().ishl(x[0], amount),
                    IntegerOp::ShiftRight(Unsigned) => this.b.ins().ushr(x[0], amount),
                    _ => this.b.ins().sshr(x[0], amount),
                })
            });
        }
        let intrinsic = match kind {
            _ if bits < 32 || !self.unit.is_wide() => return None,
            IntegerOp::ShiftLeft => Intrinsic::ShiftLeft,
            IntegerOp::ShiftRight(Unsigned) => Intrinsic::ShiftRight,
            _ => Intrinsic::ShiftRightSigned,
        };
        self.map_registers(&[source, amounts], source.scalar, |this, x, ty| Some(this.intrinsic(intrinsic, x, ty)))
    }

    fn float_lanes(&mut self, kind: FloatOp, op: Op<'a>, operands: &[Vector], result: Scalar) -> Option<Vector> {
        let scalar = operands[0].scalar;
        if result != if kind == FloatOp::Compare { MASK } else { scalar } {
            return None;
        }
        if floats::is_half(scalar) {
            // The first two would be rounded twice, and the others must leave a NaN's bits alone.
            use FloatOp::{Abs, CopySign, FusedMulAdd, MulAdd, Negate};
            if matches!(kind, FusedMulAdd | MulAdd | Abs | CopySign | Negate) {
                return None;
            }
            let widened = operands.iter().map(|operand| self.convert(operand, Scalar::F32, Signed));
            let widened: Vec<Vector> = widened.collect::<Option<_>>()?;
            let value = self.float_lanes(kind, op, &widened, if result == MASK { MASK } else { Scalar::F32 })?;
            return self.convert(&value, result, Signed);
        }
        if let (FloatOp::Maximum | FloatOp::Minimum, [a, b]) = (kind, operands)
            && let Some(bounded) =
                self.bound(kind == FloatOp::Maximum, a, b).or_else(|| self.bound(kind == FloatOp::Maximum, b, a))
        {
            return Some(bounded);
        }
        let operands: Vec<&Vector> = operands.iter().collect();
        self.map_registers(&operands, result, |this, inputs, ty| {
            Some(match (kind, inputs) {
                (FloatOp::Add, &[a, b]) => this.b.ins().fadd(a, b),
                (FloatOp::Sub, &[a, b]) => this.b.ins().fsub(a, b),
                (FloatOp::Mul, &[a, b]) => this.b.ins().fmul(a, b),
                (FloatOp::Div, &[a, b]) => this.b.ins().fdiv(a, b),
                (FloatOp::Negate, &[a]) => this.b.ins().fneg(a),
                (FloatOp::Abs, &[a]) => this.b.ins().fabs(a),
                (FloatOp::Sqrt, &[a]) => this.b.ins().sqrt(a),
                (FloatOp::Ceil, &[a]) => this.b.ins().ceil(a),
                (FloatOp::Floor, &[a]) => this.b.ins().floor(a),
                (FloatOp::Truncate, &[a]) => this.b.ins().trunc(a),
                (FloatOp::Nearest, &[a]) => this.b.ins().nearest(a),
                (FloatOp::CopySign, &[a, b]) => this.copy_sign(a, b),
                (FloatOp::FusedMulAdd, &[a, b, c]) if this.unit.has_fma => this.b.ins().fma(a, b, c),
                (FloatOp::MulAdd, &[a, b, c]) => this.multiply_add(a, b, c),
                (FloatOp::Maximum | FloatOp::Minimum, &[a, b]) => {
                    let ordered = this.extreme_of_numbers(kind == FloatOp::Maximum, a, b);
                    let is_nan = this.b.ins().fcmp(FloatCC::Unordered, a, b);
                    let nan = this.b.ins().fadd(a, b);
                    this.choose(is_nan, nan, ordered)
                }
                (FloatOp::MaxNumber | FloatOp::MinNumber, &[a, b]) => {
                    let ordered = this.extreme_of_numbers(kind == FloatOp::MaxNumber, a, b);
                    [(b, a), (a, b)].into_iter().fold(ordered, |chosen, (one, other)| {
                        let is_nan = this.b.ins().fcmp(FloatCC::Unordered, one, one);
                        this.choose(is_nan, other, chosen)
                    })
                }
                (FloatOp::Compare, &[a, b]) => match floats::condition(op.downcast::<FCmpOp>()?.predicate().as_str()) {
                    Ok(condition) => this.compare_lanes(condition, a, b),
                    Err(always) => this.filled(ty, u64::from(always).wrapping_neg()),
                },
                (FloatOp::Library(name), &[a]) => this.elementary_function(name, a)?,
                _ => return None,
            })
        })
    }

    /// Cranelift lacks two of the conditions for vectors.
    fn compare_lanes(&mut self, condition: FloatCC, a: ir::Value, b: ir::Value) -> ir::Value {
        match condition {
            FloatCC::OrderedNotEqual if !self.unit.is_wide() => {
                let [less, greater] = [(a, b), (b, a)].map(|(a, b)| self.b.ins().fcmp(FloatCC::LessThan, a, b));
                self.b.ins().bor(less, greater)
            }
            FloatCC::UnorderedOrEqual if !self.unit.is_wide() => {
                let opposite = self.compare_lanes(condition.complement(), a, b);
                self.b.ins().bnot(opposite)
            }
            _ => self.b.ins().fcmp(condition, a, b),
        }
    }

    pub(super) fn multiply_add(&mut self, a: ir::Value, b: ir::Value, c: ir::Value) -> ir::Value {
        if self.unit.has_fma {
            return self.b.ins().fma(a, b, c);
        }
        let product = self.b.ins().fmul(a, b);
        self.b.ins().fadd(product, c)
    }

    pub(super) fn copy_sign(&mut self, magnitude: ir::Value, signed: ir::Value) -> ir::Value {
        let ty = self.type_of(signed);
        let sign = self.filled(ty, 1 << (ty.lane_bits() - 1));
        let (sign, magnitude) = (self.b.ins().band(signed, sign), self.b.ins().fabs(magnitude));
        self.b.ins().bor(magnitude, sign)
    }

    /// `a` if it is the larger, or the smaller. For equals and for NaN it is `b`.
    pub(super) fn prefer(&mut self, is_max: bool, a: ir::Value, b: ir::Value) -> ir::Value {
        if self.unit.is_wide() {
            return self.intrinsic(if is_max { Intrinsic::Max } else { Intrinsic::Min }, &[a, b], self.type_of(a));
        }
        let (low, high) = if is_max { (b, a) } else { (a, b) };
        let is_better = self.b.ins().fcmp(FloatCC::LessThan, low, high);
        self.choose(is_better, a, b)
    }

    /// The larger or the smaller, where -0 is less than +0.
    fn extreme_of_numbers(&mut self, is_max: bool, a: ir::Value, b: ir::Value) -> ir::Value {
        let (first, second) = (self.prefer(is_max, a, b), self.prefer(is_max, b, a));
        if is_max { self.b.ins().band(first, second) } else { self.b.ins().bor(first, second) }
    }

    /// A maximum or minimum with a constant, as in a ReLU, needs less care.
    fn bound(&mut self, is_max: bool, source: &Vector, limit: &Vector) -> Option<Vector> {
        let Source::Constant(bits) = limit.uniform()? else { return None };
        let number =
            if limit.scalar == Scalar::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) };
        if number.is_nan() || number == 0.0 && number.is_sign_negative() {
            return None;
        }
        self.map_registers(&[limit, source], source.scalar, |this, x, _| {
            let bounded = this.prefer(is_max, x[0], x[1]);
            // Adding +0 changes only -0.
            Some(if is_max && number == 0.0 { this.b.ins().fadd(bounded, x[0]) } else { bounded })
        })
    }

    /// A reduction that may be regrouped: one half of the lanes is combined with the other, until one is left.
    pub(super) fn reduce_in_halves(&mut self, kind: ScalarOp, op: Op<'a>) -> Attempt<Option<ir::Value>> {
        let flags = op.attribute("fastmathFlags").and_then(|flags| flags.downcast::<FastmathFlagsAttr>());
        let has_start = op.operands().len() == 2;
        if has_start && !flags.is_some_and(|flags| flags.value().contains(FastmathFlags::REASSOC)) {
            return Ok(None);
        }
        let Some(mut vector) = self.vector(op.operand(usize::from(has_start)))? else { return Ok(None) };
        let scalar = vector.scalar;
        while vector.lanes.len() > 1 {
            let half = vector.lanes.len().next_power_of_two() / 2;
            let (paired, odd) = vector.lanes[..half].split_at(vector.lanes.len() - half);
            let sides = [paired, &vector.lanes[half..]].map(|side| vector.with(side.iter().copied()));
            let combined = match self.lanewise(kind, op, &sides, scalar)? {
                Some(combined) => combined,
                None => {
                    let [first, second] = sides.each_ref().map(|side| self.scalars_of(side));
                    let pairs = first.into_iter().zip(second).map(|(a, b)| [a, b].map(|value| Lane { value, scalar }));
                    let lanes =
                        pairs.map(|pair| self.scalar_op(kind, op, &pair, scalar)).collect::<Attempt<Vec<_>>>()?;
                    self.vector_of(scalar, &lanes)
                }
            };
            vector = vector.with(combined.lanes.iter().chain(odd).copied());
        }
        let value = self.scalar_of(scalar, vector.lanes[0]);
        if !has_start {
            return Ok(Some(value));
        }
        let start = self.lane(op.operand(0))?;
        self.scalar_op(kind, op, &[start, Lane { value, scalar }], scalar).map(Some)
    }
}

/// Whether its lanes are several scalars.
fn is_scattered(vector: &Vector) -> bool {
    matches!(vector.lanes[0], Source::Scalar(_)) && vector.uniform().is_none()
}
