//! Loads and stores. An address is taken apart into terms, so that those that a loop does not change leave it.

use cranelift_codegen::ir::{self, InstructionData, Opcode as Ir, types};
use regalloc2::{RegClass, VReg};
use smallvec::SmallVec;

use super::instruction::*;
use super::select::{Selector, class};
use super::vectors::{broadcast, float_prefix};

/// How many instructions are looked into for one address.
const MAX_EXPANSIONS: usize = 32;

/// A number, and values that each have a factor.
#[derive(Default)]
struct Sum {
    constant: i64,
    terms: SmallVec<[(ir::Value, i64); 8]>,
}

impl Selector<'_> {
    fn expand(&self, address: ir::Value) -> Sum {
        let mut sum = Sum::default();
        let mut pending: SmallVec<[(ir::Value, i64); 8]> = [(address, 1)][..].into();
        let mut expansions = 0;
        while let Some((value, factor)) = pending.pop() {
            if let Some(number) = self.number(value) {
                sum.constant = sum.constant.wrapping_add(number.wrapping_mul(factor));
                continue;
            }
            expansions += 1;
            if let Some(&InstructionData::Binary { opcode, args: [a, b] }) = self.source(value)
                && expansions <= MAX_EXPANSIONS
            {
                let before = pending.len();
                match (opcode, self.number(a), self.number(b)) {
                    (Ir::Iadd, ..) => pending.extend([(a, factor), (b, factor)]),
                    (Ir::Isub, ..) => pending.extend([(a, factor), (b, factor.wrapping_neg())]),
                    (Ir::Imul, _, Some(number)) => pending.push((a, factor.wrapping_mul(number))),
                    (Ir::Imul, Some(number), _) => pending.push((b, factor.wrapping_mul(number))),
                    (Ir::Ishl, _, Some(shift @ 0..64)) => pending.push((a, factor << shift)),
                    _ => {}
                }
                if pending.len() > before {
                    continue;
                }
            }
            match sum.terms.iter_mut().find(|term| term.0 == value) {
                Some(term) => term.1 = term.1.wrapping_add(factor),
                None => sum.terms.push((value, factor)),
            }
        }
        sum
    }

    /// A term as a register and a shift that an address can apply.
    fn index(&mut self, (register, factor): (VReg, i64)) -> (Reg, u8) {
        match factor {
            1 | 2 | 4 | 8 => (register.into(), factor.ilog2() as u8),
            _ => (self.multiply(register, factor, 8).into(), 0),
        }
    }

    pub(super) fn address(&mut self, address: ir::Value, offset: i32) -> Place {
        debug_assert_eq!(self.ty(address), types::I64);
        let sum = self.expand(address);
        let constant = sum.constant.wrapping_add(offset.into());
        let offset = i32::try_from(constant).ok();
        if let (&[(value, 1)], Some(offset)) = (&sum.terms[..], offset)
            && let Some(&InstructionData::StackAddr { stack_slot, offset: start, .. }) = self.source(value)
        {
            return Place::Slot(stack_slot, offset.wrapping_add(start.into()));
        }
        let mut terms: SmallVec<[(VReg, i64); 8]> = SmallVec::new();
        terms.extend(sum.terms.iter().map(|&(value, factor)| (self.register(value), factor)));
        terms.sort_by_key(|&(register, factor)| (self.depth(register), factor != 1, register.vreg()));
        let mut offset = offset.unwrap_or(0);
        if i64::from(offset) != constant || terms.is_empty() {
            // Neighbouring elements of a global share one register.
            offset = constant as u16 as i32;
            terms.insert(0, (self.integer_constant(constant - i64::from(offset)), 1));
        }
        let mut base = self.multiply(terms[0].0, terms[0].1, 8);
        let Some((&last, between)) = terms[1..].split_last() else { return Place::at(base, offset) };
        for &term in between {
            let place = Place::Memory { base: base.into(), index: Some(self.index(term)), offset: 0 };
            base = self.pure(RegClass::Int, &[LEA.step(8, Reg::Result, place)]);
        }
        Place::Memory { base: base.into(), index: Some(self.index(last)), offset }
    }

    pub(super) fn load(&mut self, result: ir::Value, address: ir::Value, offset: i32) -> VReg {
        let ty = self.ty(result);
        let place = self.address(address, offset);
        // Memory may have changed by the time that the scalar is spread, so that is done now.
        if let size @ 1.. = self.splat_sizes[result] {
            let splat = self.read(RegClass::Float, &[broadcast(ty.bytes()).step(size, Reg::Result, place)]);
            self.splats.insert(result, splat);
        }
        let (opcode, size) = match ty {
            types::I8 => (Opcode::legacy(0x0fb6), 4),
            types::I16 => (Opcode::legacy(0x0fb7), 4),
            types::F32 | types::F64 => (Opcode::vex(float_prefix(ty), VECTOR_LOAD.bytes), 16),
            _ if ty.is_int() => (MOVE, ty.bytes()),
            _ => (VECTOR_LOAD, ty.bytes()),
        };
        self.read(class(ty), &[opcode.step(size, Reg::Result, place)])
    }

    pub(super) fn store(&mut self, value: ir::Value, address: ir::Value, offset: i32) -> Option<()> {
        let ty = self.ty(value);
        let place = self.address(address, offset);
        let opcode = match ty {
            types::I8 => Opcode::legacy(0x88),
            types::F32 | types::F64 => Opcode::vex(float_prefix(ty), VECTOR_STORE.bytes),
            _ if ty.is_int() => STORE,
            _ => VECTOR_STORE,
        };
        let step = opcode.step(ty.bytes(), self.register(value), place);
        self.push(Instruction::new(&[step], &[]));
        Some(())
    }
}
