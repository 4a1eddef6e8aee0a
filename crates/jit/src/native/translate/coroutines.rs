//! Coroutines as state machines.
//!
//! The function is translated twice. The entry function runs up to the first suspension. The resume function switches
//! on the state in the frame, reloads what is live there, and goes on from that suspension.
//!
//! Another thread may resume the coroutine as soon as its handle is given away, which is before `coro.suspend`. So a
//! value is saved where it is defined, and the state at `coro.save`; suspending itself does not touch the frame.

use cranelift_codegen::ir::{self, AbiParam, InstBuilder, Signature, types};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::Switch;
use mlirs_ir::{Op, Result, Value};
use smallvec::smallvec;

use super::frame::{self, DESTROY_OFFSET, Frame, HEADER_SIZE, RESUME_OFFSET, Suspension};
use super::memory::ACCESS;
use super::plan::known_integer;
use super::values::Binding;
use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::backend::Target;
use crate::native::layout::Scalar;

/// What `coro.suspend` gives on the way out, and on the way back in.
const SUSPENDED: u128 = u128::MAX;
const RESUMED: u128 = 0;

fn resume_signature() -> Signature {
    let mut signature = Signature::new(CallConv::SystemV);
    signature.params.push(AbiParam::new(types::I64));
    signature
}

impl<'a, 'b> Translator<'a, 'b> {
    fn planned_frame(&self) -> Attempt<&'b Frame<'a>> {
        Ok(self.plan.frame.as_ref().ok_or("is in a function that has no 'llvm.intr.coro.begin'")?)
    }

    pub(super) fn in_frame(&mut self, offset: u64) -> Attempt<ir::Value> {
        let frame = self.frame.ok_or("needs the coroutine's frame before 'llvm.intr.coro.begin'")?;
        Ok(self.offset(frame, offset))
    }

    pub(super) fn declare_variables(&mut self) -> Result {
        for &value in self.plan.frame.iter().flat_map(|frame| &frame.variables) {
            let error = |why| value.defining_op().unwrap_or(*self.plan.function).error(why);
            let layout = self.layouts.of(value.ty()).map_err(error)?;
            let parts = layout.parts().map_err(error)?.iter();
            let variables = parts.map(|part| self.b.declare_var(part.scalar.machine_type()));
            self.bindings[value.slot()] = Binding::Variables(variables.collect());
        }
        Ok(())
    }

    /// Does nothing before the frame exists: `coro.begin` saves what came before it.
    pub(super) fn save_in_frame(&mut self, value: Value<'a>, parts: &[ir::Value]) -> Attempt {
        let (Some(_), Some(&offset)) = (self.frame, self.planned_frame()?.saved.get(&value)) else { return Ok(()) };
        let (layout, address) = (self.layouts.of(value.ty())?, self.in_frame(offset)?);
        self.store(&layout, parts, address)
    }

    /// Starts the resume function.
    pub(super) fn resume(&mut self, start: ir::Block) -> Result {
        let Some(frame) = &self.plan.frame else { return Ok(()) };
        self.b.func.signature = resume_signature();
        let handle = self.b.append_block_param(start, types::I64);
        self.frame = Some(handle);
        self.bindings[frame.begin.result(0).slot()] = Binding::InFrame(0);
        self.place_allocas();
        let state = self.b.ins().load(types::I32, ACCESS, handle, frame.state as i32);
        let (mut table, corrupt) = (Switch::new(), self.b.create_block());
        let entries: Vec<_> = frame.suspensions.iter().map(|_| self.b.create_block()).collect();
        (0..).zip(&entries).for_each(|(state, &entry)| table.set_entry(state, entry));
        table.emit(&mut self.b, state, corrupt);
        self.b.switch_to_block(corrupt);
        self.trap();
        for (suspension, entry) in frame.suspensions.iter().zip(entries) {
            self.b.switch_to_block(entry);
            self.reload(frame, suspension).map_err(|why| suspension.op.error(why))?;
            self.ops(suspension.op.next())?;
        }
        Ok(())
    }

    fn reload(&mut self, frame: &Frame<'a>, suspension: &Suspension<'a>) -> Attempt {
        for value in &suspension.live {
            let (layout, address) = (self.layouts.of(value.ty())?, self.in_frame(frame.saved[value])?);
            let parts = self.load(&layout, address)?;
            if let Binding::Variables(variables) = &self.bindings[value.slot()] {
                variables.iter().zip(parts).for_each(|(&variable, part)| self.b.def_var(variable, part));
            }
        }
        let resumed = self.number_like(suspension.op, RESUMED)?;
        self.define(suspension.op.result(0), resumed)
    }

    /// A constant of the type of the op's result.
    fn number_like(&mut self, op: Op<'a>, bits: u128) -> Attempt<Parts> {
        let width = op.result(0).ty().integer_width().filter(|width| (1..=128).contains(width));
        Ok(smallvec![self.constant(Scalar::Int(width.ok_or("must give an integer")?), bits)])
    }

    pub(super) fn coroutine_op(&mut self, name: &str, op: Op<'a>) -> Attempt {
        let result = match name {
            "id" => Parts::new(),
            "begin" => return self.begin(op),
            "size" => self.number_like(op, self.planned_frame()?.size.into())?,
            "align" => self.number_like(op, self.planned_frame()?.alignment.into())?,
            "save" => {
                op.result(0)
                    .users()
                    .filter(|&user| frame::is_suspend(user))
                    .try_for_each(|user| self.set_state(user))?;
                Parts::new()
            }
            "suspend" => {
                let save = op.operand(0).defining_op();
                if save.is_none_or(|save| save.name().as_str() != "llvm.intr.coro.save") {
                    self.set_state(op)?;
                }
                self.number_like(op, SUSPENDED)?
            }
            "end" => self.number_like(op, (self.role == super::Role::Resume).into())?,
            "free" => {
                self.planned_frame()?;
                self.free_allocas(None)?;
                self.parts(op.operand(1))?
            }
            "resume" => {
                let handle = self.scalar(op.operand(0))?;
                let resume = self.b.ins().load(types::I64, ACCESS, handle, RESUME_OFFSET);
                self.call_pointer(resume, &[handle], None);
                return Ok(());
            }
            "promise" => {
                let alignment = known_integer(op.operand(1)).ok_or("needs a constant alignment")?;
                let (distance, from) = (HEADER_SIZE.next_multiple_of(alignment.max(1)), self.scalar(op.operand(0))?);
                let (promise, handle) = (self.offset(from, distance), self.offset(from, distance.wrapping_neg()));
                let Lane { value: is_from_promise, .. } = self.lane(op.operand(2))?;
                smallvec![self.b.ins().select(is_from_promise, handle, promise)]
            }
            _ => return Err(UNSUPPORTED.into()),
        };
        self.define(op.result(0), result)
    }

    fn begin(&mut self, op: Op<'a>) -> Attempt {
        let (frame, handle) = (self.planned_frame()?, self.scalar(op.operand(1))?);
        if self.layouts.of(op.result(0).ty())?.ty != op.operand(1).ty() {
            return Err("must give a pointer".into());
        }
        self.frame = Some(handle);
        self.bindings[op.result(0).slot()] = Binding::InFrame(0);
        let resume = self.import(Target::Resume(self.plan.index), resume_signature());
        let (resume, null) = (self.b.ins().func_addr(types::I64, resume), self.word(0));
        self.b.ins().store(ACCESS, resume, handle, RESUME_OFFSET);
        self.b.ins().store(ACCESS, null, handle, DESTROY_OFFSET);
        if self.plan.has_heap_allocas {
            self.b.ins().store(ACCESS, null, handle, frame.alloca_list as i32);
        }
        let entry = self.plan.blocks[0];
        let earlier = entry.arguments().chain(entry.ops().take_while(|&earlier| earlier != op).flat_map(Op::results));
        for value in earlier.filter(|value| frame.saved.contains_key(value)) {
            let parts = self.parts(value)?;
            self.save_in_frame(value, &parts)?;
        }
        Ok(())
    }

    fn set_state(&mut self, suspend: Op<'a>) -> Attempt {
        let (frame, handle) = (self.planned_frame()?, self.in_frame(0)?);
        let state = self.constant(Scalar::Int(32), frame.states[&suspend] as u128);
        self.b.ins().store(ACCESS, state, handle, frame.state as i32);
        if known_integer(suspend.operand(1)) == Some(1) {
            let finished = self.word(0);
            self.b.ins().store(ACCESS, finished, handle, RESUME_OFFSET);
        }
        Ok(())
    }
}
