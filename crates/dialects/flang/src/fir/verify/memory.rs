//! Allocations, accesses and addresses.

use mlirs::{DYNAMIC, Op, Result, Type, Value, Verify};

use super::super::query::FortranType;
use super::super::syntax::DYNAMIC_STEP;
use super::super::{
    AllocMemOp, AllocaOp, BoxType, CharConvertOp, CharacterType, CoordinateOp, CopyOp, FieldIndexOp, LenParamIndexOp,
    RecordType, SaveResultOp, SequenceType, StoreOp,
};
use super::require;

fn check_allocation(op: Op<'_>, ty: Type, extent_count: usize, length_count: usize) -> Result {
    let is_sized = match ty.extents() {
        Some(extents) => !extents.is_empty() && extents.iter().filter(|&&it| it == DYNAMIC).count() <= extent_count,
        None => !ty.any_component(|ty| ty, Type::has_dynamic_extents),
    };
    require!(op, is_sized, "invalid type for allocation");
    let scalar = ty.without_array();
    let has_lengths =
        length_count == super::missing_length_count(scalar) || (length_count == 0 && scalar.is::<RecordType>());
    require!(op, has_lengths, "LEN params do not correspond to type");
    Ok(())
}

impl Verify for AllocaOp<'_> {
    fn verify(self) -> Result {
        check_allocation(*self, self.in_type(), self.shape().len(), self.typeparams().len())
    }
}

impl Verify for AllocMemOp<'_> {
    fn verify(self) -> Result {
        check_allocation(*self, self.in_type(), self.shape().len(), self.typeparams().len())?;
        let allocated = self.res().ty().without_address();
        require!(self, !allocated.is_assumed_rank_descriptor(), "cannot allocate !fir.box of unknown rank or type");
        Ok(())
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        let matches = self.memref().ty().pointee() == Some(self.value().ty());
        require!(self, matches, "store value type must match memory reference type");
        Ok(())
    }
}

impl Verify for CopyOp<'_> {
    fn verify(self) -> Result {
        let matches = self.source().ty().pointee() == self.destination().ty().pointee();
        require!(self, matches, "source and destination must have the same value type");
        Ok(())
    }
}

impl Verify for SaveResultOp<'_> {
    fn verify(self) -> Result {
        let (ty, lengths) = (self.value().ty(), self.typeparams().len());
        require!(self, self.memref().ty().pointee() == Some(ty), "value type must match memory reference type");
        require!(self, !ty.is_assumed_rank_descriptor(), "cannot save !fir.box of unknown rank or type");
        if ty.is::<BoxType>() {
            let is_bare = self.shape().is_none() && lengths == 0;
            require!(self, is_bare, "must not have shape or length operands if the value is a fir.box");
        }
        let rank = self.shape().map_or(0, |shape| shape.ty().bounds_rank());
        match ty.extents() {
            Some(extents) => require!(
                self,
                extents.len() == rank,
                "shape operand must be provided and have the value rank when the value is a fir.array"
            ),
            None => require!(self, rank == 0, "shape operand should only be provided if the value is a fir.array"),
        }
        let scalar = ty.without_array();
        if scalar.is::<RecordType>() {
            let matches = lengths == scalar.length_parameter_count();
            require!(self, matches, "length parameters number must match with the value type length parameters");
        } else if scalar.is::<CharacterType>() {
            require!(self, lengths <= 1, "no more than one length parameter must be provided for character value");
        } else {
            require!(self, lengths == 0, "length parameters must not be provided for this value type");
        }
        Ok(())
    }
}

impl Verify for CharConvertOp<'_> {
    fn verify(self) -> Result {
        let kind = |buffer: Value<'_>| {
            let string = buffer.ty().without_address().without_array().downcast();
            string.map(CharacterType::f_kind).ok_or_else(|| self.error("not a reference to a character"))
        };
        require!(self, kind(self.from())? != kind(self.to())?, "buffers must have different KIND values");
        Ok(())
    }
}

impl Verify for CoordinateOp<'_> {
    fn verify(self) -> Result {
        if let Some(steps) = self.field_indices() {
            let dynamic_count = steps.integers().filter(|&step| step == DYNAMIC_STEP.into()).count();
            require!(self, dynamic_count == self.coor().len(), "'field_indices' must have a place for each coordinate");
        }
        if let Some(base) = self.ref_().ty().pointee() {
            self.check_addressable(base)?;
        }
        self.check_path()
    }
}

impl CoordinateOp<'_> {
    /// With no descriptor, the type alone must tell where each part is.
    fn check_addressable(self, base: Type) -> Result {
        if let Some(array) = base.downcast::<SequenceType>() {
            let Some((_, leading)) = array.shape().split_last() else {
                return Err(self.error("cannot find coordinate in unknown shape"));
            };
            let has_strides = leading.is_empty() || !(leading.contains(&DYNAMIC) || array.ele_ty().has_dynamic_size());
            require!(self, has_strides, "cannot find coordinate with unknown extents");
            return Ok(());
        }
        let has_parts = base.is::<RecordType>()
            || base.tuple_members().is_some()
            || base.is_complex_of_floats()
            || base.downcast::<CharacterType>().is_some_and(|string| string.len() != 1);
        require!(self, has_parts, "cannot apply to this element type");
        Ok(())
    }

    fn check_path(self) -> Result {
        let mut ty = self.ref_().ty().referent();
        let mut subscripts_left = 0;
        for (position, step) in self.coor().enumerate() {
            if let (0, Some(extents)) = (subscripts_left, ty.extents()) {
                require!(self, !extents.is_empty(), "cannot apply to array of unknown rank");
                subscripts_left = extents.len();
            }
            let source = step.defining_op();
            if let Some(length) = source.and_then(Op::downcast::<LenParamIndexOp<'_>>) {
                require!(self, position + 1 == self.coor().len(), "len_param_index must be last argument");
                require!(self, position == 0, "too many operands for len_param_index case");
                require!(self, length.on_type() == ty, "len_param_index type not compatible with reference type");
            } else if let Some(field) = source.and_then(Op::downcast::<FieldIndexOp<'_>>) {
                require!(self, field.on_type() == ty, "field_index type not compatible with reference type");
                let record: RecordType =
                    ty.downcast().ok_or_else(|| self.error("field_index not applied to !fir.type"))?;
                let Some((_, component)) = record.component(field.field_id()) else { break };
                ty = component;
            } else if subscripts_left > 0 {
                subscripts_left -= 1;
                if subscripts_left == 0 {
                    ty = ty.without_array();
                }
            } else if ty.is::<RecordType>() || ty.tuple_members().is_some() {
                break;
            } else if let Some(string) = ty.downcast::<CharacterType>() {
                require!(self, string.len() != 1, "cannot apply to character singleton");
                ty = CharacterType::get(string.f_kind(), 1).into();
                require!(self, self.result(0).ty().without_address() == ty, "character type mismatch");
            } else {
                ty = ty.complex_part().ok_or_else(|| self.error("invalid parameters (too many)"))?;
            }
        }
        Ok(())
    }
}
