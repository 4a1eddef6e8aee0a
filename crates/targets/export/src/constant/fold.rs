//! Working out the constant that the region of a global or an alias returns.

use std::cmp::Ordering;
use std::rc::Rc;

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{GEPIndex, GEPOp};
use mlirs_ir::{Attribute, Float, Op, Region, Result, Type, ValueId, WideInt};

use super::{Constant, bits_of, element_type};
use crate::function::{Kind, Plan, gep_flags, overflow_flags};
use crate::record::{Properties, Record};
use crate::text::{comma, joined, put};
use crate::types::{as_vector, mnemonic};
use crate::writer::Writer;
use crate::{Outcome, module, refuse};

/// An expression repeats the text of its operands, so each op could double it.
const MAX_EXPRESSION_BYTES: usize = 1 << 16;
/// The most lanes of a vector that are worked out one by one.
const MAX_LANES: u64 = 1 << 16;

type Typed = (Constant, Type);

fn not_constant() -> String {
    "its result is not a constant that LLVM IR can write in an initializer".into()
}

fn positions(op: Op<'_>, name: &str) -> Vec<u64> {
    let array = op.attribute(name).and_then(Attribute::as_dense_array);
    array.iter().flat_map(|array| array.integers()).map(|index| index as u64).collect()
}

fn integer((value, ty): &Typed) -> Option<WideInt> {
    match value {
        Constant::Integer(value) => Some(value.clone()),
        Constant::Zero => ty.integer_width().map(WideInt::zero),
        _ => None,
    }
}

fn float((value, ty): &Typed) -> Option<Float> {
    match value {
        Constant::Float(value) => Some(*value),
        Constant::Zero => ty.float_format().map(Float::zero),
        _ => None,
    }
}

fn element((value, ty): &Typed, index: u64) -> Outcome<Typed> {
    let ty = element_type(*ty, index)?;
    Ok((value.element(index, ty)?, ty))
}

fn vector(lanes: u64, mut lane: impl FnMut(u64) -> Outcome<Constant>) -> Outcome<Constant> {
    if lanes > MAX_LANES {
        return Err(format!("a vector in an initializer may have at most {MAX_LANES} lanes"));
    }
    let lanes = (0..lanes).map(|index| Ok((index, lane(index)?))).collect::<Outcome<_>>()?;
    Ok(Constant::Patched(Rc::new((Constant::Poison, lanes))))
}

impl<'a> Writer<'a, '_> {
    /// What `region` returns, if it has any ops.
    pub fn evaluate(&mut self, region: Region<'a>) -> Result<Option<Typed>> {
        let mut values: HashMap<ValueId, Constant> = HashMap::new();
        for op in region.ops() {
            let kind = Plan::of(op).kind;
            if kind == Kind::Foreign {
                return Err(module::foreign(op));
            }
            // Taking a value at its only use lets a chain of `insertvalue`s change one aggregate in place.
            let operands = op.operands().map(|value| {
                let known =
                    if value.has_one_use() { values.remove(&value.id()) } else { values.get(&value.id()).cloned() };
                Some((known?, value.ty()))
            });
            let mut operands: Vec<Typed> =
                operands.collect::<Option<_>>().ok_or_else(not_constant).map_err(refuse(op))?;
            if kind == Kind::Return {
                return Ok(operands.pop());
            }
            let result = op.results().first().ok_or_else(not_constant).map_err(refuse(op))?;
            self.types.get(result.ty()).map_err(refuse(op))?;
            values.insert(result.id(), self.fold(op, kind, operands, result.ty()).map_err(refuse(op))?);
        }
        Ok(None)
    }

    /// The value of an op of [`Kind::Constant`].
    pub fn leaf(&mut self, op: Op<'_>, ty: Type) -> Outcome<Constant> {
        let value = op.properties().first().copied().flatten().unwrap_or(Attribute::UNIT);
        let symbol = || value.as_flat_symbol_ref().ok_or("it names no symbol");
        Ok(match op.name().short_name() {
            "mlir.constant" => Constant::from_attribute(value, ty)?,
            "mlir.zero" | "mlir.none" => Constant::Zero,
            "mlir.undef" => Constant::Undef,
            "mlir.addressof" => Constant::expression(joined!("@", symbol()?)),
            "dso_local_equivalent" => Constant::expression(joined!("dso_local_equivalent @", symbol()?)),
            "blockaddress" => {
                let function = Record(value).symbol("function").ok_or("it names no function")?;
                let tag = Record(value).attribute("tag").and_then(|tag| self.tags.label(function, tag));
                Constant::expression(joined!(
                    "blockaddress(@",
                    function,
                    ", %",
                    tag.ok_or("no block has its tag")?,
                    ")"
                ))
            }
            _ => Constant::Poison,
        })
    }

    fn fold(&mut self, op: Op<'_>, kind: Kind, mut operands: Vec<Typed>, ty: Type) -> Outcome<Constant> {
        let lanes = |ty| as_vector(ty).map_or(0, |vector| vector.1);
        let lane = |index: &Typed, ty| {
            Ok::<_, String>(integer(index).ok_or_else(not_constant)?.to_u64().filter(|&at| at < lanes(ty)))
        };
        match (kind, operands.as_mut_slice()) {
            (Kind::Constant, _) => self.leaf(op, ty),
            (Kind::InsertValue, [container, value]) => {
                container.0.insert(ty, &positions(op, "position"), value.0.clone())?;
                Ok(operands.swap_remove(0).0)
            }
            (Kind::ExtractValue, [container]) => {
                Ok(positions(op, "position").iter().try_fold(container.clone(), |at, &index| element(&at, index))?.0)
            }
            (Kind::Plain, [container, value, index]) if op.name().short_name() == "insertelement" => {
                let Some(index) = lane(index, ty)? else { return Ok(Constant::Poison) };
                container.0.insert(ty, &[index], value.0.clone())?;
                Ok(operands.swap_remove(0).0)
            }
            (Kind::Plain, [container, index]) if op.name().short_name() == "extractelement" => {
                lane(index, container.1)?.map_or(Ok(Constant::Poison), |index| Ok(element(container, index)?.0))
            }
            (Kind::Shuffle, [first, second]) => {
                let (mask, count) = (positions(op, "mask"), lanes(first.1));
                vector(mask.len() as u64, |index| match mask[index as usize] {
                    from if from < count => Ok(element(first, from)?.0),
                    from if from - count < count => Ok(element(second, from - count)?.0),
                    _ => Ok(Constant::Poison),
                })
            }
            (Kind::Address, _) => self.address(op, &operands),
            (Kind::Cast, [only]) if op.name().short_name() == "bitcast" && lanes(only.1) != lanes(ty) => {
                self.scalar(op, kind, &operands, ty)
            }
            (Kind::Binary | Kind::Cast | Kind::Compare | Kind::Plain, _) => match as_vector(ty) {
                Some((scalar, lanes, false)) => vector(lanes, |index| {
                    let lane =
                        |all: &Typed| if as_vector(all.1).is_some() { element(all, index) } else { Ok(all.clone()) };
                    self.scalar(op, kind, &operands.iter().map(lane).collect::<Outcome<Vec<_>>>()?, scalar)
                }),
                _ => self.scalar(op, kind, &operands, ty),
            },
            _ => Err(not_constant()),
        }
    }

    /// `text`, which opens a parenthesis, then the operands, `tail` and `)`.
    fn expression(&mut self, mut text: Vec<u8>, operands: &[Typed], tail: &[u8]) -> Outcome<Constant> {
        for (index, (value, ty)) in operands.iter().enumerate() {
            put!(text, comma(index));
            value.write_typed(*ty, &mut self.types, &mut text)?;
        }
        put!(text, tail, ")");
        if text.len() > MAX_EXPRESSION_BYTES {
            return Err(format!("a constant expression may take at most {MAX_EXPRESSION_BYTES} bytes"));
        }
        Ok(Constant::expression(text))
    }

    fn address(&mut self, op: Op<'_>, operands: &[Typed]) -> Outcome<Constant> {
        let gep = op.downcast::<GEPOp<'_>>().ok_or_else(not_constant)?;
        let (mut given, mut all) = (operands.iter().skip(1), vec![operands[0].clone()]);
        all.extend(gep.indices().filter_map(|index| match index {
            GEPIndex::Constant(index) => Some((Constant::Integer(WideInt::from_i64(32, index.into())), Type::I32)),
            GEPIndex::Value(_) => given.next().cloned(),
        }));
        if all[1..].iter().all(|index| integer(index).is_some_and(|index| index.is_zero())) {
            return Ok(all.swap_remove(0).0);
        }
        let head =
            joined!("getelementptr", gep_flags(op.number("noWrapFlags")), " (", self.types.get(gep.elem_type())?, ", ");
        self.expression(head, &all, b"")
    }

    fn scalar(&mut self, op: Op<'_>, kind: Kind, operands: &[Typed], ty: Type) -> Outcome<Constant> {
        let name = op.name().short_name();
        let known = match operands {
            [condition, yes, no] if name == "select" => {
                integer(condition).map(|condition| if condition.is_zero() { no } else { yes }.0.clone())
            }
            [(Constant::Undef | Constant::Poison, _)] if name == "freeze" => Some(Constant::Zero),
            [only] if name == "freeze" => Some(only.0.clone()),
            _ if operands.iter().any(|operand| matches!(operand.0, Constant::Poison)) => Some(Constant::Poison),
            [only] if name == "fneg" => float(only).map(|value| Constant::Float(-value)),
            [only] if kind == Kind::Cast => cast(name, only, ty),
            [lhs, rhs] if kind == Kind::Compare => compare(op.number("predicate"), lhs, rhs)
                .map(|holds| Constant::Integer(WideInt::from_u64(1, holds.into()))),
            [lhs, rhs] => match integer(lhs).zip(integer(rhs)) {
                Some((lhs, rhs)) => {
                    Some(integer_operation(name, &lhs, &rhs).map_or(Constant::Poison, Constant::Integer))
                }
                None => float(lhs).zip(float(rhs)).map(|(lhs, rhs)| Constant::Float(float_operation(name, lhs, rhs))),
            },
            _ => None,
        };
        match (known, name) {
            (Some(value), _) => Ok(value),
            (_, "add" | "sub" | "xor") => {
                let flags = overflow_flags(op.number("overflowFlags"));
                self.expression(joined!(name, flags, " ("), operands, b"")
            }
            (_, "trunc" | "ptrtoint" | "inttoptr" | "bitcast" | "addrspacecast") => {
                let tail = joined!(" to ", self.types.get(ty)?);
                self.expression(joined!(name, " ("), operands, &tail)
            }
            _ => Err(not_constant()),
        }
    }
}

/// `None` if the result is poison.
fn integer_operation(name: &str, lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    let amount = || rhs.to_u64().filter(|&amount| amount < lhs.width().into()).map(|amount| amount as u32);
    Some(match name {
        "add" => lhs.wrapping_add(rhs),
        "sub" => lhs.wrapping_sub(rhs),
        "mul" => lhs.wrapping_mul(rhs),
        "udiv" => lhs.unsigned_div(rhs)?,
        "sdiv" => lhs.signed_div(rhs)?,
        "urem" => lhs.unsigned_rem(rhs)?,
        "srem" => lhs.signed_rem(rhs)?,
        "and" => lhs & rhs,
        "or" => lhs | rhs,
        "xor" => lhs ^ rhs,
        "shl" => lhs.shift_left(amount()?),
        "lshr" => lhs.logical_shift_right(amount()?),
        _ => lhs.arithmetic_shift_right(amount()?),
    })
}

fn float_operation(name: &str, lhs: Float, rhs: Float) -> Float {
    match name {
        "fadd" => lhs + rhs,
        "fsub" => lhs - rhs,
        "fmul" => lhs * rhs,
        "fdiv" => lhs / rhs,
        _ => lhs % rhs,
    }
}

fn compare(predicate: u64, lhs: &Typed, rhs: &Typed) -> Option<bool> {
    let (word, order) = match integer(lhs).zip(integer(rhs)) {
        Some((lhs, rhs)) => {
            let word = crate::function::predicate("icmp", predicate);
            (word, Some(if word.starts_with('s') { lhs.signed_cmp(&rhs) } else { lhs.unsigned_cmp(&rhs) }))
        }
        None => (crate::function::predicate("fcmp", predicate), float(lhs)?.compare(float(rhs)?)),
    };
    Some(match (word, order) {
        ("true", _) | ("ord", Some(_)) => true,
        ("false", _) | ("uno", Some(_)) => false,
        (_, None) => word.starts_with('u'),
        (_, Some(Ordering::Less)) => matches!(&word[word.len() - 2..], "lt" | "le" | "ne"),
        (_, Some(Ordering::Equal)) => matches!(&word[word.len() - 2..], "eq" | "le" | "ge"),
        (_, Some(Ordering::Greater)) => matches!(&word[word.len() - 2..], "gt" | "ge" | "ne"),
    })
}

fn cast(name: &str, operand: &Typed, ty: Type) -> Option<Constant> {
    let (width, format) = (ty.integer_width(), ty.float_format());
    let is_zero = matches!(operand.0, Constant::Zero) || integer(operand).is_some_and(|value| value.is_zero());
    Some(match name {
        _ if operand.1 == ty || (name == "bitcast" && mnemonic(ty) == "ptr") => operand.0.clone(),
        // Null in one address space need not be null in another.
        _ if is_zero && name != "addrspacecast" => Constant::Zero,
        "zext" | "sext" | "uitofp" | "sitofp" if matches!(operand.0, Constant::Undef) => Constant::Zero,
        _ if matches!(operand.0, Constant::Undef) => Constant::Undef,
        "trunc" => Constant::Integer(integer(operand)?.truncate(width?)),
        "zext" => Constant::Integer(integer(operand)?.zero_extend(width?)),
        "sext" => Constant::Integer(integer(operand)?.sign_extend(width?)),
        "uitofp" | "sitofp" => Constant::Float(Float::from_integer(format?, &integer(operand)?, name == "sitofp").0),
        "fptoui" | "fptosi" => {
            float(operand)?.to_integer(width?, name == "fptosi").map_or(Constant::Poison, Constant::Integer)
        }
        "fpext" | "fptrunc" => Constant::Float(float(operand)?.convert(format?).0),
        "bitcast" => {
            let bits = integer(operand).or_else(|| float(operand).map(bits_of))?;
            match format {
                Some(format) => Constant::Float(Float::from_bits(
                    format,
                    bits.words().iter().rfold(0, |all, &word| all << 64 | u128::from(word)),
                )),
                None => width.map(|_| Constant::Integer(bits))?,
            }
        }
        _ => return None,
    })
}
