//! The compact form in which generated code embeds a spec: fields in order, with numbers as varints.
//!
//! It is not `serde`, since that and its derive would take a quarter of a clean build of the library.

pub(crate) trait Codec: Sized {
    fn write(&self, out: &mut Vec<u8>);

    /// Takes a value from the front of `input`.
    fn read(input: &mut &[u8]) -> Option<Self>;
}

impl Codec for u64 {
    fn write(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    #[inline]
    fn read(input: &mut &[u8]) -> Option<Self> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *input.split_off_first()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

macro_rules! as_number {
    ($($ty:ty: $to:expr, $from:expr;)*) => {$(
        impl Codec for $ty {
            fn write(&self, out: &mut Vec<u8>) {
                u64::write(&$to(*self), out);
            }

            #[inline]
            fn read(input: &mut &[u8]) -> Option<Self> {
                u64::read(input).map($from)
            }
        }
    )*};
}

as_number! {
    bool: u64::from, |number| number != 0;
    u8: u64::from, |number| number as u8;
    u16: u64::from, |number| number as u16;
    u32: u64::from, |number| number as u32;
    usize: |value| value as u64, |number| number as usize;
    i64: i64::cast_unsigned, u64::cast_signed;
    f64: f64::to_bits, f64::from_bits;
}

impl Codec for String {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self.as_bytes());
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let length = usize::read(input)?;
        Some(str::from_utf8(input.split_off(..length)?).ok()?.into())
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        for item in self {
            item.write(out);
        }
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let length = usize::read(input)?;
        let mut items = Vec::with_capacity(length.min(input.len()));
        while items.len() < length {
            items.push(T::read(input)?);
        }
        Some(items)
    }
}

impl<T: Codec, const N: usize> Codec for [T; N] {
    fn write(&self, out: &mut Vec<u8>) {
        N.write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Vec::read(input)?.try_into().ok()
    }
}

impl<T: Codec> Codec for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Some(if bool::read(input)? { Some(T::read(input)?) } else { None })
    }
}

impl<T: Codec> Codec for Box<T> {
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Some(Box::new(T::read(input)?))
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Some((A::read(input)?, B::read(input)?))
    }
}

/// Declares data that a spec holds, with the derives and the encoding that all of it needs.
macro_rules! spec_data {
    (@item $(#[$meta:meta])* struct $name:ident (pub $ty:ty)) => {
        $(#[$meta])*
        pub struct $name(pub $ty);

        impl crate::codec::Codec for $name {
            fn write(&self, out: &mut Vec<u8>) {
                crate::codec::Codec::write(&self.0, out);
            }

            fn read(input: &mut &[u8]) -> Option<Self> {
                Some(Self(crate::codec::Codec::read(input)?))
            }
        }
    };
    (@item $(#[$meta:meta])* $kind:ident $name:ident $(<$element:ident>)? { $($body:tt)* }) => {
        $(#[$meta])*
        pub $kind $name $(<$element>)? { $($body)* }

        const _: () = {
            use crate::codec::Codec;
            impl$(<$element: Codec>)? Codec for $name $(<$element>)? {
                spec_data!(@methods $kind $($body)*);
            }
        };
    };
    (@methods struct $($(#[$meta:meta])* pub $field:ident: $ty:ty,)*) => {
        fn write(&self, out: &mut Vec<u8>) {
            $(self.$field.write(out);)*
        }

        fn read(input: &mut &[u8]) -> Option<Self> {
            Some(Self { $($field: Codec::read(input)?,)* })
        }
    };
    (@methods enum $(
        $(#[$meta:meta])* $case:ident $(($first:ty $(, $second:ty)?))? $({ $($field:ident: $ty:ty),* $(,)? })?,
    )*) => {
        fn write(&self, out: &mut Vec<u8>) {
            enum Tag { $($case,)* }
            match self {$(
                Self::$case $((spec_data!(@name a $first) $(, spec_data!(@name b $second))?))? $({ $($field),* })? => {
                    (Tag::$case as usize).write(out);
                    $(<$first>::write(a, out); $(<$second>::write(b, out);)?)?
                    $($($field.write(out);)*)?
                }
            )*}
        }

        fn read(input: &mut &[u8]) -> Option<Self> {
            enum Tag { $($case,)* }
            Some(match [$(Tag::$case),*].get(usize::read(input)?)? {$(
                Tag::$case => Self::$case
                    $((<$first>::read(input)? $(, <$second>::read(input)?)?))?
                    $({ $($field: Codec::read(input)?),* })?,
            )*})
        }
    };
    // A binding that repeats as the type beside it does.
    (@name $name:ident $ty:ty) => { $name };
    ($(
        $(#[$meta:meta])* pub $kind:ident $name:ident $(<$element:ident>)? $({ $($body:tt)* })? $(($($only:tt)*);)?
    )*) => {$(
        spec_data! {
            @item #[derive(Clone, Debug, PartialEq)] $(#[$meta])*
            $kind $name $(<$element>)? $({ $($body)* })? $(($($only)*))?
        }
    )*};
}
pub(crate) use spec_data;

#[cfg(test)]
mod tests {
    use crate::{Class, Constraint, DialectSpec, Expr, Operator};

    #[test]
    fn a_spec_reads_back_and_a_cut_one_does_not() {
        let numbers = [Expr::Int(i64::MIN), Expr::Float(-0.5)];
        let predicate = Expr::Isa(Class::EnumInteger(300), Box::new(Expr::Binary(Operator::Max, Box::new(numbers))));
        let constraints = vec![Constraint { name: "é".into(), summary: String::new(), predicate }];
        let spec = DialectSpec { constraints, ops: vec![Default::default()], ..DialectSpec::default() };
        let bytes = spec.encode();
        assert_eq!(DialectSpec::decode(&bytes), Some(spec));
        assert!((0..bytes.len()).all(|length| DialectSpec::decode(&bytes[..length]).is_none()));
    }
}
