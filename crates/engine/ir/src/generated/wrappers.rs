//! The typed wrappers of a dialect's types and attributes.

use std::borrow::Cow;

use mlirs_spec::ParamKind;
use smallvec::SmallVec;

use super::FromParam;
use crate::{Attribute, Context, Definition, Instance, MutablePart, Param, Result, Type};

/// Makes a tuple struct display as its one field does.
#[doc(hidden)]
#[macro_export]
macro_rules! __shown_as_content {
    ($wrapper:ty) => {
        impl ::core::fmt::Display for $wrapper {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }

        impl ::core::fmt::Debug for $wrapper {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

/// Makes `$wrapper` stand for those values of `$handle`, `Type` or `Attribute`, for which `$test` holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __wrapper {
    ($wrapper:ident, $handle:ident, |$value:ident| $test:expr) => {
        impl ::core::convert::TryFrom<$crate::$handle> for $wrapper {
            type Error = $crate::$handle;

            #[inline]
            fn try_from($value: $crate::$handle) -> ::core::result::Result<Self, Self::Error> {
                if $test { Ok(Self($value)) } else { Err($value) }
            }
        }

        impl ::core::convert::From<$wrapper> for $crate::$handle {
            #[inline]
            fn from(wrapper: $wrapper) -> Self {
                wrapper.0
            }
        }

        impl ::core::ops::Deref for $wrapper {
            type Target = $crate::$handle;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        $crate::__shown_as_content!($wrapper);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __dialect_wrapper {
    ($wrapper:ident, $handle:ident, $list:ident, $index:literal) => {
        $crate::__wrapper!($wrapper, $handle, |value| match (value.instance(), DIALECT.get_if_used()) {
            (Some(instance), Some(dialect)) => instance.definition() == dialect.$list()[$index],
            _ => false,
        });

        impl $wrapper {
            /// What the dialect's `.td` says of it.
            #[inline]
            #[allow(dead_code)]
            pub fn definition() -> $crate::Definition {
                DIALECT.get().$list()[$index]
            }
        }

        impl $crate::generated::FromParam for $wrapper {
            #[inline]
            fn from_param(value: $crate::Param<'static>) -> Option<Self> {
                <$crate::$handle as $crate::generated::FromParam>::from_param(value)?.downcast()
            }
        }

        impl<'a> $crate::generated::IntoParam<'a> for $wrapper {
            #[inline]
            fn into_param(self) -> $crate::Param<'a> {
                $crate::Param::$handle(self.0)
            }
        }
    };
}

/// Makes `$wrapper` stand for the type at `$index` in the `DIALECT` beside it.
#[doc(hidden)]
#[macro_export]
macro_rules! __type_wrapper {
    ($wrapper:ident, $index:literal) => {
        $crate::__dialect_wrapper!($wrapper, Type, types, $index);
    };
}

/// Makes `$wrapper` stand for the attribute at `$index` in the `DIALECT` beside it.
#[doc(hidden)]
#[macro_export]
macro_rules! __attribute_wrapper {
    ($wrapper:ident, $index:literal) => {
        $crate::__dialect_wrapper!($wrapper, Attribute, attributes, $index);
    };
}

#[inline]
pub fn get_type(cx: Option<&Context>, definition: Definition, parameters: &[Param<'_>]) -> Result<Type> {
    let cx = &or_own(cx, definition);
    match parameters.iter().any(|param| matches!(param, Param::String(_))) {
        true => definition.get_type(cx, &as_stored(definition, parameters)),
        false => definition.get_type(cx, parameters),
    }
}

pub fn get_attribute(cx: Option<&Context>, definition: Definition, parameters: &[Param<'_>]) -> Result<Attribute> {
    definition.get_attribute(&or_own(cx, definition), &as_stored(definition, parameters))
}

/// What has no mutable part is the same in every context, so one that has just its dialect will do.
#[inline]
fn or_own(cx: Option<&Context>, definition: Definition) -> Cow<'_, Context> {
    cx.map_or_else(|| Context::of_dialect(definition.dialect()), Cow::Borrowed)
}

/// A `Name` stands for both a C++ string and a `StringAttr`, which are stored differently.
fn as_stored<'a>(definition: Definition, parameters: &[Param<'a>]) -> SmallVec<[Param<'a>; 8]> {
    let stored = |(&value, spec): (&Param<'a>, &mlirs_spec::ParamSpec)| match (value, &spec.kind) {
        (Param::String(text), ParamKind::Attribute(_)) => Param::Attribute(text.into()),
        _ => value,
    };
    parameters.iter().zip(&definition.spec().parameters).map(stored).collect()
}

/// The result of a `get` that has no invariant to break.
#[track_caller]
pub fn valid<T>(made: Result<T>) -> T {
    made.unwrap_or_else(|error| panic!("{}", error.message()))
}

#[inline]
#[track_caller]
pub fn parameter<T: FromParam>(instance: Option<Instance<'static>>, index: usize) -> T {
    match instance.and_then(|instance| T::from_param(*instance.parameters().get(index)?)) {
        Some(value) => value,
        None => unreadable(instance, index),
    }
}

#[cold]
#[track_caller]
fn unreadable(instance: Option<Instance<'static>>, index: usize) -> ! {
    let instance = instance.expect("a wrapper holds a dialect's type or attribute");
    let (definition, name) = (instance.definition(), &instance.definition().spec().parameters[index].name);
    match instance.parameters().get(index) {
        Some(value) => panic!("the '{name}' of '{definition}' cannot be {value:?}"),
        None => panic!("this '{definition}' was kept as text, since no syntax is attached, so its '{name}' is unknown"),
    }
}

#[track_caller]
pub fn mutable_part(instance: Option<Instance<'static>>) -> MutablePart {
    let instance =
        instance.filter(|it| it.verbatim().is_none()).expect("it was kept as text, since no syntax is attached");
    instance.mutable_part().unwrap_or_else(MutablePart::sealed)
}
