//! What ops have in common. A module repeats a few thousand shells, so each is stored once, and readers, writers and
//! the verifier remember their work on it.

use std::hash::Hasher;

use smallvec::SmallVec;

use super::{Fingerprint, OpState};
use crate::uniquer::{FirstParent, Key, Shells, Uniquer, persist, prefetch_before};
use crate::{Attribute, Context, Dictionary, Extent, OpFlags, OpName};

/// An op's kind, properties and attributes, and how many results and successors it has. It is uniqued.
#[derive(Clone, Copy)]
pub struct Shell(pub(super) &'static Parts<'static>);

#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub name: OpName,
    pub properties: &'a [Option<Attribute>],
    pub attributes: Dictionary,
    pub result_count: u32,
    pub successor_count: u32,
    /// The rest follows from those. This is a copy, which saves hot loops a load.
    pub flags: OpFlags,
    extent: Extent,
    weight: u32,
}

pub(crate) static SHELLS: Uniquer<Shells> = Uniquer::new();

impl Parts<'_> {
    fn values(&self) -> impl Iterator<Item = Attribute> {
        self.properties.iter().flatten().copied().chain([self.attributes.into()])
    }

    pub fn intern(self) -> Shell {
        let make = || {
            let mut parts = Parts { properties: persist(self.properties), extent: Extent::LEAF, weight: 1, ..self };
            for value in self.properties.iter().flatten().chain([&self.attributes.into()]) {
                parts.extent.enclose(value.extent());
                parts.weight = parts.weight.saturating_add(weight_of(*value));
            }
            parts.extent.note_in_ops();
            parts
        };
        Shell(SHELLS.intern(&self, make).get())
    }
}

#[inline]
fn weight_of(value: Attribute) -> u32 {
    let elements = value.as_dense().filter(|dense| !dense.is_splat()).map_or(0, |dense| dense.len());
    u32::try_from((elements + u64::from(value.extent().size())) / 8).unwrap_or(u32::MAX)
}

impl Key<Parts<'static>> for Parts<'_> {
    #[inline]
    fn hash(&self) -> u64 {
        let bits = |value: Option<Attribute>| value.map_or(0, |value| u64::from(value.0.position()));
        let counts = u64::from(self.result_count ^ self.successor_count << 16);
        let print = Fingerprint::default().with(std::ptr::from_ref(self.name.flags()).addr() as u64);
        let print = print.with(counts << 32 | bits(Some(self.attributes.into())));
        let (pairs, rest) = self.properties.as_chunks();
        let print = pairs.iter().fold(print, |print, &[first, second]| print.with(bits(first) << 32 | bits(second)));
        rest.iter().fold(print, |print, &last| print.with(bits(last))).bits()
    }

    #[inline]
    fn matches(&self, entry: &Parts<'static>) -> bool {
        (self.name, self.attributes, self.result_count, self.successor_count)
            == (entry.name, entry.attributes, entry.result_count, entry.successor_count)
            && self.properties == entry.properties
    }

    #[inline]
    fn newest_child(&self) -> Option<&'static FirstParent> {
        let newer = |newest: Attribute, value: &Option<Attribute>| {
            value.filter(|it| it.0.position() > newest.0.position()).unwrap_or(newest)
        };
        Some(self.properties.iter().fold(self.attributes.into(), newer).first_parent())
    }
}

impl Shell {
    /// The shell of the op that `state` describes. Required properties that it lacks take their defaults.
    #[inline]
    pub fn of(cx: &Context, state: &OpState) -> Self {
        let name = state.name();
        let mut parts = Parts {
            name,
            properties: &state.properties,
            attributes: if state.discardable.is_empty() {
                Dictionary::EMPTY
            } else {
                Dictionary::new(&state.discardable)
            },
            result_count: state.result_types.len() as u32,
            successor_count: state.successors.len() as u32,
            flags: *name.flags(),
            extent: Extent::LEAF,
            weight: 0,
        };
        let (defaults, mut completed) = (name.required_defaults(cx), SmallVec::<[Option<Attribute>; 64]>::new());
        if defaults.iter().any(|&(slot, _)| parts.properties[slot].is_none()) {
            completed.extend_from_slice(parts.properties);
            defaults.iter().for_each(|&(slot, default)| _ = completed[slot].get_or_insert(default));
            parts.properties = &completed;
        }
        parts.intern()
    }

    /// The kind of op.
    #[inline]
    pub fn name(self) -> OpName {
        self.0.name
    }

    /// Whether all its properties and attributes are [plain](crate::Extent::is_plain).
    #[inline]
    pub fn is_plain(self) -> bool {
        self.0.extent.is_plain()
    }

    /// About how many usual ops its text is worth.
    #[inline]
    pub fn weight(self) -> usize {
        self.0.weight as usize
    }

    /// Starts to fetch its types and attributes from memory. Those that it alone has were made just before it.
    #[inline]
    pub fn prefetch(self) {
        const MAX_ENTRIES: usize = 24;
        if let Some(properties) = self.0.properties.first() {
            prefetch_before(properties, MAX_ENTRIES.min(self.0.extent.size() as usize));
        }
    }

    /// Its properties that are set, then its dictionary.
    pub fn values(self) -> impl Iterator<Item = Attribute> {
        self.0.values()
    }

    /// A number that no other shell has. It differs from run to run, so nothing may be ordered by it.
    #[inline]
    pub fn address(self) -> u64 {
        std::ptr::from_ref(self.0).addr() as u64
    }

    pub(super) fn with_property(self, slot: usize, value: Option<Attribute>) -> Self {
        let mut properties = SmallVec::<[Option<Attribute>; 64]>::from_slice(self.0.properties);
        if std::mem::replace(&mut properties[slot], value) == value {
            return self;
        }
        Parts { properties: &properties, ..*self.0 }.intern()
    }

    pub(super) fn with_attributes(self, attributes: Dictionary) -> Self {
        if attributes == self.0.attributes { self } else { Parts { attributes, ..*self.0 }.intern() }
    }

    pub(super) fn with_successor_count(self, successor_count: u32) -> Self {
        if successor_count == self.0.successor_count { self } else { Parts { successor_count, ..*self.0 }.intern() }
    }
}

impl PartialEq for Shell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Shell {}

impl std::hash::Hash for Shell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.address());
    }
}
