//! The ops of the builtin dialect.

use crate::{Dialect, Op, OpName, Result, StaticDialect};

/// The `builtin` dialect, which every context has.
pub static DIALECT: StaticDialect =
    StaticDialect::new("builtin", include_bytes!(concat!(env!("OUT_DIR"), "/builtin.spec")), attach_hooks, None);

fn attach_hooks(_: Dialect) {
    module_name().attach_verifier(verify_module);
    conversion_cast_name().attach_verifier(verify_cast);
}

/// The op at `index` in `BuiltinOps.td`.
#[inline]
fn declared(index: usize, name: &str) -> OpName {
    let op = DIALECT.get().ops()[index];
    debug_assert_eq!(op.short_name(), name);
    op
}

/// `builtin.module`.
#[inline]
pub fn module_name() -> OpName {
    declared(0, "module")
}

/// `builtin.unrealized_conversion_cast`.
#[inline]
pub fn conversion_cast_name() -> OpName {
    declared(1, "unrealized_conversion_cast")
}

fn verify_module(op: Op<'_>) -> Result {
    let entries = op.discardable_attributes().entries();
    if let Some(entry) = entries.iter().find(|entry| !entry.name.as_bytes().contains(&b'.')) {
        return Err(
            op.error(format!("can only contain attributes with dialect-prefixed names, found: '{}'", entry.name))
        );
    }
    let mut layouts = entries.iter().filter(|entry| entry.value.implements("DataLayoutSpecInterface"));
    match (layouts.next(), layouts.next()) {
        (Some(first), Some(second)) => Err(op
            .error("expects at most one data layout attribute")
            .with_note(None, format!("'{}' is a data layout attribute", first.name))
            .with_note(None, format!("'{}' is a data layout attribute", second.name))),
        _ => Ok(()),
    }
}

fn verify_cast(op: Op<'_>) -> Result {
    if op.results().is_empty() { Err(op.error("expected at least one result for cast operation")) } else { Ok(()) }
}

macro_rules! view {
    ($(#[$attribute:meta])* $view:ident = $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $view<'a>(Op<'a>);

        impl $view<'_> {
            /// The kind of op that this is a view of.
            #[inline]
            pub fn op_name() -> OpName {
                $name()
            }
        }

        impl<'a> crate::OpView<'a> for $view<'a> {
            #[inline]
            fn from_op(op: Op<'a>) -> Option<Self> {
                (op.name() == $name()).then_some(Self(op))
            }

            #[inline]
            fn op(self) -> Op<'a> {
                self.0
            }
        }

        impl<'a> std::ops::Deref for $view<'a> {
            type Target = Op<'a>;

            fn deref(&self) -> &Op<'a> {
                &self.0
            }
        }
    };
}

view! {
    /// `builtin.module`.
    ModuleOp = module_name
}

view! {
    /// `builtin.unrealized_conversion_cast`.
    UnrealizedConversionCastOp = conversion_cast_name
}
