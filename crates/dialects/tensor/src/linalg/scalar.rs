//! Building the body of a named op from its words.

use mlirs::dialects::{arith, complex, math};
use mlirs::{Attribute, Build, ComplexType, Float, OpName, OpState, Type, ValueId};

use super::{ElementwiseKind, IndexOp, YieldOp};

/// A value, or why the function does not apply to its arguments' types.
type Built = Result<ValueId, String>;

/// How many inputs the function takes.
pub(super) fn arity(kind: ElementwiseKind) -> usize {
    match kind as u32 {
        number if number < ElementwiseKind::Add as u32 => 1,
        number if number < ElementwiseKind::Select as u32 => 2,
        _ => 3,
    }
}

/// The op of a function of one float, where one op does it.
pub(super) fn unary_op(function: &str) -> Option<OpName> {
    Some(match function {
        "exp" => math::ExpOp::op_name(),
        "log" => math::LogOp::op_name(),
        "abs" => math::AbsFOp::op_name(),
        "ceil" => math::CeilOp::op_name(),
        "floor" => math::FloorOp::op_name(),
        "negf" => arith::NegFOp::op_name(),
        "round" => math::RoundOp::op_name(),
        "sqrt" => math::SqrtOp::op_name(),
        "rsqrt" => math::RsqrtOp::op_name(),
        "tanh" => math::TanhOp::op_name(),
        "erf" => math::ErfOp::op_name(),
        _ => return None,
    })
}

fn binary_op(function: &str, lhs: Type, rhs: Type) -> Result<OpName, String> {
    let both = |test: fn(Type) -> bool| test(lhs) && test(rhs);
    let is_complex = both(Type::is::<ComplexType>);
    let is_float = both(Type::is_float);
    let is_bool = both(|ty| ty.is_integer() && ty.integer_width() == Some(1));
    if !is_complex && !is_float && !both(Type::is_integer) {
        return Err(format!(
            "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got '{lhs}' and \
             '{rhs}'"
        ));
    }
    Ok(match function {
        "sub" | "div" if is_bool => return Err(format!("unsupported operation: {function} with bools")),
        "div_unsigned" | "max_unsigned" | "min_unsigned" if is_complex || is_float || is_bool => {
            return Err(format!("unsupported operation: unsigned {} not on uint", &function[..3]));
        }
        "add" if is_complex => complex::AddOp::op_name(),
        "add" if is_float => arith::AddFOp::op_name(),
        "add" if is_bool => arith::OrIOp::op_name(),
        "add" => arith::AddIOp::op_name(),
        "sub" if is_complex => complex::SubOp::op_name(),
        "sub" if is_float => arith::SubFOp::op_name(),
        "sub" => arith::SubIOp::op_name(),
        "mul" if is_complex => complex::MulOp::op_name(),
        "mul" if is_float => arith::MulFOp::op_name(),
        "mul" if is_bool => arith::AndIOp::op_name(),
        "mul" => arith::MulIOp::op_name(),
        "div" if is_complex => complex::DivOp::op_name(),
        "div" if is_float => arith::DivFOp::op_name(),
        "div" => arith::DivSIOp::op_name(),
        "div_unsigned" => arith::DivUIOp::op_name(),
        "max_signed" if is_float => arith::MaximumFOp::op_name(),
        "max_signed" => arith::MaxSIOp::op_name(),
        "min_signed" if is_float => arith::MinimumFOp::op_name(),
        "min_signed" => arith::MinSIOp::op_name(),
        "max_unsigned" => arith::MaxUIOp::op_name(),
        "min_unsigned" => arith::MinUIOp::op_name(),
        "powf" => math::PowFOp::op_name(),
        _ => return Err(format!("unknown function '{function}'")),
    })
}

/// The op that converts one real number to another type, if there is one.
fn conversion_op(from: Type, to: Type, is_unsigned: bool) -> Option<OpName> {
    let by_sign =
        |unsigned: fn() -> OpName, signed: fn() -> OpName| Some(if is_unsigned { unsigned() } else { signed() });
    if to.is_integer() && from == Type::INDEX {
        return Some(arith::IndexCastOp::op_name());
    }
    let grows = from.bit_width()? < to.bit_width()?;
    let shrinks = from.bit_width()? > to.bit_width()?;
    match (from.is_float(), to.is_float()) {
        (true, false) if to.is_integer() => by_sign(arith::FPToUIOp::op_name, arith::FPToSIOp::op_name),
        (false, true) if from.is_integer() => by_sign(arith::UIToFPOp::op_name, arith::SIToFPOp::op_name),
        (true, true) if grows => Some(arith::ExtFOp::op_name()),
        (true, true) if shrinks => Some(arith::TruncFOp::op_name()),
        (false, false) if grows => by_sign(arith::ExtUIOp::op_name, arith::ExtSIOp::op_name),
        (false, false) if shrinks => Some(arith::TruncIOp::op_name()),
        _ => None,
    }
}

/// Makes ops on single elements, at a builder's insertion point.
pub(super) struct Scalars<'b>(pub &'b mut dyn Build);

impl Scalars<'_> {
    fn type_of(&self, value: ValueId) -> Type {
        self.0.module().value(value).ty()
    }

    pub fn op(&mut self, name: OpName, operands: &[ValueId], ty: Type) -> ValueId {
        let mut state = OpState::new(name, self.0.location());
        state.operands.extend_from_slice(operands);
        state.result_types.push(ty);
        let op = self.0.create(&state);
        self.0.result(op)
    }

    fn op_with(&mut self, name: OpName, key: &str, value: Attribute, ty: Type) -> ValueId {
        let mut state = OpState::new(name, self.0.location());
        state.set_attribute(key, value);
        state.result_types.push(ty);
        let op = self.0.create(&state);
        self.0.result(op)
    }

    pub fn constant(&mut self, value: Attribute) -> ValueId {
        self.op_with(arith::ConstantOp::op_name(), "value", value, value.ty().unwrap_or(Type::NONE))
    }

    /// A constant of the float type `ty`.
    pub fn float(&mut self, value: f64, ty: Type) -> Built {
        let format = ty.float_format().ok_or("unsupported non numeric type")?;
        Ok(self.constant(Attribute::float(Float::from_f64(format, value))))
    }

    /// The counter of a loop of the structured op that is being built.
    pub fn index(&mut self, position: usize) -> ValueId {
        self.op_with(IndexOp::op_name(), "dim", Attribute::integer(Type::I64, position as i64), Type::INDEX)
    }

    pub fn yield_(&mut self, values: &[ValueId]) {
        let mut state = OpState::new(YieldOp::op_name(), self.0.location());
        state.operands.extend_from_slice(values);
        self.0.create(&state);
    }

    /// `value` as a `to`. Where no op does that, it is left as it is, for the verifier to refuse.
    fn convert(&mut self, value: ValueId, to: Type, is_unsigned: bool) -> Built {
        let from = self.type_of(value);
        if from == to {
            return Ok(value);
        }
        let Some(part) = to.downcast::<ComplexType>().map(ComplexType::element_type) else {
            return Ok(conversion_op(from, to, is_unsigned).map_or(value, |name| self.op(name, &[value], to)));
        };
        let parts = match from.downcast::<ComplexType>().map(ComplexType::element_type) {
            Some(old) => {
                let real = self.op(complex::ReOp::op_name(), &[value], old);
                let imaginary = self.op(complex::ImOp::op_name(), &[value], old);
                [self.convert(real, part, is_unsigned)?, self.convert(imaginary, part, is_unsigned)?]
            }
            None => [self.convert(value, part, is_unsigned)?, self.float(0.0, part)?],
        };
        Ok(self.op(complex::CreateOp::op_name(), &parts, to))
    }

    pub fn unary(&mut self, function: &str, value: ValueId) -> Built {
        let ty = self.type_of(value);
        if !ty.is_float() {
            return Err("unsupported non numeric type".into());
        }
        if let Some(name) = unary_op(function) {
            return Ok(self.op(name, &[value], ty));
        }
        if function == "square" {
            return self.binary("mul", value, value);
        }
        let one = self.float(1.0, ty)?;
        self.binary("div", one, value)
    }

    pub fn binary(&mut self, function: &str, lhs: ValueId, rhs: ValueId) -> Built {
        let ty = self.type_of(lhs);
        let name = binary_op(function, ty, self.type_of(rhs))?;
        Ok(self.op(name, &[lhs, rhs], ty))
    }

    /// Computes the expression at the front of `words`. The last of `elements` is `out`.
    pub fn expression(
        &mut self,
        words: &mut dyn Iterator<Item = &str>,
        elements: &[ValueId],
        is_unsigned: bool,
    ) -> Built {
        let word = words.next().ok_or("the body is cut short")?;
        let element = |at: usize| elements.get(at).copied().ok_or_else(|| format!("there is no operand '{word}'"));
        let out = element(elements.len().wrapping_sub(1))?;
        let mut argument = |this: &mut Self| this.expression(words, elements, is_unsigned);
        let mut converted = |this: &mut Self, to: Type, is_unsigned: bool| {
            let value = argument(this)?;
            this.convert(value, to, is_unsigned)
        };
        match word {
            "out" => Ok(out),
            "a" | "b" | "c" | "d" => element(usize::from(word.as_bytes()[0] - b'a')),
            "cast" => converted(self, self.type_of(out), is_unsigned),
            "ucast" => converted(self, self.type_of(out), true),
            "i32" => converted(self, Type::I32, false),
            "f64" => converted(self, Type::F64, false),
            "index0" => Ok(self.index(0)),
            "index1" => Ok(self.index(1)),
            "select" => {
                let operands = [argument(self)?, argument(self)?, argument(self)?];
                Ok(self.op(arith::SelectOp::op_name(), &operands, self.type_of(operands[1])))
            }
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => match word.parse() {
                Ok(integer) => Ok(self.constant(Attribute::integer(Type::I64, integer))),
                Err(_) => self.float(word.parse().map_err(|_| format!("'{word}' is no number"))?, Type::F64),
            },
            _ if matches!(word, "square" | "reciprocal") || unary_op(word).is_some() => {
                let value = argument(self)?;
                self.unary(word, value)
            }
            _ => {
                let lhs = argument(self)?;
                let rhs = argument(self)?;
                self.binary(word, lhs, rhs)
            }
        }
    }
}
