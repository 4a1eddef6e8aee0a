//! Coroutines as state machines.
//!
//! The function is translated twice. The entry function runs up to the first suspension. The resume function switches
//! on the state in the frame, and goes on from that suspension.
//!
//! Another thread may resume the coroutine as soon as its handle is given away, which is before `coro.suspend`. So a
//! value is saved where it is defined, and the state at `coro.save`; suspending itself does not touch the frame.

use cranelift_codegen::ir::{self, AbiParam, InstBuilder, Signature, types};
use cranelift_codegen::isa::CallConv;
use mlirs_dialects_llvm::llvm::{CoroSaveOp, CoroSuspendOp};
use mlirs_ir::Op;
use smallvec::smallvec;

use super::memory::ACCESS;
use super::operations::CoroutineOp;
use super::{Lane, Parts, Translator};
use crate::native::Attempt;
use crate::native::backend::Target;
use crate::native::layout::Scalar;
use crate::native::plan::{
    DESTROY_OFFSET, Frame, HEADER_SIZE, RESUME_OFFSET, RESUMED, Role, SUSPENDED, Span, Start, known_integer,
};
use crate::native::runtime::{address, support};

fn resume_signature() -> Signature {
    let mut signature = Signature::new(CallConv::SystemV);
    signature.params.push(AbiParam::new(types::I64));
    signature
}

impl<'a, 'b> Translator<'a, 'b> {
    fn planned_frame(&self) -> Attempt<&'b Frame<'a>> {
        Ok(self.planned_frame.ok_or("is in a function that has no 'llvm.intr.coro.begin'")?)
    }

    /// Starts the resume function.
    pub(super) fn dispatch(&mut self, start: ir::Block, span: &Span<'a>) -> Attempt {
        let frame = self.planned_frame()?;
        self.b.func.signature = resume_signature();
        let handle = self.b.append_block_param(start, types::I64);
        self.frame = Some(handle);
        let body = self.body;
        for value in body.spans.iter().flat_map(Span::outliving_values) {
            let size = self.layouts.of(value.ty())?.size;
            let (home, saved) = (self.in_area(body.area.homes[&value]), self.in_frame(frame.saved[&value])?);
            self.copy(home, saved, size);
        }
        let state = self.b.ins().load(types::I32, ACCESS, handle, frame.state as i32);
        let states = span.successors.iter().filter_map(|&next| match body.spans[next].start {
            Start::Resumption(suspension) => Some(frame.states[&suspension]),
            _ => None,
        });
        for (block, &next) in self.branch_by_number(state, states).into_iter().zip(&span.successors) {
            self.b.switch_to_block(block);
            self.go_to(next, &[])?;
        }
        Ok(())
    }

    pub(super) fn resume_after(&mut self, suspension: Op<'a>) -> Attempt {
        let resumed = self.number_like(suspension, RESUMED as u128)?;
        self.define(suspension.result(0), resumed)
    }

    /// A constant of the type of the op's result.
    fn number_like(&mut self, op: Op<'a>, bits: u128) -> Attempt<Parts> {
        let width = op.result(0).ty().integer_width().filter(|width| (1..=128).contains(width));
        Ok(smallvec![self.constant(Scalar::Int(width.ok_or("must give an integer")?), bits)])
    }

    pub(super) fn coroutine_op(&mut self, kind: CoroutineOp, op: Op<'a>) -> Attempt {
        let result = match kind {
            CoroutineOp::Id => Parts::new(),
            CoroutineOp::Begin => return self.begin(op),
            CoroutineOp::Size => self.number_like(op, self.planned_frame()?.size.into())?,
            CoroutineOp::Align => self.number_like(op, self.planned_frame()?.alignment.into())?,
            CoroutineOp::Save => {
                op.result(0)
                    .users()
                    .filter(|&user| user.is::<CoroSuspendOp>())
                    .try_for_each(|user| self.set_state(user))?;
                Parts::new()
            }
            CoroutineOp::Suspend => {
                let save = op.operand(0).defining_op();
                if save.is_none_or(|save| !save.is::<CoroSaveOp>()) {
                    self.set_state(op)?;
                }
                self.is_suspending = true;
                self.number_like(op, SUSPENDED as u128)?
            }
            // The resume function returns at it instead.
            CoroutineOp::End => self.number_like(op, 0)?,
            CoroutineOp::Free => {
                self.planned_frame()?;
                self.free_allocas(None)?;
                self.parts(op.operand(1))?
            }
            CoroutineOp::Resume => {
                let handle = self.scalar(op.operand(0))?;
                let resume = self.b.ins().load(types::I64, ACCESS, handle, RESUME_OFFSET);
                self.call_pointer(resume, &[handle], None);
                return Ok(());
            }
            CoroutineOp::Promise => {
                let alignment = known_integer(op.operand(1)).ok_or("needs a constant alignment")?;
                let (distance, from) = (HEADER_SIZE.next_multiple_of(alignment.max(1)), self.scalar(op.operand(0))?);
                let (promise, handle) = (self.offset(from, distance), self.offset(from, distance.wrapping_neg()));
                let Lane { value: is_from_promise, .. } = self.lane(op.operand(2))?;
                smallvec![self.b.ins().select(is_from_promise, handle, promise)]
            }
        };
        self.define(op.result(0), result)
    }

    fn begin(&mut self, op: Op<'a>) -> Attempt {
        let (frame, handle) = (self.planned_frame()?, self.scalar(op.operand(1))?);
        if self.layouts.of(op.result(0).ty())?.ty != op.operand(1).ty() {
            return Err("must give a pointer".into());
        }
        self.frame = Some(handle);
        let resume = self.import(Target::start_of(self.function, Role::Resume), resume_signature());
        let (resume, null) = (self.b.ins().func_addr(types::I64, resume), self.word(0));
        self.b.ins().store(ACCESS, resume, handle, RESUME_OFFSET);
        let destroy = self.word(address!(support::destroy_coroutine) as u64);
        self.b.ins().store(ACCESS, destroy, handle, DESTROY_OFFSET);
        if self.outline.has_heap_allocas {
            self.b.ins().store(ACCESS, null, handle, frame.alloca_list as i32);
        }
        let entry = self.outline.entry;
        let mut earlier =
            entry.arguments().chain(entry.ops().take_while(|&earlier| earlier != op).flat_map(Op::results));
        earlier.try_for_each(|value| self.save_in_frame(value))
    }

    fn set_state(&mut self, suspend: Op<'a>) -> Attempt {
        let (frame, handle) = (self.planned_frame()?, self.in_frame(0)?);
        let state = self.constant(Scalar::Int(32), frame.states[&suspend].into());
        self.b.ins().store(ACCESS, state, handle, frame.state as i32);
        if known_integer(suspend.operand(1)) == Some(1) {
            let finished = self.word(0);
            self.b.ins().store(ACCESS, finished, handle, RESUME_OFFSET);
        }
        Ok(())
    }
}
