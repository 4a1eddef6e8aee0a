//! Classes, defs and the prototypes of defs.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::{Symbol, Type, Val};
use crate::sources::Loc;

/// Up to this many fields, a scan finds one sooner than a hash table does.
const SCANNED_FIELDS: usize = 96;

/// A class or a def in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RecordRef(pub u32);

/// A field, or a template parameter with its default value.
#[derive(Clone, Copy)]
pub(crate) struct FieldData {
    pub name: Symbol,
    pub ty: Type,
    pub value: Val,
    /// Where the value was last written, or else where the field was declared.
    pub loc: Loc,
    /// Declared with `field`, so it may stay unresolved.
    pub lenient: bool,
}

/// Fields in the order of their declaration.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    list: Vec<FieldData>,
    index: Option<Arc<HashMap<Symbol, u32>>>,
}

impl Fields {
    pub fn position(&self, name: Symbol) -> Option<usize> {
        if let Some(index) = &self.index {
            return index.get(&name).map(|&position| position as usize);
        }
        // Not an iterator: this is the hottest loop when the crate is built without optimisation, in a build script.
        let mut rest = self.list.as_slice();
        while let [before @ .., last] = rest {
            if last.name.0 == name.0 {
                return Some(before.len());
            }
            rest = before;
        }
        None
    }

    pub fn get(&self, name: Symbol) -> Option<&FieldData> {
        Some(&self.list[self.position(name)?])
    }

    pub fn push(&mut self, field: FieldData) {
        self.list.push(field);
        if let Some(index) = &mut self.index {
            Arc::make_mut(index).insert(field.name, self.list.len() as u32 - 1);
        } else if self.list.len() > SCANNED_FIELDS {
            self.index = Some(Arc::new(self.list.iter().map(|field| field.name).zip(0..).collect()));
        }
    }

    pub fn all(&self) -> &[FieldData] {
        &self.list
    }

    pub fn at_mut(&mut self, position: usize) -> &mut FieldData {
        &mut self.list[position]
    }
}

/// An `assert` or, with no condition, a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub loc: Loc,
    pub condition: Option<Val>,
    pub message: Val,
}

#[derive(Clone)]
pub(crate) struct RecordData {
    /// The name, which is an expression until a def is finished.
    pub name: Val,
    /// The name of a class or of a finished def.
    pub symbol: Symbol,
    pub is_class: bool,
    pub is_anonymous: bool,
    /// Where it was written, then each `defm` that instantiated it.
    pub locs: SmallVec<[Loc; 4]>,
    /// The template parameters of a class or a multiclass, under names such as `Class:x`.
    pub parameters: Fields,
    /// What `NAME` stands for in a class or a multiclass.
    pub name_variable: Symbol,
    pub fields: Fields,
    pub direct_superclasses: SmallVec<[RecordRef; 4]>,
    /// Every superclass, each after its own superclasses.
    pub superclasses: Vec<RecordRef>,
    pub checks: Vec<Check>,
    /// The value that refers to a finished def.
    pub value: Option<Val>,
}

impl RecordData {
    pub fn new(name: Val, symbol: Symbol, loc: Loc) -> Self {
        Self {
            name,
            symbol,
            is_class: false,
            is_anonymous: false,
            locs: smallvec![loc],
            parameters: Fields::default(),
            name_variable: symbol,
            fields: Fields::default(),
            direct_superclasses: SmallVec::new(),
            superclasses: Vec::new(),
            checks: Vec::new(),
            value: None,
        }
    }

    pub fn derives_from(&self, class: RecordRef) -> bool {
        let mut rest = self.superclasses.as_slice();
        while let [first, after @ ..] = rest {
            if first.0 == class.0 {
                return true;
            }
            rest = after;
        }
        false
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(self.fields.all())
            + size_of_val(&*self.superclasses)
            + size_of_val(&*self.checks)
    }
}
