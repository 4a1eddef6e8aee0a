//! From one type of lane to another.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self, InstBuilder, types};

use super::lanes::{Source, lane_bytes, lanes_of, register_type};
use super::{MASK, Vector};
use crate::native::constants;
use crate::native::layout::Scalar::{self, BF16, F16, F32, F64, Int};
use crate::native::translate::Translator;
use crate::native::translate::operations::Sign::{self, Signed, Unsigned};
use crate::native::wide::Intrinsic;

impl Translator<'_, '_> {
    /// `sign` is that of the integer on either side.
    pub(super) fn convert(&mut self, source: &Vector, to: Scalar, sign: Sign) -> Option<Vector> {
        let through = |this: &mut Self, between: Scalar, first: Sign, second: Sign| {
            let between = this.convert(source, between, first)?;
            this.convert(&between, to, second)
        };
        match (source.scalar, to) {
            (from, _) if from == to => Some(source.clone()),
            (Int(from), Int(_)) if source.lanes.iter().all(|lane| matches!(lane, Source::Constant(_))) => {
                let extend = |bits: u64| {
                    if sign == Signed { ((bits << (64 - from)) as i64 >> (64 - from)) as u64 } else { bits }
                };
                let convert = |&lane: &Source| match lane {
                    Source::Constant(bits) => Source::Constant(extend(bits) & constants::mask(to.bits()) as u64),
                    other => other,
                };
                Some(Vector { scalar: to, lanes: source.lanes.iter().map(convert).collect() })
            }
            (MASK, Int(_)) => self.map_registers(&[source], to, |this, x, ty| {
                let one = this.filled(ty, 1);
                Some(if sign == Signed { x[0] } else { this.b.ins().band(x[0], one) })
            }),
            (Int(_), MASK) => self.map_registers(&[source], to, |this, x, ty| {
                let one = this.filled(ty, 1);
                let bit = this.b.ins().band(x[0], one);
                Some(this.b.ins().icmp(IntCC::Equal, bit, one))
            }),
            (Int(from), Int(bits)) if from > bits => Some(self.low_parts(source, to)),
            (Int(_), Int(_)) => self.map_registers(&[source], to, |this, x, ty| Some(this.widen_low(x[0], ty, sign))),
            (Int(..32), F32 | F64) => through(self, Int(32), sign, Signed),
            (F32 | F64, Int(8 | 16)) => through(self, Int(32), Signed, Signed),
            (F16 | BF16, F64 | Int(_)) => through(self, F32, sign, sign),
            (Int(32), F32) if sign == Unsigned => {
                self.map_registers(&[source], to, |this, x, ty| Some(this.unsigned_to_float(x[0], ty)))
            }
            (Int(_), _) | (_, Int(_)) if sign == Unsigned => None,
            (BF16, F32) => {
                let bits = Vector { scalar: Int(16), lanes: source.lanes.clone() };
                self.map_registers(&[&bits], to, |this, x, ty| {
                    let widened = this.widen_low(x[0], ty.as_int(), Unsigned);
                    let shifted = this.shift_by(widened, 16);
                    Some(this.cast(shifted, ty))
                })
            }
            (F32, BF16) => {
                let rounded = self.map_registers(&[source], Int(32), |this, x, _| Some(this.round_to_bf16(x[0])))?;
                Some(self.low_parts(&rounded, to))
            }
            (from, _) => self.map_registers(&[source], to, |this, x, ty| this.convert_register(x[0], from, to, ty)),
        }
    }

    fn convert_register(&mut self, source: ir::Value, from: Scalar, to: Scalar, ty: ir::Type) -> Option<ir::Value> {
        if self.unit.is_wide() {
            let intrinsic = match (from, to) {
                (F16, F32) => Intrinsic::FromHalf,
                (F32, F16) => Intrinsic::ToHalf,
                (F32 | F64 | Int(32), F32 | F64 | Int(32)) => Intrinsic::Convert,
                (Int(64), F32 | F64) | (F32 | F64, Int(64)) if self.unit.has_avx512() => Intrinsic::Convert,
                _ => return None,
            };
            return Some(self.intrinsic(intrinsic, &[source], ty));
        }
        Some(match (from, to) {
            (F32, F64) => self.b.ins().fvpromote_low(source),
            (F64, F32) => self.b.ins().fvdemote(source),
            (F32, Int(32)) => self.b.ins().x86_cvtt2dq(ty, source),
            (Int(32), F32 | F64) => {
                let widened = self.widen_low(source, ty.as_int(), Signed);
                self.b.ins().fcvt_from_sint(ty, widened)
            }
            _ => return None,
        })
    }

    /// The low lanes of a register, as the integers of a `ty`.
    fn widen_low(&mut self, mut source: ir::Value, ty: ir::Type, sign: Sign) -> ir::Value {
        if self.unit.is_wide() {
            return self.intrinsic(
                if sign == Signed { Intrinsic::Convert } else { Intrinsic::ExtendUnsigned },
                &[source],
                ty,
            );
        }
        while self.type_of(source) != ty {
            source = if sign == Signed { self.b.ins().swiden_low(source) } else { self.b.ins().uwiden_low(source) };
        }
        source
    }

    /// Shifts integers left, or right with zeros if the amount is negative.
    pub(super) fn shift_by(&mut self, source: ir::Value, amount: i64) -> ir::Value {
        let bits = self.b.ins().iconst(types::I32, amount.abs());
        if amount < 0 { self.b.ins().ushr(source, bits) } else { self.b.ins().ishl(source, bits) }
    }

    /// Each half converts exactly, so only their sum is rounded.
    fn unsigned_to_float(&mut self, source: ir::Value, ty: ir::Type) -> ir::Value {
        let low_bits = self.filled(ty.as_int(), 0xffff);
        let halves = [self.shift_by(source, -16), self.b.ins().band(source, low_bits)];
        let [high, low] = halves.map(|half| self.convert_register(half, Int(32), F32, ty).expect("every unit can"));
        let scale = self.filled(ty, 65536f32.to_bits().into());
        self.multiply_add(high, scale, low)
    }

    /// To nearest, with ties to even, in the low half of each lane.
    fn round_to_bf16(&mut self, source: ir::Value) -> ir::Value {
        let ty = self.type_of(source).as_int();
        let [one, below_half, quiet] = [1, 0x7fff, 0x40_0000].map(|bits| self.filled(ty, bits));
        let bits = self.cast(source, ty);
        let kept = self.shift_by(bits, -16);
        let is_odd = self.b.ins().band(kept, one);
        let bias = self.b.ins().iadd(is_odd, below_half);
        let rounded = self.b.ins().iadd(bits, bias);
        let is_nan = self.b.ins().fcmp(FloatCC::Unordered, source, source);
        let nan = self.b.ins().bor(bits, quiet);
        let chosen = self.choose(is_nan, nan, rounded);
        self.shift_by(chosen, -16)
    }

    /// The first bytes of each lane.
    fn low_parts(&mut self, source: &Vector, to: Scalar) -> Vector {
        let ratio = lane_bytes(source.scalar) / lane_bytes(to);
        let parts = self.split_or_join(source, to);
        parts.with(parts.lanes.iter().copied().step_by(ratio))
    }

    pub(super) fn reinterpret_lanes(&mut self, source: &Vector, to: Scalar, count: usize) -> Option<Vector> {
        let fits = source.lanes.len() * lane_bytes(source.scalar) == count * lane_bytes(to);
        (fits && source.scalar != MASK && to != MASK).then(|| self.split_or_join(source, to))
    }

    fn split_or_join(&mut self, source: &Vector, to: Scalar) -> Vector {
        let mut lanes = Vec::new();
        for (range, ty) in self.register_types(source.scalar, source.lanes.len()) {
            let count = range.len() * lane_bytes(source.scalar) / lane_bytes(to);
            let register = self.gather(source.scalar, &source.lanes[range], ty);
            lanes.extend(lanes_of(self.cast(register, register_type(to, count, 0)), count));
        }
        Vector { scalar: to, lanes: lanes.into() }
    }
}
