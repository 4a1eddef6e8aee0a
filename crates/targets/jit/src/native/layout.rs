//! How types lie in memory, and which registers hold a value of one.
//!
//! This is the host's layout, since the code shares memory with the C library. `target` refuses a module with another.

use std::cell::OnceCell;
use std::rc::Rc;

use cranelift_codegen::ir::{self, types};
use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{ArrayType, PointerType, StructType, TokenType};
use mlirs_ir::{FloatFormat, Type, TypeKind};

use super::Attempt;
use super::target::DeclaredLayout;

/// An aggregate or vector of more scalars than this is large: it is kept in memory.
const MAX_REGISTER_PARTS: u64 = 64;
/// The same for a vector whose lanes share registers.
const MAX_REGISTER_LANES: u64 = 256;
/// The most scalars in a value that is computed lane by lane, or passed as an argument.
const MAX_VALUE_PARTS: u64 = 1 << 16;
/// The address space of a process.
const MAX_SIZE: u64 = 1 << 47;
const MAX_DEPTH: usize = 2048;

/// What fits in one Cranelift value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    /// Of this many bits, in the next machine type, whose other bits are always zero. A pointer is one too.
    Int(u32),
    F32,
    F64,
    /// `f16` and `bf16` are held as their bits, and computed in `f64`.
    F16,
    BF16,
}

impl Scalar {
    pub(super) fn machine_type(self) -> ir::Type {
        match self {
            Self::Int(..=8) => types::I8,
            Self::Int(..=16) | Self::F16 | Self::BF16 => types::I16,
            Self::Int(..=32) => types::I32,
            Self::Int(..=64) => types::I64,
            Self::Int(_) => types::I128,
            Self::F32 => types::F32,
            Self::F64 => types::F64,
        }
    }

    pub(super) fn bits(self) -> u32 {
        if let Self::Int(bits) = self { bits } else { self.machine_type().bits() }
    }
}

/// A position in memory. Only the lanes of a vector of `i1` start within a byte.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offset {
    pub(super) bytes: u64,
    pub(super) bit: u8,
}

/// One scalar of a flattened value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) offset: Offset,
    pub(super) scalar: Scalar,
}

pub(super) enum Shape {
    /// Without a `scalar` it can be in memory but not be computed with.
    Number {
        bits: u32,
        scalar: Option<Scalar>,
    },
    Vector {
        lane: Rc<Layout>,
        count: u64,
    },
    Array {
        element: Rc<Layout>,
        count: u64,
    },
    Struct(Vec<Field>),
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) layout: Rc<Layout>,
    pub(super) offset: Offset,
    /// How many scalars come before it.
    pub(super) first_part: u64,
}

pub(super) struct Layout {
    pub(super) ty: Type,
    /// The distance between two in an array.
    pub(super) size: u64,
    pub(super) alignment: u64,
    pub(super) shape: Shape,
    pub(super) part_count: u64,
    /// Its alignment in LLVM's default layout, where `i64` needs only four bytes.
    default_alignment: u64,
    parts: OnceCell<Attempt<Vec<Part>>>,
}

impl Layout {
    pub(super) fn is_large(&self) -> bool {
        self.part_count > MAX_REGISTER_PARTS && (self.part_count > MAX_REGISTER_LANES || self.simd_shape().is_none())
    }

    /// What its lanes are and how many, if it is a vector that vector instructions can work on.
    pub(super) fn simd_shape(&self) -> Option<(Scalar, usize)> {
        let Shape::Vector { lane, count: count @ 2..=MAX_VALUE_PARTS } = &self.shape else { return None };
        match lane.shape {
            Shape::Number { bits: 1 | 8 | 16 | 32 | 64, scalar } => Some((scalar?, *count as usize)),
            _ => None,
        }
    }

    /// Its width, if several such lanes of a vector share a byte.
    pub(super) fn packed_bits(&self) -> Option<u32> {
        self.ty.integer_width().filter(|width| matches!(width, 1 | 2 | 4))
    }

    /// How many bytes a store writes. What pads a vector to its alignment is not among them.
    pub(super) fn stored_size(&self) -> u64 {
        match &self.shape {
            Shape::Number { bits, .. } => bits.div_ceil(8).into(),
            Shape::Vector { lane, count } if let Some(bits) = lane.packed_bits() => count.div_ceil((8 / bits).into()),
            Shape::Vector { lane, count } => count * lane.size,
            Shape::Array { .. } | Shape::Struct(_) => self.size,
        }
    }

    pub(super) fn field_count(&self) -> u64 {
        match &self.shape {
            Shape::Number { .. } => 0,
            Shape::Vector { count, .. } | Shape::Array { count, .. } => *count,
            Shape::Struct(fields) => fields.len() as u64,
        }
    }

    /// A field, element or lane.
    pub(super) fn field(&self, index: u64) -> Attempt<Field> {
        let is_inside = index < self.field_count();
        match &self.shape {
            Shape::Struct(fields) if is_inside => Ok(fields[index as usize].clone()),
            Shape::Vector { lane, .. } if is_inside && let Some(bits) = lane.packed_bits() => {
                let per_byte = u64::from(8 / bits);
                let offset = Offset { bytes: index / per_byte, bit: (index % per_byte) as u8 * bits as u8 };
                Ok(Field { layout: lane.clone(), offset, first_part: index })
            }
            Shape::Vector { lane: element, .. } | Shape::Array { element, .. } if is_inside => {
                let offset = Offset { bytes: index * element.size, bit: 0 };
                Ok(Field { layout: element.clone(), offset, first_part: index.saturating_mul(element.part_count) })
            }
            _ => Err(format!("uses element {index} of '{}', which has none", self.ty)),
        }
    }

    /// The field that `llvm.extractvalue` reaches by this path.
    pub(super) fn nested_field(self: &Rc<Self>, path: impl Iterator<Item = i64>) -> Attempt<Field> {
        let mut outer = Field { layout: self.clone(), offset: Offset::default(), first_part: 0 };
        for index in path {
            let inner = outer.layout.field(index as u64)?;
            outer.offset.bytes += inner.offset.bytes;
            outer.first_part = outer.first_part.saturating_add(inner.first_part);
            outer.layout = inner.layout;
        }
        Ok(outer)
    }

    /// What one index of `llvm.getelementptr` after the first does: the type that it reaches, and how it moves.
    pub(super) fn step(&self, constant: Option<i64>) -> Attempt<(Rc<Layout>, Step)> {
        match (&self.shape, constant) {
            (Shape::Array { element, .. } | Shape::Vector { lane: element, .. }, _) => {
                Ok((element.clone(), Step::Stride(element.size)))
            }
            (_, Some(index)) => self.field(index as u64).map(|field| (field.layout, Step::Fixed(field.offset.bytes))),
            _ => Err(format!("indexes '{}' with a value that is not constant", self.ty)),
        }
    }

    /// Visits its numbers in order.
    pub(super) fn for_each_number(&self, at: Offset, visit: &mut dyn FnMut(&Self, Offset) -> Attempt) -> Attempt {
        if let Shape::Number { .. } = self.shape {
            return visit(self, at);
        }
        for index in 0..if self.part_count == 0 { 0 } else { self.field_count() } {
            let Field { layout, offset, .. } = self.field(index)?;
            layout.for_each_number(Offset { bytes: at.bytes + offset.bytes, bit: offset.bit }, visit)?;
        }
        Ok(())
    }

    /// The scalars that a value of this type is flattened to.
    pub(super) fn parts(&self) -> Attempt<&[Part]> {
        self.parts.get_or_init(|| self.flatten()).as_deref().map_err(String::clone)
    }

    fn flatten(&self) -> Attempt<Vec<Part>> {
        if self.part_count > MAX_VALUE_PARTS {
            return Err(format!("uses a value of type '{}', over the limit of {MAX_VALUE_PARTS} scalars", self.ty));
        }
        let mut parts = Vec::new();
        self.for_each_number(Offset::default(), &mut |number, offset| match number.shape {
            Shape::Number { scalar: Some(scalar), .. } => {
                parts.push(Part { offset, scalar });
                Ok(())
            }
            _ => Err(unsupported(number.ty)),
        })?;
        Ok(parts)
    }
}

fn unsupported(ty: Type) -> String {
    format!("uses type '{ty}', which cannot be compiled")
}

/// The layouts computed so far.
pub(super) struct Layouts {
    known: HashMap<Type, Rc<Layout>>,
    depth: usize,
    has_large: bool,
    declared: DeclaredLayout,
}

impl Layouts {
    pub(super) fn new(declared: DeclaredLayout) -> Self {
        Self { known: HashMap::new(), depth: 0, has_large: false, declared }
    }

    /// Whether any of them is large.
    pub(super) fn has_large(&self) -> bool {
        self.has_large
    }

    pub(super) fn of(&mut self, ty: Type) -> Attempt<Rc<Layout>> {
        if let Some(layout) = self.known.get(&ty) {
            return Ok(layout.clone());
        }
        if self.depth >= MAX_DEPTH {
            return Err(format!("uses a type that contains itself or is deeper than the limit of {MAX_DEPTH} levels"));
        }
        self.depth += 1;
        let layout = self.compute(ty);
        self.depth -= 1;
        let layout = Rc::new(layout?);
        self.has_large |= layout.is_large();
        self.known.insert(ty, layout.clone());
        Ok(layout)
    }

    fn compute(&mut self, ty: Type) -> Attempt<Layout> {
        let finish = |size: u64, alignment: u64, part_count: u64, shape: Shape| {
            let size = size.checked_next_multiple_of(alignment).filter(|&size| size < MAX_SIZE);
            let size = size.ok_or_else(|| format!("uses type '{ty}', which is larger than the address space"))?;
            let default_alignment = match &shape {
                Shape::Number { .. } if ty.integer_width().is_some() => alignment.min(4),
                Shape::Array { element, .. } => element.default_alignment,
                Shape::Struct(fields) => {
                    fields.iter().map(|field| field.layout.default_alignment).fold(1, u64::max).min(alignment)
                }
                _ => alignment,
            };
            Ok(Layout { ty, size, alignment, shape, part_count, default_alignment, parts: OnceCell::new() })
        };
        let number = |bits: u32, scalar: Option<Scalar>| {
            let size = u64::from(bits.div_ceil(8));
            finish(size, size.next_power_of_two().min(16), 1, Shape::Number { bits, scalar })
        };
        match *ty.kind() {
            TypeKind::Integer { width, .. } if width > 0 => number(width, (width <= 128).then_some(Scalar::Int(width))),
            TypeKind::Float(FloatFormat::F32) => number(32, Some(Scalar::F32)),
            TypeKind::Float(FloatFormat::F64) => number(64, Some(Scalar::F64)),
            TypeKind::Float(FloatFormat::F16) => number(16, Some(Scalar::F16)),
            TypeKind::Float(FloatFormat::BF16) => number(16, Some(Scalar::BF16)),
            TypeKind::Float(format) => number(format.width(), None),
            TypeKind::Vector { shape: &[count], element, .. } if !ty.is_scalable_vector() => {
                let (lane, count) = (self.of(element)?, count as u64);
                let size = match lane.shape {
                    _ if let Some(bits) = lane.packed_bits() => count.div_ceil((8 / bits).into()),
                    Shape::Number { bits, .. } if u64::from(bits) == lane.size * 8 => count.saturating_mul(lane.size),
                    _ => return Err(unsupported(ty)),
                };
                finish(size, size.min(MAX_SIZE).next_power_of_two(), count, Shape::Vector { lane, count })
            }
            _ if let Some(pointer) = ty.downcast::<PointerType>() => match pointer.address_space() {
                // These are relative to a segment register, or have 32 bits.
                256..=258 | 270 | 271 => Err(unsupported(ty)),
                _ => number(64, Some(Scalar::Int(64))),
            },
            _ if ty.is::<TokenType>() => finish(0, 1, 0, Shape::Struct(Vec::new())),
            _ if let Some(array) = ty.downcast::<ArrayType>() => {
                let (element, count) = (self.of(array.element_type())?, array.num_elements());
                let (size, part_count) = (count.saturating_mul(element.size), count.saturating_mul(element.part_count));
                finish(size, element.alignment, part_count, Shape::Array { element, count })
            }
            _ if let Some(record) = ty.downcast::<StructType>().filter(|record| !record.is_opaque()) => {
                let (mut end, mut alignment, mut part_count, mut fields) = (0u64, 1, 0u64, Vec::new());
                for &field in record.fields() {
                    let layout = self.of(field)?;
                    let field_alignment = if record.is_packed() { 1 } else { layout.alignment };
                    let offset = Offset { bytes: end.next_multiple_of(field_alignment), bit: 0 };
                    end = (offset.bytes + layout.size).min(MAX_SIZE);
                    alignment = alignment.max(field_alignment);
                    let first_part = part_count;
                    part_count = part_count.saturating_add(layout.part_count);
                    fields.push(Field { layout, offset, first_part });
                }
                let layout = finish(end, alignment, part_count, Shape::Struct(fields))?;
                if self.declared == DeclaredLayout::LlvmDefault && !is_default_layout(&layout) {
                    return Err(format!("uses type '{ty}', which the module's data layout lays out unlike the host's"));
                }
                Ok(layout)
            }
            _ => Err(unsupported(ty)),
        }
    }
}

/// Whether a struct has no more padding than LLVM's default layout gives it.
fn is_default_layout(layout: &Layout) -> bool {
    let Shape::Struct(fields) = &layout.shape else { return true };
    let mut end = 0u64;
    for field in fields {
        if field.offset.bytes > end.next_multiple_of(field.layout.default_alignment) {
            return false;
        }
        end = field.offset.bytes + field.layout.size;
    }
    layout.size == end.next_multiple_of(layout.default_alignment)
}

/// How an index moves a pointer, in bytes.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Fixed(u64),
    Stride(u64),
}

/// The alignment that an op asks for, or that its type needs if that is more.
pub(super) fn alignment(asked: Option<i64>, layout: &Layout) -> Attempt<u64> {
    const MAX_ALIGNMENT: u64 = 1 << 30;
    match asked.unwrap_or(1).max(1) as u64 {
        asked if asked.is_power_of_two() && asked <= MAX_ALIGNMENT => Ok(asked.max(layout.alignment)),
        asked => Err(format!("has alignment {asked}, which is not a power of two of at most {MAX_ALIGNMENT}")),
    }
}
