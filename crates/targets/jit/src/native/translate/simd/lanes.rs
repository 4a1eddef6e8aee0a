//! Bringing lanes together in registers, and taking them out.

use std::ops::Range;

use cranelift_codegen::ir::{
    self, AbiParam, Endianness, ExtFuncData, ExternalName, InstBuilder, InstructionData, MemFlagsData, Signature, types,
};
use cranelift_codegen::isa::CallConv;
use smallvec::SmallVec;

use super::{MASK, NARROW, Vector};
use crate::native::constants;
use crate::native::layout::Scalar;
use crate::native::translate::{Parts, Translator};
use crate::native::wide::{ANY_BYTE, Intrinsic};

/// Where a lane is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Undefined,
    Constant(u64),
    Scalar(ir::Value),
    /// A lane of a register. For an `i1` it is an integer of any size, which is all ones or zero.
    Register(ir::Value, u8),
}

impl Source {
    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::Undefined { other } else { self }
    }
}

/// The first lanes of a register.
pub(super) fn lanes_of(register: ir::Value, count: usize) -> impl Iterator<Item = Source> {
    (0..count as u8).map(move |at| Source::Register(register, at))
}

/// The bytes of a lane in a register, where nothing else decides that for a mask.
pub(super) fn lane_bytes(scalar: Scalar) -> usize {
    if scalar == MASK { 4 } else { scalar.machine_type().bytes() as usize }
}

/// The register for `count` lanes. Those of a mask get `mask_bytes` each.
pub(super) fn register_type(scalar: Scalar, count: usize, mask_bytes: usize) -> ir::Type {
    let lane = if scalar == MASK { Scalar::Int(8 * mask_bytes as u32) } else { scalar }.machine_type();
    let count = count.next_power_of_two().max(NARROW / lane.bytes() as usize);
    lane.by(count as u32).expect("it fits in a register")
}

/// The positions of the lanes that `picks` accepts, as bits.
fn positions(lanes: &[Source], picks: impl Fn(Source) -> bool) -> u64 {
    lanes.iter().rev().fold(0, |bits, &lane| bits << 1 | u64::from(picks(lane)))
}

impl Translator<'_, '_> {
    /// Divides lanes of so many bytes among registers, the widest first. Only the last may not be full.
    pub(super) fn chunks(&self, count: usize, bytes: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.unit.width;
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = count - start;
            let size = (1 << (rest * bytes).checked_ilog2()?).clamp(NARROW, width);
            let range = start..start + rest.min(size / bytes);
            start = range.end;
            Some(range)
        })
    }

    pub(super) fn register_types(
        &self,
        scalar: Scalar,
        count: usize,
    ) -> impl Iterator<Item = (Range<usize>, ir::Type)> + use<> {
        let bytes = lane_bytes(scalar);
        self.chunks(count, bytes).map(move |range| (range.clone(), register_type(scalar, range.len(), bytes)))
    }

    pub(super) fn in_registers(&mut self, vector: &Vector) -> Parts {
        let registers = self.register_types(vector.scalar, vector.lanes.len());
        registers.map(|(range, ty)| self.gather(vector.scalar, &vector.lanes[range], ty)).collect()
    }

    /// Undoes [`in_registers`](Self::in_registers).
    pub(super) fn vector_in(&self, scalar: Scalar, count: usize, registers: impl Iterator<Item = ir::Value>) -> Vector {
        let chunks = self.chunks(count, lane_bytes(scalar)).zip(registers);
        Vector { scalar, lanes: chunks.flat_map(|(range, register)| lanes_of(register, range.len())).collect() }
    }

    pub(super) fn source_of(&self, scalar: ir::Value) -> Source {
        let dfg = &self.b.func.dfg;
        match dfg.value_def(scalar).inst().map(|instruction| dfg.insts[instruction]) {
            Some(InstructionData::UnaryImm { imm, .. }) => {
                Source::Constant(imm.bits() as u64 & constants::mask(self.type_of(scalar).bits()) as u64)
            }
            Some(InstructionData::UnaryIeee32 { imm, .. }) => Source::Constant(imm.bits().into()),
            Some(InstructionData::UnaryIeee64 { imm, .. }) => Source::Constant(imm.bits()),
            _ => Source::Scalar(scalar),
        }
    }

    pub(super) fn vector_of(&self, scalar: Scalar, parts: &[ir::Value]) -> Vector {
        Vector { scalar, lanes: parts.iter().map(|&part| self.source_of(part)).collect() }
    }

    pub(super) fn scalar_of(&mut self, scalar: Scalar, lane: Source) -> ir::Value {
        match lane {
            Source::Undefined => self.constant(scalar, 0),
            Source::Constant(bits) => self.constant(scalar, bits.into()),
            Source::Scalar(value) => value,
            Source::Register(register, at) => {
                let value = self.b.ins().extractlane(register, at);
                let value = self.resize(value, scalar.machine_type(), false);
                self.wrap(value, scalar.bits())
            }
        }
    }

    pub(super) fn scalars_of(&mut self, vector: &Vector) -> Parts {
        vector.lanes.iter().map(|&lane| self.scalar_of(vector.scalar, lane)).collect()
    }

    /// The same bytes as another vector type.
    pub(super) fn cast(&mut self, register: ir::Value, ty: ir::Type) -> ir::Value {
        if self.type_of(register) == ty {
            return register;
        }
        self.b.ins().bitcast(ty, MemFlagsData::new().with_endianness(Endianness::Little), register)
    }

    fn bytes_constant(&mut self, ty: ir::Type, bytes: Vec<u8>) -> ir::Value {
        let constant = self.b.func.dfg.constants.insert(bytes.into());
        self.b.ins().vconst(ty, constant)
    }

    fn lanes_constant(&mut self, ty: ir::Type, bits: impl Fn(usize) -> u64) -> ir::Value {
        let size = ty.lane_type().bytes() as usize;
        let lanes = (0..ty.lane_count() as usize).flat_map(|at| bits(at).to_le_bytes().into_iter().take(size));
        self.bytes_constant(ty, lanes.collect())
    }

    /// A register with these bits in each lane.
    pub(super) fn filled(&mut self, ty: ir::Type, bits: u64) -> ir::Value {
        self.lanes_constant(ty, |_| bits)
    }

    pub(super) fn call_intrinsic(
        &mut self,
        kind: Intrinsic,
        arguments: &[ir::Value],
        result: Option<ir::Type>,
    ) -> ir::Inst {
        debug_assert!(self.unit.is_wide());
        let mut signature = Signature::new(CallConv::SystemV);
        signature.returns.extend(result.map(AbiParam::new));
        let signature = self.b.import_signature(signature);
        let name = ExternalName::user(self.b.func.declare_imported_user_function(kind.name()));
        let callee = self.b.import_function(ExtFuncData { name, signature, colocated: true, patchable: false });
        self.b.ins().call(callee, arguments)
    }

    pub(super) fn intrinsic(&mut self, kind: Intrinsic, arguments: &[ir::Value], result: ir::Type) -> ir::Value {
        let call = self.call_intrinsic(kind, arguments, Some(result));
        self.b.inst_results(call)[0]
    }

    /// A register of type `ty` that starts with these lanes.
    pub(super) fn gather(&mut self, scalar: Scalar, lanes: &[Source], ty: ir::Type) -> ir::Value {
        let mut registers = SmallVec::<[ir::Value; 4]>::new();
        let mut scalars = SmallVec::<[ir::Value; 4]>::new();
        for &lane in lanes {
            match lane {
                Source::Register(register, _) if !registers.contains(&register) => registers.push(register),
                Source::Scalar(value) if !scalars.contains(&value) => scalars.push(value),
                _ => {}
            }
        }
        let has_constants = lanes.iter().any(|lane| matches!(lane, Source::Constant(_)));
        let mut whole = has_constants.then(|| {
            self.lanes_constant(ty, |at| match lanes.get(at) {
                Some(&Source::Constant(bits)) => {
                    if scalar == MASK {
                        bits.wrapping_neg()
                    } else {
                        bits
                    }
                }
                _ => 0,
            })
        });
        if self.unit.is_wide() {
            for register in registers {
                let picks = self.picks(register, lanes, ty);
                let part = self.permuted(register, picks, ty);
                let taken = positions(lanes, |lane| matches!(lane, Source::Register(own, _) if own == register));
                whole = Some(self.blend(whole, part, taken));
            }
        } else if !registers.is_empty() {
            whole = Some(self.shuffle_narrow(whole, &registers, lanes, ty));
        }
        for value in scalars {
            let taken = positions(lanes, |lane| lane == Source::Scalar(value));
            let mut lane = value;
            if scalar == MASK {
                lane = self.resize(value, ty.lane_type(), false);
                lane = self.b.ins().ineg(lane);
            }
            whole = Some(match whole {
                Some(whole) if !self.unit.is_wide() => {
                    let places = (0..lanes.len() as u8).filter(|at| taken >> at & 1 == 1);
                    places.fold(whole, |whole, at| self.b.ins().insertlane(whole, lane, at))
                }
                _ => {
                    let part = self.b.ins().splat(ty, lane);
                    self.blend(whole, part, taken)
                }
            });
        }
        whole.unwrap_or_else(|| self.filled(ty, 0))
    }

    /// For each byte of a `ty`, the byte of `register` that it gets. All the bytes of a mask's lane are the same.
    fn picks(&self, register: ir::Value, lanes: &[Source], ty: ir::Type) -> Vec<u8> {
        let [from, to] = [self.type_of(register), ty].map(|ty| ty.lane_type().bytes() as u8);
        let pick = |byte: u8| match lanes.get(usize::from(byte / to)) {
            Some(&Source::Register(own, at)) if own == register => at * from + byte % to % from,
            _ => ANY_BYTE,
        };
        (0..ty.bytes() as u8).map(pick).collect()
    }

    fn permuted(&mut self, register: ir::Value, picks: Vec<u8>, ty: ir::Type) -> ir::Value {
        if self.type_of(register).bytes() == ty.bytes() && is_identity(&picks) {
            return self.cast(register, ty);
        }
        let picks = self.bytes_constant(ty, picks);
        self.intrinsic(Intrinsic::Permute, &[register, picks], ty)
    }

    fn blend(&mut self, whole: Option<ir::Value>, part: ir::Value, taken: u64) -> ir::Value {
        let Some(whole) = whole else { return part };
        let taken = self.word(taken);
        self.intrinsic(Intrinsic::Blend, &[whole, part, taken], self.type_of(whole))
    }

    /// Cranelift's shuffle takes two registers at a time.
    fn shuffle_narrow(
        &mut self,
        start: Option<ir::Value>,
        registers: &[ir::Value],
        lanes: &[Source],
        ty: ir::Type,
    ) -> ir::Value {
        let (mut whole, mut places, rest) = match start {
            Some(start) => (start, vec![ANY_BYTE; NARROW], registers),
            None => (registers[0], self.picks(registers[0], lanes, ty), &registers[1..]),
        };
        let shuffle = |this: &mut Self, sides: [ir::Value; 2], places: Vec<u8>| {
            let places: Vec<u8> =
                (0..).zip(places).map(|(at, place)| if place == ANY_BYTE { at } else { place }).collect();
            let places = this.b.func.dfg.immediates.push(places.into());
            let [first, second] = sides.map(|side| this.cast(side, types::I8X16));
            this.b.ins().shuffle(first, second, places)
        };
        for &register in rest {
            let picks = self.picks(register, lanes, ty).into_iter().zip(places);
            let picks = picks.map(|(pick, place)| if pick == ANY_BYTE { place } else { NARROW as u8 + pick });
            whole = shuffle(self, [whole, register], picks.collect());
            places = vec![ANY_BYTE; NARROW];
        }
        if !is_identity(&places) {
            whole = shuffle(self, [whole; 2], places);
        }
        self.cast(whole, ty)
    }

    /// Applies `instruction` to each register's worth of lanes. It gets the operands and the type of its result.
    pub(super) fn map_registers(
        &mut self,
        operands: &[&Vector],
        result: Scalar,
        mut instruction: impl FnMut(&mut Self, &[ir::Value], ir::Type) -> Option<ir::Value>,
    ) -> Option<Vector> {
        let scalars = operands.iter().map(|operand| operand.scalar).chain([result]);
        let bytes = match (scalars.filter(|&scalar| scalar != MASK).map(lane_bytes).max(), operands[0].lanes[0]) {
            (Some(bytes), _) => bytes,
            (None, Source::Register(mask, _)) => self.type_of(mask).lane_type().bytes() as usize,
            (None, _) => lane_bytes(MASK),
        };
        let mut lanes = Vec::with_capacity(operands[0].lanes.len());
        for range in self.chunks(operands[0].lanes.len(), bytes) {
            let ty = |scalar| register_type(scalar, range.len(), bytes);
            let gather =
                |operand: &&Vector| self.gather(operand.scalar, &operand.lanes[range.clone()], ty(operand.scalar));
            let inputs: SmallVec<[ir::Value; 3]> = operands.iter().map(gather).collect();
            let output = instruction(self, &inputs, ty(result))?;
            debug_assert_eq!(self.type_of(output), ty(result));
            lanes.extend(lanes_of(output, range.len()));
        }
        Some(Vector { scalar: result, lanes: lanes.into() })
    }

    /// The lanes of `yes` that a mask of their size has, and the others of `no`.
    pub(super) fn choose(&mut self, mask: ir::Value, yes: ir::Value, no: ir::Value) -> ir::Value {
        let mask = self.cast(mask, self.type_of(yes));
        self.b.ins().bitselect(mask, yes, no)
    }

    pub(super) fn choose_lanes(&mut self, mask: &Vector, yes: &Vector, no: &Vector) -> Option<Vector> {
        if mask.lanes.iter().all(|lane| matches!(lane, Source::Constant(_))) {
            let side = |at: usize| if mask.lanes[at] == Source::Constant(0) { no.lanes[at] } else { yes.lanes[at] };
            return Some(yes.with((0..mask.lanes.len()).map(side)));
        }
        self.map_registers(&[mask, yes, no], yes.scalar, |this, x, _| Some(this.choose(x[0], x[1], x[2])))
    }
}

fn is_identity(picks: &[u8]) -> bool {
    (0..).zip(picks).all(|(at, &pick)| pick == at || pick == ANY_BYTE)
}
