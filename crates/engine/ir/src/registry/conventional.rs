//! The attributes that symbols and functions have by convention. Each op name knows their slots.

use crate::{Attribute, NamedAttribute, Op, OpState};

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conventional {
    SymbolName,
    SymbolVisibility,
    FunctionType,
    ArgumentAttributes,
    ResultAttributes,
}

impl Conventional {
    pub const ALL: [Self; 5] = [
        Self::SymbolName,
        Self::SymbolVisibility,
        Self::FunctionType,
        Self::ArgumentAttributes,
        Self::ResultAttributes,
    ];

    #[inline]
    pub const fn name(self) -> &'static str {
        ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"][self as usize]
    }

    /// As [`Op::attribute`].
    #[inline]
    pub fn of(self, op: Op<'_>) -> Option<Attribute> {
        match op.name().conventional_slot(self) {
            Some(slot) => op.properties()[slot],
            None => op.discardable_attributes().get(self.name()),
        }
    }

    #[inline]
    pub fn is_set(self, state: &OpState) -> bool {
        match state.name().conventional_slot(self) {
            Some(slot) => state.properties[slot].is_some(),
            None => state.discardable.iter().any(|entry| entry.name == self.name()),
        }
    }

    /// As [`OpState::set_attribute`].
    #[inline]
    pub fn set(self, state: &mut OpState, value: Attribute) {
        match state.name().conventional_slot(self) {
            Some(slot) => state.properties[slot] = Some(value),
            None => state.discardable.push(NamedAttribute::new(self.name(), value)),
        }
    }
}
