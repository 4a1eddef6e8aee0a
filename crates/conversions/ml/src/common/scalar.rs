//! Arithmetic written with Rust's operators, which emits the `arith`, `math` or `complex` op that suits the type.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use mlirs::dialects::arith::{self, CmpFPredicate as F, CmpIPredicate as I};
use mlirs::dialects::{complex, math};
use mlirs::{Attribute, Float, OpKind, OpName, OpState, Signedness, Type, TypeKind, ValueId};

use super::Emitter;

/// An integer type without its signedness. Any other stays as it is.
pub(crate) fn signless(ty: Type) -> Type {
    match ty.integer_width() {
        Some(width) if !ty.is_signless_integer() => Type::integer(width).expect("the width is that of a type"),
        _ => ty,
    }
}

/// The least and the greatest value of an integer type. The greatest of `ui64` is given as its bits.
pub(crate) fn range_of(ty: Type) -> (i64, i64) {
    let unused = 64 - ty.integer_width().unwrap_or(64).clamp(1, 64);
    if ty == Type::I1 || ty.signedness() == Some(Signedness::Unsigned) {
        return (0, (u64::MAX >> unused) as i64);
    }
    (i64::MIN >> unused, i64::MAX >> unused)
}

/// A number. Its type may be unsigned, though its value is signless; `i1` counts as unsigned.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<'b> {
    pub b: Emitter<'b>,
    pub id: ValueId,
    pub ty: Type,
}

impl<'b> Scalar<'b> {
    pub fn of(b: Emitter<'b>, id: ValueId) -> Self {
        Self { b, id, ty: b.type_of(id) }
    }

    /// The result of an op, which has the type `ty` without its signedness.
    pub fn emit(b: Emitter<'b>, name: OpName, operands: &[ValueId], ty: Type, with: Option<(&str, Attribute)>) -> Self {
        let mut builder = b.borrow_mut();
        let mut state = OpState::new(name, builder.location());
        state.operands.extend_from_slice(operands);
        state.result_types.push(signless(ty));
        if let Some((name, value)) = with {
            state.set_attribute(name, value);
        }
        let op = builder.create(&state);
        Self { b, id: builder.result(op), ty }
    }

    /// A constant from a number, or from the pair that a complex one is.
    pub fn from_attribute(b: Emitter<'b>, ty: Type, value: Attribute) -> Self {
        if value.as_array().is_some() {
            return Self::emit(b, complex::ConstantOp::op_name(), &[], ty, Some(("value", value)));
        }
        let value = match value.as_wide_int() {
            Some(bits) if value.ty() != Some(signless(ty)) => Attribute::wide_integer(signless(ty), &bits),
            _ => value,
        };
        Self::emit(b, arith::ConstantOp::op_name(), &[], ty, Some(("value", value)))
    }

    /// A constant of any type of number.
    pub fn number(b: Emitter<'b>, ty: Type, number: f64) -> Self {
        let float = |ty: Type, number| ty.float_format().map(|it| Attribute::float(Float::from_f64(it, number)));
        let value = match *ty.kind() {
            TypeKind::Complex(part) => {
                float(part, number).zip(float(part, 0.0)).map(|(re, im)| Attribute::array(&[re, im]))
            }
            _ => float(ty, number),
        };
        Self::from_attribute(b, ty, value.unwrap_or_else(|| Attribute::integer(signless(ty), number as i64)))
    }

    /// A constant of an integer type or `index`, from the low bits of `number`.
    pub fn integer(b: Emitter<'b>, ty: Type, number: i64) -> Self {
        Self::from_attribute(b, ty, Attribute::integer(signless(ty), number))
    }

    pub fn index(b: Emitter<'b>, number: i64) -> Self {
        Self::integer(b, Type::INDEX, number)
    }

    /// A constant of this one's type.
    pub fn constant(self, number: f64) -> Self {
        Self::number(self.b, self.ty, number)
    }

    /// As [`constant`](Self::constant), and exact for an integer.
    pub fn whole(self, number: i64) -> Self {
        if self.ty.is_int_or_index() { Self::integer(self.b, self.ty, number) } else { self.constant(number as f64) }
    }

    /// The same bits as an integer of another signedness.
    pub fn as_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    pub fn signed(self) -> Self {
        self.as_type(signless(self.ty))
    }

    pub fn unsigned(self) -> Self {
        self.as_type(Type::integer_with(self.width(), Signedness::Unsigned).expect("the width is that of a type"))
    }

    pub fn is_float(self) -> bool {
        self.ty.is_float()
    }

    pub fn is_complex(self) -> bool {
        matches!(self.ty.kind(), TypeKind::Complex(_))
    }

    pub fn is_unsigned(self) -> bool {
        self.ty == Type::I1 || self.ty.signedness() == Some(Signedness::Unsigned)
    }

    /// The bits of an integer or a float.
    pub fn width(self) -> u32 {
        self.ty.bit_width().unwrap_or(64)
    }

    pub fn unary<T: OpKind>(self) -> Self {
        self.cast::<T>(self.ty)
    }

    pub fn binary<T: OpKind>(self, other: Self) -> Self {
        self.binary_named(T::op_name(), other)
    }

    fn binary_named(self, name: OpName, other: Self) -> Self {
        Self::emit(self.b, name, &[self.id, other.id], self.ty, None)
    }

    /// An op on this alone, with a result of type `ty`.
    pub fn cast<T: OpKind>(self, ty: Type) -> Self {
        Self::emit(self.b, T::op_name(), &[self.id], ty, None)
    }

    pub fn bitcast(self, ty: Type) -> Self {
        if signless(ty) == signless(self.ty) { self.as_type(ty) } else { self.cast::<arith::BitcastOp>(ty) }
    }

    /// An integer or index as another, which is cut or extended by this one's signedness.
    pub fn resize(self, ty: Type) -> Self {
        let width = ty.bit_width().unwrap_or(64);
        match (self.ty == Type::INDEX) != (ty == Type::INDEX) {
            true if self.is_unsigned() => self.cast::<arith::IndexCastUIOp>(ty),
            true => self.cast::<arith::IndexCastOp>(ty),
            false if width == self.width() => self.as_type(ty),
            false if width < self.width() => self.cast::<arith::TruncIOp>(ty),
            false if self.is_unsigned() => self.cast::<arith::ExtUIOp>(ty),
            false => self.cast::<arith::ExtSIOp>(ty),
        }
    }

    /// A float or an integer as the nearest float of type `ty`.
    pub fn to_float(self, ty: Type) -> Self {
        let width = ty.bit_width().unwrap_or(0);
        match self.ty {
            from if from == ty => self,
            Type::INDEX => self.resize(Type::I64).to_float(ty),
            _ if self.is_unsigned() => self.cast::<arith::UIToFPOp>(ty),
            _ if !self.is_float() => self.cast::<arith::SIToFPOp>(ty),
            _ if width > self.width() => self.cast::<arith::ExtFOp>(ty),
            _ if width < self.width() => self.cast::<arith::TruncFOp>(ty),
            _ => self.to_float(Type::F32).to_float(ty),
        }
    }

    /// A float as an integer, rounded toward zero. One out of range gives the nearest, and a NaN gives 0.
    pub fn saturate(self, ty: Type) -> Self {
        let integer = |number| Self::integer(self.b, ty, number);
        let (least, greatest) = range_of(ty);
        let is_unsigned = least == 0;
        let limit = 2f64.powi(ty.bit_width().unwrap_or(64) as i32 - i32::from(!is_unsigned));
        let cut = if is_unsigned { self.cast::<arith::FPToUIOp>(ty) } else { self.cast::<arith::FPToSIOp>(ty) };
        let inside = self.le(least as f64).select(integer(least), cut);
        self.is_nan().select(integer(0), self.ge(limit).select(integer(greatest), inside))
    }

    pub fn cmpi(self, predicate: I, other: Self) -> Self {
        self.compare_by(arith::CmpIOp::op_name(), predicate.value(), other)
    }

    pub fn cmpf(self, predicate: F, other: Self) -> Self {
        self.compare_by(arith::CmpFOp::op_name(), predicate.value(), other)
    }

    fn compare_by(self, name: OpName, predicate: u64, other: Self) -> Self {
        let predicate = ("predicate", Attribute::integer(Type::I64, predicate as i64));
        Self::emit(self.b, name, &[self.id, other.id], Type::I1, Some(predicate))
    }

    fn compare(self, float: F, signed: I, unsigned: I, other: impl Operand<'b>) -> Self {
        let other = other.like(self);
        match self.is_float() {
            true => self.cmpf(float, other),
            false => self.cmpi(if self.is_unsigned() { unsigned } else { signed }, other),
        }
    }

    pub fn eq(self, other: impl Operand<'b>) -> Self {
        if self.is_complex() {
            let operands = [self.id, other.like(self).id];
            return Self::emit(self.b, complex::EqualOp::op_name(), &operands, Type::I1, None);
        }
        self.compare(F::Oeq, I::Eq, I::Eq, other)
    }

    /// True of a NaN, as no other comparison is.
    pub fn ne(self, other: impl Operand<'b>) -> Self {
        if self.is_complex() { !self.eq(other) } else { self.compare(F::Une, I::Ne, I::Ne, other) }
    }

    pub fn lt(self, other: impl Operand<'b>) -> Self {
        self.compare(F::Olt, I::Slt, I::Ult, other)
    }

    pub fn le(self, other: impl Operand<'b>) -> Self {
        self.compare(F::Ole, I::Sle, I::Ule, other)
    }

    pub fn gt(self, other: impl Operand<'b>) -> Self {
        self.compare(F::Ogt, I::Sgt, I::Ugt, other)
    }

    pub fn ge(self, other: impl Operand<'b>) -> Self {
        self.compare(F::Oge, I::Sge, I::Uge, other)
    }

    pub fn is_nan(self) -> Self {
        self.cmpf(F::Uno, self)
    }

    pub fn select(self, if_true: Self, if_false: impl Operand<'b>) -> Self {
        let operands = [self.id, if_true.id, if_false.like(if_true).id];
        Self::emit(self.b, arith::SelectOp::op_name(), &operands, if_true.ty, None)
    }

    /// A NaN wins.
    pub fn max(self, other: impl Operand<'b>) -> Self {
        let other = other.like(self);
        match self.is_float() {
            true => self.binary::<arith::MaximumFOp>(other),
            false if self.is_unsigned() => self.binary::<arith::MaxUIOp>(other),
            false => self.binary::<arith::MaxSIOp>(other),
        }
    }

    /// A NaN wins.
    pub fn min(self, other: impl Operand<'b>) -> Self {
        let other = other.like(self);
        match self.is_float() {
            true => self.binary::<arith::MinimumFOp>(other),
            false if self.is_unsigned() => self.binary::<arith::MinUIOp>(other),
            false => self.binary::<arith::MinSIOp>(other),
        }
    }

    pub fn abs(self) -> Self {
        match *self.ty.kind() {
            TypeKind::Complex(part) => self.cast::<complex::AbsOp>(part),
            _ if self.is_float() => self.unary::<math::AbsFOp>(),
            _ if self.is_unsigned() => self,
            _ => self.unary::<math::AbsIOp>(),
        }
    }

    /// The real part, which is all of a real number.
    pub fn re(self) -> Self {
        if let TypeKind::Complex(part) = *self.ty.kind() { self.cast::<complex::ReOp>(part) } else { self }
    }

    pub fn im(self) -> Self {
        if let TypeKind::Complex(part) = *self.ty.kind() {
            self.cast::<complex::ImOp>(part)
        } else {
            self.constant(0.0)
        }
    }

    /// The complex number of which this is the real part.
    pub fn with_im(self, im: Self) -> Self {
        let ty = Type::complex(self.ty).expect("the parts are numbers");
        Self::emit(self.b, complex::CreateOp::op_name(), &[self.id, im.id], ty, None)
    }

    pub fn conjugate(self) -> Self {
        if self.is_complex() { self.unary::<complex::ConjOp>() } else { self }
    }
}

/// The right side of an operator: a scalar, or a number that becomes a constant of the left side's type.
pub(crate) trait Operand<'b> {
    fn like(self, left: Scalar<'b>) -> Scalar<'b>;
}

impl<'b> Operand<'b> for Scalar<'b> {
    fn like(self, _: Self) -> Self {
        self
    }
}

impl<'b> Operand<'b> for f64 {
    fn like(self, left: Scalar<'b>) -> Scalar<'b> {
        left.constant(self)
    }
}

impl<'b> Operand<'b> for i64 {
    fn like(self, left: Scalar<'b>) -> Scalar<'b> {
        left.whole(self)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident: $signed:ident $unsigned:ident $($float:ident $($complex:ident)?)?,)*) => {$(
        impl<'b, T: Operand<'b>> $trait<T> for Scalar<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let name = match self.ty.kind() {
                    $($(TypeKind::Complex(_) => complex::$complex::op_name(),)?
                    _ if self.is_float() => arith::$float::op_name(),)?
                    _ if self.is_unsigned() => arith::$unsigned::op_name(),
                    _ => arith::$signed::op_name(),
                };
                self.binary_named(name, other.like(self))
            }
        }
    )*};
}

operators! {
    Add add: AddIOp AddIOp AddFOp AddOp,
    Sub sub: SubIOp SubIOp SubFOp SubOp,
    Mul mul: MulIOp MulIOp MulFOp MulOp,
    Div div: DivSIOp DivUIOp DivFOp DivOp,
    Rem rem: RemSIOp RemUIOp RemFOp,
    BitAnd bitand: AndIOp AndIOp,
    BitOr bitor: OrIOp OrIOp,
    BitXor bitxor: XOrIOp XOrIOp,
    Shl shl: ShLIOp ShLIOp,
    Shr shr: ShRSIOp ShRUIOp,
}

impl Neg for Scalar<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        match self.ty.kind() {
            TypeKind::Complex(_) => self.unary::<complex::NegOp>(),
            _ if self.is_float() => self.unary::<arith::NegFOp>(),
            _ => self.whole(0) - self,
        }
    }
}

impl Not for Scalar<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ self.whole(-1)
    }
}
