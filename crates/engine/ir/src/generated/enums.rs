//! The behaviour of generated enums and flag sets.

use std::fmt;

use crate::{Diagnostic, Result};

#[doc(hidden)]
#[macro_export]
macro_rules! __stored_as_bits {
    ($name:ident, $to_bits:ident, $from_bits:ident) => {
        impl ::core::convert::From<$name> for u64 {
            #[inline]
            fn from(value: $name) -> Self {
                value.$to_bits()
            }
        }

        impl ::core::convert::TryFrom<u64> for $name {
            type Error = u64;

            #[inline]
            fn try_from(value: u64) -> ::core::result::Result<Self, u64> {
                Self::$from_bits(value).ok_or(value)
            }
        }

        impl $crate::generated::FromParam for $name {
            #[inline]
            fn from_param(value: $crate::Param<'static>) -> Option<Self> {
                Self::$from_bits(<u64 as $crate::generated::FromParam>::from_param(value)?)
            }
        }

        impl<'a> $crate::generated::IntoParam<'a> for $name {
            #[inline]
            fn into_param(self) -> $crate::Param<'a> {
                $crate::Param::Int(self.$to_bits() as i64)
            }
        }
    };
}

/// Gives an enum its conversions, from each case and its spelling. Of the spellings of one case, the first is printed.
#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration {
    ($name:ident: $($case:ident = $text:literal $(| $alias:literal)*,)*) => {
        #[allow(dead_code)]
        impl $name {
            /// Every case, in the order of the `.td`.
            pub const ALL: &'static [Self] = &[$(Self::$case),*];

            /// How the case is written in IR.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$case => $text,)*
                }
            }

            /// The number that stands for the case.
            #[inline]
            pub const fn value(self) -> u64 {
                self as u64
            }

            /// The case that a number stands for.
            #[inline]
            pub fn from_value(value: u64) -> Option<Self> {
                Self::ALL.iter().copied().find(|case| case.value() == value)
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::Diagnostic;

            #[inline]
            #[allow(unreachable_patterns)]
            fn from_str(text: &str) -> $crate::Result<Self> {
                match text {
                    $($text $(| $alias)* => Ok(Self::$case),)*
                    _ => Err($crate::generated::unknown_case(text, &[$($text),*])),
                }
            }
        }

        $crate::__stored_as_bits!($name, value, from_value);
    };
}

/// Makes a wrapper of a `u64` a set of flags, from its separator, whether groups print, and its constants' spellings.
#[doc(hidden)]
#[macro_export]
macro_rules! __flag_set {
    ($name:ident($separator:literal, $prefers_groups:literal): $($case:ident = $text:literal,)*) => {
        #[allow(dead_code)]
        impl $name {
            const _TABLE: $crate::generated::FlagTable = $crate::generated::FlagTable {
                separator: $separator,
                prefers_groups: $prefers_groups,
                cases: &[$(($text, Self::$case.0)),*],
            };

            /// No flag.
            #[inline]
            pub const fn empty() -> Self {
                Self(0)
            }

            /// Every flag.
            #[inline]
            pub const fn all() -> Self {
                Self(0 $(| Self::$case.0)*)
            }

            /// The number that stands for the set.
            #[inline]
            pub const fn bits(self) -> u64 {
                self.0
            }

            /// The set that a number stands for, unless it has a bit that is no flag.
            #[inline]
            pub const fn from_bits(bits: u64) -> Option<Self> {
                if bits & !Self::all().0 == 0 { Some(Self(bits)) } else { None }
            }

            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every flag of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any flag of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }

        $crate::__flag_set!(@operator $name, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        $crate::__flag_set!(@operator $name, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        $crate::__flag_set!(@operator $name, BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
        $crate::__flag_set!(@operator $name, Sub sub, SubAssign sub_assign, |a, b| a & !b);

        impl ::core::ops::Not for $name {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self::all() - self
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                Self::_TABLE.write(self.0, f)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::Diagnostic;

            #[inline]
            fn from_str(text: &str) -> $crate::Result<Self> {
                Self::_TABLE.read(text).map(Self)
            }
        }

        $crate::__stored_as_bits!($name, bits, from_bits);
    };
    (@operator $name:ident, $op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl ::core::ops::$op for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl ::core::ops::$assign for $name {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = ::core::ops::$op::$method(*self, other);
            }
        }
    };
}

#[cold]
pub fn unknown_case(text: &str, cases: &[&str]) -> Diagnostic {
    Diagnostic::error(format!("'{text}' is not one of: {}", cases.join(", ")))
}

/// How a set of flags is written.
pub struct FlagTable {
    pub separator: &'static str,
    pub prefers_groups: bool,
    pub cases: &'static [(&'static str, u64)],
}

impl FlagTable {
    pub fn write(&self, bits: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if bits == 0 {
            return f.pad(self.cases.iter().find(|case| case.1 == 0).map_or("", |case| case.0));
        }
        let groups = self.cases.iter().rev().filter(|case| self.prefers_groups && case.1.count_ones() > 1);
        let single_flags = self.cases.iter().filter(|case| case.1.count_ones() == 1);
        let (mut rest, mut words) = (bits, Vec::new());
        for &(text, mask) in groups.chain(single_flags) {
            if rest & mask == mask {
                rest &= !mask;
                words.push(text);
            }
        }
        f.pad(&words.join(self.separator))
    }

    pub fn read(&self, text: &str) -> Result<u64> {
        let mask = |word: &str| match self.cases.iter().find(|case| case.0 == word.trim()) {
            Some(case) => Ok(case.1),
            None => Err(unknown_case(word.trim(), &self.cases.iter().map(|case| case.0).collect::<Vec<_>>())),
        };
        let mut words = text.split(self.separator.trim()).filter(|_| !text.is_empty());
        words.try_fold(0, |bits, word| Ok(bits | mask(word)?))
    }
}
