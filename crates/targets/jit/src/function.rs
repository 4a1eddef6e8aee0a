//! Calling a compiled function with Rust's types.

use std::marker::PhantomData;

use mlirs_dialects_llvm::llvm::PointerType;
use mlirs_ir::Type;

use crate::Executable;

mod sealed {
    use mlirs_ir::Type;

    pub trait Scalar {
        fn matches(ty: Type) -> bool;
    }

    pub trait Return {
        fn matches(types: &[Type]) -> bool;
    }

    pub trait Arguments {
        fn matches(types: &[Type]) -> bool;

        /// # Safety
        /// `address` is a C function that takes these arguments and returns `R`.
        unsafe fn pass<R>(self, address: usize) -> R;
    }
}

/// A Rust type that stands for one of the `llvm` dialect: `bool`, an integer, a float or a raw pointer.
pub trait Scalar: sealed::Scalar {}
impl<T: sealed::Scalar> Scalar for T {}

/// What a compiled function returns: a [`Scalar`] or `()`.
pub trait Return: sealed::Return {}
impl<T: sealed::Return> Return for T {}

/// What a compiled function takes: a tuple of up to twelve [`Scalar`]s.
pub trait Arguments: sealed::Arguments {}
impl<T: sealed::Arguments> Arguments for T {}

macro_rules! integers {
    ($($rust:ty)*) => {$(
        impl sealed::Scalar for $rust {
            fn matches(ty: Type) -> bool {
                ty.integer_width() == Some(<$rust>::BITS)
            }
        }
    )*};
}
integers!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);

macro_rules! scalars {
    ($($(@$generic:ident)? $rust:ty => $test:expr;)*) => {$(
        impl$(<$generic>)? sealed::Scalar for $rust {
            fn matches(ty: Type) -> bool {
                ($test)(ty)
            }
        }
    )*};
}
scalars! {
    bool => |ty| ty == Type::I1;
    f32 => |ty| ty == Type::F32;
    f64 => |ty| ty == Type::F64;
    @T *const T => Type::is::<PointerType>;
    @T *mut T => Type::is::<PointerType>;
}

impl<T: sealed::Scalar> sealed::Return for T {
    fn matches(types: &[Type]) -> bool {
        matches!(types, &[ty] if <T as sealed::Scalar>::matches(ty))
    }
}

impl sealed::Return for () {
    fn matches(types: &[Type]) -> bool {
        types.is_empty()
    }
}

macro_rules! tuples {
    ($($name:ident)*) => {
        #[allow(non_snake_case, reason = "each value is named after its type")]
        impl<$($name: sealed::Scalar),*> sealed::Arguments for ($($name,)*) {
            fn matches(types: &[Type]) -> bool {
                matches!(types, &[$($name),*] if true $(&& <$name as sealed::Scalar>::matches($name))*)
            }

            unsafe fn pass<R>(self, address: usize) -> R {
                let ($($name,)*) = self;
                // SAFETY: the caller promises a function of this type.
                unsafe { std::mem::transmute::<usize, unsafe extern "C" fn($($name),*) -> R>(address)($($name),*) }
            }
        }
        tuples!(@shorter $($name)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { tuples!($($rest)*); };
}
tuples!(A B C D E F G H I J K L);

/// A function of an [`Executable`] that is known to take `A` and return `R`.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a, A, R> {
    address: usize,
    executable: PhantomData<&'a Executable>,
    signature: PhantomData<fn(A) -> R>,
}

impl<A: Arguments, R: Return> Function<'_, A, R> {
    pub(crate) fn at(address: usize) -> Self {
        Self { address, executable: PhantomData, signature: PhantomData }
    }

    /// Calls it on this thread.
    ///
    /// # Safety
    /// With these arguments the function, and the tasks that it starts, must be free of undefined behaviour.
    pub unsafe fn call(&self, arguments: A) -> R {
        // SAFETY: the signature was checked at look-up, the code is still mapped, and the caller vouches for the rest.
        unsafe { arguments.pass(self.address) }
    }
}
