//! Casts, vectors and aggregates.

use mlirs::{DenseArray, Op, Result, Type, Value, Verify};

use super::super::types::is_vector;
use super::super::{
    ArrayType, BitcastOp, ExtractValueOp, InsertValueOp, MaskedGatherOp, MaskedScatterOp, PointerType, SExtOp,
    ShuffleVectorOp, SincosOp, StructType, ZExtOp, is_compatible_type,
};
use super::{require, require_at};

/// The type at `position` within `container`.
pub(crate) fn field_type(container: Type, position: DenseArray<'_>) -> Result<Type, String> {
    if !is_compatible_type(container) {
        return Err(format!("expected LLVM IR Dialect type, got '{container}'"));
    }
    nested_type(container, position)
}

/// The same for an op. Of the many that may take one wide value apart or build it, only one checks its whole type.
fn accessed_type<'a>(op: Op<'a>, container: Value<'a>, position: DenseArray<'_>) -> Result<Type> {
    const WIDE: usize = 64;
    let is_wide = container.ty().downcast::<StructType>().is_some_and(|record| record.fields().len() > WIDE);
    let is_checked_elsewhere = is_wide
        && (container.defining_op().is_some_and(|source| source.is::<InsertValueOp>())
            || container.users().find(|user| user.is::<ExtractValueOp>()).is_some_and(|first| first != op));
    let find = if is_checked_elsewhere { nested_type } else { field_type };
    find(container.ty(), position).map_err(|message| op.error(message))
}

fn nested_type(container: Type, position: DenseArray<'_>) -> Result<Type, String> {
    position.integers().try_fold(container, |ty, index| {
        let field = match (ty.downcast::<ArrayType>(), ty.downcast::<StructType>()) {
            (Some(array), _) => (index >= 0 && (index as u64) < array.num_elements()).then(|| array.element_type()),
            (_, Some(record)) => record.fields().get(index as usize).copied(),
            _ => return Err(format!("expected LLVM IR structure/array type, got: '{ty}'")),
        };
        field.ok_or_else(|| format!("position out of bounds: {index}"))
    })
}

impl Verify for ExtractValueOp<'_> {
    fn verify(self) -> Result {
        let (container, result) = (self.container().ty(), self.res().ty());
        match accessed_type(*self, self.container(), self.position())? {
            field if field == result => Ok(()),
            field => Err(self.error(format!(
                "Type mismatch: extracting from '{container}' should produce '{field}' but this op returns '{result}'"
            ))),
        }
    }
}

impl Verify for InsertValueOp<'_> {
    fn verify(self) -> Result {
        let (container, value) = (self.container().ty(), self.value().ty());
        match accessed_type(*self, self.container(), self.position())? {
            field if field == value => Ok(()),
            _ => Err(self.error(format!("Type mismatch: cannot insert '{value}' into '{container}'"))),
        }
    }
}

impl Verify for ShuffleVectorOp<'_> {
    fn verify(self) -> Result {
        let is_valid = !self.v1().ty().is_scalable_vector() || self.mask().integers().all(|lane| lane == 0);
        require(*self, is_valid, "expected a splat operation for scalable vectors")
    }
}

fn lanes(ty: Type) -> (Option<&'static [i64]>, bool) {
    (ty.shape(), ty.is_scalable_vector())
}

fn verify_extension(op: Op<'_>) -> Result {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    match (from.is_vector(), to.is_vector()) {
        (true, false) => require_at(op, false, "input type is a vector but output type is an integer")?,
        (false, true) => require_at(op, false, "input type is an integer but output type is a vector")?,
        _ => require_at(op, lanes(from) == lanes(to), "input and output vectors are of incompatible shape")?,
    }
    let widens = to.element_type_or_self().integer_width() > from.element_type_or_self().integer_width();
    require_at(
        op,
        widens,
        "integer width of the output type is smaller or equal to the integer width of the input type",
    )
}

impl Verify for SExtOp<'_> {
    fn verify(self) -> Result {
        verify_extension(*self)
    }
}

impl Verify for ZExtOp<'_> {
    fn verify(self) -> Result {
        verify_extension(*self)
    }
}

impl Verify for BitcastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.arg().ty(), self.res().ty());
        let space = |ty: Type| ty.element_type_or_self().downcast().map(PointerType::address_space);
        require(*self, space(from).is_some() == space(to).is_some(), "can only cast pointers from and to pointers")?;
        if space(from).is_none() {
            return Ok(());
        }
        require(*self, is_vector(from) || !is_vector(to), "cannot cast pointer to vector of pointers")?;
        require(*self, !is_vector(from) || is_vector(to), "cannot cast vector of pointers to pointer")?;
        let message = "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead";
        require(*self, space(from) == space(to), message)
    }
}

impl Verify for SincosOp<'_> {
    fn verify(self) -> Result {
        let (operand, result) = (self.val().ty(), self.res().ty());
        if result.downcast::<StructType>().is_some_and(|pair| pair.fields() == [operand, operand]) {
            return Ok(());
        }
        Err(self.error(format!(
            "expected result type to be an homogeneous struct with two elements matching the operand type, but got \
             '{result}'"
        )))
    }
}

/// There is one address for each lane of `values`.
fn verify_addresses(op: Op<'_>, number: usize, addresses: Type, values: Type) -> Result {
    let expected = values.with_element_type(addresses.element_type_or_self())?;
    if addresses == expected {
        Ok(())
    } else {
        Err(op.error(format!("expected operand #{number} type to be '{expected}'")))
    }
}

impl Verify for MaskedGatherOp<'_> {
    fn verify(self) -> Result {
        verify_addresses(*self, 1, self.ptrs().ty(), self.res().ty())
    }
}

impl Verify for MaskedScatterOp<'_> {
    fn verify(self) -> Result {
        verify_addresses(*self, 2, self.ptrs().ty(), self.value().ty())
    }
}
