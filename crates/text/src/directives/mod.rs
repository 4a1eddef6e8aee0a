//! The `custom<…>` directives that MLIR itself provides, and that any dialect may use.

mod dynamic_index_list;

pub use dynamic_index_list::MixedIndices;

use crate::hooks::{OpDirectiveHook, ParamDirectiveHook};

pub(crate) fn for_ops(name: &str) -> Option<OpDirectiveHook> {
    match name {
        "DynamicIndexList" => Some(OpDirectiveHook::of::<dynamic_index_list::DynamicIndexList>()),
        _ => None,
    }
}

pub(crate) fn for_parameters(_name: &str) -> Option<ParamDirectiveHook> {
    None
}
