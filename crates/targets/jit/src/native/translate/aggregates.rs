//! Putting a field or lane in, and taking one out. A large value is worked on in memory, in constant time if it can be.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, types};
use mlirs_ir::{Attribute, Op, Value};
use smallvec::smallvec;

use super::homes::Held;
use super::memory::ACCESS;
use super::{Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::layout::{Field, Layout};
use crate::native::plan::known_integer;

impl<'a> Translator<'a, '_> {
    fn field(&mut self, op: Op<'a>) -> Attempt<Field> {
        let path = op.attribute("position").and_then(Attribute::as_dense_array).ok_or(UNSUPPORTED)?;
        self.layouts.of(op.operand(0).ty())?.nested_field(path.integers())
    }

    pub(super) fn extract_value(&mut self, op: Op<'a>) -> Attempt {
        let field = self.field(op)?;
        match self.held(op.operand(0))? {
            Held::At(start) => {
                let address = self.offset(start, field.offset.bytes);
                self.define_from(op.result(0), address)
            }
            Held::Parts(parts) => {
                self.define(op.result(0), parts[field.first_part as usize..][..field.layout.part_count as usize].into())
            }
        }
    }

    pub(super) fn insert_value(&mut self, op: Op<'a>) -> Attempt {
        let field = self.field(op)?;
        if let Some(start) = self.copy_of_large_container(op)? {
            let address = self.offset(start, field.offset.bytes);
            self.write(op.operand(1), address)?;
            return self.define_in_home(op.result(0));
        }
        let (mut parts, inserted) = (self.parts(op.operand(0))?, self.parts(op.operand(1))?);
        parts[field.first_part as usize..][..inserted.len()].copy_from_slice(&inserted);
        self.define(op.result(0), parts)
    }

    /// If an insertion's result is large: its home, which now holds the first operand.
    fn copy_of_large_container(&mut self, op: Op<'a>) -> Attempt<Option<ir::Value>> {
        if !self.layouts.of(op.result(0).ty())?.is_large() {
            return Ok(None);
        }
        let home = self.home_of_large(op.result(0))?;
        if !self.shares_home(op.operand(0), op.result(0)) {
            self.write(op.operand(0), home)?;
        }
        Ok(Some(home))
    }

    pub(super) fn extract_element(&mut self, op: Op<'a>) -> Attempt {
        let vector = self.layouts.of(op.operand(0).ty())?;
        let lane = match self.held(op.operand(0))? {
            Held::At(start) => match self.find_lane(&vector, start, op.operand(1))? {
                (address, None) => return self.define_from(op.result(0), address),
                (address, Some(bit)) => {
                    let byte = self.b.ins().load(types::I8, ACCESS, address, 0);
                    let shifted = self.b.ins().ushr(byte, bit);
                    self.wrap(shifted, op.result(0).ty().integer_width().unwrap_or(1))
                }
            },
            Held::Parts(lanes) => {
                let mut chosen = lanes[0];
                for (index, lane) in lanes.into_iter().enumerate().skip(1) {
                    chosen = self.choose_if_at(op.operand(1), index, lane, chosen)?;
                }
                chosen
            }
        };
        self.define(op.result(0), smallvec![lane])
    }

    pub(super) fn insert_element(&mut self, op: Op<'a>) -> Attempt {
        let new = self.scalar(op.operand(1))?;
        let Some(start) = self.copy_of_large_container(op)? else {
            let lanes = self.parts(op.operand(0))?.into_iter().enumerate();
            let lanes = lanes.map(|(index, old)| self.choose_if_at(op.operand(2), index, new, old));
            let lanes = lanes.collect::<Attempt<_>>()?;
            return self.define(op.result(0), lanes);
        };
        let vector = self.layouts.of(op.operand(0).ty())?;
        match self.find_lane(&vector, start, op.operand(2))? {
            (address, None) => self.write(op.operand(1), address)?,
            (address, Some(bit)) => {
                let byte = self.b.ins().load(types::I8, ACCESS, address, 0);
                let old = self.b.ins().ushr(byte, bit);
                let change = self.b.ins().bxor(old, new);
                let change = self.wrap(change, op.operand(1).ty().integer_width().unwrap_or(1));
                let change = self.b.ins().ishl(change, bit);
                let byte = self.b.ins().bxor(byte, change);
                self.b.ins().store(ACCESS, byte, address, 0);
            }
        }
        self.define_in_home(op.result(0))
    }

    /// The address of a lane, and its first bit if it is packed. A position outside gives poison, so lane 0 serves.
    pub(super) fn find_lane(
        &mut self,
        vector: &Layout,
        start: ir::Value,
        position: Value<'a>,
    ) -> Attempt<(ir::Value, Option<ir::Value>)> {
        let lane = vector.field(0)?.layout;
        let index = match known_integer(position) {
            Some(index) => self.word(if index < vector.part_count { index } else { 0 }),
            None => {
                let position = self.scalar(position)?;
                let (index, first) = (self.resize(position, types::I64, false), self.word(0));
                let is_inside = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, index, vector.part_count as i64);
                self.b.ins().select(is_inside, index, first)
            }
        };
        let (distance, bit) = if let Some(bits) = lane.packed_bits() {
            let first = self.b.ins().ishl_imm_u(index, i64::from(bits.ilog2()));
            (self.b.ins().ushr_imm_u(first, 3), Some(self.b.ins().band_imm_u(first, 7)))
        } else {
            (self.b.ins().imul_imm_s(index, lane.size as i64), None)
        };
        Ok((self.b.ins().iadd(start, distance), bit))
    }

    /// `yes` if `position` is `index`, and `no` otherwise.
    fn choose_if_at(&mut self, position: Value<'a>, index: usize, yes: ir::Value, no: ir::Value) -> Attempt<ir::Value> {
        if let Some(position) = known_integer(position) {
            return Ok(if position == index as u64 { yes } else { no });
        }
        let position = self.scalar(position)?;
        let position = self.resize(position, types::I64, false);
        let is_here = self.b.ins().icmp_imm_u(IntCC::Equal, position, index as i64);
        Ok(self.b.ins().select(is_here, yes, no))
    }
}
