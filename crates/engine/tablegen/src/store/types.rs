//! Types, and how they relate.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{RecordRef, Store, Symbol};

/// An interned type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type(pub(super) u32);

impl Type {
    /// The type of `?`, which has none.
    pub const NONE: Self = Self(0);
    pub const BIT: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const STRING: Self = Self(3);
    pub const DAG: Self = Self(4);
    pub const ANY_RECORD: Self = Self(5);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    None,
    Bit,
    Int,
    String,
    Dag,
    Bits(usize),
    List(Type),
    /// Any def that derives from all of some [classes](Types::classes).
    Record,
}

type Classes = SmallVec<[RecordRef; 4]>;

struct Entry {
    shape: Shape,
    classes: Classes,
    list: Option<Type>,
    /// How many `list<` it starts with.
    depth: usize,
}

pub(crate) struct Types {
    entries: Vec<Entry>,
    bits: HashMap<usize, Type>,
    records: HashMap<Classes, Type>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self { entries: Vec::new(), bits: HashMap::default(), records: HashMap::default() };
        for shape in [Shape::None, Shape::Bit, Shape::Int, Shape::String, Shape::Dag, Shape::Record] {
            types.add(shape, Classes::new());
        }
        types.records.insert(Classes::new(), Type::ANY_RECORD);
        types
    }
}

impl Types {
    pub fn shape(&self, ty: Type) -> Shape {
        self.entries.as_slice()[ty.0 as usize].shape
    }

    pub fn classes(&self, ty: Type) -> &[RecordRef] {
        &self.entries.as_slice()[ty.0 as usize].classes
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        if let Shape::List(element) = self.shape(ty) { Some(element) } else { None }
    }

    pub fn depth(&self, ty: Type) -> usize {
        self.entries[ty.0 as usize].depth
    }

    pub fn is_record(&self, ty: Type) -> bool {
        matches!(self.shape(ty), Shape::Record)
    }

    pub fn list(&mut self, element: Type) -> Type {
        if let Some(list) = self.entries[element.0 as usize].list {
            return list;
        }
        let list = self.add(Shape::List(element), Classes::new());
        self.entries[element.0 as usize].list = Some(list);
        list
    }

    pub fn bits(&mut self, width: usize) -> Type {
        if let Some(&ty) = self.bits.get(&width) {
            return ty;
        }
        let ty = self.add(Shape::Bits(width), Classes::new());
        self.bits.insert(width, ty);
        ty
    }

    fn add(&mut self, shape: Shape, classes: Classes) -> Type {
        let depth = if let Shape::List(element) = shape { self.depth(element) + 1 } else { 0 };
        self.entries.push(Entry { shape, classes, list: None, depth });
        Type(self.entries.len() as u32 - 1)
    }
}

impl Store {
    pub fn record_type(&mut self, classes: &[RecordRef]) -> Type {
        let mut classes = Classes::from_slice(classes);
        if classes.len() > 1 {
            classes.sort_by_key(|&class| self.record_name(class));
            classes.dedup();
        }
        if let Some(&ty) = self.types.records.get(&classes) {
            return ty;
        }
        let ty = self.types.add(Shape::Record, classes.clone());
        self.types.records.insert(classes, ty);
        ty
    }

    pub fn type_of_record(&mut self, record: RecordRef) -> Type {
        let classes = self.record(record).direct_superclasses.clone();
        self.record_type(&classes)
    }

    /// Whether every value of type `ty` is, as it stands, of type `wanted`.
    pub fn is_a(&self, ty: Type, wanted: Type) -> bool {
        ty.0 == wanted.0
            || match (self.types.shape(ty), self.types.shape(wanted)) {
                (Shape::List(element), Shape::List(wanted)) => self.is_a(element, wanted),
                (Shape::Record, Shape::Record) => {
                    self.types.classes(wanted).iter().all(|&class| self.has_class(ty, class))
                }
                _ => false,
            }
    }

    /// Whether some values of type `ty` can be converted to type `wanted`.
    pub fn is_convertible(&self, ty: Type, wanted: Type) -> bool {
        match (self.types.shape(ty), self.types.shape(wanted)) {
            (Shape::Bit, Shape::Int | Shape::Bits(1))
            | (Shape::Bits(1), Shape::Bit)
            | (Shape::Bits(_), Shape::Int)
            | (Shape::Int, Shape::Bit | Shape::Bits(_)) => true,
            (Shape::List(element), Shape::List(wanted)) => self.is_convertible(element, wanted),
            _ => self.is_a(ty, wanted),
        }
    }

    /// A type to which both convert. `?` goes with any type.
    pub fn common_type(&mut self, first: Type, second: Type) -> Option<Type> {
        if first == second || second == Type::NONE {
            return Some(first);
        }
        match (self.types.shape(first), self.types.shape(second)) {
            (Shape::None, _) => Some(second),
            (Shape::Record, Shape::Record) => Some(self.common_record_type(first, second)),
            _ if self.is_convertible(first, second) => Some(second),
            _ if self.is_convertible(second, first) => Some(first),
            (Shape::List(first), Shape::List(second)) => {
                let element = self.common_type(first, second)?;
                Some(self.types.list(element))
            }
            _ => None,
        }
    }

    /// The type of a field that every value of type `ty` has.
    pub fn field_type(&self, ty: Type, field: Symbol) -> Option<Type> {
        self.types.classes(ty).iter().find_map(|&class| Some(self.record(class).fields.get(field)?.ty))
    }

    fn has_class(&self, ty: Type, class: RecordRef) -> bool {
        self.types.classes(ty).iter().any(|&own| own.0 == class.0 || self.record(own).derives_from(class))
    }

    fn common_record_type(&mut self, first: Type, second: Type) -> Type {
        let mut pending = self.types.classes(first).to_vec();
        let mut common = Classes::new();
        while let Some(class) = pending.pop() {
            if self.has_class(second, class) {
                common.push(class);
            } else {
                pending.extend_from_slice(&self.record(class).direct_superclasses);
            }
        }
        self.record_type(&common)
    }
}
