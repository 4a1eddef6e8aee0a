//! Constants, stack slots, and the ops that only rearrange scalars.

use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self, InstBuilder, StackSlotData, StackSlotKind, types};
use mlirs_dialects_llvm::llvm::{AddressOfOp, ConstantOp};
use mlirs_ir::{Op, Value};
use smallvec::{SmallVec, smallvec};

use super::homes::Held;
use super::{Parts, Translator};
use crate::native::abi::STACK_ALIGNMENT;
use crate::native::layout::{Layout, Part, Scalar};
use crate::native::runtime::{address, thread_copy};
use crate::native::symbols::Place;
use crate::native::{Attempt, constants, initializer};

const MAX_CONSTANT_SIZE: u64 = 1 << 27;

impl<'a> Translator<'a, '_> {
    pub(super) fn type_of(&self, value: ir::Value) -> ir::Type {
        self.b.func.dfg.value_type(value)
    }

    pub(super) fn constant(&mut self, scalar: Scalar, bits: u128) -> ir::Value {
        let bits = bits & constants::mask(scalar.bits());
        match scalar.machine_type() {
            types::F32 => self.b.ins().f32const(Ieee32::with_bits(bits as u32)),
            types::F64 => self.b.ins().f64const(Ieee64::with_bits(bits as u64)),
            types::I128 => {
                let (low, high) = (self.word(bits as u64), self.word((bits >> 64) as u64));
                self.b.ins().iconcat(low, high)
            }
            ty => self.b.ins().iconst(ty, bits as i64),
        }
    }

    pub(super) fn word(&mut self, bits: u64) -> ir::Value {
        self.b.ins().iconst(types::I64, bits as i64)
    }

    pub(super) fn zeros(&mut self, like: Value<'a>) -> Attempt<Parts> {
        Ok(self.layouts.of(like.ty())?.parts()?.iter().map(|part| self.constant(part.scalar, 0)).collect())
    }

    pub(super) fn constant_op(&mut self, op: Op<'a>) -> Attempt<Held> {
        let layout = self.layouts.of(op.result(0).ty())?;
        if layout.is_large() {
            return self.table(op, &layout).map(Held::At);
        }
        let parts = layout.parts()?;
        let mut bytes: SmallVec<[u8; 16]> = smallvec![0; layout.size as usize];
        if let Some(constant) = op.downcast::<ConstantOp>() {
            constants::write(constant.value(), &layout, self.symbols, &mut bytes)?;
        } else if let Some(symbol) = op.downcast::<AddressOfOp>()
            && let (Place::ThreadLocal(offset), _) = self.symbols.get(symbol.global_name())?
            && let Some(block) = self.symbols.thread_locals
        {
            let arguments = block.arguments().map(|number| self.word(number as u64));
            let copy = self.helper(address!(thread_copy), &arguments, types::I64);
            return Ok(Held::Parts(smallvec![self.offset(copy, offset as u64)]));
        } else if let Some(address) = initializer::constant_address(op, self.symbols, self.layouts) {
            bytes.copy_from_slice(&address?.to_le_bytes());
        }
        let bits = |part: &Part| constants::get(&bytes, part.offset, part.scalar.bits());
        Ok(Held::Parts(parts.iter().map(|part| self.constant(part.scalar, bits(part))).collect()))
    }

    /// The address of a large constant.
    fn table(&mut self, op: Op<'a>, layout: &Layout) -> Attempt<ir::Value> {
        let value = op.downcast::<ConstantOp>().map(ConstantOp::value);
        let key = (layout.ty, value);
        if !self.tables.contains_key(&key) {
            if layout.size > MAX_CONSTANT_SIZE {
                return Err(format!("is larger than the limit of {MAX_CONSTANT_SIZE} bytes"));
            }
            let mut bytes = vec![0; layout.size as usize];
            value.map_or(Ok(()), |value| constants::write(value, layout, self.symbols, &mut bytes))?;
            self.tables.insert(key, bytes);
        }
        let address = self.tables[&key].as_ptr().expose_provenance();
        Ok(self.word(address as u64))
    }

    pub(super) fn stack_slot(&mut self, size: u64, alignment: u64) -> ir::StackSlot {
        let size = size + alignment.saturating_sub(STACK_ALIGNMENT);
        let shift = alignment.min(STACK_ALIGNMENT).ilog2() as u8;
        self.b.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size as u32, shift))
    }

    pub(super) fn stack_address(&mut self, slot: ir::StackSlot, alignment: u64) -> ir::Value {
        let start = self.b.ins().stack_addr(types::I64, slot, 0);
        if alignment <= STACK_ALIGNMENT {
            return start;
        }
        let beyond = self.offset(start, alignment - STACK_ALIGNMENT);
        self.b.ins().band_imm_s(beyond, -(alignment as i64))
    }

    /// The address of scratch memory.
    pub(super) fn temporary(&mut self, size: u64) -> ir::Value {
        let slot = self.stack_slot(size.max(STACK_ALIGNMENT), STACK_ALIGNMENT);
        self.stack_address(slot, STACK_ALIGNMENT)
    }

    pub(super) fn offset(&mut self, address: ir::Value, bytes: u64) -> ir::Value {
        if bytes == 0 { address } else { self.b.ins().iadd_imm_s(address, bytes as i64) }
    }

    pub(super) fn select(&mut self, op: Op<'a>) -> Attempt {
        let conditions = self.parts(op.operand(0))?;
        if let [condition] = conditions[..]
            && self.layouts.of(op.result(0).ty())?.is_large()
            && let (Held::At(yes), Held::At(no)) = (self.held(op.operand(1))?, self.held(op.operand(2))?)
        {
            let chosen = self.b.ins().select(condition, yes, no);
            return self.define_from(op.result(0), chosen);
        }
        let choices = self.parts(op.operand(1))?.into_iter().zip(self.parts(op.operand(2))?);
        let choices = choices.zip(conditions.into_iter().cycle());
        let parts = choices.map(|((yes, no), condition)| self.b.ins().select(condition, yes, no)).collect();
        self.define(op.result(0), parts)
    }

    /// An op that gives its first operand.
    pub(super) fn pass_through(&mut self, op: Op<'a>) -> Attempt {
        if op.operand(0).ty() == op.result(0).ty()
            && self.layouts.of(op.result(0).ty())?.is_large()
            && let Held::At(address) = self.held(op.operand(0))?
        {
            return self.define_from(op.result(0), address);
        }
        let parts = self.parts(op.operand(0))?;
        self.define(op.result(0), parts)
    }

    pub(super) fn bitcast(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let (from, to) = (self.layouts.of(op.operand(0).ty())?, self.layouts.of(op.result(0).ty())?);
        let (sources, targets, parts) = (from.parts()?, to.parts()?, self.parts(op.operand(0))?);
        let bits = |parts: &[Part]| parts.iter().map(|part| part.scalar.bits()).sum::<u32>();
        if bits(sources) != bits(targets) {
            return Err(format!("casts between '{}' and '{}', whose sizes differ", from.ty, to.ty));
        }
        if sources.len() == targets.len() {
            let lanes = parts.into_iter().zip(targets);
            return Ok(lanes.map(|(part, target)| self.reinterpret(part, target.scalar.machine_type())).collect());
        }
        let scratch = self.temporary(from.size.max(to.size));
        self.store(&from, &parts, scratch)?;
        self.load(&to, scratch)
    }

    /// The same bits as another machine type of the same size.
    pub(super) fn reinterpret(&mut self, value: ir::Value, ty: ir::Type) -> ir::Value {
        if self.type_of(value) == ty { value } else { self.b.ins().bitcast(ty, ir::MemFlagsData::new(), value) }
    }
}
