//! How large a type is in memory, and how it is aligned.

use hashbrown::HashMap;

use crate::{Attribute, Diagnostic, Name, Op, Result, Type, TypeKind};

/// How many types deep a query may go.
const MAX_DEPTH: usize = 2048;
const DEFAULT_INDEX_WIDTH: u64 = 64;

/// The size and alignment of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeLayout {
    /// The size in bits; the smallest size if it is scalable.
    pub bits: u64,
    /// The alignment in bytes that the ABI requires.
    pub alignment: u64,
    /// The alignment in bytes that is fastest.
    pub preferred_alignment: u64,
    /// Whether the size is multiplied by a number known only at run time.
    pub is_scalable: bool,
}

impl TypeLayout {
    /// A fixed size in bits, and alignments in bytes. An alignment of 0 means 1.
    pub fn new(bits: u64, alignment: u64, preferred_alignment: u64) -> Self {
        Self { bits, alignment: alignment.max(1), preferred_alignment: preferred_alignment.max(1), is_scalable: false }
    }

    /// The size in bytes.
    pub fn size(self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// The distance in bytes between neighbours in an array.
    pub fn stride(self) -> u64 {
        self.size().next_multiple_of(self.alignment)
    }
}

/// What an entry of a layout is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayoutKey {
    /// A type.
    Type(Type),
    /// Something else, such as the byte order.
    Name(Name),
}

/// An attribute that describes a layout. It holds for the op that has it, and for everything inside.
pub trait DataLayoutSpecInterface {
    /// Its keys and values.
    fn entries(&self) -> Vec<(LayoutKey, Attribute)>;
}

/// A dialect's type that has a size.
pub trait DataLayoutTypeInterface {
    /// Its size and alignment. It asks `layout` about the types that it holds.
    fn layout(&self, layout: &mut DataLayout) -> Result<TypeLayout>;

    /// Checks the value of an entry whose key is this type.
    fn verify_entry(&self, _value: Attribute) -> Result {
        Ok(())
    }

    /// Whether an entry for this type may have `value` inside an op whose layout is `outer`.
    fn may_override(&self, _value: Attribute, _outer: &DataLayout) -> bool {
        true
    }
}

/// Answers questions about sizes and alignments, and remembers the answers. The default is a 64-bit target's.
#[derive(Clone, Debug, Default)]
pub struct DataLayout {
    /// Inner entries come first.
    entries: Vec<(LayoutKey, Attribute)>,
    /// `None` while a type's own query runs.
    known: HashMap<Type, Option<TypeLayout>>,
    depth: usize,
}

impl DataLayout {
    /// The layout that holds at `op`: what it and the ops around it say, inner ops having the last word.
    pub fn at(op: Op<'_>) -> Self {
        let attributes = std::iter::once(op).chain(op.ancestors()).flat_map(|op| op.discardable_attributes().entries());
        let specs = attributes.filter_map(|attribute| attribute.value.interface::<dyn DataLayoutSpecInterface>());
        Self { entries: specs.flat_map(|spec| spec.entries()).collect(), ..Self::default() }
    }

    /// The value of the entry with this name.
    pub fn entry(&self, name: &str) -> Option<Attribute> {
        self.entries.iter().find(|(key, _)| matches!(key, LayoutKey::Name(key) if *key == name)).map(|entry| entry.1)
    }

    /// The entries about types, innermost first.
    pub fn type_entries(&self) -> impl Iterator<Item = (Type, Attribute)> + '_ {
        self.entries
            .iter()
            .filter_map(|&(key, value)| if let LayoutKey::Type(ty) = key { Some((ty, value)) } else { None })
    }

    /// The width of `index` in bits.
    pub fn index_width(&self) -> u64 {
        let entry = self.type_entries().find(|entry| entry.0 == Type::INDEX);
        entry.and_then(|entry| entry.1.as_u64()).unwrap_or(DEFAULT_INDEX_WIDTH)
    }

    /// The size and alignment of `ty`. It is an error if it has none, or contains itself.
    pub fn of(&mut self, ty: impl Into<Type>) -> Result<TypeLayout> {
        let ty = ty.into();
        match self.known.get(&ty) {
            Some(&Some(layout)) => return Ok(layout),
            Some(None) => return Err(Diagnostic::error(format!("'{ty}' contains itself, so it has no size"))),
            None if self.depth >= MAX_DEPTH => {
                return Err(Diagnostic::error(format!(
                    "a type's nesting is deeper than the limit of {MAX_DEPTH} levels"
                )));
            }
            None => self.known.insert(ty, None),
        };
        self.depth += 1;
        let layout = self.compute(ty);
        self.depth -= 1;
        match layout {
            Ok(layout) => self.known.insert(ty, Some(layout)),
            Err(_) => self.known.remove(&ty),
        };
        layout
    }

    /// The layout of a one-dimensional vector, whose lanes are padded to a power of two.
    pub fn of_vector(&mut self, element: Type, lanes: u64, is_scalable: bool) -> Result<TypeLayout> {
        self.of_rows(element, 1, lanes, is_scalable)
    }

    fn of_rows(&mut self, element: Type, rows: u64, lanes: u64, is_scalable: bool) -> Result<TypeLayout> {
        let factors = [self.of(element)?.size(), rows, 8];
        let bits =
            lanes.checked_next_power_of_two().and_then(|lanes| factors.into_iter().try_fold(lanes, u64::checked_mul));
        let bits = bits.ok_or_else(|| Diagnostic::error("a vector's size does not fit in 64 bits"))?;
        let alignment = (bits / 8).next_power_of_two();
        Ok(TypeLayout { is_scalable, ..TypeLayout::new(bits, alignment, alignment) })
    }

    fn compute(&mut self, ty: Type) -> Result<TypeLayout> {
        let no_size = || Diagnostic::error(format!("'{ty}' has no size"));
        match *ty.kind() {
            TypeKind::Integer { width, .. } => Ok(self.of_integer(width.into())),
            TypeKind::Index => Ok(self.of_integer(self.index_width())),
            TypeKind::Float(format) => {
                let (bits, entry) = (u64::from(format.width()), self.type_entries().find(|entry| entry.0 == ty));
                let natural = bits.div_ceil(8).next_power_of_two();
                Ok(entry.and_then(|entry| aligned_as(bits, entry.1)).unwrap_or(TypeLayout::new(bits, natural, natural)))
            }
            TypeKind::Complex(element) => {
                let part = self.of(element)?;
                Ok(TypeLayout { bits: part.bits.next_multiple_of(part.preferred_alignment * 8) + part.bits, ..part })
            }
            TypeKind::Vector { shape, scalable, element } => {
                let (lanes, rows) = shape.split_last().unwrap_or((&1, &[]));
                let rows = crate::element_count(rows).ok_or_else(no_size)?;
                self.of_rows(element, rows as u64, *lanes as u64, scalable.contains(&true))
            }
            _ => ty.interface::<dyn DataLayoutTypeInterface>().ok_or_else(no_size)?.layout(self),
        }
    }

    /// An integer follows the narrowest entry that it fits in, or else the widest.
    fn of_integer(&self, bits: u64) -> TypeLayout {
        let entries = self.type_entries().filter_map(|(ty, value)| Some((u64::from(ty.integer_width()?), value)));
        let entry = entries.min_by_key(|&(width, _)| (width < bits, width.abs_diff(bits)));
        let natural = bits.div_ceil(8).next_power_of_two();
        let default = TypeLayout::new(bits, if bits < 64 { natural } else { 4 }, natural);
        entry.and_then(|entry| aligned_as(bits, entry.1)).unwrap_or(default)
    }

    /// Checks the value of an entry whose key is `ty`.
    pub fn verify_entry(ty: Type, value: Attribute) -> Result {
        let message = match ty.kind() {
            TypeKind::Index if value.as_wide_int().is_some() => return Ok(()),
            TypeKind::Index => format!("expected integer attribute in the data layout entry for '{ty}'"),
            TypeKind::Integer { .. } | TypeKind::Float(_) => {
                let entry = format!("data layout entry for '{ty}'");
                let Some(values) = value.as_dense().filter(|values| values.element_type() == Type::I64) else {
                    return Err(Diagnostic::error(format!("expected a dense i64 elements attribute in the {entry}")));
                };
                let bits = |index| values.get(index).and_then(Attribute::as_u64);
                match values.len() {
                    2 if bits(1) < bits(0) => format!(
                        "preferred alignment is expected to be greater than or equal to the abi alignment in {entry}"
                    ),
                    1 | 2 => return Ok(()),
                    _ => format!("expected 1 or 2 elements in the {entry}"),
                }
            }
            TypeKind::Dialect(_) => match ty.interface::<dyn DataLayoutTypeInterface>() {
                Some(ty) => return ty.verify_entry(value),
                None if ty.implements("DataLayoutTypeInterface") => return Ok(()),
                None => "data layout specified for a type that does not support it".into(),
            },
            _ => "unexpected data layout for a built-in type".into(),
        };
        Err(Diagnostic::error(message))
    }
}

/// `entry` holds the required and perhaps the preferred alignment, in bits.
fn aligned_as(bits: u64, entry: Attribute) -> Option<TypeLayout> {
    let bytes = |index| Some(u64::from(u32::try_from(entry.as_dense()?.get(index)?.as_u64()?).ok()?) / 8);
    Some(TypeLayout::new(bits, bytes(0)?, bytes(1).or(bytes(0))?))
}
