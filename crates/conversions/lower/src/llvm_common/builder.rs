//! Making ops of the `llvm` dialect from values that are lowered already.

use std::cmp::Ordering;

use mlirs::dialects::llvm;
use mlirs::{Attribute, Build, Name, OpId, OpState, Type, ValueId};

use super::types;
use crate::BuildOps;

/// Short forms for common ops of the `llvm` dialect. Every builder and rewriter has them.
pub trait BuildLlvm: Build + Sized {
    /// An `llvm.mlir.constant`.
    fn constant(&mut self, ty: Type, value: Attribute) -> ValueId {
        let op = llvm::ConstantOp::build(self, ty, value);
        self.result(op)
    }

    /// An integer constant.
    fn integer(&mut self, ty: Type, value: i64) -> ValueId {
        self.constant(ty, Attribute::integer(ty, value))
    }

    /// The null pointer.
    fn null(&mut self) -> ValueId {
        self.make::<llvm::ZeroOp>(&[], types::pointer())
    }

    /// An integer, or a vector of them, at the width of `ty`. A wider one keeps its sign.
    fn resize_signed(&mut self, value: ValueId, ty: Type) -> ValueId {
        match compare_widths(self.type_of(value), ty) {
            Ordering::Less => self.make::<llvm::SExtOp>(&[value], ty),
            _ => self.resize_unsigned(value, ty),
        }
    }

    /// An integer, or a vector of them, at the width of `ty`. A wider one is filled with zeros.
    fn resize_unsigned(&mut self, value: ValueId, ty: Type) -> ValueId {
        match compare_widths(self.type_of(value), ty) {
            Ordering::Equal => value,
            Ordering::Less => self.make::<llvm::ZExtOp>(&[value], ty),
            Ordering::Greater => self.make::<llvm::TruncOp>(&[value], ty),
        }
    }

    /// The first multiple of `alignment`, a power of two, from `number` on.
    fn round_up(&mut self, number: ValueId, alignment: ValueId) -> ValueId {
        let one = self.integer(self.type_of(number), 1);
        let zero = self.integer(self.type_of(number), 0);
        let slack = self.binary::<llvm::SubOp>(alignment, one);
        let mask = self.binary::<llvm::SubOp>(zero, alignment);
        let beyond = self.binary::<llvm::AddOp>(number, slack);
        self.binary::<llvm::AndOp>(beyond, mask)
    }

    /// The field of type `ty` at a position in a struct or an array.
    fn extract(&mut self, container: ValueId, position: &[i64], ty: Type) -> ValueId {
        let op = llvm::ExtractValueOp::build(self, ty, container, position);
        self.result(op)
    }

    /// A struct or an array with one field replaced.
    fn insert(&mut self, container: ValueId, position: &[i64], value: ValueId) -> ValueId {
        let op = llvm::InsertValueOp::build(self, container, value, position);
        self.result(op)
    }

    /// A struct of type `ty`.
    fn pack(&mut self, ty: Type, fields: &[ValueId]) -> ValueId {
        let empty = self.make::<llvm::PoisonOp>(&[], ty);
        (0..).zip(fields).fold(empty, |packed, (index, &field)| self.insert(packed, &[index], field))
    }

    /// The address `count` elements after `base`.
    fn advance(&mut self, base: ValueId, element: Type, count: ValueId) -> ValueId {
        const DYNAMIC_INDEX: i32 = i32::MIN;
        let ty = self.type_of(base);
        let op = llvm::GEPOp::build(self, ty, base, &[count], &[DYNAMIC_INDEX], element);
        self.result(op)
    }

    /// As [`advance`](Self::advance), by a known count.
    fn advance_by(&mut self, base: ValueId, element: Type, count: i32) -> ValueId {
        let ty = self.type_of(base);
        let op = llvm::GEPOp::build(self, ty, base, &[], &[count], element);
        self.result(op)
    }

    /// The size of a type in bytes, which the target decides, as an `integer`.
    fn size_of(&mut self, ty: Type, integer: Type) -> ValueId {
        let null = self.null();
        let end = self.advance_by(null, ty, 1);
        self.make::<llvm::PtrToIntOp>(&[end], integer)
    }

    /// What is at an address.
    fn load(&mut self, address: ValueId, ty: Type) -> ValueId {
        self.make::<llvm::LoadOp>(&[address], ty)
    }

    /// Room on the stack for one `ty`. It is taken anew each time that control comes here.
    fn stack_slot(&mut self, ty: Type) -> ValueId {
        let one = self.integer(Type::I64, 1);
        let op = llvm::AllocaOp::build(self, types::pointer(), one, ty);
        self.result(op)
    }

    /// Puts a value in a new [`stack_slot`](Self::stack_slot), and gives its address.
    fn spill(&mut self, value: ValueId) -> ValueId {
        let slot = self.stack_slot(self.type_of(value));
        llvm::StoreOp::build(self, value, slot);
        slot
    }

    /// The address of a global or a function, as a `ty`.
    fn address_of(&mut self, name: Name, ty: Type) -> ValueId {
        let op = llvm::AddressOfOp::build(self, ty, name);
        self.result(op)
    }

    /// An `llvm.call` of a symbol, or else of the first operand.
    fn call(&mut self, callee: Option<Name>, operands: &[ValueId], result: Option<Type>) -> OpId {
        let mut state = OpState::new(llvm::CallOp::op_name(), self.location());
        state.operands.extend_from_slice(operands);
        state.result_types.extend(result);
        state.set_operand_segments(&[operands.len(), 0]);
        state.set_operand_list_sizes(1, &[]);
        if let Some(callee) = callee {
            state.set_attribute("callee", Attribute::symbol_ref(callee));
        }
        self.create(&state)
    }
}

impl<B: Build> BuildLlvm for B {}

fn compare_widths(left: Type, right: Type) -> Ordering {
    left.element_type_or_self().integer_width().cmp(&right.element_type_or_self().integer_width())
}
