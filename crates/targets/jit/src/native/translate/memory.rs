//! Loads, stores, addresses and allocas.

use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData, types};
use mlirs_dialects_llvm::llvm::{AllocaOp, AtomicOrdering, GEPIndex, GEPOp, LoadOp, StoreOp};
use mlirs_ir::{Attribute, Op};
use smallvec::smallvec;

use super::{Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::layout::{self, Layout, Part, Scalar, Step};
use crate::native::plan::known_integer;
use crate::native::runtime::{address, allocas};

/// A bad address is undefined behaviour, so an access need not be kept for its fault.
pub(super) const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();
/// A longer copy or fill calls the C library.
const MAX_INLINE_BYTES: u64 = 64;

/// Covers `size` bytes with integers of at most 64 bits: each one's offset and type.
fn chunks(size: u64) -> impl Iterator<Item = (i32, ir::Type)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let ty = [types::I64, types::I32, types::I16, types::I8]
            .into_iter()
            .find(|ty| offset + u64::from(ty.bytes()) <= size)?;
        offset += u64::from(ty.bytes());
        Some((offset as i32 - ty.bytes() as i32, ty))
    })
}

impl<'a> Translator<'a, '_> {
    pub(super) fn load_op(&mut self, op: Op<'a>) -> Attempt {
        let load = op.downcast::<LoadOp>().ok_or(UNSUPPORTED)?;
        let (layout, mut address) = (self.layouts.of(load.res().ty())?, self.scalar(load.addr())?);
        if let Some(scalar) = indivisible(&layout, load.ordering(), load.volatile(), load.alignment())? {
            let value = self.atomic_load(scalar, address);
            return self.define(load.res(), smallvec![value]);
        }
        if load.volatile() {
            let copy = self.temporary(layout.size);
            self.copy_by_call(copy, address, layout.stored_size());
            address = copy;
        }
        self.define_from(load.res(), address)
    }

    pub(super) fn store_op(&mut self, op: Op<'a>) -> Attempt {
        let store = op.downcast::<StoreOp>().ok_or(UNSUPPORTED)?;
        let (layout, address) = (self.layouts.of(store.value().ty())?, self.scalar(store.addr())?);
        if let Some(scalar) = indivisible(&layout, store.ordering(), store.volatile(), store.alignment())? {
            let value = self.scalar(store.value())?;
            let bits = self.reinterpret(value, scalar.machine_type().as_int());
            self.b.ins().atomic_store(ACCESS, bits, address);
        } else if store.volatile() {
            let copy = self.temporary(layout.size);
            self.write(store.value(), copy)?;
            self.copy_by_call(address, copy, layout.stored_size());
        } else {
            self.write(store.value(), address)?;
        }
        Ok(())
    }

    pub(super) fn load(&mut self, layout: &Layout, address: ir::Value) -> Attempt<Parts> {
        Ok(layout.parts()?.iter().map(|&part| self.load_part(part, address)).collect())
    }

    pub(super) fn store(&mut self, layout: &Layout, values: &[ir::Value], address: ir::Value) -> Attempt {
        layout.parts()?.iter().zip(values).for_each(|(&part, &value)| self.store_part(part, value, address));
        Ok(())
    }

    pub(super) fn load_part(&mut self, Part { offset, scalar }: Part, address: ir::Value) -> ir::Value {
        let (ty, size, at) = (scalar.machine_type(), scalar.bits().div_ceil(8), offset.bytes as i32);
        let mut value;
        if size == ty.bytes() {
            value = self.b.ins().load(ty, ACCESS, address, at);
        } else {
            value = self.constant(scalar, 0);
            for (start, chunk) in chunks(size.into()) {
                let chunk = self.b.ins().load(chunk, ACCESS, address, at + start);
                let chunk = self.resize(chunk, ty, false);
                let chunk = self.b.ins().ishl_imm_u(chunk, i64::from(start) * 8);
                value = self.b.ins().bor(value, chunk);
            }
        }
        if offset.bit > 0 {
            value = self.b.ins().ushr_imm_u(value, i64::from(offset.bit));
        }
        self.wrap(value, scalar.bits())
    }

    /// Lanes that share a byte must be stored in order.
    pub(super) fn store_part(&mut self, Part { offset, scalar }: Part, mut value: ir::Value, address: ir::Value) {
        let (size, at) = (scalar.bits().div_ceil(8), offset.bytes as i32);
        if offset.bit > 0 {
            let earlier = self.b.ins().load(types::I8, ACCESS, address, at);
            let bit = self.b.ins().ishl_imm_u(value, i64::from(offset.bit));
            value = self.b.ins().bor(earlier, bit);
        }
        if size == scalar.machine_type().bytes() {
            self.b.ins().store(ACCESS, value, address, at);
            return;
        }
        for (start, chunk) in chunks(size.into()) {
            let rest = self.b.ins().ushr_imm_u(value, i64::from(start) * 8);
            let chunk = self.resize(rest, chunk, false);
            self.b.ins().store(ACCESS, chunk, address, at + start);
        }
    }

    pub(super) fn element_address(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let gep = op.downcast::<GEPOp>().ok_or(UNSUPPORTED)?;
        let count = self.layouts.of(op.result(0).ty())?.parts()?.len();
        let mut addresses: Parts = self.parts(gep.base())?.into_iter().cycle().take(count).collect();
        let (mut layout, mut fixed) = (self.layouts.of(gep.elem_type())?, 0u64);
        for (position, index) in gep.indices().enumerate() {
            let constant = if let GEPIndex::Constant(index) = index { Some(i64::from(index)) } else { None };
            let step;
            (layout, step) =
                if position == 0 { (layout.clone(), Step::Stride(layout.size)) } else { layout.step(constant)? };
            match (step, index) {
                (Step::Fixed(offset), _) => fixed = fixed.wrapping_add(offset),
                (Step::Stride(stride), GEPIndex::Constant(index)) => {
                    fixed = fixed.wrapping_add(stride.wrapping_mul(index as u64));
                }
                (Step::Stride(stride), GEPIndex::Value(index)) => {
                    for (address, index) in addresses.iter_mut().zip(self.lanes(index)?.into_iter().cycle()) {
                        let index = self.convert_integer(index, 64, true)?;
                        let distance = match stride {
                            1 => index,
                            _ if stride.is_power_of_two() => self.b.ins().ishl_imm_u(index, i64::from(stride.ilog2())),
                            _ => self.b.ins().imul_imm_s(index, stride as i64),
                        };
                        *address = self.b.ins().iadd(*address, distance);
                    }
                }
            }
        }
        Ok(addresses.into_iter().map(|address| self.offset(address, fixed)).collect())
    }

    /// Gives stack slots to the fixed allocas that have no other place, and starts the list of the others.
    pub(super) fn place_allocas(&mut self) {
        if self.planned_frame.is_some() {
            return;
        }
        if self.body.area.allocas.is_empty() {
            for alloca in &self.outline.fixed_allocas {
                let slot = self.stack_slot(alloca.size, alloca.alignment);
                self.alloca_slots.insert(alloca.address, (slot, alloca.alignment));
            }
        }
        if self.outline.has_heap_allocas {
            let (list, empty) = (self.in_area(self.body.area.alloca_list), self.word(0));
            self.b.ins().store(ACCESS, empty, list, 0);
        }
    }

    pub(super) fn alloca_list(&mut self) -> Attempt<Option<ir::Value>> {
        match self.planned_frame {
            _ if !self.outline.has_heap_allocas => Ok(None),
            Some(frame) => self.in_frame(frame.alloca_list).map(Some),
            None => Ok(Some(self.in_area(self.body.area.alloca_list))),
        }
    }

    pub(super) fn alloca(&mut self, op: Op<'a>) -> Attempt {
        let address = op.result(0);
        if self.alloca_slots.contains_key(&address)
            || self.body.area.allocas.contains_key(&address)
            || self.planned_frame.is_some_and(|frame| frame.allocas.contains_key(&address))
        {
            return Ok(());
        }
        let alloca = op.downcast::<AllocaOp>().ok_or(UNSUPPORTED)?;
        let element = self.layouts.of(alloca.elem_type())?;
        let (list, count) = (self.alloca_list()?.ok_or(UNSUPPORTED)?, self.lane(alloca.array_size())?);
        let count = self.convert_integer(count, 64, false)?;
        let (size, alignment) = (self.word(element.size), self.word(layout::alignment(alloca.alignment(), &element)?));
        let is_registered = self.symbols.unwinds_allocas && self.planned_frame.is_none();
        let push = if is_registered { address!(allocas::push::<true>) } else { address!(allocas::push::<false>) };
        let memory = self.helper(push, &[list, count, size, alignment], types::I64);
        self.define(op.result(0), smallvec![memory])
    }

    pub(super) fn save_stack(&mut self) -> Attempt<Parts> {
        Ok(smallvec![match self.alloca_list()? {
            Some(list) => self.b.ins().load(types::I64, ACCESS, list, 0),
            None => self.word(0),
        }])
    }

    pub(super) fn restore_stack(&mut self, op: Op<'a>) -> Attempt {
        let keep = self.scalar(op.operand(0))?;
        self.free_allocas(Some(keep))
    }

    /// Frees the heap allocas that are newer than `keep`, or all.
    pub(super) fn free_allocas(&mut self, keep: Option<ir::Value>) -> Attempt {
        if let Some(list) = self.alloca_list()? {
            let keep = keep.unwrap_or_else(|| self.word(0));
            self.call_c(address!(allocas::pop), &[list, keep], None);
        }
        Ok(())
    }

    /// `memcpy`, `memmove` and `memset`.
    pub(super) fn bulk_memory(&mut self, op: Op<'a>, is_fill: bool) -> Attempt {
        let (target, source) = (self.scalar(op.operand(0))?, self.scalar(op.operand(1))?);
        let (known, length) = match op.operands().get(2) {
            Some(length) => (known_integer(length), Some(length)),
            None => (op.attribute("len").and_then(Attribute::as_u64), None),
        };
        let is_volatile = op.attribute("isVolatile").and_then(Attribute::as_bool) == Some(true);
        match known.filter(|_| !is_volatile) {
            Some(size @ ..=MAX_INLINE_BYTES) if is_fill => self.fill(target, source, size),
            Some(size @ ..=MAX_INLINE_BYTES) => self.copy(target, source, size),
            _ => {
                let length = match known {
                    Some(size) => self.word(size),
                    None => {
                        self.lane(length.ok_or(UNSUPPORTED)?).and_then(|lane| self.convert_integer(lane, 64, false))?
                    }
                };
                let source = self.resize(source, types::I64, false);
                let function = if is_fill { address!(libc::memset) } else { address!(libc::memmove) };
                self.call_c(function, &[target, source, length], None);
            }
        }
        Ok(())
    }

    /// Reads all before it writes any, so the two may overlap.
    pub(super) fn copy(&mut self, target: ir::Value, source: ir::Value, size: u64) {
        if size > MAX_INLINE_BYTES {
            return self.copy_by_call(target, source, size);
        }
        let values: Vec<_> = chunks(size).map(|(at, ty)| (at, self.b.ins().load(ty, ACCESS, source, at))).collect();
        for (at, value) in values {
            self.b.ins().store(ACCESS, value, target, at);
        }
    }

    /// Cranelift never merges or drops a call, so this also serves for a volatile access.
    fn copy_by_call(&mut self, target: ir::Value, source: ir::Value, size: u64) {
        let size = self.word(size);
        self.call_c(address!(libc::memmove), &[target, source, size], None);
    }

    fn fill(&mut self, target: ir::Value, byte: ir::Value, size: u64) {
        let byte = self.resize(byte, types::I64, false);
        let pattern = self.b.ins().imul_imm_s(byte, 0x0101_0101_0101_0101);
        for (at, ty) in chunks(size) {
            let value = self.resize(pattern, ty, false);
            self.b.ins().store(ACCESS, value, target, at);
        }
    }
}

/// The scalar of an access that is to be one atomic instruction.
///
/// Cranelift has no volatile access, but it never merges or drops an atomic one.
fn indivisible(
    layout: &Layout,
    ordering: AtomicOrdering,
    is_volatile: bool,
    alignment: Option<i64>,
) -> Attempt<Option<Scalar>> {
    let is_atomic = ordering != AtomicOrdering::NotAtomic;
    if !is_atomic && !is_volatile {
        return Ok(None);
    }
    let scalar = if layout.part_count == 1 { Some(layout.parts()?[0].scalar) } else { None };
    let scalar = scalar.filter(|scalar| scalar.bits() == scalar.machine_type().bits());
    if !is_atomic {
        // The instruction for 128 bits needs an alignment that a volatile access may lack.
        return Ok(scalar.filter(|scalar| scalar.bits() <= 64));
    }
    let scalar = scalar.ok_or_else(|| format!("{UNSUPPORTED} for type '{}'", layout.ty))?;
    super::atomics::check_alignment(scalar, alignment)?;
    Ok(Some(scalar))
}
