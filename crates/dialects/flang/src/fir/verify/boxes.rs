//! Descriptors.

use mlirs::{Op, Result, Type, Value, Verify};

use super::super::query::FortranType;
use super::super::{
    BoxCharType, BoxField, BoxOffsetOp, CharacterType, ClassType, EmboxCharOp, EmboxOp, EmboxProcOp, PackArrayOp,
    ReboxAssumedRankOp, ReboxOp, RecordType, SequenceType, ShiftType, SliceOp, SliceType, UnboxProcOp, UndefOp,
    UnpackArrayOp,
};
use super::{missing_length_count, require};

impl Verify for EmboxOp<'_> {
    fn verify(self) -> Result {
        let data = self.memref().ty().without_address();
        let (scalar, lengths) = (data.without_array(), self.typeparams());
        if !lengths.is_empty() {
            if scalar.is::<RecordType>() {
                let matches = lengths.len() == scalar.length_parameter_count();
                require!(self, matches, "number of LEN params does not correspond to the !fir.type type");
            } else {
                require!(self, scalar.is::<CharacterType>(), "LEN parameters require CHARACTER or derived type");
                require!(self, scalar.has_dynamic_length(), "CHARACTER already has static LEN");
            }
            require!(self, lengths.types().all(Type::is_fortran_integer), "LEN parameters must be integral type");
        }
        if !data.is::<SequenceType>() {
            require!(self, self.shape().is_none(), "shape must not be provided for a scalar");
            require!(self, self.slice().is_none(), "slice must not be provided for a scalar");
        }
        let takes_source = self.result(0).ty().is::<ClassType>();
        require!(
            self,
            takes_source || self.source_box().is_none(),
            "source_box must be used with fir.class result type"
        );
        Ok(())
    }
}

impl Verify for EmboxCharOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.memref().ty().without_address().is::<CharacterType>(), "not a reference to a character");
        Ok(())
    }
}

fn is_tuple_address(value: Value<'_>) -> bool {
    value.ty().without_address().tuple_members().is_some()
}

impl Verify for EmboxProcOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.host().is_none_or(is_tuple_address), "host must be a reference to a tuple");
        Ok(())
    }
}

impl Verify for UnboxProcOp<'_> {
    fn verify(self) -> Result {
        require!(self, is_tuple_address(self.ref_tuple()), "second output argument has bad type");
        Ok(())
    }
}

fn rank(descriptor: Type) -> usize {
    descriptor.data().extents().map_or(0, <[i64]>::len)
}

/// Whether two types are strings that may have the same KIND and length.
fn are_like_strings(first: Type, second: Type) -> bool {
    first.downcast::<CharacterType>().zip(second.downcast::<CharacterType>()).is_some_and(|(one, other)| {
        one.f_kind() == other.f_kind() && (one == other || first.has_dynamic_length() || second.has_dynamic_length())
    })
}

impl Verify for ReboxOp<'_> {
    fn verify(self) -> Result {
        let (input, output) = (self.box_().ty(), self.result(0).ty());
        require!(self, !input.is_assumed_rank_descriptor(), "box operand must not have unknown rank or type");
        require!(self, !output.is_assumed_rank_descriptor(), "result type must not have unknown rank or type");
        match self.slice() {
            Some(slice) => self.check_section(slice, rank(input), rank(output))?,
            None => self.check_bounds(rank(input), rank(output))?,
        }
        let (from, to) = (input.scalar(), output.scalar());
        let selects_part = from.is::<CharacterType>() || (from.is_complex_of_floats() && to.is_float());
        let elements_match = from == to
            || from.is::<RecordType>()
            || to == Type::NONE
            || (from == Type::NONE && to.is::<RecordType>())
            || (self.slice().is_some() && selects_part)
            || are_like_strings(from, to);
        require!(self, elements_match, "op input and output element types must match for intrinsic types");
        Ok(())
    }
}

impl ReboxOp<'_> {
    fn check_section(self, slice: Value<'_>, input_rank: usize, output_rank: usize) -> Result {
        let slice_rank = slice.ty().downcast().map_or(0, SliceType::rank) as usize;
        require!(self, slice_rank == input_rank, "slice operand rank must match box operand rank");
        if let Some(shift) = self.shape().map(Value::ty) {
            require!(
                self,
                shift.is::<ShiftType>(),
                "shape operand must absent or be a fir.shift when there is a slice"
            );
            let matches = shift.bounds_rank() == input_rank;
            require!(self, matches, "shape operand and input box ranks must match when there is a slice");
        }
        if let Some(slice) = slice.defining_op().and_then(Op::downcast::<SliceOp<'_>>) {
            // A scalar subscript is a triplet whose upper bound is undefined.
            let is_range = |upper: &Value<'_>| !upper.defining_op().is_some_and(Op::is::<UndefOp<'_>>);
            let ranges = slice.triples().skip(1).step_by(3).filter(is_range).count();
            require!(self, ranges == output_rank, "result type rank and rank after applying slice operand must match");
        }
        Ok(())
    }

    fn check_bounds(self, input_rank: usize, output_rank: usize) -> Result {
        let shape = self.shape().map(Value::ty);
        let new_rank = shape.map_or(input_rank, Type::bounds_rank);
        require!(
            self,
            new_rank == input_rank || !shape.is_some_and(Type::is::<ShiftType>),
            "shape operand and input box ranks must match when the shape is a fir.shift"
        );
        require!(self, new_rank == output_rank, "result type and shape operand ranks must match");
        Ok(())
    }
}

impl Verify for ReboxAssumedRankOp<'_> {
    fn verify(self) -> Result {
        let input = self.box_().ty();
        require!(self, input.without_address().is_descriptor(), "input must be a box or box address");
        let (from, to) = (input.scalar(), self.result(0).ty().scalar());
        let elements_match = from == to
            || to == Type::NONE
            || (from.is::<RecordType>() && to.is::<RecordType>())
            || are_like_strings(from, to);
        require!(self, elements_match, "input and output element types are incompatible");
        Ok(())
    }
}

impl Verify for BoxOffsetOp<'_> {
    fn verify(self) -> Result {
        let descriptor = self.box_ref().ty().without_address();
        require!(
            self,
            descriptor.is_descriptor() || descriptor.is::<BoxCharType>(),
            "box_ref operand must have !fir.ref<!fir.box<T>> or !fir.ref<!fir.boxchar<k>> type"
        );
        if self.field() == BoxField::DerivedType {
            require!(self, descriptor.is_descriptor(), "cannot address derived_type field of a fir.boxchar");
            let scalar = descriptor.scalar();
            require!(
                self,
                scalar.is::<RecordType>() || scalar == Type::NONE,
                "can only address derived_type field of derived type or unlimited polymorphic fir.box"
            );
        }
        Ok(())
    }
}

impl Verify for PackArrayOp<'_> {
    fn verify(self) -> Result {
        let (array, lengths) = (self.array().ty(), self.typeparams().len());
        require!(self, lengths == 0 || lengths == missing_length_count(array.scalar()), "invalid type parameters");
        require!(
            self,
            !self.innermost() || rank(array) != 1,
            "'innermost' is invalid for 1D arrays, use 'whole' instead"
        );
        Ok(())
    }
}

impl Verify for UnpackArrayOp<'_> {
    fn verify(self) -> Result {
        match self.temp().defining_op().and_then(Op::downcast::<PackArrayOp<'_>>) {
            Some(pack) if pack.stack() != self.stack() => Err(self.error(format_args!(
                "the pack operation uses different memory for the temporary (stack vs heap): it uses the {}",
                if pack.stack() { "stack" } else { "heap" }
            ))),
            _ => Ok(()),
        }
    }
}
