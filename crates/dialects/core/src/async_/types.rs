//! The constraints on async types, as functions.

use mlirs::Type;

use super::{GroupType, TokenType, ValueType};

/// Whether `ty` is `!async.value<…>` or `!async.token`: something that a task produces.
///
/// ```
/// # use {mlirs::dialects::async_::*, mlirs::Type};
/// let value = ValueType::get(Type::F32);
/// assert_eq!((value.value_type(), value.to_string().as_str()), (Type::F32, "!async.value<f32>"));
/// assert!(is_value_or_token(*value) && is_value_or_token(*TokenType::get()));
/// assert!(!is_value_or_token(*GroupType::get()));
/// ```
pub fn is_value_or_token(ty: Type) -> bool {
    ty.is::<ValueType>() || ty.is::<TokenType>()
}

/// Whether `ty` is a value, a token or a group: something that can be awaited. The types of coroutines are not.
///
/// ```
/// # use mlirs::dialects::async_::*;
/// assert!(is_async_type(*GroupType::get()));
/// let of_coroutines = [*CoroIdType::get(), *CoroHandleType::get(), *CoroStateType::get()];
/// assert!(!of_coroutines.into_iter().any(is_async_type));
/// ```
pub fn is_async_type(ty: Type) -> bool {
    is_value_or_token(ty) || ty.is::<GroupType>()
}
