//! Reading constants, and computing on them element by element.

use mlirs::pass::{Folded, constant_value};
use mlirs::{AttrKind, Attribute, Op, Type, Value};
use mlirs::{Float, WideInt};

/// The constant that each operand is known to be.
pub type Constants<'a> = &'a [Option<Attribute>];

/// What the elements of a constant are computed as.
pub trait Number: Sized {
    /// The number that a scalar attribute holds.
    fn from_scalar(scalar: Attribute) -> Option<Self>;
    /// One packed element of the type `ty`.
    fn unpack(ty: Type, bytes: &[u8]) -> Option<Self>;
    /// The attribute of the type `ty`, if this fits that type.
    fn to_scalar(&self, ty: Type) -> Option<Attribute>;
    /// Appends it as a packed element.
    fn pack(&self, bytes: &mut Vec<u8>);

    /// A scalar, or the element of a splat.
    #[inline]
    fn uniform(constant: Option<Attribute>) -> Option<Self> {
        match constant?.kind() {
            AttrKind::Dense(dense) if dense.is_splat() => Self::unpack(dense.element_type(), &dense.bytes()),
            _ => Self::from_scalar(constant?),
        }
    }
}

impl Number for WideInt {
    #[inline]
    fn from_scalar(scalar: Attribute) -> Option<Self> {
        scalar.as_wide_int()
    }

    fn unpack(ty: Type, bytes: &[u8]) -> Option<Self> {
        Some(Self::from_le_bytes(ty.constant_width().filter(|_| ty.is_int_or_index())?, bytes))
    }

    fn to_scalar(&self, ty: Type) -> Option<Attribute> {
        (ty.is_int_or_index() && ty.constant_width() == Some(self.width())).then(|| Attribute::wide_integer(ty, self))
    }

    fn pack(&self, bytes: &mut Vec<u8>) {
        self.write_le_bytes(bytes);
    }
}

impl Number for Float {
    fn from_scalar(scalar: Attribute) -> Option<Self> {
        scalar.as_float()
    }

    fn unpack(ty: Type, bytes: &[u8]) -> Option<Self> {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Some(Self::from_bits(ty.float_format()?, bits))
    }

    fn to_scalar(&self, ty: Type) -> Option<Attribute> {
        (ty.float_format() == Some(self.format())).then(|| Attribute::float(*self))
    }

    fn pack(&self, bytes: &mut Vec<u8>) {
        bytes.extend(&self.bits().to_le_bytes()[..self.format().width().div_ceil(8) as usize]);
    }
}

/// A truth value as an `i1`.
pub fn bit(is_set: bool) -> WideInt {
    WideInt::from_u64(1, is_set.into())
}

/// Whether a constant is the integer 0 in every element.
#[inline]
pub fn is_zero(constant: Option<Attribute>) -> bool {
    WideInt::uniform(constant).is_some_and(|number| number.is_zero())
}

/// Whether a constant is the integer 1 in every element.
#[inline]
pub fn is_one(constant: Option<Attribute>) -> bool {
    WideInt::uniform(constant).is_some_and(|number| number.is_one())
}

/// Whether a constant is an integer with every bit set, in every element.
#[inline]
pub fn is_all_ones(constant: Option<Attribute>) -> bool {
    WideInt::uniform(constant).is_some_and(|number| number.is_all_ones())
}

/// Whether a constant is poison.
#[inline]
pub fn is_poison(constant: Option<Attribute>) -> bool {
    constant.is_some_and(|constant| constant.implements("PoisonAttrInterface"))
}

/// `constant`, unless its type is not that of `value`, as an `llvm` constant's need not be.
#[inline]
pub fn typed_as(constant: Option<Attribute>, value: Value<'_>) -> Option<Attribute> {
    constant.filter(|constant| constant.ty() == Some(value.ty()))
}

/// The scalar integer that a constant op gives `value`.
#[inline]
pub fn integer_of(value: Value<'_>) -> Option<WideInt> {
    typed_as(constant_value(value), value)?.as_wide_int()
}

/// The index that a constant op gives `value`.
pub fn index_of(value: Value<'_>) -> Option<i64> {
    constant_value(value)?.as_i64()
}

/// The width of the constants of a type or of its elements.
pub fn element_width(ty: Type) -> Option<u32> {
    ty.element_type_or_self().constant_width()
}

/// The constant of type `ty` whose elements are all `number`. A type of unknown size has none.
pub fn filled(op: Op<'_>, ty: Type, number: &impl Number) -> Option<Attribute> {
    if !ty.is_shaped() {
        return number.to_scalar(ty);
    }
    let mut bytes = Vec::new();
    number.pack(&mut bytes);
    bytes.resize(ty.element_type()?.packed_size()?, 0);
    Attribute::dense_from_bytes(op.context(), ty, bytes).ok()
}

/// The constant of an integer type `ty` whose elements are all 0.
pub fn zero(op: Op<'_>, ty: Type) -> Option<Attribute> {
    filled(op, ty, &WideInt::zero(element_width(ty)?))
}

/// Applies `compute` to the operands of `op`, giving a constant of type `ty`; poison gives poison.
///
/// There is no result if one element has none.
#[inline]
pub fn elementwise<A: Number, R: Number, const N: usize>(
    op: Op<'_>,
    constants: Constants<'_>,
    ty: Type,
    compute: &dyn Fn([A; N]) -> Option<R>,
) -> Option<Attribute> {
    if let Some(&poison) = constants.iter().find(|&&constant| is_poison(constant)) {
        return poison;
    }
    let operands: [Attribute; N] = try_array(|at| typed_as(*constants.get(at)?, op.operand(at)))?;
    match ty.is_shaped() {
        false => compute(try_array(|at| A::from_scalar(operands[at]))?)?.to_scalar(ty),
        true => each_element(op, operands, ty, compute),
    }
}

fn each_element<A: Number, R: Number, const N: usize>(
    op: Op<'_>,
    operands: [Attribute; N],
    ty: Type,
    compute: &dyn Fn([A; N]) -> Option<R>,
) -> Option<Attribute> {
    let operands: [_; N] = try_array(|at| operands[at].as_dense().filter(|dense| dense.ty().shape() == ty.shape()))?;
    let count = if operands.iter().all(|dense| dense.is_splat()) { 1 } else { operands[0].len() as usize };
    let (input_size, output_size) = (operands[0].element_type().packed_size()?, ty.element_type()?.packed_size()?);
    let (inputs, mut output) = (operands.map(|dense| dense.bytes()), Vec::new());
    for index in 0..count {
        let element = |at: usize| {
            let start = if operands[at].is_splat() { 0 } else { index * input_size };
            A::unpack(operands[at].element_type(), inputs[at].get(start..start + input_size)?)
        };
        compute(try_array(element)?)?.pack(&mut output);
        output.resize((index + 1) * output_size, 0);
    }
    Attribute::dense_from_bytes(op.context(), ty, output).ok()
}

#[inline]
fn try_array<T, const N: usize>(make: impl FnMut(usize) -> Option<T>) -> Option<[T; N]> {
    let items: [Option<T>; N] = std::array::from_fn(make);
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("every item is present")))
}

/// Folds an op of one operand and one result.
#[inline]
pub fn unary<A: Number, R: Number>(
    op: Op<'_>,
    constants: Constants<'_>,
    compute: impl Fn(A) -> Option<R>,
) -> Option<Folded> {
    constants[0]?;
    elementwise(op, constants, op.result(0).ty(), &|[operand]| compute(operand)).map(Folded::from)
}

/// Folds an op of two operands and one result.
#[inline]
pub fn binary<A: Number, R: Number>(
    op: Op<'_>,
    constants: Constants<'_>,
    compute: impl Fn(&A, &A) -> Option<R>,
) -> Option<Folded> {
    constants[0].or(constants[1])?;
    elementwise(op, constants, op.result(0).ty(), &|[lhs, rhs]| compute(&lhs, &rhs)).map(Folded::from)
}

/// The unsigned quotient, rounded up.
pub fn unsigned_ceil_div(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    let carry = WideInt::from_u64(lhs.width(), (!lhs.unsigned_rem(rhs)?.is_zero()).into());
    Some(lhs.unsigned_div(rhs)?.wrapping_add(&carry))
}

/// The signed quotient, rounded up.
pub fn signed_ceil_div(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    let was_rounded_down = lhs.is_negative() == rhs.is_negative() && !lhs.signed_rem(rhs)?.is_zero();
    Some(lhs.signed_div(rhs)?.wrapping_add(&WideInt::from_u64(lhs.width(), was_rounded_down.into())))
}

/// The signed quotient, rounded down.
pub fn signed_floor_div(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    let was_rounded_up = lhs.is_negative() != rhs.is_negative() && !lhs.signed_rem(rhs)?.is_zero();
    Some(lhs.signed_div(rhs)?.wrapping_sub(&WideInt::from_u64(lhs.width(), was_rounded_up.into())))
}

/// A shift's amount, unless it is the width or more.
pub fn shift_amount(amount: &WideInt) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&bits| bits < amount.width())
}

/// The greater, as signed numbers.
pub fn signed_max(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    Some(std::cmp::max_by(lhs, rhs, |a, b| a.signed_cmp(b)).clone())
}

/// The lesser, as signed numbers.
pub fn signed_min(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    Some(std::cmp::min_by(lhs, rhs, |a, b| a.signed_cmp(b)).clone())
}

/// The greater, as unsigned numbers.
pub fn unsigned_max(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    Some(std::cmp::max_by(lhs, rhs, |a, b| a.unsigned_cmp(b)).clone())
}

/// The lesser, as unsigned numbers.
pub fn unsigned_min(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    Some(std::cmp::min_by(lhs, rhs, |a, b| a.unsigned_cmp(b)).clone())
}

/// A constant of type `index`.
pub fn index_attribute(number: i64) -> Attribute {
    Attribute::integer(Type::INDEX, number)
}
