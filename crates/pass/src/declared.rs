//! What passes ask of every op, worked out once for each kind.

use std::cell::Cell;

use mlirs_ir::OpName;
use mlirs_spec::EffectSpec;

use crate::rewrite::{Folder, folder_of};
use crate::{MemoryEffectOpInterface, Speculatability};

const CACHE_BITS: u32 = 8;

pub(crate) struct Declared {
    name: OpName,
    pub folder: Option<Folder>,
    pub effects: Option<&'static [EffectSpec]>,
    pub has_effect_interface: bool,
    pub has_effect_model: bool,
    pub has_recursive_effects: bool,
    /// Whether no op of the kind has an effect, whatever is in it.
    pub is_effect_free: bool,
    pub speculatability: Speculatability,
    pub is_commutative: bool,
    pub is_idempotent: bool,
    pub is_involution: bool,
    pub is_conversion_cast: bool,
}

impl Declared {
    fn new(name: OpName) -> Self {
        let effects = name.spec().and_then(|spec| spec.effects.as_deref());
        let has_effect_model = name.has_attached::<dyn MemoryEffectOpInterface>();
        let has_recursive_effects = name.implements("HasRecursiveMemoryEffects");
        Self {
            name,
            folder: folder_of(name),
            effects,
            has_effect_interface: name.implements("MemoryEffectOpInterface"),
            has_effect_model,
            has_recursive_effects,
            is_effect_free: effects.is_some_and(<[_]>::is_empty) && !has_effect_model && !has_recursive_effects,
            speculatability: if name.implements("AlwaysSpeculatableImplTrait") {
                Speculatability::Always
            } else if name.implements("RecursivelySpeculatableImplTrait") {
                Speculatability::Recursive
            } else {
                Speculatability::Never
            },
            is_commutative: name.implements("IsCommutative"),
            is_idempotent: name.implements("IsIdempotent"),
            is_involution: name.implements("IsInvolution"),
            is_conversion_cast: name.as_str() == crate::builtin::CAST,
        }
    }
}

#[inline]
pub(crate) fn declared(name: OpName) -> &'static Declared {
    thread_local! {
        /// Searching an op's hooks takes longer than most of the questions that are then answered.
        static RECENT: [Cell<Option<&'static Declared>>; 1 << CACHE_BITS] = const { [const { Cell::new(None) }; _] };
    }
    let address = std::ptr::from_ref(name.hooks()).addr() as u64;
    let slot = (address.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - CACHE_BITS)) as usize;
    RECENT.with(|recent| {
        recent[slot].get().filter(|known| known.name == name).unwrap_or_else(|| {
            let found = name.hooks().get_or_insert_with(|| Declared::new(name));
            recent[slot].set(Some(found));
            found
        })
    })
}
