//! Numbers, and vectors of them, in registers and in memory.

use mlirs::dialects::{arith, llvm, vector};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Type, ValueId};

use super::nest::{byte_size, stored_type};
use crate::formula::build_constant;

/// A vector of so many lanes, or for one lane the scalar.
pub(super) fn widened(element: Type, lanes: i64) -> Type {
    if lanes == 1 { element } else { Type::vector(&[lanes], element).expect("a vector holds numbers") }
}

/// How far apart the lanes of a vector are in memory, in elements.
#[derive(Clone, Copy)]
pub(super) enum Spacing {
    Dense,
    Apart(ValueId),
}

/// Short forms for the ops of a kernel. Its counters and offsets are `i64`.
pub(super) trait BuildLanes: BuildLlvm {
    fn number(&mut self, value: i64) -> ValueId {
        self.arith_integer(Type::I64, value)
    }

    /// An `index` as an integer, or the reverse.
    fn cast_index(&mut self, value: ValueId, element: Type) -> ValueId {
        let lanes = self.lanes_of(value);
        self.make::<arith::IndexCastOp>(&[value], widened(element, lanes))
    }

    fn lanes_of(&self, value: ValueId) -> i64 {
        self.type_of(value).shape().map_or(1, |shape| shape[0])
    }

    /// The address that an `index` holds.
    fn pointer(&mut self, address: ValueId) -> ValueId {
        let address = self.cast_index(address, Type::I64);
        self.make::<llvm::IntToPtrOp>(&[address], llvm::PointerType::opaque(0).into())
    }

    fn step_over(&mut self, pointer: ValueId, element: Type, count: ValueId) -> ValueId {
        self.advance(pointer, stored_type(element).expect("a kernel can load its elements"), count)
    }

    /// `value` in each of so many lanes, unless it has them.
    fn spread(&mut self, value: ValueId, lanes: i64) -> ValueId {
        if self.lanes_of(value) == lanes {
            return value;
        }
        let ty = widened(self.type_of(value), lanes);
        match crate::formula::scalar_constant(self.module().value(value)) {
            Some(constant) => self.vector_of(ty, &[constant]),
            None => self.make::<vector::BroadcastOp>(&[value], ty),
        }
    }

    fn vector_of(&mut self, ty: Type, elements: &[Attribute]) -> ValueId {
        let dense = Attribute::dense(self.module().context(), ty, elements).expect("the elements fit the vector");
        build_constant(self, dense, ty)
    }

    fn lane(&mut self, vector: ValueId, position: i64) -> ValueId {
        if self.lanes_of(vector) == 1 {
            return vector;
        }
        let ty = self.type_of(vector).element_type_or_self();
        self.make_named(
            vector::ExtractOp::op_name(),
            &[vector],
            ty,
            &[("static_position", Attribute::i64_array(&[position]))],
        )
    }

    fn join(&mut self, scalars: &[ValueId]) -> ValueId {
        match *scalars {
            [only] => only,
            _ => self.make::<vector::FromElementsOp>(scalars, widened(self.type_of(scalars[0]), scalars.len() as i64)),
        }
    }

    /// The lower and the upper half of a vector.
    fn halves(&mut self, vector: ValueId) -> [ValueId; 2] {
        let half = self.lanes_of(vector) / 2;
        let ty = widened(self.type_of(vector).element_type_or_self(), half);
        [0, half].map(|start| {
            let mask = Attribute::i64_array(&(start..start + half).collect::<Vec<_>>());
            self.make_named(vector::ShuffleOp::op_name(), &[vector, vector], ty, &[("mask", mask)])
        })
    }

    fn lane_addresses(&mut self, first: ValueId, element: Type, lanes: i64, stride: ValueId) -> Vec<ValueId> {
        let mut pointers = vec![first];
        for lane in 1..lanes as usize {
            pointers.push(self.step_over(pointers[lane - 1], element, stride));
        }
        pointers
    }

    fn read(&mut self, pointer: ValueId, element: Type, lanes: i64, spacing: Spacing) -> ValueId {
        if let (2.., Spacing::Apart(stride)) = (lanes, spacing) {
            let pointers = self.lane_addresses(pointer, element, lanes, stride);
            let scalars: Vec<ValueId> = pointers.into_iter().map(|at| self.read(at, element, 1, spacing)).collect();
            return self.join(&scalars);
        }
        let stored = widened(stored_type(element).unwrap_or(element), lanes);
        let value = self.make_named(llvm::LoadOp::op_name(), &[pointer], stored, &[alignment(element)]);
        match element {
            Type::I1 => self.make::<arith::TruncIOp>(&[value], widened(element, lanes)),
            Type::INDEX => self.cast_index(value, element),
            _ => value,
        }
    }

    fn write(&mut self, pointer: ValueId, value: ValueId, spacing: Spacing) {
        let lanes = self.lanes_of(value);
        let element = self.type_of(value).element_type_or_self();
        if let (2.., Spacing::Apart(stride)) = (lanes, spacing) {
            for (position, pointer) in (0..).zip(self.lane_addresses(pointer, element, lanes, stride)) {
                let scalar = self.lane(value, position);
                self.write(pointer, scalar, spacing);
            }
            return;
        }
        let stored = match element {
            Type::I1 => self.make::<arith::ExtUIOp>(&[value], widened(Type::I8, lanes)),
            Type::INDEX => self.cast_index(value, Type::I64),
            _ => value,
        };
        let mut state = mlirs::OpState::new(llvm::StoreOp::op_name(), self.location());
        state.operands.extend([stored, pointer]);
        let (name, bytes) = alignment(element);
        state.set_attribute(name, bytes);
        self.create(&state);
    }
}

impl BuildLanes for Rewriter<'_> {}

fn alignment(element: Type) -> (&'static str, Attribute) {
    ("alignment", Attribute::integer(Type::I64, byte_size(element)))
}
