//! Between the Rust types of accessors and the uniform storage. A property is read as [`Param::Attribute`].

use crate::{Attribute, DenseArray, Dictionary, Name, Param, Type};

pub trait FromParam: Sized {
    fn from_param(value: Param<'static>) -> Option<Self>;
}

pub trait IntoParam<'a> {
    fn into_param(self) -> Param<'a>;
}

#[inline]
pub fn param<'a>(value: impl IntoParam<'a>) -> Param<'a> {
    value.into_param()
}

macro_rules! reads {
    ($($ty:ty: |$value:ident| $read:expr;)*) => {$(
        impl FromParam for $ty {
            #[inline]
            fn from_param($value: Param<'static>) -> Option<Self> {
                $read
            }
        }
    )*};
}

macro_rules! writes {
    ($($ty:ty: $write:expr;)*) => {$(
        impl<'a> IntoParam<'a> for $ty {
            #[inline]
            fn into_param(self) -> Param<'a> {
                $write(self)
            }
        }
    )*};
}

macro_rules! narrow_integers {
    ($($ty:ty)*) => {
        reads!($($ty: |value| value.as_int().map(|value| value as $ty);)*);
        writes!($($ty: |value| Param::Int(value as i64);)*);
    };
}

narrow_integers!(i8 u8 i16 u16 i32 u32);

reads! {
    Param<'static>: |value| Some(value);
    bool: |value| bits(value).map(|bits| bits != 0);
    u64: |value| bits(value);
    i64: |value| value.as_attribute().and_then(Attribute::as_i64).or_else(|| Some(bits(value)? as i64));
    Name: |value| value.as_string().or_else(|| value.as_attribute().and_then(name_in));
    Type: |value| value.as_type().or_else(|| value.as_attribute()?.as_type());
    Attribute: |value| value.as_attribute();
    Dictionary: |value| value.as_attribute()?.downcast();
    DenseArray<'static>: |value| value.as_attribute()?.as_dense_array();
    &'static [Attribute]: |value| value.as_attribute().map_or(Some(value.as_attributes()), Attribute::as_array);
    &'static [Type]: |value| Some(value.as_types());
    &'static [i64]: |value| Some(value.as_ints());
    &'static [Param<'static>]: |value| Some(value.as_list());
}

writes! {
    Param<'a>: std::convert::identity;
    bool: |value| Param::Int(i64::from(value));
    u64: |value| Param::Int(value as i64);
    i64: Param::Int;
    Name: Param::String;
    Type: Param::Type;
    Attribute: Param::Attribute;
    Dictionary: |value| Param::Attribute(Attribute::from(value));
    &'a [Attribute]: Param::Attributes;
    &'a [Type]: Param::Types;
    &'a [i64]: Param::Ints;
    &'a [i32]: |values| Param::Attribute(Attribute::i32_array(values));
    &'a [Param<'a>]: Param::List;
}

impl<T: FromParam> FromParam for Option<T> {
    #[inline]
    fn from_param(value: Param<'static>) -> Option<Self> {
        if matches!(value, Param::Absent) { Some(None) } else { T::from_param(value).map(Some) }
    }
}

impl<'a, T: IntoParam<'a>> IntoParam<'a> for Option<T> {
    #[inline]
    fn into_param(self) -> Param<'a> {
        self.map_or(Param::Absent, T::into_param)
    }
}

/// An integer however it is held: bare, in an integer attribute, or as the one parameter of an enum's attribute.
fn bits(value: Param<'static>) -> Option<u64> {
    let Param::Attribute(attribute) = value else { return Some(value.as_int()? as u64) };
    attribute.as_u64().or_else(|| Some(attribute.instance()?.parameters().first()?.as_int()? as u64))
}

fn name_in(attribute: Attribute) -> Option<Name> {
    attribute.as_name().or_else(|| attribute.as_flat_symbol_ref())
}
