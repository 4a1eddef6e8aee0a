//! Shapes, sections, and arrays as values.

use mlirs::{Op, Result, Type, Value, Values, Verify};

use super::super::query::FortranType;
use super::super::{
    ArrayAccessOp, ArrayCoorOp, ArrayFetchOp, ArrayLoadOp, ArrayMergeStoreOp, ArrayModifyOp, ArrayUpdateOp,
    CharacterType, FieldIndexOp, RecordType, ReferenceType, SequenceType, ShapeOp, ShapeShiftOp, ShiftOp, ShiftType,
    SliceOp, SliceType,
};
use super::{check_lengths, constant_integer, require};

/// The most dimensions that bounds and triplets can describe.
const MAX_RANK: usize = 16;

impl Verify for ShapeOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.extents().len() == self.result(0).ty().bounds_rank(), "shape type rank mismatch");
        Ok(())
    }
}

impl Verify for ShiftOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.origins().len() == self.result(0).ty().bounds_rank(), "shift type rank mismatch");
        Ok(())
    }
}

impl Verify for ShapeShiftOp<'_> {
    fn verify(self) -> Result {
        let count = self.pairs().len();
        require!(self, (2..=2 * MAX_RANK).contains(&count), "incorrect number of args");
        require!(self, count.is_multiple_of(2), "requires a multiple of 2 args");
        require!(self, count / 2 == self.result(0).ty().bounds_rank(), "shape type rank mismatch");
        Ok(())
    }
}

impl Verify for SliceOp<'_> {
    fn verify(self) -> Result {
        let count = self.triples().len();
        require!(self, (3..=3 * MAX_RANK).contains(&count), "incorrect number of args for triple");
        require!(self, count.is_multiple_of(3), "requires a multiple of 3 args");
        require!(self, count / 3 == slice_rank(self.result(0)), "slice type rank mismatch");
        Ok(())
    }
}

fn slice_rank(slice: Value<'_>) -> usize {
    slice.ty().downcast().map_or(0, SliceType::rank) as usize
}

/// The op that makes a slice, which must have no substring.
fn plain_slice<'a>(op: Op<'_>, slice: Value<'a>) -> Result<Option<SliceOp<'a>>> {
    let source = slice.defining_op().and_then(Op::downcast::<SliceOp<'_>>);
    let is_plain = source.is_none_or(|source| source.substr().is_empty());
    require!(op, is_plain, "{} cannot take a slice with substring", op.name().short_name());
    Ok(source)
}

/// An array in memory, with the operands that give its bounds and select from it.
struct Section<'a> {
    memref: Value<'a>,
    shape: Option<Value<'a>>,
    slice: Option<Value<'a>>,
    lengths: Values<'a>,
}

impl Section<'_> {
    fn check(self, op: Op<'_>, index_count: Option<usize>) -> Result {
        let memref = self.memref.ty();
        let rank = memref.referent().extents().ok_or_else(|| op.error("must be a reference to an array"))?.len();
        if let Some(shape) = self.shape.map(Value::ty) {
            let has_extents = memref.is_descriptor() || !shape.is::<ShiftType>();
            require!(op, has_extents, "shift can only be provided with fir.box memref");
            require!(op, rank == 0 || rank == shape.bounds_rank(), "rank of dimension mismatched");
            let is_indexed = index_count.is_none_or(|count| count == shape.bounds_rank());
            require!(op, is_indexed, "number of indices do not match dim rank");
        }
        if let Some(slice) = self.slice {
            plain_slice(op, slice)?;
            require!(op, slice_rank(slice) == rank, "rank of dimension in slice mismatched");
        }
        check_lengths(op, memref, self.lengths.len())
    }
}

impl Verify for ArrayCoorOp<'_> {
    fn verify(self) -> Result {
        Section { memref: self.memref(), shape: self.shape(), slice: self.slice(), lengths: self.typeparams() }
            .check(*self, Some(self.indices().len()))
    }
}

impl Verify for ArrayLoadOp<'_> {
    fn verify(self) -> Result {
        Section { memref: self.memref(), shape: self.shape(), slice: self.slice(), lengths: self.typeparams() }
            .check(*self, None)
    }
}

/// The type of the part that subscripts and component selectors lead to.
fn part_type(mut ty: Type, mut path: Values<'_>) -> Option<Type> {
    while let Some(step) = path.next() {
        let position = || usize::try_from(constant_integer(step)?).ok();
        ty = if let Some(record) = ty.downcast::<RecordType>() {
            match step.defining_op()?.downcast::<FieldIndexOp<'_>>() {
                Some(field) => record.component(field.field_id())?.1,
                None => record.component_at(position()?)?.ty(),
            }
        } else if let Some(members) = ty.tuple_members() {
            *members.get(position()?)?
        } else if let Some(array) = ty.downcast::<SequenceType>() {
            let subscripts = std::iter::once(step).chain(&mut path).take(array.shape().len().max(1));
            let integers = subscripts.filter(|subscript| subscript.ty().is_fortran_integer()).count();
            (integers >= array.shape().len()).then_some(array.ele_ty())?
        } else {
            ty.complex_part().filter(|_| step.ty().is_fortran_integer())?
        };
    }
    Some(ty)
}

fn is_loaded(array: Value<'_>) -> bool {
    array.defining_op().is_some_and(Op::is::<ArrayLoadOp<'_>>)
}

impl Verify for ArrayMergeStoreOp<'_> {
    fn verify(self) -> Result {
        require!(self, is_loaded(self.original()), "operand #0 must be result of a fir.array_load op");
        let (original, sequence) = (self.original().ty(), self.sequence().ty());
        let stored = self.memref().ty().referent();
        let Some(slice) = self.slice() else {
            require!(self, original == stored, "type of origin does not match memref element type");
            require!(self, sequence == stored, "type of sequence does not match memref element type");
            return check_lengths(*self, self.memref().ty(), self.typeparams().len());
        };
        if let Some(slice) = plain_slice(*self, slice)?.filter(|slice| !slice.fields().is_empty()) {
            require!(self, stored.is::<SequenceType>(), "referenced type is not an array");
            let part = part_type(stored.without_array(), slice.fields());
            require!(self, Some(original.without_array()) == part, "type of origin does not match sliced memref type");
            require!(
                self,
                Some(sequence.without_array()) == part,
                "type of sequence does not match sliced memref type"
            );
        }
        Ok(())
    }
}

/// Checks that indices lead to a part of type `claimed`. `mismatches` are the messages for an element and for a path.
fn check_part(op: Op<'_>, array: Type, indices: Values<'_>, claimed: Type, mismatches: [&str; 2]) -> Result {
    let rank = array.extents().map_or(0, <[i64]>::len);
    require!(op, indices.len() >= rank, "number of indices != dimension of array");
    require!(op, indices.len() > rank || claimed == array.without_array(), "{}", mismatches[0]);
    require!(op, part_type(array, indices) == Some(claimed), "{}", mismatches[1]);
    Ok(())
}

const BAD_RESULT: [&str; 2] = ["return type does not match array", "return type and/or indices do not type check"];

/// Strings, records and arrays are passed by address.
fn passed_type(ty: Type) -> Type {
    let is_aggregate = |ty: &Type| ty.is::<CharacterType>() || ty.is::<RecordType>() || ty.is::<SequenceType>();
    ty.downcast().map(ReferenceType::ele_ty).filter(is_aggregate).unwrap_or(ty)
}

impl Verify for ArrayFetchOp<'_> {
    fn verify(self) -> Result {
        let array = self.sequence().ty();
        check_part(*self, array, self.indices(), passed_type(self.element().ty()), BAD_RESULT)?;
        require!(self, is_loaded(self.sequence()), "argument #0 must be result of fir.array_load");
        check_lengths(*self, array, self.typeparams().len())
    }
}

impl Verify for ArrayAccessOp<'_> {
    fn verify(self) -> Result {
        let (array, address) = (self.sequence().ty(), self.element().ty());
        let part = if address.is_volatile() { address } else { address.without_address() };
        check_part(*self, array, self.indices(), part, BAD_RESULT)?;
        check_lengths(*self, array, self.typeparams().len())
    }
}

impl Verify for ArrayUpdateOp<'_> {
    fn verify(self) -> Result {
        let (array, merged) = (self.sequence().ty(), self.merge().ty());
        require!(self, merged.pointee().is_none(), "does not support reference type for merge");
        let mismatches = ["merged value does not have element type", "merged value and/or indices do not type check"];
        check_part(*self, array, self.indices(), merged, mismatches)?;
        check_lengths(*self, array, self.typeparams().len())
    }
}

impl Verify for ArrayModifyOp<'_> {
    fn verify(self) -> Result {
        let rank = self.sequence().ty().extents().map_or(0, <[i64]>::len);
        require!(self, self.indices().len() >= rank, "number of indices must match array dimension");
        Ok(())
    }
}
