//! The x86-64 System V calling convention: which register or stack slot each argument takes.
//!
//! As in LLVM, a front end has already turned C's structs into scalars or `byval` pointers, so an aggregate is simply
//! passed field by field. Cranelift is given only registers and whole stack words, which keeps every offset known here.

use std::rc::Rc;

use cranelift_codegen::ir::{self, AbiParam, Signature, types};
use cranelift_codegen::isa::CallConv;
use mlirs_ir::{AttrKind, Attribute, Op, Type};

use super::Attempt;
use super::layout::{self, Layout, Layouts, Scalar, Shape};

pub(super) const INTEGER_REGISTERS: usize = 6;
pub(super) const FLOAT_REGISTERS: usize = 8;
/// Of each kind.
const RESULT_REGISTERS: usize = 2;
const MAX_STACK_BYTES: u64 = 1 << 24;

/// What travels in one register, or an `i128` in two.
#[derive(Clone)]
pub(super) enum Word {
    Scalar(Scalar),
    /// A vector of at most 16 bytes.
    Packed(Rc<Layout>),
}

impl Word {
    pub(super) fn machine_type(&self) -> ir::Type {
        match self {
            Self::Scalar(Scalar::Int(..=64)) => types::I64,
            Self::Scalar(Scalar::F16 | Scalar::BF16) => types::F32,
            Self::Scalar(scalar) => scalar.machine_type(),
            Self::Packed(vector) if vector.size <= 8 => types::F64,
            Self::Packed(_) => types::I64X2,
        }
    }

    pub(super) fn part_count(&self) -> usize {
        if let Self::Packed(vector) = self { vector.part_count as usize } else { 1 }
    }

    fn all_of(layout: &Rc<Layout>, words: &mut Vec<Self>) -> Attempt {
        let parts = layout.parts()?;
        match layout.shape {
            Shape::Number { .. } => words.push(Self::Scalar(parts[0].scalar)),
            Shape::Vector { count: 2.., .. } if layout.size <= 16 => words.push(Self::Packed(layout.clone())),
            _ if parts.is_empty() => {}
            _ => (0..layout.field_count()).try_for_each(|index| Self::all_of(&layout.field(index)?.layout, words))?,
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Location {
    /// From this integer register on.
    Integer(usize),
    Float(usize),
    /// This many bytes into the stack arguments.
    Stack(u32),
}

pub(super) enum Passing {
    Words {
        words: Vec<(Word, Location)>,
        is_signed: bool,
    },
    /// The argument is a pointer, and what it points to is copied to the stack.
    Copy {
        offset: u32,
        size: u32,
    },
}

pub(super) enum Returning {
    Words(Vec<Word>),
    /// Through a pointer that is passed first, and returned.
    Memory(Rc<Layout>),
    /// The function has an `sret` argument, which it must also return.
    FirstArgument,
}

/// How one function, or one call, passes its values.
pub(super) struct Convention {
    pub(super) arguments: Vec<Passing>,
    pub(super) result: Returning,
    pub(super) integer_count: usize,
    pub(super) float_types: Vec<ir::Type>,
    pub(super) stack_bytes: u32,
}

/// An attribute of an argument or result. `list` is `arg_attrs` or `res_attrs`.
pub(super) fn parameter_attribute(op: Op<'_>, list: &str, index: usize, name: &str) -> Option<Attribute> {
    let AttrKind::Dictionary(entries) = op.attribute(list)?.as_array()?.get(index)?.kind() else { return None };
    entries.iter().find(|entry| entry.name == name).map(|entry| entry.value)
}

impl Convention {
    /// The arguments' attributes are looked for on each of `ops`.
    pub(super) fn new(
        arguments: impl Iterator<Item = Type>,
        result: Option<Type>,
        ops: &[Op<'_>],
        layouts: &mut Layouts,
    ) -> Attempt<Self> {
        let attribute = |index, name| ops.iter().find_map(|&op| parameter_attribute(op, "arg_attrs", index, name));
        let result = match result {
            Some(ty) => Self::returning(layouts.of(ty)?)?,
            None if attribute(0, "llvm.sret").is_some() => Returning::FirstArgument,
            None => Returning::Words(Vec::new()),
        };
        let integer_count = usize::from(matches!(result, Returning::Memory(_)));
        let mut this = Self { arguments: Vec::new(), result, integer_count, float_types: Vec::new(), stack_bytes: 0 };
        for (index, ty) in arguments.enumerate() {
            let passing = if let Some(pointee) = attribute(index, "llvm.byval").and_then(Attribute::as_type) {
                let pointee = layouts.of(pointee)?;
                let alignment =
                    layout::alignment(attribute(index, "llvm.align").and_then(Attribute::as_i64), &pointee)?;
                Passing::Copy { offset: this.take_stack(pointee.size, alignment)?, size: pointee.size as u32 }
            } else {
                let mut words = Vec::new();
                Word::all_of(&layouts.of(ty)?, &mut words)?;
                let words = words.into_iter().map(|word| this.place(word.machine_type()).map(|at| (word, at)));
                let words = words.collect::<Attempt<_>>()?;
                Passing::Words { words, is_signed: attribute(index, "llvm.signext").is_some() }
            };
            this.arguments.push(passing);
        }
        Ok(this)
    }

    fn returning(layout: Rc<Layout>) -> Attempt<Returning> {
        let mut words = Vec::new();
        Word::all_of(&layout, &mut words)?;
        let types = || words.iter().map(Word::machine_type);
        let integers: u32 = types().filter(|ty| ty.is_int()).map(|ty| ty.bytes() / 8).sum();
        let fits =
            integers as usize <= RESULT_REGISTERS && types().filter(|ty| !ty.is_int()).count() <= RESULT_REGISTERS;
        Ok(if fits { Returning::Words(words) } else { Returning::Memory(layout) })
    }

    fn place(&mut self, ty: ir::Type) -> Attempt<Location> {
        let size = ty.bytes().max(8) as usize;
        if ty.is_int() && self.integer_count + size / 8 <= INTEGER_REGISTERS {
            self.integer_count += size / 8;
            Ok(Location::Integer(self.integer_count - size / 8))
        } else if !ty.is_int() && self.float_types.len() < FLOAT_REGISTERS {
            self.float_types.push(ty);
            Ok(Location::Float(self.float_types.len() - 1))
        } else {
            self.take_stack(size as u64, size as u64).map(Location::Stack)
        }
    }

    fn take_stack(&mut self, size: u64, alignment: u64) -> Attempt<u32> {
        let start = u64::from(self.stack_bytes).next_multiple_of(alignment);
        let end = (start + size).next_multiple_of(8);
        if end > MAX_STACK_BYTES {
            return Err(format!("has arguments that are larger than the limit of {MAX_STACK_BYTES} bytes"));
        }
        self.stack_bytes = end as u32;
        Ok(start as u32)
    }

    /// A signature with the result, and no parameters yet.
    pub(super) fn signature(&self) -> Signature {
        let mut signature = Signature::new(CallConv::SystemV);
        signature.returns = match &self.result {
            Returning::Words(words) => words.iter().map(|word| AbiParam::new(word.machine_type())).collect(),
            Returning::Memory(_) | Returning::FirstArgument => vec![AbiParam::new(types::I64)],
        };
        signature
    }
}
