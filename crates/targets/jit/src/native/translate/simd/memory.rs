//! Loading and storing vectors, whole or under a mask.

use cranelift_codegen::ir::{self, BlockArg, InstBuilder, types};
use mlirs_ir::Op;

use super::lanes::{Source, lane_bytes, lanes_of, register_type};
use super::{MASK, Vector};
use crate::native::Attempt;
use crate::native::layout::Layout;
use crate::native::translate::Translator;
use crate::native::translate::memory::ACCESS;
use crate::native::wide::Intrinsic;

/// Of the lanes that do not fill a register, so many bytes can still move as one integer.
const HALF_REGISTER: usize = 8;

/// The operands of a masked load, store, gather or scatter.
struct MaskedAccess<'l> {
    layout: &'l Layout,
    /// That of the first lane, or one for each.
    pointers: &'l [ir::Value],
    mask: Vector,
    /// What is stored, or what a load gives for the other lanes.
    data: Vector,
    is_load: bool,
}

impl<'a> Translator<'a, '_> {
    pub(super) fn load_vector(&mut self, layout: &Layout, address: ir::Value) -> Attempt<Vector> {
        let parts = layout.parts()?;
        let scalar = parts[0].scalar;
        let mut lanes = Vec::with_capacity(parts.len());
        for (range, ty) in self.register_types(scalar, parts.len()).filter(|_| scalar != MASK) {
            let offset = parts[range.start].offset.bytes as i32;
            if range.len() == ty.lane_count() as usize {
                lanes.extend(lanes_of(self.b.ins().load(ty, ACCESS, address, offset), range.len()));
            } else if range.len() * lane_bytes(scalar) >= HALF_REGISTER && lane_bytes(scalar) < HALF_REGISTER {
                let half = self.b.ins().load(types::F64, ACCESS, address, offset);
                let register = self.b.ins().scalar_to_vector(types::F64X2, half);
                lanes.extend(lanes_of(self.cast(register, ty), HALF_REGISTER / lane_bytes(scalar)));
            }
        }
        for &part in &parts[lanes.len()..] {
            lanes.push(Source::Scalar(self.load_part(part, address)));
        }
        Ok(Vector { scalar, lanes: lanes.into() })
    }

    pub(super) fn store_vector(&mut self, layout: &Layout, vector: &Vector, address: ir::Value) -> Attempt {
        let parts = layout.parts()?;
        let scalar = vector.scalar;
        let mut stored = 0;
        for (range, ty) in self.register_types(scalar, parts.len()).filter(|_| scalar != MASK) {
            let offset = parts[range.start].offset.bytes as i32;
            let lanes = &vector.lanes[range];
            if lanes.len() == ty.lane_count() as usize {
                let register = self.gather(scalar, lanes, ty);
                self.b.ins().store(ACCESS, register, address, offset);
                stored += lanes.len();
            } else if lanes.len() * lane_bytes(scalar) >= HALF_REGISTER && lane_bytes(scalar) < HALF_REGISTER {
                let register = self.gather(scalar, lanes, ty);
                let register = self.cast(register, types::F64X2);
                let half = self.b.ins().extractlane(register, 0);
                self.b.ins().store(ACCESS, half, address, offset);
                stored += HALF_REGISTER / lane_bytes(scalar);
            }
        }
        for (&part, &lane) in parts.iter().zip(vector.lanes.iter()).skip(stored) {
            let value = self.scalar_of(scalar, lane);
            self.store_part(part, value, address);
        }
        Ok(())
    }

    /// It says whether the op's types allow vector instructions.
    pub(super) fn masked_access(&mut self, op: Op<'a>) -> Attempt<bool> {
        let is_load = op.results().len() == 1;
        let value = if is_load { op.result(0) } else { op.operand(0) };
        let operands = op.operands().after(usize::from(!is_load));
        let layout = self.layouts.of(value.ty())?;
        let (Some(pointers), Some(mask)) = (operands.get(0), operands.get(1)) else { return Ok(false) };
        let (Some((scalar, count)), Some(mask)) = (self.simd_shape(&layout), self.vector(mask)?) else {
            return Ok(false);
        };
        let data = match if is_load { operands.get(2) } else { Some(value) } {
            Some(data) => self.vector(data)?.filter(|_| data.ty() == value.ty()),
            None => Some(Vector::repeated(scalar, Source::Constant(0), count)),
        };
        let pointers = self.parts(pointers)?;
        let fits =
            scalar != MASK && mask.scalar == MASK && mask.lanes.len() == count && [1, count].contains(&pointers.len());
        let Some(data) = data.filter(|_| fits) else { return Ok(false) };
        let access = MaskedAccess { layout: &layout, pointers: &pointers, mask, data, is_load };
        let has_instruction = self.unit.has_avx512() || self.unit.is_wide() && lane_bytes(scalar) >= 4;
        let loaded = match access.mask.uniform() {
            Some(Source::Constant(1)) => self.access_all(&access)?,
            _ if has_instruction && pointers.len() == 1 => self.access_by_instruction(&access),
            _ => self.access_by_branches(&access, op)?,
        };
        if is_load {
            self.define_vector(value, loaded)?;
        }
        Ok(true)
    }

    /// These give what is loaded, and anything for a store.
    fn access_all(&mut self, access: &MaskedAccess<'_>) -> Attempt<Vector> {
        let MaskedAccess { layout, pointers, ref data, is_load, .. } = *access;
        let part = layout.parts()?[0];
        match *pointers {
            [start] if is_load => return self.load_vector(layout, start),
            [start] => self.store_vector(layout, data, start)?,
            _ if is_load => return Ok(data.with(pointers.iter().map(|&at| Source::Scalar(self.load_part(part, at))))),
            _ => {
                for (&pointer, &lane) in pointers.iter().zip(data.lanes.iter()) {
                    let value = self.scalar_of(data.scalar, lane);
                    self.store_part(part, value, pointer);
                }
            }
        }
        Ok(data.clone())
    }

    /// A part of a mask as a register. `padding` is in each lane that it does not have.
    fn padded_mask(&mut self, lanes: &[Source], ty: ir::Type, padding: u64) -> ir::Value {
        let mut lanes: Vec<Source> = lanes.iter().map(|lane| lane.or(Source::Constant(0))).collect();
        lanes.resize(ty.lane_count() as usize, Source::Constant(padding));
        self.gather(MASK, &lanes, ty)
    }

    fn access_by_instruction(&mut self, access: &MaskedAccess<'_>) -> Vector {
        let data = &access.data;
        let mut loaded = Vec::new();
        for (range, ty) in self.register_types(data.scalar, data.lanes.len()) {
            let address = self.offset(access.pointers[0], (range.start * lane_bytes(data.scalar)) as u64);
            let mask = self.padded_mask(&access.mask.lanes[range.clone()], ty.as_int(), 0);
            let lanes = &data.lanes[range];
            let given = self.gather(data.scalar, lanes, ty);
            if !access.is_load {
                self.call_intrinsic(Intrinsic::MaskedStore, &[address, mask, given], None);
                continue;
            }
            let mut register = self.intrinsic(Intrinsic::MaskedLoad, &[address, mask], ty);
            if lanes.iter().any(|lane| !matches!(lane, Source::Undefined | Source::Constant(0))) {
                register = self.choose(mask, register, given);
            }
            loaded.extend(lanes_of(register, lanes.len()));
        }
        data.with(loaded)
    }

    /// Most masks are full, so one test often saves a branch for each lane.
    fn access_by_branches(&mut self, access: &MaskedAccess<'_>, op: Op<'a>) -> Attempt<Vector> {
        let (scalar, count) = (access.data.scalar, access.data.lanes.len());
        let mut is_full = self.constant(MASK, 1);
        for range in self.chunks(count, lane_bytes(MASK)) {
            let ty = register_type(MASK, range.len(), lane_bytes(MASK));
            let mask = self.padded_mask(&access.mask.lanes[range], ty, 1);
            let is_set = self.b.ins().vall_true(mask);
            is_full = self.b.ins().band(is_full, is_set);
        }
        let [full, partial, after] = [(); 3].map(|()| self.b.create_block());
        self.b.ins().brif(is_full, full, &[], partial, &[]);
        for block in [partial, full] {
            self.b.switch_to_block(block);
            let loaded = if block == full {
                self.access_all(access)?
            } else {
                let lanes = self.masked_lanes(false, op)?;
                self.vector_of(scalar, &lanes)
            };
            let registers = if access.is_load { self.in_registers(&loaded) } else { Default::default() };
            self.b.ins().jump(after, &registers.into_iter().map(BlockArg::Value).collect::<Vec<_>>());
        }
        let types = self.register_types(scalar, count).filter(|_| access.is_load);
        let registers: Vec<ir::Value> = types.map(|(_, ty)| self.b.append_block_param(after, ty)).collect();
        self.b.switch_to_block(after);
        Ok(self.vector_in(scalar, count, registers.into_iter()))
    }
}
