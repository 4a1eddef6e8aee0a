//! A variadic function's `va_list`, as the x86-64 System V ABI lays it out.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, types};
use mlirs_ir::Op;

use super::memory::ACCESS;
use super::{Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::abi::{FLOAT_REGISTERS, INTEGER_REGISTERS, REGISTER_AREA_SIZE};
use crate::native::layout::{Part, Scalar};

// The fields of a `va_list`: two offsets into the saved registers, the next stack argument, and the saved registers.
const NEXT_INTEGER: i32 = 0;
const NEXT_FLOAT: i32 = 4;
const NEXT_ON_STACK: i32 = 8;
const REGISTERS: i32 = 16;
const LIST_SIZE: u64 = 24;

/// Where an integer register is saved.
const fn integer_offset(register: usize) -> i32 {
    8 * register as i32
}

const fn float_offset(register: usize) -> i32 {
    integer_offset(INTEGER_REGISTERS) + 16 * register as i32
}

impl<'a> Translator<'a, '_> {
    pub(super) fn keep_registers(&mut self, integers: &[ir::Value], floats: &[ir::Value]) {
        let area = self.in_area(self.body.area.registers);
        let integers = integers.iter().zip((0..).map(integer_offset));
        for (&value, offset) in integers.chain(floats.iter().zip((0..).map(float_offset))) {
            self.b.ins().store(ACCESS, value, area, offset);
        }
        let on_stack = self.stack_argument(self.outline.convention.stack_bytes);
        self.b.ins().store(ACCESS, on_stack, area, REGISTER_AREA_SIZE as i32);
    }

    pub(super) fn start_variadic(&mut self, op: Op<'a>) -> Attempt {
        if !self.outline.function.signature().var_arg() {
            return Err("is in a function that is not variadic".into());
        }
        let area = self.in_area(self.body.area.registers);
        let (list, convention) = (self.scalar(op.operand(0))?, &self.outline.convention);
        let fields = [
            (NEXT_INTEGER, self.constant(Scalar::Int(32), integer_offset(convention.integer_count) as u128)),
            (NEXT_FLOAT, self.constant(Scalar::Int(32), float_offset(convention.float_types.len()) as u128)),
            (NEXT_ON_STACK, self.b.ins().load(types::I64, ACCESS, area, REGISTER_AREA_SIZE as i32)),
            (REGISTERS, area),
        ];
        for (offset, value) in fields {
            self.b.ins().store(ACCESS, value, list, offset);
        }
        Ok(())
    }

    pub(super) fn copy_variadic(&mut self, op: Op<'a>) -> Attempt {
        let (target, source) = (self.scalar(op.operand(0))?, self.scalar(op.operand(1))?);
        self.copy(target, source, LIST_SIZE);
        Ok(())
    }

    pub(super) fn next_variadic(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let (list, layout) = (self.scalar(op.operand(0))?, self.layouts.of(op.result(0).ty())?);
        let (field, end, step) = match layout.parts()? {
            [Part { scalar: Scalar::Int(..=64), .. }] => (NEXT_INTEGER, integer_offset(INTEGER_REGISTERS), 8),
            [Part { scalar: Scalar::F32 | Scalar::F64, .. }] => (NEXT_FLOAT, float_offset(FLOAT_REGISTERS), 16),
            _ => return Err(format!("{UNSUPPORTED} for type '{}'", layout.ty)),
        };
        let offset = self.b.ins().uload32(ACCESS, list, field);
        let registers = self.b.ins().load(types::I64, ACCESS, list, REGISTERS);
        let on_stack = self.b.ins().load(types::I64, ACCESS, list, NEXT_ON_STACK);
        let is_in_register = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, offset, i64::from(end));
        let (in_register, next_offset) = (self.b.ins().iadd(registers, offset), self.offset(offset, step));
        let next_on_stack = self.offset(on_stack, 8);
        let next_offset = self.b.ins().select(is_in_register, next_offset, offset);
        let next_on_stack = self.b.ins().select(is_in_register, on_stack, next_on_stack);
        self.b.ins().istore32(ACCESS, next_offset, list, field);
        self.b.ins().store(ACCESS, next_on_stack, list, NEXT_ON_STACK);
        let address = self.b.ins().select(is_in_register, in_register, on_stack);
        self.load(&layout, address)
    }
}
