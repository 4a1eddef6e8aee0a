//! Instructions whose result is in a vector register. A float is in the first lane, and the others are arbitrary.
//!
//! A mask is a vector whose lanes are all ones or zero. Where AVX-512 wants a mask register, it is made on the spot.

use cranelift_codegen::ir::condcodes::{CondCode, FloatCC, IntCC};
use cranelift_codegen::ir::{self, InstructionData, Opcode as Ir, types};
use regalloc2::{RegClass, VReg};

use super::Intrinsic;
use super::instruction::*;
use super::select::Selector;

const AND: Opcode = Opcode::packed(0x0fdb);
const OR: Opcode = Opcode::packed(0x0feb);
const XOR: Opcode = Opcode::packed(0x0fef);
const ADD: u32 = 0x0f58;
const MIN: u32 = 0x0f5d;
const MAX: u32 = 0x0f5f;

/// The bytes of the register that holds a `ty`.
fn size(ty: ir::Type) -> u32 {
    ty.bytes().max(16)
}

fn lane_bytes(ty: ir::Type) -> u32 {
    ty.lane_type().bytes()
}

pub(super) fn float_prefix(ty: ir::Type) -> Prefix {
    match ty {
        types::F32 => Prefix::F3,
        types::F64 => Prefix::F2,
        _ if lane_bytes(ty) == 4 => Prefix::None,
        _ => Prefix::X66,
    }
}

fn float(bytes: u32, ty: ir::Type) -> Opcode {
    Opcode::vex(float_prefix(ty), bytes).for_lanes(lane_bytes(ty))
}

/// The opcode for lanes of 1, 2, 4 or 8 bytes.
fn by_lane(opcodes: [u32; 4], lane: u32) -> Opcode {
    Opcode::packed(opcodes[lane.ilog2() as usize]).for_lanes(lane)
}

/// Of AVX-512's pair of opcodes for small and for large lanes, whose W bit tells each two sizes apart.
fn paired(prefix: Prefix, [small, large]: [u32; 2], lane: u32) -> Opcode {
    Opcode::vex(prefix, if lane < 4 { small } else { large }).evex().wide_if(lane == 2 || lane == 8)
}

pub(super) fn broadcast(lane: u32) -> Opcode {
    by_lane([0x0f3878, 0x0f3879, 0x0f3818, 0x0f3859], lane)
}

/// Takes the lanes of the last operand that [`K1`] has, and the others of the second.
pub(super) fn masked_blend(lane: u32) -> Opcode {
    paired(Prefix::X66, [0x0f3866, 0x0f3864], lane)
}

/// The sign bit of each lane, or all the other bits.
fn sign_bits(ty: ir::Type, is_inverted: bool) -> Vec<u8> {
    let byte = |at: u32| if (at + 1).is_multiple_of(lane_bytes(ty)) { 0x80u8 } else { 0 };
    (0..size(ty)).map(|at| if is_inverted { !byte(at) } else { byte(at) }).collect()
}

fn float_predicate(condition: FloatCC) -> u8 {
    match condition {
        FloatCC::Equal => 0,
        FloatCC::LessThan => 1,
        FloatCC::LessThanOrEqual => 2,
        FloatCC::Unordered => 3,
        FloatCC::NotEqual => 4,
        FloatCC::UnorderedOrGreaterThanOrEqual => 5,
        FloatCC::UnorderedOrGreaterThan => 6,
        FloatCC::Ordered => 7,
        FloatCC::UnorderedOrEqual => 8,
        FloatCC::UnorderedOrLessThan => 9,
        FloatCC::UnorderedOrLessThanOrEqual => 10,
        FloatCC::OrderedNotEqual => 12,
        FloatCC::GreaterThanOrEqual => 13,
        FloatCC::GreaterThan => 14,
    }
}

impl Selector<'_> {
    pub(super) fn apply(&mut self, step: Step) -> VReg {
        self.pure(RegClass::Float, &[step])
    }

    fn combine(&mut self, opcode: Opcode, ty: ir::Type, a: VReg, b: impl Into<Place>) -> VReg {
        self.apply(opcode.step(size(ty), Reg::Result, b).second(a))
    }

    fn binary(&mut self, opcode: Opcode, a: ir::Value, b: ir::Value) -> VReg {
        let (first, second) = (self.register(a), self.place(b));
        self.combine(opcode, self.ty(a), first, second)
    }

    fn commutative(&mut self, opcode: Opcode, a: ir::Value, b: ir::Value) -> VReg {
        if self.is_constant(a) { self.binary(opcode, b, a) } else { self.binary(opcode, a, b) }
    }

    fn with_bytes(&mut self, opcode: Opcode, ty: ir::Type, a: VReg, bytes: Vec<u8>) -> VReg {
        let constant = self.pooled(bytes);
        self.combine(opcode, ty, a, constant)
    }

    /// An instruction of one operand. That of a scalar takes the other lanes from a second.
    fn unary(&mut self, opcode: Opcode, ty: ir::Type, a: ir::Value) -> Step {
        let a = self.register(a);
        let step = opcode.step(size(ty), Reg::Result, a);
        if ty.is_vector() { step } else { step.second(a) }
    }

    fn move_to_vector(&mut self, integer: VReg) -> VReg {
        self.apply(Opcode::packed(0x0f6e).wide_if(true).step(16, Reg::Result, integer))
    }

    pub(super) fn vector(&mut self, data: &InstructionData, arguments: &[ir::Value], ty: ir::Type) -> Option<VReg> {
        let lane = lane_bytes(ty);
        // Several instructions came to lanes of 64 bits only with AVX-512.
        let has_avx512 = self.has_avx512;
        let newer = |opcodes: [u32; 4]| match by_lane(opcodes, lane) {
            opcode if lane == 8 => has_avx512.then(|| opcode.evex()),
            opcode => Some(opcode),
        };
        Some(match (data.opcode(), arguments) {
            (Ir::Fadd, &[a, b]) => self.commutative(float(ADD, ty), a, b),
            (Ir::Fmul, &[a, b]) => self.commutative(float(0x0f59, ty), a, b),
            (Ir::Fsub, &[a, b]) => self.binary(float(0x0f5c, ty), a, b),
            (Ir::Fdiv, &[a, b]) => self.binary(float(0x0f5e, ty), a, b),
            (Ir::Fma, &[a, b, c]) => self.multiply_add(a, b, c),
            (Ir::Fmax, &[a, b]) if !ty.is_vector() => self.extreme(MAX, AND, a, b),
            (Ir::Fmin, &[a, b]) if !ty.is_vector() => self.extreme(MIN, OR, a, b),
            (Ir::Sqrt, &[a]) => {
                let step = self.unary(float(0x0f51, ty), ty, a);
                self.apply(step)
            }
            (opcode @ (Ir::Nearest | Ir::Floor | Ir::Ceil | Ir::Trunc), &[a]) => {
                let mode = [Ir::Nearest, Ir::Floor, Ir::Ceil, Ir::Trunc].iter().position(|&it| it == opcode)?;
                let opcode = Opcode::packed(0x0f3a08 + lane / 8 + if ty.is_vector() { 0 } else { 2 }).for_lanes(lane);
                let step = self.unary(opcode, ty, a).byte(8 | mode as u8);
                self.apply(step)
            }
            (opcode @ (Ir::Fneg | Ir::Fabs), &[a]) => {
                let a = self.register(a);
                self.with_bytes(if opcode == Ir::Fneg { XOR } else { AND }, ty, a, sign_bits(ty, opcode == Ir::Fabs))
            }
            (Ir::Fcopysign, &[a, b]) => {
                let [a, b] = [a, b].map(|value| self.register(value));
                let magnitude = self.with_bytes(AND, ty, a, sign_bits(ty, true));
                let sign = self.with_bytes(AND, ty, b, sign_bits(ty, false));
                self.combine(OR, ty, magnitude, sign)
            }
            (Ir::Fpromote | Ir::Fdemote, &[a]) => {
                let step = self.unary(float(0x0f5a, self.ty(a)), ty, a);
                self.apply(step)
            }
            (Ir::FcvtFromSint, &[a]) if !ty.is_vector() => {
                let integer = self.extend(a, true);
                self.signed_to_float(ty, integer)
            }
            (Ir::FcvtFromUint, &[a]) if !ty.is_vector() => self.unsigned_to_float(ty, a),
            (Ir::Band, &[a, b]) => self.commutative(AND, a, b),
            (Ir::Bor, &[a, b]) => self.commutative(OR, a, b),
            (Ir::Bxor, &[a, b]) => self.commutative(XOR, a, b),
            (Ir::Bnot, &[a]) => {
                let a = self.register(a);
                self.with_bytes(XOR, ty, a, vec![0xff; size(ty) as usize])
            }
            (Ir::Iadd, &[a, b]) => self.commutative(by_lane([0x0ffc, 0x0ffd, 0x0ffe, 0x0fd4], lane), a, b),
            (Ir::Isub, &[a, b]) => self.binary(by_lane([0x0ff8, 0x0ff9, 0x0ffa, 0x0ffb], lane), a, b),
            (Ir::Imul, &[a, b]) if lane > 1 => self.commutative(newer([0, 0x0fd5, 0x0f3840, 0x0f3840])?, a, b),
            (Ir::Smin, &[a, b]) => self.commutative(newer([0x0f3838, 0x0fea, 0x0f3839, 0x0f3839])?, a, b),
            (Ir::Umin, &[a, b]) => self.commutative(newer([0x0fda, 0x0f383a, 0x0f383b, 0x0f383b])?, a, b),
            (Ir::Smax, &[a, b]) => self.commutative(newer([0x0f383c, 0x0fee, 0x0f383d, 0x0f383d])?, a, b),
            (Ir::Umax, &[a, b]) => self.commutative(newer([0x0fde, 0x0f383e, 0x0f383f, 0x0f383f])?, a, b),
            (Ir::Iabs, &[a]) => {
                let step = self.unary(newer([0x0f381c, 0x0f381d, 0x0f381e, 0x0f381f])?, ty, a);
                self.apply(step)
            }
            (opcode @ (Ir::Ishl | Ir::Ushr | Ir::Sshr), &[a, amount]) if lane > 1 => {
                let (digit, opcode) = match opcode {
                    Ir::Sshr => (4, newer([0, 0x0f71, 0x0f72, 0x0f72])?),
                    _ => (if opcode == Ir::Ishl { 6 } else { 2 }, by_lane([0, 0x0f71, 0x0f72, 0x0f73], lane)),
                };
                let step = opcode.step(size(ty), Reg::Fixed(digit), self.register(a)).second(Reg::Result);
                self.apply(step.byte(self.number(amount)? as u8))
            }
            (Ir::Fcmp | Ir::Icmp, &[a, b]) if ty.bytes() == 64 => {
                let compare = self.compare_into_mask(data, a, b)?;
                let spread = paired(Prefix::F3, [0x0f3828, 0x0f3838], lane).step(64, Reg::Result, K1);
                self.pure(RegClass::Float, &[compare, spread])
            }
            (Ir::Fcmp, &[a, b]) => self.compare_floats(data.fp_cond_code()?, a, b),
            (Ir::Icmp, &[a, b]) => {
                let [a, b] = [a, b].map(|value| self.register(value));
                self.compare_integers(data.cond_code()?, ty, a, b)
            }
            (Ir::Bitselect, &[mask, yes, no]) if ty.bytes() == 64 => {
                let mask = self.load_mask(mask)?;
                let blend = masked_blend(lane).step(64, Reg::Result, self.place(yes)).second(self.register(no));
                self.pure(RegClass::Float, &[mask, blend.masked(Masking::Keep)])
            }
            (Ir::Bitselect, &[mask, yes, no]) => {
                let (mask, yes, no) = (self.register(mask), self.place(yes), self.register(no));
                self.choose(ty, mask, yes, no)
            }
            (Ir::Select, &[choice, yes, no]) if !ty.is_vector() => {
                let mask = match self.source(choice) {
                    Some(&InstructionData::FloatCompare { cond, args: [a, b], .. }) if self.ty(a) == ty => {
                        self.compare_floats(cond, a, b)
                    }
                    _ => {
                        let bits = self.spread_bit(choice);
                        self.move_to_vector(bits)
                    }
                };
                let (yes, no) = (self.place(yes), self.register(no));
                self.choose(ty, mask, yes, no)
            }
            (Ir::Bitcast | Ir::ScalarToVector, &[a]) => self.in_vector(a),
            (Ir::Splat, &[a]) if let Some(&loaded) = self.splats.get(&a) => loaded,
            (Ir::Splat, &[a]) => {
                let step = broadcast(lane).step(size(ty), Reg::Result, self.in_vector(a));
                self.apply(step)
            }
            (Ir::Extractlane, &[a]) => self.extract(data, a)?,
            _ => return None,
        })
    }

    fn signed_to_float(&mut self, ty: ir::Type, integer: VReg) -> VReg {
        let zero = self.vector_constant(vec![0; 16]);
        self.combine(float(0x0f2a, ty).wide_if(true), ty, zero, integer)
    }

    /// A number with the top bit is halved first. The bit that this drops still counts for the rounding.
    fn unsigned_to_float(&mut self, ty: ir::Type, value: ir::Value) -> VReg {
        let integer = self.extend(value, false);
        let half = self.shift_by(digit::SHIFT_RIGHT, 8, integer, 1);
        let dropped = self.overwrite(integer, &[with_constant(digit::AND, 8, Reg::Result, 1)]);
        let half = self.on_registers(digit::OR, half, dropped);
        let [small, half] = [integer, half].map(|integer| self.signed_to_float(ty, integer));
        let large = self.combine(float(ADD, ty), ty, half, half);
        let is_large = self.shift_by(digit::SHIFT_RIGHT_SIGNED, 8, integer, 63);
        let is_large = self.move_to_vector(is_large);
        self.choose(ty, is_large, large.into(), small)
    }

    fn in_vector(&mut self, value: ir::Value) -> VReg {
        let register = self.register(value);
        if register.class() == RegClass::Int { self.move_to_vector(register) } else { register }
    }

    fn multiply_add(&mut self, a: ir::Value, b: ir::Value, c: ir::Value) -> VReg {
        let ty = self.ty(a);
        let (a, b) = if self.is_constant(a) { (b, a) } else { (a, b) };
        // One form overwrites a factor and has the addend in memory; the other is the other way round.
        let (form, overwritten, second, last) = if self.is_constant(c) { (0xa8, a, b, c) } else { (0xb8, c, a, b) };
        let opcode = Opcode::packed(0x0f3800 | form | u32::from(!ty.is_vector())).wide_if(lane_bytes(ty) == 8);
        let step = opcode.step(size(ty), Reg::Result, self.place(last)).second(self.register(second));
        let overwritten = self.register(overwritten);
        self.overwrite(overwritten, &[step])
    }

    /// A maximum or minimum that orders zeros by their sign, and gives NaN for NaN. The instruction does neither.
    fn extreme(&mut self, opcode: u32, merge: Opcode, a: ir::Value, b: ir::Value) -> VReg {
        let ty = self.ty(a);
        let [first, second] = [(a, b), (b, a)].map(|(a, b)| self.binary(float(opcode, ty), a, b));
        let ordered = self.combine(merge, ty, first, second);
        let is_nan = self.compare_floats(FloatCC::Unordered, a, b);
        let nan = self.binary(float(ADD, ty), a, b);
        self.choose(ty, is_nan, nan.into(), ordered)
    }

    pub(super) fn choose(&mut self, ty: ir::Type, mask: VReg, yes: Place, no: VReg) -> VReg {
        let opcode = Opcode::packed([0x0f3a4c, 0x0f3a4c, 0x0f3a4a, 0x0f3a4b][lane_bytes(ty).ilog2() as usize]);
        self.apply(opcode.step(size(ty), Reg::Result, yes).second(no).with(Immediate::Reg(mask.into())))
    }

    fn float_comparison(&mut self, condition: FloatCC, target: Reg, a: ir::Value, b: ir::Value) -> Step {
        let ty = self.ty(a);
        let step = float(0x0fc2, ty).step(size(ty), target, self.place(b));
        step.second(self.register(a)).byte(float_predicate(condition))
    }

    pub(super) fn compare_floats(&mut self, condition: FloatCC, a: ir::Value, b: ir::Value) -> VReg {
        let step = self.float_comparison(condition, Reg::Result, a, b);
        self.apply(step)
    }

    /// AVX2 knows only "equal" and a signed "greater".
    fn compare_integers(&mut self, condition: IntCC, ty: ir::Type, a: VReg, b: VReg) -> VReg {
        let greater = by_lane([0x0f64, 0x0f65, 0x0f66, 0x0f3837], lane_bytes(ty));
        match condition {
            IntCC::Equal => self.combine(by_lane([0x0f74, 0x0f75, 0x0f76, 0x0f3829], lane_bytes(ty)), ty, a, b),
            IntCC::SignedGreaterThan => self.combine(greater, ty, a, b),
            IntCC::UnsignedGreaterThan => {
                let [a, b] = [a, b].map(|side| self.with_bytes(XOR, ty, side, sign_bits(ty, false)));
                self.combine(greater, ty, a, b)
            }
            IntCC::SignedLessThan | IntCC::UnsignedLessThan => self.compare_integers(condition.swap_args(), ty, b, a),
            _ => {
                let opposite = self.compare_integers(condition.complement(), ty, a, b);
                self.with_bytes(XOR, ty, opposite, vec![0xff; size(ty) as usize])
            }
        }
    }

    fn compare_into_mask(&mut self, data: &InstructionData, a: ir::Value, b: ir::Value) -> Option<Step> {
        if let Some(condition) = data.fp_cond_code() {
            let step = self.float_comparison(condition, K1, a, b);
            return Some(Step { opcode: step.opcode.evex(), ..step });
        }
        let (ty, condition) = (self.ty(a), data.cond_code()?);
        let predicate = match condition.unsigned() {
            IntCC::Equal => 0,
            IntCC::UnsignedLessThan => 1,
            IntCC::UnsignedLessThanOrEqual => 2,
            IntCC::NotEqual => 4,
            IntCC::UnsignedGreaterThanOrEqual => 5,
            _ => 6,
        };
        let signed = u32::from(condition != condition.unsigned());
        let opcode = paired(Prefix::X66, [0x0f3a3e + signed, 0x0f3a1e + signed], lane_bytes(ty));
        Some(opcode.step(size(ty), K1, self.place(b)).second(self.register(a)).byte(predicate))
    }

    /// The step that puts a mask in [`K1`].
    pub(super) fn load_mask(&mut self, mask: ir::Value) -> Option<Step> {
        let (ty, source) = (self.ty(mask), self.without_casts(mask));
        match self.source(source) {
            Some(data @ (&InstructionData::FloatCompare { args, .. } | &InstructionData::IntCompare { args, .. }))
                if self.ty(source).lane_count() == ty.lane_count() =>
            {
                self.compare_into_mask(data, args[0], args[1])
            }
            _ => Some(paired(Prefix::F3, [0x0f3829, 0x0f3839], lane_bytes(ty)).step(size(ty), K1, self.register(mask))),
        }
    }

    pub(super) fn intrinsic(
        &mut self,
        kind: Intrinsic,
        arguments: &[ir::Value],
        result: Option<ir::Value>,
    ) -> Option<()> {
        let Some(result) = result else { return self.masked_store(arguments) };
        let ty = self.ty(result);
        let lane = lane_bytes(ty);
        let register = match (kind, arguments) {
            (Intrinsic::Max, &[a, b]) => self.binary(float(MAX, ty), a, b),
            (Intrinsic::Min, &[a, b]) => self.binary(float(MIN, ty), a, b),
            (Intrinsic::ShiftLeft, &[a, b]) => self.binary(Opcode::packed(0x0f3847).wide_if(lane == 8), a, b),
            (Intrinsic::ShiftRight, &[a, b]) => self.binary(Opcode::packed(0x0f3845).wide_if(lane == 8), a, b),
            (Intrinsic::ShiftRightSigned, &[a, b]) if lane == 4 => self.binary(Opcode::packed(0x0f3846), a, b),
            (Intrinsic::ShiftRightSigned, &[a, b]) => self.binary(Opcode::packed(0x0f3846).evex().wide_if(true), a, b),
            (Intrinsic::Blend, &[a, b, bits]) => self.blend(a, b, self.number(bits)? as u64),
            (Intrinsic::Permute, &[source, indices]) => {
                let source = self.register(source);
                self.permute(source, &self.constant_bytes(indices)?)
            }
            (Intrinsic::Convert | Intrinsic::ExtendUnsigned, &[a]) => {
                let from = self.ty(a);
                let opcode = self.conversion(from.lane_type(), ty.lane_type(), kind == Intrinsic::Convert)?;
                let step = opcode.step(size(ty).max(size(from)), Reg::Result, self.register(a));
                self.apply(step)
            }
            (Intrinsic::FromHalf, &[a]) => {
                let step = self.unary(Opcode::packed(0x0f3813), ty, a);
                self.apply(step)
            }
            (Intrinsic::ToHalf, &[a]) => {
                let step = Opcode::packed(0x0f3a1d).step(size(self.ty(a)), self.register(a), Reg::Result);
                self.apply(step.byte(0))
            }
            (Intrinsic::MaskedLoad, &[address, mask]) => {
                let place = self.address(address, 0);
                if self.has_avx512 {
                    let steps =
                        [self.load_mask(mask)?, masked_move(0x0f6f, ty, Reg::Result, place).masked(Masking::Zero)];
                    self.read(RegClass::Float, &steps)
                } else {
                    let step = Opcode::packed(0x0f388c).wide_if(lane == 8).step(size(ty), Reg::Result, place);
                    let step = step.second(self.register(mask));
                    self.read(RegClass::Float, &[step])
                }
            }
            _ => return None,
        };
        self.define(result, register);
        Some(())
    }

    fn masked_store(&mut self, arguments: &[ir::Value]) -> Option<()> {
        let &[address, mask, value] = arguments else { return None };
        let (ty, place, value) = (self.ty(value), self.address(address, 0), self.register(value));
        let instruction = if self.has_avx512 {
            let steps = [self.load_mask(mask)?, masked_move(0x0f7f, ty, value.into(), place).masked(Masking::Keep)];
            Instruction::new(&steps, &[])
        } else {
            let step = Opcode::packed(0x0f388e).wide_if(lane_bytes(ty) == 8).step(size(ty), value, place);
            Instruction::new(&[step.second(self.register(mask))], &[])
        };
        self.push(instruction);
        Some(())
    }

    fn conversion(&self, from: ir::Type, to: ir::Type, is_signed: bool) -> Option<Opcode> {
        if from.is_int() && to.is_int() {
            let pairs = [(1, 2), (1, 4), (1, 8), (2, 4), (2, 8), (4, 8)];
            let pair = pairs.iter().position(|&pair| pair == (from.bytes(), to.bytes()))? as u32;
            return Some(Opcode::packed(if is_signed { 0x0f3820 } else { 0x0f3830 } + pair));
        }
        let (prefix, bytes) = match (from, to) {
            (types::F32, types::F64) => (Prefix::None, 0x0f5a),
            (types::F64, types::F32) => (Prefix::X66, 0x0f5a),
            (types::I32 | types::I64, types::F32) => (Prefix::None, 0x0f5b),
            (types::I32 | types::I64, types::F64) => (Prefix::F3, 0x0fe6),
            (types::F32, types::I32) => (Prefix::F3, 0x0f5b),
            (types::F64, types::I32) => (Prefix::X66, 0x0fe6),
            (_, types::I64) => (Prefix::X66, 0x0f7a),
            _ => return None,
        };
        let opcode = Opcode::vex(prefix, bytes).for_lanes(from.bytes());
        if from == types::I64 || to == types::I64 { self.has_avx512.then(|| opcode.evex()) } else { Some(opcode) }
    }
}

fn masked_move(bytes: u32, ty: ir::Type, register: Reg, place: Place) -> Step {
    let prefix = if lane_bytes(ty) < 4 { Prefix::F2 } else { Prefix::F3 };
    paired(prefix, [bytes; 2], lane_bytes(ty)).step(size(ty), register, place)
}
