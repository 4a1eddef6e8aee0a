//! What a type means in Fortran.

use std::collections::HashSet;

use mlirs::{DYNAMIC, Type, TypeKind};

use super::{
    BoxCharType, BoxType, CharacterType, ClassType, HeapType, IntegerType, LLVMPointerType, LogicalType, PointerType,
    RecordType, ReferenceType, SequenceType, ShapeShiftType, ShapeType, ShiftType, VectorType,
};

/// Questions that `fir`, `hlfir` and `cuf` ask of any type.
#[cfg_attr(not(all(feature = "hlfir", feature = "cuf")), allow(dead_code, reason = "they use some of these"))]
pub(crate) trait FortranType: Into<Type> + Copy {
    /// What an address points to.
    fn pointee(self) -> Option<Type> {
        let ty: Type = self.into();
        (ty.downcast().map(ReferenceType::ele_ty))
            .or_else(|| ty.downcast().map(HeapType::ele_ty))
            .or_else(|| ty.downcast().map(PointerType::ele_ty))
            .or_else(|| ty.downcast().map(LLVMPointerType::ele_ty))
    }

    /// The parameter of a `!fir.box` or a `!fir.class`.
    fn described(self) -> Option<Type> {
        let ty: Type = self.into();
        ty.downcast().map(BoxType::ele_ty).or_else(|| ty.downcast().map(ClassType::ele_ty))
    }

    fn is_descriptor(self) -> bool {
        self.described().is_some()
    }

    fn is_descriptor_address(self) -> bool {
        self.pointee().is_some_and(Type::is_descriptor)
    }

    fn without_address(self) -> Type {
        self.pointee().unwrap_or(self.into())
    }

    /// What is behind one address or one descriptor.
    fn referent(self) -> Type {
        self.described().unwrap_or(self.into()).without_address()
    }

    /// The scalar or array that a variable of this type holds.
    fn data(self) -> Type {
        let data = self.without_address().referent();
        data.downcast::<BoxCharType>().map_or(data, |string| CharacterType::get(string.kind(), DYNAMIC).into())
    }

    /// The extents of a `!fir.array`; empty if its rank is assumed.
    fn extents(self) -> Option<&'static [i64]> {
        self.into().downcast().map(SequenceType::shape)
    }

    fn without_array(self) -> Type {
        self.into().downcast().map_or(self.into(), SequenceType::ele_ty)
    }

    /// One element of what a variable of this type holds.
    fn scalar(self) -> Type {
        self.data().without_array()
    }

    /// The rank of a shape, a shift, or both.
    fn bounds_rank(self) -> usize {
        let ty: Type = self.into();
        (ty.downcast().map(ShapeType::rank))
            .or_else(|| ty.downcast().map(ShapeShiftType::rank))
            .or_else(|| ty.downcast().map(ShiftType::rank))
            .unwrap_or(0) as usize
    }

    fn complex_part(self) -> Option<Type> {
        if let TypeKind::Complex(part) = self.into().kind() { Some(*part) } else { None }
    }

    fn tuple_members(self) -> Option<&'static [Type]> {
        if let TypeKind::Tuple(members) = self.into().kind() { Some(members) } else { None }
    }

    fn is_complex_of_floats(self) -> bool {
        self.complex_part().is_some_and(Type::is_float)
    }

    fn is_fortran_integer(self) -> bool {
        self.into().is_int_or_index() || self.into().is::<IntegerType>()
    }

    fn is_numerical(self) -> bool {
        self.is_fortran_integer() || self.into().is_float() || self.is_complex_of_floats()
    }

    /// Whether its values fit in registers.
    fn is_trivial(self) -> bool {
        let ty: Type = self.into();
        ty.is_numerical() || ty.is::<LogicalType>() || ty.is_vector() || ty.is::<VectorType>()
    }

    fn is_volatile(self) -> bool {
        let ty: Type = self.into();
        ty.downcast().is_some_and(ReferenceType::is_volatile)
            || ty.downcast().is_some_and(BoxType::is_volatile)
            || ty.downcast().is_some_and(ClassType::is_volatile)
    }

    fn is_allocatable(self) -> bool {
        self.without_address().described().is_some_and(Type::is::<HeapType>)
    }

    /// `CLASS(t)`, `CLASS(*)` or `TYPE(*)`.
    fn is_polymorphic(self) -> bool {
        let data = self.data();
        self.without_address().is::<ClassType>() || (data != self.into() && data.without_array() == Type::NONE)
    }

    fn is_assumed_rank_descriptor(self) -> bool {
        self.is_descriptor() && self.referent().extents().is_some_and(<[i64]>::is_empty)
    }

    fn has_dynamic_extents(self) -> bool {
        self.extents().is_some_and(|extents| extents.is_empty() || extents.contains(&DYNAMIC))
    }

    fn has_dynamic_length(self) -> bool {
        self.into().downcast::<CharacterType>().is_some_and(|string| string.len() == DYNAMIC)
    }

    /// How many LEN parameters a derived type has.
    fn length_parameter_count(self) -> usize {
        self.into().downcast::<RecordType>().map_or(0, |record| record.length_parameters().len())
    }

    fn has_dynamic_size(self) -> bool {
        let is_dynamic = |ty: Type| ty.has_dynamic_extents() || ty.has_dynamic_length();
        let element = self.without_array();
        // Only LEN parameters can make the size of a derived type vary.
        let has_dynamic_component = element.length_parameter_count() > 0 && element.any_component(|ty| ty, is_dynamic);
        self.has_dynamic_extents() || element.has_dynamic_length() || has_dynamic_component
    }

    /// Whether `test` holds for a component of a derived type, or of one that `inner` finds in a component, and so on.
    fn any_component(self, inner: fn(Type) -> Type, test: impl Fn(Type) -> bool) -> bool {
        let mut next = self.into().downcast::<RecordType>();
        let (mut waiting, mut seen) = (Vec::new(), HashSet::new());
        while let Some(record) = next {
            for component in record.components() {
                if test(component.ty()) {
                    return true;
                }
                waiting.extend(inner(component.ty()).downcast::<RecordType>().filter(|&nested| seen.insert(nested)));
            }
            next = waiting.pop();
        }
        false
    }
}

impl FortranType for Type {}
