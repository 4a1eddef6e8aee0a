//! `Display` and `Debug` for the IR. This crate knows no syntax, so the text crate supplies it when it is linked.

use std::fmt::{self, Debug, Display, Formatter};

use crate::{Attribute, Block, Location, Module, Op, Region, Type, Value};

/// What can be shown.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Shown<'a> {
    Type(Type),
    Attribute(Attribute),
    Op(Op<'a>),
    Value(Value<'a>),
    Block(Block<'a>),
    Region(Region<'a>),
}

/// Writes IR as text. The text crate registers one with `inventory::submit!`.
#[doc(hidden)]
pub struct Syntax(pub fn(Shown<'_>, &mut Formatter<'_>) -> fmt::Result);

inventory::collect!(Syntax);

fn show(shown: Shown<'_>, f: &mut Formatter<'_>) -> fmt::Result {
    match (inventory::iter::<Syntax>.into_iter().next(), shown) {
        (Some(syntax), _) => syntax.0(shown, f),
        (None, Shown::Type(ty)) => Debug::fmt(ty.kind(), f),
        (None, Shown::Attribute(attribute)) => Debug::fmt(attribute.kind(), f),
        (None, Shown::Op(op)) => Display::fmt(&op.name(), f),
        (None, Shown::Value(value)) => Debug::fmt(&value.id(), f),
        (None, Shown::Block(block)) => Debug::fmt(&block.id(), f),
        (None, Shown::Region(region)) => Debug::fmt(&region.id(), f),
    }
}

macro_rules! shown_as {
    ($($ty:ty: |$this:ident| $shown:expr;)*) => {$(
        impl Display for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let $this = self;
                show($shown, f)
            }
        }

        impl Debug for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

shown_as! {
    Type: |ty| Shown::Type(*ty);
    Attribute: |attribute| Shown::Attribute(*attribute);
    Location: |location| Shown::Attribute((*location).into());
    Module: |module| Shown::Op(module.root());
    Op<'_>: |op| Shown::Op(*op);
    Value<'_>: |value| Shown::Value(*value);
    Block<'_>: |block| Shown::Block(*block);
    Region<'_>: |region| Shown::Region(*region);
}

impl Display for crate::AffineMap<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&Attribute::affine_map(*self), f)
    }
}

impl Display for crate::IntegerSet<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&Attribute::integer_set(*self), f)
    }
}

impl Display for crate::Callee<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(reference) => Display::fmt(reference, f),
            Self::Value(value) => Display::fmt(value, f),
        }
    }
}

impl Display for crate::Visibility {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        })
    }
}

/// Types as MLIR's messages list them: `'i32', 'f32'`.
pub fn quoted_types(types: impl IntoIterator<Item = Type>) -> String {
    types.into_iter().map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}
