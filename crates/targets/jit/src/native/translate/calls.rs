//! Calls, and a function's own arguments and result.

use cranelift_codegen::ir::{
    self, AbiParam, ArgumentPurpose, ExtFuncData, ExternalName, InstBuilder, Signature, types,
};
use cranelift_codegen::isa::CallConv;
use mlirs_dialects_llvm::llvm::{CallOp, FuncOp};
use mlirs_ir::{Op, Value};
use smallvec::{SmallVec, smallvec};

use super::homes::Held;
use super::memory::ACCESS;
use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::abi::{self, Convention, INTEGER_REGISTERS, Location, Passing, Returning, STACK_ALIGNMENT, Word};
use crate::native::backend::Target;
use crate::native::layout::Scalar;
use crate::native::plan::{self, Role};
use crate::native::runtime::{address, allocas};
use crate::native::symbols::Place;

/// Between the frame pointer and the stack arguments are the caller's frame pointer and the return address.
const LINKAGE_BYTES: u64 = 16;

/// A call's arguments, sorted by where they go.
#[derive(Default)]
pub(super) struct Outgoing {
    pub(super) integers: Vec<ir::Value>,
    pub(super) floats: Vec<ir::Value>,
    pub(super) stack: Vec<(AbiParam, ir::Value)>,
    pub(super) stack_bytes: u32,
}

impl<'a> Translator<'a, '_> {
    /// Calls a C function that takes machine types as they are.
    pub(super) fn call_c(&mut self, address: usize, arguments: &[ir::Value], result: Option<ir::Type>) -> ir::Inst {
        let address = self.word(address as u64);
        self.call_pointer(address, arguments, result)
    }

    pub(super) fn call_pointer(
        &mut self,
        callee: ir::Value,
        arguments: &[ir::Value],
        result: Option<ir::Type>,
    ) -> ir::Inst {
        let mut signature = Signature::new(CallConv::SystemV);
        signature.params = arguments.iter().map(|&argument| AbiParam::new(self.type_of(argument))).collect();
        signature.returns.extend(result.map(AbiParam::new));
        let signature = self.b.import_signature(signature);
        self.b.ins().call_indirect(signature, callee, arguments)
    }

    pub(super) fn helper(&mut self, address: usize, arguments: &[ir::Value], result: ir::Type) -> ir::Value {
        let call = self.call_c(address, arguments, Some(result));
        self.b.inst_results(call)[0]
    }

    pub(super) fn import(&mut self, target: Target, signature: Signature) -> ir::FuncRef {
        let name = ExternalName::user(self.b.func.declare_imported_user_function(target.name()));
        let signature = self.b.import_signature(signature);
        self.b.import_function(ExtFuncData { name, signature, colocated: true, patchable: false })
    }

    pub(super) fn call(&mut self, op: Op<'a>) -> Attempt {
        let call = op.downcast::<CallOp>().ok_or(UNSUPPORTED)?;
        if let Some(&[tag, ..]) = call.op_bundle_tags() {
            return Err(format!("has the operand bundle {tag}, which {UNSUPPORTED}"));
        }
        if !self.symbols.unwinds_allocas || !self.outline.is_reentered || !plan::returns_twice(op, self.symbols) {
            return self.make_call(call);
        }
        // The heap allocas that a jump back to here passes over end with it, as those on the stack do.
        let slot = self.stack_slot(8, 8);
        let (mark, kept) = (self.helper(address!(allocas::mark), &[], types::I64), self.stack_address(slot, 8));
        self.b.ins().store(ACCESS, mark, kept, 0);
        self.make_call(call)?;
        let kept = self.stack_address(slot, 8);
        let mark = self.b.ins().load(types::I64, ACCESS, kept, 0);
        let list = self.alloca_list()?.unwrap_or_else(|| self.word(0));
        self.call_c(address!(allocas::unwind), &[list, mark], None);
        Ok(())
    }

    fn make_call(&mut self, call: CallOp<'a>) -> Attempt {
        let op = *call;
        let callee = call.callee().map(|name| self.symbols.get(name)).transpose()?;
        let declared = callee.and_then(|callee| callee.1.downcast::<FuncOp>());
        let operands = call.callee_operands();
        let arguments = operands.after(usize::from(callee.is_none()));
        let described: SmallVec<[Op<'a>; 2]> = [op].into_iter().chain(callee.map(|callee| callee.1)).collect();
        let result = op.results().first();
        let kind = declared.map_or(call.c_conv(), FuncOp::c_conv);
        let convention = Convention::new(kind, arguments.types(), result.map(Value::ty), &described, self.layouts)?;
        let is_variadic =
            call.var_callee_type().is_some() || declared.is_some_and(|callee| callee.signature().var_arg());
        let may_be_foreign = match (call.callee(), declared) {
            (Some(name), Some(_)) => self.symbols.is_imported_function(name),
            _ => self.symbols.has_other_code,
        };
        if may_be_foreign {
            convention.check_is_standard()?;
        } else if is_variadic && let Some(what) = &convention.peculiarity {
            // The callee reads its arguments where the C convention has them.
            return Err(format!("{UNSUPPORTED}: {what} cannot be used in a variadic call"));
        }
        let is_tail_call = plan::is_tail_call(call);
        if is_tail_call {
            self.check_tail_call(op, &convention, is_variadic)?;
        }

        let mut outgoing = Outgoing::default();
        if let (Returning::Memory(layout), Some(result)) = (&convention.result, result) {
            outgoing.integers.push(match layout.is_large() {
                _ if is_tail_call => self.result_address(),
                // A library's code counts on more alignment than a home has.
                true if !may_be_foreign => self.home_of_large(result)?,
                _ => {
                    let slot = self.stack_slot(layout.size, layout.alignment);
                    self.stack_address(slot, layout.alignment)
                }
            });
        }
        for (argument, passing) in arguments.zip(&convention.arguments) {
            self.pass(argument, passing, &mut outgoing)?;
        }
        let pointer = match (call.callee(), callee) {
            (_, Some((Place::Function(_), _))) if !is_tail_call => None,
            (Some(name), _) => Some(self.word(self.symbols.address(name)? as u64)),
            _ => Some(self.scalar(operands.first().ok_or(UNSUPPORTED)?)?),
        };
        if is_tail_call {
            return self.tail_call(pointer.ok_or(UNSUPPORTED)?, &convention, outgoing);
        }
        let target = match (callee, pointer) {
            (Some((Place::Function(index), _)), _) => Some(Target::start_of(index, Role::Entry)),
            (_, Some(pointer)) if is_variadic => {
                self.push(pointer, convention.stack_bytes, &mut outgoing);
                Some(Target::Variadic(convention.stack_bytes))
            }
            _ => None,
        };

        // A callee may use all of its last argument's slot.
        self.pad_stack(convention.stack_bytes, &mut outgoing);
        // Cranelift puts an integer on the stack once the registers are taken.
        if !outgoing.stack.is_empty() {
            outgoing.integers.resize(INTEGER_REGISTERS, self.word(0));
        }
        let in_registers = outgoing.integers.iter().chain(&outgoing.floats);
        let in_registers = in_registers.map(|&value| (AbiParam::new(self.type_of(value)), value));
        let (mut signature, values): (_, Vec<_>);
        signature = convention.signature();
        (signature.params, values) = in_registers.chain(outgoing.stack).unzip();
        let instruction = match (target, pointer) {
            (Some(target), _) => {
                let function = self.import(target, signature);
                self.b.ins().call(function, &values)
            }
            (None, pointer) => {
                let signature = self.b.import_signature(signature);
                self.b.ins().call_indirect(signature, pointer.ok_or(UNSUPPORTED)?, &values)
            }
        };

        let Some(result) = result else { return Ok(()) };
        let mut parts = Parts::new();
        match &convention.result {
            Returning::Memory(layout) if layout.is_large() && !may_be_foreign => return self.define_in_home(result),
            Returning::Memory(_) => return self.define_from(result, outgoing.integers[0]),
            Returning::Words(words) => {
                for (word, value) in words.iter().zip(Parts::from_slice(self.b.inst_results(instruction))) {
                    parts.extend(self.unpack(word, value)?);
                }
            }
            Returning::Argument => {}
        }
        self.define(result, parts)
    }

    fn pass(&mut self, argument: Value<'a>, passing: &Passing, outgoing: &mut Outgoing) -> Attempt {
        match *passing {
            Passing::Copy { size: 0, .. } => {}
            Passing::Copy { offset, size, .. } => {
                let (mut source, padded) = (self.scalar(argument)?, size.next_multiple_of(8));
                // Cranelift copies whole words, which could read past the end of the object.
                if padded != size {
                    let (copy, size) = (self.temporary(padded.into()), self.word(size.into()));
                    self.call_c(address!(libc::memcpy), &[copy, source, size], None);
                    source = copy;
                }
                self.pad_stack(offset, outgoing);
                outgoing.stack.push((AbiParam::special(types::I64, ArgumentPurpose::StructArgument(padded)), source));
                outgoing.stack_bytes += padded;
            }
            Passing::Words { ref words, is_signed } => {
                let mut parts = self.parts(argument)?.into_iter();
                for (word, location) in words {
                    let value = self.pack(word, &mut parts, is_signed)?;
                    match *location {
                        Location::Integer(_) => outgoing.integers.extend(self.as_integers(value)),
                        Location::Float(_) => outgoing.floats.push(value),
                        Location::Stack(offset) => self.push(value, offset, outgoing),
                    }
                }
            }
        }
        Ok(())
    }

    fn pad_stack(&mut self, offset: u32, outgoing: &mut Outgoing) {
        while outgoing.stack_bytes < offset {
            outgoing.stack.push((AbiParam::new(types::I64), self.word(0)));
            outgoing.stack_bytes += 8;
        }
    }

    fn push(&mut self, value: ir::Value, offset: u32, outgoing: &mut Outgoing) {
        self.pad_stack(offset, outgoing);
        for word in self.as_integers(value) {
            outgoing.stack.push((AbiParam::new(types::I64), word));
            outgoing.stack_bytes += 8;
        }
    }

    /// A word's bits as one or two `i64`.
    pub(super) fn as_integers(&mut self, value: ir::Value) -> Parts {
        match self.type_of(value) {
            types::I128 => <[_; 2]>::from(self.b.ins().isplit(value)).into(),
            types::I64X2 => [0, 1].map(|lane| self.b.ins().extractlane(value, lane)).into(),
            ty => {
                let bits = self.reinterpret(value, ty.as_int());
                smallvec![self.resize(bits, types::I64, false)]
            }
        }
    }

    /// Takes a word's scalars from `parts`, and puts them in the form in which they travel.
    fn pack(
        &mut self,
        word: &Word,
        parts: &mut impl Iterator<Item = ir::Value>,
        is_signed: bool,
    ) -> Attempt<ir::Value> {
        let parts: Parts = parts.take(word.part_count()).collect();
        Ok(match *word {
            Word::Scalar(scalar @ Scalar::Int(_)) => {
                self.convert_integer(Lane { value: parts[0], scalar }, word.machine_type().bits(), is_signed)?
            }
            Word::Scalar(Scalar::F16 | Scalar::BF16) => {
                let bits = self.resize(parts[0], types::I32, false);
                self.reinterpret(bits, types::F32)
            }
            Word::Scalar(_) => parts[0],
            Word::Packed(ref vector) => {
                let scratch = self.temporary(vector.size);
                self.store(vector, &parts, scratch)?;
                self.b.ins().load(word.machine_type(), ACCESS, scratch, 0)
            }
            Word::Mask(count) => {
                let scratch = self.temporary(16);
                for (lane, offset) in parts.into_iter().zip((0..).step_by(16 / count)) {
                    let lane = self.resize(lane, Scalar::Int(128 / count as u32).machine_type(), false);
                    self.b.ins().store(ACCESS, lane, scratch, offset);
                }
                self.b.ins().load(word.machine_type(), ACCESS, scratch, 0)
            }
        })
    }

    fn unpack(&mut self, word: &Word, value: ir::Value) -> Attempt<Parts> {
        Ok(smallvec![match *word {
            Word::Scalar(Scalar::F32 | Scalar::F64) => value,
            Word::Scalar(scalar) => {
                let bits = self.reinterpret(value, word.machine_type().as_int());
                let bits = self.resize(bits, scalar.machine_type(), false);
                self.wrap(bits, scalar.bits())
            }
            Word::Packed(ref vector) => {
                let scratch = self.temporary(vector.size);
                self.b.ins().store(ACCESS, value, scratch, 0);
                return self.load(vector, scratch);
            }
            Word::Mask(count) => {
                let scratch = self.temporary(16);
                self.b.ins().store(ACCESS, value, scratch, 0);
                let lane = |offset| {
                    let byte = self.b.ins().load(types::I8, ACCESS, scratch, offset);
                    self.wrap(byte, 1)
                };
                return Ok((0..16).step_by(16 / count).map(lane).collect());
            }
        }])
    }

    /// The address of the argument that is this far into those on the stack.
    pub(super) fn stack_argument(&mut self, offset: u32) -> ir::Value {
        let frame = self.b.ins().get_frame_pointer(types::I64);
        self.offset(frame, LINKAGE_BYTES + u64::from(offset))
    }

    /// Gives the function its signature, and the entry block's arguments their values.
    pub(super) fn receive_arguments(&mut self, start: ir::Block) -> Attempt {
        let convention = &self.outline.convention;
        let mut integer_types = vec![types::I64; convention.integer_count];
        let mut float_types = convention.float_types.clone();
        // A variadic function takes every argument register, whatever it holds.
        let is_variadic = self.outline.function.signature().var_arg();
        if is_variadic {
            integer_types.resize(INTEGER_REGISTERS, types::I64);
            float_types.resize(abi::FLOAT_REGISTERS, types::I64X2);
        }
        self.b.func.signature =
            if self.outline.has_tail_calls { convention.tail_signature() } else { convention.signature() };
        self.b.func.signature.params = integer_types.iter().chain(&float_types).copied().map(AbiParam::new).collect();
        self.b.append_block_params_for_function_params(start);
        let registers = self.b.block_params(start).to_vec();
        let (integers, floats) = registers.split_at(integer_types.len());
        if is_variadic {
            self.keep_registers(integers, floats);
        }
        if let Some(&address) = convention.result_register.and_then(|register| integers.get(register)) {
            let kept = self.in_area(self.body.area.result_address);
            self.b.ins().store(ACCESS, address, kept, 0);
        }
        for (argument, passing) in self.outline.entry.arguments().zip(&convention.arguments) {
            let mut parts = Parts::new();
            match passing {
                &Passing::Copy { offset, size, alignment } if alignment > STACK_ALIGNMENT => {
                    let slot = self.stack_slot(size.into(), alignment);
                    let (copy, passed) = (self.stack_address(slot, alignment), self.stack_argument(offset));
                    self.copy(copy, passed, size.into());
                    parts.push(copy);
                }
                &Passing::Copy { offset, .. } => parts.push(self.stack_argument(offset)),
                Passing::Words { words, .. } => {
                    for (word, location) in words {
                        let value = match (*location, word.machine_type()) {
                            (Location::Integer(at), types::I128) => {
                                self.b.ins().iconcat(integers[at], integers[at + 1])
                            }
                            (Location::Integer(at), _) => integers[at],
                            (Location::Float(at), _) => floats[at],
                            (Location::Stack(offset), ty) => {
                                let address = self.stack_argument(offset);
                                self.b.ins().load(ty, ACCESS, address, 0)
                            }
                        };
                        parts.extend(self.unpack(word, value)?);
                    }
                }
            }
            self.define(argument, parts)?;
        }
        Ok(())
    }

    fn result_address(&mut self) -> ir::Value {
        let kept = self.in_area(self.body.area.result_address);
        self.b.ins().load(types::I64, ACCESS, kept, 0)
    }

    /// Returns from the first piece.
    pub(super) fn return_value(&mut self, result: Option<Held>) -> Attempt {
        let function = self.outline.function;
        let mut values = Parts::new();
        match (&self.outline.convention.result, result) {
            _ if self.body.role == Role::Resume => {}
            (Returning::Words(_), None) => {}
            (Returning::Words(words), Some(result)) => {
                let layout = self.layouts.of(function.signature().return_type())?;
                let mut parts = match result {
                    Held::Parts(parts) => parts.into_iter(),
                    Held::At(address) => self.load(&layout, address)?.into_iter(),
                };
                let is_signed = abi::parameter_attribute(*function, "res_attrs", 0, "llvm.signext").is_some();
                for word in words {
                    values.push(self.pack(word, &mut parts, is_signed)?);
                }
            }
            (Returning::Memory(layout), Some(result)) => {
                values.push(self.result_address());
                self.write_held(layout, result, values[0])?;
            }
            _ => values.push(self.result_address()),
        }
        if self.planned_frame.is_none() {
            self.free_allocas(None)?;
        }
        if self.outline.has_tail_calls {
            values = self.as_tail_results(values);
        }
        self.b.ins().return_(&values);
        Ok(())
    }
}
