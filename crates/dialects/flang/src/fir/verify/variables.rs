//! Declarations of variables, in `fir` and in `hlfir`.

use mlirs::{Op, Result, Type, Value, Verify};

use super::super::query::FortranType;
use super::super::{CharacterType, DeclareOp, RecordType, ShiftType};
use super::require;

/// The parts that `fir.declare` and `hlfir.declare` share.
pub(crate) struct Declaration<'a> {
    pub op: Op<'a>,
    pub memref: Type,
    pub shape: Option<Value<'a>>,
    pub length_count: usize,
    pub storage: Option<Value<'a>>,
    pub storage_offset: u64,
}

impl Declaration<'_> {
    pub fn verify(&self) -> Result {
        let data = self.op.result(0).ty().data();
        self.check_storage()?;
        self.check_lengths(data.without_array())?;
        data.extents().map_or(Ok(()), |extents| self.check_shape(extents))
    }

    fn has_descriptor(&self) -> bool {
        self.memref.without_address().is_descriptor()
    }

    fn check_lengths(&self, scalar: Type) -> Result {
        let (op, given) = (self.op, self.length_count);
        if scalar.is::<CharacterType>() {
            require!(op, given <= 1, "of character entity must have at most one length parameter");
            require!(
                op,
                given == 1 || self.has_descriptor(),
                "must be provided exactly one type parameter when its base is a character that is not a box"
            );
        } else if scalar.is::<RecordType>() {
            require!(
                op,
                given >= scalar.length_parameter_count() || self.has_descriptor(),
                "must be provided all the derived type length parameters when the base is not a box"
            );
            require!(op, given <= scalar.length_parameter_count(), "has too many length parameters");
        } else {
            require!(op, given == 0, "of numeric, logical, or assumed type entity must not have length parameters");
        }
        Ok(())
    }

    fn check_shape(&self, extents: &[i64]) -> Result {
        let (op, shape) = (self.op, self.shape.map(Value::ty));
        let is_address = self.memref.is_descriptor_address();
        require!(op, shape.is_none() || !is_address, "for box address must not have a shape operand");
        require!(
            op,
            self.has_descriptor() || shape.is_some_and(|shape| !shape.is::<ShiftType>()),
            "of array entity with a raw address base must have a shape operand that is a shape or shapeshift"
        );
        let ranks_match = shape.is_none_or(|shape| !extents.is_empty() && shape.bounds_rank() == extents.len());
        require!(op, ranks_match, "has conflicting shape and base operand ranks");
        Ok(())
    }

    fn check_storage(&self) -> Result {
        let op = self.op;
        let Some(storage) = self.storage.map(|storage| storage.ty().without_address()) else {
            require!(op, self.storage_offset == 0, "storage offset specified without the storage reference");
            return Ok(());
        };
        let Some(&[size]) = storage.extents() else { return Err(op.error("storage must be a vector")) };
        require!(op, !storage.has_dynamic_extents(), "storage must have known extent");
        require!(op, storage.without_array() == Type::I8, "storage must be an array of i8 elements");
        require!(op, self.storage_offset <= size as u64, "storage offset exceeds the storage size");
        Ok(())
    }
}

impl Verify for DeclareOp<'_> {
    fn verify(self) -> Result {
        Declaration {
            op: *self,
            memref: self.memref().ty(),
            shape: self.shape(),
            length_count: self.typeparams().len(),
            storage: self.storage(),
            storage_offset: self.storage_offset() as u64,
        }
        .verify()
    }
}
