//! What `nvvm`'s ops and attributes must satisfy beyond their `.td`.

mod attributes;
mod barriers;
mod conversions;
mod copies;
mod fragments;
mod products;
mod tensor_memory;
mod threads;

pub(super) use attributes::discardable;
use mlirs::dialects::gpu::verify::require;
use mlirs::dialects::llvm::{PointerType, StructType};
use mlirs::{Type, Value};

use super::NVVMMemorySpace;

fn memory_space(pointer: Value<'_>) -> Option<NVVMMemorySpace> {
    NVVMMemorySpace::from_value(pointer.ty().downcast::<PointerType>()?.address_space() as _)
}

fn fields(ty: Type) -> Option<&'static [Type]> {
    ty.downcast().map(StructType::fields)
}

/// Whether `ty` is the plain struct of `count` registers.
fn is_struct_of(ty: Type, count: usize, register: Type) -> bool {
    ty.downcast::<StructType>().is_some_and(|ty| {
        let is_plain = !ty.is_identified() && !ty.is_packed();
        is_plain && ty.fields().len() == count && ty.fields().iter().all(|&field| field == register)
    })
}

/// Implements `Verify` for several ops by one expression of the view.
macro_rules! verify_each {
    ($($view:ident),+ => |$op:ident| $check:expr) => {$(
        impl mlirs::Verify for $view<'_> {
            fn verify(self) -> mlirs::Result {
                let $op = self;
                $check
            }
        }
    )+};
}
use verify_each;
