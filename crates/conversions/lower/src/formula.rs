//! Arithmetic written with Rust's operators, which emits `arith` and `math` ops.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

use crate::dialects::arith::{CmpFPredicate, CmpIPredicate};
use mlirs_ir::{Attribute, Float, FloatFormat, OpId, Type, ValueId};

use crate::emitter::Emitter;
use crate::rules::{Rules, Stage};

/// An emitter that several terms share.
trait Sink {
    fn with(&self, work: &mut dyn FnMut(&mut Emitter<'_>) -> ValueId) -> ValueId;
}

impl Sink for RefCell<&mut Emitter<'_>> {
    fn with(&self, work: &mut dyn FnMut(&mut Emitter<'_>) -> ValueId) -> ValueId {
        work(&mut self.borrow_mut())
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

impl Emitter<'_> {
    /// Gives `write` a term for each of `inputs`.
    pub(crate) fn formula<R>(&mut self, inputs: &[ValueId], write: impl FnOnce(&[Term<'_>]) -> R) -> R {
        let types: Vec<Type> = inputs.iter().map(|&input| self.ty(input)).collect();
        let sink = RefCell::new(self);
        write(&inputs.iter().zip(types).map(|(&id, ty)| Term { sink: &sink, id, ty }).collect::<Vec<_>>())
    }
}

impl Rules {
    /// Adds a rule that replaces an op with a formula of its operands.
    pub(crate) fn formula(&mut self, name: &str, formula: Formula) {
        self.rewrite(Stage::Plain, name, move |e, op: OpId| {
            let operands = e.operands(op);
            // A formula's constants need a shape.
            if operands.iter().all(|&it| !e.ty(it).is_shaped() || e.ty(it).has_static_shape()) {
                let value = e.formula(&operands, |terms| formula(terms).id);
                e.replace(op, &[value]);
            }
            Ok(())
        });
    }
}

/// `element` in the shape of `like`.
pub(crate) fn shaped_like(like: Type, element: Type) -> Type {
    if like.is_shaped() { like.with_element_type(element).expect("any shape can hold numbers") } else { element }
}

impl Term<'_> {
    fn emit(self, name: &'static str, operands: &[ValueId], ty: Type, attributes: &[(&str, Attribute)]) -> Self {
        Self { id: self.sink.with(&mut |e| e.value_with(name, operands, ty, attributes)), ty, ..self }
    }

    /// An op on this term and then `others`, with a result of type `ty`.
    pub(crate) fn apply_as(self, name: &'static str, others: &[Self], ty: Type) -> Self {
        let operands: Vec<ValueId> = [self].iter().chain(others).map(|term| term.id).collect();
        self.emit(name, &operands, ty, &[])
    }

    pub(crate) fn unary(self, name: &'static str) -> Self {
        self.apply_as(name, &[], self.ty)
    }

    pub(crate) fn binary(self, name: &'static str, other: Self) -> Self {
        self.apply_as(name, &[other], self.ty)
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
        self.apply_as("arith.extf", &[], shaped_like(self.ty, least))
    }

    /// Undoes [`widened`](Self::widened).
    pub(crate) fn narrowed(self, element: Type) -> Self {
        let ty = shaped_like(self.ty, element);
        if ty == self.ty { self } else { self.apply_as("arith.truncf", &[], ty) }
    }

    /// A low bit of this signed integer.
    pub(crate) fn bit(self, index: u8) -> Self {
        if self.ty.element_type_or_self() == Type::I1 {
            return self;
        }
        let shifted = if index == 0 { self } else { self.binary("arith.shrsi", self.constant(index.into())) };
        !(shifted & 1.0).is_zero()
    }

    fn splat(self, scalar: Attribute) -> Self {
        let id = self.sink.with(&mut |e| {
            let value = match self.ty.is_shaped() {
                true => Attribute::dense(e.module.context(), self.ty, &[scalar]).expect("the shape is static"),
                false => scalar,
            };
            e.value_with("arith.constant", &[], self.ty, &[("value", value)])
        });
        Self { id, ..self }
    }

    fn compare_by(self, name: &'static str, predicate: u64, other: Self) -> Self {
        let predicate = ("predicate", Attribute::integer(Type::I64, predicate as i64));
        self.emit(name, &[self.id, other.id], shaped_like(self.ty, Type::I1), &[predicate])
    }

    pub(crate) fn cmpi(self, predicate: CmpIPredicate, other: Self) -> Self {
        self.compare_by("arith.cmpi", predicate.value(), other)
    }

    pub(crate) fn cmpf(self, predicate: CmpFPredicate, other: Self) -> Self {
        self.compare_by("arith.cmpf", predicate.value(), other)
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
        self.binary("math.copysign", sign)
    }

    pub(crate) fn abs(self) -> Self {
        self.unary("math.absf")
    }

    pub(crate) fn select(self, if_true: Self, if_false: Self) -> Self {
        self.apply_as("arith.select", &[if_true, if_false], if_true.ty)
    }

    fn is_float(self) -> bool {
        self.ty.element_type_or_self().is_float()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $float:literal $integer:literal)*) => {$(
        impl $trait for Term<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.binary(if self.is_float() { $float } else { $integer }, other)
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
    Add add "arith.addf" "arith.addi"
    Sub sub "arith.subf" "arith.subi"
    Mul mul "arith.mulf" "arith.muli"
    Div div "arith.divf" "arith.divsi"
    Rem rem "arith.remf" "arith.remsi"
    BitAnd bitand "arith.andi" "arith.andi"
    BitOr bitor "arith.ori" "arith.ori"
    BitXor bitxor "arith.xori" "arith.xori"
}

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary("arith.negf")
    }
}

impl Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1.0
    }
}
