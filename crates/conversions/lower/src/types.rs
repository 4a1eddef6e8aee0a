//! What each type becomes in the `llvm` dialect.

use crate::dialects::memref::StridedLayout;
use crate::dialects::{async_, llvm};
use mlirs_ir::{Context, Type, TypeKind};

/// The size of a pointer and of an `index`.
pub(crate) const WORD_BYTES: i64 = 8;

pub(crate) fn pointer() -> Type {
    llvm::PointerType::opaque(0).into()
}

/// A pointer into the memory space of a memref, if that is a number.
pub(crate) fn pointer_into(memref: Type) -> Option<Type> {
    let space = memref.memory_space().map_or(Some(0), |space| u32::try_from(space.as_i64()?).ok())?;
    (space < 1 << 24).then(|| llvm::PointerType::opaque(space).into())
}

pub(crate) fn array(element: Type, length: u64) -> Option<Type> {
    llvm::ArrayType::get(element, length).ok().map(Type::from)
}

pub(crate) fn structure(cx: &Context, fields: &[Type]) -> Option<Type> {
    llvm::StructType::literal(cx, fields, false).ok().map(Type::from)
}

/// `None` if the `llvm` dialect cannot express `ty`.
pub(crate) fn convert(cx: &Context, ty: Type) -> Option<Type> {
    match *ty.kind() {
        TypeKind::Index => Some(Type::I64),
        TypeKind::Integer { width, .. } => Type::integer(width).ok().filter(|_| width > 0),
        TypeKind::Function { .. } => Some(pointer()),
        TypeKind::Complex(part) => structure(cx, &[convert(cx, part)?; 2]),
        TypeKind::Vector { shape: [_], element, .. } => ty.with_element_type(convert(cx, element)?).ok(),
        TypeKind::MemRef { shape, element, .. } => {
            convert(cx, element)?;
            StridedLayout::of(ty)?;
            let (pointer, extents) = (pointer_into(ty)?, array(Type::I64, shape.len() as u64)?);
            structure(cx, &[pointer, pointer, Type::I64, extents, extents][..if shape.is_empty() { 3 } else { 5 }])
        }
        TypeKind::UnrankedMemRef { element, .. } => {
            convert(cx, element)?;
            pointer_into(ty)?;
            structure(cx, &[Type::I64, pointer()])
        }
        _ => llvm::is_compatible_type(ty).then_some(ty),
    }
}

/// `ty` with the runtime's pointers and LLVM's tokens in place of async types.
pub(crate) fn without_async(ty: Type) -> Type {
    match *ty.kind() {
        TypeKind::Function { inputs, results } => {
            let each = |types: &[Type]| types.iter().map(|&ty| without_async(ty)).collect::<Vec<_>>();
            Type::function(&each(inputs), &each(results))
        }
        TypeKind::Dialect(_) if async_::is_async_type(ty) || ty.is::<async_::CoroHandleType>() => pointer(),
        TypeKind::Dialect(_) if ty.is::<async_::CoroIdType>() || ty.is::<async_::CoroStateType>() => {
            llvm::TokenType::get().into()
        }
        _ => ty,
    }
}
