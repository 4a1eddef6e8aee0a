//! What `fir.convert` and `fir.volatile_cast` can do.

use mlirs::{Result, Type, Verify};

use super::query::FortranType;
use super::verify::require;
use super::{
    BoxProcType, BoxType, ConvertOp, LogicalType, RecordType, ReferenceType, TypeDescType, VectorType, VolatileCastOp,
};

/// The kinds of scalar between which values convert.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Integer,
    Logical,
    Real,
    Complex,
    Address,
    Procedure,
}

fn family(ty: Type) -> Option<Family> {
    let is_address = || {
        ty.pointee().is_some()
            || ty.as_function().is_some()
            || (ty.is_memref() && ty.shape().is_some())
            || ty.is::<TypeDescType>()
            || ty.is::<mlirs::dialects::llvm::PointerType>()
    };
    Some(match () {
        () if ty.is_fortran_integer() => Family::Integer,
        () if ty.is_float() => Family::Real,
        () if is_address() => Family::Address,
        () if ty.is::<LogicalType>() => Family::Logical,
        () if ty.is_complex_of_floats() => Family::Complex,
        () if ty.is::<BoxProcType>() => Family::Procedure,
        () => return None,
    })
}

fn scalars_convert(from: Type, to: Type) -> bool {
    use Family::*;
    family(from).zip(family(to)).is_some_and(|pair| {
        pair.0 == pair.1 || matches!(pair, (Integer, Real | Logical | Address) | (Real | Logical | Address, Integer))
    })
}

fn descriptors_convert(from: Type, to: Type) -> bool {
    let holds_record = from.without_address().is::<BoxType>() && from.scalar().is::<RecordType>();
    (to.is::<BoxType>() && (from.is::<BoxType>() || from.is_polymorphic()))
        || (to.is_polymorphic() && (holds_record || from.is_polymorphic()))
}

/// Whether a `!fir.vector` and a builtin one differ only in the signs of their integers.
fn vectors_match(fortran: Type, builtin: Type) -> bool {
    let (Some(fortran), true) = (fortran.downcast::<VectorType>(), builtin.is_vector()) else { return false };
    let (ours, theirs) = (fortran.ele_ty(), builtin.element_type_or_self());
    let elements_match =
        if ours.is_integer() { ours.integer_width() == theirs.integer_width() } else { ours == theirs };
    elements_match && (ours.is_integer() || ours.is_float()) && builtin.shape() == Some(&[fortran.len() as i64])
}

fn records_match(from: Type, to: Type) -> bool {
    let records = from.downcast::<RecordType>().zip(to.downcast::<RecordType>());
    records.is_some_and(|(from, to)| from.components().eq(to.components()))
}

impl Verify for ConvertOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.value().ty(), self.res().ty());
        let converts = from == to
            || scalars_convert(from, to)
            || descriptors_convert(from, to)
            || vectors_match(from, to)
            || vectors_match(to, from)
            || records_match(from, to);
        require!(self, converts, "invalid type conversion'{from}' / '{to}'");
        Ok(())
    }
}

/// Whether two types differ only in which of their outer references and descriptors are volatile.
fn match_but_for_volatility(mut from: Type, mut to: Type) -> bool {
    let peel = |ty: Type| {
        let element = ty.described().or_else(|| ty.downcast().map(ReferenceType::ele_ty))?;
        Some((ty.instance()?.definition(), element))
    };
    while let Some((one, other)) = peel(from).zip(peel(to)).filter(|(one, other)| one.0 == other.0) {
        (from, to) = (one.1, other.1);
    }
    from == to
}

impl Verify for VolatileCastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.value().ty(), self.res().ty());
        let matches = match_but_for_volatility(from, to);
        require!(self, matches, "types must be identical except for volatility '{from}' / '{to}'");
        Ok(())
    }
}
