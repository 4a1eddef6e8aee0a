//! A constant's value must fit its type.

use mlirs::{AttrKind, Attribute, FloatFormat, Op, Result, Type, Verify};

use super::super::{ArrayType, ConstantOp, PPCFP128Type, StructType, TargetExtType, UndefAttr, ZeroAttr, ZeroOp};
use super::require;

impl Verify for ZeroOp<'_> {
    fn verify(self) -> Result {
        let has_zero = self.res().ty().downcast().is_none_or(TargetExtType::is_plain_data);
        require(*self, has_zero, "target extension type does not support zero-initializer")
    }
}

pub(super) fn is_string_type(ty: Type, text: &[u8]) -> bool {
    ty.downcast::<ArrayType>().is_some_and(|array| {
        array.num_elements() == text.len() as u64 && array.element_type().integer_width() == Some(8)
    })
}

impl Verify for ConstantOp<'_> {
    fn verify(self) -> Result {
        let (op, value, ty) = (*self, self.value(), self.res().ty());
        match *value.kind() {
            AttrKind::Integer { .. } if ty.is_integer() => Ok(()),
            AttrKind::String { bytes, .. } if is_string_type(ty, bytes) => Ok(()),
            AttrKind::String { bytes, .. } => {
                Err(op.error(format!("expected array type of {} i8 elements for the string constant", bytes.len())))
            }
            _ if ty.is::<StructType>() => verify_struct(op, value, StructType(ty).fields()),
            _ if ty.is::<TargetExtType>() => Err(op.error("does not support target extension type.")),
            AttrKind::Integer { .. } => Err(op.error("expected integer type")),
            AttrKind::Float(number) => verify_float(op, number.format(), ty),
            AttrKind::Dense(_)
            | AttrKind::DenseStrings { .. }
            | AttrKind::DenseResource { .. }
            | AttrKind::Sparse { .. } => verify_elements(op, value, ty),
            AttrKind::Array(items) => match ty.downcast() {
                Some(array) => verify_array(op, items, array, 0),
                None => Err(op.error("expected array or struct type for array attribute")),
            },
            _ => Err(op.error("only supports integer, float, string or elements attributes")),
        }
    }
}

fn verify_struct(op: Op<'_>, value: Attribute, fields: &[Type]) -> Result {
    let items = value.as_array().ok_or_else(|| op.error("expected array attribute for struct type"))?;
    if items.len() != fields.len() {
        return Err(op.error(format!("expected array attribute of size {}", fields.len())));
    }
    for (index, (item, &field)) in items.iter().zip(fields).enumerate() {
        let is_scalar =
            field.is_signless_integer() || field == Type::INDEX || field.is_float() || field.is::<PPCFP128Type>();
        require(op, is_scalar, "expected struct element types to be floating point type or integer type")?;
        let is_number = matches!(item.kind(), AttrKind::Integer { .. } | AttrKind::Float(_));
        require(op, is_number, "expected element of array attribute to be floating point or integer")?;
        if item.ty() != Some(field) {
            return Err(op.error(format!("struct element at index {index} is of wrong type")));
        }
    }
    Ok(())
}

/// A float that LLVM has no type for is held in an integer as wide.
fn verify_float(op: Op<'_>, format: FloatFormat, ty: Type) -> Result {
    let is_other_float = ty.float_format().is_some_and(|own| own != format) || ty.is::<PPCFP128Type>();
    require(op, !is_other_float, "attribute and type have different float semantics")?;
    match ty.integer_width() {
        Some(width) if width != format.width() => {
            Err(op.error(format!("expected integer type of width {}", format.width())))
        }
        _ => Ok(()),
    }
}

fn verify_elements(op: Op<'_>, value: Attribute, ty: Type) -> Result {
    let (mut scalar, mut count) = (ty, 1i128);
    while let Some(array) = scalar.downcast::<ArrayType>() {
        (scalar, count) = (array.element_type(), count.saturating_mul(array.num_elements().into()));
    }
    if scalar.is_scalable_vector() {
        let is_splat = value.as_dense().is_some_and(|elements| elements.is_splat());
        return require(op, is_splat, "scalable vector type requires a splat attribute");
    }
    require(op, ty.is_vector() || ty.is::<ArrayType>(), "expected vector or array type")?;
    if scalar.is_vector() {
        count = count.saturating_mul(scalar.element_count().unwrap_or(0).into());
    }
    let (given, scalar) = (value.ty().unwrap_or(Type::NONE), scalar.element_type_or_self());
    let given_count = given.element_count().unwrap_or(0);
    if count != given_count.into() {
        return Err(
            op.error(format!("type and attribute have a different number of elements: {count} vs. {given_count}"))
        );
    }
    match given.element_type_or_self().float_format() {
        Some(format) => verify_float(op, format, scalar),
        None => {
            let fits = !given.element_type_or_self().is_integer() || scalar.is_integer();
            require(op, fits, "expected integer element type for integer elements attribute")
        }
    }
}

/// Arrays of structs are written as arrays of arrays.
fn verify_array(op: Op<'_>, items: &[Attribute], ty: ArrayType, dimension: usize) -> Result {
    const FORMS: &str = "must be a zero, or undef, or array attribute";
    if items.len() as u64 != ty.num_elements() {
        return Err(op.error(format!(
            "array attribute size does not match array type size in dimension {dimension}: {} vs. {}",
            items.len(),
            ty.num_elements()
        )));
    }
    let (rows, record) = (ty.element_type().downcast::<ArrayType>(), ty.element_type().downcast::<StructType>());
    require(
        op,
        rows.is_some() || record.is_some(),
        "for array with an array attribute must have a struct element type",
    )?;
    let (mut seen, field_count) = (hashbrown::HashSet::new(), record.map_or(0, |record| record.fields().len()));
    for (index, &item) in items.iter().enumerate() {
        if item.is::<ZeroAttr>() || item.is::<UndefAttr>() || !seen.insert(item) {
            continue;
        }
        return Err(op.error(match (item.as_array(), rows) {
            (Some(row), Some(rows)) => {
                verify_array(op, row, rows, dimension + 1)?;
                continue;
            }
            (Some(fields), None) if fields.len() == field_count => continue,
            (Some(fields), None) => format!(
                "nested array attribute size for struct element at index {index} must match struct size: {} vs. \
                 {field_count}",
                fields.len()
            ),
            (None, Some(_)) => {
                format!("nested attribute for sub-array in dimension {dimension} at index {index} {FORMS}")
            }
            (None, None) => format!("nested attribute for struct element at index {index} {FORMS}"),
        }));
    }
    Ok(())
}
