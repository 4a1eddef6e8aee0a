//! The kinds of thing that are uniqued.

use super::storage::Lane;
use crate::attributes::AttrEntry;
use crate::types::TypeEntry;

/// The storage relies on every table having a tag of its own, below four. So all are declared here, in one list.
pub(crate) trait Table: Copy + Sync + sealed::Sealed + 'static {
    type Entry: Sync + 'static;
    const TAG: u32;
    const LANE: Lane;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! tables {
    ($($name:ident: $entry:ty, $lane:ident;)*) => {
        enum Tag { $($name),* }
        const _: () = assert!($((Tag::$name as u32) < 4)&&*);
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub(crate) struct $name;

            impl sealed::Sealed for $name {}

            impl Table for $name {
                type Entry = $entry;
                const TAG: u32 = Tag::$name as u32;
                const LANE: Lane = Lane::$lane;
            }
        )*
    };
}

tables! {
    Types: TypeEntry, Usual;
    Attributes: AttrEntry, Usual;
    AffineExpressions: crate::affine::Entry, Usual;
    Shells: crate::module::ShellParts<'static>, Shells;
}

/// The entries whose handles are constants. No search finds them, so callers recognise them first.
pub(super) struct Presets {
    pub types: [TypeEntry; Self::TYPE_COUNT],
    pub attributes: [AttrEntry; Self::ATTRIBUTE_COUNT],
}

impl Presets {
    pub const TYPE_COUNT: usize = crate::types::PRESET_COUNT;
    pub const ATTRIBUTE_COUNT: usize = crate::attributes::PRESET_COUNT;
}

pub(super) static PRESETS: Presets =
    Presets { types: crate::types::presets(), attributes: crate::attributes::presets() };
