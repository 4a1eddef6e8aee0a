//! Which types LLVM can represent, and where each may stand.

use hashbrown::HashSet;
use mlirs::{Diagnostic, Dialect, FloatFormat, Param, Result, Type, TypeKind, Verify};
use smallvec::SmallVec;

use super::{
    ArrayType, DIALECT, FunctionType, PPCFP128Type, PointerType, StructType, TargetExtType, VectorType, VoidType,
};

/// The most bits that `llvm.intr.vector.insert` and `extract` handle.
const MAX_VECTOR_BITS: i64 = 1 << 17;

pub(super) fn define_predicates(dialect: Dialect) {
    dialect.define_type_predicate("LLVM::isCompatibleType", is_compatible_type);
    dialect.define_type_predicate("LLVM::isCompatibleOuterType", is_compatible_outer);
    dialect.define_type_predicate("LLVM::isCompatibleFloatingPointType", is_float);
    dialect.define_type_predicate("LLVM::isCompatibleVectorType", is_vector);
    dialect.define_type_predicate("LLVM::isScalableVectorType", Type::is_scalable_vector);
    dialect.define_type_predicate("LLVM::isSmallVectorType", is_small_vector);
    dialect
        .define_type_predicate("LLVM::PointerElementTypeInterface", |ty| ty.implements("PointerElementTypeInterface"));
    dialect.define_type_predicate("LLVM::isLoadableType", is_loadable);
    dialect.define_type_predicate("LLVM::isOpaqueStructType", is_opaque_struct);
    dialect.define_type_predicate("PointerElementTypeInterface", |ty| ty.implements("PointerElementTypeInterface"));
}

#[inline]
pub(super) fn is_own(ty: Type) -> bool {
    ty.instance().is_some_and(|instance| instance.definition().dialect() == DIALECT.get())
}

pub(super) fn is_float(ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.float_format(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || ty.is::<PPCFP128Type>()
}

/// The type of a lane, if `ty` is a vector of one dimension.
fn lane(ty: Type) -> Option<Type> {
    if let TypeKind::Vector { shape: [_], element, .. } = ty.kind() { Some(*element) } else { None }
}

pub(super) fn is_vector(ty: Type) -> bool {
    lane(ty).is_some_and(|lane| lane.is_signless_integer() || is_float(lane) || lane.is::<PointerType>())
}

fn is_small_vector(ty: Type) -> bool {
    let width = ty.element_type_or_self().bit_width().unwrap_or(u64::BITS);
    ty.element_count().is_none_or(|count| count.saturating_mul(width.into()) <= MAX_VECTOR_BITS)
}

fn is_opaque_struct(ty: Type) -> bool {
    ty.downcast().is_some_and(StructType::is_opaque)
}

/// Like [`is_compatible_type`], without looking inside.
pub(super) fn is_compatible_outer(ty: Type) -> bool {
    ty.is_signless_integer() || is_own(ty) || is_float(ty) || lane(ty).is_some() || is_foreign_pointer(ty)
}

/// Whether `ty` is another dialect's pointer that holds nothing but one of LLVM's address spaces.
fn is_foreign_pointer(ty: Type) -> bool {
    let is_address_space = |space: mlirs::Attribute| space.implements("LLVMAddrSpaceAttrInterface");
    ty.implements("PtrLikeTypeInterface")
        && ty
            .instance()
            .is_some_and(|it| matches!(it.parameters(), [only] if only.as_attribute().is_some_and(is_address_space)))
}

/// Whether `ty`, and every type within it, has a counterpart in LLVM IR.
pub fn is_compatible_type(ty: Type) -> bool {
    // Walking a small type's repeats costs less than remembering them.
    let extent = ty.extent();
    if !extent.is_mutable() && extent.size() <= 32 { is_small_and_compatible(ty) } else { is_large_and_compatible(ty) }
}

#[inline(never)]
fn is_large_and_compatible(ty: Type) -> bool {
    let (mut pending, mut seen) = (SmallVec::<[Type; 16]>::from_slice(&[ty]), HashSet::new());
    while let Some(inner) = pending.pop() {
        if !is_compatible_outer(inner) {
            return false;
        }
        pending.extend(lane(inner));
        let Some(instance) = inner.instance() else { continue };
        let parameters =
            || instance.parameters().iter().chain(instance.mutable_part().and_then(|it| it.get()).unwrap_or(&[]));
        let mut parts = parameters().flat_map(|part| part.as_types().iter().copied().chain(part.as_type())).peekable();
        if parts.peek().is_some() && seen.insert(inner) {
            pending.extend(parts);
        }
    }
    true
}

#[inline]
fn is_small_and_compatible(ty: Type) -> bool {
    matches!(ty, Type::I1 | Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F32 | Type::F64)
        || is_compatible_within(ty)
}

fn is_compatible_within(ty: Type) -> bool {
    let holds = |param: &Param<'_>| match *param {
        Param::Type(inner) => is_small_and_compatible(inner),
        _ => param.as_types().iter().copied().all(is_small_and_compatible),
    };
    match ty.kind() {
        TypeKind::Dialect(instance) if instance.definition().dialect() == DIALECT.get() => {
            instance.parameters().iter().all(holds)
        }
        TypeKind::Vector { shape: [_], element, .. } => is_small_and_compatible(*element),
        _ => is_compatible_outer(ty),
    }
}

/// Whether memory can hold no value of this type, whatever is in it.
#[inline]
fn is_abstract(ty: Type) -> bool {
    matches!(own_mnemonic(ty), "void" | "label" | "metadata" | "token" | "func")
}

pub(super) fn is_marker(ty: Type) -> bool {
    matches!(own_mnemonic(ty), "void" | "label" | "metadata" | "token")
}

/// Empty for another dialect's type.
#[inline]
fn own_mnemonic(ty: Type) -> &'static str {
    ty.instance().and_then(|instance| instance.definition().name().strip_prefix("llvm.")).unwrap_or_default()
}

fn is_loadable(ty: Type) -> bool {
    (is_compatible_outer(ty) || ty.implements("PointerElementTypeInterface"))
        && !ty.is::<VoidType>()
        && !ty.is::<FunctionType>()
        && !is_opaque_struct(ty)
        && ty.downcast().is_none_or(TargetExtType::supports_memory)
}

#[inline]
fn refuse(ty: Type, is_invalid: bool, role: &str) -> Result {
    #[cold]
    fn error(ty: Type, role: &str) -> Diagnostic {
        Diagnostic::error(format!("invalid {role} type: '{ty}'"))
    }
    if is_invalid { Err(error(ty, role)) } else { Ok(()) }
}

#[inline]
pub(super) fn verify_field(ty: Type) -> Result {
    refuse(ty, is_abstract(ty), "LLVM structure element")
}

impl PointerType {
    /// `!llvm.ptr`, in an address space; the usual one is 0.
    pub fn opaque(address_space: u32) -> Self {
        Self::get(address_space, None).expect("only a pointee can be invalid")
    }
}

impl Verify for PointerType {
    fn verify(self) -> Result {
        self.pointee().map_or(Ok(()), |pointee| refuse(pointee, is_marker(pointee), "pointer element"))
    }
}

impl Verify for ArrayType {
    fn verify(self) -> Result {
        refuse(self.element_type(), is_abstract(self.element_type()), "array element")
    }
}

impl Verify for VectorType {
    fn verify(self) -> Result {
        if self.num_elements() == 0 {
            return Err(Diagnostic::error("the number of vector elements must be positive"));
        }
        let lane = self.element_type();
        refuse(lane, !(lane.is_signless_integer() || is_float(lane) || lane.is::<PointerType>()), "vector element")
    }
}

impl FunctionType {
    /// The result type, or nothing if that is `!llvm.void`.
    pub fn results(self) -> &'static [Type] {
        match self.instance().map(|instance| instance.parameters()) {
            Some([Param::Type(result), ..]) if !result.is::<VoidType>() => std::slice::from_ref(result),
            _ => &[],
        }
    }
}

impl Verify for FunctionType {
    fn verify(self) -> Result {
        let result = self.return_type();
        let is_invalid = matches!(own_mnemonic(result), "func" | "metadata" | "label");
        refuse(result, is_invalid, "function result")?;
        let verify = |&ty: &Type| refuse(ty, ty.is::<VoidType>() || ty.is::<FunctionType>(), "function argument");
        self.params().iter().try_for_each(verify)
    }
}

impl TargetExtType {
    /// Whether it has a zero value, and a global may have this type.
    pub(super) fn is_plain_data(self) -> bool {
        self.ext_type_name().as_bytes().starts_with(b"spirv.")
    }

    pub(super) fn supports_memory(self) -> bool {
        self.is_plain_data() || self.ext_type_name() == "aarch64.svcount"
    }
}
