//! Element types: how each is held, what it is computed in, and conversions between them.

use mlirs::dialects::quant::UniformType;
use mlirs::dialects::{arith, math};
use mlirs::{Float, FloatFormat, Signedness, Type, TypeKind};

use crate::common::Scalar;

pub(super) fn unsigned(width: u32) -> Type {
    Type::integer_with(width, Signedness::Unsigned).expect("the width is that of a type")
}

pub(super) fn part_of(ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = *ty.kind() { Some(part) } else { None }
}

/// The format of a float of up to 8 bits. No machine has these, so their bits are held as an integer.
pub(super) fn small_format(element: Type) -> Option<FloatFormat> {
    element.float_format().filter(|format| format.width() <= 8)
}

pub(super) fn is_supported(element: Type) -> bool {
    match *element.kind() {
        TypeKind::Complex(part) => matches!(part, Type::F32 | Type::F64),
        TypeKind::Integer { width, .. } => (1..=64).contains(&width),
        TypeKind::Float(format) => matches!(format.width(), 1..=16 | 32 | 64),
        _ => {
            element == Type::INDEX
                || element.downcast::<UniformType>().is_some_and(|it| is_supported(it.expressed_type()))
        }
    }
}

/// The type of the scalar that holds an element.
pub(super) fn held(element: Type) -> Type {
    if let Some(format) = small_format(element) {
        return unsigned(format.width());
    }
    match element.downcast::<UniformType>().map(UniformType::storage) {
        Some(storage) if storage.is_signed => crate::common::signless(storage.ty),
        Some(storage) => unsigned(storage.width()),
        None => element,
    }
}

/// The type in which arithmetic on an element is done.
pub(super) fn computed(element: Type) -> Type {
    if element.is_float() && element.bit_width() < Some(32) { Type::F32 } else { element }
}

pub(super) fn widen(value: Scalar<'_>, element: Type) -> Scalar<'_> {
    convert(value, element, computed(element))
}

/// As `stablehlo.convert`. A float that no integer of the type is near gives the nearest, and a NaN gives 0.
pub(super) fn convert(value: Scalar<'_>, from: Type, to: Type) -> Scalar<'_> {
    if from == to {
        return value;
    }
    let value = small_format(from).map_or(value, |format| decode(value, format));
    if let Some(part) = part_of(to) {
        let real = value.re().to_float(part);
        return real.with_im(if value.is_complex() { value.im().to_float(part) } else { real.constant(0.0) });
    }
    let value = value.re();
    if let Some(format) = small_format(to) {
        return encode(value.to_float(Type::F64), format);
    }
    match held(to) {
        Type::I1 => value.ne(0),
        to if to.is_float() => value.to_float(to),
        to if value.is_float() => value.to_float(computed(value.ty)).saturate(to),
        to => value.resize(to),
    }
}

/// The layout of a small float.
struct Fields {
    mantissa: i64,
    bias: i32,
    /// The bit of the sign, or 0.
    sign: i64,
    largest: i64,
    nan: i64,
}

impl Fields {
    fn of(format: FloatFormat) -> Self {
        let mantissa = i64::from(format.precision() - 1);
        Self {
            mantissa,
            bias: (Float::from_f64(format, 1.0).bits() >> mantissa) as i32,
            sign: i64::from(format.is_signed()) << (format.width() - 1),
            largest: Float::largest(format, false).bits() as i64,
            nan: if format.has_nan() { Float::nan(format).bits() as i64 } else { 0 },
        }
    }

    /// Whether the bits of -0 are the NaN.
    fn lacks_negative_zero(&self) -> bool {
        self.sign != 0 && self.nan == self.sign
    }
}

fn decode(bits: Scalar<'_>, format: FloatFormat) -> Scalar<'_> {
    let fields = Fields::of(format);
    let bits = bits.resize(Type::I32);
    let magnitude = bits & !fields.sign;
    // Scaling moves the bias, and makes a subnormal number normal.
    let mut value = (magnitude << (23 - fields.mantissa)).bitcast(Type::F32) * 2f64.powi(127 - fields.bias);
    if !format.is_signed() {
        value = magnitude.eq(0).select(value.constant(2f64.powi(-fields.bias)), value);
    }
    value = magnitude.gt(fields.largest).select(value.constant(f64::NAN), value);
    if format.has_infinity() {
        value = magnitude.eq(fields.largest + 1).select(value.constant(f64::INFINITY), value);
    }
    if fields.lacks_negative_zero() {
        value = bits.eq(fields.nan).select(value.constant(f64::NAN), value);
    }
    (bits & fields.sign).eq(0).select(value, -value)
}

/// Rounds an `f64` to the nearest, ties to even. One that is too large becomes infinite, or else NaN, or else the largest.
fn encode(value: Scalar<'_>, format: FloatFormat) -> Scalar<'_> {
    let fields = Fields::of(format);
    let size = value.abs();
    let bits = size.bitcast(Type::I64);
    let dropped = 52 - fields.mantissa;
    let is_odd = if fields.mantissa == 0 { bits.whole(1) } else { (bits >> dropped) & 1 };
    let rounded = (bits + ((1 << (dropped - 1)) - 1) + is_odd) >> dropped;
    let mut code = (rounded - (i64::from(1023 - fields.bias) << fields.mantissa)).max(0);
    if format.is_signed() {
        let steps = (size * 2f64.powi(fields.bias - 1 + fields.mantissa as i32)).unary::<math::RoundEvenOp>();
        code = size.lt(2f64.powi(1 - fields.bias)).select(steps.cast::<arith::FPToSIOp>(Type::I64), code);
    }
    let beyond = match format.has_nan() {
        _ if format.has_infinity() => fields.largest + 1,
        true => fields.nan,
        false => fields.largest,
    };
    code = code.le(fields.largest).select(code, beyond);
    let is_invalid = if format.is_signed() { value.is_nan() } else { !value.gt(0.0) };
    code = is_invalid.select(code.whole(fields.nan), code);
    let mut is_negative = value.bitcast(Type::I64).lt(0);
    if fields.lacks_negative_zero() {
        is_negative = is_negative & code.ne(0);
    }
    is_negative.select(code | fields.sign, code).resize(unsigned(format.width()))
}

/// An integer that orders floats as IEEE 754's total order does.
pub(super) fn total_order_key(value: Scalar<'_>) -> Scalar<'_> {
    let bits = value.bitcast(unsigned(value.width())).signed();
    bits ^ ((bits >> i64::from(value.width() - 1)).unsigned() >> 1).signed()
}
