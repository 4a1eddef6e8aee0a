//! What each value of the function stands for, and the ops that only rearrange scalars.

use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self, InstBuilder, StackSlotData, StackSlotKind, types};
use cranelift_frontend::Variable;
use mlirs_ir::{Attribute, Op, Value};
use smallvec::{SmallVec, smallvec};

use super::{Lane, Parts, Translator, UNSUPPORTED, plan};
use crate::native::layout::{Part, Scalar};
use crate::native::runtime::{address, support};
use crate::native::symbols::Place;
use crate::native::{Attempt, constants, initializer};

const STACK_ALIGNMENT: u64 = 16;

#[derive(Clone)]
pub(super) enum Binding {
    Unset,
    Parts(Parts),
    Variables(SmallVec<[Variable; 2]>),
    Constant(Scalar, u64),
    /// The first address in a stack slot that has this alignment.
    OnStack(ir::StackSlot, u64),
    InFrame(u64),
}

impl<'a> Translator<'a, '_> {
    pub(super) fn parts(&mut self, value: Value<'a>) -> Attempt<Parts> {
        Ok(match self.bindings[value.slot()] {
            Binding::Parts(ref parts) => parts.clone(),
            Binding::Variables(ref variables) => variables.iter().map(|&variable| self.b.use_var(variable)).collect(),
            Binding::Constant(scalar, bits) => smallvec![self.constant(scalar, bits.into())],
            Binding::OnStack(slot, alignment) => smallvec![self.stack_address(slot, alignment)],
            Binding::InFrame(offset) => smallvec![self.in_frame(offset)?],
            Binding::Unset => match value.defining_op().filter(|&op| plan::is_constant(op)) {
                Some(op) => self.constant_op(op)?,
                None => return Err("uses a value that is not available where the coroutine resumes".into()),
            },
        })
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

    /// Many intrinsics verify with any result type, so this is where a wrong one is caught.
    pub(super) fn define(&mut self, value: Value<'a>, parts: Parts) -> Attempt {
        let layout = self.layouts.of(value.ty())?;
        let expected = layout.parts()?.iter().map(|part| part.scalar.machine_type());
        if !expected.eq(parts.iter().map(|&part| self.type_of(part))) {
            return Err(format!("{UNSUPPORTED} with a result of type '{}'", value.ty()));
        }
        match &mut self.bindings[value.slot()] {
            Binding::Variables(variables) => {
                variables.iter().zip(&parts).for_each(|(&variable, &part)| self.b.def_var(variable, part));
                self.save_in_frame(value, &parts)?;
            }
            binding => *binding = Binding::Parts(parts),
        }
        Ok(())
    }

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

    fn constant_op(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let result = op.result(0);
        let layout = self.layouts.of(result.ty())?;
        let parts = layout.parts()?;
        let mut bytes: SmallVec<[u8; 16]> = smallvec![0; layout.size as usize];
        match op.name().short_name() {
            "mlir.constant" if let Some(value) = op.attribute("value") => {
                constants::write(value, &layout, self.symbols, &mut bytes)?;
            }
            "mlir.addressof"
                if let Some(name) = op.attribute("global_name").and_then(Attribute::as_flat_symbol_ref)
                    && let (Place::ThreadLocal(variable), _) = self.symbols.get(name)? =>
            {
                let arguments = variable.arguments().map(|number| self.word(number as u64));
                return Ok(smallvec![self.helper(address!(support::thread_local_address), &arguments, types::I64)]);
            }
            "mlir.addressof" | "dso_local_equivalent" | "blockaddress"
                if let Some(address) = initializer::constant_address(op, self.symbols) =>
            {
                bytes.copy_from_slice(&address?.to_le_bytes());
            }
            _ => {}
        }
        let bits = |part: &Part| constants::get(&bytes, part.offset, part.scalar.bits());
        if let [part] = parts
            && let Ok(bits) = u64::try_from(bits(part))
        {
            self.bindings[result.slot()] = Binding::Constant(part.scalar, bits);
        }
        Ok(parts.iter().map(|part| self.constant(part.scalar, bits(part))).collect())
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

    pub(super) fn select(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let conditions = self.parts(op.operand(0))?;
        let choices = self.parts(op.operand(1))?.into_iter().zip(self.parts(op.operand(2))?);
        let choices = choices.zip(conditions.into_iter().cycle());
        Ok(choices.map(|((yes, no), condition)| self.b.ins().select(condition, yes, no)).collect())
    }

    pub(super) fn field_op(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let path = op.attribute("position").and_then(Attribute::as_dense_array).ok_or(UNSUPPORTED)?;
        let mut parts = self.parts(op.operand(0))?;
        let field = self.layouts.of(op.operand(0).ty())?.nested_field(path.integers())?;
        let range = field.first_part as usize..(field.first_part + field.layout.part_count) as usize;
        let Some(inserted) = op.operands().get(1) else { return Ok(parts[range].into()) };
        parts[range].copy_from_slice(&self.parts(inserted)?);
        Ok(parts)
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
