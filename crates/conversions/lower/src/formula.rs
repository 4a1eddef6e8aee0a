//! Arithmetic written with Rust's operators, which emits `arith` and `math` ops.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

use mlirs::dialects::arith::{self, CmpFPredicate, CmpIPredicate};
use mlirs::dialects::math;
use mlirs::pass::{Conversion, Failure};
use mlirs::{Attribute, Build, Float, FloatFormat, OpKind, OpName, Type, ValueId};

use crate::BuildOps;
use crate::building::{Operands, RewriterExt};

/// A builder that several terms share.
trait Sink {
    fn with(&self, work: &mut dyn FnMut(&mut dyn Build) -> ValueId) -> ValueId;
}

impl Sink for RefCell<&mut dyn Build> {
    fn with(&self, work: &mut dyn FnMut(&mut dyn Build) -> ValueId) -> ValueId {
        work(&mut **self.borrow_mut())
    }
}

/// A value in a formula.
#[derive(Clone, Copy)]
pub(crate) struct Term<'f> {
    sink: &'f dyn Sink,
    pub(crate) id: ValueId,
    pub(crate) ty: Type,
}

pub(crate) type Formula = for<'f> fn(&[Term<'f>]) -> Term<'f>;

/// Gives `write` a term for each of `inputs`.
pub(crate) fn formula<R>(builder: &mut dyn Build, inputs: &[ValueId], write: impl FnOnce(&[Term<'_>]) -> R) -> R {
    let types: Vec<Type> = inputs.iter().map(|&input| builder.type_of(input)).collect();
    let sink = RefCell::new(builder);
    write(&inputs.iter().zip(types).map(|(&id, ty)| Term { sink: &sink, id, ty }).collect::<Vec<_>>())
}

/// Patterns that replace an op with a formula of its operands.
pub(crate) trait FormulaPatterns {
    fn add_named_formula(&mut self, root: OpName, write: Formula);

    fn add_formula<T: OpKind>(&mut self, write: Formula) {
        self.add_named_formula(T::op_name(), write);
    }
}

impl FormulaPatterns for Conversion<'_> {
    fn add_named_formula(&mut self, root: OpName, write: Formula) {
        self.add_for(root, move |rewriter, op| {
            if rewriter.op(op).operands().types().any(|ty| ty.is_shaped() && !ty.has_static_shape()) {
                return Err(Failure::mismatch("the constants of its formula need a static shape"));
            }
            let operands = rewriter.operands(op);
            let value = formula(rewriter, &operands, |terms| write(terms).id);
            rewriter.replace_op(op, &[value]);
            Ok(())
        })
        .for_any_types();
    }
}

/// `element` in the shape of `like`.
pub(crate) fn shaped_like(like: Type, element: Type) -> Type {
    if like.is_shaped() { like.with_element_type(element).expect("any shape can hold numbers") } else { element }
}

impl Term<'_> {
    fn emit(self, name: OpName, operands: &[ValueId], ty: Type, attributes: &[(&str, Attribute)]) -> Self {
        Self { id: self.sink.with(&mut |builder| builder.make_named(name, operands, ty, attributes)), ty, ..self }
    }

    /// An op on this term and then `others`, with a result of type `ty`.
    pub(crate) fn apply_as<T: OpKind>(self, others: &[Self], ty: Type) -> Self {
        self.apply(T::op_name(), others, ty)
    }

    fn apply(self, name: OpName, others: &[Self], ty: Type) -> Self {
        let operands: Operands = [self].iter().chain(others).map(|term| term.id).collect();
        self.emit(name, &operands, ty, &[])
    }

    pub(crate) fn unary<T: OpKind>(self) -> Self {
        self.apply_as::<T>(&[], self.ty)
    }

    pub(crate) fn binary<T: OpKind>(self, other: Self) -> Self {
        self.apply_as::<T>(&[other], self.ty)
    }

    /// A constant of this term's type.
    pub(crate) fn constant(self, number: f64) -> Self {
        let element = self.ty.element_type_or_self();
        self.splat(match element.float_format() {
            Some(format) => Attribute::float(Float::from_f64(format, number)),
            None => Attribute::integer(element, number as i64),
        })
    }

    fn format(self) -> FloatFormat {
        self.ty.element_type_or_self().float_format().expect("the term is a float")
    }

    /// The bits of this float's significand.
    pub(crate) fn precision(self) -> u32 {
        self.format().precision()
    }

    /// The exponent of the largest power of two of this type, which has 32 bits or more.
    pub(crate) fn max_exponent(self) -> i32 {
        match self.format().width() {
            32 => 127,
            64 => 1023,
            _ => 16383,
        }
    }

    /// A constant of this term's type, which `f64` may be unable to hold.
    pub(crate) fn power_of_two(self, exponent: i32) -> Self {
        const STEP: i32 = 64;
        let small_power = |exponent: i32| Float::from_f64(self.format(), 2f64.powi(exponent));
        let step = small_power(STEP * exponent.signum());
        let power = (0..exponent.abs() / STEP).fold(small_power(exponent % STEP), |power, _| power * step);
        self.splat(Attribute::float(power))
    }

    /// This float as a `least`, if that is wider.
    pub(crate) fn widened(self, least: Type) -> Self {
        if self.ty.element_type_or_self().bit_width() >= least.bit_width() {
            return self;
        }
        self.apply_as::<arith::ExtFOp>(&[], shaped_like(self.ty, least))
    }

    /// Undoes [`widened`](Self::widened).
    pub(crate) fn narrowed(self, element: Type) -> Self {
        let ty = shaped_like(self.ty, element);
        if ty == self.ty { self } else { self.apply_as::<arith::TruncFOp>(&[], ty) }
    }

    /// A low bit of this signed integer.
    pub(crate) fn bit(self, index: u8) -> Self {
        if self.ty.element_type_or_self() == Type::I1 {
            return self;
        }
        let shifted = if index == 0 { self } else { self.binary::<arith::ShRSIOp>(self.constant(index.into())) };
        !(shifted & 1.0).is_zero()
    }

    fn splat(self, scalar: Attribute) -> Self {
        let id = self.sink.with(&mut |builder| {
            let value = match self.ty.is_shaped() {
                true => Attribute::dense(builder.module().context(), self.ty, &[scalar]).expect("the shape is static"),
                false => scalar,
            };
            builder.make_named(arith::ConstantOp::op_name(), &[], self.ty, &[("value", value)])
        });
        Self { id, ..self }
    }

    fn compare_by(self, name: OpName, predicate: u64, other: Self) -> Self {
        let predicate = ("predicate", Attribute::integer(Type::I64, predicate as i64));
        self.emit(name, &[self.id, other.id], shaped_like(self.ty, Type::I1), &[predicate])
    }

    pub(crate) fn cmpi(self, predicate: CmpIPredicate, other: Self) -> Self {
        self.compare_by(arith::CmpIOp::op_name(), predicate.value(), other)
    }

    pub(crate) fn cmpf(self, predicate: CmpFPredicate, other: Self) -> Self {
        self.compare_by(arith::CmpFOp::op_name(), predicate.value(), other)
    }

    pub(crate) fn is_zero(self) -> Self {
        match self.is_float() {
            true => self.cmpf(CmpFPredicate::Oeq, self.constant(0.0)),
            false => self.cmpi(CmpIPredicate::Eq, self.constant(0.0)),
        }
    }

    pub(crate) fn is_nan(self) -> Self {
        self.cmpf(CmpFPredicate::Uno, self)
    }

    pub(crate) fn is_infinite(self) -> Self {
        self.abs().cmpf(CmpFPredicate::Oeq, self.constant(f64::INFINITY))
    }

    pub(crate) fn is_finite(self) -> Self {
        self.abs().cmpf(CmpFPredicate::One, self.constant(f64::INFINITY))
    }

    pub(crate) fn with_sign_of(self, sign: Self) -> Self {
        self.binary::<math::CopySignOp>(sign)
    }

    pub(crate) fn abs(self) -> Self {
        self.unary::<math::AbsFOp>()
    }

    pub(crate) fn select(self, if_true: Self, if_false: Self) -> Self {
        self.apply_as::<arith::SelectOp>(&[if_true, if_false], if_true.ty)
    }

    fn is_float(self) -> bool {
        self.ty.element_type_or_self().is_float()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $float:ident $integer:ident)*) => {$(
        impl $trait for Term<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                if self.is_float() { self.binary::<arith::$float>(other) } else { self.binary::<arith::$integer>(other) }
            }
        }

        impl $trait<f64> for Term<'_> {
            type Output = Self;

            fn $method(self, number: f64) -> Self {
                self.$method(self.constant(number))
            }
        }
    )*};
}

operators! {
    Add add AddFOp AddIOp
    Sub sub SubFOp SubIOp
    Mul mul MulFOp MulIOp
    Div div DivFOp DivSIOp
    Rem rem RemFOp RemSIOp
    BitAnd bitand AndIOp AndIOp
    BitOr bitor OrIOp OrIOp
    BitXor bitxor XOrIOp XOrIOp
}

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary::<arith::NegFOp>()
    }
}

impl Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1.0
    }
}
