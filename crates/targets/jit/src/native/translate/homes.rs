//! Where each value is: in registers, in its home, or computed anew at each use.

use cranelift_codegen::ir;
use mlirs_ir::Value;
use smallvec::{SmallVec, smallvec};

use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::layout::Layout;
use crate::native::plan::{self, Role};

pub(super) enum Held {
    Parts(Parts),
    /// In memory, at this address.
    At(ir::Value),
}

impl<'a> Translator<'a, '_> {
    pub(super) fn in_area(&mut self, offset: u64) -> ir::Value {
        let area = &self.body.area;
        let start = self.area.unwrap_or_else(|| {
            let slot = self.area_slot.unwrap_or_else(|| self.stack_slot(area.size, area.alignment));
            self.area_slot = Some(slot);
            self.stack_address(slot, area.alignment)
        });
        self.offset(start, offset)
    }

    pub(super) fn in_frame(&mut self, offset: u64) -> Attempt<ir::Value> {
        let frame = self.frame.ok_or("needs the coroutine's frame before 'llvm.intr.coro.begin'")?;
        Ok(self.offset(frame, offset))
    }

    /// The value of a fixed alloca, or of `coro.begin`.
    pub(super) fn fixed_address(&mut self, value: Value<'a>) -> Attempt<Option<ir::Value>> {
        if let Some(&(slot, alignment)) = self.alloca_slots.get(&value) {
            return Ok(Some(self.stack_address(slot, alignment)));
        }
        if let Some(&offset) = self.body.area.allocas.get(&value) {
            return Ok(Some(self.in_area(offset)));
        }
        let offset = self.planned_frame.and_then(|frame| frame.allocas.get(&value));
        offset.map(|&offset| self.in_frame(offset)).transpose()
    }

    pub(super) fn held(&mut self, value: Value<'a>) -> Attempt<Held> {
        let is_here = match self.registers.get(&(self.head, value)) {
            Some(Some(parts)) => return Ok(Held::Parts(parts.clone())),
            found => found.is_some(),
        };
        if let Some(parts) = self.unpacked(value) {
            return Ok(Held::Parts(parts));
        }
        if let Some(op) = plan::constant_op(value) {
            return self.constant_op(op);
        }
        if let Some(address) = self.fixed_address(value)? {
            return Ok(Held::Parts(smallvec![address]));
        }
        let area = &self.body.area;
        if self.body.role == Role::Resume
            && !is_here
            && !area.restored.contains(&value)
            && let Some(&offset) = self.planned_frame.and_then(|frame| frame.saved.get(&value))
        {
            return self.in_frame(offset).map(Held::At);
        }
        let offset = area.homes.get(&value).ok_or("uses a value that is not available where the coroutine resumes")?;
        Ok(Held::At(self.in_area(*offset)))
    }

    pub(super) fn parts(&mut self, value: Value<'a>) -> Attempt<Parts> {
        match self.held(value)? {
            Held::Parts(parts) => Ok(parts),
            Held::At(address) => {
                let layout = self.layouts.of(value.ty())?;
                self.load(&layout, address)
            }
        }
    }

    pub(super) fn lanes(&mut self, value: Value<'a>) -> Attempt<SmallVec<[Lane; 2]>> {
        let (layout, parts) = (self.layouts.of(value.ty())?, self.parts(value)?);
        Ok(parts.into_iter().zip(layout.parts()?).map(|(value, part)| Lane { value, scalar: part.scalar }).collect())
    }

    pub(super) fn lane(&mut self, value: Value<'a>) -> Attempt<Lane> {
        match self.lanes(value)?[..] {
            [lane] => Ok(lane),
            _ => Err(format!("{UNSUPPORTED} for type '{}'", value.ty())),
        }
    }

    pub(super) fn scalar(&mut self, value: Value<'a>) -> Attempt<ir::Value> {
        Ok(self.lane(value)?.value)
    }

    /// Reads a value from its home for the whole region, of which this is the head.
    pub(super) fn reload(&mut self, value: Value<'a>) -> Attempt {
        if !self.layouts.of(value.ty())?.is_large() && !self.reload_vector(value)? {
            let parts = self.parts(value)?;
            self.registers.insert((self.head, value), Some(parts));
        }
        Ok(())
    }

    /// Stores a value at an address.
    pub(super) fn write(&mut self, value: Value<'a>, address: ir::Value) -> Attempt {
        let layout = self.layouts.of(value.ty())?;
        if self.write_vector(value, &layout, address)? {
            return Ok(());
        }
        let held = self.held(value)?;
        self.write_held(&layout, held, address)
    }

    pub(super) fn write_held(&mut self, layout: &Layout, held: Held, address: ir::Value) -> Attempt {
        match held {
            Held::Parts(parts) => return self.store(layout, &parts, address),
            Held::At(source) if layout.is_large() => self.copy(address, source, layout.stored_size()),
            Held::At(source) => {
                let parts = self.load(layout, source)?;
                self.store(layout, &parts, address)?;
            }
        }
        Ok(())
    }

    /// Many intrinsics verify with any result type, so this is where a wrong one is caught.
    pub(super) fn define(&mut self, value: Value<'a>, parts: Parts) -> Attempt {
        let layout = self.layouts.of(value.ty())?;
        let expected = layout.parts()?.iter().map(|part| part.scalar.machine_type());
        if !expected.eq(parts.iter().map(|&part| self.type_of(part))) {
            return Err(format!("{UNSUPPORTED} with a result of type '{}'", value.ty()));
        }
        if let Some(&offset) = self.body.area.homes.get(&value) {
            let address = self.in_area(offset);
            self.store(&layout, &parts, address)?;
        }
        self.registers.insert((self.head, value), (!layout.is_large()).then_some(parts));
        self.save_in_frame(value)
    }

    /// Defines a value as what is at an address now.
    pub(super) fn define_from(&mut self, value: Value<'a>, address: ir::Value) -> Attempt {
        if self.define_vector_from(value, address)? {
            return Ok(());
        }
        let layout = self.layouts.of(value.ty())?;
        if !layout.is_large() {
            let parts = self.load(&layout, address)?;
            return self.define(value, parts);
        }
        let home = self.home_of_large(value)?;
        self.copy(home, address, layout.stored_size());
        self.define_in_home(value)
    }

    /// Where to build a large value.
    pub(super) fn home_of_large(&mut self, value: Value<'a>) -> Attempt<ir::Value> {
        let &offset = self.body.area.homes.get(&value).ok_or(UNSUPPORTED)?;
        Ok(self.in_area(offset))
    }

    /// Defines a large value as what has been put in its home.
    pub(super) fn define_in_home(&mut self, value: Value<'a>) -> Attempt {
        self.registers.insert((self.head, value), None);
        self.save_in_frame(value)
    }

    /// Whether a large operand is already in the home of the result.
    pub(super) fn shares_home(&self, operand: Value<'a>, result: Value<'a>) -> bool {
        let homes = &self.body.area.homes;
        let is_in_area = self.body.role == Role::Entry || self.registers.contains_key(&(self.head, operand));
        is_in_area && homes.get(&operand) == homes.get(&result)
    }

    /// Does nothing before the frame exists, since `coro.begin` saves what came before it, or on the way out.
    pub(super) fn save_in_frame(&mut self, value: Value<'a>) -> Attempt {
        match self.planned_frame.and_then(|frame| frame.saved.get(&value)) {
            Some(&offset) if self.frame.is_some() && !self.is_suspending => {
                let address = self.in_frame(offset)?;
                self.write(value, address)
            }
            _ => Ok(()),
        }
    }
}
